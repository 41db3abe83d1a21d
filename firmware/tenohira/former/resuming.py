"""The Table and the Match restore themselves now."""

from tenohira.games.shogi.playing.match import Match
from tenohira.games.shogi.records.save_reader import loads
from tenohira.games.shogi.screens.table import parse_preferences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.screens.table import Table

read_preferences = parse_preferences


def restore(table: "Table") -> "Match | None":
    return table.match if table.restore() else None


def read_match(text: str, position: "Position") -> Match:
    return Match.from_save(loads(text), position)
