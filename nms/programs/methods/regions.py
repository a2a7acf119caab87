"""Where inequalities hold and expressions are defined, from the places at which that can change."""

import math
from collections.abc import Callable, Sequence

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Congruence, Inequality, Relation
from nms.programs.methods.floats import approximate, as_function, ascending
from nms.programs.methods.precise import compare, digits_of, is_real
from nms.programs.methods.roots import TRIGONOMETRIC, real_roots, scanned_roots
from nms.programs.refusals import require
from nms.programs.values import letters_of
from nms.programs.work import remembered

MAX_INTEGERS = 3_000


def test_of(relation: Relation, letters: tuple[Symbol, ...], is_complex: bool = False) -> Callable[..., bool]:
    """Whether a relation holds at a point of floats, rounding aside."""
    left, right = (as_function(side, letters, is_complex) for side in relation.parts)

    def holds(point: Sequence[complex]) -> bool:
        first, second = left(point), right(point)
        gap, slack = first - second, 1e-10 * max(1e-2, abs(first), abs(second))
        if not abs(gap) < 1e100:
            return relation.sign != "=" and gap.real < 0
        if isinstance(relation, Congruence):
            return bool(abs(first) < 2**53 and gap % relation.modulus == 0)
        if relation.sign in ("=", r"\ne"):
            return bool(abs(gap) <= slack) == (relation.sign == "=")
        return bool(abs(gap.imag) <= slack and (gap.real < -slack if relation.sign == "<" else gap.real <= slack))

    return holds


def edges(expr: Expr, letter: Symbol) -> list[Expr]:
    """The places where an expression may stop being defined, or smooth."""
    inner = []
    for part in sympy.preorder_traversal(expr):
        if part.is_Pow and not (part.exp.is_Integer and part.exp > 0):
            inner.append(part.base)
        elif isinstance(part, sympy.log | sympy.Abs):
            inner.append(part.args[0])
        elif isinstance(part, sympy.asin | sympy.acos):
            inner += [part.args[0] - 1, part.args[0] + 1]
        elif part.is_Relational:
            inner.append(part.lhs - part.rhs)
    return [root for part in inner if part.has(letter) for root in real_roots(part, letter)]


@remembered
def region_of(relations: tuple[Relation, ...], letter: Symbol) -> sympy.Set:
    """The real numbers at which all the relations hold."""
    require(letters_of(*(relation.expr for relation in relations)) == (letter,))
    require(not any(relation.expr.has(sympy.floor, sympy.ceiling, sympy.Mod) for relation in relations))
    varying = [relation.expr for relation in relations if relation.expr.has(letter)]
    if periodic := [expr for expr in varying if expr.has(TRIGONOMETRIC)]:
        window = window_of(relations, letter) or (0, 2 * math.pi)
        ends = [root for expr in varying if expr not in periodic for root in real_roots(expr, letter)]
        crossings = [root for expr in periodic for root in scanned_roots(expr, letter, window)]
        require(ends)
        return pieced(ends + crossings, lambda at: all(test_of(each, (letter,))([at]) for each in relations))
    poles = [pole for expr in varying for pole in _poles(expr, letter)]
    places = [place for expr in varying for place in (*real_roots(expr, letter), *edges(expr, letter))]
    tests = [test_of(relation, (letter,)) for relation in relations]
    return pieced(places, lambda at: at not in poles and all(test([at]) for test in tests))


def allowed(facts: Sequence[Relation], letter: Symbol) -> sympy.Set:
    """Where those inequalities hold that are about one letter alone."""
    bounds = tuple(fact for fact in facts if type(fact) is Inequality and fact.letters == (letter,))
    return region_of(bounds, letter) if bounds else sympy.S.Reals


def window_of(facts: Sequence[Relation], letter: Symbol) -> tuple[float, float] | None:
    """The ends between which plain bounds confine a letter, if they do."""
    members = allowed([fact for fact in facts if fact.expr.is_polynomial(letter)], letter)
    return (float(members.inf), float(members.sup)) if members and members.measure.is_finite else None


