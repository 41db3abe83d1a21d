"""The boards' descriptions."""

import re

import pytest

from tenohira_tools import boards
from tenohira_tools.errors import ToolError
from tenohira_tools.paths import FIRMWARE_PACKAGE


def imported_drivers(path):
    """The drivers that a file imports when it runs, directly or through others."""
    names = set(re.findall(r"^from tenohira\.drivers\.(\w+)", path.read_text(), re.MULTILINE))
    folder = FIRMWARE_PACKAGE / "drivers"
    return names.union(*(imported_drivers(folder / f"{name}.py") for name in names))


@pytest.mark.parametrize("name", boards.board_names())
def test_a_board_lists_exactly_the_drivers_that_it_imports(name):
    spec = boards.load_board(name)
    text = next(path for path in spec.modules if path.stem == "board").read_text()
    imported = {"board", *re.findall(r"^(?:from|import) (\w+)", text, re.MULTILINE)}
    used = [path for path in spec.modules if path.stem in imported]  # not all that it inherits
    assert set(spec.drivers) == set().union(*map(imported_drivers, used))


def test_a_board_inherits_what_it_does_not_change():
    spec = boards.load_board("cyd-st7789")
    assert (spec.wiring["panel"]["chip"], spec.wiring["panel"]["cs"]) == ("ST7789", 15)
    files = [f"{path.parent.name}/{path.name}" for path in spec.modules]
    assert files == ["cyd-st7789/board.py", "cyd-ili9341/cyd.py"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = ", "Invalid value"),
        ('colour = "red"', "unexpected keyword argument 'colour'"),
        ('title = "Mine"', "missing"),
        ('extends = "mine"', "extends itself"),
        ('extends = "yours"', "there is no board 'yours': choose one of mine"),
    ],
)
def test_a_bad_description_is_a_clear_error(tmp_path, monkeypatch, text, message):
    monkeypatch.setattr(boards, "BOARDS", tmp_path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "board.toml").write_text(text)
    with pytest.raises(ToolError, match=message):
        boards.load_board("mine")
