"""Ranges, and least and greatest values under conditions."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

import sympy
from sympy import Expr, S, Symbol

from nms.programs.claims import Equation, Inequality, Relation, System
from nms.programs.givens.domain import conditions_at
from nms.programs.methods.bounded import degree_bound, expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.graphs import Graph, joined, stretches
from nms.programs.methods.numeric import least_value
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import compare, digits_of, holds, in_order, is_real, mp, value_at
from nms.programs.methods.regions import pieces_of
from nms.programs.methods.roots import TRIGONOMETRIC
from nms.programs.methods.samples import agree, is_close, sample_places
from nms.programs.methods.systems import values_of
from nms.programs.refusals import Undefined, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Function, Numbers, Point, Region, Term, letters_of
from nms.programs.work import attempt, meter, note_unproved, remembered
from nms.topics.functions.properties import turning_point

_Conditions = tuple[Relation, ...]


class Extremum(NamedTuple):
    value: Expr
    places: list[dict[Symbol, Expr]]  # Empty if it is only approached, or was found by descent.
    is_reached: bool


@operation("{0} where {1}", check=EXACT, quiet=True)
def subject_to(graph: Graph, facts: System | Region) -> Function | Expression:
    if isinstance(facts, Region):
        span, letter = only(pieces_of(facts.members)), variable_of(graph)
        require(isinstance(span, sympy.Interval))
        sides = (span.start, letter, span.left_open), (letter, span.end, span.right_open)
        more = [Inequality(a, b, "<" if is_open else r"\le") for a, b, is_open in sides if not (a - b).is_infinite]
    else:
        more = [each for fact in facts.relations for each in (replace(fact, conditions=()), *fact.conditions)]
        require(all(type(each) in (Equation, Inequality) for each in more) and {*graph.letters} & {*facts.letters})
    return replace(graph, conditions=tuple(dict.fromkeys((*graph.conditions, *more))))


@operation("{0} with positive letters", cues="positive|non-?negative|or equal to zero|正", check=EXACT, quiet=True)
def for_positive(graph: Graph) -> Function | Expression:
    letters = letters_of(graph.expr, *(condition.expr for condition in graph.conditions))
    return subject_to(graph, System(tuple(Inequality(S.Zero, letter, "<") for letter in letters)))


@remembered
def _reduced(target: Expr, conditions: _Conditions) -> tuple[Expr, _Conditions, dict[Symbol, Expr]]:
    """With each letter gone that an equation gives in terms of the others, and what those letters are."""
    for equation in (each for each in conditions if type(each) is Equation and each.expr.is_rational_function()):
        expr = expanded(equation.expr.as_numer_denom()[0])
        for letter in (each for each in reversed(letters_of(expr)) if degree_bound(expr, each) == 1):
            slope, rest = expr.diff(letter), substitute(expr, {letter: S.Zero})
            is_safe = len(letters_of(slope, rest)) == 1 and sympy.gcd(slope, rest).is_number  # Never both zero.
            if slope.is_number or is_safe or (rest.is_number and rest != 0):
                value = tidy(-rest / slope)
                others = [*conditions_at((each for each in conditions if each is not equation), letter, value)]
                others.append(Inequality(slope, S.Zero, r"\ne"))
                require(all(each.letters or holds(each, {}) for each in others), Undefined, "the conditions conflict")
                left, kept, known = _reduced(substitute(target, {letter: value}), tuple(c for c in others if c.letters))
                return left, kept, known | {letter: substitute(value, known)}
    return target, conditions, {}


def _as_graph(graph: Graph) -> tuple[Expr, Symbol, _Conditions] | None:
    """As a function of one letter, if the conditions make it one."""
    target, conditions, _ = _reduced(graph.expr, graph.conditions)
    letters = letters_of(target, *(condition.expr for condition in conditions))
    return (target, letters[0], conditions) if len(letters) == 1 else None


def _stationary(target: Expr, conditions: _Conditions) -> Iterator[tuple[dict[Symbol, Expr], dict[Relation, Expr]]]:
    """The points that meet the Karush-Kuhn-Tucker conditions, each with its multipliers."""
    letters = letters_of(target, *(condition.expr for condition in conditions))
    equations = [each for each in conditions if each.sign == "="]
    bounds = [each for each in conditions if each.sign in ("<", r"\le")]
    is_scale_free = not equations and agree(target, target.xreplace({each: 2 * each for each in letters}))
    sizes = range(min(len(letters) - len(equations), len(bounds)) + 1)
    for active in islice((subset for size in sizes for subset in combinations(bounds, size)), 40):
        weights = {each: Symbol(f"_m{place}") for place, each in enumerate((*equations, *active))}
        lagrangian = target + sum(weight * each.expr for each, weight in weights.items())
        gaps = [
            *map(lagrangian.diff, letters),
            *(each.expr for each in weights),
            *[letters[0] - 1] * bool(is_scale_free),
        ]
        if any(gap.is_number and gap != 0 for gap in gaps):
            continue
        system, unknowns = tuple(Equation(gap, S.Zero) for gap in gaps if gap != 0), (*letters, *weights.values())
        rows, unproved = [], meter.unproved
        with attempt(6_000):
            rows = values_of(unknowns, system)
        meter.unproved = unproved  # However a point was found, it is verified.
        for row in rows:
            at = {
                name: substitute(value, dict.fromkeys(unknowns, S.One))
                for name, value in zip(unknowns, row, strict=True)
            }
            closed = (replace(each, sign=r"\le") if each.sign == "<" else each for each in conditions)
            is_feasible = all(map(is_real, at.values())) and all(holds(each, at) for each in (*system, *closed))
            if is_feasible and all(compare(at[weights[each]], S.Zero) >= 0 for each in active):
                yield {each: at[each] for each in letters}, {each: at[weight] for each, weight in weights.items()}


def _is_convex(lagrangian: Expr, letters: tuple[Symbol, ...]) -> bool:
    """Whether it is a quadratic that never curves down."""
    hessian = [[expanded(lagrangian.diff(row, column)) for column in letters] for row in letters]
    is_quadratic = all(entry.is_number for row in hessian for entry in row)
    return is_quadratic and min(mp.eigsy(mp.matrix([[*map(digits_of, row)] for row in hessian]))[0]) > -1e-40


def _is_log_convex(gap: Expr) -> bool:
    """Whether `gap <= 0` says that a sum of monomials is at most one monomial, as in the inequality of the means."""
    signs = []
    for side in gap.as_numer_denom():
        terms = [term.as_independent(*gap.free_symbols, as_Add=False) for term in sympy.Add.make_args(expanded(side))]
        powers = (factor.as_base_exp() for _, monomial in terms for factor in sympy.Mul.make_args(monomial))
        if not all(base.is_Atom and exponent.is_Rational for base, exponent in powers):
            return False
        sums = {monomial: sum(size for size, own in terms if own == monomial) for _, monomial in terms}
        signs.append(sum(compare(size, S.Zero) < 0 for size in sums.values()))
    return signs[0] <= 1 and not signs[1]


def _certified(target: Expr, conditions: _Conditions) -> Extremum | None:
    """A stationary point of a convex problem is its least. It may be convex in the letters, or in their logarithms."""
    letters = letters_of(target, *(condition.expr for condition in conditions))
    positive = [each for each in conditions if each.left == 0 and each.right.is_Symbol and each.sign in ("<", r"\le")]
    is_positive = {each.right for each in positive} == set(letters)
    parts = (target, *(each.expr for each in conditions if each.sign != r"\ne"))
    is_quadratic = all(part.is_polynomial() and sympy.total_degree(expanded(part)) <= 2 for part in parts)
    if not (is_quadratic or (is_positive and target.is_algebraic_expr())) or len(letters) > 5:
        return None
    for at, weights in _stationary(target, tuple(each for each in conditions if is_quadratic or each not in positive)):
        if value_at(target, at) is None or not all(holds(each, at) for each in positive if not is_quadratic):
            continue
        value = tidy(substitute(target, at))
        gaps = [target - value, *(weight * each.expr for each, weight in weights.items() if weight != 0)]
        is_inner = is_positive and all(compare(each, S.Zero) > 0 for each in at.values())
        if (is_quadratic and _is_convex(sum(gaps), letters)) or (is_inner and all(map(_is_log_convex, gaps))):
            is_reached = not any(each.sign == "<" and weight != 0 for each, weight in weights.items())
            return Extremum(value, [at] * is_reached, is_reached)
    return None


@remembered
def _least(graph: Graph, sign: int) -> Extremum:
    """Of the function times the sign."""
    require(not graph.expr.has(sympy.I, sympy.conjugate) and (graph.conditions or not graph.expr.is_Symbol))
    target, conditions, known = _reduced(sign * graph.expr, graph.conditions)
    require(target.free_symbols)
    if single := _as_graph(graph):
        require(parts := stretches(*single), Undefined, "the conditions conflict")
        value = min((sign * height for each in parts for height in each[2:]), key=digits_of)
        require(value.is_finite, Undefined, f"it has no {'least' if sign > 0 else 'greatest'} value")
        level = [each for each in parts if not any(compare(sign * height, value) for height in each[2:])]
        places = [{single[1]: each.start} for each in level] if all(each.start == each.end for each in level) else []
        found = Extremum(value, places, bool(level))
    elif certified := _certified(target, conditions) or (known and _certified(sign * graph.expr, graph.conditions)):
        found = certified
    else:
        require(conditions or not all(target.diff(letter).is_number for letter in target.free_symbols))
        note_unproved()
        equations = [each.expr for each in graph.conditions if each.sign == "="]
        bounds = [each for each in graph.conditions if each.sign != "="]
        is_positive = all(Inequality(S.Zero, letter, "<") in bounds for letter in graph.letters)
        return Extremum(least_value(sign * graph.expr, equations, bounds, is_positive), [], True)
    return found._replace(
        places=[at | {name: tidy(substitute(each, at)) for name, each in known.items()} for at in found.places]
    )


def _values(graph: Graph) -> list[mp.mpf]:
    """At sample points that meet the conditions, or the inequalities alone if equations remain."""
    target, conditions, _ = _reduced(graph.expr, graph.conditions)
    values = (value_at(target, place) for place in sample_places(letters_of(target), conditions))
    return [value for value in islice(values, 24) if value is not None]


def _extrema(name: str, word: str, cues: str, sign: int) -> None:
    def is_unbeaten(_: Term | Numbers | Point, graph: Graph) -> bool | None:
        if _has_parameters(graph):
            return agree(
                S.Zero,
                substitute(graph.expr.diff(graph.variable), {graph.variable: turning_point(graph).coordinates[0]}),
            )
        found = _least(graph, sign)
        is_taken = all(is_close(digits_of(found.value), sign * value_at(graph.expr, at)) for at in found.places)
        return is_taken and all(sign * value >= digits_of(found.value) - 1e-30 for value in _values(graph))

    @operation(f"the {word} value of {{0}}", cues=cues, check=is_unbeaten, name=name)
    def extreme_value(graph: Graph) -> Expr:
        if _has_parameters(graph):
            require((sign * graph.expr.diff(graph.variable, 2)).is_positive)
            return turning_point(graph).coordinates[1]
        if not (found := _least(graph, sign)).is_reached:
            note_unproved()  # It is only a bound, which is what some questions mean.
        return sign * found.value

    @operation(f"where {{0}} is {word}", cues=cues, check=is_unbeaten, name=f"where_{word}")
    def extreme_place(graph: Graph) -> list[Expr] | Point:
        require(not _has_parameters(graph) and (places := _least(graph, sign).places))
        if len(graph.letters) > 1:
            return Point(tuple(only(places)[letter] for letter in graph.letters))
        require(not graph.expr.has(TRIGONOMETRIC) or len(graph.conditions) > 1)
        return in_order(at[graph.letters[0]] for at in places)


def _has_parameters(graph: Graph) -> bool:
    return isinstance(graph, Function) and len(graph.letters) > 1 and not graph.conditions


_extrema("minimum", "least", "minim|min\\b|least|smallest|lowest|largest constant|最[小低]", 1)
_extrema("maximum", "greatest", "maxim|max\\b|greatest|largest|highest|biggest|smallest constant|最[大高]", -1)


def _covers(result: Region, graph: Graph) -> bool:
    spans = [(digits_of(piece.inf) - 1e-30, digits_of(piece.sup) + 1e-30) for piece in pieces_of(result.members)]
    return all(any(low <= value <= high for low, high in spans) for value in _values(graph))


@operation(
    "the range of {0}", cues="range|possible values|values (?:can|does)|值域|取值范围", check=_covers, name="range"
)
def range_of(graph: Graph) -> sympy.Set:
    if single := _as_graph(graph):
        require(graph.conditions or not graph.expr.is_Symbol)
        return joined(each[2:] for each in stretches(*single))
    low, high = _least(graph, 1), _least(graph, -1)
    if not graph.expr.is_polynomial() or not all(
        each.expr.diff(x).is_number for each in graph.conditions for x in each.letters
    ):
        note_unproved()  # The points that meet the conditions may not hang together.
    return sympy.Interval(low.value, -high.value, not low.is_reached, not high.is_reached)


def _swings(result: Term, graph: Graph) -> bool:
    return max(values := _values(graph)) - min(values) <= 2 * digits_of(result.expr) + 1e-30


@operation("the amplitude of {0}", cues="amplitude|振幅", check=_swings)
def amplitude(graph: Graph) -> Expr:
    require(graph.expr.has(TRIGONOMETRIC))
    return tidy(-(_least(graph, -1).value + _least(graph, 1).value) / 2)
