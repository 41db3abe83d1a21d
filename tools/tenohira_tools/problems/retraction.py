"""Composing backwards: the diagrams from which a check and its answer lead to a given one."""

import functools
from collections.abc import Iterator

from tenohira.games.shogi import codes
from tenohira.games.shogi.codes import KIND, PROMOTED, PROMOTES, new_move
from tenohira.games.shogi.position import Position, PositionError
from tenohira.games.shogi.studying.problems import set_up
from tenohira_tools.problems.diagram import ATTACKER, DEFENDER, FORMS, Diagram, offset_from

_FARTHEST = 3  # in king's steps, so that the pieces stay together
_LAST_KING_ROW = 5  # as a file and as a rank
_LURES = (codes.KNIGHT, codes.SILVER, codes.GOLD)
_GUARDS = range(codes.PAWN, codes.GOLD + 1)

Pieces = dict[int, int]  # by square


def lured(diagram: Diagram) -> Iterator[tuple[Diagram, int]]:
    """With one more defender, and his square: one to which a dropped check may have lured him."""
    pieces = dict(diagram.pieces)
    squares = {it for kind in _LURES for it in _origins(kind | ATTACKER, _king(pieces))}
    for square in sorted(squares - set(pieces)):
        for kind in _GUARDS:
            yield Diagram((*diagram.pieces, (square, kind | DEFENDER)), diagram.hand), square


def retractions(diagram: Diagram, only: int = 0) -> Iterator[tuple[Diagram, int, int]]:
    """Each earlier diagram, with the check and the answer. Some of these are not legal.

    `only` is the square to which the answer must have gone.
    """
    for pieces, answer in _before_the_answer(dict(diagram.pieces)):
        if only and codes.target_of(answer) != only:
            continue
        for earlier, hand, check in _before_the_check(pieces, diagram.hand):
            king_first = sorted(earlier.items(), key=lambda pair: pair[1] != DEFENDER)
            yield Diagram(tuple(king_first), hand), check, answer


def _before_the_answer(pieces: Pieces) -> Iterator[tuple[Pieces, int]]:
    """The king has stepped away, or some piece has taken the one that gave check."""
    for target, piece in pieces.items():
        for origin in _origins(piece, target) if piece & DEFENDER else ():
            outside = max(codes.file_of(origin), codes.rank_of(origin)) > _LAST_KING_ROW
            if origin in pieces or (piece == DEFENDER and outside):
                continue
            earlier = _without(pieces, target) | {origin: piece}
            if piece == DEFENDER:
                yield earlier, new_move(origin, target)
            for form in FORMS:
                if target in _origins(form | ATTACKER, _king(earlier)):
                    yield earlier | {target: form | ATTACKER}, new_move(origin, target)


def _before_the_check(
    pieces: Pieces, hand: tuple[int, ...]
) -> Iterator[tuple[Pieces, tuple[int, ...], int]]:
    """The piece that gives check was dropped, or moved, and may have taken a piece in hand."""
    for target, piece in pieces.items():
        if not (piece & ATTACKER and target in _origins(piece, _king(pieces))):
            continue
        rest = _without(pieces, target)
        if not piece & PROMOTED:
            yield rest, (*hand, piece & KIND), new_move(piece & KIND, target)
        for former in sorted({piece, piece & ~PROMOTED}):
            for origin in _origins(former, target):
                if origin not in pieces:
                    move = new_move(origin, target) | (PROMOTES if former != piece else 0)
                    yield rest | {origin: former}, hand, move
                    for kind in sorted(set(hand)):
                        at = hand.index(kind)
                        taken = {origin: former, target: kind | DEFENDER}
                        yield rest | taken, hand[:at] + hand[at + 1 :], move


def _without(pieces: Pieces, square: int) -> Pieces:
    return {other: piece for other, piece in pieces.items() if other != square}


def _king(pieces: Pieces) -> int:
    return next(square for square, piece in pieces.items() if piece == DEFENDER)


@functools.cache
def _origins(piece: int, target: int) -> list[int]:
    """Whence a piece comes on an empty board: where it would go if it were the other side's."""
    turned = piece ^ ATTACKER ^ DEFENDER
    board, hands, _ = set_up(bytes([target, turned]), b"")
    position = Position()
    try:
        position.load(board, hands, codes.owner_of(turned))
    except PositionError:
        return []
    squares = sorted(set(map(codes.target_of, position.legal_moves_from(target))))
    return [it for it in squares if max(map(abs, offset_from(target, it, 1))) <= _FARTHEST]
