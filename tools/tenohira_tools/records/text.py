"""A record's text: made even for matching, and made safe for files and messages."""

import unicodedata

from tenohira.games.shogi.records.record import RecordError
from tenohira_tools import text_files
from tenohira_tools.text_files import split_lines as split_lines

# A table, because Unicode normalisation takes quadratic time on a run of combining marks.
_NARROW: dict[int, str] = {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}
_NARROW |= dict.fromkeys(map(ord, "\u3000\xa0"), " ") | {ord("･"): "・", ord("−"): "-"}
_NARROW |= dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f"), "")
# Macs and Windows read the same Shift_JIS codes as different characters. These are Windows's.
_WINDOWS_SIGNS = str.maketrans("〜−‖—¢£¬¥‾", "～－∥―￠￡￢￥￣")


def decode(data: bytes) -> str:
    try:
        return text_files.decode(data)
    except UnicodeError as error:
        raise RecordError(str(error))


def windows_signs(text: str) -> str:
    """The text with its wave dashes, minus signs and the like as Shift_JIS gives them back."""
    return text.translate(_WINDOWS_SIGNS)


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
