"""Tells a pupil what kind of mistake a wrong answer has, without giving the key away."""

from dataclasses import replace

from sympy import S

from nms.grading.readings.answers import FALSE_WORKING
from nms.grading.values.meanings import Meaning, Ordered, Quantity, Unordered, bare, same, same_quantity
from nms.grading.values.ranges import INTERVAL_BRACKETS
from nms.grading.values.rounding import is_a_rounding
from nms.reading.expressions import difference

WRONG = "This is not the right answer."


def mistake_in(key: Meaning, given: Meaning) -> str:
    right, own = bare(key), bare(given)
    if isinstance(own, Ordered) and own.kind == FALSE_WORKING:
        return "The two sides of your working are not equal."
    if isinstance(right, Quantity) and isinstance(own, Quantity):
        if same_quantity(right, own):
            return "The value is right, but it is given for something else."
        if right.unit and own.unit and same_quantity(replace(right, unit=""), replace(own, unit="")):
            return "Check the unit."
        if same_quantity(right, replace(own, expression=difference(S.Zero, own.expression))):
            return "Check the sign."
        if is_a_rounding(right, own):
            return "This is rounded too far. Give the exact value, or the digits that are asked for."
    elif isinstance(right, Ordered) and isinstance(own, Ordered):
        if {right.kind, own.kind} <= INTERVAL_BRACKETS.keys() and same(replace(right, kind=own.kind), own):
            return "Check whether the ends belong to the interval."
    else:
        wanted, offered = (each.items if isinstance(each, Unordered) else (each,) for each in (right, own))
        if offered and all(any(same(one, other) for one in wanted) for other in offered):
            return "Part of the answer is missing."
        if wanted and all(any(same(one, other) for other in offered) for one in wanted):
            return "It has more values than the answer has."
    return WRONG
