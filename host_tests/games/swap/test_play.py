"""The swap puzzle, played by taps in the simulator."""

import shutil
from pathlib import Path

import pytest

from tenohira.games.swap import field
from tenohira.games.swap.game import Game, describe
from tenohira.games.swap.specials import BOMB, STAR
from tenohira_tools.boards import board_names
from tenohira_tools.simulator import Simulator
from tenohira_tools.soak.inspection import check_screen

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def sim():
    with Simulator(game="swap", options={"seed": 1}) as sim:
        sim.idle()
        yield sim


def game(sim):
    return sim.state()["game"]


def tap(sim, *targets):
    """Tap cells by number and widgets by id, then let the pieces come to rest."""
    for target in targets:
        sim.tap(f"@cell-{target}" if isinstance(target, int) else f"@{target}")
    sim.idle()
    return game(sim)


def drag(sim, first, second):
    sim.drag(*sim.locate(f"@cell-{first}"), *sim.locate(f"@cell-{second}"))


def shown_field(sim):
    """The field as read off the panel: each cell must be the exact picture of one kind."""
    image = sim.image()
    return [
        image.crop((x, y, x + 28, y + 28)).tobytes()
        for y in range(64, 288, 28)
        for x in range(8, 232, 28)
    ]


def assert_panel_shows_the_game(sim):
    seen = game(sim)
    kinds = [
        (kind, cell in seen["bombs"], cell in seen["stars"])
        for cell, kind in enumerate("".join(seen["field"]))
    ]
    pairs = set(zip(kinds, shown_field(sim)))
    assert len(pairs) == len(dict(pairs)) == len({picture for _, picture in pairs})
    picture = sim.pixels()
    with sim.running():
        sim.shell.repaint()
    assert sim.pixels() == picture


def test_taps_and_drags_play_the_seeded_game_into_the_next_level(sim):
    twin = Game(1)
    for turn in range(100):
        move = twin.hint()
        twin.swap(*move)
        if turn % 2:
            drag(sim, *move)
        seen = tap(sim) if turn % 2 else tap(sim, *move)
        for key in ("field", "score", "needed", "level"):
            assert seen[key] == describe(twin)[key]
        assert_panel_shows_the_game(sim)
        if twin.level == 2:
            break
    assert seen["level"] == 2


def test_pieces_fall_through_every_height_in_small_steps(sim):
    """A column of three at the top is cleared. Follow the lowest new piece down the panel."""
    assert Game(1).swap(7, 6)[0].cells == [6, 14, 22]
    sim.tap("@cell-7")
    sim.tap("@cell-6")
    ground, feet = sim.image().getpixel((8, 64)), []
    while sim.shell.busy():
        sim.step()
        image = sim.image()
        rows = [y for y in range(64, 148) if image.getpixel((190, y)) != ground]
        feet.append(max(rows, default=63))
    falling = feet[len(feet) - feet[::-1].index(63) - 1 :]
    steps = [after - before for before, after in zip(falling, falling[1:])]
    assert falling[-1] > 135 and min(steps) >= 0 and max(steps) <= 14


def test_a_swap_that_clears_nothing_slides_back(sim):
    before, picture = game(sim), shown_field(sim)
    drag(sim, 0, 1)
    assert shown_field(sim) != picture
    after = tap(sim)
    assert (after["field"], after["score"], shown_field(sim)) == (before["field"], 0, picture)


def test_selection(sim):
    assert tap(sim, 7)["selected"] == 7
    assert tap(sim, 8)["selected"] == 8
    assert tap(sim, 8)["selected"] is None
    tap(sim, 15)
    drag(sim, 7, 6)
    assert tap(sim)["score"] == 30, "a drag from beside the selection is still a drag"
    sim.drag(220, 100, 238, 100)
    assert not sim.shell.top.busy()


def test_a_swap_made_while_pieces_move_waits_its_turn(sim):
    twin = Game(1)
    for _ in range(2):
        move = twin.hint()
        twin.swap(*move)
        drag(sim, *move)
    assert tap(sim)["field"] == describe(twin)["field"]
    assert_panel_shows_the_game(sim)


def test_running_out_of_moves_deals_again_on_screen(sim):
    twin = Game(1)
    while twin.deals == 1:
        before = bytes(twin.field), twin.random.state, dict(twin.specials)
        move = twin.hint()
        twin.swap(*move)
    screen = sim.shell.top
    screen.game.field[:] = screen.field.cells[:64] = before[0]
    screen.game.random.state = before[1]
    screen.game.specials = before[2]
    screen.field.show_specials(before[2])
    screen.invalidate()
    after = tap(sim, *move)
    assert (after["deals"], after["field"]) == (2, describe(twin)["field"])
    assert_panel_shows_the_game(sim)


def test_specials_are_drawn_in_every_frame_of_a_blast_and_come_back_after_a_power_cut(sim):
    screen = sim.shell.top
    screen.game.specials = {7: BOMB, 13: STAR, 32: BOMB, 0: STAR, 63: BOMB}
    screen.field.show_specials(screen.game.specials)
    screen.invalidate()
    drag(sim, 7, 6)
    while sim.shell.busy():
        sim.step()
        check_screen(sim)
    before = game(sim)
    assert before["score"] > 400 and 63 in before["bombs"] and before["stars"]
    assert_panel_shows_the_game(sim)
    picture = shown_field(sim)
    sim.restart()
    assert (game(sim)["bombs"], shown_field(sim)) == (before["bombs"], picture)


