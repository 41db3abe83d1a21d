"""Reading records: real ones, the known hard cases, files as people have them, and bad ones."""

import json
import re

import pytest
from sample_records import annotated_game, contents

from tenohira.games.shogi.handicaps import HANDICAPS, handicap_sfen
from tenohira.games.shogi.records.record import RecordError
from tenohira.games.shogi.sfen import format_move
from tenohira_tools.records.composed import game_from
from tenohira_tools.records.formats import read_bytes, read_file, write_bytes
from tenohira_tools.records.text import decode

OPENING = "1 ７六歩(77) / 2 ３四歩(33)"
IN_CHECK = OPENING + " / 3 ２二角成(88) / 4 ４二玉(51) / 5 ３三馬(22)"
EMPTY_ROWS = " / ".join(["| ・ ・ ・ ・ ・ ・ ・ ・ ・|"] * 8)
DIAGRAM = f"+{'-' * 27}+ / | ・ ・ ・ ・v王 ・ ・ 竜 全|一 / {EMPTY_ROWS} / +{'-' * 27}+"
FULL_WIDTH = {code: code + 0xFEE0 for code in map(ord, "0123456789:")} | {32: "　"}
NARROW = {wide if isinstance(wide, int) else ord(wide): code for code, wide in FULL_WIDTH.items()}


def read(text, warnings=None):
    return read_bytes(text.replace(" / ", "\n").encode(), [] if warnings is None else warnings)[0]


def usi(record):
    return " ".join(map(format_move, record.main.moves))


@pytest.mark.parametrize(("folder", "count"), [("records", 56), ("more/records", 39)])
def test_real_records_give_their_expected_lines(shared_data, folder, count):
    expected = json.loads((shared_data / folder / "expected.json").read_text())
    assert len(expected) == count
    for name, facts in expected.items():
        warnings = []
        (record,) = read_file(shared_data / folder / name, warnings)
        found = {
            "start": record.start,
            "moves": usi(record).split(),
            "final": game_from(record.start, record.main.moves).sfen(),
        }
        assert (found, len(warnings)) == (facts, "9fu" in name), name


def test_odd_records_load_and_fouls_keep_their_legal_moves(shared_data):
    folder = shared_data / "odd_records"
    theirs = json.loads((folder / "tsshogi_reading.json").read_text())
    fouls = {"mog_015.kif", "mog_017.kif", "mkp_20211002_223506_KifuwarabeW31B22vsKifuwa.kif"}
    for name, reading in theirs.items():
        (record,) = read_file(folder / name, [])
        moves = reading["moves"]
        if name in fouls or name == "mog_014.kif":  # there the player moved on when mated
            assert record.main.ending == (1, "foul" if name in fouls else "checkmate")
            moves = moves[:-1]
        assert (record.start, usi(record).split()) == (reading["start"], moves), name
    assert usi(read_file(folder / "kfj_7mai.ki2u", [])[0]) == "7a8b 7g7f"
    assert len(read_file(folder / "mog_002.csa", [])[0].main.moves) == 258


@pytest.mark.parametrize(
    ("text", "moves", "ending"),
    [
        (
            OPENING + " / 3 ２二角成(88) / 4 同　銀(31) / 5 ４五角打(00) / 6 ５二金(61)",
            "7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b",
            None,
        ),
        (OPENING + " / 3 ２二角不成(88) / 4 同銀(31)", "7g7f 3c3d 8h2b 3a2b", None),
        (IN_CHECK + " / 6 ８四歩(83) / 7 反則勝ち", "7g7f 3c3d 8h2b+ 5a4b 2b3c", (0, "foul")),
        (IN_CHECK + " / 6 ８四歩(83)", "7g7f 3c3d 8h2b+ 5a4b 2b3c", (0, "foul")),
        (OPENING + " / 3 ５六角(88) / *反則手にて終局", "7g7f 3c3d", (1, "foul")),
        (OPENING + " / 3 投了 / 4 中断", "7g7f 3c3d", (1, "resignation")),
        (OPENING + " / 3 Time-up ( 0:0/)", "7g7f 3c3d", (1, "time")),
        (OPENING + " / 3 入玉勝ち", "7g7f 3c3d", (0, "declaration")),
        (OPENING + " / 変化：2手 / 2 ８四歩(83) / 3 投了", "7g7f 3c3d", None),
        ("▲76歩△34歩☗２二角生☖同銀▲５八金左上▽４五角", "7g7f 3c3d 8h2b 3a2b 6i5h B*4e", None),
        ("▲７六歩 △３四歩 / まで2手で時間切れにより後手の勝ち", "7g7f 3c3d", (1, "time")),
        (
            "V2.2 / PI82HI22KA / - / -7162GI / +7776FU / %CHUDAN",
            "7a6b 7g7f",
            (None, "interrupted"),
        ),
        ("PI / + / +7776FU,T3 / %-ILLEGAL_ACTION", "7g7f", (0, "foul")),
        ("PI / + / +7776FU / -3335FU / %ILLEGAL_MOVE", "7g7f", (0, "foul")),
        ("P-51OU / P+53KI00KI / P-00AL / + / +0052KI / %CHUDAN", "G*5b", (0, "checkmate")),
        ("startpos moves 7g7f / 3c3d resign", "7g7f 3c3d", (1, "resignation")),
    ],
)
def test_known_cases(text, moves, ending):
    record = read(text)
    assert (usi(record), record.main.ending) == (moves, ending)


