"""The list of pages fits the firmware, and pages do on MicroPython what their source does."""

import dataclasses
import subprocess

import pytest

from tenohira_tools.boards import load_board
from tenohira_tools.build.functions import callers_in_sight
from tenohira_tools.build.image import image_for
from tenohira_tools.build.methods import without_need_of_stubs
from tenohira_tools.build.pages import PAGED_LIST
from tenohira_tools.build.source import Source
from tenohira_tools.census.calls import Calls
from tenohira_tools.census.choice import (
    MOST_STACK_BYTES,
    firmware_sources,
    stack_bytes,
    stubless_in,
)
from tenohira_tools.census.tour import scripted_tour

LISTED = set(PAGED_LIST.read_text().split())
REMEDY = "run `python -m tenohira_tools.census`"


def test_nothing_paged_is_polled_or_paints_or_overfills_the_stack():
    calls = Calls()
    scripted_tour(calls, "pico-restouch")
    hot = calls.polled() | calls.painters() | calls.under_lock
    assert {"tenohira.shell.shell:Shell._may_interrupt", "tenohira.ui.canvas:Canvas.text"} <= hot
    assert LISTED & hot == set(), REMEDY
    stubless = stubless_in(firmware_sources())
    deepest = max(stack_bytes(stack, LISTED, stubless) for stack in calls.stacks)
    assert deepest <= MOST_STACK_BYTES, REMEDY


def test_every_page_can_be_read_in(micropython, tmp_path):
    image = image_for(dataclasses.replace(load_board("unix"), heap_bytes=200_000))
    image.write(tmp_path)
    places = [(name.split(":")[0], place) for name, place in image.page_places.items()]
    assert len(places) > 300
    script = f"""
import machine, tenohira
for module, place in {places}:
    assert callable(tenohira.page_in(place, tenohira.load(module).__dict__)), module
"""
    command = [micropython, "-X", "heapsize=4M", "-c", script]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_a_method_keeps_its_stub_wherever_a_miss_on_an_instance_would_not_find_it():
    text = """
class Base:
    def plain(self): pass
    def overridden(self): pass
    def extended(self): pass
class Child(Base):
    def __init__(self): pass
    def own(self): pass
    def overridden(self): pass
    def extended(self): super().extended()
    def aliased(self): pass
    alias = aliased
    def unbound(self): pass
    @property
    def decorated(self): pass
    def held(self): pass
Child.unbound(Child())
Child().own()
action = Child().held
"""
    found = without_need_of_stubs([Source("game.py", text.encode())])
    assert found == {"game:Base.plain", "game:Base.overridden", "game:Child.own"}


@pytest.mark.parametrize(
    "use",
    [
        "class Mine(Screen):\n def go(self): super(Mine, self).resume()",
        "class Mine(Screen):\n def go(self): type(self).resume(self)",
        "from ui import Screen as Base\nclass Mine(Base):\n def go(self): Base.resume(self)",
        "from ui import Dialog as Base\nclass Mixin: pass\nclass Mine(Mixin, Base): pass",
        "class Mine(Dialog):\n def __getattr__(self, name): return getattr(self.game, name)",
    ],
)
def test_a_game_s_way_of_subclassing_can_bring_a_stub_back(use):
    ui = Source("ui.py", b"class Screen:\n def resume(self): pass\nclass Dialog(Screen): pass")
    assert "ui:Screen.resume" in without_need_of_stubs([ui])
    assert "ui:Screen.resume" not in without_need_of_stubs([ui, Source("game.py", use.encode())])


@pytest.mark.parametrize(
    "use, calls",
    [
        ("from rules import deal\ndeal(deal())", 2),
        ("from rules import deal as give\ngive()\nself.deal", 1),
        ("from game import rules\nrules.deal()", None),
        ("from rules import deal\naction = deal", None),
        ("from rules import deal\ndef play(deal): deal()", None),
        ("from rules import deal\ndeal = len\ndeal()", None),
        ("from rules import deal\nfrom other import deal\ndeal()", None),
        ("from passer_on import deal\ndeal()", None),
        ("load('rules').deal()", None),
        ("from rules import deal\nprint(f'{deal()}')", None),
    ],
)
def test_a_function_keeps_its_stub_unless_all_its_callers_are_in_sight(use, calls):
    sources = [Source("rules.py", b"def deal(): pass"), Source("game.py", use.encode())]
    found = callers_in_sight(sources, ())
    assert {name: len(each) for name, each in found.items() if "deal" in name} == (
        {"rules:deal": calls} if calls else {}
    )
    assert "rules:deal" not in callers_in_sight(sources, {"deal"})
