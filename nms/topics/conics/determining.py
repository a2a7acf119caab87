"""Answers a question about a figure that is known only by facts. It works in floats, so its results are unproved."""

from typing import Any

import numpy as np
import sympy
from sympy import Expr

from nms.programs.claims import Equation
from nms.programs.refusals import Declined, MissingData, require
from nms.programs.registry import UNPROVED, Worked, operation
from nms.programs.values import Formula, Number, Numbers, Point, Region, Value, Written, X, Y
from nms.programs.work import note_unproved
from nms.programs.writing import write
from nms.topics.conics.exact import exact_values, numbers_of, written
from nms.topics.conics.extremes import End, extreme, intervals
from nms.topics.conics.facts import GOAL
from nms.topics.conics.figure import NO_FIGURE, Figure
from nms.topics.conics.kinds import Drawn, Goal, Measure, Spot, listed, tree_of
from nms.topics.conics.newton import STARTS, Solver
from nms.topics.conics.premises import Premises
from nms.topics.conics.recognition import recognise
from nms.topics.conics.scalars import Floats, Scalar
from nms.topics.conics.scene import sort_of
from nms.topics.conics.shapes import Parabola, Vec
from nms.topics.conics.trees import Tree, has_only_letters

MAX_VALUES = 4
# How far out a value may be: at a double root, at the top of a climb, and at a limit that is never reached.
_SOLVED, _CLIMBED, _APPROACHED = 2e-6, 3e-5, 2e-3
_VARIES = "the facts do not fix what is asked"


@operation("{0}", check=UNPROVED, cost=None, cues="ellipse|hyperbola|parabola|椭圆|双曲线|抛物线")
def determine(
    goal: Formula | Goal | Measure | Spot | Drawn, *points: Point
) -> Worked | Number | Numbers | Region | Point | Equation | Written:
    """It takes the coordinates of every point that has them, and refuses if the figure has no place for one."""
    note_unproved()
    premises = Premises(tree_of(goal, GOAL), [tree_of(point, (Vec,)) for point in points])
    require(not premises.unused)
    with np.errstate(all="ignore"):
        answer = _answer(Figure(premises), premises, premises.goal)
    return Worked(answer, "solve the figure numerically, and recognise the result")


def _answer(figure: Figure, premises: Premises, goal: Tree) -> Value:
    require(goal[0] not in ("min", "max", "range", "locus") or not premises.is_at_limit)
    match goal:
        case "both", first, second:
            return Written("; ".join(_answer(figure, premises, each).tex() for each in (first, second)))
        case "min" | "max" as head, measure:
            end = extreme(*_sampled(figure, [_scalar(figure, measure)]), 1 if head == "max" else -1)[1]
            require(end.is_reached or 1e-2 < abs(end.value) < np.inf, MissingData, "it has no such value")
            return Number(_exact(end))
        case "range", measure:
            return _range(*_sampled(figure, [_scalar(figure, measure)]))
        case "locus", point:
            require(isinstance(place := figure.value(point), Vec))
            return _locus(figure, place)
    shape = figure.value(goal)
    numbers = numbers_of(shape, 1e-6)
    aims = [
        (fact[1], 1 if fact[0] == "greatest" else -1) for fact in premises.facts if fact[0] in ("least", "greatest")
    ]
    if aims:
        outputs = _at_extreme(figure, _scalar(figure, aims[0][0]), [aims[0][1]], numbers)
    elif premises.is_at_limit:
        outputs = _at_extreme(figure, sum(abs(each) for each in numbers), [1, -1], numbers)
    else:
        solver, samples = _sampled(figure, numbers, STARTS)
        outputs = solver.measure(samples)[1]
    if (rows := _distinct(outputs)) is None:
        return _in_letters(figure, goal)
    error = _CLIMBED if aims or premises.is_at_limit else _SOLVED
    return _gathered(sort_of(shape), [[recognise(each, error) for each in row] for row in rows])


def _at_extreme(figure: Figure, measure: Scalar, senses: list[int], outputs: list[Scalar]) -> Floats:
    """The outputs where a measure is least or greatest, in the first sense in which it gets there."""
    solver, samples = _sampled(figure, [measure, *outputs])
    for sense in senses:
        states, end = extreme(solver, samples, sense)
        if end.is_reached:
            return solver.measure(states)[1][1:]
    raise MissingData(_VARIES)


def _scalar(figure: Figure, measure: Tree) -> Scalar:
    require(sort_of(value := figure.value(measure)) is Scalar)
    return value


