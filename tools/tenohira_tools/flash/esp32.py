"""Installs MicroPython on an ESP32, with esptool."""

import hashlib
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from tenohira_tools.advice import require
from tenohira_tools.errors import ToolError

_FLASH_OFFSET = 0x1000
_IMAGE_MAGIC = b"\xe9"
_CHIP_ID = slice(12, 14)
_PARTITION_TABLE = 0x8000 - _FLASH_OFFSET
_PARTITION_MAGIC = b"\xaa\x50"
_PARTITION = struct.Struct("<2sBxI24x")  # magic, type and offset
_APPLICATION = 0
_HEADER = struct.Struct("<xB21x?")  # the number of segments, and whether a SHA-256 follows them
_SEGMENT = struct.Struct("<4xI")  # its size


def check_image(name: str, data: bytes) -> None:
    if not data.startswith(_IMAGE_MAGIC) or b"MicroPython" not in data:
        raise ToolError(f"{name} is not a MicroPython image for the ESP32: it needs the .bin file")
    if data[_CHIP_ID] != b"\0\0":
        raise ToolError(f"{name} is for another ESP32 chip: this board needs ESP32_GENERIC")
    if not data.startswith(_PARTITION_MAGIC, _PARTITION_TABLE):
        raise ToolError(f"{name} has no boot loader: take the .bin file, not the .app-bin")
    try:
        is_whole = _is_whole(_application_of(data))
    except struct.error:
        is_whole = False
    if not is_whole:
        raise ToolError(f"{name} is cut short or damaged: download it again")


def _application_of(data: bytes) -> bytes:
    for entry in range(_PARTITION_TABLE, len(data), _PARTITION.size):
        magic, kind, offset = _PARTITION.unpack_from(data, entry)
        if (magic, kind) == (_PARTITION_MAGIC, _APPLICATION):
            return data[offset - _FLASH_OFFSET :]
    return b""


def _is_whole(application: bytes) -> bool:
    segments, has_digest = _HEADER.unpack_from(application)
    end = _HEADER.size
    for _ in range(segments):
        end += _SEGMENT.size + _SEGMENT.unpack_from(application, end)[0]
    end += 16 - end % 16  # padding, whose last byte is a checksum
    digest = hashlib.sha256(application[:end]).digest() if has_digest else b""
    return len(application) >= end and application.startswith(digest, end)


def write_image(data: bytes, port: str, *, erase: bool) -> None:
    """Without `erase`, the file system and its saved games stay."""
    require("esptool", "installing MicroPython on an ESP32")
    with tempfile.TemporaryDirectory() as folder:
        image = Path(folder) / "micropython.bin"
        image.write_bytes(data)
        command = [sys.executable, "-m", "esptool", "--chip", "esp32", "--port", port]
        command += ["--baud", "460800", "write-flash", *(["--erase-all"] if erase else [])]
        command += [hex(_FLASH_OFFSET), str(image)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        lines = (result.stdout + result.stderr).splitlines()
        reason = next((line for line in lines if "error" in line.lower()), "no reason given")
        raise ToolError(
            f"esptool failed ({reason.strip()}): hold the BOOT button, tap RST, and try again"
        )
