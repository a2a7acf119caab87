"""Solving and optimising in floats, from seeded starts. A result counts only if it is a recognisably simple number."""

import math
import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sympy import Expr, S, Symbol

from nms.programs.claims import Equation, Relation
from nms.programs.methods.exact import recognise
from nms.programs.methods.floats import Compiled, as_function
from nms.programs.methods.regions import test_of
from nms.programs.refusals import Declined, require
from nms.programs.values import letters_of
from nms.programs.work import note_unproved, spend

MAX_UNKNOWNS = 6
NEWTON_STARTS = 16
DESCENT_STARTS = 4
_NUDGE = 1e-7

Placing = Callable[[list[float]], list[float]]


def sampled_values(
    targets: tuple[Expr, ...],
    equations: tuple[Expr, ...],
    bounds: tuple[Relation, ...],
    over_complex: bool,
    placed: Placing | None = None,
) -> list[tuple[Expr, ...]]:
    """The targets' values at the solutions that Newton's method reaches. Declines if they vary freely.

    `placed` turns numbers between 0 and 1 into a start, where the caller knows better than to try all scales.
    """
    letters = letters_of(*targets, *equations, *(bound.expr for bound in bounds))
    wanted = [as_function(target, letters, over_complex) for target in targets]
    rows: list[tuple[Expr, ...]] = []
    misses = 0
    note_unproved()
    for point in sampled_points(
        letters, (*(Equation(expr, S.Zero) for expr in equations), *bounds), over_complex, placed
    ):
        row = tuple(recognise(complex(target(point))) for target in wanted)
        if None in row:
            misses += 1
            require(misses <= 2 + len(rows))
        else:
            rows.append(row)
    require(rows or not misses)
    return list(dict.fromkeys(rows))


def sampled_points(
    letters: tuple[Symbol, ...], facts: Sequence[Relation], over_complex: bool, placed: Placing | None = None
) -> Iterator[list[Any]]:
    require(len(letters) <= MAX_UNKNOWNS)
    residuals = [as_function(fact.expr, letters, over_complex) for fact in facts if isinstance(fact, Equation)]
    tests = [test_of(fact, letters, over_complex) for fact in facts if not isinstance(fact, Equation)]

    def point_of(parts: list[float]) -> list[Any]:
        return list(map(complex, parts[::2], parts[1::2])) if over_complex else parts

    def errors(parts: list[float]) -> list[float]:
        values = [residual(point_of(parts)) for residual in residuals]
        return [part for value in values for part in (value.real, value.imag)]

    generator = random.Random(0)
    for start in range(NEWTON_STARTS if residuals else 0):
        scale, low = (1.5, 4, 10, 40)[start % 4], -1 if start % 3 else 0
        draw = [generator.random() for _ in range(len(letters) * (1 + over_complex))]
        parts = _newton(errors, placed(draw) if placed else [scale * (low + (1 - low) * share) for share in draw])
        if parts is not None and all(test(point_of(parts)) for test in tests):
            yield point_of(parts)


def _newton(errors: Callable[[list[float]], list[float]], point: list[float]) -> list[float] | None:
    """Gauss-Newton with halved steps, which also serves when there are fewer equations than unknowns."""
    error = errors(point)
    for _ in range(40):
        spend(4 + len(point))
        size = math.hypot(*error)
        slopes = np.array([errors(moved) for moved in _neighbours(point)])
        if not (size < 1e60 and np.isfinite(slopes).all()):
            return None
        step = np.linalg.lstsq((slopes - error).T / _NUDGE, error, rcond=1e-9)[0].tolist()
        for share in (1, 0.5, 0.2, 0.03):
            trial = [place - share * change for place, change in zip(point, step, strict=True)]
            if math.hypot(*(after := errors(trial))) < size:
                point, error = trial, after
                break
        else:
            break
    return point if math.hypot(*error) < 1e-9 and max(map(abs, point), default=0) < 1e6 else None


def _neighbours(point: list[float], step: float = _NUDGE) -> list[list[float]]:
    return [[*point[:index], place + step, *point[index + 1 :]] for index, place in enumerate(point)]


def least_value(target: Expr, equations: Sequence[Expr], bounds: Sequence[Relation], is_positive: bool) -> Expr:
    """The least value that descents from several starts reach. It is not proved to be the global one."""
    letters = letters_of(target, *equations, *(bound.expr for bound in bounds))
    require(len(letters) <= MAX_UNKNOWNS)
    note_unproved()
    objective = as_function(target, letters)
    conditions = [("eq", as_function(expr, letters)) for expr in equations]
    conditions += [("ineq", as_function(-bound.expr, letters)) for bound in bounds if bound.sign != r"\ne"]
    constraints = [{"type": kind, "fun": _finite(each), "jac": _gradient(each)} for kind, each in conditions]
    generator, reached = random.Random(0), []
    for start in range(DESCENT_STARTS):
        low = 0.1 if is_positive or start % 2 == 0 else -1
        point = [(1, 3)[start // 2] * generator.uniform(low, 1) for _ in letters]
        with warnings.catch_warnings(action="ignore"):
            result = minimize(
                _finite(objective),
                point,
                jac=_gradient(objective),
                method="SLSQP",
                bounds=[(1e-12 if is_positive else -1e4, 1e4)] * len(letters),
                constraints=constraints,
                options={"ftol": 1e-14, "maxiter": 50},
            )
        point = result.x.tolist()
        if all(abs(each(point)) < 1e-8 if kind == "eq" else each(point) > -1e-8 for kind, each in conditions):
            require(max(map(abs, point)) < 9e3 and objective(point) > -1e9)  # It ran away: there is no least value.
            reached.append(objective(point))
    if not reached or (value := recognise(min(reached), 1e-9)) is None:
        raise Declined
    return value


def _finite(function: Compiled) -> Callable[[Any], float]:
    return lambda point: value if math.isfinite(value := function(point.tolist())) else 1e12


def _gradient(function: Compiled) -> Callable[[Any], Any]:
    def gradient(array: Any) -> Any:
        point = array.tolist()
        pairs = zip(_neighbours(point, 1e-6), _neighbours(point, -1e-6), strict=True)
        slopes = [(function(ahead) - function(behind)) / 2e-6 for ahead, behind in pairs]
        return np.array([slope if math.isfinite(slope) else 0.0 for slope in slopes])

    return gradient
