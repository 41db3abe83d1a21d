"""Fetches the official MicroPython image of a board."""

import http.client
import os
import re
import urllib.parse
import urllib.request

from tenohira_tools.errors import ToolError
from tenohira_tools.flash.identity import WANTED_VERSION

SITE_VARIABLE = "TENOHIRA_MICROPYTHON_SITE"
_OFFICIAL_SITE = "https://micropython.org"
_TIMEOUT_SECONDS = 30


def download_image(image_name: str, suffix: str) -> tuple[str, bytes]:
    """The file name and contents of the newest release of the wanted version."""
    site = os.environ.get(SITE_VARIABLE, _OFFICIAL_SITE).rstrip("/")
    page = f"{site}/download/{image_name}/"
    advice = f"get MicroPython {WANTED_VERSION} ({suffix}) from {page} and pass it as --image FILE"
    # The file's name holds its release date, so it has to be read off the download page.
    link = re.compile(
        rf'href="((?:[^"]*/)?({image_name}-\d{{8}}-v{re.escape(WANTED_VERSION)}\.(\d+)'
        rf'{re.escape(suffix)}))"'
    )
    try:
        releases = link.findall(_get(page).decode(errors="replace"))
        if not releases:
            raise ToolError(f"the download page offers no such release: {advice}")
        address, name, _ = max(releases, key=lambda release: int(release[2]))
        return name, _get(urllib.parse.urljoin(page, address))
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise ToolError(f"the download failed ({getattr(error, 'reason', error)}): {advice}")


def _get(address: str) -> bytes:
    with urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS) as response:
        return bytes(response.read())
