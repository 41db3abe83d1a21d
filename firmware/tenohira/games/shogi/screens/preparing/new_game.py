"""Setting up a game: the players, the level, a handicap and the clock."""

from micropython import const

from tenohira.games.shogi.engine.levels import CLASSIC, TOP_LEVEL
from tenohira.games.shogi.handicaps import HANDICAPS, handicap_sfen
from tenohira.games.shogi.playing import setup
from tenohira.games.shogi.playing.clock import Clock
from tenohira.games.shogi.playing.match import PERSON
from tenohira.games.shogi.playing.results import level_to_try
from tenohira.games.shogi.playing.strengths import weakest_first
from tenohira.games.shogi.screens.preparing.form import Form
from tenohira.games.shogi.screens.wording import level_name, side_name
from tenohira.ui import theme
from tenohira.ui.language import tr
from tenohira.ui.widgets import Button, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.game import Game
    from tenohira.games.shogi.screens.preparing.form import Row
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host

_COMPUTER = const(0)
_TWO_PEOPLE = const(1)
_WATCHING = const(2)
_BY_LOT = const(2)
_BYOYOMI = const(2)
_FISCHER = const(3)
_MINUTES = (10, 15, 20, 30, 60, 1, 3, 5)  # each list starts with its default
_BYOYOMI_SECONDS = (30, 60, 10, 20)
_INCREMENTS = (10, 15, 30, 3, 5)


