"""The hash table: buckets of two entries, of which the less useful is replaced."""

from .board import KEY_MASK
from .memory import I16, U8, U16, Integer, Record, Records
from .state import DECIDED, INFINITE, PAST_PLIES, PLY, Frame, Search

AT_LEAST, AT_MOST = 1, 2  # an exact score is both
BOUNDS = 3
NEXT_GENERATION = 4
MAX_BUCKETS = 1 << 13  # the key's other 16 bits tell entries apart
NO_SCORE = -INFINITE
_FRESHNESS = 8 * PLY  # an entry of an earlier search must be this much deeper to stay


class HashEntry(Record):
    check = Integer(U16)
    move = Integer(U16)
    score = Integer(I16)
    depth = Integer(U8)
    flags = Integer(U8)  # bounds | generation


class HashTable(Record):
    entries = Records(HashEntry, 2 * MAX_BUCKETS)


def node_key(search: Search) -> int:
    return search.keys[PAST_PLIES + search.ply] & KEY_MASK


def bucket_of(search: Search, key: int) -> int:
    return (((key >> 16) * search.buckets) >> 13) * 2


def shift_mate(score: int, plies: int) -> int:
    """Stored mates count from their own node; the search counts from the root."""
    return score + plies if score > DECIDED else score - plies if score < -DECIDED else score


def probe(search: Search, frame: Frame, table: HashTable) -> int:
    """Set the frame's hash move. Returns a score that settles the node, or NO_SCORE."""
    key = node_key(search)
    index = bucket_of(search, key)
    if table.entries[index].check != (key & 0xFFFF):
        index += 1
    stored = table.entries[index]
    if stored.check != (key & 0xFFFF):
        return NO_SCORE
    frame.hash_move = stored.move
    score = shift_mate(stored.score, -search.ply)
    deep_enough = stored.depth >= frame.depth or score > DECIDED
    bound = AT_LEAST if score >= frame.beta else AT_MOST
    if not (deep_enough and stored.flags & bound) or frame.on_pv or search.classic:
        return NO_SCORE
    if search.split_depth:
        # The other thread may be halfway through this entry, so it is no proof of a mate.
        if not -DECIDED < frame.beta <= DECIDED:
            return NO_SCORE
        return max(-DECIDED, min(score, DECIDED))
    return score


def usefulness(search: Search, stored: HashEntry) -> int:
    return stored.depth + (_FRESHNESS if (stored.flags & ~BOUNDS) == search.generation else 0)


def store(search: Search, frame: Frame, table: HashTable) -> None:
    if frame.put_off and frame.best < frame.beta:
        return  # the node has yet to search that move
    key = node_key(search)
    index = bucket_of(search, key)
    first = table.entries[index]
    second = table.entries[index + 1]
    if first.check != (key & 0xFFFF) and (
        second.check == (key & 0xFFFF) or usefulness(search, second) < usefulness(search, first)
    ):
        index += 1
    stored = table.entries[index]
    stored.check = key & 0xFFFF
    stored.move = frame.best_move if frame.best_move else frame.hash_move
    stored.score = shift_mate(frame.best, search.ply)
    stored.depth = frame.depth
    bounds = (AT_LEAST if frame.best_move else 0) | (AT_MOST if frame.best < frame.beta else 0)
    stored.flags = bounds | search.generation
