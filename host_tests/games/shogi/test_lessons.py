"""The lessons' content against cshogi and the solver, and what a teacher is told of a slip."""

import itertools

import cshogi
import pytest

from tenohira.games.shogi.engine.mate import MATE, MateSolver
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import format_move, format_sfen, parse_sfen, parse_square
from tenohira.games.shogi.studying.lessons import LESSONS_FILE, Course
from tenohira_tools.errors import ToolError
from tenohira_tools.lessons.building import build_lesson
from tenohira_tools.lessons.packing import file_bytes
from tenohira_tools.lessons.proofs import MaterialSearch
from tenohira_tools.lessons.solutions import after
from tenohira_tools.lessons.source import read_course
from tenohira_tools.paths import COURSE

SAMPLE = """\
lesson: fork
title: Fork | 両取り
task:
mine: 99玉
theirs: 42玉 62飛 63歩 43歩
hand: 桂
play: 54桂 52玉 62桂成 同玉
goal: wins 飛 for 桂
text: Win the rook. | 飛車を取りましょう。
wrong: Give check. | 王手です。
"""


def built(folder):
    return [build_lesson(block) for block in read_course(folder)]


@pytest.fixture(scope="module")
def lessons():
    """Building them proves each goal over cshogi's moves."""
    return built(COURSE)


@pytest.fixture(scope="module")
def tasks(lessons):
    return [step for lesson in lessons for step in lesson.steps if step.answers]


def with_kings(sfen):
    """cshogi needs both kings, so a missing one is tried in each of several corners."""
    for seats in itertools.product(("9i", "1i", "8i"), ("9a", "1a", "8a")):
        board, hands, side, _ = parse_sfen(sfen)
        for king, seat in zip((16, 32), map(parse_square, seats)):
            if king not in board and not board[seat]:
                board[seat] = king
        if 16 in board and 32 in board:
            yield cshogi.Board(format_sfen(board, hands, side))


def plays(board, *moves):
    for usi in map(format_move, filter(None, moves)):
        if usi not in map(cshogi.move_to_usi, board.legal_moves):
            return False
        board.push_usi(usi)
    return True


def test_the_shipped_file_is_made_from_the_course(lessons, tasks):
    assert len(lessons) >= 25 and len(tasks) >= 100
    with open(LESSONS_FILE, "rb") as file:
        assert file.read() == file_bytes(lessons), "run `tenohira generate lessons`"


@pytest.mark.parametrize("language", [0, 1])
def test_the_board_reads_back_every_text_and_position(lessons, language):
    course, position = Course(language), Position()
    for number, lesson in enumerate(lessons):
        assert course.title(number) == lesson.title[language]
        for index, step in enumerate(lesson.steps):
            read = course.step(number, index)
            read.set_up(position)
            assert (position.sfen(), list(read.stars)) == (step.sfen, step.stars)
            assert (read.text, read.right) == (step.text[language], step.right[language])
            assert read.advice() == (step.wrong[language] or lesson.wrong[language])
            for move, texts in step.slips.items():
                assert read.slip(0 if move else 1, move) == texts[language]


def test_cshogi_accepts_every_position_answer_and_reply(lessons):
    for step in (step for lesson in lessons for step in lesson.steps):
        assert any(board.is_ok() for board in with_kings(step.sfen)), step.text
        for turn, moves in step.answers.items():
            for move, (reply, _) in moves.items():
                assert any(plays(board, move, reply) for board in with_kings(turn)), step.text


def test_the_solver_finds_each_mate_as_long_as_it_is_called_and_no_shorter(tasks):
    solver, mates = MateSolver(), [task for task in tasks if task.goal == ["mate"]]
    assert len(mates) >= 15
    for task in mates:
        solver.start(Position(task.sfen), 100_000)
        while solver.step():
            pass
        assert (solver.result, len(solver.line())) == (MATE, len(task.line) - 1), task.text
        for turn, moves in task.answers.items():
            for move in (move for move in moves if not moves[move][1]):
                end = Position(after(turn, move).replace(" b ", " w "))
                assert end.in_check() and not end.has_legal_move()


