"""The computer's clans. Each order is the best of a short list, scored by level and temper."""

from micropython import const

from tenohira.games.kunitori import clans, envoys
from tenohira.games.kunitori import realm as rules
from tenohira.games.kunitori.generals import SKILL
from tenohira.games.kunitori.realm import ATTACK, DEVELOP, FORTIFY, MOVE, RECRUIT, TRUCE, WIN_OVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.kunitori.realm import Order, Realm

EASY = const(1)
NORMAL = const(2)
HARD = const(3)

# By level, in percent: how much chance blurs a score, the share of a threat that is guarded
# against, the luck that is wrongly counted on, and the care for the economy.
_BLUR = (0, 400, 300, 20)
_GUARD = (0, 30, 20, 45)
_RASHNESS = (0, 18, 0, 0)
_FORESIGHT = (0, 20, 45, 110)
# By temper: the luck that an attack may need, and the likings for developing and for castles.
_LUCK = (88, 85, 80, 85)
_THRIFT = (10, 15, 11, 11)
_MASONRY = (6, 10, 24, 10)
# By temper, in percent: what a conquest is still worth if it breaks a truce.
_PERFIDY = (40, 0, 0, 60)

_RICH = const(40)  # With this much gold, a clan lacks orders and not income.
# An Easy clan of this many provinces leaves an order unused. Without that, seven Easy rivals
# were as hard to beat as seven Normal ones.
_COMPLACENT = const(5)


def choose(realm: "Realm", level: int) -> "Order | None":
    """The next order of the clan to move, or None to end its turn."""
    unused = level == EASY and realm.held[realm.clan] >= _COMPLACENT
    return _Council(realm, level).best if realm.orders > unused else None


