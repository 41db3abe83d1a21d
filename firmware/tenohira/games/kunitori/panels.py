"""The writing on the Sea of Japan: the player's standing, and a card about what is chosen."""

from micropython import const

from tenohira.games.kunitori import clans, envoys, generals, truces
from tenohira.games.kunitori import realm as rules
from tenohira.games.kunitori.art import SEA
from tenohira.games.kunitori.campaign import ENDED_A_CLAN
from tenohira.games.kunitori.realm import ATTACK, TRUCE
from tenohira.paging import paged
from tenohira.ui import theme
from tenohira.ui.font import BODY, SMALL
from tenohira.ui.language import tr
from tenohira.ui.widgets import Label, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.games.kunitori.art import Art
    from tenohira.games.kunitori.campaign import Campaign, Deed
    from tenohira.games.kunitori.realm import Order, Realm
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.screen import Screen

ALARM = theme.rgb(0xFF7A6E)

_LINE = const(14)
_CARD_TOP = const(18)
CARD_WIDTH = const(166)
_LINE_WIDTHS = (212, 178, CARD_WIDTH)  # As far as the coast.


def clan_name(clan: int) -> str:
    return tr("Free", "独立") if clan == clans.NOBODY else tr(*clans.NAMES[clan])


def province_name(realm: "Realm", province: int) -> str:
    return tr(*realm.atlas.names[province])


def temper_name(clan: int) -> str:
    return tr("bold thrifty wary cunning", "猛将 内政家 慎重 策士").split()[clans.TEMPERS[clan]]


def general_name(general: int) -> str:
    return tr(*generals.names(general))


def nature_name(realm: "Realm", general: int) -> str:
    return tr("lord loyal proud fickle", "当主 忠義 野心 移り気").split()[
        realm.staff.nature(general)
    ]


def _season_note(realm: "Realm") -> str:
    if realm.season() == rules.WINTER:
        return tr("Snow: every defence +%d%%.", "雪で守りが%d%%増えます") % rules.SNOW
    if realm.season() == rules.AUTUMN:
        kind = tr("poor fair rich", "凶作 平年並み 豊作").split()[realm.harvest - 1]
        return tr("The harvest is %s.", "今年の実りは%s") % kind
    if realm.turn > rules.SHOGUN_TURN - 8 and realm.shogun() == clans.NOBODY:
        return tr("Yamashiro makes a shogun.", "山城を制して将軍を目指せ")
    return ""


def _news(realm: "Realm", player: int) -> str:
    for clan in range(clans.COUNT):
        if realm.truces.offers[clan]:
            return tr("Tap %s for its truce.", "%sから停戦の申し入れ") % clan_name(clan)
    if realm.shogun() != clans.NOBODY:
        return tr("%s is shogun.", "将軍は%s家") % clan_name(realm.shogun())
    if realm.runaway() != clans.NOBODY:
        return tr("All turn on %s.", "%s包囲網") % clan_name(realm.runaway())
    left = [
        (realm.truces.between(player, other), other) for other in realm.truces.partners(player)
    ]
    if left:
        return _truce_note(*min(left))
    return ""


def _truce_note(turns: int, clan: int) -> str:
    return tr("Truce with %s: %d left", "%sと停戦中 残り%d季") % (clan_name(clan), turns)


