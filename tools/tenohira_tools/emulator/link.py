"""The Node process that runs a processor, and the pipe to it. node/link.mjs is the other end."""

import json
import subprocess
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tenohira_tools.emulator.runtime import library_folder, node_binary
from tenohira_tools.emulator.wires import Wires
from tenohira_tools.errors import ToolError

_MAIN = Path(__file__).with_name("node") / "main.mjs"


class Link:
    """The process ends when this object is dropped."""

    def __init__(self, chip: str, wires: Wires) -> None:
        self._wires = wires
        self._process = subprocess.Popen(
            [node_binary(), _MAIN, library_folder()], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        weakref.finalize(self, _end, self._process)
        self._exchange({"chip": chip, **wires.setup()})

    def call(self, *command: object) -> Any:  # noqa: ANN401 (whatever JSON can hold)
        """Carry out one of node/main.mjs's commands, and pass on what the wires did meanwhile."""
        message: dict[str, object] = {"command": command}
        while True:
            answer = self._exchange(message | {"levels": self._wires.levels()})
            reply = None
            for event in answer["events"]:
                reply = self._wires.carry(*event)
            if "crash" in answer:
                raise ToolError(f"the emulated Pico {answer['crash']}")
            if "result" in answer:
                return answer["result"]
            message = {"reply": reply}

    def _exchange(self, message: Mapping[str, object]) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(json.dumps(message).encode() + b"\n")
        self._process.stdin.flush()
        line = self._process.stdout.readline()
        if not line:
            raise ToolError(f"the emulator's Node process ended with {self._process.wait()}")
        return dict(json.loads(line))


def _end(process: subprocess.Popen[bytes]) -> None:
    with process:
        process.kill()
