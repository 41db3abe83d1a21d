"""What a user meets on another system, without an extra, or under a memory limit."""

import importlib.util
import shlex
import sys
from types import SimpleNamespace

import pytest

from tenohira_tools import advice
from tenohira_tools.cli import main


@pytest.fixture
def launch_on(repository):
    """Start tools/run.py on a pretend system. Return its refusal, or None if it would install."""

    def launch(command, system, machine, *, bits=64, python=(3, 12), libc="glibc", compiler=""):
        spec = importlib.util.spec_from_file_location("run", repository / "tools/run.py")
        run = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(run)
        run.sys = SimpleNamespace(
            platform=system,
            maxsize=2 ** (bits - 1) - 1,
            version_info=python,
            version="3.10.0",
            exit=sys.exit,
        )
        run.platform = SimpleNamespace(machine=lambda: machine, libc_ver=lambda: (libc, ""))
        run.sysconfig = SimpleNamespace(get_platform=lambda: f"{system[:3]}-{machine.lower()}")
        run.shutil = SimpleNamespace(which=lambda name: compiler)
        run.install = lambda extra: sys.exit()
        with pytest.raises(SystemExit) as ending:
            run.main([command])
        return ending.value.code

    return launch


def test_a_system_without_wheels_is_told_so_before_anything_is_installed(launch_on):
    assert "32-bit" in launch_on("play", "linux", "aarch64", bits=32)
    assert "32-bit" in launch_on("play", "win32", "AMD64", bits=32)
    assert "Windows on Arm" in launch_on("play", "win32", "ARM64")
    assert "Alpine" in launch_on("play", "linux", "x86_64", libc="")
    assert "Intel Mac" in launch_on("play", "darwin", "x86_64", python=(3, 14))
    assert "3.11 or later" in launch_on("play", "linux", "x86_64", python=(3, 10))
    assert "xcode-select" in launch_on("test", "darwin", "arm64")
    assert "g++" in launch_on("match", "linux", "aarch64")


def test_the_other_systems_go_ahead(launch_on):
    assert launch_on("test", "linux", "x86_64") is None
    assert launch_on("test", "win32", "AMD64") is None
    assert launch_on("flash", "darwin", "x86_64") is None
    assert launch_on("play", "linux", "aarch64") is None
    assert launch_on("test", "darwin", "arm64", compiler="c++") is None


@pytest.mark.parametrize(
    "module, arguments", [("cshogi", "match level:1 level:2"), ("numba", "train --out unused")]
)
def test_a_command_says_how_to_get_its_extra(module, arguments, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, module, None)
    assert main(arguments.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    remedy = shlex.split(line.split("`")[1])
    assert remedy[1:4] == ["-m", "pip", "install"] and module in remedy[4:]


def test_advice_names_the_program_as_it_was_started(monkeypatch, capsys):
    monkeypatch.setenv(advice.PROGRAM_VARIABLE, "python3 tools/run.py")
    assert (
        advice.command_line("flash", "--port", "COM3")
        == "`python3 tools/run.py flash --port COM3`"
    )
    assert main(["build"]) and "`python3 tools/run.py build --help`" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_records_convert_in_250_megabytes(tenohira, failure, tmp_path, monkeypatch):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (256_000_000,) * 2)

    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    (tmp_path / "a.usi").write_text("position startpos moves 7g7f 3c3d")
    result = tenohira("convert", "a.usi", "--out", "a.csa", cwd=tmp_path, preexec_fn=limit)
    assert result.returncode == 0, result.stderr
    assert "-3334FU" in (tmp_path / "a.csa").read_text()
    assert "ulimit -v" in failure("match", "level:1", "level:2", preexec_fn=limit)
