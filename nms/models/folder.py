"""A fitted model as a self-contained folder: `model.json`, and the files that its architecture writes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nms.errors import NMSError
from nms.models.base import Model
from nms.models.table import make_model
from nms.storage import read_json, write_json


def save_model(folder: Path, model: Model, name: str, block: Mapping[str, Any], task: str) -> None:
    write_json(folder / "model.json", {"name": name, "task": task, "settings": block})
    model.save(folder)


def load_model(folder: Path) -> tuple[Model, str]:
    """The model, and the name of its task."""
    if not (folder / "model.json").is_file():
        raise NMSError(f"{folder} holds no model.json. Give a model's folder, such as artifacts/runs/80/nms-0/model.")
    stored = read_json(folder / "model.json")
    try:
        model = _unfitted(stored["name"], stored["settings"], folder)
        model.load(folder)
        return model, stored["task"]
    except (KeyError, TypeError) as error:
        raise NMSError(f"{folder} is damaged ({error!r}). Copy the model again.") from error


def _unfitted(name: str, settings: Mapping[str, Any], folder: Path) -> Model:
    try:
        return make_model(name, settings)
    except NMSError as error:  # Its message speaks of params.yaml.
        raise NMSError(
            f"{folder} holds a model, {name}, whose architecture or settings this NMS does not know. "
            "Install the NMS that trained it, or a newer one."
        ) from error
