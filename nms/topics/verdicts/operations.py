"""Yes or no, which kind, and which sign. Each is decided by its definition, or refused."""

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Equation, Relation, System
from nms.programs.methods.bounded import expanded, polynomial
from nms.programs.methods.precise import holds
from nms.programs.methods.samples import agree
from nms.programs.refusals import MissingData, TooLarge, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Formula, Listed, Number, Point, Term, Written, X, Y, in_words, yes_or_no
from nms.reading.question import Question
from nms.topics.gathering import option_value
from nms.topics.trigonometry.angles import radians

WHETHER = r"whether|(?:determine|decide|check) if|(?:^|(?<=[.:] ))(?:is|does|are)\b|true or false|是否|是不是|吗"
_KINDS_OF_POLYNOMIAL = {1: "monomial", 2: "binomial", 3: "trinomial"}


def _all_hold(system: System, place: dict[Symbol, Expr]) -> Written:
    require(set(system.letters) == set(place), MissingData)
    is_complex = any(value.has(sympy.I) for value in (*place.values(), *system.parts))
    domain = [condition for each in (system, *system.relations) for condition in each.conditions]
    return yes_or_no(all(holds(each, place, is_complex) for each in (*domain, *system.relations)))


@operation("whether {0} is true", cues=WHETHER, check=EXACT)
def is_true(claim: System) -> Written:
    return _all_hold(claim, {})


@operation("whether {1} is a solution of {0}", cues=WHETHER, check=EXACT)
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
        return yes_or_no(whole.expr % part.expr == 0)
    require(len(whole.letters) == 1 and part.letters == whole.letters)
    return yes_or_no(polynomial(whole.expr, *whole.letters).rem(polynomial(part.expr, *part.letters)).is_zero)


@operation("whether {0} is prime or composite", cues="prime or (?:a )?composite|质数还是", check=EXACT)
def prime_or_composite(number: int) -> Written:
    require(number > 1)
    require(number < 2**64, TooLarge)  # Up to here the test is a proof.
    return in_words("prime" if sympy.isprime(number) else "composite")


@operation("whether {0} is rational or irrational", cues="rational or (?:an )?irrational|有理数还是", check=EXACT)
def rational_or_irrational(number: Number) -> Written:
    require(number.expr.is_rational is not None and number.expr.is_real)
    require(not number.tree or all(node.content != r"\dots" for node in number.tree.walk()))
    return in_words("rational" if number.expr.is_rational else "irrational")


@operation("the kind of polynomial that {0} is", cues="monomial, (?:a )?binomial", check=EXACT)
def kind_of_polynomial(formula: Term) -> Written:
    require(formula.expr.is_polynomial() and (expr := expanded(formula.expr)) != 0)
    return in_words(
        _KINDS_OF_POLYNOMIAL.get(len(expr.as_poly().terms()) if expr.free_symbols else 1, "other polynomial")
    )


@operation("the sign between {0} and {1}", cues="order|compar|fill in|insert|比较|填", check=EXACT)
def sign_between(first: Number, second: Number) -> Written:
    left, right = first.expr, second.expr
    require(left.is_comparable and right.is_comparable)
    return Written(next((sign for sign in "=<" if holds(Relation(left, right, sign), {})), ">"))


@operation(
    "whether {0} and {1} are parallel or perpendicular",
    cues="(?:are|lines) (?:parallel|perpendicular)|位置关系",
    check=EXACT,
    symmetric=True,
)
def parallel_or_perpendicular(first: Equation, second: Equation) -> Written:
    (a, b, c), (d, e, f) = line_of(first), line_of(second)
    if a * e == b * d:
        return in_words("the same line" if a * f == c * d and b * f == c * e else "parallel")
    return in_words("perpendicular" if a * d + b * e == 0 else "neither")


def line_of(equation: Equation) -> list[Expr]:
    require(equation.letters and set(equation.letters) <= {X, Y} and equation.expr.is_polynomial())
    poly = sympy.Poly(expanded(equation.expr), X, Y)
    require(poly.total_degree() == 1 and all(each.is_Rational for each in poly.coeffs()))
    return [poly.coeff_monomial(each) for each in (X, Y, 1)]


def _meeting(name: str, cues: str) -> None:
    @operation(f"whether {{0}} and {{1}} are {name}", cues=cues, check=EXACT, symmetric=True, name=f"lines_{name}")
    def are_so(first: Equation, second: Equation) -> Written:
        is_so = parallel_or_perpendicular(first, second) == in_words(name)
        return in_words(name if is_so else f"not {name}")


_meeting("parallel", "are parallel(?! or|,)|是否平行")
_meeting("perpendicular", "are perpendicular(?! or|,)|是否垂直")


@operation("the options that satisfy {0}", cues="which|下列|以下|哪", check=EXACT)
def options_satisfying(system: System, *, question: Question) -> Listed:
    require(question.options)
    values = [option_value(text) for text in question.options.values()]
    candidates = [value for value in values if isinstance(value, Number | Point | Equation)]
    require(len(candidates) == len(values))
    return Listed(tuple(each for each in candidates if is_solution(system, each) == yes_or_no(True)))


@operation("whether {0} is an identity", cues="identity|恒等|恒成立", check=EXACT)
def is_identity(equation: Equation) -> Written:
    """The sides are compared to 30 digits, at points of either sign and of several sizes."""
    require(equation.letters and (verdict := agree(equation.left, equation.right, equation.conditions)) is not None)
    return yes_or_no(verdict)


@operation("whether {0} is a real number", cues="not a real|real number or|是实数", check=EXACT)
def real_or_not(number: Number) -> Written:
    require(number.expr.is_real is not None)
    return in_words("real number" if number.expr.is_real else "not a real number")


@operation("whether {0} is an expression or an equation", cues="expression or (?:an )?equation", check=EXACT)
def expression_or_equation(formula: Formula) -> Written:
    require(formula.given.kind in ("equation", "expression", "calculation", "number"))
    return in_words("equation" if formula.given.kind == "equation" else "expression")


@operation("the quadrant of {0}", cues="quadrant|象限", check=EXACT)
def quadrant_of(point: Point | Number) -> Written:
    """Of a point, or of an angle's terminal side."""
    x, y = point.parts[:2] if isinstance(point, Point) else (wave(radians(point)) for wave in (sympy.cos, sympy.sin))
    require(len(point.parts) <= 2 and x.is_comparable and y.is_comparable and x != 0 and y != 0)
    return in_words("Quadrant " + (("I" if x > 0 else "II") if y > 0 else ("IV" if x > 0 else "III")))
