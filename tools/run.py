"""Run Tenohira from a checkout, on a machine that has only Python 3.11 or later.

    python3 tools/run.py play      any `tenohira` command, with its options
    python3 tools/run.py test      lint, types and all tests

The first run installs the locked dependencies into .venv. Only the standard library is used here.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
LOCK = CHECKOUT / "requirements.lock"
ENVIRONMENT = CHECKOUT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRA_OF_COMMAND = {"test": "dev", "match": "dev", "flash": "esp32", "train": "train"}


def succeeds(*command: object, quiet: bool = False) -> bool:
    # Standard output is kept for the command itself: a GUI may be waiting there for USI.
    output = subprocess.DEVNULL if quiet else sys.stderr
    words = [str(word) for word in command]
    return subprocess.call(words, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0


def create_environment() -> None:
    if PYTHON.exists() and succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        return
    if not succeeds(sys.executable, "-m", "venv", "--clear", ENVIRONMENT, quiet=True):
        sys.exit(
            f"tenohira: could not create {ENVIRONMENT}: is the folder writable? "
            "On Debian and Ubuntu, run `sudo apt install python3-venv` first"
        )


def install(extra: str) -> None:
    """Install the project with one extra, unless the same lock is installed already."""
    inputs = LOCK.read_bytes() + (CHECKOUT / "pyproject.toml").read_bytes() + bytes(CHECKOUT)
    fingerprint = hashlib.sha256(inputs).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'base'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print(f"Installing dependencies into {ENVIRONMENT}. This happens once.", file=sys.stderr)
    create_environment()
    project = f"{CHECKOUT}[{extra}]" if extra else CHECKOUT
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip, "--constraint", LOCK, "--editable", project):
        sys.exit("tenohira: could not install the dependencies: pip gives the reason above")
    stamp.write_text(fingerprint)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script runs before anything is installed)
        sys.exit("tenohira: Python 3.11 or later is needed, and this is " + sys.version.split()[0])
    command = arguments[0] if arguments else ""
    install(EXTRA_OF_COMMAND.get(command, ""))
    if command == "test":
        line = [str(PYTHON), str(CHECKOUT / "tools" / "check.py"), *arguments[1:]]
    else:
        line = [str(PYTHON), "-m", "tenohira_tools", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, line)
    try:
        return subprocess.call(line)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
