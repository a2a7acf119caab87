"""Finds a model by its folder, its study or its MLflow address."""

import os
import sys
from pathlib import Path

from nms.champion import CHAMPION_URI, champion_folder
from nms.solver import Solver
from nms.storage import READY
from nms.study import Study, present_study


def load(model: str | os.PathLike[str] | None = None) -> Solver:
    """The `ready` model, that in a folder, a study's champion, or that at an MLflow address: `models:/nms@champion`.

    By default it is the champion of the study that the working folder lies in, or else that of MLFLOW_TRACKING_URI.
    With neither, or before the study has trained anything, it is the ready model.
    """
    if model is None:
        study = present_study()
        if study and study.has_trained:
            return Solver(champion_folder(study))
        if study and study.version_file.exists():
            print("This study has trained nothing yet, so the ready model answers.", file=sys.stderr)
        if study or not os.environ.get("MLFLOW_TRACKING_URI"):
            return Solver(READY)
        model = CHAMPION_URI
    if model == "ready" and not (_model_in(Path(model)) / "model.json").is_file():
        return Solver(READY)
    if isinstance(model, str) and model.startswith(("models:/", "runs:/")):
        from nms.workflow.tracking.registry import downloaded

        with downloaded(model) as folder:
            return Solver(folder)
    return Solver(_model_in(Path(model).expanduser()))


def _model_in(folder: Path) -> Path:
    """A model's own folder, which may lie in a run's, in one that MLflow logged, or in a study."""
    for inner in (folder, folder / "model", folder / "artifacts" / "model"):
        if (inner / "model.json").is_file():
            return inner
    return champion_folder(Study(folder)) if (folder / "params.yaml").is_file() else folder
