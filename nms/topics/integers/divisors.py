"""Divisors, multiples and remainders."""

import math

import sympy

from nms.programs.methods.residues import residue
from nms.programs.refusals import TooLarge, Undefined, require
from nms.programs.registry import operation
from nms.programs.values import Formula, Number, Written
from nms.programs.work import remembered, spend
from nms.topics.arithmetic.operations import exact

MAX_DIVISORS = 3_000

_DIVISORS = r"divisors?\b|factors?\b|约数|因数"
_GCD = r"(?:greatest|highest|largest) common|common (?:\w+ )?(?:factor|divisor)|gc[df]|hcf|of both|公[约因]数"
_SHARED = "(?:greatest|largest).*(?:also a|same number|evenly)|same number.*(?:greatest|largest)"
_LCM = "common (?:multiple|denominator)|lc[md]|divisible by|same time|left over|together|as factors|groups of|公倍数"


@remembered
def factors_of(number: int) -> dict[int, int]:
    """Each prime with its exponent, in ascending order."""
    require(number > 0)
    found = {}
    for prime in map(int, sympy.sieve.primerange(3_000)):
        if number < prime * prime:
            break
        if number % prime == 0:
            found[prime] = int(sympy.multiplicity(prime, number))
            number //= prime ** found[prime]
    require(number < 10**14, TooLarge)
    return found | {int(prime): count for prime, count in sorted(sympy.factorint(number).items())}


@exact("the prime factors of {0}", cues=r"prime (?:\w+ )?(?:factor|divisor)|prime.*divi[ds]|divi[ds].*prime|[质素]因")
def prime_factors(number: int) -> list[int]:
    return list(factors_of(abs(number)))


@exact("{0} as a product of primes", cues="prime factori[sz]|product of (?:its )?prime|分解质因数|质因数分解")
def prime_factorisation(number: int) -> Written:
    require(number > 1)
    powers = factors_of(number).items()
    return Written(r"\cdot".join(f"{prime}^{{{count}}}" if count > 1 else str(prime) for prime, count in powers))


@exact("the positive divisors of {0}", cues=f"{_DIVISORS}|divides?\\b")
def divisors(number: int) -> list[int]:
    require(count_divisors(number) <= MAX_DIVISORS, TooLarge)
    found = [1]
    for prime, count in factors_of(abs(number)).items():
        found = [divisor * prime**exponent for divisor in found for exponent in range(count + 1)]
    return sorted(found)


@exact("the proper divisors of {0}", cues="proper|other than itself|真[因约]")
def proper_divisors(number: int) -> list[int]:
    return divisors(number)[:-1]


@exact("the number of positive divisors of {0}", cues=_DIVISORS, cost=3)
def count_divisors(number: int) -> int:
    """For a number that has too many to list."""
    return math.prod(count + 1 for count in factors_of(abs(number)).values())


@exact("how many of 1 to {0} are coprime to it", cues="relatively prime|co-?prime|totient|invertible|互[质素]", cost=2)
def totient(number: int) -> int:
    return math.prod(prime ** (count - 1) * (prime - 1) for prime, count in factors_of(number).items())


@exact("the greatest common divisor of {0}", cues=f"{_GCD}|{_SHARED}")
def gcd(numbers: list[int]) -> int:
    require(any(numbers), Undefined)
    return math.gcd(*numbers)


@exact("the least common multiple of {0}", cues=_LCM)
def lcm(numbers: list[int]) -> int:
    require(numbers, Undefined)
    spend(sum(map(int.bit_length, numbers)) // 100)
    return math.lcm(*numbers)


@exact("the exponent of {1} in {0}", cues=r"power of|exponent|(?:largest|greatest).*(?:divi[ds]|factor)|次幂", cost=2)
def exponent_in(number: int, base: int) -> int:
    require(number and base > 1)
    return int(sympy.multiplicity(base, abs(number)))


@exact("the remainder of {0} divided by {1}", cues=r"remainder|residue|mod(?:ulo)?\b|left over|余")
def remainder(dividend: Number | Formula, divisor: int) -> int:
    require(divisor, Undefined, "division by zero is undefined")
    require(divisor > 0)
    if isinstance(dividend, Formula):  # It is too large to work out.
        return residue(dividend.given.tree, divisor)
    top, bottom = dividend.expr.as_numer_denom()
    has_inverses = dividend.tree and any(node.role == "exponent" for node in dividend.tree.walk())
    require(dividend.expr.is_Integer or (dividend.expr.is_Rational and has_inverses))
    return int(top) * modular_inverse(int(bottom), divisor) % divisor


def _multiplies_to_one(inverse: Number, number: int, modulus: int) -> bool:
    return bool((inverse.expr * number - 1) % modulus == 0)


@operation("the inverse of {0} modulo {1}", cues=r"inverse.*mod|mod.*inverse|逆元", check=_multiplies_to_one)
def modular_inverse(number: int, modulus: int) -> int:
    require(modulus > 0 and math.gcd(number, modulus) == 1, Undefined, "that inverse does not exist")
    return pow(number, -1, modulus)
