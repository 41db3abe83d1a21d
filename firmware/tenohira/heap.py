"""A lock on the heap, for code that allocates nothing.

It makes MicroPython keep large call frames on the stack, where it would otherwise search the heap
for room at every call.
"""

from micropython import heap_lock, heap_unlock

_lockable = True


def never_lock() -> None:
    """For a board that runs a viper module as bytecode, which does allocate."""
    global _lockable
    _lockable = False


def lock() -> None:
    if _lockable:
        heap_lock()


def unlock() -> None:
    if _lockable:
        heap_unlock()
