"""Grades every run of one split."""

from pathlib import Path

from nms.data.neighbours import NeighbourIndex
from nms.data.splits import read_parts
from nms.data.tasks import TASKS
from nms.data.tasks.base import Answer
from nms.errors import NMSError
from nms.evaluation.grading import Grader, summarise
from nms.storage import digest_of_files, read_json, write_json, write_json_lines
from nms.study import Study

_SHOWN = ("id", "concept", "text", "answer")


def score_split(study: Study, split: str, folder: Path) -> None:
    """Writes `scores.json`, and each run's graded predictions, into `folder`."""
    train, test = read_parts(study, split, "train", "test", graphs=False)
    _, cosines = NeighbourIndex(train["tokens"]).nearest(test["tokens"])
    problems = test.drop_columns("tokens").to_pylist()
    grade = Grader(TASKS[study.params.data.task])

    rows = []
    for cell in study.cells(split):
        predictions = read_json(study.run(cell) / "predictions.json")
        if predictions["id"] != [problem["id"] for problem in problems]:
            raise NMSError(f"{study.run(cell)} answers other problems than split {split} tests. Run `dvc repro`.")
        answers = map(Answer, predictions["answer"], predictions["equation"])
        graded = [
            {name: problem[name] for name in _SHOWN}
            | {"predicted": answer.text, "confidence": confidence, "cosine": cosine}
            | grade(problem, answer)
            for problem, answer, confidence, cosine in zip(
                problems, answers, predictions["confidence"], cosines.tolist(), strict=True
            )
        ]
        write_json_lines(folder / study.graded(cell).name, graded)
        identity = {"model": cell.model, "split": split, "seed": cell.seed, "run": digest_of_files(study.run(cell))}
        rows.append(identity | summarise(graded, study.params.evaluate.novel_below))
    sizes = {part: len(ids) for part, ids in read_json(study.split(split)).items()}
    write_json(folder / "scores.json", {"data": digest_of_files(study.problems), "sizes": sizes, "rows": rows})
