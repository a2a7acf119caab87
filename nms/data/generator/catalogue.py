"""Every problem type, and the endless mix of them that `generate` takes its problems from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice

from nms.data.generator import functions, inequalities, sequences, sets, trigonometry
from nms.data.generator.draw import Draw
from nms.data.generator.wording import Draft, Language, write
from nms.data.problem import Problem
from nms.errors import NMSError

MAX_SIZE = 315_000
CHINESE_SHARE = 0.3


@dataclass(frozen=True)
class ProblemType:
    """One kind of question, and the function that drafts a random instance of it."""

    name: str
    concept: str
    draft: Callable[[Draw], Draft]


CONCEPTS = {
    "function": functions.TYPES,
    "set": sets.TYPES,
    "sequence": sequences.TYPES,
    "trigonometry": trigonometry.TYPES,
    "inequality": inequalities.TYPES,
}
PROBLEM_TYPES = [
    ProblemType(draft.__name__.replace("_", "-"), concept, draft)
    for concept, drafts in CONCEPTS.items()
    for draft in drafts
]


def generate(size: int, seed: int = 0) -> list[Problem]:
    """`size` problems with distinct texts. With the same seed, a larger size extends a smaller one."""
    if not isinstance(size, int) or not 1 <= size <= MAX_SIZE:
        raise NMSError(
            f"Cannot generate {size!r} problems: the generator makes from 1 to {MAX_SIZE:,} distinct ones. "
            "Ask for a whole number in that range."
        )
    return list(islice(_mix(seed), size))


def _mix(seed: int) -> Iterator[Problem]:
    """Rounds of one problem of each type, which keep every prefix balanced."""
    seen: set[str] = set()
    order = Draw(f"{seed}/order")
    streams = [_problems_of(kind, seed, seen) for kind in PROBLEM_TYPES]
    while True:
        for stream in order.shuffled(streams):
            yield next(stream)


def _problems_of(kind: ProblemType, seed: int, seen: set[str]) -> Iterator[Problem]:
    # Each type draws from its own stream, so editing one type leaves the others' problems as they are.
    draw = Draw(f"{seed}/{kind.name}")
    for number in count(1):
        # The language is fixed before any retry, or repeats would shift the share of each.
        language = Language.CHINESE if draw.chance(CHINESE_SHARE) else Language.ENGLISH
        while True:
            draft = kind.draft(draw)
            text = write(draft, language, draw)
            if (unspaced := text.replace(" ", "")) not in seen:
                break
        seen.add(unspaced)
        yield Problem(f"{kind.name}-{number}", text, draft.answer, kind.concept)
