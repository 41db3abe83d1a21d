"""Takes functions out of their module. `page_in` in board_scripts/unpacker.py runs them.

A page is a small module: one function, the private helpers that only paged code uses, and an
import of the owner's other globals. Every line keeps its number.
"""

import ast
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from tenohira_tools.errors import ToolError

PAGED_LIST = Path(__file__).with_name("paged.txt")
"""Written by tenohira_tools.census: a function on each line, as `module:Class.method`."""
PAGE_OWNER = "globals"
"""Whence a page imports its module's globals. A .mpy has this word as a single byte."""

_DECORATOR = "paged"
_MARKER_MODULE = "tenohira.paging"
_STUB = "def {}(*args, **keywords): return page_in({}, globals())(*args, **keywords)"
_HOOK = "__getattr__ = paged_method; paged_class = {}, globals()"
_LASTING = (ast.Lambda, ast.FunctionDef, ast.ClassDef, ast.Yield, ast.YieldFrom, ast.Global)


def listed_in(module: str) -> set[str]:
    rows = (row.partition(":") for row in PAGED_LIST.read_text(encoding="utf-8").splitlines())
    return {function for owner, _, function in rows if owner == module}


def pageable(text: bytes) -> list[str]:
    """The functions of a module that could be paged, by the names that the list has for them."""
    found = _functions(ast.parse(text).body)
    return [name for name, function, _ in found if not _outlasts_a_call(function)]


def paged_in(body: list[ast.stmt], listed: Collection[str]) -> list[tuple[ast.FunctionDef, str]]:
    """The functions that are listed or marked `@paged`, each with its class."""
    return [
        (function, owner)
        for name, function, owner in _functions(body)
        if _mark_of(function) or (name in listed and not _outlasts_a_call(function))
    ]


def is_decorated(function: ast.FunctionDef) -> bool:
    """With more than the mark."""
    return any(ast.unparse(each) != _DECORATOR for each in function.decorator_list)


def taken_out(text: bytes, listed: Collection[str]) -> list[ast.stmt]:
    """What leaves a module with these functions."""
    module = _Module(text, listed)
    return [*(function for function, _ in module.paged), *module.helpers.values()]


def without_marks(text: bytes) -> bytes:
    """For a board with memory to spare."""
    module = _Module(text, ())
    return module.finish(list(module.lines))


def take_pages(
    text: bytes,
    name: str,
    store: Callable[[bytes], int],
    listed: Collection[str] = (),
    enter: Callable[[str, str, int], int] = lambda owner, function, offset: 0,
) -> bytes:
    """Return the module without the functions that are listed or marked `@paged`.

    `store` is given each page, and says where it has put it. `enter` may file that place in the
    index, and return its key or that of its class. Otherwise the function leaves a stub.
    """
    module = _Module(text, listed)
    lines, hooked = list(module.lines), set()
    for function, owner in module.paged:
        if node := _outlasts_a_call(function):
            kind = type(node).__name__
            raise ToolError(f"{name}, line {node.lineno}: a paged function cannot have {kind}")
        offset = store(module.page(function, owner))
        if not (key := enter(owner, function.name, offset)):
            _put(lines, function, _STUB.format(function.name, offset))
        elif not owner:
            _put(lines, function, f"{function.name} = globals()")
        else:
            parts = [_HOOK.format(key)] * (owner not in hooked)
            parts += ["__init__ = paged_init"] * (function.name == "__init__")
            _put(lines, function, "; ".join(parts) or "pass")
            hooked.add(owner)
    for helper in module.helpers.values():
        _put(lines, helper, "pass")
    return module.finish(lines)


