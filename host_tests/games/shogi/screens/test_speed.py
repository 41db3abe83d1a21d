"""The fast clock and the second core on the simulator's strict chip, and how they fail safe."""

import pytest
from shogi_player import ShogiPlayer

from tenohira.games.shogi.engine.levels import TOP_LEVEL, settings_of
from tenohira.games.shogi.engine.paired import PairedEngine
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.sfen import format_move
from tenohira.shell import speed
from tenohira_tools.kernel import backends
from tenohira_tools.simulator import Simulator, host
from tenohira_tools.simulator.bench import Bench
from tenohira_tools.simulator.virtual import machine
from tenohira_tools.simulator.virtual.core1 import Core1
from tenohira_tools.simulator.virtual.faults import HardwareFault
from tenohira_tools.simulator.virtual.processor import Processor
from tenohira_tools.simulator.virtual.regulator import VREG

GOTE_TO_THINK = "ln1g3nl/1ks2r3/1pppg1bpp/p3pps2/6pP1/P1P1P1P2/1PSPSP2P/1BK1G2R1/LN1G3NL w - 62"
AT_REST, FULL_SPEED = (125, 1100, False), (200, 1150, True)


def thinking(data=None, board="pico-restouch", as_shipped=False):
    with pytest.MonkeyPatch.context() as patch:
        if not as_shipped:
            patch.setattr(speed, "_TABLE_FOR_TWO", 0)
        player = ShogiPlayer(data, board, sfen=GOTE_TO_THINK, level="10")
    player.wait(400)
    return player


def chip(player):
    processor = player.processor
    return processor.cpu_hz // 10**6, processor.regulator.millivolts, processor.core1.is_running


def test_it_thinks_at_full_speed_as_a_match_does_and_then_drops_back():
    with thinking() as player:
        assert chip(player) == FULL_SPEED
        start = player.clock.now_us
        player.idle()
        seconds = player.play.table.opponent.engine.nodes / 35_000
        assert 0.7 < (player.clock.now_us - start) / 1e6 / seconds < 1.1
        player.wait(50)
        assert chip(player) == AT_REST
        engine = PairedEngine()
        engine.start(Game(GOTE_TO_THINK), nodes=2 * settings_of(TOP_LEVEL)[0])
        while engine.step():
            pass
        assert player.moves == [format_move(engine.best_move)]
        assert player.play.table.opponent.engine.nodes == engine.nodes


@pytest.mark.parametrize("board", ["pico2-restouch", "rp2350-touch"])
def test_the_rp2350_has_both_cores_at_its_rated_clock(board):
    with thinking(board=board, as_shipped=True) as player:
        assert chip(player) == (150, 1100, True)
        player.taps("@menu @settings @speed")
        assert "fast-clock" not in player.state()["widgets"]


def test_a_pico_ships_with_the_fast_clock_and_its_second_core_can_be_chosen():
    with thinking(as_shipped=True) as player:
        assert chip(player) == (200, 1150, False) and not player.processor.core1.starts
        player.settings("speed", second_core="On")
        player.restart()
        player.wait(1000)
        assert chip(player) == FULL_SPEED


def test_a_low_cell_ends_the_fast_clock():
    with thinking() as player:
        player.battery(3550)
        player.circuit.supply_drop_mv = 300
        player.settings("rules", longer="15 s")
        player.wait(400)
        assert chip(player) == (125, 1100, True)
        player.battery(4000)
        player.wait(5000)
        assert chip(player) == FULL_SPEED


def test_pondering_stops_for_a_sleep_and_for_ctrl_c(monkeypatch):
    with thinking() as player:
        player.settings("rules", ponder="On yours too")
        player.battery(4000)
        player.tap("@move-now")
        player.wait(1000)
        assert chip(player) == FULL_SPEED
        with player.running():
            player.shell.power.sleep()
        player.wait(100)
        assert chip(player) == AT_REST and player.processor.light_sleep_us
        player.tap(10, 10)
        player.wait(300)
        assert chip(player) == FULL_SPEED

        def interrupt():
            raise KeyboardInterrupt

        monkeypatch.setattr(player.board.touch, "read", interrupt)
        with player.running(), pytest.raises(KeyboardInterrupt):
            player.shell.run()
        assert chip(player) == AT_REST


@pytest.mark.parametrize(
    ("choices", "mode", "threads"),
    [
        ({"fast_clock": "Off"}, (125, 1100, True), 2),
        ({"second_core": "Off"}, (200, 1150, False), 1),
        ({"fast_clock": "Off", "second_core": "Off"}, AT_REST, 1),
    ],
)
def test_the_settings_switch_each_off_for_good(choices, mode, threads):
    with thinking() as player:
        player.settings("speed", **choices)
        player.restart()
        player.wait(400)
        assert chip(player) == mode
        assert player.processor.core1.starts or threads == 1
        budget = player.play.table.opponent.engine.node_budget
        assert budget == settings_of(TOP_LEVEL)[0] * threads


