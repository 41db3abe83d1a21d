"""The Pico's file system as bytes, filled and read on the PC."""

from collections.abc import Mapping

from littlefs import LittleFS, UserContext

from tenohira_tools.build.littlefs import BLOCK_BYTES

FILE_SYSTEM = slice(0xA0000, 0x200000)
_PAGE_BYTES = 256


def _open(image: bytearray, program_bytes: int = _PAGE_BYTES) -> LittleFS:
    # MicroPython's own settings: they decide which small files are stored inside their folder.
    return LittleFS(
        UserContext(buffer=image),
        block_size=BLOCK_BYTES,
        block_count=len(image) // BLOCK_BYTES,
        read_size=32,
        prog_size=program_bytes,
        cache_size=4 * program_bytes,
    )


def pack(
    files: Mapping[str, bytes],
    size: int = FILE_SYSTEM.stop - FILE_SYSTEM.start,
    program_bytes: int = _PAGE_BYTES,
) -> bytes:
    return add(b"\xff" * size, files, program_bytes)


def add(file_system: bytes, files: Mapping[str, bytes], program_bytes: int = _PAGE_BYTES) -> bytes:
    image = bytearray(file_system)
    volume = _open(image, program_bytes)
    for path, data in files.items():
        if "/" in path:
            volume.makedirs(path.rpartition("/")[0], exist_ok=True)
        with volume.open(path, "wb") as file:
            file.write(data)
    return bytes(image)


def blocks_in_use(image: bytes) -> int:
    return _open(bytearray(image)).used_block_count


def unpack(image: bytes) -> dict[str, bytes]:
    volume = _open(bytearray(image))
    files = {}
    for folder, _, names in volume.walk("/"):
        for name in names:
            path = f"{folder}/{name}".lstrip("/")
            with volume.open(path, "rb") as file:
                files[path] = file.read()
    return files
