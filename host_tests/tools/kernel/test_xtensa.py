"""The Xtensa code, run in QEMU as MicroPython would call it, against CPython and the PC's code."""

import contextlib
import random
import shutil

import pytest
from kernel_samples import ARGUMENTS, TRAPS, face
from random_kernels import random_data, random_program
from sample_searches import LONG_SEARCHES, MATSURI, MOST_MOVES, SHORT_SEARCHES, on_native, reports

from tenohira.games.shogi.position import Position
from tenohira.games.shogi.sfen import START_SFEN
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.build.mpy_file import read_contents
from tenohira_tools.errors import ToolError
from tenohira_tools.kernel import modules
from tenohira_tools.kernel.machine_code import XTENSA, board_code
from tenohira_tools.kernel.reader import read_program
from tenohira_tools.kernel.xtensa import qemu
from tenohira_tools.kernel.xtensa.compiler import compile_functions

needs_qemu = pytest.mark.skipif(not shutil.which(qemu.QEMU), reason="needs Debian's qemu-user")


@contextlib.contextmanager
def running(mpy):
    """The code is cut out of the module, as MicroPython's loader would."""
    end = modules._first_child(mpy)[1]
    (size,) = read_contents(mpy).native
    with contextlib.closing(qemu.ViperFunction(mpy[end - size : end])) as run:
        yield run


@pytest.fixture(scope="module")
def shipped():
    with running(modules.kernel_mpy("native", XTENSA, folded=True)) as function:
        yield function


@pytest.fixture
def kernel(shipped):
    return qemu.kernel_module(modules.kernel_program(XTENSA), shipped)


@needs_qemu
def test_the_stand_in_for_micropython_also_serves_code_from_mpy_cross():
    source = (
        "TABLES = b''\n"
        "@micropython.viper\ndef f(a: int, b: ptr8, c: int) -> int:\n b[1] = c\n return b[0] - a"
    )
    buffer = bytearray([7, 0])
    with running(modules.compile_source(source, XTENSA)) as function:
        assert (function(10, buffer, 99), buffer[1]) == (-3, 99)


@needs_qemu
@pytest.mark.parametrize(
    ("sfen", "depth", "published"),
    [(START_SFEN, 3, 25470), (MATSURI, 2, 28684), (MOST_MOVES, 2, 105677)],
)
def test_perft(kernel, sfen, depth, published):
    assert Position(sfen, kernel).perft(depth) == published


@needs_qemu
def test_searches_and_a_mate_search_equal_the_pcs(kernel, shipped):
    searches = SHORT_SEARCHES + LONG_SEARCHES
    assert reports(Thinker(kernel=kernel), searches) == on_native(searches)
    assert 0 < shipped.stack_bytes < 1024


def assert_agrees_with_python(module, data, arguments):
    program = read_program(module)
    ours, pythons = bytearray(data), bytearray(data)
    with contextlib.closing(qemu.ViperFunction(board_code(program, XTENSA).code)) as function:
        for n in arguments:
            assert function(0, ours, n) == module.run(pythons, n)
            assert ours == pythons


@needs_qemu
@pytest.mark.parametrize("n", ARGUMENTS)
def test_the_traps(tmp_path, n):
    assert_agrees_with_python(face(tmp_path, TRAPS), bytes(64), [n])


@needs_qemu
@pytest.mark.parametrize("seed", range(12))
def test_random_programs(tmp_path, seed):
    rng = random.Random(seed)
    module = face(tmp_path, random_program(rng))
    assert_agrees_with_python(module, random_data(rng, module.Wide), ARGUMENTS)


def test_the_kernel_fits_and_its_module_is_for_an_esp32():
    mpy, code = modules.kernel_mpy("native", XTENSA), modules.kernel_code(XTENSA)
    assert mpy[:4] == modules.compile_source("@micropython.viper\ndef f(): pass", XTENSA)[:4]
    assert read_contents(mpy).native == [len(code.code)]
    assert len(code.code) <= 22_000
    assert all(start % 4 == 0 for start, _ in code.symbols.values())


def test_no_path_of_calls_takes_2_kb_of_the_boards_15_kb_stack():
    deepest = {}
    for name, code in compile_functions(modules.kernel_program(XTENSA)).items():
        callees = [deepest[item.label] for item in code if item.mnemonic == "call8"]
        deepest[name] = code[0].numbers[0] + max(callees, default=0)
    assert 100 < max(deepest.values()) < 2048


def test_a_seventh_parameter_is_refused(tmp_path):
    parameters = ", ".join(f"{name}: int" for name in "abcdefg")
    module = face(tmp_path, f"def subject({parameters}) -> int:\n    return g")
    with pytest.raises(ToolError, match="over six parameters"):
        board_code(read_program(module), XTENSA)
