"""A conversation with a board through mpremote: run code, and read and write files safely."""

import ast
import base64
import contextlib
import io
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from tenohira_tools.build.manifest import digest
from tenohira_tools.errors import ToolError
from tenohira_tools.flash.ports import boards_at, explain_failure_to_open, find_port
from tenohira_tools.flash.remedies import install_from_scratch
from tenohira_tools.paths import BOARD_SCRIPTS

TEMPORARY = "install.tmp"

_CHUNK_BYTES = 3072
_PATHS_PER_CALL = 16
_WRITE_ATTEMPTS = 3
_REPLY_SECONDS = 60
# An ESP32 restarts when its port is opened and misses the first Ctrl-C, so there are three tries.
_GREETING_SECONDS = (2, 3, 5)
_SOFT_RESET = b"\x04"
_HOST_PLATFORMS = ("linux", "darwin")
# A port that vanishes raises OSError, and a reply that stops short raises struct.error.
_LINK_ERRORS = (TransportError, OSError, struct.error)


class SilentBoardError(ToolError):
    """The port opened, but MicroPython does not answer there."""


class BoardScriptError(ToolError):
    """Code that was sent to the board raised an exception."""


class Connection:
    """An open raw REPL. Paths are relative to the root of the board's flash."""

    def __init__(self, transport: SerialTransport, port: str) -> None:
        self.port = port
        self._transport = transport
        self._has_file_operations = False

    def run(self, code: str, seconds: int = _REPLY_SECONDS) -> str:
        """Run code on the board, and return what it printed."""
        try:
            output, failure = self._transport.exec_raw(code, seconds)
        except _LINK_ERRORS:
            raise ToolError(
                f"the board on {self.port} stopped answering: "
                "check the cable, then run the command again"
            )
        if failure:
            reason = failure.decode(errors="replace").strip().splitlines()[-1]
            if reason in ("OSError: 28", "OSError: [Errno 28] ENOSPC"):
                raise ToolError("the board's flash is full: remove some files or games from it")
            raise BoardScriptError(f"the board on {self.port} reported {reason}")
        return str(output.decode(errors="replace"))

    def evaluate(self, expression: str, seconds: int = _REPLY_SECONDS) -> Any:  # noqa: ANN401
        reply = self.run(f"print(repr(({expression})))", seconds)
        try:
            return ast.literal_eval(reply.strip())
        except (SyntaxError, ValueError):
            raise ToolError(f"the board on {self.port} sent a garbled reply: try another cable")

    def load(self, script: str) -> None:
        """Define the functions of one of the board scripts."""
        self.run((BOARD_SCRIPTS / script).read_text(encoding="utf-8"))

    def _files(self, expression: str) -> Any:  # noqa: ANN401 (any literal)
        if not self._has_file_operations:
            self.load("files.py")
            self._has_file_operations = True
        return self.evaluate(expression)

    def describe(self, paths: Sequence[str]) -> dict[str, tuple[int, str]]:
        """The size and digest of each path that exists. A folder's digest is empty."""
        found: dict[str, tuple[int, str]] = {}
        for start in range(0, len(paths), _PATHS_PER_CALL):
            batch = list(paths[start : start + _PATHS_PER_CALL])
            replies = self._files(f"[describe(path) for path in {batch!r}]")
            found.update((path, reply) for path, reply in zip(batch, replies) if reply)
        return found

    def free_space(self) -> tuple[int, int]:
        """The size of a block of flash, and how many are free."""
        block_size, free_blocks = self._files("free_space()")
        return block_size, free_blocks

    def listdir(self, folder: str) -> list[str]:
        return sorted(self._files(f"names({folder!r})"))

    def read(self, path: str) -> bytes:
        found = self.describe([path]).get(path)
        if not found or not found[1]:
            raise FileNotFoundError(2, "no such file on the board", path)
        with contextlib.suppress(ValueError):
            data = b"".join(map(base64.b64decode, self.run(f"send({path!r})").split()))
            if digest(data) == found[1]:
                return data
        raise ToolError(f"{path} was garbled on its way from the board: try another cable")

    def write(
        self, path: str, data: bytes, on_progress: Callable[[int], None] = lambda sent: None
    ) -> None:
        """Replace a file whole or not at all: it gets its name only once its hash is right."""
        for _ in range(_WRITE_ATTEMPTS):
            self._files(f"remove({TEMPORARY!r}, False)")
            try:
                self._send(data, on_progress)
            except BoardScriptError as error:
                if "SyntaxError" not in str(error) and "ValueError" not in str(error):
                    raise
                continue  # a garbled chunk
            if self._files(f"publish({TEMPORARY!r}, {path!r}, {digest(data)!r})"):
                return
        raise ToolError(f"{path} keeps arriving damaged: try another cable or USB socket")

    def _send(self, data: bytes, on_progress: Callable[[int], None]) -> None:
        self.run(f"incoming = open({TEMPORARY!r}, 'wb')")
        for start in range(0, len(data), _CHUNK_BYTES):
            chunk = data[start : start + _CHUNK_BYTES]
            self.run(f"incoming.write(binascii.a2b_base64({base64.b64encode(chunk)!r}))")
            on_progress(start + len(chunk))
        self.run("incoming.close()")

    def remove(self, path: str, *, prune: bool = False) -> None:
        """Remove a file if it is there and, with `prune`, the folders that this leaves empty."""
        self._files(f"remove({path!r}, {prune})")

    def enter_bootloader(self) -> None:
        """Restart an RP2040 or RP2350 as a USB drive. The port goes away."""
        with contextlib.suppress(*_LINK_ERRORS):
            self._transport.exec_raw_no_follow("import machine; machine.bootloader()")


