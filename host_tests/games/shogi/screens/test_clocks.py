"""The three kinds of clock, on the simulator's virtual time."""

import pytest
from shogi_player import ShogiPlayer

from tenohira.games.shogi.playing.clock import Clock
from tenohira.games.shogi.screens.board_view.board_screen import WARNING


def seconds(player):
    return [round(ms / 1000) for ms in player.state()["clock_ms"]]


def let_pass(player, seconds):
    """In strides, which costs less than a turn of the loop every 15 ms."""
    for _ in range(seconds):
        player.clock.spend(985_000)
        player.step()


@pytest.mark.parametrize(
    ("settings", "turns", "shown", "fallen"),
    [
        ((60, 0, 0), [20, 39], 1, False),
        ((60, 0, 0), [20, 40], 0, True),
        ((60, 30, 0), [50, 39], 1, False),
        ((60, 30, 0), [80, 29, 0], 30, False),  # nothing is carried over
        ((60, 30, 0), [80, 30], 0, True),
        ((0, 10, 0), [9, 9, 4], 6, False),
        ((60, 0, 10), [5, 5, 0], 70, False),
        ((60, 0, 10), [60], 0, True),  # the increment comes after the move
        ((0, 0, 0), [9999], 0, False),
    ],
)
def test_what_the_dial_shows(settings, turns, shown, fallen):
    clock = Clock(*settings)
    for spent in turns[:-1]:
        clock.turn_ms = spent * 1000
        assert clock.press(0) == spent
    clock.turn_ms = turns[-1] * 1000
    assert (clock.shown_ms(0, 0), clock.has_fallen(0)) == (shown * 1000, fallen)
    assert clock.shown_ms(1, 0) == (settings[0] or settings[1]) * 1000


def test_sudden_death_warns_and_then_ends_the_game():
    with ShogiPlayer(board="rp2350-touch") as player:
        player.new_game(players="Two people", clock="Sudden death", minutes="1 min")
        let_pass(player, 5)
        player.move("7g7f")
        let_pass(player, 25)
        assert player.play.plates[1].shown[3] != WARNING
        clicks = player.circuit.clicks
        let_pass(player, 30)
        assert player.play.plates[1].shown[3] == WARNING
        assert player.circuit.clicks > clicks
        let_pass(player, 8)
        assert (player.ending, seconds(player)) == (("sente", "time"), [55, 0])


def test_a_flag_that_falls_during_the_promotion_question_stands():
    with ShogiPlayer() as player:
        player.new_game(players="Two people", clock="Byoyomi", minutes="0 min", byoyomi="10 s")
        player.move("7g7f 3c3d")
        player.taps("8h 2b")
        let_pass(player, 11)
        player.tap("@promote")
        assert (len(player.moves), player.ending) == (2, ("gote", "time"))


def test_pause_stops_the_clock_and_undo_returns_the_time():
    with ShogiPlayer() as player:
        player.new_game(players="Two people", clock="Fischer", minutes="5 min", increment="+10 s")
        let_pass(player, 20)
        player.move("7g7f")
        player.taps("@menu @pause")
        let_pass(player, 20)
        assert (seconds(player), player.status[1]) == ([290, 300], "Paused")
        player.tap("@pause")
        let_pass(player, 3)
        assert seconds(player) == [290, 297]
        player.tap("@undo")
        assert seconds(player) == [300, 300]


def test_clocks_survive_a_power_cut_and_wait_for_the_player():
    with ShogiPlayer() as player:
        player.new_game(players="Two people", clock="Byoyomi")
        let_pass(player, 12)
        player.move("7g7f")
        let_pass(player, 40)
        player.restart()
        let_pass(player, 5)
        assert (seconds(player), player.state()["paused"]) == ([588, 570], True)
        player.move("3c3d")
        let_pass(player, 2)
        assert seconds(player) == [586, 570]


def test_the_clocks_stand_still_while_another_position_is_shown():
    with ShogiPlayer() as player:
        player.new_game(players="Two people", clock="Sudden death")
        player.move("7g7f")
        let_pass(player, 20)
        player.taps("@menu @problems @mates-1")
        let_pass(player, 20)
        assert seconds(player) == [600, 580]
