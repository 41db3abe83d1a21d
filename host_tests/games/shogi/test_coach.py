"""The analyser, its reasons and its stored form. cshogi checks every mate that it claims."""

import json
import random
from pathlib import Path

import cshogi
import pytest
from sample_records import LOSES_A_BISHOP, moves_of

from tenohira import files
from tenohira.games.shogi.coaching import exercises, findings, summary
from tenohira.games.shogi.coaching.analyser import Analyser
from tenohira.games.shogi.coaching.chances import DECIDED, SCALE, chance
from tenohira.games.shogi.coaching.exercises import Exercise, Exercises
from tenohira.games.shogi.coaching.findings import Findings
from tenohira.games.shogi.coaching.probes import Probes
from tenohira.games.shogi.coaching.reasons import _first_gain, _shown
from tenohira.games.shogi.coaching.report import marks_of
from tenohira.games.shogi.coaching.trail import Trail
from tenohira.games.shogi.engine.book import book_moves
from tenohira.games.shogi.engine.driver import PICO_BUFFER_SIZES, Engine
from tenohira.games.shogi.engine.mate import MateSolver
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.sfen import START_SFEN, parse_move
from tenohira.ui.language import set_language
from tenohira_tools.coaching import fitting, scoring

SAMPLES = Path(__file__).parent / "samples"
# Either king is mated by a gold dropped on its head, so only the turn matters.
RACE = "4k4/9/4P4/9/9/9/4p4/9/4K4 b Gg 1"


def probes_of(moves, start=START_SFEN):
    buffers = [bytearray(size) for size in PICO_BUFFER_SIZES]
    return Probes(Trail(Game(start), moves_of(moves)), Engine(buffers), MateSolver(buffers))


def analysed(moves, start=START_SFEN, nodes=8000, book=book_moves):
    set_language("en")
    probes = probes_of(moves, start)
    found = Findings(start, probes.trail.moves)
    list(Analyser(probes, found, book, nodes).work())
    return found, {mark["ply"]: mark for mark in marks_of(found, probes.trail.game.first_side)}


def board_after(moves, start=START_SFEN):
    board = cshogi.Board(start)
    for move in moves:
        assert move in map(cshogi.move_to_usi, board.legal_moves)
        board.push_usi(move)
    return board


def test_the_chance_of_winning_is_the_logistic_curve():
    for score in range(-4400, 4400, 37):
        assert chance(score) == pytest.approx(100 / (1 + 2.718282 ** (-score / SCALE)), abs=0.8)
        assert chance(score) + chance(-score) == 100
    assert (chance(DECIDED), chance(0)) == (100, 50)


def test_a_piece_left_to_be_taken_is_named_and_so_is_the_failure_to_take_it():
    _, marks = analysed("7g7f 3c3d 7i6h 8c8d")
    assert [(mark["ply"], mark["why"]) for mark in marks.values()] == [
        (3, "Loses a bishop"),
        (4, "Misses winning a bishop"),
    ]
    assert marks[3]["refutation"][0] == marks[4]["better"] == "2b8h+"


def test_an_exchange_left_half_done_is_not_called_a_missed_win():
    assert analysed("7g7f 3c3d 8h2b+ 8c8d")[1][4]["why"] == "Does not take back the horse"


def test_mates_are_found_for_both_sides():
    _, marks = analysed("G*1e", RACE)
    assert (marks[1]["why"], marks[1]["grade"]) == ("Misses a mate in 1", "blunder")
    _, marks = analysed("1h1g", "4k4/9/9/9/9/9/4p4/8R/4K4 b g 1")
    assert (marks[1]["why"], marks[1]["refutation"]) == ("Allows a mate in 1", ["G*5h"])


def test_a_mating_move_and_a_book_move_are_never_marked():
    found, marks = analysed("G*5b", RACE)
    assert (list(found.scores), marks) == ([DECIDED, DECIDED], {})
    assert 3 not in analysed(LOSES_A_BISHOP, book=lambda _: [(parse_move("7i6h"), 1)])[1]


@pytest.mark.parametrize(
    ("taken", "gain"),
    [
        ([4, 0, 0], (5, 4, 0, 1)),  # a silver
        ([6, 3, 0, 0], (6, 6, 3, 2)),  # a rook for a knight
        ([5, 5, 0, 0], None),  # an exchange
        ([4, 0], None),  # too soon to tell
        ([4, 0, 0, 7, 0, 0], None),  # given back later
        ([1, 0, 0], None),  # only a pawn
    ],
)
def test_a_gain_counts_only_once_it_has_settled(taken, gain):
    assert _first_gain(taken, 0) == gain


@pytest.mark.parametrize(
    ("line", "plies"), [("7g7f 3c3d 2g2f 2b8h+ 7i8h 8c8d", 5), ("7g7f 3c3d 2g2f 8c8d 8h2b+", 4)]
)
def test_a_line_is_not_cut_in_the_middle_of_an_exchange(line, plies):
    assert len(_shown(probes_of(""), 0, tuple(moves_of(line)))) == plies


def test_work_that_is_dropped_anywhere_goes_on_from_its_text():
    choices, text = random.Random(1), ""
    for _ in range(200):
        probes = probes_of(LOSES_A_BISHOP)
        found = Findings(START_SFEN, probes.trail.moves)
        found.adopt(text)
        if found.finished():
            break
        work = Analyser(probes, found, book_moves, 4000).work()
        for _ in zip(range(choices.randrange(400)), work):
            probes.trail.go(choices.randrange(7))  # as a screen does between slices
        text = found.text()
    assert found.finished() and found.text() == text
    assert found.mark(2).why == (findings.LOSES, 5, 0)


