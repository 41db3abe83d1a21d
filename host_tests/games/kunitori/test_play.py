"""Kunitori by stylus."""

import shutil
from pathlib import Path

import pytest

from tenohira_tools.simulator import Simulator
from tenohira_tools.soak.inspection import check_screen

ORDERS = ("develop", "recruit", "fortify", "move", "attack", "truce", "win-over")
SAMPLES = Path(__file__).parent / "samples"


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
        if name in ("truce", "win-over"):
            tap(sim, f"{id(target)} {name} go")
            continue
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
    tap(sim, "fewer fewer fewer fewer fewer")
    assert 0 < game(sim)["order"]["chance"] < 100
    tap(sim, "more more more more go")
    provinces = game(sim)["provinces"]
    assert (provinces["mikawa"]["owner"], provinces["owari"]["troops"]) == ("oda", 4)
    assert "undo" not in sim.state()["widgets"]
    check_screen(sim)


def test_orders_without_a_battle_can_be_taken_back(sim):
    before, picture = game(sim), sim.pixels()
    tap(sim, "owari develop fortify")
    midway = game(sim) | {"selected": None}
    tap(sim, "move ise go")
    assert (game(sim)["orders"], game(sim)["provinces"]["ise"]["troops"]) == (0, 24)
    tap(sim, "undo")
    assert game(sim) == midway
    tap(sim, "undo undo")
    assert (game(sim), sim.pixels()) == (before, picture)


def test_every_rival_is_reported_and_the_game_resumes(sim):
    tap(sim, "end-turn")
    assert sim.state()["screen"] == "kunitori-report"
    before = game(sim)
    assert len({clan for clan, _, _ in before["report"]}) == 7
    sim.restart()
    assert game(sim) == before and before["turn"] == 2


def card(sim):
    """What is written on the sea."""
    widgets = sim.shell.screens[0].widgets
    return " ".join(each.text for each in widgets if hasattr(each, "text") and 16 < each.y < 70)


def test_the_first_opening_offers_a_clan_and_a_guide_and_later_ones_do_not():
    with Simulator(game="kunitori") as sim:
        assert {"clan", "guide"} <= set(sim.state()["widgets"]) and "Choose" in card(sim)
        tap(sim, "guide")
        assert (sim.state()["screen"], sim.state()["pages"]) == ("help", 5)
        tap(sim, "back clan kai start")
        sim.restart()
        assert game(sim)["clan"] == "takeda" and "guide" not in sim.state()["widgets"]


def test_the_report_leaves_all_the_land_in_view_and_names_every_attack(sim):
    tap(sim, "end-turn")
    told, atlas = [], sim.shell.screens[0].game.realm.atlas
    first_page = sim.image().rotate(90, expand=True)
    while told.extend(sim.state()["news"]) or "next" in sim.state()["widgets"]:
        tap(sim, "next")
        check_screen(sim)
    attacks = [(clan, at) for clan, order, at in game(sim)["report"] if order == "attack"]
    assert attacks
    for clan, at in attacks:
        assert any(clan in line.lower() and at in line.lower() for line in told)
    tap(sim, "ok")
    check_screen(sim)
    after = sim.image().rotate(90, expand=True)
    for x, y in map(atlas.centre, range(atlas.count)):
        box = (x - 4, y - 4, x + 4, y + 4)
        assert first_page.crop(box).tobytes() == after.crop(box).tobytes()


def test_a_truce_is_sworn_taken_back_and_broken_by_taps(sim):
    tap(sim, "kai truce go")
    assert game(sim)["truces"] == {"takeda": 8}
    tap(sim, "undo")
    assert (game(sim)["truces"], game(sim)["orders"]) == ({}, 3)
    tap(sim, "kai truce go owari kai")
    assert "breaks your truce" in card(sim)
    tap(sim, "go kai truce")
    assert "broken your word" in card(sim) and "go" not in sim.state()["widgets"]


