"""The writing on the Sea of Japan: the player's standing, and a card about what is chosen."""

from micropython import const

from tenohira.games.kunitori import battle, clans
from tenohira.games.kunitori import realm as rules
from tenohira.games.kunitori.art import SEA
from tenohira.games.kunitori.campaign import ENDED_A_CLAN
from tenohira.games.kunitori.realm import ATTACK
from tenohira.ui import theme
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.widgets import Label, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.kunitori.art import Art
    from tenohira.games.kunitori.campaign import Campaign, Deed
    from tenohira.games.kunitori.realm import Order, Realm
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.screen import Screen

ALARM = theme.rgb(0xFF7A6E)

_LINE = const(14)
_CARD_TOP = const(18)
_CARD_WIDTH = const(166)


def clan_name(clan: int) -> str:
    return tr("Free", "独立") if clan == clans.NOBODY else tr(*clans.NAMES[clan])


def province_name(realm: "Realm", province: int) -> str:
    return tr(*realm.atlas.names[province])


def temper_name(clan: int) -> str:
    return tr("bold thrifty wary cunning", "猛将 内政家 慎重 策士").split()[clans.TEMPERS[clan]]


class Crest(Widget):
    def __init__(self, art: "Art", x: int, y: int, clan: int = clans.NOBODY) -> None:
        super().__init__((x, y, 16, 16))
        self._crests = art.crests
        self._clan = clan

    def set(self, clan: int) -> None:
        if clan != self._clan:
            self._clan = clan
            self.invalidate()

    def draw(self, canvas: "Canvas") -> None:
        if self._clan != clans.NOBODY:
            canvas.sprite(self._crests, self._clan, self.x, self.y)


class _Water(Widget):
    """Spares the map under the writing from being read again whenever a line changes."""

    opaque = True

    def draw(self, canvas: "Canvas") -> None:
        canvas.fill(self.x, self.y, self.w, self.h, SEA)


