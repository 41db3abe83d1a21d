"""From a user's file to its lines, whichever encoding and line ends it was saved with."""

import re
from pathlib import Path

from tenohira_tools.errors import ToolError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp932", "euc_jp"]
_UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]  # any bytes fit these, but a real one has zeros
_LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")


def decode(data: bytes) -> str:
    """The text of a file. What a file says of its encoding is ignored: editors leave it stale."""
    import charset_normalizer

    encodings = _ENCODINGS + _UNMARKED_UTF_16 if data.rstrip(b"\0").count(0) > 1 else _ENCODINGS
    # A record is so unlike prose that no reading may be refused for looking untidy.
    readings = charset_normalizer.from_bytes(
        data, threshold=1000, cp_isolation=encodings, preemptive_behaviour=False
    )
    if not readings:
        raise UnicodeError("this is not UTF-8, UTF-16, Shift_JIS or EUC-JP text")
    # A wrong reading falls apart into half-width kana, which the library may rank first.
    return str(max(readings, key=lambda one: (one.multi_byte_usage, one.encoding == "utf_8")))


def split_lines(text: str) -> list[str]:
    """Only CR and LF end a line: the other breaks of Unicode may stand in a name or a comment."""
    return [line.lstrip("\ufeff") for line in _LINE_END.split(text.rstrip("\x1a\0"))]


def read_lines(path: Path, what: str) -> list[str]:
    """`what` names the file in a message, as in "the script"."""
    try:
        return split_lines(decode(path.read_bytes()))
    except OSError as error:
        raise ToolError(f"cannot read {what} {path}: {error.strerror}") from None
    except UnicodeError as error:
        raise ToolError(f"cannot read {what} {path}: {error}") from None
