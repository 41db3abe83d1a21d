"""The names that games are expected to get here are model-labelled."""

import json
import random
import re
from array import array
from pathlib import Path

import cshogi
import pytest

from tenohira.games.shogi.sfen import START_SFEN, parse_move
from tenohira.games.shogi.studying.names import NAMES_FILE, Namer
from tenohira_tools.book import plans
from tenohira_tools.book.names import NAMES_SOURCE, compile_names
from tenohira_tools.book.source import read_source
from tenohira_tools.errors import ToolError

FOURTH_FILE = "7g7f 6g6f 2h6h 5i4h 4h3h 3h2h 3i3h"
BOAT = "7g7f 2g2f 3i4h 5i6h 6h7h 4i5h"


def turned(move):
    return move.translate(str.maketrans("123456789abcdefghi", "987654321ihgfedcba"))


def reached(line, start=START_SFEN):
    board, moves = cshogi.Board(start), line.split()
    for move in moves:
        assert move in map(cshogi.move_to_usi, board.legal_moves), move
        board.push_usi(move)
    namer = Namer()
    return namer.ids(namer.find(start, [parse_move(move) for move in moves]))


def alone(plan, side):
    """One side follows a plan while the other only steps to and fro."""
    moves = []
    for index, move in enumerate(plan.split()):
        idle = "6a6b" if index % 2 == 0 else "6b6a"
        moves += [move, idle] if side == "sente" else [turned(idle), turned(move)]
    return reached(" ".join(moves))


@pytest.mark.parametrize("side", ["sente", "gote"])
@pytest.mark.parametrize(
    ("plan", "castles", "strategy"),
    [
        (FOURTH_FILE, "half-mino", "fourth-file-rook"),
        (
            FOURTH_FILE + " 6i5h 4g4f 5h4g 2g2f 3h2g 4i3h",
            "half-mino mino high-mino silver-crown",
            "fourth-file-rook",
        ),
        ("2h7h 5i4h 4h3h 3h2h 1i1h 2h1i 3i2h", "anaguma", "third-file-rook"),
        ("7g7f 8h7g 2h8h 5i4h 4h3h 6i5h 4i4h", "peerless-golds", "opposing-rook"),
        ("5g5f 2h5h 5i4h", "", "central-rook"),
        (BOAT + " 8h7g 7h8h 9i9h 8h9i 7i8h", "boat anaguma", "static-rook"),
        ("2g2f 5i6h 6h7h 7i6h 6i7i", "elmo", "static-rook"),
        (
            "7g7f 7i6h 6h7g 6g6f 6i7h 4i5h 5h6g 8h7i 7i6h 5i6i 6i7i 7i8h",
            "yagura",
            None,
        ),
        ("7g7f 6g6f 7i6h 6h6g 6i7h 3i4h 4g4f 4h4g 4i5h", "snow-roof", None),
        ("2g2f 2f2e 3i3h 3h2g 2g2f", "", "climbing-silver"),
        # A rook that crosses over after its king has gone left has not ranged.
        (BOAT.replace(" 4i5h", "").replace("3i4h ", "") + " 2h5h", "", "static-rook"),
    ],
)
def test_a_side_gets_every_castle_on_its_way_and_no_other(plan, castles, strategy, side):
    names, other = alone(plan, side), "gote" if side == "sente" else "sente"
    assert names["castles"] == {side: castles.split(), other: []}
    assert names["openings"][side][-1:] == ([strategy] if strategy else [])
    assert names["openings"][other] == []


@pytest.mark.parametrize(
    ("line", "sente", "gote"),
    [
        ("2g2f 8c8d 2f2e 8d8e 6i7h 4a3b", "double-wing", "double-wing"),
        (
            "7g7f 8c8d 2g2f 4a3b 6i7h 8d8e 8h7g 3c3d 7i8h 2b7g+ 8h7g",
            "bishop-exchange",
            "bishop-exchange",
        ),
        (
            "7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d"
            " 5a5b 3d2d P*2c 2d2f",  # the way back is no double wing
            "side-pawn",
            "side-pawn",
        ),
        ("7g7f 3c3d 2g2f 5c5d 2f2e 8b5b", "", "central-rook gokigen-central-rook"),
        (
            "7g7f 3c3d 2g2f 2b8h+ 7i8h 3a2b 3i4h 2b3c 9g9f 8b2b",
            "",
            "opposing-rook bishop-exchange-ranging-rook",
        ),
        (
            "7g7f 3c3d 2g2f 8b4b 5i6h 5a6b 6h7h 2b8h+ 7i8h 6b7b",
            "",
            "fourth-file-rook bishop-exchange-ranging-rook",
        ),
    ],
)
def test_openings_that_take_two(line, sente, gote):
    general = ("static-rook", "ranging-rook")
    openings = reached(line)["openings"]
    particular = [[name for name in ids if name not in general] for ids in openings.values()]
    assert particular == [sente.split(), gote.split()]


