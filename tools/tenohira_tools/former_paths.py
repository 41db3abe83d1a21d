"""An import hook that leads the firmware's released import paths to today's modules."""

import importlib
import sys
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

from tenohira.former import CURRENT_PATHS


class FormerPaths(Loader):
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in CURRENT_PATHS else None

    def exec_module(self, module: ModuleType) -> None:
        # An import returns whatever it then finds under the name.
        sys.modules[module.__name__] = importlib.import_module(CURRENT_PATHS[module.__name__])
