"""The device's settings: their defaults, their limits and their file."""

import json

from micropython import const

from tenohira import files
from tenohira.checks import check_shape, parse_json, whole
from tenohira.ui.language import LANGUAGES, set_language

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tenohira.shell.shell import Shell

VERSION = const(1)
BRIGHTNESSES = (10, 20, 40, 60, 80, 100)
SLEEP_MINUTES = (1, 3, 10, 30, 0)  # 0 is never

_LARGEST_FILE = const(1024)
_SMALLEST_SPAN = const(100)
_LARGEST_READING = const(20_000)  # the edges are extrapolated, so they may lie beyond 12 bits


def defaults(speed: int = 0) -> "dict[str, Any]":
    return {
        "set_up": False,
        "language": "en",
        "calibration": None,  # the touch chip's default
        "turned": False,
        "inverted": False,
        "swapped": False,
        "brightness": 80,
        "sleep": 3,
        "sound": True,
        "game": "",  # the one to reopen at power on
        "speed": speed,  # see speed.py
    }


def check_calibration(calibration: "Sequence[int]") -> None:
    """Raise ValueError unless this maps the panel to a fair range of readings."""
    swapped, left, right, top, bottom = calibration
    whole(swapped, 0, 1)
    for reading in (left, right, top, bottom):
        whole(reading, -_LARGEST_READING, _LARGEST_READING)
    if min(abs(right - left), abs(bottom - top)) < _SMALLEST_SPAN:
        raise ValueError("the calibration's edges are too close")


def parse(text: str, speed: int = 0) -> "dict[str, Any]":
    """Return the settings in a file's text. Absent ones get their defaults."""
    stored = parse_json(text, dict)
    settings = defaults(speed)
    for key, default in settings.items():
        value = settings[key] = stored.get(key, default)
        if default is not None and type(value) is not type(default):
            raise ValueError(key)
    if settings["calibration"] is not None:
        check_shape(settings["calibration"], list)
        check_calibration(settings["calibration"])
    if (
        settings["language"] not in LANGUAGES
        or settings["brightness"] not in BRIGHTNESSES
        or settings["sleep"] not in SLEEP_MINUTES
        or not 0 <= settings["speed"] < 64
    ):
        raise ValueError("a setting is out of range")
    return settings


def stored_game() -> str:
    """The game that power on will reopen, before there is a shell. `load` reports any fault."""
    try:
        data = files.read("data/settings.txt", _LARGEST_FILE)
        return parse(files.unseal("settings", VERSION, data))["game"]
    except Exception:
        return ""


def load(shell: "Shell") -> None:
    speed = shell.speed.first_setting if shell.speed else 0
    stored = shell.storage.read("settings", VERSION, lambda text: parse(text, speed))
    shell.settings = stored or defaults(speed)
    _apply(shell)


def change(shell: "Shell", setting: str, value: object) -> bool:
    shell.settings[setting] = value
    _apply(shell)
    return shell.storage.save("settings", VERSION, json.dumps(shell.settings))


def _apply(shell: "Shell") -> None:
    set_language(shell.settings["language"])
    shell.turned = shell.settings["turned"]
    shell.board.display.set_colours(shell.settings["inverted"], shell.settings["swapped"])
