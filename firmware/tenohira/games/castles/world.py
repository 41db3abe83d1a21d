"""One battle: its land, villages, gold and armies, advanced a tick at a time.

Ten ticks are a second. Eight are a round, in which every soldier acts once and every village
grows once; that work is spread over the round's ticks, so that no tick is long.
"""

from array import array

from micropython import const

from tenohira import heap
from tenohira.games.castles import land, soldiers
from tenohira.games.castles.land import CASTLE, FIELD, OPEN, PLANE, ROW, VILLAGE, WATER
from tenohira.paging import paged
from tenohira.rng import Random

TICKS_A_SECOND = const(10)
ROUND = const(8)
FIRST_SOLDIER = const(2)
SOLDIER_LIMIT = const(66)  # 32 a side
TOP_TAX = const(5)  # in steps of 10%
FULL_WALLS = const(400)
CALL_RANGE = const(5)
COIN = const(32)  # the treasury counts in parts of a coin, so that one field's tax is not lost

_START_TAX = const(2)
_START_COINS = const(60)
MOST_COINS = const(999)
_RECRUIT = const(3)
_PEOPLE_FOR_A_RECRUIT = const(200)
_AROUND = (-ROW, 1, ROW, -1, -ROW - 1, -ROW + 1, ROW + 1, ROW - 1)
_TWO_ROUNDS = const(2 * ROUND)
_MOST_EVENTS = const(16)  # eight soldiers act in a tick, and each causes at most two


