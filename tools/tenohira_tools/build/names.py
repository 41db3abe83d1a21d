"""Lets the firmware's names share a few short spellings.

MicroPython never frees a name, and each costs about 16 bytes. Worse, its pool of names doubles:
the 621st asks for 4 KB in one piece, which a heap that holds a game can ill afford.
`draw_hand` in one class and `damage` in another can both be `a`, as long as no module or object
has both.

A name keeps its spelling if a string may stand for it, if it is a keyword of a function that is
not the firmware's, if MicroPython's own objects have it, or if a driver, a board or a script asks
for it.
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
from tenohira_tools.build.strings import named_strings

_BUILT_IN_TYPES = (
    *(str, bytes, bytearray, memoryview, int, float, list, tuple, dict, set, range, slice),
    *(OSError, StopIteration, property, types.GeneratorType),
    *(array.array, collections.deque, io.BytesIO, io.StringIO),
)
_FRAME_BUFFER = "blit ellipse fill fill_rect hline line pixel poly rect scroll text vline"
BUILT_IN_NAMES = {name for owner in (builtins, *_BUILT_IN_TYPES) for name in dir(owner)}
BUILT_IN_NAMES.update(_FRAME_BUFFER.split(), ["pend_throw"])

# mypy holds this code to setting only the attributes that an object's class declares.
_DECLARES_ITS_ATTRIBUTES = "tenohira.games.shogi."
_NAME_FIELDS = {"id", "attr", "name", "asname", "arg"}
_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef)
# Each takes a name as its second argument.
_LOOK_UPS = {"getattr", "hasattr", "setattr", "delattr", "call"}
_DICTIONARIES_OF_NAMES = {"__dict__", "__getattr__", "__setattr__", "globals", "locals", "dir"}


def short_names(
    sources: Collection[Source],
    scripts: Iterable[Source] = (),
    kernel: Collection[str] = (),
    entries: Collection[str] = (),
) -> dict[str, str]:
    """A spelling for each name that may have one, the same in every module.

    `scripts` run on the board as they are. `kernel` holds the names in the compiled kernel, and
    `entries` those of them that are its entry points.
    """
    kept = kept_names(sources, scripts)
    kept |= set(kernel).difference(entries) & set().union(*map(_mentioned, sources))
    spellings = {text: text for source in sources for text in named_strings(source) - kept}
    neighbours: dict[str, set[str]] = collections.defaultdict(set)
    for namespace in (*_namespaces(sources), set(kernel)):
        for name in namespace - kept:
            if name.isidentifier() and not name.startswith("__"):
                neighbours[name] |= namespace

    for name in sorted(neighbours, key=lambda name: (-len(neighbours[name]), name)):
        taken = {spellings.get(other) for other in neighbours[name]}
        free = (each for each in _spellings() if each not in taken and each not in kept)
        spellings.setdefault(name, next(free))
    return {name: spelling for name, spelling in spellings.items() if spelling != name}


def kept_names(sources: Collection[Source], scripts: Iterable[Source]) -> set[str]:
    """Those that keep their spelling."""
    kept = BUILT_IN_NAMES.union(*map(_must_keep, sources), *map(_asked_for, scripts))
    return kept | _strings_for_names(sources) | _foreign_keywords(sources)


def _spellings() -> Iterator[str]:
    """Indexing a string interns many of the single letters anyway."""
    yield from string.ascii_letters
    for length in itertools.count(1):
        for letters in itertools.product(string.ascii_letters, repeat=length):
            yield "_" + "".join(letters)


def _mentioned(source: Source) -> set[str]:
    return _names_of(source.nodes)


def _names_of(nodes: Iterable[ast.AST]) -> set[str]:
    fields = (getattr(n, f) for n in nodes for f in _NAME_FIELDS.intersection(n._fields))
    return {name for name in fields if isinstance(name, str)}


def _asked_for(script: Source) -> set[str]:
    """All but its own variables and parameters, which nothing else sees."""
    variables = [node for node in script.nodes if isinstance(node, (ast.Name, ast.arg))]
    own = _names_of(n for n in variables if not isinstance(getattr(n, "ctx", None), ast.Load))
    asked = _names_of({*script.nodes} - {*variables}) | _names_of(variables) - own
    return asked.union(*map(_names_in_scope, script.classes))


def _strings_for_names(sources: Collection[Source]) -> set[str]:
    """All of the shell's, and all of a game that works names out. Of other games, few."""
    works_out = {_game_of(source) for source in sources if _works_names_out(source)} | {""}
    found: set[str] = set()
    for source in sources:
        suspects = source.nodes if _game_of(source) in works_out else _look_ups(source).values()
        found |= {str(node.value) for node in suspects if isinstance(node, ast.Constant)}
    return found


