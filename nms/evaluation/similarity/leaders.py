"""Groups sets around leaders, so that no chain of small differences can join two that are unlike."""

import numpy as np
from scipy.sparse import csr_array

from nms.compiling import compiled


def find_leaders(sets: csr_array, threshold: float) -> tuple[np.ndarray, np.ndarray]:
    """Each row's leader, and their overlap: the share of their columns that both have (the Jaccard index).

    A row follows the earlier leader that it overlaps most, the first of equals, if that reaches `threshold`.
    Otherwise it leads. The search is exact, and its memory is linear in the entries.
    """
    holders = np.bincount(sets.indices, minlength=1)
    used = np.flatnonzero(holders)
    rank = np.zeros(len(holders), np.int32)
    rank[used[np.argsort(holders[used], kind="stable")]] = np.arange(len(used))
    ranked = csr_array((sets.data, rank[sets.indices], sets.indptr), shape=sets.shape).sorted_indices()
    offsets, sizes = ranked.indptr.astype(np.int64), np.diff(ranked.indptr)
    # Two sets that overlap enough must share one of this many rarest members of each (a prefix filter).
    rare = np.minimum(sizes, sizes - np.ceil(threshold * sizes - 1e-9) + 1).astype(np.int64)
    is_rare = np.arange(ranked.nnz) - np.repeat(offsets[:-1], sizes) < np.repeat(rare, sizes)
    starts = np.concatenate([[0], np.cumsum(np.bincount(ranked.indices[is_rare], minlength=len(used)))])

    leaders, overlaps = np.arange(len(sizes)), np.ones(len(sizes))
    index = starts, starts.copy(), np.zeros(starts[-1], np.int64)
    marks = np.full(len(used), -1), np.full(len(sizes), -1)
    _follow(offsets, ranked.indices.astype(np.uint32), rare, threshold, index, marks, leaders, overlaps)
    return leaders, overlaps


@compiled()
def _follow(
    offsets: np.ndarray,
    members: np.ndarray,
    rare: np.ndarray,
    threshold: float,
    index: tuple[np.ndarray, np.ndarray, np.ndarray],
    marks: tuple[np.ndarray, np.ndarray],
    leaders: np.ndarray,
    overlaps: np.ndarray,
) -> None:
    """`listed[starts[m]:ends[m]]` are the leaders so far that have `m` among their rarest members."""
    starts, ends, listed = index
    held_by, seen_by = marks
    for row in range(len(leaders)):
        first, size = offsets[row], offsets[row + 1] - offsets[row]
        for entry in range(first, first + size):
            held_by[members[entry]] = row
        best = threshold
        for place in range(rare[row]):
            member = members[first + place]
            for slot in range(starts[member], ends[member]):
                other = listed[slot]
                if seen_by[other] == row:
                    continue
                seen_by[other] = row
                other_size = offsets[other + 1] - offsets[other]
                most = min(size - place, other_size)  # They share no rarer member.
                if most / (size + other_size - most) < best:
                    continue
                shared = 0
                for entry in range(offsets[other], offsets[other + 1]):
                    shared += held_by[members[entry]] == row
                overlap = shared / (size + other_size - shared)
                if overlap > best or (overlap == best and other < leaders[row]):
                    best, leaders[row], overlaps[row] = overlap, other, overlap
        if leaders[row] == row:
            for entry in range(first, first + rare[row]):
                listed[ends[members[entry]]] = row
                ends[members[entry]] += 1
