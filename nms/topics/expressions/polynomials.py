"""Coefficients and division of polynomials, and the polynomial that has given roots."""

import math
import re
from functools import reduce

import sympy
from sympy import Expr, Poly

from nms.programs.claims import Equation
from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.methods.bounded import degree_bound, expanded, polynomial, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.polynomials import Polynomial, variable_of
from nms.programs.methods.precise import in_order, value_at
from nms.programs.methods.samples import is_close
from nms.programs.refusals import TooLarge, Undefined, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Number, Numbers, Several, Term, Written, X, Y
from nms.programs.work import spend
from nms.programs.writing import write
from nms.reading.question import Question

MAX_DEGREE = 400
_LETTER = r"(?!a (?!and)[a-z])[a-z](?!\w|\s*[-+*/^(=\\])"  # Neither the article, nor the start of a formula.
_VARIABLES = re.compile(rf"(?:关于|\bin\b|with respect to)\s*((?:(?:and|{_LETTER})[\s,，、和与]*)+)", re.A)


def _poly(formula: Polynomial) -> Poly:
    return polynomial(formula.expr, variable_of(formula), MAX_DEGREE)


def _coefficient(expr: Expr, monomial: Expr, letters: tuple[Expr, ...]) -> Expr:
    terms = [term.as_independent(*letters, as_Add=False) for term in sympy.Add.make_args(expanded(expr))]
    require(all(factor.as_base_exp()[0] in (*letters, 1) for _, rest in terms for factor in sympy.Mul.make_args(rest)))
    return sympy.Add(*(multiple for multiple, rest in terms if rest == monomial))


@operation("the coefficient of {1} in {0}", cues="coefficient|系数", check=EXACT)
def coefficient(formula: Polynomial, monomial: Expression) -> Expr:
    require(all(factor.as_base_exp()[0] in formula.letters for factor in sympy.Mul.make_args(monomial.expr)))
    require(formula.expr != monomial.expr)
    return _coefficient(formula.expr, monomial.expr, monomial.letters)


@operation("the constant term of {0}", cues="constant (?:term|coeff)|independent of|常数项", check=EXACT)
def constant_term(formula: Polynomial) -> Expr:
    return _coefficient(formula.expr, sympy.S.One, (variable_of(formula),))


@operation("the leading coefficient of {0}", cues="leading|首项系数|最高次项", check=EXACT)
def leading_coefficient(formula: Polynomial) -> Expr:
    return _poly(formula).LC()


def _terms(formula: Polynomial) -> tuple[Expr, ...]:
    require(formula.expr.is_polynomial() and (opened := expanded(formula.expr)) != 0)
    return tuple(opened.as_ordered_terms())


def _coefficient_letters(formula: Polynomial) -> list[Expr]:
    """Those before t, if each stands alone as a coefficient in a sum with an x. In 5a³x² the a is a variable."""
    early, terms = [letter for letter in formula.letters if letter.name < "t"], _terms(formula)
    late = [letter for letter in formula.letters if letter not in early]
    factors = [term.as_independent(*late, as_Add=False)[0] for term in terms]
    are_bare = all(each.is_number or each in early or -each in early for each in factors)
    return early if X in late and len(terms) > 1 and are_bare else []


@operation("the degree of {0}", cues="degree|次数", check=EXACT)
def degree(formula: Polynomial, *, question: Question) -> int:
    """In the letters that the question names, or else in all together, but for the coefficients of ax²+bx+c."""
    named = _VARIABLES.search(" ".join(piece.text for piece in question.pieces))
    letters = [
        letter for letter in formula.letters if named and letter.name in re.findall(r"\b[a-z]\b", named[1], re.A)
    ]
    letters = letters or [letter for letter in formula.letters if letter not in _coefficient_letters(formula)]
    return max(sum(degree_bound(term, letter) for letter in letters) for term in _terms(formula))


@operation(
    "the nonzero coefficients of {0}", cues=r"coefficients|(?:many|number of) (?:\S+ )?terms|系数|项数", check=EXACT
)
def coefficients(formula: Polynomial) -> list[Expr]:
    return [term.as_independent(*formula.letters, as_Add=False)[0] for term in _terms(formula)]


@operation("the sum of the coefficients of {0}", cues=r"sum of (?:\w+ ){0,3}coefficients|系数之?的?和", check=EXACT)
def sum_of_coefficients(formula: Polynomial) -> Expr:
    require(formula.expr.is_polynomial())
    return tidy(substitute(formula.expr, dict.fromkeys(formula.letters, sympy.S.One)))


