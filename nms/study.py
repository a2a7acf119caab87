"""A study's folder: its parameters, and where each stage's files lie."""

import os
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from filelock import BaseFileLock, FileLock

from nms import __version__
from nms.config import Params, load_params
from nms.storage import PACKAGE, READY, digest_of_code, digest_of_files, digest_of_value

# What a new study is made from. A wheel carries these files inside the package, and a checkout has them beside it.
TEMPLATE = PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parent


@dataclass(frozen=True)
class Cell:
    """One cell of the study's grid: a row of the table, trained on one split with one seed."""

    model: str
    split: str
    seed: int

    def __str__(self) -> str:
        return f"{self.model}-{self.split}-{self.seed}"


class Study:
    """Paths under `artifacts/` and `results/` are stage outputs, and must agree with `dvc.yaml`."""

    def __init__(self, root: Path = Path()) -> None:
        self.root = root
        self.artifacts = root / "artifacts"
        self.problems = self.artifacts / "problems.parquet"
        self.skipped = self.artifacts / "skipped.jsonl"
        self.graphs = self.artifacts / "graphs.parquet"
        self.results = root / "results"
        self.table = self.results / "table.md"
        self.latex_table = self.results / "table.tex"
        self.page = self.results / "report.html"
        self.version_file = root / "nms.version"
        self.plugins_file = root / "plugins.version"

    @cached_property
    def params(self) -> Params:
        return load_params(self.root / "params.yaml")

    def cells(self, split: str | None = None) -> list[Cell]:
        grid = self.params.grid
        splits = [split] if split else self.params.split.names
        return [Cell(model, name, seed) for model in grid.rows for name in splits for seed in grid.seeds]

    def split(self, name: str) -> Path:
        return self.artifacts / "splits" / f"{name}.json"

    def embeddings(self, split: str) -> Path:
        return self.artifacts / "embeddings" / split

    def found_programs(self, split: str) -> Path:
        return self.artifacts / "searches" / f"{split}.parquet"

    def programs(self, split: str) -> Path:
        return self.artifacts / "programs" / split

    def tuning(self, model: str) -> Path:
        return self.artifacts / "runs" / "tuning" / f"{model}.json"

    def run(self, cell: Cell) -> Path:
        return self.artifacts / "runs" / cell.split / f"{cell.model}-{cell.seed}"

    def scores(self, split: str) -> Path:
        return self.artifacts / "scores" / split

    def graded(self, cell: Cell) -> Path:
        return self.scores(cell.split) / f"{cell.model}-{cell.seed}.jsonl"

    @property
    def home(self) -> Path:
        """The study's own folder. A queued experiment runs in a copy, and DVC_ROOT then names the original."""
        return Path(os.environ.get("DVC_ROOT", self.root)).resolve()

    @property
    def state(self) -> Path:
        """What outlives a stage's outputs and serves all experiments: searches, and the Optuna and MLflow stores."""
        return self.home / ".nms"

    @property
    def workspace_state(self) -> Path:
        """What a queued experiment has for itself, so that it waits for no other."""
        return self.root / ".nms"

    @property
    def checkpoints(self) -> Path:
        return self.workspace_state / "checkpoints"

    @property
    def kept_champion(self) -> Path:
        return self.workspace_state / "champion"

    @property
    def searches(self) -> Path:
        return self.state / "searches"

    @property
    def mlflow_database(self) -> Path:
        return self.state / "mlflow.db"

    @property
    def has_trained(self) -> bool:
        return (self.artifacts / "runs").is_dir() or self.kept_champion.is_dir()

    def lock(self, name: str) -> BaseFileLock:
        return _lock(self.state, name)

    def workspace_lock(self, name: str) -> BaseFileLock:
        return _lock(self.workspace_state, name)

    def was_made_by_other_code(self) -> bool:
        """Outside a checkout, stages depend on the version file in place of the source."""
        return self.version_file.exists() and self.version_file.read_text().strip() != installed_version()


def _lock(state: Path, name: str) -> BaseFileLock:
    (state / "locks").mkdir(parents=True, exist_ok=True)
    return FileLock(state / "locks" / f"{name}.lock")


def present_study() -> Study | None:
    """The study that the working folder is, or lies in."""
    if Path("params.yaml").exists():
        return Study()
    return next((Study(folder) for folder in Path.cwd().parents if (folder / "params.yaml").exists()), None)


@cache
def installed_version() -> str:
    """Tells apart two installations that share a version number, by their code, pipeline and ready model."""
    pipeline = digest_of_files(TEMPLATE / "dvc.yaml", TEMPLATE / "stages", *READY.glob("model.json"))
    return f"{__version__}+{digest_of_value([digest_of_code(), pipeline])}"
