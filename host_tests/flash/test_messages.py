"""Everything that can be wrong with a board or its port gets a line that says what to do."""

import dataclasses
import errno
import os
import re
from types import SimpleNamespace

import pytest
import serial

from tenohira_tools.boards import load_board
from tenohira_tools.errors import ToolError
from tenohira_tools.flash import connection
from tenohira_tools.flash.identity import Identity, board_for_chip, check_firmware


def mpy(architecture, version=6, subversion=3):
    return architecture << 10 | subversion << 8 | version


PICO = Identity("micropython", (1, 29, 0), "Raspberry Pi Pico with RP2040", mpy(4), "rp2", 228_000)
PICO2 = dataclasses.replace(PICO, machine="Raspberry Pi Pico2 with RP2350", mpy=mpy(7))
ESP32 = Identity(
    "micropython", (1, 29, 0), "Generic ESP32 module with ESP32", mpy(10), "esp32", 160_000
)


def serial_port(device, vid=0x2E8A, pid=0x0005):
    return SimpleNamespace(device=device, vid=vid, pid=pid)


def test_no_board(flash, usb):
    usb += [serial_port("modem", None, None), serial_port("probe", pid=0x000C)]
    assert "no board found: plug it in" in flash(fails=True)


def test_two_boards(flash, usb):
    usb += [serial_port("COM3"), serial_port("COM7", 0x1A86, 0x7523)]
    assert "(COM3, COM7): choose one with --port" in flash(fails=True)


def test_the_port_is_found_by_its_usb_id(flash, usb, unix_board):
    flash("--board", "unix", "--port", unix_board.port)
    usb += [serial_port("modem", 0x1234, 0x5678), serial_port(unix_board.port)]
    assert "Building for unix" in flash()


def test_a_port_that_does_not_exist(failure, tmp_path):
    assert "no board at" in failure("flash", "--port", tmp_path / "ttyACM9")


def test_a_file_that_is_not_a_port(flash, tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "cannot use" in flash("--port", tmp_path / "notes", fails=True)
    assert (tmp_path / "notes").read_text() == "mine"


def test_an_unknown_board(flash):
    assert "pico-restouch" in flash("--board", "toaster", fails=True)


def test_a_busy_port(flash, unix_board):
    with serial.Serial(unix_board.port, exclusive=True):
        assert "is busy: close" in flash("--port", unix_board.port, fails=True)


@pytest.mark.parametrize(
    "error, advice",
    [
        (serial.SerialException(errno.EACCES, "could not open port"), "no permission to open"),
        (serial.SerialException("could not open: PermissionError(13, 'Zugriff')"), "is busy"),
        (serial.SerialException("could not open: FileNotFoundError(2, '...')"), "no board at"),
    ],
)
def test_a_port_that_the_system_refuses(flash, monkeypatch, error, advice):
    def refuse(*arguments, **options):
        raise error

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    assert advice in flash("--port", "COM3", fails=True)


def test_a_board_without_micropython(flash, micropython, monkeypatch):
    monkeypatch.setattr(connection, "_GREETING_SECONDS", (0.05, 0.05))
    silent, port = os.openpty()
    try:
        assert "--install-micropython" in flash("--port", os.ttyname(port), fails=True)
    finally:
        os.close(silent)
        os.close(port)


def test_a_board_that_misses_the_first_greeting(flash, unix_board, monkeypatch):
    monkeypatch.setattr(connection, "_GREETING_SECONDS", (0.1, 5))

    def deaf_until_the_second_greeting(data):
        if b"\x01" in data:
            unix_board.tamper = lambda data: data
        return b""

    unix_board.tamper = deaf_until_the_second_greeting
    assert "Installed" in flash("--board", "unix", "--port", unix_board.port)


def test_the_wrong_firmware_is_left_untouched(flash, unix_board):
    message = flash("--board", "pico-restouch", "--port", unix_board.port, fails=True)
    assert "wrong firmware for pico-restouch: use --board unix" in message
    assert unix_board.files() == {}


@pytest.mark.parametrize(
    "identity, board",
    [(PICO, "pico-restouch"), (PICO2, "pico2-restouch"), (PICO2, "rp2350-touch")]
    + [(ESP32, "cyd-ili9341"), (ESP32, "cyd-st7789")],
)
def test_stock_images_are_accepted(identity, board):
    check_firmware(identity, load_board(board))


@pytest.mark.parametrize(
    "identity, changes, board, advice",
    [
        (PICO, {"version": (1, 22, 2)}, "pico-restouch", "1.22.2 .* needs 1.29"),
        (PICO, {"version": (2, 0, 0), "mpy": mpy(4, 7, 0)}, "pico-restouch", "cannot load"),
        (PICO, {"implementation": "circuitpython"}, "pico-restouch", "not MicroPython"),
        (PICO, {"free_heap": 185_000}, "pico-restouch", "plain RPI_PICO image"),
        (PICO2, {}, "pico-restouch", "--board pico2-restouch or --board rp2350-touch"),
        (PICO2, {"machine": "Pico2 with RP2350-RISCV", "mpy": mpy(11)}, "rp2350-touch", "rv32"),
        (ESP32, {"machine": "Generic module with ESP32S3"}, "cyd-st7789", "no build for this"),
        (ESP32, {"machine": "ESP32 module with SPIRAM with ESP32"}, "cyd-st7789", "SPIRAM image"),
        (PICO2, {"version": (1, 24, 0)}, "pico-restouch", "wrong firmware"),
    ],
)
def test_other_images_are_refused(identity, changes, board, advice):
    with pytest.raises(ToolError, match=advice) as refusal:
        check_firmware(dataclasses.replace(identity, **changes), load_board(board), "COM3")
    for line in re.findall("`(.*?)`", str(refusal.value)):
        assert line == f"tenohira flash --board {board} --port COM3 --install-micropython"


def test_a_board_is_never_guessed_where_the_pins_differ():
    assert board_for_chip("RP2040") == "pico-restouch"
    assert board_for_chip("ESP32", installed="cyd-st7789") == "cyd-st7789"
    with pytest.raises(ToolError, match="--board cyd-ili9341 or --board cyd-st7789"):
        board_for_chip("ESP32")
