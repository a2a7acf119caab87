"""Finds a model by its folder, its study or its MLflow address."""

import os
from pathlib import Path

from nms.champion import CHAMPION_URI, champion_folder
from nms.errors import NMSError
from nms.solver import Solver
from nms.study import Study, present_study


def load(model: str | os.PathLike[str] | None = None) -> Solver:
    """The model in a folder, a study's champion, or the model at an MLflow address such as `models:/nms@champion`.

    By default it is the champion of the study that the working folder lies in, or else that of MLFLOW_TRACKING_URI.
    """
    if model is None:
        if study := present_study():
            return Solver(champion_folder(study))
        if not os.environ.get("MLFLOW_TRACKING_URI"):
            raise NMSError("There is no study here to take the champion from. Go to one, or name a model's folder.")
        model = CHAMPION_URI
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
