"""Everything outside the processor: the chips, and the wires that lead to them.

It knows pins and bytes only, so the stand-in `machine` and a processor emulator can both drive it.
"""

from . import cst328
from .faults import HardwareFault
from .panel import PanelModel
from .stylus import Stylus
from .xpt2046 import XPT2046Model

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .clock import Clock

_ADC_REFERENCE_MV = 3300
# The sample rates to which a PCM510x's PLL locks without a master clock, by the bits in a frame.
_FAST_RATES = (32_000, 44_100, 48_000, 96_000, 192_000, 384_000)
_PCM510X_RATES = {32: _FAST_RATES, 64: (16_000,) + _FAST_RATES}


class Circuit:
    def __init__(self, wiring: "dict[str, Any]", clock: "Clock") -> None:
        self.wiring = wiring
        self.stylus = Stylus(clock)
        self.panel = PanelModel(wiring["panel"], clock)
        self.backlight = 0.0
        self.clicks = 0
        self.usb = True
        self.battery_mv = 3900
        self.supply_drop_mv: int = wiring.get("battery", {}).get("drop_mv", 0)
        """What the part between the cell and the board takes, such as a diode."""
        self.key_down = False
        self.levels: dict[int, int] = {}
        """The level of each pin that the processor drives."""

        self._panel_pins = wiring["panel"]
        self._touch_pins = touch = wiring["touch"]
        self.xpt2046 = XPT2046Model(touch, self.stylus) if touch["chip"] == "XPT2046" else None
        self.cst328 = (
            cst328.CST328Model(touch, self.stylus, clock) if touch["chip"] == "CST328" else None
        )
        self._spi_chips = [
            (name, wiring[name])
            for name in ("panel", "touch", "card")
            if "cs" in wiring.get(name, ())
        ]
        self._power = wiring.get("power", {})
        # Pins on which the board itself puts a signal.
        self._inputs = (
            touch.get("irq"),
            self._power.get("key"),
            wiring.get("battery", {}).get("pin"),
        )

    @property
    def powered(self) -> bool:
        if self.usb or not self._power:
            return True
        return self.key_down or self.levels.get(self._power["hold"]) == 1

    def drive(self, pin: int, level: int) -> None:
        if self.levels.get(pin) == level:
            return
        self.levels[pin] = level
        if pin in self._inputs:
            raise HardwareFault("pin %d is an input on this board, and was driven" % pin)
        if pin == self._panel_pins.get("reset"):
            self.panel.set_reset(level)
        elif pin == self.wiring["backlight"]:
            self.backlight = float(level)
        elif self.xpt2046 and pin == self._touch_pins["cs"]:
            self.xpt2046.deselect()
        elif self.cst328 and pin == self._touch_pins["reset"]:
            self.cst328.set_reset(level)

    def let_go(self, pin: int) -> None:
        """The processor no longer drives this pin as a plain output."""
        self.levels.pop(pin, None)

    def modulate(self, pin: int, duty: float) -> None:
        if pin == self.wiring["backlight"]:
            self.backlight = duty
        elif pin != self.wiring.get("speaker", {}).get("pwm"):
            raise HardwareFault("PWM on pin %d, which has neither backlight nor speaker" % pin)
        elif duty:
            self.clicks += 1

    def clock_converter(self, rate: int, frame_bits: int) -> None:
        chip = self.wiring.get("speaker", {}).get("chip")
        if chip == "PCM5101A" and rate not in _PCM510X_RATES.get(frame_bits, ()):
            raise HardwareFault("%s: no lock at %d Hz, %d bits a frame" % (chip, rate, frame_bits))

    def play(self, pins: "list[int]", samples: bytes) -> None:
        if pins != self.wiring.get("speaker", {}).get("i2s"):
            raise HardwareFault("I2S on pins %d, %d and %d, which have no speaker" % tuple(pins))
        if any(samples):
            self.clicks += 1

    def sense(self, pin: int) -> "int | None":
        """The level that the board puts on a pin, or None where it floats."""
        if self.xpt2046 and pin == self._touch_pins["irq"]:
            level = self.xpt2046.pen_irq()
            return None if level and self._touch_pins.get("irq_needs_pull_up") else level
        if pin == self._power.get("key"):
            return 0 if self.key_down else None
        return self.levels.get(pin)

    def measure(self, pin: int) -> float:
        """The voltage on a pin, as a fraction of the ADC's range."""
        battery = self.wiring.get("battery", {})
        if pin != battery.get("pin"):
            raise HardwareFault("pin %d was measured, and has no battery on it" % pin)
        from_cell = self.battery_mv - self.supply_drop_mv
        millivolts = battery.get("usb_mv", from_cell) if self.usb else from_cell
        return min(1.0, float(millivolts / battery["divider"] / _ADC_REFERENCE_MV))

    def spi(
        self, pins: "tuple[int, int, int | None]", hz: int, mode: int, data: bytes
    ) -> "bytearray | None":
        """Clock bytes out on (sck, mosi, miso). The reply, or None if no chip gives one."""
        name, chip = self._selected(pins[0])
        if chip.get("mosi") != pins[1]:
            raise HardwareFault("SPI data left on pin %d, where the %s is not" % (pins[1], name))
        if self.xpt2046 and name == "touch":
            reply = self.xpt2046.exchange(data, hz, mode)
            return reply if pins[2] == chip["miso"] else None
        if chip["dc"] not in self.levels:
            raise HardwareFault("the panel's DC, pin %d, is not driven" % chip["dc"])
        self.panel.receive(self.levels[chip["dc"]], data, hz, mode)
        return None

    def i2c_chip(self, sda: int, scl: int, address: int) -> "cst328.CST328Model | None":
        wired = (self._touch_pins.get("sda"), self._touch_pins.get("scl"), cst328.ADDRESS)
        return self.cst328 if (sda, scl, address) == wired else None

    def _selected(self, sck: int) -> "tuple[str, dict[str, Any]]":
        selected = None
        for entry in self._spi_chips:
            name, chip = entry
            if chip["sck"] != sck:
                continue
            level = self.levels.get(chip["cs"])
            if level is None:
                raise HardwareFault("the %s's chip select, pin %d, floats" % (name, chip["cs"]))
            if not level:
                if selected:
                    raise HardwareFault("%s and %s are selected at once" % (selected[0], name))
                selected = entry
        if not selected:
            raise HardwareFault("SPI was clocked on pin %d with no chip selected" % sck)
        return selected
