import pytest

from tenohira.games.shogi.sfen import START_SFEN
from tenohira_tools.match.referee import Referee, Result

ENTERED = "4K4/+P+P+P+P1+P+P+P+P/R7B/9/9/9/9/9/4k4 b "


@pytest.mark.parametrize(
    "start, answers, winner, reason",
    [
        (START_SFEN, "5i5h 5a5b 5h5i 5b5a " * 3, None, "repetition"),
        ("8k/9/9/9/9/9/9/9/K6R1 b - 1", "2i1i 1a2a 1i2i 2a1a " * 3, 1, "perpetual-check"),
        ("8k/9/9/9/9/9/9/9/K7R w - 1", "1a2a 1i2i 2a1a 2i1i " * 3, 1, "perpetual-check"),
        ("8k/9/9/9/9/9/9/9/K5R2 b - 1", "3i1i 1a2a 1i3i 2a1a " * 3, None, "repetition"),
        ("4k4/9/4G4/9/9/9/9/9/4K4 b G 1", "G*5b", 0, "checkmate"),
        ("8k/9/8G/9/9/9/9/9/K5R2 b - 1", "3i2i", 0, "no-legal-move"),
        ("4R2gk/9/7G1/9/9/9/9/9/K8 b P 1", "P*1b", 1, "foul"),
        (START_SFEN, "7g7f+", 1, "foul"),
        (START_SFEN, "7g7f resign", 0, "resignation"),
        (ENTERED + "2G2S2N2L2Prb2g2s2n2l8p 1", "win", 0, "declaration"),
        (ENTERED + "2G2S2N2LPrb2g2s2n2l9p 1", "win", 1, "foul"),
    ],
)
def test_endings_come_at_the_last_answer_and_not_before(start, answers, winner, reason):
    game = Referee(start)
    for answer in answers.split():
        assert game.result is None
        game.play(answer)
    assert game.result == Result(winner, reason)


def test_move_limit():
    game = Referee(max_plies=2)
    game.play("7g7f")
    assert game.result is None
    game.play("3c3d")
    assert game.result == Result(None, "move-limit")
