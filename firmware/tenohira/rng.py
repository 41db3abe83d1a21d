"""Seeded random numbers that are the same on CPython and on MicroPython.

Every intermediate value stays under 2**30, so a 32-bit board never makes a big integer.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    Item = TypeVar("Item")

_RANGE = const(0x8000)
_HALF = const(0x7FFF)
# Multiply-with-carry in base 2**15. _MULTIPLIER * 2**15 - 1 is a safe prime, which makes the
# period half of that: about 537 million.
_MULTIPLIER = const(32_760)
_MODULUS = const(_MULTIPLIER * _RANGE - 1)


class Random:
    """A generator whose whole state is the integer `state`."""

    def __init__(self, seed: int) -> None:
        state = seed % _MODULUS
        # The generator is linear, so neighbouring seeds would give related sequences.
        for _ in range(4):
            state ^= state >> 13
            state = (state & _HALF) * 25_173 + (state >> 15) + 13_849
        self.state = state % (_MODULUS - 1) + 1

    def restore(self, state: object) -> None:
        """Continue from a saved `state`. One that would never change is a ValueError."""
        if type(state) is not int or not 0 < state < _MODULUS:
            raise ValueError("not a generator's state")
        self.state = state

    def below(self, limit: int) -> int:
        """Return one of 0 to limit - 1, all equally likely. The limit is at most 32,768."""
        if not 0 < limit <= _RANGE:
            raise ValueError("limit out of range")
        fair = _RANGE - _RANGE % limit
        while True:
            state = self.state
            self.state = state = (state & _HALF) * _MULTIPLIER + (state >> 15)
            if state & _HALF < fair:
                return (state & _HALF) % limit

    def between(self, low: int, high: int) -> int:
        """Return one of low to high, both included."""
        return low + self.below(high - low + 1)

    def choice(self, items: "Sequence[Item]") -> "Item":
        return items[self.below(len(items))]

    def shuffle(self, items: "list[Item] | bytearray") -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]  # type: ignore[assignment, call-overload, unused-ignore]
