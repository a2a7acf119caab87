"""What a network is told of a step and of a program: names, each of which gets a learned vector."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from nms.programs import Step

STEP_FEATURES, PROGRAM_FEATURES, GIVEN_FEATURES = 5, 7, 2
STEM_LENGTH = 5

_WORD = re.compile(r"(?<![\\a-zA-Z])[a-z]{3,}")
_NUMBER = re.compile(r"\d+")
_LETTER = re.compile(r"(?<![\\a-zA-Z])[a-zA-Z]+")
_TRAITS = {
    "root": r"\\sqrt",
    "fraction": r"\\frac",
    "decimal": r"\d\.\d",
    "minus": r"^-",
    "pi": r"\\pi",
    "letter": _LETTER.pattern,
    "equation": "=",
    "both": r"\\pm",
    "several": ",",
    "bracket": r"^[(\[]",
    "endless": r"\\infty",
    "matrix": r"\\begin",
}


def stems_of(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s")[:STEM_LENGTH] for word in _WORD.findall(text.lower()))


def of_given(step: Step) -> tuple[str, ...]:
    return f"given:{step.kind}", f"part:{min(step.part, 4)}"


def of_step(step: Step, steps: Sequence[Step], stems: frozenset[str]) -> tuple[str, ...]:
    """`named` counts the words of the operation's own name that the problem has, which helps with rare operations."""
    arguments = [steps[index].kind if steps[index].is_given else steps[index].operation for index in step.arguments]
    first, second = [*arguments, "", ""][:2]
    name = _name_stems(step.operation)
    named = f"named:{len(name & stems)}/{min(len(name), 3)}"
    return step.operation, f"first:{first}", f"second:{second}", f"arguments:{min(len(arguments), 4)}", named


def search_of(step: Step) -> str:
    """Which of the two searches found it."""
    return "geometry" if step.kind == "geometry" else "algebra"


def of_program(last: Step, rank: int, length: int, unused: int, is_stated: bool) -> tuple[str, ...]:
    """`rank` counts the earlier candidates of the same search, which finds cheap programs first."""
    search = search_of(last)
    return (
        f"rank:{search}:{(rank * rank).bit_length()}",
        f"length:{search}:{min(length, 6)}",
        f"unused:{search}:{min(unused, 5)}",
        f"stated:{is_stated}",
        *_of_answer(last.answer or ""),
    )


@cache
def _name_stems(operation: str) -> frozenset[str]:
    return stems_of(operation.removeprefix("conic_").replace("_", " ")) - {"the", "from", "and", "for"}


@lru_cache(maxsize=1 << 16)
def _of_answer(answer: str) -> tuple[str, ...]:
    """Its form and size, and not its value."""
    traits = "+".join(name for name, pattern in _TRAITS.items() if re.search(pattern, answer))
    digits = max(map(len, _NUMBER.findall(answer)), default=0)
    size = answer if answer in ("0", "1") else min(digits, 6)
    return f"traits:{traits}", f"digits:{size!r}", f"characters:{len(answer).bit_length()}"
