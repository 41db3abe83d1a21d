"""The mate solver's hash table, and its keys.

A false hit could claim a false mate, so a position has two keys of 30 bits where the main search
has one. Both count from 0 at the root, and follow from a move without making it.
"""

from ...codes import KIND, origin_of, owner_bit, target_of
from .board import Position
from .making import promotion_of
from .memory import U8, U16, U32, Integer, Record, Records
from .tactics import piece_after

WORD_MASK = (1 << 30) - 1
KEY_SALT = 0x2C1B3C6D
LOCK_SALT = 0x297A2D39
NEVER = 255  # as a number of plies
WAYS = 4  # a position may lie in any of this many entries in a row
MOST_ENTRIES = 1 << 16


class MateEntry(Record):
    key = Integer(U32)
    lock = Integer(U32)
    to_win = Integer(U16)
    to_lose = Integer(U16)
    work = Integer(U16)  # nodes spent on it; 0 in an empty entry
    at_least = Integer(U8)  # plies to mate
    at_most = Integer(U8)


class MateTable(Record):
    entries = Records(MateEntry, MOST_ENTRIES)


def scramble(piece: int, square: int, salt: int) -> int:
    mixed = (((piece << 7) | square) * salt) & WORD_MASK
    mixed = ((mixed ^ (mixed >> 15)) * salt) & WORD_MASK
    return mixed ^ (mixed >> 14)


def key_after(position: Position, key: int, move: int, salt: int) -> int:
    """A piece in hand is hashed on the square that a drop names as its origin."""
    piece = piece_after(position, move)
    target = target_of(move)
    key -= scramble(piece ^ promotion_of(move), origin_of(move), salt)
    key = (key + scramble(piece, target, salt) + 1 - 2 * position.side) & WORD_MASK
    captured = position.board[target]
    if captured:
        key -= scramble(captured, target, salt)
        key += scramble((captured & KIND) | owner_bit(position.side), captured & KIND, salt)
    return key & WORD_MASK


def entry_for(table: MateTable, size: int, key: int, lock: int) -> int:
    """The index of the position's entry, or else of the one that cost least to work out."""
    first = ((key >> 16) * (size - WAYS + 1)) >> 14
    cheapest = first
    for index in range(first, first + WAYS):
        entry = table.entries[index]
        if entry.key == key and entry.lock == lock:
            return index
        if entry.work < table.entries[cheapest].work:
            cheapest = index
    return cheapest


def reset_entry(entry: MateEntry, key: int, lock: int) -> None:
    entry.key = key
    entry.lock = lock
    entry.to_win = 0
    entry.work = 0
    entry.at_least = 0
    entry.at_most = NEVER
