"""Castles, played by taps in the simulator."""

import json
import shutil
from pathlib import Path

import pytest

from tenohira.games.castles import art, land, routes, soldiers
from tenohira.games.castles.map_view import left_of, top_of
from tenohira.games.castles.opponent import Opponent
from tenohira.games.castles.panels import OrderRow
from tenohira_tools.simulator import Simulator
from tenohira_tools.soak.inspection import check_screen

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def sim(tmp_path):
    """The first release's sample save, which opens paused, and its best times."""
    shutil.copytree(SAMPLES, tmp_path / "data", ignore=shutil.ignore_patterns("version-2"))
    with Simulator(tmp_path, game="castles") as sim:
        yield sim


def game(sim):
    return sim.state()["game"]


def tap(sim, *ids):
    for each in ids:
        sim.tap("@" + each)


def speak(sim, language):
    with sim.running():
        sim.shell.change("language", language)
        sim.shell.relayout()


def strongest(sim):
    return max(game(sim)["player"]["soldiers"], key=lambda each: each["strength"])


def cell_id(cell):
    return f"cell-{land.column_of(cell)}-{land.row_of(cell)}"


class Tapper:
    """The world as an opponent sees it, except that its orders are given with the stylus."""

    def __init__(self, sim):
        self.sim = sim
        self.world = sim.shell.top.battle.world
        self.tax = list(self.world.tax)
        self.adviser = Opponent(self, 0, 3)

    def __getattr__(self, name):
        return getattr(self.world, name)

    def command(self, soldier, order, cell):
        kind = OrderRow.ids[order - soldiers.MARCH]
        tap(self.sim, cell_id(self.world.cell[soldier]), kind, cell_id(cell))
        return True

    def play_on(self):
        """Think while paused, then let about three seconds of the battle pass."""
        self.adviser.think()
        tap(self.sim, f"tax-{10 * self.tax[0]}", "pause")
        self.sim.wait(600)
        if not self.sim.state()["over"]:
            tap(self.sim, "pause")


def test_a_game_is_won_by_taps_and_sets_a_best_time(tmp_path):
    with Simulator(tmp_path, game="castles", options={"seed": 2}) as sim:
        tap(sim, "speed", "speed")
        sim.wait(15_000)
        tap(sim, "pause")
        player = Tapper(sim)
        while not sim.state()["over"]:
            assert game(sim)["ticks"] < 6000
            player.play_on()
        sim.idle()
        assert (sim.state()["screen"], game(sim)["winner"]) == ("dialog", "player")
        check_screen(sim)
        ticks = game(sim)["ticks"]
        tap(sim, "yes", "map-previous")
        assert sim.shell.top.best_times() == [ticks, 0, 0]
        tap(sim, "map", "level-2", "start")
        assert (game(sim)["map"], game(sim)["level"]) == ("Two Bridges", 2)
        assert not sim.state()["over"]


def test_doing_nothing_loses_and_sets_no_time(sim, tmp_path):
    speak(sim, "ja")
    tap(sim, "speed", "speed", "pause")
    while not sim.state()["over"]:
        assert game(sim)["ticks"] < 6000
        sim.wait(5000)
        sim.idle()
        check_screen(sim)
    assert (game(sim)["winner"], game(sim)["player"]["walls"]) == ("computer", 0)
    times = "castles-times.txt"
    assert (tmp_path / "data" / times).read_bytes() == (SAMPLES / times).read_bytes()
    sim.restart()
    sim.idle()
    assert sim.state()["over"] and "yes" in sim.state()["widgets"]


def test_the_sample_best_times_load(sim):
    tap(sim, "menu", "new-game")
    assert sim.shell.top.best_times() == [2345, 0, 3456]


def win(sim):
    """A great army appears at the red gate, and is sent in."""
    world = sim.shell.top.battle.world
    gate = world.castles[1] + land.ROW
    world.walls[1] = 30
    for each in world.army(1):
        world.strength[each] = 1
        world.quarry[each] = 0
    while world.occupant[gate]:
        world.tick()
    world.command(world.enlist(0, gate, 900), soldiers.MARCH, world.castles[1])
    if game(sim)["paused"]:
        tap(sim, "pause")
    sim.wait(4000)
    assert (sim.state()["screen"], game(sim)["winner"]) == ("dialog", "player")


def stored(folder, name):
    return json.loads((folder / "data" / f"{name}.txt").read_text().partition("\n")[2])


def test_a_released_battle_counts_with_the_old_records_and_a_new_one_apart(sim, tmp_path):
    win(sim)
    old = {"Two Bridges": [2345, game(sim)["ticks"], 3456]}
    assert stored(tmp_path, "castles-times") == old
    tap(sim, "yes", "map-previous")
    assert any("Old records" in getattr(each, "text", "") for each in sim.shell.top.widgets)
    tap(sim, "level-1", "start")
    win(sim)
    assert stored(tmp_path, "castles-records") == {"Two Bridges": [game(sim)["ticks"], 0, 0]}
    assert stored(tmp_path, "castles-times") == old


def test_the_campaign_brings_in_one_order_at_a_time():
    orders = ["march", "rally", "tax-0", "village", "bridge", "fence"]
    with Simulator(game="castles") as sim:
        tap(sim, "campaign")
        played = set()
        for chapter in range(1, 10):
            for language in ("ja", "en"):
                speak(sim, language)
                check_screen(sim)
            tap(sim, "start")
            sim.wait(900)
            offered = set(sim.state()["widgets"])
            tap(sim, strongest(sim)["cell"])
            offered.update(sim.state()["widgets"])
            assert offered.intersection(orders) == set(orders[:chapter])
            assert game(sim)["chapter"] == chapter
            played.add(game(sim)["map"])
            win(sim)
            tap(sim, "yes")
        assert len(played) == 9 and sim.state()["screen"] == "castles-setup"


