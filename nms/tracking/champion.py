"""Finds a study's champion among its outputs. MLflow only mirrors them, and takes seconds to import."""

from pathlib import Path

from nms.errors import NMSError
from nms.storage import digest_of_files, read_json
from nms.study import Cell, Study

REGISTERED_NAME = "nms"
CHAMPION = "champion"
CHAMPION_URI = f"models:/{REGISTERED_NAME}@{CHAMPION}"


def champion_of(study: Study) -> Cell | None:
    """The scored neural row that is best on validation, in the largest training share."""
    split = study.params.split.names[-1]
    scores = study.scores(split) / "scores.json"
    candidates = []
    for row in read_json(scores)["rows"] if scores.exists() else []:
        cell = Cell(row["model"], split, row["seed"])
        run = study.run(cell) / "run.json"
        if "file" not in row and run.exists() and (best := read_json(run)["best"]):
            candidates.append(((-best["valid_acc"], best["valid_loss"]), cell, row["run"]))
    candidates.sort(key=lambda candidate: candidate[0])
    # Half-way through a rerun, the scores may be those of an earlier model.
    return next((cell for _, cell, digest in candidates if digest_of_files(study.run(cell)) == digest), None)


def champion_folder(study: Study) -> Path:
    if cell := champion_of(study):
        return study.run(cell) / "model"
    raise NMSError(
        f"The study in {study.root.resolve()} has no champion, since no neural row of its largest split is trained "
        "and scored. Run `nms run`, or name a model's folder."
    )
