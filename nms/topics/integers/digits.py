"""The digits of a number, in base ten and others."""

import math

import sympy

from nms.programs.methods.bounded import require, whole
from nms.programs.methods.residues import residue
from nms.programs.registry import operation
from nms.programs.values import Calculation, Constant, Formula, Quantity, Written

_DIGITS = "0123456789ABCDEF"


@operation("the units digit of {0}", most=2, final=True)
def units_digit(number: Calculation) -> int:
    return whole(number.expr, 100) % 10


@operation("the tens digit of {0}", most=1, final=True)
def tens_digit(number: Calculation) -> int:
    return whole(number.expr, 10**4) // 10 % 10


@operation("the last two digits of {0}", most=1, final=True)
def last_two_digits(number: Calculation) -> int:
    return whole(number.expr, 10**4) % 100


@operation("count the zeros that end {0}", most=1, final=True)
def trailing_zeros(number: Calculation) -> int | None:
    return int(sympy.multiplicity(10, whole(number.expr, 10**4))) or None


@operation("add the digits of {0}", most=1, final=True)
def digit_sum(number: Calculation) -> int:
    return sum(_in_base(whole(number.expr, 100), 10))


@operation("count the digits of {0}", most=1, final=True)
def digit_count(number: Calculation) -> int:
    return len(_in_base(whole(number.expr, 10**4), 10))


def _in_base(number: int, base: int) -> list[int]:
    require(number.bit_length() <= 14_000)
    digits = []
    while number:
        number, digit = divmod(number, base)
        digits.append(digit)
    return digits[::-1]


def _numeral(number: int, base: int) -> Written:
    require(2 <= base <= len(_DIGITS) and base != 10 and 0 < abs(number) < 10**12)
    digits = "".join(_DIGITS[digit] for digit in _in_base(abs(number), base))
    return Written(f"{'-' * (number < 0)}{digits}_{{{base}}}")


@operation("write {0} in base {1}", most=4, final=True)
def to_base(number: Constant, base: Quantity) -> Written:
    require(isinstance(number, Calculation) or number.expr > base.expr + 8)
    return _numeral(whole(number.expr), whole(base.expr))


@operation("write {0} in binary", most=1, final=True)
def to_binary(number: Constant) -> Written:
    return _numeral(whole(number.expr, 10), 2)


@operation("count the digits of {0} in base {1}", most=2, final=True)
def digit_count_in_base(number: Constant, base: Quantity) -> int:
    return len(_in_base(whole(number.expr, 50), whole(base.expr, 2, 16)))


@operation("the digit in decimal place {1} of {0}", most=2, final=True)
def decimal_digit(fraction: Constant, place: Constant) -> int:
    top, bottom = fraction.expr.p, fraction.expr.q
    require(10**9 % bottom)
    return int(top * pow(10, whole(place.expr, 1) - 1, bottom) % bottom * 10 // bottom)


@operation("the length of the repeating block of {0}", most=1, final=True)
def repeating_length(fraction: Constant) -> int:
    bottom = whole(sympy.Integer(fraction.expr.q), 3, 10**6)
    return int(sympy.n_order(10, whole(sympy.Integer(bottom // math.gcd(bottom, 10**20)), 3)))


def _shared_base(*numbers: Calculation) -> int:
    nodes = [node for number in numbers if number.tree for node in number.tree.walk() if node.content == "_"]
    (base,) = {node.children[1].content for node in nodes}
    require(len(nodes) >= 2)
    return int(base)


@operation("work out {0} in its own base", most=2, final=True)
def in_own_base(number: Calculation) -> Written:
    return _numeral(whole(number.expr), _shared_base(number))


@operation("add {all} in their base", final=True)
def sum_in_base(*numbers: Calculation) -> Written:
    require(len(numbers) > 1)
    return _numeral(sum(whole(number.expr) for number in numbers), _shared_base(*numbers))


@operation("multiply {0} by {1} in their base", most=1, symmetric=True, final=True)
def product_in_base(first: Calculation, second: Calculation) -> Written:
    return _numeral(whole(first.expr * second.expr), _shared_base(first, second))


@operation("subtract {1} from {0} in their base", most=1, symmetric=True, final=True)
def difference_in_base(first: Calculation, second: Calculation) -> Written:
    return _numeral(whole(first.expr - second.expr), _shared_base(first, second))


@operation("add the digits of {0} in base {1}", most=1, final=True)
def digit_sum_in_base(number: Constant, base: Quantity) -> int:
    return sum(_in_base(whole(number.expr, 50), whole(base.expr, 2, 16)))


@operation("the last three digits of {0}", most=1, final=True)
def last_three_digits(number: Calculation) -> int:
    return whole(number.expr, 10**9) % 1000


@operation("the units digit of {0}", most=1, final=True)
def units_digit_of_power(number: Formula) -> int:
    return residue(number.node, 10)
