"""How often two problems that overlap by so much are one problem, by the labels of the sets' own authors.

    python benchmarks/duplicates.py [--test]

Each validation problem is paired with the training problem that it overlaps most. A Math23K pair is one problem if
it has one equation template, and a Conic10K pair if its formal question and facts use the same operators.
"""

import csv
import io
import re
import sys
from collections.abc import Hashable

import numpy as np
from scipy.stats import binomtest

from nms.data.problem import Problem
from nms.data.sources import PUBLIC_SETS
from nms.data.sources.conic10k import FILES, UPSTREAM
from nms.data.tasks import TASKS
from nms.evaluation.similarity.duplicates import OVERLAP
from nms.evaluation.similarity.ngrams import Terms, pair_sets

THRESHOLDS = (0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1.0)
OPERATOR = re.compile(r"[A-Z][a-z]\w+(?=\()")
BLOCK = 200


def conic_forms(problems: list[Problem]) -> list[Hashable]:
    files = (io.StringIO(UPSTREAM.read(f"dataset_easy/{name}"), newline="") for name in FILES)
    forms = {
        f"conic10k-{row['id']}": (
            tuple(sorted(OPERATOR.findall(row["query_expressions"]))),
            frozenset(OPERATOR.findall(row["fact_expressions"])),
        )
        for file in files
        for row in csv.DictReader(file)
    }
    return [forms[problem.id] for problem in problems]


def templates(problems: list[Problem]) -> list[Hashable]:
    return [tuple(target) or object() for target in TASKS["word"].parse(problems)["target"].to_pylist()]


def nearest(queries: list[Problem], bank: list[Problem]) -> tuple[np.ndarray, np.ndarray]:
    asked, known = (
        pair_sets(Terms.of([problem.text for problem in part]).pattern).astype(np.float64) for part in (queries, bank)
    )
    by_pair, rows, overlaps = known.T.tocsr(), [], []
    for start in range(0, len(queries), BLOCK):
        block = asked[start : start + BLOCK]
        shared = (block @ by_pair).toarray()
        shares = shared / (np.diff(block.indptr)[:, None] + np.diff(known.indptr) - shared)
        rows.append(shares.argmax(axis=1))
        overlaps.append(shares.max(axis=1))
    return np.concatenate(rows), np.concatenate(overlaps)


def main() -> None:
    is_test = "--test" in sys.argv
    print("| set | overlap from | problems with such a pair | one problem, % | 95% interval |")
    print("| --- | ---: | ---: | ---: | --- |")
    for name, forms_of in (("conic10k", conic_forms), ("math23k", templates)):
        problems = PUBLIC_SETS[name]().problems
        queries, bank = ([p for p in problems if p.part == part] for part in ("test" if is_test else "valid", "train"))
        rows, overlaps = nearest(queries, bank)
        pairs = zip(forms_of(queries), forms_of([bank[row] for row in rows]), strict=True)
        agree = np.array([own == other for own, other in pairs])
        for threshold in [OVERLAP] if is_test else THRESHOLDS:
            found = agree[overlaps >= threshold]
            low, high = 100 * np.array(binomtest(found.sum(), len(found)).proportion_ci(method="wilson"))
            cells = f"{len(found)} of {len(queries):,} | {100 * found.mean():.1f} | {low:.1f} to {high:.1f}"
            print(f"| {name} | {threshold} | {cells} |")


if __name__ == "__main__":
    main()
