"""Reads plans.toml, and pairs the plans that suit each other."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tenohira.games.shogi import codes
from tenohira.games.shogi.game import SIDE_NAMES, Game
from tenohira.games.shogi.handicaps import handicap_sfen
from tenohira.games.shogi.sfen import START_SFEN, parse_move
from tenohira_tools.book.source import check_keys, read_source
from tenohira_tools.errors import ToolError

PLANS_FILE = Path(__file__).with_name("plans.toml")

_KINDS = "KPLNSBRG"
_HALF_TURN = codes.FIRST_SQUARE + codes.LAST_SQUARE
_LINE_WEIGHT = 12
_STEP = re.compile(rf"(!?)([{_KINDS}])([1-9][a-i][1-9][a-i]\+?)")
# The keys that each kind of entry must have, and those that it may.
_KEYS: dict[str, tuple[dict[str, type], dict[str, type]]] = {
    "plan": (
        {"name": str, "rook": str, "against": list, "weight": int, "moves": str},
        {"side": str},
    ),
    "giver": ({"name": str, "handicaps": list, "moves": str}, {}),
    "choice": ({"id": str, "en": str, "ja": str, "plans": list}, {}),
    "line": (
        {"en": str, "ja": str, "side": str, "moves": str},
        {"weight": int, "variations": list, "trusted": bool},
    ),
}


@dataclass(frozen=True)
class Step:
    kind: int
    move: int
    meets_rook_pawn: bool

    def turned(self) -> "Step":
        """The same step for the player opposite."""
        origin, target = codes.origin_of(self.move), codes.target_of(self.move)
        move = codes.new_move(_HALF_TURN - origin, _HALF_TURN - target)
        return replace(self, move=move | (self.move & codes.PROMOTES))


@dataclass(frozen=True)
class Pairing:
    """A start position with each side's plan and its weight."""

    start: str
    steps: tuple[list[Step], list[Step]]
    weights: tuple[int, int]


@dataclass(frozen=True)
class Drill:
    """A line and its variations, each given whole from the first move."""

    english: str
    japanese: str
    side: int
    weight: int
    trusted: bool
    lines: list[list[int]]


def _check(kind: str, entry: dict[str, Any], plans: list[dict[str, Any]]) -> None:
    check_keys(entry, *_KEYS[kind])
    if entry.get("side", "sente") not in SIDE_NAMES:
        raise ValueError("side is sente or gote")
    if entry.get("rook", "static") not in ("static", "ranging"):
        raise ValueError("rook is static or ranging")
    if kind == "line":
        _drill(entry)
    elif kind == "choice":
        for name in entry["plans"] or ["an empty list"]:
            if name not in [plan.get("name") for plan in plans]:
                raise ValueError(f"{name} is not a plan")
    else:
        _steps(entry)


def read_plans(path: Path = PLANS_FILE) -> dict[str, list[dict[str, Any]]]:
    source = read_source(path, set(_KEYS))
    for kind, entries in source.items():
        for entry in entries:
            try:
                _check(kind, entry, source["plan"])
            except ValueError as error:
                title = entry.get("name", entry.get("en", ""))
                raise ToolError(f"{path.name}: {kind} {title}: {error}") from None
    return source


def _steps(plan: dict[str, Any]) -> list[Step]:
    steps = []
    for word in plan["moves"].split():
        if not (match := _STEP.fullmatch(word)):
            raise ValueError(f"{word} is not a step, as P7g7f is")
        steps.append(Step(_KINDS.index(match[2]), parse_move(match[3]), bool(match[1])))
    return steps


def _drill(entry: dict[str, Any]) -> Drill:
    lines = [list(map(parse_move, entry["moves"].split()))]
    for variation in entry.get("variations", []):
        number, _, moves = str(variation).partition(":")
        if not (number.isdecimal() and 0 < int(number) <= len(lines[0]) and moves.split()):
            raise ValueError("a variation is the number of a move of the line, a colon and moves")
        lines.append(lines[0][: int(number) - 1] + list(map(parse_move, moves.split())))
    for line in lines:
        Game(moves=line)
    side = SIDE_NAMES.index(entry["side"])
    weight = entry.get("weight", _LINE_WEIGHT)
    return Drill(entry["en"], entry["ja"], side, weight, entry.get("trusted", False), lines)


def _suits(plan: dict[str, Any], side: str, other: dict[str, Any]) -> bool:
    return plan.get("side", side) == side and other["rook"] in plan["against"]


def pairings() -> Iterator[Pairing]:
    source = read_plans()
    for sente, gote in itertools.product(source["plan"], repeat=2):
        if _suits(sente, "sente", gote) and _suits(gote, "gote", sente):
            steps = _steps(sente), [step.turned() for step in _steps(gote)]
            yield Pairing(START_SFEN, steps, (sente["weight"], gote["weight"]))
    for receiver, giver in itertools.product(source["plan"], source["giver"]):
        for handicap in giver["handicaps"]:
            if handicap in receiver["against"]:
                steps = _steps(receiver), _steps(giver)
                yield Pairing(handicap_sfen(handicap), steps, (receiver["weight"], 1))


def drills(path: Path = PLANS_FILE) -> list[Drill]:
    return [_drill(entry) for entry in read_plans(path)["line"]]


def lines() -> list[list[int]]:
    return [line for drill in drills() for line in drill.lines]
