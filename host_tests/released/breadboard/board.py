from machine import PWM, SPI, Pin

from tenohira.drivers.board import Board
from tenohira.drivers.rp2_clocks import RP2Clocks
from tenohira.drivers.st7789 import ST7789
from tenohira.drivers.xpt2046 import XPT2046

BUFFER_SIZES = (41_300, 17_000, 20_000)


def build() -> Board:
    clocks = RP2Clocks(125_000_000)
    display_cs, touch_cs = Pin(17, Pin.OUT, value=1), Pin(22, Pin.OUT, value=1)
    spi = SPI(0, baudrate=31_250_000, sck=Pin(18), mosi=Pin(19), miso=Pin(16))
    clocks.keep_speed(spi, 31_250_000)
    dc, reset = Pin(20, Pin.OUT, value=1), Pin(21, Pin.OUT, value=1)
    pen = Pin(26, Pin.IN, Pin.PULL_UP)
    return Board(
        "breadboard",
        BUFFER_SIZES,
        clocks=clocks,
        display=ST7789(spi, display_cs, dc, reset, inverted=True),
        backlight=PWM(Pin(15), freq=5000, duty_u16=0),
        touch=XPT2046(spi, touch_cs, pen, (False, 3790, 290, 3860, 310), 31_250_000),
    )
