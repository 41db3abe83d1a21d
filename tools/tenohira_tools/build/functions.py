"""Finds the functions of modules that need no stub as pages, and has their callers read them in.

Such a function's name stands for its module's globals, and is imported as before. A call
`title_bar(...)` becomes `paged_function(title_bar, KEY)(...)`: see board_scripts/unpacker.py.
"""

import ast
from collections.abc import Collection, Iterator

from tenohira_tools.build.packs import key_of
from tenohira_tools.build.pages import is_decorated
from tenohira_tools.build.source import Source

Callers = dict[str, list[tuple[Source, ast.expr]]]


def callers_in_sight(sources: Collection[Source], kept: Collection[str]) -> Callers:
    """By `module:function`, each mention of those whose every mention is a plain call.

    Anybody may ask for a name that is `kept`.
    """
    found: Callers = {
        f"{source.module}:{each.name}": []
        for source in sources
        for each in source.tree.body
        if isinstance(each, ast.FunctionDef) and _is_plain(each) and each.name not in kept
    }
    modules = {source.module for source in sources}
    doubtful: set[str] = set()
    for source in sources:
        callees = {node.func for node in source.placed_nodes() if isinstance(node, ast.Call)}
        for node, meant in _mentions(source, modules):
            if meant in found and isinstance(node, ast.expr) and node in callees:
                found[meant].append((source, node))
            elif not (meant in found and isinstance(node, ast.alias)):
                doubtful.add(meant if meant in found else meant.rpartition(":")[2])
    return {
        name: callers
        for name, callers in found.items()
        if not doubtful & {name, name.rpartition(":")[2]}
    }


def call_through_the_index(name: str, callers: Callers) -> None:
    for source, callee in callers[name]:
        source.replace(callee, f"paged_function({ast.unparse(callee)}, {key_of(name)})")


def _is_plain(function: ast.FunctionDef) -> bool:
    """A private one may be copied into the pages that call it."""
    return not (is_decorated(function) or function.name.startswith("_"))


def _mentions(source: Source, modules: Collection[str]) -> Iterator[tuple[ast.AST, str]]:
    """Each with what it means: `module:name`, or the name alone if the module is not known."""
    meanings: dict[str, set[str]] = {}
    for each in source.tree.body:
        if isinstance(each, ast.FunctionDef):
            meanings.setdefault(each.name, set()).add(f"{source.module}:{each.name}")
    for _, origin, alias in source.imports():
        meanings.setdefault(alias.asname or alias.name, set()).add(f"{origin}:{alias.name}")
        yield alias, f"{origin}:{alias.name}"
    inner = (n for n in source.nodes if isinstance(n, ast.FunctionDef))
    methods = {each for owner in source.classes for each in owner.body}
    bound = {n.name for n in inner if n not in methods and n not in source.tree.body}
    bound |= {n.arg for n in source.nodes if isinstance(n, ast.arg)}
    bound |= {name for name, meant in meanings.items() if len(meant) > 1}
    for name in bound & meanings.keys():
        yield from ((source.tree, meant) for meant in meanings[name])
    for node in source.nodes:
        match node:
            case ast.Name(name):
                yield from ((node, meant) for meant in meanings.get(name, ()))
            case ast.Attribute(ast.Name("self")):
                pass
            case ast.Attribute(ast.Name(owner), name) if owner in meanings.keys() - bound:
                module = min(meanings[owner]).replace(":", ".")
                yield node, f"{module}:{name}" if module in modules else name
            case ast.Attribute(attr=name):
                yield node, name
