"""Graph2Tree's quantity cells: the nouns, adjectives, verbs, units and rates that belong to each quantity."""

from collections.abc import Sequence
from itertools import accumulate

from nms.data.words.parser import Parse
from nms.data.words.tokens import CLAUSE_ENDS

# Far enough for the subject: 6 -> pears -> picked -> Sara.
HOPS = 3

_CONTENT_TAGS = {"NOUN", "PROPN", "PRON", "VERB", "ADJ"}
# Chinese units, whose tag is that of numbers.
_UNIT_LABEL = "mark:clf"
_RATE_WORDS = {"each", "every", "per", "每"}


def quantity_cells(tokens: Sequence[str], places: Sequence[int], parse: Parse) -> list[tuple[int, int]]:
    """(quantity's token, word's token) for each such word that is near a quantity in its clause's parse."""
    clause = list(accumulate(token in CLAUSE_ENDS for token in tokens))
    neighbours: list[set[int]] = [{head} for head in parse.heads]
    for word, head in enumerate(parse.heads):
        neighbours[head].add(word)

    def belongs(word: int) -> bool:
        return parse.tags[word] in _CONTENT_TAGS or parse.labels[word] == _UNIT_LABEL or tokens[word] in _RATE_WORDS

    edges = []
    for place in places:
        near = {place}
        for _ in range(HOPS):
            near = near.union(*(neighbours[word] for word in near))
        edges += [
            (place, word) for word in sorted(near.difference(places)) if belongs(word) and clause[word] == clause[place]
        ]
    return edges
