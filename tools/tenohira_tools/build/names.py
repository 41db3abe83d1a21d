"""Lets the firmware's names share a few short spellings.

MicroPython never frees a name, and each costs about 16 bytes. Worse, its pool of names doubles:
the 1,261st asks for 7.7 KB in one piece, which a heap that holds a game no longer has.
`draw_hand` in one class and `damage` in another can both be `_a`, as long as no module or object
has both.

A name keeps its spelling if it also occurs as a string or a keyword, if MicroPython's own objects
have it, or if a driver, a board or a script mentions it.
"""

import array
import ast
import builtins
import collections
import io
import itertools
import string
import types
from collections.abc import Collection, Iterable, Iterator

from tenohira_tools.build.source import Source

_BUILT_IN_TYPES = (
    *(str, bytes, bytearray, memoryview, int, float, list, tuple, dict, set, range, slice),
    *(OSError, StopIteration, property, types.GeneratorType),
    *(array.array, collections.deque, io.BytesIO, io.StringIO),
)
_FRAME_BUFFER = "blit ellipse fill fill_rect hline line pixel poly rect scroll text vline"
BUILT_IN_NAMES = {name for owner in (builtins, *_BUILT_IN_TYPES) for name in dir(owner)}
BUILT_IN_NAMES.update(_FRAME_BUFFER.split(), ["pend_throw"])

_NAME_FIELDS = {"id", "attr", "name", "asname", "arg"}
_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef)


def short_names(
    sources: Collection[Source], scripts: Iterable[Source] = (), kernel: Collection[str] = ()
) -> dict[str, str]:
    """A spelling for each name that may have one, the same in every module.

    `scripts` run on the board as they are. `kernel` holds the names in the compiled kernel.
    """
    kept = BUILT_IN_NAMES.union(*map(_must_keep, sources), *map(_mentioned, scripts))
    kept |= set(kernel) & set().union(*map(_mentioned, sources))
    neighbours: dict[str, set[str]] = collections.defaultdict(set)
    for namespace in (*_namespaces(sources), set(kernel)):
        for name in namespace - kept:
            if name.isidentifier() and not name.startswith("__"):
                neighbours[name] |= namespace

    spellings: dict[str, str] = {}
    for name in sorted(neighbours):
        taken = {spellings.get(other) for other in neighbours[name]}
        spellings[name] = next(s for s in _spellings() if s not in taken and s not in kept)
    return spellings


def _spellings() -> Iterator[str]:
    for length in itertools.count(1):
        for letters in itertools.product(string.ascii_letters, repeat=length):
            yield "_" + "".join(letters)


def _mentioned(source: Source) -> set[str]:
    fields = (getattr(n, f) for n in source.nodes for f in _NAME_FIELDS.intersection(n._fields))
    return {name for name in fields if isinstance(name, str)}


def _must_keep(source: Source) -> set[str]:
    kept = set(source.module.split("."))
    if not source.module.startswith("tenohira.") or ".drivers." in source.module:
        kept |= {name for name in _mentioned(source) if not name.startswith("_")}
    foreign = {
        name
        for _, origin, alias in source.imports()
        if not origin.startswith("tenohira")
        for name in filter(None, (alias.name, alias.asname))
    }
    for node in source.nodes:
        if isinstance(node, ast.Import):
            foreign.update(name for a in node.names for name in (a.name, a.asname) if name)
    own_objects = {id(node) for owner in source.classes for node in _attributes_of_self(owner)}
    for node in source.nodes:
        match node:
            case ast.Constant(str(name)) | ast.keyword(str(name)):
                kept.add(name)
            case ast.ClassDef(name) if name.endswith("Error"):  # shown on the error screen
                kept.add(name)
            case ast.Attribute(ast.Name(owner), name) if owner in foreign:
                kept.add(name)
            # There is no telling which other names the object that receives this one has.
            case ast.Attribute(attr=name, ctx=ast.Store()) if id(node) not in own_objects:
                kept.add(name)
    return kept | foreign


def _namespaces(sources: Collection[Source]) -> Iterator[set[str]]:
    """Each set of names that must stay distinct: a module's globals, or an object's attributes."""
    members: dict[str, set[str]] = collections.defaultdict(set)
    bases: dict[str, set[str]] = collections.defaultdict(set)
    for source in sources:
        declared = (node.names for node in source.nodes if isinstance(node, ast.Global))
        yield _names_in_scope(source.tree).union(*declared)
        # Parameters are only labels for keyword calls, and keywords keep their spelling.
        yield from ({node.arg} for node in source.nodes if isinstance(node, ast.arg))
        original = {alias.asname: alias.name for _, _, alias in source.imports()}
        # Classes of the same name are taken for one, which can only add to the caution.
        for owner in source.classes:
            members[owner.name] |= _names_in_scope(owner)
            members[owner.name] |= {node.attr for node in _attributes_of_self(owner)}
            for base in owner.bases:
                name = ast.unparse(base).rpartition(".")[2]
                bases[owner.name].add(original.get(name, name))
    for name in list(members):
        family = [name]
        for ancestor in family:
            family += bases[ancestor] - set(family)
        yield set().union(*(members[ancestor] for ancestor in family))


def _attributes_of_self(owner: ast.ClassDef) -> Iterator[ast.Attribute]:
    for node in ast.walk(owner):
        match node:
            case ast.Attribute(ast.Name("self")):
                yield node


def _names_in_scope(scope: ast.Module | ast.ClassDef) -> set[str]:
    """What a module's or a class's own statements bind or read, outside the bodies within it."""
    names: set[str] = set()
    waiting: list[ast.AST] = list(scope.body)
    while waiting:
        match node := waiting.pop():
            case ast.Name(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name)
            case ast.ExceptHandler(name=str(name)):
                names.add(name)
        body = getattr(node, "body", None) if isinstance(node, _SCOPES) else None
        inner = body if isinstance(body, list) else [body]
        waiting += [child for child in ast.iter_child_nodes(node) if child not in inner]
    return names
