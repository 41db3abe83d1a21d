"""The event loop: opening and leaving games, resuming, errors and Ctrl-C."""

import sys

import pytest

from tenohira.shell import modules
from tenohira.shell.error_screen import LOG_LIMIT
from tenohira_tools.soak.inspection import check_screen


def raiser(error):
    def fail(*_):
        raise error

    return fail


def test_a_game_is_found_opened_and_released(switch_on):
    sim = switch_on()
    assert sim.state()["widgets"] == ["dice", "settings", "about"]
    sim.run("tap @dice\ntap @roll")
    check_screen(sim)
    assert "tenohira.games.dice.app" in sys.modules
    sim.run("tap @menu\ntap @home")
    assert sim.state()["screen"] == "launcher"
    assert "tenohira.games.dice.app" not in sys.modules
    assert not hasattr(sys.modules["tenohira.games.dice"], "app")


def test_the_launcher_pages_when_there_are_more_than_five_games(switch_on, dice):
    for number in range(5):
        folder = dice.with_name(f"dice{number}")
        folder.mkdir()
        for path in dice.glob("*.py"):
            (folder / path.name).write_bytes(path.read_bytes())
    sim = switch_on()
    sim.tap("@more")
    assert sim.state()["widgets"] == ["dice4", "settings", "about", "more"]
    check_screen(sim)


def test_power_on_returns_to_where_the_player_was(switch_on):
    sim = switch_on()
    sim.run("tap @dice\ntap @roll\ntap @roll\nrestart")
    assert (sim.state()["screen"], sim.state()["game"]) == ("dice", {"rolls": 2})
    sim.run("tap @menu\ntap @home\nrestart")
    assert sim.state()["screen"] == "launcher"


def test_on_a_small_heap_a_game_is_saved_and_left_through_a_soft_reset(switch_on):
    sim = switch_on(game="dice")
    sim.shell.top.rolls = 2
    sim.tap("@menu")
    sim.press(*sim.locate("@home"))
    sim.circuit.stylus.release()
    with pytest.raises(SystemExit), sim.running():
        sim.shell.run()
    sim.restart()
    sim.tap("@dice")
    assert sim.state()["game"] == {"rolls": 2}


def test_an_unknown_game_or_option_is_a_value_error(switch_on):
    with pytest.raises(ValueError, match="no game called chess"):
        switch_on(game="chess")
    with pytest.raises(ValueError, match="no --sfen"):
        switch_on(game="dice", options={"sfen": "x"})


def test_an_idle_screen_sends_nothing_to_the_panel(switch_on):
    sim = switch_on(game="dice")
    sent = sim.circuit.panel.pixels_written
    sim.wait(3000)
    assert sim.circuit.panel.pixels_written == sent


def test_what_a_tick_shows_is_painted_before_what_it_defers(switch_on):
    sim = switch_on(game="dice")
    screen, before, seen = sim.shell.top, sim.pixels(), []

    def tick(now):
        screen.tick = lambda now: None
        screen.label.set("Thinking")
        sim.shell.defer(lambda: seen.append(sim.pixels()))

    screen.tick = tick
    sim.tap(5, 5)
    assert seen == [sim.pixels()] != [before]


def test_ticks_come_when_asked_for_and_stop_under_a_dialog(switch_on):
    sim = switch_on(game="dice")
    ticks = []
    sim.shell.top.tick = lambda now: ticks.append(now) or 50
    sim.tap(5, 5)
    ticks.clear()
    sim.wait(1000)
    assert len(ticks) == pytest.approx(20, abs=1)
    sim.tap("@menu")
    ticks.clear()
    sim.wait(1000)
    assert not ticks


