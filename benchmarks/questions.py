"""A trained model's answers to the tests' hard questions. It lists each miss, and fails if one is a wrong answer.

python benchmarks/questions.py [MODEL]
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

import nms

CASES = Path(__file__).parents[1] / "tests" / "cases" / "questions.jsonl"


def outcome(case: dict[str, Any], answer: str) -> str:
    """A case whose answer is null must be declined, or called undefined."""
    if not answer:
        return "rightly declined" if case["answer"] is None or case.get("may_decline") else "declined"
    is_right = nms.grade(case["answer"] or "undefined", answer, case["question"]).verdict == "right"
    return "right" if is_right else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", nargs="?", help="the study's champion, unless given")
    parser.add_argument("--cases", type=Path, default=CASES)
    options = parser.parse_args()
    cases = list(map(json.loads, options.cases.read_text(encoding="utf-8").splitlines()))
    counts: Counter[str] = Counter()
    for case, solution in zip(cases, nms.load(options.model).solve(case["question"] for case in cases), strict=True):
        counts[name := outcome(case, solution.answer)] += 1
        if name in ("wrong", "declined"):
            print(f"{name}: {case['question']!r}: {solution.caution or solution.answer} ({solution.reading})")
    print(", ".join(f"{count} {name}" for name, count in counts.most_common()))
    raise SystemExit(bool(counts["wrong"]))


if __name__ == "__main__":
    main()
