"""Tests a key without solving: puts roots into their equations, differentiates an antiderivative, compares values.

Each test needs a question whose every word is known to ask for just that.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from sympy import Expr, Symbol

from nms.checking.agreement import agreement
from nms.grading.readings.answers import readings_of
from nms.grading.values.meanings import Claim, Either, Meaning, Ordered, Quantity, Unordered, bare
from nms.programs.cues import wording_of
from nms.reading.expressions import UnreadableError, difference, integrand_in, to_sympy
from nms.reading.numerics import NoValueError, Number, add, are_equal, evaluate, is_real, multiply
from nms.reading.question import Question, read_question
from nms.reading.statements import is_name
from nms.tex.node import Node

_FILLERS = (
    "please|in|the|following|exercises?|each|all|an?|this|given|of|for|by|using|use|to|and|with|your|answers?|exactly"
    "|请|试|下列|下面|的|用|法"
)
_ASKS = {
    "substitution": (
        r"solve|find (?:all )?(?:the )?(?:real )?(?:roots?|solutions?|\$)|what is \$"
        "|which.*(?:root|sol|satisf)|解|的根",
        "solve|find|what|is|if|real|roots?|solutions?|numbers?|equations?|systems?|linear|quadratic|rational|radical"
        "|formula|factoring|completing|square|substitution|elimination|graphing|property|method|check|then"
        "|which|one|these|values?|satisf(?:y|ies)|哪一?个|是|解|方程组?|求|根|公式|配方|代入|加减|消元|因式分",
    ),
    "differentiation": (
        r"integra|antiderivative|primitive|积分|原函数|^[^a-z]*(?:find|evaluate|compute|calculate|求|计算)?[^a-z]*$",
        "find|evaluate|compute|calculate|determine|integrate|integrals?|integration|indefinite|antiderivatives?|general"
        "|most|primitive|parts|substitution|partial|fractions|求|计算|不定|积分|原函数|一个",
    ),
    "evaluation": (
        "simplify|expand|factor|multiply|add|subtract|divide|evaluate|calculate|compute|化简|分解|展开|计算",
        "simplify|expand|factor|factori[sz]e|multiply|add|subtract|divide|evaluate|calculate|compute|completely|fully"
        "|expressions?|polynomials?|monomials?|binomials?|trinomials?|fractions?|rational|form|simplest|write"
        "|化简|分解|因式|展开|计算|各式",
    ),
}
_STEP = Fraction(1, 10**30)
_PLACES = [Fraction(each, 1009) for each in (137, 383, 811, 1277, 2707, 5501, 13907, 41011)]
FEWEST_PLACES = 2


class Tested(NamedTuple):
    holds: bool
    method: str
    reason: str


def tested(key: str, text: str) -> Tested | None:
    """None if the key cannot be tested. It holds if any way to read it does."""
    question = read_question(text)
    if question.unread or question.parts:
        return None
    wording = wording_of(question)
    for method, (asking, words) in _ASKS.items():
        rest = re.sub(rf"(?<![a-z])(?:{words}|{_FILLERS})(?![a-z])|[$\s.,:;?，。．：；？]", "", wording)
        if re.search(asking, wording) and not rest:
            with suppress(UnreadableError, NoValueError):
                if outcomes := list(_TESTS[method](key, question)):
                    holds, reason = max(outcomes)
                    return Tested(holds, method, reason)
    return None


def _substituted(key: str, question: Question) -> Iterator[tuple[bool, str]]:
    equations = [given for given in question.givens if given.kind != "name"]
    if not equations or any(each.tree.content != "=" or each.conditions or "'" in each.tex for each in equations):
        return
    sides = [[to_sympy(side) for side in each.tree.children] for each in equations]
    letters = sorted({letter for pair in sides for side in pair for letter in side.free_symbols}, key=str)
    named = {given.tex for given in question.givens if given.kind == "name"}
    if len(letters) != len(sides) or any(len(pair) != 2 for pair in sides) or named - set(map(str, letters)):
        return
    asked = "the equations" if sides[1:] else "the equation"
    for reading in readings_of(key):
        for rows in _solutions(reading.meaning, letters):
            if all(_satisfies(row, letters, sides, "." in key) for row in rows):
                yield True, f"The key satisfies {asked}. There may be further solutions."
            else:
                yield False, f"{'A value in the' if rows[1:] else 'The'} key does not satisfy {asked}."


def _solutions(meaning: Meaning, letters: list[Symbol]) -> Iterator[list[list[Quantity]]]:
    """For each way to take the key, its solutions, each with a number for each letter."""
    if isinstance(meaning, Either):
        yield from (rows for way in meaning.ways for rows in _solutions(way, letters))
        return
    items = meaning.items if isinstance(meaning, Unordered) else (meaning,)
    if any(isinstance(each, Claim) and len(letters) == 1 and each.subject[0] != str(letters[0])[0] for each in items):
        return
    values = [bare(each) for each in items]
    values = list(values[0].items) if len(values) == 1 and isinstance(values[0], Unordered) else values
    rows = [each.items if isinstance(each, Ordered) and each.kind in ("()", "point") else (each,) for each in values]
    numbers = [
        [each for each in row if isinstance(each, Quantity) and not each.expression.free_symbols] for row in rows
    ]
    if rows and all(len(row) == len(own) == len(letters) for row, own in zip(rows, numbers, strict=True)):
        yield numbers


def _satisfies(row: list[Quantity], letters: list[Symbol], sides: list[list[Expr]], may_be_rounded: bool) -> bool:
    """A rounded root does if the two sides cross within its last digit."""
    values = [evaluate(each.expression, {}) for each in row]
    if not all(map(is_real, values)) or any(each.unit for each in row):
        raise NoValueError

    def gaps(point: tuple[Number, ...]) -> list[Number]:
        return [evaluate(difference(*pair), dict(zip(letters, point, strict=True))) for pair in sides]

    try:
        if not any(gaps(tuple(values))):
            return True
    except NoValueError:
        if not all(isinstance(each, Fraction) and abs(each) < 30 for each in values):
            raise  # It may only be too large.
    if not may_be_rounded:
        return False
    corners = [
        gaps(each) for each in product(*((add(each, -_slack(each)), add(each, _slack(each))) for each in values))
    ]
    return all(min(own) <= 0 <= max(own) for own in zip(*corners, strict=True))


def _slack(value: Number) -> Fraction:
    places = (count for count in range(16) if isinstance(value, Fraction) and 10**count % value.denominator == 0)
    return Fraction(1, 2 * 10 ** max(next(places, 30), 1))


def _differentiated(key: str, question: Question) -> Iterator[tuple[bool, str]]:
    if len(question.givens) != 1 or not (found := _integrand(question.givens[0].tree, wording_of(question))):
        return
    integrand, letter = found
    for reading in readings_of(key):
        if not isinstance(value := bare(reading.meaning), Quantity) or value.unit:
            continue
        others = (value.expression.free_symbols | integrand.free_symbols) - {letter}
        if any(each not in integrand.free_symbols and str(each)[0] not in "CcKk" for each in others):
            continue
        fixed = {each: Fraction(17 + 6 * number, 11) for number, each in enumerate(sorted(others, key=str))}
        agreements = list(_slopes_agree(value.expression, integrand, letter, fixed))
        # It may hold on one interval alone, as one with an absolute value left out does.
        if sum(agreements) >= FEWEST_PLACES:
            yield True, "The key's derivative is the integrand."
        elif len(agreements) > FEWEST_PLACES:
            yield False, "The key's derivative is not the integrand."


def _integrand(tree: Node, wording: str) -> tuple[Expr, Symbol] | None:
    if found := integrand_in(tree):
        return (to_sympy(found[0]), Symbol(found[1])) if len(tree.children) == 1 else None
    if re.search("integrate|antiderivative|primitive|原函数", wording):
        is_named = tree.content == "=" and is_name(tree.children[0]) and "'" not in str(tree.children[0])
        integrand = to_sympy(tree.children[-1] if is_named else tree)
        if len(integrand.free_symbols) == 1:
            return integrand, integrand.free_symbols.pop()
    return None


def _slopes_agree(primitive: Expr, integrand: Expr, letter: Symbol, fixed: dict[Expr, Fraction]) -> Iterator[bool]:
    """At each place where both have a value."""
    for place in (*_PLACES, *(-each for each in _PLACES[:4])):
        with suppress(NoValueError):
            low, high = (evaluate(primitive, fixed | {letter: place + step}) for step in (-_STEP, _STEP))
            slope, wanted = multiply(add(high, -low), 1 / (2 * _STEP)), evaluate(integrand, fixed | {letter: place})
            yield are_equal(slope, wanted) or float(abs(add(slope, -wanted))) < 1e-9 * float(abs(wanted))


def _evaluated(key: str, question: Question) -> Iterator[tuple[bool, str]]:
    if len(question.givens) != 1 or (given := question.givens[0]).kind not in ("expression", "calculation"):
        return
    to_sympy(given.tree)  # Raises for a limit, a matrix or the like.
    readings = [bare(each.meaning) for each in readings_of(key)]
    letters = set(re.findall("[a-zA-Z]", given.tex))
    are_values = [
        isinstance(each, Quantity) and {*map(str, each.expression.free_symbols)} <= letters for each in readings
    ]
    if any(are_values) and (verdict := agreement(key, given.tex, "").verdict) != "not checked":
        holds = verdict == "agrees"
        yield holds, f"The key {'equals' if holds else 'does not equal'} the question's expression."


_TESTS: dict[str, Callable[[str, Question], Iterator[tuple[bool, str]]]] = {
    "substitution": _substituted,
    "differentiation": _differentiated,
    "evaluation": _evaluated,
}
