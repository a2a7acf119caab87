"""The user's folder for what can be computed again."""

import os
import tempfile
from functools import cache
from pathlib import Path

FOLDER_VARIABLE = "NMS_CACHE_DIR"


def cache_folder(name: str) -> Path:
    """Not under NMS_DATA_DIR, which may be shared and read-only."""
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(chosen).expanduser() / name
    import pooch

    return Path(pooch.os_cache("nms")) / name


def private_cache_folder(name: str) -> Path:
    """One that only its user can read. Where none can be written, it lasts as long as the process."""
    try:
        (folder := cache_folder(name)).mkdir(0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return Path(_scratch(name).name)
    return folder


@cache
def _scratch(name: str) -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix=f"nms-{name}-")
