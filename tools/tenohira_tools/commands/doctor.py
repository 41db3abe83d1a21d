"""`tenohira doctor`: the self-test of an attached board."""

from typing import Annotated

import typer

from tenohira_tools.errors import ToolError


def doctor(
    port: Annotated[
        str | None, typer.Option(help="The board's serial port, if it is not found by itself.")
    ] = None,
    wait: Annotated[
        int,
        typer.Option(
            min=0, max=600, help="Seconds to wait for each tap. 0 skips the screen test."
        ),
    ] = 15,
) -> None:
    """Test an attached board, and print a report to paste into a bug report."""
    from tenohira_tools.kernel.backends import use_backend

    use_backend("native")
    from tenohira_tools.flash.connection import connect
    from tenohira_tools.flash.doctor import examine

    failed = []
    with connect(port) as board:
        for finding in examine(board, wait):
            print(finding, flush=True)
            if finding.passed is False:
                failed.append(finding.subject.lower())
    if failed:
        raise ToolError(f"the board failed these checks: {', '.join(failed)}")
