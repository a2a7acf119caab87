"""A generated problem's annotation is the program that a planner learns from, so it must give the key."""

import pytest

from nms.data.generator import PROBLEM_TYPES, generate
from nms.programs.search import find_programs
from nms.reading.question import read_question

ROUND = generate(sum(kind.weight for kind in PROBLEM_TYPES), seed=2)


@pytest.mark.parametrize("name", [kind.name for kind in PROBLEM_TYPES])
def test_a_types_sketch_gives_its_key(name):
    problems = [problem for problem in ROUND if problem.id.rpartition("-")[0] == name]
    assert problems
    for problem in problems:
        found = find_programs(read_question(problem.text), problem.text, problem.answer, problem.annotation)
        assert any(each.is_true and each.result.answer for each in found), problem
