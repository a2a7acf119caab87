"""The download cache. Every file is checked against its SHA-256 each time that it is read."""

import hashlib
import os
import stat
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from nms.errors import NMSError

CACHE_VARIABLE = "NMS_DATA_DIR"


def cache_folder() -> Path:
    """The folder that NMS_DATA_DIR names, or else the platform's cache folder for this user."""
    if chosen := os.environ.get(CACHE_VARIABLE):
        return Path(chosen).expanduser()
    import pooch

    return Path(pooch.os_cache("nms"))


def pinned_checksums() -> dict[str, str]:
    """The SHA-256 of every public file, by its path in the cache."""
    lines = files(__package__).joinpath("checksums.txt").read_text(encoding="utf-8").splitlines()
    return {name: checksum for checksum, name in map(str.split, lines)}


@dataclass(frozen=True)
class Upstream:
    """A folder of files at `address`, mirrored in the cache under `folder`."""

    folder: str
    address: str
    checksums: Mapping[str, str]

    def read(self, name: str) -> str:
        return self.read_bytes(name).decode("utf-8")

    def read_bytes(self, name: str) -> bytes:
        """One file, which is downloaded first if the cache lacks it."""
        path = cache_folder() / self.folder / name
        checksum = self.checksums[f"{self.folder}/{name}"]
        try:
            if not path.exists():
                download(f"{self.address}/{name}", path, path, checksum)
            content = path.read_bytes()
        except OSError as error:
            raise NMSError(
                f"Cannot read {path}: {error.strerror}. Set {CACHE_VARIABLE} to a folder that you can read."
            ) from error
        # The folder may be the user's own, so a file that differs is reported rather than replaced.
        if hashlib.sha256(content).hexdigest() != checksum:
            raise NMSError(
                f"{path} is damaged: its SHA-256 is not {checksum}. Delete it to download it again, "
                f"or set {CACHE_VARIABLE} to a folder that holds a sound copy."
            )
        return content


def on_github(folder: str, place: str) -> Upstream:
    """`place` is owner/repository/commit, and any path below."""
    return Upstream(folder, f"https://raw.githubusercontent.com/{place}", pinned_checksums())


def download(address: str, path: Path, kept_as: Path, checksum: str | None = None) -> Path:
    """`kept_as` is the file of the cache that `path` is, or will be a part of."""
    if _is_marked_read_only(kept_as.parent):
        raise NMSError(
            f"{kept_as} is missing and its folder is read-only. "
            f"Set {CACHE_VARIABLE} to a folder that holds the file or that can be written to."
        )
    import pooch

    pooch.get_logger().setLevel("INFO" if checksum else "WARNING")
    remedy = f"Try again, or save the file as {kept_as} yourself; {CACHE_VARIABLE} chooses another folder."
    try:
        # pooch writes to a temporary file, and gives it its name only once the checksum is right.
        known = checksum and f"sha256:{checksum}"
        pooch.retrieve(address, known, fname=path.name, path=path.parent, progressbar=bool(checksum))
    except OSError as error:  # The errors of the network are among these too.
        raise NMSError(f"Cannot download {address}: {_root_cause(error)}. {remedy}") from error
    except ValueError as error:
        raise NMSError(f"The download of {address} does not have the SHA-256 {checksum}. {remedy}") from error
    return path


def _is_marked_read_only(folder: Path) -> bool:
    """Goes by the mode bits, because `os.access` tells root that everything can be written to."""
    nearest = next(parent for parent in (folder, *folder.absolute().parents) if parent.exists())
    return not nearest.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)


def _root_cause(error: BaseException) -> BaseException:
    """The innermost error says "Connection refused"; those around it describe connection pools."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return error
