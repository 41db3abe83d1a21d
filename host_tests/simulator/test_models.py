"""Each rule of the chip models catches a driver that breaks it."""

import os

import pytest

from tenohira_tools.simulator import Bench, HardwareFault
from tenohira_tools.simulator.picture import to_image
from tenohira_tools.simulator.virtual import machine
from tenohira_tools.simulator.virtual.machine import ADC, I2C, I2S, PWM, SPI, Pin


class Probe:
    """Talks to the ResTouch module by hand, with none of the drivers' code."""

    def __init__(self, bench):
        self.bench, self.wait = bench, bench.clock.spend
        self.cs, self.touch_cs, self.dc, self.reset = (
            Pin(pin, Pin.OUT, value=1) for pin in (9, 16, 8, 15)
        )
        Pin(22, Pin.OUT, value=1)
        self.open(24_000_000)

    def open(self, baudrate, **changes):
        self.spi = SPI(
            1, baudrate, **({"sck": Pin(10), "mosi": Pin(11), "miso": Pin(12)} | changes)
        )

    def pulse_reset(self, us=10_000):
        self.reset(0)
        self.wait(us)
        self.reset(1)

    def send(self, command, *data):
        self.cs(0)
        self.dc(0)
        self.spi.write(bytes([command]))
        if data:
            self.dc(1)
            self.spi.write(bytes(data))
        self.cs(1)

    def start(self):
        self.pulse_reset()
        self.wait(120_000)
        self.send(0x11)
        self.wait(120_000)
        self.send(0x3A, 0x55)
        self.send(0x21)
        self.send(0x29)

    def convert(self, control):
        reply = bytearray(3)
        self.touch_cs(0)
        self.spi.write_readinto(bytes([control, 0, 0]), reply)
        self.touch_cs(1)
        return int.from_bytes(reply[1:], "big") >> 3


@pytest.fixture
def probe():
    with Bench("pico-restouch") as bench:
        yield Probe(bench)


def one_pixel_window(probe):
    probe.send(0x2A, 0, 0, 0, 0)
    probe.send(0x2B, 0, 0, 0, 0)


