"""What a pool and its own workers tell each other, a line at a time."""

import base64
import pickle
from typing import Any, NamedTuple


class Job(NamedTuple):
    """A generator function by its name, as `module:function`, so that the caller need not load SymPy."""

    function: str
    arguments: tuple[Any, ...]


class Outcome(NamedTuple):
    """What a job yielded before it ended, or before it met the `limit`: "time", "memory" or "crash"."""

    items: list[Any]
    limit: str | None
    seconds: float


def encode(message: Any) -> str:
    return base64.b64encode(pickle.dumps(message)).decode() + "."


def decode(line: str) -> Any:
    """Raises `ValueError` unless the line is whole."""
    if not line.rstrip().endswith("."):
        raise ValueError("The message was cut short.")
    return pickle.loads(base64.b64decode(line.rstrip()[:-1]))
