"""The Xtensa generator is frozen: it writes the same bytes, and refuses what it never knew."""

import hashlib
import random
from dataclasses import dataclass

import pytest
from kernel_samples import TRAPS, face
from random_kernels import random_program

from tenohira_tools.errors import ToolError
from tenohira_tools.kernel import tree
from tenohira_tools.kernel.reader import read_program
from tenohira_tools.kernel.xtensa.compiler import compile_program


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


# From the first release. test_xtensa.py runs these same programs against CPython.
@pytest.mark.parametrize(
    ("source", "source_digest", "code_digest"),
    [
        (TRAPS, "80f5ea956283a91d", "5cd2ec474849bc72"),
        (random_program(random.Random(0)), "40f08e041391dd40", "330c241b0063f319"),
        (random_program(random.Random(1)), "b1ca1c17b3723fc4", "4d9764e4caee95c6"),
    ],
    ids=["traps", "random 0", "random 1"],
)
def test_a_sample_compiles_to_the_same_bytes(tmp_path, source, source_digest, code_digest):
    assert digest(source.encode()) == source_digest, "the sample itself has changed"
    assert digest(compile_program(read_program(face(tmp_path, source)))[0]) == code_digest


@dataclass(frozen=True)
class Switch:
    value: tree.Expression


N = tree.Local("n")


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        (Switch(N), "a `Switch`"),
        (tree.Return(tree.Not(Switch(N))), "a `Switch`"),
        (tree.Return(tree.Binary("//", N, N)), "the operator `//`"),
        (tree.If(tree.Compare("in", N, N), (), ()), "the operator `in`"),
        (tree.Assign(tree.Load(tree.Address("n"), "q", "wide"), N), "items of type `q`"),
    ],
)
def test_what_a_wider_subset_would_bring_is_refused_by_name(statement, named):
    functions = {"novel": tree.Function("novel", ("n",), frozenset(), (statement,))}
    with pytest.raises(ToolError, match=f"`novel` uses {named},"):
        compile_program(tree.Program(functions, functions, {}))
