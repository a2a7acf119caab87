"""Ranges, and least and greatest values under conditions."""

from dataclasses import replace
from itertools import islice

import sympy
from sympy import Expr, S, Symbol

from nms.programs.claims import Equation, Inequality, Relation, System
from nms.programs.givens.domain import conditions_at
from nms.programs.methods.bounded import degree_bound, expanded, polynomial, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.graphs import Graph, is_whole, joined, stretches
from nms.programs.methods.numeric import least_value
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import compare, digits_of, holds, in_order, mp, value_at
from nms.programs.methods.regions import pieces_of
from nms.programs.methods.roots import TRIGONOMETRIC
from nms.programs.methods.samples import agree, is_close, sample_places
from nms.programs.refusals import Undefined, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Function, Numbers, Point, Region, Term, letters_of
from nms.programs.work import note_unproved, remembered
from nms.topics.functions.convexity import Conditions, Extremum, certified_least
from nms.topics.functions.properties import turning_point

_RESTRICTED = (
    "m(?:in|ax)|least|greatest|largest|smallest|range|domain|inverse|form\\b|(?:in|de)creas|最|值域|范围|反函数"
)


@operation("{0} where {1}", cues=_RESTRICTED, check=EXACT, quiet=True)
def subject_to(graph: Graph, facts: System | Region) -> Function | Expression:
    more: list[Relation]
    if isinstance(facts, Region):
        span, letter = only(pieces_of(facts.members)), variable_of(graph)
        require(isinstance(span, sympy.Interval))
        sides = (span.start, letter, span.left_open), (letter, span.end, span.right_open)
        more = [Inequality(a, b, "<" if is_open else r"\le") for a, b, is_open in sides if not (a - b).is_infinite]
    else:
        more = [each for fact in facts.relations for each in (replace(fact, conditions=()), *fact.conditions)]
        require(all(type(each) in (Equation, Inequality) for each in more) and {*graph.letters} & {*facts.letters})
        has_modulus = any(isinstance(fact, Equation) and fact.left.has(sympy.Abs) for fact in facts.relations)
        require(not (has_modulus and {letter.name[0] for letter in facts.letters} <= {"z", "w"}))  # They are complex.
    return replace(graph, conditions=tuple(dict.fromkeys((*graph.conditions, *more))))


@operation("{0} with positive letters", cues="positive|non-?negative|or equal to zero|正", check=EXACT, quiet=True)
def for_positive(graph: Graph) -> Function | Expression:
    letters = letters_of(graph.expr, *(condition.expr for condition in graph.conditions))
    return subject_to(graph, System(tuple(Inequality(S.Zero, letter, "<") for letter in letters)))


@remembered
def _reduced(target: Expr, conditions: Conditions) -> tuple[Expr, Conditions, dict[Symbol, Expr]]:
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


def _as_graph(graph: Graph) -> tuple[Expr, Symbol, Conditions] | None:
    """As a function of one letter, if the conditions make it one."""
    target, conditions, _ = _reduced(graph.expr, graph.conditions)
    letters = letters_of(target, *(condition.expr for condition in conditions))
    return (target, letters[0], conditions) if len(letters) == 1 else None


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
    elif certified := certified_least(target, conditions) or (
        known and certified_least(sign * graph.expr, graph.conditions)
    ):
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
    def is_unbeaten(result: Term | Numbers | Point, graph: Graph) -> bool | None:
        if isinstance(result, Term) and _has_parameters(graph):  # The parabola touches that height.
            a, b, c = polynomial(graph.expr - result.expr, variable_of(graph)).all_coeffs()
            return agree(b * b, 4 * a * c)
        rows = [result.parts] if isinstance(result, Point) else [(part,) for part in result.parts]
        places = (
            _least(graph, sign).places
            if isinstance(result, Term)
            else [dict(zip(graph.letters, row, strict=True)) for row in rows]
        )
        claims = [value_at(graph.expr, at) for at in places] + [*map(digits_of, result.parts)] * isinstance(
            result, Term
        )
        is_level = all(is_close(claims[-1], claim) for claim in claims)
        return is_level and all(sign * (value - claims[-1]) >= -1e-30 for value in _values(graph))

    @operation(f"the {word} value of {{0}}", cues=cues, check=is_unbeaten, name=name)
    def extreme_value(graph: Graph) -> Expr:
        if _has_parameters(graph):
            require((sign * graph.expr.diff(variable_of(graph), 2)).is_positive)
            return turning_point(graph).coordinates[1]
        if not (found := _least(graph, sign)).is_reached:
            note_unproved()  # It is only a bound, which is what some questions mean.
        return sign * found.value

    @operation(f"where {{0}} is {word}", cues=cues, check=is_unbeaten, name=f"where_{word}")
    def extreme_place(graph: Graph) -> list[Expr] | Point:
        require(not _has_parameters(graph) and (places := _least(graph, sign).places))
        if len(graph.letters) > 1:
            return Point(tuple(only(places)[letter] for letter in graph.letters))
        require(is_whole(graph))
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
