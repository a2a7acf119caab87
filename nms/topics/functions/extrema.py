"""Least and greatest values under constraints."""

from collections.abc import Sequence

import sympy
from sympy import Expr

from nms.programs.claims import Equation, Inequality, Relation
from nms.programs.methods.bounded import require, substitute
from nms.programs.methods.graphs import Landmark, extreme, graph_of, stretches
from nms.programs.methods.numeric import least_value
from nms.programs.methods.regions import allowed
from nms.programs.methods.systems import bearing_on, branches_of, is_complex, restated
from nms.programs.registry import operation
from nms.programs.values import Expression, Function, Variable, letters_of
from nms.programs.work import remembered

Objective = Expression | Function | Variable
Constraint = Equation | Inequality


@remembered
def _extremum(expr: Expr, facts: tuple[Relation, ...], sign: int, is_positive: bool) -> Landmark:
    """The least value, or with sign -1 the greatest. Equations first remove what unknowns they can."""
    facts = bearing_on(letters_of(expr), facts)
    require(not is_complex(facts, [expr]) and (facts or not expr.is_Symbol))
    equations = tuple(fact.expr for fact in facts if type(fact) is Equation)
    bounds = [fact for fact in facts if type(fact) is Inequality]
    values, remaining = branches_of(equations, ())[-1]  # Degenerate branches come first.
    require(len(letters_of(*equations)) != 1)
    stated = tuple(bounds)
    if is_positive:
        bounds += [Inequality(sympy.S.Zero, letter, "<") for letter in letters_of(expr, *equations)]
    target, limits = substitute(expr, values), restated(bounds, values)
    require(target.free_symbols and not target.has(sympy.floor, sympy.ceiling))
    letters = letters_of(target, *remaining, *(limit.expr for limit in limits))
    if len(letters) == 1 and not remaining:
        within = allowed(limits, letters[0])
        found = extreme([mark for marks in stretches(target, letters[0], within) for mark in marks], sign)
        require(abs(found.height) < float("inf"))
        return found
    require(len(remaining) < len(letters))
    require(remaining or stated or not _is_linear(target))
    return Landmark(0, None, sign * least_value(sign * expr, equations, stated, is_positive), True)


def _is_linear(expr: Expr) -> bool:
    return all(expr.diff(letter).is_number for letter in expr.free_symbols)


def _of(objective: Objective | Equation, facts: Sequence[Relation], sign: int, is_positive: bool = False) -> Landmark:
    expr = graph_of(objective)[0] if isinstance(objective, Equation) else objective.expr
    return _extremum(expr, tuple(facts), sign, is_positive)


@operation("the least value of {all}", most=3, cost=2)
def minimum(objective: Objective, *facts: Constraint) -> Expr | None:
    return _of(objective, facts, 1).value


@operation("the greatest value of {all}", most=3, cost=2)
def maximum(objective: Objective, *facts: Constraint) -> Expr | None:
    return _of(objective, facts, -1).value


@operation("the least value, for positive unknowns, of {all}", most=2, cost=2)
def minimum_for_positive(objective: Expression | Function, *facts: Constraint) -> Expr | None:
    return _of(objective, facts, 1, is_positive=True).value or None


@operation("the greatest value, for positive unknowns, of {all}", most=2, cost=2)
def maximum_for_positive(objective: Expression | Function, *facts: Constraint) -> Expr | None:
    return _of(objective, facts, -1, is_positive=True).value or None


@operation("the range of {all}", most=2, cost=2, final=True)
def range_between_bounds(objective: Expression, *bounds: Inequality) -> sympy.Set:
    """Of a linear expression, whose ends are reached only if the bounds allow theirs to be."""
    require(len(objective.letters) > 1 and _is_linear(objective.expr))
    (is_open,) = {bound.sign == "<" for bound in bounds}
    return sympy.Interval(_of(objective, bounds, 1).value, _of(objective, bounds, -1).value, is_open, is_open)


@operation("where {0} is least", most=2, cost=2, final=True)
def where_least(graph: Expression | Function | Equation, *bounds: Inequality) -> Expr | None:
    require(len(graph.letters) == 1 + isinstance(graph, Equation))
    return found.place if (found := _of(graph, bounds, 1)).reached else None


@operation("where {0} is greatest", most=2, cost=2, final=True)
def where_greatest(graph: Expression | Function | Equation, *bounds: Inequality) -> Expr | None:
    require(len(graph.letters) == 1 + isinstance(graph, Equation))
    return found.place if (found := _of(graph, bounds, -1)).reached else None
