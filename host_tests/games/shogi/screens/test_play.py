"""Playing by stylus, through the chip models of the simulator. cshogi is the referee."""

import random

import cshogi
import pytest
from shogi_player import BLUE, DOT, FULL_HAND, GREEN, MATE_IN_ONE, RED, ShogiPlayer, legal_moves

from tenohira.games.shogi.handicaps import HANDICAPS, handicap_sfen

PROMOTIONS = "k8/6P2/9/2P1G4/9/9/9/9/4K4 b - 1"


@pytest.mark.parametrize("landscape", [False, True])
def test_a_whole_game_against_the_computer(landscape):
    choices, referee = random.Random(4), cshogi.Board()
    with ShogiPlayer(seed=4, level="3") as player:
        if landscape:
            player.settings("look", landscape="Landscape", letters="Letters")
            player.taps("@flip")
        while not (state := player.state())["over"]:
            legal = legal_moves(referee.sfen())
            move = choices.choice(
                [each for each in legal if each[1] == "*" or "+" in each] or legal
            )
            player.move(move)
            played = player.moves[len(referee.history) :]
            assert played[0] == move
            for usi in played:
                assert usi in legal_moves(referee.sfen())
                referee.push_usi(usi)
            assert len(referee.history) % 6 or player.shows_what_a_full_repaint_would()
        assert state["sfen"] == referee.sfen()
        assert (state["screen"], *player.ending) == ("shogi", "gote", "checkmate")
        assert referee.is_game_over()
        assert player.status[1] == "You lose: checkmate"
    assert any("*" in move for move in state["moves"])
    assert any("+" in move for move in state["moves"])


def test_a_selection_shows_its_frame_and_exactly_its_legal_targets():
    sfen = "4k4/9/9/9/2P6/9/9/7R1/4K4 b NP 1"
    with ShogiPlayer(sfen=sfen) as player:
        for origin in ("2h", "P*", "N*", "5i"):
            player.tap(origin)
            targets = {move[2:4] for move in legal_moves(sfen) if move.startswith(origin)}
            assert player.marked(DOT) == targets
            assert player.marked(RED) == ({origin} if origin[1] != "*" else set())
        player.tap("9a")
        assert (player.marked(RED), player.marked(DOT), player.moves) == (set(), set(), [])


def test_taps_are_taken_when_the_stylus_lifts():
    with ShogiPlayer(opponent="human") as player:
        player.press(*player.locate("7g"))
        assert not player.marked(RED)
        player.release()
        player.press(*player.locate("7e"))
        player.press(*player.locate("7f"))
        assert player.moves == []
        player.release()
        assert player.moves == ["7g7f"]


def test_the_players_move_is_red_and_the_computers_blue():
    with ShogiPlayer(seed=1) as player:
        player.taps("7g 7f")
        assert (player.marked(RED), player.status) == ({"7g", "7f"}, ("1. ▲７六歩", "Thinking…"))
        player.idle()
        reply = player.moves[1]
        assert (player.marked(RED), player.marked(BLUE)) == (set(), {reply[:2], reply[2:]})
        assert player.status[1] == "Your move"


def test_the_progress_bar_leaves_the_tails_of_the_letters_above_it():
    with ShogiPlayer(opponent="human") as player:
        status = player.play.status
        with player.running():
            status.set("gypsy", "jig")
            player.shell.flush()
            status.progress(1, 1)
            player.shell.flush()
        assert player.shows_what_a_full_repaint_would()


def test_only_what_changed_is_repainted():
    with ShogiPlayer(opponent="human") as player:
        before = player.circuit.panel.pixels_written
        player.tap("7g")
        assert 0 < player.circuit.panel.pixels_written - before <= 2 * 26 * 26
        player.move("2e2e 7g7f")
        assert player.circuit.panel.pixels_written - before < 240 * 320 // 4


