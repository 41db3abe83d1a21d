"""The `tenohira` command. It finds the subcommands and turns every failure into one line.

commands/NAME.py holds a function called NAME, or a `typer.Typer` called `app` for a group.
"""

import importlib
import importlib.metadata
import os
import pkgutil
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from tenohira_tools import commands
from tenohira_tools.advice import how_to_install, program
from tenohira_tools.errors import ToolError
from tenohira_tools.memory_limit import tight_limit

TRACEBACK_VARIABLE = "TENOHIRA_TRACEBACK"
FAILED = 1
INTERRUPTED = 130


def _print_version(asked: bool) -> None:
    if asked:
        print("tenohira", importlib.metadata.version("tenohira"))
        raise typer.Exit


def _global_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Tenohira: a pocket shogi set for 240x320 touch boards, and its tools."""


def _application(arguments: Sequence[str]) -> typer.Typer:
    """Load only the subcommand that is called, so that it starts fast; else load them all."""
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    names = [name for name in names if not name.startswith("_")]
    if arguments and arguments[0] in names:
        names = [arguments[0]]

    application = typer.Typer(
        add_completion=False, context_settings={"help_option_names": ["-h", "--help"]}
    )
    application.callback()(_global_options)
    for name in names:
        module = importlib.import_module(f"{commands.__name__}.{name}")
        if hasattr(module, "app"):
            application.add_typer(module.app, name=name)
        else:
            application.command(name)(getattr(module, name))
    return application


def _refused_value(error: Exception) -> str:
    """Typer's message leaves out the value, which only its validator's error holds."""
    faults: list[dict[str, object]] = getattr(error.__cause__, "errors", list)()
    return f": {faults[0]['input']!r}" if faults else ""


def _describe(error: Exception) -> str:
    if isinstance(error, ToolError):
        return str(error)
    if isinstance(error, typer.TyperException):
        command = getattr(getattr(error, "ctx", None), "command_path", program())
        return f"{error.format_message()}{_refused_value(error)} (see `{command} --help`)"
    if isinstance(error, typer.Abort):
        return "cancelled"
    if isinstance(error, ModuleNotFoundError):
        module = (error.name or "").partition(".")[0]
        if remedy := how_to_install(module):
            return f"this command needs {module}: {remedy}"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError | ImportError | OSError) and (limit := tight_limit()):
        return f"this command does not fit in {limit // 1_000_000} MB: raise `ulimit -v`"
    return (
        f"unexpected {type(error).__name__}: {error} "
        f"(set {TRACEBACK_VARIABLE}=1 for details, and please report it)"
    )


def _report(message: str) -> None:
    print("tenohira:", " ".join(message.splitlines()), file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command line and return its exit status."""
    # NumPy's OpenBLAS reserves memory for a thread on every core, and dies if a limit refuses it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = sys.argv[1:] if arguments is None else [str(word) for word in arguments]
    # With None, Typer reads sys.argv itself and expands wildcards, which Windows shells don't.
    given = None if arguments is None and words else words or ["--help"]
    try:
        command = typer.main.get_command(_application(words))
        status = command.main(given, prog_name=program(), standalone_mode=False)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception as error:
        if os.environ.get(TRACEBACK_VARIABLE):
            raise
        _report(_describe(error))
        return getattr(error, "exit_code", FAILED)
    if status == INTERRUPTED:
        _report("interrupted")
    return status or 0
