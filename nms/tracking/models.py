"""Model folders into MLflow and its registry, and back out."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import mlflow
from mlflow.models import Model, ModelSignature
from mlflow.types import ColSpec, DataType, Schema
from mlflow.types.schema import Array

from nms.errors import NMSError
from nms.storage import PACKAGE, read_json
from nms.study import present_study
from nms.tracking.champion import CHAMPION, CHAMPION_URI, REGISTERED_NAME, champion_folder
from nms.tracking.store import Store, open_store, tracking_at

_OUTPUTS: dict[str, Any] = {
    "answer": "string",
    "confidence": "double",
    "steps": Array(DataType.string),
    "source": "string",
    "caution": "string",
    "error": "string",
}
_SIGNATURE = ModelSignature(
    Schema([ColSpec("string")]), Schema([ColSpec(kind, name) for name, kind in _OUTPUTS.items()])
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


def log_model(run_id: str, folder: Path) -> str:
    """Logs the folder with the code that reads it, since no package index has NMS. Returns its address."""
    task = read_json(folder / "model.json")["task"]
    with tempfile.TemporaryDirectory() as scratch, mlflow.start_run(run_id):
        code = shutil.copytree(PACKAGE, Path(scratch, "nms"), ignore=shutil.ignore_patterns("__pycache__", "template"))
        logged = Model.log(
            artifact_path=None,
            name="model",
            flavor=_UntriedPyfunc,
            flavor_name="pyfunc",
            validate_serving_input=False,
            python_model=str(PACKAGE / "tracking" / "served.py"),
            artifacts={"model": str(folder)},
            code_paths=[str(code)],
            signature=_SIGNATURE,
            input_example=_EXAMPLES[task],
            pip_requirements=[f"{name}=={version(name).partition('+')[0]}" for name in _requirements(task)],
        )
    return str(logged.model_uri)


class _UntriedPyfunc:
    """`pyfunc.log_model` loads and runs a model that has an example, and takes no switch against it."""

    @staticmethod
    def save_model(validate_serving_input: bool, **arguments: Any) -> None:
        mlflow.pyfunc.save_model(**arguments)


def _requirements(task: str) -> list[str]:
    """A word-problem model may parse. The parser's own models are in no package index, so they cannot be listed."""
    return ["mlflow", *RUNTIME, *(["spacy"] if task == "word" and find_spec("spacy") else [])]


def crown(store: Store, run_id: str, model_uri: str) -> None:
    """Makes the run's model `models:/nms@champion`."""
    client = store.client
    if not client.search_registered_models(f"name = '{REGISTERED_NAME}'"):
        client.create_registered_model(REGISTERED_NAME)
    versions = client.search_model_versions(f"name = '{REGISTERED_NAME}' and run_id = '{run_id}'")
    chosen = versions[0] if versions else client.create_model_version(REGISTERED_NAME, model_uri, run_id)
    client.set_registered_model_alias(REGISTERED_NAME, CHAMPION, chosen.version)


@contextmanager
def downloaded(model_uri: str) -> Iterator[Path]:
    """A logged model's folder, from the store that MLflow was told of, or else from the present study's."""
    study = present_study()
    connection: AbstractContextManager[object]
    if mlflow.is_tracking_uri_set():
        connection = tracking_at(mlflow.get_tracking_uri())
    elif study and study.mlflow_database.exists():
        connection = open_store(study)
    elif study and model_uri == CHAMPION_URI:
        yield champion_folder(study)
        return
    else:
        raise NMSError(
            f"There is no MLflow store here to find {model_uri} in. "
            "Go to a study that has run (`nms ui` rebuilds its store), or set MLFLOW_TRACKING_URI."
        )
    with tempfile.TemporaryDirectory() as scratch:
        with connection:
            logged = mlflow.artifacts.download_artifacts(model_uri, dst_path=scratch)
        yield Path(logged, "artifacts", "model")
