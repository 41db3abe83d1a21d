"""Gives each value a register, or a word of the stack where there are too few."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from tenohira_tools.kernel.xtensa.flow import live_after, loop_depths
from tenohira_tools.kernel.xtensa.instructions import (
    LOST_IN_A_CALL,
    PARAMETERS,
    STACK_POINTER,
    Code,
    Instruction,
    Register,
)

_CHOICES = (*LOST_IN_A_CALL, *PARAMETERS)  # those that survive a call are the scarce ones
# The top of a frame, where the processor saves two windows' registers when it runs out.
_SAVE_AREAS = 32
_FRAME_ALIGNMENT = 16
_LOOP_WEIGHT = 4
_IN_TRANSIT = "^"  # starts the name of a value on its way to or from the stack

Conflicts = dict[Register, set[Register]]


def with_registers(code: Code) -> Code:
    """The same function on real registers, starting with the `entry` that makes its frame."""
    code = _with_copies_merged(code)
    frame = 0
    while True:
        chosen, left_over = _choose(code)
        if left_over is None:
            break
        code = _with_value_on_stack(code, left_over, frame)
        frame += 4
    frame += _SAVE_AREAS + -frame % _FRAME_ALIGNMENT
    return [Instruction("entry", None, (STACK_POINTER,), (frame,)), *_renamed(code, chosen)]


def _renamed(code: Code, names: Mapping[Register, Register]) -> Code:
    """Moves that then change nothing are left out."""
    renamed = [
        replace(
            item,
            target=None if item.target is None else names.get(item.target, item.target),
            sources=tuple(names.get(source, source) for source in item.sources),
        )
        for item in code
    ]
    return [item for item in renamed if (item.mnemonic, item.sources) != ("mov", (item.target,))]


def _conflicts(code: Code) -> Conflicts:
    """For each value, those that cannot share its register."""
    conflicts: Conflicts = defaultdict(set)
    for item, live in zip(code, live_after(code)):
        equal = item.sources if item.mnemonic == "mov" else ()
        for written in item.written:
            for other in live.difference(equal, (written,)):
                conflicts[written].add(other)
                conflicts[other].add(written)
    return conflicts


def _copies(code: Code) -> list[tuple[Register, Register]]:
    moves = [item for item in code if item.mnemonic == "mov"]
    return [(item.written[0], item.sources[0]) for item in moves]


def _with_copies_merged(code: Code) -> Code:
    """A value and its copy become one, unless they are ever needed apart."""
    conflicts = _conflicts(code)
    groups: dict[Register, list[Register]] = {}
    for pair in _copies(code):
        first, second = (groups.setdefault(value, [value]) for value in pair)
        named = all(isinstance(value, str) for value in pair)
        if named and first is not second and all(conflicts[v].isdisjoint(second) for v in first):
            first += second
            groups.update(dict.fromkeys(second, first))
    return _renamed(code, {value: group[0] for value, group in groups.items()})


def _choose(code: Code) -> tuple[dict[Register, int], Register | None]:
    """Registers, the busiest values first, up to the first value for which none is left."""
    conflicts = _conflicts(code)
    uses: Counter[Register] = Counter()
    for item, depth in zip(code, loop_depths(code)):
        for value in (item.target, *item.sources):
            if isinstance(value, str):
                uses[value] += _LOOP_WEIGHT**depth
    partners = defaultdict(list)  # to share a register with one saves a move
    for first, second in _copies(code):
        partners[first].append(second)
        partners[second].append(first)
    chosen: dict[Register, int] = {register: register for register in _CHOICES}

    def urgency(value: Register) -> tuple[bool, bool, bool, int]:
        crosses_call = LOST_IN_A_CALL[0] in conflicts[value]
        in_transit = str(value).startswith(_IN_TRANSIT)
        return in_transit, crosses_call, not crosses_call and bool(partners[value]), uses[value]

    def free_for(value: Register) -> list[int]:
        taken = {chosen.get(other) for other in conflicts[value]}
        return [register for register in _CHOICES if register not in taken]

    def wishes(value: Register) -> Counter[int]:
        return Counter(chosen[partner] for partner in partners[value] if partner in chosen)

    for value in sorted(uses, key=urgency, reverse=True):
        if not (free := free_for(value)):
            return chosen, value
        merit = wishes(value)
        for other in conflicts[value] - chosen.keys():
            merit.subtract(wishes(other).keys())
        own = wishes(value)
        chosen[value] = max(free, key=lambda register: (own[register], merit[register]))
    return chosen, None


def _with_value_on_stack(code: Code, value: Register, offset: int) -> Code:
    def load(target: Register) -> Instruction:
        return Instruction("l32i", target, (STACK_POINTER,), (offset,))

    def store(source: Register) -> Instruction:
        return Instruction("s32i", None, (source, STACK_POINTER), (offset,))

    names = (f"{_IN_TRANSIT}{offset}.{number}" for number in itertools.count())
    result: Code = []
    for item in code:
        reads, writes = value in item.sources, value == item.target
        if not (reads or writes):
            result.append(item)
        elif item.mnemonic == "mov":
            result.append(load(item.written[0]) if reads else store(item.sources[0]))
        else:
            name = next(names)
            result += [load(name)] * reads + _renamed([item], {value: name})
            result += [store(name)] * writes
    return result
