"""Every Xtensa encoding against a real disassembler: binutils', or QEMU's for what it lacks."""

import random
import re
import shutil
import subprocess

import pytest

from tenohira_tools.errors import ToolError
from tenohira_tools.kernel.xtensa import qemu
from tenohira_tools.kernel.xtensa.encoding import OPERANDS, encode

OBJDUMP = "xtensa-lx106-elf-objdump"
NOT_IN_LX106 = ["min", "max", "sext", "entry", "call8", "callx8", "retw.n"]


def operand_lists(mnemonic, most):
    """Each operand's extremes and up to `most` of its other values, in random company."""
    rng = random.Random(mnemonic)
    choices = [operand.values for operand in OPERANDS[mnemonic]]
    for place, values in enumerate(choices):
        for value in (values[0], values[-1], *rng.sample(values, min(most, len(values)))):
            yield [value if at == place else rng.choice(other) for at, other in enumerate(choices)]
    if not choices:
        yield []


def meaning(mnemonic, operands, address):
    """As a disassembler shows it: with an address in place of a distance."""
    if mnemonic[0] in "bj" or mnemonic in ("l32r", "call8"):
        origin = {"l32r": address + 3 & ~3, "call8": address & ~3}.get(mnemonic, address)
        operands = [*operands[:-1], origin + operands[-1]]
    return mnemonic, [operand % 2**32 for operand in operands]


def parsed(text):
    mnemonic, *operands = re.sub(r"\(.*\)", "", text).replace(",", " ").split()
    return mnemonic, [int(operand.removeprefix("a"), 0) % 2**32 for operand in operands]


@pytest.mark.skipif(not shutil.which(OBJDUMP), reason="needs Debian's binutils-xtensa-lx106")
def test_binutils_reads_back_the_core_instructions(tmp_path):
    start, code, expected = 1 << 20, bytearray(), []
    for mnemonic in sorted(OPERANDS.keys() - NOT_IN_LX106):
        for operands in operand_lists(mnemonic, most=256):
            expected.append(meaning(mnemonic, operands, start + len(code)))
            code += encode(mnemonic, *operands)
    (tmp_path / "code").write_bytes(code)
    options = ["-Dz", "-b", "binary", "-m", "xtensa", f"--adjust-vma={start}"]
    listing = subprocess.check_output([OBJDUMP, *options, tmp_path / "code"], text=True)
    found = [parsed(text) for text in re.findall(r"^ +\w+:\t[\w ]+\t(.*)", listing, re.MULTILINE)]
    assert len(found) == len(expected)
    assert [pair for pair in zip(found, expected) if pair[0] != pair[1]][:5] == []


@pytest.mark.skipif(not shutil.which(qemu.QEMU), reason="needs Debian's qemu-user")
@pytest.mark.parametrize("mnemonic", NOT_IN_LX106)
def test_qemu_reads_back_the_optional_instructions(tmp_path, mnemonic):
    # QEMU lists a block before it runs it, so a load from address 0 keeps the rest from running.
    crash = encode("movi", 2, 0) + encode("l32i", 2, 2, 0)
    address = qemu.CODE_ADDRESS + len(crash)
    for operands in operand_lists(mnemonic, most=2):
        code = crash + encode(mnemonic, *operands) + encode("j", 0)
        function = qemu.ViperFunction(code, options=["-d", "in_asm", "-D", str(tmp_path / "log")])
        with pytest.raises(ToolError, match="crashed"):
            function()
        function.close()
        text = re.search(rf"^0x0*{address:x}:(.*)", (tmp_path / "log").read_text(), re.MULTILINE)
        assert parsed(text[1]) == meaning(mnemonic, operands, address)


@pytest.mark.parametrize(
    "line",
    [("addi", 2, 3, 128), ("l32i", 2, 3, 2), ("beqi", 2, 9, 4), ("l32r", 2, 4), ("quos", 2, 3, 4)],
)
def test_what_has_no_encoding_is_refused(line):
    with pytest.raises(ValueError, match="no Xtensa instruction"):
        encode(*line)