@pytest.mark.parametrize(
    ("taps", "moves"),
    [
        ("7d 7c @promote", ["7d7c+"]),
        ("7d 7c @no-promote", ["7d7c"]),
        ("3b 3a", ["3b3a+"]),
        ("5d 5c", ["5d5c"]),
        ("5i 5h", ["5i5h"]),
    ],
)
def test_promotion_is_asked_only_where_there_is_a_choice(taps, moves):
    with ShogiPlayer(sfen=PROMOTIONS, opponent="human") as player:
        player.taps(taps)
        assert (player.moves, player.state()["screen"]) == (moves, "shogi")


def test_a_check_may_be_answered_with_a_promotion():
    with ShogiPlayer(sfen="k3r4/5S3/9/9/9/9/9/9/4K4 b - 1", opponent="human") as player:
        player.move("4b5a+")
        assert player.moves == ["4b5a+"]


def test_a_tap_beside_the_promotion_question_calls_the_move_off():
    with ShogiPlayer(sfen=PROMOTIONS, opponent="human") as player:
        player.taps("7d 7c")
        player.tap(200, 240)
        assert (player.moves, player.marked(RED)) == ([], set())


@pytest.mark.parametrize("layout", ["Portrait", "Landscape"])
def test_a_full_hand_is_easy_to_hit_and_a_near_miss_hits_no_button(layout):
    with ShogiPlayer(sfen=FULL_HAND, opponent="human") as player:
        player.settings("look", landscape=layout)
        board = player.play.board
        for kind in range(1, 8):
            x, y, width, height = board.box_of(kind)
            assert min(width, height) >= 22
            corners = [(x + dx, y + dy) for dx in (0, width - 1) for dy in (0, height - 1)]
            assert {board.place_at(*corner) for corner in corners} == {kind}
            plate_x, plate_y, _, _ = board.layout.plates[1]
            assert x + width <= plate_x or y + height <= plate_y
        x, y, _, height = board.box_of(1)
        player.tap(*player.circuit.panel.to_glass(x + 12, y + height + 6))
        player.tap("5e")
        assert player.moves == ["P*5e"]


def test_a_drag_moves_and_a_slipped_tap_does_not():
    with ShogiPlayer(opponent="human") as player:
        x, y = player.locate("7g")
        player.drag(x, y - 8, x, y - 16)
        assert player.moves == []
        player.drag(x, y, *player.locate("7d"))
        assert (player.moves, player.marked(RED)) == ([], set())
        player.drag(x, y, *player.locate("7f"))
        assert player.moves == ["7g7f"]
        assert player.shows_what_a_full_repaint_would()


def test_the_confirm_step_wants_a_third_tap():
    with ShogiPlayer(opponent="human") as player:
        player.settings("rules", confirm="On")
        player.taps("2h 5h 4h")
        assert player.moves == []
        player.tap("4h")
        assert player.moves == ["2h4h"]


def test_undo_goes_back_to_the_players_turn_and_redo_returns():
    with ShogiPlayer(seed=1) as player:
        player.tap("@undo")
        player.move("7g7f 2g2f")
        four = player.moves
        player.taps("@undo @undo")
        assert player.moves == []
        player.restart()
        player.taps("@redo @redo")
        assert (player.moves, "redo" in player.state()["widgets"]) == (four, False)
        player.taps("1g 1f @undo")  # while the computer thinks
        player.idle()
        assert player.moves == four
        player.move("9g9f")
        assert "redo" not in player.state()["widgets"]


def test_flip_turns_the_board_and_is_remembered():
    with ShogiPlayer() as player:
        opposite = player.locate("3c")
        player.tap("@flip")
        player.restart()
        assert player.locate("7g") == opposite


def test_a_mate_ends_the_game_and_undo_reopens_it():
    with ShogiPlayer(sfen=MATE_IN_ONE) as player:
        player.move("G*5b")
        assert player.ending == ("sente", "checkmate")
        assert {"result", "new-game"} <= set(player.state()["widgets"])
        player.taps("5i 5h")
        assert player.moves == ["G*5b"]
        player.tap("@undo")
        assert (player.ending, player.moves) == ((None, None), [])
        assert player.shows_what_a_full_repaint_would()
        player.taps("G* 4b")
        assert player.status[1] == "Check!"


