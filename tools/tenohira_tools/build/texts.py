"""Leaves a module's wordings in flash. `wordings_at` in board_scripts/unpacker.py reads them.

The two strings of a `tr` take about 100 bytes for as long as their module is loaded, though at
most one is ever shown, and most are for a dialog that is not open.
"""

import ast
import re
from collections.abc import Callable

from tenohira_tools.build.source import Source

_LANGUAGE = "tenohira.ui.language"
_PAINTS = re.compile("draw|paint")  # reading allocates, and a painter runs with the heap locked


def take_texts(source: Source, store: Callable[[bytes], int]) -> None:
    """Edit the source. `store` is given each pair of wordings, and says where it has put it."""
    imported = {(origin, alias.asname or alias.name) for _, origin, alias in source.imports()}
    if (_LANGUAGE, "tr") not in imported:
        return
    functions = (node for node in source.nodes if isinstance(node, ast.FunctionDef))
    painting = {node for each in functions if _PAINTS.search(each.name) for node in ast.walk(each)}
    for node in source.placed_nodes():
        match node:
            case ast.Call(ast.Name("tr"), [ast.Constant(str(one)), ast.Constant(str(other))]):
                if node not in painting and "\0" not in one + other:
                    both = f"{one}\0{other}".encode()
                    source.replace(node, f"tr(*wordings_at({store(both)}, {len(both)}))")
