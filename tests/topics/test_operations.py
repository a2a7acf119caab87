"""Every operation against a worked example."""

from pathlib import Path

import pytest

from nms import equivalent
from nms.programs import program_of
from nms.programs.registry import all_operations
from nms.programs.search import APPLY, search

LINES = Path(__file__).with_name("worked_examples.txt").read_text(encoding="utf-8").splitlines()
EXAMPLES = [line.split(" | ") for line in LINES if line and not line.startswith("#")]


def answers_by(names, text):
    """The answers of the programs that are made of exactly these operations."""
    operations = [operation for operation in all_operations() if operation.name in names]
    assert len(operations) == len(set(names)), "an operation of no such name would give no answer"
    steps = list(search(text, operations))

    def operations_of(last):
        used = (steps[index] for index in program_of(steps, last))
        return [step.operation for step in used if not step.is_given and step.operation != APPLY]

    return [step.answer for last, step in enumerate(steps) if step.answer and operations_of(last) == names]


@pytest.mark.parametrize(("program", "text", "expected"), EXAMPLES)
def test_a_program_gives_the_answer_of_its_worked_example(program, text, expected):
    answers = answers_by(program.split(), text)
    assert any(equivalent(expected, answer) for answer in answers), answers


def test_every_operation_has_a_worked_example():
    shown = {name for program, _, _ in EXAMPLES for name in program.split()}
    assert shown == {operation.name for operation in all_operations()}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("evaluate", r"$\frac{1}{2-2}$"),
        ("evaluate", r"$1+2+4+\cdots$"),
        ("evaluate", r"$\sum_{n=1}^\infty\frac1n$"),
        ("evaluate", r"$1+2+4+\cdots+100$"),
        ("evaluate", r"$9^{9^{9^9}}$"),
        ("solve", r"$\frac{x}{x-1}=\frac{1}{x-1}$"),
        ("solve", r"$\sqrt{x}=-2$"),
        ("solve", r"$\cos x=x$"),
        ("find", r"$x+y=1$, $x+y=2$, $x$"),
        ("find", r"$x^2+y^2=1$, $x+y$"),
        ("simplify", r"$6-x+x^2$"),
        ("factor", r"$3(x+2)$"),
        ("expand", r"$\frac{x^2-1}{x-1}$"),
        ("eccentricity_from_axes", "3, 4 and 5"),
        ("minimum", r"$x^3$"),
        ("maximum", r"$x^2+y^2$"),
        ("matrix_inverse", r"$\begin{pmatrix}1&2\\2&4\end{pmatrix}$"),
        ("integer_pairs", r"$2x+3y=1$"),
    ],
)
def test_an_operation_gives_no_answer_where_there_is_no_exact_one(name, text):
    assert answers_by([name], text) == []


def test_answers_are_written_as_in_a_textbook():
    assert answers_by(["solve"], "$x^2=x+1$") == [r"\frac{1-\sqrt{5}}{2}, \frac{1+\sqrt{5}}{2}"]
    assert answers_by(["solve"], "$x^2+1=4x$") == [r"2-\sqrt{3}, 2+\sqrt{3}"]
    assert answers_by(["expand"], "$3(x+2)$") == ["3x+6"]
    assert answers_by(["factor"], "$x^2-x-6$") == ["(x-3)(x+2)"]
    assert answers_by(["evaluate"], r"$\frac{-6}{8}$") == [r"-\frac{3}{4}"]
