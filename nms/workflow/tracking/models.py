"""A model's folder as a logged model of MLflow."""

import shutil
import tempfile
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import mlflow
from mlflow.entities import LoggedModel, LoggedModelOutput, LoggedModelStatus, Metric, Run
from mlflow.exceptions import MlflowException
from mlflow.models import Model, ModelSignature
from mlflow.types import ColSpec, DataType, ParamSchema, ParamSpec, Schema
from mlflow.types.schema import Array

from nms.storage import PACKAGE, READY, read_json
from nms.workflow.tracking.runs import CURVES, milliseconds
from nms.workflow.tracking.store import Store

_OUTPUTS: dict[str, Any] = {
    "answer": "string",
    "confidence": "double",
    "steps": Array(DataType.string),
    "source": "string",
    "caution": "string",
    "error": "string",
    "guess": "string",
    "reading": "string",
    "option": "string",
    "unit": "string",
}
_SIGNATURE = ModelSignature(
    Schema([ColSpec("string")]),
    Schema([ColSpec(kind, name) for name, kind in _OUTPUTS.items()]),
    ParamSchema([ParamSpec("guess", "boolean", default=False)]),
)
_EXAMPLES = {
    "formula": ["Solve $3x+1=10$.", "已知$f(x)=x^2+1$，求$f(3)$。"],
    "word": ["Ada has 12 pens and gives away 5. How many are left?", "仓库有200袋米，运走了15%，还剩多少袋？"],
}
# What answering imports, beside MLflow. DGL is left out, since its plain-torch twin gives the same answers.
RUNTIME = (
    "filelock",
    "mpmath",
    "numba",
    "numpy",
    "pandas",
    "pint",
    "pooch",
    "psutil",
    "pyarrow",
    "pydantic",
    "pyyaml",
    "rjieba",
    "safetensors",
    "scikit-learn",
    "scipy",
    "sympy",
    "torch",
    "tqdm",
)


def log_model(store: Store, run_id: str, folder: Path) -> str:
    """The id of the run's logged model. If that was deleted or has lost its files, it is logged again."""
    client, run = store.client, store.client.get_run(run_id)
    logged = _logged_model(store, run) or _create_model(store, run)
    if logged.status != LoggedModelStatus.READY or not _has_files(store, logged, folder):
        with tempfile.TemporaryDirectory() as scratch:
            client.log_model_artifacts(logged.model_id, str(_package(folder, logged, Path(scratch))))
        client.finalize_logged_model(logged.model_id, LoggedModelStatus.READY)
    return str(logged.model_id)


def _logged_model(store: Store, run: Run) -> LoggedModel | None:
    if "model_uri" not in run.data.tags:
        return None
    try:
        return store.client.get_logged_model(run.data.tags["model_uri"].removeprefix("models:/"))
    except MlflowException as error:
        if error.error_code != "RESOURCE_DOES_NOT_EXIST":
            raise
        return None


def _create_model(store: Store, run: Run) -> LoggedModel:
    client, run_id = store.client, run.info.run_id
    logged = client.create_logged_model(store.experiment_id, "model", run_id, params=run.data.params)
    client.log_outputs(run_id, [LoggedModelOutput(logged.model_id, 0)])
    scores = {name: value for name, value in run.data.metrics.items() if name not in CURVES}
    client.log_batch(run_id, [Metric(*each, milliseconds(), 0, model_id=logged.model_id) for each in scores.items()])
    client.set_tag(run_id, "model_uri", logged.model_uri)
    return logged


def _has_files(store: Store, logged: LoggedModel, folder: Path) -> bool:
    def names(path: str | None) -> set[str]:
        return {Path(file.path).name for file in store.client.list_logged_model_artifacts(logged.model_id, path)}

    own = {file.name for file in folder.glob("[!.]*")}
    return {"MLmodel", "code"} <= names(None) and own <= names("artifacts/model")


def _package(folder: Path, logged: LoggedModel, scratch: Path) -> Path:
    """The folder with the code that reads it, since no package index has NMS."""
    stored = read_json(folder / "model.json")
    code = shutil.copytree(
        PACKAGE, scratch / "nms", ignore=shutil.ignore_patterns("__pycache__", "template", READY.name)
    )
    model = shutil.copytree(folder, scratch / "model")  # MLflow would read a `?` or `%` in its path as a URL's.
    mlflow.pyfunc.save_model(
        scratch / "package",
        mlflow_model=Model(logged.artifact_location, logged.source_run_id, model_id=logged.model_id),
        python_model=str(code / "workflow" / "tracking" / "served.py"),
        artifacts={"model": str(model)},
        code_paths=[str(code)],
        signature=_SIGNATURE,
        input_example=_EXAMPLES[stored["task"]],
        pip_requirements=requirements_of(stored),
    )
    return scratch / "package"


def requirements_of(stored: dict[str, Any]) -> list[str]:
    """A word-problem model may parse. The parser's own models are in no package index, so they cannot be listed."""
    names = [
        "mlflow",
        *RUNTIME,
        *["spacy"] * bool(stored["task"] == "word" and find_spec("spacy")),
        *["transformers"] * bool(stored["settings"].get("pretrained")),
    ]
    return [*(f"{name}=={version(name).partition('+')[0]}" for name in names), *filter(None, [stored.get("package")])]
