"""The openings that the computer can be asked to play, and the lines that can be practised.

After HEADER the file has rows of words parted by tabs, an empty row, and then packed records.

    choice  id  English  Japanese
    plan    id  the sides that it suits, as digits  the rooks that it suits  steps
    line    English  Japanese  side  its number of lines  its record's place after the rows, length
"""

from tenohira.files import beside

from .plans import stands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..position import Position

REPERTOIRE_FILE = beside(__file__, "repertoire.bin")
HEADER = b"tenohira repertoire 1\n"


def _rows(start: bytes) -> "tuple[list[list[str]], int]":
    """The rows that start so, less their first word, and where the records begin."""
    rows = []
    with open(REPERTOIRE_FILE, "rb") as file:
        if file.readline() == HEADER:
            while len(row := file.readline()) > 1:
                if row.startswith(start):
                    rows.append(row[:-1].decode().split("\t")[1:])
        return rows, file.tell()


def choices() -> "list[list[str]]":
    """Each one's id, English and Japanese."""
    return _rows(b"choice")[0]


def plan_of(choice: str, position: "Position") -> bytes:
    """For the side to move. An unknown id has an empty plan."""
    rook = "ranging" if stands(position, b"r5b r4b r3b r2b r3d") else "static"
    steps = ""
    for _, sides, rooks, steps in _rows(b"plan\t" + choice.encode() + b"\t")[0]:  # noqa: B007
        if str(position.side) in sides and rook in rooks:
            break
    return steps.encode()


def drills() -> "list[tuple[str, str, int, int, tuple[str, int, int]]]":
    """Each one's English, Japanese, side and number of lines, and the span of its record."""
    rows, start = _rows(b"line")
    return [
        (english, japanese, int(side), int(lines), (REPERTOIRE_FILE, start + int(at), int(length)))
        for english, japanese, side, lines, at, length in rows
    ]
