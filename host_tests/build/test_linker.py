"""Linked and paged firmware must do on real MicroPython what its source does."""

import dataclasses
import subprocess

import pytest

from tenohira_tools.boards import load_board
from tenohira_tools.build.linker import Linker
from tenohira_tools.build.mpy_file import read_contents
from tenohira_tools.build.packs import stored_as
from tenohira_tools.build.pages import take_pages
from tenohira_tools.build.source import Source
from tenohira_tools.errors import ToolError
from tenohira_tools.paths import BOARD_SCRIPTS, FIRMWARE_PACKAGE

PROGRAM = {
    "tenohira/paging.py": (FIRMWARE_PACKAGE / "paging.py").read_text(),
    "tenohira/parts/__init__.py": "",
    "tenohira/parts/base.py": """
class Refusal(ValueError):
    pass

class Base:
    def __init__(self, first):
        self.words = [first]
""",
    "tenohira/parts/child.py": '''"""A module with pages."""
from micropython import const
from tenohira.paging import paged
from . import base
from .base import Base, Refusal

_MARK = const(b"!")
_ONLY_IN_A_PAGE = "a sentence that only paged code needs"
DEFAULT = "default"

def _shared(word):
    return word.upper()

def _helper(word):
    return _shared(word) + _ONLY_IN_A_PAGE[:1]

class Child(Base):
    @paged
    def __init__(self, word=DEFAULT, *, times=1):
        super().__init__(_helper(word))
        self.words += [_MARK for _ in range(times)]

    @property
    @paged
    def count(self):
        return len(self.words), base.Base is Base

    def shout(self):
        return _shared("x"), describe(self)

@paged
def describe(child):
    if not child.words:
        raise Refusal("empty")
    return child.count
''',
}
SCRIPT = b"""
import sys, tenohira
from tenohira.parts.base import Refusal
from tenohira.parts.child import Child, describe
child = Child(times=2)
tenohira.forget("tenohira.parts.child")
print(child.words, child.shout(), Child("b").words)
child.words = []
try:
    describe(child)
except Refusal as error:
    sys.print_exception(error)
"""


# Ctrl-C arrives in the view's `stat`: for the loader, for a script's import, and for `exists`.
INTERRUPTED = b"""
import tenohira
from tenohira.files import exists

def interrupt(*_):
    raise KeyboardInterrupt

def attempt(action, after=0, usual=tenohira.crc32):
    calls = [interrupt] + [usual] * after
    tenohira.crc32 = lambda data: (calls.pop() if calls else usual)(data)
    try:
        action()
    except KeyboardInterrupt:
        print("stopped")

attempt(lambda: tenohira._import(type("Pack", (), {"__bool__": interrupt})()))
for after in range(3):
    attempt(lambda: __import__("tenohira.parts.child"), after)
attempt(lambda: exists("/t/parts/child.mpy"))
"""


def link(program, heap, script):
    originals = {path: text.encode() for path, text in program.items()}
    sources = {each.module: each for each in map(Source, originals, originals.values())}
    scripts = [script, (BOARD_SCRIPTS / "unpacker.py").read_bytes()]
    board = dataclasses.replace(load_board("unix"), heap_bytes=heap)
    linker = Linker(board, "x64", sources, [Source("script.py", text) for text in scripts])
    return linker, {stored_as(path): data for path, data in linker.files().items()}


def run(micropython, folder, files, script=SCRIPT):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    result = subprocess.run([micropython, "-c", script], cwd=folder, capture_output=True)
    assert result.stderr == b""
    return result.stdout.decode()


