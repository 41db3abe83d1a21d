"""Records: named layouts over a bytearray, the only memory that the kernel knows.

The compiler turns each field into an offset. On CPython the fields are views that check every
index and every stored value, which no other back end does.
"""

import functools  # type: ignore[import-not-found]  # only CPython runs this file
import struct
from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

U8, I8, U16, I16, U32 = "B", "b", "H", "h", "I"
# 32-bit loads are signed on the boards and unsigned on a PC, and MicroPython allocates for an
# integer of 2**30 or more. Below this limit all back ends agree.
WORD_LIMIT = 1 << 30


class Field:
    """A run of `length` equal items. Its record sets the offset."""

    def __init__(self, item_size: int, length: int) -> None:
        self.item_size = item_size
        self.length = length
        self.offset = 0
        self.name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def bytes_in(self, record: "Record") -> memoryview:
        """The field's bytes. A record's last array may be cut short by a smaller buffer."""
        raw = record.raw[self.offset : self.offset + self.item_size * self.length]
        return raw[: len(raw) - len(raw) % self.item_size]


class Record:
    """Fields lie in the order written, each on a multiple of its size, as a Cortex-M0+ needs."""

    size: ClassVar[int]

    def __init_subclass__(cls) -> None:
        offset = 0
        for field in vars(cls).values():
            if isinstance(field, Field):
                field.offset = offset + -offset % min(field.item_size, 4)
                offset = field.offset + field.item_size * field.length
        cls.size = offset + -offset % 4

    def __init__(self, buffer: Any) -> None:  # noqa: ANN401
        self.raw = memoryview(buffer).cast("B")


RecordType = TypeVar("RecordType", bound=Record)


class CheckedIntegers:
    """A memoryview that also refuses negative indexes and oversized words."""

    def __init__(self, items: memoryview) -> None:
        self._items = items

    def __getitem__(self, index: int) -> int:
        if index < 0:
            raise IndexError(f"negative index {index}")
        return self._items[index]

    def __setitem__(self, index: int, value: int) -> None:
        if index < 0:
            raise IndexError(f"negative index {index}")
        if value >= WORD_LIMIT:
            raise OverflowError(f"{value} does not fit 30 bits")
        self._items[index] = value


class CheckedRecords(Generic[RecordType]):
    def __init__(self, layout: type[RecordType], raw: memoryview) -> None:
        self._layout = layout
        self._raw = raw
        self._made: dict[int, RecordType] = {}

    def __getitem__(self, index: int) -> RecordType:
        if index not in self._made:
            start = index * self._layout.size
            if not 0 <= start < len(self._raw):
                raise IndexError(f"no {self._layout.__name__} at index {index}")
            self._made[index] = self._layout(self._raw[start : start + self._layout.size])
        return self._made[index]


class IntegerField(Field):
    def __init__(self, code: str, length: int = 1) -> None:
        super().__init__(struct.calcsize(code), length)
        self.code = code

    def items_in(self, record: Record) -> CheckedIntegers:
        made = vars(record)
        if self.name not in made:
            made[self.name] = CheckedIntegers(self.bytes_in(record).cast(self.code))  # type: ignore[call-overload]
        return made[self.name]


class Integer(IntegerField):
    """One integer: `record.name`."""

    def __get__(self, record: Record, owner: type) -> int:
        return self.items_in(record)[0]

    def __set__(self, record: Record, value: int) -> None:
        self.items_in(record)[0] = value


class Array(IntegerField):
    """Integers: `record.name[index]`."""

    def __get__(self, record: Record, owner: type) -> CheckedIntegers:
        return self.items_in(record)


class Flag(Integer):
    """A byte that another core watches. No load or store is moved past an access to it."""

    def __init__(self) -> None:
        super().__init__(U8)


class Whole(Array):
    """As a record's first field, all of the record in 16-bit items. It takes no room."""

    def __init__(self) -> None:
        super().__init__(U16, 0)

    def bytes_in(self, record: Record) -> memoryview:
        return record.raw[: record.size]


class Records(Field, Generic[RecordType]):
    """Records: `record.name[index]`."""

    def __init__(self, layout: type[RecordType], length: int) -> None:
        super().__init__(layout.size, length)
        self.layout = layout

    def __get__(self, record: Record, owner: type) -> CheckedRecords[RecordType]:
        view = vars(record)[self.name] = CheckedRecords(self.layout, self.bytes_in(record))
        return view


class Inner(Field, Generic[RecordType]):
    """One record inside another: `record.name`."""

    def __init__(self, layout: type[RecordType]) -> None:
        super().__init__(layout.size, 1)
        self.layout = layout

    def __get__(self, record: Record, owner: type) -> RecordType:
        view = vars(record)[self.name] = self.layout(record.raw[self.offset :])
        return view


def unrolled(count: int) -> range:
    """As range(count), for a short loop that machine code should write out in full."""
    return range(count)


def offset_of(layout: type[Record], name: str) -> int:
    return vars(layout)[name].offset


def entry(function: Callable[..., int | None]) -> Callable[..., int]:
    """Make a kernel function callable from outside: with buffers for its records."""
    types = [kind for name, kind in function.__annotations__.items() if name != "return"]

    @functools.wraps(function)
    def call(*arguments: Any) -> int:  # noqa: ANN401
        typed = [kind(argument) for kind, argument in zip(types, arguments, strict=True)]
        return int(function(*typed) or 0)

    return call
