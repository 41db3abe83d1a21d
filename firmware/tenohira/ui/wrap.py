"""Line breaking: at spaces, or between Japanese characters wherever the script allows."""

from tenohira.ui.font import Font

_NEVER_FIRST = "、。，．・：；！？）」』】ー〜…ゃゅょっぁぃぅぇぉャュョッァィゥェォ々%,.:;!?)"
_NEVER_LAST = "（「『【(▲△☗☖"


def _may_break(before: str, after: str) -> bool:
    if after in _NEVER_FIRST or before in _NEVER_LAST:
        return False
    return after == " " or before in " -" or before >= "\u3000" or after >= "\u3000"


def wrap(text: str, font: Font, width: int) -> "list[str]":
    """Return the text as lines no wider than `width`. A line feed always starts a new one."""
    lines = []
    for rest in text.split("\n"):
        while True:
            fitting = max(font.count(rest, width), 1)
            if fitting >= len(rest):
                break
            end = fitting
            # Slices, because MicroPython keeps for ever each character that is taken by index.
            while end and not _may_break(rest[end - 1 : end], rest[end : end + 1]):
                end -= 1
            end = end or fitting
            lines.append(rest[:end].rstrip())
            rest = rest[end:].lstrip()
        lines.append(rest)
    return lines