class _Council:
    def __init__(self, realm: "Realm", level: int) -> None:
        self._realm = realm
        self._level = level
        self._temper = clans.TEMPERS[realm.clan]
        self._gold = realm.gold[realm.clan]
        self._can_feed = realm.can_feed()
        self._runaway = realm.runaway()
        self._partners = realm.truces.partners(realm.clan)
        self._harmless = [realm.clan, clans.NOBODY] + self._partners  # Free land never attacks.
        self._danger = 0  # The most by which a defence falls short.
        self._menace = 0  # Where the army stands that it falls short of.
        self._betrayal = (0, 0, 0)  # The best attack that would break a truce: prize, from, to.
        self._best_score = 0
        self.best: Order | None = None

        own = realm.provinces(realm.clan)
        self._find_reserve(own)
        for province in own:
            self._consider_home(province)
            self._consider_war(province)
        if self._danger:
            self._consider_truce()
        elif self._betrayal[0] and len(self._partners) == 1:
            prize, province, target = self._betrayal
            score = 2 * prize * _PERFIDY[self._temper] // 100
            self._offer(score, ATTACK, province, target, realm.troops[province])

    def _offer(
        self, score: int, kind: int, province: int, target: int = 0, troops: int = 0
    ) -> None:
        blur = _BLUR[self._level]
        if score * (100 + blur) > self._best_score:
            score *= 100 + self._realm.random.below(blur)
            if score > self._best_score:
                self._best_score, self.best = score, (kind, province, target, troops)

    def _threat(self, province: int, ignored: int = -1) -> int:
        """The strongest army of another clan on the border. `_foe` is then where it stands."""
        realm, largest = self._realm, 0
        owner, troops, at = realm.owner, realm.troops, realm.staff.at
        for other in realm.atlas.neighbours[province]:
            if owner[other] not in self._harmless and other != ignored:
                strength = troops[other] * (100 + SKILL[at[other]]) // 100
                if strength > largest:
                    largest, self._foe = strength, other
        return largest

    def _find_reserve(self, own: "list[int]") -> None:
        """Find the largest army that is not needed where it stands."""
        realm = self._realm
        self._spare = self._reserve = 0
        for province in own:
            if realm.troops[province] > self._spare and not realm.spent[province]:
                spare = realm.troops[province] - self._threat(province) * 2 // 3
                if spare > self._spare:
                    self._spare, self._reserve = spare, province
        self._reach = realm.connected(self._reserve) if self._spare > 3 else []

    def _consider_home(self, province: int) -> None:
        realm, temper = self._realm, self._temper
        income, castle = realm.income[province], realm.castle[province]
        holds = realm.defence(province) // 100
        threat = self._threat(province)
        if threat <= holds:
            room = income + rules.DEVELOP_GAIN <= rules.MOST_INCOME
            if room and self._gold >= realm.develop_cost(province):
                score = (
                    _THRIFT[temper]
                    * (14 - income)
                    * _FORESIGHT[self._level]
                    // (400 if threat else 300)
                )
                self._offer(score // (3 if self._gold > _RICH else 1), DEVELOP, province)
        else:
            if threat - holds > self._danger:
                self._danger, self._menace = threat - holds, self._foe
            if self._level > EASY:
                self._reinforce(
                    province, threat - holds, 5 * (income + 4) * (1 + self._is_throne(province))
                )
        if threat and castle < rules.MOST_CASTLE and self._gold >= rules.FORTIFY_COST:
            self._offer(
                min(threat, realm.troops[province]) * _MASONRY[temper] // 16, FORTIFY, province
            )

    def _consider_war(self, province: int) -> None:
        realm = self._realm
        troops = realm.troops[province]
        luck = (_LUCK[self._temper] + _RASHNESS[self._level]) * (100 + realm.lead(province)) // 100
        for target in realm.atlas.neighbours[province]:
            owner = realm.owner[target]
            if owner == realm.clan:
                continue
            needed = realm.defence(target) // luck + 1
            prize = self._prize(target) * 60 // (40 + min(needed, 40))
            if owner in self._partners:
                # Only a blow that is ready, and sure, is worth the shame.
                ready = 4 * troops > 5 * needed and not realm.spent[province]
                if ready and prize > self._betrayal[0]:
                    self._betrayal = prize, province, target
                continue
            skill = SKILL[realm.staff.at[target]]
            if skill and self._gold >= 2 * envoys.price(realm, target):
                worth = (skill + realm.troops[target]) * envoys.willingness(realm, target)
                self._offer(worth // 100, WIN_OVER, province, target)
            guard = self._threat(province, target) * _GUARD[self._level] // 100
            if needed + guard > rules.MOST_TROOPS:
                # A full army can wait for nothing more, so it wears the defenders down.
                needed, guard = min(needed, rules.MOST_TROOPS - 9), 0
            if troops - guard < needed:
                self._reinforce(province, needed + guard - troops, prize)
            elif not realm.spent[province]:
                self._offer(2 * prize, ATTACK, province, target, troops - guard)

    def _consider_truce(self) -> None:
        """Ask the most dangerous neighbour for peace, unless all are to turn on it."""
        realm, score = self._realm, min(35 + self._danger, 60)
        other = realm.owner[self._menace]
        if (
            score * (100 + _BLUR[self._level]) > self._best_score
            and other not in (self._runaway, realm.ruler)
            and not realm.truces.shame[other]
            and not (other == realm.person and realm.truces.offers[realm.clan])
            and not envoys.bar_to_truce(realm, other)
        ):
            self._offer(score, TRUCE, 0, self._menace)

    def _is_throne(self, province: int) -> bool:
        """Whether this is the capital, and the time of the shogun is near."""
        return province == self._realm.capital and self._realm.turn >= rules.SHOGUN_TURN - 8

    def _prize(self, target: int) -> int:
        realm = self._realm
        owner, prize = realm.owner[target], 5 * (realm.income[target] + 5)
        if self._is_throne(target):
            return 2 * prize
        if self._runaway not in (clans.NOBODY, realm.clan) and owner != clans.NOBODY:
            return prize * 3 // 2 if owner == self._runaway else prize // 3
        if self._temper == clans.CUNNING and realm.held[owner] < realm.held[realm.clan]:
            return prize * 3 // 2
        return prize

    def _reinforce(self, province: int, lacking: int, worth: int) -> None:
        """Offer to bring troops, at a score that grows with the share of the lack they fill."""
        realm = self._realm
        if worth * (100 + _BLUR[self._level]) <= self._best_score:
            return
        raised = realm.recruits(province, self._can_feed)
        if raised:
            self._offer(
                worth * min(raised, lacking) // lacking * raised // (raised + 1), RECRUIT, province
            )
        moved = min(self._spare, rules.MOST_TROOPS - realm.troops[province])
        gathers = realm.troops[province] + moved > realm.troops[self._reserve]
        if (gathers or moved >= lacking) and moved and province in self._reach:
            # Squared, or an army that is nowhere enough would march to and fro.
            score = worth * min(moved, lacking) ** 2 // lacking**2
            self._offer(score, MOVE, self._reserve, province, moved)
