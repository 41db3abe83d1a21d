"""Real MicroPython for the PC, fetched once from conda-forge into the user's cache."""

import asyncio
import os
import tempfile
from pathlib import Path

import platformdirs

from tenohira_tools.advice import how_to_install
from tenohira_tools.errors import ToolError

VERSION = "1.29"
BINARY_VARIABLE = "TENOHIRA_MICROPYTHON"


def micropython_binary() -> Path:
    """The program that TENOHIRA_MICROPYTHON names, else the cached one, fetched if need be."""
    if named := os.environ.get(BINARY_VARIABLE):
        if not Path(named).is_file():
            raise ToolError(f"{BINARY_VARIABLE} names {named}, which is not a file")
        return Path(named).absolute()
    prefix = platformdirs.user_cache_path("tenohira") / f"micropython-{VERSION}"
    binary = prefix / "bin" / "micropython"
    if not binary.is_file():
        _fetch(prefix)
    return binary


def _fetch(prefix: Path) -> None:
    advice = f"or set {BINARY_VARIABLE} to a unix build of MicroPython {VERSION}"
    try:
        import rattler
    except ImportError:
        remedy = how_to_install("rattler")
        raise ToolError(f"fetching MicroPython needs py-rattler: {remedy}, {advice}")

    async def install(target: Path) -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"micropython {VERSION}.*"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, target, show_progress=False)

    prefix.parent.mkdir(parents=True, exist_ok=True)
    # Moved into place only when whole, so that a broken download is never taken for a good one.
    with tempfile.TemporaryDirectory(dir=prefix.parent) as staging:
        staged = Path(staging) / prefix.name
        try:
            asyncio.run(install(staged))
        except Exception as error:  # rattler's errors have no common base
            raise ToolError(f"could not fetch MicroPython ({error}): try again, {advice}")
        if not prefix.exists():
            staged.rename(prefix)
