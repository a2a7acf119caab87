"""The contexts of the dependency-based embedding: pairs of words, with their offset and the path between them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from nms.data.ragged import Ragged, offsets_of
from nms.data.tables import values_of

# A word on a path stands with its part of speech, as `on/ADP`. All but the commonest are only that.
LEXICAL_WORDS = 50
# The path and the position of a pair that has none.
NONE = 0

Path = tuple[str, ...]


class Contexts(NamedTuple):
    """One entry a pair. `target` and `context` are places among all the corpus's tokens."""

    target: np.ndarray
    context: np.ndarray
    position: np.ndarray  # from 1 to window - 1, from the left
    path: np.ndarray  # a row of `paths`
    paths: Ragged  # of rows in the table of steps
    steps: int


def contexts_of(problems: pa.Table, window: int, hops: int) -> Contexts:
    """Every pair that lies in one window of `window` tokens about its target, or within `hops` edges."""
    counts = Counter(token for tokens in values_of(problems["tokens"]) for token in tokens)
    common = {token for token, _ in counts.most_common(LEXICAL_WORDS)}
    offsets = [offset for offset in range(-(window // 2), window // 2 + 1) if offset]
    positions = {offset: number for number, offset in enumerate(offsets, start=1)}
    path_numbers: dict[Path, int] = {(): NONE}

    pairs, first = [], 0
    columns = (values_of(problems[name]) for name in ("tokens", "head", "label", "tag"))
    for tokens, heads, labels, tags in zip(*columns, strict=True):
        words = [f"{token}/{tag}" if token in common else tag for token, tag in zip(tokens, tags, strict=True)]
        own = []
        for target, paths in enumerate(dependency_paths(heads, labels, words, hops)):
            near = {target + offset: () for offset in offsets if 0 <= target + offset < len(tokens)}
            for context, path in (near | paths).items():
                number = path_numbers.setdefault(path, len(path_numbers))
                own.append((first + target, first + context, positions.get(context - target, NONE), number))
        pairs.append(np.array(own, dtype=np.int32).reshape(-1, 4))
        first += len(tokens)

    steps: dict[str, int] = {}
    flat = np.array([steps.setdefault(step, len(steps)) for path in path_numbers for step in path], dtype=np.int64)
    paths_table = Ragged(flat, offsets_of(np.array([len(path) for path in path_numbers])))
    target, context, position, path_of = np.concatenate(pairs).T
    return Contexts(target, context, position, path_of, paths_table, len(steps))


def dependency_paths(
    heads: Sequence[int], labels: Sequence[str], words: Sequence[str], hops: int
) -> Iterator[dict[int, Path]]:
    """For each word, the path to every word within `hops` edges: directed relations, and the words between them."""
    edges: list[list[tuple[int, str]]] = [[] for _ in heads]
    for word, head in enumerate(heads):
        if head != word:
            edges[word].append((head, "<" + labels[word]))
            edges[head].append((word, ">" + labels[word]))
    for start in range(len(heads)):
        paths: dict[int, Path] = {}
        frontier: dict[int, Path] = {start: ()}
        for _ in range(hops):
            reached = {
                other: (*path, step)
                for word, path in frontier.items()
                for other, step in edges[word]
                if other != start and other not in paths
            }
            paths |= reached
            frontier = {word: (*path, words[word]) for word, path in reached.items()}
        yield paths
