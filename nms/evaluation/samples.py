"""What several answers to one problem add up to: groups of equal ones, a majority, and pass@k."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import comb
from statistics import fmean
from typing import Any

from nms.grading.marking import plain_number
from nms.tex.answers import answer_tokens

Graded = dict[str, Any]
Equivalence = Callable[[str, str], bool]

# Comparing every pair would be quadratic, so an answer is compared with this many groups at most.
MOST_COMPARED = 64
_USUAL_K = (1, 2, 3, 4, 5, 8, 10, 16, 20, 32, 50, 64, 100, 128, 256, 512, 1000, 1024)


def group_answers(answers: Iterable[str], equivalent: Equivalence) -> list[Counter[str]]:
    """The spellings in each group of equivalent answers. The largest is first, and of equal ones the earliest."""
    counts = Counter(answers)
    groups: list[Counter[str]] = []
    known: dict[object, Counter[str]] = {}
    for answer, count in counts.most_common():
        number = plain_number(answer)
        key = tuple(answer_tokens(answer)) if number is None else number
        if key not in known:
            leaders = ((next(iter(group)), group) for group in groups[:MOST_COMPARED])
            # Two plain numbers of one value would have met in `known`.
            rivals = (each for each in leaders if number is None or plain_number(each[0]) is None)
            known[key] = next((group for leader, group in rivals if equivalent(leader, answer)), Counter())
            if not known[key]:
                groups.append(known[key])
        known[key][answer] = count
    order = {answer: place for place, answer in enumerate(counts)}
    return sorted(groups, key=lambda group: (-group.total(), min(order[answer] for answer in group)))


def majority(samples: Sequence[Graded], equivalent: Equivalence) -> Graded | None:
    """The first sample with the commonest spelling of the commonest answer. An unreadable one has no vote."""
    voters = [each for each in samples if each["verdict"] != "unreadable"]
    groups = group_answers((each["predicted"] for each in voters), equivalent)
    return next(each for each in voters if each["predicted"] == next(iter(groups[0]))) if groups else None


def commonest_wrong(samples: Sequence[Graded], equivalent: Equivalence, most: int) -> list[dict[str, Any]]:
    """Those in the wrong form are grouped apart from the wrong ones."""
    found = [
        {"answer": next(iter(group)), "count": group.total(), "verdict": verdict, "spellings": list(group)}
        for verdict in ("wrong", "wrong form")
        for group in group_answers((each["predicted"] for each in samples if each["verdict"] == verdict), equivalent)[
            :most
        ]
    ]
    return sorted(found, key=lambda each: each["count"], reverse=True)[:most]


def pass_at(k: int, samples: int, right: int) -> float:
    """The chance that one of k samples is right, by the unbiased estimator of Chen et al. (2021)."""
    return 1 - comb(samples - right, k) / comb(samples, k) if right else 0.0


def pass_rates(counts: Sequence[tuple[int, int]], fewest: int) -> dict[str, float]:
    """In percent, from each problem's numbers of samples and of right ones. No k is above `fewest`."""
    ks = [*(k for k in _USUAL_K if k < fewest), fewest]
    return {f"pass@{k}": round(100 * fmean(pass_at(k, *each) for each in counts), 2) for k in ks}
