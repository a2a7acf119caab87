"""Yes or no, which kind, and which sign. Each is decided by its definition, or refused."""

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Equation, Relation, System
from nms.programs.methods.bounded import expanded, polynomial
from nms.programs.methods.precise import holds
from nms.programs.refusals import MissingData, TooLarge, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Number, Point, Term, Written, X, Y

_WHETHER = r"whether|(?:determine|decide|check) if|(?:^|(?<=[.:] ))(?:is|does|are)\b|true or false|是否|是不是|吗"
_KINDS_OF_POLYNOMIAL = {1: "monomial", 2: "binomial", 3: "trinomial"}


def _word(word: str) -> Written:
    return Written(rf"\text{{{word}}}")


def _yes_or_no(is_so: object) -> Written:
    return _word("yes" if is_so else "no")


def _all_hold(system: System, place: dict[Symbol, Expr]) -> Written:
    require(set(system.letters) == set(place), MissingData)
    is_complex = any(value.has(sympy.I) for value in (*place.values(), *system.parts))
    domain = [condition for each in (system, *system.relations) for condition in each.conditions]
    return _yes_or_no(all(holds(each, place, is_complex) for each in (*domain, *system.relations)))


@operation("whether {0} is true", cues=_WHETHER, check=EXACT)
def is_true(claim: System) -> Written:
    return _all_hold(claim, {})


@operation("whether {1} is a solution of {0}", cues=_WHETHER, check=EXACT)
def is_solution(system: System, candidate: Number | Point | Equation) -> Written:
    """A point's coordinates go to the letters in alphabetical order."""
    if isinstance(candidate, Equation):
        require(candidate.is_assignment)
        return _all_hold(system, {candidate.left: candidate.right})
    letters = (X, Y) if len(candidate.parts) == 2 and set(system.letters) < {X, Y} else system.letters
    require(len(letters) == len(candidate.parts) and not candidate.letters)
    place = dict(zip(letters, candidate.parts, strict=True))
    return _all_hold(system, {letter: place[letter] for letter in system.letters})


@operation(
    "whether {0} is a multiple of {1}", cues="a multiple of|divisible by|a (?:factor|divisor) of|整除", check=EXACT
)
def is_multiple(whole: Term, part: Term) -> Written:
    require(part.expr != 0)
    if not whole.letters:
        require(whole.expr.is_Integer and part.expr.is_Integer)
        return _yes_or_no(whole.expr % part.expr == 0)
    require(len(whole.letters) == 1 and part.letters == whole.letters)
    return _yes_or_no(polynomial(whole.expr, *whole.letters).rem(polynomial(part.expr, *part.letters)).is_zero)


@operation("whether {0} is prime or composite", cues="prime or (?:a )?composite|质数还是", check=EXACT)
def prime_or_composite(number: int) -> Written:
    require(number > 1)
    require(number < 2**64, TooLarge)  # Up to here the test is a proof.
    return _word("prime" if sympy.isprime(number) else "composite")


@operation("whether {0} is rational or irrational", cues="rational or (?:an )?irrational|有理数还是", check=EXACT)
def rational_or_irrational(number: Number) -> Written:
    require(number.expr.is_rational is not None and number.expr.is_real)
    require(not number.tree or all(node.content != r"\dots" for node in number.tree.walk()))
    return _word("rational" if number.expr.is_rational else "irrational")


@operation("{0} over the real numbers", check=EXACT)
def not_real(number: Number) -> Written:
    """An even root of a negative number."""
    require(number.expr.is_real is False and number.tree and all(node.content != "i" for node in number.tree.walk()))
    return _word("not a real number")


@operation("the kind of polynomial that {0} is", cues="monomial, (?:a )?binomial", check=EXACT)
def kind_of_polynomial(formula: Term) -> Written:
    require(formula.expr.is_polynomial() and (expr := expanded(formula.expr)) != 0)
    return _word(_KINDS_OF_POLYNOMIAL.get(len(expr.as_poly().terms()) if expr.free_symbols else 1, "other polynomial"))


@operation("the sign between {0} and {1}", cues="order|compar|fill in|insert|比较|填", check=EXACT)
def sign_between(first: Number, second: Number) -> Written:
    left, right = first.expr, second.expr
    require(left.is_comparable and right.is_comparable)
    return Written(next((sign for sign in "=<" if holds(Relation(left, right, sign), {})), ">"))


@operation(
    "whether {0} and {1} are parallel or perpendicular",
    cues="are (?:parallel|perpendicular)",
    check=EXACT,
    symmetric=True,
)
def parallel_or_perpendicular(first: Equation, second: Equation) -> Written:
    (a, b, c), (d, e, f) = _line(first), _line(second)
    if a * e == b * d:
        return _word("the same line" if a * f == c * d and b * f == c * e else "parallel")
    return _word("perpendicular" if a * d + b * e == 0 else "neither")


def _line(equation: Equation) -> list[Expr]:
    require(equation.letters and set(equation.letters) <= {X, Y} and equation.expr.is_polynomial())
    poly = sympy.Poly(expanded(equation.expr), X, Y)
    require(poly.total_degree() == 1 and all(each.is_Rational for each in poly.coeffs()))
    return [poly.coeff_monomial(each) for each in (X, Y, 1)]
