"""Imports run one way: main, shell, views, ui; views, opponents, rules; boards, drivers."""

import ast
import os
import re
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import pytest

from tenohira_tools.paths import BOARDS, FIRMWARE_PACKAGE, MAIN_SCRIPT

HARDWARE = {"machine", "esp32", "rp2", "board"}
PURE = {"micropython", "array", "struct", "json", "binascii", "math"}
IN_MICROPYTHON = PURE | HARDWARE | {"framebuf", "gc", "io", "os", "sys", "time", "uctypes"}
PURE_SHARED = {
    "tenohira.rng",
    "tenohira.checks",
    "tenohira.pointers",
    "tenohira.paging",
    "tenohira.heap",
}
# A game's modules with these names are its rules or its opponent, with all that they import.
RULES = {"rules", "game", "position", "field", "world", "realm"}
OPPONENTS = {"opponent", "opponents", "rival", "driver", "mate"}
# The one exception: the engine's weights are too large for a module, so this reads them in.
WEIGHTS_READER = "tenohira.games.shogi.engine.weights_file"
KERNEL = "tenohira.games.shogi.engine.kernel"
LAYERS = {"drivers": {"drivers"}, "ui": {"ui"}, "shell": {"shell", "ui"}, "games": {"games", "ui"}}
LAYERS["former"] = {"former", "games", "shell", "ui"}


def module_name(path):
    parts = path.relative_to(FIRMWARE_PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


PATHS = {module_name(path): path for path in FIRMWARE_PACKAGE.rglob("*.py")}
# The kernel's sources never go on a board, and its translator holds them to a stricter subset.
SHIPPED = [name for name in PATHS if not name.startswith(KERNEL)]
GAME_MODULES = [name for name in SHIPPED if name.startswith("tenohira.games.")]


def imports_in(node, package):
    """Yield what a piece of source imports when it runs."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        for child in node.orelse:
            yield from imports_in(child, package)
    elif isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        names = (f"{module}.{alias.name}" for alias in node.names)
        yield from (name if name in PATHS else module for name in names)
    else:
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child, package)


@cache
def imports(path):
    package = ".".join(Path(os.path.relpath(path.parent, FIRMWARE_PACKAGE.parent)).parts)
    return set(imports_in(ast.parse(path.read_bytes()), package))


def reach(name):
    """Return everything that a module imports, however indirectly."""
    found, waiting = set(), [name]
    while waiting:
        new = imports(PATHS[waiting.pop()]) - found - {WEIGHTS_READER}
        found |= new
        waiting += new.intersection(SHIPPED) - PURE_SHARED
    return found


def layer(name):
    parts = name.split(".")
    return parts[1] if parts[0] == "tenohira" and parts[1:] and parts[1] in LAYERS else None


def pairs(names):
    return [(name, target) for name in names for target in sorted(imports(PATHS[name]))]


def test_the_firmware_imports_only_itself_and_what_micropython_has():
    outside = [pair for pair in pairs(SHIPPED) if pair[1] not in PATHS.keys() | IN_MICROPYTHON]
    assert outside == []


def test_each_layer_imports_only_those_below_it():
    allowed = {name: LAYERS.get(layer(name), set()) | {None} for name in PATHS}
    assert [pair for pair in pairs(PATHS) if layer(pair[1]) not in allowed[pair[0]]] == []


def test_only_drivers_and_boards_touch_the_hardware():
    others = [name for name in PATHS if layer(name) != "drivers"]
    assert [pair for pair in pairs(others) if pair[1] in HARDWARE] == []


def test_main_imports_the_shell_and_boards_import_drivers():
    assert {layer(name) for name in imports(MAIN_SCRIPT)} == {"shell"}
    on_boards = {name for path in BOARDS.rglob("*.py") for name in imports(path)}
    assert {layer(name) for name in on_boards if name.startswith("tenohira")} == {"drivers"}


def test_no_game_imports_another_and_the_launcher_s_part_imports_nothing():
    crossing = [pair for pair in pairs(GAME_MODULES) if layer(pair[1]) == "games"]
    assert [(a, b) for a, b in crossing if a.split(".")[2] != b.split(".")[2]] == []
    assert pairs(name for name in GAME_MODULES if name.count(".") == 2) == []


@pytest.mark.parametrize("game", sorted({name.split(".")[2] for name in GAME_MODULES}))
def test_rules_and_opponents_know_no_screen_clock_or_file(game):
    own = [name for name in GAME_MODULES if name.split(".")[2] == game]
    rules = [name for name in own if name.rpartition(".")[2] in RULES]
    opponents = [name for name in own if name.rpartition(".")[2] in OPPONENTS]
    assert rules, "name the game's rules module `rules`"
    for name in rules + opponents:
        assert {each for each in reach(name) if layer(each) != "games"} <= PURE | PURE_SHARED, name
        for module in {name} | reach(name).intersection(own):
            assert not re.search(r"(?<![\w.])open\(", PATHS[module].read_text("utf-8")), module
    assert [name for name in rules if reach(name).intersection(opponents)] == []


def test_a_game_s_native_modules_can_be_kept_without_the_rest_of_it():
    native = [name for name in GAME_MODULES if b"@micropython.viper" in PATHS[name].read_bytes()]
    assert native
    kept = {"micropython", "tenohira.pointers", "tenohira.ui.pixels"}
    assert [pair for pair in pairs(native) if pair[1] not in kept] == []
