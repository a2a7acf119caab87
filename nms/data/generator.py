"""Every problem type, and the endless mix of them that `generate` takes its problems from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

from nms.data.problem import Problem
from nms.errors import NMSError
from nms.topics.algebra.wording import equations, expressions, inequalities, roots, systems
from nms.topics.arithmetic import wording as arithmetic
from nms.topics.conics.wording import curves, points
from nms.topics.functions.wording import calculus, domains, graphs, values
from nms.topics.functions.wording import textbook as functions
from nms.topics.geometry import wording as geometry
from nms.topics.integers import wording as integers
from nms.topics.phrasing.drafts import Draft, Language, write
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import Request, say
from nms.topics.sequences.wording import casual as progressions
from nms.topics.sequences.wording import textbook as sequences
from nms.topics.sets.wording import statistics
from nms.topics.sets.wording import textbook as sets
from nms.topics.trigonometry.wording import casual as angles
from nms.topics.trigonometry.wording import textbook as trigonometry

MAX_SIZE = 315_000


@dataclass(frozen=True)
class ProblemType:
    """One kind of question, and the function that drafts a random instance of it."""

    name: str
    concept: str
    draft: Callable[[Draw], Draft | Request]
    weight: int = 1  # How many of a round's problems it makes.
    chinese_share: float = 0.3

    def pose(self, language: Language, draw: Draw) -> tuple[str, str, str]:
        """A question, its answer and the sketch of its program."""
        draft = self.draft(draw)
        if isinstance(draft, Draft):
            return write(draft, language, draw), draft.answer, draft.sketch
        if not any(way[language] for way in draft.ways):
            return self.pose(language, draw)
        return say(draft, language, draw), draft.answer, draft.sketch


_TEXTBOOK = {
    "function": functions.TYPES,
    "set": sets.TYPES,
    "sequence": sequences.TYPES,
    "trigonometry": trigonometry.TYPES,
    "inequality": inequalities.TYPES,
}
_CASUAL = {
    "function": values.TYPES | domains.TYPES | graphs.TYPES,
    "equation": equations.TYPES | roots.TYPES | systems.TYPES,
    "expression": expressions.TYPES,
    "conic": curves.TYPES,
    "trigonometry": angles.TYPES,
    "sequence": progressions.TYPES,
    "calculus": calculus.TYPES,
    "arithmetic": arithmetic.TYPES | integers.TYPES | statistics.TYPES,
    "geometry": geometry.TYPES | points.TYPES,
}
TEXTBOOK_TYPES = [
    ProblemType(draft.__name__.replace("_", "-"), concept, draft)
    for concept, drafts in _TEXTBOOK.items()
    for draft in drafts
]
CASUAL_TYPES = [
    ProblemType(draft.__name__.replace("_", "-"), concept, draft, weight, chinese_share=0.4)
    for concept, weights in _CASUAL.items()
    for draft, weight in weights.items()
]
PROBLEM_TYPES = TEXTBOOK_TYPES + CASUAL_TYPES
# One type of four concepts: those that a plain GRU learns from a few hundred examples.
BASIC_TYPES = [
    kind
    for kind in TEXTBOOK_TYPES
    if kind.name in ("parity-value", "subset-count", "geometric-formula", "sinusoid-range")
]


def generate(size: int, seed: int = 0, types: Sequence[ProblemType] = PROBLEM_TYPES) -> list[Problem]:
    """`size` problems with distinct texts. With the same seed, a larger size extends a smaller one."""
    most = MAX_SIZE * sum(kind.weight for kind in types) // sum(kind.weight for kind in PROBLEM_TYPES)
    if not isinstance(size, int) or not 1 <= size <= most:
        raise NMSError(
            f"Cannot generate {size!r} problems: the generator makes from 1 to {most:,} distinct ones of these "
            f"{len(types)} types. Ask for a whole number in that range."
        )
    return list(islice(_mix(seed, types), size))


def _mix(seed: int, types: Sequence[ProblemType]) -> Iterator[Problem]:
    """Rounds that hold each type by its weight, which keep every prefix balanced."""
    seen: set[str] = set()
    order = Draw(f"{seed}/order")
    streams: list[Iterator[Problem]] = []
    for kind in types:
        streams += [_problems_of(kind, seed, seen)] * kind.weight  # One stream, with several turns.
    while True:
        for stream in order.shuffled(streams):
            yield next(stream)


def _problems_of(kind: ProblemType, seed: int, seen: set[str]) -> Iterator[Problem]:
    # Each type draws from its own stream, so editing one type leaves the others' problems as they are.
    draw = Draw(f"{seed}/{kind.name}")
    for number in count(1):
        # The language is fixed before any retry, or repeats would shift the share of each.
        language = Language.CHINESE if draw.chance(kind.chinese_share) else Language.ENGLISH
        while True:
            text, answer, sketch = kind.pose(language, draw)
            if (unspaced := "".join(text.split())) not in seen:
                break
        seen.add(unspaced)
        yield Problem(f"{kind.name}-{number}", text, answer, kind.concept, annotation=f"sketch: {sketch}")
