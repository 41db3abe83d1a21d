"""Installing MicroPython itself, against a pretend boot drive, esptool and download site."""

import dataclasses
import functools
import hashlib
import http.server
import re
import shlex
import struct
import threading
from types import SimpleNamespace

import pytest

from tenohira_tools.boards import load_board
from tenohira_tools.build.manifest import MANIFEST, Manifest
from tenohira_tools.cli import main
from tenohira_tools.errors import ToolError
from tenohira_tools.flash import blank_board, connection, doctor, download, session, uf2
from tenohira_tools.flash.connection import SilentBoardError
from tenohira_tools.flash.identity import Identity

RP2040, RP2350_ARM, RP2350_RISCV, ABSOLUTE = 0xE48BFF56, 0xE48BFF59, 0xE48BFF5A, 0xE48BFF57
PICO_FILE, ESP32_FILE = "RPI_PICO-20260824-v1.29.0.uf2", "ESP32_GENERIC-20260824-v1.29.0.bin"
BANNER = b"3.4.0; MicroPython v1.29.0 on 2026-08-24"


def uf2_file(family=RP2040, text=BANNER, blocks=3):
    header = (0x0A324655, 0x9E5D5157, 0x2000, 0x10000000, 256)
    return b"".join(
        struct.pack("<8I476sI", *header, number, blocks, family, text, 0x0AB16F30)
        for number in range(blocks)
    )


