"""The natural domain: what must hold of a sign's operands for it to have a value."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import sympy
from sympy import Expr, S

from nms.programs.claims import Inequality, Relation
from nms.programs.givens.context import Context
from nms.programs.methods.bounded import substitute
from nms.programs.methods.precise import holds
from nms.programs.refusals import Declined, Undefined, require


def domain_of_sign(sign: str, operands: Sequence[Expr], is_real: bool) -> Iterator[Relation]:
    r"""Unless `is_real`, an even root of a negative number is imaginary, as in `\sqrt{-4}`."""
    first, last = operands[0], operands[-1]
    match sign:
        case r"\frac" | r"\div" | "/" | ":" | r"\mod":
            yield _nonzero(last)
        case r"\sqrt":
            yield from map(_nonzero, operands[:-1])
            yield from _of_power(last, 1 / first if len(operands) == 2 else S.Half, is_real)
        case "^":
            yield from _of_power(first, last, is_real)
        case r"\log" | r"\ln" | r"\lg":
            yield from (Inequality(S.Zero, operand, "<") for operand in operands if not operand.has(sympy.I))
            yield from (Inequality(base, S.One, r"\ne") for base in operands[:-1])
        case r"\tan" | r"\sec":
            yield _nonzero(sympy.cos(last))
        case r"\cot" | r"\csc":
            yield _nonzero(sympy.sin(last))
        case r"\arcsin" | r"\arccos":
            yield from (Inequality(S.NegativeOne, last, r"\le"), Inequality(last, S.One, r"\le"))
        case "!" if last.is_Integer:
            yield Inequality(S.Zero, last, r"\le")


def _nonzero(term: Expr) -> Inequality:
    return Inequality(term, S.Zero, r"\ne")


def _of_power(base: Expr, exponent: Expr, is_real: bool) -> Iterator[Relation]:
    if exponent.is_Rational and exponent.p <= 0:
        yield _nonzero(base)
    if exponent.is_Rational and exponent.q % 2 == 0 and is_real and not base.has(sympy.I):
        yield Inequality(S.Zero, base, r"\le")


def impose(reader: Context, conditions: Iterable[Relation], subject: str = "") -> None:
    """Note those with letters. If one without fails, the subject is undefined."""
    for condition in conditions:
        if condition.letters:
            reader.notes.conditions[condition] = None
        else:
            require(not fails(condition), Undefined, subject and f"{subject} is undefined")


def fails(relation: Relation) -> bool:
    """Whether it is sure to be false."""
    if relation.sign == r"\ne" and relation.left.is_Rational and relation.right.is_Rational:
        return bool(relation.left == relation.right)
    with suppress(Declined):
        return not relation.letters and not holds(relation, {}, is_complex=True)
    return False


def conditions_at(conditions: Iterable[Relation], letter: Expr, value: Expr) -> Iterator[Relation]:
    for each in conditions:
        yield replace(each, left=substitute(each.left, {letter: value}), right=substitute(each.right, {letter: value}))
