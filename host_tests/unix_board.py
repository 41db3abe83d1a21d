"""Real MicroPython behind a pseudo-terminal, which mpremote takes for a board's serial port."""

import os
import select
import subprocess
import threading


class UnixBoard:
    """MicroPython has one pty and the port is another, so that each side sets its own modes."""

    def __init__(self, micropython, root, startup=""):
        import tty

        self.root = root
        self.received = 0
        self.unplug_after = None
        """Set it to have the board go away once it has received so many bytes."""
        self.tamper = lambda data: data
        """What the cable does to the bytes on their way to the board."""

        self._board_side, console = os.openpty()
        self._port_side, self._port = os.openpty()
        tty.setraw(console)
        tty.setraw(self._port)
        self.port = os.ttyname(self._port)
        self._process = subprocess.Popen(
            [micropython, "-X", "heapsize=8M", "-i", "-c", startup or "pass"],
            stdin=console,
            stdout=console,
            stderr=console,
            cwd=root,
        )
        os.close(console)
        self._stop = threading.Event()
        self._cable = threading.Thread(target=self._relay, daemon=True)
        self._cable.start()

    def _relay(self):
        try:
            while not self._stop.is_set():
                for end in select.select([self._board_side, self._port_side], [], [], 0.02)[0]:
                    data = os.read(end, 4096)
                    if end == self._board_side:
                        os.write(self._port_side, data)
                        continue
                    self.received += len(data)
                    if self.unplug_after is not None and self.received > self.unplug_after:
                        return
                    os.write(self._board_side, self.tamper(data))
        except OSError:
            return  # MicroPython has ended
        finally:
            self._process.kill()
            os.close(self._port_side)

    def close(self):
        self._stop.set()
        self._cable.join()
        self._process.wait()
        os.close(self._board_side)
        os.close(self._port)

    def files(self):
        paths = (path for path in self.root.rglob("*") if path.is_file())
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}
