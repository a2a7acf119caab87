"""Brings MLflow into line with a study's outputs. Running it again changes nothing.

A run is keyed by a digest of all that it shows. The digest is its last tag to be written, so a run that was
broken off has none and is completed next time.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from mlflow.entities import Run

from nms.champion import champion_of
from nms.config import split_label
from nms.provenance import provenance_of
from nms.storage import digest_of_files, digest_of_value, read_json
from nms.study import Cell, Study
from nms.workflow.tracking.live import close_abandoned_runs
from nms.workflow.tracking.marks import experiment_of, mark
from nms.workflow.tracking.models import log_model
from nms.workflow.tracking.registry import crown
from nms.workflow.tracking.runs import (
    cell_tags,
    log_curves,
    log_facts,
    metric_names,
    milliseconds,
    run_name,
)
from nms.workflow.tracking.searches import log_search
from nms.workflow.tracking.store import Store, open_store
from nms.workflow.tracking.views import save_view

_TEST_METRICS = (
    "acc",
    "acc_equivalent",
    "acc_right",
    "acc_novel",
    "acc_equation",
    "answered",
    "precision",
    "bleu",
    "rouge",
    "n_novel",
    "n_missing",
    "n_seen",
)


@dataclass(frozen=True)
class Result:
    """A scored cell. Another system's answers have no `run`."""

    cell: Cell
    digest: str
    data_digest: str
    sizes: dict[str, int]
    scores: dict[str, Any]
    run: dict[str, Any] | None


class Synced(NamedTuple):
    experiment_id: str
    added: int  # runs, or completed ones
    champion: str | None  # its address


def sync(study: Study) -> Synced:
    results = list(_results(study))
    experiment = experiment_of(study, [result.digest for result in results])
    with open_store(study) as store:
        close_abandoned_runs(study, store)
        mirror = _Mirror(study, store)
        current: dict[str, Cell | None] = {mirror.run_of(result): result.cell for result in results}
        is_complete = set(study.cells()) <= set(current.values())
        current |= {mirror.tuning_run(row): None for row in study.params.grid.tuned if study.tuning(row).exists()}
        if study.page.exists():
            current[mirror.report_run()] = None
        mark(store, current, experiment, is_complete=is_complete)
        for split in study.params.split.names:
            save_view(store, split)
        # A queued experiment shows its runs, but the workspace says which is the champion.
        champion = champion_of(study) if study.home == study.root.resolve() else None
        address = crown(store, *mirror.models[champion]) if champion else None
        return Synced(store.experiment_id, mirror.added, address)


def _results(study: Study) -> Iterator[Result]:
    for split in study.params.split.names:
        if not (study.scores(split) / "scores.json").exists():
            continue
        scores = read_json(study.scores(split) / "scores.json")
        for row in scores["rows"]:
            cell = Cell(row["model"], split, row["seed"])
            if "file" in row and cell.model in study.params.evaluate.external:
                run = None
            # Half-way through a rerun, the scores may be those of an earlier model.
            elif study.run(cell).exists() and digest_of_files(study.run(cell)) == row["run"]:
                run = read_json(study.run(cell) / "run.json")
            else:
                continue
            digest = digest_of_value([row, scores["data"], scores["sizes"]])
            yield Result(cell, digest, scores["data"], scores["sizes"], row, run)


