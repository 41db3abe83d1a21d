"""What the board explains: refused moves, held pieces, and pieces that hang."""

import random

import cshogi
import pytest
from shogi_player import DOT, ShogiPlayer

from tenohira.games.shogi import codes
from tenohira.games.shogi.playing.hanging import hanging_pieces
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.reach import refusal
from tenohira.games.shogi.sfen import START_SFEN, format_square, parse_square
from tenohira_tools.soak.inspection import check_screen

VIOLET, ORANGE = (138, 43, 200), (232, 96, 16)
DROPS = "7lk/7p1/7G1/9/9/9/4P4/9/4K4 b NLP 1"
PINNED = "4r3k/9/9/9/9/9/9/4G4/4K4 b P 1"
CHECKED = "4r3k/9/9/9/9/9/9/3G5/4K4 b P 1"
SQUARES = [file + rank for file in "123456789" for rank in "abcdefghi"]


def random_positions(games):
    choices = random.Random(1)
    for _ in range(games):
        board = cshogi.Board()
        for ply in range(160):
            if moves := list(board.legal_moves):
                board.push(choices.choice(moves))
                if ply % 16 == 15 or board.is_check():
                    yield board


def hold(player, place):
    player.press(*player.locate(place))
    player.wait(700)


@pytest.mark.parametrize(
    ("sfen", "taps", "reason", "at_fault"),
    [
        (DROPS, "P* 5d", "two-pawns", "5g"),
        (DROPS, "P* 1b", "pawn-drop-mate", "1b"),
        (DROPS, "L* 9a", "dead-piece", "9a"),
        (DROPS, "N* 9b", "dead-piece", "9b"),
        (DROPS, "N* 2b", "cannot-reach", "2b"),
        (PINNED, "5h 4h", "king-in-check", "5a"),
        (CHECKED, "P* 9e", "king-in-check", "5a"),
        (CHECKED, "5i 5h", "king-in-check", "5a"),
        (START_SFEN, "7g 7e", "cannot-reach", "7e"),
        (START_SFEN, "8h 2b", "cannot-reach", "7g"),
    ],
)
def test_a_refused_move_is_explained_until_the_next_tap(sfen, taps, reason, at_fault):
    with ShogiPlayer(sfen=sfen, opponent="human") as player:
        for language in ("en", "ja"):
            player.speak(language)
            player.taps(taps)
            assert (player.state()["refusal"], player.moves) == (reason, [])
            assert player.marked(VIOLET) == {at_fault} and player.play.status.remark
            check_screen(player)
            player.tap("9e")
            assert player.state()["refusal"] is None
            assert not (player.marked(VIOLET) or player.play.status.remark)


def test_a_tap_that_cancels_is_quiet_but_a_drag_to_the_same_square_is_not():
    with ShogiPlayer(opponent="human") as player:
        before = player.pixels()
        for taps in ("7g 7g", "7g 2e", "7g 2g 2g", "3c", "5e"):
            player.taps(taps)
            assert player.state()["refusal"] is None and player.pixels() == before, taps
        player.drag(*player.locate("7g"), *player.locate("2e"))
        assert player.state()["refusal"] == "cannot-reach"


def test_every_illegal_move_has_the_reason_that_cshogi_bears_out():
    reasons = set()
    for board in random_positions(3):
        position = Position(board.sfen())
        legal = {cshogi.move_to_usi(move)[:4] for move in board.legal_moves}
        own = [at for at in SQUARES if position.board[parse_square(at)] & 16 << position.side]
        held = [kind for kind in range(8) if position.hands[position.side * 8 + kind]]
        origins = {at: parse_square(at) for at in own} | {"KPLNSBRG"[k] + "*": k for k in held}
        for name, origin in origins.items():
            for target in SQUARES:
                reason, at_fault = refusal(position, origin, parse_square(target))
                # With nothing else against a move, only a pawn's mate is left.
                if name + target in legal:
                    assert reason == "pawn-drop-mate", (board.sfen(), name, target)
                elif reason == "pawn-drop-mate":
                    king = position.king(position.side ^ 1)
                    assert name == "P*" and abs(king - at_fault[0]) == codes.ROW
                reasons.add(reason)
    assert len(reasons) == 5


def test_a_held_piece_shows_its_name_and_moves():
    with ShogiPlayer(sfen="4k4/9/4s4/3p5/9/9/9/9/4K4 b Nb 1", opponent="human") as player:
        hold(player, "5c")
        player.release()
        assert "Silver" in player.play.status.remark
        assert player.marked(DOT) == {"4b", "6b", "5d", "4d"}
        hold(player, "N*")
        assert "Knight" in player.play.status.remark
        player.release()
        player.tap("5e")
        assert player.moves == ["N*5e"]


def test_a_held_piece_on_the_first_rank_reaches_into_no_hand():
    with ShogiPlayer(sfen="1r2k4/1p7/9/9/9/9/9/9/4K4 b nsb 1", opponent="human") as player:
        hold(player, "5a")
        assert player.marked(DOT) == {"6a", "4a", "6b", "5b", "4b"}
        player.release()
        player.run("tap 1e")
        hold(player, "8a")
        assert player.marked(DOT) == {"9a", "7a", "6a"}
        assert not any(player.play.board._marks[:16])


def test_a_slow_tap_still_takes_a_piece():
    with ShogiPlayer(sfen="4k4/9/9/9/4p4/4P4/9/9/4K4 b - 1", opponent="human") as player:
        for square in ("5f", "5e"):
            hold(player, square)
            player.release()
        assert player.moves == ["5f5e"] and not player.play.status.remark


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_piece_has_a_name_that_fits(language):
    with ShogiPlayer(sfen="k8/9/9/9/plnsbrg2/+P+L+N+S+B+R3/9/9/9 b - 1", level="1") as player:
        player.speak(language)
        names = set()
        for square in ["9a", "3e", *(file + rank for file in "987654" for rank in "ef")]:
            hold(player, square)
            names.add(player.play.status.remark)
            check_screen(player)
            player.release()
            player.tap("1i")
        assert len(names - {""}) == 14


def test_hanging_pieces_are_marked_only_by_choice():
    sfen = "k3r4/9/9/8l/4S3P/6p1G/6P2/9/4K4 b - 1"
    with ShogiPlayer(sfen=sfen, opponent="human") as player:
        assert player.marked(ORANGE) == set()
        player.settings("look", hanging="Marked")
        assert player.marked(ORANGE) == {"5e", "3g"}  # the gold guards the pawn on 1e
        assert player.state()["sfen"] == sfen


def test_the_hanging_pieces_are_those_that_cshogi_finds():
    found = 0
    for board in random_positions(10):
        expected = set()
        if not board.is_check():
            board.push_pass()
            for move in filter(cshogi.move_cap, board.legal_moves):
                board.push(move)
                if cshogi.move_to(move) not in map(cshogi.move_to, board.legal_moves):
                    expected.add(cshogi.move_to_usi(move)[2:4])
                board.pop()
            board.pop_pass()
        position = Position(board.sfen())
        key = position.key()
        assert set(map(format_square, hanging_pieces(position))) == expected
        assert position.key() == key
        found += len(expected)
    assert found > 50
