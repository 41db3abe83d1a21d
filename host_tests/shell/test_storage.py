"""Damaged, newer and fuzzed files."""

import json
import random
import runpy
from pathlib import Path

import pytest

from tenohira import files
from tenohira.shell import settings
from tenohira.shell.storage import Storage
from tenohira.ui.stylus import to_screen
from tenohira_tools.soak.inspection import check_screen

SAMPLE = (Path(__file__).parent / "samples/settings-1.txt").read_bytes()


def test_the_first_release_s_settings_still_open(switch_on, saves):
    (saves / "settings.txt").write_bytes(SAMPLE)
    sim = switch_on(first_run=True)
    assert sim.state()["screen"] == "launcher"
    assert (sim.shell.settings["language"], sim.shell.settings["brightness"]) == ("ja", 60)


def test_every_damaged_save_is_set_aside_with_a_message(switch_on, saves):
    for number, junk in enumerate([b"junk", files.seal("dice", 1, "[1, 99]")], 1):
        (saves / "dice.txt").write_bytes(junk)
        sim = switch_on(game="dice")
        assert sim.state()["screen"] == "notice" and f"damaged-{number}" in sim.shell.top.text
        check_screen(sim)
        sim.run("tap @ok\ntap @roll")
        assert (saves / f"dice.damaged-{number}.txt").read_bytes() == junk
    assert (saves / "dice.damaged-1.txt").read_bytes() == b"junk"


@pytest.mark.parametrize("name", ["dice", "settings"])
@pytest.mark.parametrize("size", [10, 100_000])
def test_a_newer_file_is_refused_and_left_alone(switch_on, saves, name, size):
    newer = f"tenohira {name} 2 with other words\n".encode() + b"?" * size
    (saves / f"{name}.txt").write_bytes(newer)
    sim = switch_on(game="dice")
    assert "newer version" in sim.shell.top.text
    sim.run("tap @ok\ntap @roll\ntap @menu\ntap @home")
    sim.shell.storage.remove(name)
    assert (saves / f"{name}.txt").read_bytes() == newer


def test_no_cut_or_changed_byte_goes_unnoticed():
    for at in range(len(SAMPLE)):
        for damaged in (SAMPLE[:at], SAMPLE[:at] + bytes([SAMPLE[at] ^ 0x40]) + SAMPLE[at + 1 :]):
            with pytest.raises(files.DamagedError):
                files.unseal("settings", 1, damaged)


def test_fuzzed_settings_are_usable_or_set_aside(tmp_path):
    rng = random.Random(1)
    values = [
        None,
        True,
        0,
        -1,
        60,
        1.5,
        10**30,
        "",
        "ja",
        "../x",
        "\0",
        [],
        {},
        [[0]] * 5,
        "abcde",
    ]
    values += [[0, 5, 5, 5, 5], [2, 0, 999, 0, 999], [1, 0, 999, 999, 0], [0, 0, 1e9, 0, 999]]
    texts = ["", "[]", "null", "{", "[" * 5000]
    for _ in range(400):
        changes = {key: rng.choice(values) for key in rng.sample(sorted(settings.defaults()), 1)}
        texts.append(json.dumps(settings.defaults() | changes))
    accepted = 0
    for number, text in enumerate(texts):
        messages = []
        storage = Storage(messages.append, str(tmp_path / str(number)))
        storage.save("settings", 1, text)
        loaded = storage.read("settings", 1, settings.parse)
        assert (loaded is None) == bool(messages)
        if loaded:
            accepted += 1
            assert loaded["brightness"] in settings.BRIGHTNESSES
            x, y = to_screen((4095, 0), loaded["calibration"] or (0, 0, 4095, 0, 4095), 0)
            assert 0 <= x < 240 and 0 <= y < 320
    assert 20 < accepted < 200


@pytest.mark.parametrize("game", ["gone", "../games/dice", "\0", "dice/"])
def test_settings_that_name_no_installed_game_open_the_launcher(switch_on, saves, game):
    (saves / "settings.txt").write_bytes(files.seal("settings", 1, json.dumps({"game": game})))
    assert switch_on().state()["screen"] == "launcher"


@pytest.mark.parametrize("method", ["read", "load"])
@pytest.mark.parametrize("fault", [lambda text: text.moves, lambda text: text + 1, lambda: None])
def test_a_fault_in_a_parser_is_not_blamed_on_the_file(tmp_path, method, fault):
    messages = []
    storage = Storage(messages.append, str(tmp_path))
    storage.save("game", 1, "[1, 2]")
    with pytest.raises((AttributeError, TypeError)):
        getattr(storage, method)("game", 1, fault)
    assert (messages, [path.name for path in tmp_path.iterdir()]) == ([], ["game.txt"])


@pytest.mark.parametrize("text", ["5", "null", "[1]", "[1, 99]", '{"a": 1}', "[" * 5000, "junk"])
def test_a_parser_written_as_the_released_dice_game_s_still_refuses(repository, tmp_path, text):
    parse = runpy.run_path(str(repository / "host_tests/released/dice/app.py"))["parse"]
    storage = Storage(print, str(tmp_path))
    storage.save("dice", 1, text)
    assert storage.load("dice", 1, parse) is None
    assert [path.name for path in tmp_path.iterdir()] == ["dice.damaged-1.txt"]