class World:
    """Side 0 is the player's. Both sides are steered through `tax` and `command` alone."""

    @paged
    def __init__(
        self, ground: bytes, seed: int, buffer: "bytearray | memoryview | None" = None
    ) -> None:
        """Start on `ground`, a plane as `maps.parse` gives it. `buffer` is room for the planes."""
        state = self.state = memoryview(buffer or bytearray(land.STATE_BYTES))[: land.STATE_BYTES]
        state[:] = bytes(land.STATE_BYTES)
        self.ground = state[:PLANE]
        self.occupant = state[land.OCCUPANT : land.OCCUPANT + PLANE]
        self.room = state[land.ROOM : land.ROOM + PLANE]
        self.came_from = state[land.CAME_FROM : land.CAME_FROM + PLANE]
        self.tally = state[land.TALLY : land.BEARINGS]
        self.steps = state[land.STEPS : land.TALLY]
        self.steps[:] = bytes((0, ROW + 1, 2 * ROW, ROW - 1))
        state[land.BEARINGS :] = bytes(
            (0, ROW + 1, ROW - 1, 2 * ROW, 2 * ROW, ROW - 1, ROW + 1, 0)
        )
        self.ground[:] = ground
        self.people = bytearray(PLANE)  # how near each village is to its next recruit

        # By soldier. A soldier with no strength is not on the map.
        self.strength = array("H", bytes(2 * SOLDIER_LIMIT))
        self.cell = bytearray(SOLDIER_LIMIT)
        self.order = bytearray(SOLDIER_LIMIT)
        self.target = bytearray(SOLDIER_LIMIT)
        self.quarry = bytearray(SOLDIER_LIMIT)  # the soldier that a march follows, or 0
        self.toil = bytearray(SOLDIER_LIMIT)  # rounds spent on the job or the step in hand

        # By side.
        self.castles = [ground.index(bytes((CASTLE + side,))) for side in (0, 1)]
        self.walls = [FULL_WALLS, FULL_WALLS]
        self.treasury = [_START_COINS * COIN, _START_COINS * COIN]
        self.tax = [_START_TAX, _START_TAX]
        self.ledger = [0] * soldiers.LEDGER_SIZE  # for telling afterwards what decided the battle

        self.random = Random(seed)
        self.ticks = 0
        self.winner: int | None = None
        # What happened in the last tick, as triples of event, soldier and cell.
        self.events = bytearray(3 * _MOST_EVENTS)
        self.events_end = 0
        land.survey(state)
        for side in (0, 1):
            self.people[self.castles[side]] = _PEOPLE_FOR_A_RECRUIT - 1

    def coins(self, side: int) -> int:
        return self.treasury[side] // COIN

    def acreage(self, side: int) -> int:
        """How many cells pay tax to `side`."""
        tally = self.tally
        return tally[FIELD + side] + tally[VILLAGE + side] + tally[CASTLE + side]

    def army(self, side: int) -> "list[int]":
        strength = self.strength
        return [each for each in range(FIRST_SOLDIER + side, SOLDIER_LIMIT, 2) if strength[each]]

    def might(self, side: int) -> int:
        """The strength of all its soldiers together."""
        strength = self.strength
        total = 0
        for soldier in range(FIRST_SOLDIER + side, SOLDIER_LIMIT, 2):
            total += strength[soldier]
        return total

    def price(self, side: int, order: int) -> int:
        """In coins. Each village costs more than the last."""
        if order == soldiers.SETTLE:
            return 14 + 3 * self.tally[VILLAGE + side]
        return 25 if order == soldiers.SPAN else 10 if order == soldiers.ENCLOSE else 0

    def pay(self, side: int, order: int) -> bool:
        cost = self.price(side, order) * COIN
        if self.treasury[side] < cost:
            return False
        self.treasury[side] -= cost
        return True

    def suits(self, side: int, order: int, cell: int) -> bool:
        """Whether `cell` is the right kind of place for `order`."""
        ground = self.ground[cell]
        if order == soldiers.MARCH:
            return ground > WATER
        if order == soldiers.SPAN:
            return ground == WATER
        if ground != OPEN and ground != FIELD + side:
            return False
        return order == soldiers.ENCLOSE or self.room[cell] > 0

    def command(self, soldier: int, order: int, cell: int) -> bool:
        """Give an order. False, with nothing changed, if the place is wrong or out of reach."""
        if not (self.strength[soldier] and self.suits(soldier & 1, order, cell)):
            return False
        if cell != self.cell[soldier] and not soldiers.route(self, soldier, order, cell):
            return False
        self.order[soldier] = order
        self.target[soldier] = cell
        other = self.occupant[cell]
        self.quarry[soldier] = other if order == soldiers.MARCH and other != soldier else 0
        return True

    def within_call(self, soldier: int) -> "list[int]":
        """The idle friends that `rally` would bring, as far as there is room for them."""
        strength = self.strength
        here = self.cell[soldier]
        total = strength[soldier]
        friends = []
        for friend in self.army(soldier & 1):
            if (
                friend == soldier
                or self.order[friend]
                or total + strength[friend] > soldiers.STRONGEST
            ):
                continue
            if land.distance(self.cell[friend], here) <= CALL_RANGE:
                total += strength[friend]
                friends.append(friend)
        return friends

    def rally(self, soldier: int) -> None:
        """Halt a soldier, and have the idle friends near it come and join it."""
        self.order[soldier] = soldiers.FREE
        for friend in self.within_call(soldier):
            self.order[friend] = soldiers.MARCH
            self.target[friend] = self.cell[soldier]
            self.quarry[friend] = soldier

    def search(self, soldier: int, ways: int, goals: int, target: int, reach: int) -> int:
        """`land.search` from where `soldier` stands."""
        start = self.cell[soldier]
        return land.search(self.state, self.strength, start, ways, goals, target, reach)

    def enlist(self, side: int, cell: int, strength: int) -> int:
        """Put a new soldier on an empty cell. Returns it, or 0 if the side has its 32."""
        for soldier in range(FIRST_SOLDIER + side, SOLDIER_LIMIT, 2):
            if not self.strength[soldier]:
                self.strength[soldier] = strength
                self.cell[soldier] = cell
                self.occupant[cell] = soldier
                self.order[soldier] = self.quarry[soldier] = self.toil[soldier] = 0
                return soldier
        return 0

    def reshape(self, cell: int, ground: int) -> None:
        """Change one cell. A village that goes takes its fields with it."""
        old = self.ground[cell]
        self.ground[cell] = ground
        if old & ~1 == VILLAGE:
            self.people[cell] = 0
            self.ledger[soldiers.BURNT + (old & 1)] += 1
            for step in _AROUND:
                if self.ground[cell + step] == FIELD + (old & 1):
                    self.ground[cell + step] = OPEN
        land.survey(self.state)

    def note(self, event: int, soldier: int, cell: int) -> None:
        at = self.events_end
        self.events[at], self.events[at + 1], self.events[at + 2] = event, soldier, cell
        self.events_end = at + 3

    def tick(self) -> None:
        self.events_end = 0
        if self.winner is not None:
            return
        heap.lock()
        try:
            self._advance(self.ticks % ROUND)
        finally:
            heap.unlock()
        self.ticks += 1

    def _advance(self, phase: int) -> None:
        if phase == 0:
            self._start_round()
        ground, strength = self.ground, self.strength
        spread = 0
        for cell in range(ROW + phase, land.LAST_CELL + 1, ROUND):
            if ground[cell] >= VILLAGE:  # a castle grows as a village does
                spread |= self._grow(cell)
        if spread:
            land.survey(self.state)
        first_side = self.random.below(2)
        for pair in range(FIRST_SOLDIER + 2 * phase, SOLDIER_LIMIT, _TWO_ROUNDS):
            for turn in range(2):
                soldier = pair + (turn ^ first_side)
                if strength[soldier] and self.winner is None:
                    soldiers.act(self, soldier)

    def _start_round(self) -> None:
        # So that no direction, and no side, is favoured.
        self.random.shuffle(self.steps)  # type: ignore[arg-type]
        for side in (0, 1):
            taxed = self.treasury[side] + self.acreage(side) * self.tax[side]
            self.treasury[side] = min(taxed, MOST_COINS * COIN)
            if self.walls[side] < FULL_WALLS and not self._besieged(side):
                self.walls[side] += 1

    def _besieged(self, side: int) -> bool:
        for step in self.steps:
            soldier = self.occupant[self.castles[side] + step - ROW]
            if soldier and soldier & 1 != side:
                return True
        return False

    def _grow(self, village: int) -> int:
        """Raise a recruit if the fields have fed enough people. Returns a field claimed, or 0."""
        ground = self.ground
        side = ground[village] & 1
        own = FIELD + side
        fields = 1
        spare = 0
        for step in _AROUND:
            near = ground[village + step]
            if near == own:
                fields += 1
            elif near == OPEN and (not spare or self.random.below(2)):
                spare = village + step
        if spare:
            ground[spare] = own
        people = self.people[village] + fields * (TOP_TAX + 1 - self.tax[side])
        if people >= _PEOPLE_FOR_A_RECRUIT:
            if self._recruit(side, village):
                people -= _PEOPLE_FOR_A_RECRUIT
                self.ledger[soldiers.RAISED + side] += _RECRUIT
            else:
                people = _PEOPLE_FOR_A_RECRUIT
        self.people[village] = people
        return spare

    def _recruit(self, side: int, village: int) -> bool:
        """A recruit steps out beside the village, or else joins a soldier who stands there."""
        friend = 0
        for step in self.steps:
            cell = village + step - ROW
            other = self.occupant[cell]
            if other:
                if other & 1 == side and self.strength[other] + _RECRUIT <= soldiers.STRONGEST:
                    friend = other
            elif 1 << self.ground[cell] & soldiers.WAYS[side] and self.enlist(
                side, cell, _RECRUIT
            ):
                return True
        if friend:
            self.strength[friend] += _RECRUIT
        return friend != 0
