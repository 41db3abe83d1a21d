"""Whole battles: their invariants, their saves, and their sameness on real MicroPython."""

import json
import random
from pathlib import Path

import pytest

from tenohira import files
from tenohira.games.castles import atlas, land, maps
from tenohira.games.castles.battle import SAVE_VERSION, Battle, format_battle, parse_battle
from tenohira.games.castles.facts import describe
from tenohira.games.castles.world import World
from tenohira_tools.balance import castles, castles_search, castles_trials
from tenohira_tools.balance.trials import run_on_micropython

SAMPLE = Path(__file__).parent / "samples" / "castles.txt"
SECOND_SAMPLE = SAMPLE.parent / "version-2" / "castles-2.txt"


def sample_text(sample=SAMPLE):
    return files.unseal("castles", SAVE_VERSION, sample.read_bytes())


def meddle(world, rng):
    """Give the player's side an order at random."""
    if army := world.army(0):
        if rng.random() < 0.1:
            world.rally(rng.choice(army))
        else:
            world.command(rng.choice(army), rng.randint(1, 4), rng.randint(17, 255))


@pytest.mark.parametrize("number", [1, 5, 8])
def test_random_orders_break_nothing_and_a_save_at_any_tick_continues_alike(number):
    rng = random.Random(number)
    battle = Battle("any", 3, World(maps.parse(atlas.entries()[number]), number))
    world = battle.world
    for _ in range(40):
        copy = parse_battle(format_battle(battle))
        seed, ticks = rng.random(), rng.randint(20, 60)
        for each in (battle, copy):
            orders = random.Random(seed)
            for _ in range(ticks):
                if orders.random() < 0.2:
                    meddle(each.world, orders)
                each.tick()
        assert format_battle(copy) == format_battle(battle)
        standing = {world.cell[each]: each for each in world.army(0) + world.army(1)}
        assert standing == {cell: each for cell, each in enumerate(world.occupant) if each}
        assert len(standing) == len(world.army(0) + world.army(1))
        assert all(land.BRIDGE <= world.ground[cell] < land.CASTLE for cell in standing)


def test_a_whole_game_is_the_same_on_micropython(micropython):
    """There every tick runs with the heap locked, so this also shows that none allocates."""
    here = castles_trials.play(atlas.entries()[5], "3", "2", 4)
    (there,) = run_on_micropython(castles.SCRIPT, 3, 2, 4, 1, 5)
    assert there == {**here, "length": pytest.approx(here["length"])}
    assert here["side"] is not None


@pytest.mark.parametrize(("stronger", "weaker"), [(2, 1), (3, 2)])
def test_each_level_beats_the_one_below(micropython, stronger, weaker):
    results = run_on_micropython(castles.SCRIPT, stronger, weaker, 0, 18)
    assert sum(each["won"] for each in results) >= 11


def test_no_habit_beats_the_top_level(micropython):
    for habit in ("nothing", *castles.HABITS):
        assert [each["side"] for each in run_on_micropython(castles.SCRIPT, habit, 3, 0, 1)] == [1]


def test_the_rush_loses_on_hard_and_a_beginner_wins_on_easy(micropython):
    rushes = run_on_micropython(castles.SCRIPT, castles.RUSH, 3, 0, 9)
    beginnings = run_on_micropython(castles.SCRIPT, castles.BEGINNER, 1, 0, 9)
    assert sum(each["won"] for each in rushes) <= 2
    assert sum(each["won"] for each in beginnings) >= 5


def test_the_search_finds_the_settings_that_win():
    def play(recipe, _seed, count):
        met = ("tax=50" in recipe) + ("charge=800" in recipe) + ("wait=2" in recipe)
        return [{"won": met == 3, "share": 10 * met}] * count

    best, _, _ = castles_search.best_recipe(play, [castles.RUSH], 20)
    assert play(best, 0, 1)[0]["won"]


@pytest.mark.parametrize("sample", [SAMPLE, SECOND_SAMPLE])
def test_a_save_of_either_version_keeps_all_that_it_held(sample):
    saved = json.loads(sample_text(sample))
    again = json.loads(format_battle(parse_battle(sample_text(sample))))
    assert {key: again[key] for key in saved} == saved
    assert again["earlier"] == (sample == SAMPLE)


def test_the_sample_save_loads():
    game = describe(parse_battle(sample_text()))
    assert (game["map"], game["level"], game["ticks"]) == ("Two Bridges", 2, 900)
    assert game["player"]["castle"] == "cell-7-13" and game["player"]["soldiers"]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("steps", [0, 17, 32, 200]),
        ("cell", "00" * 66),
        ("cell", "88" * 66),
        ("quarry", "ff" * 66),
        ("order", "0000" + "09" * 64),
        ("toil", "ff" * 66),
        ("people", "00"),
        ("strength", [1000] * 66),
        ("ground", ["." * 15] * 15),
        ("walls", [0, 0]),
        ("tax", [6, 0]),
        ("level", 4),
        ("random", 0),
        ("map", 3),
        ("chapter", 10),
        ("ledger", [0]),
        ("turning", [1, 2]),
        ("given_up", "yes"),
    ],
    ids=lambda value: str(value)[:8],
)
def test_an_impossible_save_is_refused(key, value):
    with pytest.raises(ValueError):
        parse_battle(json.dumps({**json.loads(sample_text(SECOND_SAMPLE)), key: value}))
