"""Move generation against published counts and cshogi, and what Position refuses."""

import random

import cshogi
import pytest

from tenohira.games.shogi.codes import GOTE, SENTE, square_at
from tenohira.games.shogi.position import Position, PositionError
from tenohira.games.shogi.sfen import (
    START_SFEN,
    MoveError,
    SfenError,
    format_move,
    parse_move,
    parse_sfen,
)
from tenohira_tools.kernel.backends import load_backend
from tenohira_tools.kernel.on_micropython import run_with_kernel

MATSURI = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"
MOST_MOVES = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1"
PUBLISHED = {
    START_SFEN: [30, 900, 25470, 719731, 19861490],
    MATSURI: [207, 28684, 4809015],
    MOST_MOVES: [593, 105677, 53393368],
}


def legal(position):
    return sorted(map(format_move, position.legal_moves()))


def legal_for_cshogi(board):
    return sorted(map(cshogi.move_to_usi, board.legal_moves))


@pytest.mark.parametrize("sfen", PUBLISHED)
def test_perft_on_native(sfen):
    depths = range(1, len(PUBLISHED[sfen]) + 1)
    assert [Position(sfen).perft(depth) for depth in depths] == PUBLISHED[sfen]


@pytest.mark.parametrize(("sfen", "depth"), [(START_SFEN, 3), (MATSURI, 2), (MOST_MOVES, 1)])
def test_perft_on_python(sfen, depth):
    assert Position(sfen, load_backend("python")).perft(depth) == PUBLISHED[sfen][depth - 1]


@pytest.mark.parametrize("backend", ["viper", "native", "bytecode"])
def test_perft_on_real_micropython(micropython, backend):
    depths = {START_SFEN: 3 if backend == "bytecode" else 4, MATSURI: 2, MOST_MOVES: 2}
    script = "from tenohira.games.shogi.position import Position\n" + "".join(
        f"print(Position({sfen!r}).perft({depth}))\n" for sfen, depth in depths.items()
    )
    counts = [int(line) for line in run_with_kernel(script, backend).split()]
    assert counts == [PUBLISHED[sfen][depth - 1] for sfen, depth in depths.items()]


@pytest.mark.parametrize("backend", ["native", "python", "viper"])
def test_the_perft_command_ends_with_the_count(tenohira, micropython, backend):
    result = tenohira("perft", 2, "--backend", backend)
    assert result.stdout.splitlines()[-1] == "900"


def test_the_perft_command_explains_a_bad_sfen(failure):
    assert "rank 1" in failure("perft", 1, "--sfen", START_SFEN.replace("lnsgk", "lnsk"))


def test_legal_moves_equal_cshogis_in_real_games(shared_data):
    games = (shared_data / "games.txt").read_text().splitlines()
    assert games
    for game in games:
        position, board = Position(), cshogi.Board()
        for move in game.split():
            assert legal(position) == legal_for_cshogi(board), board.sfen()
            position.push(parse_move(move))
            board.push_usi(move)
        assert legal(position) == legal_for_cshogi(board), board.sfen()


@pytest.mark.parametrize("seed", range(40))
def test_random_games_agree_with_cshogi_and_unwind(seed):
    dice = random.Random(seed)
    position, board, played = Position(), cshogi.Board(), []
    while len(played) < 300 and (moves := legal(position)):
        assert moves == legal_for_cshogi(board), board.sfen()
        assert position.in_check() == board.is_check()
        before = position.sfen(), position.key()
        move = dice.choice(moves)
        board.push_usi(move)
        played.append((parse_move(move), position.push(parse_move(move)), before))
    assert position.sfen(len(played) + 1) == board.sfen()
    assert position.has_legal_move() == bool(legal_for_cshogi(board))
    assert position.key() == Position(board.sfen()).key()
    for move, captured, before in reversed(played):
        position.pop(move, captured)
        assert (position.sfen(), position.key()) == before


def test_no_other_number_is_a_legal_move():
    position = Position(MATSURI)
    allowed = [move for move in range(-1, 0x8001) if position.is_legal(move)]
    assert allowed == sorted(position.legal_moves())


