"""Small programs in the kernel's subset, for testing its back ends."""

import importlib.util

HEADER = """\
from tenohira.games.shogi.engine.kernel.memory import *
TEXT = "no integer"
class Pair(Record):
    small = Integer(I8)
    wide = Integer(I16)
class Data(Record):
    count = Integer(U8)
    words = Array(U32, 4)
    pairs = Records(Pair, 3)
"""


def face(tmp_path, source):
    path = tmp_path / "sample.py"
    path.write_text(HEADER + source + "\nrun = entry(subject)\n")
    spec = importlib.util.spec_from_file_location("sample", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


TRAPS = """\
def halve(n: int) -> int:
    return n >> 1

def bump(data: Data) -> bool:
    data.count += 1
    return data.count > 2

def subject(data: Data, n: int) -> int:
    total = 0
    for i in range(2, -1, -1):
        pair = data.pairs[i]
        pair.small = n - i
        pair.wide = -300 * (i + 1)
        total += pair.small * pair.wide
    for i in unrolled(4):
        if i == 1:
            continue
        data.words[i] = n * 0x2C1B3C6D + i & 0x3FFFFFFF
        if i == 2 and n < 0:
            break
        total += data.words[i] >> 20
    while not bump(data) or data.count < n:
        total += -3 < n <= 5 and not total > 0
    return halve(total) + max(n, 2) - min(~n, 0) + (7 if n and bump(data) else data.count)
"""
ARGUMENTS = [-100, -3, -1, 0, 1, 5, 6, 100]
