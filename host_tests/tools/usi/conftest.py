"""A GUI's end of a USI conversation, with the session on a thread of this process."""

import queue
import threading

import pytest

from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.usi.session import Session


class Gui:
    def __init__(self):
        self._commands, self.replies = queue.SimpleQueue(), queue.SimpleQueue()
        session = Session(Thinker(), self.replies.put)
        self.thread = threading.Thread(target=session.run, args=(iter(self._commands.get, None),))
        self.thread.start()

    def send(self, *lines):
        for line in lines:
            self._commands.put(line)

    def until(self, word):
        lines = []
        while not lines or not lines[-1].startswith(word):
            lines.append(self.replies.get(timeout=30))
        return lines

    def sync(self):
        """All that the engine says up to now."""
        self.send("isready")
        return self.until("readyok")[:-1]


@pytest.fixture
def gui():
    gui = Gui()
    yield gui
    gui.send("stop", "quit", None)
    gui.thread.join(30)
    assert not gui.thread.is_alive()


@pytest.fixture
def script():
    """Pipe lines in whole, and return the replies."""

    def run(*lines):
        replies = []
        Session(Thinker(), replies.append).run(lines)
        return replies

    return run
