"""What training has shown of each word: that it occurs, and which operations it calls for.

A network passes over a word that it has not learned to heed, and stays sure. These counts notice that.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

Words = Mapping[str, frozenset[str]]  # Each with the operations that it cues.

KNOWN_FROM = 2  # How often a word must occur.
# A word goes with an operation if it makes that this many times likelier, in at least this many problems.
LIFT, SUPPORT = 3.0, 3


@dataclass(frozen=True)
class Lexicon:
    calls_for: dict[str, list[str]]  # For each known word.
    ignored: dict[str, float]  # How often a right program has none of the operations that the word calls for or cues.

    @classmethod
    def fit(cls, solved: Sequence[tuple[Words, frozenset[str]]]) -> Self:
        """From each solved problem's words, and the operations of its program."""
        overall = Counter(name for _, operations in solved for name in operations)
        problems_with: defaultdict[str, list[tuple[frozenset[str], frozenset[str]]]] = defaultdict(list)
        for words, operations in solved:
            for word, cued in words.items():
                problems_with[word].append((cued, operations))
        calls_for, ignored = {}, {}
        for word, problems in sorted(problems_with.items()):
            if len(problems) >= KNOWN_FROM:
                # Only what its cues leave unexplained, or a word would call for all that tends to stand near it.
                unexplained = [operations for cued, operations in problems if operations.isdisjoint(cued)]
                beside = Counter(name for operations in unexplained for name in operations)
                expected = len(unexplained) / len(solved)
                own = {name for name, count in beside.items() if count >= max(SUPPORT, LIFT * expected * overall[name])}
                misses = sum(operations.isdisjoint(own | cued) for cued, operations in problems)
                ignored[word] = round((misses + 0.25) / (len(problems) + 1), 4)
                calls_for[word] = sorted(own)
        return cls(calls_for, ignored)

    def with_words_of(self, other: Self) -> Self:
        """What it knows of a word stands."""
        return type(self)(other.calls_for | self.calls_for, other.ignored | self.ignored)

    def new_words(self, words: Words, operations: frozenset[str]) -> list[str]:
        """One that cues an operation of the program is accounted for."""
        return [word for word, cued in words.items() if word not in self.ignored and operations.isdisjoint(cued)]

    def unheeded(self, words: Words, operations: frozenset[str]) -> tuple[float, str]:
        """Of the words that a program does nothing about, the one that right programs ignore least, and how often."""
        unmet = (
            (self.ignored[word], word)
            for word, cued in words.items()
            if word in self.ignored and operations.isdisjoint(cued) and operations.isdisjoint(self.calls_for[word])
        )
        return min(unmet, default=(1.0, ""))
