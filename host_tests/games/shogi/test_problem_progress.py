"""The marks of the mate problems, and when the failed ones come back."""

from pathlib import Path

from tenohira.games.shogi.sfen import parse_move
from tenohira.games.shogi.studying.problem_file import Problem
from tenohira.games.shogi.studying.problem_progress import (
    FAILED,
    HINTED,
    MINE,
    PLACES,
    SOLVED,
    ProblemProgress,
)

SAMPLES = Path(__file__).parent


def tries_until_due(progress):
    tries = 0
    while not progress.due():
        progress.mark(1, 0, SOLVED)
        tries += 1
    return tries


def test_a_failed_problem_returns_at_growing_intervals_and_then_no_more():
    progress, waits = ProblemProgress(), []
    progress.mark(3, 7, FAILED)
    while progress.tries_to_wait() is not None:
        progress = ProblemProgress(progress.text())
        waits.append(tries_until_due(progress))
        assert progress.due() == [3 * PLACES + 7]
        progress.mark(3, 7, SOLVED)
    assert waits == [5, 15, 45, 135]


def test_a_hint_starts_the_intervals_again_and_an_early_solve_does_not_lengthen_them():
    progress = ProblemProgress()
    progress.mark(3, 1, FAILED)
    tries_until_due(progress)
    progress.mark(3, 1, SOLVED)
    progress.mark(3, 1, HINTED)
    assert (progress.marks(3)[:3], progress.flags(3)[:3]) == ("0h0", "000")
    progress.mark(3, 1, SOLVED)
    assert tries_until_due(progress) == 4


def test_the_returns_are_bounded():
    progress = ProblemProgress()
    for index in range(150):
        progress.mark(5, index, FAILED)
    assert progress.text().count("again") == 100


def test_a_missed_mate_keeps_its_return_when_an_older_one_makes_room():
    progress = ProblemProgress()
    sfens = [f"4k4/9/4G4/9/9/9/9/9/9 b G{n}p{m}l 1" for n in range(2, 18) for m in (2, 3, 4)]
    for sfen in sfens[:40]:
        progress.add_mine(Problem(sfen, [parse_move("G*5b")]))
    progress.mark(MINE, 0, FAILED)
    progress.mark(MINE, 9, FAILED)
    progress.add_mine(Problem(sfens[40], [parse_move("G*5b")]))
    tries_until_due(progress)
    assert [progress.problem(MINE, place).sfen for place in progress.due()] == [sfens[9]]
    assert progress.marks(MINE).find(FAILED) == 8


def test_each_version_s_sample_opens_whole():
    first, second = (
        ProblemProgress(next(SAMPLES.rglob(name)).read_text().partition("\n")[2])
        for name in ("shogi-problems.txt", "shogi-problems-2.txt")
    )
    for progress in (first, ProblemProgress(first.text()), second):
        assert (progress.searched, progress.flags(3)[:4]) == (1, "1100")
        assert progress.problem(MINE, 0).line == [parse_move("G*5b")]
    assert (second.marks(3)[:4], second.best, second.tries_to_wait()) == ("11xh", 12, 4)
