import hashlib
from pathlib import Path

import cshogi
import pytest

from tenohira.games.shogi.engine.book import book_move
from tenohira.games.shogi.engine.mate import MateSolver
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import ShogiError, format_move, parse_move
from tenohira.games.shogi.studying import problems
from tenohira.games.shogi.studying.futility import LineSearch
from tenohira.games.shogi.studying.problems import FAILED, SOLVED, SOLVING, Attempt, Problem
from tenohira_tools.kernel.on_micropython import run_with_kernel
from tenohira_tools.problems.checker import Exhaustive, flaw_of, flaw_of_line
from tenohira_tools.problems.composer import Composer, file_bytes
from tenohira_tools.problems.diagram import Diagram

SAMPLE = Path(__file__).parent / "samples" / "problems-1.bin"
MATE_IN_THREE = "7gk/6+P1p/7P1/9/9/9/9/9/9 b 2r2b3g4s4n4l15p 1", "3b2a 1a2a G*2b"


@pytest.fixture(scope="module")
def shipped():
    return [problems.load(n, i) for n in problems.LENGTHS for i in range(problems.count(n))]


def texts(moves):
    return [format_move(move) for move in moves]


def attempt(sfen, line, *answers):
    run = Attempt(Problem(sfen, [parse_move(move) for move in line.split()]), MateSolver())
    for answer in answers:
        run.play(parse_move(answer))
        while run.step():
            pass
    return run


def test_there_are_enough_and_none_is_a_mirror_or_shift_of_another(shipped):
    assert len(shipped) >= 1000 and problems.count(9) >= 100 and problems.count(11) >= 40
    assert len({Diagram.of(problem.sfen).shape() for problem in shipped}) == len(shipped)


def test_the_released_ones_keep_their_numbers():
    counts = {1: 70, 3: 100, 5: 80, 7: 60}
    released = [problems.load(plies, at) for plies in counts for at in range(counts[plies])]
    text = repr([(problem.sfen, problem.line) for problem in released])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "7894887570ea855a"


def test_a_mirror_and_a_shift_have_one_shape():
    diagram = Diagram(((29, 32), (47, 20)), (7,))
    assert diagram.shape() == Diagram(((35, 32), (57, 20)), (7,)).shape()
    assert diagram.shape() != Diagram(((35, 32), (56, 20)), (7,)).shape()


def test_cshogi_finds_them_all_proper(shipped):
    """From five plies up, the solver answers cshogi's deeper questions."""
    solver = MateSolver()
    for problem in shipped:
        assert flaw_of(problem.sfen, texts(problem.line), solver) is None, problem.sfen


def test_cshogi_alone_agrees_on_a_sample(shipped):
    for problem in [problem for problem in shipped if problem.plies == 5][::40]:
        assert flaw_of_line(problem.sfen, texts(problem.line)) is None, problem.sfen


def test_each_is_solved_by_its_hints_and_the_solver_finds_its_length(shipped):
    solver = MateSolver()
    for problem in shipped:
        run = Attempt(problem, solver)
        search = LineSearch(run.position, solver, problem.plies, 1_000_000)
        while search.step():
            pass
        assert len(search.line) == problem.plies, problem.sfen
        while run.state == SOLVING:
            run.play(run.hint())
        assert (run.state, run.moves) == (SOLVED, problem.line)


@pytest.mark.parametrize(
    "sfen, line, flaw",
    [
        ("8k/9/7+P1/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1", "G*2b", "more than one"),
        ("4k4/9/4P4/9/9/9/9/9/9 b G 1", "G*5b", "does not hold"),
        ("4k4/9/4P4/9/9/9/9/9/9 b GP2r2b3g4s4n4l16p 1", "G*5b", "left in hand"),
        ("4k4/9/4P4/9/9/9/9/9/P8 b G2r2b3g4s4n4l16p 1", "G*5b", "9i is idle"),
        ("4k4/9/4P3p/9/9/9/9/9/9 b G2r2b3g4s4n4l16p 1", "G*5b", "1c is idle"),
        ("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1", "G*4b", "not the quickest"),
    ],
)
def test_the_checker_finds_flaws(sfen, line, flaw):
    assert flaw in flaw_of(sfen, line.split())