def _divisor(dividend: Polynomial, divisor: Polynomial) -> Poly:
    poly = _poly(divisor)
    require(poly.gen in dividend.letters and dividend.expr.is_polynomial(poly.gen) and dividend.expr != divisor.expr)
    require(not poly.is_zero, Undefined, "division by zero is undefined")
    return poly


def _multiplies_back(quotient: Term, dividend: Polynomial, divisor: Polynomial) -> bool:
    left = polynomial(dividend.expr - quotient.expr * divisor.expr, variable_of(divisor), MAX_DEGREE)
    return bool(left.degree() < _poly(divisor).degree())


@operation("the quotient of {0} by {1}", cues="quotient|divi|商|除", check=_multiplies_back)
def polynomial_quotient(dividend: Polynomial, divisor: Polynomial) -> Expr:
    bottom, most = _divisor(dividend, divisor), MAX_DEGREE if len(dividend.letters + divisor.letters) == 2 else 24
    return polynomial(dividend.expr, bottom.gen, most).quo(bottom).as_expr()


def _reduced(expr: Expr, modulus: Poly) -> Poly:
    """Powers are taken by repeated squaring, so their size does not matter."""
    if expr.is_Pow and expr.has(modulus.gen):
        base, result = _reduced(expr.base, modulus), modulus.one
        for bit in f"{int(expr.exp):b}":
            result = (result * result * base if bit == "1" else result * result).rem(modulus)
            spend(modulus.degree() ** 2)
            require(len(str(result.rep.LC())) < 300, TooLarge)
        return result
    if (expr.is_Add or expr.is_Mul) and expr.has(modulus.gen):
        return reduce(Poly.add if expr.is_Add else Poly.mul, (_reduced(part, modulus) for part in expr.args)).rem(
            modulus
        )
    return polynomial(expr, modulus.gen).rem(modulus)


def _agrees_at_roots(remainder: Term, dividend: Polynomial, divisor: Polynomial) -> bool | None:
    """With parameters at sample values, the remainder is the dividend wherever the divisor is zero."""
    letter = variable_of(divisor)
    parameters = (each for each in dividend.letters + divisor.letters if each != letter)
    values = {each: sympy.Rational(place + 9, 7) for place, each in enumerate(parameters)}
    top, bottom, rest = (substitute(each.expr, values) for each in (dividend, divisor, remainder))
    with sympy_may_refuse():
        roots = Poly(bottom, letter).sqf_part().nroots(n=60, maxsteps=200)
    return all(is_close(*(value_at(each, {letter: root}, True) for each in (top, rest))) for root in roots)


@operation("the remainder of {0} divided by {1}", cues="remainder|余[式数]", check=_agrees_at_roots)
def polynomial_remainder(dividend: Polynomial, divisor: Polynomial) -> Expr:
    modulus = _divisor(dividend, divisor)
    require(modulus.degree() <= 24 and (len(divisor.letters) == 1 or degree_bound(dividend.expr, modulus.gen) <= 24))
    return expanded(_reduced(dividend.expr, modulus).as_expr())


@operation("the greatest common factor of {0}", cues=r"(?:greatest|highest) common|gcf\b|公因式", check=EXACT)
def common_factor(terms: Numbers | Expression) -> Expr:
    """Of some terms, or of those of one polynomial."""
    terms = terms if isinstance(terms, Numbers) else Numbers(sympy.Add.make_args(terms.expr))
    require(len(terms.items) > 1)
    require(terms.letters and not terms.is_open and all(each != 0 and each.is_polynomial() for each in terms.items))
    require(all(degree_bound(each, letter) <= 24 for each in terms.items for letter in terms.letters), TooLarge)
    with sympy_may_refuse():
        return sympy.factor(sympy.gcd_list(terms.items))


@operation("the least common denominator of {0}", cues=r"common denominator|lcd\b|公分母", check=EXACT)
def common_denominator(fractions: Numbers) -> Expr:
    """In lowest terms, which is not always as they are written."""
    require(fractions.items and not fractions.is_open and all(each.is_rational_function() for each in fractions.items))
    require(all(each.is_Rational or each.free_symbols for each in fractions.items))
    with sympy_may_refuse():
        return sympy.factor(sympy.lcm_list([each.as_numer_denom()[1] for each in fractions.items]))


