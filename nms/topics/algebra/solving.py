"""Equations, systems and inequalities, and what they imply about another expression."""

from collections.abc import Sequence
from typing import Any

import sympy
from sympy import Expr

from nms.programs.claims import Equation, Inequality, Relation, Solution, System
from nms.programs.methods.bounded import expanded, require, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import ascending
from nms.programs.methods.regions import region_of
from nms.programs.methods.roots import real_roots, roots
from nms.programs.methods.systems import bearing_on, values_of
from nms.programs.registry import operation
from nms.programs.values import (
    Constant,
    Expression,
    Function,
    Matrix,
    Point,
    Variable,
    Written,
    X,
    Y,
    letters_of,
)

Target = Variable | Expression | Function | Point | Matrix


@operation("solve {0} for {letters}", most=6)
def solve(equation: Equation) -> list[Expr]:
    (letter,) = equation.letters
    require(equation.left != letter or equation.right.has(letter) or _states_a_calculation(equation))
    return ascending([value for (value,) in values_of((letter,), (equation, *equation.conditions))])


def _states_a_calculation(equation: Equation) -> bool:
    """`x=3` needs no solving, but `x=2^5-1` does."""
    is_long = equation.tree is not None and sum(1 for _ in equation.tree.children[-1].walk()) > 3
    return is_long or not equation.right.is_Rational


@operation("solve {0} for complex {letters}", most=3)
def solve_over_complex(equation: Equation) -> list[Expr]:
    (letter,) = equation.letters
    found = roots(equation.expr, letter)
    return found if 0 < len(real_roots(equation.expr, letter)) < len(found) else []


@operation("find the zeros of {0}", most=4)
def zeros(formula: Expression | Function) -> list[Expr]:
    (letter,) = formula.letters
    require(formula.expr.is_rational_function(letter) or isinstance(formula, Function))
    return real_roots(formula.expr, letter) or roots(formula.expr, letter)


@operation("solve ax^2+bx+c=0 with {all}")
def solve_from_coefficients(*values: Equation) -> list[Expr]:
    require(all(value.is_assignment for value in values))
    known = {value.left.name: value.right for value in values}
    require(sorted(known) == ["a", "b", "c"])
    return ascending(roots(known["a"] * X**2 + known["b"] * X + known["c"], X))


@operation("solve {0} for {1}", most=4)
def rearrange(equation: Equation, unknown: Variable) -> list[Expr]:
    require(len(equation.letters) > 1 and equation.left != unknown.expr)
    return roots(equation.expr, unknown.expr)


@operation("solve {all}")
def solve_together(*facts: Equation | Inequality) -> Solution | list[Expr] | Written | None:
    require(len(facts) > 1 and not all(fact.left.is_Symbol and fact.right.is_number for fact in facts))
    return _solved(facts) or _singular(facts)


def _singular(facts: Sequence[Relation]) -> Written:
    """What there is to say of as many linear equations as unknowns, when they have no single solution."""
    letters = letters_of(*(fact.expr for fact in facts))
    require(len(letters) == len(facts) <= 3 and all(type(fact) is Equation for fact in facts))
    require(all(fact.expr.is_polynomial() and len(fact.letters) > 1 for fact in facts))
    left, right = sympy.linear_eq_to_matrix([expanded(fact.expr) for fact in facts], letters)
    require(left.rank() < len(letters))
    is_consistent = left.row_join(right).rank() == left.rank()
    return Written(r"\text{infinitely many solutions}" if is_consistent else r"\text{no solution}")


@operation("solve {0}")
def solve_system(system: System) -> Solution | list[Expr] | None:
    return _solved(system.relations)


def _solved(facts: Sequence[Relation]) -> Solution | list[Expr] | None:
    letters = letters_of(*(fact.expr for fact in facts if type(fact) is Equation))
    rows = values_of(letters, bearing_on(letters, facts))
    if not rows or letters_of(*(value for row in rows for value in row)):
        return None
    return ascending([value for (value,) in rows]) if len(letters) == 1 else Solution(letters, tuple(rows))


