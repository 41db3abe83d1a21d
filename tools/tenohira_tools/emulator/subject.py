"""What is measured: one board's build, from this checkout or from another, such as a release.

Another checkout runs this file as a script, so it imports only what every release has.
"""

import functools
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tenohira_tools.boards import DEFAULT_BOARD, load_board
from tenohira_tools.build.image import build_image, image_for
from tenohira_tools.emulator import scenes
from tenohira_tools.errors import ToolError

Files = dict[str, bytes]


def _firmware(board: str) -> Files:
    return build_image(board).with_manifest()


def _firmware_for(board: str, script: bytes) -> Files:
    return dict(image_for(load_board(board), script).files)


@dataclass(frozen=True)
class Subject:
    board: str = DEFAULT_BOARD
    checkout: Path | None = None

    @functools.cached_property
    def firmware(self) -> Files:
        return self.files_from(_firmware, self.board)

    def firmware_for(self, script: bytes) -> Files:
        """A build that keeps the names which this script uses."""
        return self.files_from(_firmware_for, self.board, script)

    def files_from(self, function: Callable[..., Files], *args: Any, **options: Any) -> Files:  # noqa: ANN401
        """Call a function of this module or of `scenes`, with the subject's tools and firmware."""
        if not self.checkout:
            return function(*args, **options)
        folders = [self.checkout / "firmware", self.checkout / "tools"]
        if not all(folder.is_dir() for folder in folders):
            raise ToolError(f"{self.checkout} is not a checkout of Tenohira")
        result = subprocess.run(
            [sys.executable, "-P", "-B", __file__],
            input=pickle.dumps((function.__name__, args, options)),
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))},
            capture_output=True,
        )
        if result.returncode:
            reason = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise ToolError(f"the tools in {self.checkout} failed: {reason}")
        return dict(pickle.loads(result.stdout))


if __name__ == "__main__":
    name, arguments, keywords = pickle.load(sys.stdin.buffer)
    pickle.dump((vars(scenes) | globals())[name](*arguments, **keywords), sys.stdout.buffer)
