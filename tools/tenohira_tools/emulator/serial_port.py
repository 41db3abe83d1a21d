"""Offers an emulated Pico's console as a serial port, to a program that runs beside it."""

import select
import socket
import subprocess
import tempfile
from collections.abc import Callable

from tenohira_tools.emulator.pico import Pico

_REST_SECONDS = 0.02


def run_attached(
    pico: Pico, command: Callable[[str], list[str]]
) -> subprocess.CompletedProcess[str]:
    """Keep the Pico running until `command(port)` ends. The port is a loopback socket."""
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        tempfile.TemporaryFile("w+", encoding="utf-8") as output,
    ):
        words = command(f"socket://127.0.0.1:{server.getsockname()[1]}")
        with subprocess.Popen(words, stdout=output, stderr=subprocess.STDOUT) as process:
            try:
                while process.poll() is None:
                    if select.select([server], [], [], 0.1)[0]:
                        with server.accept()[0] as client:
                            _relay(pico, client)
            finally:
                process.kill()
        output.seek(0)
        return subprocess.CompletedProcess(words, process.returncode, output.read())


def _relay(pico: Pico, client: socket.socket) -> None:
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    pico.console.clear()
    resting = False
    try:
        while True:
            # A Pico with nothing to say need not run as fast as it can.
            if select.select([client], [], [], _REST_SECONDS if resting else 0)[0]:
                if not (data := client.recv(4096)):
                    return
                pico.send(data)
            pico.step()
            resting = pico.asleep and not pico.console
            client.sendall(pico.console)
            pico.console.clear()
    except ConnectionError:
        return
