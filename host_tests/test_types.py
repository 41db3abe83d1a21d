"""The type checker follows every way from one screen to another."""

import runpy
import subprocess
import sys

MISTAKES = """\
from tenohira.games.shogi.screens.playing.play import Play
from tenohira.ui.widgets import Widget

def misuse(play: Play, widget: Widget) -> None:
    relay = play.table.relay
    relay.switch(relay.open_library, 3)
    play.shell.tost("Hello")  # wrong
    play.shell.toast(3)  # wrong
    play.shell.storage.safe("name", 1, "")  # wrong
    widget.screen.shell.popp()  # wrong
    relay.switch(relay.open_library, "3")  # wrong
    relay.link(relay.open_review, play)  # wrong
    with play.shell.opening() as show:
        from tenohira.games.shogi.screens.playing.menu import Menu
        show(Menu(play.shell, play))
        show(Menu(play.shell, play.table))  # wrong
        show(widget)  # wrong
"""


def test_a_misspelt_method_or_a_wrong_argument_fails_mypy(repository, tmp_path):
    (tmp_path / "mistakes.py").write_text(MISTAKES)
    mypy_for_board = runpy.run_path(str(repository / "tools/check.py"))["mypy_for_board"]
    command = mypy_for_board("rp2", str(tmp_path / "mistakes.py"))
    result = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True)
    errors = [
        line.split(": error:")[0] for line in result.stdout.splitlines() if ": error:" in line
    ]
    wrong = {at for at, line in enumerate(MISTAKES.split("\n"), 1) if line.endswith("# wrong")}
    assert {int(error.rpartition(":")[2]) for error in errors} == wrong
