"""The processor's clocks and sleep, with the traps that MicroPython's ports have there."""

from .core1 import Core1
from .faults import HardwareFault
from .regulator import Regulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .circuit import Circuit
    from .clock import Clock

_BOOT_HZ = {"RP2040": 125_000_000, "RP2350": 150_000_000, "ESP32": 160_000_000}
_RP2_USB_HZ = 48_000_000
_ESP32_BUS_HZ = 80_000_000


class Processor:
    def __init__(self, circuit: "Circuit", clock: "Clock") -> None:
        self.circuit = circuit
        self.clock = clock
        self.chip: str = circuit.wiring["processor"]
        self.is_rp2 = self.chip != "ESP32"
        self.cpu_hz = _BOOT_HZ[self.chip]
        self.peripheral_hz = _RP2_USB_HZ if self.is_rp2 else _ESP32_BUS_HZ
        self.light_sleep_us = 0
        self.pulls: dict[int, int] = {}
        self.busy_outputs: dict[int, str] = {}
        """Pins with a waveform on them, which a light sleep would freeze."""
        self.regulator = Regulator(self.chip)
        self.core1 = Core1(lambda: clock.now_us)
        clock.on_waiting = self.core1.catch_up

    @property
    def pace(self) -> int:
        """A search's speed in percent of that on one core at the usual clock."""
        clock = self.cpu_hz * 100 // _BOOT_HZ[self.chip] if self.is_rp2 else 100
        return clock * (2 if self.core1.is_running else 1)

    def set_frequency(self, cpu_hz: int, peripheral_hz: int = _RP2_USB_HZ) -> None:
        if self.is_rp2:
            if peripheral_hz not in (_RP2_USB_HZ, cpu_hz):
                raise ValueError("peripheral freq must be 48_000_000 or the same as the MCU freq")
            self.core1.interrupt_for_clock()
            self.regulator.run_at(cpu_hz, self.clock.now_us)
            self.peripheral_hz = peripheral_hz
        elif cpu_hz // 1_000_000 not in (20, 40, 80, 160, 240):
            raise ValueError("frequency must be 20MHz, 40MHz, 80Mhz, 160MHz or 240MHz")
        self.cpu_hz = cpu_hz

    def spi_divider(self, baudrate: int) -> int:
        """A bus keeps this divider, not its speed, when the clock behind it changes."""
        divider = -(-self.peripheral_hz // baudrate)
        return divider + divider % 2 if self.is_rp2 else divider

    def soft_reset(self) -> None:
        """The ESP32 takes its PWM pins low. The rp2 port stops the counters where they are."""
        self.core1.require_rest("a soft reset came")
        for pin, waveform in self.busy_outputs.items():
            if self.is_rp2 and waveform == "PWM":
                raise HardwareFault("PWM on pin %d was left running into a soft reset" % pin)

    def write_flash(self) -> None:
        """On rp2 this masks the interrupt that feeds I2S, whose DMA then runs on by itself."""
        self.core1.require_rest("the flash was written")
        if self.is_rp2 and "I2S" in self.busy_outputs.values():
            raise HardwareFault("the flash was written while I2S was running")

    def light_sleep(self, ms: "int | None") -> None:
        if not self.is_rp2:
            raise HardwareFault("ESP32: light sleep loses serial input, and locks mpremote out")
        self.core1.require_rest("a sleep began")
        if ms is None:
            raise HardwareFault("%s: nothing ends a lightsleep() without a time" % self.chip)
        for pin, waveform in self.busy_outputs.items():
            raise HardwareFault("%s on pin %d was left running into a sleep" % (waveform, pin))
        us = 1000 if self.circuit.usb else ms * 1000  # A USB host wakes the chip at once.
        self.clock.spend(us)
        self.light_sleep_us += us
        self.cpu_hz = self.peripheral_hz = _BOOT_HZ[self.chip]
