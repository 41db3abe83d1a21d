"""What servers and programs write beyond the formats: results, extras, handicaps and headers."""

import json

import pytest

from tenohira.games.shogi.game import SIDE_NAMES
from tenohira.games.shogi.sfen import format_move
from tenohira_tools.records.formats import read_bytes, read_file, write_bytes

KIF = "1 ７六歩(77) | 2 ３四歩(33)"
CSA = "V2 | N+north | N-south | PI | + | +7776FU | T1 | -3334FU | T2"
BELOW = "9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL"


def read(text):
    warnings = []
    (record,) = read_bytes(text.replace(" | ", "\n").encode(), warnings)
    return record, warnings


def usi(record):
    return " ".join(map(format_move, record.main.moves))


def test_the_reported_files_give_their_values(shared_data):
    expected = json.loads((shared_data / "reported" / "expected.json").read_text("utf-8"))
    assert len(expected) == 14
    for name, facts in expected.items():
        (record,) = read_file(shared_data / "reported" / name, [])
        winner, reason = record.main.ending or (None, None)
        found = vars(record) | {
            "moves": usi(record).split(),
            "winner": None if winner is None else SIDE_NAMES[winner],
            "reason": reason,
            "date": record.date[:10],
            "ki2": write_bytes(record, "ki2u", []).decode().split()[-1][1:],
            "kif_encoding": "utf-8" if b"UTF-8" in write_bytes(record, "kif", []) else "cp932",
        }
        assert {key: found[key] for key in facts} == facts, name


@pytest.mark.parametrize(
    ("tail", "ending"),
    [
        ("%TORYO | 'summary:toryo:north lose:south win", (1, "resignation")),
        ("%TORYO | 'summary:abnormal:north win:south lose", (0, "resignation")),
        ("'summary:time up:north lose:south win", (1, "time")),
        ("'summary:time up:south win:north lose", (1, "time")),
        ("%KACHI | T3 | %KACHI | 'summary:kachi:north win:south lose", (0, "declaration")),
        ("%KACHI | 'summary:illegal kachi:north lose:south win", (1, "foul")),
        ("'ILLEGAL_MOVE(+0055FU) | 'summary:illegal move:north lose:south win", (1, "foul")),
        ("+2725FU | 'summary:illegal move:north lose:south win", (1, "foul")),
        ("-8384FU | 'summary:illegal move:north win:south lose", (0, "foul")),
        ("-8384FU | 'summary:illegal move:north lose:south win", (1, "foul")),
        ("-8384FU | %-ILLEGAL_ACTION", (0, "foul")),
        ("'summary:uchifuzume:north lose:south win", (1, "foul")),
        ("'summary:oute_kaihimore:north lose:south win", (1, "foul")),
        ("'summary:outori:north win:south lose", (0, "foul")),
        ("'summary:oute_sennichite:north win:south lose", (0, "perpetual-check")),
        ("'summary:sennichite:north draw:south draw", (None, "repetition")),
        ("'summary:max_moves:north draw:south draw", (None, "move-limit")),
        ("'summary:max_moves_draw:north draw:south draw", (None, "move-limit")),
        ("%TIME_UP | 'summary:new word:north win:south lose", (0, "time")),
        ("%TORYO | '*summary:toryo:north win:south lose", (1, "resignation")),
        ("%TORYO | #RESIGN | #LOSE", (1, "resignation")),
        ("#TIME_UP | #WIN", (1, "time")),
        ("#ILLEGAL_MOVE | #SENTE_WIN", (0, "foul")),
        ("+2725FU,T1 | #ILLEGAL_MOVE | #LOSE", (1, "foul")),
        ("%KACHI | #JISHOGI | #WIN", (0, "declaration")),
        ("%KACHI | #ILLEGAL_MOVE | #LOSE", (1, "foul")),
        ("#JISHOGI | #DRAW", (None, "impasse")),
        ("#SENNICHITE | #DRAW", (None, "repetition")),
        ("#MAX_MOVES | #CENSORED", (None, "move-limit")),
        ("#CHUDAN", (None, "interrupted")),
    ],
)
def test_a_servers_verdict_is_read_and_survives_conversion(tail, ending):
    record, warnings = read(f"{CSA} | {tail}")
    assert (usi(record), record.main.ending) == ("7g7f 3c3d", ending)
    assert warnings or "#" not in tail
    assert read_bytes(write_bytes(record, "kif", []), [])[0].main.ending[0] == ending[0]


def test_a_game_played_on_until_the_king_is_taken_ends_with_the_foul():
    record, _ = read(f"{CSA} | +8833UM | -8384FU | +3351UM | 'summary:outori:north win:south lose")
    assert (usi(record), record.main.ending) == ("7g7f 3c3d 8h3c+", (0, "foul"))