@pytest.mark.parametrize("method", ["tick", "draw", "suspend"])
@pytest.mark.parametrize("error", [ZeroDivisionError("broken"), MemoryError()], ids=repr)
def test_an_error_is_shown_and_logged_and_the_game_is_safe(switch_on, saves, method, error):
    sim = switch_on(game="dice")
    sim.stops_on_error = False
    sim.tap("@roll")
    sim.shell.top.close = raiser(OSError("closing fails too"))
    sim.shell.top.rolls = 999 if method == "tick" else 1
    setattr(sim.shell.top, method, raiser(error))
    sim.press(*((5, 5) if method == "tick" else sim.locate("@roll")))
    sim.release()
    assert sim.state()["screen"] == "error"
    check_screen(sim)
    assert type(error).__name__ in (saves / "errors.txt").read_text()
    assert switch_on().state()["screen"] == "launcher", "a restart must not reopen the game"
    sim.run("tap @ok\ntap @dice")
    assert sim.state()["game"] == {"rolls": 1}


def test_a_release_that_runs_out_of_memory_is_tried_again(switch_on, monkeypatch):
    sim = switch_on(game="dice")
    release = modules.release

    def fail_once(_):
        monkeypatch.setattr(modules, "release", release)
        raise MemoryError

    monkeypatch.setattr(modules, "release", fail_once)
    with sim.running():
        sim.shell.recover(MemoryError())
    assert "tenohira.games.dice.app" not in sys.modules


def test_a_game_that_fails_at_power_on_leads_to_the_error_screen(switch_on, dice):
    sim = switch_on(game="dice")
    sim.stops_on_error = False
    modules.forget("tenohira.games.dice.app")
    (dice / "app.py").write_text("1 / 0")
    sim.restart()
    assert sim.state()["error"].startswith("ZeroDivisionError")


def test_the_log_keeps_the_newest_errors_within_its_limit(switch_on, saves):
    sim = switch_on()
    for number in range(12):
        with sim.running():
            sim.shell.recover(ValueError("長" * 150 * number + f" number {number}"))
        assert (saves / "errors.txt").stat().st_size <= LOG_LIMIT
        assert f"number {number}" in (saves / "errors.txt").read_text(encoding="utf-8")


def test_ctrl_c_passes_the_error_screen(switch_on):
    sim = switch_on(game="dice")
    sim.shell.top.tick = raiser(KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        sim.tap(5, 5)


def test_native_code_without_room_falls_back_to_bytecode_with_a_notice(switch_on, dice, saves):
    (dice / "fast.py").write_text("raise MemoryError")
    (dice / "fast_bytecode.py").write_text("SLOW = True")
    (saves.parent / "tenohira").mkdir()
    (saves.parent / "tenohira/native.txt").write_text("tenohira.games.dice.fast\n")
    sim = switch_on()
    assert sim.state()["screen"] == "notice" and "slowly" in sim.shell.top.text
    sim.run("tap @ok\ntap @dice\ntap @menu\ntap @home")
    from tenohira.games.dice import fast

    assert fast.SLOW


@pytest.fixture
def native_list(dice, saves):
    """List a native module of the dice game, and one of another game."""
    (dice / "fast.py").write_text("")
    (saves.parent / "tenohira").mkdir()
    names = ["tenohira.games.dice.fast", "tenohira.games.swap.lines"]
    (saves.parent / "tenohira/native.txt").write_text("\n".join(names))
    return names


@pytest.mark.parametrize(
    "game, damage, count", [("dice", b"", 1), (None, b"", 2), ("dice", b"?", 2)]
)
def test_power_on_loads_only_the_native_code_of_the_game_that_it_resumes(
    switch_on, native_list, saves, game, damage, count
):
    sim = switch_on(game=game)
    with (saves / "settings.txt").open("ab") as file:
        file.write(damage)
    with sim.running():
        for name in native_list:
            modules.forget(name)
        modules.load("tenohira.shell.boot").boot(sim.board, resuming=True)
        assert [name for name in native_list if name in sys.modules] == native_list[:count]


def test_a_board_that_keeps_native_code_resets_before_its_first_game(switch_on, native_list):
    sim = switch_on()
    sim.press(*sim.locate("@dice"))
    sim.circuit.stylus.release()
    with pytest.raises(SystemExit), sim.running():
        sim.shell.run()
    sim.restart()
    assert sim.state()["screen"] == "dice"
