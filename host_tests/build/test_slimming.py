"""What the build does to save heap must not change what a program does on real MicroPython."""

import subprocess

import pytest

from tenohira_tools.build.compiler import compile_module
from tenohira_tools.build.constants import fold_constants
from tenohira_tools.build.mpy_file import keep_first_lines, read_contents, rename, with_a_constant
from tenohira_tools.build.names import BUILT_IN_NAMES, short_names
from tenohira_tools.build.source import Source
from tenohira_tools.build.strings import pad_short_strings, unpad_strings
from tenohira_tools.errors import ToolError

PROGRAM = {
    "tenohira/__init__.py": "",
    "tenohira/codes.py": """
from micropython import const
PAWN = const(1)
_SHIFT = const(2)
ROOK = const(-(PAWN << _SHIFT))
SPOKEN = const(7)
BY_NAME = const(8)
TABLE = (PAWN, ROOK)
""",
    "tenohira/base.py": """
class Base:
    def __init__(self):
        self._count = 1
    def _hook(self):
        return "base"
    def describe(self):
        return self._hook(), self._count
""",
    "tenohira/app.py": """
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
from tenohira import codes
from tenohira.base import Base
from .codes import (
    PAWN as FOOT,
    SPOKEN,
    TABLE,
)

class Child(Base):
    def __init__(self):
        super().__init__()
        self._another = 2
        self._fetched = 3
    def _hook(self):
        return "child", self._another, getattr(self, "_fetched")

def _power(_keyword=FOOT):
    return "歩", codes.ROOK ** _keyword

print(Child().describe(), _power(_keyword=2), TABLE, f"{SPOKEN}", getattr(codes, "BY_NAME"))
raise ValueError(FOOT)
""",
}


def run(micropython, folder, files):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    command = [micropython, "-c", "import tenohira.app"]
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    return result.stdout + result.stderr


def test_a_slimmed_program_does_the_same_with_fewer_names(micropython, tmp_path):
    originals = {path: text.encode() for path, text in PROGRAM.items()}
    sources = [Source(path, text) for path, text in originals.items()]
    fold_constants({source.module: source for source in sources})
    spellings = short_names(sources)
    slimmed = {
        source.path[:-2] + "mpy": rename(
            compile_module(source.text(), source.path, "x64"), spellings
        )
        for source in sources
    }

    expected = run(micropython, tmp_path / "plain", originals)
    assert "(('child', 2, 3), 1) ('歩', 16) (1, -4) 7 8" in expected
    assert "line 25" in expected
    assert run(micropython, tmp_path / "slimmed", slimmed) == expected
    names = {name for mpy in slimmed.values() for name in read_contents(mpy).names}
    assert not names & {
        b"PAWN",
        b"FOOT",
        b"ROOK",
        b"_hook",
        b"_count",
        b"describe",
        b"Base",
        b"TYPE_CHECKING",
        b"Any",
    }


GAME = """
class Die:
    def __init__(self, spots=1, *, faces=6):
        self.spots, self.faces, self.label = spots, faces, "spots"
def roll(first, loaded=0, start=0):
    return Die(faces=first + loaded, spots=start)
die = roll(2, start=1, loaded=3)
print(die.spots, die.faces, die.label, getattr(die, "faces"), sorted([1, 2], reverse=True))
"""


@pytest.mark.parametrize(
    "more, kept",
    [
        ("", set()),
        ("k = 1\nprint('k', k, f\"{'spots'}\")", {"spots"}),
        ("a_rather_long_name = 1\nprint('a_rather_long_name', a_rather_long_name)", set()),
        ("print(getattr(die, die.label))", {"spots"}),
        ("look = getattr\nprint(look(die, die.label))", {"spots"}),
        ("print(die.__dict__[die.label])", {"spots"}),
        ("print(Die(**{die.label: 4}).spots)", {"spots"}),
        ("print(dict(loaded=1), '{spots}'.format(spots=2))", {"loaded", "spots"}),
        ("def relay(**given): return given\nprint(relay(loaded=1))", {"loaded"}),
        ("again = roll\nprint(again(1, loaded=1).faces)", {"loaded"}),
    ],
)
def test_a_game_keeps_only_the_names_that_a_string_may_stand_for(
    micropython, tmp_path, more, kept
):
    text = (GAME + more).encode()
    source = Source("tenohira/games/dice/app.py", text)
    spellings = short_names([source])
    assert {"spots", "loaded", "label"} - spellings.keys() == kept
    pad_short_strings(source)
    mpy = rename(unpad_strings(compile_module(source.text(), "app", "x64")), spellings)
    expected = run(micropython, tmp_path / "plain", {"tenohira/app.py": text})
    assert expected.startswith("1 5 spots 5 [2, 1]") and "Error" not in expected
    assert run(micropython, tmp_path / "slimmed", {"tenohira/app.mpy": mpy}) == expected


SET_FROM_OUTSIDE = b"""
class Clock:
    banked = 0
    def __init__(self):
        self.main, self.turn = 1, 2
class Match:
    def __init__(self):
        self.clock, self.turn, self.seed = Clock(), 3, 4
match = Match()
match.clock.banked, match.turn = 5, 6
print(match.clock.main, match.clock.turn, match.clock.banked, match.turn, match.seed)
"""


