"""The engine on questions that solvers get wrong. `benchmarks/questions.py` puts them to a trained model."""

import json
from pathlib import Path

import pytest

from nms.programs import run
from nms.programs.messages import Job
from nms.programs.pool import outcomes_of
from nms.reading.question import read_question

LINES = (Path(__file__).parents[1] / "cases" / "questions.jsonl").read_text(encoding="utf-8").splitlines()
CASES = list(map(json.loads, LINES))
# A blind search gives up before it reaches these.
SKETCHES = {
    "is NOT positive": "nonpositive(solve(_))",
    "in natural numbers": "positive(integers(solve(_)))",
    "the product of x and y": "multiply(find(_, facts), find(_, facts))",
}


def annotation_of(text):
    return next((f"sketch: {sketch}" for words, sketch in SKETCHES.items() if words in text), "")


def test_some_program_gives_every_answer_that_must_be_given():
    keys = {case["question"]: case["answer"] for case in CASES if case["answer"] and not case.get("may_decline")}
    jobs = [
        Job("nms.programs.search:find_programs", (read_question(text), text, key, annotation_of(text)))
        for text, key in keys.items()
    ]
    unsolved = [
        text
        for text, outcome in zip(keys, outcomes_of(jobs, len(jobs), ""), strict=True)
        if read_question(text).unread or not any(each.result.status in ("exact", "checked") for each in outcome.items)
    ]
    assert unsolved == []


@pytest.mark.parametrize("text", [case["question"] for case in CASES if case["kind"] == "unbalanced-bracket"])
def test_a_formula_with_an_open_bracket_is_unread_and_none_of_it_is_solved(text):
    assert read_question(text).unread
    assert not run("solve(#0)", text).answer
