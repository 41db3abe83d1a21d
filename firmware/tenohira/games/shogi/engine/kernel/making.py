"""Making and unmaking moves, with the attack map, piece lists and key kept in step."""

from ...codes import (
    BOARD_SIZE,
    EMPTY,
    FIRST_SQUARE,
    KIND,
    KING,
    LAST_SQUARE,
    PAWN,
    PROMOTED,
    PROMOTES,
    WALL,
    is_drop,
    origin_of,
    owner_bit,
    owner_of,
    target_of,
)
from .board import KEY_MASK, SLIDE_BIT, SLIDE_DIRECTIONS, SLIDES_SHIFT, STEP_BIT, Position, Side
from .memory import unrolled

FORM = KIND | PROMOTED  # a piece without its owner
GOTE_TO_MOVE = 1 << 28  # in the key; adding it twice changes nothing


def promotion_of(move: int) -> int:
    """PROMOTED or 0."""
    return (move & PROMOTES) >> 11


def mark_slide(position: Position, owner: Side, square: int, direction: int, sign: int) -> None:
    """Add or take away one sliding attack, from beyond `square` to the first obstacle."""
    offset = position.tables.offset[direction]
    mark = ((SLIDE_BIT << direction) | 1) * sign
    while True:
        square += offset
        owner.attacks[square] += mark
        owner.mobility[direction - 1] += sign
        if position.board[square]:
            return


def mark_piece(position: Position, square: int, piece: int, sign: int) -> None:
    """Enter (sign 1) or strike out (sign -1) a piece everywhere but on the board itself."""
    tables = position.tables
    owner = position.sides[owner_of(piece)]
    key = (tables.piece_key[piece] * tables.square_key[square]) & KEY_MASK
    position.board_key = (position.board_key + key * sign) & KEY_MASK
    if (piece & FORM) == PAWN:
        owner.pawn_files ^= tables.file_bit[square]
    elif (piece & FORM) == KING:
        owner.king = square

    count = owner.piece_count
    owner.piece_count = count + sign
    if sign > 0:
        owner.squares[count] = square
        position.slot[square] = count
    else:
        last = owner.squares[count - 1]
        owner.squares[position.slot[square]] = last
        position.slot[last] = position.slot[square]

    # Walls take marks like any square, which saves a test on each.
    directions = tables.steps[piece]
    while directions:
        direction = directions & 15
        owner.attacks[square + tables.offset[direction]] += ((STEP_BIT << direction) | 1) * sign
        directions >>= 4
    directions = tables.slides[piece]
    while directions:
        mark_slide(position, owner, square, directions & 15, sign)
        directions >>= 4


def mark_slides_of(position: Position, owner: Side, square: int, sign: int) -> None:
    slides = owner.attacks[square] >> SLIDES_SHIFT
    direction = 1
    while slides:
        if slides & 1:
            mark_slide(position, owner, square, direction, sign)
        slides >>= 1
        direction += 1


def mark_slides_through(position: Position, square: int, sign: int) -> None:
    """Let the slides that reach a square pass on (sign 1), or stop there (sign -1)."""
    for side in unrolled(2):
        if position.sides[side].attacks[square] >> SLIDES_SHIFT:  # most squares save the call
            mark_slides_of(position, position.sides[side], square, sign)


def set_square(position: Position, square: int, piece: int) -> int:
    """Put a piece or EMPTY on a square. Returns what stood there."""
    former = position.board[square]
    if former:
        mark_piece(position, square, former, -1)
    if not (former and piece):
        mark_slides_through(position, square, -1 if piece else 1)
    position.board[square] = piece
    if piece:
        mark_piece(position, square, piece, 1)
    return former


def change_hand(position: Position, side: int, kind: int, change: int) -> None:
    owner = position.sides[side]
    count = position.hands[side * 8 + kind] + change
    position.hands[side * 8 + kind] = count
    owner.hand += change << position.tables.hand_shift[kind]
    if count:
        owner.held_kinds |= 1 << kind
    else:
        owner.held_kinds &= ~(1 << kind)


def pass_turn(position: Position) -> None:
    position.side ^= 1
    position.board_key ^= GOTE_TO_MOVE


def make_move(position: Position, move: int) -> int:
    """Play a move, unchecked. Returns the captured piece, which unmake_move needs."""
    side = position.side
    if is_drop(move):
        change_hand(position, side, origin_of(move), -1)
        piece = origin_of(move) | owner_bit(side)
    else:
        piece = set_square(position, origin_of(move), EMPTY) | promotion_of(move)
    captured = set_square(position, target_of(move), piece)
    if captured:
        change_hand(position, side, captured & KIND, 1)
    pass_turn(position)
    return captured


def unmake_move(position: Position, move: int, captured: int) -> None:
    pass_turn(position)
    side = position.side
    piece = set_square(position, target_of(move), captured)
    if captured:
        change_hand(position, side, captured & KIND, -1)
    if is_drop(move):
        change_hand(position, side, origin_of(move), 1)
    else:
        set_square(position, origin_of(move), piece ^ promotion_of(move))


def rebuild(position: Position, move_limit: int) -> None:
    """Work out everything else from the board, the hands and the side to move."""
    position.move_count = 0
    position.move_limit = move_limit
    position.every_move = 1
    position.board_key = position.side * GOTE_TO_MOVE
    for side in range(2):
        owner = position.sides[side]
        owner.king = 0
        owner.piece_count = 0
        owner.pawn_files = 0
        owner.hand = 0
        for direction in range(SLIDE_DIRECTIONS):
            owner.mobility[direction] = 0
        for square in range(BOARD_SIZE):
            owner.attacks[square] = 0
        for kind in range(8):
            count = position.hands[side * 8 + kind]
            position.hands[side * 8 + kind] = 0
            change_hand(position, side, kind, count)
    for square in range(FIRST_SQUARE, LAST_SQUARE + 1):
        piece = position.board[square]
        if piece and piece != WALL:
            mark_piece(position, square, piece, 1)
