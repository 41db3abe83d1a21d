"""No package of the tools imports one that leads back to it, not even inside a function."""

import ast
import graphlib
from importlib.util import resolve_name
from pathlib import Path

import pytest

import tenohira_tools

TOOLS = Path(tenohira_tools.__file__).parent


def imported_names(path, package):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def circle_in(root):
    """A circle among the packages and loose modules directly under `root`, or None."""
    graph = graphlib.TopologicalSorter()
    for path in sorted(root.rglob("*.py")):
        parts = path.relative_to(root.parent).with_suffix("").parts
        for name in imported_names(path, ".".join(parts[:-1])):
            top, other, *_ = [*name.split("."), ""]
            if top == root.name and other != parts[1]:
                graph.add(parts[1], other)
    try:
        graph.prepare()
    except graphlib.CycleError as error:
        return " < ".join(error.args[1])
    return None


def test_the_packages_import_one_way():
    assert circle_in(TOOLS) is None


@pytest.mark.parametrize("way_back", ["import top.a.x", "from top import a", "from .a import x"])
def test_a_circle_through_a_function_would_be_found(tmp_path, way_back):
    (tmp_path / "top" / "a").mkdir(parents=True)
    (tmp_path / "top" / "a" / "x.py").write_text("from ..b import f")
    (tmp_path / "top" / "b.py").write_text(f"def f():\n    {way_back}")
    assert circle_in(tmp_path / "top") in ("a < b < a", "b < a < b")
