"""One emulated Pico, from power on: its clock, its USB console and the board around it."""

import os
from collections.abc import Callable
from pathlib import Path

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.device.load_flash import load_uf2
from rp2040py.execute_batch import execute_batch
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.memory_map import FLASH_START_ADDRESS, RAM_START_ADDRESS
from rp2040py.rp2040 import RP2040
from rp2040py.simulator import Simulator
from rp2040py.sio import GPIO_IN
from rp2040py.usb.cdc import USBCDC
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from tenohira_tools.boards import DEFAULT_BOARD, load_board
from tenohira_tools.emulator import flash_chip
from tenohira_tools.emulator.peripherals import CPU_HZ, replace_peripherals
from tenohira_tools.errors import ToolError
from tenohira_tools.flash.uf2 import check_image
from tenohira_tools.simulator.virtual.circuit import Circuit

IMAGE_VARIABLE = "TENOHIRA_PICO_IMAGE"
_FIRST_ADC_PIN = 26
_STEP_MS = 1
_STACK = slice(0x40000, 0x42000)  # in RAM


def stock_image() -> Path:
    named = os.environ.get(IMAGE_VARIABLE)
    if not named:
        raise ToolError(f"set {IMAGE_VARIABLE} to MicroPython's RPI_PICO .uf2 file")
    check_image(named, Path(named).read_bytes(), "RP2040")
    return Path(named)


class Pico:
    """Time passes only inside `run` and `run_until`."""

    def __init__(self, file_system: bytes | None = None) -> None:
        self.console = bytearray()
        """All that the board has printed and nobody has taken."""
        self.polled_us = 0
        """When the firmware last read its input pins, which it does to look for the stylus."""
        self.between_steps: Callable[[], None] = lambda: None
        self._stalled_nanos = 0.0
        self._to_send = bytearray()

        self._chip = chip = RP2040()
        self._simulator = Simulator(rp2040=chip)
        chip.logger = ConsoleLogger(LogLevel.ERROR)
        chip.load_bootrom(BOOTROM_B1)
        load_uf2(stock_image(), chip)
        if file_system:
            chip.flash[flash_chip.FILE_SYSTEM] = file_system
        chip.core.pc = FLASH_START_ADDRESS
        chip.pio = []  # unused, and polled after every instruction
        chip.on_break = self._crash
        self._pause = chip.clock.create_alarm(self._simulator.stop)

        self.circuit = Circuit(load_board(DEFAULT_BOARD).wiring, self)  # type: ignore[arg-type]
        replace_peripherals(chip, self.circuit, self._stall)
        for number in range(len(chip.gpio)):
            self._wire(number)
        self._watch_polls()
        self._attach_usb()

    @property
    def now_us(self) -> int:
        return int(self._chip.clock.nanos // 1000)

    @property
    def busy_us(self) -> int:
        """The part of `now_us` in which the processor was not asleep."""
        return int(self._chip.core.cycles * 1e6 / CPU_HZ + self._stalled_nanos / 1000)

    def unused_stack(self) -> int:
        """The bytes at its far end that were never written. The emulator's RAM starts as zeros."""
        stack = bytes(self._chip.sram[_STACK])
        return len(stack) - len(stack.lstrip(b"\0"))

    def wipe_stack(self, most: int = _STACK.stop - _STACK.start) -> None:
        """Make this many bytes count as unused again, but none that is in use now."""
        free = self._chip.core.sp - RAM_START_ADDRESS - _STACK.start
        count = max(min(most, free), 0)
        self._chip.sram[_STACK.start : _STACK.start + count] = bytes(count)

    def file_system(self) -> bytes:
        return bytes(self._chip.flash[flash_chip.FILE_SYSTEM])

    def set_pin(self, number: int, level: int) -> None:
        self._chip.gpio[number].set_input_value(bool(level))

    def send(self, data: bytes) -> None:
        """Type on the USB console."""
        self._to_send += data

    def run(self, ms: float) -> None:
        end = self.now_us + ms * 1000
        while self.now_us < end:
            self._update_inputs()
            self.between_steps()
            self._pause.schedule(min(_STEP_MS * 1000, end - self.now_us) * 1000)
            self._simulator.stopped = False
            while not self._simulator.stopped:
                execute_batch(self._simulator, 1)

    def run_until(
        self, condition: Callable[[], object], what: str, limit_ms: int = 20_000
    ) -> None:
        end = self.now_us + limit_ms * 1000
        while not condition():
            if self.now_us > end:
                printed = self.console[-600:].decode(errors="replace")
                raise ToolError(f"the emulated Pico did not {what} in {limit_ms} ms: {printed!r}")
            self.run(_STEP_MS)

    def _stall(self, nanos: float) -> None:
        self._stalled_nanos += nanos
        self._chip.clock.tick(nanos)

    def _crash(self, code: int) -> None:
        raise ToolError(f"the emulated Pico crashed at address {self._chip.core.pc:#x}")

    def _wire(self, number: int) -> None:
        def changed(state: GPIOPinState, _: GPIOPinState) -> None:
            if state in (GPIOPinState.LOW, GPIOPinState.HIGH):
                self.circuit.drive(number, int(state == GPIOPinState.HIGH))
            else:
                self.circuit.let_go(number)

        if number != self.circuit.wiring["backlight"]:
            self._chip.gpio[number].add_listener(changed)

    def _watch_polls(self) -> None:
        """Ask the touch chip for its pen signal at the moment when the firmware reads it."""
        pen = self._chip.gpio[self.circuit.wiring["touch"]["irq"]]
        read_register = self._chip.sio.read_uint32

        def read(offset: int) -> int | float:
            if offset == GPIO_IN:
                self.polled_us = self.now_us
                level = self.circuit.sense(pen.index)
                pen.set_input_value(pen.pullup_enabled if level is None else bool(level))
            return read_register(offset)

        self._chip.sio.read_uint32 = read  # type: ignore[method-assign]

    def _update_inputs(self) -> None:
        battery = self.circuit.wiring["battery"]["pin"]
        reading = int(self.circuit.measure(battery) * 4095)
        self._chip.adc.channel_values[battery - _FIRST_ADC_PIN] = reading
        self._feed_usb()

    def _attach_usb(self) -> None:
        """Let a read wait for data. rp2040py answers at once, which floods the processor."""
        self._usb = USBCDC(self._chip.usb_ctrl)
        self._usb.on_serial_data = self.console.extend
        self._answer_read = self._chip.usb_ctrl.on_endpoint_read
        self._waiting_read: tuple[int, int] | None = None

        def on_read(endpoint: int, size: int) -> None:
            if endpoint:
                self._waiting_read = endpoint, size
                self._feed_usb()
            elif self._answer_read:
                self._answer_read(endpoint, size)

        self._chip.usb_ctrl.on_endpoint_read = on_read

    def _feed_usb(self) -> None:
        if self._waiting_read and self._to_send:
            (endpoint, size), self._waiting_read = self._waiting_read, None
            packet = bytes(self._to_send[:size])
            del self._to_send[:size]
            self._chip.usb_ctrl.endpoint_read_done(endpoint, packet)
