"""The two orders that need no army: asking for a truce, and winning a general over."""

from micropython import const

from tenohira.games.kunitori import truces
from tenohira.games.kunitori.generals import NONE, SKILL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.kunitori.realm import Realm

# Tidings are (one of these, the clan that acted, the other clan, a general or NONE).
SWORN = const(0)
OFFERED = const(1)
BROKEN = const(2)
WON_OVER = const(3)
SPURNED = const(4)
CAPTURED = const(5)
FLED = const(6)

# Why an envoy cannot be sent.
NO_BORDER = const(1)
IN_FORCE = const(2)
TOO_MANY = const(3)
SHAMED = const(4)
FEARED = const(5)
NO_OTHER_FOE = const(6)
NO_GENERAL = const(7)
A_LORD = const(8)
NO_ORDER = const(9)
NO_GOLD = const(10)


def is_offered(realm: "Realm", other: int) -> bool:
    """Whether this clan awaits the answer of the clan to move, which then costs nothing."""
    return realm.clan == realm.person and realm.truces.offers[other] > 0


def bar_to_truce(realm: "Realm", other: int) -> int:
    """Why the clan to move cannot have a truce with another, or 0."""
    clan, peace = realm.clan, realm.truces
    theirs = peace.partners(other)
    if clan in theirs:
        return IN_FORCE
    if peace.shame[clan]:
        return SHAMED
    if max(len(theirs), len(peace.partners(clan))) >= truces.MOST:
        return TOO_MANY
    if is_offered(realm, other):
        return 0
    if clan in (realm.ruler, realm.runaway()):
        return FEARED
    fronts = {
        realm.owner[beside]
        for province in realm.provinces(other)
        for beside in realm.atlas.neighbours[province]
    }
    if clan not in fronts:
        return NO_BORDER
    if other != realm.person and not fronts.difference(theirs + [clan, other]):
        return NO_OTHER_FOE
    return _lack(realm, truces.GIFT)


def make_truce(realm: "Realm", other: int) -> None:
    clan, peace = realm.clan, realm.truces
    if is_offered(realm, other):
        peace.offers[other] = 0
    else:
        realm.orders -= 1
        realm.gold[clan] -= truces.GIFT
    if other == realm.person:
        peace.offers[clan] = truces.OFFER_TURNS
    else:
        peace.set(clan, other, truces.TURNS)
    realm.tidings.append((OFFERED if other == realm.person else SWORN, clan, other, NONE))


def declare_war(realm: "Realm", other: int) -> None:
    """An attack on a clan breaks the truce with it, or ends the offer of one."""
    clan, peace = realm.clan, realm.truces
    if peace.between(clan, other):
        peace.betray(clan)
        realm.tidings.append((BROKEN, clan, other, NONE))
    if realm.person in (clan, other):
        peace.offers[clan] = peace.offers[other] = 0


def willingness(realm: "Realm", province: int) -> int:
    """The percent chance that the province's general would change sides."""
    shamed = realm.truces.shame[realm.owner[province]] > 0
    return realm.staff.willingness(realm.staff.at[province], shamed)


def price(realm: "Realm", province: int) -> int:
    """The gold that it takes to court the province's general, whatever he answers."""
    return SKILL[realm.staff.at[province]] + realm.troops[province] // 2


def bar_to_courting(realm: "Realm", province: int) -> int:
    """Why the clan to move cannot try to win the province's general over, or 0."""
    if realm.staff.at[province] == NONE:
        return NO_GENERAL
    if not willingness(realm, province):
        return A_LORD
    if realm.clan not in [realm.owner[beside] for beside in realm.atlas.neighbours[province]]:
        return NO_BORDER
    return _lack(realm, price(realm, province))


def court(realm: "Realm", province: int) -> None:
    """If the general comes over, half of his troops go home."""
    realm.orders -= 1
    realm.gold[realm.clan] -= price(realm, province)
    if _sway(realm, province, willingness(realm, province), WON_OVER, SPURNED):
        realm.troops[province] -= realm.troops[province] // 2


def capture(realm: "Realm", province: int) -> None:
    """The general of a province that falls serves its conqueror, or flees to his own court."""
    _sway(realm, province, willingness(realm, province) // 2, CAPTURED, FLED)


def _sway(realm: "Realm", province: int, chance: int, if_he_comes: int, if_not: int) -> bool:
    staff = realm.staff
    general, comes = staff.at[province], realm.random.below(100) < chance
    tiding = if_he_comes if comes else if_not
    realm.tidings.append((tiding, realm.clan, realm.owner[province], general))
    if comes:
        staff.master[general], staff.at[province] = realm.clan, NONE
    return comes


def _lack(realm: "Realm", gold: int) -> int:
    return NO_ORDER if not realm.orders else NO_GOLD if realm.gold[realm.clan] < gold else 0
