"""Move generation. Captures and evasions are read off the attacks on their targets.

These moves may still leave the king attacked or mate with a pawn drop: see legality.py.
"""

from ...codes import (
    FIRST_SQUARE,
    GOLD,
    KING,
    KNIGHT,
    LANCE,
    LAST_SQUARE,
    PAWN,
    PROMOTES,
    SILVER,
    new_move,
    owner_bit,
)
from .board import (
    ATTACK_COUNT,
    ATTACKERS,
    FIRST_JUMP,
    STEP_BIT,
    Position,
    attack_direction,
    attacker_of,
    checks_on,
    direction_to,
)
from .making import FORM

IN_ZONE = 1  # in Tables.rank_rules
# Room above Position.move_limit: a rook's 16 moves with and without promotion may start just
# under it, and a test for mate then adds 8 king steps and 20 captures.
SPARE_MOVES = 32 + 28


def rank_rules(position: Position, square: int) -> int:
    """Tables.rank_rules for the side to move."""
    return (position.tables.rank_rules[square] >> (position.side * 8)) & 255


def add_move(position: Position, move: int) -> None:
    position.moves[position.move_count] = move
    position.move_count += 1


def add_piece_move(position: Position, origin: int, target: int) -> None:
    """One piece's move, with and without promotion as the rules allow."""
    move = new_move(origin, target)
    form = position.board[origin] & FORM
    rules = rank_rules(position, target)
    if form != KING and form < GOLD and (rules | rank_rules(position, origin)) & IN_ZONE:
        add_move(position, move | PROMOTES)
        if not (rules >> form) & 1:
            return
        # A lance is worth keeping only as far as the third rank, where a knight may stand.
        knight_may_stay = (rules >> KNIGHT) & 1
        worth_keeping = form == SILVER or (LANCE <= form <= KNIGHT and knight_may_stay != 0)
        if not (worth_keeping or position.every_move):
            return
    add_move(position, move)


def add_moves_onto(position: Position, target: int, attackers: int) -> None:
    """The moves of the pieces that the bits of `attackers` stand for."""
    attackers &= ATTACKERS
    if position.move_count > position.move_limit:
        return
    while attackers:
        bit = attackers & -attackers
        attackers ^= bit
        add_piece_move(position, attacker_of(position, target, bit), target)


def droppable_kinds(position: Position, square: int) -> int:
    """Bit `kind` for each piece in hand that may be dropped on an empty square."""
    mover = position.sides[position.side]
    kinds = mover.held_kinds & rank_rules(position, square)
    if mover.pawn_files & position.tables.file_bit[square]:
        kinds &= ~(1 << PAWN)
    return kinds


def add_drops_onto(position: Position, target: int) -> None:
    if position.move_count > position.move_limit:
        return
    kinds = droppable_kinds(position, target) >> PAWN
    move = new_move(PAWN, target)
    while kinds:
        if kinds & 1:
            add_move(position, move)
        kinds >>= 1
        move += new_move(1, 0)


def add_captures(position: Position) -> None:
    mover = position.sides[position.side]
    enemy = position.sides[position.side ^ 1]
    for index in range(enemy.piece_count):
        target = enemy.squares[index]
        if mover.attacks[target]:
            add_moves_onto(position, target, mover.attacks[target])


def add_quiet_moves_from(position: Position, origin: int) -> None:
    piece = position.board[origin]
    directions = position.tables.steps[piece]
    while directions:
        target = origin + position.tables.offset[directions & 15]
        if not position.board[target]:
            add_piece_move(position, origin, target)
        directions >>= 4
    directions = position.tables.slides[piece]
    while directions:
        offset = position.tables.offset[directions & 15]
        target = origin + offset
        while not position.board[target]:
            add_piece_move(position, origin, target)
            target += offset
        directions >>= 4


def add_quiet_moves(position: Position) -> None:
    """Moves to empty squares, and drops."""
    mover = position.sides[position.side]
    for index in range(mover.piece_count):
        if position.move_count <= position.move_limit:
            add_quiet_moves_from(position, mover.squares[index])
    if mover.held_kinds:
        for target in range(FIRST_SQUARE, LAST_SQUARE + 1):
            if not position.board[target]:
                add_drops_onto(position, target)


def add_king_steps(position: Position) -> None:
    """To squares that no enemy attacks now."""
    side = position.side
    king = position.sides[side].king
    for direction in range(1, FIRST_JUMP):
        target = king + position.tables.offset[direction]
        attacked = position.sides[side ^ 1].attacks[target]
        if not (attacked or position.board[target] & owner_bit(side)):
            add_moves_onto(position, target, STEP_BIT << direction)


def add_evasions(position: Position) -> None:
    """The answers to a check: king steps, then captures of the checker and interpositions."""
    add_king_steps(position)
    checks = checks_on(position, position.side)
    if (checks & ATTACK_COUNT) > 1:
        return
    mover = position.sides[position.side]
    offset = position.tables.offset[attack_direction(position, checks & ATTACKERS)]
    target = mover.king - offset
    king_bit = STEP_BIT << direction_to(position, mover.king, target)
    while True:
        add_moves_onto(position, target, mover.attacks[target] & ~king_bit)
        if position.board[target]:
            return
        add_drops_onto(position, target)
        target -= offset
        king_bit = 0


def add_all_moves(position: Position) -> None:
    if checks_on(position, position.side):
        add_evasions(position)
    else:
        add_captures(position)
        add_quiet_moves(position)