class _Mirror:
    def __init__(self, study: Study, store: Store) -> None:
        self.study, self.store, self.client = study, store, store.client
        self.runs = store.runs()
        self.added = 0
        self.models: dict[Cell, tuple[str, str]] = {}  # the ids of the run and of its logged model

    def run_of(self, result: Result) -> str:
        """A finished run gets back the files and the model that it has lost."""
        cell, done = result.cell, self._find(digest=result.digest)
        made = provenance_of(self.study, self.study.run(cell) if result.run else self.study.graded(cell))
        run_id = done or self._describe(result, made)
        self._attach(run_id, [self.study.graded(cell)], "predictions")
        if result.run:
            self.models[cell] = run_id, log_model(self.store, run_id, self.study.run(cell) / "model")
        return done or self._finish(run_id, result.digest, made["end"])

    def _describe(self, result: Result, made: dict[str, Any]) -> str:
        cell, params = result.cell, self.study.params
        tags = cell_tags(self.study, cell) | ({} if result.run else {"kind": "external"})
        run_id = self._begin(made["job"] or result.digest, run_name(cell), tags, made["start"])
        run = result.run or {"best": None, "history": [], "settings": {"file": result.scores["file"]}}
        best = run["best"] or {}
        log_curves(self.store, run_id, run["history"])
        log_facts(
            self.store,
            run_id,
            params={
                **vars(cell),
                **run["settings"],
                **({"train": run["train"], "embed": params.embed.model_dump()} if best else {}),
                "data": {**params.data.model_dump(), "digest": result.data_digest},
                "splitting": params.split.model_dump(exclude={"names"}),
                "problems": result.sizes,
            },
            metrics={f"test_{name}": result.scores.get(name) for name in _TEST_METRICS}
            | _by_source(result.scores.get("sources", {}))
            | {"best_epoch": best.get("epoch"), "best_valid_acc": best.get("valid_acc")}
            | {"converged": run.get("converged")},
            tags=_source_tags(made),
        )
        return run_id

    def tuning_run(self, model: str) -> str:
        path = self.study.tuning(model)
        digest = digest_of_files(path)
        if done := self._find(digest=digest):
            return done
        tuning, made = read_json(path), provenance_of(self.study, path)
        name = f"tuning {model} {split_label(tuning['split'])}"
        parent = self._begin(digest, name, {"kind": "tuning"}, made["start"])
        for trial in tuning["trials"]:
            key = f"{digest}-{trial['number']}"
            if not self._find(digest=key):
                tags = {"kind": "trial", "state": trial["state"], "mlflow.parentRunId": parent}
                run_id = self._begin(key, f"trial {trial['number']}", tags, made["start"])
                log_curves(self.store, run_id, trial["history"])
                self._log_trial(run_id, trial, made)
                self._finish(run_id, key, made["end"])
        log_search(self.store, parent, tuning["trials"])
        self.client.log_param(parent, "best_trial", tuning["best_trial"])
        self._log_trial(parent, tuning["trials"][tuning["best_trial"]], made)
        return self._finish(parent, digest, made["end"])

    def report_run(self) -> str:
        files = [path for path in (self.study.page, self.study.table, self.study.latex_table) if path.exists()]
        digest = digest_of_files(*files)
        if done := self._find(digest=digest):
            self._attach(done, files)
            return done
        made = provenance_of(self.study, self.study.page)
        run_id = self._begin(digest, "report", {"kind": "report"}, made["start"])
        log_facts(self.store, run_id, params={}, metrics={}, tags=_source_tags(made))
        self._attach(run_id, files)
        return self._finish(run_id, digest, made["end"])

    def _attach(self, run_id: str, files: list[Path], folder: str | None = None) -> None:
        there = {Path(file.path).name for file in self.client.list_artifacts(run_id, folder)}
        for file in files:
            if file.name not in there:
                self.client.log_artifact(run_id, str(file), folder)

    def _log_trial(self, run_id: str, trial: dict[str, Any], made: dict[str, Any]) -> None:
        metrics = {"best_epoch": trial["best"]["epoch"], "best_valid_acc": trial["best"]["valid_acc"]}
        log_facts(self.store, run_id, params=trial["params"], metrics=metrics, tags=_source_tags(made))

    def _find(self, **tags: str | None) -> str | None:
        def matches(run: Run) -> bool:
            return all(run.data.tags.get(name) == value for name, value in tags.items())

        return next((run.info.run_id for run in self.runs if matches(run)), None)

    def _begin(self, job: str, name: str, tags: dict[str, str], start: float) -> str:
        """The job's unfinished run if there is one, from live tracking or a broken sync, or else a new run."""
        if begun := self._find(job=job, digest=None):
            return begun
        return self.store.create_run(name, tags | {"job": job}, milliseconds(start))

    def _finish(self, run_id: str, digest: str, end: float) -> str:
        self.client.set_terminated(run_id, end_time=milliseconds(end))
        self.client.set_tag(run_id, "digest", digest)
        self.added += 1
        return run_id


def _by_source(sources: dict[str, dict[str, Any]]) -> dict[str, Any]:
    named = zip(metric_names(list(sources)), sources.values(), strict=True)
    return {f"test_{metric}/{name}": scores.get(metric) for name, scores in named for metric in _TEST_METRICS}


def _source_tags(made: dict[str, Any]) -> dict[str, str | None]:
    source = {"name": "dvc.yaml", "type": "LOCAL", "git.commit": made["commit"]}  # The pages show no commit alone.
    return {f"mlflow.source.{key}": value for key, value in source.items()} | {"nms_version": made["version"]}