@contextlib.contextmanager
def connect(port: str | None = None, board_name: str | None = None) -> Iterator[Connection]:
    """Interrupt whatever runs on the board, and start it again afterwards.

    The board's name serves only the advice, should it not answer.
    """
    port = port or find_port()
    try:
        transport = SerialTransport(port, timeout=_GREETING_SECONDS[0])
    except (TransportError, ValueError):
        raise explain_failure_to_open(port)
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(_quietly, transport.close)
        connection = Connection(transport, port)
        _greet(transport, port, board_name, soft_reset=False)
        # MicroPython on a PC ends at a soft reset. A board needs one, to empty its heap.
        if connection.evaluate("__import__('sys').platform") not in _HOST_PLATFORMS:
            _greet(transport, port, board_name, soft_reset=True)
            cleanup.callback(_quietly, lambda: _restart(transport))
        cleanup.callback(_quietly, transport.exit_raw_repl)
        yield connection


def _greet(
    transport: SerialTransport, port: str, board_name: str | None, *, soft_reset: bool
) -> None:
    for seconds in (_REPLY_SECONDS,) if soft_reset else _GREETING_SECONDS:
        try:
            transport.serial.timeout = transport.serial.write_timeout = seconds
            # mpremote prints what it received when it gives up.
            with contextlib.redirect_stdout(io.StringIO()):
                transport.enter_raw_repl(soft_reset, timeout_overall=seconds)
            transport.serial.timeout = transport.serial.write_timeout = _REPLY_SECONDS
            return
        except _LINK_ERRORS:
            continue
    boards = [board_name] if board_name else boards_at(port)
    raise SilentBoardError(
        f"MicroPython does not answer on {port}: replug the board and try again; "
        f"if it has no MicroPython yet, {install_from_scratch(boards, port)}"
    )


def _restart(transport: SerialTransport) -> None:
    """Wait for the answer, since closing a port may discard what was last written to it."""
    transport.serial.write(_SOFT_RESET)
    transport.read_until(1, b"soft reboot", timeout_overall=_GREETING_SECONDS[-1])


def _quietly(action: Callable[[], object]) -> None:
    """A farewell to a board that is gone already must not hide the first error."""
    with contextlib.suppress(*_LINK_ERRORS):
        action()
