"""Reads and writes files of USI `position` lines. A bare SFEN is one too."""

import re

from tenohira.games.shogi.game import RESIGNATION
from tenohira.games.shogi.record import Record
from tenohira.games.shogi.sfen import ShogiError, parse_move
from tenohira.games.shogi.usi_line import format_line, split_position
from tenohira_tools.records.builder import Builder
from tenohira_tools.records.text import narrow

GAME_START = re.compile(
    r"(position\s+)?(startpos\b|sfen\s|(\+?[A-Za-z1-9]){1,9}/[^/\s]+/[^/\s]+/\S+/)"
)


def read(lines: list[str], warnings: list[str]) -> list[Record]:
    """A game's moves may run on over the lines below it, as they do after an editor wraps them."""
    records: list[Record] = []
    builder = Builder(warnings)
    for number, line in enumerate(lines, 1):
        text = narrow(line)
        starts_game = GAME_START.match(text)
        if starts_game and builder.begun:
            records.append(builder.finish())
            builder = builder.next_game()
        builder.where = f"line {number}"
        if starts_game:
            try:
                start, words = split_position(text)
            except ShogiError as error:
                raise builder.error(str(error))
            builder.begin(start)
            _play(builder, words)
        elif not text or text.startswith("#"):
            pass
        elif builder.begun:
            _play(builder, text.removeprefix("moves").split())
        else:
            builder.title(line.strip())
    return [*records, builder.finish()]


def write(record: Record) -> str:
    return format_line(record.start, record.main.moves) + "\n"


def _play(builder: Builder, words: list[str]) -> None:
    for word in words:
        if word == "resign":
            builder.end((1 - builder.side, RESIGNATION))
            continue
        try:
            move = parse_move(word)
        except ShogiError as error:
            raise builder.error(f"move {len(builder.game.moves) + 1}: {error}")
        builder.play_exactly(move, word)
