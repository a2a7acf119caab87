"""A fitted model as a self-contained folder: `model.json` with the checksums, and the architecture's own files."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from nms.errors import NMSError
from nms.models.base import LOWEST_THRESHOLD, Model
from nms.models.plugins import package_of
from nms.models.table import architecture_of, is_added, make_model
from nms.storage import read_json, sha256_of, write_json


def save_model(folder: Path, model: Model, name: str, block: Mapping[str, Any], task: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    model.save(folder)
    if model.seen is not None:
        np.save(folder / "seen.npy", model.seen)
    description = {"name": name, "task": task, "settings": model.described(block), "threshold": model.threshold}
    if package := package_of(architecture_of(name, block)):
        description["package"] = package
    checksums = {file.name: _checksum(file) for file in sorted(folder.iterdir())}
    write_json(folder / "model.json", description | {"checksums": checksums | {"model.json": _of_json(description)}})


def load_model(folder: Path) -> tuple[Model, str]:
    """The model, and the name of its task."""
    if not (folder / "model.json").is_file():
        raise NMSError(f"{folder} holds no model.json. Give a model's folder, such as artifacts/runs/80/nms-0/model.")
    stored = read_json(folder / "model.json")
    try:
        _verify(folder, stored)
        model = _unfitted(stored, folder)
        model.load(folder)
        model.seen = np.load(seen) if (seen := folder / "seen.npy").exists() else None
        model.threshold = stored.get("threshold", LOWEST_THRESHOLD)  # The folders of the first release have none.
        return model, stored["task"]
    except (KeyError, TypeError, AttributeError) as error:
        raise NMSError(f"{folder} is damaged ({error!r}). Copy the model again.") from error


def _verify(folder: Path, stored: dict[str, Any]) -> None:
    """The folders of the first release have no checksums."""
    for name, expected in stored.pop("checksums", {}).items():
        if not (file := folder / name).is_file():
            raise NMSError(f"{folder} is damaged: {name} is missing. Copy the model again.")
        if (_of_json(stored) if name == "model.json" else _checksum(file)) != expected:
            raise NMSError(f"{file} is damaged: it does not match its checksum. Copy or train the model again.")


def _checksum(file: Path) -> str:
    return _of_json(read_json(file)) if file.suffix == ".json" else sha256_of(file)


def _of_json(content: Mapping[str, Any]) -> str:
    """Of the content and not the bytes, since git may change a text file's line ends."""
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _unfitted(stored: Mapping[str, Any], folder: Path) -> Model:
    name, settings = stored["name"], stored["settings"]
    if "package" in stored and not is_added(architecture_of(name, settings)):
        raise NMSError(f"{folder} holds a model, {name}, of the package {stored['package']}. Install that.")
    try:
        return make_model(name, settings)
    except NMSError as error:  # Its message speaks of params.yaml.
        raise NMSError(
            f"{folder} holds a model, {name}, whose architecture or settings this NMS does not know. "
            f"Install the {stored.get('package', 'NMS')} that trained it, or a newer one."
        ) from error
