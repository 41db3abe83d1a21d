"""The handicaps by every name that records give them: the board's own, and lishogi's."""

import re
from collections import Counter

from tenohira.games.shogi.game import BELOW_TOP_RANKS
from tenohira.games.shogi.handicaps import HANDICAPS, handicap_sfen
from tenohira.games.shogi.sfen import START_SFEN
from tenohira_tools.records.text import narrow

_PAWNS = "/ppppppppp"
_BELOW_PAWNS = BELOW_TOP_RANKS.removeprefix(_PAWNS)
_NUMERALS = "一二三四五六七八九十"
# The giver's three ranks, and what is in hand.
_MORE = {
    "両香落ち": ("1nsgkgsn1/1r5b1" + _PAWNS, "-"),
    "七枚落ち": ("3gkgs2/9" + _PAWNS, "-"),
    "九枚落ち": ("4kg3/9" + _PAWNS, "-"),
    "トンボ": ("4k4/1r5b1" + _PAWNS, "-"),
    "トンボ+香": ("l3k3l/1r5b1" + _PAWNS, "-"),
    "トンボ+桂香": ("ln2k2nl/1r5b1" + _PAWNS, "-"),
    "太閤落ち": ("lnsgkgsnl/1r5b1/p1ppppppp", "-"),
    "歩三兵": ("4k4/9/9", "3p"),
    "裸玉": ("4k4/9/9", "-"),
}
_LISHOGI_THREE_PIECES = "1nsgkgsnl/9" + BELOW_TOP_RANKS + "w - 1"
_OTHER_NAMES = {
    "飛落ち": "飛車落ち",
    "飛車香落ち": "飛香落ち",
    "左香落ち": "香落ち",
    "香車落ち": "香落ち",
    "飛角落ち": "二枚落ち",
    "太閤将棋": "太閤落ち",
    "十九枚落ち": "裸玉",
}


def _handed_over(sfen: str) -> str:
    """In 角得 and its like, the receiver holds the pieces that the giver goes without."""
    board = sfen.split()[0]
    missing = Counter(START_SFEN.split()[0]) - Counter(board)
    held = "".join(
        f"{missing[kind] if missing[kind] > 1 else ''}{kind.upper()}"
        for kind in "rbgsnlp"
        if missing[kind]
    )
    return f"{board} w {held} 1"


def _all_starts() -> dict[str, list[str]]:
    starts = {row[1]: [handicap_sfen(row[0])] for row in HANDICAPS}
    starts |= {name: [f"{top}{_BELOW_PAWNS}w {held} 1"] for name, (top, held) in _MORE.items()}
    starts["三枚落ち"].append(_LISHOGI_THREE_PIECES)
    return starts | {
        name.removesuffix("落ち") + "得": [_handed_over(sfens[-1])]
        for name, sfens in starts.items()
        if name.endswith("落ち")
    }


_STARTS = _all_starts()


def starts_named(name: str) -> list[str]:
    """The positions that a name may mean, the more usual first. Only 三枚落ち has two."""
    name = narrow(name).replace("兩", "両").replace(" ", "")
    name = re.sub("^(10|[1-9])(?=枚)", lambda digits: _NUMERALS[int(digits[0]) - 1], name)
    name += "ち" if name.endswith("落") else ""
    return _STARTS.get(_OTHER_NAMES.get(name, name), [])
