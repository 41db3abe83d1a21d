import pytest

from tenohira.games.shogi.engine.driver import Engine
from tenohira.games.shogi.engine.levels import CLASSIC
from tenohira.games.shogi.engine.plans import next_step
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.sfen import format_move
from tenohira.games.shogi.usi_line import parse_position
from tenohira_tools.match import likeness

ENGINE = Engine()


def after(moves):
    return parse_position("startpos moves " + moves)


def answer(game, level, plan=b"", seed=0, fresh=True):
    if fresh:
        ENGINE.new_game()
    ENGINE.plan = plan
    ENGINE.start(game, level, seed=seed)
    while ENGINE.step():
        pass
    return ENGINE.best_move


@pytest.mark.parametrize(
    ("moves", "plan", "step"),
    [
        ("", b"P7g7f R2h6h", "7g7f"),
        ("2g2f", b"P7g7f R2h6h", "3c3d"),
        ("7g7f 3c3d", b"P7g7f R2h6h", "2h6h"),
        ("5i4h 3c3d", b"R2h6h S3i3h", "3i3h"),  # the king is in the rook's way
        ("7g7f 8c8d", b"R2h6h !B8h7g", "2h6h"),
        ("7g7f 8c8d 1g1f 8d8e", b"R2h6h !B8h7g", "8h7g"),
        ("7g7f 3c3d", b"B8h2b+", "8h2b+"),
        ("7g7f 3c3d", b"B8h2b P1g1f", "1g1f"),
    ],
)
def test_the_next_step_of_a_plan(moves, plan, step):
    assert format_move(next_step(after(moves).position, plan)) == step


def test_a_plan_is_followed_unless_it_loses_material():
    assert format_move(answer(Game(), 7, b"R2h6h")) == "2h6h"
    assert format_move(answer(after("7g7f 3c3d"), 7, b"S7i6h")) != "7i6h"
    assert format_move(answer(after("7g7f 3c3d 2g2f 2b8h+"), 7, b"L1i1h")).endswith("8h")
    assert answer(Game(), CLASSIC, b"L1i1h") == answer(Game(), CLASSIC)


def test_a_plan_leaves_no_trace_in_the_next_search():
    plain = answer(Game(), 7), ENGINE.score
    answer(Game(), 7, b"L1i1h")
    assert (answer(Game(), 7, fresh=False), ENGINE.score) == plain


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_beginner_usually_castles(level):
    castled = 0
    for seed in range(8):
        game = Game()
        while len(game.moves) < 30 and not game.outcome():
            game.push(answer(game, level, seed=seed * 7919))
        castled += likeness.count(game)["castled"]
    assert castled >= 11


def test_the_figures_of_likeness():
    counts = likeness.count(after("7g7f 3c3d 2h5h 4a4b 5h2h 4b4a"))
    assert (counts["moves"], counts["taken back"], counts["hanging"]) == (6, 2, 0)
    assert likeness.count(after("7g7f 3c3d 7i6h"))["hanging"] == 1  # the bishop has lost its guard
    assert likeness.count(after("7g7f 3c3d 8h2b+"))["hanging"] == 0  # an exchange
