"""Run the project's checks with this interpreter: `check.py [lint] [types] [tests]`.

With no argument it runs all three. Every check runs even if one before it fails.
"""

import hashlib
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from tenohira_tools.boards import board_names, load_board

CHECKOUT = Path(__file__).resolve().parent.parent
CACHE = CHECKOUT / ".cache"
LOCK = CHECKOUT / "requirements.lock"
BOARD_SCRIPTS = "tools/tenohira_tools/board_scripts"
HEAP_RIG = ("tools/tenohira_tools/soak/rig.py", "tools/tenohira_tools/soak/rounds.py")
DEFAULT_PORT = "rp2"

# A title, and a module to run with its arguments.
Check = tuple[str, list[str]]


def lint() -> Iterator[Check]:
    yield "ruff check", ["ruff", "check", "."]
    yield "ruff format", ["ruff", "format", "--check", "."]


def micropython_stubs(port: str) -> Path:
    """Fetch a port's type stubs into a folder of their own."""
    lock = hashlib.sha256(LOCK.read_bytes()).hexdigest()[:8]
    folder = CACHE / f"stubs-{port}-{lock}"
    if not folder.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        package = f"micropython-{port}-stubs"
        if subprocess.call([*pip, "--constraint", str(LOCK), "--target", str(folder), package]):
            sys.exit(f"could not fetch {package}: pip gives the reason above")
    return folder


def mypy_for_board(port: str, *paths: str) -> list[str]:
    """mypy as the board sees the world: MicroPython's library, and none of the PC's packages."""
    stubs = micropython_stubs(port)
    settings = CACHE / f"mypy-{port}.ini"
    settings.write_text(
        "[mypy]\n"
        f"custom_typeshed_dir = {stubs}\n"
        f"mypy_path = {stubs},{CHECKOUT / 'firmware'}\n"
        f"cache_dir = {CACHE / f'mypy-{port}'}\n"
        "no_site_packages = True\n"
        "disallow_untyped_defs = True\n"
        "follow_imports = silent\n"
        "follow_imports_for_stubs = True\n",
        encoding="utf-8",
    )
    return ["mypy", "--config-file", str(settings), *paths]


def types() -> Iterator[Check]:
    yield "mypy firmware", mypy_for_board(DEFAULT_PORT, "firmware", BOARD_SCRIPTS, *HEAP_RIG)
    # Every board's module is called `board`, so each needs a run of its own.
    for board in map(load_board, board_names()):
        port = DEFAULT_PORT if board.port == "unix" else board.port
        yield f"mypy {board.name}", mypy_for_board(port, *map(str, board.modules))
    # The firmware was checked above. Here it only lends its types.
    checked = "|".join([BOARD_SCRIPTS, *HEAP_RIG])
    yield "mypy tools", ["mypy", "--follow-imports=silent", "--exclude", checked, "tools"]


def tests() -> Iterator[Check]:
    # A file's tests stay together, because they share its builds.
    yield "pytest", ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]


GROUPS = {"lint": lint, "types": types, "tests": tests}


def main(names: list[str]) -> int:
    for name in names:
        if name not in GROUPS:
            sys.exit(f"there is no check called {name!r}: choose from {', '.join(GROUPS)}")
    failed = []
    for name in names or GROUPS:
        for title, command in GROUPS[name]():
            print(f"--- {title}", flush=True)
            if subprocess.call([sys.executable, "-m", *command], cwd=CHECKOUT):
                failed.append(title)
    if failed:
        print("Failed:", ", ".join(failed), file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
