"""The ILI9341 display controller."""

from tenohira.drivers.panel import Panel


class ILI9341(Panel):
    UPRIGHT = 0x48  # MX and BGR.
    REGISTERS = (
        b"\xc0\x23",  # Power control 1.
        b"\xc1\x10",  # Power control 2.
        b"\xc5\x3e\x28",  # VCOM control 1.
        b"\xc7\x86",  # VCOM control 2.
        b"\xb1\x00\x18",  # Frame rate.
        b"\xb6\x08\x82\x27",  # Display function.
        b"\x26\x01",  # Gamma curve.
    )
