"""Equations, systems and inequalities."""

from sympy import Expr

from nms.programs.claims import Equation, Solution, System
from nms.programs.methods.floats import ascending
from nms.programs.methods.regions import region_of
from nms.programs.methods.roots import real_roots, roots
from nms.programs.methods.systems import bearing_on, values_of
from nms.programs.refusals import only, require
from nms.programs.registry import UNPROVED, operation
from nms.programs.values import Expression, Region, Variable


@operation("the solutions of {0}", check=UNPROVED)
def solve(system: System) -> list[Expr] | Region | Solution:
    facts = bearing_on(system.letters, system.relations)
    if not any(isinstance(fact, Equation) for fact in facts):
        return Region(region_of(facts, only(system.letters)))
    rows = values_of(system.letters, facts)
    return ascending([row[0] for row in rows]) if len(system.letters) == 1 else Solution(system.letters, tuple(rows))


@operation("the complex solutions of {0}", cues="complex", check=UNPROVED)
def solve_complex(equation: Equation) -> list[Expr]:
    return roots(equation.expr, only(equation.letters))


@operation("{1} from {0}", check=UNPROVED)
def solve_for(system: System, unknown: Variable) -> list[Expr]:
    return roots(only(system.relations).expr, unknown.expr)


@operation("the zeros of {0}", cues="zero|root", check=UNPROVED)
def zeros(formula: Expression) -> list[Expr]:
    return real_roots(formula.expr, only(formula.letters))


@operation("{0} given {1}", check=UNPROVED)
def find(target: Expression, system: System) -> list[Expr]:
    rows = values_of(target.parts, bearing_on(target.letters, system.relations))
    require(rows)
    return ascending([row[0] for row in rows])
