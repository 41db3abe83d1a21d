"""Run Tenohira from a checkout, on a machine that has only Python 3.11 or later.

    python3 tools/run.py play      any `tenohira` command, with its options
    python3 tools/run.py test      lint, types and all tests

The first run installs the locked dependencies into .venv. Only the standard library is used here.
"""

import hashlib
import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
LOCK = CHECKOUT / "requirements.lock"
ENVIRONMENT = CHECKOUT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRA_OF_COMMAND = {
    "bench": "bench",
    "flash": "esp32",
    "match": "match",
    "test": "dev",
    "train": "train",
}
EXTRAS_WITH_CSHOGI = ("dev", "match")


def obstacle(extra: str) -> "str | None":
    """Why the dependencies cannot be installed here, which pip would take pages to say."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this script runs before anything is installed)
        return "Python 3.11 or later is needed, and this is " + sys.version.split()[0]
    machine = platform.machine().lower()
    if sys.maxsize < 2**32:
        return "the dependencies have no 32-bit builds: use a 64-bit system and a 64-bit Python"
    if sysconfig.get_platform() == "win-arm64":
        return "the dependencies have no builds for Windows on Arm: use x64 Python, or WSL"
    if sys.platform == "linux" and platform.libc_ver()[0] != "glibc":
        return "the dependencies have no builds for Linux without glibc, such as Alpine"
    if (sys.platform, machine) == ("darwin", "x86_64") and sys.version_info >= (3, 14):
        return "on an Intel Mac, llvmlite has builds only for Python 3.11 to 3.13: use one of them"
    cshogi_is_built = sys.platform == "win32" or (sys.platform, machine) == ("linux", "x86_64")
    if extra in EXTRAS_WITH_CSHOGI and not cshogi_is_built and not shutil.which("c++"):
        tools = "xcode-select --install" if sys.platform == "darwin" else "sudo apt install g++"
        return f"this command needs cshogi, which must be compiled here: run `{tools}` first"
    return None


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


def as_typed() -> str:
    """How messages should name the program: `tenohira` is not on this user's path."""
    if os.name == "nt":
        return subprocess.list2cmdline(["py", sys.argv[0]])
    python = Path(sys.executable).name
    return shlex.join([python if shutil.which(python) else sys.executable, sys.argv[0]])


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    extra = EXTRA_OF_COMMAND.get(command, "")
    reason = obstacle(extra)
    if reason:
        sys.exit("tenohira: " + reason)
    install(extra)
    if command == "test":
        line = [str(PYTHON), str(CHECKOUT / "tools" / "check.py"), *arguments[1:]]
    else:
        line = [str(PYTHON), "-m", "tenohira_tools", *arguments]
        os.environ["TENOHIRA_PROGRAM"] = as_typed()
    if os.name != "nt":
        os.execv(PYTHON, line)
    try:
        return subprocess.call(line)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
