"""From a task's example and goal to every move that the board will accept.

A *turn* is a position with the learner to move, as SFEN. `Answers` gives, for each turn, the right
moves, each with the reply and the next turn, or "" if the task is then done.
A fault is a ValueError.
"""

from collections.abc import Callable, Sequence

from tenohira.games.shogi import codes
from tenohira.games.shogi.notation import move_text
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import format_move, parse_move
from tenohira_tools.lessons import spelling
from tenohira_tools.lessons.proofs import PROMOTION_WORTH, WORTH, MaterialSearch
from tenohira_tools.problems.checker import Exhaustive

Answers = dict[str, dict[int, tuple[int, str]]]

_LONGEST_ALONE = 4
_LONGEST_PROOF = 5


def after(sfen: str, move: int, reply: int = codes.NO_MOVE) -> str:
    """The learner's next turn. With no reply, the other side stands still."""
    position = Position(sfen)
    position.push(move)
    if reply:
        position.push(reply)
    return position.sfen().replace(" w ", " b ")


def read_line(sfen: str, words: Sequence[str], alone: bool) -> list[int]:
    """Moves and replies by turns, to an even length. NO_MOVE is no reply."""
    position, line = Position(sfen), [codes.NO_MOVE]
    if not words:
        raise ValueError("there is no move on this line")
    for word in words:
        line.append(spelling.move(position, word, line[-1]))
        position.push(line[-1])
        if alone:
            if position.in_check():
                raise ValueError(f"{word} gives check, so they cannot stand still: use play:")
            position.load(position.board, position.hands, codes.SENTE)
            line.append(codes.NO_MOVE)
    return line[1:] + [codes.NO_MOVE] * (1 - len(line) % 2)


def turns(sfen: str, line: Sequence[int]) -> list[str]:
    """Before each of the learner's moves, and after the last."""
    found = [sfen]
    for ply in range(0, len(line), 2):
        found.append(after(found[-1], *line[ply : ply + 2]))
    return found


def as_written(sfen: str, lines: Sequence[Sequence[int]]) -> Answers:
    answers: Answers = {}
    for line in lines:
        stops = turns(sfen, line)[:-1]
        for turn, move, reply, following in zip(stops, line[::2], line[1::2], [*stops[1:], ""]):
            answers.setdefault(turn, {}).setdefault(move, (reply, following))
    return answers


def every_short_way(sfen: str, line: Sequence[int], stars: Sequence[int]) -> Answers:
    """All equally short ways to make the line's captures or, if it has none, to its position."""
    moves = line[::2]
    if len(moves) > _LONGEST_ALONE:
        raise ValueError(f"alone: takes up to {_LONGEST_ALONE} moves; go on in a second task")
    lacking = _distance_to(Position(sfen), Position(turns(sfen, line)[-1]), moves, stars)
    may_drop = any(map(codes.is_drop, moves))
    position, answers = Position(sfen), Answers()
    dead_ends: set[tuple[str, int]] = set()

    def explore(turn: str, left: int) -> bool:
        if (turn, left) in dead_ends:
            return False
        for move in position.legal_moves():
            if codes.is_drop(move) and not may_drop:
                continue
            taken = position.push(move)
            needed = left if position.in_check() else lacking(position)
            if needed == 0 and left > 1:
                raise ValueError(f"it can be done in {len(moves) - left + 1} moves or fewer")
            if needed == 0:
                answers.setdefault(turn, {})[move] = codes.NO_MOVE, ""
            elif needed < left:
                position.load(position.board, position.hands, codes.SENTE)
                if explore(following := position.sfen(), left - 1):
                    answers.setdefault(turn, {})[move] = codes.NO_MOVE, following
                position.load(position.board, position.hands, codes.GOTE)
            position.pop(move, taken)
        if turn not in answers:
            dead_ends.add((turn, left))
        return turn in answers

    explore(sfen, len(moves))
    return answers


def _distance_to(
    start: Position, end: Position, moves: Sequence[int], stars: Sequence[int]
) -> Callable[[Position], int]:
    """Counts the least moves that are still needed. A promotion counts if the example has one."""

    def squares_of(position: Position, side: int) -> list[int]:
        return [at for at, piece in enumerate(position.board) if piece >> 4 == 1 << side]

    victims = set(squares_of(start, codes.GOTE)) - set(squares_of(end, codes.GOTE))
    mask = 0xFF if any(move & codes.PROMOTES for move in moves) else ~codes.PROMOTED
    wanted = {at: end.board[at] & mask for at in (stars if victims else squares_of(end, 0))}

    def lacking(position: Position) -> int:
        board = position.board
        misplaced = sum(board[at] & mask != piece for at, piece in wanted.items())
        return max(misplaced, sum(codes.owner_of(board[at]) for at in victims))

    return lacking


