"""The colours of an inaccuracy, a mistake and a blunder."""

from tenohira.ui.theme import rgb

GRADE_COLOURS = (rgb(0x7FB8FF), rgb(0xFF9A30), rgb(0xFF5A48))
