"""The script language."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenohira_tools.simulator.virtual.player import Player
from tenohira_tools.simulator.virtual.script import ScriptError, parse


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("tap 0 319\r\n", ("tap", (0, 319))),
        ("\ttap  7g", ("tap", ("7g",))),
        ("tap P*", ("tap", ("P*",))),
        ("tap @no-promote", ("tap", ("@no-promote",))),
        ("drag 1 2 3 4", ("drag", (1, 2, 3, 4))),
        ("wait 0", ("wait", (0,))),
        ("shot my shots/a b.png ", ("shot", ("my shots/a b.png",))),
        ("state", ("state", ())),
        ("  # tap 1 1", None),
        ("", None),
    ],
)
def test_good_lines(line, expected):
    assert parse(line) == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("jump", "unknown command"),
        ("step", "unknown command"),
        ("tap", "expected: tap X Y"),
        ("tap 240 0", "X must be a whole number from 0 to 239"),
        ("tap 0 320", "Y must be"),
        ("tap -1 0", "X must be"),
        ("tap ² 0", "X must be"),
        ("tap 1_0 0", "X must be"),
        ("tap 0j", "tap 7g"),
        ("tap K*", "tap P"),
        ("tap menu", "tap @ID"),
        ("tap @", "tap @ID"),
        ("drag 1 2 3", "expected: drag X Y X Y"),
        ("wait 1.5", "MS must be"),
        ("wait " + "9" * 5000, "MS must be"),
        ("state now", "expected: state"),
        ("shot", "expected: shot FILE.png"),
        ("shot a\0b", "expected: shot FILE.png"),
    ],
)
def test_bad_lines(line, message):
    with pytest.raises(ScriptError, match=message):
        parse(line)


COMMANDS = ["tap", "drag", "press", "release", "wait", "idle", "state", "shot", "battery", "key"]
WORDS = st.text(max_size=4) | st.integers(-9, 400).map(str) | st.text("19agP*@#_١", max_size=3)
LINES = st.text() | st.builds(
    lambda command, words: " ".join([command, *words]),
    st.sampled_from(COMMANDS),
    st.lists(WORDS, max_size=5),
)


@settings(max_examples=600, derandomize=True, database=None, deadline=None)
@given(LINES)
def test_any_line_gives_a_checked_command_or_a_one_line_error(line):
    try:
        parsed = parse(line)
    except ScriptError as error:
        assert len(str(error).splitlines()) == 1
        return
    if parsed:
        command, arguments = parsed
        assert callable(getattr(Player, command))
        if command in ("tap", "drag", "press") and isinstance(arguments[0], int):
            assert all(0 <= x < 240 for x in arguments[::2])
            assert all(0 <= y < 320 for y in arguments[1::2])
