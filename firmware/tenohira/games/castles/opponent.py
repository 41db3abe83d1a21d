"""The computer's side. It sets the tax and gives one order at a time, as the player does.

It gathers its captains into one host, and leads that against whatever it can beat. When an army
comes, it calls its men home and fences the gate; when that army is elsewhere, it raids. The levels
differ in how often they give an order and in how much of this they know; none gets gold or men.
"""

from micropython import const

from tenohira.games.castles.land import CAPTAIN, CASTLE, FIELD, PLOT, VILLAGE, WATER, distance
from tenohira.games.castles.soldiers import (
    ANYWHERE,
    ENCLOSE,
    MARCH,
    ROUGH_WAYS,
    SETTLE,
    SPAN,
    STRONGEST,
    WAYS,
    route,
)
from tenohira.games.castles.world import ROUND, World
from tenohira.paging import paged

LEVELS = const(3)
# Rounds between orders; the tax while it needs gold, and after; the strength at which its host
# leaves home; and the tick before which it leaves the castle alone.
_SKILLS = ((16, 4, 4, 250, 2400), (6, 3, 2, 180, 1800), (1, 5, 0, 70, 1600))
_GROWING = const(480)  # the tick after which a village is slow to repay a high tax
_PURSE = const(25)  # gold kept for a bridge, or two fences
_WORTH_A_RALLY = const(90)
_WORTH_AN_ORDER = const(25)  # the least strength that is fetched by itself
_WORTH_A_CHASE = const(9)  # men for each step
_AT_HOME = const(3)
_TOO_NEAR = const(6)
_ANY_WAY = ROUGH_WAYS | 1 << WATER


def send(world: World, soldier: int, cell: int) -> bool:
    """Order a march, bridging the way if need be. False if there is nothing new to order."""
    order = world.order[soldier]
    if order == SPAN or (order == MARCH and world.target[soldier] == cell):
        return False
    if route(world, soldier, MARCH, cell):
        return world.command(soldier, MARCH, cell)
    if not world.search(soldier, _ANY_WAY, 0, cell, ANYWHERE):
        return False
    while world.ground[cell] != WATER:
        cell = world.came_from[cell]
    return world.command(soldier, SPAN, cell)


