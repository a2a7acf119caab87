"""Train, compare and serve small neural solvers for maths problems.

The names in `__all__` are the public interface. Each loads on first use, so importing `nms` is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nms.errors import NMSError

if TYPE_CHECKING:
    from nms.data.files import read_problems
    from nms.data.problem import Problem
    from nms.grading.equivalence import equivalent
    from nms.grading.grades import Grade
    from nms.grading.verdicts import grade
    from nms.reading.equations.solving import solve_equation
    from nms.reading.quantities import find_quantities
    from nms.solver import Solution, Solver
    from nms.tex.graph import FormulaGraph, formula_graph
    from nms.tex.segments import find_formulas
    from nms.workflow.loading import load

__version__ = "0.1.0"

__all__ = [
    "FormulaGraph",
    "Grade",
    "NMSError",
    "Problem",
    "Solution",
    "Solver",
    "equivalent",
    "find_formulas",
    "find_quantities",
    "formula_graph",
    "grade",
    "load",
    "read_problems",
    "solve_equation",
]

_HOMES = {
    "FormulaGraph": "nms.tex.graph",
    "Grade": "nms.grading.grades",
    "Problem": "nms.data.problem",
    "Solution": "nms.solver",
    "Solver": "nms.solver",
    "equivalent": "nms.grading.equivalence",
    "find_formulas": "nms.tex.segments",
    "find_quantities": "nms.reading.quantities",
    "formula_graph": "nms.tex.graph",
    "grade": "nms.grading.verdicts",
    "load": "nms.workflow.loading",
    "read_problems": "nms.data.files",
    "solve_equation": "nms.reading.equations.solving",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'nms' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
