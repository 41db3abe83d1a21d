"""The wiring of the ESP32-2432S028R "Cheap Yellow Display", whichever panel it came with."""

from machine import PWM, SPI, Pin

from tenohira.drivers.board import Board
from tenohira.drivers.esp32_clocks import ESP32Clocks
from tenohira.drivers.panel import Panel
from tenohira.drivers.pwm_speaker import PWMSpeaker
from tenohira.drivers.xpt2046 import BAUDRATE, XPT2046

BUFFER_SIZES = (13_700, 17_000, 2_000)


def assemble(name: str, panel: "type[Panel]") -> Board:
    clocks = ESP32Clocks()
    backlight = PWM(Pin(21), freq=5000, duty_u16=0)
    for led in (4, 16, 17):  # Lit when low, and glowing when left floating.
        Pin(led, Pin.OUT, value=1)
    display_cs, dc = Pin(15, Pin.OUT, value=1), Pin(2, Pin.OUT, value=1)
    touch_cs = Pin(33, Pin.OUT, value=1)
    display_bus = SPI(1, baudrate=40_000_000, sck=Pin(14), mosi=Pin(13), miso=Pin(12))
    # The card slot is not used, which leaves the second hardware bus for touch.
    touch_bus = SPI(2, baudrate=BAUDRATE, sck=Pin(25), mosi=Pin(32), miso=Pin(39))
    return Board(
        name,
        BUFFER_SIZES,
        clocks=clocks,
        display=panel(display_bus, display_cs, dc, None, inverted=False),
        backlight=backlight,
        touch=XPT2046(touch_bus, touch_cs, Pin(36, Pin.IN), (False, 3860, 280, 340, 3860)),
        speaker=PWMSpeaker(PWM(Pin(26), freq=2000, duty_u16=0)),
        strip_pixels=960,
    )
