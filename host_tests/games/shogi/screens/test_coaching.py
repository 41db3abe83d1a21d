"""Being coached through a game by stylus: from the result to the marks and the exercises."""

import pytest
from sample_records import LOSES_A_BISHOP, moves_of
from shogi_player import GREEN, RED, ShogiPlayer

from tenohira import files
from tenohira.games.shogi.records.library import LIBRARY_FOLDER, Library
from tenohira.games.shogi.records.record import Record
from tenohira_tools.cli import main
from tenohira_tools.soak.inspection import check_screen


def lose(sim):
    sim.move(LOSES_A_BISHOP)
    sim.taps("@menu @resign @yes")
    sim.idle()


def stored(folder):
    library = Library(f"{folder}/{LIBRARY_FOLDER}")
    return [library.load(entry) for entry in library.entries()]


def analysis(sim):
    return sim.state()["analysis"]


def test_the_result_leads_to_a_rematch_on_the_same_terms():
    with ShogiPlayer() as sim:
        sim.new_game(side="△ Gote", clock="Byoyomi")
        sim.idle()
        old = sim.play.table.match
        sim.taps("@menu @resign @yes")
        sim.idle()
        sim.tap("@rematch")
        sim.idle()
        new = sim.play.table.match
        assert (sim.ending, len(sim.moves)) == ((None, None), 1)
        assert (new.levels, new.clock.byoyomi) == (old.levels, old.clock.byoyomi)
        assert "rematch" not in sim.state()["widgets"]


def test_the_result_leads_to_the_mark_its_reason_and_both_its_lines():
    with ShogiPlayer(opponent="human") as sim:
        lose(sim)
        sim.tap("@analysis")
        sim.idle()
        sim.tap("@mark-0")
        assert sim.status == ("3 ▲６八銀??", "Loses a bishop")
        assert sim.marked(RED) | sim.marked(GREEN) >= {"7i", "6h"}
        sim.taps("@refutation @next")
        assert sim.status == ("4 △８八角成", "Loses a bishop")
        sim.tap("@better")
        assert sim.status[1] == "The better line" and sim.state()["review"]["ply"] == 3
        sim.taps("@back @previous")
        assert sim.status[0] == "1 ▲７六歩"
        sim.speak("ja")
        sim.tap("@next-mark")
        assert sim.status[1] == "角を損します"


def test_the_board_can_be_browsed_while_the_work_goes_on():
    with ShogiPlayer(opponent="human") as sim:
        lose(sim)
        sim.taps("@analysis @graph")
        assert sim.state()["screen"] == "lines" and not analysis(sim)["finished"]
        sim.taps("@previous @next @next")
        sim.idle()
        assert analysis(sim)["finished"] and 2 in analysis(sim)["mistakes"]


def test_it_goes_on_after_a_power_cut_and_stays_with_its_game(tmp_path):
    with ShogiPlayer(tmp_path, opponent="human") as sim:
        lose(sim)
        sim.tap("@analysis")
        sim.wait(3000)
        sim.tap("@stop")
        before = analysis(sim)
        sim.restart()
        sim.taps("@menu @analysis @stop")
        assert len(analysis(sim)["scores"]) == len(before["scores"]) == 7
        sim.tap("@continue")
        sim.idle()
        whole = analysis(sim)
        (tmp_path / "data/shogi-analysis.txt").unlink()
        sim.restart()
        sim.taps("@menu @library @analysis")
        assert analysis(sim) == whole
        sim.taps("@back @list")
        with sim.running():
            assert sim.shell.top._row(3)[1] == "blunder"
    (record,) = stored(tmp_path)
    assert record.main.moves == moves_of(LOSES_A_BISHOP) and len(record.settings["analysis"]) < 99


@pytest.mark.parametrize("writes", range(4))
def test_a_cut_at_any_write_loses_no_game(tmp_path, monkeypatch, writes):
    """The file's rename is the one step that counts, so the power fails just before it."""

    class PowerCut(BaseException):
        pass

    real, left = files.os.replace, iter(range(writes, -1, -1))

    def replace(source, target):
        if not next(left, 1):
            raise PowerCut
        real(source, target)

    with ShogiPlayer(tmp_path, opponent="human") as sim:
        lose(sim)
        with monkeypatch.context() as patch, pytest.raises(PowerCut):
            patch.setattr(files.os, "replace", replace)
            sim.tap("@analysis")
            sim.idle()
            sim.tap("@try-again")
            sim.move("2g2f")
        sim.restart()
        sim.taps("@menu @analysis")
        sim.idle()
        assert analysis(sim)["finished"]
    assert [record.main.moves for record in stored(tmp_path)] == [moves_of(LOSES_A_BISHOP)]


