"""Cuts the power at every write of an install.

Real MicroPython keeps its files on littlefs, over a flash chip that logs each program and erase.
Every prefix of that log, also with its last write half done, is a board that lost its power.
littlefs-python reads those images, and each different state is then mended by a second run.
"""

import random
import struct

import pytest

from tenohira_tools.build.manifest import MANIFEST
from tenohira_tools.emulator.flash_chip import BLOCK_BYTES, pack, unpack
from tenohira_tools.flash.connection import TEMPORARY
from tenohira_tools.paths import BOARD_SCRIPTS

MOUNT_LOGGING_FLASH = """
import os, struct, vfs

class Chip:
    def __init__(self):
        self.data = bytearray(open("before", "rb").read())
        self.log = open("log", "wb")

    def readblocks(self, block, buffer, offset=0):
        start = block * 4096 + offset
        buffer[:] = memoryview(self.data)[start : start + len(buffer)]

    def writeblocks(self, block, buffer, offset=0):
        start = block * 4096 + offset
        self.data[start : start + len(buffer)] = buffer
        self.log.write(struct.pack("<II", start, len(buffer)) + buffer)
        self.log.flush()

    def ioctl(self, operation, block):
        if operation == 6:
            self.writeblocks(block, b"\\xff" * 4096)
        return {4: len(self.data) // 4096, 5: 4096}.get(operation, 0)

volume = vfs.VfsLfs2(Chip(), progsize=256)
vfs.umount("/")
vfs.mount(volume, "/")
"""
NOTICE = (BOARD_SCRIPTS / "unfinished.py").read_bytes()
SAVES = {"data/shogi.txt": b"a game in play", "data/settings.txt": b"brightness"}
OLD = {
    "main.py": b"start(1)",
    "tenohira/shell.mpy": random.Random(1).randbytes(5000),
    "tenohira/same.mpy": b"unchanged",
    "tenohira/old/stale.mpy": b"stale",
}
NEW = {
    "main.py": b"start(2)",
    "tenohira/shell.mpy": random.Random(2).randbytes(6000),
    "tenohira/same.mpy": b"unchanged",
    "tenohira/new/added.mpy": b"added",
}


@pytest.fixture
def install(flash, plug_in, tmp_path):
    def run(image, files):
        """Flash a board that holds `image`. Return its flash at every possible cut, then whole."""
        (tmp_path / "flash").mkdir(exist_ok=True)
        (tmp_path / "flash/before").write_bytes(image)
        flash("--board", "unix", "--port", plug_in(MOUNT_LOGGING_FLASH).port, files=files)
        log, chip, images = (tmp_path / "flash/log").read_bytes(), bytearray(image), [image]
        while log:
            start, length = struct.unpack_from("<II", log)
            for written in (length // 2, length):
                chip[start : start + written] = log[8 : 8 + written]
                images.append(bytes(chip))
            log = log[8 + length :]
        return images

    return run


def program(files):
    return {path: data for path, data in files.items() if path.endswith((".py", ".mpy"))}


@pytest.mark.parametrize("start", ["somebody else's program", "an older version"])
def test_a_cut_at_any_write_leaves_a_board_that_starts_or_asks_for_another_run(install, start):
    if start == "an older version":
        image = install(pack(SAVES, 48 * BLOCK_BYTES), OLD)[-1]
        before, backups = OLD, {}
    else:
        before, backups = {"main.py": b"blink()"}, {"main.py.bak": b"blink()"}
        image = pack(SAVES | before, 48 * BLOCK_BYTES)
    images = install(image, NEW)
    finished = unpack(images[-1])
    assert finished == SAVES | backups | NEW | {MANIFEST: finished[MANIFEST]}

    states = {}
    for image in images:
        files = unpack(image)
        assert files.items() >= SAVES.items()
        assert files["main.py"] == NOTICE or program(files) in (before, NEW)
        # What the temporary file holds makes no difference to a second run.
        states[frozenset((files | {TEMPORARY: TEMPORARY in files}).items())] = image
    assert len(images) > 60 and len(states) > 10

    for image in states.values():
        assert unpack(install(image, NEW)[-1]) == finished
