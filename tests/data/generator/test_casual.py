"""Casual questions: each printed answer against SymPy's solution of the printed text, and their wording."""

import re
from collections import Counter

import pytest
import sympy as sp
from sympy.core.function import AppliedUndef

from nms.data.generator import CASUAL_TYPES, generate
from nms.grading.marking import is_right
from nms.programs.search import search
from nms.tex.segments import segment
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import choose

from .reader import read, symbol

SAMPLES = 20
NAMES = [kind.name for kind in CASUAL_TYPES]
PROBLEMS = generate(2_000, seed=1)
X, Y = symbol("x"), symbol("y")
SPOKEN = {r"(\d+) over (\d+)": r"\1/\2", r"(\d+)分之(\d+)": r"\2/\1", "twice": "2"}
LENGTHS = {"a": "major|长轴|长半轴", "b": "minor|短", "c": "foc|焦"}


class Question:
    """The formulas and numbers of a text, in order. NMS only finds them, and the tests' own reader parses them."""

    def __init__(self, text):
        self.text, printed = text.lower(), []
        for pattern, digits in SPOKEN.items():
            text = re.sub(pattern, digits, text)
        for piece, is_formula in segment(text):
            rows = re.split(r"\\\\|,", re.sub(r"\\(?:begin|end)\{cases\}|\\[{}]|=$", "", piece))
            printed += rows if is_formula else re.findall(r"-?\d+(?:/\d+)?", piece)
        formulas = [read(formula) for formula in printed]
        self.equations = [formula for formula in formulas if isinstance(formula, sp.Eq)]
        self.terms = [formula for formula in formulas if not isinstance(formula, sp.Eq)]
        self.expressions = [term for term in self.terms if not term.is_Symbol]
        self.numbers = [term for term in self.terms if term.is_number and not term.atoms(AppliedUndef)]
        self.sides = [equation.lhs - equation.rhs for equation in self.equations]

    def says(self, pattern):
        return re.search(pattern, self.text)


def roots(question):
    polynomial = question.sides[0]
    if len(question.equations) == 3:
        polynomial = sp.Poly([equation.rhs for equation in question.equations], X)
    return list(sp.roots(sp.Poly(polynomial)))


def zeros(question):
    return list(sp.roots(sp.Poly(question.equations[0].rhs if question.equations else question.expressions[0])))


def root_property(question):
    found = roots(question)
    words = {"sum|total|和": sum, "product|积": sp.prod, "larg|great|big|大": max, "small|less|least|小": min}
    chosen = [function(found) for pattern, function in words.items() if question.says(pattern)]
    return chosen or [sp.discriminant(question.sides[0])]


def system(question):
    return [sp.Eq(*pair) for pair in sp.solve(question.sides).items()]


def system_part(question):
    return [question.terms[0].subs(sp.solve(question.sides))]


def call(question):
    (definition,), (wanted,) = question.equations, question.expressions
    return [definition.rhs.subs(definition.lhs.args[0], wanted.args[0])]


def at_point(question):
    stated = [equation.rhs for equation in question.equations] + question.expressions
    (point,), (rule,) = ([each for each in stated if each.is_number == wanted] for wanted in (True, False))
    return [rule.subs(*rule.free_symbols, point)]


def worked_out(question):
    return [sum(question.expressions)]


def central(question):
    (side,) = question.sides
    centre = sp.solve([side.diff(X), side.diff(Y)])
    wide, tall = (-2 * side.subs(centre) / side.diff(name, 2) for name in (X, Y))
    if question.says("asymptote|渐近线"):
        return [sp.Eq(Y, line) for line in sp.solve(side - side.subs(centre), Y)]
    a, c = sp.sqrt(max(wide, tall)), sp.sqrt(abs(wide - tall))
    if question.says("focal (?:length|distance)|between|焦距"):
        return [2 * c]
    if question.says("foc|焦点"):
        return [sp.Tuple(each, 0) if wide > tall else sp.Tuple(0, each) for each in (c, -c)]
    return [
        2 * a if question.says("major|长轴") else 2 * sp.sqrt(min(wide, tall)) if question.says("minor|短轴") else c / a
    ]


