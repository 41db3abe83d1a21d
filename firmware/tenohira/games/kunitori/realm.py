"""The rules: who holds what, the seven orders, the turn, and the end.

An order is (kind, province, target, troops). The player and the rivals give the same ones. An
envoy's target is a province of the clan that he goes to.
"""

from micropython import const

from tenohira.games.kunitori import battle, clans, envoys
from tenohira.games.kunitori.clans import NOBODY
from tenohira.games.kunitori.generals import NONE, SKILL, Staff
from tenohira.games.kunitori.truces import Truces
from tenohira.rng import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.kunitori.atlas import Atlas

    Order = tuple[int, int, int, int]

DEVELOP = const(0)
RECRUIT = const(1)
FORTIFY = const(2)
MOVE = const(3)
ATTACK = const(4)
TRUCE = const(5)
WIN_OVER = const(6)

SPRING = const(0)
AUTUMN = const(2)
WINTER = const(3)

DEVELOP_GAIN = const(2)
MOST_INCOME = const(9)
MOST_TROOPS = const(99)
MOST_CASTLE = const(3)
MOST_GOLD = const(999)
TROOPS_A_GOLD = const(5)  # This many troops cost one gold a turn.
FORTIFY_COST = const(8)
ORDERS = const(3)
MOST_ORDERS = const(8)
SHOGUN_TURN = const(33)
PROVINCES_TO_RULE = const(10)
PROVINCES_TO_WIN = const(25)
LAST_TURN = const(99)
SNOW = const(25)  # Percent, for every defence in winter.
LEVY = const(2)
BEST_HARVEST = const(3)

_TURNS_AN_ORDER = const(2)
_AWE = const(10)  # Percent.
_TRIBUTE = const(18)
_ESTATE = const(2)  # Never spent on upkeep, so that the smallest clan can still save.
_RUNAWAY_PROVINCES = const(12)


