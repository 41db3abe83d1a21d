"""From a file's bytes to its lines, whichever encoding and line ends it was saved with."""

import codecs
import re
import unicodedata

from tenohira.games.shogi.record import RecordError

_MARKED_ENCODINGS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# EUC-JP comes before Shift_JIS, because most EUC-JP text also decodes as Shift_JIS, to nonsense.
_UNMARKED_ENCODINGS = ("utf-8", "euc_jp", "cp932", "euc_jis_2004")
_HALF_WIDTH_KANA = re.compile("[\uff61-\uff9f]")
# A table, because Unicode normalisation takes quadratic time on a run of combining marks.
_NARROW: dict[int, str] = {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}
_NARROW |= dict.fromkeys(map(ord, "\u3000\xa0"), " ") | {ord("･"): "・", ord("−"): "-"}
_NARROW |= dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f"), "")
_LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")


def decode(data: bytes) -> str:
    """The text of a file. What a file says of its encoding is ignored: editors leave it stale."""
    for mark, encoding in _MARKED_ENCODINGS:
        if data.startswith(mark):
            return _decode_first(data[len(mark) :], (encoding,))
    # Every format has ASCII in it, if only line ends, and UTF-16 pads that with zeros.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if len(data) % 2 == 0 and data.rstrip(b"\0").count(0) > 1:
        return _decode_first(data, ("utf-16-le" if odd > even else "utf-16-be",))
    return _decode_first(data, _UNMARKED_ENCODINGS)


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


def _decode_first(data: bytes, encodings: tuple[str, ...]) -> str:
    readings, furthest = [], ""
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            furthest = max(furthest, data[: error.start].decode(encoding, "ignore"), key=len)
            continue
        if encoding.startswith("utf"):
            return text
        readings.append(text)
    if not readings:
        line = len(split_lines(furthest))
        raise RecordError(f"line {line}: this is not UTF-8, UTF-16, Shift_JIS or EUC-JP text")
    # A wrong reading is full of half-width kana.
    return min(readings, key=lambda text: len(_HALF_WIDTH_KANA.findall(text)))
