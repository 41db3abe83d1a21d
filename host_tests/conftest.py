"""Fixtures for all tests: outside data, real MicroPython and the command line."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from unix_board import UnixBoard

from tenohira_tools.kernel.backends import use_backend
from tenohira_tools.unix_micropython import micropython_binary

REPOSITORY = Path(__file__).resolve().parent.parent

# Before any test imports the shogi package. Tests of another back end pass it as `kernel=`.
use_backend("native")


def pytest_sessionfinish(session):
    """CI installs all that can be installed, so there only outside files excuse a test."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if not (reporter and os.environ.get("TENOHIRA_NO_SKIPS")):
        return
    for report in reporter.stats.get("skipped", ()):
        reason = report.longrepr[-1]
        if not re.search("image|outside test data", reason, re.IGNORECASE):
            reporter.write_line(f"\nFAILED {report.nodeid} may not skip here. {reason}")
            session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def repository():
    return REPOSITORY


@pytest.fixture(scope="session")
def shared_data():
    """The outside test data, which is kept beside the repository."""
    folder = REPOSITORY.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside test data (../shared/data) is absent")
    return folder


@pytest.fixture(scope="session")
def micropython():
    """The path of real MicroPython for this PC."""
    if sys.platform == "win32":
        pytest.skip("MicroPython's unix port does not run on Windows")
    return micropython_binary()


@pytest.fixture
def plug_in(micropython, tmp_path):
    """Start MicroPython behind a pty. Boards that are started in turn share one flash."""
    boards = []

    def start(startup=""):
        (tmp_path / "flash").mkdir(exist_ok=True)
        boards.append(UnixBoard(micropython, tmp_path / "flash", startup))
        return boards[-1]

    yield start
    for board in boards:
        board.close()


@pytest.fixture
def unix_board(plug_in):
    return plug_in()


@pytest.fixture(scope="session")
def tenohira():
    """Run the command line in a process of its own, as a user does."""

    def run(*arguments, input="", timeout=120, **options):
        return subprocess.run(
            [sys.executable, "-m", "tenohira_tools", *map(str, arguments)],
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
            **options,
        )

    return run


@pytest.fixture(scope="session")
def failure(tenohira):
    """Run a command line that must fail with one clear line, and return that line."""

    def run(*arguments, **options):
        result = tenohira(*arguments, **options)
        assert result.returncode != 0, result.stdout
        assert len(result.stderr.splitlines()) == 1, result.stderr
        assert not result.stderr.startswith("tenohira: unexpected"), result.stderr
        return result.stderr.strip()

    return run


@pytest.fixture(autouse=True)
def in_english():
    """The language is a global, which a test in Japanese leaves behind."""
    from tenohira.ui.language import set_language

    set_language("en")