class Opponent:
    """Keeps nothing between orders, so a saved world is a saved game.

    Each method that may give an order returns whether it did.
    """

    @paged
    def __init__(self, world: World, side: int, level: int) -> None:
        self.world = world
        self.side = side
        self._level = level
        self._pace, self._high_tax, self._low_tax, self._bold, self._truce = _SKILLS[level - 1]

    def tick(self) -> None:
        if self.world.ticks % (ROUND * self._pace) == ROUND - 1:
            self.think()

    def think(self) -> None:
        """Set the tax, and give at most one order."""
        world = self.world
        army = world.army(self.side)
        ours, theirs = self._captains(army), self._captains(world.army(1 - self.side))
        hands = [each for each in army if not (world.order[each] or each in ours)]
        plot = 0
        if hands:
            plot = world.search(hands[0], WAYS[self.side], PLOT, 0, ANYWHERE) >> 8
        self._set_tax(plot > 0 or not hands, bool(ours) and world.order[ours[0]] == SPAN)
        if ours and (self._fight(ours, theirs, hands) or self._gather(ours, hands)):
            return
        if plot and self._level == LEVELS:
            self._build(hands, SETTLE, plot)  # recruits overlook the gaps between villages

    def _fight(self, ours: "list[int]", theirs: "list[int]", hands: "list[int]") -> bool:
        rival = theirs[0] if theirs else 0  # soldier 0 has no strength and no order
        if self._is_coming(rival) and not self._wins_the_race(ours[0], rival):
            return self._defend(ours[0], rival) or self._fence(rival, hands)
        return self._lead(ours[0], rival, theirs) or self._raid(ours[1:], rival)

    def _captains(self, army: "list[int]") -> "list[int]":
        """Strongest first."""
        strength = self.world.strength
        captains = [each for each in army if strength[each] >= CAPTAIN]
        captains.sort(key=lambda each: -(strength[each] << 7 | each))
        return captains

    def _set_tax(self, has_room: bool, bridging: bool) -> None:
        """Gold is for villages, and for bridges and fences. Once it is there, men come first."""
        world, side = self.world, self.side
        coins, price = world.coins(side), world.price(side, SETTLE)
        villages = world.tally[VILLAGE + side] - world.tally[VILLAGE + 1 - side]
        tax = 0
        if has_room and world.ticks < _GROWING:
            tax = self._high_tax * (coins < 2 * price)
        elif bridging and coins < _PURSE:
            tax = self._high_tax
        elif has_room and coins < price:
            tax = 1 if villages > 0 else 2
        elif coins < _PURSE:
            tax = 1
        world.tax[side] = max(tax, self._low_tax)

    def _is_coming(self, rival: int) -> bool:
        """Whether it marches on the castle, with the strength to matter."""
        world = self.world
        home = world.castles[self.side]
        marching = world.order[rival] == MARCH and world.target[rival] == home
        return marching and 2 * world.strength[rival] > world.walls[self.side]

    def _wins_the_race(self, leader: int, rival: int) -> bool:
        world = self.world
        ours, theirs = world.walls[self.side], world.walls[1 - self.side]
        ahead = distance(world.cell[rival], world.castles[self.side]) - distance(
            world.cell[leader], world.castles[1 - self.side]
        )
        # A step takes as long as 15 of the walls.
        return self._is_storming(leader) and theirs + 45 < ours + 15 * ahead

    def _is_storming(self, leader: int) -> bool:
        world, enemy = self.world, 1 - self.side
        marching = world.order[leader] == MARCH and world.target[leader] == world.castles[enemy]
        return marching and world.strength[leader] > world.walls[enemy]

    def _defend(self, leader: int, rival: int) -> bool:
        """Strike when that pays. Until then wait at home, while the walls wear the enemy down."""
        world = self.world
        home = world.castles[self.side]
        strength, threat = world.strength[leader], world.strength[rival]
        if strength > threat * 9 // 8 or (strength > threat and world.walls[self.side] < 150):
            return self._chase(leader, rival)
        if distance(world.cell[leader], home) > _AT_HOME:
            return send(world, leader, home)
        if not world.order[leader]:
            return False
        world.rally(leader)
        return True

    def _fence(self, rival: int, hands: "list[int]") -> bool:
        """Close the side of the castle that the enemy is making for, if there is time."""
        world = self.world
        home = world.castles[self.side]
        if self._level == 1 or not hands or distance(world.cell[rival], home) <= _AT_HOME:
            return False
        is_open = world.search(rival, WAYS[rival & 1], 0, home, ANYWHERE)
        return is_open > 0 and self._build(hands, ENCLOSE, world.came_from[home])

    def _build(self, hands: "list[int]", order: int, cell: int) -> bool:
        """Send the nearest recruit, if the gold is there for this and for the work in hand."""
        world, side = self.world, self.side
        busy = [world.target[each] for each in world.army(side) if world.order[each] == order]
        if cell in busy or world.coins(side) < (len(busy) + 1) * world.price(side, order):
            return False
        builder = min(hands, key=lambda each: distance(world.cell[each], cell))
        return world.command(builder, order, cell)

    def _lead(self, leader: int, rival: int, theirs: "list[int]") -> bool:
        """Give the strongest captain an order, if it needs one."""
        world = self.world
        enemy = 1 - self.side
        strength, threat = world.strength[leader], world.strength[rival]
        here = world.cell[leader]
        if self._is_storming(leader) and distance(here, world.castles[enemy]) == 1:
            return False  # a siege that can succeed is seen through
        enough = min(world.walls[enemy] + max(threat, world.might(enemy) // 2), STRONGEST - 60)
        if world.ticks >= self._truce and strength > max(enough, threat * 9 // 8):
            return send(world, leader, world.castles[enemy])
        danger = world.cell[rival] if threat >= strength else 0
        if danger and self._level > 1 and distance(here, danger) <= _TOO_NEAR:
            return self._flee(leader, danger)
        timid = strength < self._bold
        if timid:
            theirs = [each for each in theirs if self._is_ours(world.cell[each])]
        prey = self._best_prey(leader, theirs, danger)
        if prey:
            return self._chase(leader, prey)
        if timid:
            return False
        if world.order[leader] and world.ground[world.target[leader]] != CASTLE + enemy:
            return False
        return self._burn(leader, danger)

    def _is_ours(self, cell: int) -> bool:
        ground = self.world.ground[cell]
        return ground >= FIELD and ground & 1 == self.side

    def _flee(self, leader: int, danger: int) -> bool:
        """Make for a friend whom it can reach first, and so grow on the way."""
        world = self.world
        here, target = world.cell[leader], world.target[leader]
        if world.order[leader] and distance(target, danger) > distance(target, here) > 1:
            return False
        haven = best = 0
        for friend in world.army(self.side):
            cell = world.cell[friend]
            far = distance(cell, danger)
            lead = far - distance(cell, here)
            worth = 20 * lead + 4 * far + world.strength[friend]
            if friend != leader and lead > 0 and worth > best:
                haven, best = cell, worth
        return haven > 0 and send(world, leader, haven)

    def _chase(self, leader: int, prey: int) -> bool:
        world = self.world
        chasing = world.order[leader] and world.quarry[leader] == prey
        return not chasing and send(world, leader, world.cell[prey])

    def _best_prey(self, leader: int, theirs: "list[int]", danger: int) -> int:
        """The enemy captain most worth chasing: big, near, and away from a stronger one."""
        world = self.world
        best = best_worth = 0
        for enemy in theirs:
            cell = world.cell[enemy]
            steps = distance(cell, world.cell[leader])
            worth = world.strength[enemy] // (steps + 2)
            beatable = world.strength[enemy] * 5 // 4 < world.strength[leader]
            guarded = danger and distance(cell, danger) <= steps
            if beatable and not guarded and worth > max(best_worth, _WORTH_A_CHASE):
                best, best_worth = enemy, worth
        return best

    def _burn(self, captain: int, danger: int) -> bool:
        """March on the nearest enemy village, unless a stronger army would be there first."""
        world = self.world
        village = world.search(captain, _ANY_WAY, 1 << VILLAGE + 1 - self.side, 0, ANYWHERE) >> 8
        steps = distance(village, world.cell[captain])
        if not village or (danger and distance(village, danger) <= steps + 2):
            return False
        return send(world, captain, village)

    def _raid(self, spare: "list[int]", rival: int) -> bool:
        """Send one captain at a time against the villages that lie unguarded."""
        world = self.world
        idle = [each for each in spare if not world.order[each]]
        targets = [world.ground[world.target[each]] for each in spare if world.order[each]]
        if self._level == 1 or VILLAGE + 1 - self.side in targets:
            return False
        for captain in idle[:2]:
            stronger = world.strength[rival] >= world.strength[captain]
            if self._burn(captain, world.cell[rival] if stronger else 0):
                return True
        return False

    def _gather(self, ours: "list[int]", hands: "list[int]") -> bool:
        """Rally round the leader, or send it the strongest idle soldier: whichever brings more."""
        world, leader = self.world, ours[0]
        strength = world.strength
        near = 0
        if not world.order[leader]:
            near = sum([strength[each] for each in world.within_call(leader)])
        best, most = 0, max(near, _WORTH_AN_ORDER - 1)
        for each in ours[1:] + hands:
            if most < strength[each] <= STRONGEST - strength[leader] and not world.order[each]:
                best, most = each, strength[each]
        if best:
            return send(world, best, world.cell[leader])
        if near < _WORTH_A_RALLY:
            return False
        world.rally(leader)
        return True