class NewGame(Form):
    """With `earlier`, play goes on from the end of that game: as `side`, or the side to move."""

    name = "new-game"

    def __init__(
        self, shell: "Host", table: "Table", earlier: "Game | None" = None, side: int = -1
    ) -> None:
        super().__init__(table)
        self._earlier = earlier
        self._suggested = level_to_try(shell.storage)
        for key in ("level", "gote_level"):
            table.preferences.setdefault(key, setup.DEFAULT_LEVEL)
        if earlier:
            to_move = earlier.first_side + len(earlier.moves) & 1
            table.preferences["side"] = to_move if side < 0 else side
        with shell.transient():
            from tenohira.games.shogi.engine.repertoire import choices

            self._openings = [("", tr("Any", "おまかせ"))]
            self._openings += [(id, tr(english, japanese)) for id, english, japanese in choices()]

    def _choice(self, key: str, count: int) -> int:
        return self.table.preferences.get(key, 0) % count

    def _start(self) -> str:
        if self._earlier:
            return self._earlier.start
        return handicap_sfen(HANDICAPS[self._choice("handicap", len(HANDICAPS))][0])

    def _minutes(self) -> "tuple[int, ...]":
        """Byoyomi can do without main time."""
        return _MINUTES + (0,) if self._choice("clock", 4) == _BYOYOMI else _MINUTES

    def build(self) -> None:
        here = tr("Play from here", "この局面から対局")
        title_bar(self, here if self._earlier else tr("New game", "新規対局"), self._leave)
        bottom = self.height - 34
        rows = self._player_rows() + self._clock_rows()
        self.add_rows(rows, max(len(rows), 7), bottom)
        box = 8, bottom, self.width - 16, theme.BAR + 2
        self.add(Button(box, "start", tr("Start", "対局開始"), self._ask, True))

    def _player_rows(self) -> "list[Row]":
        players, start = self._choice("players", 3), self._start()
        kinds = (
            tr("You v CPU", "コンピュータと"),
            tr("Two people", "二人で"),
            tr("CPU v CPU", "観戦"),
        )
        rows: list[Row] = [("players", tr("Players", "対局"), kinds)]
        sides = side_name(0, start), side_name(1, start)
        levels = [level_name(level) for level in weakest_first()]
        if players == _COMPUTER:
            levels[weakest_first().index(self._suggested)] += " ★"
            seats = "▲ " + sides[0], "△ " + sides[1], tr("By lot", "振り駒")
            rows += [
                ("side", tr("You play", "手番"), seats),
                ("level", tr("Level", "強さ"), levels),
            ]
        elif players == _WATCHING:
            rows += [("level", sides[0], levels), ("gote_level", sides[1], levels)]
        if not self._earlier:
            names = [tr(english, japanese) for _, japanese, english, _ in HANDICAPS]
            rows.append(("handicap", tr("Handicap", "手合割"), names))
        if self._has_opening():
            rows.append(
                ("opening", tr("CPU plays", "相手の戦法"), [row[1] for row in self._openings])
            )
        return rows

    def _has_opening(self) -> bool:
        """The plans are for an even game, and Classic takes no advice."""
        return (
            self._choice("players", 3) == _COMPUTER
            and self._choice("level", TOP_LEVEL + 1) != CLASSIC
            and not (self._earlier or self._choice("handicap", len(HANDICAPS)))
        )

    def _clock_rows(self) -> "list[Row]":
        kind = self._choice("clock", 4)
        byoyomi = tr("Byoyomi", "秒読み")
        kinds = (
            tr("None", "なし"),
            tr("Sudden death", "切れ負け"),
            byoyomi,
            tr("Fischer", "フィッシャー"),
        )
        rows: list[Row] = [("clock", tr("Clock", "時計"), kinds)]
        if kind:
            minutes = [tr("%d min", "%d分") % count for count in self._minutes()]
            rows.append(("minutes", tr("Main time", "持ち時間"), minutes))
        if kind == _BYOYOMI:
            rows.append(("byoyomi", byoyomi, [tr("%d s", "%d秒") % n for n in _BYOYOMI_SECONDS]))
        if kind == _FISCHER:
            seconds = [tr("+%d s", "+%d秒") % count for count in _INCREMENTS]
            rows.append(("increment", tr("Each move", "加算"), seconds))
        return rows

    def chosen(self, key: str) -> int:
        """A level is stored by its number, and listed by its strength."""
        if key.endswith("level"):
            return weakest_first().index(self._choice(key, TOP_LEVEL + 1))
        return super().chosen(key)

    def choose(self, key: str, index: int) -> None:
        had_opening = self._has_opening()
        super().choose(key, weakest_first()[index] if key.endswith("level") else index)
        if key in ("players", "handicap", "clock") or had_opening != self._has_opening():
            self.rebuild()

    def _leave(self) -> None:
        self.table.save_preferences()
        self.shell.pop()

    def _ask(self) -> None:
        self.shell.defer(self._check_old_game)  # a tap has used much of a Pico's stack already

    def _obstacle(self) -> str:
        with self.shell.transient():
            from tenohira.games.shogi.playing.filing import obstacle

            return obstacle(self.table.match)

    def _check_old_game(self) -> None:
        """The game in play is not left before the player knows what becomes of it."""
        game = self.table.match.game
        if trouble := self._obstacle():
            self._offer_choice(trouble)
        elif game.moves and not game.outcome():
            question = tr(
                "Abandon the game in progress? It will be kept in the library.",
                "対局中の将棋を中断しますか？棋譜は保存されます。",
            )
            self.shell.confirm(question, tr("Abandon", "中断する"), self._begin)
        else:
            self.shell.defer(self._begin)

    def _begin(self, keep_old: bool = True) -> None:
        table, seed = self.table, self.shell.new_seed()
        moves = self._earlier.moves if self._earlier else ()
        table.save_preferences()
        try:
            setup.begin(
                table, self._start(), moves, self._levels(seed), self._clock(), seed, keep_old
            )
        except setup.NotKeptError as error:
            self._offer_choice(str(error))
        else:
            if self._has_opening():
                index = self._choice("opening", len(self._openings))
                table.match.opening = self._openings[index][0]
            self.shell.pop_to(table.relay)

    def _offer_choice(self, trouble: str) -> None:
        relay = self.table.relay
        self.table.save_preferences()
        choices = (
            ("library", tr("Open the library", "棋譜一覧を開く"), relay.link(relay.open_library)),
            ("discard", tr("Discard this game", "この対局を捨てる"), self._discard),
            ("no", tr("Cancel", "やめる"), None),
        )
        self.shell.ask(trouble, choices)

    def _discard(self) -> None:
        self._begin(keep_old=False)

    def _levels(self, seed: int) -> "tuple[int, int]":
        players, level = self._choice("players", 3), self._choice("level", TOP_LEVEL + 1)
        if players == _TWO_PEOPLE:
            return PERSON, PERSON
        if players == _WATCHING:
            return level, self._choice("gote_level", TOP_LEVEL + 1)
        side = self._choice("side", 3)
        return (level, PERSON) if (seed >> 8 & 1 if side == _BY_LOT else side) else (PERSON, level)

    def _clock(self) -> Clock:
        table, kind = self.table, self._choice("clock", 4)
        return Clock(
            60 * setup.chosen(table, "minutes", self._minutes()) if kind else 0,
            setup.chosen(table, "byoyomi", _BYOYOMI_SECONDS) if kind == _BYOYOMI else 0,
            setup.chosen(table, "increment", _INCREMENTS) if kind == _FISCHER else 0,
        )


create = NewGame
