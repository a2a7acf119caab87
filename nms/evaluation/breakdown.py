"""What `nms score` adds to a study's metrics: each problem, each topic, pass@k and the majority vote."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from nms.data.tasks.base import Task
from nms.evaluation.external import Outcome
from nms.evaluation.grading import summarise
from nms.evaluation.samples import Graded, majority, pass_rates
from nms.evaluation.tallies import grouped, tally_problem
from nms.evaluation.wording import counted

_BY_TOPIC = ("n_test", "acc", "acc_equivalent", "acc_right")
_NO_TOPIC = "(no topic)"


@dataclass(frozen=True)
class Breakdown:
    """`of_samples` is empty unless some problem has several."""

    problems: list[dict[str, Any]]
    topics: dict[str, dict[str, Any]]
    of_samples: dict[str, float]
    remarks: list[str]


def break_down(outcome: Outcome, task: Task) -> Breakdown:
    problems = [_problem(samples, task) for samples in grouped(outcome.graded, "id").values()]
    by_topic = grouped(outcome.graded, "concept")
    scores = {topic or _NO_TOPIC: summarise(own, novel_below=0) for topic, own in by_topic.items() if any(by_topic)}
    topics = {topic: {name: scores[topic][name] for name in _BY_TOPIC} for topic in sorted(scores)}

    missing = set(outcome.missing)
    sizes = [each["answers"] for each in problems if each["id"] not in missing]
    if max(sizes) == 1:
        return Breakdown(problems, topics, {}, [])
    of_samples = pass_rates([(each["answers"], each["right"]) for each in problems], min(sizes))
    of_samples["acc_majority"] = round(100 * fmean(each["verdict"] == "right" for each in problems), 2)
    of_samples["n_samples"] = sum(sizes)
    uneven = f"Problems have from {min(sizes):,} to {counted(max(sizes), 'prediction')}, which limits pass@k."
    return Breakdown(problems, topics, of_samples, [uneven] * (min(sizes) < max(sizes)))


def _problem(samples: list[Graded], task: Task) -> dict[str, Any]:
    """Its prediction is the majority's."""
    tally = tally_problem(samples, task.is_equivalent)
    chosen = majority(samples, task.is_equivalent) or samples[0]
    given = {"prediction": chosen["predicted"], "verdict": chosen["verdict"], "reason": chosen["reason"]}
    return {name: tally[name] for name in ("id", "topic", "question", "key")} | given | tally
