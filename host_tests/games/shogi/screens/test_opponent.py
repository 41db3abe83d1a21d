"""How the computer uses its time on the play screen."""

import pytest
from shogi_player import ShogiPlayer

from tenohira.games.shogi.engine.book import book_move
from tenohira.games.shogi.engine.levels import TOP_LEVEL, pico_ms, settings_of
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.sfen import format_move
from tenohira_tools.kernel.backends import use_backend

# Gote is to move, far from any book.
MIDDLE_GAME = "ln1g3nl/1r1s1kg2/p1pppsbpp/1p3pp2/7P1/2PPP1P2/PPS2PN1P/2GB1S1R1/LNK1G3L w - 1"


def reply_ms(player):
    start = player.clock.now_us
    player.idle()
    return (player.clock.now_us - start) // 1000


def test_it_opens_from_the_book():
    with ShogiPlayer() as player:
        player.new_game(side="△ Gote", level="Level 10")
        assert reply_ms(player) < 500
        seed = player.play.table.match.seed
        assert player.moves == [format_move(book_move(Game().position, seed))]


def test_the_screen_answers_and_shows_progress_while_it_thinks():
    with ShogiPlayer(sfen=MIDDLE_GAME, level="10") as player:
        player.wait(300)
        early = player.pixels()
        player.wait(1000)
        assert player.pixels() != early
        player.taps("@menu @close")
        assert player.moves == []
        player.tap("@move-now")
        assert len(player.moves) == 1


def test_the_top_level_may_think_longer():
    with ShogiPlayer(sfen=MIDDLE_GAME, level="10") as player:
        player.settings("rules", longer="15 s")
        player.restart()
        player.idle()
        assert player.play.table.opponent.engine.nodes > 1.2 * settings_of(TOP_LEVEL)[0]


def test_a_slow_board_stops_at_three_times_the_picos_time():
    with ShogiPlayer(sfen=MIDDLE_GAME, level="9") as player:
        use_backend("native", on_nodes=lambda nodes: player.clock.spend(nodes * 300))
        assert reply_ms(player) == pytest.approx(3 * pico_ms(9), abs=400)


def test_it_keeps_within_a_short_clock():
    with ShogiPlayer(sfen=MIDDLE_GAME, level="10") as player:
        player.play.table.match.clock.__init__(0, 2)
        with player.running():
            player.play.turns.drop_search()
        assert 1000 < reply_ms(player) < 2000
        assert (len(player.moves), player.ending) == (1, (None, None))


@pytest.mark.parametrize("guessed", [True, False])
def test_thinking_on_the_players_time(guessed):
    with ShogiPlayer(sfen=MIDDLE_GAME, level="10") as player:
        player.settings("rules", ponder="On yours too")
        player.idle()
        opponent = player.play.table.opponent
        player.wait(7000)
        assert opponent.pondering
        expected = format_move(opponent.expected)
        start = player.clock.now_us
        player.move(expected if guessed else next(m for m in ("1g1f", "9g9f") if m != expected))
        assert (player.clock.now_us - start < 1_000_000) == guessed
        assert len(player.moves) == 3
