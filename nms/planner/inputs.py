"""What the planner sees of a question, as small arrays: its tokens, its givens and the cues in its wording."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from nms.data.batches import Reading
from nms.data.tasks.formula import GRAPH_SCHEMA, graph_row, tex_reading
from nms.planner.arithmetic import size_of
from nms.programs.cues import cues_in, wording_of
from nms.programs.grammar import Grammar
from nms.reading.givens import Given
from nms.reading.question import Question
from nms.tex.tokens import tex_tokens, word_tokens
from nms.tex.tree import parse_formula

TRAITS, TRAIT_IDS = 10, 1024  # Of a mention. Their names are hashed, so a model stores no list of them.
TRAITS_OF_LOOKS = 7  # The rest compare a number with the question's others.

_ENDING = re.compile(r"(?<=[a-z]{3})(?:'s|ies|es|s|e|y|ed|ing)$")
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")


class Inputs(NamedTuple):
    mentions: np.ndarray  # (mentions, 3): the given, and the first and last token of a place where it stands
    traits: np.ndarray  # (mentions, TRAITS)
    kinds: np.ndarray  # (givens,): by their order in the grammar
    cues: np.ndarray  # (pairs, 2): a token, and an operation that it suggests
    words: dict[str, frozenset[str]]  # Each word of the prose that is no number, with the operations that it suggests.


def tokens_of(questions: Sequence[Question], reading: Reading) -> pa.Table:
    """The columns that the encoder reads."""
    if reading == "graph":
        return pa.Table.from_pylist([graph_row(question.pieces) for question in questions], GRAPH_SCHEMA)
    return pa.table({"tokens": [tex_reading(question.pieces) for question in questions]})


def first_occurrences(tokens: Sequence[str]) -> np.ndarray:
    """For each token, the first that is the same word but for its ending."""
    firsts: dict[str, int] = {}
    return np.array([firsts.setdefault(_ENDING.sub("", token), place) for place, token in enumerate(tokens)])


def inputs_of(question: Question, reading: Reading, grammar: Grammar) -> Inputs:
    lengths = [_length(*piece, reading) for piece in question.pieces]
    starts = [0, *accumulate(lengths)]
    last_token = max(starts[-1] - 1, 0)
    mentions, traits = [], []
    earlier: Counter[int] = Counter()
    kinds_stated = Counter(given.kind for given in question.givens)
    sizes = [size_of(given) for given in question.givens]
    for index, given in enumerate(question.givens):
        standing = _standing(sizes[index], [*filter(None, sizes[:index] + sizes[index + 1 :])])
        for piece, *edges in given.places:
            text, is_formula = question.pieces[piece]
            first, end = (0, lengths[piece]) if is_formula else (len(word_tokens(text[:edge])) for edge in edges)
            last = min(max(starts[piece] + end - 1, 0), last_token)
            mentions.append((index, min(starts[piece] + first, last), last))
            looks = _looks(given, earlier[piece] if is_formula else -1, kinds_stated[given.kind])
            traits.append([zlib.crc32(repr(each).encode()) % TRAIT_IDS for each in enumerate(looks + standing)])
            earlier[piece] += 1

    cues = cues_in(question, grammar.cues)
    pairs: list[tuple[int, int]] = []
    words: dict[str, frozenset[str]] = {}
    for token, word, start in _prose(question, starts):
        names = frozenset(cue.operation for cue in cues if cue.start < start + len(word) and start < cue.end)
        pairs += [(token, grammar.numbers[name]) for name in sorted(names)]
        if _WORD.fullmatch(word) and not any(first <= token <= last for _, first, last in mentions):
            words[word] = names | words.get(word, names)
    kinds = np.array([list(grammar.givens).index(given.kind) for given in question.givens], dtype=np.int64)
    return Inputs(_array(mentions, 3), _array(traits, TRAITS), kinds, _array(pairs, 2), words)


def _length(text: str, is_formula: bool, reading: Reading) -> int:
    if not is_formula:
        return len(word_tokens(text))
    return sum(1 for _ in parse_formula(text).walk()) if reading == "graph" else len(tex_tokens(text))


def _prose(question: Question, starts: list[int]) -> list[tuple[int, str, int]]:
    """Each token of the prose: its number, its text, and where it starts in the wording."""
    wording, position, found = wording_of(question), 0, []
    for (text, is_formula), first in zip(question.pieces, starts, strict=False):
        for token, word in enumerate([] if is_formula else word_tokens(text), first):
            if (start := wording.find(word, position, position + len(word) + 40)) >= 0:
                found.append((token, word, start))
                position = start + len(word)
    return found


def _looks(given: Given, rank: int, alike: int) -> tuple[object, ...]:
    """`rank` is its place among the givens of one formula, and `alike` how many givens are of its kind."""
    nodes = list(given.tree.walk())
    letters = {node.content for node in nodes if node.attribute == "variable"}
    return (
        given.kind,
        min(rank, 4),
        (given.kind, min(len(letters), 4)),
        min(len(given.tex), 4) if given.tree.attribute == "number" else given.tree.content,
        (len(nodes).bit_length(), bool(given.conditions)),
        min(len(given.places), 3),
        (given.kind, min(alike, 6)),
    )


def _standing(size: Fraction, others: list[Fraction]) -> tuple[object, ...]:
    """A number is mostly an unknown token. Yet the smaller is taken from the larger, and shares come out even."""
    if not size:
        return None, None, None
    wholes = [each for each in others if each.denominator == size.denominator == 1 and each not in (1, size)]
    return (
        (min(sum(each > size for each in others), 3), min(sum(each < size for each in others), 3)),
        (min(int(size).bit_length(), 12), size.denominator == 1),
        (any(size % each == 0 for each in wholes), any(each % size == 0 for each in wholes), size in others),
    )


def _array(rows: Sequence[Sequence[int]], width: int) -> np.ndarray:
    return np.array(rows, dtype=np.int64).reshape(len(rows), width)
