"""The save format, and seeded fuzzing of all the shogi text that a board reads."""

from pathlib import Path

import cshogi
import pytest
from sample_records import annotated_game, club_game, contents, mutations

from tenohira.files import unseal
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.records.save_format import VERSION, dumps
from tenohira.games.shogi.records.save_reader import loads
from tenohira.games.shogi.sfen import ShogiError, format_move
from tenohira.games.shogi.usi_line import format_position, parse_position

SAMPLES = Path(__file__).parent / "samples"
AWKWARD = [
    "a\nmoves 7g7f",
    "\\n\\\\\t\\",
    "+\n+",
    " ",
    "\r",
    "歩" * 199 + "\\\n" * 300,
    "😀\u2028",
]


@pytest.mark.parametrize("packed", [False, True])
def test_everything_survives(packed):
    for record in (annotated_game(), club_game(1, 300)):
        record.move_limit, record.points_rule = 256, 24
        record.settings |= {"clock": -5, "redo": "7g7f 3c3d", "digits": "12", "empty": ""}
        copy = loads(dumps(record, packed))
        assert contents(copy) == contents(record)
        assert (copy.settings, copy.move_limit, copy.points_rule) == (record.settings, 256, 24)
        assert copy.game().outcome() == record.main.ending


def test_days_spent_on_a_move_survive():
    record = annotated_game()
    record.main.times = [1, -1, 259_200, 2]
    assert contents(loads(dumps(record, packed=True))) == contents(record)


@pytest.mark.parametrize("text", AWKWARD)
def test_names_and_comments_stay_text(text):
    record = annotated_game()
    record.sente = record.main.comments[1] = text
    record.tags.append((text, text))
    assert contents(loads(dumps(record))) == contents(record)
    assert max(len(row.encode()) for row in dumps(record).split("\n")) < 1024


def test_the_sample_of_version_1_opens():
    text = unseal("shogi", VERSION, (SAMPLES / "record-1.txt").read_bytes())
    assert contents(loads(text)) == contents(annotated_game())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "start startpos\nmoves 7g7\n",
        "start startpos\nmoves64 A\n",
        "start startpos\nend sente boredom\n",
        "start startpos\nrules 0 25\n",
        "start startpos\nvariation 1 0\n",
        "start startpos\nvariation 0 1\n",
        "start startpos\nfuture 1\n",
    ],
)
def test_nonsense_is_refused(text):
    with pytest.raises(ShogiError):
        loads(text)


def accepted(parse, data, count):
    """The results for those damaged copies that are not refused with a ShogiError."""
    results = []
    for damaged in mutations(data.encode(), seed=1, count=count):
        try:
            results.append(parse(damaged.decode(errors="replace")))
        except ShogiError as error:
            assert str(error)
    assert 0 < len(results) < count
    return results


@pytest.mark.parametrize("packed", [False, True])
def test_fuzzed_saves_load_or_are_refused(packed):
    def parse(text):
        record = loads(text)
        record.game().outcome()
        return record

    for record in accepted(parse, dumps(annotated_game(), packed), 1500):
        assert contents(loads(dumps(record, True)))[0] == record.start


def test_fuzzed_sfens_are_refused_or_have_cshogis_moves():
    sfen = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"
    for position in accepted(Position, sfen, 3000):
        moves = set(map(format_move, position.legal_moves()))
        if position.king(0) and position.king(1):
            board = cshogi.Board(position.sfen())
            assert moves == set(map(cshogi.move_to_usi, board.legal_moves))


def test_fuzzed_position_lines_are_refused_or_replay():
    line = "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b"
    for game in accepted(parse_position, line, 2000):
        assert parse_position(format_position(game)).sfen() == game.sfen()