def test_a_chapter_opens_only_when_the_one_before_is_won_and_stays_open():
    with Simulator(game="castles") as sim:
        tap(sim, "campaign", "start", "menu", "give-up", "yes")
        sim.idle()
        tap(sim, "yes", "chapter", "start")
        assert game(sim)["chapter"] == 1
        win(sim)
        sim.restart()
        sim.idle()
        tap(sim, "close", "menu", "campaign", "start")
        assert game(sim)["chapter"] == 2


def test_a_lost_battle_offers_to_give_up_until_that_is_declined(sim):
    tap(sim, "speed", "speed", "pause")
    while "give-up" not in sim.state()["widgets"]:
        assert not sim.state()["over"]
        sim.wait(2000)
    assert game(sim)["player"]["walls"] == 400
    tap(sim, "give-up", "no")
    sim.wait(1500)
    assert "give-up" not in sim.state()["widgets"] and not sim.state()["over"]
    tap(sim, "menu", "give-up", "yes")
    sim.restart()
    assert [game(sim)[key] for key in ("winner", "given_up", "cause")] == ["computer", True, "tax"]


def test_a_march_shows_its_route_and_keeps_to_it(sim):
    world = sim.shell.top.battle.world
    leader = strongest(sim)
    for each in world.army(1):
        world.strength[each], world.order[each] = 1, soldiers.FREE
    before = bytes(sim.circuit.panel._memory)
    tap(sim, leader["cell"], "cell-0-9")
    arrows = routes.arrows(world, leader["id"])
    ours = {cell for cell, picture in arrows.items() if picture < art.ARROW + 4}
    after = bytes(sim.circuit.panel._memory)
    for cell in ours:
        if not world.occupant[cell]:
            middle = 2 * (240 * (top_of(cell) + 8) + left_of(cell))
            assert before[middle : middle + 32] != after[middle : middle + 32]
    walked = set()
    while world.order[leader["id"]]:
        walked.add(cell_id(world.cell[leader["id"]]))
        world.tick()
    assert len(ours) > 10 and walked - {leader["cell"], "cell-0-9"} == set(map(cell_id, ours))


def test_a_pause_is_saved_and_so_are_the_orders_given_in_it():
    with Simulator(game="castles", options={"seed": 1}) as sim:
        sim.run("wait 5000\ntap @pause")
        paused = game(sim)
        sim.restart()
        assert game(sim) == paused and paused["ticks"] >= 50
        tap(sim, "tax-50", strongest(sim)["cell"], "cell-7-9")
        sim.wait(1700)
        ordered = game(sim)
        sim.restart()
        assert game(sim) == ordered != paused


def test_time_runs_at_the_chosen_speed_and_stops_for_pause_and_menu(sim):
    def ticks_in_two_seconds():
        before = game(sim)["ticks"]
        sim.wait(2000)
        return game(sim)["ticks"] - before

    assert ticks_in_two_seconds() == 0
    tap(sim, "pause")
    for speed in (1, 2, 4, 1):
        assert ticks_in_two_seconds() == pytest.approx(20 * speed, abs=speed)
        tap(sim, "speed")
    tap(sim, "menu")
    assert ticks_in_two_seconds() == 0


@pytest.mark.parametrize(
    ("kind", "place", "order"),
    [
        ("march", "cell-0-14", "march"),
        ("fence", "cell-2-14", "fence"),
        ("village", "cell-1-10", "village"),
        ("bridge", "cell-7-7", "bridge"),
        ("march", "cell-7-7", "bridge"),
    ],
)
def test_orders_are_given_while_paused(sim, kind, place, order):
    tap(sim, strongest(sim)["cell"], kind, place)
    assert (strongest(sim)["order"], strongest(sim)["target"]) == (order, place)
    assert game(sim)["selected"] is None and game(sim)["ticks"] == 900
    check_screen(sim)


def test_a_drag_orders_a_march(sim):
    sim.drag(*sim.locate("@" + strongest(sim)["cell"]), *sim.locate("@cell-0-14"))
    assert strongest(sim)["target"] == "cell-0-14"


def test_a_refused_order_keeps_the_soldier_chosen_and_a_tap_on_him_lets_go(sim):
    soldier = strongest(sim)
    tap(sim, soldier["cell"], "cell-14-14")
    assert game(sim)["selected"] == soldier["id"] and strongest(sim) == soldier
    check_screen(sim)
    tap(sim, "bridge", soldier["cell"])
    assert game(sim)["selected"] is None and "tax-0" in sim.state()["widgets"]


def test_rally_calls_the_neighbours(sim):
    leader = strongest(sim)
    tap(sim, leader["cell"], "rally")
    assert leader["cell"] in [each["target"] for each in game(sim)["player"]["soldiers"]]


def test_an_enemy_takes_no_orders(sim):
    tap(sim, min(game(sim)["computer"]["soldiers"], key=lambda e: e["cell"][-2:])["cell"])
    assert game(sim)["selected"] is None


def test_a_new_game_asks_before_it_ends_one_in_progress(sim):
    tap(sim, "menu", "new-game", "start", "no", "back")
    assert game(sim)["ticks"] == 900
    tap(sim, "menu", "new-game", "start", "yes")
    assert game(sim)["ticks"] < 10 and sim.state()["screen"] == "castles"


def test_a_power_cut_loses_at_most_a_minute(sim):
    tap(sim, "pause")
    sim.wait(62_000)
    sim.restart()
    assert game(sim)["ticks"] >= 1500 and game(sim)["paused"]
