"""A firmware module on its way to the compiler: its syntax tree, and edits to its text."""

import ast
import functools
from collections.abc import Iterator

from tenohira.former import CURRENT_PATHS
from tenohira_tools.errors import ToolError

_NATIVE_DECORATORS = {"micropython.viper", "micropython.native"}


def _as_it_is_now(origin: str, alias: ast.alias) -> tuple[str, ast.alias]:
    """A game written for an earlier release may import a module by its old path."""
    if moved := CURRENT_PATHS.get(f"{origin}.{alias.name}"):
        package, _, module = moved.rpartition(".")
        return package, ast.alias(module, alias.asname or alias.name)
    return CURRENT_PATHS.get(origin, origin), alias


class Source:
    """Edits never move a line, so a traceback from the board points into the original file."""

    def __init__(self, path: str, text: bytes) -> None:
        self.path = path
        self.module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        self._lines = text.splitlines()
        self._edits: list[tuple[int, int, int, int, str]] = []
        try:
            self.tree = ast.parse(text, path)
        except SyntaxError as error:
            raise ToolError(f"{path}, line {error.lineno}: {error.msg}")
        self._drop_type_checking_blocks()
        self.nodes = list(ast.walk(self.tree))
        self.classes = [node for node in self.nodes if isinstance(node, ast.ClassDef)]
        self._drop_type_checking_flag()

    def error(self, node: ast.AST, problem: str) -> ToolError:
        return ToolError(f"{self.path}, line {getattr(node, 'lineno', 1)}: {problem}")

    def imports(self) -> Iterator[tuple[ast.ImportFrom, str, ast.alias]]:
        """Each name of each `from ... import`, with its statement and the module it is from."""
        for node in self.nodes:
            if isinstance(node, ast.ImportFrom):
                package = self.path.split("/")[: -node.level] if node.level else []
                origin = ".".join([*package, *filter(None, [node.module])])
                yield from ((node, *_as_it_is_now(origin, alias)) for alias in node.names)

    @functools.cached_property
    def needs(self) -> set[str]:
        """The modules that importing this one loads, among other dotted names."""
        plain = (n.names for n in self.tree.body if isinstance(n, ast.Import))
        found = {alias.name for names in plain for alias in names}
        for statement, origin, alias in self.imports():
            if statement in self.tree.body:
                found |= {origin, f"{origin}.{alias.name}"}
        return found

    def placed_nodes(self) -> list[ast.AST]:
        """Those that can be replaced: Python 3.11 cannot tell where an f-string's parts are."""
        formatted = (node for node in self.nodes if isinstance(node, ast.JoinedStr))
        unplaced = {part for node in formatted for part in ast.walk(node)}
        return [node for node in self.nodes if node not in unplaced]

    def native_decorators(self) -> list[ast.expr]:
        decorators = (each for node in self.nodes for each in getattr(node, "decorator_list", ()))
        return [each for each in decorators if ast.unparse(each) in _NATIVE_DECORATORS]

    def replace(self, node: ast.stmt | ast.expr | ast.arg, text: str) -> None:
        """Of two edits that overlap, the outer one counts."""
        assert node.end_lineno and node.end_col_offset is not None
        self._edits.append(
            (node.lineno - 1, node.col_offset, node.end_lineno - 1, node.end_col_offset, text)
        )

    def text(self, *, as_bytecode: bool = False) -> bytes:
        """`as_bytecode` leaves out the viper decorators."""
        lines = list(self._lines)
        outermost: list[tuple[int, int, int, int, str]] = []
        for edit in sorted(self._edits, key=lambda edit: (edit[:2], -edit[2], -edit[3])):
            if not outermost or edit[:2] >= outermost[-1][2:4]:
                outermost.append(edit)
        for first, start, last, end, text in reversed(outermost):
            joined = lines[first][:start] + text.encode() + lines[last][end:]
            lines[first : last + 1] = [joined] + [b""] * (last - first)
        for decorator in self.native_decorators() if as_bytecode else ():
            lines[decorator.lineno - 1] = b""
        return b"\n".join([*lines, b""])

    def _drop_type_checking_blocks(self) -> None:
        """`if TYPE_CHECKING:` never runs, yet the names in it would take heap."""
        for node in list(self.tree.body):
            match node:
                case ast.If(ast.Name("TYPE_CHECKING"), orelse=[]):
                    self.replace(node, "pass")
                    self.tree.body.remove(node)

    def _drop_type_checking_flag(self) -> None:
        uses = [n for n in self.nodes if isinstance(n, ast.Name) and n.id == "TYPE_CHECKING"]
        for node in self.tree.body:
            if isinstance(node, ast.Assign) and node.targets == uses:
                self.replace(node, "pass")