def test_a_stored_analysis_of_version_1_opens_and_a_spoilt_one_does_not():
    text = files.unseal(findings.FILE, 1, (SAMPLES / "shogi-analysis-1.txt").read_bytes())
    moves = moves_of(LOSES_A_BISHOP)
    found = Findings(START_SFEN, moves)
    assert found.adopt(text) and found.finished() and found.text() == text
    assert found.mark(2).refutation[0] == parse_move("2b8h+")
    assert summary.turning_point(found, 0) == 2
    assert summary.accuracy(found, 0, 0) < 70 < summary.accuracy(found, 0, 1)
    assert not Findings(START_SFEN, moves[:-1]).adopt(text)
    for cut in range(len(text.rstrip("="))):
        spoilt = Findings(START_SFEN, moves)
        assert not spoilt.adopt(text[:cut]) or len(spoilt.marks) < len(found.marks)


def test_marks_late_in_a_long_game_are_stored_whole():
    moves = [1] * 300
    found, again = Findings(START_SFEN, moves), Findings(START_SFEN, moves)
    for ply in range(301):
        found.set_score(ply, 0)
    marks = {
        299: (2, (findings.LOSES, 6, 3), (300, 301, 302), (400,)),
        256: (0, (findings.MISSES_MATE, 1, 0), (0x7FFF,), ()),
        7: (1, (0, 0, 0), (5, 6), (7, 8, 9)),
    }
    for ply, mark in marks.items():
        found.add_mark(ply, *mark)
    found.waiting = 0
    assert again.adopt(found.text())
    assert {ply: tuple(vars(again.mark(ply)).values()) for ply in again.marks} == marks
    assert [again.grade(ply) for ply in marks] == [2, 0, 1]


def test_exercises_of_version_1_open_and_the_solved_make_room_first():
    text = files.unseal(exercises.FILE, 1, (SAMPLES / "shogi-exercises-1.txt").read_bytes())
    saved = Exercises(text)
    assert Exercise(saved.rows[0][2:]).played == parse_move("7i6h")
    rows = [saved.rows[0][2:-1] + str(number) for number in range(10, 10 + exercises.MOST)]
    saved.add(rows[:-1])
    saved.mark_solved(5)
    saved.add([rows[-1], rows[0]])
    assert len(saved.rows) == exercises.MOST and saved.rows[0] == text
    assert "1" not in saved.flags() and saved.rows[-1][2:] == rows[0]


def test_a_mistake_that_is_analysed_again_stays_one_exercise():
    sfen = "4k4/9/4G4/9/9/9/9/9/4K4 b G 1"
    saved = Exercises(f"1 G*4b G*5b 100 60 0 0 0 {sfen}")
    again, other = f"G*4b G*5b 100 57 0 0 0 {sfen}", f"G*6b G*5b 100 57 0 0 0 {sfen}"
    saved.add([again, other])
    assert saved.rows == ["1 " + again, "0 " + other]


def test_the_fit_finds_the_scale_of_invented_games():
    import numpy as np

    choices = np.random.default_rng(1)
    scores = choices.normal(0, 900, 3000)
    signs = np.where(choices.random(3000) < 1 / (1 + np.exp(-scores / 700)), 1, -1)
    scale, error = fitting.fit(list((scores * signs).reshape(-1, 1)))
    assert abs(scale - 700) < 3 * error < 150


def test_the_scoring_counts_false_marks_and_real_blunders():
    lost = scoring.losses(["a", "b", "c"], [0, -600, -600, -6000], ["x", "x", "c"])
    assert lost == pytest.approx([23.1, 0, 0], abs=0.1)
    total = scoring.tally({0: 2, 1: 1, 2: 0}, lost, True)
    assert [total[key] for key in ("serious", "false", "real", "found")] == [2, 1, 1, 1]
    assert total["false in professional"] == 2


def test_a_professional_s_opening_and_long_mate_are_not_marked(shared_data):
    opening, mate = map(json.loads, (shared_data / "analysis.jsonl").read_bytes().splitlines()[:2])
    assert analysed(" ".join(opening["moves"][:12]), nodes=22_000)[1] == {}
    found, marks = analysed(" ".join(mate["moves"]), nodes=22_000)
    assert found.scores[85] == DECIDED and not marks.keys() & range(77, 86)


def test_each_line_is_legal_and_each_mate_is_as_long_as_is_said(shared_data):
    moves = json.loads((shared_data / "analysis.jsonl").read_bytes().splitlines()[9])["moves"]
    mates = 0
    for ply, mark in analysed(" ".join(moves), nodes=4000)[1].items():
        better = board_after(moves[: ply - 1] + mark["line"])
        refuted = board_after(moves[:ply] + mark["refutation"])
        assert mark["better"] != moves[ply - 1]
        if "mate" in mark["why"]:
            mates += 1
            is_missed = mark["reason"] == "misses-mate"
            assert not list((better if is_missed else refuted).legal_moves)
            plies = len(mark["line" if is_missed else "refutation"])
            assert mark["why"].endswith(("mate", f"mate in {plies}"))
    assert mates >= 4
