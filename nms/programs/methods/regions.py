"""Where relations hold and expressions are defined, from the places at which that can change."""

from collections.abc import Callable, Sequence

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Congruence, Equation, Inequality, Relation
from nms.programs.methods.floats import as_function
from nms.programs.methods.precise import between, compare, digits_of, holds, in_order, is_real, value_at
from nms.programs.methods.roots import Window, candidates, edges
from nms.programs.refusals import require
from nms.programs.values import letters_of
from nms.programs.work import remembered

MAX_INTEGERS = 3_000


def test_of(relation: Relation, letters: tuple[Symbol, ...], is_complex: bool = False) -> Callable[..., bool]:
    """Whether a relation holds at a point of floats, rounding aside."""
    require(not isinstance(relation, Congruence))
    left, right = (as_function(side, letters, is_complex) for side in relation.parts)

    def holds(point: Sequence[complex]) -> bool:
        first, second = left(point), right(point)
        gap, slack = first - second, 1e-10 * max(1e-2, abs(first), abs(second))
        if not abs(gap) < 1e100:
            return relation.sign != "=" and gap.real < 0
        if relation.sign in ("=", r"\ne"):
            return bool(abs(gap) <= slack) == (relation.sign == "=")
        return bool(abs(gap.imag) <= slack and (gap.real < -slack if relation.sign == "<" else gap.real <= slack))

    return holds


@remembered
def region_of(relations: tuple[Relation, ...], letter: Symbol) -> sympy.Set:
    """The real numbers at which all the relations hold."""
    require(set(letters_of(*(part for relation in relations for part in relation.parts))) <= {letter})
    is_plain = all(relation.expr.is_rational_function(letter) for relation in relations)
    window = None if is_plain else window_of(relations, letter)

    def where(chosen: Sequence[Relation]) -> sympy.Set:
        require(not any(isinstance(each, Congruence) or each.expr.has(sympy.I, sympy.Mod) for each in chosen))
        places = [at for each in chosen for at in candidates(each.expr, letter, window)]
        places += [at for each in chosen for side in each.parts for at in edges(side, letter, window)]

        def is_member(at: Expr) -> bool:
            is_inside = not window or compare(window[0], at) <= 0 <= compare(window[1], at)
            return is_inside and all(holds(each, {letter: at}) for each in chosen)

        return pieced([*places, *(window or ())], is_member)

    equations = [relation for relation in relations if isinstance(relation, Equation) and relation.expr.has(letter)]
    if equations:  # Its few solutions need only be tried in the rest.
        members = where([min(equations, key=lambda equation: not equation.expr.is_rational_function(letter))])
        if is_finite(members):
            return sympy.FiniteSet(*(at for at in members.args if all(holds(each, {letter: at}) for each in relations)))
    return where(relations)


def is_finite(members: sympy.Set) -> bool:
    return members is sympy.S.EmptySet or isinstance(members, sympy.FiniteSet)


def allowed(facts: Sequence[Relation], letter: Symbol) -> sympy.Set:
    """Where those inequalities hold that are about one letter alone."""
    return region_of(tuple(each for each in facts if type(each) is Inequality and each.letters == (letter,)), letter)


def window_of(facts: Sequence[Relation], letter: Symbol) -> Window:
    """The ends between which plain bounds confine a letter, if they do."""
    plain = [fact for fact in facts if fact.expr.is_polynomial(letter)]
    sizes = [fact for fact in facts if isinstance(fact.left, sympy.Abs) and fact.left.args[0].is_polynomial(letter)]
    plain += [Inequality(fact.left.args[0] ** 2, fact.right**2, fact.sign) for fact in sizes if _is_cap(fact)]
    pieces = pieces_of(allowed(plain, letter)) or [sympy.S.Reals]
    return (pieces[0].inf, pieces[-1].sup) if pieces[0].inf.is_finite and pieces[-1].sup.is_finite else None


def _is_cap(fact: Relation) -> bool:
    return fact.sign in ("<", r"\le") and fact.right.is_number


@remembered
def domain_of(expr: Expr, letter: Symbol) -> sympy.Set:
    require(expr.free_symbols <= {letter})
    return pieced(edges(expr, letter), lambda at: value_at(expr, {letter: at}) is not None)


def pieced(places: list[Expr], is_member: Callable[[Expr], bool]) -> sympy.Set:
    """The set of the places, and the gaps between them, in which a test holds."""
    places = in_order(places)
    in_gap = list(map(is_member, between(places)))
    pieces: list[sympy.Set] = []
    points, start, is_open = [], -sympy.oo, True
    for index, place in enumerate(places):
        before, at, after = in_gap[index], is_member(place), in_gap[index + 1]
        # To SymPy, an odd root of -2 is complex, and so no end of an interval.
        require(place.is_extended_real is not False or not (before or after) or (before and at and after))
        if before and not (at and after):
            pieces.append(sympy.Interval(start, place, is_open, not at))
        if after and not (at and before):
            start, is_open = place, not at
        if at and not before and not after:
            points.append(place)
    if in_gap[-1]:
        pieces.append(sympy.Interval(start, sympy.oo, is_open))
    if not pieces:
        return sympy.FiniteSet(*points)
    pieces += map(sympy.FiniteSet, points)
    return sympy.Union(*pieces, evaluate=False) if len(pieces) > 1 else pieces[0]


def united(members: sympy.Set) -> tuple[sympy.Set, ...]:
    """The sets of a union, or else the set alone."""
    return members.args if isinstance(members, sympy.Union) else (members,)


def pieces_of(members: sympy.Set) -> list[sympy.Set]:
    """A region's intervals and lone points, from left to right."""
    require(not members.free_symbols)
    pieces: list[sympy.Set] = []
    for part in united(members) if members is not sympy.S.EmptySet else ():
        require(isinstance(part, sympy.Interval | sympy.FiniteSet))
        pieces += [part] if isinstance(part, sympy.Interval) else map(sympy.FiniteSet, part.args)
    require(all(isinstance(at, Expr) and is_real(at) for piece in pieces if is_finite(piece) for at in piece.args))
    return sorted(pieces, key=lambda piece: digits_of(piece.inf))


def integers_in(members: sympy.Set) -> list[int]:
    ends = [(digits_of(piece.inf), digits_of(piece.sup)) for piece in pieces_of(members)]
    require(sum(high - low for low, high in ends) <= MAX_INTEGERS)
    nearby = sorted({at for low, high in ends for at in range(int(low) - 1, int(high) + 2)})
    return [at for at in nearby if contains(members, sympy.Integer(at))]


def contains(members: sympy.Set, number: Expr) -> bool:
    return any(
        compare(number, piece.inf) >= bool(getattr(piece, "left_open", False))
        and compare(piece.sup, number) >= bool(getattr(piece, "right_open", False))
        for piece in pieces_of(members)
    )
