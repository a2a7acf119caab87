"""The file that a user names with `--out`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from nms.errors import NMSError
from nms.storage import atomic


@dataclass(frozen=True)
class Destination:
    """Only with `force` is an existing file replaced."""

    path: Path
    force: bool = False

    def check(self, *sources: Path | None) -> None:
        """Raises now what `writing` would after the work, and refuses to write over or into what is read."""
        path = self.path
        with self._explaining_failure():
            if path.exists() and not path.is_file():
                raise NMSError(f"{path} is a {'folder' if path.is_dir() else 'device'}. Name a file to write.")
            for source in filter(None, sources):
                if source.exists() and path.exists() and path.samefile(source):
                    raise NMSError(f"{path} is the file that is read. Write to another.")
                if source.is_dir() and path.resolve().is_relative_to(source.resolve()):
                    raise NMSError(f"{path} lies in the folder that is read. Write to a file outside it.")
            if os.path.lexists(path) and not self.force:
                raise NMSError(f"{path} already exists. Name another file, or replace it with --force.")
            folder = next(folder for folder in path.resolve().parents if folder.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise NMSError(f"Cannot write {path}, since {folder} is no folder that you may write in. Choose another.")

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """A scratch path, as from `atomic`. A link stays one, and its target is replaced."""
        self.check()
        with self._explaining_failure(), atomic(self.path.resolve()) as scratch:
            yield scratch

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            remedy = "Close programs that lock it, or name another file."
            raise NMSError(f"Cannot write {self.path}: {error.strerror}. {remedy}") from error
