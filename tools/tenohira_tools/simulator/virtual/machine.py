"""A stand-in for MicroPython's `machine` module, as far as boards use it."""

from .faults import HardwareFault, PowerLost
from .regulator import VREG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .processor import Processor

    Buffer = bytes | bytearray | memoryview

_EIO = 5
_CALL_US = 10  # The least that a transfer costs, for the call itself.
_FIRST_ESP32_INPUT_ONLY = 34
_RP2_DEFAULT_MISO = (16, 8)
_I2S_DMA_BYTES = 128  # Of mono samples, in the two halves of rp2's DMA buffer.
_FRAMES_TO_LOCK = 16  # A PCM510x starts its PLL only after these.

_processor: "Processor"


def attach(processor: "Processor") -> None:
    """Choose the board that the module speaks for. Objects stay with the one that made them."""
    global _processor
    _processor = processor


def freq(*hz: int) -> "int | None":
    if not hz:
        return _processor.cpu_hz
    _processor.set_frequency(*hz)
    return None


def idle() -> None:
    _processor.clock.sleep_ms(1)


def lightsleep(ms: "int | None" = None) -> None:
    _processor.light_sleep(ms)


def reset() -> None:
    raise HardwareFault("the firmware reset the board")


class _Registers:
    def __setitem__(self, address: int, value: int) -> None:
        if address != VREG:
            raise HardwareFault("a write to 0x%08X, where no register is modelled" % address)
        _processor.regulator.write(value, _processor.clock.now_us)


mem32 = _Registers()


class Pin:
    IN, OUT = 0, 1
    PULL_UP, PULL_DOWN = 1, 2

    def __init__(
        self, id: int, mode: "int | None" = None, pull: int = 0, *, value: "int | None" = None
    ) -> None:
        self.id = id
        self._circuit = _processor.circuit
        self._pulls = _processor.pulls
        input_only = not _processor.is_rp2 and id >= _FIRST_ESP32_INPUT_ONLY
        if mode is not None:
            self._pulls[id] = 0 if input_only else pull
        if mode == Pin.IN:
            self._circuit.let_go(id)
        elif mode == Pin.OUT:
            if input_only:
                raise ValueError("pin can only be input")
            self._circuit.drive(id, self._circuit.levels.get(id, 0) if value is None else value)

    def value(self, level: "int | None" = None) -> "int | None":
        circuit = self._circuit
        if level is None:
            level = circuit.sense(self.id)
            if level is None and not self._pulls.get(self.id):
                raise HardwareFault("pin %d was read while it floats: it needs a pull" % self.id)
            return int(self._pulls[self.id] == Pin.PULL_UP) if level is None else level
        if self.id not in circuit.levels:
            raise HardwareFault("pin %d was written, and is not an output" % self.id)
        circuit.drive(self.id, 1 if level else 0)
        if not circuit.powered:
            raise PowerLost
        return None

    __call__ = value


