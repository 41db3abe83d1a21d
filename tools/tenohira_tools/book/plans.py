"""Reads plans.toml, and pairs the plans that suit each other."""

import itertools
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tenohira.games.shogi import codes
from tenohira.games.shogi.handicaps import handicap_sfen
from tenohira.games.shogi.sfen import START_SFEN, parse_move

PLANS_FILE = Path(__file__).with_name("plans.toml")

_KINDS = "KPLNSBRG"
_HALF_TURN = codes.FIRST_SQUARE + codes.LAST_SQUARE


@dataclass(frozen=True)
class Step:
    kind: int
    move: int
    meets_rook_pawn: bool

    def turned(self) -> "Step":
        """The same step for the player opposite."""
        origin, target = codes.origin_of(self.move), codes.target_of(self.move)
        return replace(self, move=codes.new_move(_HALF_TURN - origin, _HALF_TURN - target))


@dataclass(frozen=True)
class Pairing:
    """A start position with each side's plan and its weight."""

    start: str
    steps: tuple[list[Step], list[Step]]
    weights: tuple[int, int]


def _source() -> dict[str, Any]:
    return tomllib.loads(PLANS_FILE.read_text(encoding="utf-8"))


def _steps(plan: dict[str, Any]) -> list[Step]:
    return [
        Step(_KINDS.index(word[-5]), parse_move(word[-4:]), word.startswith("!"))
        for word in plan["moves"].split()
    ]


def pairings() -> Iterator[Pairing]:
    source = _source()
    for sente, gote in itertools.product(source["plan"], repeat=2):
        if sente["rook"] in gote["against"] and gote["rook"] in sente["against"]:
            steps = _steps(sente), [step.turned() for step in _steps(gote)]
            yield Pairing(START_SFEN, steps, (sente["weight"], gote["weight"]))
    for receiver, giver in itertools.product(source["plan"], source["giver"]):
        for handicap in giver["handicaps"]:
            if handicap in receiver["against"]:
                steps = _steps(receiver), _steps(giver)
                yield Pairing(handicap_sfen(handicap), steps, (receiver["weight"], 1))


def lines() -> list[list[int]]:
    return [list(map(parse_move, line["moves"].split())) for line in _source()["line"]]
