"""A limit on the process's address space, as `ulimit -v` sets one."""

import sys

# LLVM takes 170 MB before it compiles anything, and NumPy, which rsshogi imports if it can, 100.
_ENOUGH_BYTES = 500_000_000


def tight_limit() -> int | None:
    """The limit in bytes, if there is one and the large libraries may not fit it."""
    if sys.platform == "win32":
        return None
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    return limit if 0 <= limit < _ENOUGH_BYTES else None
