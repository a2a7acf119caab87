"""One model to fit, with all that it needs, so that it can run here or on another machine."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from nms.config import TUNED_SUFFIX, TrainParams
from nms.data.splits import read_parts
from nms.data.tables import read_table
from nms.data.tasks import TASKS
from nms.data.tasks.base import PROGRAM_FIELDS, SOLUTION_COLUMNS
from nms.determinism import reproducible
from nms.models.base import Model, TrainingData
from nms.models.declining import cautions_of
from nms.models.embeddings.vectors import TokenVectors
from nms.models.folder import save_model
from nms.models.plugins import digest_of_plugin
from nms.models.table import check_row, full_block, make_model, needs_programs
from nms.storage import digest_of_code, digest_of_files, digest_of_value, write_json
from nms.study import Cell, Study
from nms.training.history import Epoch, OnEpoch, best_epoch, has_converged
from nms.training.loop import Loop
from nms.training.threshold import fit_threshold


@dataclass(frozen=True)
class Job:
    cell: Cell
    block: Mapping[str, Any]
    params: TrainParams
    task: str
    data: TrainingData
    data_digest: str

    @classmethod
    def of(cls, study: Study, cell: Cell, block: Mapping[str, Any], programs: pa.Table | None = None) -> Self:
        """The block's own `train` keys take the place of the study's, and `programs` of the row's stored ones."""
        check_row(cell.model, block, study.params.data)
        block = full_block(cell.model, block)
        train, valid = read_parts(study, cell.split, "train", "valid")
        if programs is None and needs_programs(cell.model, block):
            programs = read_table(study.programs(cell.split) / f"{cell.model.removesuffix(TUNED_SUFFIX)}.parquet")
        vectors = {folder.name: TokenVectors.load(folder) for folder in study.embeddings(cell.split).iterdir()}
        digest = digest_of_files(study.problems, study.graphs, study.split(cell.split), study.embeddings(cell.split))
        return cls(
            cell,
            block,
            TrainParams(**study.params.train.model_dump() | block.get("train", {})),
            study.params.data.task,
            TrainingData(train, valid, vectors, TASKS[study.params.data.task], programs),
            digest_of_value([digest, programs["programs"].to_pylist()]) if programs else digest,
        )

    @property
    def key(self) -> str:
        """Jobs with one key give one result."""
        settings = [str(self.cell), self.block, self.params.model_dump()]
        return digest_of_value(
            [*settings, self.data_digest, digest_of_code(), digest_of_plugin(self.block["architecture"])]
        )

    def checkpoint(self, folder: Path) -> Path:
        return folder / f"{self.key}.safetensors"

    @contextmanager
    def fitted(self, checkpoints: Path, on_epoch: OnEpoch | None) -> Iterator[tuple[Model, list[Epoch]]]:
        """The fitted model and its history. What the block does with them is reproducible too."""
        loop = Loop(self.params, self.cell.seed, str(self.cell), self.checkpoint(checkpoints), on_epoch)
        with reproducible(self.cell.seed, self.params.threads):
            model = make_model(self.cell.model, self.block)
            model.fit(self.data, loop)
            yield model, loop.history


def train_and_predict(job: Job, test: pa.Table, checkpoints: Path, on_epoch: OnEpoch | None = None) -> dict[str, bytes]:
    """The files of a run's folder: `model/`, `run.json` and `predictions.json`."""
    with job.fitted(checkpoints, on_epoch) as (model, history), tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if model.needs_threshold:
            fit_threshold(model, job.data.calibration, job.data.task, job.params.precision)
        seen_before = model.has_seen(test["text"].to_pylist())  # By the model that it started from.
        if model.learns:
            model.remember(job.data.texts)
        save_model(folder / "model", model, job.cell.model, job.block, job.task)
        best = best_epoch(history) if history else None
        run = {"settings": job.block, "train": job.params.model_dump(), "best": best, "history": history}
        write_json(folder / "run.json", run | {"converged": has_converged(history, job.params) if history else None})

        solved = model.solve(test.drop_columns(list(SOLUTION_COLUMNS)), job.data.task)
        predictions = {
            "id": test["id"].to_pylist(),
            "answer": [answer.text for answer, _ in solved],
            "equation": [answer.equation for answer, _ in solved],
            "confidence": [round(confidence, 6) for _, confidence in solved],
            "caution": cautions_of(model, job.data.task, test, solved),
        }
        if seen_before:
            predictions["seen"] = seen_before
        if any(answer.source for answer, _ in solved):
            predictions |= {name: [getattr(answer, name) for answer, _ in solved] for name in PROGRAM_FIELDS}
        write_json(folder / "predictions.json", predictions)
        return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