class Realm:
    """`first` is the clan that opens every turn. `held` counts each clan's provinces.

    `person` is the clan, if any, that answers offers of a truce for itself. `ruler` has been
    shogun since the turn `enthroned`. `harvest` is what autumn pays, in turns of income.
    `tidings` has what became of truces and generals since the first clan ended its turn.
    """

    def __init__(self, atlas: "Atlas", seed: int, first: int) -> None:
        self.atlas = atlas
        self.random = random = Random(seed)
        self.first = self.clan = first
        self.turn = 1
        self.winner: int | None = None
        self.income = bytearray(atlas.income)
        self.owner = bytearray([NOBODY] * atlas.count)
        self.troops = bytearray([2 * income + random.between(6, 12) for income in self.income])
        self.castle = bytearray(atlas.count)
        self.spent = bytearray(atlas.count)  # Troops that have fought in this turn are here.
        self.gold = [start[2] for start in clans.STARTS]
        for clan, (home_id, second_id, _) in enumerate(clans.STARTS):
            home, second = atlas.find(home_id), atlas.find(second_id)
            self.owner[home] = self.owner[second] = clan
            self.troops[home], self.troops[second] = 16, 8
            self.castle[home], self.castle[second] = 1, 0
        self.count_provinces()
        self.capital = atlas.find("yamashiro")
        self.person = self.ruler = NOBODY
        self.enthroned = 1
        self.harvest = 2
        self.truces = Truces()
        self.tidings: list[tuple[int, int, int, int]] = []
        self.staff = Staff(atlas.count)
        for clan in range(clans.COUNT):
            self.post_generals(clan)
        self.history = self.held[: clans.COUNT]  # `held` at the start of every turn.
        self.orders = self.orders_for(first)

    def count_provinces(self) -> None:
        self.held = bytearray(clans.COUNT + 1)
        for owner in self.owner:
            self.held[owner] += 1

    def provinces(self, clan: int) -> "list[int]":
        return [province for province, owner in enumerate(self.owner) if owner == clan]

    def totals(self, clan: int) -> "tuple[int, int]":
        """A clan's income before upkeep, and its troops."""
        income = troops = 0
        for province in self.provinces(clan):
            income += self.income[province]
            troops += self.troops[province]
        return income, troops

    def year(self) -> int:
        return (self.turn + 3) // 4

    def season(self) -> int:
        return (self.turn - 1) % 4

    def surplus(self, clan: int) -> int:
        """What the end of this turn pays."""
        income, troops = self.totals(clan)
        if self.season() == AUTUMN:
            income += income * self.harvest
        return _ESTATE + _TRIBUTE * self._authority(clan) + income - troops // TROOPS_A_GOLD

    def orders_for(self, clan: int) -> int:
        return ORDERS + self._authority(clan)

    def _authority(self, clan: int) -> int:
        """The shogun's orders, tribute and awe grow with his reign, and break any stalemate."""
        if clan != self.ruler:
            return 0
        return min(MOST_ORDERS - ORDERS, 1 + (self.turn - self.enthroned) // _TURNS_AN_ORDER)

    def shogun(self) -> int:
        """The clan that has claimed the title, or NOBODY."""
        return self.ruler

    def runaway(self) -> int:
        """The clan that is far enough ahead for the others to turn on it, or NOBODY."""
        second, most = sorted(self.held[: clans.COUNT])[-2:]
        ahead = most >= _RUNAWAY_PROVINCES and 2 * most >= 3 * second
        return self.leader() if ahead else NOBODY

    def leader(self) -> int:
        return max(range(clans.COUNT), key=lambda clan: self.held[clan] * clans.COUNT - clan)

    def connected(self, province: int) -> "list[int]":
        """The other provinces that can be reached without leaving the owner's land."""
        owner, neighbours = self.owner, self.atlas.neighbours
        clan, found = owner[province], [province]
        for here in found:
            for there in neighbours[here]:
                if owner[there] == clan and there not in found:
                    found.append(there)
        return found[1:]

    def lead(self, province: int) -> int:
        """The percent that is added to an attack from here."""
        return SKILL[self.staff.at[province]] + _AWE * self._authority(self.owner[province])

    def bonus(self, province: int) -> int:
        """The percent that is added to the defence here, apart from the castle's."""
        return SKILL[self.staff.at[province]] + (0 if self.turn % 4 else SNOW)

    def defence(self, province: int) -> int:
        return battle.defence(self.troops[province], self.castle[province], self.bonus(province))

    def forecast(self, order: "Order") -> "tuple[int, int, int]":
        _, province, target, troops = order
        return battle.forecast(
            troops,
            self.troops[target],
            self.castle[target],
            self.lead(province),
            self.bonus(target),
        )

    def develop_cost(self, province: int) -> int:
        return 2 * self.income[province]

    def can_feed(self) -> int:
        """How many more troops the clan to move has the income for."""
        income, troops = self.totals(self.clan)
        return max(0, income * TROOPS_A_GOLD - troops)

    def recruits(self, province: int, can_feed: int) -> int:
        """The troops that one order raises here, at one gold each."""
        room = MOST_TROOPS - self.troops[province]
        return min(10 + 4 * self.income[province], self.gold[self.clan], can_feed, room)

    def can_command(self, province: int) -> bool:
        return self.winner is None and self.orders > 0 and self.owner[province] == self.clan

    def can_march(self, province: int) -> bool:
        return (
            self.can_command(province) and self.troops[province] > 0 and not self.spent[province]
        )

    def allows(self, order: "Order") -> bool:
        kind, province, target, troops = order
        clan = self.clan
        if kind > ATTACK:
            return self._allows_envoy(kind, target)
        if not self.can_command(province):
            return False
        if kind == DEVELOP:
            affordable = self.gold[clan] >= self.develop_cost(province)
            return affordable and self.income[province] + DEVELOP_GAIN <= MOST_INCOME
        if kind == RECRUIT:
            return self.recruits(province, self.can_feed()) > 0
        if kind == FORTIFY:
            return self.gold[clan] >= FORTIFY_COST and self.castle[province] < MOST_CASTLE
        if not (self.can_march(province) and 0 < troops <= self.troops[province]):
            return False
        if kind == MOVE:
            return self.troops[target] + troops <= MOST_TROOPS and target in self.connected(
                province
            )
        return self.owner[target] != clan and target in self.atlas.neighbours[province]

    def _allows_envoy(self, kind: int, target: int) -> bool:
        other = self.owner[target]
        if self.winner is not None or other in (self.clan, NOBODY):
            return False
        if kind == TRUCE:
            return not envoys.bar_to_truce(self, other)
        return not envoys.bar_to_courting(self, target)

    def give(self, order: "Order") -> None:
        """Carry out an order of the clan to move. ValueError if the rules do not allow it."""
        if not self.allows(order):
            raise ValueError("the order is not allowed")
        kind, province, target, troops = order
        if kind == TRUCE:
            envoys.make_truce(self, self.owner[target])
            return
        if kind == WIN_OVER:
            envoys.court(self, target)
            return
        self.orders -= 1
        if kind == DEVELOP:
            self.gold[self.clan] -= self.develop_cost(province)
            self.income[province] += DEVELOP_GAIN
        elif kind == RECRUIT:
            raised = self.recruits(province, self.can_feed())
            self.gold[self.clan] -= raised
            self.troops[province] += raised
        elif kind == FORTIFY:
            self.gold[self.clan] -= FORTIFY_COST
            self.castle[province] += 1
        elif kind == MOVE:
            self.troops[province] -= troops
            self.troops[target] += troops
            self.staff.march(province, target)
        else:
            self._attack(province, target, troops)

    def _attack(self, province: int, target: int, troops: int) -> None:
        envoys.declare_war(self, self.owner[target])
        luck = self.random.choice(battle.LUCKS)
        won, left, defenders = battle.fight(
            troops,
            self.troops[target],
            self.castle[target],
            luck,
            self.lead(province),
            self.bonus(target),
        )
        self.troops[province] -= troops
        if won:
            self._conquer(province, target, left)
        else:
            self.troops[province] += left
            self.troops[target] = defenders
            self.spent[province] = 1

    def _conquer(self, province: int, target: int, troops: int) -> None:
        clan, loser, staff = self.clan, self.owner[target], self.staff
        if staff.at[target] != NONE and self.held[loser] > 1:
            envoys.capture(self, target)
        staff.at[target] = NONE
        staff.march(province, target)
        self.owner[target] = clan
        self.troops[target] = troops
        self.castle[target] = max(0, self.castle[target] - 1)
        self.spent[target] = 1
        self.held[clan] += 1
        self.held[loser] -= 1
        if loser != NOBODY and not self.held[loser]:
            self.gold[clan] = min(MOST_GOLD, self.gold[clan] + self.gold[loser])
            self.gold[loser] = 0
            staff.disband(loser, clan)
            self.truces.end_all(loser)
            if loser == self.ruler:
                self.ruler = NOBODY
        self._judge()

    def _claim_title(self, clan: int) -> None:
        """A great clan in the capital becomes shogun, if it is larger than the one that is."""
        held, ruler = self.held, self.ruler
        is_great = held[clan] >= PROVINCES_TO_RULE and (
            ruler == NOBODY or held[clan] > held[ruler]
        )
        if is_great and self.turn >= SHOGUN_TURN and self.owner[self.capital] == clan:
            self.ruler, self.enthroned = clan, self.turn

    def is_irresistible(self, clan: int) -> bool:
        """The others yield to a clan with most of the land, and more troops than all of them."""
        return self.held[clan] >= PROVINCES_TO_WIN and 2 * self.totals(clan)[1] > sum(self.troops)

    def _judge(self) -> None:
        clan = self.clan
        if self.held[clan] + self.held[NOBODY] == self.atlas.count or self.is_irresistible(clan):
            self.winner = clan

    def end_turn(self) -> None:
        """Pay the clan to move and its troops, and pass to the next clan that still stands."""
        clan = self.clan
        gold = self.gold[clan] + self.surplus(clan)
        self.gold[clan] = max(0, min(gold, MOST_GOLD))
        troops = self.troops
        for province in self.provinces(clan):
            if gold < 0:
                troops[province] -= troops[province] // 4  # A quarter of an unpaid army deserts.
            lacking = 2 * self.income[province] - troops[province]
            if lacking > 0:
                troops[province] += min(lacking, LEVY)
        self.post_generals(clan)
        self._claim_title(clan)
        if clan == self.first:
            self.tidings = []
        self.spent = bytearray(self.atlas.count)
        self._judge()
        while self.winner is None:
            self.clan = (self.clan + 1) % clans.COUNT
            if self.clan == self.first:
                self._next_season()
            if self.held[self.clan]:
                break
        self.orders = self.orders_for(self.clan)

    def post_generals(self, clan: int) -> None:
        """Generals with nothing to do go to the largest armies on the border that have none."""
        owner, troops, at = self.owner, self.troops, self.staff.at
        vacancies, inland = [], []
        for province in self.provinces(clan):
            for other in self.atlas.neighbours[province]:
                if owner[other] != clan:
                    if at[province] == NONE:
                        vacancies.append(province)
                    break
            else:
                inland.append(province)
        if vacancies:
            vacancies.sort(key=lambda province: province - (troops[province] << 8))
            self.staff.post(clan, vacancies, inland)

    def _next_season(self) -> None:
        if self.turn == LAST_TURN:
            self.winner = self.leader()
        else:
            self.turn += 1
            self.history += self.held[: clans.COUNT]
            self.truces.pass_turn()
            if self.season() == AUTUMN:
                self.harvest = self.random.between(1, BEST_HARVEST)
