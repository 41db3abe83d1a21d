"""Makes a module's short strings objects, which go with the module, in place of names.

mpy-cross turns every string of up to ten bytes into a name, and MicroPython never frees a name.
So each is padded for the compiler, and the padding is cut out of the .mpy.
"""

import ast

from tenohira_tools.build.mpy_file import edit_strings
from tenohira_tools.build.source import Source

_LONGEST_NAMED = 10
_PADDING = "<not a name>"


def pad_short_strings(source: Source) -> None:
    for node in source.placed_nodes():
        match node:
            # Single characters are few, and indexing a string makes names of them anyway.
            case ast.Constant(str(text)) if len(text) > 1 and len(text.encode()) <= _LONGEST_NAMED:
                source.replace(node, repr(_PADDING + text))


def unpad_strings(mpy: bytes) -> bytes:
    return edit_strings(mpy, lambda text: text.removeprefix(_PADDING.encode()))
