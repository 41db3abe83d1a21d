"""Beginning a game, from the preferences or from the command line."""

import time

from micropython import const

from tenohira.games.shogi.engine.levels import CLASSIC, TOP_LEVEL
from tenohira.games.shogi.game import MAX_PLIES, Game
from tenohira.games.shogi.playing.clock import Clock
from tenohira.games.shogi.playing.match import PERSON, Match
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import START_SFEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from tenohira.games.shogi.screens.table import Table

DEFAULT_LEVEL = const(3)
MOVE_LIMITS = (500, 256, 320, 1000)  # in plies; the first is the default
POINTS_RULES = (27, 24)
FIRST_YEAR = const(2025)  # a board whose calendar was never set wakes up years before this


class NotKeptError(ValueError):
    """The game in play cannot be put in the library. The message is for the player."""


def chosen(table: "Table", key: str, choices: "tuple[int, ...]") -> int:
    return choices[table.preferences.get(key, 0) % len(choices)]


def today(table: "Table") -> str:
    """By the board's calendar if a PC has set it, else the date given in the settings, if any."""
    now = time.localtime()
    if now[0] >= FIRST_YEAR:
        return "%d-%02d-%02d %02d:%02d:%02d" % now[:6]
    year, month, day = [table.preferences.get(key, 0) for key in ("year", "month", "day")]
    if not year:
        return ""
    year, month = FIRST_YEAR + year - 1, month % 12
    days = (31, 28 + (year % 4 == 0), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month]
    return "%d-%02d-%02d" % (year, month + 1, min(day + 1, days))


def begin(
    table: "Table",
    start: str,
    moves: "Iterable[int]",
    levels: "tuple[int, int]",
    clock: Clock,
    seed: int,
    keep_old: bool = True,
) -> None:
    """Files the old game, and sets a new one on the table. NotKeptError leaves the old one."""
    if table.match and keep_old:
        trouble = table.file_match()
        table.count_match()
        if trouble:
            raise NotKeptError(trouble)
    limit = chosen(table, "move_limit", MOVE_LIMITS)
    game = Game(start, moves, limit, chosen(table, "points_rule", POINTS_RULES), table.position)
    if len(game.moves) >= limit:  # it would be drawn at once, so the count begins again from here
        game.move_limit = min(len(game.moves) + limit, MAX_PLIES)
    table.match = Match(game, levels, clock, seed & 0xFFFFFFF, today(table))
    table.match.counted = bool(game.moves)  # a game joined halfway says nothing about a level
    table.unsaved, table.paused = True, False


def begin_from_options(table: "Table", options: "dict[str, int | str]") -> None:
    """The command line's options, of which there may be none. A bad one raises ValueError."""
    level = _parse_level(str(options.get("level", DEFAULT_LEVEL)))
    opponent = options.get("opponent", "computer")
    if opponent not in ("computer", "human"):
        raise ValueError("the opponent is computer or human, not %s" % opponent)
    start = START_SFEN
    if "sfen" in options:
        start = Position(str(options["sfen"])).sfen()  # tried before the old game is put away
    seed = int(options["seed"]) if "seed" in options else table.shell.new_seed()
    begin(table, start, (), (PERSON, PERSON if opponent == "human" else level), Clock(), seed)


def _parse_level(text: str) -> int:
    if text.lower() == "classic":
        return CLASSIC
    if text in [str(level) for level in range(1, TOP_LEVEL + 1)]:
        return int(text)
    raise ValueError("shogi's levels are 1 to %d and classic, not %s" % (TOP_LEVEL, text))
