"""The CST328 capacitive touch controller. It filters by itself, and reports in pixels."""

import time

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C, Pin

_ADDRESS = const(0x1A)
_FIRST_FINGER = const(0xD000)
_NORMAL_MODE = const(b"\xd1\x09")
_TOUCHING = const(6)
_ERRORS_BRIDGED = const(3)


class CST328:
    default_calibration = (False, 0, 239, 0, 319)

    def __init__(self, i2c: "I2C", reset: "Pin") -> None:
        self._i2c = i2c
        self._report = bytearray(5)
        self._position: tuple[int, int] | None = None
        self._errors = 0
        reset(0)
        time.sleep_ms(11)
        reset(1)
        time.sleep_ms(105)
        try:
            i2c.writeto(_ADDRESS, _NORMAL_MODE)
        except OSError:
            # The screen and the serial port still work, and that is where the owner will look.
            print("No CST328 touch chip answers at I2C address 0x1A.")

    def read(self) -> "tuple[int, int] | None":
        """The first finger's position, or None while nothing touches."""
        report = self._report
        try:
            self._i2c.readfrom_mem_into(_ADDRESS, _FIRST_FINGER, report, addrsize=16)
        except OSError:
            # One lost reply must not count as a lift, because a lift makes a move.
            self._errors += 1
            return self._position if self._errors <= _ERRORS_BRIDGED else None
        self._errors = 0
        if report[0] & 0x0F == _TOUCHING:
            self._position = (report[1] << 4 | report[3] >> 4, report[2] << 4 | report[3] & 0x0F)
        else:
            self._position = None
        return self._position
