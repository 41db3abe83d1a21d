"""Node from conda-forge and rp2350js from npm, each fetched once into the user's cache."""

import os
import shutil
import subprocess
from pathlib import Path

from tenohira_tools import conda
from tenohira_tools.errors import ToolError

NODE_VERSION = "24.16"
NODE_VARIABLE = "TENOHIRA_NODE"
# The code in node/ mends parts of this very version. uf2 is the only dependency that it loads.
_LIBRARY_VERSION = "2.0.1"
_PACKAGES = (f"rp2350js@{_LIBRARY_VERSION}", "uf2@2.0.0")


def node_binary() -> Path:
    """The program that TENOHIRA_NODE names, else the cached one, fetched if need be."""
    if named := os.environ.get(NODE_VARIABLE):
        if not Path(named).is_file():
            raise ToolError(f"{NODE_VARIABLE} names {named}, which is not a file")
        return Path(named).absolute()
    prefix = conda.cache_folder(f"node-{NODE_VERSION}")
    if not prefix.exists():
        advice = f"or set {NODE_VARIABLE} to a Node {NODE_VERSION} with npm beside it"
        conda.install(f"nodejs {NODE_VERSION}.*", prefix, "Node", advice)
    return prefix / "node.exe" if os.name == "nt" else prefix / "bin" / "node"


def library_folder() -> Path:
    prefix = conda.cache_folder(f"rp2350js-{_LIBRARY_VERSION}")
    if not prefix.exists():
        path = os.pathsep.join([str(node_binary().parent), os.environ["PATH"]])
        npm = shutil.which("npm", path=path)
        if not npm:
            raise ToolError(f"fetching rp2350js needs npm, and there is none by {node_binary()}")
        with conda.staged(prefix) as target:
            target.mkdir()
            options = ["--prefix", str(target), "--ignore-scripts", "--no-audit", "--no-fund"]
            result = subprocess.run(
                [npm, "install", *options, *_PACKAGES],
                env=os.environ | {"PATH": path},
                capture_output=True,
                text=True,
            )
            if result.returncode:
                reason = result.stderr.strip().partition("\n")[0]
                raise ToolError(f"could not fetch rp2350js ({reason}): try again")
    return prefix / "node_modules" / "rp2350js"