@pytest.mark.parametrize("ms", [8_500, 17_900, 40_000])
def test_a_power_cut_gives_back_under_ten_seconds_for_few_writes(sim, ms, monkeypatch):
    writes, save = [], sim.shell.storage.save
    monkeypatch.setattr(
        sim.shell.storage, "save", lambda *what: writes.append(what) or save(*what)
    )
    drag(sim, 0, 1)
    sim.wait(ms)
    left = game(sim)["time_left"]
    sim.restart()
    assert 0 <= game(sim)["time_left"] - left < 10_000
    assert len(writes) == (60_000 - left) // 9_000


def test_a_hint_comes_after_a_pause_and_goes_with_the_move(sim):
    sim.wait(5000)
    assert game(sim)["hint"] is None
    picture = shown_field(sim)
    sim.wait(1500)
    hint = game(sim)["hint"]
    assert tuple(hint) in field.moves(Game(1).field)
    assert {cell for cell in range(64) if shown_field(sim)[cell] != picture[cell]} == set(hint)
    assert tap(sim, *hint)["hint"] is None


@pytest.mark.parametrize(("opener", "closer"), [("pause", "resume"), ("menu", "close")])
def test_a_pause_stops_the_clock_and_hides_the_field(sim, opener, closer):
    left = tap(sim, opener)["time_left"]
    assert len(set(shown_field(sim)[56:])) == 1
    sim.wait(3000)
    assert left - tap(sim, closer)["time_left"] < 300
    assert_panel_shows_the_game(sim)
    sim.wait(1000)
    assert left - game(sim)["time_left"] > 900


def test_the_end_of_time_records_the_score_once(sim):
    tap(sim, 7, 6)
    sim.wait(61_000)
    assert sim.state()["over"] and game(sim)["best"] == [30]
    assert sim.state()["widgets"] == ["menu", "scores", "again"]
    sim.restart()
    assert sim.state()["over"]
    fresh = tap(sim, "again")
    assert (fresh["score"], fresh["best"], sim.state()["over"]) == (0, [30], False)


def test_an_untimed_game_has_no_clock_and_its_own_table(sim):
    tap(sim, "menu", "new-untimed")
    score = tap(sim, *tap(sim, "hint")["hint"])["score"]
    sim.wait(2000)
    assert game(sim)["time_left"] == 60_000
    assert tap(sim, "menu", "new-untimed", "no")["score"] == score > 0
    assert tap(sim, "menu", "new-untimed", "yes")["best"] == [score]
    assert tap(sim, "menu", "new-game")["best"] == []


def test_a_resumed_game_waits_for_a_touch(sim):
    before = tap(sim, 7, 6)
    sim.restart()
    resumed = game(sim)
    assert (resumed["field"], resumed["score"]) == (before["field"], 30)
    sim.wait(2000)
    assert game(sim) == resumed
    tap(sim, 0)
    sim.wait(1000)
    assert game(sim)["time_left"] < resumed["time_left"] - 900


def test_leaving_in_mid_fall_keeps_the_whole_move(sim):
    drag(sim, 7, 6)
    sim.shut_down()
    sim.restart()
    assert game(sim)["score"] == 30
    assert_panel_shows_the_game(sim)


def test_any_rectangle_of_the_field_repaints_the_same(sim):
    picture = sim.pixels()
    for box in ((9, 70, 31, 40), (3, 60, 100, 9), (200, 250, 37, 60), (35, 91, 2, 2)):
        with sim.running():
            sim.shell.canvas.invalidate(*box)
            sim.shell.flush()
        assert sim.pixels() == picture


def test_a_game_and_scores_of_version_1_keep_their_rules_and_their_own_table(tmp_path):
    (tmp_path / "data").mkdir()
    for name in ("swap", "swap-scores"):
        shutil.copy(SAMPLES / f"{name}-1.txt", tmp_path / "data" / f"{name}.txt")
    with Simulator(data=tmp_path, game="swap") as sim:
        assert (game(sim)["score"], game(sim)["best"]) == (30, [30])
        tap(sim, *sim.shell.top.game.hint())
        sim.restart()
        score = game(sim)["score"]
        assert game(sim)["old_rules"] and score > 30
        tap(sim, "menu", "new-game", "yes")
        sim.restart()
        seen = game(sim)
        assert (seen["old_rules"], seen["best"], seen["old_best"]) == (False, [], [score, 30])
        tap(sim, "scores", "old-rules")
        texts = [getattr(widget, "text", "") for widget in sim.shell.top.widgets]
        assert {"Under the old rules", "30", str(score)} <= set(texts)


def test_version_2_still_loads(tmp_path):
    (tmp_path / "data").mkdir()
    for name in ("swap", "swap-scores"):
        shutil.copy(SAMPLES / f"{name}-2.txt", tmp_path / "data" / f"{name}.txt")
    with Simulator(data=tmp_path, game="swap") as sim:
        seen = game(sim)
        assert (seen["bombs"], seen["stars"], seen["old_rules"]) == ([9], [40], False)
        assert (seen["best"], seen["old_best"]) == ([500], [30])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"level": "0"}, "1 to 97"),
        ({"level": "x"}, "1 to 97"),
        ({"opponent": "human"}, "no --opp"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        Simulator(game="swap", options=options)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_help_is_two_screens(sim, language):
    with sim.running():
        sim.shell.change("language", language)
    tap(sim, "menu", "help")
    assert sim.state()["pages"] == 2


@pytest.mark.parametrize("board", [name for name in board_names() if name != "unix"])
def test_the_art_fits_the_buffers_of_every_board(board):
    with Simulator(board=board, game="swap", options={"seed": 1}) as sim:
        assert tap(sim, 7, 6)["score"] == 30
        assert_panel_shows_the_game(sim)