def _game_of(source: Source) -> str:
    _, _, within = source.module.partition("tenohira.games.")
    return within.partition(".")[0]


def _look_ups(source: Source) -> dict[ast.expr, ast.expr]:
    """Each function that is given a name on the spot, with that name."""
    calls = (node for node in source.nodes if isinstance(node, ast.Call) and len(node.args) > 1)
    return {
        call.func: call.args[1]
        for call in calls
        if _names_of([call.func]) & _LOOK_UPS and isinstance(call.args[1], ast.Constant)
    }


def _works_names_out(source: Source) -> bool:
    spelt_out = _look_ups(source)
    mentioned = _names_of(node for node in source.nodes if node not in spelt_out)
    passed_on = {n.kwarg.arg for n in source.nodes if isinstance(n, ast.arguments) and n.kwarg}
    unpacked = {
        ast.unparse(n.value) for n in source.nodes if isinstance(n, ast.keyword) and not n.arg
    }
    return bool(mentioned & (_LOOK_UPS | _DICTIONARIES_OF_NAMES) or unpacked - passed_on)


def _foreign_keywords(sources: Collection[Source]) -> set[str]:
    """Those that may go to anything but a parameter of that name, in the firmware's functions."""
    takers: dict[str, list[set[str]]] = collections.defaultdict(list)
    for source in sources:
        for node in source.nodes:
            if isinstance(node, ast.FunctionDef):
                takers[node.name].append(_parameters(node.args))
        for owner in source.classes:
            made = (n for n in owner.body if isinstance(n, ast.FunctionDef))
            own = next((_parameters(n.args) for n in made if n.name == "__init__"), set())
            takers[owner.name].append(own)
    calls = (node for source in sources for node in source.nodes if isinstance(node, ast.Call))
    found = set()
    for call in calls:
        callee = "".join(_names_of([call.func]))
        candidates = [] if callee in BUILT_IN_NAMES else takers[callee]
        taken = set.intersection(*candidates) if candidates else set()
        found |= {keyword.arg for keyword in call.keywords if keyword.arg} - taken
    return found


def _parameters(arguments: ast.arguments) -> set[str]:
    return {each.arg for each in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)}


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
            case ast.ClassDef(name) if name.endswith("Error"):  # shown on the error screen
                kept.add(name)
            case ast.Attribute(ast.Name(owner), name) if owner in foreign:
                kept.add(name)
            # There is no telling which other names the object that receives this one has.
            case ast.Attribute(attr=name, ctx=ast.Store()) if id(node) not in own_objects:
                if not source.module.startswith(_DECLARES_ITS_ATTRIBUTES):
                    kept.add(name)
    return kept | foreign


def _namespaces(sources: Collection[Source]) -> Iterator[set[str]]:
    """Each set of names that must stay distinct: a module's globals, or an object's attributes."""
    members: dict[str, set[str]] = collections.defaultdict(set)
    bases: dict[str, set[str]] = collections.defaultdict(set)
    keywords = {n.arg for source in sources for n in source.nodes if isinstance(n, ast.keyword)}
    for source in sources:
        declared = (node.names for node in source.nodes if isinstance(node, ast.Global))
        yield _names_in_scope(source.tree).union(*declared)
        # Parameters are only labels for keyword calls, so the others may all be alike.
        yield from ({node.arg} for node in source.nodes if isinstance(node, ast.arg))
        for node in source.nodes:
            if isinstance(node, ast.arguments) and keywords & _parameters(node):
                yield _parameters(node)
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
