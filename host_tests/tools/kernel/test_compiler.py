"""The kernel compiler: what it refuses, and that all its back ends mean what Python means."""

import subprocess

import pytest
from kernel_samples import ARGUMENTS, TRAPS, face

from tenohira_tools.kernel import host, machine_code, modules, python_source
from tenohira_tools.kernel.expressions import SubsetError
from tenohira_tools.kernel.reader import read_program


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("return n // 3", "cannot divide"),
        ("return 1.5", "only integers"),
        ("return TEXT", "reads no global"),
        ("return 1 << 30", "small integer"),
        ("return len(data.words)", "not available"),
        ("items = [n]", "outside the kernel's subset"),
        ("n, data.count = 1, 2", "outside the kernel's subset"),
        ("assert n", "outside the kernel's subset"),
        ("return n in TEXT", "compare"),
        ("return n or 1", "only comparisons"),
        ("return data.missing", "no field"),
        ("return data.words", "needs an index"),
        ("return data.words[4]", "outside `Data.words`"),
        ("return data + 1", "records take no part"),
        ("n = data.pairs[0]", "must keep its type"),
        ("return subject(n, data)", "do not match"),
        ("for i in TEXT: n += 1", "range"),
        ("for i in range(3): i += 1", "counts a loop"),
        ("for i in unrolled(n): n += 1", "one constant"),
    ],
)
def test_a_refusal_names_file_line_and_reason(tmp_path, line, reason):
    module = face(tmp_path, f"def subject(data: Data, n: int) -> int:\n    {line}\n    return 0")
    with pytest.raises(SubsetError, match=rf"sample\.py:11: .*{reason}"):
        read_program(module)


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("if n:\n        x = 1\n    return x", ":13: `x` may have no value"),
        ("for i in range(n):\n        n += 1\n    return i", ":13: `i` may have no value"),
        ("n += 1\n    return subject(data, n)", ":10: `subject` is recursive"),
    ],
)
def test_what_would_be_garbage_on_a_board_is_refused(tmp_path, body, complaint):
    with pytest.raises(SubsetError, match=complaint):
        read_program(face(tmp_path, f"def subject(data: Data, n: int) -> int:\n    {body}"))


@pytest.fixture
def traps(tmp_path):
    module = face(tmp_path, TRAPS)
    return module, [module.run(bytearray(64), n) for n in ARGUMENTS]


def test_machine_code_for_the_pc_agrees_with_python(traps):
    module, expected = traps
    native = host.native_module(module)
    assert [native.run(bytearray(64), n) for n in ARGUMENTS] == expected


@pytest.mark.parametrize("backend", ["native", "viper", "bytecode"])
def test_modules_for_micropython_agree_with_python(tmp_path, micropython, traps, backend):
    module, expected = traps
    del module.WORD_LIMIT
    program = read_program(module)
    if backend == "native":
        mpy = modules.native_mpy(program, machine_code.board_code(program, "x64").code, "x64")
    else:
        mpy = modules.compile_source(
            python_source.module_source(program, backend == "viper"), "x64"
        )
    (tmp_path / "compiled.mpy").write_bytes(mpy)
    script = f"import compiled; print([compiled.run(bytearray(64), n) for n in {ARGUMENTS}])"
    output = subprocess.check_output([micropython, "-c", script], cwd=tmp_path, text=True)
    assert output.strip() == str(expected)


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("data.words[n] = 1", IndexError),
        ("data.words[3 - n] = 1", IndexError),
        ("data.pairs[n].small = 1", IndexError),
        ("data.count = n", ValueError),
        ("data.pairs[0].small = 127 - n", ValueError),
        ("data.words[0] = -n << 30", OverflowError),
    ],
)
def test_python_checks_bounds_and_overflow(tmp_path, line, error):
    module = face(tmp_path, f"def subject(data: Data, n: int) -> None:\n    {line}")
    with pytest.raises(error):
        module.run(bytearray(64), -1)
