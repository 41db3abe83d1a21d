"""The PC side of Tenohira. Importing it makes the firmware importable on CPython."""

import sys

from tenohira_tools import micropython_shim

sys.modules.setdefault("micropython", micropython_shim)