def meeting_goal(
    sfen: str, lines: Sequence[Sequence[int]], goal: Sequence[str], stars: Sequence[int]
) -> Answers:
    """The lines, once they are shown to meet the goal, and the other moves that meet it too."""
    answers, position = as_written(sfen, lines), Position(sfen)
    name = goal[0].lower() if goal else ""
    if name not in ("check", "mate", "safe", "wins") or (name == "wins") != (len(goal) > 1):
        raise ValueError("a goal is check, mate, safe, or such as wins 飛 for 桂")
    if not position.king(codes.GOTE) or (name in ("safe", "wins") and not position.king(0)):
        raise ValueError(f"a king is missing, and goal: {name} needs it")
    if max(map(len, lines)) > (2 if name in ("check", "safe") else _LONGEST_PROOF + 1):
        raise ValueError(f"the play: line is too long for goal: {name}")
    if name == "mate":
        _add_mates(answers, sfen, len(lines[0]) - 1)
    elif name == "wins":
        for line in lines:
            _prove_win(answers, sfen, line, goal[1:], stars)
    else:
        search = MaterialSearch(sfen)
        good = [
            move
            for move in position.legal_moves()
            if (_checks(position, move) if name == "check" else _secures(search, move, 0, 1))
        ]
        _require(sfen, answers[sfen], good, "gives no check" if name == "check" else "is not safe")
        answers[sfen] |= {move: (codes.NO_MOVE, "") for move in good if move not in answers[sfen]}
    return answers


def _checks(position: Position, move: int) -> bool:
    taken = position.push(move)
    checks = position.in_check()
    position.pop(move, taken)
    return checks


def _secures(search: MaterialSearch, move: int, needed: int, plies: int) -> bool:
    return search.secures(format_move(move), needed, plies)


def _require(sfen: str, moves: "dict[int, tuple[int, str]]", good: list[int], fault: str) -> None:
    for move in moves:
        if move not in good:
            raise ValueError(f"{move_text(Position(sfen), move)} {fault}")


def _add_mates(answers: Answers, turn: str, plies: int) -> None:
    from cshogi import move_to_usi

    good = [parse_move(move_to_usi(move)) for move in Exhaustive(turn).mating_moves(plies)]
    moves = answers.setdefault(turn, {})
    _require(turn, moves, good, f"does not force mate in {plies}")
    for move in good:
        position = Position(turn)
        position.push(move)
        if not (replies := position.legal_moves()):
            moves[move] = codes.NO_MOVE, ""
            continue
        if not moves.get(move, (0, ""))[1]:
            reply = min(replies, key=lambda r: Exhaustive(after(turn, move, r)).has_mate(1))
            moves[move] = reply, after(turn, move, reply)
        _add_mates(answers, moves[move][1], plies - 2)


def _claim(words: Sequence[str]) -> tuple[int, set[int]]:
    """The pawns that "飛 for 桂" comes to, and the kinds of any promotion that it names."""
    total, sign, promotions = 0, 1, set()
    for word in words:
        if word.lower() == "for":
            sign = -1
        elif (form := spelling.form(word)) & codes.PROMOTED and sign > 0:
            total += PROMOTION_WORTH
            promotions.add(form & codes.KIND)
        else:
            total += sign * WORTH[form & codes.KIND]
    if total <= 0:
        raise ValueError("that exchange gains nothing")
    return total, promotions


def _prove_win(
    answers: Answers, sfen: str, line: Sequence[int], claim: Sequence[str], stars: Sequence[int]
) -> None:
    needed, promotions = _claim(claim)
    for index, turn in enumerate(turns(sfen, line)[:-1]):
        move, reply = line[2 * index : 2 * index + 2]
        search, position = MaterialSearch(turn, promotions), Position(turn)
        plies = min(len(line) - 2 * index - 1, 3)
        if not _secures(search, move, needed, plies):
            raise ValueError(f"{move_text(position, move)} does not win that by force")
        others = [other for other in position.legal_moves() if other not in answers[turn]]
        if plies == 1:  # any other capture or promotion that brings it in is right too
            for other in others:
                as_good = search.gain(format_move(other)) >= max(search.gain(format_move(move)), 1)
                if as_good and _secures(search, other, needed, 1):
                    answers[turn][other] = _same_reply(turn, other, reply), ""
        elif index == 0:
            _refuse_rivals(search, position, move, others, needed, stars)
        needed -= search.gain(format_move(move))
        if reply:
            position.push(move)
            needed -= MaterialSearch(position.sfen(), promotions).gain(format_move(reply))
    if needed > 0:
        raise ValueError("the play: line ends before it has won that")


def _same_reply(turn: str, move: int, reply: int) -> int:
    position = Position(turn)
    position.push(move)
    return reply if position.is_legal(reply) else codes.NO_MOVE


def _refuse_rivals(
    search: MaterialSearch,
    position: Position,
    move: int,
    others: Sequence[int],
    needed: int,
    stars: Sequence[int],
) -> None:
    """A learner who finds another quick win must not be told that it is wrong."""
    for other in others:
        competes = other != move ^ codes.PROMOTES and (
            not stars or codes.target_of(other) in stars
        )
        if competes and _secures(search, other, needed, 1) and _secures(search, other, needed, 3):
            raise ValueError(
                f"{move_text(position, other)} wins as much: give it a play: line of its own, "
                "or change the position"
            )
