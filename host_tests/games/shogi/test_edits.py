"""Edits of a record where it lies, against the same edits of the whole record in memory."""

import random

import pytest
from sample_records import annotated_game, club_game, contents

from tenohira.games.shogi.records.amending import amend
from tenohira.games.shogi.records.library import Library
from tenohira.games.shogi.records.record import Record
from tenohira.games.shogi.studying import edits
from tenohira.games.shogi.studying.study import TRIAL, Study


def paths(record):
    """Each run of moves from the start that the record has, with its comment."""
    found, runs = {}, []
    for line in record.lines:
        runs.append((runs[line.parent][: line.ply] if runs else ()) + tuple(line.moves))
        for ply in range(line.ply + (line is not record.main), len(runs[-1]) + 1):
            assert runs[-1][:ply] not in found
            found[runs[-1][:ply]] = line.comments.get(ply, "")
    return found


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_change_what_they_should_and_nothing_else(tmp_path, seed):
    dice, library = random.Random(seed), Library(str(tmp_path))
    record = (annotated_game(), club_game(1, 4), Record())[seed % 3]
    for each in (club_game(0), record, club_game(2)):
        library.add(each)
    expected, names, settings = paths(record), [record.sente, record.gote], dict(record.settings)

    def opened():
        path, offset, length = library.find(2).span
        file = open(path, "rb")  # noqa: SIM115
        file.seek(offset)
        return file, length

    study = Study(*opened())
    for _ in range(60):
        study.go_to(dice.randrange(len(study.moves) + 1))
        if study.choices():
            study.follow(dice.choice(study.choices()))
        span, kind = library.find(2).span, dice.randrange(6)
        text = dice.choice(["", "a\\n\tb\n+c", "長い" * 130])
        if kind == 0:
            names = [text[:5], dice.choice(["", "Ben"])]
            edit = edits.set_names(study, names)
        elif kind in (1, 2) and (study.ply > study.branch_ply or not study.line):
            expected[tuple(study.game.moves)] = text
            edit = edits.set_comment(study, text)
        elif kind == 3 and study.line:
            gone = tuple(study.moves[: study.branch_ply + 1])
            if any(
                line.parent == study.line and line.ply == study.branch_ply for line in record.lines
            ):
                continue
            expected = {run: note for run, note in expected.items() if run[: len(gone)] != gone}
            edit = edits.drop_variation(study, span[0])
        else:
            for _ in range(dice.randrange(1, 4)):
                study.play(dice.choice(sorted(study.game.position.legal_moves())[:3]))
                expected.setdefault(tuple(study.game.moves), "")
            if study.line != TRIAL:
                continue
            edit = edits.keep_trial(study)
        study.stream.close()
        amend(span, edit, names)
        study.reopen(*opened())
        if study.line == TRIAL:
            study.leave()
        record = library.load(library.find(2))
        assert (paths(record), record.settings, study.names) == (expected, settings, names)
    study.stream.close()
    assert contents(library.load(library.find(3))) == contents(club_game(2))