@pytest.mark.parametrize(
    ("tail", "ending"),
    [
        ("*時間切れにて終局", (1, "time")),
        ("*接続切れにて終局", (1, "time")),
        ("*反則手にて終局", (0, "foul")),
        ("3 ２五歩(27) | *反則手にて終局", (1, "foul")),
        ("*千日手にて終局", (None, "repetition")),
        ("*27点宣言法にて終局", (0, "declaration")),
        ("*時間切れにて終局 | 3 中断", (1, "time")),
        ("*時間切れにて終局 | 3 投了", (1, "resignation")),
        ("*前局は、時間切れにて終局", None),
        ("3 接続切れ   ( 0:0/)", (1, "time")),
        ("3 27点宣言勝ち   ( 0:0/)", (0, "declaration")),
        ("3 投了 | ▲55% △45% | △3回", (1, "resignation")),
        ("3 引き分け", (None, "impasse")),
        ("先手：甲 | まで、2手で甲の勝ち", (0, "resignation")),
    ],
)
def test_endings_of_81dojo_and_others(tail, ending):
    record, _ = read(f"{KIF} | {tail}")
    assert (usi(record), record.main.ending) == ("7g7f 3c3d", ending)


def test_a_closing_comment_in_the_middle_of_a_game_ends_nothing():
    assert read(f"{KIF} | *時間切れにて終局 | 3 ２六歩(27)")[0].main.ending is None


@pytest.mark.parametrize(
    ("word", "ending"),
    [
        ("resign", (1, "resignation")),
        ("timeout", (1, "time")),
        ("win", (0, "declaration")),
        ("lose", (1, "foul")),
        ("illegal_win", (0, "foul")),
        ("rep_draw", (None, "repetition")),
        ("rep_lose", (1, "perpetual-check")),
        ("draw", (None, "impasse")),
        ("break", (None, "interrupted")),
        ("rep_sup", None),
    ],
)
def test_a_usi_line_may_end_in_a_word(word, ending):
    assert read("position startpos moves 7g7f 3c3d " + word)[0].main.ending == ending


@pytest.mark.parametrize(
    "text",
    [
        f"先手：north | {KIF} | 3 投了 | 解析結果 先手 悪手 0回 | 先手：悪手 0回 | 2026/04/01",
        f"{KIF} | *時間切れにて終局 | Saved by a program",
        *(
            f"1 ７六歩(77) {clock} | 2 ３四歩(33)"
            for clock in (
                "( 0:01/00:00:01) ( 0:01/00:00:01)",
                "(-1:-5/00:00:01)+",
                "(--:--/--:--:--)",
                "(NaN:NaN/NaN:NaN:NaN)",
                "( 0:01/00:00:01",
                "(3秒)",
                "()",
            )
        ),
        f"{CSA} | %TORYO | Thanks for playing, north",
        f"{CSA} | T2",
        CSA.replace("T2", "T-2"),
        CSA.replace(" | T2", ",T"),
        CSA.replace("+ | ", "+ | END Position | START:game-1 | "),
        "position startpos moves 7g7f 3c3d | go btime 0 wtime 0 | gameover win",
        "position startpos moves 7g7f 3c3d resign | Saved on 1 April",
    ],
)
def test_an_extra_is_warned_of_and_spoils_nothing(text):
    record, warnings = read(text)
    assert usi(record) == "7g7f 3c3d"
    assert record.sente in ("", "north")
    assert warnings


def test_jkf_may_be_pasted_between_other_lines():
    record, warnings = read(f"```json | {write_bytes(read(CSA)[0], 'jkf', []).decode()} | ```")
    assert (usi(record), len(warnings)) == ("7g7f 3c3d", 2)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Noë", "utf-8"), ("甲", "cp932"), ("甲", "euc_jp"), ("A", "utf-16-le")]
)
def test_one_short_name_is_enough_to_tell_the_encoding(name, encoding):
    text = f"N+{name}\nPI\n+\n+7776FU\n"
    assert read_bytes(text.encode(encoding), [])[0].sente == name


def test_an_odd_time_in_jkf_is_warned_of():
    document = json.loads(write_bytes(read(CSA)[0], "jkf", []))
    document["moves"][2]["time"]["now"]["s"] = -3
    record, warnings = read(json.dumps(document))
    assert (usi(record), record.main.times, len(warnings)) == ("7g7f 3c3d", [1], 1)


