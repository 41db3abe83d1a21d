"""The soak's checks must notice each fault that they are there for."""

import pytest

from tenohira.ui.controls import Option, Paragraph
from tenohira.ui.widgets import Button, Label
from tenohira_tools.simulator import Simulator
from tenohira_tools.soak.inspection import SoakError, check_screen
from tenohira_tools.soak.session import check_resumes


@pytest.mark.parametrize(
    ("widget", "complaint"),
    [
        (Label((0, 0, 30, 20), "Far too long"), "is cut to"),
        (Label((0, 0, 30, 20), "鬱"), "has no glyph"),
        (Label((230, 0, 90, 20), "At the edge"), "runs off the screen"),
        (Paragraph((0, 0, 40, 20), "one two three"), "overflows"),
        (Option((0, 0, 90, 30), "level", "Level", ["Very hard"], 0, print), "too narrow"),
        (Button((0, 300, 50, 20), "extra", "", print), "overlap"),
    ],
)
def test_a_faulty_widget_is_noticed(widget, complaint):
    with Simulator() as sim:
        sim.shell.top.add(widget).invalidate()
        with pytest.raises(SoakError, match=complaint):
            check_screen(sim)


def test_a_change_that_was_not_repainted_is_noticed():
    with Simulator() as sim:
        sim.shell.top.widgets[0].visible = False
        with pytest.raises(SoakError, match="differs from a full redraw"):
            check_screen(sim)


def test_a_lost_save_is_noticed():
    with Simulator(game="shogi", options={"opponent": "human"}) as sim:
        sim.shell.storage.save = lambda *_: True
        sim.run("tap 7g\ntap 7f")
        with pytest.raises(SoakError, match="did not resume"):
            check_resumes(sim)
