"""The soak's power cuts find a game that is lost between two writes."""

import pytest

from tenohira_tools.simulator import Simulator
from tenohira_tools.soak.cuts import Cuts
from tenohira_tools.soak.inspection import SoakError
from tenohira_tools.soak.session import stock_library

BOARD = "pico-restouch"


def test_filing_a_game_survives_every_cut():
    with Simulator(game="shogi", options={"opponent": "human"}) as sim:
        stock_library(sim)
        cuts = Cuts(sim.data)
        with cuts.event():
            sim.run("tap 7g\ntap 7f\ntap @menu\ntap @resign\ntap @yes\nidle")
    assert cuts.check(BOARD) >= 6


def test_a_shelf_that_is_removed_before_it_is_written_again_is_found():
    with Simulator() as sim:
        stock_library(sim)
        cuts = Cuts(sim.data)
        (shelf,) = (sim.data / "data/library").iterdir()
        with cuts.event():
            data = shelf.read_bytes()
            shelf.unlink()
            shelf.write_bytes(data)
    with pytest.raises(SoakError, match=r"loses the library's games \[1\]"):
        cuts.check(BOARD)
