"""What a soldier does with its turn: follow its order, or else look for something useful.

Everyone attacks what is near and weaker. Beyond that, recruits settle, clear woods and gather
into captains, and captains burn villages in sight and guard their land. Only an order storms a
castle.
"""

from micropython import const

from tenohira.games.castles.land import (
    BRIDGE,
    CAPTAIN,
    CASTLE,
    DANGER,
    ELDER,
    FENCE,
    FIELD,
    INTRUDER,
    MUSTER,
    OPEN,
    PREY,
    SITE,
    SITES,
    VILLAGE,
    WATER,
    WOODS,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.castles.world import World

# Orders.
FREE = const(0)
MARCH = const(1)
SETTLE = const(2)
ENCLOSE = const(3)
SPAN = const(4)

# Events, for whoever watches. The cell is the one left (STEPPED), or the one acted on.
STEPPED = const(0)
WORKED = const(1)
FOUGHT = const(2)
JOINED = const(3)  # here the "cell" is the soldier that was joined

# The entries of the world's ledger. Add the side.
RAISED = const(0)  # men recruited
FALLEN = const(2)  # men lost to enemy soldiers
SPENT = const(4)  # men lost on the enemy's walls
BURNT = const(6)  # villages lost
ROUTED = const(8)  # the largest army lost in one fight
ROUTED_BY = const(10)  # and the army that beat it
LEDGER_SIZE = const(12)

# Strengths.
STRONGEST = const(999)
_VILLAGE_GUARD = const(10)
_FENCE_GUARD = const(20)
_BLOW = const(15)  # what a round of siege costs both the walls and the besieger

LONGEST_JOB = const(8)  # rounds, to break a fence
ANYWHERE = const(255)
_SIGHT = const(3)
_GUARD_RANGE = const(6)
_MUSTER_RANGE = const(7)

_LEVEL_GROUND = 1 << BRIDGE | 1 << OPEN | 3 << FIELD
WAYS = tuple(_LEVEL_GROUND | (1 << FENCE | 1 << VILLAGE) << side for side in (0, 1))
ROUGH_WAYS = _LEVEL_GROUND | 1 << WOODS | 3 << FENCE | 3 << VILLAGE | DANGER


def act(world: "World", soldier: int) -> None:
    if world.order[soldier]:
        _obey(world, soldier)
    else:
        _choose(world, soldier)


def route(world: "World", soldier: int, order: int, target: int) -> int:
    """The next step to `target`, or 0: by a clear way if there is one, else through anything."""
    found = (
        world.search(soldier, WAYS[soldier & 1], 0, target, ANYWHERE)
        or world.search(soldier, ROUGH_WAYS, 0, target, ANYWHERE)
        or (order == SPAN and world.search(soldier, ROUGH_WAYS | 1 << WATER, 0, target, ANYWHERE))
    )
    return found & 255


def _obey(world: "World", soldier: int) -> None:
    order = world.order[soldier]
    if order == MARCH and world.quarry[soldier]:
        world.target[soldier] = world.cell[world.quarry[soldier]]
    target = world.target[soldier]
    if not world.suits(soldier & 1, order, target):
        world.order[soldier] = FREE
    elif target == world.cell[soldier]:
        if order == MARCH:
            world.order[soldier] = FREE
        else:
            _build(world, soldier, order, target)
    else:
        step = route(world, soldier, order, target)
        if not step or (step == target and world.ground[step] == CASTLE + (soldier & 1)):
            world.order[soldier] = FREE
        else:
            _advance(world, soldier, step)


def _choose(world: "World", soldier: int) -> None:
    side = soldier & 1
    ways = WAYS[side]
    strength = world.strength[soldier]
    spoils = PREY | 1 << VILLAGE + 1 - side if strength >= CAPTAIN else PREY
    found = world.search(soldier, ways, spoils, 0, _SIGHT)
    if not found and strength >= CAPTAIN:
        found = world.search(soldier, ways, INTRUDER, 0, _GUARD_RANGE) or world.search(
            soldier, ways, ELDER, 0, 1
        )
    elif not found and not _settle(world, soldier):
        found = world.search(soldier, ways, 1 << WOODS, 0, 1) or world.search(
            soldier, ways, MUSTER, 0, _MUSTER_RANGE
        )
    if found:
        _advance(world, soldier, found & 255)


def _settle(world: "World", soldier: int) -> bool:
    """Set out for the nearest site, unless the gold is meant for other settlers' villages."""
    side = soldier & 1
    affordable = world.tally[SITES] and world.coins(side) // world.price(side, SETTLE)
    site = affordable and world.search(soldier, WAYS[side], SITE, 0, ANYWHERE) >> 8
    if not site:
        return False
    for other in range(side, len(world.order), 2):
        affordable -= world.order[other] == SETTLE
    return affordable > 0 and world.command(soldier, SETTLE, site)


def _advance(world: "World", soldier: int, cell: int) -> None:
    """Step onto the next cell, or deal with whatever is in the way there."""
    side = soldier & 1
    other = world.occupant[cell]
    ground = world.ground[cell]
    if other and other & 1 != side:
        _fight(world, soldier, other)
    elif ground == WATER:
        _build(world, soldier, SPAN, cell)
    elif ground == WOODS:
        if _toil(world, soldier, cell, 5):
            world.reshape(cell, OPEN)
    elif ground == CASTLE + 1 - side:
        _besiege(world, soldier, cell)
    elif ground >= FENCE and ground & 1 != side:
        _raze(world, soldier, cell)
    elif other:
        _meet(world, soldier, other)
    else:
        world.occupant[world.cell[soldier]] = 0
        _place(world, soldier, cell)


def _place(world: "World", soldier: int, cell: int) -> None:
    world.note(STEPPED, soldier, world.cell[soldier])
    world.cell[soldier] = cell
    world.occupant[cell] = soldier
    world.toil[soldier] = 0


def _toil(world: "World", soldier: int, cell: int, rounds: int) -> bool:
    """Work for a round. True when the job is done."""
    world.note(WORKED, soldier, cell)
    world.toil[soldier] += 1
    if world.toil[soldier] < rounds:
        return False
    world.toil[soldier] = 0
    return True


def _build(world: "World", soldier: int, order: int, cell: int) -> None:
    """Build once the work is done and the gold is there."""
    side = soldier & 1
    if _toil(world, soldier, cell, 4 if order == SPAN else 2) and world.pay(side, order):
        built = BRIDGE if order == SPAN else side + (VILLAGE if order == SETTLE else FENCE)
        world.reshape(cell, built)
        if cell == world.target[soldier]:
            world.order[soldier] = FREE


def _raze(world: "World", soldier: int, cell: int) -> None:
    fence = world.ground[cell] < VILLAGE
    guard = _FENCE_GUARD if fence else _VILLAGE_GUARD
    if _toil(world, soldier, cell, LONGEST_JOB if fence else 3):
        world.note(FOUGHT, soldier, cell)
        if world.strength[soldier] > guard:
            world.reshape(cell, OPEN)
        _weaken(world, soldier, guard)


def _besiege(world: "World", soldier: int, cell: int) -> None:
    enemy = 1 - (soldier & 1)
    blow = min(_BLOW, world.strength[soldier], world.walls[enemy])
    world.note(FOUGHT, soldier, cell)
    world.walls[enemy] -= blow
    world.ledger[SPENT + 1 - enemy] += blow
    _weaken(world, soldier, blow)
    if world.walls[enemy] == 0:
        world.winner = soldier & 1


def _fight(world: "World", soldier: int, other: int) -> None:
    """The stronger survives: the closer the fight, the weaker. Equals both fall."""
    world.note(FOUGHT, soldier, world.cell[other])
    ours = world.strength[soldier]
    theirs = world.strength[other]
    _suffer(world, soldier, ours, theirs)
    _suffer(world, other, theirs, ours)


def _suffer(world: "World", soldier: int, ours: int, theirs: int) -> None:
    ledger, side = world.ledger, soldier & 1
    loss = (theirs * theirs + ours - 1) // ours if ours > theirs else ours
    ledger[FALLEN + side] += loss
    if loss == ours > ledger[ROUTED + side]:
        ledger[ROUTED + side] = ours
        ledger[ROUTED_BY + side] = theirs
    _weaken(world, soldier, loss)


def _meet(world: "World", soldier: int, other: int) -> None:
    """Merge with the friend in the way, or change places where merging would spoil an order.

    The weaker waits for a marching friend, or two going one way would change places for ever.
    """
    strength = world.strength
    cell = world.cell[other]
    order = world.order[soldier]
    arrived = order and cell == world.target[soldier]
    fits = strength[soldier] + strength[other] <= STRONGEST
    weaker = strength[soldier] <= strength[other]
    if fits and (arrived or (not order and (weaker or not world.order[other]))):
        if arrived and order != MARCH:
            world.command(other, order, cell)
        _merge(world, soldier, other)
    elif fits and order == MARCH and not weaker and not world.order[other]:
        _merge(world, other, soldier)
        world.occupant[world.cell[soldier]] = 0
        _place(world, soldier, cell)
    elif arrived or not (order or fits):
        world.order[soldier] = FREE
    elif world.order[other] != MARCH or strength[soldier] + (soldier > other) > strength[other]:
        _place(world, other, world.cell[soldier])
        _place(world, soldier, cell)


def _merge(world: "World", gone: int, kept: int) -> None:
    world.note(JOINED, gone, kept)
    world.strength[kept] += world.strength[gone]
    _remove(world, gone, kept)


def _weaken(world: "World", soldier: int, loss: int) -> None:
    if world.strength[soldier] > loss:
        world.strength[soldier] -= loss
    else:
        _remove(world, soldier, 0)


def _remove(world: "World", soldier: int, heir: int) -> None:
    """Take a soldier off the map. Whoever followed it follows `heir`, or goes on to the spot."""
    quarry = world.quarry
    world.strength[soldier] = world.order[soldier] = quarry[soldier] = 0
    world.occupant[world.cell[soldier]] = 0
    for follower in range(len(quarry)):
        if quarry[follower] == soldier:
            quarry[follower] = 0 if follower == heir else heir
