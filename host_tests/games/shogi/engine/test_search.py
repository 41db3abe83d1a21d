"""What the search must find, and the limits that it must keep."""

import random
import sys

import cshogi
import pytest

from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES, Engine
from tenohira.games.shogi.engine.kernel import classic, state
from tenohira.games.shogi.engine.kernel.board import MOVE_STACK
from tenohira.games.shogi.engine.kernel.memory import WORD_LIMIT, CheckedIntegers
from tenohira.games.shogi.engine.levels import CLASSIC, TOP_LEVEL, settings_of
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.sfen import format_move, parse_move
from tenohira.games.shogi.usi_line import parse_position
from tenohira_tools.bench.positions import bench_positions
from tenohira_tools.kernel.backends import load_backend

MATSURI = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"


def think(line, engine=None, **limits):
    engine = engine or Engine()
    engine.start(parse_position(line) if isinstance(line, str) else line, **limits)
    while engine.step():
        pass
    return engine


def result(engine):
    return engine.variation(), engine.score, engine.nodes, engine.depth


def random_game(seed, plies):
    dice, game = random.Random(seed), Game()
    while len(game.moves) < plies and not game.outcome():
        game.push(dice.choice(sorted(game.position.legal_moves())))
    return game


@pytest.mark.parametrize(
    ("sfen", "plies"),
    [
        ("4k4/9/4G4/9/9/9/9/9/4K4 b G 1", 1),
        ("3sks3/9/4S4/9/9/8B/9/9/9 b S 1", 3),
        ("4k4/9/9/9/9/9/4g4/9/4K4 w g 1", 1),
    ],
)
def test_it_mates_and_cshogi_agrees(sfen, plies):
    engine = think(sfen, nodes=20000)
    assert engine.mate_in == plies
    board = cshogi.Board(sfen)
    for move in engine.variation():
        assert format_move(move) in map(cshogi.move_to_usi, board.legal_moves)
        board.push_usi(format_move(move))
    assert board.is_game_over()


def test_it_never_mates_by_a_pawn_drop():
    assert think("7nk/9/7G1/9/9/9/9/9/9 b P 1", nodes=5000).best_move != parse_move("P*1b")


def test_with_no_legal_move_it_resigns():
    engine = think("4k4/4G4/4G4/9/9/9/9/9/4K4 w - 1")
    assert (engine.best_move, engine.resigns) == (0, True)


def test_it_resigns_a_lost_game_only_after_a_second_look():
    engine = think("4k4/9/3GGG3/9/9/9/9/9/4K4 w 2R2BG4S 1", nodes=20000)
    assert engine.mate_in < 0
    assert not engine.resigns
    assert think("4k4/9/3GGG3/9/9/9/9/9/4K4 w 2R2BG4S 1", engine, nodes=20000).resigns


def test_it_declares_with_enough_points():
    board = "4K4/+P+P+P+P1+P+P+P+P/R7B/9/9/9/9/9/4k4 b "
    assert think(board + "2G2S2N2L2Prb2g2s2n2l8p 1", nodes=100).declares
    assert not think(board + "2G2S2N2LPrb2g2s2n2l9p 1", nodes=100).declares


def test_it_stops_checking_before_the_checks_are_perpetual():
    # Hopelessly behind, sente would gladly draw by 2i1i, but that would lose.
    start = "8k/9/9/9/9/9/9/9/K6R1 b r2b4g4s 1"
    engine = think(f"{start} moves 2i1i 1a2a 1i2i 2a1a", nodes=3000)
    assert engine.best_move != parse_move("2i1i")


@pytest.mark.parametrize(("hand", "repeats"), [("2R2B", False), ("2r2b", True)])
def test_it_repeats_only_when_behind(hand, repeats):
    start = f"lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/9/LNSGKGSNL w {hand} 1"
    engine = think(f"{start} moves 5a5b 5i5h 5b5a", nodes=5000)
    assert (engine.best_move == parse_move("5h5i")) == repeats


