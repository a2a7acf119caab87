"""What relations imply: the branches that elimination leaves are tried in the facts as they were stated."""

from collections.abc import Sequence
from dataclasses import replace

import sympy
from sympy import Expr, I, S, Symbol

from nms.programs.claims import Congruence, Equation, Relation
from nms.programs.methods.algebraic import named
from nms.programs.methods.angles import period_of, waves_in
from nms.programs.methods.bounded import expanded
from nms.programs.methods.elimination import Branch, Elimination, groebner, is_undefined, plugged, restated
from nms.programs.methods.exact import tidy
from nms.programs.methods.numeric import sampled_values
from nms.programs.methods.precise import holds, samples, value_at
from nms.programs.methods.regions import region_of, window_of
from nms.programs.methods.roots import Window
from nms.programs.refusals import require, sympy_may_refuse
from nms.programs.values import letters_of
from nms.programs.work import attempt, note_unproved, remembered

MAX_UNKNOWNS = 12
_COMPLEX_NAMES = ("z", "w", r"\omega")  # Beside i, other letters are real by convention.

Row = tuple[Expr, ...]
Facts = tuple[Relation, ...]


def with_conditions(facts: Sequence[Relation]) -> Facts:
    return tuple(dict.fromkeys(replace(each, conditions=()) for fact in facts for each in (fact, *fact.conditions)))


def bearing_on(letters: Sequence[Symbol], facts: Sequence[Relation]) -> Facts:
    """The facts, with their side conditions, that a chain of shared unknowns links to some letters."""
    facts, reached = with_conditions(facts), set(letters)
    for _ in facts:
        reached.update(*(fact.letters for fact in facts if reached & set(fact.letters)))
    return tuple(fact for fact in facts if reached & set(fact.letters))


def is_complex(facts: Sequence[Relation], targets: Sequence[Expr] = ()) -> bool:
    parts = (*targets, *(part for fact in facts for part in fact.parts))
    return any(part.has(I, sympy.conjugate, sympy.re, sympy.im) for part in parts)


@remembered
def values_of(targets: Row, facts: Facts, over_complex: bool = False, last: tuple[Symbol, ...] = ()) -> list[Row]:
    """Each value that the facts allow the targets, in terms of any letters that they leave free.

    The unknowns are real, unless `over_complex` is set or a fact has an i in it.
    """
    facts = with_conditions(facts)
    equations = [fact.expr for fact in facts if isinstance(fact, Equation)]
    require(equations and len(letters := letters_of(*equations)) <= MAX_UNKNOWNS)
    if over_complex or is_complex(facts, targets):
        has_parts = any(expr.has(sympy.Abs, sympy.conjugate, sympy.re, sympy.im) for expr in equations)
        barred = letters_of(*(bar for expr in (*equations, *targets) for bar in expr.atoms(sympy.conjugate)))
        chosen = [
            each for each in letters if over_complex or each in barred or each.name.split("_")[0] in _COMPLEX_NAMES
        ]
        over_complex = not has_parts and (bool(chosen) or len(letters) <= len(equations))
        if not over_complex:
            targets, facts = _over_reals(targets, facts, chosen)
    return _rows(targets, facts, over_complex, last)


def _over_reals(targets: Row, facts: Facts, complex_letters: list[Symbol]) -> tuple[Row, Facts]:
    """A complex unknown is two real ones, and an equation is two as well."""
    pairs = {letter: Symbol(f"\\Re {letter}") + I * Symbol(f"\\Im {letter}") for letter in complex_letters}

    def opened(expr: Expr) -> Expr:
        if expr.is_number or expr.is_Symbol:
            return pairs.get(expr, expr)
        first, *_ = parts = [opened(part) for part in expr.args]
        bar = first.xreplace({I: -I})
        forms = {sympy.conjugate: bar, sympy.re: (first + bar) / 2, sympy.im: (first - bar) / (2 * I)}
        if isinstance(expr, sympy.Abs) and first.has(I):
            return sympy.sqrt(tidy(first * bar))
        return forms[expr.func] if expr.func in forms else expr.func(*parts)

    split: list[Relation] = []
    for fact in facts:
        left, right = map(opened, fact.parts)
        if isinstance(fact, Equation) and (left - right).has(I):
            top = expanded((left - right).as_numer_denom()[0])
            require(not any(part.has(I) for part in top.atoms(sympy.Function, sympy.Pow)))
            split += [Equation(top.coeff(I, count), S.Zero) for count in (0, 1)]
        else:
            split.append(replace(fact, left=left, right=right))
    return tuple(map(opened, targets)), tuple(split)


