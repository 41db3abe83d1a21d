"""Fonts and line breaking."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tenohira.ui import theme
from tenohira.ui.font import BODY, LARGE, SMALL
from tenohira.ui.wrap import wrap
from tenohira_tools.assets import fonts, typefaces
from tenohira_tools.errors import ToolError


def ink(paper, text, font=BODY):
    paper.canvas.damaged = 0
    paper.canvas.invalidate(0, 0, 240, 24)
    return paper.flush(lambda canvas: canvas.text(text, 2, 0, theme.WHITE, font))[:24]


@pytest.mark.parametrize("font", [SMALL, BODY, LARGE], ids=["small", "body", "large"])
def test_every_character_of_the_firmware_has_a_glyph(font):
    missing = [each for each in fonts.repertoires()[font.face] if not fonts.has_glyph(font, each)]
    assert not missing, "run python -m tenohira_tools.assets.fonts"


def test_the_fonts_keep_to_their_flash_budget():
    assert fonts.FONT_FILE.stat().st_size < 250_000


def test_text_looks_like_the_typeface(paper):
    try:
        typeface = typefaces.noto("Sans", "Bold", 18)
    except ToolError:
        pytest.skip("Noto Sans CJK is not installed")
    expected = Image.new("L", (240, 24))
    ImageDraw.Draw(expected).text((2, 18), "日本語", 255, typeface, "ls")
    green = ink(paper, "日本語", LARGE).byteswap() >> 5 & 63
    assert np.abs(green / 63 - np.asarray(expected) / 255).max() < 0.26


@pytest.mark.parametrize("character", ["鬱", "😀", "\x00", "\n", "\x85", "한"])
def test_a_missing_character_shows_as_the_placeholder(paper, character):
    assert ink(paper, "\ufffd").any()
    assert (ink(paper, f"a{character}b") == ink(paper, "a\ufffdb")).all()


def test_glyphs_stay_right_when_the_cache_overflows(paper):
    before = ink(paper, "羽生 Habu")
    kanji = sorted(fonts.repertoires()[BODY.face])[1000:1200]
    for start in range(0, len(kanji), 17):
        ink(paper, "".join(kanji[start : start + 17]))
    assert (ink(paper, "羽生 Habu") == before).all()


def test_a_line_longer_than_the_screen_is_drawn_to_its_edge(paper):
    assert ink(paper, "i" * 5000, SMALL)[:, 236:].any()
    assert BODY.width("歩" * 5000) == 13 * 5000


def test_fit_cuts_only_what_is_too_wide():
    assert BODY.fit("羽生善治", 52) == "羽生善治"
    assert BODY.fit("羽生善治", 51) == "羽生善…"


def test_wrap_breaks_at_spaces_and_never_before_a_full_stop():
    assert wrap("one two three\nfour", BODY, BODY.width("one two th")) == [
        "one two",
        "three",
        "four",
    ]
    assert wrap("王手です。次", BODY, 4 * 13) == ["王手で", "す。次"]
    assert wrap("先手は▲７六歩", BODY, 4 * 13) == ["先手は", "▲７六歩"]


def test_wrap_loses_nothing_and_overflows_nothing():
    rng = random.Random(1)
    for _ in range(300):
        text = "".join(rng.choices("aWi  。「歩😀-\n", k=rng.randrange(60)))
        width = rng.randrange(13, 120)
        lines = wrap(text, BODY, width)
        assert all(BODY.width(line) <= width for line in lines)
        assert "".join("".join(lines).split()) == "".join(text.split())
