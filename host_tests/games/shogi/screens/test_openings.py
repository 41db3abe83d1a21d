"""Names in play, the computer's opening, hints from the book, and practice, all by taps."""

import pytest
from shogi_player import ShogiPlayer

from tenohira.games.shogi.engine.repertoire import drills
from tenohira.games.shogi.sfen import format_move
from tenohira_tools.book import plans
from tenohira_tools.cli import main

GOKIGEN = 1  # its row in the list


@pytest.fixture
def player(tmp_path):
    with ShogiPlayer(tmp_path, level="1") as player:
        yield player


def practice(player):
    return player.state()["practice"]


def test_a_name_shows_as_it_appears_and_goes_with_an_undo():
    with ShogiPlayer(opponent="human") as player:
        player.move("7g7f 3c3d 2h6h")
        assert player.status[1] == "▲Fourth-file rook"
        player.move("8b3b")
        assert player.status[1] == "Double ranging rook"
        player.move("5i4h 5a6b")
        assert player.status[1] == "Sente to move"
        assert "third-file-rook" in player.state()["openings"]["gote"]
        player.taps("@undo @undo @undo")
        assert player.state()["openings"]["gote"] == []


@pytest.mark.parametrize("level", ["Level 1", "Level 6"])
def test_the_computer_plays_its_opening_against_moves_of_no_book_and_after_a_restart(
    player, level
):
    player.new_game(level=level, opening="Gokigen central")
    player.move("9g9f 1g1f")
    player.restart()
    player.move("5i6h 4i5h 3i4h 6h7h 5h6h 6h5h 5h6h 6h5h")
    state = player.state()
    assert "gokigen-central-rook" in state["openings"]["gote"]
    assert state["castles"]["gote"] == ["half-mino"]
    player.taps("@menu @resign @yes")
    player.idle()
    player.tap("@rematch")
    assert (player.moves, player.play.table.match.opening) == ([], "gokigen-central-rook")


def test_gokigen_meets_the_rook_pawn_with_its_rook(player):
    player.new_game(level="Level 3", opening="Gokigen central")
    player.move("7g7f 2g2f 2f2e")
    assert player.moves[1::2] == ["3c3d", "5c5d", "8b5b"]


def test_no_opening_is_offered_for_classic_or_a_handicap(player):
    player.taps("@menu @new-game")
    player.choose(opening="Ishida", level="Classic")
    assert "opening" not in player.state()["widgets"]
    player.choose(level="Level 2", handicap="Rook")
    assert "opening" not in player.state()["widgets"]
    player.tap("@start")
    assert player.play.table.match.opening == ""


def test_a_hint_is_the_book_s_until_the_game_leaves_it():
    with ShogiPlayer(opponent="human") as player:
        player.move("7g7f 3c3d 2g2f 5c5d 2f2e")
        player.tap("@hint")
        assert player.play.status.remark == "A move from the book"
        assert not player.play.turns.searching
        player.move("9a9b")
        player.tap("@hint")
        assert player.play.turns.searching and not player.play.status.remark


def test_leaving_the_line_is_corrected_and_counts_once(player):
    player.taps(f"@menu @openings @opening-{GOKIGEN}")
    player.idle()
    player.move("8c8d")
    assert player.status == ("Not ８四歩", "The line is ３四歩")
    player.move("1c1d")
    assert (practice(player)["ply"], practice(player)["slips"]) == (1, 1)
    player.move("3c3d")
    assert practice(player)["ply"] == 3
    player.taps("@back @back")
    assert player.moves == [] and player.state()["screen"] == "shogi"


def test_each_round_takes_another_variation_and_any_recorded_move_is_right(player):
    player.taps(f"@menu @openings @opening-{GOKIGEN}")
    lines, played = plans.drills()[GOKIGEN].lines, []
    for line in lines:  # three replies to the seventh move, and then a choice of one's own
        player.idle()
        player.move(" ".join(map(format_move, line[1::2])))
        assert practice(player)["over"] and player.status[1] == "The end. No slips!"
        played.append(list(player.shell.top.study.game.moves))
        player.tap("@again")
    assert played == lines


def test_play_goes_on_from_a_line_with_the_side_that_was_practised(player):
    player.taps(f"@menu @openings @opening-{GOKIGEN} @side")
    player.move("7g7f 2g2f")
    player.taps("@play @start")
    assert player.moves == ["7g7f", "3c3d", "2g2f", "5c5d"]
    assert player.play.table.match.person() == 0


def test_the_list_has_every_line_of_the_source():
    assert [row[0] for row in drills()] == [drill.english for drill in plans.drills()]


def test_a_pushed_record_is_practised_with_its_variations_from_its_review(tmp_path):
    record, flash = tmp_path / "line.kif", tmp_path / "flash"
    moves = "1 ７六歩(77)\n2 ３四歩(33)+\n3 ２六歩(27)\n\n変化：2手\n2 ８四歩(83)\n3 ６八銀(79)\n"
    record.write_text("手合割：平手\n手数----指手--\n" + moves, "utf-8")
    assert not main(["games", "push", str(record), "--data", str(flash)])
    with ShogiPlayer(flash) as player:
        player.taps("@menu @library @review @menu @practise")
        player.move("7g7f 2g2f")
        assert player.status[1] == "The end. No slips!"
        player.tap("@again")
        player.move("7g7f 2g2f")
        assert player.status == ("Not ２六歩", "The line is ６八銀")
        player.move("7i6h")
        assert player.status[1] == "The end. Slips: 1"
        player.tap("@back")
        assert player.state()["screen"] == "review"
        player.tap("@back")
        assert player.state()["screen"] == "library"
