"""The mate problems' screens, and the problems found in the player's own games."""

from pathlib import Path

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


def solve(player):
    """By the stored solution, without a hint."""
    start, plies = (problem_state(player)[key] for key in ("start", "plies"))
    problem = problems.load(plies, problem_state(player)["index"])
    assert problem.sfen == start
    player.move(" ".join(map(format_move, problem.line[::2])))


def fail(player):
    board = cshogi.Board(problem_state(player)["start"])
    for usi in legal_moves(board.sfen()):
        board.push_usi(usi)
        if not board.is_check():
            return player.move(usi)
        board.pop()
    raise AssertionError("every move is a check")


def test_the_list_shows_how_each_try_began_and_a_hinted_solve_is_none():
    with ShogiPlayer() as player:
        player.taps("@menu @problems @mates-3 @hint")
        assert format_move(problems.load(3, 0).line[0])[2:4] in player.marked(GREEN)
        solve(player)
        assert (problem_state(player)["mark"], player.status[1]) == (
            "hinted",
            "Mate. It will return",
        )
        player.taps("@back @mates-3")
        assert problem_state(player)["index"] == 0
        player.tap("@next")
        fail(player)
        player.tap("@undo")
        solve(player)
        player.tap("@next")
        solve(player)
        player.taps("@undo @hint")
        player.restart()
        player.taps("@menu @problems @list-3")
        assert player.state()["marks"][:4] == "hx10"
        player.taps("@next @problem-42")
        assert problem_state(player)["start"] == problems.load(3, 41).sfen
        player.taps("@back @back @mates-3")
        assert problem_state(player)["index"] == 3


def test_a_failed_problem_comes_back():
    with ShogiPlayer() as player:
        player.taps("@menu @problems @mates-3")
        fail(player)
        player.taps("@back @again")
        assert player.shell.top.text.endswith("next: 5")
        player.taps("@ok @mates-1")
        for _ in range(5):
            solve(player)
            player.tap("@next")
        assert player.shell.floating
        player.taps("@back @again")
        assert problem_state(player)["start"] == problems.load(3, 0).sfen
        solve(player)
        player.taps("@next @again")
        assert player.shell.top.text.endswith("next: 15")


def test_a_timed_run_grows_harder_and_ends_by_misses_or_by_the_clock():
    with ShogiPlayer() as player:
        player.taps("@menu @problems @timed-run @yes")
        assert "hint" not in player.state()["widgets"]
        for _ in range(5):
            solve(player)
        assert problem_state(player)["plies"] == 3
        fail(player)
        for _ in range(2):
            player.tap("@next")
            player.idle()
        assert (player.shell.top.title, player.state()["run"]["solved"]) == ("Three misses", 5)
        player.tap("@yes")
        player.wait(179_000)
        assert player.state()["screen"] == "problem"
        player.wait(1500)
        assert (player.shell.top.title, player.shell.top.text[-7:]) == ("Time is up", "best: 5")
        player.tap("@close")
        player.restart()
        player.taps("@menu @problems @timed-run")
        assert player.shell.top.text.endswith("best: 5")


def test_a_collection_is_played_by_the_custom_and_its_damage_is_survived(tmp_path):
    sample = (Path(__file__).parents[1] / "samples/problem-collection-1.txt").read_bytes()
    (tmp_path / "data").mkdir()
    (tmp_path / "data/problems-100.txt").write_bytes(sample.replace(b"3b2a", b"3b2b"))
    (tmp_path / "data/problems-101.txt").write_bytes(sample[10:])
    with ShogiPlayer(tmp_path) as player:
        player.speak("ja")
        player.taps("@menu @problems @collections")
        assert player.state()["widgets"] == ["back", "mates-own-1", "list-own-1"]
        player.tap("@mates-own-1")
        shown = [getattr(each, "text", "") for each in player.shell.top.widgets if each.visible]
        assert "残り全部" in shown
        player.move("5e1e")
        assert (problem_state(player)["mark"], problem_state(player)["moves"]) == (
            "solved",
            ["5e1e"],
        )
        player.tap("@next")
        assert "読み込めません" in player.shell.top.text


def test_a_mate_missed_in_a_game_becomes_a_problem():
    with ShogiPlayer(sfen=MATE_IN_ONE) as player:
        player.move("5i5h")
        player.taps("@menu @resign @yes @menu @problems")
        player.idle()
        player.tap("@mates-mine")
        assert problem_state(player)["start"] == MATE_IN_ONE
        assert player.shell.top.board.hidden_hand == -1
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
