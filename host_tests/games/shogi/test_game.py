"""The rules that end a game, on known cases and against cshogi."""

import random

import cshogi
import pytest
from sample_records import random_game

from tenohira.games.shogi.codes import GOTE, SENTE
from tenohira.games.shogi.game import Game, IllegalMoveError, is_handicap
from tenohira.games.shogi.handicaps import HANDICAPS, handicap_of, handicap_sfen
from tenohira.games.shogi.position import IN_CHECK
from tenohira.games.shogi.sfen import START_SFEN, ShogiError, format_move, parse_move
from tenohira.games.shogi.usi_line import format_position, parse_position

SHUFFLE = " 5i5h 5a5b 5h5i 5b5a"
ENTERED = "4K4/+P+P+P+P1+P+P+P+P/R7B/9/9/9/9/9/4k4 b "
GOTE_ENTERED = "4K4/9/9/9/9/9/r7b/+p+p+p+p1+p+p+p+p/4k4 w "


def outcomes(line):
    whole = parse_position(line)
    game, found = Game(whole.start), []
    for move in whole.moves:
        game.push(move)
        found.append(game.outcome())
    return found


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("startpos moves" + SHUFFLE * 3, (None, "repetition")),
        ("startpos moves 7g7f 3c3d" + SHUFFLE * 3, (None, "repetition")),
        (
            "8k/9/9/9/9/9/9/9/K6R1 b - 1 moves" + " 2i1i 1a2a 1i2i 2a1a" * 3,
            (GOTE, "perpetual-check"),
        ),
        # The game starts in check, and the checker makes the last move.
        (
            "8k/9/9/9/9/9/9/9/K7R w - 1 moves" + " 1a2a 1i2i 2a1a 2i1i" * 3,
            (GOTE, "perpetual-check"),
        ),
        (
            "k6r1/9/9/9/9/9/9/9/8K w - 1 moves" + " 2a1a 1i2i 1a2a 2i1i" * 3,
            (SENTE, "perpetual-check"),
        ),
        # One quiet move between the first occurrence and the fourth makes it a draw.
        (
            "8k/9/9/9/9/9/9/9/K6R1 b - 1 moves 2i3i 1a1b 3i2i 1b1a" + " 2i1i 1a2a 1i2i 2a1a" * 2,
            (None, "repetition"),
        ),
        ("4k4/9/4G4/9/9/9/9/9/4K4 b G 1 moves G*5b", (SENTE, "checkmate")),
        ("8k/9/9/7G1/9/9/9/9/K5R2 b - 1 moves 2d2c 1a2a 2c1c 2a1a 3i2i", (SENTE, "no-legal-move")),
    ],
)
def test_the_board_ends_the_game_at_the_last_move_and_not_before(line, outcome):
    found = outcomes(line)
    assert found == [None] * (len(found) - 1) + [outcome]


def test_repetition_counts_at_any_distance():
    out = " 2h3h 8b7b 3h4h 7b6b 4h5h 6b5b 5h6h 5b4b 6h7h 4b3b 7h2h 3b8b"
    found = outcomes("startpos moves" + out + SHUFFLE + out)
    assert found == [None] * 27 + [(None, "repetition")]


def test_equal_keys_are_not_taken_for_equal_positions():
    moves = "2h3h 8b7b 3h4h 7b6b 4h5h 6b5b 5h6h 5b4b 6h7h 4b3b 1g1f 1c1d 9g9f 9c9d"
    game = parse_position("startpos moves " + moves)
    final = game.sfen()
    for ply in range(len(game.keys)):
        game.keys[ply] = game.start_key & ~IN_CHECK
    assert game.outcome() is None
    assert game.sfen() == final


def test_random_games_end_as_a_plain_count_of_cshogi_positions_says():
    reasons = set()
    for seed in range(150):
        chance = random.Random(seed)
        start = "8k/9/9/9/9/9/9/9/K6R1 b - 1" if seed % 2 else "7gk/9/7GG/9/9/9/9/9/K8 b - 1"
        board, game = cshogi.Board(start), Game(start)
        history, checks, played = [start[:-2]], [], []
        while not game.outcome() and len(played) < 60:
            legal = sorted(cshogi.move_to_usi(move) for move in board.legal_moves)
            back = played[-2][2:4] + played[-2][:2] if len(played) > 1 else None
            move = back if back in legal and chance.random() < 0.8 else chance.choice(legal)
            played.append(move)
            board.push_usi(move)
            game.push(parse_move(move))
            history.append(board.sfen().rsplit(" ", 1)[0])
            checks.append(board.is_check())

            expected = None
            if not list(board.legal_moves):
                expected = 1 - board.turn, "checkmate" if board.is_check() else "no-legal-move"
            elif history.count(history[-1]) == 4:
                first = history.index(history[-1])
                expected = None, "repetition"
                for side in (SENTE, GOTE):
                    if all(checks[ply] for ply in range(first, len(checks)) if ply % 2 == side):
                        expected = 1 - side, "perpetual-check"
            assert game.outcome() == expected, played
            reasons.add(expected and expected[1])
    assert reasons >= {"checkmate", "repetition"}