def from_lengths(question):
    known = {str(equation.lhs): equation.rhs for equation in question.equations}
    if question.numbers:
        places = {name: found.start() for name, pattern in LENGTHS.items() if (found := question.says(pattern))}
        numbers = [*question.numbers, sp.S.One][:2] if places else sorted(question.numbers, reverse=True)
        known = dict(zip(sorted(places, key=places.get) or "ab", numbers, strict=True))
    if "c" in known:
        return [known["c"] / (known.get("a") or sp.sqrt(known["b"] ** 2 + known["c"] ** 2))]
    return [sp.sqrt(known["a"] ** 2 + (1 if question.says("hyperbola|双曲线") else -1) * known["b"] ** 2) / known["a"]]


def parabola(question):
    (equation,) = question.equations
    (along,) = equation.rhs.free_symbols
    reach = equation.rhs.coeff(along) / 4
    if question.says("directrix|准线"):
        return [sp.Eq(along, -reach)]
    return [sp.Tuple(reach, 0) if along == X else sp.Tuple(0, reach)]


SOLVERS = {
    "value-of-call": call,
    "value-at-point": at_point,
    "solve-quadratic": roots,
    "quadratic-zeros": zeros,
    "root-property": root_property,
    "solve-linear": roots,
    "solve-system": system,
    "system-part": system_part,
    "reduce-fraction": worked_out,
    "fraction-arithmetic": worked_out,
    "algebraic-fraction": worked_out,
    "expand-product": worked_out,
    "factor-quadratic": worked_out,
    "ellipse-eccentricity": central,
    "eccentricity-from-lengths": from_lengths,
    "ellipse-property": central,
    "hyperbola-property": lambda question: (central if len(question.equations) == 1 else from_lengths)(question),
    "parabola-property": parabola,
}
FORMS = {
    "algebraic-fraction": lambda answer: sp.gcd(*answer.as_numer_denom()) == 1,
    "expand-product": lambda answer: answer == answer.expand(),
    "factor-quadratic": lambda answer: all(sp.degree(factor) < 2 for factor in sp.Mul.make_args(answer)),
}


def samples(name):
    return [problem for problem in PROBLEMS if problem.id.rpartition("-")[0] == name][:SAMPLES]


def normal(value):
    if isinstance(value, sp.Eq | sp.Tuple):
        return tuple(map(normal, value.args))
    return value.expand() if value.is_polynomial() else sp.cancel(value)


def is_right(answer, solution):
    parts = [answer] if answer.startswith("(") else answer.split(",")
    parts = {part.replace(r"\pm", sign) for part in parts for sign in "+-"}
    printed = (read(part, pairs=True).xreplace({symbol("i"): sp.I}) for part in parts)
    return Counter(map(normal, printed)) == Counter(map(normal, solution))


def test_every_casual_type_has_a_solver():
    assert sorted(SOLVERS) == sorted(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_answers_agree_with_sympy_and_another_problems_answer_does_not(name):
    problems = samples(name)
    assert len(problems) == SAMPLES
    for problem in problems:
        solution = SOLVERS[name](Question(problem.text))
        assert is_right(problem.answer, solution), f"{problem} should give {solution}"
        assert name not in FORMS or FORMS[name](read(problem.answer)), problem
    other = next(each.answer for each in problems if each.answer != problem.answer)
    assert not is_right(other, solution)


@pytest.mark.parametrize("name", NAMES)
def test_the_search_has_a_program_for_the_answer(name):
    problem = samples(name)[0]
    assert any(mark(list(search(problem.text)), problem.answer))


def test_a_phrase_gives_each_of_its_alternatives_and_leaves_formulas_whole():
    draw = Draw("phrase")
    assert {choose("[a|b[c|]] $[|x|]$", draw) for _ in range(50)} == {"a $[|x|]$", "bc $[|x|]$", "b $[|x|]$"}


def test_questions_are_typed_in_many_ways_and_keep_nothing_of_their_phrases():
    texts = [problem.text for name in NAMES for problem in samples(name)]
    for habit in (r"\frac", r"\begin{cases}", "^2", "²", "**2", "sqrt(", " = ", "＝", "\n", "please", "请"):
        assert any(habit in text for text in texts), habit
    assert [text for text in texts if re.search(r"[\[\]]|  | [,.]|\$\$|^\s|\s$", text)] == []
