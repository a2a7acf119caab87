"""The graph of a function of one variable, cut exactly into stretches on which it is smooth and monotone."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import sympy
from sympy import Expr, S, Symbol, oo

from nms.programs.claims import Relation
from nms.programs.methods.angles import period_of, waves_in
from nms.programs.methods.bounded import cancelled, polynomial, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import between, compare, digits_of, holds, in_order, value_at
from nms.programs.methods.regions import allowed, pieces_of, window_of
from nms.programs.methods.roots import candidates, edges
from nms.programs.refusals import only, require, sympy_may_refuse
from nms.programs.values import Expression, Function, letters_of
from nms.programs.work import remembered

Graph = Function | Expression
_UNSMOOTH = (sympy.floor, sympy.ceiling, sympy.frac, sympy.Mod, sympy.factorial, sympy.binomial, sympy.Max, sympy.Min)


class Stretch(NamedTuple):
    """An open interval, with the limits at its ends. Where `start` is `end`, it is one point, with its value."""

    start: Expr
    end: Expr
    first: Expr
    last: Expr


class _Size(sympy.Function):
    """The absolute value of a real. SymPy's own has a slope in real and imaginary parts."""

    def fdiff(self, argindex: int = 1) -> Expr:
        return self / self.args[0]


def slope_of(expr: Expr, letter: Symbol) -> Expr:
    require(not expr.has(*_UNSMOOTH, sympy.Piecewise))
    return expr.replace(sympy.Abs, _Size).diff(letter).replace(_Size, sympy.Abs)


def _cuts(places: Iterable[Expr], low: Expr, high: Expr) -> list[Expr]:
    return [low, *in_order(place for place in places if compare(low, place) < 0 < compare(high, place)), high]


def inside(start: Expr, end: Expr) -> Expr:
    """A point of a span. In an interval it is no whole number, at which x^x would seem to be defined."""
    return start if start == end else between(each for each in (start, end) if each.is_finite)[bool(start.is_finite)]


def is_whole(graph: Graph) -> bool:
    """Whether its spans are all of it, rather than one turn."""
    letter, parts = variable_of(graph), (graph.expr, *(each.expr for each in graph.conditions))
    return not any(waves_in(part, letter) for part in parts) or bool(window_of(graph.conditions, letter))


@remembered
def spans_of(expr: Expr, letter: Symbol, conditions: tuple[Relation, ...]) -> list[tuple[Expr, Expr]]:
    """The open intervals and the points, as pairs of ends, of the domain. Of a periodic graph, only one turn's."""
    parts = [expr, *(each.expr for each in conditions)]
    require(set(letters_of(*parts)) <= {letter} and not any(part.has(sympy.I, *_UNSMOOTH) for part in parts))
    window = None
    if (wavy := [part for part in parts if waves_in(part, letter)]) and not (window := window_of(conditions, letter)):
        piece = only(pieces_of(allowed([each for each in conditions if each.expr not in wavy], letter)))
        turn = period_of(wavy, letter)
        low = piece.inf + turn if piece.inf.is_finite else piece.sup - 2 * turn if piece.sup.is_finite else S.Zero
        window = low, low + turn
    places = [at for part in parts[1:] for at in candidates(part, letter, window)]
    cuts = _cuts([*places, *(at for part in parts for at in edges(part, letter, window))], *window or (-oo, oo))
    spans = [(cut, cut) for cut in cuts if cut.is_finite] + [pair for pair in pairwise(cuts) if pair[0] != pair[1]]
    probes = ((span, {letter: inside(*span)}) for span in spans)
    return [span for span, at in probes if value_at(expr, at) is not None and all(holds(c, at) for c in conditions)]