@pytest.mark.parametrize("game, kept", [("shogi", set()), ("dice", {"banked", "turn"})])
def test_only_shogis_attributes_are_respelt_when_set_from_outside(
    micropython, tmp_path, game, kept
):
    source = Source(f"tenohira/games/{game}/app.py", SET_FROM_OUTSIDE)
    spellings = short_names([source])
    assert {"banked", "turn", "seed"} - spellings.keys() == kept
    mpy = rename(compile_module(source.text(), "app", "x64"), spellings)
    assert run(micropython, tmp_path, {"tenohira/app.mpy": mpy}) == "1 2 5 6 4\n"


def test_short_strings_do_the_same_without_becoming_names(micropython, tmp_path):
    text = """
class Piece:
    rank = 3
print("pawn", "歩兵")
PAIRS = (("rook", "飛車"), (b"bytes", 1.5, None, 1 << 70), "longer than ten bytes")
print(PAIRS, getattr(Piece, "rank"), {"key": 1}["k" + "ey"], dict(**{"side": 0}), f"at {2}!")
""".encode()
    source = Source("tenohira/app.py", text)
    pad_short_strings(source)
    mpy = unpad_strings(compile_module(source.text(), "app", "x64"))

    expected = run(micropython, tmp_path / "plain", {"tenohira/app.py": text})
    assert "'longer than ten bytes') 3 1 {'side': 0} at 2!" in expected
    assert run(micropython, tmp_path / "slimmed", {"tenohira/app.mpy": mpy}) == expected
    short = {"pawn", "歩兵", "side"}
    for module, named in ((compile_module(text, "app", "x64"), short), (mpy, set())):
        assert short & {name.decode() for name in read_contents(module).names} == named


def test_a_function_cut_to_its_first_line_does_the_same(micropython, tmp_path):
    lines = "".join(f"    a += {number}\n" for number in range(100))
    text = f"""
def long(a, b, c, d, e, *, f=1, g=2):
    b += 1
{lines}
    return lambda: a + b + g
def fail():
    print(long(1, 2, 3, 4, 5, g=3)())
    raise ValueError
fail()
""".encode()
    whole = compile_module(text, "app", "x64")
    printed = [
        run(micropython, tmp_path / str(len(mpy)), {"tenohira/app.mpy": mpy})
        for mpy in (whole, keep_first_lines(whole))
    ]
    assert printed[0].startswith("4957\n") and "line 108, in fail" in printed[0]
    assert printed[1].startswith("4957\n") and "line 107, in fail" in printed[1]
    assert len(whole) - len(keep_first_lines(whole)) > 100


def test_names_that_are_respelt_alike_share_an_entry(micropython, tmp_path):
    """With 200 of them some take two bytes, between jumps, closures and a handler."""
    body = """
    def inner(by=step):
        return by + total
    for step in range(1, 4):
        try:
            if step == 2:
                continue
            total += inner() + step
        finally:
            total += 1
    return total
"""
    text = "".join(
        f"class Kind{n}:\n  def count{n}(self, total{n}, step=0):\n    total = total{n}{body}"
        f"print(Kind{n}().count{n}({n}), end=' ')\n"
        for n in range(70)
    ).encode()
    whole = compile_module(text, "app", "x64")
    merged = rename(whole, short_names([Source("tenohira/app.py", text)]))
    expected = run(micropython, tmp_path / "plain", {"tenohira/app.mpy": whole})
    assert expected.startswith("10 14 18 ")
    assert run(micropython, tmp_path / "merged", {"tenohira/app.mpy": merged}) == expected
    assert len(read_contents(whole).names) > 200 > 100 > len(read_contents(merged).names)


def test_no_module_is_left_with_an_empty_table_of_constants(micropython, tmp_path):
    bare = compile_module(b"print(6 * 7)", "app", "x64")
    filled = with_a_constant(bare)
    assert (bare[5], filled[5]) == (0, 1) and with_a_constant(filled) == filled
    assert run(micropython, tmp_path, {"tenohira/app.mpy": filled}) == "42\n"


def test_unrelated_modules_share_spellings():
    sources = [
        Source(f"tenohira/{n}_file.py", f"def {n}(): pass".encode()) for n in ("one", "two")
    ]
    assert short_names(sources) == {"one": "a", "two": "a"}


def test_a_constant_that_is_assigned_to_is_refused():
    source = Source("a.py", b"LIMIT = const(1)\ndef change():\n    LIMIT = 2\n")
    with pytest.raises(ToolError, match="a.py, line 3: the constant LIMIT"):
        fold_constants({"a": source})


def test_what_micropython_cannot_compile_is_named():
    with pytest.raises(ToolError, match=r"refused games.new: .*line 2.*SyntaxError"):
        compile_module(b"x = 1\nmatch x:\n    case 1: pass\n", "games.new", "armv6m")


def test_no_attribute_of_micropythons_own_objects_can_be_respelt(micropython):
    script = """
import array, collections, framebuf, io
types = [str, bytes, bytearray, memoryview, int, float, list, tuple, dict, set, property]
types += [array.array, collections.deque, framebuf.FrameBuffer, io.BytesIO, io.StringIO]
for owner in types + [range(1), OSError(1), (x for x in ()), open("/dev/null", "rb")]:
    print(*dir(owner))
"""
    names = subprocess.check_output([micropython, "-c", script], text=True).split()
    assert len(names) > 200
    assert {name for name in names if not name.startswith("__")} <= BUILT_IN_NAMES
