"""Reads files of openings."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tenohira.games.shogi.game import Game
from tenohira.games.shogi.sfen import ShogiError, format_move
from tenohira.games.shogi.usi_line import parse_position
from tenohira_tools.errors import ToolError
from tenohira_tools.text_files import read_lines

OWN_OPENINGS = Path(__file__).with_name("openings.txt")


@dataclass(frozen=True)
class Opening:
    start: str
    moves: tuple[str, ...]


def read_games(path: Path) -> Iterator[Game]:
    """Each line is a USI position, or bare moves from the even start. "#" starts a comment."""
    for number, line in enumerate(read_lines(path, "the openings"), 1):
        if words := line.partition("#")[0].split():
            if words[0] not in ("position", "startpos", "sfen") and "/" not in words[0]:
                words = ["startpos", "moves", *words]
            try:
                yield parse_position(" ".join(words))
            except ShogiError as error:
                raise ToolError(f"{path}, line {number}: {error}") from None


def read_openings(path: Path, seed: int) -> list[Opening]:
    """The file's openings, shuffled so that a short match samples all of it."""
    openings = []
    for game in read_games(path):
        if not (game.position.king(0) and game.position.king(1)):
            raise ToolError(f"{path}: the opening {game.start} lacks a king")
        openings.append(Opening(game.start, tuple(map(format_move, game.moves))))
    if not openings:
        raise ToolError(f"{path} holds no opening")
    random.Random(seed).shuffle(openings)
    return openings
