import pytest

from tenohira_tools.emulator import scenes, tour
from tenohira_tools.emulator.pico import stock_image
from tenohira_tools.emulator.subject import Subject
from tenohira_tools.errors import ToolError


def test_a_missing_image_is_asked_for_by_its_boards_variable(monkeypatch):
    monkeypatch.setenv("TENOHIRA_PICO2_IMAGE", "nowhere.uf2")
    with pytest.raises(ToolError, match="set TENOHIRA_PICO2_IMAGE to MicroPython's RPI_PICO2"):
        stock_image("rp2350-touch")
    with pytest.raises(ToolError, match="cyd-ili9341 does not have"):
        stock_image("cyd-ili9341")


def test_chosen_stages_bring_those_that_they_need():
    stages = list(tour.STEPS)
    assert tour.route(stages, ()) == stages
    assert tour.route(stages, ["swap", "castles"]) == ["swap", "castles"]
    assert tour.route(stages, ["mate"]) == ["a move and its reply", "resigning", "mate problems"]
    with pytest.raises(ToolError, match="there is no stage 'chess': choose from a move"):
        tour.route(stages, ["chess"])


def test_another_checkout_makes_its_own_files(tmp_path):
    for package in ("", "build", "emulator"):
        (tmp_path / "tools/tenohira_tools" / package).mkdir(parents=True)
    (tmp_path / "firmware").mkdir()
    sources = {
        "__init__": "",
        "errors": "ToolError = None",
        "boards": "DEFAULT_BOARD = load_board = None",
        "build/image": "build_image = image_for = None",
        "emulator/scenes": "def library(games, plies): return {'theirs': bytes([games, plies])}",
    }
    for name, text in sources.items():
        (tmp_path / f"tools/tenohira_tools/{name}.py").write_text(text)
    assert Subject(checkout=tmp_path).files_from(scenes.library, 2, 3) == {"theirs": b"\2\3"}
    with pytest.raises(ToolError, match="is not a checkout"):
        Subject(checkout=tmp_path / "tools").files_from(scenes.library, 2, 3)
