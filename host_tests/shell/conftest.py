"""The shell is tested with the game in docs/adding-a-game.md, which tests that page too."""

import re
import sys

import pytest

import tenohira.games
from tenohira.shell import modules
from tenohira_tools.simulator import Simulator


@pytest.fixture
def dice(repository, tmp_path, monkeypatch):
    """Make the page's game the only one in the launcher."""
    page = (repository / "docs/adding-a-game.md").read_text(encoding="utf-8")
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(code, encoding="utf-8")
    folder = str(tmp_path / "games")
    monkeypatch.setattr(tenohira.games, "__path__", [*tenohira.games.__path__, folder])
    monkeypatch.setattr(modules, "GAMES_FOLDER", folder)
    yield tmp_path / "games/dice"
    modules.release([name for name in sys.modules if ".dice" not in name])


@pytest.fixture
def switch_on(dice, tmp_path):
    """Start a simulator. Those that are started in turn share one flash."""
    return lambda **options: Simulator(tmp_path / "flash", **options)


@pytest.fixture
def saves(tmp_path):
    (tmp_path / "flash/data").mkdir(parents=True)
    return tmp_path / "flash/data"
