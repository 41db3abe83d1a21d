"""Finds the paged methods that need no stub, because the index in flash can stand in for it.

A stub takes 58 bytes, which is as much as many a method. A class that lacks a method asks the
index for it instead, by way of `__getattr__`: see `paged_method` in board_scripts/unpacker.py.
"""

import ast
from collections.abc import Collection

from tenohira_tools.build.source import Source


def without_need_of_stubs(sources: Collection[Source]) -> set[str]:
    """As `module:Class.method`: those that are only ever called, at once and on an instance.

    One that a button holds needs a stub, or its code would stay in memory with the button.
    """
    classes = [(source.module, owner) for source in sources for owner in source.classes]
    bases = {ast.unparse(base).rpartition(".")[2] for _, each in classes for base in each.bases}
    inherited = [(each, _methods(each).keys()) for _, each in classes if each.name in bases]
    class_names = {owner.name for _, owner in classes}
    needing_stubs = set()
    for source in sources:
        called = {node.func for node in source.nodes if isinstance(node, ast.Call)}
        for node in source.nodes:
            if isinstance(node, ast.Attribute):
                holder = ast.unparse(node.value).rpartition(".")[2]
                if node not in called or holder == "super()" or holder in class_names:
                    needing_stubs.add(node.attr)
    found = set()
    for module, owner in classes:
        named = {name.id for each in owner.body for name in _names_outside_methods(each)}
        for name, method in _methods(owner).items():
            may_override = any(name in names for base, names in inherited if base is not owner)
            is_plain = not (name.startswith("__") or method.decorator_list or name in named)
            if is_plain and name not in needing_stubs and not (owner.bases and may_override):
                found.add(f"{module}:{owner.name}.{name}")
    return found


def _methods(owner: ast.ClassDef) -> dict[str, ast.FunctionDef]:
    return {each.name: each for each in owner.body if isinstance(each, ast.FunctionDef)}


def _names_outside_methods(statement: ast.stmt) -> list[ast.Name]:
    nodes = () if isinstance(statement, ast.FunctionDef) else ast.walk(statement)
    return [node for node in nodes if isinstance(node, ast.Name)]
