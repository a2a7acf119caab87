"""Equations, systems and inequalities."""

from sympy import Expr

from nms.programs.claims import System
from nms.programs.methods.floats import ascending
from nms.programs.methods.systems import values_of
from nms.programs.refusals import only
from nms.programs.registry import UNPROVED, operation


@operation("the solutions of {0}", cues="solv|root|solution", check=UNPROVED)
def solve(system: System) -> list[Expr]:
    return ascending([value for (value,) in values_of((only(system.letters),), system.relations)])