@pytest.mark.parametrize(
    ("name", "top", "hands"),
    [
        ("兩香落ち", "1nsgkgsn1/1r5b1/ppppppppp", "-"),
        ("七枚落ち", "3gkgs2/9/ppppppppp", "-"),
        ("９枚落", "4kg3/9/ppppppppp", "-"),
        ("歩三兵", "4k4/9/9", "3p"),
        ("裸玉", "4k4/9/9", "-"),
        ("トンボ＋桂香", "ln2k2nl/1r5b1/ppppppppp", "-"),
        ("太閤将棋", "lnsgkgsnl/1r5b1/p1ppppppp", "-"),
        ("飛車得", "lnsgkgsnl/7b1/ppppppppp", "R"),
        ("三枚得", "1nsgkgsnl/9/ppppppppp", "RBL"),
        ("九枚得", "4kg3/9/ppppppppp", "RBG2S2N2L"),
    ],
)
def test_handicaps_by_lishogis_names(name, top, hands):
    record, warnings = read(f"手合割：{name} | 下手：甲 | 1 ４二玉(51)")
    assert (record.start, warnings) == (f"{top}/{BELOW} w {hands} 1", [])
    assert "下手：甲" in write_bytes(record, "kifu", []).decode()


@pytest.mark.parametrize(
    ("lines", "top", "warned"),
    [
        ("1 ９二香(91)", "lnsgkgsn1", False),
        ("1 １二香(11)", "1nsgkgsnl", False),
        ("場所：lishogi | 1 ９二香(91)", "lnsgkgsn1", False),
        ("場所：https://lishogi.org/abcd | 1 ４二玉(51)", "1nsgkgsnl", False),
        ("# ---- Kifu for Windows | 1 ４二玉(51)", "lnsgkgsn1", False),
        ("1 ４二玉(51)", "lnsgkgsn1", True),
    ],
)
def test_the_moves_or_the_source_tell_which_lance_three_pieces_lacks(lines, top, warned):
    record, warnings = read("手合割：三枚落ち | " + lines)
    assert (record.start.split("/")[0], bool(warnings)) == (top, warned)


@pytest.mark.parametrize(
    ("titles", "moves", "side"),
    [
        ("上下", "", "w"),
        ("上下", "1 ４二玉(51)", "w"),
        ("上下", "1 ７六歩(77)", "b"),
        ("後先", "△４二玉", "w"),
        ("後先", "", "b"),
    ],
)
def test_a_diagram_of_a_handicap_needs_no_line_for_the_turn(titles, moves, side):
    rows = write_bytes(read("手合割：裸玉")[0], "kifu", []).decode().splitlines()
    board = "\n".join(row for row in rows if row.startswith("|"))
    text = f"{titles[0]}手の持駒：なし\n{board}\n{titles[1]}手の持駒：なし\n{moves}"
    assert read(text)[0].start == f"4k4/9/9/{BELOW} {side} - 1"


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Sat Mar 07 2020 14:05:09 GMT+0100 (Central European Time)", "2020-03-07 14:05:09"),
        ("Sat, 07 Mar 2020 14:05:09 GMT", "2020-03-07 14:05:09"),
        ("Sat Mar  7 14:05:09 JST 2020", "2020-03-07 14:05:09"),
        ("March 7, 2020 2:05 PM", "2020-03-07 14:05"),
        ("7th March 2020", "2020-03-07"),
        ("25/03/2020", "2020-03-25"),
        ("March 2020", ""),
        ("03/07/2020", ""),
    ],
)
def test_dates_in_english(text, date):
    record, warnings = read(f"開始日時：{text} | {KIF}")
    assert (record.date, bool(warnings)) == (date, text == "03/07/2020")


@pytest.mark.parametrize(
    "text",
    [
        "先手: 甲 A / 後手: 乙",
        "先手：甲 A　後手：乙",
        "後手：乙、先手：甲 A",
        "▲先手：甲 A vs △後手：乙",
        "下手：甲 A, 上手：乙",
        "N+甲 A N-乙 | PI | +",
    ],
)
def test_both_names_may_share_a_line(text):
    record, _ = read(text)
    assert (record.sente, record.gote) == ("甲 A", "乙")


@pytest.mark.parametrize(
    ("line", "sente"),
    [("先手：甲後手：乙", "甲"), ("先手： 後手：乙", ""), ("先手：甲 △後手：乙", "甲")],
)
def test_two_names_need_nothing_between_them(line, sente):
    record, _ = read(f"{line} | {KIF}")
    assert (record.sente, record.gote) == (sente, "乙")


@pytest.mark.parametrize("text", ["P7g-7f P3c-3d", "[Sente: north] | P76 P34"])
def test_loose_psn_is_named_too(text):
    with pytest.raises(ValueError, match="PSN"):
        read(text)