def test_a_position_that_was_set_up_has_its_castles_but_no_opening():
    names = reached("2h6h", "ln1g5/1ks1g4/9/9/9/9/7P1/7R1/4K4 b - 1")
    assert names["castles"] == {"sente": [], "gote": ["half-mino", "mino"]}
    assert names["openings"] == {"sente": [], "gote": []}


def test_each_castle_of_plain_squares_is_named_when_cshogi_s_board_shows_it():
    """Every such shape is set up with one piece in hand, which is then dropped in its place."""
    chance, checked = random.Random(1), 0
    for castle in read_source(NAMES_SOURCE, {"castle", "strategy"})["castle"]:
        for shape in castle["shapes"]:
            words = [word.split("/")[0] for word in shape.split()]
            if castle.get("calm") or not all(re.fullmatch(r"[A-Z]\d\w", each) for each in words):
                continue
            last = chance.choice([word for word in words if word[0] != "K"])
            pieces, hands = [0] * 81, ([0] * 7, [0] * 7)
            for word in set(words) - {last}:
                piece = cshogi.PIECE_SYMBOLS.index(word[0].lower())
                pieces[cshogi.SQUARE_NAMES.index(word[1:])] = piece
            pieces[cshogi.SQUARE_NAMES.index("5a")] = cshogi.WKING
            hands[0][cshogi.HAND_PIECE_SYMBOLS.index(last[0].lower())] = 1
            board = cshogi.Board()
            board.set_pieces(pieces, hands)
            assert castle["id"] not in reached("", board.sfen())["castles"]["sente"]
            names = reached(f"{last[0]}*{last[1:]}", board.sfen())
            assert castle["id"] in names["castles"]["sente"]
            checked += 1
    assert checked >= 25


def test_following_a_game_through_undos_gives_what_a_replay_would():
    chance, progress, named = random.Random(2), None, 0
    for line in plans.lines()[::3]:
        for ply in range(len(line)):
            moves = array("H", line[: ply + chance.choice((-2, 0, 0, 0, 1)) * (ply > 2)])
            progress = Namer().follow(START_SFEN, moves, progress)
            found = Namer().find(START_SFEN, moves)
            assert progress[-1] == [each for each in found if each[0] >= len(moves) - 1]
            named += len(progress[-1])
    assert named > 50


def test_the_shipped_file_is_made_from_the_source():
    assert Path(NAMES_FILE).read_bytes() == compile_names()
    namer = Namer()
    assert namer.castles >= 20 and len(list(namer.labels())) - namer.castles >= 20


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("K2h S3h G4i G5h", "K2h S3x", "castle mino: S3x is neither"),
        ('id = "mino"', 'id = "elmo"', "used twice"),
        ('en = "Mino"', 'eng = "Mino"', "castle mino: en is missing"),
        ("by = 60", "by = 600", "by is a ply"),
        ("by = 60", 'by = "60"', "type int"),
        ("[[castle]]", "[[castel]]", "castel is none of"),
        ('id = "mino"', "id = mino", "line"),
    ],
)
def test_a_slip_in_the_source_is_named(tmp_path, right, wrong, message):
    path = tmp_path / "names.toml"
    path.write_text(NAMES_SOURCE.read_text("utf-8").replace(right, wrong, 1), "utf-8")
    with pytest.raises(ToolError, match=message):
        compile_names(path)


def test_inspect_gives_the_names(tenohira, tmp_path):
    path = tmp_path / "line.usi"
    path.write_text("startpos moves 7g7f 3c3d 2g2f 4c4d 5i6h 8b4b")
    facts = json.loads(tenohira("inspect", path, "--json").stdout)
    assert facts["openings"] == {
        "sente": ["static-rook"],
        "gote": ["ranging-rook", "fourth-file-rook"],
    }
