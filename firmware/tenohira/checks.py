"""Checks on values that come from a save or from the command line."""

from micropython import const

_LARGEST_SMALL_INT = const(0x3FFFFFFF)


def whole(value: object, low: int = 0, high: int = _LARGEST_SMALL_INT) -> int:
    """Return the value if it is an integer from low to high. True and 1.0 are not."""
    if type(value) is not int or not low <= value <= high:
        raise ValueError("expected a whole number from %d to %d" % (low, high))
    return value


def refuse_options(options: "dict[str, object]", *allowed: str) -> None:
    """Raise ValueError for an option that a game has no use for."""
    for name in sorted(options):
        if name not in allowed:
            raise ValueError("this game has no --%s" % name)
