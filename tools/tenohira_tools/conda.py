"""Programs from conda-forge, each fetched once into the user's cache."""

import asyncio
import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from tenohira_tools.advice import how_to_install
from tenohira_tools.errors import ToolError


def cache_folder(name: str) -> Path:
    return platformdirs.user_cache_path("tenohira") / name


@contextlib.contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """A folder to fill. It is moved into place only when whole, never after a broken download."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as staging:
        yield Path(staging) / folder.name
        if not folder.exists():
            (Path(staging) / folder.name).rename(folder)


def install(spec: str, prefix: Path, title: str, advice: str) -> None:
    """`advice` ends the message of a failure, with another way to get the program."""
    try:
        import rattler
    except ImportError:
        raise ToolError(
            f"fetching {title} needs py-rattler: {how_to_install('rattler')}, {advice}"
        )

    async def solve_and_install(target: Path) -> None:
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [spec], virtual_packages=system)
        await rattler.install(records, target, show_progress=False)

    with staged(prefix) as target:
        try:
            asyncio.run(solve_and_install(target))
        except Exception as error:  # rattler's errors have no common base
            raise ToolError(f"could not fetch {title} ({error}): try again, {advice}")
