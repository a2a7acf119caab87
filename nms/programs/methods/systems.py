"""What relations imply: unknowns are eliminated exactly while that is easy, and the rest are found numerically."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Equation, Inequality, Relation
from nms.programs.methods.bounded import degree_bound, expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import approximate, is_real
from nms.programs.methods.numeric import sampled_values
from nms.programs.methods.regions import test_of, window_of
from nms.programs.methods.roots import TRIGONOMETRIC, roots, scanned_roots
from nms.programs.refusals import Declined, require
from nms.programs.values import letters_of
from nms.programs.work import attempt, remembered

MAX_UNKNOWNS = 10
MAX_BRANCHES = 64
_COMPLEX_NAMES = ("z", "w", r"\omega")  # Beside i, other letters are real by convention.

Assignment = dict[Symbol, Expr]


class Branch(NamedTuple):
    """Some unknowns in terms of the others, and the expressions that must still be zero."""

    values: Assignment
    remaining: tuple[Expr, ...]


def bearing_on(letters: Sequence[Symbol], facts: Sequence[Relation]) -> tuple[Relation, ...]:
    """The facts, with their side conditions, that a chain of shared unknowns links to some letters."""
    facts = list(dict.fromkeys(each for fact in facts for each in (fact, *fact.conditions)))
    reached = set(letters)
    for _ in facts:
        reached.update(*(fact.letters for fact in facts if reached & set(fact.letters)))
    return tuple(fact for fact in facts if reached & set(fact.letters))


@remembered
def values_of(targets: tuple[Expr, ...], facts: tuple[Relation, ...]) -> list[tuple[Expr, ...]]:
    """Each value that the facts allow the targets. Real solutions, if there are any, hide the complex ones."""
    equations = tuple(fact.expr for fact in facts if type(fact) is Equation)
    bounds = tuple(fact for fact in facts if type(fact) is Inequality)
    require(equations and len(letters_of(*equations)) <= MAX_UNKNOWNS)
    has_modulus = any(expr.has(sympy.Abs, sympy.conjugate) for expr in equations)
    letters = letters_of(*equations)
    if any(letter.name.partition("_")[0] in _COMPLEX_NAMES for letter in letters):
        if has_modulus and (is_complex(facts, targets) or not any(letter.name in ("x", "y") for letter in letters)):
            return sampled_values(targets, equations, bounds, True)
    elif is_complex(facts) and (has_modulus or len(letters) > len(equations)):
        equations = tuple(part for expr in equations for part in _real_and_imaginary(expr))
    branches = branches_of(equations, bounds)
    if any(branch.remaining for branch in branches):
        return _finished_numerically(targets, branches, bounds)
    solutions = [branch.values for branch in branches if _allows(equations, bounds, branch.values)]
    real = [values for values in solutions if all(is_real(value) for value in values.values() if value.is_number)]
    chosen = real if real and not is_complex(facts, targets) else solutions
    rows = [tuple(tidy(substitute(target, values)) for target in targets) for values in chosen]
    rows = [row for row in dict.fromkeys(rows) if not any(value.has(sympy.nan, sympy.zoo) for value in row)]
    settled = [row for row in rows if all(value.is_number for value in row)]
    free = [row for row in rows if row not in settled]
    return free if free and len(equations) == 1 else settled or free  # The other kind comes of degenerate branches.


def _real_and_imaginary(expr: Expr) -> list[Expr]:
    real = {letter: Symbol(letter.name, real=True) for letter in expr.free_symbols}
    parts = expanded(substitute(expr, real)).as_real_imag()
    return [part.xreplace({twin: letter for letter, twin in real.items()}) for part in parts]


def is_complex(facts: Sequence[Relation], targets: Sequence[Expr] = ()) -> bool:
    return any(part.has(sympy.I, sympy.conjugate) for part in (*targets, *(fact.expr for fact in facts)))


def _finished_numerically(
    targets: tuple[Expr, ...], branches: list[Branch], bounds: tuple[Relation, ...]
) -> list[tuple[Expr, ...]]:
    require(len(branches) <= 4)
    for over_complex in (False, True):
        rows = []
        for values, remaining in branches:
            wanted = tuple(substitute(target, values) for target in targets)
            rows += sampled_values(wanted, remaining, restated(bounds, values), over_complex)
        if rows or any(expr.has(sympy.Function) for branch in branches for expr in branch.remaining):
            break
    return list(dict.fromkeys(rows))


def restated(bounds: Sequence[Relation], values: Assignment) -> tuple[Relation, ...]:
    return tuple(
        Inequality(substitute(bound.left, values), substitute(bound.right, values), bound.sign) for bound in bounds
    )


def _allows(equations: Sequence[Expr], bounds: Sequence[Relation], values: Assignment) -> bool:
    """Whether a solution is within the bounds, and divides by no zero."""
    divisors = [part.base for expr in equations for part in expr.atoms(sympy.Pow) if part.exp.is_negative]
    settled = [substitute(divisor, values) for divisor in divisors]
    if any(divisor.is_number and not abs(approximate(divisor)) > 1e-30 for divisor in settled):
        return False
    return all(test_of(bound, (), True)([]) for bound in restated(bounds, values) if not bound.letters)


@remembered
def branches_of(equations: tuple[Expr, ...], bounds: tuple[Relation, ...]) -> list[Branch]:
    branches = []
    for branch in _eliminate(equations, bounds, {}):
        branches.append(branch)
        require(len(branches) <= MAX_BRANCHES)
    return branches


def _eliminate(equations: Sequence[Expr], bounds: Sequence[Relation], values: Assignment) -> Iterator[Branch]:
    equations = [_cleared(expr) for expr in equations]
    if any(expr.is_number and not abs(approximate(expr)) < 1e-9 for expr in equations):
        return
    equations = [expr for expr in equations if not expr.is_number]
    pivot = _pivot(equations, bounds)
    if pivot is None:
        yield Branch(values, tuple(equations))
        return
    used, letter, options = pivot
    others = [expr for expr in equations if expr is not used]
    if len(used.free_symbols) > 1 and (slope := used.diff(letter)).free_symbols:
        rest = substitute(used, {letter: sympy.S.Zero})
        if not rest.is_number or rest == 0:  # Dividing by the slope assumed that it was not zero.
            yield from _eliminate([slope, rest, *others], bounds, values)
    for option in options:
        step = {letter: option}
        known = {name: substitute(value, step) for name, value in values.items()} | step
        yield from _eliminate([substitute(expr, step) for expr in others], bounds, known)


def _cleared(expr: Expr) -> Expr:
    if not expr.is_number and expr.is_rational_function():
        with attempt(2_000):
            return expanded(expr.as_numer_denom()[0])
    return expr


def _pivot(equations: list[Expr], bounds: Sequence[Relation]) -> tuple[Expr, Symbol, list[Expr]] | None:
    """The easiest equation to solve, an unknown of it, and that unknown's values."""
    choices = []
    for expr in equations:
        letters = letters_of(expr)
        for letter in reversed(letters):  # `y` is given in terms of `x`.
            is_linear = expr.is_polynomial(letter) and degree_bound(expr, letter) == 1
            if is_linear or len(letters) == 1:
                slope = expr.diff(letter) if is_linear else letter
                rank = 0 if slope.is_number else 1 if len(letters) == 1 else 2
                choices.append(((rank, len(letters)), expr, letter, slope if is_linear else None))
    for _, expr, letter, slope in sorted(choices, key=lambda choice: choice[0]):
        if slope is not None and slope != 0:
            return expr, letter, [tidy(-substitute(expr, {letter: sympy.S.Zero}) / slope)]
        window = window_of(tuple(bounds), letter) if expr.has(TRIGONOMETRIC) else None
        try:
            return expr, letter, scanned_roots(expr, letter, window) if window else roots(expr, letter)
        except Declined:
            continue
    return None
