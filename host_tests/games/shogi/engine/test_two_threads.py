"""Two threads on one search: in turns, and at once on this PC's cores."""

import random
import threading
from dataclasses import replace

import cshogi
import pytest

from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES, Engine
from tenohira.games.shogi.engine.kernel import hashing, pairing, state
from tenohira.games.shogi.engine.levels import TOP_LEVEL, settings_of
from tenohira.games.shogi.engine.paired import PairedEngine
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.sfen import format_move
from tenohira_tools.bench_positions import bench_positions
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.kernel.backends import load_backend
from tenohira_tools.match.players import parse_player
from tenohira_tools.usi.session import Session

MIDDLE_GAME = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"
NO_BOOK = "setoption name USI_OwnBook value false"


def think(engine, sfen, **limits):
    engine.start(Game(sfen), **limits)
    while engine.step():
        pass
    return engine.variation(), engine.score, engine.nodes, engine.depth


def assert_legal(sfen, line):
    board = cshogi.Board(sfen)
    for move in map(format_move, line):
        assert move in map(cshogi.move_to_usi, board.legal_moves)
        board.push_usi(move)
    return board


def test_turns_repeat_and_share_the_budget():
    first, second = (think(PairedEngine(), MIDDLE_GAME, nodes=20_000) for _ in range(2))
    assert first == second
    assert first != think(Engine(), MIDDLE_GAME, nodes=20_000)
    assert 18_000 < first[2] < 20_050


def test_the_checked_back_end_agrees():
    checked = PairedEngine(kernel=load_backend("python"))
    assert think(checked, Game().sfen(), nodes=900) == think(
        PairedEngine(), Game().sfen(), nodes=900
    )


def test_two_threads_reach_a_depth_sooner_than_one():
    """Each does half of the nodes, so it must take under twice as many, on a far smaller table."""
    engines, ratios = (Engine(), PairedEngine()), []
    for sfen in bench_positions()[::6]:
        for engine in engines:
            engine.new_game()
        one, two = (think(engine, sfen, nodes=100_000, depth=9)[2] for engine in engines)
        ratios.append(two / one)
    assert sorted(ratios)[len(ratios) // 2] < 1.7


def test_lower_levels_have_one_thread_and_the_whole_table():
    paired = PairedEngine()
    think(paired, MIDDLE_GAME, nodes=5000)
    assert think(paired, MIDDLE_GAME, level=8) == think(Engine(), MIDDLE_GAME, level=8)


def test_it_still_mates():
    sfen, engine = "3sks3/9/4S4/9/9/8B/9/9/9 b S 1", PairedEngine()
    line = think(engine, sfen, nodes=20_000)[0]
    assert engine.mate_in == 3
    assert assert_legal(sfen, line).is_game_over()


@pytest.mark.parametrize("seed", range(4))
def test_torn_entries_give_no_illegal_move_and_no_mate(seed):
    """Entries keep their keys, and get each other's moves, the score of a mate and any depth."""
    dice, buffers = random.Random(seed), [bytearray(size) for size in PICO_BUFFER_SIZES]
    engine, entries = PairedEngine(buffers), hashing.HashTable(buffers[2]).entries
    count = 2 * ((len(buffers[2]) - pairing.Pair.size) // (2 * hashing.HashEntry.size))
    engine.start(Game(), nodes=7000)
    while engine.step():
        assert engine.mate_in == 0
        for index in dice.sample(range(count), count // 3):
            entries[index].move = entries[dice.randrange(count)].move
            entries[index].score = dice.choice((-1, 1)) * (state.MATE - dice.randrange(1, 9))
            entries[index].depth = 100
            entries[index].flags |= hashing.BOUNDS
    assert engine.mate_in == 0
    assert_legal(Game().sfen(), engine.variation())


class RealCore:
    """ctypes lets go of the interpreter's lock, so the two threads truly race."""

    thread = None

    def run(self, job, arguments):
        if not self.thread:
            self.mailbox = arguments[0]
            self.mailbox[0] = self.mailbox[1] = 0
            self.thread = threading.Thread(target=job, args=arguments, daemon=True)
            self.thread.start()
        return True

    def stop(self):
        if self.thread:
            self.mailbox[0] = 1
            self.thread.join(30)
            assert self.mailbox[1] == 1
            self.thread = None


def test_threads_that_race_give_legal_lines():
    core = RealCore()
    engine = PairedEngine(core=core)
    for sfen in bench_positions()[::4]:
        line = think(engine, sfen, nodes=10_000)[0]
        assert line and not core.thread
        assert_legal(sfen, line)


def test_usi_threads_play_as_the_match_does():
    replies, lines = [], [NO_BOOK, "setoption name Threads value 2", "go"]
    Session(Thinker(), replies.append).run(lines)
    line, _, nodes, _ = think(PairedEngine(), Game().sfen())
    assert f" nodes {nodes} " in replies[-2]
    assert replies[-1].startswith("bestmove " + format_move(line[0]))
    assert nodes == pytest.approx(settings_of(TOP_LEVEL)[0], abs=50)
    assert replace(parse_player("level:10"), options=(("Threads", "2"),)).threads == 2
    assert parse_player("level:10").threads == 1


@pytest.mark.parametrize(("table", "value", "cause"), [(2000, 2, "no room"), (20000, 3, "1 or 2")])
def test_usi_refuses_threads_that_it_cannot_have(table, value, cause):
    replies, lines = [], [NO_BOOK, f"setoption name Threads value {value}", "go nodes 500"]
    Session(Thinker((*PICO_BUFFER_SIZES[:2], table)), replies.append).run(lines)
    assert cause in replies[0]
    assert replies[-1].startswith("bestmove ")