class _Module:
    def __init__(self, text: bytes, listed: Collection[str]) -> None:
        self.lines = text.decode().split("\n")
        self.body = ast.parse(text).body
        self.paged = paged_in(self.body, listed)
        self.helpers = self._helpers()

    def _helpers(self) -> dict[str, ast.stmt]:
        """The private functions and constants that nothing but paged code leads to."""
        private = {name: each for each in self.body if (name := _private_name(each))}
        private = {name: each for name, each in private.items() if not _outlasts_a_call(each)}
        apart = {function for function, _ in self.paged} | set(private.values())
        needed = _reached([each for each in self.body if each not in apart], private, apart)
        used = _reached([function for function, _ in self.paged], private, set())
        return {name: private[name] for name in private if name in used - needed}

    def page(self, function: ast.FunctionDef, owner: str) -> bytes:
        # mpy-cross keeps no global for a private `const`, so each page needs its own.
        copied = self.helpers | {
            name: each for each in self.body if (name := _private_name(each)) and _is_const(each)
        }
        used = _reached([function], copied, set())
        lines = [""] * len(self.lines)
        for each in [*(copied[name] for name in used & copied.keys()), function]:
            span = slice(each.lineno - 1, each.end_lineno)
            lines[span] = [
                line.replace("super()", f"super({owner}, self)") for line in self.lines[span]
            ]
        used |= {owner} if "super" in used else set()
        at = function.lineno - 1
        lines[at] = lines[at].replace(f"def {function.name}(", f"def {_DECORATOR}(")
        if owner:
            lines[at - 1] = "if 1:"  # keeps the method's indentation legal
        if shared := sorted(used & set(_globals(self.body)) - copied.keys() - {"const"}):
            lines[0] = f"from {PAGE_OWNER} import " + ", ".join(shared)
        return "\n".join(lines).encode()

    def finish(self, lines: list[str]) -> bytes:
        for function, _ in self.paged:
            if mark := _mark_of(function):
                lines[mark] = ""
        for each in self.body:
            if isinstance(each, ast.ImportFrom) and each.module == _MARKER_MODULE:
                _put(lines, each, "pass")
        return "\n".join(lines).encode()


def _functions(
    body: list[ast.stmt], owner: str = ""
) -> Iterator[tuple[str, ast.FunctionDef, str]]:
    """Each with its qualified name before it, and its class after."""
    for each in body:
        if isinstance(each, ast.ClassDef):
            yield from _functions(each.body, each.name)
        elif isinstance(each, ast.FunctionDef):
            yield f"{owner}.{each.name}".lstrip("."), each, owner


def _mark_of(function: ast.FunctionDef) -> int:
    """The index of the line that says `@paged`, or 0."""
    marks = [each for each in function.decorator_list if ast.unparse(each) == _DECORATOR]
    return marks[0].lineno - 1 if marks else 0


def _outlasts_a_call(statement: ast.stmt) -> ast.stmt | ast.expr | None:
    """A part that would keep a page in memory, or change its copy of the owner's global."""
    parts = list(ast.walk(statement))[1:]
    return next((part for part in parts if isinstance(part, _LASTING)), None)


def _private_name(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name, decorator_list=[]) if name.startswith("_"):
            return name
        case ast.Assign([ast.Name(name)], value) if name.startswith("_") and name.isupper():
            # One that is computed would be computed again at every call.
            is_computed = any(isinstance(node, ast.Call) for node in ast.walk(value))
            return name if _is_const(statement) or not is_computed else ""
    return ""


def _is_const(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and ast.unparse(statement.value).startswith("const(")


def _reached(
    roots: list[ast.stmt], through: dict[str, ast.stmt], around: set[ast.stmt]
) -> set[str]:
    """The names that the roots read, also by way of `through`, but not inside those `around`."""
    names: set[str] = set()
    waiting: list[ast.AST] = list(roots)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Name) and node.id not in names:
            names.add(node.id)
            waiting += [through[node.id]] if node.id in through else []
        waiting += [child for child in _run_parts(node) if child not in around]
    return names


def _run_parts(node: ast.AST) -> Iterator[ast.AST]:
    """A node's children, less the annotations and decorators, which a page never evaluates."""
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns") and not (
            field == "decorator_list" and isinstance(node, ast.FunctionDef) and _mark_of(node)
        ):
            children = value if isinstance(value, list) else [value]
            yield from (child for child in children if isinstance(child, ast.AST))


def _globals(body: list[ast.stmt]) -> Iterator[str]:
    for each in body:
        match each:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Import(aliases) | ast.ImportFrom(names=aliases):
                yield from (alias.asname or alias.name.partition(".")[0] for alias in aliases)
            case _:
                stored = (node for node in ast.walk(each) if isinstance(node, ast.Name))
                yield from (node.id for node in stored if isinstance(node.ctx, ast.Store))


def _put(lines: list[str], statement: ast.stmt, text: str) -> None:
    assert statement.end_lineno
    rest = [""] * (statement.end_lineno - statement.lineno)
    lines[statement.lineno - 1 : statement.end_lineno] = [" " * statement.col_offset + text, *rest]
