"""The grader beside math-verify, on the same pairs: how many verdicts are right, and how many it gives a second.

The pairs are made from real training problems, so that each one's verdict is known from how it was made. With `--list`,
NMS's misses are printed.
"""

import json
import logging
import random
import re
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import math_verify
from keys import neighbours, with_a_digit_changed

from nms import find_formulas, grade
from nms.data.sources import PUBLIC_SETS
from nms.tex.answers import answer_tokens

PROBLEMS = 1_500
SETS = ("math", "conic10k", "conic10k-clustered")
CASES = Path(__file__).parent.parent / "tests" / "cases" / "grades.jsonl"
REPLIES = (r"Working it through, we get $\boxed{@}$.", "The final answer is $@$. I hope it is correct.", "Answer: $@$")


class Pair(NamedTuple):
    kind: str
    is_right: bool
    key: str
    given: str
    question: str


def training_problems() -> list[tuple[str, str]]:
    """Conic10K's two splits test on each other's training problems, so only those in both training files count."""
    trained = {name: [p for p in PUBLIC_SETS[name]().problems if p.part == "train"] for name in SETS}
    in_both = {problem.id for problem in trained["conic10k-clustered"]}
    problems = trained["math"] + [problem for problem in trained["conic10k"] if problem.id in in_both]
    return random.Random(0).sample([(problem.text, problem.answer) for problem in problems if problem.answer], PROBLEMS)


def pairs() -> Iterator[Pair]:
    problems, chance = training_problems(), random.Random(0)

    def reply(answer: str) -> str:
        return chance.choice(REPLIES).replace("@", answer)

    for question, key in problems:
        yield Pair("the key in a reply", True, key, reply(key), question)
        if (other := _respelt(key)) != key:
            yield Pair("the key in other TeX", True, key, reply(other), question)
        formulas = find_formulas(question)
        if formulas and answer_tokens(longest := max(formulas, key=len)) != answer_tokens(key):
            yield Pair("the question's longest formula", False, key, reply(longest), question)
    for kind, trials in (("another problem's key", neighbours), ("one digit changed", with_a_digit_changed)):
        yield from (Pair(kind, False, key, reply(given), question) for key, given, question in trials(problems))
    for case in map(json.loads, CASES.read_text(encoding="utf-8").splitlines()):
        given = case["given"] if re.search(r"\$|[a-z]{3} |boxed|####|<answer", case["given"]) else f"${case['given']}$"
        yield Pair("written cases", case["verdict"] == "right", case["key"], given, case.get("question", ""))


def _respelt(key: str) -> str:
    """Slashes for fractions, and two plain terms in the other order."""
    key = re.sub(r"\A(-?)\\d?frac\{([^{}+-]+)\}\{([0-9]+)\}\Z", r"\1\2/\3", key)
    return re.sub(r"\A([\w^{}\\ ]+)\+([\w^{}\\ ]+)\Z", r"\2+\1", key) if key.count("{") < 2 else key


@cache
def _parsed(text: str) -> Any:
    return math_verify.parse(text)


GRADERS: dict[str, Callable[[Pair], bool]] = {
    "NMS": lambda pair: grade(pair.key, pair.given, pair.question).verdict == "right",
    "math-verify": lambda pair: math_verify.verify(_parsed(rf"$\boxed{{{pair.key}}}$"), _parsed(pair.given)),
}


def main() -> None:
    logging.disable()
    trials = list(pairs())
    sizes, hits, speeds = Counter(pair.kind for pair in trials), {}, {}
    for name, accepts in GRADERS.items():
        accepts(Pair("", True, "x+1", "$1+x$", ""))  # Imports are not timed.
        start = time.process_time()
        misses = [pair for pair in trials if accepts(pair) != pair.is_right]
        speeds[name] = len(trials) / (time.process_time() - start)
        hits[name] = sizes - Counter(pair.kind for pair in misses)
        for pair in misses if name == "NMS" and "--list" in sys.argv else ():
            print(f"{pair.kind}: {pair.key}  |  {pair.given}")
    print("| answers | pairs | right verdicts: NMS | math-verify |\n| --- | ---: | ---: | ---: |")
    for kind, size in sizes.items():
        print(f"| {kind} | {size:,} | {' | '.join(f'{own[kind]:,}' for own in hits.values())} |")
    print(f"| all | {sizes.total():,} | {' | '.join(f'{own.total():,}' for own in hits.values())} |")
    print(", ".join(f"{name}: {speed:,.0f} pairs a second" for name, speed in speeds.items()))
    print(f"NMS is {speeds['NMS'] / speeds['math-verify']:.1f} times as fast.")


if __name__ == "__main__":
    main()
