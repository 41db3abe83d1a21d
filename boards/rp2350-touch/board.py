"""Waveshare's RP2350-Touch-LCD-2.8: capacitive touch, a battery, a power key and a speaker."""

import _thread

from machine import ADC, I2C, PWM, SPI, Pin, reset

from tenohira.drivers.battery import Battery
from tenohira.drivers.board import Board
from tenohira.drivers.cst328 import CST328
from tenohira.drivers.i2s_speaker import I2SSpeaker
from tenohira.drivers.power_key import PowerKey
from tenohira.drivers.rp2_clocks import RP2Clocks
from tenohira.drivers.second_core import SecondCore
from tenohira.drivers.st7789 import ST7789

BUFFER_SIZES = (41_300, 17_000, 128_000)

_CPU_HZ = 150_000_000
_BAUDRATE = _CPU_HZ // 4

# On battery the board runs only while the key is held, until this pin is high. So it is raised
# on import, before the rest of the firmware is loaded.
_power_hold = Pin(26, Pin.OUT, value=1)


def build() -> Board:
    clocks = RP2Clocks(_CPU_HZ)
    backlight = PWM(Pin(16), freq=5000, duty_u16=0)
    cs, dc = Pin(13, Pin.OUT, value=1), Pin(14, Pin.OUT, value=1)
    # The panel has no MISO. GP12 is set aside for it, so that the bus takes no other pin.
    spi = SPI(1, baudrate=_BAUDRATE, sck=Pin(10), mosi=Pin(11), miso=Pin(12))
    clocks.keep_speed(spi, _BAUDRATE)
    i2c = I2C(1, sda=Pin(6), scl=Pin(7), freq=400_000)
    return Board(
        "rp2350-touch",
        BUFFER_SIZES,
        clocks=clocks,
        display=ST7789(spi, cs, dc, Pin(15, Pin.OUT, value=1), inverted=True),
        backlight=backlight,
        touch=CST328(i2c, Pin(17, Pin.OUT, value=1)),
        battery=Battery(ADC(Pin(27)), divider=3),
        power_key=PowerKey(Pin(25, Pin.IN, Pin.PULL_UP), _power_hold),
        speaker=I2SSpeaker(sck=Pin(2), ws=Pin(3), sd=Pin(4)),
        second_core=SecondCore(_thread, reset),
    )