def _rows(targets: Row, facts: Facts, over_complex: bool, last: tuple[Symbol, ...]) -> list[Row]:
    equations = [fact.expr for fact in facts if isinstance(fact, Equation)]
    bounds = [fact for fact in facts if not isinstance(fact, Equation)]
    angles = [letter for letter in letters_of(*equations) if any(waves_in(expr, letter) for expr in equations)]
    method = Elimination(over_complex, {letter: _window(targets, facts, letter) for letter in angles}, last)
    sure: dict[Row, None] = {}
    unsure: dict[Row, None] = {}
    for branch in method.branches(equations, bounds, {}):
        if (is_met := _is_met(branch, facts, over_complex)) is not False:
            (sure if is_met else unsure).update(dict.fromkeys(_on_branch(targets, branch, bounds, over_complex)))
    rows = list(sure or unsure)
    if len(sure | unsure) > max(len(sure), 1):  # A single value is the one, since the question says that there is one.
        note_unproved()
    settled = [row for row in rows if not letters_of(*row)]
    require(settled == rows or not any(isinstance(fact, Congruence) for fact in facts))  # It may leave only a few.
    if 0 < len(settled) < len(rows):  # A question means one kind: the other comes of a degenerate case.
        note_unproved()
        return [row for row in rows if row not in settled] if len(equations) == 1 else settled
    return rows


def _window(targets: Row, facts: Facts, letter: Symbol) -> Window:
    """Any one period will do, if everything repeats."""
    if window := window_of(facts, letter):
        return window
    with attempt():
        return S.Zero, period_of([*targets, *(part for fact in facts for part in fact.parts)], letter)
    return None


def _is_met(branch: Branch, facts: Facts, over_complex: bool) -> bool | None:
    """Whether the facts hold somewhere on a branch. None if it cannot tell."""
    letters = letters_of(*(part for fact in facts for part in fact.parts))
    free = [letter for letter in letters if letter not in branch.values]
    for place in samples(free, 40) if not branch.remaining else ():
        place = {**place, **{letter: value_at(value, place, over_complex) for letter, value in branch.values.items()}}
        if None not in place.values() and all(holds(fact, place, over_complex) for fact in facts):
            return True
    if not free:
        return False
    left = restated(facts, branch.values)
    if is_undefined(*(fact.expr for fact in left)) or any(
        fact.sign in ("<", r"\ne") and tidy(fact.expr) == 0 for fact in left
    ):
        return False
    if len(free) == 1 and not over_complex:
        with attempt(4_000):
            return (
                region_of(tuple(fact for fact in left if not isinstance(fact, Congruence)), free[0]) is not S.EmptySet
                and None
            )
    positive = {
        fact.right: sympy.Dummy(positive=True)
        for fact in facts
        if fact.sign == "<" and fact.left == 0 and fact.right in free
    }
    return False if any(fact.sign == "<" and fact.expr.xreplace(positive).is_nonnegative for fact in left) else None


def _on_branch(targets: Row, branch: Branch, bounds: list[Relation], over_complex: bool) -> list[Row]:
    row = tuple(plugged(target, branch.values) for target in targets)
    if is_undefined(*row):
        return []
    row = tuple(map(named, row))
    if not set(letters_of(*row)) & set(letters_of(*branch.remaining)):
        return [row]
    with attempt(8_000):  # What the remaining equations leave of it may be constant.
        basis = groebner(branch.remaining)
        require(all(each.is_rational_function() for each in row))
        parts = [[_reduced(part, basis) for part in each.as_numer_denom()] for each in row]
        require(all(bottom != 0 for _, bottom in parts))
        require(
            not set(letters_of(*(reduced := tuple(named(top / bottom) for top, bottom in parts)))) & set(basis.gens)
        )
        return [reduced]
    return sampled_values(row, branch.remaining, restated(bounds, branch.values), over_complex)


def _reduced(expr: Expr, basis: sympy.GroebnerBasis) -> Expr:
    with sympy_may_refuse():
        return sympy.reduced(expanded(expr), basis.exprs, *basis.gens, order="grevlex")[1]
