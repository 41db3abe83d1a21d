"""The play screen: it turns taps into orders, runs the rivals, and saves."""

from tenohira.checks import refuse_options
from tenohira.files import beside
from tenohira.games.kunitori import TITLE, campaign, clans, envoys, map_view
from tenohira.games.kunitori.art import Art
from tenohira.games.kunitori.atlas import Atlas
from tenohira.games.kunitori.campaign import Campaign, format_campaign, parse_campaign
from tenohira.games.kunitori.commander import Commander
from tenohira.games.kunitori.generals import NONE
from tenohira.games.kunitori.map_view import MapView
from tenohira.games.kunitori.panels import Card, Treasury
from tenohira.games.kunitori.realm import ATTACK, DEVELOP, FORTIFY, MOVE, RECRUIT, TRUCE, WIN_OVER
from tenohira.paging import paged
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tenohira.games.kunitori.campaign import Deed
    from tenohira.games.kunitori.realm import Order
    from tenohira.ui.host import Host
    from tenohira.ui.screen import Ticks


class PlayScreen(Screen):
    name = "kunitori"
    landscape = True

    def __init__(self, shell: "Host", game: Campaign, is_new: bool) -> None:
        super().__init__(shell)
        self.art = Art(shell.buffers)
        self.begin(game)
        self._unsaved = is_new

    def welcome(self) -> None:
        """Offer the choice of clan and the guide, until the player takes up the clan on show."""
        self._welcoming = True

    def begin(self, game: Campaign) -> None:
        self.game = game
        self._commander = Commander(game.realm, game.player)
        # The orders that can be taken back, and the game before them: a copy for each would take
        # a shogun 16 KB.
        self._undo: list[Order] = []
        self._before = ""
        self._outcome: Deed | None = None  # Of the last battle or envoy.
        self._captive = NONE
        self._news: Sequence[tuple[str, int, int]] | None = None
        self._welcoming = False
        self._unsaved = True
        self._report_due = False

    def build(self) -> None:
        self._map = self.add(MapView(self.art, self.game.realm, self._pick))
        self._treasury = Treasury(self)
        self._card = Card(self, self.art)
        self._home_row = button_row(
            self,
            (
                ("menu", tr("Menu", "メニュー"), self._open_menu),
                ("develop", tr("Develop", "開発"), lambda: self._give_at_home(DEVELOP)),
                ("recruit", tr("Recruit", "徴兵"), lambda: self._give_at_home(RECRUIT)),
                ("fortify", tr("Fortify", "築城"), lambda: self._give_at_home(FORTIFY)),
                ("move", tr("Move", "移動"), self._start_move),
            ),
        )
        self._envoy_row = (
            self.add(Button((64, 212, 128, 28), "truce", "", lambda: self._plan_envoy(TRUCE))),
            self.add(
                Button(
                    (192, 212, 128, 28),
                    "win-over",
                    tr("Win over", "調略"),
                    lambda: self._plan_envoy(WIN_OVER),
                )
            ),
        )
        self._welcome_row = (
            self.add(Button((64, 212, 112, 28), "guide", tr("Guide", "遊び方"), self._open_help)),
            self.add(
                Button(
                    (176, 212, 144, 28),
                    "clan",
                    tr("Choose a clan", "大名を選ぶ"),
                    self.set_up,
                    True,
                )
            ),
        )
        self._march_row = button_row(
            self,
            (
                ("cancel", tr("Cancel", "やめる"), self._cancel),
                ("fewer", tr("Fewer", "減らす"), lambda: self._adjust(-1)),
                ("more", tr("More", "増やす"), lambda: self._adjust(1)),
                ("go", "", self._march),
            ),
        )
        self._march_row[3].primary = True
        corner = (202, 185, 50, 27)
        self._undo_button = self.add(Button(corner, "undo", tr("Undo", "戻す"), self._take_back))
        self._clan_button = self.add(Button(corner, "clan", tr("Clan", "大名"), self.set_up))
        self._end_button = self.add(Button((252, 185, 68, 27), "end-turn", "", self._end_turn))
        self._show()

    def _show(self) -> None:
        self._treasury.show(self.game)
        self._show_card()
        self._show_map()
        if self._news is None:
            self._show_orders()
        self._show_corner()

    def _show_orders(self) -> None:
        """The bottom row is for a plan, for a rival's province, for a newcomer, or for home."""
        game, realm, commander = self.game, self.game.realm, self._commander
        march, plan = commander.march, commander.march or commander.envoy
        playing = not (game.is_over() or game.rivals_to_move())
        planning = commander.moving or plan is not None
        owner = realm.owner[commander.chosen] if commander.chosen >= 0 else clans.NOBODY
        abroad = playing and not self._welcoming and owner not in (game.player, clans.NOBODY)
        for kind, button in enumerate(self._home_row, -1):
            button.show(not planning and (kind < 0 or not (abroad or self._welcoming)))
            button.enable(kind < 0 or (playing and commander.can(kind)))
        for button in self._envoy_row:
            button.show(abroad and not planning)
        if abroad:
            offered = envoys.is_offered(realm, owner)
            self._envoy_row[0].set(
                tr("Accept truce", "停戦に応じる") if offered else tr("Truce", "停戦")
            )
        for button in self._welcome_row:
            button.show(self._welcoming)
        _, fewer, more, go = self._march_row
        for button in self._march_row:
            button.show(planning and not (commander.envoy and button in (fewer, more)))
        fewer.enable(march is not None and march[3] > 1)
        more.enable(march is not None and march[3] < commander.most_troops())
        go.enable(plan is not None and realm.allows(plan))
        if commander.envoy and commander.envoy[0] == TRUCE and envoys.is_offered(realm, owner):
            go.set(tr("Accept", "応じる"))
        elif commander.envoy:
            go.set(tr("Send", "使者を送る"))
        elif commander.moving:
            go.set(tr("Move", "移動"))
        elif march and realm.truces.between(game.player, realm.owner[march[2]]):
            go.set(tr("Betray", "破約する"))
        else:
            go.set(tr("Attack", "出陣"))

    def _show_corner(self) -> None:
        game, realm, shown = self.game, self.game.realm, self._news is None
        self._clan_button.show(shown and not (game.has_begun() or self._welcoming))
        self._undo_button.show(shown and game.has_begun())
        self._undo_button.enable(bool(self._undo))
        end = self._end_button
        end.show(shown)
        end.set(tr("Result", "結果") if game.is_over() else tr("End turn", "次の季節"))
        end.enable(not game.rivals_to_move())
        if end.primary != (game.is_over() or not realm.orders):
            end.primary = not end.primary
            end.invalidate()

    def _show_map(self) -> None:
        commander, march = self._commander, self._commander.march
        realm, rims = self.game.realm, {}
        for target in commander.targets():
            at_peace = realm.truces.between(self.game.player, realm.owner[target])
            rim = map_view.AT_PEACE if at_peace else map_view.FOE
            rims[target] = map_view.FRIEND if commander.moving else rim
        rims[commander.chosen] = map_view.CHOSEN
        if self._news is not None:
            rims = {line[2]: map_view.CHOSEN for line in self._news}
        self._map.update(self.game.player, rims)
        if march and march[0] == ATTACK:
            self._map.point([(march[1], march[2], map_view.PLANNED)])
        else:
            self._map.point(
                [
                    (province, target, map_view.WON if result else map_view.LOST)
                    for _, kind, province, target, _, result in self.game.deeds
                    if kind == ATTACK
                ]
            )

    def _show_card(self) -> None:
        realm, player, commander = self.game.realm, self.game.player, self._commander
        if self._news is not None:
            self._card.show_lines(self._news)
        elif commander.march:
            self._card.show_march(realm, commander.march)
        elif commander.envoy:
            self._card.show_envoy(realm, commander.envoy)
        elif commander.moving:
            hint = tr("Tap a province with a blue rim.", "青い縁の国を選んでください")
            self._card.show(player, tr("Move to where?", "どこへ移動しますか"), hint)
        elif self._outcome and self._outcome[1] == ATTACK:
            self._card.show_battle(realm, self._outcome, self._captive)
        elif self._outcome:
            self._card.show_answer(realm, realm.tidings[-1])
        elif commander.chosen >= 0:
            self._card.show_province(realm, commander.chosen, player)
        elif self._welcoming:
            self._card.show_welcome(player)
        elif self.game.is_converted and not self.game.is_over():
            self._card.show_conversion(player)
        else:
            self._card.show_goal(self.game)

    def tell(self, news: "Sequence[tuple[str, int, int]]") -> None:
        """Show lines of the report, as (text, colour, province), until this screen is resumed."""
        self._news = news
        self._show()

    def resume(self) -> None:
        if self._news is not None:
            self._news = None
            self._show()

    def _pick(self, province: int) -> None:
        if not self.game.rivals_to_move():
            self._outcome = None
            if province >= 0 and self.game.realm.owner[province] == self.game.player:
                self._welcoming = False
            self._commander.pick(province)
            self._show()

    def _plan_envoy(self, kind: int) -> None:
        self._commander.envoy = (kind, 0, self._commander.chosen, 0)
        self._show()

    def _start_move(self) -> None:
        self._commander.moving = True
        self._show()

    def _cancel(self) -> None:
        self._commander.choose(self._commander.chosen)
        self._show()

    def _adjust(self, direction: int) -> None:
        self._commander.adjust(direction)
        self._show()

    def _give_at_home(self, kind: int) -> None:
        self._give((kind, self._commander.chosen, 0, 0))

    def _march(self) -> None:
        plan = self._commander.march or self._commander.envoy
        if plan:
            self._give(plan)

    @paged
    def _give(self, order: "Order") -> None:
        kind, province, target, _ = order
        game, tidings = self.game, self.game.realm.tidings
        # What hangs on luck cannot be taken back, or the luck could be tried again.
        self._undo = [] if kind in (ATTACK, WIN_OVER) else self._undo + [order]
        if len(self._undo) == 1:
            self._before = format_campaign(game)
        heard = len(tidings)
        deed = game.give(order)
        game.is_converted = False
        self._outcome = deed if kind >= ATTACK and not game.is_over() else None
        captured = len(tidings) > heard and tidings[-1][0] == envoys.CAPTURED
        self._captive = tidings[-1][3] if captured else NONE
        self._commander.choose(-1 if kind >= ATTACK else target if kind == MOVE else province)
        self._unsaved = True
        self._report_due = self.game.is_over()
        self.shell.click()
        self._show()

    @paged
    def _take_back(self) -> None:
        kept, before = self._undo[:-1], self._before
        self.begin(parse_campaign(self.game.realm.atlas, before))
        for order in kept:
            self.game.give(order)
        self._undo, self._before = kept, before
        self._map.realm = self.game.realm
        self._show()

    def _end_turn(self) -> None:
        if not self.game.is_over():
            self._commander.choose(-1)
            self._undo, self._outcome = [], None
            self._welcoming = self.game.is_converted = False
            self.game.end_turn()
            self._unsaved = True
            self._show()
        self._report_due = True

    def tick(self, now: "Ticks") -> "int | None":
        if self.game.rivals_to_move():
            self.game.step_rivals()
            self._unsaved = self._report_due = True
            return 0
        self.suspend()
        if self._report_due:
            self._report_due = False
            if self.game.is_over():
                self._open_fortunes()
            else:
                self._open_report()
        return None

    def busy(self) -> bool:
        return self._unsaved or self._report_due or self.game.rivals_to_move()

    def suspend(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self.shell.storage.save("kunitori", campaign.SAVE_VERSION, format_campaign(self.game))

    def close(self) -> None:
        self.art.map.close()

    def _open_report(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.kunitori.report import ReportScreen

            show(ReportScreen(self.shell, self))

    def _open_fortunes(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.kunitori.fortunes import FortunesScreen

            show(FortunesScreen(self.shell, self))

    def _open_roll(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.kunitori.roll import RollScreen

            show(RollScreen(self.shell, self.game))

    def _open_help(self) -> None:
        self.shell.help(tr(*TITLE), beside(__file__, "help"))

    def set_up(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.kunitori.setup import SetupScreen

            show(SetupScreen(self.shell, self))

    @paged
    def _open_menu(self) -> None:
        shell, title = self.shell, tr(*TITLE)
        report = self._open_report if self.game.realm.turn > 1 else None
        shell.menu(
            title,
            (
                ("report", tr("Rivals' moves", "他家の動き"), report),
                ("generals", tr("Generals, truces", "武将と停戦"), self._open_roll),
                ("fortunes", tr("Fortunes", "勢力の推移"), self._open_fortunes),
                ("new-game", tr("New game", "新しく始める"), self.set_up),
                ("help", tr("Help", "遊び方"), self._open_help),
                ("turn-over", tr("Turn over", "上下反転"), shell.turn_over),
                ("home", tr("Other games", "ゲーム一覧"), shell.home),
            ),
        )

    def state(self) -> "dict[str, Any]":
        with self.shell.transient():
            from tenohira.games.kunitori.facts import describe

            game = describe(self.game, self._commander)
        return {"over": self.game.is_over(), "game": game}


def create(shell: "Host", options: "dict[str, Any]") -> PlayScreen:
    refuse_options(options, "seed", "level", "opponent")
    level = options.get("level", "1")
    if level not in ("1", "2", "3"):
        raise ValueError("the levels of kunitori are 1 to 3")
    if options.get("opponent") == "human":
        raise ValueError("kunitori is played against the computer")
    with open(beside(__file__, "provinces.txt"), "rb") as file:
        atlas = Atlas(file.read().decode())
    # Read even when options replace it, so that a file from a newer version is left alone.
    saved = shell.storage.read(
        "kunitori", campaign.SAVE_VERSION, lambda text: parse_campaign(atlas, text)
    )
    if saved and not options:
        screen = PlayScreen(shell, saved, False)
    else:
        seed = options["seed"] if "seed" in options else shell.new_seed()
        screen = PlayScreen(shell, Campaign(atlas, seed, clans.GENTLEST, int(level)), True)
    if not options and screen.game.player == clans.GENTLEST and not screen.game.has_begun():
        screen.welcome()
    return screen
