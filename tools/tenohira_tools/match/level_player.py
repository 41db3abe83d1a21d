"""One of the engine's own levels as a player, in this process."""

from tenohira.games.shogi.engine.book import book_move
from tenohira.games.shogi.engine.levels import CLASSIC
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import format_move, parse_move
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.match.players import MATE_SCORE, Answer, PlayerSpec
from tenohira_tools.match.referee import Referee


class LevelPlayer:
    def __init__(self, level: int, spec: PlayerSpec) -> None:
        self._level = level
        self._spec = spec
        self._thinker = Thinker()
        self._thinker.set_threads(spec.threads)
        self._seed = 0
        self._moves: list[int] = []

    def new_game(self, seed: int) -> None:
        self._seed = seed
        self._moves = []
        self._thinker.new_game()

    def answer(self, game: Referee) -> Answer:
        uses_book = self._spec.book and self._level != CLASSIC
        if uses_book and (move := book_move(Position(game.board.sfen()), self._seed)):
            return Answer(format_move(move))
        self._moves += map(parse_move, game.moves[len(self._moves) :])
        self._thinker.search(game.start, self._moves, self._level, self._spec.nodes, 0, self._seed)
        self._thinker.finish()
        report = self._thinker.report()
        if report["mate_in"]:
            return Answer(report["answer"], MATE_SCORE if report["mate_in"] > 0 else -MATE_SCORE)
        return Answer(report["answer"], report["score"])

    def close(self) -> None:
        pass