def smooth_form(expr: Expr, letter: Symbol, place: Expr) -> Expr:
    """Near a place, without absolute values, cases or roots of negative numbers."""
    if not expr.has(letter) or expr.is_Symbol:
        return expr
    if isinstance(expr, sympy.Piecewise):
        branch = next((value for value, test in expr.args if substitute(test, {letter: place}) is sympy.true), None)
        require(branch is not None)
        return smooth_form(branch, letter, place)
    first, *others = (smooth_form(part, letter, place) for part in expr.args)
    if isinstance(expr, sympy.Abs) or (expr.is_Pow and expr.exp.is_Rational and expr.exp.q > 1):
        sign = -1 if (value_at(first, {letter: place}) or 0).real < 0 else 1
        return sign ** (expr.exp.p % 2) * (sign * first) ** expr.exp if expr.is_Pow else sign * first
    return expr.func(first, *others)


def limit_of(expr: Expr, letter: Symbol, place: Expr, side: int) -> Expr:
    """Of a smooth form, from the right (1) or the left (-1)."""
    if expr.is_rational_function(letter) and not place.is_finite:
        top, bottom = (polynomial(part, letter, 60) for part in expr.as_numer_denom())
        gap = 0 if top.is_zero else top.degree() - bottom.degree()
        return tidy(top.LC() / bottom.LC()) * (place**gap if gap else 1)
    expr = cancelled(expr) if expr.is_rational_function(letter) else expr
    if place.is_finite and expr.free_symbols <= {letter} and value_at(expr, {letter: place}) is not None:
        return tidy(substitute(expr, {letter: place}))
    require(not place.has(sympy.Float))
    is_tower = any(part.base.has(letter) and part.exp.has(letter) for part in expr.atoms(sympy.Pow))
    if (
        place.is_infinite
        and not is_tower
        and (found := substitute(expr, {letter: place})).is_extended_real
        and found.is_Number
    ):
        return found
    with sympy_may_refuse():
        found = sympy.limit(expr, letter, place, "+" if side > 0 else "-")
    require(not found.has(sympy.Limit, sympy.AccumBounds, sympy.I, sympy.zoo, sympy.nan))
    return found


@remembered
def stretches(expr: Expr, letter: Symbol, conditions: tuple[Relation, ...]) -> list[Stretch]:
    found = []
    for start, end in spans_of(expr, letter, conditions):
        if start == end:
            found.append(Stretch(start, start, *[tidy(substitute(expr, {letter: start}))] * 2))
            continue
        smooth = smooth_form(expr, letter, inside(start, end))
        slope = smooth.diff(letter)
        cuts = _cuts(candidates(slope, letter, (start, end) if waves_in(slope, letter) else None), start, end)
        turns = [tidy(substitute(smooth, {letter: cut})) for cut in cuts[1:-1]]
        heights = [limit_of(smooth, letter, start, 1), *turns, limit_of(smooth, letter, end, -1)]
        found += [Stretch(cut, cut, turn, turn) for cut, turn in zip(cuts[1:-1], turns, strict=True)]
        found += [Stretch(*ends, *limits) for ends, limits in zip(pairwise(cuts), pairwise(heights), strict=True)]
    return found


def joined(spans: Iterable[tuple[Expr, Expr]]) -> sympy.Set:
    """The union of open intervals and points, each given by its ends in either order."""
    ordered = [(min(span, key=digits_of), max(span, key=digits_of), compare(*span) != 0) for span in spans]
    pieces: list[list[Expr | bool]] = []  # The ends of each, and whether they are open.
    for low, high, is_open in sorted(ordered, key=lambda span: (float(digits_of(span[0])), span[2])):
        if not pieces or (gap := compare(low, pieces[-1][1])) > 0 or (not gap and is_open and pieces[-1][3]):
            pieces.append([low, high, is_open, is_open])
        elif (reach := compare(high, pieces[-1][1])) >= 0:
            pieces[-1][1::2] = high, is_open and (reach > 0 or pieces[-1][3])
    sets = [sympy.Interval(*piece) for piece in pieces]
    return sympy.Union(*sets, evaluate=False) if len(sets) > 1 else sets[0] if sets else sympy.S.EmptySet
