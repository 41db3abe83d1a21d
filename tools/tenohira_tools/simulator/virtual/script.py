"""The script language of `play --script`: text in, a checked command out."""

from .panel import HEIGHT, WIDTH

_DAY_MS = 86_400_000
_X = ("X", WIDTH - 1)
_Y = ("Y", HEIGHT - 1)

# The numbers that each command takes, with their names and highest values.
_NUMBERS: "dict[str, tuple[tuple[str, int], ...]]" = {
    "tap": (_X, _Y),
    "drag": (_X, _Y, _X, _Y),
    "press": (_X, _Y),
    "release": (),
    "wait": (("MS", _DAY_MS),),
    "idle": (),
    "state": (),
    "restart": (),
    "battery": (("MILLIVOLTS", 5000),),
    "key": (("MS", 60_000),),
}


class ScriptError(ValueError):
    """A line that cannot be understood, or cannot be carried out."""


def parse(line: str) -> "tuple[str, tuple[int | str, ...]] | None":
    """A line's command and arguments, or None for a blank line or a comment."""
    words = line.split()
    if not words or words[0].startswith("#"):
        return None
    command, words = words[0], words[1:]
    if command == "shot":
        path = line.strip()[len(command) :].strip()
        if not path or "\0" in path:
            raise ScriptError("expected: shot FILE.png")
        return command, (path,)
    if command == "tap" and len(words) == 1:
        return command, (check_target(words[0]),)
    if command not in _NUMBERS:
        raise ScriptError("unknown command: use shot, " + ", ".join(sorted(_NUMBERS)))
    expected = _NUMBERS[command]
    if len(words) != len(expected):
        raise ScriptError(" ".join(["expected:", command] + [name for name, _ in expected]))
    return command, tuple(_number(word, *limits) for word, limits in zip(words, expected))


def check_target(word: str) -> str:
    if len(word) == 2:
        is_square = word[0] in "123456789" and word[1] in "abcdefghi"
        if is_square or (word[0] in "PLNSGBR" and word[1] == "*"):
            return word
    if len(word) > 1 and word[0] == "@":
        return word
    raise ScriptError("expected: tap X Y, tap 7g, tap P* or tap @ID")


def _number(word: str, name: str, highest: int) -> int:
    if len(word) > 9 or word.strip("0123456789") or int(word) > highest:
        raise ScriptError("%s must be a whole number from 0 to %d" % (name, highest))
    return int(word)
