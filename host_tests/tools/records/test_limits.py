"""Fuzzed, oversized and very long records."""

import json
import sys
import tracemalloc

import pytest
from sample_records import annotated_game, club_game, mutations, random_game

from tenohira.games.shogi.records.record import Record, RecordError
from tenohira.games.shogi.records.save_format import dumps
from tenohira.games.shogi.records.save_reader import loads
from tenohira_tools.records import limits
from tenohira_tools.records.formats import read_bytes, write_bytes

FORMATS = ["kifu", "ki2u", "csa", "jkf", "usi"]
PROBLEM = "7nl/7k1/6+Ppp/9/9/9/9/9/9 w RGr12p 1"


@pytest.mark.parametrize("extension", FORMATS)
def test_a_fuzzed_record_is_refused_or_can_be_written_in_any_format(extension):
    problem = Record.from_game(random_game(1, 4, PROBLEM))
    accepted = 0
    for seed, record in enumerate((annotated_game(), problem)):
        for data in mutations(write_bytes(record, extension, []), seed, 400):
            try:
                found = read_bytes(data, [])[0]
            except RecordError as error:
                assert len(str(error).splitlines()) == 1
                continue
            accepted += 1
            write_bytes(found, FORMATS[accepted % len(FORMATS)], [])
            assert loads(dumps(found)).game().moves == found.main.moves
    assert 0 < accepted < 800


def nested_kif(depth):
    rows = ["1 ５八玉(59)", "2 ５二玉(51)"]
    cycle = ["５八玉(59)", "５二玉(51)", "５九玉(58)", "５一玉(52)"]
    for ply in range(2, depth + 2):
        rows += [f"変化：{ply}手", f"{ply} {cycle[(ply - 1) % 4]}", f"{ply + 1} {cycle[ply % 4]}"]
    return "\n".join(rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lambda: "*" * (limits.MAX_FILE_BYTES + 1), "4 MB"),
        (lambda: "\n" * (limits.MAX_LINES + 1), "lines long"),
        (lambda: "startpos moves" + " 5i5h 5a5b 5h5i 5b5a" * 2501, "10,000 moves long"),
        (lambda: ("startpos moves" + " 5i5h 5a5b 5h5i 5b5a" * 2000 + "\n") * 9, "60,000 moves"),
        (lambda: "startpos\n" * 1001, "1,000 games"),
        (lambda: "先手：A\n" + "備考：x\n" * 201, "200 headers"),
        (lambda: nested_kif(limits.MAX_NESTING + 1), "nested 100 deep"),
        (lambda: '{"moves":' + '[{"forks":[' * 50_000, "nested 100 deep"),
        (lambda: "1 ７六歩(77)\n" + "変化：1手\n" * 5001, "5,000 variations"),
        (lambda: json.dumps({"header": {"x": 1}}).replace("1", "1" * 5000), "too long"),
        (lambda: "1 ７六歩(77) (99999999:00/0)", "seconds"),
    ],
)
def test_each_limit_is_named(text, message):
    with pytest.raises(RecordError, match=message):
        read_bytes(text().encode(), [])


def test_a_flood_of_combining_marks_is_only_a_comment():
    marks = "\u0301\u0316" * 500_000  # minutes of work for Unicode normalisation
    (record,) = read_bytes(f"先手：A\n*{marks}".encode(), [])
    assert record.main.comments == {0: marks}


def test_the_deepest_nesting_converts():
    (record,) = read_bytes(nested_kif(limits.MAX_NESTING).encode(), [])
    for extension in ("kif", "ki2", "jkf"):
        warnings = []
        write_bytes(record, extension, warnings)
        assert not warnings


def cost(work):
    """Calls and peak memory. Calls stand in for time, which a busy machine would distort."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += 1

    tracemalloc.start()
    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(None)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return calls, peak


@pytest.mark.parametrize("extension", [*FORMATS, "save"])
def test_work_and_memory_grow_in_step_with_length(extension):
    def convert(record):
        if extension == "save":
            return loads(dumps(record)).game().outcome()
        return write_bytes(record, extension, [])  # which reads it, too

    usual, long = club_game(1, 120), club_game(1, 1200)
    for record in (usual, long):
        record.main.comments = dict.fromkeys(range(len(record.main.moves)), "コメント" * 5)
    convert(usual)
    for small, large in zip(cost(lambda: convert(usual)), cost(lambda: convert(long))):
        assert large < 13 * small
