"""A game in play: the realm, the player's clan, the rivals' level, and what they last did."""

import json

from micropython import const

from tenohira.checks import check_shape, parse_json, whole
from tenohira.games.kunitori import clans, envoys, generals, rival, truces
from tenohira.games.kunitori import realm as rules
from tenohira.games.kunitori.realm import Realm
from tenohira.paging import paged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.checks import Json
    from tenohira.games.kunitori.atlas import Atlas
    from tenohira.games.kunitori.realm import Order

    Deed = tuple[int, int, int, int, int, int]

SAVE_VERSION = const(2)

_FIRST_SHOGUN_TURN = const(30)  # Under the rules of version 1.

# How an order went.
DONE = const(0)
TAKEN = const(1)
ENDED_A_CLAN = const(2)


class Campaign:
    """`deeds` holds (clan, kind, province, target, the target's owner before, how it went).

    `taken_by` has the clan that last took each province from the player, or NOBODY. `is_converted`
    tells of a game that has just been read from a version 1 save.
    """

    def __init__(self, atlas: "Atlas", seed: int, player: int, level: int) -> None:
        self.realm = Realm(atlas, seed, player)
        self.player = self.realm.person = player
        self.level = level
        self.deeds: list[Deed] = []
        self.taken_by = bytearray([clans.NOBODY] * atlas.count)
        self.is_converted = False

    def is_over(self) -> bool:
        return self.realm.winner is not None or not self.realm.held[self.player]

    def rivals_to_move(self) -> bool:
        return self.realm.clan != self.player and not self.is_over()

    def has_begun(self) -> bool:
        realm = self.realm
        return realm.turn > 1 or realm.clan != self.player or realm.orders < rules.ORDERS

    def give(self, order: "Order") -> "Deed":
        realm = self.realm
        kind, province, target, _ = order
        clan, before = realm.clan, realm.owner[target]
        realm.give(order)
        result = DONE
        if realm.owner[target] != before:
            result = TAKEN if realm.held[before] or before == clans.NOBODY else ENDED_A_CLAN
            if before == self.player:
                self.taken_by[target] = clan
        return clan, kind, province, target, before, result

    def end_turn(self) -> None:
        self.deeds = []
        self.realm.end_turn()

    def step_rivals(self) -> None:
        """Let the rival to move give one order, or end its turn."""
        order = rival.choose(self.realm, self.level)
        if order:
            self.deeds.append(self.give(order))
        else:
            self.realm.end_turn()


def format_campaign(campaign: Campaign) -> str:
    realm = campaign.realm
    tables = (realm.owner, realm.income, realm.troops, realm.castle, realm.spent, realm.history)
    turn = (realm.turn, realm.clan, realm.orders, realm.winner, realm.random.state)
    provinces = [table.hex() for table in tables]
    staff, peace = realm.staff, realm.truces
    tables = (staff.master, staff.at, peace.left, peace.shame, peace.offers, campaign.taken_by)
    reign = (realm.ruler, realm.enthroned, realm.harvest)
    politics = (reign, [table.hex() for table in tables], realm.tidings)
    return json.dumps(
        (campaign.player, campaign.level, turn, realm.gold, provinces, campaign.deeds, politics)
    )


