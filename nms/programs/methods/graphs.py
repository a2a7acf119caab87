"""The graph of a function of one variable: its turning points, ends and range."""

import math
from itertools import pairwise
from typing import NamedTuple

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Equation
from nms.programs.methods.bounded import substitute
from nms.programs.methods.exact import recognise, tidy
from nms.programs.methods.floats import approximate, as_function, ascending
from nms.programs.methods.regions import domain_of, edges, pieces_of
from nms.programs.methods.roots import LINE, TRIGONOMETRIC, is_periodic, lowest, real_roots
from nms.programs.refusals import Declined, require
from nms.programs.values import Function, Term, X, Y
from nms.programs.work import remembered


class Landmark(NamedTuple):
    """A turning point or an end. One that is not `reached` is only a limit."""

    height: float
    place: Expr | None
    value: Expr | None
    reached: bool


def graph_of(value: Function | Equation | Term) -> tuple[Expr, Symbol]:
    """A function, an expression or `y = ...` as an expression and its variable."""
    if isinstance(value, Function):
        return value.expr, value.variable
    expr = value.expr
    if isinstance(value, Equation):
        require(value.left.is_Symbol and not value.right.has(value.left) and value.right.free_symbols)
        expr = value.right
    letters = expr.free_symbols
    if X in letters or Y in letters:
        return expr, X if X in letters else Y
    require(len(letters) == 1)
    return expr, letters.pop()


@remembered
def stretches(expr: Expr, letter: Symbol, within: sympy.Set) -> list[list[Landmark]]:
    """The landmarks of each interval on which the graph is unbroken."""
    require(expr.free_symbols == {letter} and not expr.has(sympy.floor, sympy.ceiling, sympy.Mod, sympy.factorial))
    if expr.has(TRIGONOMETRIC) and within.measure is sympy.oo:
        require(is_periodic(expr, letter))
        within = sympy.Interval(-7 * sympy.pi, 7 * sympy.pi)
    domain = domain_of(expr, letter) if not expr.has(TRIGONOMETRIC) else within
    pieces = pieces_of(domain if within.measure is sympy.oo and within == sympy.S.Reals else domain & within)
    require(all(isinstance(piece, sympy.Interval) for piece in pieces))
    return [_landmarks(expr, letter, piece) for piece in pieces]


def _landmarks(expr: Expr, letter: Symbol, piece: sympy.Interval) -> list[Landmark]:
    low, high = float(piece.start), float(piece.end)
    found = [
        _limit(expr, letter, end, side) if is_open else _at(expr, letter, end)
        for end, side, is_open in ((piece.start, 1, piece.left_open), (piece.end, -1, piece.right_open))
    ]
    if expr.is_rational_function(letter) or expr.has(sympy.Abs, sympy.Piecewise):
        corners = edges(expr, letter)
        found += [_at(expr, letter, place) for place in ascending(corners) if low < float(place) < high]
    if expr.is_rational_function(letter):
        turns = real_roots(slope, letter) if (slope := expr.diff(letter)).has(letter) else []
        return found + [_at(expr, letter, place) for place in turns if low < float(place) < high]
    function = as_function(expr, (letter,))
    grid = [low + (high - low) * step / 900 for step in range(1, 900)] if high - low < math.inf else LINE
    samples = [(place, function([place])) for place in grid if low < place < high and abs(place) < 1e4]
    for index in range(1, len(samples) - 1):
        (left, before), (_, height), (right, after) = samples[index - 1 : index + 2]
        if abs(height) < 1e100 and (before - height) * (after - height) > 1e-24 * max(1, height**2):
            sign = 1 if before > height else -1
            place = lowest(lambda at, sign=sign: sign * function([at]), left, right)  # type: ignore[misc]
            require(abs(function([place])) < 1e9 and len(found) < 120)
            found.append(Landmark(function([place]), recognise(place, 1e-7), recognise(function([place])), True))
    return found


def _at(expr: Expr, letter: Symbol, place: Expr) -> Landmark:
    value = tidy(substitute(expr, {letter: place}))
    return Landmark(approximate(value).real, place, value, True)


def _limit(expr: Expr, letter: Symbol, end: Expr, side: int) -> Landmark:
    function = as_function(expr, (letter,))
    if end.is_finite and abs(function([float(end)])) < 1e9 and not expr.has(sympy.Piecewise):
        return _at(expr, letter, end)._replace(reached=False)
    places = [float(end) + side / 10**step if end.is_finite else -side * 10**step for step in (0.5, 1, 2, 5, 8)]
    heights = [height for place in places if math.isfinite(height := function([place]))]
    require(len(heights) >= 2)
    if abs(heights[-1] - heights[-2]) > 0.1:
        sign = 1 if heights[-1] > heights[-2] else -1
        return Landmark(sign * math.inf, end, sign * sympy.oo, False)
    return Landmark(heights[-1], end, recognise(heights[-1], 1e-6), False)


def extreme(landmarks: list[Landmark], sign: int) -> Landmark:
    """The lowest landmark, or with sign -1 the highest. Of equals, one that is reached."""
    best = min(sign * landmark.height for landmark in landmarks)
    return max((mark for mark in landmarks if sign * mark.height <= best + 1e-9), key=lambda mark: mark.reached)


def range_of(expr: Expr, letter: Symbol, within: sympy.Set) -> sympy.Set:
    intervals = []
    for landmarks in stretches(expr, letter, within):
        low, high = extreme(landmarks, 1), extreme(landmarks, -1)
        if low.value is None or high.value is None:
            raise Declined
        intervals.append(sympy.Interval(low.value, high.value, not low.reached, not high.reached))
    return sympy.Union(*intervals)


def monotone_on(expr: Expr, letter: Symbol, sign: int) -> sympy.Set:
    """Where the graph rises, or with sign -1 falls, if that is one interval."""
    intervals = []
    for landmarks in stretches(expr, letter, sympy.S.Reals):
        for left, right in pairwise(sorted(landmarks, key=lambda mark: float(mark.place))):  # type: ignore[arg-type]
            if sign * (right.height - left.height) > 0:
                intervals.append(sympy.Interval(left.place, right.place, not left.reached, not right.reached))
    require(len(intervals) == 1)
    return intervals[0]
