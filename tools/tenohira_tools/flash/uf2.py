"""Installs MicroPython on an RP2040 or RP2350, by copying a UF2 file to its boot drive."""

import contextlib
import os
import string
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tenohira_tools.errors import ToolError

BLOCK_BYTES = 512
_MAGIC = b"UF2\nWQ]\x9e"
_END_MAGIC = 0x0AB16F30
_INFO_FILE = "INFO_UF2.TXT"
_CHIP_OF_BOARD_ID = {"RPI-RP2": "RP2040", "RP2350": "RP2350"}
_FAMILY = {"RP2040": 0xE48BFF56, "RP2350": 0xE48BFF59}  # the RP2350's is for its Arm cores
_MOUNT_PATTERNS = ("media/*", "media/*/*", "run/media/*/*", "mnt/*", "Volumes/*")


def _mount_points() -> Iterator[Path]:
    if sys.platform == "win32":
        yield from (Path(f"{letter}:/") for letter in string.ascii_uppercase[2:])
    else:
        for pattern in _MOUNT_PATTERNS:
            with contextlib.suppress(OSError):
                yield from Path("/").glob(pattern)


def chip_of_drive(drive: Path) -> str | None:
    """The chip whose boot drive this is, if it is one."""
    with contextlib.suppress(OSError):
        for line in (drive / _INFO_FILE).read_text(errors="replace").splitlines():
            if line.startswith("Board-ID:"):
                return _CHIP_OF_BOARD_ID.get(line.partition(":")[2].strip())
    return None


def find_drive() -> Path | None:
    drives = sorted({drive for drive in _mount_points() if chip_of_drive(drive)})
    if len(drives) > 1:
        names = ", ".join(map(str, drives))
        raise ToolError(f"several boards are in BOOTSEL mode ({names}): choose one with --drive")
    return drives[0] if drives else None


def check_image(name: str, data: bytes, chip: str) -> None:
    blocks = [data[start : start + BLOCK_BYTES] for start in range(0, len(data), BLOCK_BYTES)]
    if not blocks or not all(block.startswith(_MAGIC) for block in blocks):
        raise ToolError(f"{name} is not a UF2 file: an {chip} needs MicroPython's .uf2 image")
    if len(data) % BLOCK_BYTES:
        raise ToolError(f"{name} is cut short: download it again")
    ours = list(_blocks_for(data, chip))
    if not ours:
        raise ToolError(f"{name} is for another processor: this board needs an Arm {chip} image")
    # The chip restarts only once it has had every block, by number.
    if len({block.number for block in ours}) != ours[-1].total:
        raise ToolError(f"{name} is cut short: download it again")
    if b"MicroPython" not in payload_of(data, chip):
        raise ToolError(f"{name} is not a MicroPython image")


def payload_of(data: bytes, chip: str) -> bytes:
    return b"".join(block.payload for block in _blocks_for(data, chip))


class _Block(NamedTuple):
    number: int
    total: int
    payload: bytes


def _blocks_for(data: bytes, chip: str) -> Iterator[_Block]:
    for size, number, total, family, payload, end in struct.iter_unpack("<16x4I476sI", data):
        if family == _FAMILY[chip] and end == _END_MAGIC:
            yield _Block(number, total, payload[:size])


def copy_to_drive(data: bytes, drive: Path) -> None:
    with contextlib.ExitStack() as stack:
        try:
            file = stack.enter_context((drive / "firmware.uf2").open("wb", buffering=0))
        except OSError as error:
            raise ToolError(f"cannot write to {drive} ({error.strerror}): mount it writable")
        # The chip restarts at the last block, which the system may report as a failed write.
        # Whether the copy worked shows next, when MicroPython answers or does not.
        with contextlib.suppress(OSError), stack.pop_all():
            file.write(data)
            os.fsync(file.fileno())
