"""The computer answers what the player does, and a defeat is put down to what caused it."""

import pytest

from tenohira.games.castles import maps, verdict
from tenohira.games.castles.battle import Battle
from tenohira.games.castles.land import VILLAGE, cell_at
from tenohira.games.castles.opponent import Opponent
from tenohira.games.castles.soldiers import ENCLOSE, MARCH
from tenohira.games.castles.world import COIN, World

BLUE, RED = 0, 1


def plain():
    """Red's castle is in the middle of the top row, and blue's of the bottom one."""
    rows = [".......B.......", *["." * 15] * 13, ".......A......."]
    world = World(maps.parse_rows(rows), 1)
    world.tax = [0, 0]
    return world


def put(world, side, column, row, strength):
    return world.enlist(side, cell_at(column, row), strength)


def storm(world, row, strength):
    army = put(world, BLUE, 7, row, strength)
    world.command(army, MARCH, world.castles[RED])
    return army


def think(world, level, orders):
    for _ in range(orders):
        Opponent(world, RED, level).think()


@pytest.mark.parametrize("level", [1, 2, 3])
def test_it_calls_its_host_home_from_a_stronger_army_and_gathers_the_rest(level):
    world = plain()
    host, captain = put(world, RED, 1, 6, 200), put(world, RED, 14, 0, 60)
    storm(world, 12, 450)
    think(world, level, 2)
    assert (world.order[host], world.target[host]) == (MARCH, world.castles[RED])
    assert world.quarry[captain] == host


def test_it_goes_out_to_meet_an_army_that_it_can_beat():
    world = plain()
    host = put(world, RED, 6, 1, 600)
    army = storm(world, 9, 450)
    think(world, 3, 1)
    assert world.quarry[host] == army


@pytest.mark.parametrize(("level", "fences"), [(1, False), (2, True), (3, True)])
def test_it_fences_the_gate_that_an_army_is_making_for(level, fences):
    world = plain()
    put(world, RED, 6, 0, 200)
    recruit = put(world, RED, 9, 1, 3)
    storm(world, 12, 450)
    think(world, level, 1)
    assert ((world.order[recruit], world.target[recruit]) == (ENCLOSE, cell_at(7, 1))) == fences


@pytest.mark.parametrize(("guard", "raids"), [((14, 14), True), ((1, 10), False)])
def test_it_raids_a_village_unless_a_stronger_army_guards_it(guard, raids):
    world = plain()
    world.reshape(cell_at(0, 9), VILLAGE + BLUE)
    put(world, BLUE, *guard, 500)
    captain = put(world, RED, 0, 3, 100)
    think(world, 3, 1)
    assert (world.target[captain] == cell_at(0, 9)) == raids


def cause_after(world, ticks, chapter=0):
    """Only the orders that the test gave are carried out."""
    for _ in range(ticks):
        world.tick()
    battle = Battle("any", 1, world)
    battle.chapter = chapter
    return verdict.cause(battle), verdict.explain(battle)


def test_a_siege_that_failed_is_named():
    world = plain()
    storm(world, 1, 300)
    assert cause_after(world, 200)[0][0] == "siege"


def test_an_army_that_was_routed_is_named():
    world = plain()
    put(world, BLUE, 7, 7, 300), put(world, RED, 7, 6, 600)
    assert cause_after(world, 16)[0] == ("rout", (300, 600))


def test_an_army_that_was_away_is_named():
    world = plain()
    put(world, BLUE, 0, 0, 500), put(world, RED, 7, 13, 450)
    assert cause_after(world, 0)[0] == ("away", (500,))


@pytest.mark.parametrize(("chapter", "names_rally"), [(1, False), (2, True)])
def test_scattered_men_are_named_with_a_remedy_that_the_chapter_has(chapter, names_rally):
    world = plain()
    for column in range(4, 12, 2):
        put(world, BLUE, column, 13, 100)
    put(world, RED, 7, 2, 300)
    cause, text = cause_after(world, 0, chapter)
    assert cause == ("scattered", (400, 100, 300)) and ("Rally" in text) == names_rally


def test_a_high_tax_is_named_and_a_level_battle_has_no_cause():
    world = plain()
    assert cause_after(world, 0) == (("", ()), "")
    world.tax = [5, 0]
    world.treasury = [999 * COIN, 999 * COIN]
    assert cause_after(world, 600)[0][0] == "tax"
