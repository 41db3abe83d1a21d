"""Static evaluations from GPS Shogi, through its own extension of USI."""

import shutil
import subprocess

import numpy as np

from tenohira.games.shogi import codes
from tenohira_tools.errors import ToolError

_DEBIAN_GAMES = "/usr/games"
_BATCH = 200  # few enough that neither pipe fills
_LIMIT = 31000
_LETTERS = "KPLNSBRGkplnsbrg"
_SQUARE_TEXT = {codes.EMPTY: "1", codes.WALL: "/"} | {
    codes.owner_bit(index >> 3) | index & codes.KIND | promoted: sign + letter
    for index, letter in enumerate(_LETTERS)
    for promoted, sign in ((0, ""), (codes.PROMOTED, "+"))
}


def _sfens(samples: np.ndarray) -> list[str]:
    """Far quicker than format_sfen, as the teacher takes "111" for "3" and "PP" for "2P"."""
    return [
        f"{board.tobytes().decode().translate(_SQUARE_TEXT)} {'bw'[side]} "
        f"{''.join(map(str.__mul__, _LETTERS, hands)) or '-'} 1"
        for board, hands, side in zip(
            samples["board"], samples["hands"].tolist(), samples["side"].tolist()
        )
    ]


class Teacher:
    def __init__(self) -> None:
        program = shutil.which("gpsusi") or shutil.which("gpsusi", path=_DEBIAN_GAMES)
        if not program:
            raise ToolError("training needs gpsusi: install Debian's package gpsshogi")
        self._process = subprocess.Popen(
            [program, "--extended-usi", "1", "--num-cpus", "1"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self._ask("usi\nisready\n", "readyok", 1)

    def _ask(self, text: str, prefix: str, count: int) -> list[str]:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(text)
        self._process.stdin.flush()
        answers: list[str] = []
        while len(answers) < count:
            line = self._process.stdout.readline()
            if not line:
                raise ToolError("gpsusi ended before it had answered")
            if line.startswith(prefix):
                answers.append(line)
        return answers

    def evaluate(self, samples: np.ndarray) -> np.ndarray:
        """For the side to move, in hundredths of a pawn."""
        scores = []
        for start in range(0, len(samples), _BATCH):
            batch = samples[start : start + _BATCH]
            questions = "".join(f"position sfen {sfen}\nquery eval\n" for sfen in _sfens(batch))
            for answer in self._ask(questions, "answer eval", len(batch)):
                value, pawn = map(int, answer.split()[2:4])
                scores.append(100 * value // pawn)
        return np.clip(scores, -_LIMIT, _LIMIT) * np.where(samples["side"] == codes.GOTE, -1, 1)

    def close(self) -> None:
        self._process.communicate("quit\n")
