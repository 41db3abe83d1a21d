"""From a file's bytes to its lines, whichever encoding and line ends it was saved with."""

import re
import unicodedata

import charset_normalizer

from tenohira.games.shogi.records.record import RecordError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp932", "euc_jp"]
_UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]  # any bytes fit these, but a real one has zeros
# A table, because Unicode normalisation takes quadratic time on a run of combining marks.
_NARROW: dict[int, str] = {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}
_NARROW |= dict.fromkeys(map(ord, "\u3000\xa0"), " ") | {ord("･"): "・", ord("−"): "-"}
_NARROW |= dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f"), "")
# Macs and Windows read the same Shift_JIS codes as different characters. These are Windows's.
_WINDOWS_SIGNS = str.maketrans("〜−‖—¢£¬¥‾", "～－∥―￠￡￢￥￣")
_LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")


def decode(data: bytes) -> str:
    """The text of a file. What a file says of its encoding is ignored: editors leave it stale."""
    encodings = _ENCODINGS + _UNMARKED_UTF_16 if 0 in data[:-2] else _ENCODINGS
    # A record is so unlike prose that no reading may be refused for looking untidy.
    best = charset_normalizer.from_bytes(
        data, threshold=1000, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if best is None:
        raise RecordError("this is not UTF-8, UTF-16, Shift_JIS or EUC-JP text")
    return str(best)


def windows_signs(text: str) -> str:
    """The text with its wave dashes, minus signs and the like as Shift_JIS gives them back."""
    return text.translate(_WINDOWS_SIGNS)


def split_lines(text: str) -> list[str]:
    """Only CR and LF end a line: the other breaks of Unicode may stand in a name or a comment."""
    return [line.lstrip("\ufeff") for line in _LINE_END.split(text.rstrip("\x1a\0"))]


def narrow(text: str) -> str:
    """The text with ASCII digits, colons and spaces, for matching. Names are never kept so."""
    return text.translate(_NARROW).strip()


def one_line(text: str) -> str:
    """Text that is safe on one line of a file or a terminal."""
    return "".join(
        " " if unicodedata.category(character) in ("Cc", "Zl", "Zp") else character
        for character in text
    ).strip()


def comment_rows(comment: str | None) -> list[str]:
    """A comment's lines, split wherever any reader might see a break."""
    return [] if comment is None else (comment.replace("\0", " ") + "\n").splitlines()


def quote(text: str) -> str:
    """A piece of the file, for a message."""
    text = one_line(text[:200])
    return "'" + (text if len(text) <= 40 else text[:40] + "…") + "'"
