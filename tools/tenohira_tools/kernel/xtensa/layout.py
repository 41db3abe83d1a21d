"""Places the code and gives each branch the shortest form that reaches its label.

The block is a jump to the entry, the literals, then the functions. It runs at any address
that is a multiple of four, and reads itself only as aligned words, as the ESP32 requires.
"""

import itertools
import struct
from typing import cast

from tenohira_tools.kernel.xtensa.encoding import NARROW, encode, fits, shortest, takes
from tenohira_tools.kernel.xtensa.instructions import LABEL, OPPOSITE_BRANCH, Code, Instruction

_WORD = 4
_SHIFT_SETTERS = {"sll": "ssl", "sra": "ssr"}

Places = dict[str | int, int]  # of labels, functions and literals, in bytes


def lay_out(functions: dict[str, Code]) -> tuple[bytes, dict[str, tuple[int, int]]]:
    """The block, and each function's offset and size. Callees come first, and the entry last."""
    every = itertools.chain.from_iterable(functions.values())
    numbers = dict.fromkeys(item.numbers[0] for item in every if item.mnemonic == "movi")
    literals = [number for number in numbers if not takes("movi", 1, number)]
    places: Places = {number: _WORD * index for index, number in enumerate(literals, 1)}
    block = bytearray(_WORD)
    block += b"".join(struct.pack("<I", number % (1 << 32)) for number in literals)
    symbols = {}
    for name, code in functions.items():
        places[name] = start = len(block)
        block += _function_bytes(code, start, places)
        symbols[name] = (start, len(block) - start)
        block += bytes(-len(block) % _WORD)  # a call can reach only the start of a word
    block[:3] = encode("j", start)
    return bytes(block), symbols


def _function_bytes(code: Code, start: int, outside: Places) -> bytes:
    """Sizes start at nothing and only grow, so this ends."""
    sizes = [0] * len(code)
    while True:
        addresses = list(itertools.accumulate(sizes, initial=start))
        labels = {item.label: at for item, at in zip(code, addresses) if item.mnemonic == LABEL}
        first_round = not any(sizes)
        parts = [
            _branch_bytes(item, 4 if first_round else labels[item.label] - at, size)
            if item.is_branch
            else _plain_bytes(item, at, outside)
            for item, at, size in zip(code, addresses, sizes)
        ]
        if sizes == (sizes := [len(part) for part in parts]):
            return b"".join(parts)


def _operands(item: Instruction) -> list[int]:
    target = [] if item.target is None else [item.target]
    return cast("list[int]", [*target, *item.sources, *item.numbers])


def _plain_bytes(item: Instruction, address: int, places: Places) -> bytes:
    mnemonic, operands = item.mnemonic, _operands(item)
    if mnemonic == LABEL:
        return b""
    if mnemonic == "retw":
        return encode("retw.n")
    if mnemonic == "call8":
        return encode(mnemonic, places[item.label] - (address - address % _WORD))
    if mnemonic == "callx8":
        return encode(mnemonic, operands[0])
    if mnemonic in _SHIFT_SETTERS:
        return encode(_SHIFT_SETTERS[mnemonic], operands[2]) + encode(mnemonic, *operands[:2])
    if mnemonic == "movi" and operands[1] in places:
        return encode("l32r", operands[0], places[operands[1]] - (address + -address % _WORD))
    return shortest(mnemonic, *operands)


def _branch_bytes(item: Instruction, distance: int, least_size: int) -> bytes:
    operands = _operands(item)
    for mnemonic, size in ((item.mnemonic + NARROW, 2), (item.mnemonic, 3)):
        if size >= least_size and fits(mnemonic, *operands, distance):
            return encode(mnemonic, *operands, distance)
    # Too far: the opposite branch steps over a jump.
    return encode(OPPOSITE_BRANCH[item.mnemonic], *operands, 6) + encode("j", distance - 3)
