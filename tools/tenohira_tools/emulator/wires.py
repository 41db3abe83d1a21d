"""Hands what the emulated processor does on its pins to the simulator's circuit."""

import math
from base64 import b64decode, b64encode
from typing import Any

from tenohira_tools.simulator.virtual.circuit import Circuit
from tenohira_tools.simulator.virtual.faults import HardwareFault
from tenohira_tools.simulator.virtual.regulator import Regulator
from tenohira_tools.simulator.virtual.stylus import LIFTING_US

_FIRST_ADC_PIN = 26
_LONGEST_I2C_READ = 32


def encode(data: bytes | bytearray) -> str:
    return b64encode(data).decode()


class Wires:
    """It is the circuit's clock too: events come in batches, and each brings its own time."""

    def __init__(self, wiring: dict[str, Any]) -> None:
        self.now_us = 0
        self.painted_us = 0
        self.console = bytearray()
        self.circuit = Circuit(wiring, self)  # type: ignore[arg-type]
        self.regulator = Regulator(wiring["processor"])
        self.cpu_hz = 0
        self._playing = self._sounding = False
        self._touch = wiring["touch"]
        signals = (self._touch.get("irq"), wiring.get("power", {}).get("key"))
        self._inputs = [pin for pin in signals if pin is not None]

    def setup(self) -> dict[str, object]:
        return {"polls_by_pin": "irq" in self._touch, "answering_select": self._touch.get("cs")}

    def levels(self) -> dict[int, int | None]:
        return {pin: self.circuit.sense(pin) for pin in self._inputs}

    def levels_hold_until_us(self) -> float:
        """The pen signal outlasts a lift, until the pressure has faded."""
        stylus = self.circuit.stylus
        fading_us = 0 if stylus.is_down else stylus.firmness() * LIFTING_US // 100
        return self.now_us + fading_us if fading_us else math.inf

    def adc_readings(self) -> dict[int, int]:
        pin = self.circuit.wiring["battery"]["pin"]
        return {pin - _FIRST_ADC_PIN: int(self.circuit.measure(pin) * 4095)}

    def carry(self, nanos: float, kind: str, *details: Any) -> str | None:  # noqa: ANN401
        """Returns what a chip sends back, or None where it does not acknowledge."""
        self.now_us = int(nanos // 1000)
        match kind:
            case "drive":
                self.circuit.drive(*details)
            case "let_go":
                self.circuit.let_go(*details)
            case "modulate":
                self.circuit.modulate(*details)
            case "print":
                self.console += b64decode(*details)
            case "spi":
                return self._spi(*details)
            case "i2c":
                return self._i2c(*details)
            case "play":
                self._play(*details)
            case "stop_playing":
                self._playing = False
            case "write_flash" if self._playing:
                raise HardwareFault("the flash was written while I2S was running")
            case "write_flash" if details[0]:
                raise HardwareFault("the flash was written while core 1 was running")
            case "regulate":
                self.regulator.write(details[0], self.now_us)
            case "retune":
                self._retune(*details)
        return None

    def _retune(self, hz: int, core1_running: bool) -> None:
        """A sleep ends in one too. At power on, core 1 has yet to reach its wait."""
        if core1_running and self.cpu_hz:
            raise HardwareFault("the clock was changed while core 1 was running")
        self.cpu_hz = hz
        self.regulator.run_at(hz, self.now_us)

    def _spi(self, pins: list[int], hz: int, mode: int, text: str, nanos: float) -> str:
        data, pixels = b64decode(text), self.circuit.panel.pixels_written
        reply = self.circuit.spi((pins[0], pins[1], pins[2]), hz, mode, data)
        if self.circuit.panel.pixels_written != pixels:
            self.painted_us = self.now_us + int(nanos // 1000)
        return encode(reply) if reply else ""

    def _i2c(self, sda: int, scl: int, address: int, hz: int, text: str | None) -> str | None:
        """A write of `text`, or without one a read."""
        chip = self.circuit.i2c_chip(sda, scl, address)
        if not chip:
            return None
        if text:
            return "" if chip.write(b64decode(text), hz) else None
        reply = chip.read(_LONGEST_I2C_READ, hz)
        return None if reply is None else encode(reply)

    def _play(self, pins: list[int], rate: float, frame_bits: int, text: str) -> None:
        self._playing = True
        self.circuit.clock_converter(round(rate / 100) * 100, frame_bits)
        samples = b64decode(text)
        if not self._sounding:  # The DMA takes one click in many pieces.
            self.circuit.play(pins, samples)
        self._sounding = any(samples)