def _sampled(figure: Figure, outputs: list[Scalar], starts: int = 2 * STARTS) -> tuple[Solver, Floats]:
    solver = Solver(figure, outputs)
    samples = solver.solutions(starts)
    require(samples.shape[1], Declined, NO_FIGURE)
    return solver, samples


def _distinct(outputs: Floats) -> list[list[float]] | None:
    """The few values that the outputs take, or None if they vary."""
    rows: list[list[float]] = []
    while outputs.shape[1] and len(rows) < MAX_VALUES:
        is_alike = (abs(outputs - outputs[:, :1]) < 3e-5 * (1 + abs(outputs[:, :1]))).all(axis=0)
        rows.append(np.median(outputs[:, is_alike], axis=1).tolist())
        outputs = outputs[:, ~is_alike]
    return None if outputs.shape[1] else sorted(rows)


def _gathered(sort: Any, rows: list[list[Expr]]) -> Value:
    values = list(dict.fromkeys(written(sort, row) for row in rows))
    if len(values) == 1:
        return values[0]
    return Numbers(tuple(row[0] for row in rows)) if sort is Scalar else Written(listed(values))


def _in_letters(figure: Figure, goal: Tree) -> Value:
    """The focus or directrix of a parabola whose equation has a letter that nothing fixes."""
    is_formula = goal[0] in ("focus", "directrix") and has_only_letters(goal) and not figure.equations
    require(is_formula and isinstance(figure.value(goal[1]), Parabola), MissingData, _VARIES)
    value = exact_values(goal)[0]
    parts = [sympy.cancel(part) for part in value.parts]
    return Point(tuple(parts)) if goal[0] == "focus" else Equation(*parts)


def _exact(end: End) -> Expr:
    if np.isinf(end.value):
        return sympy.oo if end.value > 0 else -sympy.oo
    return recognise(end.value, _CLIMBED if end.is_reached else _APPROACHED)


def _range(solver: Solver, samples: Floats) -> Value:
    if (rows := _distinct(solver.measure(samples)[1])) is not None and samples.shape[1] > 2 * len(rows):
        return _gathered(Scalar, [[recognise(row[0], _SOLVED)] for row in rows])
    pieces = intervals(solver, samples)
    spans = (sympy.Interval(_exact(low), _exact(high), not low.is_reached, not high.is_reached) for low, high in pieces)
    members = sympy.Union(*spans)
    require(members is not sympy.S.EmptySet)
    return Region(members)


def _locus(figure: Figure, place: Vec) -> Value:
    """With the branch that the point keeps to, or the axis that it keeps off."""
    solver, samples = _sampled(figure, [place.x, place.y])
    equation = _fitted(*solver.measure(samples)[1])
    is_hyperbola = (equation.left.coeff(X**2) * equation.left.coeff(Y**2)).is_negative
    for letter, coordinate in (("x", place.x), ("y", place.y)):
        pieces = intervals(Solver(figure, [coordinate]), samples)
        bounds = [(end, sign) for end, sign in zip(pieces[0], "><", strict=True) if np.isfinite(end.value)]
        if is_hyperbola and len(pieces) == len(bounds) == 1:
            end, sign = bounds[0]
            sign = {">": r"\geq ", "<": r"\leq "}[sign] if end.is_reached else sign
            return Written(rf"{equation.tex()}\land {letter}{sign}{write(_exact(end))}")
        if len(pieces) == 2 and abs(pieces[0][1].value) + abs(pieces[1][0].value) < _APPROACHED:
            return Written(rf"{equation.tex()}\land {letter}\neq 0")
    return equation


def _fitted(x: Floats, y: Floats) -> Equation:
    """The line, or else the conic, that holds every sample."""
    require(len(x) > 10 and x.std() + y.std() > 1e-3)
    columns = np.array([x * x, y * y, x * y, x, y, np.ones_like(x)])
    monomials = [X**2, Y**2, X * Y, X, Y, sympy.S.One]
    for first in (3, 0):
        rows = columns[first:] / abs(columns[first:]).max(axis=0)
        _, sizes, directions = np.linalg.svd(rows.T, full_matrices=False)
        if sizes[-1] < 1e-8 * sizes[0]:
            weights = directions[-1] / directions[-1][abs(directions[-1]) > 1e-6][0]
            level = sum(recognise(each, _SOLVED) * term for each, term in zip(weights, monomials[first:], strict=True))
            constant, rest = sympy.sympify(level).as_content_primitive()[1].as_independent(X, Y, as_Add=True)
            return Equation(rest, -constant)
    raise MissingData(_VARIES)