def _refusal(bar: int) -> str:
    """In the order of the reasons in `envoys`."""
    return tr(
        "You have no border there.|You have a truce already.|No clan keeps three truces.|"
        "You have broken your word.|They fear you too much.|They have no other foe.|"
        "No general stands there.|A lord never changes sides.|You have no order left.|"
        "You lack the gold.",
        "国境を接していません|すでに停戦しています|停戦は一家につき二つまで|"
        "破約した家は信用されません|強大すぎて警戒されています|相手は他に敵がいません|"
        "武将がいません|当主は寝返りません|命令が残っていません|金が足りません",
    ).split("|")[bar - 1]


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
    """A crest, a title and three lines. A general's name may stand beside a short title."""

    def __init__(self, screen: "Screen", art: "Art") -> None:
        screen.add(_Water((0, _CARD_TOP, CARD_WIDTH + 4, 52)))
        self._crest = screen.add(Crest(art, 3, _CARD_TOP))
        self._title = screen.add(Label((22, _CARD_TOP, 196, 17), "", BODY))
        self._aside = screen.add(Label((90, _CARD_TOP + 2, 156, _LINE), "", SMALL))
        self._lines = [
            screen.add(Label((4, _CARD_TOP + 3 + row * _LINE, width, _LINE), "", SMALL))
            for row, width in enumerate((CARD_WIDTH,) + _LINE_WIDTHS)
        ]

    def show(
        self, clan: int, title: str, text: str, colour: int = theme.TEXT, aside: str = ""
    ) -> None:
        """A line that starts with "!" is a warning."""
        self._crest.set(clan)
        self._title.set(title, colour)
        self._aside.set(aside)
        for label, line in zip(self._lines, ("\n" + text + "\n\n").split("\n")):
            label.set(line.lstrip("!"), ALARM if line.startswith("!") else theme.TEXT)

    def show_lines(self, lines: "Sequence[tuple[str, int, int]]") -> None:
        """Up to four lines, each with its colour, in place of everything else."""
        self.show(clans.NOBODY, "", "")
        for label, (line, colour, _) in zip(self._lines, lines):
            label.set(line, colour)

    @paged
    def show_welcome(self, player: int) -> None:
        text = tr(
            "Choose your clan, or tap your purple\nland to play Chosokabe.\n"
            "New to this? Read the guide.",
            "大名を選ぶか、紫の領地をタップして\n長宗我部家で始めましょう。\n初めての方は「遊び方」へ",
        )
        self.show(player, tr("Who will unite Japan?", "天下を取るのは誰か"), text, theme.ACCENT)

    @paged
    def show_conversion(self, player: int) -> None:
        text = tr(
            "Your game goes on, now with\ngenerals, truces and seasons.\nSee Help, in the menu.",
            "続きから、武将・停戦・季節が\n加わります。詳しくは\nメニューの「遊び方」へ",
        )
        self.show(player, tr("The rules have changed", "ルールが変わりました"), text, theme.ACCENT)

    @paged
    def show_goal(self, campaign: "Campaign") -> None:
        realm, player = campaign.realm, campaign.player
        held = realm.held[player]
        title = tr("%s: %d of %d", "%s家 %d/%d国") % (
            clan_name(player),
            held,
            rules.PROVINCES_TO_WIN,
        )
        hint, news = _season_note(realm), _news(realm, player)
        if realm.turn < 3:
            hint = tr("Tap your land to give orders.", "自分の国をタップして命令")
            news = news or tr("Then a neighbour, to attack.", "続けて隣の国で攻撃")
        if campaign.is_over():
            hint = tr("The war is over.", "戦は終わりました")
        elif campaign.rivals_to_move():
            hint = tr("The rivals are moving.", "他家が動いています")
        elif not realm.orders:
            hint = tr("No orders left: end the turn.", "命令終了。次の季節へ")
        goal = tr("Take %d provinces to win.", "%d国を取れば天下統一") % rules.PROVINCES_TO_WIN
        if held >= rules.PROVINCES_TO_WIN and not campaign.is_over():
            goal = tr("Now outnumber all the rest.", "あとは総兵力で他を上回れ")
        if campaign.is_over() or (realm.turn < 3 and not realm.orders):
            news = ""
        self.show(player, title, "%s\n%s\n%s" % (goal, hint, news), theme.ACCENT)

    @paged
    def show_province(self, realm: "Realm", province: int, player: int) -> None:
        owner, income = realm.owner[province], realm.income[province]
        troops, castle = realm.troops[province], realm.castle[province]
        title, aside = province_name(realm, province), ""
        general = realm.staff.at[province]
        if general == generals.NONE:
            title += " · " + clan_name(owner)
        else:
            aside = "%s +%d%%" % (general_name(general), generals.SKILL[general])
        if owner != player:
            facts = (troops, realm.defence(province) // 100, income)
            text = tr("Troops %d, defence %d, income %d", "兵%d 守り%d 収入%d") % facts
            if owner != clans.NOBODY:
                text += tr("\nLand %d, gold %d, %s\n", "\n%d国 金%d %s\n") % (
                    realm.held[owner],
                    realm.gold[owner],
                    temper_name(owner),
                )
                turns = realm.truces.between(player, owner)
                if turns:
                    text += _truce_note(turns, owner)
                elif realm.truces.offers[owner]:
                    text += tr("%s offers a truce.", "%sが停戦を求めています") % clan_name(owner)
                else:
                    text += tr("At war with %s", "%sとは敵対中") % clan_name(owner)
            self.show(owner, title, text, theme.TEXT, aside)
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
        self.show(owner, title, text, theme.TEXT, aside)

    @paged
    def show_march(self, realm: "Realm", order: "Order") -> None:
        kind, province, target, troops = order
        title = "%s → %s" % (province_name(realm, province), province_name(realm, target))
        general, stay = realm.staff.at[province], realm.troops[province] - troops
        leader = ""
        if realm.staff.goes(province, target) or (kind == ATTACK and general != generals.NONE):
            leader = tr("%s leads.", "大将は%s") % general_name(general)
        if kind != ATTACK:
            text = tr("%d will stand there.\n%d stay behind.\n", "移動後の兵は%d\n留守の兵は%d\n")
            self.show(realm.clan, title, text % (realm.troops[target] + troops, stay) + leader)
            return
        chance, fewest, most = realm.forecast(order)
        lead = realm.lead(province)
        army = "%d +%d%%" % (troops, lead) if lead else str(troops)
        strengths = (army, realm.defence(target) // 100, chance)
        text = tr("%s against %d: %d%% to win\n", "兵%s 対 守り%d：勝率%d%%\n") % strengths
        if chance:
            text += tr("A win leaves %d to %d.", "勝てば残る兵は%d～%d") % (fewest, most)
        else:
            text += tr("Half would be lost.", "兵の半分を失います")
        text += tr(" %d stay.\n", " 留守%d\n") % stay
        if realm.truces.between(realm.clan, realm.owner[target]):
            leader = tr("!This breaks your truce.", "!停戦を破ることになります")
        colour = theme.GREEN if chance == 100 else theme.ACCENT if chance > 50 else ALARM
        self.show(realm.clan, title, text + leader, colour)

    @paged
    def show_envoy(self, realm: "Realm", order: "Order") -> None:
        """What an envoy would cost and achieve, or why none can go."""
        kind, _, target, _ = order
        other = realm.owner[target]
        if kind == TRUCE:
            title = tr("Truce with %s", "%s家と停戦") % clan_name(other)
            bar = envoys.bar_to_truce(realm, other)
            cost = tr(", for %d gold.\n", "（金%d）\n") % truces.GIFT
            if envoys.is_offered(realm, other):
                cost = tr(", at no cost.\n", "（無償）\n")
            text = tr("Peace for %d turns", "%d季の間、戦をやめます") % truces.TURNS + cost
            last = tr(
                "They will agree.\nThis clan is %s.", "相手は応じます\nこの家は%s"
            ) % temper_name(other)
        else:
            title, text, last = tr("Win over", "調略"), "", ""
            bar, general = envoys.bar_to_courting(realm, target), realm.staff.at[target]
            if general != generals.NONE:
                title = general_name(general)
            if bar not in (envoys.NO_GENERAL, envoys.A_LORD):
                facts = (
                    nature_name(realm, general),
                    envoys.willingness(realm, target),
                    envoys.price(realm, target),
                )
                text = (
                    tr("He is %s: a %d%% chance for %d gold.\n", "性格は%s：成功率%d%%（金%d）\n")
                    % facts
                )
                last = tr(
                    "If he joins you, half of his\ntroops go home.",
                    "寝返れば当家に仕え、\nその国の兵は半分になります",
                )
        self.show(other, title, text + ("!" + _refusal(bar) if bar else last), theme.ACCENT)

    @paged
    def show_answer(self, realm: "Realm", tiding: "tuple[int, int, int, int]") -> None:
        what, clan, other, general = tiding
        if what == envoys.SWORN:
            title = tr("The truce is sworn", "停戦が成立")
            self.show(other, title, _truce_note(truces.TURNS, other), theme.GREEN)
        elif what == envoys.WON_OVER:
            text = tr(
                "He joins you, and takes up\na post at the end of the turn.",
                "当家に寝返りました。\n次の季節から任地につきます",
            )
            self.show(clan, general_name(general), text, theme.GREEN)
        else:
            text = tr("He keeps the gold, and stays.", "金だけ受け取り、断りました")
            self.show(other, general_name(general), text, ALARM)

    @paged
    def show_battle(self, realm: "Realm", deed: "Deed", captive: int = generals.NONE) -> None:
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
        if captive != generals.NONE:
            text += tr("\n%s joins you.", "\n%sが降りました") % general_name(captive)
        if result == ENDED_A_CLAN:
            text += tr(
                "\n%s has fallen. Its gold\nand its generals are yours.",
                "\n%s家は滅亡し\nその金と家臣を得ました",
            ) % clan_name(before)
        self.show(clan, tr("%s is taken", "%sを攻略") % name, text, theme.GREEN)


class Treasury:
    """The season, the treasury and the orders that are left."""

    def __init__(self, screen: "Screen") -> None:
        screen.add(_Water((0, 0, 240, _CARD_TOP)))
        self._year = screen.add(Label((4, 1, 62, 16), "", SMALL, theme.MUTED))
        self._gold = screen.add(Label((70, 1, 96, 16), "", SMALL, theme.ACCENT))
        self._orders = screen.add(Label((170, 1, 70, 16), "", SMALL))

    def show(self, campaign: "Campaign") -> None:
        realm, player = campaign.realm, campaign.player
        season = tr("Spring Summer Autumn Winter", "春 夏 秋 冬").split()[realm.season()]
        self._year.set(tr("%s %d" % (season, realm.year()), "%d年目 %s" % (realm.year(), season)))
        self._gold.set(
            tr("Gold %d (%+d)", "金 %d (%+d)") % (realm.gold[player], realm.surplus(player))
        )
        left = realm.orders if realm.clan == player and not campaign.is_over() else 0
        self._orders.set(
            tr("Orders %d", "命令 残り%d") % left, theme.TEXT if left else theme.DISABLED
        )
