"""The ST7789 display controller."""

from tenohira.drivers.panel import Panel


class ST7789(Panel):
    # LCMCTRL flips colour order, inversion and mirroring behind MADCTL's back, so pin it.
    REGISTERS = (b"\xc0\x2c",)
