"""Real viper, real framebuf and the bytecode fallback draw exactly what CPython's stand-ins do."""

import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from tenohira_tools.assets.sprites import write_sheet
from tenohira_tools.paths import FIRMWARE_PACKAGE

SCRIPT = Path(__file__).with_name("drawing_script.py")


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("decorator", ["@micropython.viper", ""], ids=["viper", "bytecode"])
def test_drawing_is_the_same(micropython, tmp_path, capsys, decorator, version):
    shutil.copytree(FIRMWARE_PACKAGE, tmp_path / "tenohira", ignore=lambda *_: ["games"])
    pixels = tmp_path / "tenohira/ui/pixels.py"
    pixels.write_bytes(pixels.read_bytes().replace(b"@micropython.viper", decorator.encode()))
    shutil.copy(SCRIPT, tmp_path)
    ramp = Image.linear_gradient("L").resize((44, 16))
    sheet = tmp_path / "ramp.spr"
    # Steep ramps in two directions leave no runs, so that sheet is stored plain.
    across = ramp.rotate(90, expand=True).resize(ramp.size) if version == 1 else ramp.rotate(90)
    picture = Image.merge("RGBA", (ramp, across, across, ramp.rotate(180)))
    write_sheet(sheet, [picture], colours=256 if version == 1 else 64)
    assert sheet.read_bytes()[2] == version

    runpy.run_path(str(SCRIPT))["main"](str(sheet))
    command = [micropython, SCRIPT.name, sheet.name]
    real = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    *drawn, without_heap = real.stdout.splitlines()
    assert drawn == capsys.readouterr().out.splitlines()[:13], real.stderr
    assert without_heap == str(bool(decorator))
