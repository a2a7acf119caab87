"""The base of every error that a user can cause, and the one message that a failure ends with."""

import re
from collections.abc import Iterator

# As the system and SQLite say it. Libraries wrap the error in their own, and keep only its words.
FULL_DISK = re.compile(r"No space left on device|Disk quota exceeded|database or disk is full")


class NMSError(Exception):
    """A mistake in the input or the set-up. Its message names the place, the cause and the remedy."""


def explain(error: BaseException) -> str | None:
    """What to tell the user, or None for a bug, which deserves its traceback."""
    causes = list(_causes(error))
    # Of a copy's two files, the second is the one that is written.
    files = (cause.filename2 or cause.filename for cause in causes if isinstance(cause, OSError))
    file = next(filter(None, files), None)
    # Whatever failed in consequence, a full disk is what the user can remedy.
    if any(FULL_DISK.search(str(cause)) for cause in causes):
        return full_disk_message(file)
    if isinstance(error, NMSError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{file}: {error.strerror}." if file else f"{error.strerror}."
    return None


def full_disk_message(place: object = None) -> str:
    return f"The disk is full{f' at {place}' if place else ''}. Free some space, and run the command again."


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
