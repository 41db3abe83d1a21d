"""Where the firmware's sources are, in a checkout and in an installed wheel."""

from pathlib import Path

import tenohira

FIRMWARE_PACKAGE = Path(tenohira.__file__).parent

# A wheel has no place for loose top-level files, so it carries them inside this package.
_BUNDLED = Path(__file__).parent / "bundled"
_ROOT = _BUNDLED if _BUNDLED.is_dir() else FIRMWARE_PACKAGE.parent.parent

MAIN_SCRIPT = _ROOT / "firmware" / "main.py"
BOARDS = _ROOT / "boards"
COURSE = Path(__file__).parent / "lessons" / "course"
# Code that the PC sends to a board as text.
BOARD_SCRIPTS = Path(__file__).parent / "board_scripts"

# From the root of a board's flash.
ERROR_LOG = "data/errors.txt"
