"""Makes torch give the same result every time."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch


@contextmanager
def on_threads(count: int) -> Iterator[None]:
    """The order of sums depends on the number of threads."""
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


@contextmanager
def reproducible(seed: int, threads: int) -> Iterator[None]:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)  # Gradients fade into denormals over long problems, and those are slow.
    try:
        with on_threads(threads):
            yield
    finally:
        torch.set_flush_denormal(False)