def test_a_general_is_courted_by_taps_and_the_luck_cannot_be_tried_again(sim):
    sim.shell.screens[0].game.realm.staff.at[26] = 23
    tap(sim, "kai win-over")
    assert "Oyamada Nobushige" in card(sim) and game(sim)["order"]["chance"] == 60
    tap(sim, "go")
    assert ("Oyamada Nobushige" in game(sim)["generals"]) == ("joins you" in card(sim))
    assert game(sim)["orders"] == 2 and "undo" not in sim.state()["widgets"]


def test_a_defeat_says_who_took_what(sim):
    realm = sim.shell.screens[0].game.realm
    realm.troops[18] = realm.troops[23] = realm.castle[23] = realm.gold[4] = 0
    realm.troops[26] = 99
    while not sim.state()["over"]:
        tap(sim, "ok" if "ok" in sim.state()["widgets"] else "end-turn")
    sim.restart()
    tap(sim, "end-turn")
    last, losses = [widget.text for widget in sim.shell.top.widgets[1:3]]
    assert last.endswith(("took Ise, your last province.", "took Owari, your last province."))
    assert "Takeda took" in losses and "Ise" in losses and "Owari" in losses


def test_a_game_of_version_1_says_that_the_rules_have_changed(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(SAMPLES / "kunitori-1.txt", tmp_path / "data/kunitori.txt")
    with Simulator(tmp_path, game="kunitori") as sim:
        assert "rules have changed" in card(sim) and game(sim)["turn"] == 3
        tap(sim, "end-turn ok")
        sim.restart()
        assert "rules have changed" not in card(sim) and game(sim)["turn"] == 4


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_card_fits_for_every_clan_and_general(sim, language):
    from tenohira.games.kunitori import envoys, panels

    with sim.running():
        sim.shell.change("language", language)
    screen = sim.shell.screens[0]
    campaign, realm, shown, cut = screen.game, screen.game.realm, screen._card, set()
    home, there = 16, 19
    realm.troops[:], realm.gold = bytes([99] * 37), [999] * 8
    realm.owner[home], realm.castle[there], realm.held[:8] = 4, 3, bytes([24] * 8)

    def check(show, *arguments):
        show(*arguments)
        labels = [each for each in screen.widgets if hasattr(each, "shown")]
        cut.update(each.text for each in labels if each.shown != each.text)

    for general in range(32):
        other = realm.owner[there] = general // 4
        realm.staff.at[home] = realm.staff.at[there] = general
        realm.turn, realm.harvest = 68 + general, 1 + general % 3
        realm.ruler = (4, other, 8)[general % 3]
        for turns, offer in (0, 0), (0, 1), (8, 0):
            realm.truces.set(4, other, turns)
            realm.truces.offers[other] = offer
            check(shown.show_goal, campaign)
            check(shown.show_province, realm, there, 4)
            check(shown.show_envoy, realm, (5, 0, there, 0))
            check(shown.show_march, realm, (4, home, there, 50))
        realm.truces.end_all(other)
        check(screen._treasury.show, campaign)
        check(shown.show_envoy, realm, (6, 0, there, 0))
        check(shown.show_march, realm, (4, home, 17, 99))
        check(shown.show_battle, realm, (4, 4, there, home, other, 1), general)
        check(shown.show_battle, realm, (4, 4, there, home, other, 2))
        for what in envoys.SWORN, envoys.WON_OVER, envoys.SPURNED:
            check(shown.show_answer, realm, (what, 4, other, general))
    for bar in range(1, envoys.NO_GOLD + 1):
        check(shown.show, 0, "", "\n\n" + panels._refusal(bar))
    check(shown.show_welcome, 2)
    check(shown.show_conversion, 2)
    assert not cut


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
    campaign.taken_by[26:] = bytes([0, 1, 3, 4, 5, 6, 7, 7, 7, 7, 7])
    realm.staff.master[:] = bytes([chosokabe] * 32)
    realm.truces.set(chosokabe, 0, 8)
    steps = "harima|yamashiro|harima|go|menu report|ok menu generals|next|close menu fortunes|"
    steps += "close menu new-game|satsuma|bungo|tosa|aki|owari|kai|echigo|musashi"
    for names in "", *steps.split("|"):
        tap(sim, names)
        for widget in sim.shell.top.widgets:
            assert getattr(widget, "shown", None) == getattr(widget, "text", None)
