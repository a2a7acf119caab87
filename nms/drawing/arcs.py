"""Curves that join two leaves, and keep clear of the other nodes where they can."""

from collections.abc import Iterable, Iterator
from math import dist

import numpy as np

_STEPS = np.linspace(0, 1, 48)[:, None]
_BERNSTEIN = np.hstack([(1 - _STEPS) ** 3, 3 * _STEPS * (1 - _STEPS) ** 2, 3 * _STEPS**2 * (1 - _STEPS), _STEPS**3])
_CLEARANCE = 5
# Passing behind a node, for one step, is worth a detour of this many points.
_COST_OF_HIDING = 60


def shortest_links(pairs: Iterable[tuple[int, int]], centres: np.ndarray) -> Iterator[tuple[int, int]]:
    """The shortest of the pairs that still connect all that the pairs do (Kruskal). All would be a tangle."""
    groups: dict[int, set[int]] = {}
    for first, second in sorted(pairs, key=lambda pair: dist(*centres[list(pair)])):
        if second not in groups.setdefault(first, {first}):
            joined = groups[first] | groups.get(second, {second})
            groups |= dict.fromkeys(joined, joined)
            yield first, second


def arc_between(first: int, second: int, centres: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """(boxes, 2) centres and sizes -> the (4, 2) control points of a cubic Bézier curve between two of the boxes."""
    start, end = centres[first], centres[second]
    candidates = np.array(
        [
            [start, start + leaving * reach, end + arriving * reach, end]
            for reach in (45, 80, 130, 200)
            for leaving in _ways_out(end[0] - start[0])
            for arriving in _ways_out(start[0] - end[0])
        ]
    )
    points = points_on(candidates)  # (candidates, steps, 2)
    low, high = points.min(axis=(0, 1)), points.max(axis=(0, 1))
    near = ((centres + sizes > low) & (centres - sizes < high)).all(axis=1)
    near[[first, second]] = False
    hidden = (abs(points[:, :, None] - centres[near]) < sizes[near] / 2 + _CLEARANCE).all(axis=3).sum(axis=(1, 2))
    lengths = np.linalg.norm(np.diff(points, axis=1), axis=2).sum(axis=1)
    return candidates[np.argmin(lengths + _COST_OF_HIDING * hidden)]


def points_on(controls: np.ndarray) -> np.ndarray:
    return _BERNSTEIN @ controls


def _ways_out(towards: float) -> np.ndarray:
    """Not straight up, where a leaf's line to its parent is, nor level, where those to its brothers are."""
    side = 1 if towards >= 0 else -1
    return np.array([(0.7 * side, 0.7), (0.2 * side, 1), (-0.7 * side, 0.7), (0.9 * side, -0.45), (-0.9 * side, -0.45)])
