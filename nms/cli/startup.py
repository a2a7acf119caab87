"""Shortens a command whose time goes on importing torch and not on its work."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quick_start() -> Iterator[None]:
    """For a short piece of work. It spares the garbage collector's walks over torch's objects.

    The process that runs programs starts at once, and loads SymPy while this one loads torch.
    """
    from nms.programs.pool import shared_pool

    atexit.register(gc.freeze)
    gc.disable()
    shared_pool().start_workers(1)
    try:
        yield
    finally:
        gc.enable()


class _Hiding:
    """FGN has a plain-torch twin for DGL, and Arrow loads pandas only to see whether a list is one of its tables."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name in ("dgl", "pandas"):
            raise ModuleNotFoundError(name=name)


@contextmanager
def without_optional_imports() -> Iterator[None]:
    sys.meta_path.insert(0, _Hiding)
    try:
        yield
    finally:
        sys.meta_path.remove(_Hiding)
        if aggregation := sys.modules.get("nms.models.layers.aggregation"):
            aggregation.load_dgl.cache_clear()