@operation("the discriminant of {0}", cues="discriminant|判别式", check=EXACT)
def discriminant(formula: Polynomial | Equation) -> Expr:
    is_graph = isinstance(formula, Equation) and formula.left == Y
    poly = _poly(Expression(formula.parts[1] if is_graph else formula.expr))
    require(poly.degree() == 2)
    a, b, c = poly.all_coeffs()
    return expanded(b * b - 4 * a * c)


def _has_roots(result: Term, roots: Numbers | Number) -> bool:
    return all(value_at(result.expr, {X: root}, True) == 0 for root in roots.parts)


@operation(
    "the least monic polynomial with rational coefficients and the roots {0}",
    cues="monic|minimal polynomial|(?:rational|integer) coefficients|polynomial|多项式",
    check=_has_roots,
    cost=2,
)
def minimal_polynomial(roots: Numbers | Number) -> Expr:
    require(0 < len(roots.parts) <= 8 and not roots.letters and not getattr(roots, "is_open", False))
    for root in roots.parts:
        require(root.is_algebraic and not root.has(sympy.Function, sympy.Float))
        require(math.prod(part.exp.q for part in root.atoms(sympy.Pow) if part.exp.is_Rational) <= 9, TooLarge)
    with sympy_may_refuse():
        factors = {sympy.minimal_polynomial(root, X, polys=True).monic() for root in roots.parts}
    return sympy.prod(factors).as_expr()


@operation("the terms of {0}", cues=r"the terms|各项|哪[些几]项", check=EXACT)
def terms_of(formula: Polynomial) -> list[Expr]:
    return list(_terms(formula))


@operation("term {1} of the expansion of {0}", cues=r"term of|term in|项", check=EXACT)
def term_of_expansion(formula: Expression, place: int) -> Expr:
    """In descending powers of the binomial's first term, as it is written."""
    tree = formula.tree
    require(tree and tree.content == "^" and tree.children[0].content in ("+", "-") and tree.children[1].is_integer)
    assert tree
    base, times = tree.children[0], int(tree.children[1].content)
    require(len(base.children) == 2 and 1 <= place <= times + 1 <= 200)
    first, second = (Reader(Scope()).scalar(each, {}) for each in base.children)
    require(not first.is_Add)
    second *= 1 if base.content == "+" else -1
    return math.comb(times, place - 1) * first ** (times + 1 - place) * second ** (place - 1)


@operation(
    "the quotient and remainder of {0} by {1}", cues="quotient and (?:the )?remainder|商式?[和与及]余", check=EXACT
)
def divide_with_remainder(dividend: Polynomial, divisor: Polynomial) -> Several:
    by = _divisor(dividend, divisor)
    quotient, remainder = polynomial(dividend.expr, by.gen, MAX_DEGREE).div(by)
    return Several.of(quotient=Expression(quotient.as_expr()), remainder=Expression(remainder.as_expr()))


@operation("the top of {0}", cues="numerator|remainder|分子", check=EXACT, quiet=True)
def numerator(fraction: Term) -> Expr:
    return fraction.expr.as_numer_denom()[0]


@operation("the bottom of {0}", cues="denominator|remainder|分母", check=EXACT, quiet=True)
def denominator(fraction: Term) -> Expr:
    return fraction.expr.as_numer_denom()[1]


@operation("the zeros of {0} with their multiplicities", cues="multiplicit|重数", check=EXACT)
def multiplicities(formula: Polynomial) -> Written:
    require(len(formula.letters) == 1)
    with sympy_may_refuse():
        found = sympy.roots(poly := _poly(formula), cubics=False, quartics=False)
    require(sum(found.values()) == poly.degree() > 0)
    return Written(", ".join(rf"{write(root)}\text{{ with multiplicity }}{found[root]}" for root in in_order(found)))


@operation("the possible rational zeros of {0}", cues="possible rational|rational (?:zero|root) theorem", check=EXACT)
def possible_rational_zeros(formula: Polynomial) -> Written:
    require((poly := _poly(formula)).domain.is_ZZ and 0 < abs(poly.TC() * poly.LC()) < 10**6)
    sizes = {sympy.Rational(top, bottom) for top in sympy.divisors(poly.TC()) for bottom in sympy.divisors(poly.LC())}
    return Written(", ".join(rf"\pm {write(size)}" for size in sorted(sizes)))
