"""The play screen: it turns taps into orders, runs the rivals, and saves."""

from tenohira.checks import refuse_options
from tenohira.files import beside
from tenohira.games.kunitori import TITLE, campaign, clans, map_view
from tenohira.games.kunitori.art import Art
from tenohira.games.kunitori.atlas import Atlas
from tenohira.games.kunitori.campaign import Campaign, format_campaign, parse_campaign
from tenohira.games.kunitori.commander import Commander
from tenohira.games.kunitori.map_view import MapView
from tenohira.games.kunitori.panels import Card, Treasury
from tenohira.games.kunitori.realm import ATTACK, DEVELOP, FORTIFY, MOVE, RECRUIT
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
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

    def begin(self, game: Campaign) -> None:
        self.game = game
        self._commander = Commander(game.realm, game.player)
        self._undo: list[str] = []
        self._battle: Deed | None = None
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
        game, realm, commander = self.game, self.game.realm, self._commander
        march = commander.march
        playing = not (game.is_over() or game.rivals_to_move())
        self._treasury.show(game)
        self._show_card()
        self._show_map()
        marching = commander.moving or march is not None
        for kind, button in enumerate(self._home_row, -1):
            button.show(not marching)
            button.enable(kind < 0 or (playing and commander.can(kind)))
        for button in self._march_row:
            button.show(marching)
        self._march_row[1].enable(march is not None and march[3] > 1)
        self._march_row[2].enable(march is not None and march[3] < commander.most_troops())
        self._march_row[3].enable(march is not None)
        self._march_row[3].set(tr("Move", "移動") if commander.moving else tr("Attack", "出陣"))
        self._clan_button.show(not game.has_begun())
        self._undo_button.show(game.has_begun())
        self._undo_button.enable(bool(self._undo))
        end = self._end_button
        end.set(tr("Result", "結果") if game.is_over() else tr("End turn", "次の年へ"))
        end.enable(not game.rivals_to_move())
        if end.primary != (game.is_over() or not realm.orders):
            end.primary = not end.primary
            end.invalidate()

    def _show_map(self) -> None:
        commander, march = self._commander, self._commander.march
        rim = map_view.FRIEND if commander.moving else map_view.FOE
        rims = {target: rim for target in commander.targets()}
        rims[commander.chosen] = map_view.CHOSEN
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
        if commander.march:
            self._card.show_march(realm, commander.march)
        elif commander.moving:
            hint = tr("Tap a province with a blue rim.", "青い縁の国を選んでください")
            self._card.show(player, tr("Move to where?", "どこへ移動しますか"), hint)
        elif self._battle:
            self._card.show_battle(realm, self._battle)
        elif commander.chosen >= 0:
            self._card.show_province(realm, commander.chosen, player)
        else:
            self._card.show_goal(self.game)

    def _pick(self, province: int) -> None:
        if not self.game.rivals_to_move():
            self._battle = None
            self._commander.pick(province)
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
        if self._commander.march:
            self._give(self._commander.march)

    def _give(self, order: "Order") -> None:
        kind, province, target, _ = order
        # A battle cannot be taken back, or its luck could be tried again.
        self._undo = [] if kind == ATTACK else self._undo + [format_campaign(self.game)]
        deed = self.game.give(order)
        self._battle = deed if kind == ATTACK and not self.game.is_over() else None
        self._commander.choose(-1 if kind == ATTACK else target if kind == MOVE else province)
        self._unsaved = True
        self._report_due = self.game.is_over()
        self.shell.click()
        self._show()

    def _take_back(self) -> None:
        undo = self._undo
        self.begin(parse_campaign(self.game.realm.atlas, undo.pop()))
        self._undo = undo
        self._map.realm = self.game.realm
        self._show()

    def _end_turn(self) -> None:
        if not self.game.is_over():
            self._commander.choose(-1)
            self._undo, self._battle = [], None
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

    def set_up(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.kunitori.setup import SetupScreen

            show(SetupScreen(self.shell, self))

    def _open_menu(self) -> None:
        shell, title = self.shell, tr(*TITLE)
        report = self._open_report if self.game.realm.turn > 1 else None
        shell.menu(
            title,
            (
                ("report", tr("Rivals' moves", "他家の動き"), report),
                ("fortunes", tr("Fortunes", "勢力の推移"), self._open_fortunes),
                ("new-game", tr("New game", "新しく始める"), self.set_up),
                (
                    "help",
                    tr("Help", "遊び方"),
                    lambda: shell.help(title, beside(__file__, "help")),
                ),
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
        return PlayScreen(shell, saved, False)
    seed = options["seed"] if "seed" in options else shell.new_seed()
    return PlayScreen(shell, Campaign(atlas, seed, clans.GENTLEST, int(level)), True)
