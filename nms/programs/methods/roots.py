"""The roots of one equation in one unknown: candidates that include them all, sifted by substitution."""

import math
from collections.abc import Callable
from itertools import combinations, pairwise

import sympy
from sympy import Expr, S, Symbol

from nms.programs.methods.algebraic import named, polynomial_roots
from nms.programs.methods.angles import TRIGONOMETRIC, angles_of, is_periodic, period_of, waves_in
from nms.programs.methods.bounded import substitute
from nms.programs.methods.exact import recognise
from nms.programs.methods.floats import as_function
from nms.programs.methods.precise import as_float, between, compare, digits_of, in_order, mp, samples, value_at
from nms.programs.methods.reductions import kernels_of, simpler
from nms.programs.refusals import TooLarge, require
from nms.programs.values import letters_of
from nms.programs.work import attempt, note_unproved, remembered, spend

__all__ = ["TRIGONOMETRIC", "Window", "candidates", "edges", "real_roots", "roots"]

MAX_PLACES = 400
STEPS = sympy.floor, sympy.ceiling, sympy.frac

Window = tuple[Expr, Expr] | None  # The ends of the interval that matters.

_FAR = [12 * 1.08**step for step in range(1, 200)]
_NEAR = [0.04 * 0.7**step for step in range(1, 25)]
_HALF_LINE = sorted([*_NEAR, *(step / 24 for step in range(1, 289)), *_FAR])
_LINE = [*(-place for place in reversed(_HALF_LINE)), 0.0, *_HALF_LINE]


def roots(expr: Expr, letter: Symbol) -> list[Expr]:
    """All the complex roots of a rational equation, and the real ones of any other."""
    if not expr.is_rational_function(letter):
        return real_roots(expr, letter)
    require(expr.has(letter))
    return _sifted(expr, letter, polynomial_roots(expr.as_numer_denom()[0], letter, True), True)


@remembered
def real_roots(expr: Expr, letter: Symbol, window: Window = None) -> list[Expr]:
    """Without a window, one period's of a periodic equation. A root with no simple form has 60 digits."""
    require(expr.has(letter))
    if not window and is_periodic(expr, letter):
        period = period_of([expr], letter)
        return [root for root in real_roots(expr, letter, (S.Zero, period)) if root != period]
    found = candidates(expr, letter, window)
    if expr.free_symbols == {letter} and not expr.is_rational_function(letter):
        gaps = between([*found, *edges(expr, letter, window)])
        require(all(value_at(expr, {letter: gap}) != 0 for gap in gaps))  # A whole interval of them is no list.
    return _sifted(expr, letter, found, False)


def _sifted(expr: Expr, letter: Symbol, found: list[Expr], is_complex: bool) -> list[Expr]:
    """A root with parameters stays if it is one for some values of them."""
    parameters = tuple(each for each in letters_of(expr) if each != letter)
    if expr.is_polynomial(letter):
        return in_order(found)

    def is_root(root: Expr) -> bool:
        places = ({**place, letter: value_at(root, place, is_complex)} for place in samples(parameters))
        return any(place[letter] is not None and value_at(expr, place, is_complex) == 0 for place in places)

    return in_order(filter(is_root, found))


@remembered
def candidates(expr: Expr, letter: Symbol, window: Window) -> list[Expr]:
    """Real numbers that include every isolated root in the window."""
    found = _candidates(expr, letter, window) if expr.has(letter) else []
    require(len(found) <= MAX_PLACES, TooLarge)
    return [
        at for at in found if not (window and at.is_number) or compare(window[0], at) <= 0 <= compare(window[1], at)
    ]


def _candidates(expr: Expr, letter: Symbol, window: Window) -> list[Expr]:
    kernels = kernels_of(expr, (letter,))
    if kernels == [letter]:
        return polynomial_roots(expr.as_numer_denom()[0], letter, False)
    require(not expr.has(sympy.I))
    if any(part.has(letter) for part in expr.atoms(*STEPS)):
        return _stepwise(expr.replace(sympy.frac, lambda inner: inner - sympy.floor(inner)), letter, window)
    if all(isinstance(kernel, TRIGONOMETRIC) for kernel in kernels) and is_periodic(expr, letter):
        with attempt(8_000):
            angles, period = angles_of(expr, letter), period_of([expr], letter)
            require(window or not angles)
            first, last = (int(mp.floor(digits_of(end / period))) for end in window or (period, period))
            require((last - first) * len(angles) <= MAX_PLACES, TooLarge)
            return [angle + turn * period for turn in range(first, last + 2) for angle in angles]
    if (parts := simpler(expr, (letter,))) is not None:
        return [at for part in parts for at in candidates(part, letter, window)]
    require(expr.free_symbols == {letter} and (window or not is_periodic(expr, letter)))
    found = _scanned(expr, letter, window)
    slope = expr.xreplace({letter: (real := sympy.Dummy(real=True))}).diff(real)
    is_monotone = not waves_in(expr, letter) and (slope.is_positive or slope.is_negative)
    if not (found and is_monotone and not edges(expr, letter)):
        note_unproved()
    return found


