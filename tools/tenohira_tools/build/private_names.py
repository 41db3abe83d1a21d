"""Lets the firmware's private names share a few short spellings.

MicroPython never frees a name, and each costs about 16 bytes. `_draw_hand` in one module and
`_damage` in another can both be `_a`, as long as no module or class can see both.
"""

import ast
import itertools
import string
from collections import defaultdict
from collections.abc import Collection, Iterator

from tenohira_tools.build.source import Source

_NAME_FIELDS = {"id", "attr", "name", "asname", "arg"}


def short_names(sources: Collection[Source]) -> dict[str, str]:
    """A spelling for each private name. A name has the same one in every module."""
    names = {source: set(_private_names(source)) for source in sources}
    fixed = {name for source in sources for name in _names_used_from_outside(source)}
    neighbours: dict[str, set[str]] = defaultdict(set)
    for source in sources:
        visible = {name for owner in _with_ancestors(source, sources) for name in names[owner]}
        for name in visible - fixed:
            neighbours[name] |= visible

    spellings: dict[str, str] = {}
    for name in sorted(neighbours):
        taken = {spellings.get(other) for other in neighbours[name]} | fixed
        spellings[name] = next(spelling for spelling in _spellings() if spelling not in taken)
    return spellings


def _spellings() -> Iterator[str]:
    for length in itertools.count(1):
        for letters in itertools.product(string.ascii_letters, repeat=length):
            yield "_" + "".join(letters)


def _private_names(source: Source) -> Iterator[str]:
    for node in source.nodes:
        for field in _NAME_FIELDS.intersection(node._fields):
            name = getattr(node, field)
            if isinstance(name, str) and name.startswith("_") and not name.endswith("_"):
                yield name


def _names_used_from_outside(source: Source) -> Iterator[str]:
    """Names that are spelt in a string, imported, or looked up on anything but `self`."""
    for node in source.nodes:
        match node:
            case ast.Attribute(ast.Name("self")):
                pass
            case ast.Attribute(attr=name) | ast.Constant(str(name)) | ast.alias(name):
                yield name
            case ast.keyword(str(name)):
                yield name


def _with_ancestors(source: Source, sources: Collection[Source]) -> set[Source]:
    """The module, and every module with a class that is named like a base of one of its own."""
    found, waiting = {source}, [source]
    while waiting:
        bases = {
            ast.unparse(base).rpartition(".")[2]
            for node in waiting.pop().classes
            for base in node.bases
        }
        for other in sources:
            if other not in found and any(node.name in bases for node in other.classes):
                found.add(other)
                waiting.append(other)
    return found
