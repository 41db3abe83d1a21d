"""Japanese and Western notation, on known cases and against rsshogi."""

import pytest
from rsshogi.core import Board, Move

from tenohira.games.shogi.game import Game
from tenohira.games.shogi.notation import last_move_text, move_text
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import format_move, parse_move
from tenohira.games.shogi.usi_line import parse_position

TWO_GOLDS = "4k4/9/9/9/9/9/9/3G5/K3G4 b G 1"
DRAGONS = "k8/9/9/9/9/9/9/9/K2+R+R4 b - 1"
SILVERS = "k8/9/9/9/9/9/3S1S3/9/K2SS4 b - 1"
TOKINS = "k8/9/9/9/9/9/4+P4/3+P5/K2+P+P+P3 b - 1"


@pytest.mark.parametrize(
    ("sfen", "move", "japanese", "western"),
    [
        (TWO_GOLDS, "6h5h", "５八金寄", "G6h-5h"),
        (TWO_GOLDS, "5i5h", "５八金上", "G5i-5h"),
        (TWO_GOLDS, "G*5h", "５八金打", "G*5h"),
        (TWO_GOLDS, "G*5e", "５五金", "G*5e"),
        ("3g1g2k/9/9/9/9/9/9/9/K8 w - 1", "6a5b", "５二金右", "G6a-5b"),
        (DRAGONS, "5i5h", "５八龍右", "+R5i-5h"),
        (DRAGONS, "6i5h", "５八龍左", "+R6i-5h"),
        (SILVERS, "6i5h", "５八銀左上", "S6i-5h"),
        (SILVERS, "5i5h", "５八銀直", "S5i-5h"),
        (SILVERS, "6g5h", "５八銀左引", "S6g-5h"),
        (SILVERS, "4g5h", "５八銀右", "S4g-5h"),
        (TOKINS, "5g5h", "５八と引", "+P5g-5h"),
        (TOKINS, "6i5h", "５八と左上", "+P6i-5h"),
        (TOKINS, "4i5h", "５八と右", "+P4i-5h"),
        ("k8/9/4p4/9/3N1N3/9/9/9/K8 b - 1", "6e5c", "５三桂左不成", "N6ex5c="),
        ("k8/9/4p4/9/3N1N3/9/9/9/K8 b - 1", "4e5c+", "５三桂右成", "N4ex5c+"),
        ("k8/9/4S4/9/9/9/9/9/K8 b - 1", "5c4d", "４四銀不成", "S-4d="),
        ("k8/9/9/4+S4/9/9/9/9/K8 b - 1", "5d5c", "５三成銀", "+S-5c"),
    ],
)
def test_known_cases(sfen, move, japanese, western):
    position, move = Position(sfen), parse_move(move)
    assert move_text(position, move) == japanese
    assert move_text(position, move, western=True) == western


def test_the_last_move_has_its_mark_and_leaves_the_game_alone():
    game = parse_position("startpos moves 7g7f 3c3d 8h2b+ 3a2b")
    final = game.sfen()
    assert (last_move_text(game), last_move_text(game, True)) == ("△同　銀", "△Sx2b")
    assert game.sfen() == final
    assert last_move_text(Game()) == ""


def test_real_games_are_named_as_rsshogi_names_them(shared_data):
    for line in (shared_data / "games.txt").read_text().splitlines()[::3]:
        game, board = Game(), Board()
        for usi in line.split():
            theirs = Move.from_usi(usi).to_ki2(board)
            game.push(parse_move(usi))
            if last_move_text(game).replace("　", "") != theirs.replace("　", ""):
                # Writers differ on this alone: rsshogi also tells a piece from a pinned one.
                pinned = set(board.pseudo_legal_moves()) - set(board.legal_moves())
                assert usi[2:4] in {move.to_usi()[2:4] for move in pinned}, game.sfen()
            board.apply_usi(usi)


@pytest.mark.parametrize("sfen", [TWO_GOLDS, DRAGONS, SILVERS, TOKINS])
def test_no_two_moves_share_a_name(sfen):
    position = Position(sfen)
    names = {move_text(position, move): format_move(move) for move in position.legal_moves()}
    assert len(names) == len(position.legal_moves())
