"""The command line's frame: whatever fails, one line comes out."""

import pytest

from tenohira_tools.build import image
from tenohira_tools.cli import main


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["frobnicate"], "No such command"),
        (["build"], "--out"),
        (["build", "--colour"], "`tenohira build --help`"),
        (["doctor", "--wait", "soon"], "soon"),
        (["build", "--out", "x", "--board", "two\nlines"], "there is no board"),
    ],
)
def test_a_mistake_gets_one_line(arguments, words, capsys):
    assert main(arguments) != 0
    output, error = capsys.readouterr()
    assert (output, error.count("\n")) == ("", 1)
    assert words in error


@pytest.mark.parametrize(
    "error, status, line",
    [
        (PermissionError(13, "Permission denied", "out"), 1, "out: Permission denied"),
        (KeyboardInterrupt(), 130, "interrupted"),
        (KeyError("fault"), 1, "unexpected KeyError: 'fault' (set TENOHIRA_TRACEBACK=1"),
    ],
)
def test_any_other_failure_gets_one_line(error, status, line, monkeypatch, capsys):
    def fail(board):
        raise error

    monkeypatch.delenv("TENOHIRA_TRACEBACK", raising=False)
    monkeypatch.setattr(image, "build_image", fail)
    assert main(["build", "--out", "out"]) == status
    assert capsys.readouterr().err.startswith(f"tenohira: {line}")


def test_help_lists_every_command(capsys):
    assert main([]) == 0
    listed = capsys.readouterr().out.split()
    promised = "play build flash doctor usi perft inspect convert games bench match"
    assert set(promised.split()) <= set(listed)
