"""One conversation with a GUI. A thread reads lines, and this one thinks between them."""

import queue
import random
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable

from tenohira.games.shogi.engine.book import book_move
from tenohira.games.shogi.engine.levels import CLASSIC
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import ShogiError, format_move
from tenohira.games.shogi.usi_line import parse_position
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.usi.go import Go, UsiError
from tenohira_tools.usi.greeting import introduce
from tenohira_tools.usi.options import Options
from tenohira_tools.usi.searches import MateSearch, MoveSearch, Search
from tenohira_tools.usi.several_lines import SeveralLines

_WAIT_THEIR_TURN = ("position", "go", "setoption", "usinewgame")
_LONGEST_COMPLAINT = 200


class Session:
    """Commands that would disturb a search wait for its end, so a script may be piped in whole."""

    def __init__(self, thinker: Thinker, write: Callable[[str], None]) -> None:
        self._thinker = thinker
        self._write = write
        self._options = Options()
        self._position = Position()
        self._game: Game | None = Game(position=self._position)
        self._game_seed = random.getrandbits(29)
        self._search: Search | None = None
        self._waiting: deque[list[str]] = deque()
        self._received = 0.0
        self._has_quit = False

    def run(self, lines: Iterable[str]) -> None:
        """Returns after `quit`, or once the input has ended and all that can be answered is."""
        inbox: queue.SimpleQueue[tuple[float, str] | None] = queue.SimpleQueue()
        threading.Thread(target=_read_into, args=(lines, inbox), daemon=True).start()
        has_input = True
        while not self._has_quit:
            search = self._search
            if search and not has_input:
                search.end_of_input()
            # Once a `go` waits, what follows it is meant for that search and not for this one.
            is_behind = any(words[0] == "go" for words in self._waiting)
            is_busy = search and (search.thinking or not search.is_held)
            if self._waiting and not search:
                self._received = time.monotonic()
                self._obey(self._waiting.popleft())
            elif has_input and not is_behind and not (is_busy and inbox.empty()):
                if entry := inbox.get():
                    self._received = entry[0]
                    self._take(entry[1].split())
                has_input = entry is not None
            elif search and (has_input or not search.is_held):
                self._advance(search)
            else:
                return

    def _take(self, words: list[str]) -> None:
        if words and self._search and words[0] in _WAIT_THEIR_TURN:
            self._waiting.append(words)
            if words[0] == "go":
                self._search.end_of_input()
                if self._search.is_held:
                    self._search.stop()
        elif words:
            self._obey(words)

    def _obey(self, words: list[str]) -> None:
        try:
            command = getattr(self, "_on_" + words[0], None)
            if command is None:
                raise UsiError(f"unknown command '{words[0]}'")
            command(words[1:])
        except (UsiError, ShogiError) as error:
            self._complain(str(error))

    def _complain(self, message: str) -> None:
        plain = message[:_LONGEST_COMPLAINT].encode("unicode_escape").decode()
        self._write(f"info string error: {plain}")

    def _advance(self, search: Search) -> None:
        if search.thinking:
            search.work()
        if not search.thinking:
            *information, last = search.answer
            search.answer = [last]
            for line in information:
                self._write(line)
            if not search.is_held:
                self._search = None
                self._write(last)

    def _on_usi(self, words: list[str]) -> None:
        introduce(self._write)

    def _on_isready(self, words: list[str]) -> None:
        self._write("readyok")

    def _on_setoption(self, words: list[str]) -> None:
        options, threads = self._options, self._options.threads
        options.read(words)
        if options.threads != threads and self._thinker.set_threads(options.threads) == threads:
            options.threads = threads
            raise UsiError("the hash table has no room for a second thread: raise --buffers")

    def _on_usinewgame(self, words: list[str]) -> None:
        self._game_seed = random.getrandbits(29)
        self._thinker.new_game()

    def _on_position(self, words: list[str]) -> None:
        self._game = None
        self._game = parse_position(" ".join(["position", *words]), self._position)

    def _on_go(self, words: list[str]) -> None:
        go = Go()
        self._read_arguments(go, words)
        game, options = self._game, self._options
        seed = options.seed or self._game_seed
        uses_book = options.own_book and options.level != CLASSIC and not go.infinite
        if game and go.searchmoves:
            for complaint in go.choose_moves(game.position.legal_moves()):
                self._complain(complaint)
        if game is None:
            self._complain("there is no valid position")
            self._search = Search(go, self._write, self._received)
            if go.mate:
                self._search.answer = ["checkmate nomate"]
        elif go.mate:
            self._search = MateSearch(go, self._write, self._received, self._thinker, game)
            self._search.begin(game)
        elif options.lines > 1:
            self._search = SeveralLines(go, self._write, self._received, self._thinker, game)
            self._search.count = options.lines
            self._search.begin(game, options.level, seed)
        elif uses_book and not go.moves and (move := book_move(game.position, seed)):
            self._search = Search(go, self._write, self._received)
            text = format_move(move)
            self._search.answer = [
                "info string book",
                f"info nodes 0 pv {text}",
                f"bestmove {text}",
            ]
        else:
            self._search = MoveSearch(go, self._write, self._received, self._thinker, game)
            self._search.begin(game, options.level, seed)

    def _read_arguments(self, go: Go, words: list[str]) -> None:
        """A GUI waits for a move whatever it sent, so a bad argument is left out."""
        for complaint in go.read(words):
            self._complain(complaint)

    def _on_ponderhit(self, words: list[str]) -> None:
        if not (self._search and self._search.go.ponder):
            raise UsiError("ponderhit without go ponder")
        self._read_arguments(self._search.go, words)
        self._search.ponder_hit(self._received)

    def _on_stop(self, words: list[str]) -> None:
        if search := self._search:
            search.stop()
            while self._search:
                self._advance(search)

    def _on_gameover(self, words: list[str]) -> None:
        """A late answer could be taken for the next game's, so there is none."""
        self._search = None

    def _on_quit(self, words: list[str]) -> None:
        if self._search and not self._search.is_held:
            self._on_stop(words)
        self._has_quit = True

    def _on_debug(self, words: list[str]) -> None:
        pass


def _read_into(lines: Iterable[str], inbox: "queue.SimpleQueue[tuple[float, str] | None]") -> None:
    try:
        for line in lines:
            inbox.put((time.monotonic(), line))
    finally:
        inbox.put(None)