class SPI:
    def __init__(
        self,
        id: int,
        baudrate: int = 1_000_000,
        *,
        polarity: int = 0,
        phase: int = 0,
        sck: Pin,
        mosi: Pin,
        miso: "Pin | None" = None,
    ) -> None:
        self._processor = _processor
        self._mode = polarity << 1 | phase
        miso_id = miso.id if miso else None
        if _processor.is_rp2:
            miso_id = _RP2_DEFAULT_MISO[id] if miso_id is None else miso_id
            for name, pin, role in (
                ("SCK", sck.id, 2),
                ("MOSI", mosi.id, 3),
                ("MISO", miso_id, 0),
            ):
                if pin & 3 != role or pin >> 3 & 1 != id:
                    raise ValueError("bad %s pin" % name)
        elif id not in (1, 2):
            raise ValueError("SPI(%d) doesn't exist" % id)
        self._pins = (sck.id, mosi.id, miso_id)
        for taken in self._pins:
            if taken is not None:
                _processor.circuit.let_go(taken)
        self.init(baudrate=baudrate)

    def init(self, *, baudrate: int) -> None:
        self._divider = self._processor.spi_divider(baudrate)

    def write(self, data: "Buffer") -> None:
        self._transfer(bytes(data))

    def write_readinto(self, data: "Buffer", reply: bytearray) -> None:
        if len(data) != len(reply):
            raise ValueError("buffers must be the same length")
        reply[:] = self._transfer(bytes(data)) or bytes(len(data))

    def _transfer(self, data: bytes) -> "bytearray | None":
        processor = self._processor
        hz = processor.peripheral_hz // self._divider
        reply = processor.circuit.spi(self._pins, hz, self._mode, data)
        processor.clock.spend(_CALL_US + len(data) * 8_000_000 // hz)
        return reply


class I2C:
    def __init__(self, id: int, *, scl: Pin, sda: Pin, freq: int = 400_000) -> None:
        if _processor.is_rp2:
            for name, pin, role in (("SDA", sda.id, 0), ("SCL", scl.id, 1)):
                if pin & 3 != id << 1 | role:
                    raise ValueError("bad %s pin" % name)
        self._processor = _processor
        self._pins = (sda.id, scl.id)
        self._frequency = freq
        self._cpu_hz = _processor.cpu_hz

    def writeto(self, address: int, data: "Buffer") -> None:
        chip = self._processor.circuit.i2c_chip(self._pins[0], self._pins[1], address)
        if not (chip and chip.write(bytes(data), self._clock_out(len(data)))):
            raise OSError(_EIO)

    def readfrom_mem_into(
        self, address: int, register: int, reply: bytearray, *, addrsize: int = 8
    ) -> None:
        self.writeto(address, register.to_bytes(4, "big")[-addrsize // 8 :])
        chip = self._processor.circuit.i2c_chip(self._pins[0], self._pins[1], address)
        data = chip.read(len(reply), self._clock_out(len(reply))) if chip else None
        if data is None:
            raise OSError(_EIO)
        reply[:] = data

    def _clock_out(self, size: int) -> int:
        """Spend the time of a transfer, and give its speed, which on rp2 follows the processor."""
        hz = self._frequency
        if self._processor.is_rp2:
            hz = hz * self._processor.cpu_hz // self._cpu_hz
        self._processor.clock.spend(_CALL_US + (size + 1) * 9_000_000 // hz)
        return hz


class PWM:
    def __init__(self, pin: Pin, *, freq: int, duty_u16: int = 0) -> None:
        self._processor = _processor
        self._pin = pin.id
        self.duty_u16(duty_u16)

    def duty_u16(self, duty: int) -> None:
        if not 0 <= duty <= 65535:
            raise ValueError("duty_u16 must be from 0 to 65535")
        self._processor.circuit.modulate(self._pin, duty / 65535)
        self._processor.busy_outputs.pop(self._pin, None)
        if duty:
            self._processor.busy_outputs[self._pin] = "PWM"


class ADC:
    def __init__(self, pin: Pin) -> None:
        self._circuit = _processor.circuit
        self._pin = pin.id

    def read_u16(self) -> int:
        return round(self._circuit.measure(self._pin) * 65535)


class I2S:
    TX, MONO = 1, 0

    def __init__(
        self,
        id: int,
        *,
        sck: Pin,
        ws: Pin,
        sd: Pin,
        mode: int,
        bits: int,
        format: int,
        rate: int,
        ibuf: int,
    ) -> None:
        if _processor.is_rp2 and ws.id != sck.id + 1:
            raise ValueError("invalid ws (must be sck+1)")
        _processor.circuit.clock_converter(rate, 2 * bits)
        self._processor = _processor
        self._pins = [sck.id, ws.id, sd.id]
        self._bytes_a_second = rate * bits // 8
        self._buffered_us = self._duration(ibuf + _I2S_DMA_BYTES)
        self._locked_at = _processor.clock.now_us + _FRAMES_TO_LOCK * 1_000_000 // rate
        self._queue_ends = self._sound_ends = 0
        _processor.busy_outputs[sck.id] = "I2S"

    def write(self, samples: "Buffer") -> int:
        """Returns as soon as the last sample is in the buffer, which is before it is heard."""
        clock, data = self._processor.clock, bytes(samples)
        self._processor.circuit.play(self._pins, data)
        start = max(clock.now_us, self._queue_ends)
        self._queue_ends = start + self._duration(len(data))
        if any(data):
            if start + self._duration(len(data) - len(data.lstrip(b"\0"))) < self._locked_at:
                raise HardwareFault("I2S carried sound before the converter could lock to it")
            self._sound_ends = start + self._duration(len(data.rstrip(b"\0")))
        clock.spend(self._queue_ends - self._buffered_us - clock.now_us)
        return len(data)

    def deinit(self) -> None:
        self._processor.busy_outputs.pop(self._pins[0], None)
        if self._processor.clock.now_us < self._sound_ends:
            raise HardwareFault("I2S was closed with sound still in its buffer")

    def _duration(self, size: int) -> int:
        return size * 1_000_000 // self._bytes_a_second
