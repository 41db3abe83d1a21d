"""Writing records: read back by this project, and by cshogi and rsshogi."""

import json
import random
import re

import cshogi.CSA
import cshogi.KI2
import cshogi.KIF
import pytest
from rsshogi.record import Record as TheirRecord
from sample_records import annotated_game, club_game, contents, moves_of, random_game

from tenohira.games.shogi.handicaps import HANDICAPS, handicap_sfen
from tenohira.games.shogi.records.record import Record
from tenohira.games.shogi.sfen import START_SFEN, format_move
from tenohira_tools.records.formats import read_bytes, read_file, write_bytes
from tenohira_tools.records.text import decode

FORMATS = ["kif", "kifu", "ki2", "csa", "jkf", "usi"]


def through(record, extension):
    warnings = []
    return read_bytes(write_bytes(record, extension, warnings), [])[0], warnings


def main_line(record):
    return record.start, [format_move(move) for move in record.main.moves]


def as_others_read(record, extension):
    """cshogi reads CSA, and KIF from the even start. rsshogi reads the rest."""
    text = decode(write_bytes(record, extension, []))
    if extension == "csa":
        (game,) = cshogi.CSA.Parser.parse_str(text)
    elif extension == "kif" and record.start == START_SFEN:
        game = cshogi.KIF.Parser.parse_str(text.partition("変化：")[0])
    else:
        text = text.replace("手数：", "#")  # a standard header that rsshogi refuses
        theirs = getattr(TheirRecord, f"from_{extension}_str")(text)
        start = cshogi.Board(theirs.init_position_sfen).sfen()
        return start, [entry.move.to_usi() for entry in theirs.moves]
    return cshogi.Board(game.sfen).sfen(), [cshogi.move_to_usi(move) for move in game.moves]


@pytest.mark.parametrize("extension", ["kif", "kifu", "jkf"])
def test_the_rich_formats_hold_everything(extension):
    copy, warnings = through(annotated_game(), extension)
    assert (contents(copy), warnings) == (contents(annotated_game()), [])


@pytest.mark.parametrize(
    ("extension", "lost"),
    [
        ("ki2", "times"),
        ("csa", "variations"),
        ("usi", "names, headers, times, comments, variations, ending"),
    ],
)
def test_the_others_warn_of_what_they_lose(extension, lost):
    _, warnings = through(annotated_game(), extension)
    assert warnings == [f"{extension.upper()} cannot hold all of the {lost}"]


def test_kif_is_laid_out_as_custom_has_it():
    rows = write_bytes(annotated_game(), "kif", []).decode("cp932").split("\r\n")
    assert "   2 ３四歩(33)    ( 0:02/00:00:02)+" in rows
    assert "   4 同　銀(31)    ( 0:04/00:00:06)" in rows
    assert "   5 ４五角打      (62:05/01:02:36)" in rows
    assert rows[rows.index("   7 投了") + 1] == "まで6手で後手の勝ち"


def test_real_records_survive_every_format(real_records):
    for path in real_records:
        (record,) = read_file(path, [])
        for extension in FORMATS:
            copy, warnings = through(record, extension)
            assert main_line(copy) == main_line(record), (path.name, extension)
            if extension in ("kif", "kifu"):
                assert contents(copy) == contents(record), path.name
            if extension != "usi" and record.main.ending != (None, "adjourned"):
                assert (copy.sente, copy.main.ending) == (record.sente, record.main.ending)
        for extension in ("kif", "ki2", "csa", "jkf"):
            assert as_others_read(record, extension) == main_line(record), (path.name, extension)


@pytest.mark.parametrize("seed", range(len(HANDICAPS)))
def test_random_games_from_handicaps_and_diagrams_survive(seed):
    opening = random_game(seed, 150, handicap_sfen(HANDICAPS[seed][0]))
    for game in (opening, random_game(seed, 150, opening.position.sfen())):
        record = Record.from_game(game)
        for extension in FORMATS:
            copy, warnings = through(record, extension)
            assert (main_line(copy), warnings) == (main_line(record), [])
        for extension in ("kif", "ki2", "csa", "jkf"):
            assert as_others_read(record, extension) == main_line(record), extension


@pytest.mark.parametrize("plies", [4, 5])
@pytest.mark.parametrize(
    "ending",
    [(winner, reason) for winner in (0, 1) for reason in ("resignation", "time", "foul")]
    + [(0, "declaration"), (1, "impasse"), (0, "interrupted"), (1, "perpetual-check")]
    + [(None, reason) for reason in ("impasse", "move-limit", "repetition", "no-mate")],
)
def test_an_ending_is_kept_or_warned_of_and_never_changes_sides(plies, ending):
    record = club_game(0, plies)
    record.main.ending, record.main.times = ending, []
    for extension in ("kif", "ki2", "csa", "jkf"):
        copy, warnings = through(record, extension)
        assert (copy.main.ending == ending) == (not warnings)
        assert copy.main.ending[0] in (ending[0], None)
        if extension.startswith("ki") and ending[1] != "perpetual-check":
            assert not warnings


