"""Checks the teacher's lessons, and works out all that the board needs of each step."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tenohira.games.shogi import codes
from tenohira.games.shogi.position import Position, PositionError
from tenohira.games.shogi.screens.learning import layout
from tenohira.games.shogi.sfen import START_SFEN, format_sfen, format_square, parse_sfen
from tenohira.ui.font import BODY
from tenohira.ui.wrap import wrap
from tenohira_tools.assets.fonts import has_glyph
from tenohira_tools.lessons import solutions, spelling
from tenohira_tools.lessons.source import Block, Field

Texts = tuple[str, str]

_EMPTY = "9/9/9/9/9/9/9/9/9 b - 1"
_WIDEST_TITLE = 168
_MOST_TURNS = 255


@dataclass
class Step:
    """A task or, with no answers, a page."""

    sfen: str
    text: Texts
    stars: list[int]
    shown: int = 0
    goal: list[str] = field(default_factory=list)
    line: list[int] = field(default_factory=list)  # the teacher's first
    answers: solutions.Answers = field(default_factory=dict)
    right: Texts = ("", "")
    wrong: Texts = ("", "")
    slips: dict[int, Texts] = field(default_factory=dict)  # by first move; NO_MOVE for later ones


@dataclass
class Lesson:
    id: str
    title: Texts
    wrong: Texts
    steps: list[Step]


def build_lesson(block: Block) -> Lesson:
    """A slip raises ToolError, with its file and line."""
    title = block.need("title")
    for text in _legible(title):
        if BODY.width(text) > _WIDEST_TITLE:
            raise title.error(f"{text} is too long for the list of lessons")
    if len(block.steps) > layout.MOST_STEPS or all(s.head.key == "page" for s in block.steps):
        raise block.head.error(f"a lesson needs a task, and has up to {layout.MOST_STEPS} steps")
    lesson = Lesson(block.head.value, title.texts(), _fitting(block.get("wrong")), [])
    for step in block.steps:
        lesson.steps.append(_build_step(step, lesson))
    return lesson


def _legible(line: Field) -> Texts:
    for character in "".join(line.texts()):
        if character > "\uffff" or not has_glyph(BODY, character):
            raise line.error(f"the board's font has no {character!r}: try kana or another word")
    return line.texts()


def _fitting(line: Field | None) -> Texts:
    if not line:
        return "", ""
    for text, language in zip(_legible(line), ("English", "Japanese")):
        for _, _, width, height in layout.TEXT_BOXES:
            if extra := wrap(text, BODY, width)[height // BODY.height :]:
                raise line.error(f"the {language} is too long: it fits up to {extra[0]!r}")
    return line.texts()


def _build_step(block: Block, lesson: Lesson) -> Step:
    step = Step(
        _position(block, lesson), _fitting(block.need("text")), _squares(block.get("star"))
    )
    if show := block.get("show"):
        squares = _squares(show)
        if len(squares) != 1 or not parse_sfen(step.sfen)[0][squares[0]]:
            raise show.error("show: takes the square of one piece")
        step.shown = squares[0]
    if block.head.key == "task":
        _add_answers(step, block)
        _add_remarks(step, block, lesson)
    for sfen in (step.sfen, *_positions(step)):
        hands = parse_sfen(sfen)[1]
        if max(hands) > 9 or max(8 - hands[at : at + 8].count(0) for at in (0, 8)) > layout.KINDS:
            raise block.head.error(f"a hand has room for {layout.KINDS} kinds, and nine of each")
    return step


def _positions(step: Step) -> Iterator[str]:
    for turn, moves in step.answers.items():
        yield from (solutions.after(turn, move, moves[move][0]) for move in moves)


def _squares(line: Field | None) -> list[int]:
    if not line:
        return []
    with line.blamed():
        return [spelling.square(word) for word in line.words()]


def _position(block: Block, lesson: Lesson) -> str:
    board, hands, _, _ = parse_sfen(_base(block.get("board"), lesson))
    for side, (on_board, in_hand) in enumerate((("mine", "hand"), ("theirs", "their hand"))):
        for line in block.all(on_board):
            with line.blamed():
                for square, form in map(spelling.placed, line.words()):
                    if board[square]:
                        raise ValueError(f"two pieces stand on {format_square(square)}")
                    board[square] = form | codes.owner_bit(side)
        for line in block.all(in_hand):
            with line.blamed():
                for kind in (kind for word in line.words() for kind in spelling.held(word)):
                    hands[side * 8 + kind] += 1
    with block.head.blamed():
        try:
            return Position(format_sfen(board, hands, codes.SENTE)).sfen()
        except PositionError as error:
            if error.problem != "king-capturable":
                raise
            if block.head.key == "task":
                raise ValueError("their king is in check already, on the learner's move") from None
            return Position(format_sfen(board, hands, codes.GOTE)).sfen()


def _base(line: Field | None, lesson: Lesson) -> str:
    if not line:
        return _EMPTY
    text = " ".join(line.words())
    if text.lower() in ("even", "平手"):
        return START_SFEN
    if text.lower() == "previous":
        if not lesson.steps:
            raise line.error("the first step of a lesson has no previous board")
        return solutions.turns(lesson.steps[-1].sfen, lesson.steps[-1].line)[-1]
    if "/" not in text:
        raise line.error("a board is even, previous or an SFEN")
    with line.blamed():
        sfen = text.removeprefix("position ").removeprefix("sfen ")
        if parse_sfen(sfen)[2] != codes.SENTE:
            raise ValueError("the learner plays sente, so the SFEN must have b to move")
    return sfen


def _add_answers(step: Step, block: Block) -> None:
    alone, goal, lines = block.get("alone"), block.get("goal"), []
    if bool(alone) == bool(block.all("play")) or (alone and goal):
        raise block.head.error("a task has either alone:, or play: with perhaps a goal:")
    for written in [alone] if alone else block.all("play"):
        with written.blamed():
            lines.append(solutions.read_line(step.sfen, written.words(), bool(alone)))
    step.line, step.goal = lines[0], goal.words() if goal else []
    with (alone or goal or block.head).blamed():
        if alone:
            step.answers = solutions.every_short_way(step.sfen, step.line, step.stars)
        elif goal:
            step.answers = solutions.meeting_goal(step.sfen, lines, step.goal, step.stars)
        else:
            step.answers = solutions.as_written(step.sfen, lines)
        if len(step.answers) > _MOST_TURNS:
            raise ValueError("there are too many ways to do this: split the task in two")


def _add_remarks(step: Step, block: Block, lesson: Lesson) -> None:
    step.right, step.wrong = _fitting(block.get("right")), _fitting(block.get("wrong"))
    for line in block.all("wrong"):
        if line.detail.lower() == "later":
            step.slips[codes.NO_MOVE] = _fitting(line)
        elif line.detail:
            with line.blamed():
                move = spelling.move(Position(step.sfen), line.detail)
            if move in step.answers[step.sfen]:
                raise line.error(f"{line.detail} is a right answer")
            step.slips[move] = _fitting(line)
    can_fail = any(
        move not in moves and move ^ codes.PROMOTES not in moves
        for turn, moves in step.answers.items()
        for move in Position(turn).legal_moves()
    )
    if can_fail and not (step.wrong[0] or lesson.wrong[0]):
        raise block.head.error("this task needs a wrong: line, to help after a wrong try")
