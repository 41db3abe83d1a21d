"""The map, the crests, the castles and the arrows."""

import struct

from micropython import const

from tenohira.files import beside
from tenohira.games.kunitori import clans, inks
from tenohira.ui import theme
from tenohira.ui.sprites import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SEA = theme.rgb(inks.SEA_COLOUR)

_FREE_LAND = const(0xC4BBA6)
_OPAQUE = const(32)


def colour_of(clan: int) -> int:
    return _FREE_LAND if clan == clans.NOBODY else clans.COLOURS[clan]


class Art:
    def __init__(self, buffers: "Sequence[bytearray]") -> None:
        self.crests = Sheet(beside(__file__, "crests.spr"))
        self.crests.load(buffers[0])
        self.castles = Sheet(beside(__file__, "castles.spr"))
        self.castles.load(buffers[2])
        self.arrows = Sheet(beside(__file__, "arrows.spr"))
        self.arrows.load(buffers[1])
        self.map = Sheet(beside(__file__, "map.spr"))
        self.map.palette = self._palette = bytearray(self.map.palette)  # type: ignore[assignment, unused-ignore]
        self._set(inks.SHALLOWS, 0x27456A)
        self._set(inks.SHORE, 0x1E3048)
        self._set(inks.BORDER, 0x2A2620)
        self._set(inks.ISLET, 0x8C8878)
        self._set(inks.CROSSING, 0xFAEEC8)

    def paint(self, province: int, clan: int, rim: int) -> None:
        """Give a province its clan's colour, and a rim of another unless that is 0."""
        first = inks.FIRST_PROVINCE + province * inks.PER_PROVINCE
        colour = colour_of(clan)
        self._set(first + inks.FILL, colour)
        self._set(first + inks.RIM, rim or colour - (colour >> 4 & 0x0F0F0F))
        self._set(first + inks.EDGE, rim or (colour >> 1 & 0x7F7F7F) + 0x101010)

    def province_at(self, x: int, y: int) -> int:
        """The province that a pixel belongs to, or a negative number for sea and borders."""
        ink = bytearray(1)
        self.map.read(y * self.map.width + x, memoryview(ink))
        return (ink[0] - inks.FIRST_PROVINCE) // inks.PER_PROVINCE

    def _set(self, ink: int, colour: int) -> None:
        struct.pack_into("<HH", self._palette, 4 * ink, theme.rgb(colour), _OPAQUE)
