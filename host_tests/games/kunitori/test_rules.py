"""Orders, battles, upkeep, the end, the rivals and the save."""

from pathlib import Path

import pytest

from tenohira import files
from tenohira.games.kunitori import battle, clans, rival
from tenohira.games.kunitori import realm as rules
from tenohira.games.kunitori.campaign import Campaign, format_campaign, parse_campaign
from tenohira.games.kunitori.realm import ATTACK, DEVELOP, FORTIFY, MOVE, RECRUIT, Realm
from tenohira_tools.balance import kunitori_trials
from tenohira_tools.balance.trials import run_on_micropython

ODA, TAKEDA = 4, 5
ISE, MINO, OWARI, KAI, SHINANO = 18, 22, 23, 26, 27


@pytest.fixture
def realm(atlas):
    return Realm(atlas, 1, ODA)


def hand_over(realm, provinces, clan):
    for province in provinces:
        realm.owner[province] = clan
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
    chance, fewest, most = battle.forecast(36, 16, 1)
    survivors = []
    for seed in range(900):
        realm = Realm(atlas, seed, ODA)
        realm.troops[OWARI] = 36
        realm.give((ATTACK, OWARI, KAI, 36))
        if realm.owner[KAI] == ODA:
            survivors.append(realm.troops[KAI])
    assert chance == 66 and len(survivors) / 9 == pytest.approx(chance, abs=5)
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


def test_the_largest_clan_becomes_shogun(realm):
    hand_over(realm, [MINO], ODA)
    surplus = realm.surplus(ODA)
    realm.turn = rules.SHOGUN_TURN - 1
    assert realm.orders_for(ODA) == 3
    realm.turn += 1
    assert (realm.orders_for(ODA), realm.orders_for(TAKEDA)) == (4, 3)
    assert realm.surplus(ODA) > surplus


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
    for _ in range(60):
        copy = parse_campaign(atlas, format_campaign(game))
        for each in game, copy:
            each.step_rivals()
        assert format_campaign(copy) == format_campaign(game)


def test_the_first_save_format_still_opens(atlas):
    data = (Path(__file__).parent / "samples" / "kunitori-1.txt").read_bytes()
    game = parse_campaign(atlas, files.unseal("kunitori", 1, data))
    assert (game.player, game.level, game.realm.turn, game.realm.owner[OWARI]) == (ODA, 2, 3, ODA)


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