def test_every_tactic_has_a_goal_to_prove(lessons):
    tactics = {"fork", "pin", "trap", "dangling-pawn", "pawn-sacrifice", "head-gold"}
    chosen = [lesson for lesson in lessons if lesson.id in tactics]
    assert len(chosen) == len(tactics)
    assert all(step.goal[0] in ("wins", "mate") for lesson in chosen for step in lesson.steps)


@pytest.mark.parametrize(
    ("sfen", "move", "needed", "wins"),
    [
        ("8k/1r2p4/1p7/9/9/9/9/9/1K7 b B 1", "B*5e", 10, True),
        ("8k/1r7/1p7/9/9/9/9/9/1K7 b B 1", "B*5e", 10, False),  # the rook blocks the check
        ("8k/1r2p4/1p7/9/9/9/9/9/1K7 b Bb 1", "B*5e", 10, True),
        ("8k/1r2p4/1p7/9/9/9/9/9/1K7 b B 1", "B*5e", 12, False),
    ],
)
def test_the_prover_sees_the_defences(sfen, move, needed, wins):
    assert MaterialSearch(sfen).secures(move, needed, 3) == wins


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("theirs:", "thiers:", 5, "did you mean theirs:"),
        ("62飛", "62飛 62金", 5, "two pieces stand on 6b"),
        ("62飛", "62象", 5, "象 is no piece"),
        ("43歩", "64歩", 3, "two unpromoted pawns"),
        ("hand: 桂", "hand: と", 6, "cannot be in a hand"),
        ("hand: 桂", "hand: 桂 香 金 銀", 3, "room for 3 kinds"),
        ("99玉\ntheirs:", "99玉 17歩\ntheirs: 16金", 8, "１六歩 wins as much"),
        ("52玉", "53飛", 7, "53飛 is no legal move for them"),
        ("43歩", "43銀", 8, "does not win that by force"),
        ("飛 for 桂", "飛", 8, "does not win that by force"),
        ("wins 飛 for 桂", "mate", 8, "does not force mate in 3"),
        ("wins 飛 for 桂", "fork", 8, "a goal is check, mate, safe"),
        ("mine: 99玉\n", "\n", 8, "a king is missing"),
        (" | 飛車を取りましょう。", "", 9, "English | 日本語"),
        ("飛車を取りましょう。", "飛車を取る。" * 10, 9, "the Japanese is too long"),
        ("飛車を取り", "飛車を攫い", 9, "the board's font has no '攫'"),
        ("wrong: Give", "Give", 10, "key: value"),
        ("wrong: Give", "text: Give", 10, "a second text: line"),
        ("wrong: Give", "wrong 54桂: Give", 10, "is a right answer"),
        ("wrong: Give", "# Give", 3, "needs a wrong: line"),
        ("play: 54桂 52玉 62桂成 同玉\ngoal: wins 飛 for 桂", "alone: 89玉 88玉", 7, "in 1 moves"),
    ],
)
def test_a_slip_is_named_with_its_line(tmp_path, old, new, line, words):
    (tmp_path / "a.txt").write_text(SAMPLE.replace(old, new), encoding="utf-8")
    with pytest.raises(ToolError) as caught:
        built(tmp_path)
    assert f"a.txt, line {line}: " in str(caught.value) and words in str(caught.value)


@pytest.mark.parametrize(
    ("encoding", "changes"),
    [
        (
            "cp932",
            {"\n": "\r\n", ": ": "：", " | ": "｜", "54桂 ": "▲５四桂打　", "同玉": "同　王"},
        ),
        (
            "utf-8-sig",
            {"the ": "the\xa0", "42玉 62飛": "K4b, R6b", "54桂 52玉 62桂成": "N*5d K-5b 5d6b+"},
        ),
    ],
)
def test_other_ways_of_writing_mean_the_same(tmp_path, encoding, changes):
    (tmp_path / "a.txt").write_text(SAMPLE, encoding="utf-8")
    plain, text = built(tmp_path), SAMPLE
    for old, new in changes.items():
        text = text.replace(old, new)
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert built(tmp_path) == plain
