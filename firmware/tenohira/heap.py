"""The sizes of heap at which the build and the loader change their ways, and a lock on it.

The lock is for code that allocates nothing. It makes MicroPython keep large call frames on the
stack, where it would otherwise search the heap for room at every call.
"""

from micropython import const, heap_lock, heap_unlock

# Below this, rarely used functions stay in flash, and a game is left through a soft reset.
ROOMY_HEAP = const(300_000)
# Below this, modules lose their line numbers, and garbage is collected early at all times.
TINY_HEAP = const(200_000)
# Left until the heap is full, garbage would scatter new code and widgets among useless gaps.
GARBAGE_WHILE_LOADING = const(20_000)
GARBAGE_ON_A_TINY_HEAP = const(5_000)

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
