"""The digits of a number, in base ten and others."""

import math
import re
import string

import sympy

from nms.programs.methods.residues import residue
from nms.programs.refusals import TooLarge, only, require
from nms.programs.registry import operation
from nms.programs.values import Formula, Number, Written
from nms.topics.arithmetic.forms import fraction_of
from nms.topics.arithmetic.operations import exact

_DIGITS = string.digits + string.ascii_uppercase
_BASE = "base|binary|进制"


@exact("the digits of {0} in base {1}", cues=f"(?:digit|zero|one)s?.*(?:{_BASE})|(?:{_BASE}).*(?:digit|数字|位)")
def digits_in_base(number: int, base: int) -> list[int]:
    require(base > 1)
    require(number.bit_length() <= 14_000, TooLarge)
    rest, found = abs(number), list[int]()
    while rest or not found:
        rest, digit = divmod(rest, base)
        found.append(digit)
    return found[::-1]


@exact("the digits of {0}", cues="(?:sum|product|number|many) (?:\\S+ ){0,3}digits|数字之|几位")
def digits(number: int) -> list[int]:
    return digits_in_base(number, 10)


def _ending(name: str, modulus: int, place: int, cues: str) -> None:
    @exact(f"the {name} of {{0}}", cues=cues, name=name.replace(" ", "_"))
    def ending(number: int | Formula) -> int:
        if isinstance(number, int):
            return abs(number) % modulus // place
        require(all(node.content != "-" for node in number.given.tree.walk()))  # Its sign is unknown.
        return residue(number.given.tree, modulus) // place


_ending("units digit", 10, 1, "(?:units?|ones|last|final|rightmost)'? (?:digit|place)|个位|末位")
_ending("tens digit", 100, 10, "tens'? (?:digit|place)|十位")
_ending("hundreds digit", 1000, 100, "hundreds'? (?:digit|place)|百位")
_ending("last two digits", 100, 1, "(?:last|final|rightmost) two digits|末两位")
_ending("last three digits", 1000, 1, "(?:last|final|rightmost) three digits|末三位")


@exact("the number of zeros that end {0}", cues="zeroe?s|末尾")
def trailing_zeros(number: int) -> int:
    require(number)
    return int(sympy.multiplicity(10, abs(number)))


def _reads_back(numeral: Written, number: int, base: int) -> bool:
    return int(numeral.text.partition("_")[0], base) == number


@operation("{0} in base {1}", cues=_BASE, check=_reads_back)
def to_base(number: int, base: int) -> Written:
    require(base <= len(_DIGITS))
    numeral = "-" * (number < 0) + "".join(_DIGITS[digit] for digit in digits_in_base(number, base))
    return Written(numeral if base == 10 else f"{numeral}_{{{base}}}")


@exact("{0} in the base of {1}", cues=f"{_BASE}|(?:sum|product|difference) of \\$|add|subtract|multiply")
def to_base_of(number: int, numeral: Formula) -> Written:
    bases = [node for node in numeral.given.tree.walk() if node.role == "subscript"]
    require(all(node.is_integer for node in bases))
    return to_base(number, only({int(node.content) for node in bases}))


@exact("the digit in decimal place {1} of {0}", cues="digit.*decimal|decimal.*digit|小数点后")
def decimal_digit(number: Number, place: int) -> int:
    top, bottom = abs(fraction_of(number)).as_integer_ratio()
    require(place > 0)
    return top * pow(10, place - 1, bottom) % bottom * 10 // bottom


@exact("the length of the repeating block of {0}", cues="repeat|period|循环节")
def repeating_length(number: Number) -> int:
    bottom = fraction_of(number).denominator
    require(bottom < 10**9, TooLarge)
    require((bottom := bottom // math.gcd(bottom, 10**30)) > 1)
    return int(sympy.n_order(10, bottom))


@exact("the digits that make {0} a multiple of {1}", cues="divisible|multiple|整除|倍数")
def missing_digits(numeral: Formula, divisors: int | list[int]) -> list[int]:
    """One digit of the numeral is a letter or a box, perhaps in several places. A subscript is its base."""
    tex = re.sub(r"\\(?:underline|overline|text[a-z]*|mathrm|[,!;])|[{},\s]", "", numeral.given.tex)
    places, _, subscript = re.sub(r"\\(?:square|Box|triangle|Diamond|diamond)|\\_", "?", tex).partition("_")
    blank = only(set(places) - set(string.digits))
    require(len(places) > 1 and blank not in "+-." and re.fullmatch("[2-9]?", subscript))
    base, divisor = int(subscript or 10), divisors if isinstance(divisors, int) else math.lcm(*divisors)
    require(divisor and all(int(place) < base for place in places if place != blank))
    fitting = range(places[0] == blank, base)
    return [digit for digit in fitting if int(places.replace(blank, str(digit)), base) % divisor == 0]
