"""The colours and sizes that every screen shares."""


def rgb(colour: int) -> int:
    """Turn 0xRRGGBB into RGB565 with its bytes exchanged, as the panel wants it in memory."""
    packed = colour >> 8 & 0xF800 | colour >> 5 & 0x07E0 | colour >> 3 & 0x001F
    return (packed & 0xFF) << 8 | packed >> 8


BACKGROUND = rgb(0x211C18)
PANEL = rgb(0x312821)
BUTTON = rgb(0x423831)
PRESSED = rgb(0x7A6848)
LINE = rgb(0x5C5244)
TEXT = rgb(0xF0E9DC)
MUTED = rgb(0xB8AE9E)
DISABLED = rgb(0x756C60)
ACCENT = rgb(0xF2CC60)
WOOD = rgb(0xDCAE5E)
INK = rgb(0x1A140C)
PAPER = rgb(0xFAEEC8)
RED = rgb(0xDE1E1A)
BLUE = rgb(0x1C55D9)
GREEN = rgb(0x4CAF58)
WHITE = 0xFFFF
BLACK = 0

BAR = 28  # the height of a title bar or a row of buttons: 5 mm
