"""Saves and settings on a real littlefs image: the power cut at every write, and the flash full.

The flash chip logs each program and erase while shogi is played. Every prefix of that log, also
with its last write half done, is a board that lost its power.
"""

import errno
import os
from types import SimpleNamespace

import pytest
from littlefs import LittleFS, LittleFSError, UserContext

from tenohira import files
from tenohira.levers import ON_TRIAL
from tenohira.shell import settings, startup, storage
from tenohira_tools.emulator.flash_chip import BLOCK_BYTES, pack
from tenohira_tools.simulator import Simulator

MOVES = ["7g7f", "3c3d", "2g2f", "8c8d"]
FLASH_BYTES = 24 * BLOCK_BYTES


class Chip(UserContext):
    def __init__(self, image):
        super().__init__(buffer=bytearray(image))
        self.writes = []

    def prog(self, cfg, block, off, data):
        self.writes.append((block * BLOCK_BYTES + off, bytes(data)))
        return super().prog(cfg, block, off, data)

    def erase(self, cfg, block):
        self.writes.append((block * BLOCK_BYTES, b"\xff" * BLOCK_BYTES))
        return super().erase(cfg, block)


def as_micropython(function):
    """MicroPython reports littlefs's error codes as OSError."""

    def call(*arguments):
        try:
            return function(*arguments)
        except LittleFSError as error:
            raise OSError(-error.code, os.strerror(-error.code)) from None

    return call


class File:
    """Unbuffered, as MicroPython's files are."""

    def __init__(self, volume, path, mode):
        raw = as_micropython(volume.open)(path, mode, 0)
        self.read, self.seek = raw.read, raw.seek
        self.write, self.close = as_micropython(raw.write), as_micropython(raw.close)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


@pytest.fixture
def mount(monkeypatch):
    """Put data/ on an image. The firmware's own files stay on the PC's disk."""

    def mount_image(image):
        chip = Chip(image)
        geometry = {"block_size": BLOCK_BYTES, "block_count": len(image) // BLOCK_BYTES}
        volume = LittleFS(chip, False, read_size=32, prog_size=256, cache_size=1024, **geometry)
        volume.mount()
        system = SimpleNamespace(
            stat=as_micropython(lambda path: (os if os.path.isabs(path) else volume).stat(path)),
            **{
                name: as_micropython(getattr(volume, name))
                for name in ("mkdir", "remove", "rename")
            },
        )
        monkeypatch.setattr(files, "os", system)
        monkeypatch.setattr(startup, "os", system)
        monkeypatch.setattr(files, "open", lambda *both: File(volume, *both), raising=False)
        return chip, volume

    return mount_image


def cuts(image, writes):
    """Yield the number of each write with the flash half way through it, and after it."""
    image = bytearray(image)
    for number, (address, data) in enumerate(writes):
        for size in (len(data) // 2, len(data)):
            image[address : address + size] = data[:size]
            yield number, bytes(image)


def contents(volume):
    names = [name for name in volume.listdir("data") if not name.endswith(".tmp")]
    return tuple((name, files.read("data/" + name, 99_999)) for name in names)


def play(sim, move):
    sim.tap(move[:2])
    sim.tap(move[2:])


def test_a_cut_loses_at_most_the_move_or_the_setting_being_saved(mount):
    blank = pack({}, FLASH_BYTES)
    chip, _ = mount(blank)
    marks = []
    with Simulator(game="shogi", options={"opponent": "human"}) as sim:
        for move in MOVES:
            marks.append(len(chip.writes))
            play(sim, move)
        marks.append(len(chip.writes))
        with sim.running():
            sim.shell.change("brightness", 40)
    assert marks == sorted(set(marks)), "every move must be written as it is played"

    booted = {}
    for number, image in cuts(blank, chip.writes):
        _, volume = mount(image)
        startup.finish_renames("data")
        found = contents(volume)
        if found not in booted:
            mount(image)
            sealed = dict(found).get("settings.txt")
            stored = settings.parse(files.unseal("settings", 1, sealed) if sealed else "{}")
            with Simulator(game="shogi") as sim:
                if stored["speed"] >> ON_TRIAL:
                    sim.tap("@ok")  # a cut during the fast clock's trial passes for a hang
                assert sim.state()["screen"] == "shogi", "no file may be reported damaged"
                booted[found] = sim.state()["moves"], sim.shell.settings["brightness"]
        moves, brightness = booted[found]
        begun = sum(mark <= number for mark in marks)
        assert moves in (MOVES[: max(begun - 1, 0)], MOVES[:begun])
        assert brightness == 80 or number >= marks[-1]
    assert (moves, brightness) == (MOVES, 40)


@pytest.mark.parametrize("size", [40, 400, 9000], ids=["tiny", "inline", "blocks"])
def test_a_cut_leaves_the_old_or_the_new_file_and_hides_no_other(mount, size):
    # Enough neighbours to split the folder, so that some renames span two blocks.
    names = [f"save{number}" for number in range(12 if size < 1000 else 2)]
    before = pack(
        {f"data/{name}.txt": files.seal(name, 1, "o" * size) for name in names}, FLASH_BYTES
    )
    chip, _ = mount(before)
    for name in names:
        assert storage.Storage(print).save(name, 1, "n" * size)
    for _, image in cuts(before, chip.writes):
        mount(image)
        store = storage.Storage(pytest.fail)
        startup.finish_renames("data")
        found = "".join(store.load(name, 1, lambda text: text[0]) for name in names)
        assert found == "".join(sorted(found))
        assert store.save(names[0], 1, "again")
    assert found == "n" * len(names)


def test_a_full_flash_gives_one_message_and_damages_nothing(mount):
    _, volume = mount(pack({}, FLASH_BYTES))
    messages = []
    store = storage.Storage(messages.append)
    assert store.save("game", 1, "old" * 2000)
    with pytest.raises(OSError) as full:
        for number in range(99):
            files.write_atomically(f"filler{number}", [bytes(3000)])
    assert full.value.errno == errno.ENOSPC
    assert not store.save("game", 1, "new" * 2000) and not store.save("game", 1, "new" * 2000)
    assert len(messages) == 1 and "flash is full" in messages[0]
    assert volume.listdir("data") == ["game.txt"] and store.load("game", 1, str) == "old" * 2000
    for number in range(3):
        volume.remove(f"filler{number}")
    assert store.save("game", 1, "new" * 2000)
