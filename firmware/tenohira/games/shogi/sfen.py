"""SFEN and USI text for positions and moves. This checks the spelling, not the rules."""

from .codes import (
    BOARD_SIZE,
    EMPTY,
    GOLD,
    GOTE,
    KIND,
    KING,
    PROMOTED,
    PROMOTES,
    ROW,
    SENTE,
    WALL,
    file_of,
    is_drop,
    new_move,
    origin_of,
    owner_bit,
    owner_of,
    rank_of,
    square_at,
    target_of,
)

START_SFEN = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"

_LETTERS = "KPLNSBRGkplnsbrg"  # by side * 8 + kind
_HAND_ORDER = b"\x06\x05\x07\x04\x03\x02\x01"
_FILES = "123456789"
_RANKS = "abcdefghi"
_DIGITS = "0123456789"


class ShogiError(ValueError):
    """Text, a position or a move that shogi does not allow."""


class SfenError(ShogiError):
    """Text that is no SFEN."""


class MoveError(ShogiError):
    """A move that is misspelt or illegal."""


def _parse_rank(text: str, rank: int, board: bytearray) -> None:
    cells = bytearray()
    promoted = 0
    for letter in text[:19]:
        index = _LETTERS.find(letter)
        if index >= 0 and not (promoted and index & KIND in (KING, GOLD)):
            cells.append(index & KIND | promoted | owner_bit(index >> 3))
            promoted = 0
        elif letter in _FILES and not promoted:
            cells.extend(bytes(int(letter)))
        elif letter == "+" and not promoted:
            promoted = PROMOTED
        else:
            shown = "+" + letter if promoted else letter
            raise SfenError("bad SFEN: %r in rank %d is no piece" % (shown, rank))
    if len(cells) != 9 or promoted:
        raise SfenError("bad SFEN: rank %d does not have 9 squares" % rank)
    start = square_at(9, rank)
    board[start : start + 9] = cells


def _parse_hands(text: str) -> bytearray:
    hands = bytearray(16)
    digits = ""
    for letter in "" if text == "-" else text:
        index = _LETTERS.find(letter)
        if letter in _DIGITS and len(digits) < 2:
            digits += letter
            continue
        if index < 0 or index & KIND == KING:
            raise SfenError("bad SFEN: %r cannot be in a hand" % letter)
        count = int(digits or "1")
        if count == 0 or hands[index] + count > 18:
            raise SfenError("bad SFEN: a hand cannot hold %d of %r" % (count, letter))
        hands[index] += count
        digits = ""
    if digits:
        raise SfenError("bad SFEN: the hands end in a number")
    return hands


def parse_sfen(text: str) -> "tuple[bytearray, bytearray, int, int]":
    """The board, the hands (by side * 8 + kind), the side to move and the move number."""
    fields = text.split()
    if not 3 <= len(fields) <= 4:
        raise SfenError("bad SFEN: expected a board, a side, the hands and a move number")
    ranks = fields[0].split("/")
    if len(ranks) != 9:
        raise SfenError("bad SFEN: the board has %d ranks, not 9" % len(ranks))
    board = bytearray(bytes((WALL,)) * BOARD_SIZE)
    for rank, row in enumerate(ranks):
        _parse_rank(row, rank + 1, board)
    if fields[1] not in ("b", "w"):
        raise SfenError("bad SFEN: the side to move must be b or w")
    number = fields[3] if len(fields) == 4 else "1"
    if len(number) > 6 or number.strip(_DIGITS):
        raise SfenError("bad SFEN: the move number is no number of up to 6 digits")
    return board, _parse_hands(fields[2]), GOTE if fields[1] == "w" else SENTE, int(number)


def format_sfen(
    board: "bytearray | memoryview",
    hands: "bytearray | memoryview",
    side: int,
    move_number: int = 1,
) -> str:
    parts = []
    gap = 0
    for square in range(square_at(9, 1), square_at(9, 9) + ROW):
        piece = board[square]
        if piece == EMPTY:
            gap += 1
            continue
        if gap:
            parts.append(_DIGITS[gap])
            gap = 0
        if piece == WALL:
            parts.append("/")
            continue
        if piece & PROMOTED:
            parts.append("+")
        parts.append(_LETTERS[owner_of(piece) * 8 + (piece & KIND)])
    held = ""
    for base in (0, 8):
        for kind in _HAND_ORDER:
            count = hands[base + kind]
            if count:
                held += (str(count) if count > 1 else "") + _LETTERS[base + kind]
    return "%s %s %s %d" % ("".join(parts)[:-1], "bw"[side], held or "-", move_number)


def parse_square(text: str) -> int:
    """The square that "7g" names, or 0."""
    if len(text) == 2 and text[0] in _FILES and text[1] in _RANKS:
        return square_at(int(text[0]), _RANKS.find(text[1]) + 1)
    return 0


def format_square(square: int) -> str:
    return _DIGITS[file_of(square)] + _RANKS[rank_of(square) - 1]


def parse_move(text: str) -> int:
    target = parse_square(text[2:4])
    if text[1:2] == "*":
        origin = _LETTERS.find(text[0], 1, 8) if len(text) == 4 else 0
    else:
        origin = parse_square(text[:2]) if text[4:] in ("", "+") else 0
    if origin <= 0 or not target:
        raise MoveError("%r is no USI move" % text[:20])
    return new_move(origin, target) | (PROMOTES if len(text) == 5 else 0)


def format_move(move: int) -> str:
    origin = origin_of(move)
    start = _LETTERS[origin] + "*" if is_drop(move) else format_square(origin)
    return start + format_square(target_of(move)) + ("+" if move & PROMOTES else "")
