"""A bank's terms as numbers, and their n-grams as sparse vectors. Hashing spares a vocabulary to fit and store."""

import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from nms.data.ragged import Ragged, offsets_of
from nms.evaluation.similarity.terms import read_terms
from nms.tex.limits import fault_in_text

COLUMN_BITS = 22

_IDENTITY_BYTES = 16
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_STRIDE = 1_000_003


def pack_terms(texts: Sequence[str]) -> list[bytes]:
    """What `Terms.unpack` reads. It is empty for a text that is beyond the limits."""
    return [b"" if fault_in_text(text) else _packed(text) for text in texts]


def _packed(text: str) -> bytes:
    reading = read_terms(text)
    identity = hashlib.blake2b(repr((reading.terms, reading.nesting)).encode(), digest_size=_IDENTITY_BYTES)
    ids = [zlib.crc32(term.encode()) for pair in zip(reading.terms, reading.pattern, strict=True) for term in pair]
    return identity.digest() + np.array(ids, "<u4").tobytes()


@dataclass(frozen=True)
class Terms:
    """A row for each problem. Those with one `identity` differ in typesetting alone."""

    identity: list[bytes]
    terms: Ragged
    pattern: Ragged

    @classmethod
    def unpack(cls, packed: Sequence[bytes]) -> Self:
        ids = np.frombuffer(b"".join(each[_IDENTITY_BYTES:] for each in packed), "<u4")
        offsets = offsets_of(np.array([len(each[_IDENTITY_BYTES:]) // 8 for each in packed], np.int64))
        identity = [each[:_IDENTITY_BYTES] for each in packed]
        return cls(identity, Ragged(ids[::2], offsets), Ragged(ids[1::2], offsets))

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        return cls.unpack(pack_terms(texts))


def count_ngrams(rows: Ragged, size: int) -> csr_array:
    """(rows, 2 ** COLUMN_BITS). The first n-grams of a row reach back before its start, so each term ends one."""
    places = np.arange(len(rows.values)) - np.repeat(rows.offsets[:-1], rows.lengths)
    hashes = np.full(len(places), size, np.uint64)
    for back in range(size):
        hashes += np.roll(rows.values.astype(np.uint32), back) * (places >= back)
        hashes *= _MIXER
    hashes >>= np.uint64(64 - COLUMN_BITS)
    entries = np.ones(len(hashes), np.float32), hashes.astype(np.int32), rows.offsets.astype(np.int32)
    counts = csr_array(entries, shape=(len(rows), 2**COLUMN_BITS))
    counts.sum_duplicates()
    return counts


def pair_sets(patterns: Ragged) -> csr_array:
    """Each row's pairs of neighbouring terms. A repeat has a column of its own, or 1+2 would be 1+2+3+4."""
    counts = count_ngrams(patterns, 2)
    ends = offsets_of(repeats := counts.data.astype(np.int64))
    occurrence = np.arange(ends[-1]) - np.repeat(ends[:-1], repeats)
    columns = ((np.repeat(counts.indices, repeats) + occurrence * _STRIDE) % counts.shape[1]).astype(np.int32)
    sets = csr_array((np.ones(len(columns), bool), columns, patterns.offsets.astype(np.int32)), shape=counts.shape)
    sets.sum_duplicates()
    return sets
