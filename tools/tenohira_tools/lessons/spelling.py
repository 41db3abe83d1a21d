"""Squares, pieces and moves as a teacher writes them: 76, ７六歩 or 7f, P7f, P-7f and 7g7f.

A fault is a ValueError.
"""

import re
import unicodedata

from tenohira.games.shogi import codes
from tenohira.games.shogi.notation import PIECE_NAMES, RANK_NAMES, move_text
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import format_move

_SAME = str.maketrans(RANK_NAMES + "王竜", "123456789玉龍", "▲△☗☖ ")
_FORMS = {name: form for form, name in enumerate(PIECE_NAMES) if name}
_FORMS |= {"杏": _FORMS["成香"], "圭": _FORMS["成桂"], "全": _FORMS["成銀"]}
_FORMS |= {letter: kind for kind, letter in enumerate("KPLNSBRG")}
_FORMS |= {"+" + letter: codes.PROMOTED | _FORMS[letter] for letter in "PLNSBR"}
_SQUARE = r"[1-9][1-9a-i]"


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).translate(_SAME)


def square(word: str) -> int:
    if not re.fullmatch(_SQUARE, text := _plain(word)):
        raise ValueError(f"{word} is no square: write its file and rank, as 76 or 7f")
    return codes.square_at(int(text[0]), "123456789abcdefghi".index(text[1]) % 9 + 1)


def form(word: str) -> int:
    """A piece's kind, with PROMOTED if it is."""
    if _plain(word) not in _FORMS:
        raise ValueError(f"{word} is no piece: write one such as 歩, と, 成銀, P or +S")
    return _FORMS[_plain(word)]


def placed(word: str) -> tuple[int, int]:
    """The square and the form of 76歩 or P7f."""
    before, *rest = re.split(f"({_SQUARE})", _plain(word), maxsplit=1)
    if not rest or bool(before) == bool(rest[1]):
        raise ValueError(f"{word} is no piece on a square: write it as 76歩 or P7f")
    return square(rest[0]), form(before or rest[1])


def held(word: str) -> list[int]:
    """The kinds in 歩, or in 歩2."""
    name = _plain(word).rstrip("0123456789")
    if not codes.PAWN <= form(name or word) <= codes.GOLD:
        raise ValueError(f"{word} cannot be in a hand")
    return [form(name)] * int(_plain(word)[len(name) :][:3] or 1)


def move(position: Position, word: str, previous: int = codes.NO_MOVE) -> int:
    """The legal move that a word names. As in a KIF file, 打 and 不成 may be left out."""
    text, exact, near = _plain(word), [], []
    for each in position.legal_moves():
        if _may_name(text, each, previous):
            names = {
                _plain(move_text(position, each, *form))
                for form in ((), (previous,), (codes.NO_MOVE, True))
            }
            names |= {name + "打" for name in names if codes.is_drop(each)}
            names |= {name.removesuffix("不成").removesuffix("=") for name in names}
            if text in names or text == format_move(each):
                exact.append(each)
            elif text.removesuffix("成") in {re.sub("[左右直上引寄].*", "", n) for n in names}:
                near.append(each)
    if exact:
        return exact[0]
    if near:
        choices = " or ".join(move_text(position, each) for each in near)
        raise ValueError(f"{word} could be more than one move: write {choices}")
    raise ValueError(f"{word} is no legal move for {('you', 'them')[position.side]} there")


def _may_name(text: str, move: int, previous: int) -> bool:
    """Only to save time."""
    target = codes.target_of(move)
    if text.startswith("同"):
        return target == codes.target_of(previous)
    return target in map(square, re.findall(_SQUARE, text))
