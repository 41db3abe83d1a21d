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


@pytest.mark.parametrize("decorator", ["@micropython.viper", ""], ids=["viper", "bytecode"])
def test_drawing_is_the_same(micropython, tmp_path, capsys, decorator):
    shutil.copytree(FIRMWARE_PACKAGE, tmp_path / "tenohira", ignore=lambda *_: ["games"])
    pixels = tmp_path / "tenohira/ui/pixels.py"
    pixels.write_bytes(pixels.read_bytes().replace(b"@micropython.viper", decorator.encode()))
    shutil.copy(SCRIPT, tmp_path)
    ramp = Image.linear_gradient("L").resize((20, 16))
    sheet = tmp_path / "ramp.spr"
    write_sheet(sheet, [Image.merge("RGBA", (ramp, ramp.rotate(90), ramp, ramp.rotate(180)))])

    runpy.run_path(str(SCRIPT))["main"](str(sheet))
    command = [micropython, SCRIPT.name, sheet.name]
    real = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    *drawn, without_heap = real.stdout.splitlines()
    assert drawn == capsys.readouterr().out.splitlines()[:13], real.stderr
    assert without_heap == str(bool(decorator))
