"""Adds a finished study's runs to those in `docs/results/`, in place of any with the same model, split and seed.

    python benchmarks/published.py STUDY NAME

So a long study can be run in parts. `NAME.csv` gets the scores. `runs/NAME.csv` gets what paired tests and curves
need, and no text of any problem: bits for each test problem, their sources, and the validation curve.
"""

import argparse
import csv
import json
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from nms.config import split_label
from nms.evaluation.report import read_scores
from nms.reporting.graded import read_graded
from nms.reporting.results import Exam
from nms.storage import atomic, digest_of_value, read_json
from nms.study import Cell, Study

RESULTS = Path(__file__).parents[1] / "docs" / "results"
VERDICTS = ("exact", "equivalent")

Row = dict[str, Any]


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_runs(name: str) -> list[Row]:
    return read_rows(RESULTS / "runs" / f"{name}.csv")


def validation_curve(run: Row) -> list[float]:
    return [float(accuracy) for accuracy in run["valid_acc"].split()]


def read_exams(name: str, seeds: Sequence[int] = ()) -> list[Exam]:
    """Each split's grades, with every seed or the given ones. A cosine is 0 if its problem is novel, and else 1."""
    splits: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for run in read_runs(name):
        if not seeds or int(run["seed"]) in seeds:
            splits[run["split"]][run["model"]].append(run)
    exams = []
    for split, models in splits.items():
        tests = {(int(run["n_test"]), run["problems"]) for runs in models.values() for run in runs}
        if len(tests) > 1:
            raise SystemExit(f"The runs of {name} on split {split} had different test problems. Run them again.")
        count, _ = tests.pop()
        rows = {
            model: {verdict: np.array([_unpack(run[verdict], count) for run in runs]) for verdict in VERDICTS}
            for model, runs in models.items()
        }
        first = next(iter(models.values()))[0]
        cosines = 1.0 - _unpack(first["novel"], count) if first.get("novel") else np.full(count, np.nan)
        sources = [source for source, size in json.loads(first.get("sources") or "[]") for _ in range(size)]
        exams.append(Exam(split_label(split), (split,), [None] * count, cosines, rows, sources))
    return exams


def _pack(right: Sequence[bool]) -> str:
    return b64encode(np.packbits(right).tobytes()).decode()


def _unpack(text: str, count: int) -> np.ndarray:
    return np.unpackbits(np.frombuffer(b64decode(text), np.uint8), count=count).astype(bool)


def _run_of(study: Study, cell: Cell) -> Row:
    graded = read_graded(study.graded(cell))
    history = read_json(study.run(cell) / "run.json")["history"]
    return {
        **vars(cell),
        "n_test": len(graded),
        "problems": digest_of_value([record["id"] for record in graded]),
        "valid_acc": " ".join(f"{epoch['valid_acc']:.1f}" for epoch in history),
        "novel": _pack([record["cosine"] < study.params.evaluate.novel_below for record in graded]),
        "sources": json.dumps(
            [(name, len(list(own))) for name, own in groupby(each.get("set") for each in graded) if name]
        ),
        **{verdict: _pack([record[verdict] for record in graded]) for verdict in VERDICTS},
    }


def _merge(path: Path, added: list[Row]) -> None:
    rows = [*(read_rows(path) if path.exists() else []), *added]
    latest = {(row["model"], row["split"], int(row["seed"])): row for row in rows}
    models = [model for model, _, _ in latest]
    with atomic(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(name for row in rows for name in row)), lineterminator="\n")
        writer.writeheader()
        writer.writerows(latest[key] for key in sorted(latest, key=lambda key: (models.index(key[0]), key)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("study", type=Path)
    parser.add_argument("name")
    options = parser.parse_args()
    study = Study(options.study)
    scores, runs = read_scores(study), [_run_of(study, cell) for cell in study.cells()]
    _merge(RESULTS / f"{options.name}.csv", scores)
    _merge(RESULTS / "runs" / f"{options.name}.csv", runs)


if __name__ == "__main__":
    main()