class Hang(BaseException):
    pass


def assert_told_and_slow(player):
    assert player.state()["screen"] == "notice"
    player.tap("@ok")
    player.restart()
    player.wait(400)
    assert player.state()["screen"] == "shogi" and player.shell.busy()
    assert chip(player) == AT_REST and not player.processor.core1.starts


@pytest.mark.parametrize("hangs", ["clock", "core"])
def test_after_a_hang_it_starts_without_them_and_says_so(tmp_path, monkeypatch, hangs):
    set_frequency = Processor.set_frequency

    def freeze(processor, hz, *more):
        if hz > 133e6 or frozen:
            frozen.append(hz)
            raise Hang
        set_frequency(processor, hz, *more)

    frozen = []
    with monkeypatch.context() as patch, pytest.raises((Hang, HardwareFault)):
        if hangs == "clock":
            patch.setattr(Processor, "set_frequency", freeze)
        else:
            patch.setattr(Core1, "catch_up", lambda core: None)  # the firmware resets the board
        thinking(tmp_path)
    with thinking(tmp_path) as player:
        assert_told_and_slow(player)
        player.settings("speed", fast_clock="On", second_core="On")
        player.wait(1000)
        assert chip(player) == FULL_SPEED


@pytest.mark.parametrize("faulty", ["clock", "core"])
def test_a_chip_that_miscounts_fails_the_check(tmp_path, monkeypatch, faulty):
    native = backends.load_backend("native")
    search_slice = native.search_slice

    def miscount(*arguments):
        processor = host._current[0]
        wrong = processor.cpu_hz > 133e6 if faulty == "clock" else processor.core1.starts > 0
        return search_slice(*arguments) + wrong

    monkeypatch.setattr(native, "search_slice", miscount)
    with thinking(tmp_path) as player:
        assert_told_and_slow(player)
    monkeypatch.undo()
    backends.use_backend("native")


def test_the_check_is_made_once_and_other_games_are_left_alone(tmp_path):
    with ShogiPlayer(tmp_path, "pico2-restouch") as player:
        assert player.processor.core1.starts
    with ShogiPlayer(tmp_path, "pico2-restouch") as player:
        assert not player.processor.core1.starts
    with Simulator(tmp_path, game="marubatsu") as simulator:
        assert not simulator.shell.speed.in_use


def test_with_no_heap_for_a_stack_the_threads_take_turns(monkeypatch):
    with thinking() as player:
        player.tap("@move-now")
        player.idle()
        player.wait(50)
        monkeypatch.setattr(type(player.shell.speed.core), "_start", lambda *_: False)
        player.taps("1g 1f")
        player.wait(500)
        assert chip(player)[::2] == (125, False)
        player.tap("@move-now")
        player.idle()
        assert len(player.moves) == 3


@pytest.mark.parametrize(
    ("board", "steps", "fault"),
    [
        ("pico-restouch", "fast", "beyond its rating at 1100 mV"),
        ("pico-restouch", "raise fast", "before the regulator had settled"),
        ("pico-restouch", "raise wait fast lower", "beyond its rating at 1100 mV"),
        ("pico2-restouch", "fast", "beyond its rating"),
        ("pico2-restouch", "raise", "not its regulator"),
        ("pico-restouch", "start write", "flash was written while core 1"),
        ("pico-restouch", "start sleep", "sleep began while core 1"),
        ("pico-restouch", "start stop wait wait usual", "stack may have been reused"),
    ],
)
def test_the_chip_model_refuses(board, steps, fault):
    with Bench(board) as bench, bench.running(), pytest.raises(HardwareFault, match=fault):
        mailbox = bytearray(2)
        actions = {
            "fast": lambda: machine.freq(200_000_000),
            "usual": lambda: machine.freq(125_000_000),
            "raise": lambda: machine.mem32.__setitem__(VREG, 0xC1),
            "lower": lambda: machine.mem32.__setitem__(VREG, 0xB1),
            "wait": lambda: bench.clock.sleep_us(1000),
            "start": lambda: bench.processor.core1.start_new_thread(len, (mailbox,)),
            "stop": lambda: mailbox.__setitem__(0, 1),
            "write": lambda: open("data.txt", "w").close(),
            "sleep": lambda: machine.lightsleep(10),
        }
        for step in steps.split():
            actions[step]()
