import random
from pathlib import Path

import cshogi
import pytest

from tenohira.games.shogi import codes
from tenohira.games.shogi.engine import book, repertoire
from tenohira.games.shogi.handicaps import handicap_sfen
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import START_SFEN, format_move, parse_move
from tenohira.games.shogi.studying.names import Namer
from tenohira_tools.book import plans
from tenohira_tools.book.builder import BookBuilder
from tenohira_tools.book.repertoire import compile_repertoire
from tenohira_tools.errors import ToolError

HANDICAPS = ["KY", "KA", "HI", "HIKY", "2", "4", "6", "8"]
PIECES = {"K": cshogi.BKING, "S": cshogi.BSILVER, "G": cshogi.BGOLD, "L": cshogi.BLANCE}
# Version 1 with two moves for the even start. Later releases must still read it.
SAMPLE = Path(__file__).parent / "samples" / "book-1.bin"


def follow(seed, start=START_SFEN, plies=99):
    position, line = Position(start), []
    while len(line) < plies and (move := book.book_move(position, seed)):
        position.push(move)
        line.append(format_move(move))
    return position, line


def test_2000_positions_follow_from_its_own_moves_and_cshogi_finds_them_legal():
    seen = set()

    def walk(position, board):
        seen.add(board.zobrist_hash())
        for move, _ in book.book_moves(position):
            assert format_move(move) in map(cshogi.move_to_usi, board.legal_moves)
            captured = position.push(move)
            board.push_usi(format_move(move))
            if board.zobrist_hash() not in seen and book.book_moves(position):
                walk(position, board)
            board.pop()
            position.pop(move, captured)

    for start in [START_SFEN, *map(handicap_sfen, HANDICAPS)]:
        walk(Position(start), cshogi.Board(start))
    assert len(seen) >= 2000


def test_variety_over_100_seeds():
    games = [follow(seed, plies=16) for seed in range(100)]
    assert len({tuple(line) for _, line in games}) >= 30
    for side, files in ((codes.SENTE, range(5, 10)), (codes.GOTE, range(1, 6))):
        rook = codes.ROOK | codes.owner_bit(side)
        squares = [bytes(position.board).find(rook) for position, _ in games]
        assert 20 <= sum(codes.file_of(square) in files for square in squares) <= 80
    assert sum(len(line) == 16 for _, line in games) >= 90


@pytest.mark.parametrize(
    "castle",
    [
        {"2h": "K", "3h": "S", "4i": "G", "5h": "G"},  # Mino
        {"8h": "K", "7g": "S", "7h": "G", "6g": "G"},  # Yagura
        {"9i": "K", "9h": "L", "8h": "S", "7i": "G"},  # Anaguma
    ],
)
def test_it_finishes_real_castles(castle):
    def stands(line):
        board = cshogi.Board()
        for move in line:
            board.push_usi(move)
            pieces = {name: board.piece(cshogi.SQUARE_NAMES.index(name)) for name in castle}
            if all(pieces[name] == PIECES[castle[name]] for name in castle):
                return True
        return False

    assert any(stands(follow(seed)[1]) for seed in range(200))


@pytest.mark.parametrize("handicap", HANDICAPS)
def test_the_giver_has_a_line(handicap):
    assert len(follow(0, handicap_sfen(handicap))[1]) >= 8


def test_a_blunder_is_left_out(tmp_path):
    builder = BookBuilder(3000)
    builder.add_line(map(parse_move, ["7g7f", "3c3d", "8h3c+", "2b3c"]))
    assert (builder.positions, builder.refused) == (2, 1)
    (tmp_path / "book").write_bytes(builder.file_bytes())
    assert book.book_move(Position(), 0, str(tmp_path / "book")) == parse_move("7g7f")


def test_the_sample_of_version_1():
    moves = book.book_moves(Position(), str(SAMPLE))
    assert sorted(format_move(move) for move, _ in moves) == ["2g2f", "7g7f"]


def test_a_missing_newer_or_damaged_book_gives_no_illegal_move(tmp_path):
    position, path, chance = Position(), tmp_path / "book", random.Random(1)
    assert book.book_move(position, 0, str(path)) == codes.NO_MOVE
    path.write_bytes(SAMPLE.read_bytes().replace(b"book 1", b"book 2"))
    assert book.book_move(position, 0, str(path)) == codes.NO_MOVE
    for _ in range(200):
        data = bytearray(SAMPLE.read_bytes())
        data[chance.randrange(len(data))] = chance.randrange(256)
        path.write_bytes(data[: chance.randint(20, 40)])
        assert book.book_move(position, 0, str(path)) in (codes.NO_MOVE, *position.legal_moves())


def test_cshogi_finds_the_written_lines_legal():
    for line in plans.lines():
        board = cshogi.Board()
        for move in map(format_move, line):
            assert move in map(cshogi.move_to_usi, board.legal_moves)
            board.push_usi(move)


def test_the_usual_club_openings_come_up():
    namer, played = Namer(), set()
    for seed in range(300):
        found = namer.find(START_SFEN, [parse_move(move) for move in follow(seed)[1]])
        played.update(namer.ids(found)["openings"]["gote"], namer.ids(found)["openings"]["sente"])
    assert played >= {
        "gokigen-central-rook",
        "fourth-file-rook",
        "third-file-rook",
        "opposing-rook",
        "ishida",
        "right-fourth-file-rook",
        "climbing-silver",
        "yagura-opening",
    }


def test_the_shipped_repertoire_is_made_from_the_source():
    assert Path(repertoire.REPERTOIRE_FILE).read_bytes() == compile_repertoire()


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("P7g7f P6g6f R2h6h S7i7h", "P7g7f 6g6f", "high Mino: 6g6f is not a step"),
        ("7g7f 8c8d 6g6f", "7g7f 8c8e 6g6f", "line Fourth-file rook: move 2, 8c8e, is illegal"),
        ('"20: 6b5c', '"90: 6b5c', "a variation is the number"),
        ('plans = ["Snowroof"]', 'plans = ["Snow"]', "Snow is not a plan"),
        ('side = "gote"', 'side = "white"', "sente or gote"),
    ],
)
def test_a_slip_in_the_source_is_named(tmp_path, right, wrong, message):
    path = tmp_path / "plans.toml"
    path.write_text(plans.PLANS_FILE.read_text("utf-8").replace(right, wrong, 1), "utf-8")
    with pytest.raises(ToolError, match=message):
        compile_repertoire(path)
