"""The evaluation and the tactical short cuts, each against a slower way to the same answer."""

import random
import struct

import cshogi
import pytest

from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES, Engine
from tenohira.games.shogi.engine.kernel import (
    board,
    evaluation,
    outlook,
    repetition,
    state,
    tactics,
    weights,
)
from tenohira.games.shogi.engine.kernel.hashing import NO_SCORE
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import format_move, format_sfen, parse_move
from tenohira_tools.bench.positions import bench_positions
from tenohira_tools.kernel.backends import load_backend

SFENS = [sfen for sfen in bench_positions()[3::10] if int(sfen.split()[-1]) < 100]


class Probe:
    """An engine whose search can be looked into."""

    def __init__(self, sfen):
        self.buffers = [bytearray(size) for size in PICO_BUFFER_SIZES]
        Engine(self.buffers).start(Game(sfen))
        self.search = state.Search(self.buffers[1])
        self.weights = weights.Weights(self.buffers[0])

    def run_to_a_node(self, effort):
        """Until a node is about to pick a move. False if the search ends first."""
        search, (weights, raw, table) = self.search, self.buffers
        load_backend("native").search_slice(raw, table, weights, effort)
        while search.step != state.CONTINUE:
            if search.step == state.FINISHED:
                return False
            load_backend("native").search_slice(raw, table, weights, 1)
        return True

    def evaluation(self):
        return evaluation.evaluate(self.search, self.search.frames[self.search.ply], self.weights)

    def sfen(self):
        position = self.search.position
        squares = bytes(position.board[square] for square in range(132))
        return format_sfen(squares, [position.hands[index] for index in range(16)], position.side)


def evaluation_of(sfen):
    probe = Probe(sfen)
    search = probe.search
    evaluation.update_linear(search, search.frames[0], probe.weights)
    outlook.update_outlooks(search, search.frames[0], probe.weights)
    return probe.evaluation()


@pytest.mark.parametrize("sfen", SFENS)
def test_the_incremental_evaluation_equals_a_fresh_one(sfen):
    probe = Probe(sfen)
    compared = 0
    while compared < 15 and probe.run_to_a_node(100):
        assert probe.evaluation() == evaluation_of(probe.sfen()), probe.sfen()
        compared += 1
    assert compared


@pytest.mark.parametrize("sfen", SFENS)
def test_the_evaluation_is_the_same_for_either_colour(sfen):
    assert evaluation_of(sfen) == evaluation_of(cshogi.rotate_sfen(sfen))


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    ("before", "after", "score"),
    [
        ("2p", "Pp", 1),
        ("Pp", "2p", 0),
        ("Sb", "SB", 1),
        ("RB", "Br", 0),
        ("Pg", "Gp", NO_SCORE),
        ("Pg", "Pg", NO_SCORE),
    ],
)
def test_a_piece_that_only_changed_hands_settles_a_node(before, after, score, turned):
    sfens = [f"4k4/9/9/9/9/9/9/9/4K4 b {hands} 1" for hands in (before, after)]
    earlier, now = (Probe(cshogi.rotate_sfen(sfen) if turned else sfen).search for sfen in sfens)
    frame = now.frames[0]
    frame.alpha, frame.beta = 0, 1
    change = board.position_key(now.position) - board.position_key(earlier.position)
    assert repetition.dominance_score(now, frame, change) == score


def random_boards(count):
    dice, played = random.Random(7), cshogi.Board()
    while count:
        moves = list(played.legal_moves)
        if not moves or played.move_number > 200:
            played.reset()
            continue
        played.push(dice.choice(moves))
        if played.move_number > 60 and not played.is_check() and dice.random() < 0.2:
            count -= 1
            yield played


def test_gives_check_agrees_with_cshogi():
    for played in random_boards(60):
        position = board.Position(Position(played.sfen()).state)
        for move in list(played.legal_moves):
            expected = tactics.gives_check(position, parse_move(cshogi.move_to_usi(move)))
            played.push(move)
            assert played.is_check() == expected, played.sfen()
            played.pop()


def test_mate_in_one_is_never_wrong_and_finds_most_that_cshogi_does():
    found = known = 0
    for played in random_boards(500):
        known += bool(played.mate_move_in_1ply())
        if move := tactics.mate_in_one(Probe(played.sfen()).search):
            found += 1
            assert format_move(move) in map(cshogi.move_to_usi, played.legal_moves)
            played.push_usi(format_move(move))
            assert played.is_game_over()
            played.pop()
    assert found >= 0.8 * known > 5


@pytest.mark.parametrize(
    ("sfen", "move", "gain"),
    [
        ("k8/9/9/4p4/4P4/9/9/9/K8 b - 1", "5e5d", 200),
        ("k8/9/4g4/4p4/4S4/9/9/9/K8 b - 1", "5e5d", 200 - 1000),
        ("k8/9/4g4/4p4/4P4/9/9/4L4/K8 b - 1", "5e5d", 200),
        ("k8/9/4p4/9/9/9/9/9/K8 b G 1", "G*5d", -1150),
        ("4k4/9/4P4/9/9/9/9/9/K8 b G 1", "G*5b", 0),
    ],
)
def test_exchanges(sfen, move, gain):
    position = board.Position(Position(sfen).state)
    assert tactics.exchange_gains(position, parse_move(move), gain)
    assert not tactics.exchange_gains(position, parse_move(move), gain + 1)


@pytest.mark.parametrize("name", ["weights.bin", "weights_small.bin"])
def test_no_weight_could_be_taken_for_a_pointer_into_a_heap(repository, name):
    """MicroPython's collector reads every buffer, and would keep the screen that lay there."""
    rp2, esp32 = range(0x2000_0000, 0x2008_2000, 16), range(0x3FFA_E000, 0x4000_0000, 16)
    data = (repository / "firmware/tenohira/games/shogi/engine" / name).read_bytes()
    words = [word for (word,) in struct.iter_unpack("<I", data)]
    assert [hex(word) for word in words if word in rp2 or word in esp32] == []
