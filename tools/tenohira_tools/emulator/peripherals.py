"""Replacements for four of rp2040py's blocks, so that wires and flash take their real time."""

from collections.abc import Callable

from rp2040py.peripherals import dma, spi, ssi
from rp2040py.peripherals.peripheral import BasePeripheral
from rp2040py.rp2040 import RP2040

from tenohira_tools.simulator.virtual.circuit import Circuit

CPU_HZ = 125_000_000

_USB_PLL_HZ, _USB_PLL_SOURCE = 48_000_000, 2
_SPI1_BASE = 0x40040000
_SPI1_FUNCTION = 1
_SPI1_PINS = ((10, 14, 26), (11, 15, 27), (8, 12, 24, 28))  # SCK, MOSI, MISO
# In mode 0 the PL022 pauses for a clock and a half between bytes.
_CLOCKS_PER_BYTE = 9.5
# The typical times of the Pico's W25Q16JV.
_FLASH_NANOS = {
    ssi.CMD_PAGE_PROGRAM: 0.4e6,
    ssi.CMD_SECTOR_ERASE: 45e6,
    ssi.CMD_BLOCK_ERASE: 150e6,
}
_PWM_SLICE_BYTES, _PWM_COMPARE, _PWM_TOP = 0x14, 0x0C, 0x10


class Registers(BasePeripheral):
    """A block that only remembers what was written to it."""

    def __init__(self, chip: RP2040, name: str) -> None:
        super().__init__(chip, name)
        self.values: dict[int, int] = {}

    def read_uint32(self, offset: int) -> int:
        return self.values.get(offset, 0)

    def write_uint32(self, offset: int, value: int) -> None:
        self.values[offset] = value & 0xFFFFFFFF


class Backlight(Registers):
    """The PWM block as a duty cycle. Its 10,000 edges a second would only slow the emulator."""

    def __init__(self, chip: RP2040, circuit: Circuit) -> None:
        super().__init__(chip, "PWM")
        self._circuit = circuit

    def write_uint32(self, offset: int, value: int) -> None:
        super().write_uint32(offset, value)
        pin = self._circuit.wiring["backlight"]
        base = (pin >> 1 & 7) * _PWM_SLICE_BYTES
        compare = self.read_uint32(base + _PWM_COMPARE) >> 16 * (pin & 1) & 0xFFFF
        self._circuit.modulate(pin, min(1.0, compare / (self.read_uint32(base + _PWM_TOP) + 1)))


class Bus(Registers):
    """SPI1. The processor waits while bytes are on the wire, as MicroPython's driver does."""

    def __init__(self, chip: RP2040, circuit: Circuit, stall: Callable[[float], None]) -> None:
        super().__init__(chip, "SPI1")
        self._circuit = circuit
        self._stall = stall
        self._received = bytearray()

    def exchange(self, data: bytes) -> bytes:
        control = self.read_uint32(spi.SSPCR0)
        from_usb_pll = self.rp2040.clocks.peri_ctrl >> 5 & 7 == _USB_PLL_SOURCE
        divider = self.read_uint32(spi.SSPCPSR) * (1 + (control >> spi.SCR_SHIFT & spi.SCR_MASK))
        hz = (_USB_PLL_HZ if from_usb_pll else CPU_HZ) // divider
        mode = 2 * bool(control & spi.SPO) + bool(control & spi.SPH)
        sck, mosi, miso = map(self._pin_in_use, _SPI1_PINS)
        reply = self._circuit.spi((sck, mosi, miso), hz, mode, data)
        self._stall(len(data) * _CLOCKS_PER_BYTE * 1e9 / hz)
        return bytes(reply or len(data))

    def _pin_in_use(self, choices: tuple[int, ...]) -> int:
        pins = self.rp2040.gpio
        return next((n for n in choices if pins[n].function_select == _SPI1_FUNCTION), -1)

    def read_uint32(self, offset: int) -> int:
        if offset == spi.SSPSR:
            return spi.TFE | spi.TNF | (spi.RNE if self._received else 0)
        if offset == spi.SSPDR:
            return self._received.pop(0) if self._received else 0
        return super().read_uint32(offset)

    def write_uint32(self, offset: int, value: int) -> None:
        if offset == spi.SSPDR:
            self._received += self.exchange(bytes([value & 0xFF]))
            del self._received[8:]  # the depth of the FIFO
        else:
            super().write_uint32(offset, value)


class BusDMA(Registers):
    """Does the pair of transfers behind `SPI.write` in one step, and not byte by byte."""

    def __init__(self, chip: RP2040, bus: Bus) -> None:
        super().__init__(chip, "DMA")
        self._bus = bus

    def write_uint32(self, offset: int, value: int) -> None:
        if offset != dma.MULTI_CHAN_TRIGGER:
            super().write_uint32(offset, value)
            return
        channels = [number * 0x40 for number in range(12) if value >> number & 1]
        sender, receiver = sorted(channels, key=self._reads_from_bus)
        source = self.values[sender + dma.CHN_READ_ADDR]
        reply = self._bus.exchange(self._read(source, self.values[sender + dma.CHN_TRANS_COUNT]))
        if self.values[receiver + dma.CHN_AL1_CTRL] & dma.INCR_WRITE:
            for address, byte in enumerate(reply, self.values[receiver + dma.CHN_WRITE_ADDR]):
                self.rp2040.write_uint8(address, byte)

    def _reads_from_bus(self, channel: int) -> bool:
        return self.values[channel + dma.CHN_READ_ADDR] == _SPI1_BASE + spi.SSPDR

    def _read(self, address: int, length: int) -> bytes:
        memory = self.rp2040.sram if address >> 28 == 2 else self.rp2040.flash
        start = address & 0xFFFFFF
        return bytes(memory[start : start + length])


def replace_peripherals(chip: RP2040, circuit: Circuit, stall: Callable[[float], None]) -> None:
    """`stall` is given the nanoseconds for which the processor has to wait."""
    bus = Bus(chip, circuit, stall)
    chip.peripherals[_SPI1_BASE >> 12] = bus
    chip.peripherals[0x50000] = BusDMA(chip, bus)
    chip.peripherals[0x40050] = Backlight(chip, circuit)

    apply_command = chip.ssi._apply_command

    def apply_slowly() -> None:
        command = chip.ssi._tx_buffer
        stall(_FLASH_NANOS.get(command[0], 0) if command else 0)
        apply_command()

    chip.ssi._apply_command = apply_slowly  # type: ignore[method-assign]
