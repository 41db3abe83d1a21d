"""Stepping through a stored record."""

import random
from io import BytesIO

from sample_records import annotated_game, moves_of

from tenohira.games.shogi.game import Game
from tenohira.games.shogi.records.save_format import dumps
from tenohira.games.shogi.studying.study import TRIAL, Study


def study_of(record):
    text = dumps(record, packed=True).encode()
    stream = BytesIO(b"before\n" + text + b"+the next record\nmoves 1g1f\n")
    stream.seek(7)
    return Study(stream, len(text))


def test_comments_and_the_ending_appear_at_their_moves():
    record = annotated_game()
    study = study_of(record)
    assert study.names == [record.sente, record.gote]
    for ply in range(7):
        study.go_to(ply)
        assert "".join(study.comment()) == record.main.comments.get(ply, "")
        assert study.outcome() == (record.main.ending if ply == 6 else None)


def test_a_long_comment_comes_whole_but_in_short_pieces():
    record = annotated_game()
    record.main.comments[0] = "歩\n\\ " * 2000
    pieces = list(study_of(record).comment())
    assert "".join(pieces) == record.main.comments[0]
    assert max(map(len, pieces)) <= 100


def test_variations_are_entered_and_left():
    study = study_of(annotated_game())
    assert (study.choices(), study.forks()) == ([], [1, 1])
    study.go_to(1)
    choices = study.choices()
    assert [study.next_move(line) for line in choices] == list(moves_of("3c3d 8c8d 8b3b"))
    study.follow(1)
    assert (study.ply, "".join(study.comment())) == (2, "居飛車")
    study.play(moves_of("6g6f")[0])
    assert (study.line, study.moves) == (3, moves_of("7g7f 8c8d 6g6f"))
    study.go_to(1)
    assert (study.line, study.choices()) == (1, choices)
    study.go_to(0)
    assert (study.line, study.moves) == (0, annotated_game().main.moves)


def test_a_line_that_is_tried_leaves_the_record_as_it_was():
    study = study_of(annotated_game())
    study.go_to(2)
    for move in moves_of("2g2f 8c8d"):
        study.play(move)
    assert (study.line, study.ply, study.branch_ply, "".join(study.comment())) == (TRIAL, 4, 2, "")
    study.leave()
    assert (study.line, study.ply, study.moves) == (0, 2, annotated_game().main.moves)


def test_a_random_walk_always_stands_on_the_line_that_it_shows():
    record, chance = annotated_game(), random.Random(1)
    study, visited = study_of(record), set()
    for _ in range(3000):
        action = chance.randrange(5)
        if action == 0:
            study.play(chance.choice(study.game.position.legal_moves()))
        elif action == 1 and study.line:
            study.leave()
        elif study.choices():
            study.follow(chance.choice(study.choices()))
        else:
            study.go_to(study.ply + chance.choice((-3, -1, -1, 1, 1)))
        visited.add(study.line)
        assert study.game.sfen() == Game(record.start, study.moves[: study.ply]).sfen()
        if study.line != TRIAL:
            line = record.lines[study.line]
            assert study.moves[line.ply :] == line.moves
            Game(record.start, study.moves)
    assert visited == {TRIAL, 0, 1, 2, 3}
