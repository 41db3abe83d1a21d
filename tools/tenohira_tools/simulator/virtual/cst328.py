"""The CST328 capacitive touch controller."""

from .faults import HardwareFault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .clock import Clock
    from .stylus import Stylus

ADDRESS = 0x1A

_FASTEST_HZ = 400_000
_REPORT, _FINGER_COUNT = 0xD000, 0xD005
_INFORMATION, _DEEP_SLEEP, _NORMAL = 0xD101, 0xD105, 0xD109
_CHECK_WORD = 0xD1FC


class CST328Model:
    def __init__(self, wiring: "dict[str, Any]", stylus: "Stylus", clock: "Clock") -> None:
        self.replies_to_lose = 0
        """Set this to have the next reads go unanswered, as on a noisy bus."""
        self._wiring = wiring
        self._stylus = stylus
        self._clock = clock
        self._mode = _DEEP_SLEEP  # The worst state that earlier firmware can leave behind.
        self._register = 0
        self._reset_since: int | None = None
        self._ready_at = 0

    def set_reset(self, level: int) -> None:
        now = self._clock.now_us
        if not level:
            self._reset_since = now
        elif self._reset_since is not None:
            if now - self._reset_since < 10_000:
                raise HardwareFault("CST328: the reset pulse was shorter than 10 ms")
            self._reset_since = None
            self._mode = _NORMAL
            self._ready_at = now + 100_000

    def write(self, data: bytes, hz: int) -> bool:
        """Whether the chip acknowledged."""
        if not self._listens(hz):
            return False
        if len(data) < 2:
            raise HardwareFault("CST328: a register address has two bytes")
        self._register = data[0] << 8 | data[1]
        if self._register in (_INFORMATION, _DEEP_SLEEP, _NORMAL) and len(data) == 2:
            self._mode = self._register
        elif self._register not in (_REPORT, _FINGER_COUNT, _CHECK_WORD):
            raise HardwareFault("CST328: there is no register 0x%04X" % self._register)
        return True

    def read(self, size: int, hz: int) -> "bytes | None":
        if not self._listens(hz):
            return None
        if self.replies_to_lose:
            self.replies_to_lose -= 1
            return None
        data = b""
        if self._mode == _INFORMATION:
            data = b"\0\0\xca\xca" if self._register == _CHECK_WORD else b""
        elif self._register in (_REPORT, _FINGER_COUNT):
            x, y = self._stylus.on_sheet(self._wiring)  # After a lift the last position stays.
            fingers = int(self._stylus.is_down)
            report = (6 * fingers, x >> 4, y >> 4, (x & 15) << 4 | y & 15, 40 * fingers, fingers)
            data = bytes(report[self._register - _REPORT :])
        return (data + bytes(size))[:size]

    def _listens(self, hz: int) -> bool:
        if hz > _FASTEST_HZ:
            raise HardwareFault("CST328: a clock of %d Hz is too fast" % hz)
        if self._reset_since is not None or self._clock.now_us < self._ready_at:
            raise HardwareFault("CST328: it was addressed within 100 ms of a reset")
        return self._mode != _DEEP_SLEEP