@pytest.mark.parametrize(
    ("sfen", "rule", "outcome"),
    [
        (ENTERED + "2G2S2N2LPrb2g2s2n2l9p", 27, (GOTE, "foul")),
        (ENTERED + "2G2S2N2L2Prb2g2s2n2l8p", 27, (SENTE, "declaration")),
        (GOTE_ENTERED + "2g2s2n2lp", 27, (GOTE, "declaration")),
        (GOTE_ENTERED + "2g2s2n2l", 27, (SENTE, "foul")),
        (ENTERED + "2G2S2N2L5P", 24, (SENTE, "declaration")),
        (ENTERED + "2G2S2N2L4P", 24, (None, "impasse")),
        (ENTERED + "2G2S2N", 24, (None, "impasse")),
        (ENTERED + "2G2SN", 24, (GOTE, "foul")),
        (START_SFEN, 27, (GOTE, "foul")),
    ],
)
def test_declaration(sfen, rule, outcome):
    game = Game(sfen, points_rule=rule)
    if rule == 27:
        assert game.can_declare() == cshogi.Board(game.sfen()).is_nyugyoku()
    assert game.outcome() is None
    game.declare()
    assert game.outcome() == outcome


@pytest.mark.parametrize(
    ("hands", "rule", "winner"),
    [
        ("2G2S2N2LPrb2g2s2n2l9p", 27, GOTE),
        ("2G2S2N2L2Prb2g2s2n2l8p", 27, SENTE),
        ("2G2S2N2L4Prb2g2s2n2l6p", 24, None),
        ("2G2S2N2L5Prb2g2s2n2l5p", 24, SENTE),
        ("2G2SNrb2g2s3n4l10p", 24, GOTE),
    ],
)
def test_impasse_count(hands, rule, winner):
    game = Game(ENTERED + hands, points_rule=rule)
    assert game.kings_entered()
    game.agree_impasse()
    assert game.outcome() == (winner, "impasse")


@pytest.mark.parametrize("row", HANDICAPS[1:], ids=lambda row: row[0])
def test_a_handicap_giver_moves_first_and_is_credited_with_the_pieces(row):
    game = Game(handicap_sfen(row[0]))
    assert (game.first_side, game.points(SENTE), game.points(GOTE)) == (GOTE, 27, 27)
    assert handicap_of(game.start) is row
    assert is_handicap(game.start)
    assert not game.kings_entered()
    assert game.points_to_declare(SENTE) == 28
    assert game.points_to_declare(GOTE) == game.position.points(GOTE)


def test_endings_off_the_board_yield_to_the_board_and_to_undo():
    game = Game("4k4/9/4G4/9/9/9/9/9/4K4 b G 1", move_limit=1)
    game.resign(SENTE)
    assert game.outcome() == (GOTE, "resignation")
    game.push(parse_move("5i5h"))
    assert game.outcome() == (None, "move-limit")
    game.lose_on_time(GOTE)
    assert game.outcome() == (SENTE, "time")
    assert format_move(game.pop()) == "5i5h"
    assert game.outcome() is None
    game.push(parse_move("G*5b"))
    game.resign(SENTE)
    assert game.outcome() == (SENTE, "checkmate")


def test_real_games_replay_and_rewind(shared_data):
    for moves in (shared_data / "games.txt").read_text().splitlines()[::8]:
        line = "position startpos moves " + moves
        game, board = parse_position(line), cshogi.Board()
        board.set_position(line.removeprefix("position "))
        assert (game.sfen(), format_position(game)) == (board.sfen(), line)
        game.rewind(0)
        assert (game.sfen(), len(game.keys)) == (START_SFEN, 0)


@pytest.mark.parametrize("plies", [0, 7, 399])
def test_rewinding_far_or_near_gives_the_earlier_game(plies):
    game = random_game(1, 400)
    earlier = Game(moves=game.moves[:plies])
    game.rewind(plies)
    assert (game.sfen(), game.keys) == (earlier.sfen(), earlier.keys)


@pytest.mark.parametrize("move", [0, 1, 0x7FFF, 0xFFFF, parse_move("7g7e")])
def test_an_illegal_move_changes_nothing(move):
    game = Game()
    with pytest.raises(IllegalMoveError, match="move 1"):
        game.push(move)
    assert game.sfen() == START_SFEN


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "expected 'startpos'"),
        ("position startpos 7g7f", "expected 'startpos'"),
        ("position sfen 9/9 b - 1", "2 ranks"),
        ("startpos moves 7g7f 7g7f", "move 2, 7g7f, is illegal"),
        ("startpos moves 7g7f x", "move 2: 'x' is no USI move"),
    ],
)
def test_a_bad_position_line_is_explained(line, message):
    with pytest.raises(ShogiError, match=message):
        parse_position(line)
