"""Fetches the official MicroPython image of a board."""

import http.client
import os
import urllib.request

from tenohira_tools.errors import ToolError

SITE_VARIABLE = "TENOHIRA_MICROPYTHON_SITE"
PINNED_VERSION = "1.29.0"
_RELEASE_DATE = "20260824"
_OFFICIAL_SITE = "https://micropython.org"
_TIMEOUT_SECONDS = 30
_LARGEST_IMAGE = 16 << 20


def address_of(image_name: str, suffix: str) -> str:
    site = os.environ.get(SITE_VARIABLE, _OFFICIAL_SITE).rstrip("/")
    return f"{site}/resources/firmware/{file_name(image_name, suffix)}"


def file_name(image_name: str, suffix: str) -> str:
    return f"{image_name}-{_RELEASE_DATE}-v{PINNED_VERSION}{suffix}"


def download_image(image_name: str, suffix: str) -> tuple[str, bytes]:
    """The file name and contents of the pinned release. The contents are not yet checked."""
    address = address_of(image_name, suffix)
    try:
        with urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS) as response:
            data = response.read(_LARGEST_IMAGE + 1)
            announced = int(response.headers.get("Content-Length", 0))
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise ToolError(f"the download failed ({getattr(error, 'reason', error)})")
    if len(data) > _LARGEST_IMAGE:
        raise ToolError("the download failed (it is larger than any image)")
    if len(data) < announced:
        raise ToolError(f"the download failed (cut short at {len(data):,} of {announced:,} bytes)")
    return file_name(image_name, suffix), data
