"""NMS-Sym's test answers in finished studies, by confidence, decision and concept, as Markdown.

python benchmarks/symbolic.py STUDY... [--plot FILE.svg]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from nms.reporting.coverage import write_coverage_plot
from nms.reporting.graded import read_graded
from nms.reporting.statistics import difference, leads, sign_flip_test, wilson
from nms.study import Cell, Study

ROW, ABLATION, REFERENCE = "nms-sym", "nms-sym-f", "nearest"


def graded_file(study: Study, row: str) -> Path:
    """Of the last split and the first seed."""
    return study.graded(Cell(row, study.params.split.names[-1], study.params.grid.seeds[0]))


def columns_of(study: Study, row: str) -> dict[str, np.ndarray]:
    records = read_graded(graded_file(study, row))
    return {key: np.array([record[key] for record in records], object) for key in records[0] if key != "steps"}


def slices(study: Study, own: dict[str, np.ndarray]) -> Iterator[tuple[str, np.ndarray]]:
    yield "all", np.ones(len(own["id"]), bool)
    yield "novel", own["cosine"] < study.params.evaluate.novel_below
    for key in ("answered", "concept"):
        yield from ((f"{key}: {value}", own[key] == value) for value in sorted(set(own[key]), key=str))


def report(study: Study) -> None:
    rows = {row: columns_of(study, row) for row in (ROW, ABLATION, REFERENCE) if row in study.params.grid.rows}
    own, right = rows[ROW], {row: columns["right"].astype(int) for row, columns in rows.items()}
    print(f"\n{study.params.study}\n")
    print(f"| problems | count | share | confidence | answered | any right | {' | '.join(rows)} |")
    print("| --- |" + " ---: |" * (5 + len(rows)))
    for name, chosen in slices(study, own):
        if chosen.any():
            columns = [*(own[key] for key in ("confidence", "answered", "reachable")), *right.values()]
            shares = [chosen, *(column[chosen] for column in columns)]
            print(f"| {name} | {chosen.sum():,} | " + " | ".join(f"{100 * each.mean():.1f}" for each in shares) + " |")
    print(f"\n{ROW}: {wilson(right[ROW].mean(), len(right[ROW]))}")
    if ABLATION in rows:
        pair = right[ROW][None], right[ABLATION][None]
        print(f"less {ABLATION}: {difference(*pair)}, p = {sign_flip_test(leads(*pair)):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("studies", type=Path, nargs="+")
    parser.add_argument("--plot", type=Path, help="where to draw accuracy against coverage")
    options = parser.parse_args()
    studies = list(map(Study, options.studies))
    for study in studies:
        report(study)
    if options.plot:
        write_coverage_plot(options.plot, {study.params.study: [graded_file(study, ROW)] for study in studies})


if __name__ == "__main__":
    main()
