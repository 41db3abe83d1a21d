import json
import struct
import sys

import pytest
from unicorn import UC_ARCH_ARM, UC_MODE_THUMB, Uc, UcError, arm_const

from tenohira.games.shogi.engine import levels
from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import START_SFEN
from tenohira.games.shogi.usi_line import parse_position
from tenohira_tools import bench_positions as positions
from tenohira_tools.bench import report
from tenohira_tools.bench.cortex_m0 import ShippedKernel
from tenohira_tools.bench.cycles import CycleCounter
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.cli import main


def test_signature():
    recorded = int(positions.SIGNATURE_FILE.read_text())
    advice = "if play was meant to change, run: tenohira bench --signature --record"
    assert positions.signature(Thinker()) == recorded, advice


def test_the_positions_are_many_and_include_full_hands():
    sfens = positions.bench_positions()
    assert len(set(sfens)) >= 100
    assert sum(sum(Position(sfen).hands) >= 8 for sfen in sfens) >= 20


def test_sampling_is_even():
    games = [parse_position("startpos moves " + "5i5h 5a5b 5h5i 5b5a " * n) for n in (1, 2)]
    assert [sfen.split()[-1] for sfen in positions.sample_evenly(games, 3)] == ["3", "3", "7"]


def test_cycles_are_those_of_the_manual():
    program = [  # instruction, cycles in all
        (0x2003, 1),  # movs r0, #3
        (0x3801, 3),  # loop: subs r0, #1
        (0xD1FD, 2 + 2 + 1),  # bne loop
        (0xF000, 3),  # bl function
        (0xF801, 0),
        (0xE003, 2),  # b end
        (0xB510, 3),  # function: push {r4, lr}
        (0x9900, 2),  # ldr r1, [sp]
        (0x4349, 1),  # muls r1, r1
        (0xBD10, 4),  # pop {r4, pc}
        (0xBF00, 1),  # end: nop
    ]
    code = struct.pack(f"<{len(program)}H", *(instruction for instruction, _ in program))
    cpu = Uc(UC_ARCH_ARM, UC_MODE_THUMB)
    cpu.mem_map(0x1000, 0x2000)
    cpu.mem_write(0x1000, code)
    cpu.reg_write(arm_const.UC_ARM_REG_SP, 0x3000)
    counter = CycleCounter(cpu, 0x1000, code)
    cpu.emu_start(0x1001, 0x1000 + len(code))
    assert counter.total == sum(cycles for _, cycles in program)
    assert counter.spent_in(12, 20) == 10


def test_the_shipped_code_counts_perft_and_its_profile_adds_up():
    kernel = ShippedKernel()
    assert Position(START_SFEN, kernel).perft(3) == 25470
    assert sum(kernel.profile().values()) == kernel.cycles > 0


def test_an_unaligned_load_faults_as_on_the_chip():
    kernel = ShippedKernel()
    with pytest.raises(UcError):
        kernel.position_key(0x1000_1000)  # as an object, this small integer is an odd address


def test_the_command(capsys, monkeypatch, micropython):
    few = positions.bench_positions()[::60]
    monkeypatch.setattr(positions, "bench_positions", lambda: few)
    monkeypatch.setattr(report, "bench_positions", lambda: few)
    assert main(["bench", "--json", "--nodes", "500"]) == 0
    figures = json.loads(capsys.readouterr().out)
    rate = 125e6 * figures["nodes"] / figures["rp2040_cycles"]
    assert figures["rp2040_nodes_per_second"] == round(rate)
    assert sum(figures["cycles_per_node"].values()) == pytest.approx(125e6 / rate, rel=0.001)
    assert figures["cycles_per_node"]["(bytecode between slices)"] > 0
    assert figures["pico_threads"] == levels.PICO_THREADS
    seconds = levels.settings_of(levels.TOP_LEVEL)[0] / figures["pico_nodes_per_second"]
    assert seconds == pytest.approx(5, abs=0.25)
    assert f"{round(rate):,}" in report.bench_text(figures)

    monkeypatch.setitem(sys.modules, "unicorn", None)
    assert main(["bench", "--json"]) == 0
    output, note = capsys.readouterr()
    partial = json.loads(output)
    assert partial.keys() == figures.keys() and partial["rp2040_cycles"] is None
    assert partial["pc_nodes_per_second"].keys() == figures["pc_nodes_per_second"].keys()
    assert str(figures["signature"]) in report.bench_text(partial) and "pip install" in note
