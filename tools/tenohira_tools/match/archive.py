"""Saves the games of a match: a CSA record each, and all of them as lines of games.usi."""

import tempfile
import time
from pathlib import Path

from platformdirs import user_data_path

from tenohira_tools.errors import ToolError
from tenohira_tools.match.referee import import_cshogi
from tenohira_tools.match.runner import Match, PlayedGame

_CSA_ENDINGS = {
    "checkmate": "%TSUMI",
    "no-legal-move": "%TSUMI",
    "resignation": "%TORYO",
    "repetition": "%SENNICHITE",
    "declaration": "%KACHI",
    "time": "%TIME_UP",
    "foul": "%ILLEGAL_MOVE",
    "move-limit": "%MAX_MOVES",
}


class Archive:
    """Each game is written as it ends, so an interrupted match keeps what was played."""

    def __init__(self, match: Match, folder: Path | None) -> None:
        if folder is None:
            matches = user_data_path("tenohira") / "matches"
            matches.mkdir(parents=True, exist_ok=True)
            folder = Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=matches))
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self._lines = folder / "games.usi"
        self._names = [" ".join(spec.name.split()) for spec in (match.a, match.b)]
        if self._lines.exists():
            raise ToolError(f"{folder} already holds a match: give --out another folder")

    def save(self, game: PlayedGame) -> None:
        with self._lines.open("a", encoding="utf-8") as lines:
            print(game.position_line, file=lines)
        (self.folder / f"{game.index + 1:04}.csa").write_text(self._csa(game), encoding="utf-8")

    def _csa(self, game: PlayedGame) -> str:
        cshogi = import_cshogi()
        board = cshogi.Board(game.start)
        sente, gote = self._names[game.side_of_a], self._names[1 - game.side_of_a]
        lines = ["'CSA encoding=UTF-8", "V3.0", f"N+{sente}", f"N-{gote}", board.csa_pos().strip()]
        for move, score in zip(game.moves, game.scores):
            lines.append("+-"[board.turn] + cshogi.move_to_csa(board.push_usi(move)))
            if score is not None:
                lines.append(f"'** {score}")
        if game.remark:
            lines.append(f"'*{game.remark}")
        if game.result.reason == "perpetual-check":
            lines.append("%+ILLEGAL_ACTION" if game.result.winner else "%-ILLEGAL_ACTION")
        else:
            lines.append(_CSA_ENDINGS[game.result.reason])
        return "\n".join(lines) + "\n"
