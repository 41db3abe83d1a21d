"""The rules of Castles, each on a small piece of an otherwise solid map."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenohira.games.castles import atlas, land, maps
from tenohira.games.castles.land import BRIDGE, FENCE, FIELD, OPEN, VILLAGE, cell_at
from tenohira.games.castles.soldiers import ENCLOSE, MARCH, ROUGH_WAYS, SETTLE, SPAN, WAYS
from tenohira.games.castles.world import COIN, FULL_WALLS, ROUND, World

BLUE, RED = 0, 1


def world_of(*rows, coins=0):
    """Castles that the rows lack are walled up in the last row, and no tax comes in."""
    castles = "#".join(each for each in "AB" if each not in "".join(rows))
    rows = [*rows, *[""] * (14 - len(rows)), castles]
    world = World(maps.parse_rows([row.ljust(15, "#") for row in rows]), 1)
    world.tax = [0, 0]
    world.treasury = [coins * COIN, 0]
    world.people[:] = bytes(len(world.people))
    return world


def put(world, side, column, strength, row=0):
    return world.enlist(side, cell_at(column, row), strength)


def run(world, rounds):
    for _ in range(rounds * ROUND):
        world.tick()


def strengths(world, side):
    return [world.strength[each] for each in world.army(side)]


def first_row(world):
    return maps.format_rows(world.ground)[0].rstrip("#")


@pytest.mark.parametrize(
    ("blue", "red", "blue_left", "red_left"),
    [(200, 50, [187], []), (48, 50, [], [3]), (30, 30, [], []), (999, 1, [998], [])],
)
def test_the_stronger_survives_and_a_close_fight_costs_more(blue, red, blue_left, red_left):
    world = world_of("..")
    world.command(put(world, BLUE, 0, blue), MARCH, world.cell[put(world, RED, 1, red)])
    run(world, 2)
    assert (strengths(world, BLUE), strengths(world, RED)) == (blue_left, red_left)


def test_recruits_gather_until_they_make_a_captain():
    world = world_of(".......")
    for column, strength in ((0, 30), (3, 25), (6, 3)):
        put(world, BLUE, column, strength)
    run(world, 10)
    assert sum(strengths(world, BLUE)) == 58 and max(strengths(world, BLUE)) >= 55


def test_a_recruit_settles_by_itself_only_with_the_gold():
    for coins, villages in ((13, 0), (14, 1)):
        world = world_of("....", "....", "....", coins=coins)
        put(world, BLUE, 0, 3)
        run(world, 8)
        assert world.tally[VILLAGE] == villages
        assert world.coins(BLUE) == coins - 14 * villages


def test_a_recruit_clears_the_woods_beside_it():
    world = world_of(".T")
    put(world, BLUE, 0, 3)
    run(world, 5)
    assert first_row(world) == ".."


def test_tax_trades_gold_against_men():
    outcomes = []
    for tax in range(6):
        world = world_of("...", ".a.", "...")
        world.tax[BLUE] = tax
        run(world, 60)
        assert world.acreage(BLUE) == 10
        outcomes.append((world.treasury[BLUE], sum(strengths(world, BLUE))))
    gold, men = zip(*outcomes)
    assert gold[0] == 0 and list(gold) == sorted(set(gold))
    assert list(men) == sorted(set(men), reverse=True)


def test_a_captain_burns_a_village_and_its_fields_go_wild():
    world = world_of("..;b;")
    put(world, BLUE, 1, 60)
    run(world, 5)
    assert (first_row(world), strengths(world, BLUE)) == (".....", [50])


def test_a_march_finds_the_way_round_and_cuts_through_only_if_it_must():
    for rows, left in (((".T.", "..."), ".T."), ((".T.",), "...")):
        world = world_of(*rows)
        soldier = put(world, BLUE, 0, 60)
        assert world.command(soldier, MARCH, cell_at(2, 0))
        run(world, 8)
        assert (world.cell[soldier], first_row(world)) == (cell_at(2, 0), left)


def test_a_bridge_is_built_span_by_span_as_the_gold_allows():
    world = world_of(".~~~.", coins=60)
    soldier = put(world, BLUE, 0, 60)
    assert not world.command(soldier, MARCH, cell_at(4, 0))
    assert world.command(soldier, SPAN, cell_at(3, 0))
    run(world, 20)
    assert (first_row(world), world.coins(BLUE)) == (".==~.", 10)
    world.treasury[BLUE] = 25 * COIN
    run(world, 4)
    assert world.ground[cell_at(3, 0)] == BRIDGE
    assert world.command(soldier, MARCH, cell_at(4, 0))


def test_a_fence_lets_friends_through_and_costs_enemies_time_and_men():
    world = world_of(".....", coins=10)
    builder = put(world, BLUE, 0, 5)
    assert world.command(builder, ENCLOSE, cell_at(2, 0))
    run(world, 4)
    assert world.ground[cell_at(2, 0)] == FENCE
    assert world.command(builder, MARCH, cell_at(0, 0))
    run(world, 3)
    enemy = put(world, RED, 3, 100)
    run(world, 10)
    assert world.strength[builder] == 5, "an idle enemy does not cross a fence"
    world.command(enemy, MARCH, cell_at(2, 0))
    run(world, 7)
    assert world.ground[cell_at(2, 0)] == FENCE
    run(world, 1)
    assert (world.ground[cell_at(2, 0)], world.strength[enemy]) == (OPEN, 80)


@pytest.mark.parametrize(
    ("order", "column"),
    [(SETTLE, 1), (SETTLE, 4), (SETTLE, 5), (ENCLOSE, 4), (ENCLOSE, 0), (SPAN, 3), (MARCH, 7)],
)
def test_an_order_for_the_wrong_place_changes_nothing(order, column):
    world = world_of("a...;T~#")
    soldier = put(world, BLUE, 2, 9)
    assert not world.command(soldier, order, cell_at(column, 0))
    assert not world.order[soldier]


def test_a_builder_passes_a_captain_without_merging():
    world = world_of("....", coins=10)
    builder = put(world, BLUE, 0, 3)
    put(world, BLUE, 1, 80)
    world.command(builder, ENCLOSE, cell_at(3, 0))
    run(world, 5)
    assert (first_row(world), sorted(strengths(world, BLUE))) == ("...o", [3, 80])


def test_a_rally_brings_those_in_range_up_to_the_greatest_strength():
    world = world_of("." * 15)
    leader = put(world, BLUE, 6, 800)
    for column, strength in ((1, 100), (9, 150), (12, 60)):
        put(world, BLUE, column, strength)
    world.rally(leader)
    run(world, 6)
    assert sorted(strengths(world, BLUE)) == [60, 150, 900]


@pytest.mark.parametrize(("strength", "winner"), [(FULL_WALLS - 1, None), (FULL_WALLS, BLUE)])
def test_only_an_ordered_army_as_strong_as_the_walls_takes_the_castle(strength, winner):
    world = world_of(".B")
    soldier = put(world, BLUE, 0, strength)
    run(world, 5)
    assert world.walls[RED] == FULL_WALLS
    world.command(soldier, MARCH, cell_at(1, 0))
    run(world, 27)
    assert world.winner == winner


def test_a_side_has_at_most_32_soldiers():
    world = world_of(*["." * 15] * 3)
    enlisted = [put(world, BLUE, at % 15, 3, at // 15) for at in range(33)]
    assert len(set(enlisted[:32])) == 32 and all(enlisted[:32]) and enlisted[32] == 0


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text(".....#", min_size=36, max_size=36), st.integers(1, 35))
def test_the_search_takes_a_shortest_way(cells, goal):
    cells = "." + cells[1:goal] + "." + cells[goal + 1 :]
    world = world_of(*[cells[at : at + 6] for at in range(0, 36, 6)])
    free = {cell_at(at % 6, at // 6) for at in range(36) if cells[at] == "."}
    target = cell_at(goal % 6, goal // 6)
    steps = {target: 0}
    for distance in range(36):
        ring = [cell for cell in steps if steps[cell] == distance]
        for near in {cell + step for cell in ring for step in (-16, -1, 1, 16)} & free:
            steps.setdefault(near, distance + 1)
    start = cell_at(0, 0)
    found = world.search(put(world, BLUE, 0, 9), WAYS[BLUE], 0, target, 255)
    if start in steps:
        assert (found >> 8, steps[found & 255]) == (target, steps[start] - 1)
    else:
        assert found == 0


def test_eight_maps_are_symmetric_and_every_castle_can_be_reached():
    symmetric = 0
    for entry in atlas.entries():
        cells = "".join(entry.split("\n")[1:])
        symmetric += cells == cells[::-1].translate(str.maketrans("ABabox", "BAbaxo"))
        assert set("T~#") & set(cells) and len(maps.title(entry)) == 2
        world = World(maps.parse(entry), 1)
        run(world, 1)
        ways = ROUGH_WAYS | 1 << land.WATER
        for side in (BLUE, RED):
            assert world.search(world.army(side)[0], ways, 0, world.castles[1 - side], 255)
    assert symmetric == 8


def test_the_tally_counts_every_field():
    world = world_of(",,;;;")
    assert (world.tally[FIELD], world.tally[FIELD + 1]) == (2, 3)
