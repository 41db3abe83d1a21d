"""The field and the game, against a plain reference, over thousands of seeded moves."""

import json
import random
import re
from pathlib import Path

import pytest

from tenohira.games.swap import field
from tenohira.games.swap.game import (
    DEAL_BONUS,
    FULL_BAR_MS,
    TOP_LEVEL,
    Game,
    describe,
    format_game,
    parse_game,
)
from tenohira.games.swap.high_scores import HighScores
from tenohira.games.swap.specials import BOMB, STAR
from tenohira.rng import Random
from tenohira_tools.balance import swap_trials
from tenohira_tools.balance.trials import run_on_micropython

ROWS_AND_COLUMNS = [range(n * 8, n * 8 + 8) for n in range(8)] + [
    range(n, 64, 8) for n in range(8)
]
PAIRS = [pair for line in ROWS_AND_COLUMNS for pair in zip(line, line[1:])]
# Diagonal stripes of all seven kinds: no line, and no move.
STUCK = bytes((cell % 8 + 2 * (cell // 8)) % 7 for cell in range(64))


def reference_matches(cells):
    found = set()
    for line in ROWS_AND_COLUMNS:
        for run in re.finditer(rb"(.)\1\1+", bytes(cells[line.start : line.stop : line.step])):
            found.update(line[run.start() : run.end()])
    return sorted(found)


def swapped(cells, first, second):
    result = bytearray(cells)
    result[first], result[second] = cells[second], cells[first]
    return result


def game_with(changes, seed=1, **options):
    game = Game(seed, **options)
    game.field = bytearray(STUCK)
    for cell, kind in changes.items():
        game.field[cell] = kind
    assert not reference_matches(game.field)
    return game


def check_fall(before, clear):
    """Survivors keep their column and order, and each drop is the distance really fallen."""
    for column in ROWS_AND_COLUMNS[8:]:
        survivors = [cell for cell in column if cell not in clear.cells]
        gaps = 8 - len(survivors)
        for source, cell in zip(survivors, column[gaps:]):
            assert clear.field[cell] == before[source]
            assert clear.drops[cell] == (cell - source) // 8
        assert all(clear.drops[cell] == gaps for cell in column[:gaps])


def test_lines_are_found_as_the_reference_finds_them():
    generator = random.Random(1)
    for _ in range(500):
        cells = bytearray(generator.choices(range(generator.randint(2, 7)), k=64))
        assert field.matched_cells(cells) == reference_matches(cells)


def test_a_deal_has_no_line_and_its_moves_are_those_that_make_one():
    for seed in range(60):
        cells = field.deal(Random(seed))
        assert not reference_matches(cells)
        expected = {pair for pair in PAIRS if reference_matches(swapped(cells, *pair))}
        assert expected
        assert {tuple(sorted(move)) for move in field.moves(cells)} == expected


def test_the_old_rules_hold_over_thousands_of_moves():
    longest_chain = deals = 0
    for seed in range(4):
        game, player = Game(seed), random.Random(seed)
        game.old_rules = True
        for _ in range(500):
            move = player.choice(list(field.moves(game.field)))
            cells, needed = swapped(game.field, *move), list(game.needed)
            score, level, dealt = game.score, game.level, game.deals
            chain = game.swap(*move)
            assert chain
            for link, clear in enumerate(chain, 1):
                assert clear.cells == reference_matches(cells)
                check_fall(cells, clear)
                for cell in clear.cells:
                    needed[cells[cell]] = max(0, needed[cells[cell]] - 1)
                score += 10 * link * len(clear.cells)
                assert (list(clear.needed), clear.score) == (needed, score)
                cells = clear.field
            assert not reference_matches(cells)
            assert game.level == level + (not any(needed))
            assert list(game.needed) == (needed if any(needed) else [game.level + 2] * 7)
            if game.deals > dealt:
                assert not any(reference_matches(swapped(cells, *pair)) for pair in PAIRS)
                assert not reference_matches(game.field)
                assert game.score == score + DEAL_BONUS
            else:
                assert (game.field, game.score) == (cells, score)
            assert len(game.field) == 64 and max(game.field) < 7
            longest_chain = max(longest_chain, len(chain))
        deals += game.deals - 1
    assert longest_chain >= 4 and deals >= 5, "the moves never reached the rare cases"


def blast(cells, powers):
    """Everything that lined-up cells take with them, by growing the set until it is still."""
    gone = set(cells)
    while True:
        hit = {
            other
            for cell in gone & set(powers)
            for other in range(64)
            for rows, columns in [(abs(cell // 8 - other // 8), abs(cell % 8 - other % 8))]
            if (min(rows, columns) == 0 if powers[cell] == STAR else max(rows, columns) <= 1)
        }
        if hit <= gone:
            return gone
        gone |= hit


def test_specials_go_off_and_fall_with_their_pieces_and_a_dead_field_pays_nothing():
    game, player, largest = Game(1), random.Random(1), 0
    for _ in range(2000):
        first, second = player.choice(list(field.moves(game.field)))
        cells, dealt = swapped(game.field, first, second), game.deals
        exchanged = {first: second, second: first}
        powers = {exchanged.get(cell, cell): power for cell, power in game.specials.items()}
        for clear in game.swap(first, second):
            made = dict(clear.made)
            assert set(made) <= set(reference_matches(cells))
            assert sorted(clear.cells) == sorted(blast(reference_matches(cells), powers) - {*made})
            check_fall(cells, clear)
            left = {cell: power for cell, power in powers.items() if cell not in clear.cells}
            came_from = {at - 8 * clear.drops[at]: power for at, power in clear.specials.items()}
            assert came_from == left | made
            cells, powers, largest = clear.field, clear.specials, max(largest, len(clear.cells))
        assert (game.score, game.specials) == (clear.score, powers)
        assert game.field == cells or game.deals > dealt
    assert largest >= 20 and game.deals > 5, "the moves never reached the rare cases"


@pytest.mark.parametrize(
    ("others", "points", "made"),
    [
        ((25, 26), 30, []),
        ((25, 26, 28), 160, [(27, BOMB)]),
        ((25, 26, 28, 29), 400, [(27, STAR)]),
        ((25, 26, 11, 19), 400, [(27, STAR)]),
    ],
    ids=["three", "four", "five", "crossing"],
)
def test_a_longer_line_pays_more_a_piece_and_leaves_a_special(others, points, made):
    game = game_with(dict.fromkeys((*others, 35), 0) | {27: 5, 24: 6})
    first = game.swap(35, 27)[0]
    assert (first.score, first.made) == (points, made)
    assert len(first.cells) == len(others) + 1 - len(made)


def test_a_blast_pays_by_the_piece_and_a_chain_by_the_link():
    game = game_with({1: 0, 3: 0})
    game.specials = {3: STAR}
    assert game.swap(3, 2)[0].score == 30 + 12 * 30
    game = Game(1)
    while len(chain := game.swap(*game.hint())) < 2 or len(chain[1].cells) != 3 or chain[1].made:
        pass
    assert chain[1].score - chain[0].score == 2 * 30


def test_looking_ahead_scores_twice_as_much(micropython):
    def total(player):
        results = run_on_micropython(Path(swap_trials.__file__), player, 0, 0, 4)
        return sum(result["score"] for result in results)

    assert total("ahead") > 2 * total("first")


def test_a_swap_that_clears_nothing_changes_nothing():
    game = game_with({})
    before = format_game(game)
    assert all(game.swap(*pair) == [] for pair in PAIRS)
    assert format_game(game) == before


@pytest.mark.parametrize("pair", [(7, 8), (0, 9), (0, 2), (5, 5), (-1, 0), (56, 64)])
def test_only_neighbours_swap(pair):
    with pytest.raises(ValueError, match="cannot be swapped"):
        Game(1).swap(*pair)


@pytest.mark.parametrize(("level", "refill"), [(1, 3600), (6, 1800), (16, 900)])
def test_clears_refill_the_bar_less_at_higher_levels(level, refill):
    game = game_with({1: 0, 3: 0}, level=level)
    game.pass_time(20_000)
    assert game.swap(3, 2)[0].time_left == 40_000 + refill


def test_the_bar_never_overfills_and_ends_the_game_when_empty():
    game = Game(1)
    game.swap(*game.hint())
    assert game.time_left == FULL_BAR_MS
    game.pass_time(FULL_BAR_MS - 1)
    assert not game.is_over()
    game.pass_time(2)
    assert game.is_over()
    with pytest.raises(ValueError, match="cannot be swapped"):
        game.swap(*game.hint())


def test_an_untimed_game_never_ends():
    game = Game(1, timed=False)
    game.pass_time(10 * FULL_BAR_MS)
    assert not game.is_over()


def test_the_top_level_repeats():
    game = game_with({1: 0, 3: 0}, level=TOP_LEVEL)
    game.needed = bytearray([1, 0, 0, 0, 0, 0, 0])
    game.swap(3, 2)
    assert (game.level, list(game.needed)) == (TOP_LEVEL, [99] * 7)


def test_the_hint_lines_up_the_kind_most_needed():
    game = Game(3)
    kinds = {game.field[origin] for origin, _ in field.moves(game.field)}
    assert len(kinds) > 1
    for kind in kinds:
        game.needed = bytearray(k == kind for k in range(7))
        origin, target = game.hint()
        assert game.field[origin] == kind
        assert target in reference_matches(swapped(game.field, origin, target))


def test_a_saved_game_goes_on_exactly_as_the_original():
    game, resumed = Game(5), Game(5)
    for _ in range(60):
        resumed = parse_game(format_game(resumed))
        for each in (game, resumed):
            each.pass_time(700)
            each.swap(*each.hint())
        assert describe(resumed) == describe(game)


@pytest.mark.parametrize(
    "damage",
    [
        {"level": 0},
        {"score": "9"},
        {"time_left": -1},
        {"random": 1.5},
        {"random": 0},
        {"bombs": [64]},
        {"stars": 3},
        {"needed": [1] * 6},
        {"needed": [4] * 7},
        {"field": ["01234560"] * 7},
        {"field": ["01234567"] * 8},
        {"field": ["01234560"] * 8},
        {"field": ["".join(map(str, STUCK))]},
    ],
)
def test_an_impossible_save_is_refused(damage):
    with pytest.raises(ValueError):
        parse_game(json.dumps(json.loads(format_game(Game(1))) | damage))


def test_high_scores_keep_the_best_five_of_each_mode():
    def enter(score, level=1, timed=True):
        game = Game(1, timed, level)
        game.score = score
        return scores.enter(game)

    scores = HighScores()
    assert [enter(score) for score in (0, 30, 50, 40, 20, 10, 10)] == [0, 1, 1, 2, 4, 5, 0]
    assert enter(40, level=2) == 3
    assert enter(5, timed=False) == 1
    loaded = HighScores(scores.text())
    assert loaded.table(True) == [(50, 1), (40, 1), (40, 2), (30, 1), (20, 1)]
    assert loaded.table(False) == [(5, 1)]
