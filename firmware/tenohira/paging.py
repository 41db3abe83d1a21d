"""A mark by which a small game can have a function stay in flash on a small board.

Shogi and the shell have none: the build takes their pages from a measured list.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Function = TypeVar("Function", bound=Callable[..., object])


def paged(function: "Function") -> "Function":
    """The build leaves a stub in the function's place, which reads it in for each call.

    That takes milliseconds, so it is not for painters, loops or the answer to a selection.
    """
    return function
