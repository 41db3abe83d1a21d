"""Searches the library. All but castles and strategies are told from the catalogues alone."""

from array import array

from micropython import const

from tenohira.games.shogi.records.shelf import FAVOURITE, catalogue_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tenohira.games.shogi.records.library import Library
    from tenohira.games.shogi.records.shelf import Span
    from tenohira.games.shogi.studying.shape_index import ShapeIndex

    # By the numbers below. Empty is any. Names and dates are spelt as in a catalogue.
    Query = list[bytes]

PLAYER = const(0)
RESULT = const(1)  # won or lost, by the player or else by You; or sente, gote or none
LEVEL = const(2)  # the name of the computer's seat
DATE = const(3)  # a year, a month or a day
STARRED = const(4)
CASTLE = const(5)  # the id of a name
STRATEGY = const(6)
SIDE = const(7)  # which reached those: player (or else You), opponent, sente or gote

_CRC = const(2)  # in a catalogue's row
_ENDING = const(4)
_DATE = const(5)
_SENTE = const(6)
_GOTE = const(7)
_MARKS = const(8)
_STAR = FAVOURITE.encode()


class Search:
    """Sets a bit of `found` for each game, counted from the newest. `seen` games are done."""

    def __init__(self, library: "Library") -> None:
        self._library = library
        self.found = bytearray(len(library) // 8 + 1)
        self.seen = self.count = 0
        self.stopped = False  # set it to end soon, with every file closed

    def find(self, query: "Query", shapes: "ShapeIndex | None") -> "Iterator[None]":
        """`shapes` is needed for a castle or a strategy."""
        wanted = [shapes.number(id) for id in query[CASTLE:SIDE] if id] if shapes else []
        for place, fields, span in self._games():
            is_found = _matches(query, fields)
            if is_found and shapes:
                reached = shapes.of(fields[_MARKS].strip(_STAR) or fields[_CRC], span)
                sides = _sides(query, fields)
                for number in wanted:
                    is_found = is_found and any([2 * number + side in reached for side in sides])
            if is_found:
                self.found[place >> 3] |= 1 << (place & 7)
                self.count += 1
            yield

    def gather(self, values: "Values") -> "Iterator[None]":
        """The players but for the levels, or the years, months and days, that the library has."""
        for _, fields, _ in self._games():
            if values.kind == PLAYER:
                for name in fields[_SENTE:_MARKS]:
                    if not (name.startswith(b"Level ") and name[6:].isdigit()):
                        values.add(name)
            elif fields[_DATE][:4].isdigit() and values.add(fields[_DATE]):
                values.add(fields[_DATE][:7])
                values.add(fields[_DATE][:4])
            yield

    def _games(self) -> "Iterator[tuple[int, list[bytes], Span]]":
        for shelf in self._library.shelves():
            if self.stopped:
                return
            place, path = self.seen + shelf.count, shelf.path()
            for row, _, offset in catalogue_rows(shelf.read()[0]):
                place -= 1
                self.seen += 1
                if not self.stopped:
                    fields = (row + b"\t").split(b"\t")
                    yield place, fields, (path, offset, int(fields[1].decode()))


def _sides(query: "Query", fields: "list[bytes]") -> "list[int]":
    """Those whose castles and strategies count."""
    if query[SIDE] in (b"player", b"opponent"):
        player, other = query[PLAYER] or b"You", query[SIDE] == b"opponent"
        return [side ^ other for side in (0, 1) if fields[_SENTE + side] == player]
    return [int(query[SIDE] == b"gote")] if query[SIDE] else [0, 1]


def _matches(query: "Query", fields: "list[bytes]") -> bool:
    names, result, winner = fields[_SENTE:_MARKS], query[RESULT], fields[_ENDING].split(b" ")[0]
    if result in (b"won", b"lost"):
        if winner not in (b"sente", b"gote"):
            return False
        if names[(winner == b"gote") == (result == b"won")] != (query[PLAYER] or b"You"):
            return False
    elif result and result != (winner or b"none"):
        return False
    return (
        (not query[PLAYER] or query[PLAYER] in names)
        and (not query[LEVEL] or query[LEVEL] in names)
        and fields[_DATE].startswith(query[DATE])
        and (not query[STARRED] or _STAR in fields[_MARKS])
    )


class Values:
    """Distinct texts, kept in a lent buffer: a thousand names would not fit the heap.

    Names are in order, after You. Dates are the years, the months and the days, newest first.
    """

    def __init__(self, buffer: bytearray, kind: int) -> None:
        self._buffer, self.kind = buffer, kind
        self._starts = array("H")
        self._end = 0

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: int) -> bytes:
        start = self._starts[index]
        return bytes(self._buffer[start + 1 : start + 1 + self._buffer[start]])

    def _precedes(self, one: bytes, other: bytes) -> bool:
        if self.kind == DATE:
            return one > other if len(one) == len(other) else len(one) < len(other)
        return one == b"You" or (other != b"You" and one < other)

    def add(self, text: bytes) -> bool:
        """False if it is empty, is there already, or has no room."""
        low, high, end = 0, len(self._starts), self._end + 1 + len(text)
        while low < high:
            middle = (low + high) // 2
            other = self[middle]
            if other == text:
                return False
            low, high = (middle + 1, high) if self._precedes(other, text) else (low, middle)
        if not text or end > min(len(self._buffer), 0xFFFF):
            return False
        self._buffer[self._end : end] = bytes((len(text),)) + text
        self._starts.append(self._end)
        self._starts[low + 1 :] = self._starts[low:-1]
        self._starts[low], self._end = self._end, end
        return True
