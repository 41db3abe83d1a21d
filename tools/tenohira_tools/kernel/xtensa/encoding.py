"""The bits of each instruction in use, with operands in the assembler's order.

Beyond the core set these need the options for windowed registers, code density, MUL32, MINMAX
and SEXT. Espressif's core-isa.h lists all five for the ESP32.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Operand:
    values: Sequence[int]
    places: tuple[tuple[int, int], ...]  # (first bit, width) of each part, the lowest part first
    code: Callable[[int], int] = int

    def bits(self, value: int) -> int:
        code, bits = self.code(value), 0
        for first, width in self.places:
            bits |= code % (1 << width) << first
            code >>= width
        return bits


def _offset(size: int, place: tuple[int, int]) -> Operand:
    return Operand(range(0, size << place[1], size), (place,), lambda offset: offset // size)


def _distance(place: tuple[int, int], step: int = 1) -> Operand:
    """Given from the instruction's own address, and stored from four bytes further on."""
    reach = step << place[1] - 1
    return Operand(range(4 - reach, 4 + reach, step), (place,), lambda to: (to - 4) // step)


# The manual's names for the fields of an instruction word.
_T, _S, _R, _IMM8 = (4, 4), (8, 4), (12, 4), (16, 8)
_AT, _AS, _AR = (Operand(range(16), (place,)) for place in (_T, _S, _R))
_COMPARED = (-1, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 32, 64, 128, 256)
_SMALL_ADDENDS = (-1, *range(1, 16))

_FAMILIES: list[tuple[dict[str, int], tuple[Operand, ...]]] = [
    ({"add": 0x800000, "addx2": 0x900000, "addx4": 0xA00000, "addx8": 0xB00000}, (_AR, _AS, _AT)),
    ({"sub": 0xC00000, "mull": 0x820000, "min": 0x430000, "max": 0x530000}, (_AR, _AS, _AT)),
    ({"and": 0x100000, "or": 0x200000, "xor": 0x300000, "add.n": 0x000A}, (_AR, _AS, _AT)),
    ({"neg": 0x600000, "sra": 0xB10000}, (_AR, _AT)),
    ({"sll": 0xA10000}, (_AR, _AS)),
    ({"ssr": 0x400000, "ssl": 0x401000, "callx8": 0x0000E0}, (_AS,)),
    ({"slli": 0x010000}, (_AR, _AS, Operand(range(1, 32), (_T, (20, 1)), lambda by: 32 - by))),
    ({"srai": 0x210000}, (_AR, _AT, Operand(range(32), (_S, (20, 1))))),
    ({"sext": 0x230000}, (_AR, _AS, Operand(range(7, 23), (_T,), lambda sign: sign - 7))),
    (
        {"extui": 0x040000},
        (
            _AR,
            _AT,
            Operand(range(32), (_S, (16, 1))),
            Operand(range(1, 17), ((20, 4),), lambda width: width - 1),
        ),
    ),
    ({"mov.n": 0x000D}, (_AT, _AS)),
    ({"movi": 0x00A002}, (_AT, Operand(range(-2048, 2048), (_IMM8, _S)))),
    ({"movi.n": 0x000C}, (_AS, Operand(range(-32, 96), (_R, (4, 3))))),
    ({"addi": 0x00C002}, (_AT, _AS, Operand(range(-128, 128), (_IMM8,)))),
    ({"addi.n": 0x000B}, (_AR, _AS, Operand(_SMALL_ADDENDS, (_T,), _SMALL_ADDENDS.index))),
    (
        {"addmi": 0x00D002},
        (_AT, _AS, Operand(range(-32768, 32768, 256), (_IMM8,), lambda addend: addend >> 8)),
    ),
    ({"l8ui": 0x000002, "s8i": 0x004002}, (_AT, _AS, _offset(1, _IMM8))),
    ({"l16ui": 0x001002, "l16si": 0x009002, "s16i": 0x005002}, (_AT, _AS, _offset(2, _IMM8))),
    ({"l32i": 0x002002, "s32i": 0x006002}, (_AT, _AS, _offset(4, _IMM8))),
    ({"l32i.n": 0x0008, "s32i.n": 0x0009}, (_AT, _AS, _offset(4, _R))),
    # Counted from the instruction's address rounded up to a word.
    ({"l32r": 0x000001}, (_AT, Operand(range(-1 << 18, 0, 4), ((8, 16),), lambda to: to >> 2))),
    # Counted from the instruction's address rounded down to a word.
    ({"call8": 0x000025}, (_distance((6, 18), step=4),)),
    ({"entry": 0x000036}, (_AS, _offset(8, (12, 12)))),
    ({"retw.n": 0xF01D}, ()),
    ({"j": 0x000006}, (_distance((6, 18)),)),
    ({"beqz": 0x16, "bnez": 0x56, "bltz": 0x96, "bgez": 0xD6}, (_AS, _distance((12, 12)))),
    (
        {"beqz.n": 0x8C, "bnez.n": 0xCC},
        (_AS, Operand(range(4, 68), (_R, (4, 2)), lambda to: to - 4)),
    ),
    (
        {"beqi": 0x26, "bnei": 0x66, "blti": 0xA6, "bgei": 0xE6},
        (_AS, Operand(_COMPARED, (_R,), _COMPARED.index), _distance(_IMM8)),
    ),
    ({"beq": 0x1007, "bne": 0x9007, "blt": 0x2007, "bge": 0xA007}, (_AS, _AT, _distance(_IMM8))),
    ({"bnone": 0x7, "bany": 0x8007, "bbc": 0x5007, "bbs": 0xD007}, (_AS, _AT, _distance(_IMM8))),
    ({"bbci": 0x6007, "bbsi": 0xE007}, (_AS, Operand(range(32), (_T, (12, 1))), _distance(_IMM8))),
]
_OPCODES = {name: opcode for opcodes, _ in _FAMILIES for name, opcode in opcodes.items()}
OPERANDS = {name: operands for opcodes, operands in _FAMILIES for name in opcodes}
NARROW = ".n"  # ends the name of a two-byte instruction; the others have three


def takes(mnemonic: str, position: int, value: int) -> bool:
    """Whether one operand can have this value."""
    return value in OPERANDS[mnemonic][position].values


def fits(mnemonic: str, *values: int) -> bool:
    return mnemonic in OPERANDS and all(
        value in operand.values for operand, value in zip(OPERANDS[mnemonic], values, strict=True)
    )


def encode(mnemonic: str, *values: int) -> bytes:
    if not fits(mnemonic, *values):
        raise ValueError(f"no Xtensa instruction is {mnemonic} {values}")
    word = _OPCODES[mnemonic]
    for operand, value in zip(OPERANDS[mnemonic], values):
        word |= operand.bits(value)
    return word.to_bytes(2 if mnemonic.endswith(NARROW) else 3, "little")


def shortest(mnemonic: str, *values: int) -> bytes:
    """The two-byte form where there is one that holds these operands."""
    return encode(mnemonic + NARROW if fits(mnemonic + NARROW, *values) else mnemonic, *values)
