"""Who can play a match, and how the command line names them."""

import random
import re
from dataclasses import dataclass
from typing import Protocol

from tenohira.games.shogi.engine.levels import CLASSIC, PICO_THREADS, TOP_LEVEL
from tenohira_tools.errors import ToolError
from tenohira_tools.match.referee import Referee
from tenohira_tools.usi.go import MAX_NODES

MATE_SCORE = 30000  # as CSA records write it


@dataclass(frozen=True)
class Answer:
    """A USI move, "resign" or "win", with the mover's score in centipawns if it gave one."""

    move: str
    score: int | None = None


class PlayerFailedError(ToolError):
    """An outside engine ended or fell silent."""


class Player(Protocol):
    def new_game(self, seed: int) -> None: ...

    def answer(self, game: Referee) -> Answer: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class PlayerSpec:
    """A player as named on the command line. With neither level nor command it moves at random."""

    name: str
    level: int | None = None
    command: str = ""
    nodes: int = 0
    book: bool = False
    byoyomi_ms: int = 1000
    options: tuple[tuple[str, str], ...] = ()

    @property
    def threads(self) -> int:
        return int(dict(self.options).get("Threads", PICO_THREADS))

    def create(self) -> Player:
        from tenohira_tools.match.level_player import LevelPlayer
        from tenohira_tools.match.usi_player import UsiPlayer

        if self.command:
            return UsiPlayer(self)
        return RandomPlayer() if self.level is None else LevelPlayer(self.level, self)


def parse_player(text: str) -> PlayerSpec:
    """Reads level:N, classic, random or usi:COMMAND, each with an optional @NODES."""
    kind, nodes = text, 0
    if budget := re.fullmatch(r"(.*)@([0-9]{1,18})", text):
        kind, nodes = budget[1], int(budget[2])
        if not 1 <= nodes <= MAX_NODES:
            raise ToolError(f"the node budget in '{text}' must be from 1 to {MAX_NODES}")
    if kind.lower() == "random":
        return PlayerSpec(text)
    if kind.lower() in ("classic", "level:classic"):
        return PlayerSpec(text, level=CLASSIC, nodes=nodes)
    if kind in [f"level:{level}" for level in range(1, TOP_LEVEL + 1)]:
        return PlayerSpec(text, level=int(kind.removeprefix("level:")), nodes=nodes)
    if kind.startswith("usi:") and (command := kind.removeprefix("usi:").strip()):
        return PlayerSpec(text, command=command, nodes=nodes)
    raise ToolError(
        f"unknown player '{text}': use level:1 to level:{TOP_LEVEL}, classic, random or"
        " usi:COMMAND, with an optional @NODES"
    )


class RandomPlayer:
    """Picks evenly among the legal moves."""

    def __init__(self) -> None:
        self._random = random.Random(0)

    def new_game(self, seed: int) -> None:
        self._random.seed(seed)

    def answer(self, game: Referee) -> Answer:
        return Answer(self._random.choice(sorted(game.legal_moves())))

    def close(self) -> None:
        pass
