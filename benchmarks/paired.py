"""One row of a finished study against others, on the same test problems, as Markdown.

The report tests only a study's subject, and this tests any row. The p-values are corrected within each table.
"""

import argparse
from pathlib import Path

from nms.reporting.results import Results
from nms.reporting.sections.comparisons import compare
from nms.reporting.statistics import Estimate
from nms.study import Study


def interval(estimate: Estimate | None, sign: str = "") -> str:
    return "{0:{3}.1f} ({1:{3}.1f} to {2:{3}.1f})".format(*estimate, sign) if estimate else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", type=Path)
    parser.add_argument("row")
    parser.add_argument("rivals", nargs="*", help="the default is every other row")
    parser.add_argument("--metric", choices=("acc", "acc_equivalent"), default="acc")
    options = parser.parse_args()
    results, row, metric = Results(Study(options.study)), options.row, options.metric
    if unknown := {row, *options.rivals} - set(results.params.rows):
        parser.error(f"the study has no row {min(unknown)}. It has {', '.join(results.params.rows)}.")

    rivals = options.rivals or [other for other in results.params.rows if other != row]
    for exam in results.exams:
        print(f"\n{exam.label}, {len(exam):,} problems. {row}: {interval(exam.estimate(row, metric))}\n")
        print(f"| rival | {metric} | lead of {row} | won | lost | p |\n| --- |" + " ---: |" * 5)
        for each in compare(exam, row, rivals, metric):
            score, lead = interval(exam.estimate(each.rival, metric)), interval(each.difference, "+")
            print(f"| {each.rival} | {score} | {lead} | {each.won} | {each.lost} | {each.p:.2g} |")


if __name__ == "__main__":
    main()
