"""Shortens a command whose time goes on importing torch and not on its work."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quick_start() -> Iterator[None]:
    """For a short piece of work. It spares the garbage collector's walks over torch's objects, and DGL's import."""
    atexit.register(gc.freeze)
    gc.disable()
    hides_dgl = "dgl" not in sys.modules
    if hides_dgl:  # FGN then takes its plain-torch twin.
        sys.modules["dgl"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        gc.enable()
        if hides_dgl:
            del sys.modules["dgl"]
            if aggregation := sys.modules.get("nms.models.layers.aggregation"):
                aggregation.load_dgl.cache_clear()
