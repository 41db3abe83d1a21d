"""Writing records: read back by this project, and by cshogi and rsshogi."""

import cshogi.CSA
import cshogi.KIF
import pytest
from rsshogi.record import Record as TheirRecord
from sample_records import annotated_game, club_game, contents, moves_of, random_game

from tenohira.games.shogi.handicaps import HANDICAPS, handicap_sfen
from tenohira.games.shogi.record import Record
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


def test_real_records_survive_every_format(shared_data):
    for path in sorted(shared_data.glob("*records/*.[kcj][isk][f2a]*")):
        (record,) = read_file(path, [])
        for extension in FORMATS:
            copy, warnings = through(record, extension)
            assert main_line(copy) == main_line(record), (path.name, extension)
            if extension in ("kif", "kifu"):
                assert contents(copy) == contents(record), path.name
            if extension != "usi" and path.name != "kfj_meijinsen_20180508_M7_10034.kif":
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


def test_a_character_that_shift_jis_lacks_is_kept():
    record = annotated_game()
    record.sente = "𠮷田 😀"
    copy, warnings = through(record, "kif")
    assert copy.sente == record.sente
    assert "UTF-8" in warnings[0]
