"""Orders, battles, upkeep, the end, the rivals and the save."""

import json
from pathlib import Path

import pytest

from tenohira import files
from tenohira.games.kunitori import battle, clans, envoys, generals, rival
from tenohira.games.kunitori.campaign import Campaign, format_campaign, parse_campaign
from tenohira.games.kunitori.realm import (
    ATTACK,
    DEVELOP,
    FORTIFY,
    MOVE,
    RECRUIT,
    TRUCE,
    WIN_OVER,
    Realm,
)
from tenohira_tools.balance import kunitori_trials
from tenohira_tools.balance.trials import run_on_micropython

ODA, TAKEDA, UESUGI, HOJO = 4, 5, 6, 7
NOBUNAGA, KATSUIE, SHINGEN, NOBUSHIGE = 16, 17, 20, 23
YAMASHIRO, ISE, MINO, OWARI, KAI, SHINANO, ECHIGO, MUSASHI = 16, 18, 22, 23, 26, 27, 28, 30


@pytest.fixture
def realm(atlas):
    realm = Realm(atlas, 1, ODA)
    realm.gold[ODA] = 40
    return realm


def hand_over(realm, provinces, clan):
    for province in provinces:
        realm.owner[province], realm.staff.at[province] = clan, generals.NONE
    realm.count_provinces()


