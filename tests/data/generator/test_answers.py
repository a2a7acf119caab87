"""Textbook problems: printed answers against SymPy's solutions of the printed questions."""

from functools import cache

import pytest
import sympy as sp

from nms.data.generator import PROBLEM_TYPES, TEXTBOOK_TYPES, generate

from .reader import read
from .solvers import SOLVERS, TERMS
from .statement import Statement

SAMPLES = 20
NAMES = [kind.name for kind in TEXTBOOK_TYPES]
PROBLEMS = generate(SAMPLES * sum(kind.weight for kind in PROBLEM_TYPES), seed=1)


@cache
def solved(name):
    samples = [problem for problem in PROBLEMS if problem.id.rpartition("-")[0] == name]
    assert len(samples) == SAMPLES
    return [(problem, SOLVERS[name](Statement(problem.text))) for problem in samples]


def is_right(answer, solution):
    printed = read(answer, pairs=isinstance(solution, sp.Tuple))
    if isinstance(solution, list):
        (index,) = printed.free_symbols
        return [printed.subs(index, n) for n in TERMS] == solution
    if isinstance(solution, sp.Set | sp.Tuple):
        return printed == solution
    difference = sp.expand(printed - solution)
    return difference.is_number and abs(difference.evalf(30)) < 1e-20


def test_every_type_has_a_solver():
    assert sorted(SOLVERS) == sorted(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_answers_agree_with_sympy(name):
    for problem, solution in solved(name):
        assert is_right(problem.answer, solution), f"{problem} should give {solution}"
        variables = read(problem.answer, pairs=isinstance(solution, sp.Tuple)).free_symbols
        assert all(str(variable) in "".join(Statement(problem.text).printed) for variable in variables)


@pytest.mark.parametrize("name", NAMES)
def test_any_other_spelling_among_a_types_answers_is_rejected(name):
    """This shows both that the checks can fail, and that one value has one spelling."""
    answers = sorted({problem.answer for problem, _ in solved(name)})
    assert len(answers) > 1
    for problem, solution in solved(name):
        # A general term in another index letter is the same sequence.
        own = problem.answer.replace("k", "n")
        others = [answer for answer in answers if answer.replace("k", "n") != own]
        assert not any(is_right(answer, solution) for answer in others[:3]), problem


@pytest.mark.parametrize(
    ("name", "text", "right", "wrong"),
    [
        ("rational-inequality", r"Solve $\frac{x-1}{x+2}\le 0$.", "(-2,1]", "[-2,1]"),
        ("linear-system", "If $x+y=3$ and $x-y=1$, find $(x,y)$.", "(2,1)", "(1,2)"),
        ("special-value", r"If $\beta=120^{\circ}$, find $\cos \beta$.", r"-\frac{1}{2}", r"\frac{1}{2}"),
        ("subset-count", r"If $A=\{1,2,3\}$, count the proper subsets of $A$.", "7", "8"),
        ("term-from-sum", r"$\{a_{n}\}$ has partial sums $S_{n}=n^{2}$. Find $a_{n}$.", "2n-1", "2n+1"),
    ],
)
def test_a_near_miss_of_a_worked_example_is_rejected(name, text, right, wrong):
    solution = SOLVERS[name](Statement(text))
    assert is_right(right, solution)
    assert not is_right(wrong, solution)
