"""Reads back what the table saved. Loaded only while shogi opens."""

import json
from array import array

from tenohira.files import beside
from tenohira.games.shogi import save_format, save_reader
from tenohira.games.shogi.clock import Clock
from tenohira.games.shogi.engine.levels import TOP_LEVEL
from tenohira.games.shogi.match import PERSON, Match
from tenohira.games.shogi.sfen import parse_move
from tenohira.games.shogi.table import PREFERENCES_VERSION
from tenohira.ui import theme
from tenohira.ui.sprites import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.table import Table


def restore(table: "Table") -> "Match | None":
    """Sets the table as it was left, and returns the saved game if there is one."""
    shell = table.shell
    stored = shell.storage.load("shogi-settings", PREFERENCES_VERSION, read_preferences)
    table.preferences.update(stored or {})
    saved = shell.storage.load(
        "shogi", save_format.VERSION, lambda text: read_match(text, table.position)
    )
    # Nobody expects to be on the clock at power on.
    table.paused = bool(saved and saved.clock.limited and saved.level_to_move() == PERSON)
    dot = Sheet(beside(__file__, "art/dot.spr"))
    shell.canvas.compose(dot, 0, theme.WOOD, table.dot)
    dot.close()
    return saved


def read_preferences(text: str) -> "dict[str, int]":
    """Every preference is a small count from 0: a switch, or a place in a list of choices."""
    stored = dict(json.loads(text))
    return {key: max(int(stored[key]), 0) for key in stored}


def read_match(text: str, position: "Position") -> Match:
    """The inverse of Match.save(). Nonsense raises ValueError, KeyError or TypeError."""
    record = save_reader.loads(text)
    settings = record.settings
    levels = int(settings["sente_level"]), int(settings["gote_level"])
    if min(levels) < PERSON or max(levels) > TOP_LEVEL:
        raise ValueError("the saved game has an unknown level")
    clock = Clock(*map(int, str(settings.get("clock", "")).split()))
    sente_ms, gote_ms, clock.turn_ms = map(int, str(settings["clock_ms"]).split())
    clock.banked_ms = [sente_ms, gote_ms]
    match = Match(record.game(position), levels, clock, int(settings["seed"]), record.date)
    if len(record.main.times) == len(match.times):
        match.times = array("h", record.main.times)
    match.undone = array("H", [parse_move(word) for word in str(settings["undone"]).split()])
    match.flipped, match.counted = bool(settings["flipped"]), bool(settings["counted"])
    match.filed = bool(settings["filed"])
    return match
