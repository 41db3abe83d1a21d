"""The wiring of Waveshare's Pico-ResTouch-LCD-2.8, whichever Pico is plugged into it."""

import _thread

from machine import ADC, PWM, SPI, Pin, reset

from tenohira.drivers.battery import Battery
from tenohira.drivers.board import Board
from tenohira.drivers.rp2_clocks import RP2Clocks
from tenohira.drivers.second_core import SecondCore
from tenohira.drivers.st7789 import ST7789
from tenohira.drivers.xpt2046 import XPT2046


def assemble(
    name: str, buffer_sizes: "tuple[int, int, int]", cpu_hz: int, fast_hz: int = 0
) -> Board:
    clocks = RP2Clocks(cpu_hz, fast_hz)
    backlight = PWM(Pin(13), freq=5000, duty_u16=0)
    # Display, touch and card slot share the bus: all three must let go before the first byte.
    display_cs = Pin(9, Pin.OUT, value=1)
    touch_cs = Pin(16, Pin.OUT, value=1)
    Pin(22, Pin.OUT, value=1)
    baudrate = cpu_hz // 4
    # Without miso the bus would take GP8, which is the display's DC.
    spi = SPI(1, baudrate=baudrate, sck=Pin(10), mosi=Pin(11), miso=Pin(12))
    clocks.keep_speed(spi, baudrate)
    dc, panel_reset = Pin(8, Pin.OUT, value=1), Pin(15, Pin.OUT, value=1)
    pen = Pin(17, Pin.IN, Pin.PULL_UP)
    return Board(
        name,
        buffer_sizes,
        clocks=clocks,
        display=ST7789(spi, display_cs, dc, panel_reset, inverted=True),
        backlight=backlight,
        touch=XPT2046(spi, touch_cs, pen, (False, 3790, 290, 3860, 310), baudrate),
        # This is VSYS, which a cell may feed only through a diode, a P-FET or a charger.
        battery=Battery(ADC(Pin(29)), divider=3, drop_mv=None),
        second_core=SecondCore(_thread, reset),
    )