@remembered
def domain_of(expr: Expr, letter: Symbol) -> sympy.Set:
    function, poles = as_function(expr, (letter,)), _poles(expr, letter)
    places = edges(expr, letter)
    rounded = {approximate(place).real for place in places if not place.is_Integer}

    def is_defined(at: float) -> bool:
        nearby = (at - 1e-12, at, at + 1e-12) if at in rounded else (at,)
        return at not in poles and not all(math.isnan(function([place])) for place in nearby)

    return pieced(places, is_defined)


def _poles(expr: Expr, letter: Symbol) -> list[float]:
    """Found exactly, because a float may land just beside one."""
    parts = [part.base for part in expr.atoms(sympy.Pow) if part.exp.is_negative]
    parts += [part.args[0] for part in expr.atoms(sympy.log)]
    return [approximate(root).real for part in parts if part.has(letter) for root in real_roots(part, letter)]


def pieced(places: list[Expr], holds: Callable[[float], bool]) -> sympy.Set:
    """The set of the places, and the gaps between them, in which a test holds."""
    places = ascending(places)
    require(len(places) <= 24)
    floats = [approximate(place).real for place in places]
    bounds = [floats[0] - 2, *floats, floats[-1] + 2] if floats else [0.0, 1.0]
    in_gap = [holds((bounds[index] + bounds[index + 1]) / 2) for index in range(len(places) + 1)]
    pieces, start, is_open = [], -sympy.oo, True
    for index, place in enumerate(places):
        before, at, after = in_gap[index], holds(floats[index]), in_gap[index + 1]
        if before and not (at and after):
            pieces.append(sympy.Interval(start, place, is_open, not at))
        if after and not (at and before):
            start, is_open = place, not at
        if at and not before and not after:
            pieces.append(sympy.FiniteSet(place))
    if in_gap[-1]:
        pieces.append(sympy.Interval(start, sympy.oo, is_open))
    if not pieces:
        return sympy.S.EmptySet
    return sympy.Union(*pieces, evaluate=False) if len(pieces) > 1 else pieces[0]


def united(members: sympy.Set) -> tuple[sympy.Set, ...]:
    """The sets of a union, or else the set alone."""
    return members.args if isinstance(members, sympy.Union) else (members,)


def pieces_of(members: sympy.Set) -> list[sympy.Set]:
    """A region's intervals and lone points, from left to right."""
    require(not members.free_symbols)
    pieces = []
    for part in united(members) if members is not sympy.S.EmptySet else ():
        require(isinstance(part, sympy.Interval | sympy.FiniteSet))
        pieces += [part] if isinstance(part, sympy.Interval) else map(sympy.FiniteSet, part.args)
    require(all(isinstance(piece.args[0], Expr) and is_real(piece.args[0]) for piece in pieces))
    return sorted(pieces, key=lambda piece: digits_of(piece.inf))


def integer_spans(members: sympy.Set) -> list[tuple[float, float]]:
    """The first and last integer of each piece that has any. An end may be infinite."""
    spans: list[tuple[float, float]] = []
    for piece in pieces_of(members):
        if isinstance(piece, sympy.FiniteSet):
            spans += [(member.p, member.p) for member in piece if member.is_Integer]
            continue
        low, high = piece.start, piece.end
        first = -math.inf if low.is_infinite else int(sympy.ceiling(low)) + bool(piece.left_open and low.is_Integer)
        last = math.inf if high.is_infinite else int(sympy.floor(high)) - bool(piece.right_open and high.is_Integer)
        if first <= last:
            spans.append((first, last))
    return sorted(spans)


def integers_in(members: sympy.Set) -> list[int]:
    spans = integer_spans(members)
    require(sum(last - first + 1 for first, last in spans) <= MAX_INTEGERS)
    return [number for first, last in spans for number in range(int(first), int(last) + 1)]


def contains(members: sympy.Set, number: Expr) -> bool:
    return any(
        compare(number, piece.inf) >= bool(getattr(piece, "left_open", False))
        and compare(piece.sup, number) >= bool(getattr(piece, "right_open", False))
        for piece in pieces_of(members)
    )
