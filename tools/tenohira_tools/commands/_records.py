"""What the commands that handle records share: reading, writing and reporting."""

import os
import re
import shutil
import stat
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from tenohira_tools.errors import ToolError
from tenohira_tools.memory_limit import tight_limit

if TYPE_CHECKING:
    from tenohira.games.shogi.records.record import Record

_MAX_WARNINGS = 10
_REMARK = re.compile(r"\s*#(?!KI[F2]| ?----)")  # other than a program's banner


def load_rules() -> None:
    """Call this before importing anything that knows the rules of shogi."""
    from tenohira_tools.kernel.backends import use_backend

    use_backend("python" if tight_limit() else "native")


def show(text: str) -> None:
    """Print a line that may hold characters which the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))


def warn(subject: object, warnings: list[str]) -> None:
    if len(warnings) > _MAX_WARNINGS:
        warnings = [*warnings[:_MAX_WARNINGS], f"and {len(warnings) - _MAX_WARNINGS} more"]
    warn_of_all(subject, warnings)


def warn_of_all(subject: object, warnings: list[str]) -> None:
    for warning in warnings:
        print(f"tenohira: warning: {subject}: {warning}", file=sys.stderr)


def read_games(path: Path, warnings: list[str]) -> "list[Record]":
    from tenohira.games.shogi.sfen import ShogiError
    from tenohira_tools.records.formats import read_file

    try:
        return read_file(path, warnings)
    except ShogiError as error:
        raise ToolError(f"{path}: {error}")


def read_game(path: Path, warnings: list[str]) -> "Record":
    records = read_games(path, warnings)
    if len(records) > 1:
        warnings.append(f"only the first of its {len(records)} games is read")
    return records[0]


def format_named(extension: str) -> str:
    from tenohira.games.shogi.records.record import RecordError
    from tenohira_tools.records import formats

    try:
        return formats.format_named(extension)
    except RecordError as error:
        raise ToolError(str(error))


def encode_game(record: "Record", format_name: str, subject: object, warnings: list[str]) -> bytes:
    from tenohira.games.shogi.sfen import ShogiError
    from tenohira_tools.records.formats import write_bytes

    try:
        return write_bytes(record, format_name, warnings)
    except ShogiError as error:
        raise ToolError(f"{subject}: {error}")


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f".tenohira-{os.getpid()}.part")
    try:
        if path.exists() and not path.is_file():  # a pipe or a device, which must stay one
            path.write_bytes(data)
            return
        # Renaming asks nothing of the old file's permissions, and root passes os.access.
        if target.exists() and not (
            target.stat().st_mode & stat.S_IWUSR and os.access(target, os.W_OK)
        ):
            raise ToolError(f"cannot write {path}: it is read-only")
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise ToolError(f"cannot write {path}: {error.strerror}")
    finally:
        if os.path.exists(draft):
            draft.unlink()


def refuse_any_loss(file: Path, warnings: list[str]) -> None:
    """A file may be rewritten in place only if all that it holds is kept."""
    from tenohira_tools.records.text import decode, split_lines

    if any(map(_REMARK.match, split_lines(decode(file.read_bytes())))):
        warnings = [*warnings, "lines that begin with # are not kept"]
    if warnings:
        raise ToolError(f"{file} would be replaced with less ({warnings[0]}): give -o a new name")