class Card:
    """A crest, a title and three lines."""

    def __init__(self, screen: "Screen", art: "Art") -> None:
        screen.add(_Water((0, _CARD_TOP, _CARD_WIDTH + 4, 52)))
        self._crest = screen.add(Crest(art, 3, _CARD_TOP))
        self._title = screen.add(Label((22, _CARD_TOP, 178, 17), "", BODY))
        self._lines = [
            screen.add(Label((4, _CARD_TOP + 17 + row * _LINE, _CARD_WIDTH, _LINE), "", SMALL))
            for row in range(3)
        ]

    def show(self, clan: int, title: str, text: str, colour: int = theme.TEXT) -> None:
        self._crest.set(clan)
        self._title.set(title, colour)
        for label, line in zip(self._lines, (text + "\n\n").split("\n")):
            label.set(line)

    def show_goal(self, campaign: "Campaign") -> None:
        realm, player = campaign.realm, campaign.player
        held = realm.held[player]
        title = tr("%s: %d of %d", "%s家 %d/%d国") % (
            clan_name(player),
            held,
            rules.PROVINCES_TO_WIN,
        )
        hint = tr("Tap your land to give orders.", "自分の国をタップして命令")
        news = tr("Then a neighbour, to attack.", "続けて隣の国で攻撃")
        if campaign.is_over():
            hint = tr("The war is over.", "戦は終わりました")
        elif campaign.rivals_to_move():
            hint = tr("The rivals are moving.", "他家が動いています")
        elif not realm.orders:
            hint = tr("No orders left: end the turn.", "命令終了。次の年へ")
        goal = tr("Take %d provinces to win.", "%d国を取れば天下統一") % rules.PROVINCES_TO_WIN
        if held >= rules.PROVINCES_TO_WIN and not campaign.is_over():
            goal = tr("Now outnumber all the rest.", "あとは総兵力で他を上回れ")
        if not realm.orders or realm.clan != player or campaign.is_over():
            news = ""
        if realm.shogun() != clans.NOBODY:
            news = tr("%s is shogun.", "将軍は%s家") % clan_name(realm.shogun())
        elif realm.runaway() != clans.NOBODY:
            news = tr("All turn on %s.", "%s包囲網") % clan_name(realm.runaway())
        self.show(player, title, "%s\n%s\n%s" % (goal, hint, news), theme.ACCENT)

    def show_province(self, realm: "Realm", province: int, player: int) -> None:
        owner, income = realm.owner[province], realm.income[province]
        troops, castle = realm.troops[province], realm.castle[province]
        title = "%s · %s" % (province_name(realm, province), clan_name(owner))
        if owner != player:
            text = tr("Income %d, castle %d", "収入%d 城%d") % (income, castle)
            defence = battle.defence(troops, castle) // 100
            text += tr("\nTroops %d, defence %d", "\n兵%d 守り%d") % (troops, defence)
            if owner != clans.NOBODY:
                facts = (realm.held[owner], realm.gold[owner], temper_name(owner))
                text += tr("\nLand %d, gold %d, %s", "\n%d国 金%d %s") % facts
            self.show(owner, title, text)
            return
        offer, most = tr(": +%d for %d gold", "：+%d（金%d）"), tr(", the most", "（最大）")
        text = tr("Income %d", "収入%d") % income
        if income + rules.DEVELOP_GAIN <= rules.MOST_INCOME:
            text += offer % (rules.DEVELOP_GAIN, realm.develop_cost(province))
        text += tr("\nTroops %d", "\n兵%d") % troops
        raised = realm.recruits(province, realm.can_feed())
        if raised:
            text += offer % (raised, raised)
        elif not realm.can_feed():
            text += tr(": can feed no more", "：収入不足で増やせません")
        text += tr("\nCastle %d", "\n城%d") % castle
        text += offer % (1, rules.FORTIFY_COST) if castle < rules.MOST_CASTLE else most
        self.show(owner, title, text)

    def show_march(self, realm: "Realm", order: "Order") -> None:
        kind, province, target, troops = order
        title = "%s → %s" % (province_name(realm, province), province_name(realm, target))
        stay = tr("%d stay behind.", "留守の兵は%d") % (realm.troops[province] - troops)
        if kind != ATTACK:
            text = tr("%d will stand there.\n", "移動後の兵は%d\n") % (
                realm.troops[target] + troops
            )
            self.show(realm.clan, title, text + stay)
            return
        defenders, castle = realm.troops[target], realm.castle[target]
        chance, fewest, most = battle.forecast(troops, defenders, castle)
        strengths = (troops, battle.defence(defenders, castle) // 100, chance)
        text = tr("%d against %d: %d%% to win\n", "兵%d 対 守り%d：勝率%d%%\n") % strengths
        if chance:
            text += tr("A win leaves %d to %d.\n", "勝てば残る兵は%d～%d\n") % (fewest, most)
        else:
            text += tr("Half would be lost.\n", "兵の半分を失います\n")
        colour = theme.GREEN if chance == 100 else theme.ACCENT if chance > 50 else ALARM
        self.show(realm.clan, title, text + stay, colour)

    def show_battle(self, realm: "Realm", deed: "Deed") -> None:
        clan, _, province, target, before, result = deed
        name = province_name(realm, target)
        if not result:
            counts = (realm.troops[province], realm.troops[target])
            text = (
                tr("%d are back at home.\n%d defenders are left.", "自国の兵は%d\n残る敵は%d")
                % counts
            )
            self.show(before, tr("%s holds", "%sで敗退") % name, text, ALARM)
            return
        text = tr("%d troops hold it.", "入城した兵は%d") % realm.troops[target]
        if result == ENDED_A_CLAN:
            text += tr(
                "\n%s has fallen.\nIts gold is yours.", "\n%s家は滅亡し\nその金を得ました"
            ) % clan_name(before)
        self.show(clan, tr("%s is taken", "%sを攻略") % name, text, theme.GREEN)


class Treasury:
    """The year, the treasury and the orders that are left."""

    def __init__(self, screen: "Screen") -> None:
        screen.add(_Water((0, 0, 240, _CARD_TOP)))
        self._year = screen.add(Label((4, 1, 44, 16), "", SMALL, theme.MUTED))
        self._gold = screen.add(Label((52, 1, 104, 16), "", SMALL, theme.ACCENT))
        self._orders = screen.add(Label((158, 1, 80, 16), "", SMALL))

    def show(self, campaign: "Campaign") -> None:
        realm, player = campaign.realm, campaign.player
        self._year.set(tr("Turn %d", "%d年目") % realm.turn)
        self._gold.set(
            tr("Gold %d (%+d)", "金 %d (%+d)") % (realm.gold[player], realm.surplus(player))
        )
        left = realm.orders if realm.clan == player and not campaign.is_over() else 0
        self._orders.set(
            tr("Orders %d", "命令 残り%d") % left, theme.TEXT if left else theme.DISABLED
        )
