"""CPython's stand-in for the `micropython` module: its compiler hints change nothing here."""

from typing import TypeVar

_Value = TypeVar("_Value")


def const(value: _Value) -> _Value:
    return value


def viper(function: _Value) -> _Value:
    return function


native = viper


def heap_lock() -> None:
    """Only real MicroPython can refuse to allocate."""


heap_unlock = heap_lock
