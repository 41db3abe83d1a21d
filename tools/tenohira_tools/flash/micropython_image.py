"""Obtains the MicroPython image for a board, and checks it before the board is touched."""

import hashlib
import re
from pathlib import Path

from tenohira_tools.boards import BoardSpec
from tenohira_tools.errors import ToolError
from tenohira_tools.flash import download, esp32, uf2
from tenohira_tools.flash.identity import OLDEST_VERSION, WANTED_VERSION
from tenohira_tools.flash.remedies import run_flash

_BANNER = re.compile(rb"MicroPython v((\d+)\.(\d+)[!-~]*) on ")


def obtain(
    board: BoardSpec,
    port: str | None,
    image: Path | None,
    sha256: str | None,
    drive: Path | None = None,
) -> tuple[str, bytes]:
    """The name and contents of the file given, else of the official one."""
    if image:
        data = image.read_bytes()
        _check(image.name, data, board, sha256, pinned=False)
        return image.name, data
    suffix = ".uf2" if board.port == "rp2" else ".bin"
    name = download.file_name(board.image, suffix)
    print(f"Downloading {name}", flush=True)
    try:
        _, data = download.download_image(board.image, suffix)
        _check(name, data, board, sha256 or board.image_sha256, pinned=True)
    except ToolError as error:
        kept = ["--sha256", sha256] if sha256 else []
        kept += ["--drive", str(drive)] if drive else []
        raise ToolError(
            f"{error}; the board is untouched: save {download.address_of(board.image, suffix)} "
            f"in this folder, and {run_flash([board.name], port, '--image', name, *kept)}"
        ) from None
    return name, data


def _check(name: str, data: bytes, board: BoardSpec, sha256: str | None, *, pinned: bool) -> None:
    digest = hashlib.sha256(data).hexdigest()
    if sha256 and digest != sha256.lower():
        raise ToolError(f"{name} has the SHA-256 {digest}, not the pinned {sha256}")
    if board.port == "rp2":
        uf2.check_image(name, data, board.chip)
        data = uf2.payload_of(data, board.chip)
    else:
        esp32.check_image(name, data)
    for variant in board.unfit_variants:
        if f" with {variant}".encode() in data:
            raise ToolError(
                f"{name} is the {variant} image, and {board.name} needs the plain {board.image}"
            )

    # A build of one's own may have no version in its banner. Once it runs, it is asked.
    banner = _BANNER.search(data)
    version = banner[1].decode() if banner else "of an unknown version"
    if pinned and version != download.PINNED_VERSION:
        raise ToolError(f"{name} holds MicroPython {version}, not {download.PINNED_VERSION}")
    if banner and (int(banner[2]), int(banner[3])) < OLDEST_VERSION:
        raise ToolError(f"{name} holds MicroPython {version}, and Tenohira needs {WANTED_VERSION}")
    print(f"Checked {name}: MicroPython {version}, SHA-256 {digest}", flush=True)