def classic_score(board):
    """Classic's evaluation again, from cshogi's board."""
    kinds = "KPLNSBRG"
    score = 0
    for square, piece in enumerate(board.pieces):
        symbol = cshogi.PIECE_SYMBOLS[piece & 15].upper()
        if symbol not in ("", "K"):
            side = piece >> 4
            own, enemy = (
                8 - max(abs(square // 9 - king // 9), abs(square % 9 - king % 9))
                for king in (board.king_square(side), board.king_square(1 - side))
            )
            worth = classic.WORTH[kinds.index(symbol[-1]) + 8 * (len(symbol) - 1)]
            score += (10 * worth + 6 * enemy + 4 * own) * (1 if side == board.turn else -1)
    for side, hand in enumerate(board.pieces_in_hand):
        for letter, count in zip("PLNSGBR", hand):
            score += 11 * count * classic.WORTH[kinds.index(letter)] * (-1) ** (side ^ board.turn)
    return score


def minimax(board, plies, ply=0, alpha=-state.INFINITE, beta=state.INFINITE):
    if ply == plies:
        return classic_score(board)
    best = ply - state.MATE
    for move in list(board.legal_moves):
        board.push(move)
        best = max(best, -minimax(board, plies, ply + 1, -beta, -max(alpha, best)))
        board.pop()
        if best >= beta:
            break
    return best


@pytest.mark.parametrize("seed", range(4))
def test_classic_is_three_plies_of_plain_minimax(seed):
    sfen = random_game(seed, 24 + seed).sfen()
    assert think(sfen, level=CLASSIC).score == minimax(cshogi.Board(sfen), 3)


@pytest.mark.parametrize("level", range(1, TOP_LEVEL + 1))
def test_a_level_keeps_to_its_budget_and_plays_legally(level):
    game = random_game(level, 40)
    engine = think(game, level=level)
    assert 0 < engine.nodes <= settings_of(level)[0]
    assert game.position.is_legal(engine.best_move)


def test_a_weak_level_varies_with_the_seed_alone():
    moves = [think("startpos", level=2, seed=seed % 8).best_move for seed in range(16)]
    assert moves[:8] == moves[8:]
    assert len(set(moves)) > 2


def test_where_slices_end_changes_nothing():
    short = Engine()
    short._effort = 1
    expected = result(think(MATSURI, nodes=5000))
    assert result(think(MATSURI, short, nodes=5000)) == expected
    long = Engine()
    long.start(Game(MATSURI), nodes=5000)
    while long.step(10):
        pass
    assert result(long) == expected


def test_what_the_buffers_held_before_changes_nothing():
    dirty = [bytearray(random.Random(1).randbytes(size)) for size in PICO_BUFFER_SIZES]
    engine = think(MATSURI, Engine(dirty), nodes=20000)
    assert result(engine) == result(think(MATSURI, nodes=20000))


def test_stop_gives_a_legal_move_at_once():
    game, engine = Game(MATSURI), Engine()
    engine.start(game)
    engine.stop()
    assert sum(1 for _ in iter(engine.step, False)) < 4
    assert game.position.is_legal(engine.best_move)


# The python back end checks every index and every store, which the board cannot.
@pytest.mark.parametrize(
    "sfen",
    [
        "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1",
        "4k4/9/9/9/9/9/9/9/4K4 b RB2G2S2N2L9Prb2g2s2n2l9p 1",
        "4k4/9/9/9/9/9/9/9/4K4 w 2R2B4G4S4N4L18P 1",
        "K8/9/9/9/9/9/9/9/8k b 18P 1",
        "9/9/9/9/4k4/9/9/9/9 b 2R2B4G4S4N4L18P 1",
        "9/9/9/9/9/9/9/9/9 b RB9Prb9p 1",
        "k8/9/9/9/+P+P+P+P+P+P+P+P+P/+P+P+P+P+P+P+P+P+P/+L+L+L+L+N+N+N+N1/+S+S+S+SGGGG1/+R+R+B+B4K w - 1",  # noqa: E501
    ],
)
def test_extreme_positions_stay_inside_the_buffers(sfen):
    checked = think(sfen, Engine(kernel=load_backend("python")), nodes=700)
    assert result(checked) == result(think(sfen, nodes=700))


@pytest.mark.parametrize(
    ("sfen", "deepest", "fullest"),
    [
        ("4k4/9/ppppppppp/9/9/9/PPPPPPPPP/9/4K4 b - 1", state.MAX_PLY - 1, 0),
        ("4k4/9/9/9/9/9/9/9/4K4 b RB2G2S2N2L9Prb2g2s2n2l9p 1", 0, MOVE_STACK - 200),
    ],
)
def test_the_deepest_and_fullest_paths_stay_inside_the_buffers(sfen, deepest, fullest):
    buffers = weights, raw, table = [bytearray(size) for size in PICO_BUFFER_SIZES]
    Engine(buffers).start(Game(sfen))
    search = state.Search(raw)
    plies, moves = [], []
    for _ in range(400):
        search.frames[search.ply].depth = 30 * state.PLY  # so that only the buffers end a path
        load_backend("python").search_slice(raw, table, weights, 1)
        plies.append(search.ply)
        moves.append(search.position.move_count)
    assert max(plies) >= deepest
    assert max(moves) >= fullest


def test_the_longest_history_stays_inside_the_buffers():
    game = max((random_game(seed, 400) for seed in range(5)), key=lambda game: len(game.moves))
    game.rewind(len(game.moves) - 1)
    assert len(game.moves) > 2 * state.PAST_PLIES
    checked = think(game, Engine(kernel=load_backend("python")), nodes=300)
    assert result(checked) == result(think(game, nodes=300))


def test_no_call_passes_an_integer_that_viper_would_allocate():
    largest = 0

    def watch(frame, event, returned):
        nonlocal largest
        if frame.f_code is CheckedIntegers.__getitem__.__code__:
            return  # in viper this is a plain load, and a weight may have 31 bits
        if event in ("call", "return") and "engine.kernel" in frame.f_globals["__name__"]:
            for value in frame.f_locals.values() if event == "call" else [returned]:
                largest = max(largest, abs(value) if isinstance(value, int) else 0)

    engine = Engine(kernel=load_backend("python"))
    sys.setprofile(watch)
    try:
        think(MATSURI, engine, nodes=100)
    finally:
        sys.setprofile(None)
    assert WORD_LIMIT // 4 < largest < WORD_LIMIT


def test_the_mate_solver_finishes_what_the_search_cannot_see(shared_data):
    """Once a mate is promised, it comes by that move, whatever the defence tries."""
    rows = [line.split("\t") for line in (shared_data / "mates.tsv").read_text().splitlines()]
    native, by_solver = load_backend("native"), 0
    for sfen in [row[0] for row in rows if row[1] in ("9", "11")]:
        buffers = [bytearray(size) for size in PICO_BUFFER_SIZES]
        game, engine = Game(sfen), Engine(buffers)
        engine.start(game, nodes=10000)
        solving = [native.is_solving(buffers[1]) for _ in iter(engine.step, False)]
        if not (state.Search(buffers[1]).mate_promised and any(solving)):
            continue
        by_solver += 1
        promised = engine.mate_in
        game.push(engine.best_move)  # a second search of the same root would drop the promise
        while not game.outcome() and len(game.moves) < promised:
            player = Engine() if len(game.moves) % 2 else engine
            game.push(think(game, player, nodes=40000).best_move)
        assert game.outcome() == (game.first_side, "checkmate"), sfen
    assert by_solver


def test_a_search_that_a_clock_ends_still_asks_the_mate_solver(shared_data):
    rows = [line.split("\t") for line in (shared_data / "mates.tsv").read_text().splitlines()]
    sfens = [row[0] for row in rows if row[1] == "11"][:30]

    def mates_in_time(sfen, hurries):
        engine = Engine()
        engine.start(Game(sfen), nodes=1 << 29)
        while engine.step() and engine.nodes < 5000:
            if hurries and engine.nodes > 2000:
                engine.hurry()
        return engine.mate_in > 0

    plain, hurried = (sum(mates_in_time(sfen, way) for sfen in sfens) for way in (False, True))
    assert hurried > plain


def test_the_line_is_legal_and_has_a_reply_to_ponder_on():
    for sfen in bench_positions()[::3]:
        engine = think(sfen, nodes=5000)
        line = engine.variation()
        Game(sfen, line)
        assert len(line) > 1 or engine.mate_in, sfen


def test_it_takes_a_win_by_the_opponents_perpetual_check():
    moves = ("2i1i 1a2a 1i2i 2a1a " * 3).split()[:-1]
    engine = think("8k/9/9/9/9/9/9/9/K6R1 b 4G4S 1 moves " + " ".join(moves), nodes=20000)
    assert engine.best_move == parse_move("2a1a")


def test_a_mate_promised_in_one_game_does_not_shorten_the_search_in_another():
    buffers = [bytearray(size) for size in PICO_BUFFER_SIZES]
    engine = think(MATSURI, Engine(buffers), nodes=100)
    state.Search(buffers[1]).mate_promised = 9
    assert think("startpos moves 7g7f 3c3d", engine, nodes=20000).nodes == 20000


def think_of(line, moves, only, engine=None, nodes=9000):
    engine, game = engine or Engine(), parse_position(line)
    engine.start(game, nodes=nodes)
    engine.limit_root(game, [parse_move(move) for move in moves], only)
    while engine.step():
        pass
    return engine


def test_the_root_can_be_limited_to_some_moves_or_to_the_others():
    line = "startpos moves 7g7f 3c3d 2g2f 2b8h+"
    recaptures = ["7i8h", "2h8h"]
    assert think_of(line, recaptures[:1], False).best_move == parse_move(recaptures[1])
    others = think_of(line, recaptures, False)
    assert format_move(others.best_move) not in recaptures and others.score < -800
    assert format_move(think_of(line, ["1g1f", "9g9f", "2h8h"], True).best_move) == "2h8h"
    declined = think_of("startpos moves 7g7f 3c3d", ["8h2b"], True)
    assert format_move(declined.best_move) == "8h2b" and declined.depth > 2


def test_a_mate_that_is_left_out_is_not_played_nor_forgotten():
    line = "sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1"
    engine = think_of(line, ["G*5b"], False)
    assert engine.best_move not in (0, parse_move("G*5b")) and engine.mate_in != 1
    assert think(line, engine, nodes=2000).mate_in == 1


def test_a_search_with_every_move_left_out_ends():
    moves = [format_move(move) for move in Game().position.legal_moves()]
    assert think_of("startpos", moves, False).best_move == 0
