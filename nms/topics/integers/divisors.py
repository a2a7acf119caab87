"""Number theory: divisors and remainders."""

import math

import sympy
from sympy import Expr

from nms.programs.methods.bounded import require, whole
from nms.programs.methods.residues import residue
from nms.programs.registry import operation
from nms.programs.values import Calculation, Constant, Formula, Numbers, Quantity, Written
from nms.programs.work import remembered


@remembered
def _factors(number: Expr) -> dict[int, int]:
    rest, found = whole(number, 12), {}
    for prime in sympy.sieve.primerange(3_000):
        if rest % prime == 0:
            found[int(prime)] = int(sympy.multiplicity(prime, rest))
            rest //= int(prime) ** found[prime]
        if rest < prime * prime:
            break
    require(rest < 10**14)
    return found | {int(prime): count for prime, count in sorted(sympy.factorint(rest).items())}


@operation("write {0} as a product of primes", most=2, final=True)
def factorise(number: Quantity) -> Written:
    powers = _factors(number.expr).items()
    require(sum(count for _, count in powers) > 1)
    return Written(r"\cdot".join(f"{prime}^{{{count}}}" if count > 1 else str(prime) for prime, count in powers))


@operation("count the divisors of {0}", most=2, final=True)
def count_divisors(number: Constant) -> int:
    return math.prod(count + 1 for count in _factors(number.expr).values())


@operation("add the divisors of {0}", most=2, final=True)
def sum_of_divisors(number: Constant) -> int:
    return math.prod((prime ** (count + 1) - 1) // (prime - 1) for prime, count in _factors(number.expr).items())


@operation("add the proper divisors of {0}", most=1, final=True)
def sum_of_proper_divisors(number: Constant) -> int:
    return sum_of_divisors(number) - whole(number.expr)


@operation("the greatest prime factor of {0}", most=2, final=True)
def greatest_prime_factor(number: Constant) -> int:
    return max(_factors(number.expr))


@operation("count the prime factors of {0}", most=1, final=True)
def count_prime_factors(number: Constant) -> int:
    return len(_factors(number.expr))


@operation("add the prime factors of {0}", most=1, final=True)
def sum_of_prime_factors(number: Constant) -> int:
    return sum(_factors(number.expr))


@operation("count the numbers up to {0} that are coprime to it", most=1, final=True)
def totient(number: Constant) -> int:
    return math.prod(prime ** (count - 1) * (prime - 1) for prime, count in _factors(number.expr).items())


def _integers(*numbers: Constant | Numbers) -> list[int]:
    found = [whole(part, 1) for number in numbers for part in number.parts]
    require(2 <= len(found) <= 12)
    return found


@operation("the greatest common divisor of {0} and {1}", most=4, symmetric=True, final=True)
def gcd(first: Constant, second: Constant) -> int | None:
    found = math.gcd(*(pair := _integers(first, second)))
    return found if found not in pair and (found > 1 or min(pair) > 100) else None


@operation("the least common multiple of {0} and {1}", most=4, symmetric=True, final=True)
def lcm(first: Constant, second: Constant) -> int | None:
    found = math.lcm(*(pair := _integers(first, second)))
    return found if found not in pair else None


@operation("the greatest common divisor of {0}", most=1, final=True)
def gcd_of_list(numbers: Numbers) -> int:
    require(numbers.is_given)
    return math.gcd(*_integers(numbers))


@operation("the least common multiple of {0}", most=1, final=True)
def lcm_of_list(numbers: Numbers) -> int:
    require(numbers.is_given)
    return math.lcm(*_integers(numbers))


@operation("the remainder of {0} divided by {1}", most=6, final=True)
def remainder(dividend: Constant, divisor: Quantity) -> int | None:
    number, modulus = dividend.expr, whole(divisor.expr, 2)
    if isinstance(dividend, Quantity) and 0 <= whole(number) < 4 * modulus:
        return None
    return int(number.p * pow(number.q, -1, modulus) % modulus)


@operation("the inverse of {0} modulo {1}", most=2, final=True)
def modular_inverse(number: Quantity, modulus: Quantity) -> int:
    return pow(whole(number.expr, 2, whole(modulus.expr, 10)), -1, whole(modulus.expr))


@operation("the exponent of {1} in {0}", most=2, final=True)
def multiplicity(number: Calculation, base: Quantity) -> int | None:
    return int(sympy.multiplicity(whole(base.expr, 2), whole(number.expr, 100))) or None


@operation("the remainder of {0} divided by {1}", most=2, final=True)
def remainder_of_power(dividend: Formula, divisor: Quantity) -> int:
    return residue(dividend.node, whole(divisor.expr, 2))
