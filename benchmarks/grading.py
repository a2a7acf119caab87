"""The grader against math-verify, on pairs of real training answers. Needs `pip install math-verify`.

Distinct answers are paired with their neighbours by digits, which gives near misses, and by value, which gives
other spellings. Every disagreement is printed.
"""

import random
import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise

import math_verify

from nms.data.public import PUBLIC_SETS
from nms.grading.equivalence import equivalent

PAIRS = 4_000
SETS = ("math", "conic10k", "conic10k-clustered")


def training_answers() -> list[str]:
    """Conic10K's two splits test on each other's training problems, so only those in both training files count."""
    trained = {name: [p for p in PUBLIC_SETS[name]().problems if p.part == "train"] for name in SETS}
    in_both = {problem.id for problem in trained["conic10k-clustered"]}
    problems = trained["math"] + [problem for problem in trained["conic10k"] if problem.id in in_both]
    return sorted({problem.answer for problem in problems if problem.answer})


def main() -> None:
    answers = training_answers()
    parsed = {answer: math_verify.parse(rf"$\boxed{{{answer}}}$") for answer in answers}
    values = {}
    for answer in answers:
        with suppress(TypeError, IndexError, ValueError):
            values[answer] = float(parsed[answer][0])
    by_digits = sorted(answers, key=lambda answer: re.findall("[0-9]", answer))
    candidates = sorted({*pairwise(by_digits), *pairwise(sorted(values, key=values.__getitem__))})
    verdicts: Counter[tuple[bool, bool]] = Counter()
    for gold, predicted in random.Random(0).sample(candidates, PAIRS):
        ours, theirs = equivalent(gold, predicted), math_verify.verify(parsed[gold], parsed[predicted])
        verdicts[ours, theirs] += 1
        if ours != theirs:
            print(f"only {'NMS' if ours else 'math-verify'} accepts:  {gold}  |  {predicted}")
    print(f"both accept {verdicts[True, True]}, both refuse {verdicts[False, False]}")
    print(f"only NMS accepts {verdicts[True, False]}, only math-verify accepts {verdicts[False, True]}")


if __name__ == "__main__":
    main()