@remembered
def edges(expr: Expr, letter: Symbol, window: Window = None) -> list[Expr]:
    """The places where an expression may stop being defined, or smooth. Those of steps are among its candidates."""
    inner = []
    for part in sympy.preorder_traversal(expr):
        if part.is_Pow and not (part.exp.is_Integer and part.exp > 0):
            inner.append(part.base)
        elif isinstance(part, sympy.log | sympy.Abs):
            inner.append(part.args[0])
        elif isinstance(part, sympy.asin | sympy.acos):
            inner += [part.args[0] - 1, part.args[0] + 1]
        elif isinstance(part, sympy.tan | sympy.sec | sympy.cot | sympy.csc):
            inner.append((sympy.cos if isinstance(part, sympy.tan | sympy.sec) else sympy.sin)(part.args[0]))
        elif part.is_Relational or isinstance(part, sympy.Max | sympy.Min):
            inner += [first - second for first, second in combinations(part.args, 2)]
    return in_order(at for part in inner for at in candidates(part, letter, window))


def _stepwise(expr: Expr, letter: Symbol, window: Window) -> list[Expr]:
    """Between its jumps, the innermost floor or ceiling is a constant."""
    require(expr.free_symbols == {letter})
    if (window := window or _step_window(expr, letter)) is None:
        return []
    step = next(part for part in sympy.postorder_traversal(expr) if isinstance(part, STEPS) and part.has(letter))
    inner = step.args[0]
    turns = [*window, *edges(inner, letter, window), *candidates(_slope(inner, letter), letter, window)]
    heights = [height for at in turns if (height := value_at(inner, {letter: at})) is not None]
    require(heights and max(heights) - min(heights) <= 60 and inner.as_numer_denom()[1].is_number)
    levels = range(int(mp.floor(min(heights))), int(mp.ceil(max(heights))) + 1)
    found = in_order([*turns, *(at for level in levels for at in candidates(inner - level, letter, window))])
    for piece, gap in zip(list(pairwise(found)), between(found)[1:], strict=False):
        if (level := value_at(step, {letter: gap})) is not None:
            found += candidates(substitute(expr, {step: sympy.Integer(int(level))}), letter, piece)
    return found


def _slope(expr: Expr, letter: Symbol) -> Expr:
    require(not expr.has(sympy.Abs, sympy.Piecewise, sympy.log, TRIGONOMETRIC))
    return expr.diff(letter)


def _step_window(expr: Expr, letter: Symbol) -> Window:
    """A step lies within 1 of its argument, so beyond the roots of both bounds the sign is settled."""
    bounds, smooth = [expr], list[Expr]()
    while bounds:
        bound = bounds.pop()
        if steps := [kernel for kernel in kernels_of(bound, (letter,)) if isinstance(kernel, STEPS)]:
            step, name = steps[0], sympy.Dummy()
            require(not substitute(bound, {step: name}).diff(name).has(name) and len(smooth) < 32)
            bounds += [
                substitute(bound, {step: step.args[0] + shift}) for shift in (0, 1 - 2 * (step.func is STEPS[0]))
            ]
        else:
            require(not bound.has(*STEPS))
            smooth.append(bound)
    places = in_order([at for each in smooth for at in (*candidates(each, letter, None), *edges(each, letter))])
    low, *_, high = between(places or [S.Zero])
    for end in (low, high):
        values = [value_at(each, {letter: end}) for each in smooth]
        require(values == [None] * len(values) or (all(values) and len(set(map(mp.sign, values))) == 1))
    return (low, high) if places else None


def _scanned(expr: Expr, letter: Symbol, window: Window) -> list[Expr]:
    """Roots located on a grid, by a change of sign or a dip to zero. There may be others."""
    compiled = as_function(expr, (letter,))
    low, high = map(float, window or (0, 0))
    grid = [low + (high - low) * step / 720 for step in range(-1, 722)] if window else _LINE
    if not window and waves_in(expr, letter):
        grid = [step / 8 for step in range(-1_600, 1_601)]
    spend(len(grid))
    points = [(place, compiled([place])) for place in grid]
    found = [place for place, value in points if value == 0 and abs(place) < 100]
    for (left, before), (right, after) in pairwise(points):
        if before * after < 0 or math.isnan(before) != math.isnan(after):
            found.append(_bisect(lambda at: compiled([at]), left, right))
    for (left, before), (_, value), (right, after) in zip(points, points[1:], points[2:], strict=False):
        if 0 < abs(value) < min(abs(before), abs(after), 0.01) and before * after > 0:
            found.append(_lowest(lambda at: abs(compiled([at])), left, right))
    require(len(found) <= 120)
    return in_order(root for place in found if (root := _refined(expr, letter, place)) is not None)


def _refined(expr: Expr, letter: Symbol, place: float) -> Expr | None:
    for simple in (recognise(place, 1e-12), recognise(place, 1e-7)):
        if simple is not None and value_at(expr, {letter: simple}) == 0:
            return simple
    near, far = mp.mpf(place), mp.mpf(place) * (1 + mp.mpf(1e-13))
    for _ in range(6):  # By secants.
        first, second = (value_at(expr, {letter: at}) for at in (near, far))
        if first is None or second is None or first == second or abs(near - place) > 1e-6 * abs(place):
            return None
        if not first:
            return named(as_float(near))
        near, far = near - first * (near - far) / (first - second), near
    return None


def _bisect(function: Callable[[float], float], left: float, right: float) -> float:
    """Where the sign changes, or the domain ends."""
    if math.isnan(function(left)):
        left, right = right, left
    sign = function(left)
    for _ in range(60):
        middle = (left + right) / 2
        left, right = (middle, right) if function(middle) * sign > 0 else (left, middle)
    return right if abs(function(right)) < abs(function(left)) else left


def _lowest(function: Callable[[float], float], left: float, right: float) -> float:
    """Where a function with one dip is least, by golden sections."""
    for _ in range(60):
        step = 0.381966 * (right - left)
        left, right = (left, right - step) if function(left + step) < function(right - step) else (left + step, right)
    return (left + right) / 2
