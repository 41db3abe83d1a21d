"""Folds shared constants into the modules that use them.

mpy-cross folds a `const` only inside its own module. Anywhere else it is a global: a name that is
kept for ever, a slot in each importer's dictionary, and a look-up at every use.
"""

import ast
from collections.abc import Iterator, Mapping

from tenohira_tools.build.source import Source


def fold_constants(sources: Mapping[str, Source]) -> None:
    """Edit the sources, which are keyed by module name. Line numbers stay as they are."""
    values = _Values(sources)
    still_named: set[str] = set()
    for source in sources.values():
        still_named |= _fold_uses(source, values)
    for source in sources.values():
        for name, statement in _definitions(source):
            if name in values.of(source.module) and name not in still_named:
                source.replace(statement, "pass")


def fold_kernel_constants(source: Source, constants: Mapping[str, int | bytes]) -> None:
    """Its tables then lie in the one page that copies them, and not in memory a second time."""
    for node in source.nodes:
        match node:
            case ast.Attribute(owner, name) if name in constants:
                if ast.unparse(owner).endswith(("kernel", "backend")):
                    source.replace(node, f"({constants[name]!r})")


class _Values:
    """The integer constants that each module defines or imports."""

    def __init__(self, sources: Mapping[str, Source]) -> None:
        self._sources = sources
        self._known: dict[str, dict[str, int]] = {}

    def of(self, module: str) -> dict[str, int]:
        if module not in self._known and module in self._sources:
            source = self._sources[module]
            known = self._known[module] = {}
            for _, origin, alias in source.imports():
                if alias.name in self.of(origin):
                    known[alias.asname or alias.name] = self.of(origin)[alias.name]
            for name, statement in _definitions(source):
                value = _evaluate(statement.value, known)
                if type(value) is int:
                    known[name] = value
        return self._known.get(module, {})


def _definitions(source: Source) -> Iterator[tuple[str, ast.Assign]]:
    for statement in source.tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"))) if name.isupper():
                yield name, statement


def _evaluate(expression: ast.expr, known: dict[str, int]) -> object:
    try:
        code = compile(ast.Expression(expression), "<const>", "eval")
        return eval(code, {"__builtins__": {}, "const": lambda value: value}, known)
    except NameError:
        return None


def _fold_uses(source: Source, values: _Values) -> set[str]:
    """Put numbers in place of names. Return the names that the module still mentions."""
    known = values.of(source.module)
    modules = {a.asname or a.name: f"{origin}.{a.name}" for _, origin, a in source.imports()}
    defined = {id(statement.targets[0]) for _, statement in _definitions(source)}
    placed = set(source.placed_nodes())
    left: set[str] = set()
    for node in source.nodes:
        match node:
            case ast.Name(name) if id(node) not in defined:
                value = known.get(name)
            case ast.Attribute(ast.Name(owner), name):
                value = values.of(modules.get(owner, "")).get(name)
            case ast.Attribute(attr=name) | ast.Constant(str(name)) | ast.arg(name):
                value = None
            case _:
                continue
        if value is None or node not in placed:
            left.add(name)
        elif isinstance(getattr(node, "ctx", None), ast.Load):
            source.replace(node, f"({value})")
        else:
            raise source.error(node, f"the constant {name} is assigned to")
    return left | _drop_imports(source, known.keys() - left)


def _drop_imports(source: Source, folded: set[str]) -> set[str]:
    """Stop importing what was folded, and return the names that are still imported."""
    imported: set[str] = set()
    for statement in {statement for statement, _, _ in source.imports()}:
        kept = [alias for alias in statement.names if (alias.asname or alias.name) not in folded]
        imported.update(alias.name for alias in kept)
        if len(kept) < len(statement.names):
            shorter = ast.ImportFrom(statement.module, kept, statement.level)
            source.replace(statement, ast.unparse(shorter) if kept else "pass")
    return imported
