"""The PC side of Tenohira. Importing it makes the firmware importable on CPython."""

import sys

from tenohira_tools import framebuf_shim, micropython_shim
from tenohira_tools.former_paths import FormerPaths

sys.modules.setdefault("micropython", micropython_shim)
sys.modules.setdefault("framebuf", framebuf_shim)
sys.meta_path.append(FormerPaths())
