"""Lists what a checkout offers to programs: python surface.py CHECKOUT > interface-N.txt

A line is a module, then its public constants, classes, functions and methods, with parameters.
"""

import ast
import sys
from pathlib import Path

PACKAGES = ("firmware/tenohira", "tools/tenohira_tools")
# These run only on MicroPython, or only as programs.
NOT_IMPORTED = ("board_scripts", "__main__", "rig", "rounds")


def is_public(name):
    return not name.startswith("_") or name == "__init__"


def parameters(function):
    arguments = function.args
    names = [each.arg for each in arguments.posonlyargs + arguments.args]
    required = len(names) - len(arguments.defaults)
    names = [name + "=" * (at >= required) for at, name in enumerate(names)]
    names += ["*"] * bool(arguments.vararg or arguments.kwonlyargs)
    names += [each.arg + "=" for each in arguments.kwonlyargs]
    return ",".join(names)


def entries(body, owner=""):
    for node in body:
        if isinstance(node, ast.FunctionDef) and is_public(node.name):
            decorated = any(ast.unparse(each) != "paged" for each in node.decorator_list)
            yield owner + node.name + ("" if decorated else f"({parameters(node)})")
        elif isinstance(node, ast.ClassDef) and is_public(node.name):
            yield node.name
            yield from entries(node.body, node.name + ".")
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value and not owner:
            for target in getattr(node, "targets", None) or [node.target]:
                names = (each.id for each in ast.walk(target) if isinstance(each, ast.Name))
                yield from (name for name in names if is_public(name) and name != "TYPE_CHECKING")


if __name__ == "__main__":
    for package in PACKAGES:
        folder = Path(sys.argv[1], package)
        for path in sorted(folder.rglob("*.py")):
            parts = path.relative_to(folder.parent).with_suffix("").parts
            if not set(parts) & set(NOT_IMPORTED):
                module = ".".join(parts).removesuffix(".__init__")
                print(module, *dict.fromkeys(entries(ast.parse(path.read_bytes()).body)))
