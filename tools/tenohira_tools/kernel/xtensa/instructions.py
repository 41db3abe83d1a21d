"""What the passes hand to each other: a function as a list of instructions and labels."""

from dataclasses import dataclass

# A number is one of the processor's a0 to a15. A name is a value that has no register yet.
Register = int | str

# The windowed convention. `call8` turns the window by eight: the callee sees a10 as its a2.
STACK_POINTER = 1
PARAMETERS = range(2, 8)  # the first also takes the result; all survive a call
ARGUMENTS = range(10, 16)  # the first also brings the result back
LOST_IN_A_CALL = range(8, 16)

LABEL = "label"
_OPPOSITE_PAIRS = {
    "beq": "bne",
    "blt": "bge",
    "beqz": "bnez",
    "bltz": "bgez",
    "beqi": "bnei",
    "blti": "bgei",
    "bbc": "bbs",
    "bbci": "bbsi",
    "bnone": "bany",
}
OPPOSITE_BRANCH = _OPPOSITE_PAIRS | {second: first for first, second in _OPPOSITE_PAIRS.items()}


@dataclass(frozen=True)
class Instruction:
    """Its operands, in the assembler's order, are the target, sources, numbers and label.

    Forms and reach are left to layout.py: here `movi` takes any number, a branch goes any
    distance, and `sll` and `sra` take their count as a second source.
    """

    mnemonic: str
    target: Register | None = None
    sources: tuple[Register, ...] = ()
    numbers: tuple[int, ...] = ()
    label: str = ""  # for `call8`, a function's name
    field: str = ""  # of a load or store, as in tree.Load

    @property
    def is_call(self) -> bool:
        return self.mnemonic in ("call8", "callx8")

    @property
    def is_branch(self) -> bool:
        return self.mnemonic == "j" or self.mnemonic in OPPOSITE_BRANCH

    @property
    def falls_through(self) -> bool:
        return self.mnemonic not in ("j", "retw")

    @property
    def written(self) -> tuple[Register, ...]:
        if self.is_call:
            return tuple(LOST_IN_A_CALL)
        return () if self.target is None else (self.target,)


Code = list[Instruction]


def move(target: Register, source: Register) -> Instruction:
    return Instruction("mov", target, (source,))


def jump(label: str) -> Instruction:
    return Instruction("j", label=label)


def mark(label: str) -> Instruction:
    return Instruction(LABEL, label=label)