MISTAKES = {
    "shorter than 10 ms": lambda p: p.pulse_reset(9_000),
    "reset pin was low": lambda p: (p.reset(0), p.send(0x11)),
    "must follow a reset": lambda p: (p.pulse_reset(), p.wait(119_000), p.send(0x11)),
    "120 ms that must follow a reset": lambda p: (p.send(0x01), p.send(0x11)),
    "must follow sleep out": lambda p: (p.send(0x11), p.wait(20_000), p.send(0x36, 0)),
    "must follow display off": lambda p: (p.send(0x28), p.send(0x10)),
    "must follow sleep in": lambda p: (p.send(0x10), p.send(0x13)),
    "woken within 120 ms": lambda p: (p.send(0x10), p.wait(100_000), p.send(0x11)),
    "not a command of this chip": lambda p: p.send(0xC5, 0x3E, 0x28),
    "did not get all its data": lambda p: (p.send(0x2A, 0, 0), p.send(0x2C)),
    "no command asked for": lambda p: p.send(0x36, 0, 0),
    "before 16-bit colour": lambda p: (p.send(0x3A, 0x66), p.send(0x2C, 0, 0)),
    "not on the panel": lambda p: (p.send(0x2A, 0, 0, 0, 240), p.send(0x2C)),
    "more pixels": lambda p: (one_pixel_window(p), p.send(0x2C, 0, 0, 0, 0)),
    "ST7789: a clock of 66500000": lambda p: (
        machine.freq(133_000_000, 133_000_000),
        p.open(80_000_000),
        p.send(0x13),
    ),
    "ST7789: SPI mode 1": lambda p: (p.open(1_000_000, phase=1), p.send(0x13)),
    "panel and touch are selected at once": lambda p: (p.touch_cs(0), p.send(0x13)),
    "no chip selected": lambda p: p.spi.write(b"\0"),
    "card's chip select, pin 22, floats": lambda p: (Pin(22, Pin.IN), p.send(0x13)),
    "where the panel is not": lambda p: (p.open(1_000_000, mosi=Pin(27)), p.send(0x13)),
    "DC, pin 8, is not driven": lambda p: (p.open(1_000, miso=None), p.cs(0), p.spi.write(b"\0")),
    "pin 8 was written, and is not an output": lambda p: (p.open(1_000, miso=None), p.dc(0)),
    "XPT2046: a clock of 24000000": lambda p: p.convert(0xD0),
    "XPT2046: SPI mode 3": lambda p: (p.open(1_000_000, polarity=1, phase=1), p.convert(0xD0)),
    "not a 12-bit differential": lambda p: (p.open(1_000_000), p.convert(0xD8)),
    "XPT2046: a clock of 5208333": lambda p: (
        p.open(2_000_000),
        p.convert(0xD0),
        machine.lightsleep(10),
        p.convert(0xD0),
    ),
    "needs a pull": lambda p: Pin(17, Pin.IN).value(),
    "pin 17 is an input": lambda p: Pin(17, Pin.OUT),
    "without a time": lambda p: machine.lightsleep(),
    "PWM on pin 13 was left running": lambda p: (
        PWM(Pin(13), freq=1000, duty_u16=9),
        machine.lightsleep(10),
    ),
    "PWM on pin 13 was left running into a soft reset": lambda p: (
        PWM(Pin(13), freq=1000, duty_u16=9),
        p.bench.processor.soft_reset(),
    ),
    "neither backlight nor speaker": lambda p: PWM(Pin(14), freq=1000),
    "no battery on it": lambda p: ADC(Pin(26)).read_u16(),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_a_fault(probe, message):
    probe.start()
    with pytest.raises(HardwareFault, match=message):
        MISTAKES[message](probe)


def test_a_panel_needs_a_reset_first(probe):
    with pytest.raises(HardwareFault, match="before any reset"):
        probe.send(0x11)


@pytest.mark.parametrize(
    ("commands", "x", "colour"),
    [
        ([], 0, (255, 0, 0)),
        ([(0x20,)], 0, (0, 255, 255)),
        ([(0xC0, 0x0C)], 0, (0, 0, 255)),
        # Three published ways to set the chip up, which disagree and all show the same.
        ([(0xC0, 0x0C), (0x36, 0x08)], 0, (255, 0, 0)),
        ([(0xC0, 0x3C), (0x20,)], 0, (255, 0, 0)),
        ([(0xC0, 0x80), (0x36, 0x48)], 0, (255, 0, 0)),
        # An ILI9341's set-up, as when the wrong board is flashed.
        ([(0x36, 0x48)], 239, (0, 0, 255)),
    ],
)
def test_the_st7789s_registers_change_what_is_seen(probe, commands, x, colour):
    probe.start()
    for command in commands:
        probe.send(*command)
    one_pixel_window(probe)
    probe.send(0x2C, 0xF8, 0x00)
    assert to_image(probe.bench.circuit.panel.picture()).getpixel((x, 0)) == colour


def test_pixels_may_come_a_byte_at_a_time(probe):
    probe.start()
    probe.send(0x2A, 0, 1, 0, 2)
    probe.send(0x2B, 0, 0, 0, 1)
    probe.send(0x2C)
    probe.cs(0)
    probe.dc(1)
    for byte in range(8):
        probe.spi.write(bytes([byte]))
    picture = probe.bench.circuit.panel.picture()
    assert picture[2:6] + picture[482:486] == bytes(range(8))


def test_spi_is_capped_until_the_peripheral_clock_is_raised(probe):
    probe.start()

    def megahertz():
        probe.open(62_500_000)
        start = probe.bench.clock.now_us
        probe.send(0x2C, *bytes(100_000))
        return round(800_000 / (probe.bench.clock.now_us - start))

    assert megahertz() == 24
    machine.freq(125_000_000, 125_000_000)
    assert megahertz() == 62
    machine.freq(125_000_000)
    assert megahertz() == 24


def test_touch_readings_are_raw_and_noisy(probe):
    stylus = probe.bench.circuit.stylus
    probe.open(2_000_000)
    stylus.press(0, 319)
    probe.wait(10_000)
    for control, true_value in (0xD0, 3790), (0x90, 310):
        errors = [abs(probe.convert(control) - true_value) for _ in range(300)]
        assert errors[0] > 100
        assert 0 < sorted(errors)[150] < 10
        assert max(errors[1:]) > 200
    stylus.release()
    probe.wait(8_000)
    assert probe.convert(0x90) - 310 > 200


def test_power_down_bits_switch_the_pen_line_off(probe):
    pen = Pin(17, Pin.IN, Pin.PULL_UP)
    probe.open(2_000_000)
    probe.bench.circuit.stylus.press(9, 9)
    probe.convert(0xD0)
    assert pen() == 0
    probe.convert(0xD3)
    assert pen() == 1


def test_a_pico_2_reads_4096_too_high():
    with Bench("pico2-restouch") as bench:
        probe = Probe(bench)
        probe.open(2_000_000)
        assert probe.convert(0xB0) == 4096


def reset_touch(bench, low_us=10_000, wait_us=100_000, hz=400_000):
    reset = Pin(17, Pin.OUT, value=0)
    bench.clock.spend(low_us)
    reset(1)
    bench.clock.spend(wait_us)
    return I2C(1, sda=Pin(6), scl=Pin(7), freq=hz)


def speaker(first_pin, rate=32_000):
    pins = {name: Pin(first_pin + at) for at, name in enumerate(("sck", "ws", "sd"))}
    return I2S(0, **pins, mode=I2S.TX, bits=16, format=I2S.MONO, rate=rate, ibuf=256)


def ili9341_command(**bus):
    Pin(15, Pin.OUT, value=0)
    Pin(2, Pin.OUT, value=0)
    SPI(1, sck=Pin(14), mosi=Pin(13), **bus).write(b"\x01")


@pytest.mark.parametrize(
    ("board", "message", "mistake"),
    [
        ("rp2350-touch", "shorter than 10 ms", lambda b: reset_touch(b, low_us=5_000)),
        ("rp2350-touch", "within 100 ms", lambda b: reset_touch(b, wait_us=9).writeto(26, b"ab")),
        ("rp2350-touch", "too fast", lambda b: reset_touch(b, hz=10**6).writeto(26, b"ab")),
        ("rp2350-touch", "two bytes", lambda b: reset_touch(b).writeto(26, b"\xd0")),
        ("rp2350-touch", "no register 0x00D0", lambda b: reset_touch(b).writeto(26, b"\0\xd0")),
        ("rp2350-touch", "pin 25 is an input", lambda b: Pin(25, Pin.OUT)),
        ("rp2350-touch", "I2S on pin 2 was left", lambda b: (speaker(2), machine.lightsleep(9))),
        ("rp2350-touch", "no speaker", lambda b: speaker(19).write(b"ab")),
        ("cyd-ili9341", "too fast", lambda b: ili9341_command(baudrate=80_000_000)),
        ("cyd-ili9341", "mode 3", lambda b: ili9341_command(polarity=1, phase=1)),
        ("cyd-ili9341", "locks mpremote out", lambda b: machine.lightsleep(9)),
    ],
)
def test_a_mistake_on_another_board_is_a_fault(board, message, mistake):
    with Bench(board) as bench, pytest.raises(HardwareFault, match=message):
        mistake(bench)


def test_the_cst328_answers_only_at_its_address_and_when_awake():
    with Bench("rp2350-touch") as bench:
        i2c, word = reset_touch(bench), bytearray(4)
        i2c.writeto(0x1A, b"\xd1\x01")
        i2c.readfrom_mem_into(0x1A, 0xD1FC, word, addrsize=16)
        assert word[2:] == b"\xca\xca"
        with pytest.raises(OSError):
            i2c.writeto(0x58, b"\xd1\x09")
        i2c.writeto(0x1A, b"\xd1\x05")
        with pytest.raises(OSError):
            i2c.writeto(0x1A, b"\xd1\x09")


@pytest.mark.parametrize(
    ("board", "message", "mistake"),
    [
        ("pico-restouch", "bad SCK", lambda: SPI(0, sck=Pin(10), mosi=Pin(11))),
        ("pico-restouch", "peripheral freq", lambda: machine.freq(125_000_000, 60_000_000)),
        ("rp2350-touch", "bad SDA", lambda: I2C(0, sda=Pin(6), scl=Pin(7))),
        ("cyd-st7789", "only be input", lambda: Pin(36, Pin.OUT)),
        ("cyd-st7789", "frequency must be", lambda: machine.freq(125_000_000)),
    ],
)
def test_the_stand_in_refuses_what_micropython_refuses(board, message, mistake):
    with Bench(board), pytest.raises(ValueError, match=message):
        mistake()


SOUND_MISTAKES = [
    ("no lock at 16000 Hz, 32 bits", lambda i2s: speaker(2, 16_000)),
    ("before the converter could lock", lambda i2s: i2s.write(b"\1\1")),
    ("sound still in its buffer", lambda i2s: (i2s.write(bytes(900) + b"\1\1"), i2s.deinit())),
    ("written while I2S", lambda i2s: open("data.txt", "wb").close()),
    ("written while I2S", lambda i2s: os.mkdir("data")),
    ("written while I2S", lambda i2s: os.remove("data/a")),
    ("written while I2S", lambda i2s: os.replace("data/a", "data/b")),
]


@pytest.mark.parametrize(("message", "mistake"), SOUND_MISTAKES)
def test_a_mistake_with_sound_is_a_fault(message, mistake):
    with Bench("rp2350-touch") as bench, bench.running():
        i2s = speaker(2)
        with pytest.raises(HardwareFault, match=message):
            mistake(i2s)