def esp32_file(chip_id=0, table=b"\xaa\x50", text=BANNER):
    """A boot loader, a partition table, and an application of one segment with its digest."""
    loader = (b"\xe9".ljust(12, b"\1") + bytes([chip_id])).ljust(0x7000, b"\0")
    entries = [(1, 0x9000), (0, 0x10000)]
    partitions = b"".join(struct.pack("<2sBxI24x", table, *entry) for entry in entries)
    application = struct.pack("<BB21xBII", 0xE9, 1, 1, 0x3F400020, 96) + text.ljust(96 + 16)
    digest = hashlib.sha256(application).digest()
    return (loader + partitions).ljust(0xF000, b"\xff") + application + digest


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Publish files, by name, on a site that is served from this machine."""

    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

    root = tmp_path / "site"
    server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=root))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv(download.SITE_VARIABLE, f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def publish(name, data):
        (root / "resources/firmware").mkdir(parents=True, exist_ok=True)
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

    def connect(port, board_name=None):
        raise SilentBoardError(f"went on to {port}")

    monkeypatch.setattr(session, "connect", connect)
    monkeypatch.setattr(blank_board, "connect", connect)


def test_a_blank_pico_gets_the_pinned_release(flash, drive, site, no_answer):
    site(PICO_FILE, uf2_file())
    assert "went on to new port" in flash(fails=True)
    assert (drive / "firmware.uf2").read_bytes() == uf2_file()


@pytest.mark.parametrize(
    "data, complaint",
    [
        (b"<html>Log in to this network</html>", "not a UF2"),
        (uf2_file()[:1024], "cut short"),
        (uf2_file(RP2350_ARM), "another processor"),
        (uf2_file(text=b"MicroPython v1.28.0 on "), "1.28.0, not 1.29.0"),
        (uf2_file(text=b"MicroPython v1.29.0-preview.5 on "), "preview.5, not 1.29.0"),
        (uf2_file(text=b"MicroPython"), "unknown version"),
    ],
    ids=range(6),
)
def test_a_wrong_download_never_reaches_the_board(flash, drive, site, data, complaint):
    site(PICO_FILE, data)
    assert complaint in flash(fails=True)
    assert not (drive / "firmware.uf2").exists()


def test_a_pinned_checksum_is_held_to(flash, drive, site, no_answer, monkeypatch):
    site(PICO_FILE, uf2_file())
    right, wrong = hashlib.sha256(uf2_file()).hexdigest(), "0" * 64
    assert "64 hexadecimal digits" in flash("--sha256", right[1:], fails=True)
    assert f"SHA-256 {right}, not" in flash("--sha256", wrong, fails=True)
    pinned = dataclasses.replace(load_board("pico-restouch"), image_sha256=wrong)
    monkeypatch.setattr(session, "load_board", lambda name: pinned)
    assert f"SHA-256 {right}, not" in flash(fails=True)
    assert not (drive / "firmware.uf2").exists()
    assert "went on to new port" in flash("--sha256", right.upper(), fails=True)


def test_a_named_image_needs_no_network(flash, drive, no_answer, tmp_path):
    (tmp_path / "mine.uf2").write_bytes(uf2_file())
    assert "went on to new port" in flash("--image", tmp_path / "mine.uf2", fails=True)
    assert (drive / "firmware.uf2").read_bytes() == uf2_file()


def advised(message):
    """The options of each command line in a message."""
    return [shlex.split(line) for line in re.findall("`tenohira flash ([^`]*)`", message)]


def test_the_remedy_for_a_failed_download_works(flash, drive, site, no_answer, monkeypatch):
    (options,) = advised(flash(fails=True))
    monkeypatch.chdir(drive.parent)
    (drive.parent / PICO_FILE).write_bytes(uf2_file())
    assert "went on to new port" in flash(*options, fails=True)


def test_that_remedy_keeps_a_drive_that_had_to_be_named(flash, drive, site):
    (options,) = advised(flash("--drive", drive, fails=True))
    assert options[-2:] == ["--drive", str(drive)]


def test_the_remedy_for_a_silent_pico_2_works(flash, drive, site, unix_board, monkeypatch):
    monkeypatch.setattr(connection, "_GREETING_SECONDS", (0.05,))
    unix_board.tamper = lambda data: b""
    message = flash("--board", "rp2350-touch", "--port", unix_board.port, fails=True)
    (options,) = advised(message)
    assert "BOOTSEL" in message and unix_board.port in options
    options[options.index(unix_board.port)] += "-gone"  # as in BOOTSEL mode
    (drive / "INFO_UF2.TXT").write_text("Board-ID: RP2350\n")
    site("RPI_PICO2-20260824-v1.29.0.uf2", uf2_file(RP2350_ARM))
    assert "no board at new port" in flash(*options, fails=True)
    assert (drive / "firmware.uf2").read_bytes() == uf2_file(RP2350_ARM)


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
        (uf2_file()[:1024] + uf2_file()[:512], "cut short"),
        (uf2_file(text=b"MicroPython v1.22.2 on "), "1.22.2, and Tenohira needs 1.29"),
    ],
    ids=range(8),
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
    site(ESP32_FILE, esp32_file())
    options = ("--board", "cyd-st7789", "--install-micropython", "--port")
    assert "went on to COM7" in flash(*options, "COM7", fails=True)
    arguments = "--chip esp32 --port COM7 --baud 460800 write-flash --erase-all 0x1000"
    assert esptool.read_text() == f"{arguments} {len(esp32_file())}"
    assert "(0x13)): hold the BOOT button" in flash(*options, "stuck", fails=True)


def test_an_esp32_that_runs_micropython_keeps_its_files(
    esptool, unix_board, tmp_path, monkeypatch
):
    identity = SimpleNamespace(chip="ESP32", implementation="micropython")
    monkeypatch.setattr(blank_board, "identify", lambda board: identity)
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
        (esp32_file()[:-1], "cut short"),
        (esp32_file()[:-60], "cut short"),
        (esp32_file().replace(b"3.4.0", b"3.4.1"), "damaged"),
        (esp32_file(text=BANNER + b"; Generic ESP32 module with SPIRAM"), "the SPIRAM image"),
    ],
    ids=range(7),
)
def test_a_wrong_esp32_image_is_refused(flash, esptool, no_answer, tmp_path, data, complaint):
    (tmp_path / "wrong.bin").write_bytes(data)
    options = ("--board", "cyd-ili9341", "--port", "COM7", "--image", tmp_path / "wrong.bin")
    assert complaint in flash(*options, fails=True)
    assert not esptool.exists()


@pytest.fixture
def running_esp32(plug_in, monkeypatch):
    """A board that claims to be an ESP32 on the SPIRAM image, where cyd-st7789 was installed."""
    machine = "Generic ESP32 module with SPIRAM with ESP32"
    identity = Identity("micropython", (1, 29, 0), machine, 10 << 10 | 3 << 8 | 6, "esp32", 10**5)
    for module in session, blank_board, doctor:
        monkeypatch.setattr(module, "identify", lambda board: identity)
    board = plug_in()
    (board.root / MANIFEST).write_bytes(Manifest("cyd-st7789").format())
    return board


@pytest.mark.parametrize("command", ["flash", "doctor"])
def test_the_remedy_for_the_spiram_image_works(
    flash, site, esptool, running_esp32, capsys, command
):
    assert main([command, "--port", running_esp32.port])
    message = capsys.readouterr().err
    assert "SPIRAM image" in message
    (options,) = advised(message)
    assert options[:4] == ["--board", "cyd-st7789", "--port", running_esp32.port]
    site(ESP32_FILE, esp32_file())
    flash(*options, fails=True)  # it goes on claiming the same
    assert "write-flash 0x1000" in esptool.read_text()


def test_without_a_name_the_installed_board_is_reinstalled(flash, site, esptool, running_esp32):
    site(ESP32_FILE, esp32_file())
    flash("--install-micropython", "--port", running_esp32.port, fails=True)
    assert "write-flash 0x1000" in esptool.read_text()


def test_a_silent_esp32_is_not_taken_for_a_pico(flash, usb, site, esptool, no_answer):
    usb.append(SimpleNamespace(device="COM7", vid=0x1A86, pid=0x7523))
    site(ESP32_FILE, esp32_file())
    choices = advised(flash("--install-micropython", fails=True))
    assert [options[1] for options in choices] == ["cyd-ili9341", "cyd-st7789"]
    assert not esptool.exists()
    assert "went on to COM7" in flash(*choices[1], fails=True)