@pytest.mark.parametrize(
    ("sfen", "move", "allowed"),
    [
        ("4R2gk/9/7G1/9/9/9/9/9/K8 b P 1", "P*1b", False),
        ("7gk/9/7G1/9/9/9/9/9/K8 b P 1", "P*1b", True),
        ("7k1/5G3/7G1/9/4B4/9/9/9/K8 b P 1", "P*2b", True),
        ("7k1/5G3/7G1/9/4B4/9/9/9/K7L b P 1", "P*2b", False),
        ("7nk/9/7G1/9/9/9/9/9/9 b P 1", "P*1b", False),
        ("7nk/9/7GP/9/9/9/9/9/9 b - 1", "1c1b", True),
        ("4k4/9/4p4/9/9/9/9/9/4K4 b P 1", "P*5e", True),
        ("4k4/9/4+P4/9/9/9/9/9/4K4 b P 1", "P*5e", True),
        ("4k4/9/4P4/9/9/9/9/9/4K4 b P 1", "P*5e", False),
        ("4k4/9/9/9/9/9/9/9/4K4 b N 1", "N*1b", False),
        ("k8/4P4/9/9/9/9/9/9/4K4 b - 1", "5b5a", False),
        (START_SFEN, "7g7f+", False),
    ],
)
def test_drops_and_promotions(sfen, move, allowed):
    assert Position(sfen).is_legal(parse_move(move)) == allowed


def test_a_side_without_a_king_moves_freely():
    position = Position("4k4/9/9/9/4r4/9/4G4/9/9 b - 1", load_backend("python"))
    assert (position.king(SENTE), position.king(GOTE)) == (0, square_at(5, 1))
    assert not position.in_check()
    assert len(position.legal_moves()) == 6


@pytest.mark.parametrize(
    ("sfen", "problem"),
    [
        ("4k4/9/9/9/9/9/9/9/4K4 b 2Rr 1", "too-many-pieces"),
        ("4k4/9/9/9/4+P4/9/9/9/4K4 b 18p 1", "too-many-pieces"),
        ("9/9/9/9/9/9/9/9/K3K4 b - 1", "two-kings"),
        ("4k4/9/9/P8/P8/9/9/9/4K4 b - 1", "two-pawns"),
        ("4k4/N8/9/9/9/9/9/9/4K4 b - 1", "dead-piece"),
        ("4k4/9/9/9/9/9/9/9/l3K4 b - 1", "dead-piece"),
        ("4k4/4G4/9/9/9/9/9/9/4K4 b - 1", "king-capturable"),
    ],
)
def test_an_illegal_position_is_named_and_changes_nothing(sfen, problem):
    position = Position()
    with pytest.raises(PositionError) as raised:
        position.load(*parse_sfen(sfen)[:3])
    assert raised.value.problem == problem
    assert position.sfen() == START_SFEN
    assert len(position.legal_moves()) == 30


@pytest.mark.parametrize(
    "sfen",
    [
        "",
        "9/9/9 b - 1",
        "+k8/9/9/9/9/9/9/9/K8 b - 1",
        "k8+/9/9/9/9/9/9/9/K8 b - 1",
        "k9/9/9/9/9/9/9/9/K8 b - 1",
        "k8/9/9/9/9/9/9/9/K8 x - 1",
        "k8/9/9/9/9/9/9/9/K8 b K 1",
        "k8/9/9/9/9/9/9/9/K8 b P2 1",
        "k8/9/9/9/9/9/9/9/K8 b 19P 1",
        "k8/9/9/9/9/9/9/9/K8 b - one",
    ],
)
def test_a_misspelt_sfen(sfen):
    with pytest.raises(SfenError, match="bad SFEN"):
        Position(sfen)


@pytest.mark.parametrize("text", ["", "7g", "7g7j", "0g7f", "K*5e", "p*5e", "P*5e+", "7g7f="])
def test_a_misspelt_move(text):
    with pytest.raises(MoveError):
        parse_move(text)
