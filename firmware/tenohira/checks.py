"""Checks on values that come from a save or from the command line."""

import json

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = Any

_LARGEST_SMALL_INT = const(0x3FFFFFFF)


def whole(value: object, low: int = 0, high: int = _LARGEST_SMALL_INT) -> int:
    """Return the value if it is an integer from low to high. True and 1.0 are not."""
    if type(value) is not int or not low <= value <= high:
        raise ValueError("expected a whole number from %d to %d" % (low, high))
    return value


def parse_json(text: str, shape: object) -> "Json":
    """Return the value if it has this shape, so that taking it apart cannot fail.

    A shape is a type; a list of one shape, for any number of those; a tuple of shapes, for a list
    of just these; or a dict of shapes, by the keys that are required.
    """
    try:
        value = json.loads(text)
    except RuntimeError:
        raise ValueError("nested too deeply")
    check_shape(value, shape)
    return value


def check_shape(value: object, shape: object) -> None:
    """Raise ValueError unless the value has a shape, as `parse_json` describes them."""
    if isinstance(shape, dict) and isinstance(value, dict) and all(key in value for key in shape):
        for key in shape:
            check_shape(value[key], shape[key])
    elif isinstance(shape, list) and isinstance(value, list):
        for item in value:
            check_shape(item, shape[0])
    elif isinstance(shape, tuple) and isinstance(value, list) and len(value) == len(shape):
        for item, item_shape in zip(value, shape):
            check_shape(item, item_shape)
    elif shape is not object and type(value) is not shape:
        raise ValueError("a value is missing, or of the wrong kind")


def refuse_options(options: "dict[str, object]", *allowed: str) -> None:
    """Raise ValueError for an option that a game has no use for."""
    for name in sorted(options):
        if name not in allowed:
            raise ValueError("this game has no --%s" % name)