def test_any_mating_last_move_is_right():
    sfen = "8k/9/7+P1/9/9/9/9/9/9 b G 1"
    assert attempt(sfen, "G*2b", "G*1b").state == SOLVED


def test_a_slower_mate_is_right_and_meets_the_longest_defence():
    sfen = "4k4/9/4P4/9/9/9/9/9/9 b 2GS 1"
    run = attempt(sfen, "G*5b", "S*5b")
    after_check = sfen.replace("4k4/9", "4k4/4S4").replace("b 2GS", "w 2G")
    board = cshogi.Board(after_check)
    lengths = {}
    for reply in board.legal_moves:
        board.push(reply)
        search = Exhaustive(board.sfen())
        lengths[cshogi.move_to_usi(reply)] = next(n for n in (1, 3, 5) if search.has_mate(n))
        board.pop()
    assert run.state == SOLVING and lengths[format_move(run.moves[1])] == max(lengths.values())
    while run.state == SOLVING:
        run.play(run.hint())
    assert (run.state, len(run.moves)) == (SOLVED, 2 + max(lengths.values()))


def test_a_distant_mate_is_right_though_pieces_are_thrown_in_the_way():
    run = attempt("7lk/7n1/7+P1/9/9/9/9/9/9 b L2r2b4g4s3n2l17p 1", "L*1b", "L*1c")
    while run.state == SOLVING:
        run.play(run.hint())
    assert run.state == SOLVED and "*" in format_move(run.moves[1])


def test_wrong_moves_and_undo():
    run = attempt(*MATE_IN_THREE, "3b4b")
    assert (run.state, run.fault, len(run.moves)) == (FAILED, "not-check", 1)
    run = attempt(*MATE_IN_THREE, "3b2b")
    assert (run.state, run.fault, texts(run.moves)) == (FAILED, "escapes", ["3b2b", "2a2b"])
    with pytest.raises(ShogiError):
        run.play(parse_move("2c2b+"))
    run.undo()
    run.undo()
    assert (run.state, run.moves, run.position.sfen()) == (SOLVING, [], MATE_IN_THREE[0])
    run.play(run.hint())
    run.play(run.hint())
    run.undo()
    assert (len(run.moves), format_move(run.hint())) == (2, "G*2b")


def test_the_composer_is_seeded_and_its_file_reads_back(tmp_path):
    first, second = (list(Composer(5).compose([1, 1, 0, 0])) for _ in range(2))
    assert first == second
    (tmp_path / "file").write_bytes(file_bytes(first))
    problem = problems.load(3, 0, str(tmp_path / "file"))
    assert problem.sfen in [composition.diagram.sfen() for composition in first]
    assert flaw_of_line(problem.sfen, texts(problem.line)) is None


def test_version_1_is_read_and_a_newer_or_cut_file_is_refused(tmp_path):
    problem = problems.load(3, 0, str(SAMPLE))
    assert (problem.sfen, " ".join(texts(problem.line))) == MATE_IN_THREE
    for data in (
        SAMPLE.read_bytes().replace(b"problems 1", b"problems 9"),
        SAMPLE.read_bytes()[:-1],
    ):
        (tmp_path / "file").write_bytes(data)
        with pytest.raises(ShogiError):
            problems.load(3, 0, str(tmp_path / "file"))


def test_problems_and_the_book_on_real_micropython(micropython):
    script = """
from tenohira.games.shogi.studying import problems
from tenohira.games.shogi.engine import book, mate
from tenohira.games.shogi.position import Position
problem = problems.load(7, 0)
run = problems.Attempt(problems.Problem(problem.sfen, [0] * 7), mate.MateSolver())
run.play(problem.line[0])
while run.step():
    pass
print(problem.sfen, run.state, len(run.moves), [book.book_move(Position(), n) for n in range(9)])
"""
    moves = [book_move(Position(), seed) for seed in range(9)]
    expected = f"{problems.load(7, 0).sfen} {SOLVING} 2 {moves}\n"
    assert run_with_kernel(script, "native") == expected