@pytest.mark.parametrize("heap, resident", [(135_000, False), (229_824, False), (447_000, True)])
def test_a_linked_program_does_the_same(micropython, tmp_path, heap, resident):
    originals = {path: text.encode() for path, text in PROGRAM.items()}
    linker, linked = link(PROGRAM, heap, SCRIPT)
    originals["tenohira/__init__.py"] = (FIRMWARE_PACKAGE / "__init__.py").read_bytes()

    for name, files in ("plain", originals), ("linked", linked):
        printed = run(micropython, tmp_path / name, files)
        assert printed.startswith("['DEFAULTa', b'!', b'!'] ('X', (3, True)) ['Ba', b'!']\n")
        assert "line 34" in printed and printed.endswith("Refusal: empty\n")
    module = linker.modules["tenohira/parts/child.mpy"]
    assert (b"a sentence that only" in module) == resident
    assert not [name for name in read_contents(module).names if b"." in name]
    assert linker.load_order("tenohira/parts/child.mpy") == ["tenohira.parts.base"]


@pytest.mark.parametrize("heap, functions", [(135_000, 2), (229_824, 3)])
def test_pages_without_stubs_are_called_as_their_source_is(micropython, tmp_path, heap, functions):
    dealing = """
from tenohira.paging import paged
_left = [52]
@paged
def deal(count, spare=0):
    _left[0] -= count + spare
    return _left[0] if count < 2 else deal(count - 1)
class Hand:
    @paged
    def __init__(self, size, *, hidden=False):
        self.cards = deal(size), hidden
    @paged
    def show(self, more):
        return self.cards, more
"""
    table = """
from tenohira import dealing
from tenohira.dealing import Hand, deal as give
def play():
    action = Hand(2, hidden=True).show
    print(give(1, spare=3), dealing.deal(1), action(more=1), action(2), hasattr(Hand(1), "no"))
"""
    script = b"from tenohira.table import play; play()"
    program = PROGRAM | {"tenohira/dealing.py": dealing, "tenohira/table.py": table}
    linker, linked = link(program, heap, script)
    printed = run(micropython, tmp_path, linked, script)
    assert printed == "45 44 ((49, True), 1) ((49, True), 2) False\n"
    # The module's body and the class's, and on a Pico the stub of the method that is held.
    assert len(read_contents(linker.modules["tenohira/dealing.mpy"]).bytecode) == functions


def test_wordings_are_read_from_flash_except_by_painters(micropython, tmp_path):
    text = """
from tenohira.ui.language import tr
TITLE = tr("At the top", "表題")
def score(): return tr("%d points " "so far", "%d点") % 3
def draw(): return tr("In a painter", "描画")
"""
    script = b"""
from tenohira.ui.language import set_language
from tenohira.words import TITLE, draw, score
print(TITLE, score(), draw())
set_language("ja")
print(score(), draw())
"""
    language = (FIRMWARE_PACKAGE / "ui/language.py").read_text()
    program = {
        "tenohira/ui/__init__.py": "",
        "tenohira/ui/language.py": language,
        "tenohira/words.py": text,
    }
    linker, linked = link(program, 229_824, script)
    printed = run(micropython, tmp_path, linked, script)
    assert printed == "At the top 3 points so far In a painter\n3点 描画\n"
    kept = read_contents(linker.modules["tenohira/words.mpy"]).strings
    assert kept == [b"In a painter", "描画".encode()]


def test_ctrl_c_is_not_lost_while_a_module_is_looked_for(micropython, tmp_path):
    program = PROGRAM | {"tenohira/files.py": (FIRMWARE_PACKAGE / "files.py").read_text()}
    _, linked = link(program, 229_824, INTERRUPTED)
    assert run(micropython, tmp_path, linked, INTERRUPTED) == "stopped\n" * 5


@pytest.mark.parametrize("body", ["return lambda: 1", "yield", "global count"])
def test_a_page_that_would_outlast_its_call_or_keep_its_own_global_is_refused(body):
    text = f"import sys\n@paged\ndef function():\n    {body}\n".encode()
    with pytest.raises(ToolError, match="rules.py, line 4: a paged function cannot have"):
        take_pages(text, "rules.py", len)