def test_a_mistake_is_tried_again_and_any_good_move_is_right(tmp_path):
    with ShogiPlayer(tmp_path, opponent="human") as sim:
        lose(sim)
        sim.tap("@analysis")
        sim.idle()
        better = analysis(sim)["marks"][0]["better"]
        sim.tap("@try-again")
        sim.move("7i6h")
        assert sim.status[1] == "Loses a bishop"
        sim.tap("@undo")
        sim.move("8h3c+")
        assert sim.state()["exercise"]["failed"]
        sim.tap("@undo")
        sim.move("2g2f" if better != "2g2f" else "6i7h")
        assert sim.state()["exercise"]["solved"] and "as good as" in sim.status[1]
        sim.tap("@back")
        assert analysis(sim)["finished"]
        sim.restart()
        sim.taps("@menu @problems @mistakes")
        assert sim.shell.top.plates[0].shown[1] == "Solved"
        sim.tap("@back")
        assert sim.state()["screen"] == "problem-sets"


def test_an_answer_that_was_shown_solves_nothing():
    with ShogiPlayer(opponent="human") as sim:
        lose(sim)
        sim.tap("@analysis")
        sim.idle()
        better = analysis(sim)["marks"][0]["better"]
        sim.tap("@try-again")
        for before, standing in (("@hint", ""), ("@undo", ""), ("@next @previous", "Solved")):
            sim.taps(before)
            sim.move(better)
            assert sim.status[1].startswith("Right")
            assert sim.shell.top.plates[0].shown[1] == standing


def test_pull_writes_the_analysis_out_and_push_knows_the_game_again(tmp_path, capsys):
    flash, out = tmp_path / "flash", tmp_path / "out"
    with ShogiPlayer(flash, opponent="human") as sim:
        lose(sim)
        sim.tap("@analysis")
        sim.idle()
    assert not main(["games", "pull", "--data", flash, "--out", out, "--format", "kifu"])
    (path,) = out.iterdir()
    assert "大悪手。角を損します。" in path.read_text("utf-8") and "変化：3手" in path.read_text(
        "utf-8"
    )
    assert not main(["games", "push", path, "--data", flash])
    assert len(stored(flash)) == 1


def test_an_analysis_by_a_later_release_is_left_in_its_record(tmp_path):
    record = Record()
    record.main.moves, record.settings["analysis"] = moves_of("7g7f"), "2 whatever"
    Library(f"{tmp_path}/{LIBRARY_FOLDER}").add(record)
    with ShogiPlayer(tmp_path) as sim:
        sim.taps("@menu @library @analysis")
        sim.idle()
        assert analysis(sim)["finished"]
    assert stored(tmp_path)[0].settings["analysis"] == "2 whatever"


@pytest.mark.parametrize(("language", "landscape"), [("en", 1), ("ja", 0)])
def test_every_label_fits_and_nothing_is_left_stale(language, landscape):
    with ShogiPlayer(opponent="human") as sim:
        sim.speak(language)
        with sim.running():
            sim.play.table.preferences["landscape"] = landscape
            sim.play.table.save_preferences()
        sim.restart()
        lose(sim)
        check_screen(sim)
        sim.tap("@analysis")
        for _ in range(6):
            sim.wait(700)
            check_screen(sim)
        tour = "@mark-0 @refutation @better @back @back @try-again @hint @back"
        for name in tour.split():
            sim.idle()
            sim.tap(name)
            check_screen(sim)
            if name == "@mark-0":
                assert "…" not in sim.shell.top.plates[0].shown[1]


@pytest.mark.parametrize("seldom", [True, False])
def test_a_checkpoint_that_finds_no_gap_in_the_heap_is_made_without_the_work(monkeypatch, seldom):
    """The heap is short once or, which is past mending, whenever there is something to save."""
    with ShogiPlayer(opponent="human") as sim:
        lose(sim)
        sim.tap("@analysis")
        coach, failures = sim.shell.top._coach, []
        text = coach.findings.text

        def short_of_heap():
            if not (seldom and failures):
                failures.append(coach._work)
                raise MemoryError
            return text()

        monkeypatch.setattr(coach.findings, "text", short_of_heap)
        coach._saved_at = sim.clock.ticks_add(coach._saved_at, -60_000)
        if seldom:
            sim.idle()
            assert failures and analysis(sim)["finished"] and 2 in analysis(sim)["mistakes"]
        else:
            with sim.running(), pytest.raises(MemoryError):
                for _ in range(1000):
                    coach.advance()
            monkeypatch.undo()
