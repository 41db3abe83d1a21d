"""The engine's USI options."""

import re
from dataclasses import dataclass

from tenohira.games.shogi.engine.levels import CLASSIC, TOP_LEVEL
from tenohira_tools.usi.go import UsiError

_LEVELS = {str(level): level for level in range(1, TOP_LEVEL + 1)} | {"Classic": CLASSIC}
_MAX_SEED = 2**29 - 1
_MOST_LINES = 600
_SENT_UNASKED = ("usi_hash", "usi_ponder", "usi_analysemode", "usi_variant")

DECLARATIONS = (
    "option name USI_OwnBook type check default true",
    f"option name Level type combo default {TOP_LEVEL} var " + " var ".join(_LEVELS),
    f"option name Seed type spin default 0 min 0 max {_MAX_SEED}",
    "option name Threads type spin default 1 min 1 max 2",
    f"option name MultiPV type spin default 1 min 1 max {_MOST_LINES}",
)


@dataclass
class Options:
    own_book: bool = True
    level: int = TOP_LEVEL
    seed: int = 0  # 0 is a new one for each game
    threads: int = 1
    lines: int = 1

    def read(self, words: list[str]) -> None:
        """Takes what follows `setoption`."""
        parts = re.fullmatch(r"name (.+?)(?: value(?: (.*))?)?", " ".join(words))
        if not parts:
            raise UsiError("write: setoption name NAME value VALUE")
        name, value = parts[1], parts[2] or ""
        match name.lower():
            case "usi_ownbook" if value.lower() in ("true", "false"):
                self.own_book = value.lower() == "true"
            case "level" if value.capitalize() in _LEVELS:
                self.level = _LEVELS[value.capitalize()]
            case "seed" if re.fullmatch("[0-9]{1,9}", value) and int(value) <= _MAX_SEED:
                self.seed = int(value)
            case "threads" if value in ("1", "2"):
                self.threads = int(value)
            case "multipv" | "usi_multipv":
                if not (re.fullmatch("[0-9]{1,3}", value) and 1 <= int(value) <= _MOST_LINES):
                    raise UsiError(f"MultiPV is 1 to {_MOST_LINES}, not '{value}'")
                self.lines = int(value)
            case "threads":
                raise UsiError(f"Threads is 1 or 2, not '{value}'")
            case "usi_ownbook":
                raise UsiError(f"USI_OwnBook is true or false, not '{value}'")
            case "level":
                raise UsiError(f"Level is 1 to {TOP_LEVEL} or Classic, not '{value}'")
            case "seed":
                raise UsiError(f"Seed is 0 to {_MAX_SEED}, not '{value}'")
            case other if other not in _SENT_UNASKED:
                raise UsiError(f"there is no option '{name}'")
