"""Keeps these tests away from the developer's real boards, drives and network."""

import pytest

from tenohira_tools.boards import load_board
from tenohira_tools.build.image import Image
from tenohira_tools.cli import main
from tenohira_tools.flash import download, ports, session, uf2


@pytest.fixture(autouse=True)
def usb(monkeypatch, tmp_path):
    """The list of attached serial ports. It starts empty, and so does tmp_path/media."""
    attached = []
    monkeypatch.setattr(ports.list_ports, "comports", lambda: attached)
    monkeypatch.setattr(uf2, "_mount_points", lambda: tmp_path.glob("media/*"))
    monkeypatch.setenv(download.SITE_VARIABLE, (tmp_path / "no-site").as_uri())
    return attached


@pytest.fixture
def flash(monkeypatch, capsys):
    """Run `tenohira flash` with a small build of given files. Return its output or its error."""

    def run(*options, files=None, fails=False):
        files = files or {"main.py": b"print('started')"}
        monkeypatch.setattr(session, "build_image", lambda name: Image(load_board(name), files))
        status = main(["flash", *options])
        output, error = capsys.readouterr()
        assert bool(status) == fails, output + error
        assert len(error.splitlines()) == fails
        assert "unexpected" not in error
        return error if fails else output

    return run
