"""Casual questions: each printed answer against SymPy's solution of the printed text, and their wording."""

import re
from collections import Counter

import pytest
import sympy as sp

from nms.data.generator import CASUAL_TYPES, generate
from nms.topics.phrasing import speech
from nms.topics.phrasing.drafts import Language
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.keyboard import with_typed_formulas

from . import contrasts, everyday
from .question import Question
from .reader import read, symbol

SAMPLES = 8  # For each unit of a type's weight.
SOLVED_BY = {
    contrasts.about_solutions: "all-roots selected-roots summary-of-roots summary-of-selected-roots step-after-roots "
    "integer-solutions",
    contrasts.step_after_solving: "step-after-solving",
    contrasts.system_part: "system-part",
    contrasts.domain: "natural-domain not-defined",
    contrasts.angles: "periodic-equation equation-on-interval",
    everyday.roots: "solve-quadratic complex-roots solve-linear",
    everyday.vieta: "by-vieta",
    contrasts.acute_angle: "acute-angle",
    everyday.of_angle: "value-of-angle",
    everyday.letter: "solve-for-letter",
    everyday.system: "solve-system",
    everyday.call: "value-of-call",
    everyday.at_point: "value-at-point",
    everyday.worked_out: "reduce-fraction fraction-arithmetic algebraic-fraction expand-product factor-quadratic "
    "arithmetic-in-signs",
    everyday.central: "ellipse-eccentricity ellipse-property",
    everyday.from_lengths: "eccentricity-from-lengths",
    everyday.hyperbola: "hyperbola-property",
    everyday.parabola: "parabola-property",
    everyday.discriminant: "quadratic-discriminant",
    everyday.inequality: "solve-inequality",
    everyday.in_words: "arithmetic-in-words",
    everyday.one_number: "one-number",
    everyday.percentage: "percentage",
    everyday.of_list: "common-divisor-or-multiple list-summary",
    everyday.figure: "circle-measure rectangle-measure right-triangle",
    everyday.two_points: "two-points",
    everyday.graph: "parabola-extreme axis-intercept",
    everyday.input_for_output: "input-for-output",
    everyday.calculus: "differentiation integration taking-limit",
    everyday.sequence: "sequence-in-words",
    everyday.angle_units: "angle-units",
}
SOLVERS = {name: solver for solver, names in SOLVED_BY.items() for name in names.split()}
FORMS = {
    "algebraic-fraction": lambda answer: sp.gcd(*answer.as_numer_denom()) == 1,
    "expand-product": lambda answer: answer == answer.expand(),
    "factor-quadratic": lambda answer: all(sp.degree(factor) < 2 for factor in sp.Mul.make_args(answer)),
}


def normal(value):
    if isinstance(value, sp.Eq | sp.Tuple):
        return tuple(map(normal, value.args))
    if value.is_number:
        return sp.expand(sp.radsimp(sp.expand_log(value, force=True, factor=True)))
    return value.expand() if value.is_polynomial() else sp.cancel(value)


def is_right(answer, solution):
    if isinstance(solution, sp.Set) or re.search(r"infty|mathbb|^\[|]$", answer):
        return bool(re.match(r"[(\[]|\\math", answer)) and read(answer) == solution
    parts = [answer] if answer.startswith("(") else answer.removesuffix(r"\%").split(",")
    parts = {part.replace(r"\pm", sign) for part in parts for sign in "+-"} - {r"\varnothing"}
    printed = (read(part, pairs=True).xreplace({symbol("i"): sp.I, symbol("e"): sp.E}) for part in parts)
    return Counter(map(normal, printed)) == Counter(map(normal, solution))


def test_every_casual_type_has_a_solver():
    assert sorted(SOLVERS) == sorted(kind.name for kind in CASUAL_TYPES)


@pytest.mark.parametrize("kind", CASUAL_TYPES, ids=lambda kind: kind.name)
def test_answers_agree_with_sympy_and_another_problems_answer_does_not(kind, monkeypatch):
    monkeypatch.setattr(speech, "with_typed_formulas", lambda text, *_: text)
    monkeypatch.setattr(speech, "OPENERS", ("", ""))
    monkeypatch.setattr(speech, "CLOSERS", ("", ""))
    draw = Draw(kind.name)
    problems = [kind.pose(Language(number % 2), draw) for number in range(SAMPLES * kind.weight)]
    for text, answer, _ in problems:
        solution = SOLVERS[kind.name](Question(text))
        assert is_right(answer, solution), f"{text} should give {solution}, not {answer}"
        assert kind.name not in FORMS or FORMS[kind.name](read(answer)), text
    assert not all(is_right(other, solution) for _, other, _ in problems)


def test_a_phrase_gives_each_of_its_alternatives_and_leaves_formulas_whole():
    draw = Draw("phrase")
    assert {speech.choose("[a|b[c|]] $[|x|]$", draw) for _ in range(50)} == {"a $[|x|]$", "bc $[|x|]$", "b $[|x|]$"}


@pytest.mark.parametrize(
    ("formula", "typed"),
    [
        (r"\frac{\sqrt{x+1}}{\frac{2}{x-3}}", "sqrt(x+1)/(2/(x-3))"),
        (r"\frac{\frac{x}{2}}{5}", "(x/2)/5"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"x^{\frac{2}{3}}\le 4", "x^(2/3)<=4"),
        (r"x\in [0,1]", r"$x\in[0,1]$"),
    ],
)
def test_a_typed_formula_keeps_its_grouping(formula, typed):
    draw = Draw("typist")
    assert typed in {with_typed_formulas(f"${formula}$", Language.ENGLISH, draw).replace(" ", "") for _ in range(30)}


def test_questions_are_typed_in_many_ways_and_keep_nothing_of_their_phrases():
    names = {kind.name for kind in CASUAL_TYPES}
    texts = [problem.text for problem in generate(4_000) if problem.id.rpartition("-")[0] in names]
    for habit in (r"\frac", r"\begin{cases}", "^2", "²", "**2", "sqrt(", " = ", "＝", "\n", "please", "请"):
        assert any(habit in text for text in texts), habit
    left_over = r"[\[\]@#&~]|\^\^|  | ,| \.(?!\.)|\$\$|^\s|\s$"
    assert [text for text in texts if re.search(left_over, re.sub(r"\$[^$]+\$", "x", text))] == []
