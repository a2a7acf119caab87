"""MATH (Hendrycks et al., 2021): English competition problems in seven subjects."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

from nms.data.files.pictures import needs_picture
from nms.data.problem import Bank, Part, Problem, Skipped
from nms.data.sources.cache import Upstream, on_github
from nms.grading.replies.boxed import last_boxed

UPSTREAM = on_github("math", "gao-xiao-bai/StrategyLLM/ea8491b34370bbb24eb57c14a8a01d8c649f4a50/data/MATH")
SUBJECTS = (
    "algebra",
    "counting_and_probability",
    "geometry",
    "intermediate_algebra",
    "number_theory",
    "prealgebra",
    "precalculus",
)
# This copy cut its dev files out of the official training set.
FILES: dict[str, Part] = {"train": "train", "dev": "train", "test": "test"}
PROGRAMS = Path(__file__).with_name("math_programs.txt")


def read_math(upstream: Upstream = UPSTREAM) -> Bank:
    """All problems, in the parts of the official split."""
    bank = Bank()
    sketches = dict(line.split(" ", 1) for line in PROGRAMS.read_text(encoding="utf-8").splitlines())
    for (file, part), subject in product(FILES.items(), SUBJECTS):
        name = f"{subject}/{file}.json"
        for number, record in enumerate(json.loads(upstream.read(name)), start=1):
            # The copy's own `answer` field drops units, degrees and the rows of matrices.
            if answer := last_boxed(record["solution"]):
                problem_id = f"math-{subject}-{file}-{number}"
                text = record["question"].strip()
                problem = Problem(
                    problem_id, text, answer, record["type"], part=part, needs_picture=needs_picture(text)
                )
                sketch = sketches.get(problem_id.removeprefix("math-"))
                annotation = f"sketch: {sketch}" if sketch else f"solution: {record['solution']}"
                bank.problems.append(replace(problem, annotation=annotation))
            else:
                reason = "the solution has no boxed answer" if answer is None else "the answer's box is empty"
                bank.skipped.append(Skipped(f"math/{name}, record {number}", reason))
    return bank
