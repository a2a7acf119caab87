"""Makes torch give the same result every time."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch


@contextmanager
def reproducible(seed: int, threads: int) -> Iterator[None]:
    """Fixes the seed, and the thread count, on which the order of sums depends."""
    threads_before = torch.get_num_threads()
    torch.manual_seed(seed)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)  # Gradients fade into denormals over long problems, and those are slow.
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads_before)
