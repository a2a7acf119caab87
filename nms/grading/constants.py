"""Antiderivatives and general solutions, which are equal if their free constants reach the same functions."""

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import islice
from typing import Literal, NamedTuple

from sympy import Add, Expr, Function, S, Symbol

from nms.grading.instruction import Instruction
from nms.grading.values.meanings import Claim, Comparison, Meaning, Ordered, Quantity, Unordered, bare
from nms.reading.expressions import difference
from nms.reading.numerics import NoValueError, Number, add, are_equal, divide, evaluate, multiply, root_near

_INDEFINITE = (
    r"(?:\\int|∫)(?!\s*(?:_|\\limits|\^|[₀-₉]))|antiderivative|indefinite integra|\bintegrate\b|不定积分|原函数"
)
_DIFFERENTIAL = (
    r"general solution|differential equation|微分方程|通解|[a-z]\}? ?(?:'|\^\{?\\prime)|d[a-z]\}? ?[/{] ?d[a-z]"
)
_ONE_WILL_DO = r"\ban antiderivative|一个原函数"
_BOUNDED = r"=\s*-?[0-9]|\bfrom\b|\bover\b"  # A value or a range fixes the constant.
_VECTORS = ("matrix", "row", "point", "()", "solutions", "system", ";")
_MAY_BE_FREE = re.compile(r"[A-EKabck](?:_\{[0-9]\})?")
_MOST_CONSTANTS = 6
_SPARE_POINTS = 5
_MINUS_ONE = Fraction(-1)

Point = dict[Expr, Number]


class General(NamedTuple):
    """`is_implicit` for an equation such as x² + y² = C, whose one expression is then 0."""

    expressions: tuple[Expr, ...]
    is_implicit: bool
    constants: tuple[Expr, ...] = ()


def compare_general(
    key: Meaning, given: Meaning, question: Instruction
) -> Literal["same", "lacks the constant"] | None:
    right, own = _general(key), _general(given)
    if not right or not own or not _has_one_subject(key, given):
        return None
    if len(right.expressions) != len(own.expressions) or right.is_implicit != own.is_implicit:
        return None
    is_integral = question.says(_INDEFINITE) and not question.says(_BOUNDED)
    if not (is_integral or question.says(_DIFFERENTIAL) or _shows_constants(right, own, question)):
        return None
    taken = question.letters - {"C"} if is_integral else question.letters
    names = _names(right) | _names(own)
    free = {name for name in names if _MAY_BE_FREE.fullmatch(name.name) and name.name[0] not in taken}
    variables = sorted(names - free, key=str)
    if not variables or len(free) > 2 * _MOST_CONSTANTS:
        return None
    right, own = (each._replace(constants=tuple(sorted(free & _names(each), key=str))) for each in (right, own))
    if right.constants and own.constants:
        return "same" if _are_same(right, own, variables) else None
    if (is_integral or right.constants) and _are_same(_up_to_a_constant(right), _up_to_a_constant(own), variables):
        return "lacks the constant" if right.constants and not question.says(_ONE_WILL_DO) else "same"
    return None


def _names(general: General) -> set[Symbol]:
    return {name for expression in general.expressions for name in expression.free_symbols}


def _shows_constants(key: General, given: General, question: Instruction) -> bool:
    """Without a word from the question: by c_1, by a C that is added, or by amplitudes as in A e^x + B e^-x."""
    names = {name.name for name in _names(key) | _names(given)}
    expressions = (*key.expressions, *given.expressions)
    if any(name.isupper() and not _MAY_BE_FREE.fullmatch(name) for name in names):
        return False
    is_added = any(Symbol("C") in Add.make_args(each) for each in expressions)
    letters = [{name for name in "cKk" if Symbol(name) in Add.make_args(each)} for each in expressions]
    is_added |= not question and all(letters) and letters[0] != letters[-1]
    has_waves = any(each.has(S.Exp1, Function) for each in key.expressions)
    has_amplitudes = has_waves and ("C" in names or {"A", "B"} <= names)
    return (
        is_added or has_amplitudes or any(name[:2] in ("c_", "C_") for name in names) or ("C" in names and not question)
    )


def _general(meaning: Meaning) -> General | None:
    """Its constants are not yet known."""
    value = bare(meaning)
    if isinstance(meaning, Claim) and meaning.subject in "CcKk" and meaning.statement:
        # In x² + y² = C the constant is no subject, as it is in the cost C = 2x + 5.
        is_level = isinstance(value, Quantity) and {Symbol("x"), Symbol("y")} <= value.expression.free_symbols
        value = bare(meaning.statement) if is_level else value
    if isinstance(value, Quantity) or (isinstance(value, Comparison) and value.sign == "="):
        return General((value.expression,), isinstance(value, Comparison))
    if isinstance(value, Ordered | Unordered) and value.kind in _VECTORS and value.items:
        items = sorted(value.items, key=_subject) if isinstance(value, Unordered) else value.items
        parts = [part for part in map(_general, items) if part]
        if len(parts) == len(value.items):
            return General(tuple(each for part in parts for each in part.expressions), is_implicit=False)
    return None