def test_the_three_orders_of_a_turn_and_their_prices(realm):
    assert (realm.gold[ODA], realm.income[OWARI], realm.troops[OWARI]) == (40, 5, 16)
    for kind in DEVELOP, FORTIFY, RECRUIT:
        realm.give((kind, OWARI, 0, 0))
    assert (realm.income[OWARI], realm.castle[OWARI], realm.troops[OWARI]) == (7, 2, 38)
    assert realm.gold[ODA] == 0
    with pytest.raises(ValueError):
        realm.give((MOVE, OWARI, ISE, 1))
    realm.end_turn()
    assert (realm.gold[ODA], realm.clan, realm.orders) == (2 + 11 - 46 // 5, TAKEDA, 3)


@pytest.mark.parametrize(
    "order",
    [
        (RECRUIT, KAI, 0, 0),
        (MOVE, OWARI, MINO, 1),
        (MOVE, OWARI, OWARI, 1),
        (MOVE, OWARI, ISE, 17),
        (ATTACK, OWARI, ISE, 1),
        (ATTACK, OWARI, SHINANO, 1),
        (ATTACK, OWARI, MINO, 0),
    ],
)
def test_orders_that_are_refused(realm, order):
    assert not realm.allows(order)


def test_troops_move_only_through_their_own_land_and_rest_after_a_battle(realm):
    hand_over(realm, [SHINANO], ODA)
    assert not realm.allows((MOVE, ISE, SHINANO, 1))
    realm.troops[OWARI] = 90
    realm.give((ATTACK, OWARI, MINO, 80))
    assert (realm.owner[MINO], realm.troops[OWARI]) == (ODA, 10)
    assert realm.allows((MOVE, ISE, SHINANO, 1))
    assert not realm.allows((MOVE, MINO, SHINANO, 1))


def test_upkeep_limits_an_army(realm):
    realm.give((RECRUIT, OWARI, 0, 0))
    assert realm.totals(ODA) == (9, 45)
    assert realm.gold[ODA] and not realm.allows((RECRUIT, ISE, 0, 0))
    realm.troops[OWARI], realm.gold[ODA] = 80, 0
    realm.end_turn()
    assert (realm.troops[OWARI], realm.gold[ODA]) == (60, 0)


def test_the_forecast_is_what_happens(atlas):
    chance, fewest, most = battle.forecast(32, 16, 1, 40, 45)
    survivors = []
    for seed in range(500):
        realm = Realm(atlas, seed, ODA)
        realm.troops[OWARI] = 32
        assert realm.forecast((ATTACK, OWARI, KAI, 32)) == (chance, fewest, most)
        realm.give((ATTACK, OWARI, KAI, 32))
        if realm.owner[KAI] == ODA:
            survivors.append(realm.troops[KAI])
    assert chance == 55 and len(survivors) / 5 == pytest.approx(chance, abs=5)
    assert (min(survivors), max(survivors)) == (fewest, most)


def test_a_conqueror_keeps_a_garrison_and_nobody_gains_troops():
    for attackers in range(1, 100):
        for defenders in range(0, 100, 7):
            for castle, luck in (0, 80), (0, 120), (3, 100):
                won, left, holding = battle.fight(attackers, defenders, castle, luck)
                assert won <= left <= attackers and 0 <= holding <= defenders


def test_a_clan_falls_leaves_its_gold_and_is_passed_over(realm):
    hand_over(realm, [SHINANO], clans.NOBODY)
    realm.troops[OWARI] = 99
    realm.give((ATTACK, OWARI, KAI, 99))
    assert (realm.held[TAKEDA], realm.gold[ODA]) == (0, 100)
    assert realm.staff.of(ODA) == [16, 17, 18, 19, 21, 22, 23] and not realm.staff.of(TAKEDA)
    realm.end_turn()
    assert realm.clan == TAKEDA + 1


@pytest.mark.parametrize(
    ("held", "troops", "winner"), [(25, 30, ODA), (24, 30, None), (25, 1, None)]
)
def test_rivals_yield_to_land_and_troops_together(realm, held, troops, winner):
    hand_over(realm, range(held), ODA)
    realm.troops[:held] = bytes([troops] * held)
    realm.gold[ODA] = 500
    realm.end_turn()
    assert realm.winner == winner


def pass_turns(realm, turns):
    last = realm.turn + turns
    while realm.turn < last:
        realm.end_turn()


@pytest.mark.parametrize(
    ("turn", "land", "shogun"),
    [(33, range(9, 17), ODA), (32, range(9, 17), 8), (33, range(10, 17), 8), (33, range(16), 8)],
    ids=["all three", "too early", "too small", "not in the capital"],
)
def test_a_great_clan_in_the_capital_becomes_shogun(realm, turn, land, shogun):
    hand_over(realm, land, ODA)
    realm.turn = turn
    realm.end_turn()
    assert realm.shogun() == shogun


def test_the_shogun_s_power_grows_until_a_larger_clan_takes_the_capital(realm):
    hand_over(realm, range(9, 17), ODA)
    realm.turn, surplus = 33, realm.surplus(ODA)
    realm.end_turn()
    assert (realm.orders_for(ODA), realm.orders_for(TAKEDA), realm.lead(OWARI)) == (4, 3, 50)
    assert realm.surplus(ODA) > surplus
    hand_over(realm, [YAMASHIRO], TAKEDA)
    pass_turns(realm, 2)
    assert (realm.shogun(), realm.orders_for(ODA)) == (ODA, 5)
    hand_over(realm, range(29, 37), TAKEDA)
    pass_turns(realm, 1)
    assert (realm.shogun(), realm.orders_for(ODA), realm.orders_for(TAKEDA)) == (TAKEDA, 3, 4)


def test_the_year_has_a_harvest_snow_and_levies(realm):
    realm.troops[ISE], seen = 0, []
    for _ in range(5):
        upkeep = realm.totals(ODA)[1] // 5
        seen.append((realm.surplus(ODA) + upkeep, realm.defence(KAI) // 26, realm.troops[ISE]))
        pass_turns(realm, 1)
    autumn = 11 + 9 * realm.harvest
    assert seen == [(11, 170, 0), (11, 170, 2), (autumn, 170, 4), (11, 195, 6), (11, 170, 8)]
    assert (realm.troops[ISE], realm.year()) == (8, 2)


def test_a_general_marches_with_his_troops_and_idle_ones_go_to_the_border(realm):
    at = realm.staff.at
    assert (at[OWARI], at[ISE], at[KAI]) == (NOBUNAGA, KATSUIE, SHINGEN)
    realm.give((MOVE, ISE, OWARI, 8))
    assert (at[OWARI], at[ISE]) == (NOBUNAGA, KATSUIE)
    realm.troops[OWARI] = 60
    realm.give((ATTACK, OWARI, MINO, 50))
    assert (at[OWARI], at[MINO]) == (generals.NONE, NOBUNAGA)
    realm.end_turn()
    assert generals.names(at[OWARI]) == ["Hashiba Hideyoshi", "羽柴秀吉"]


@pytest.mark.parametrize(("shamed", "chance"), [(0, 60), (1, 85)])
def test_a_general_is_won_over_as_often_as_is_forecast(atlas, shamed, chance):
    won = 0
    for seed in range(300):
        realm = Realm(atlas, seed, ODA)
        assert envoys.bar_to_courting(realm, KAI) == envoys.A_LORD
        realm.staff.at[KAI], realm.truces.shame[TAKEDA] = NOBUSHIGE, shamed
        assert envoys.willingness(realm, KAI) == chance
        realm.give((WIN_OVER, 0, KAI, 0))
        came = realm.staff.master[NOBUSHIGE] == ODA
        after = (8, generals.NONE) if came else (16, NOBUSHIGE)
        assert (realm.troops[KAI], realm.staff.at[KAI]) == after
        assert (realm.gold[ODA], realm.orders) == (50 - 25 - 8, 2)
        won += came
    assert won / 3 == pytest.approx(chance, abs=7)


def test_a_truce_runs_out_after_eight_turns(realm):
    assert envoys.bar_to_truce(realm, HOJO) == envoys.NO_BORDER
    realm.give((TRUCE, 0, KAI, 0))
    assert (realm.gold[ODA], realm.orders, realm.truces.partners(TAKEDA)) == (30, 2, [ODA])
    pass_turns(realm, 7)
    assert envoys.bar_to_truce(realm, TAKEDA) == envoys.IN_FORCE
    pass_turns(realm, 1)
    assert realm.allows((TRUCE, 0, KAI, 0))


def test_breaking_a_truce_ends_the_other_and_bars_new_ones(realm):
    hand_over(realm, [MINO], ODA)
    realm.give((TRUCE, 0, KAI, 0))
    realm.give((TRUCE, 0, ECHIGO, 0))
    realm.give((ATTACK, OWARI, KAI, 1))
    assert not realm.truces.partners(ODA) and not realm.truces.partners(UESUGI)
    pass_turns(realm, 11)
    assert envoys.bar_to_truce(realm, UESUGI) == envoys.SHAMED
    pass_turns(realm, 1)
    assert realm.allows((TRUCE, 0, ECHIGO, 0))


def test_a_truce_binds_the_player_only_once_accepted_which_is_free(realm):
    realm.person = ODA
    realm.end_turn()
    realm.give((TRUCE, 0, OWARI, 0))
    pass_turns(realm, 1)
    assert not realm.truces.partners(ODA)
    realm.gold[ODA] = realm.orders = 0
    realm.give((TRUCE, 0, KAI, 0))
    assert (realm.truces.partners(ODA), realm.gold[ODA], realm.orders) == ([TAKEDA], 0, 0)


def test_in_whole_games_only_the_faithless_break_truces_and_every_save_opens(atlas):
    heard = set()
    for seed in range(3):
        game = Campaign(atlas, seed, seed, rival.HARD)
        game.realm.person = clans.NOBODY
        while game.realm.winner is None:
            if game.realm.clan == game.player:
                heard |= {tiding[:2] for tiding in game.realm.tidings}
                game.deeds, text = [], format_campaign(game)
                parse_campaign(atlas, text)
                posted = [each for each in game.realm.staff.at if each != generals.NONE]
                assert len(posted) == len(set(posted))
            game.step_rivals()
    assert {what for what, _ in heard} == set(range(7)) - {envoys.OFFERED}
    breakers = {clans.TEMPERS[clan] for what, clan in heard if what == envoys.BROKEN}
    assert breakers <= {clans.BOLD, clans.CUNNING}


def test_rivals_turn_on_a_runaway_leader(atlas):
    def first_target(leader_land):
        realm = Realm(atlas, 1, TAKEDA)
        hand_over(realm, [*range(leader_land), MINO, 24, 25, 29], ODA)
        hand_over(realm, [21, 28, 30], 7)
        realm.troops[:] = bytes(atlas.count)
        realm.troops[KAI], realm.income[30] = 60, 9
        kind, _, target, _ = rival.choose(realm, rival.HARD)
        assert kind == ATTACK
        return realm.owner[target]

    assert (first_target(0), first_target(12)) == (7, ODA)


def test_a_save_carries_on_exactly_as_the_game_would(atlas):
    game = Campaign(atlas, 7, ODA, rival.HARD)
    for _ in range(200):
        if game.realm.clan == ODA:
            game.deeds = []  # A save keeps one round of them.
        copy = parse_campaign(atlas, format_campaign(game))
        for each in game, copy:
            each.step_rivals()
        assert format_campaign(copy) == format_campaign(game)


def sample(version):
    data = (Path(__file__).parent / "samples" / f"kunitori-{version}.txt").read_bytes()
    return files.unseal("kunitori", version, data)


@pytest.mark.parametrize("version", [1, 2])
def test_a_save_of_each_version_opens_whole(atlas, version):
    stored = json.loads(sample(version))
    game = parse_campaign(atlas, sample(version))
    assert json.loads(format_campaign(game))[: len(stored)] == stored
    assert game.is_converted == (version == 1)
    assert {game.realm.staff.at[each] for each in game.realm.provinces(ODA)} - {generals.NONE}


@pytest.mark.parametrize(("turn", "orders"), [(29, 3), (30, 4), (35, 5), (36, 6), (60, 8)])
def test_the_shogun_of_version_1_keeps_his_orders(atlas, turn, orders):
    stored = json.loads(sample(1))
    stored[2][0], stored[4][5] = turn, "02" * 8 * turn
    realm = parse_campaign(atlas, json.dumps(stored)).realm
    assert realm.orders_for(realm.leader()) == orders


def test_micropython_plays_the_same_games(atlas, micropython):
    expected = [kunitori_trials.play(atlas, "3", "1", seed) for seed in range(2)]
    assert run_on_micropython(Path(kunitori_trials.__file__), 3, 1, 0, 2) == expected


def test_skill_wins_and_idleness_loses(atlas):
    def wins(first, second, games):
        return sum(
            kunitori_trials.play(atlas, first, second, seed)["won"] for seed in range(games)
        )

    assert wins("3", "1", 12) >= 9
    assert wins("nothing", "1", 4) == wins("attack", "3", 4) == 0
