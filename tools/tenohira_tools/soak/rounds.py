"""Runs on MicroPython: rounds of the random stylus on the built firmware, and the heap in each.

`heap.py` starts it and reads what it prints.
"""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _meet_every_name(tenohira: "Any") -> None:  # noqa: ANN401
    """MicroPython never frees a name, so a screen's first visit must not count as a leak."""
    with open("names.txt") as in_pages:
        for name in in_pages.read().split("\0"):
            hasattr(gc, name)
    modules = tenohira.load("tenohira.shell.modules")
    with open("modules.txt") as names:
        for name in names:
            gc.collect()
            mark = modules.loaded()
            modules.load(name.strip())
            modules.release(mark)


def main(plan: "dict[str, Any]") -> None:
    parts, vfs = __import__("rig"), __import__("vfs")
    flash, rig = parts.Flash("flash.img"), parts.Rig()
    walker = __import__("walker").Walker(rig, plan["seed"], plan["game"] or "launcher")
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(flash, progsize=plan["program_bytes"]), "/")
    sys.path[:] = [""]
    sys.modules["time"], sys.modules["machine"] = rig, parts.Machine()
    sys.modules["_thread"] = rig
    rigs_own = flash.note_heap()
    ballast = bytearray(max(gc.mem_free() - plan["heap"], 0))
    rigs_own += len(ballast)

    tenohira = __import__("tenohira")
    boot = tenohira.load("tenohira.shell.boot").boot
    rig.shell = shell = boot(None, plan["native"], resuming=bool(plan["game"]))
    shell.board.touch = rig
    flash.watches = plan["watch"]
    if plan["game"]:
        # A small board leaves a game through a reset, which would hide any loss.
        shell.launch_soon = lambda _: shell.defer(lambda: None)
    else:
        _meet_every_name(tenohira)
    shell.start(calibrated=True, seed=plan["seed"])
    for _ in range(plan["rounds"]):
        flash.peak, worst, worst_screen = 0, 0, ""
        for game in plan["games"]:
            for _ in range(plan["events"]):
                if shell.settings["game"] != game and walker.go_home() and game:
                    rig.tap("@" + game)
                screen = rig.screen()
                walker.act()
                shell.settings["calibration"] = None  # random taps can make a poor one
                if flash.watches:
                    flash.note_heap()
                if flash.peak > worst:
                    worst, worst_screen = flash.peak, screen + ">" + rig.screen()
            if not walker.go_home():
                raise RuntimeError("no way out of " + rig.screen())
        rig.wait(2500)  # for a toast to go
        print(flash.note_heap() - rigs_own, flash.peak - rigs_own, worst_screen or "-")