def _has_one_subject(key: Meaning, given: Meaning) -> bool:
    """A function may go by any name, but y' is not y, and x = g(y) is not y = g(x)."""
    if isinstance(key, Claim) and isinstance(given, Claim):
        if all(r"\int" in claim.subject for claim in (key, given)):
            return key.subject == given.subject
        return ("'" in key.subject) == ("'" in given.subject) and {key.subject, given.subject} != {"x", "y"}
    lists = [sorted(map(_subject, each.items)) for each in map(bare, (key, given)) if isinstance(each, Unordered)]
    return len(lists) < 2 or lists[0] == lists[1] or not all(map(any, lists))


def _subject(meaning: Meaning) -> str:
    """A list about several unknowns holds each value as the equation `unknown - value = 0`."""
    if isinstance(meaning, Claim):
        return meaning.subject
    return str(Add.make_args(value.expression)[0]) if isinstance(value := bare(meaning), Comparison) else ""


def _up_to_a_constant(general: General) -> General:
    if general.constants:
        return general
    constant = Symbol("constant")
    return General(tuple(difference(each, constant) for each in general.expressions), general.is_implicit, (constant,))


def _are_same(first: General, second: General, variables: Sequence[Expr]) -> bool:
    with suppress(NoValueError):
        points = list(
            islice(_points((first, second), variables), len(first.constants + second.constants) + _SPARE_POINTS)
        )
        if len(points) < len(first.constants) + 3:
            return False
        spaces = _affine_space(first, points), _affine_space(second, points)
        if spaces[0] and spaces[1]:
            return _are_one_space(spaces[0], spaces[1], first.is_implicit)
        if len(first.constants) == len(second.constants) == 1:
            return _reaches(first, second, points) and _reaches(second, first, points)
    return False


def _points(generals: Sequence[General], variables: Sequence[Expr]) -> Iterator[Point]:
    """Where all have a value. They lie close together, on one side of any pole, where one constant holds."""
    chance = random.Random(0)
    for middle, width in ((0.4, 0.2), (2.3, 0.4), (-0.4, 0.2), (7.2, 0.5), (-3.3, 0.4), (21.2, 0.5), (120.2, 0.5)):
        points = [
            {name: Fraction(round((middle + width * (chance.random() - 0.5)) * 10**5), 100_003) for name in variables}
            for _ in range(2 * _MOST_CONSTANTS + _SPARE_POINTS)
        ]
        with suppress(NoValueError):
            for general in generals:
                _column(general, points[:4], [Fraction(13, 7)] * len(general.constants))
            yield from points
            return


def _column(general: General, points: Sequence[Point], values: Sequence[Number]) -> list[Number]:
    fixed = dict(zip(general.constants, values, strict=True))
    return [evaluate(expression, point | fixed) for point in points for expression in general.expressions]


def _affine_space(general: General, points: Sequence[Point]) -> list[list[Number]] | None:
    """One member and then a direction for each constant, if it is linear in them."""
    count = len(general.constants)
    try:
        member = _column(general, points, [Fraction(0)] * count)
        units = [_column(general, points, [Fraction(place == one) for place in range(count)]) for one in range(count)]
        weights = [Fraction(17 + 6 * place, 7) for place in range(count)]
        probe = _column(general, points, weights)
    except NoValueError:
        return None
    directions = [_plus(unit, _MINUS_ONE, member) for unit in units]
    expected = reduce(lambda total, each: _plus(total, *each), zip(weights, directions, strict=True), member)
    return [member, *directions] if all(map(are_equal, probe, expected)) else None


def _are_one_space(first: list[list[Number]], second: list[list[Number]], is_implicit: bool) -> bool:
    """An equation may be multiplied through, so for one, its member is a direction too."""
    own, other = (first, second) if is_implicit else (first[1:], second[1:])
    gap = [] if is_implicit else [_plus(first[0], _MINUS_ONE, second[0])]
    return _rank(own) == _rank(other) == _rank([*own, *other, *gap]) > 0


def _plus(column: Sequence[Number], times: Number, other: Sequence[Number]) -> list[Number]:
    return [add(own, multiply(times, more)) for own, more in zip(column, other, strict=True)]


def _rank(columns: list[list[Number]]) -> int:
    pivots: list[tuple[int, list[Number]]] = []
    for column in columns:
        for row, pivot in pivots:
            column = _plus(column, multiply(_MINUS_ONE, divide(column[row], pivot[row])), pivot)
        if any(column):
            pivots.append((max(range(len(column)), key=lambda row: abs(complex(column[row]))), column))
    return len(pivots)


def _reaches(first: General, second: General, points: Sequence[Point]) -> bool:
    """Whether a value of the second's one constant gives a member of the first, as for 1/(C - x) and -1/(x + K)."""
    wanted = _column(first, points, [Fraction(13, 7)])
    for start in (Fraction(13, 7), Fraction(-13, 7), Fraction(3, 5), Fraction(-3, 5), Fraction(13, 2), Fraction(-9, 2)):
        with suppress(NoValueError):
            value = root_near(
                lambda each: _plus(_column(second, points[:1], [each])[:1], _MINUS_ONE, wanted[:1])[0], start
            )
            if all(map(are_equal, wanted, _column(second, points, [value]))):
                return True
    return False
