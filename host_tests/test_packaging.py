"""Installed outside the checkout, from a wheel or a git URL, the package plays and builds."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib

import pytest

SOURCES = ("firmware", "boards", "tools", "pyproject.toml", "README.md", "LICENSE", ".gitignore")


def run(*command, **options):
    result = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def project(repository, tmp_path_factory):
    """A git repository that holds the sources as they are now."""
    folder = tmp_path_factory.mktemp("project")
    for name in SOURCES:
        copy = shutil.copytree if (repository / name).is_dir() else shutil.copy
        copy(repository / name, folder / name)
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "-c", "commit.gpgsign=false", "commit", "--message", "Sources")
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_package_plays_and_builds(origin, project, tmp_path):
    pip = (sys.executable, "-m", "pip", "--disable-pip-version-check")
    offline = ("--no-deps", "--no-index", "--no-build-isolation")
    source = f"git+{project.as_uri()}"
    if origin == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", tmp_path, project)
        (source,) = tmp_path.glob("*.whl")
    run(*pip, "install", *offline, "--no-compile", "--target", tmp_path / "site", source)

    # With -S the checkout's editable install is not seen, while the dependencies still are.
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("platlib")])
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": path}}
    tenohira = (sys.executable, "-S", "-m", "tenohira_tools")
    script = "tap 7g\ntap 7f\nidle\nstate\n"
    state = run(*tenohira, "play", "shogi", "--script", "-", input=script, **outside)
    assert len(json.loads(state)["moves"]) == 2
    run(*tenohira, "build", "--board", "pico-restouch", "--out", "out", **outside)
    for built in ("main.py", "board.mpy", "tenohira/ui.fonts.bin", "tenohira/modules.pack"):
        assert (tmp_path / "out" / built).is_file()


def test_the_lock_pins_every_dependency_and_names_no_source(repository):
    settings = tomllib.loads((repository / "pyproject.toml").read_text(encoding="utf-8"))
    groups = [settings["project"]["dependencies"], *settings["dependency-groups"].values()]
    groups += settings["project"]["optional-dependencies"].values()
    wanted = {re.match(r"[\w-]+", line)[0] for group in groups for line in group}
    wanted.remove("tenohira")  # one extra includes others
    lock = (repository / "requirements.lock").read_text(encoding="utf-8")
    assert wanted <= set(re.findall(r"^([\w-]+)==", lock, re.MULTILINE))
    assert "://" not in lock