@pytest.mark.parametrize("extension", ["kif", "ki2", "csa", "jkf"])
@pytest.mark.parametrize("forgery", ["   1 ２六歩(27)", "▲２六歩", "+2726FU", "手合割：二枚落ち"])
def test_text_cannot_forge_a_move(extension, forgery):
    record = Record()
    record.main.moves = moves_of("7g7f")
    for separator in ("\n", "\r", "\u2028", "\x0b", "\x85", ","):
        text = "x" + separator + forgery + separator
        record.sente = record.gote = record.main.comments[0] = text
        record.tags = [(text, text), (forgery, "x"), ("手合割", "角落ち"), ("先手の持駒", "歩")]
        assert main_line(through(record, extension)[0]) == (START_SFEN, ["7g7f"])
        assert as_others_read(record, extension) == (START_SFEN, ["7g7f"])


def crowded_position(chance):
    """Like pieces of one side stand around one square. Nothing is pinned, as no king is near."""
    piece, most = chance.choice([("G", 4), ("S", 4), ("+P", 6), ("N", 4), ("+R", 2), ("+B", 2)])
    rank = chance.randint(2, 5)
    near = [(rank + down, 4 + across) for down in (-1, 0, 1, 2) for across in (-1, 0, 1)]
    near = [(row, file) for row, file in near if (row, file) != (rank, 4) and row >= 2]
    rows = [["1"] * 9 for _ in range(9)]
    for row, file in chance.sample(near, chance.randint(2, most)):
        rows[row][file] = piece
    hand = piece if piece in "GSN" and sum(row.count(piece) for row in rows) < 4 else "-"
    if chance.random() < 0.5:
        return "/".join(map("".join, rows)) + f" b {hand} 1"
    return "/".join(map("".join, rows[::-1])).lower() + f" w {hand.lower()} 1"


def test_ki2_in_random_crowds_is_what_cshogi_writes_and_rsshogi_reads():
    """Where two words are needed cshogi writes one, and so names two moves alike."""
    chance, with_two_words = random.Random(1), 0
    for _ in range(150):
        board = cshogi.Board(crowded_position(chance))
        record = Record(board.sfen())
        theirs = {
            cshogi.move_to_usi(move): cshogi.KI2.move_to_ki2(move, board)
            for move in board.legal_moves
            if cshogi.move_to_usi(move)[2] == "5"
        }
        for move in chance.sample(sorted(theirs), min(len(theirs), 5)):
            record.main.moves = moves_of(move)
            ours = write_bytes(record, "ki2u", []).decode().split()[-1]
            assert as_others_read(record, "ki2") == main_line(record)
            if ours != theirs[move]:
                assert re.sub("(?<=[左右])[上引寄]", "", ours) == theirs[move], record.start
                rivals = [other for other in theirs if other[2:4] == move[2:4] and other != move]
                assert any(other[0] == move[0] for other in rivals), record.start
                with_two_words += 1
    assert with_two_words


@pytest.mark.parametrize(
    ("sfen", "move", "text", "letters"),
    [
        ("k8/9/9/9/3G1G3/3G5/9/9/8K b - 1", "6e5e", "▲５五金左寄", "LM"),
        ("k4r3/9/9/9/9/9/9/3G1G3/5K3 b - 1", "6h5h", "▲５八金左", "L"),  # the other is pinned
        ("k8/9/9/9/9/9/2K6/1B7/9 b B 1", "B*5e", "▲５五角", "H"),  # the king is in the way
    ],
)
def test_a_move_has_all_the_words_that_a_reader_needs(sfen, move, text, letters):
    record = Record(sfen)
    record.main.moves = moves_of(move)
    assert write_bytes(record, "ki2u", []).decode().split()[-1] == text
    assert json.loads(write_bytes(record, "jkf", []))["moves"][1]["move"]["relative"] == letters


@pytest.mark.parametrize("extension", ["kif", "ki2"])
def test_signs_with_a_twin_in_shift_jis_keep_a_file_in_it(extension):
    record, warnings = Record(), []
    record.sente = record.main.comments[0] = "序盤〜中盤 −1 — ‖¢£¬¥"
    assert "*序盤～中盤 －1 ― ∥￠￡￢￥" in write_bytes(record, extension, warnings).decode(
        "cp932"
    )
    assert not warnings


@pytest.mark.parametrize(
    ("change", "row", "version"),
    [
        ({"sente": "A"}, "N+A", "V2.2"),
        ({"sente": "甲"}, "'CSA encoding=UTF-8", "V3.0"),
        ({"tags": [("備考", "x")]}, "$NOTE:x", "V3.0"),
        ({"tags": [("持ち時間", "90分"), ("秒読み", "30秒")]}, "$TIME_LIMIT:01:30+30", "V2.2"),
        ({"tags": [("持ち時間", "5分+10秒加算")]}, "$TIME:300+0+10", "V3.0"),
    ],
)
def test_csa_names_the_version_that_it_needs(change, row, version):
    record = Record()
    vars(record).update(change)
    rows = write_bytes(record, "csa", []).decode().splitlines()
    assert row in rows and version in rows
    assert contents(through(record, "csa")[0]) == contents(record)


def test_a_character_that_shift_jis_lacks_is_kept():
    record = annotated_game()
    record.sente = "𠮷田 😀"
    copy, warnings = through(record, "kif")
    assert copy.sente == record.sente
    assert "UTF-8" in warnings[0]
