"""Installing MicroPython itself, against a pretend boot drive, esptool and download site."""

import functools
import http.server
import struct
import threading
from types import SimpleNamespace

import pytest

from tenohira_tools.boards import load_board
from tenohira_tools.errors import ToolError
from tenohira_tools.flash import blank_board, download, session, uf2
from tenohira_tools.flash.connection import SilentBoardError

RP2040, RP2350_ARM, RP2350_RISCV, ABSOLUTE = 0xE48BFF56, 0xE48BFF59, 0xE48BFF5A, 0xE48BFF57


def uf2_file(family=RP2040, text=b"MicroPython", blocks=3):
    header = (0x0A324655, 0x9E5D5157, 0x2000, 0x10000000, 256)
    return b"".join(
        struct.pack("<8I476sI", *header, number, blocks, family, text, 0x0AB16F30)
        for number in range(blocks)
    )


def esp32_file(chip_id=0, table=b"\xaa\x50"):
    return (
        (b"\xe9".ljust(12, b"\1") + bytes([chip_id])).ljust(0x7000, b"\0") + table + b"MicroPython"
    )


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Publish files, by name, on a download page that is served from this machine."""

    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

    root = tmp_path / "site"
    server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=root))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv(download.SITE_VARIABLE, f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def publish(board, files):
        (root / "download" / board).mkdir(parents=True)
        (root / "resources/firmware").mkdir(parents=True)
        links = "".join(f'<a href="/resources/firmware/{name}">x</a>' for name in files)
        (root / "download" / board / "index.html").write_text(links)
        for name, data in files.items():
            (root / "resources/firmware" / name).write_bytes(data)

    yield publish
    server.shutdown()
    server.server_close()


@pytest.fixture
def drive(tmp_path, usb, monkeypatch):
    """A Pico in BOOTSEL mode. Its serial port appears once a file has been copied to it."""
    folder = tmp_path / "media/RPI-RP2"
    folder.mkdir(parents=True)
    (folder / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\r\nBoard-ID: RPI-RP2\r\n")

    def time_passes(seconds):
        if (folder / "firmware.uf2").exists():
            usb[:] = [SimpleNamespace(device="new port", vid=0x2E8A, pid=0x0005)]

    clock = SimpleNamespace(sleep=time_passes, monotonic=blank_board.time.monotonic)
    monkeypatch.setattr(blank_board, "time", clock)
    return folder


@pytest.fixture
def no_answer(monkeypatch):
    """No port is opened: each fails as a silent board does, and gives its name."""

    def connect(port):
        raise SilentBoardError(f"went on to {port}")

    monkeypatch.setattr(session, "connect", connect)
    monkeypatch.setattr(blank_board, "connect", connect)


def test_a_blank_pico_gets_the_newest_stable_release(flash, drive, site, no_answer):
    wanted = uf2_file(text=b"MicroPython 1.29.1")
    site(
        "RPI_PICO",
        {
            "RPI_PICO-20270101-v1.30.0.uf2": b"",
            "RPI_PICO-20261001-v1.29.2-preview.5.gabcdef.uf2": b"",
            "RPI_PICO-20260824-v1.29.0.uf2": b"",
            "RPI_PICO-20260915-v1.29.1.uf2": wanted,
            "RPI_PICO-RISCV-20260915-v1.29.1.uf2": b"",
        },
    )
    assert "went on to new port" in flash(fails=True)
    assert (drive / "firmware.uf2").read_bytes() == wanted


def test_a_named_image_needs_no_network(flash, drive, no_answer, tmp_path):
    (tmp_path / "mine.uf2").write_bytes(uf2_file())
    assert "went on to new port" in flash("--image", tmp_path / "mine.uf2", fails=True)
    assert (drive / "firmware.uf2").read_bytes() == uf2_file()


def test_a_failed_download_points_to_the_image_option(flash, drive, site):
    assert "--image FILE" in flash(fails=True)
    site("RPI_PICO", {"RPI_PICO-20240101-v1.22.0.uf2": uf2_file()})
    assert "no such release" in flash(fails=True)


def test_a_drive_of_another_chip_or_of_none_is_refused(flash, drive, tmp_path):
    assert "has an RP2040" in flash("--board", "pico2-restouch", fails=True)
    assert "not a board's boot drive" in flash("--drive", tmp_path, fails=True)


@pytest.mark.parametrize(
    "data, complaint",
    [
        (b"", "not a UF2"),
        (b"<html>" * 200, "not a UF2"),
        (uf2_file()[:1024], "cut short"),
        (uf2_file()[:1100], "cut short"),
        (uf2_file(RP2350_ARM), "another processor"),
        (uf2_file(text=b"blink"), "not a MicroPython image"),
    ],
    ids=range(6),
)
def test_a_wrong_image_never_reaches_the_board(flash, drive, tmp_path, data, complaint):
    (tmp_path / "wrong.uf2").write_bytes(data)
    assert complaint in flash("--image", tmp_path / "wrong.uf2", fails=True)
    assert not (drive / "firmware.uf2").exists()


def test_an_rp2350_image_must_be_for_the_arm_cores():
    erratum_block = uf2_file(ABSOLUTE, blocks=2)[:512]
    uf2.check_image("arm", erratum_block + uf2_file(RP2350_ARM), "RP2350")
    with pytest.raises(ToolError, match="another processor"):
        uf2.check_image("risc-v", erratum_block + uf2_file(RP2350_RISCV), "RP2350")


@pytest.fixture
def esptool(tmp_path, monkeypatch):
    """A pretend esptool. It notes its arguments, and fails on the port called "stuck"."""
    (tmp_path / "esptool.py").write_text(
        "import pathlib, sys\n"
        "if 'stuck' in sys.argv: sys.exit('A fatal error occurred: Wrong boot mode (0x13)')\n"
        "size = str(len(pathlib.Path(sys.argv[-1]).read_bytes()))\n"
        "pathlib.Path(__file__).with_name('called').write_text(' '.join([*sys.argv[1:-1], size]))"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return tmp_path / "called"


def test_a_blank_esp32_is_erased_and_written(flash, site, esptool, no_answer):
    site("ESP32_GENERIC", {"ESP32_GENERIC-20260824-v1.29.0.bin": esp32_file()})
    options = ("--board", "cyd-st7789", "--install-micropython", "--port")
    assert "went on to COM7" in flash(*options, "COM7", fails=True)
    arguments = "--chip esp32 --port COM7 --baud 460800 write-flash --erase-all 0x1000"
    assert esptool.read_text() == f"{arguments} {len(esp32_file())}"
    assert "(0x13)): hold the BOOT button" in flash(*options, "stuck", fails=True)


def test_an_esp32_that_runs_micropython_keeps_its_files(
    esptool, unix_board, tmp_path, monkeypatch
):
    monkeypatch.setattr(blank_board, "identify", lambda board: SimpleNamespace(chip="ESP32"))
    (tmp_path / "new.bin").write_bytes(esp32_file())
    board = load_board("cyd-st7789")
    blank_board.install_micropython(board, unix_board.port, None, tmp_path / "new.bin")
    assert "write-flash 0x1000" in esptool.read_text()


@pytest.mark.parametrize(
    "data, complaint",
    [
        (uf2_file(), "needs the .bin"),
        (esp32_file(chip_id=9), "another ESP32 chip"),
        (esp32_file(table=b""), "no boot loader"),
    ],
    ids=range(3),
)
def test_a_wrong_esp32_image_is_refused(flash, esptool, no_answer, tmp_path, data, complaint):
    (tmp_path / "wrong.bin").write_bytes(data)
    options = ("--board", "cyd-ili9341", "--port", "COM7", "--image", tmp_path / "wrong.bin")
    assert complaint in flash(*options, fails=True)
    assert not esptool.exists()
