"""Reads and writes files of USI `position` lines. A bare SFEN is one too."""

import re

from tenohira.games.shogi.records.record import Record
from tenohira.games.shogi.sfen import ShogiError, parse_move
from tenohira.games.shogi.usi_line import format_line, split_position
from tenohira_tools.records import endings
from tenohira_tools.records.builder import Builder
from tenohira_tools.records.text import narrow, quote

GAME_START = re.compile(
    r"(position\s+)?(startpos\b|sfen\s|(\+?[A-Za-z1-9]){1,9}/[^/\s]+/[^/\s]+/\S+/)"
)
_PROTOCOL_LINE = re.compile(r"(go|stop|ponderhit|info|bestmove|gameover|usinewgame|quit)\b")
_MEANT_AS_MOVE = re.compile(r"(?<!\S)(\d[a-z]\d|\d[a-z][a-z]?(?!\S)|[a-z]\*)|\d[a-z]\d[a-z]", re.I)
_PASSES = ("pass", "null", "0000")
# An engine ends a line of thought with these where a position recurs with other hands.
_ASIDES = ("rep_sup", "rep_inf")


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
        elif builder.begun and not _is_extra(builder, text):
            _play(builder, text.removeprefix("moves").split())
        else:
            builder.title(line.strip())
    return [*records, builder.finish()]


def write(record: Record) -> str:
    return format_line(record.start, record.main.moves) + "\n"


def _is_extra(builder: Builder, text: str) -> bool:
    """Whether a line below a game's first is a command of the protocol, or a footer."""
    if _PROTOCOL_LINE.match(text):
        return True
    is_ending = endings.from_usi_word(text, builder.side)
    return builder.is_over and not is_ending and not _MEANT_AS_MOVE.search(text)


def _play(builder: Builder, words: list[str]) -> None:
    for word in words:
        number = len(builder.game.moves) + 1
        if ending := endings.from_usi_word(word, builder.side):
            if not builder.line.ending:
                builder.end(ending)
        elif word in _ASIDES:
            builder.warn(f"{quote(word)} is an engine's remark, not an ending, and is left out")
        elif word.lower() in _PASSES:
            raise builder.error(f"move {number} is {quote(word)}, but shogi allows no pass")
        else:
            try:
                move = parse_move(word)
            except ShogiError as error:
                raise builder.error(f"move {number}: {error}")
            builder.play_exactly(move, word)