def test_a_comment_may_come_before_the_headers():
    record = read(
        "*メモ：club night / 先手：A / 手合割：平手 / 手数----指手---------消費時間--"
        " / 1   ２六歩(27)   (0:4/0:0:4) / 2   ８四歩(83)   ( 0:7/)"
    )
    assert (usi(record), record.sente, record.main.times) == ("2g2f 8c8d", "A", [4, 7])
    assert record.main.comments == {0: "メモ：club night"}


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (f"上手の持駒：歩十七　飛 / {DIAGRAM} / 下手の持駒：金2 / 上手番", "w 2Gr17p"),
        (f"手合割：平手 / 後手の持駒：残り全部 / {DIAGRAM} / 後手番", "w r2b4g3s4n4l18p"),
        ("P-51OU / P+21RY11NG00FU / P-00AL / -", "w Pr2b4g3s4n4l17p"),
    ],
)
def test_diagrams(text, start):
    assert read(text).start == f"4k2+R+S/9/9/9/9/9/9/9/9 {start} 1"


@pytest.mark.parametrize("row", HANDICAPS, ids=lambda row: row[0])
def test_every_handicap_is_known_by_name(row):
    jkf = json.dumps({"initial": {"preset": row[0]}, "moves": [{}]})
    assert read("手合割：" + row[1]).start == read(jkf).start == handicap_sfen(row[0])


@pytest.mark.parametrize("extension", ["kif", "ki2", "csa", "jkf", "usi"])
@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_read_alike(extension, encoding, line_end):
    data = write_bytes(annotated_game(), extension, [])
    text = "\n \n" + decode(data).replace("\r", "").strip()
    variant = text.replace("\n", line_end).encode(encoding)
    assert contents(read_bytes(variant, [])[0]) == contents(read_bytes(data, [])[0])


