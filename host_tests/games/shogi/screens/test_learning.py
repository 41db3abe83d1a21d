"""The lessons by taps, and their offer to a newcomer."""

import shutil
from pathlib import Path

import pytest
from shogi_player import ShogiPlayer

from tenohira.games.shogi.sfen import format_move
from tenohira.games.shogi.studying.lessons import Course
from tenohira.shell.calibration import CROSSES
from tenohira_tools.simulator import Simulator
from tenohira_tools.soak.inspection import check_screen

SAMPLES = Path(__file__).parent / "learner-1"


def lesson(player):
    return player.state()["lesson"]


def test_every_lesson_can_be_finished_by_taps_and_stays_finished():
    course = Course(0)
    with ShogiPlayer(seed=1) as player:
        player.taps("@menu @lessons")
        for number in range(course.count):
            player.tap(f"@lesson-{number}")  # the list has turned to it by itself
            for index in range(len(course.outline(number)[1])):
                step, turn = course.step(number, index), 0
                while step.is_task and not lesson(player)["solved"]:
                    move = step.hint(turn)
                    player.move(format_move(move))
                    assert player.state()["refusal"] is None
                    turn = step.answer(turn, move)[1]
                    assert lesson(player)["solved"] == (turn == 0), step.text
                player.tap("@next")
        player.restart()
        assert player.moves == [] and player.state()["sfen"].startswith("lnsgkgsnl")
        player.taps("@menu @lessons")
        assert set("".join(player.state()["lessons"].values())) == {"1"}


@pytest.mark.parametrize(("language", "landscape"), [("en", True), ("ja", False)])
def test_a_wrong_try_is_answered_and_taken_back(language, landscape):
    with ShogiPlayer(seed=1) as player:
        if landscape:
            player.settings("look", landscape="Landscape")
        player.speak(language)
        player.taps("@menu @lessons")
        check_screen(player)
        player.taps("@lesson-1 @next @next")
        asked = lesson(player)
        player.move("5f5e")
        before = lesson(player)
        player.move("3g3f")
        check_screen(player)
        assert lesson(player)["sfen"] == before["sfen"] and not lesson(player)["solved"]
        assert lesson(player)["text"] == Course(language == "ja").step(1, 2).advice()
        player.taps("7g 7e")
        assert player.state()["refusal"] == "cannot-reach"
        player.tap("@hint")
        assert lesson(player)["text"] == asked["text"]
        player.move("7g7f")
        check_screen(player)
        player.tap("@back")
        assert player.state()["lessons"]["pawn"] == "010"


def test_stored_progress_opens_at_the_first_task_left_and_keeps_what_it_does_not_know(tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "data")
    with ShogiPlayer(tmp_path, seed=1) as player:
        player.taps("@menu @lessons @lesson-1")
        assert (lesson(player)["id"], lesson(player)["step"]) == ("pawn", 2)
        player.move("7g7f 5f5e")
    stored = (tmp_path / "data/shogi-lessons.txt").read_text()
    assert stored.splitlines()[1:] == ["first-move 11", "no-longer-there 1", "pawn 110"]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_first_start_offers_the_lessons_and_in_english_the_letters(language):
    with Simulator(first_run=True) as sim:
        sim.run("tap @cross\n" * len(CROSSES) + f"tap @{language}\ntap @done\ntap @shogi")
        check_screen(sim)
        assert ("letters" in sim.state()["widgets"]) == (language == "en")
        if language == "en":
            sim.tap("@letters")
            check_screen(sim)
        sim.tap("@lessons")
        assert sim.state()["screen"] == "lessons"
        sim.restart()
        assert "lessons" not in sim.state()["widgets"]
        preferences = sim.shell.screens[0].table.preferences
        assert preferences["letters"] == preferences["western"] == (language == "en")


def test_the_offer_blocks_no_move_and_spares_stored_settings(tmp_path):
    with ShogiPlayer() as player:
        assert "lessons" in player.state()["widgets"]
        player.tap("7g")
        assert "lessons" not in player.state()["widgets"]
        check_screen(player)
        player.tap("7f")
        assert player.moves[0] == "7g7f"
    (tmp_path / "data").mkdir()
    settings = Path(
        shutil.copy(SAMPLES.with_name("samples") / "shogi-settings.txt", tmp_path / "data")
    )
    before = settings.read_bytes()
    with ShogiPlayer(tmp_path) as player:
        assert "letters" not in player.state()["widgets"]
    assert settings.read_bytes() == before