@paged
def parse_campaign(atlas: "Atlas", text: str) -> Campaign:
    """Raise ValueError unless the text is a game that can be played on."""
    saved = parse_json(text, list)
    check_shape(saved[:6], (int, int, (int, int, int, object, int), list, [str], [list]))
    player, level, (turn, clan, orders, winner, state), gold, tables, deeds = saved[:6]
    last_clan, last_province = clans.COUNT - 1, atlas.count - 1
    campaign = Campaign(
        atlas, 0, whole(player, 0, last_clan), whole(level, rival.EASY, rival.HARD)
    )
    realm = campaign.realm
    realm.turn = whole(turn, 1, rules.LAST_TURN)
    realm.clan = whole(clan, 0, last_clan)
    realm.orders = whole(orders, 0, rules.MOST_ORDERS)
    realm.winner = None if winner is None else whole(winner, 0, last_clan)
    realm.random.restore(state)
    realm.gold = _numbers(gold, (rules.MOST_GOLD,) * clans.COUNT)
    owner, income, troops, castle, spent, history = tables
    realm.owner = _table(owner, atlas.count, clans.NOBODY)
    realm.income = _table(income, atlas.count, rules.MOST_INCOME)
    realm.troops = _table(troops, atlas.count, rules.MOST_TROOPS)
    realm.castle = _table(castle, atlas.count, rules.MOST_CASTLE)
    realm.spent = _table(spent, atlas.count, 1)
    realm.history = _table(history, turn * clans.COUNT, atlas.count)
    realm.count_provinces()
    limits = (last_clan, rules.WIN_OVER, last_province, last_province, clans.NOBODY, ENDED_A_CLAN)
    for deed in deeds[: clans.COUNT * rules.MOST_ORDERS]:
        clan, kind, province, target, before, result = _numbers(deed, limits)
        if result == ENDED_A_CLAN and before == clans.NOBODY:
            raise ValueError("a free province is no clan")
        campaign.deeds.append((clan, kind, province, target, before, result))
    if len(saved) == 6:
        _convert(campaign)
    else:
        _parse_politics(campaign, saved[6])
    return campaign


def _convert(campaign: Campaign) -> None:
    """Version 1 had no generals, and its shogun was the largest clan. He keeps his orders."""
    realm = campaign.realm
    realm.staff = generals.Staff(realm.atlas.count)
    for clan in range(clans.COUNT):
        if not realm.held[clan]:
            realm.staff.disband(clan, clans.NOBODY)
        realm.post_generals(clan)
    if realm.turn >= _FIRST_SHOGUN_TURN:
        realm.ruler = realm.leader()
        realm.enthroned = realm.turn - (realm.turn - _FIRST_SHOGUN_TURN) // 3 * 2
    for clan, _, _, target, before, result in campaign.deeds:
        if result and before == campaign.player:
            campaign.taken_by[target] = clan
    campaign.is_converted = True


def _parse_politics(campaign: Campaign, saved: "Json") -> None:
    check_shape(saved, (list, [str], [list]))
    reign, (master, at, left, shame, offers, taken_by), tidings = saved
    realm, last_clan = campaign.realm, clans.COUNT - 1
    staff, peace, provinces = realm.staff, realm.truces, realm.atlas.count
    realm.ruler, realm.enthroned, harvest = _numbers(
        reign, (clans.NOBODY, realm.turn, rules.BEST_HARVEST)
    )
    realm.harvest = whole(harvest, 1)
    staff.master = _table(master, generals.COUNT, clans.NOBODY)
    staff.at = _table(at, provinces, generals.NONE)
    peace.left = _table(left, len(peace.left), truces.TURNS)
    peace.shame = _table(shame, len(peace.shame), truces.SHAME_TURNS)
    peace.offers = _table(offers, len(peace.offers), truces.OFFER_TURNS)
    campaign.taken_by = _table(taken_by, provinces, clans.NOBODY)
    for general, owner in zip(staff.at, realm.owner):
        if general != generals.NONE and (staff.master[general] != owner or owner > last_clan):
            raise ValueError("a general stands in another clan's land")
    for clan in range(clans.COUNT):
        if len(peace.partners(clan)) > truces.MOST:
            raise ValueError("too many truces")
    for tiding in tidings:
        what, clan, other, general = _numbers(
            tiding, (envoys.FLED, last_clan, last_clan, generals.NONE)
        )
        if what >= envoys.WON_OVER and general == generals.NONE:
            raise ValueError("tidings of no general")
        realm.tidings.append((what, clan, other, general))


def _numbers(values: "list[int]", limits: "tuple[int, ...]") -> "list[int]":
    if len(values) != len(limits):
        raise ValueError("expected %d numbers" % len(limits))
    return [whole(value, 0, limit) for value, limit in zip(values, limits)]


def _table(text: str, size: int, highest: int) -> bytearray:
    table = bytearray.fromhex(text)
    if len(table) != size or max(table) > highest:
        raise ValueError("expected %d numbers up to %d" % (size, highest))
    return table