@pytest.mark.parametrize("extension", ["kif", "ki2", "csa", "jkf", "usi"])
def test_titles_and_the_width_of_signs_change_no_move(extension):
    text = decode(write_bytes(annotated_game(), extension, []))
    variants = [text.translate(NARROW), "2026 club final\n第1局 (決勝)\n▲先手 △後手\n\n" + text]
    if extension != "jkf":
        variants.append(text.translate(FULL_WIDTH))
    for variant in variants:
        record = read_bytes(variant.encode(), [])[0]
        assert usi(record) == "7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("先手：A / 1 ７六ほ(77) ( 0:01/00:00:01)", "line 2: cannot read '1 ７六ほ"),
        ("手数----指手-- / 1 P-7f", "line 2: cannot read '1 P-7f'"),
        (OPENING + " / rubbish", "line 3: cannot read 'rubbish'"),
        (OPENING + " / 3 ２六金(27) / 4 ８四歩(83)", "line 3: '2六金(27)' is not a legal move"),
        (OPENING + " / 3 ２五歩(27)", "line 3: '2五歩(27)' is not a legal move"),
        (IN_CHECK + " / 6 ８四歩(83) / 7 投了", "line 6: '8四歩(83)' is not a legal move"),
        (OPENING + " / 5 ２六歩(27)", "line 3: move 5 stands where move 3 should"),
        (OPENING + " / 3 投了 / 4 ２六歩(27)", "line 4: '2六歩(27)' comes after the end"),
        (OPENING + " / 変化：9手", "line 3: there is no move 9"),
        (OPENING + " / 変化：2手 / 2 ３五歩(33) / 3 ２六歩(27)", "line 4: '3五歩(33)' is not"),
        ("先手：A / 1 同　歩(77)", "line 2: '同 歩(77)' says 同"),
        ("手合割：金落ち / " + OPENING, "line 1: the handicap '金落ち' is unknown"),
        (f"後手の持駒：ほ二 / {DIAGRAM}", "line 1: 'ほ二' is not a list of pieces"),
        (DIAGRAM.replace("全", ""), "line 2: '| ・ ・ ・ ・v王 ・ ・ 竜 |一' is not one of"),
        (f"{DIAGRAM} / 先手の持駒：飛二 / 後手番", "more pieces of one kind"),
        ("▲７六歩 △３四歩 / ▲５八金", "line 2: '▲5八金' could be played by 2 pieces"),
        ("▲７六歩 △３四ほ ▲２六歩", "line 1: cannot read '△3四ほ"),
        ("▲７六歩 ▲３四歩", "line 1: '▲3四歩' is not a legal move"),
        ("PI / + / +7776KI / -3334FU", "line 3: '+7776KI' is not a legal move"),
        ("PI / + / +7776FU / -33FU", "line 4: cannot read '-33FU'"),
        ("PI / + / %SOMETHING", "line 3: cannot read"),
        ("P1 *  *  *  * -OU *  *  *  *  / +", "each of the rows"),
        ("PI82KA / -", "line 2: the position above cannot be read: 82KA"),
        ("P+59OU59KI / +", "line 2: the position above cannot be read: 59KI"),
        ('{"moves": [{}, / {"move": }]}', "line 2: this is not valid JSON"),
        ('{"moves": [{}, {"move": {"to": {"x": 7, "y": 5}, "piece": "FU"}}]}', "moves[1]: '75FU'"),
        ('{"moves": [{}, {"mvoe": {}}]}', "moves[1]: 'mvoe' is neither"),
        (" / position startpos moves 7g7f 7g7f", "line 2: move 2, '7g7f', is illegal"),
        ("position sfen 9/9 b - 1", "line 1: bad SFEN"),
        ("position nonsense", "line 1: expected 'startpos'"),
        ("position startpos moves 7g7f pass", "move 2 is 'pass', but shogi allows no pass"),
        ("startpos moves 7g7f timeout 3c3d", "'3c3d' comes after the end"),
        ("startpos moves 7g7f resign / 3c3z", "line 2: move 2: '3c3z' is no USI move"),
        ("startpos moves 7g7f resing", "'resing' is no USI move"),
        (OPENING + " / 3 投了 / 4 ２六ほ(27)", "line 4: cannot read '4 ２六ほ"),
        (OPENING + " / 3 ２六歩(2) ( 0:01/00:00:01)", "line 3: cannot read"),
        (OPENING + " / 3 ２六歩(27) 4 ８四歩(83)", "line 3: cannot read"),
        (OPENING + " / 3 投了 / 手合割：平手 / " + OPENING, "line 5: '7六歩(77)' comes after"),
        ("PI / + / +7776FU / %TORYO / -33FU", "line 5: cannot read '-33FU'"),
        ("PI / + / +7776FU / rubbish / -3334FU", "line 4: cannot read 'rubbish'"),
        ('{"header": {}}', "the top level: the key 'moves' is missing"),
        ('{"moves": [{}, {"move": {"to": {}}}]}', "moves[1].move: the key 'piece' is missing"),
        ('{"moves": [{}, {"move": {"piece": "FU"}}]}', "moves[1].move: the key 'to' is missing"),
        ('{"moves": [{}, {"move": {"piece": "FU", "to": {"x": 7}}}]}', "move.to: the key 'y' is"),
        ('{"initial": {"preset": "OTHER"}}', "initial: the key 'data' is missing"),
        ('{"initial": {"data": {"board": [], "color": 0}}}', "initial.data: the key 'hands' is"),
        ('[Sente "A"] / [Gote "B"] / 1.P7g-7f 2.P3c-3d', "PSN"),
        ("1. P-7f P-3d", "PSN"),
        ("Dear diary", "this is no KIF"),
        ("", "empty"),
    ],
)
def test_a_fault_is_reported_with_its_line(text, message):
    with pytest.raises(RecordError, match=re.escape(message)):
        read(text)


def test_what_is_passed_over_is_warned_of():
    warnings = []
    read("My game / " + IN_CHECK + " / 5 ８四歩(83) / 7 反則勝ち", warnings)
    assert [warning[:7] for warning in warnings] == ["line 1:", "line 7:", "line 7:"]
