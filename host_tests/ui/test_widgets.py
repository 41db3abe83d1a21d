"""Widgets, under a stylus that goes through the touch chip's model."""

import pytest

from tenohira.ui.controls import Option
from tenohira.ui.lists import PagedList
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Widget
from tenohira_tools.simulator import Simulator
from tenohira_tools.soak.inspection import check_screen


class Recorder(Widget):
    """Notes the names of its events, with a run of drags as one."""

    def __init__(self, box, events):
        super().__init__(box, "pad")
        for name in ("down", "drag", "hold", "up", "tap"):
            setattr(self, "on_" + name, lambda x, y, name=name: self.note(name, x, y))
        self.events = events

    def note(self, name, x, y):
        self.point = x, y
        if self.events[-1:] != [name]:
            self.events.append(name)


@pytest.fixture
def sim():
    with Simulator() as simulator:
        yield simulator


def show(sim, *widgets, landscape=False):
    with sim.running():
        screen = Screen(sim.shell)
        screen.landscape = landscape
        screen.build = lambda: [screen.add(widget) for widget in widgets]
        sim.shell.push(screen)
    sim.step()
    return widgets[0]


def test_a_tap_a_hold_and_a_drag_are_told_apart(sim):
    events = []
    show(sim, Recorder((0, 0, 120, 120), events))
    sim.run("tap 50 50")
    assert events == ["down", "up", "tap"]
    events.clear()
    sim.run("press 50 50\nwait 700\nrelease")
    assert events == ["down", "hold", "up", "tap"]
    events.clear()
    sim.run("drag 50 50 200 50\ndrag 200 50 50 50")
    assert events == ["down", "drag", "up"]


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("landscape", [False, True])
def test_the_stylus_lands_where_the_picture_is_in_every_rotation(sim, turned, landscape):
    sim.shell.turned = turned
    pad = show(sim, Recorder((20, 60, 20, 20), []), landscape=landscape)
    sim.tap("@pad")
    assert sim.shell.canvas.rotation == landscape + 2 * turned
    assert pad.point == pytest.approx((30, 70), abs=2)


def test_a_button_acts_only_if_the_stylus_lifts_on_it_while_it_is_enabled(sim):
    taps = []
    button = show(sim, Button((0, 0, 100, 40), "go", "Go", lambda: taps.append(1)))
    plain = sim.pixels()
    sim.press(50, 20)
    assert sim.pixels() != plain and not taps
    sim.run("press 50 200\nrelease")
    assert sim.pixels() == plain and not taps
    sim.press(50, 20)
    button.enable(False)
    sim.release()
    assert not taps and sim.state()["widgets"] == []
    button.enable(True)
    sim.tap("@go")
    assert taps == [1]


@pytest.mark.parametrize(
    ("successor", "left", "acts"), [("go", 0, True), ("go", 60, False), ("other", 0, False)]
)
def test_a_tap_outlives_a_rebuild_only_if_the_same_button_is_still_there(
    sim, successor, left, acts
):
    taps = []
    screen = show(sim, Button((0, 0, 100, 40), "go", "Go", lambda: taps.append("old"))).screen
    sim.press(50, 20)
    button = Button((left, 0, 100, 40), successor, "Go", lambda: taps.append("new"))
    screen.build = lambda: screen.add(button)
    screen.rebuild()
    sim.release()
    assert taps == ["new"] * acts and not button.pressed


def test_a_dialog_that_opens_under_the_stylus_is_not_answered_by_its_lift(sim):
    answers = []
    with sim.running():
        sim.shell.confirm("Sure?", "Yes", lambda: answers.append(1))
    yes = sim.locate("@yes")
    sim.tap("@no")
    sim.press(*yes)
    with sim.running():
        sim.shell.confirm("Sure?", "Yes", lambda: answers.append(1))
    sim.release()
    assert sim.state()["screen"] == "dialog" and not answers
    sim.tap("@yes")
    assert sim.state()["screen"] == "launcher" and answers == [1]


@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("count", [1, 6, 7, 13])
def test_a_menu_fits_the_screen_and_leaves_no_trace(sim, landscape, count):
    show(sim, Widget((0, 0, 1, 1)), landscape=landscape)
    before = sim.pixels()
    with sim.running():
        sim.shell.menu("Menu", [(f"item{n}", "New game", print) for n in range(count)])
    sim.step()
    check_screen(sim)
    assert len(sim.state()["widgets"]) == count + 1
    sim.tap(0, 0)
    assert sim.pixels() == before


def test_a_toast_goes_by_itself(sim):
    before = sim.pixels()
    with sim.running():
        sim.shell.toast("Saved")
    sim.wait(1500)
    assert sim.pixels() != before
    sim.wait(700)
    assert sim.pixels() == before


def test_an_option_steps_both_ways_and_wraps(sim):
    chosen = []
    show(sim, Option((8, 8, 224, 30), "level", "Level", "abc", 0, chosen.append))
    sim.run("tap @level-previous\ntap @level\ntap @level")
    assert chosen == [2, 0, 1]


def test_a_list_pages_picks_and_reads_only_the_rows_on_show(sim):
    read, picked = [], []

    def row(index):
        read.append(index)
        return f"Game {index}", "a very long detail " * 9

    rows = show(sim, PagedList((0, 0, 240, 198), "game", 503, row, picked.append))
    assert sim.state()["widgets"] == [*(f"game-{n}" for n in range(5)), "game-next"]
    sim.run("tap @game-next\ntap @game-7\ndrag 100 150 100 30")
    assert picked == [7] and read == list(range(15))
    sim.press(*sim.locate("@game-next"))
    sim.run("wait 700\nrelease")
    assert rows.first == 60
    rows.select(502)
    sim.step()
    assert sim.state()["widgets"] == ["game-500", "game-501", "game-502", "game-previous"]
    check_screen(sim)
    rows.refresh(0)
    assert sim.state()["widgets"] == []


def test_help_shows_every_line_once(sim, tmp_path):
    lines = [f"Line {number}" for number in range(40)]
    text = "\n".join(["# Title", "---", *lines])
    (tmp_path / "guide.en.txt").write_text(text)
    with sim.running():
        sim.shell.help("Guide", str(tmp_path / "guide"))
    pages = []
    while True:
        pages.append([line[2] for line in sim.shell.top._lines])
        if "next" not in sim.state()["widgets"]:
            break
        sim.tap("@next")
    assert pages[0] == ["Title"] and sum(pages[1:], []) == lines
    assert sim.state()["pages"] == len(pages) == 4