def test_repetition_is_a_draw():
    with ShogiPlayer(opponent="human") as player:
        player.move("5i5h 5a5b 5h5i 5b5a " * 3)
        assert (player.ending, player.status[1]) == ((None, "repetition"), "Draw: repetition")


def test_resigning_and_abandoning_ask_first():
    with ShogiPlayer(seed=1) as player:
        player.move("7g7f")
        player.taps("@menu @resign @no @menu @new-game @start @no @back")
        assert (len(player.moves), player.ending) == (2, (None, None))
        player.taps("@menu @resign @yes")
        assert player.ending == ("gote", "resignation")
        player.taps("@new-game @start")
        assert (player.moves, player.ending) == ([], (None, None))


def test_the_hint_frames_a_winning_capture():
    with ShogiPlayer(sfen="k8/9/9/7r1/9/9/9/9/K6R1 b - 1") as player:
        player.tap("@hint")
        player.idle()
        assert player.marked(GREEN) == {"2i", "2d"}
        assert player.moves == []


def test_the_computer_opens_as_sente_and_the_board_faces_the_player():
    with ShogiPlayer() as player:
        player.new_game(side="△ Gote")
        player.idle()
        assert len(player.moves) == 1
        assert player.locate("5a")[1] > player.locate("5i")[1]


def test_a_handicap_starts_with_the_giver():
    with ShogiPlayer(opponent="human") as player:
        for row in HANDICAPS[1::7]:
            player.new_game(players="Two people", handicap=row[2])
            assert player.state()["sfen"] == handicap_sfen(row[0])
            assert player.status[1] == "Giver to move"
        player.new_game(players="You v CPU")
        player.idle()
        assert len(player.moves) == 1


def test_the_computer_plays_itself_until_it_is_paused():
    with ShogiPlayer() as player:
        player.new_game(players="CPU v CPU", level="Level 4", gote_level="Level 1")
        player.wait(2000)
        player.taps("@menu @pause")
        paused_at = player.moves
        player.wait(2000)
        assert player.moves == paused_at != []
        player.tap("@pause")
        player.idle()
        assert player.ending == ("sente", "checkmate")


@pytest.mark.parametrize(
    ("pawns", "rule", "ending"),
    [
        ("2Prb2g2s2n2l8p", "27 points", ("sente", "declaration")),
        ("Prb2g2s2n2l9p", "27 points", ("gote", "foul")),
        ("2Prb2g2s2n2l8p", "24 points", (None, "impasse")),
    ],
)
def test_a_declaration(pawns, rule, ending):
    sfen = f"4K4/+P+P+P+P1+P+P+P+P/R7B/9/9/9/9/9/4k4 b 2G2S2N2L{pawns} 1"
    with ShogiPlayer(sfen=sfen) as player:
        player.settings("rules", points_rule=rule)
        player.taps("@menu @impasse @declare")
        assert player.ending == ending


def test_entered_kings_show_the_points_and_allow_a_count():
    with ShogiPlayer(sfen="4K4/9/9/9/9/9/9/9/4k4 b 2RB2G2S2N2L9Pb2g2s2n2l9p 1") as player:
        assert player.status[1].startswith("▲32 △22")
        player.taps("@menu @impasse @count")
        assert player.ending == ("sente", "impasse")
    with ShogiPlayer() as player:
        player.taps("@menu @impasse")
        assert player.state()["widgets"] == ["close"]


def test_the_computer_declares_when_it_can():
    sfen = "4K4/9/9/9/9/9/r7b/+p+p+p+p1+p+p+p+p/4k4 w RB2G2S2N2L9P2g2s2n2lp 1"
    with ShogiPlayer(sfen=sfen) as player:
        player.idle()
        assert player.ending == ("gote", "declaration")


def test_turning_the_screen_over_shows_the_same_picture_upside_down():
    with ShogiPlayer(opponent="human") as player:
        upright = player.image()
        player.taps("@menu @settings @turn-over @back")
        assert player.image().rotate(180).tobytes() == upright.tobytes()
        player.move("7g7f")
        assert player.moves == ["7g7f"]