@operation("find {0} given {rest}", most=8)
def find(target: Target, *facts: Equation | Inequality) -> Any:
    is_plain_solving = len(facts) == 1 and isinstance(target, Variable)
    return None if is_plain_solving else _implied(target, facts)


@operation("find {0} for positive unknowns given {rest}", most=4)
def find_for_positive(target: Target, *facts: Equation | Inequality) -> Any:
    related = bearing_on(target.letters, facts)
    require(len(values_of(target.parts, related)) > 1)
    signs = [Inequality(sympy.S.Zero, letter, "<") for letter in letters_of(*(fact.expr for fact in related))]
    return _implied(target, [*related, *signs])


@operation("find {0} given {1}", most=10)
def find_from(target: Target, system: System) -> Any:
    return _implied(target, system.relations)


@operation("find {0} given {1}", cost=2, most=6, final=True)
def find_from_one(target: Expression, equation: Equation, *others: Equation) -> Any:
    """For when the problem's other equations are about something else."""
    require(others and set(target.letters) <= set(equation.letters))
    return _implied(target, [equation])


def _implied(target: Target, facts: Sequence[Relation]) -> Any:
    require(target.letters)
    rows = values_of(target.parts, bearing_on(target.letters, facts))
    require(rows and rows != [target.parts])
    if isinstance(target, Point):
        return Point(rows[0]) if len(rows) == 1 else Solution(target.letters, tuple(rows))
    if isinstance(target, Matrix):
        return sympy.ImmutableMatrix(*target.entries.shape, rows[0]) if len(rows) == 1 else None
    return ascending([value for (value,) in rows])


@operation("write {0} in order", most=4, final=True)
def as_tuple(solution: Solution) -> Point:
    """Only `x=1, y=2` is graded as a pair already."""
    (row,) = solution.rows
    require(solution.unknowns[:2] != (X, Y))
    return Point(row)


@operation("add the unknowns in {0}", final=True)
def sum_of_unknowns(solution: Solution) -> Expr:
    (row,) = solution.rows
    return sympy.Add(*row)


@operation("count the solutions {0}", final=True)
def count_solutions(solution: Solution) -> int | None:
    return len(solution.rows) if len(solution.rows) > 1 else None


@operation("count the real solutions of {0}", most=3, final=True)
def count_real_solutions(equation: Equation) -> int:
    (letter,) = equation.letters
    require(not equation.expr.is_polynomial(letter) or equation.expr.diff(letter).has(letter))
    return len(real_roots(equation.expr, letter))


@operation("solve {0} for {letters}", most=4)
def solve_inequality(inequality: Inequality) -> sympy.Set:
    (letter,) = inequality.letters
    require(
        letter not in inequality.parts
        or not inequality.expr.is_polynomial()
        or inequality.expr.diff(letter).has(letter)
    )
    return region_of((inequality, *inequality.conditions), letter)


@operation("solve {all}")
def solve_inequalities(*inequalities: Inequality) -> sympy.Set:
    require(len(inequalities) > 1)
    return region_of(inequalities, *letters_of(*(inequality.expr for inequality in inequalities)))


@operation("evaluate {0} at {1}", most=4)
def at_solutions(target: Variable | Expression, solution: Solution) -> list[Expr]:
    require(solution.is_integral and set(target.letters) <= set(solution.unknowns))
    rows = (dict(zip(solution.unknowns, row, strict=True)) for row in solution.rows)
    return ascending([tidy(substitute(target.expr, values)) for values in rows])


@operation("solve {0} = {1}", cost=2, most=4, final=True)
def equate(formula: Expression | Function, other: Expression | Constant) -> list[Expr]:
    (letter,) = letters_of(formula.expr, other.expr)
    return real_roots(formula.expr - other.expr, letter)


@operation("where {0} is negative", cost=3, most=1)
def where_negative(formula: Expression | Function) -> sympy.Set:
    require(formula.expr.is_rational_function() and formula.expr.diff(*formula.letters).free_symbols)
    return region_of((Inequality(formula.expr, sympy.S.Zero, "<"),), *formula.letters)
