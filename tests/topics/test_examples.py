import pytest

from nms.grading.marking import is_right
from nms.programs.examples import all_examples
from nms.programs.grammar import Grammar
from nms.programs.program import DECLINE, parse_program, walk
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.programs.search import fillings
from nms.reading.question import read_question

WORKED = [example for example in all_examples() if parse_program(example.sketch) != DECLINE]


@pytest.mark.parametrize("example", WORKED, ids=lambda example: example.sketch)
def test_a_worked_example_gives_its_answer(example):
    sketch, text, key = example
    question = read_question(text)
    run = Run(question)
    results = [run.result(program) for program in fillings(run, parse_program(sketch))]
    assert not [result.reason for result in results if result.status == "bug"]
    right = [result for result in results if result.answer and is_right(key, result.answer, text)]
    assert right, results
    assert any(Grammar.installed().allows(result.program, question) for result in right)


def test_every_operation_has_a_worked_example():
    shown = {name for example in WORKED for name in walk(parse_program(example.sketch))}
    assert not set(all_operations()) - shown
