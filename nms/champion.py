"""Finds a study's champion among its outputs, and keeps a copy that answers while DVC makes them anew."""

import shutil
from pathlib import Path
from typing import Any

from nms.errors import NMSError
from nms.storage import atomic, digest_of_files, read_json
from nms.study import Cell, Study

REGISTERED_NAME = "nms"
CHAMPION = "champion"
CHAMPION_URI = f"models:/{REGISTERED_NAME}@{CHAMPION}"


def champion_of(study: Study) -> Cell | None:
    """The neural row that is best on validation in the largest training share, if that share is all there.

    Validation cannot show what a row knows beyond the study. So one that adapts the ready model comes first, and on
    generated problems so does the ready model itself.
    """
    foremost = ("adapted", "ready") if study.params.data.is_generated else ("adapted",)
    merits = {}
    for cell, run in (_scored_runs(study) or {}).items():
        is_foremost = run["settings"].get("architecture") in foremost
        if best := run["best"] or (is_foremost and {"valid_acc": 0, "valid_loss": 0}):
            merits[cell] = is_foremost, best["valid_acc"], -best["valid_loss"]
    return max(merits, key=merits.__getitem__, default=None)


def champion_folder(study: Study) -> Path:
    if cell := champion_of(study):
        return study.run(cell) / "model"
    if study.kept_champion.is_dir():
        return study.kept_champion
    raise NMSError(
        f"The study in {study.root.resolve()} has no champion, since the neural rows of its largest split are not "
        "all trained, scored and intact. Run `nms run`, or name a model's folder."
    )


def keep_champion(study: Study) -> None:
    """DVC deletes a model before it trains the next, and that training may fail."""
    kept = study.kept_champion
    with study.workspace_lock("champion"):
        if cell := champion_of(study):
            model = study.run(cell) / "model"
            if not kept.is_dir() or digest_of_files(kept) != digest_of_files(model):
                with atomic(kept) as copy:
                    shutil.copytree(model, copy)
        elif kept.is_dir() and _scored_runs(study) is not None:  # The study has no neural row any more.
            shutil.rmtree(kept)


def _scored_runs(study: Study) -> dict[Cell, dict[str, Any]] | None:
    """None half-way through a rerun, when the best row may be missing and the scores those of earlier models."""
    split = study.params.split.names[-1]
    if not (scores := study.scores(split) / "scores.json").exists():
        return None
    rows = [row for row in read_json(scores)["rows"] if "file" not in row]
    digests = {Cell(row["model"], split, row["seed"]): row["run"] for row in rows}
    if any(not study.run(cell).is_dir() or digest_of_files(study.run(cell)) != digests[cell] for cell in digests):
        return None
    return {cell: read_json(study.run(cell) / "run.json") for cell in digests}
