"""Chooses, on validation problems, the confidence that a model's answer must reach."""

from bisect import bisect_right
from collections.abc import Iterable

import pyarrow as pa

from nms.data.tables import rows_of
from nms.data.tasks.base import SOLUTION_COLUMNS, Task
from nms.models.base import LOWEST_THRESHOLD, Model
from nms.models.declining import cautions_of

# A model that is right half the time gets this many in a row once in a thousand tries.
FEWEST_ANSWERS = 10
# Round figures, so that no threshold hangs on the last digits of one problem's confidence.
_LEVELS = [
    *(step / 100 for step in range(round(100 * LOWEST_THRESHOLD), 100)),
    *(step / 1000 for step in range(991, 1000)),
    *(step / 10_000 for step in range(9991, 10_000)),
]


def fit_threshold(model: Model, valid: pa.Table, task: Task, precision: float = 98) -> None:
    model.threshold = model.lowest_threshold
    solved = model.solve(valid.drop_columns(list(SOLUTION_COLUMNS)), task)
    keys, cautions = rows_of(valid.select(["answer", "text"])), cautions_of(model, task, valid, solved)
    answers = (
        (confidence, task.grade(key["answer"], answer.text, key["text"]).verdict == "right")
        for key, (answer, confidence), caution in zip(keys, solved, cautions, strict=True)
        if not caution
    )
    model.threshold = threshold_for(answers, precision)


def threshold_for(answers: Iterable[tuple[float, bool]], precision: float = 98) -> float | None:
    """Of (confidence, is right): the lowest confidence, rounded down, whose answers are enough and precise enough.

    It is one that some answer has, since nothing is known of lower ones.
    """
    levels = [(_LEVELS[place - 1], right) for each, right in answers if (place := bisect_right(_LEVELS, each))]
    for threshold in sorted({level for level, _ in levels}):
        given = [right for level, right in levels if level >= threshold]
        if len(given) >= FEWEST_ANSWERS and 100 * sum(given) >= precision * len(given):
            return threshold
    return None
