"""Models share what belongs to the whole process, such as spaCy's parsers and mpmath's precision, so they take turns.

A thread gives up its turn while it waits for a worker. A slow problem then holds up no other.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_TURN = threading.Lock()
_thread = threading.local()


@contextmanager
def taking_turns() -> Iterator[None]:
    _take()
    try:
        yield
    finally:
        _give_up()


@contextmanager
def standing_aside() -> Iterator[None]:
    had_turn = _give_up()
    try:
        yield
    finally:
        if had_turn:
            _take()


def _take() -> None:
    _TURN.acquire()
    _thread.has_turn = True


def _give_up() -> bool:
    if had_turn := vars(_thread).pop("has_turn", False):
        _TURN.release()
    return bool(had_turn)
