"""Kunitori by stylus."""

import pytest

from tenohira_tools.simulator import Simulator
from tenohira_tools.soak.inspection import check_screen

ORDERS = ("develop", "recruit", "fortify", "move", "attack")


@pytest.fixture
def sim():
    with Simulator(game="kunitori", options={"seed": 1}) as sim:
        tap(sim, "clan owari start")
        yield sim


def game(sim):
    return sim.state()["game"]


def tap(sim, names):
    for name in names.split():
        sim.tap("@" + name)
    sim.idle()


def play_a_turn(sim):
    """Tap in the orders that the top level would give."""
    from tenohira.games.kunitori import rival

    campaign = sim.shell.screens[0].game
    realm, id = campaign.realm, campaign.realm.atlas.id
    while not campaign.is_over() and (order := rival.choose(realm, rival.HARD)):
        kind, province, target, troops = order
        if game(sim)["selected"]:
            tap(sim, game(sim)["selected"])
        name = ORDERS[kind]
        tap(sim, f"{id(province)} {'' if name == 'attack' else name}")
        if name in ("move", "attack"):
            tap(sim, id(target))
            while game(sim)["order"]["troops"] > troops * 9 // 8:
                tap(sim, "fewer")
            tap(sim, "go")
    if not campaign.is_over():
        tap(sim, "end-turn")


def test_a_forecast_comes_before_an_attack(sim):
    tap(sim, "owari recruit mikawa")
    assert game(sim)["order"] == {"to": "mikawa", "troops": 37, "chance": 100}
    tap(sim, "fewer fewer fewer")
    assert 0 < game(sim)["order"]["chance"] < 100
    tap(sim, "more more go")
    provinces = game(sim)["provinces"]
    assert (provinces["mikawa"]["owner"], provinces["owari"]["troops"]) == ("oda", 4)
    assert "undo" not in sim.state()["widgets"]
    check_screen(sim)


def test_orders_without_a_battle_can_be_taken_back(sim):
    before, picture = game(sim), sim.pixels()
    tap(sim, "owari develop fortify move ise go")
    assert (game(sim)["orders"], game(sim)["provinces"]["ise"]["troops"]) == (0, 24)
    tap(sim, "undo undo undo")
    assert (game(sim), sim.pixels()) == (before, picture)


def test_every_rival_is_reported_and_the_game_resumes(sim):
    tap(sim, "end-turn")
    assert sim.state()["screen"] == "kunitori-report"
    before = game(sim)
    assert len({clan for clan, _, _ in before["report"]}) == 7
    sim.restart()
    assert game(sim) == before and before["turn"] == 2


def test_a_clan_and_a_level_are_chosen_on_the_map(sim):
    tap(sim, "clan echigo mino level start")
    assert (game(sim)["clan"], game(sim)["level"]) == ("uesugi", 2)
    tap(sim, "echigo recruit menu new-game tosa start no back")
    assert (game(sim)["clan"], game(sim)["orders"]) == ("uesugi", 2)


def test_a_tap_on_the_shore_takes_the_province_and_one_at_sea_none(sim):
    sim.tap(239 - 108, 45)  # The map lies on its side.
    assert game(sim)["selected"] is None
    sim.tap(239 - 116, 49)
    assert game(sim)["selected"] == "suo"
    sim.tap(239 - 80, 30)
    assert game(sim)["selected"] is None


def test_a_game_is_played_to_victory_by_taps(sim):
    """The computer plays the first 20 provinces, which would take ten seconds of tapping."""
    screen = sim.shell.screens[0]
    campaign, realm = screen.game, screen.game.realm
    campaign.level = 3
    while realm.held[realm.clan] < 20:
        campaign.step_rivals()
    campaign.player, campaign.deeds = realm.clan, []
    with sim.running():
        screen.begin(campaign)
        screen.rebuild()
    clan = game(sim)["clan"]
    while not sim.state()["over"]:
        play_a_turn(sim)
        if sim.state()["screen"] == "kunitori-report":
            tap(sim, "ok")
    assert (sim.state()["screen"], game(sim)["winner"]) == ("kunitori-fortunes", clan)
    check_screen(sim)
    tap(sim, "new-game start")
    assert (sim.state()["over"], game(sim)["turn"]) == (False, 1)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_longest_names_and_numbers_fit(sim, language):
    screen = sim.shell.screens[0]
    campaign, realm = screen.game, screen.game.realm
    chosokabe, yamashiro, harima = 2, 16, 14
    campaign.player = realm.clan = chosokabe
    realm.turn = 99
    realm.owner[:26] = bytes([chosokabe] * 26)
    realm.owner[harima] = 5
    realm.troops[:] = bytes([99] * 37)
    realm.gold = [999] * 8
    realm.count_provinces()
    campaign.deeds = [(5, 4, harima, yamashiro, chosokabe, 0)] * 8
    with sim.running():
        sim.shell.change("language", language)
        screen.begin(campaign)
        sim.shell.relayout()
    for names in "", "harima", "yamashiro", "harima", "go", "menu report", "ok menu fortunes":
        tap(sim, names)
        for widget in sim.shell.top.widgets:
            assert getattr(widget, "shown", None) == getattr(widget, "text", None)
