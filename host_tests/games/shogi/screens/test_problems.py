"""The mate problems' screens, and the problems found in the player's own games."""

import cshogi
import pytest
from shogi_player import GREEN, MATE_IN_ONE, ShogiPlayer, legal_moves

from tenohira.games.shogi.engine.mate import MateSolver
from tenohira.games.shogi.sfen import format_move, parse_move
from tenohira.games.shogi.studying import problems
from tenohira.games.shogi.studying.missed_mates import missed_mates
from tenohira.games.shogi.studying.problem_progress import MINE, ProblemProgress
from tenohira.games.shogi.usi_line import parse_position


def problem_state(player):
    return player.state()["problem"]


@pytest.mark.parametrize("length", [1, 3])
def test_a_solved_problem_is_remembered_and_the_game_is_untouched(length):
    problem = problems.load(length, 0)
    with ShogiPlayer(seed=1) as player:
        player.move("7g7f")
        game = player.state()["sfen"]
        player.taps(f"@menu @problems @mates-{length}")
        player.tap("@hint")
        assert format_move(problem.line[0])[2:4] in player.marked(GREEN)
        player.move(" ".join(map(format_move, problem.line[::2])))
        referee = cshogi.Board(problem.sfen)
        for usi in problem_state(player)["moves"]:
            referee.push_usi(usi)
        assert problem_state(player)["solved"] and referee.is_game_over()
        assert player.shows_what_a_full_repaint_would()
        player.taps("@back @back")
        assert player.state()["sfen"] == game
        player.restart()
        player.taps(f"@menu @problems @mates-{length}")
        assert problem_state(player)["index"] == 1


def test_a_quiet_move_fails_and_can_be_taken_back():
    sfen = problems.load(3, 0).sfen

    def checks(usi):
        board = cshogi.Board(sfen)
        board.push_usi(usi)
        return board.is_check()

    with ShogiPlayer() as player:
        player.taps("@menu @problems @mates-3")
        player.move(next(usi for usi in legal_moves(sfen) if not checks(usi)))
        assert (problem_state(player)["failed"], player.status[1]) == (True, "Not a check")
        player.tap("@undo")
        assert (problem_state(player)["failed"], problem_state(player)["moves"]) == (False, [])
        player.tap("@previous")
        assert problem_state(player)["index"] == problems.count(3) - 1


def test_a_mate_missed_in_a_game_becomes_a_problem():
    with ShogiPlayer(sfen=MATE_IN_ONE) as player:
        player.move("5i5h")
        player.taps("@menu @resign @yes @menu @problems")
        player.idle()
        player.tap("@mates-mine")
        assert problem_state(player)["start"] == MATE_IN_ONE
        player.move("G*4a")
        assert player.status[1] == "The king escapes"
        player.tap("@undo")
        player.move("G*5b")
        assert problem_state(player)["solved"]


def test_a_tap_is_answered_though_a_missed_mate_is_found_while_the_stylus_is_down():
    with ShogiPlayer(sfen=MATE_IN_ONE) as player:
        player.move("5i5h")
        player.taps("@menu @resign @yes @menu")
        player.press(*player.locate("@problems"))
        player.circuit.stylus.release()
        while player.state()["screen"] != "problem-sets":
            player.step()
        player.circuit.stylus.press(*player.locate("@mates-3"))
        while not player.shell.stylus.down:
            player.step()
        assert "mates-mine" not in player.state()["widgets"]
        while "mates-mine" not in player.state()["widgets"]:
            player.step()
        player.release()
        assert player.state()["screen"] == "problem"


@pytest.mark.parametrize(
    ("line", "found"),
    [
        (MATE_IN_ONE + " moves G*5b", []),
        (MATE_IN_ONE + " moves 5i5h", [["G*5b"]]),
        (MATE_IN_ONE + " moves G*4a 5a4a", [["G*5b"]]),
        # A slower way to the mate is no miss.
        ("4k4/9/4G4/9/9/9/9/9/4K4 b 2G 1 moves G*4b 5a6a G*6b", []),
    ],
)
def test_what_counts_as_a_missed_mate(line, found):
    search = missed_mates(parse_position("sfen " + line), 0, MateSolver())
    assert [list(map(format_move, each.line)) for each in search if each] == found


def test_a_full_set_drops_a_solved_problem_first():
    progress = ProblemProgress()
    sfens = [f"4k4/9/4G4/9/9/9/9/9/9 b G{n}p{m}l 1" for n in range(2, 18) for m in (2, 3, 4)]
    for sfen in sfens[:40]:
        progress.add_mine(problems.Problem(sfen, [parse_move("G*5b")]))
    progress.mark_solved(MINE, 5)
    progress.add_mine(problems.Problem(sfens[40], [parse_move("G*5b")]))
    again = ProblemProgress(progress.text())
    kept = [again.problem(MINE, index).sfen for index in range(again.count(MINE))]
    assert (kept, again.flags(MINE)) == (sfens[:5] + sfens[6:41], "0" * 40)
