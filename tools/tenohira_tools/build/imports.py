"""Rewrites a module's imports for the board's register, which knows modules by number."""

import ast
from collections.abc import Collection

from tenohira.heap import GARBAGE_WHILE_LOADING
from tenohira_tools.build.packs import MOUNT_POINT, PACKAGE, key_of
from tenohira_tools.build.pages import PAGE_OWNER
from tenohira_tools.build.source import Source

BY_NAME = f"""\
def paged(names):
    import gc
    name, usual = __name__, gc.threshold()
    gc.threshold({GARBAGE_WHILE_LOADING})
    try:
        names.update(__import__("tenohira").load(name).__dict__)
    finally:
        gc.threshold(usual)
    names["__name__"] = name
paged(globals())
""".encode()
"""What a script gets when it imports one of the firmware's modules in the usual way."""

_CASTS = f"{PACKAGE}.pointers"


def link_imports(source: Source, modules: Collection[str]) -> list[str]:
    """Edit the source, and return those of the register's `modules` that it loads at once."""
    needs = []
    is_viper = bool(source.native_decorators())
    # The package's own modules have the loader among their built-ins.
    is_inside = source.path.startswith(f"{PACKAGE}/")
    load = "load_module" if is_inside else f"__import__({PACKAGE!r}).load"
    rewritten: dict[ast.ImportFrom, list[str]] = {}
    for statement, origin, alias in source.imports():
        if origin == PAGE_OWNER:
            continue  # one import of many names is shorter and quicker than many of one
        parts, name = rewritten.setdefault(statement, []), alias.asname or alias.name
        if (origin, name) == ("micropython", "const") or (origin == _CASTS and is_viper):
            continue  # the compiler knows these by their spelling
        whole = f"{origin}.{alias.name}"
        module, attribute = (whole, "") if whole in modules else (origin, f".{alias.name}")
        if module in modules:
            parts.append(f"{name} = {load}({key_of(module)}){attribute}")
            needs += [module] * (statement in source.tree.body)
        else:
            parts.append(ast.unparse(ast.ImportFrom(statement.module, [alias], statement.level)))
    for statement, parts in rewritten.items():
        source.replace(statement, "; ".join(parts) or "pass")

    if is_inside:
        folder = MOUNT_POINT + source.path.removeprefix(PACKAGE).rpartition("/")[0] + "/"
        for node in source.nodes:
            if isinstance(node, ast.Name) and node.id == "__file__":
                source.replace(node, repr(folder))
    return needs
