"""The Noto CJK fonts that the glyphs and the art are drawn from. Only these tools need them."""

import os
from functools import cache
from pathlib import Path

from PIL import ImageFont

from tenohira_tools.errors import ToolError

_DEBIAN_FOLDER = "/usr/share/fonts/opentype/noto"


def noto_path(family: str, weight: str) -> Path:
    path = Path(os.environ.get("NOTO_CJK", _DEBIAN_FOLDER)) / f"Noto{family}CJK-{weight}.ttc"
    if not path.is_file():
        raise ToolError(
            f"{path} is missing: install fonts-noto-cjk and fonts-noto-cjk-extra, "
            "or set NOTO_CJK to the folder that holds it"
        )
    return path


@cache
def noto(family: str, weight: str, size: float) -> ImageFont.FreeTypeFont:
    """Return the Japanese face of Noto "Sans" or "Serif" CJK, in a weight such as "Bold"."""
    return ImageFont.truetype(noto_path(family, weight), size, index=0)
