"""The palette of map.spr. Every province has inks of its own, so conquest only changes colours."""

from micropython import const

SEA_COLOUR = const(0x1B2F4A)

# Ink 0 is clear, and shows the open sea.
SHALLOWS = const(1)
SHORE = const(2)
BORDER = const(3)
ISLET = const(4)
CROSSING = const(5)
FIRST_PROVINCE = const(6)

PER_PROVINCE = const(3)
FILL = const(0)
RIM = const(1)  # Just inside the border, where a highlight goes.
EDGE = const(2)  # Partly under the border's line.
