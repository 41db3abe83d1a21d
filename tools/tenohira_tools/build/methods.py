"""Finds the paged methods that need no stub, because the index in flash can stand in for it.

A stub takes 58 bytes, which is as much as many a method. A class that lacks a method asks the
index for it instead, by way of `__getattr__`: see `paged_method` in board_scripts/unpacker.py.
"""

import ast
from collections.abc import Collection, Mapping

from tenohira_tools.build.pages import is_decorated
from tenohira_tools.build.source import Source

_CLASS_HOLDERS = ("super()", "type()", "cls", "__class__")


def without_need_of_stubs(sources: Collection[Source], *, held: bool = False) -> set[str]:
    """As `module:Class.method`: those that are only ever called, at once and on an instance.

    One that a button holds needs a stub, or its code would stay in memory with the button. With
    `held` they count too, since the hook can make that stub when it is asked for.
    """
    classes = [(source.module, owner) for source in sources for owner in source.classes]
    parents = {owner: _parents(owner, source) for source in sources for owner in source.classes}
    bases = set().union(*parents.values())
    unhooked = _beyond_the_hook(parents)
    inherited = [(each, _methods(each).keys()) for _, each in classes if each.name in bases]
    class_names = {owner.name for _, owner in classes}
    needing_stubs = set()
    for source in sources:
        called = {node.func for node in source.nodes if isinstance(node, ast.Call)}
        originals = _originals(source)
        for node in source.nodes:
            if isinstance(node, ast.Attribute):
                holder = _last_name(node.value, originals)
                is_a_class = holder in class_names or holder in _CLASS_HOLDERS
                if is_a_class or not (held or node in called):
                    needing_stubs.add(node.attr)
    found = set()
    for module, owner in classes:
        if owner.name in unhooked:
            continue
        named = {name.id for each in owner.body for name in _names_outside_methods(each)}
        for name, method in _methods(owner).items():
            may_override = any(name in names for base, names in inherited if base is not owner)
            is_plain = not (name.startswith("__") or is_decorated(method) or name in named)
            if is_plain and name not in needing_stubs and not (owner.bases and may_override):
                found.add(f"{module}:{owner.name}.{name}")
    return found


def last_constructors(sources: Collection[Source]) -> set[str]:
    """The `__init__` of each class that has no subclass: one stub can serve them all."""
    parents = {owner: _parents(owner, source) for source in sources for owner in source.classes}
    barred = _beyond_the_hook(parents).union(*parents.values())
    return {
        f"{source.module}:{owner.name}.__init__"
        for source in sources
        for owner in source.classes
        if owner.name not in barred and not owner.name.endswith("Error")
        if "__init__" in _methods(owner) and not is_decorated(_methods(owner)["__init__"])
    }


def _beyond_the_hook(parents: Mapping[ast.ClassDef, set[str]]) -> set[str]:
    """The hook follows only first bases, and a class's own `__getattr__` hides it."""
    found = [
        owner.name for owner in parents if len(owner.bases) > 1 or "__getattr__" in _methods(owner)
    ]
    for name in found:
        above = (parents[owner] for owner in parents if owner.name == name)
        found += set().union(*above).difference(found)
    return set(found)


def _parents(owner: ast.ClassDef, source: Source) -> set[str]:
    return {_last_name(base, _originals(source)) for base in owner.bases}


def _originals(source: Source) -> dict[str, str]:
    return {alias.asname: alias.name for _, _, alias in source.imports() if alias.asname}


def _last_name(node: ast.expr, originals: Mapping[str, str]) -> str:
    """As it was before any `import ... as`. A call gives its function's, with empty brackets."""
    if isinstance(node, ast.Call):
        return _last_name(node.func, originals) + "()"
    name = ast.unparse(node).rpartition(".")[2]
    return originals.get(name, name)


def _methods(owner: ast.ClassDef) -> dict[str, ast.FunctionDef]:
    return {each.name: each for each in owner.body if isinstance(each, ast.FunctionDef)}


def _names_outside_methods(statement: ast.stmt) -> list[ast.Name]:
    nodes = () if isinstance(statement, ast.FunctionDef) else ast.walk(statement)
    return [node for node in nodes if isinstance(node, ast.Name)]
