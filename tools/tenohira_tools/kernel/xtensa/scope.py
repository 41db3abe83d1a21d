"""What the generator compiles. The subset's reader may learn more, but this list stays."""

from tenohira_tools.errors import ToolError
from tenohira_tools.kernel import tree
from tenohira_tools.kernel.xtensa.instructions import PARAMETERS

_NODES = (
    *(tree.Constant, tree.Local, tree.Address, tree.Load, tree.Call),
    *(tree.Binary, tree.Compare, tree.Logic, tree.Not, tree.Choice),
    *(tree.Assign, tree.If, tree.While, tree.For, tree.Jump, tree.Return),
)
_OPERATORS = (
    *("+", "-", "*", "&", "|", "^", "<<", ">>"),
    *("==", "!=", "<", "<=", ">", ">=", "and", "or"),
)
_ITEMS = ("B", "b", "H", "h", "I")  # as in the struct module


def require_supported(function: tree.Function) -> None:
    if len(function.parameters) > len(PARAMETERS):
        raise ToolError(f"`{function.name}` has over six parameters: an ESP32 passes no more")
    for node in tree.walk(function.body):
        if missing := _unsupported(node):
            raise ToolError(f"`{function.name}` uses {missing}, which the Xtensa generator lacks")


def _unsupported(node: object) -> str:
    if type(node) not in _NODES:
        return f"a `{type(node).__name__}`"
    if isinstance(node, tree.Binary | tree.Compare | tree.Logic):
        return "" if node.operator in _OPERATORS else f"the operator `{node.operator}`"
    if isinstance(node, tree.Load) and node.code not in _ITEMS:
        return f"items of type `{node.code}`"
    return ""
