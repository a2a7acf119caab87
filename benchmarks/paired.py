"""One row of a published study against others, on the same test problems, as Markdown.

It reads `docs/results/runs/NAME.csv`, so nothing need be trained. The p-values are corrected within each table.
They take the trained models as given, so each seed's own score stands beside them.
"""

import argparse
from collections.abc import Iterator

import numpy as np
from published import RESULTS, read_exams

from nms.reporting.results import VERDICTS, Exam
from nms.reporting.sections.comparisons import compare
from nms.reporting.statistics import Estimate


def interval(estimate: Estimate | None, sign: str = "") -> str:
    return "{0:{3}.1f} ({1:{3}.1f} to {2:{3}.1f})".format(*estimate, sign) if estimate else ""


def by_seed(exam: Exam, row: str, metric: str) -> str:
    shares = exam.rows[row][VERDICTS[metric]].mean(axis=1)
    # To two decimals first, as the scores' file has them, so that both round alike.
    return ", ".join(f"{round(100 * float(share), 2):.1f}" for share in shares)


def parts_of(exam: Exam) -> Iterator[Exam]:
    """All the problems, the novel ones, and each source's."""
    parts = {"novel": exam.cosines == 0} | {name: np.array(exam.sources) == name for name in exam.sources}
    yield exam
    for name, chosen in parts.items():
        if chosen.any():
            rows = {row: {key: own[:, chosen] for key, own in grades.items()} for row, grades in exam.rows.items()}
            yield Exam(f"{exam.label}, {name}", exam.splits, [None] * chosen.sum(), exam.cosines[chosen], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=sorted(path.stem for path in RESULTS.glob("runs/*.csv")))
    parser.add_argument("row")
    parser.add_argument("rivals", nargs="*", help="the default is every other row")
    parser.add_argument("--metric", choices=("acc", "acc_equivalent"), default="acc")
    parser.add_argument("--seeds", type=int, nargs="+", default=(), help="the default is the mean of all")
    parser.add_argument("--parts", action="store_true", help="also on the novel problems, and on each source")
    options = parser.parse_args()
    exams, row, metric = read_exams(options.name, options.seeds), options.row, options.metric
    known = {name for exam in exams for name in exam.rows}
    if unknown := {row, *options.rivals} - known:
        parser.error(f"the study has no row {min(unknown)}. It has {', '.join(sorted(known)) or 'no such seed'}.")

    for exam in [part for whole in exams for part in parts_of(whole)] if options.parts else exams:
        if row not in exam.rows:
            continue
        rivals = [other for other in options.rivals or exam.rows if other != row and other in exam.rows]
        own = f"{interval(exam.estimate(row, metric))}, from {by_seed(exam, row, metric)}"
        print(f"\n{exam.label}, {len(exam):,} problems. {row}: {own}\n")
        print(f"| rival | {metric} | by seed | lead of {row} | won | lost | p |\n| --- |" + " ---: |" * 6)
        for each in compare(exam, row, rivals, metric):
            score, lead = interval(exam.estimate(each.rival, metric)), interval(each.difference, "+")
            seeds = by_seed(exam, each.rival, metric)
            print(f"| {each.rival} | {score} | {seeds} | {lead} | {each.won} | {each.lost} | {each.p:.2g} |")


if __name__ == "__main__":
    main()
