"""Makes a module's short strings objects, which go with the module, in place of names.

mpy-cross turns every string of up to ten bytes into a name, and MicroPython never frees a name.
A longer one that is spelt like an identifier fares alike, and would be respelt with it.
So each is padded for the compiler, and the padding is cut out of the .mpy.
"""

import ast

from tenohira_tools.build.mpy_file import edit_strings
from tenohira_tools.build.source import Source

_LONGEST_NAMED = 10
_PADDING = "<not a name>"


def pad_short_strings(source: Source) -> None:
    for node, text in _padded(source).items():
        source.replace(node, repr(_PADDING + text))


def named_strings(source: Source) -> set[str]:
    """Those that are names even so, and would be respelt with any identifier that is like them."""
    padded = _padded(source)
    texts = (n.value for n in source.nodes if isinstance(n, ast.Constant) and n not in padded)
    return {text for text in texts if isinstance(text, str) and _may_become_a_name(text)}


def _padded(source: Source) -> dict[ast.Constant, str]:
    """Single characters are few, and indexing a string makes names of them anyway."""
    constants = (node for node in source.placed_nodes() if isinstance(node, ast.Constant))
    texts = {node: node.value for node in constants if isinstance(node.value, str)}
    return {
        node: text for node, text in texts.items() if len(text) > 1 and _may_become_a_name(text)
    }


def _may_become_a_name(text: str) -> bool:
    return len(text.encode()) <= _LONGEST_NAMED or text.isidentifier()


def unpad_strings(mpy: bytes) -> bytes:
    return edit_strings(mpy, lambda text: text.removeprefix(_PADDING.encode()))
