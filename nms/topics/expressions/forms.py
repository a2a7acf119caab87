"""Evaluating a formula, and writing it in another form."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from itertools import combinations, islice, product
from typing import Any, TypeVar

import sympy
from sympy import Expr, Mul, Symbol

from nms.programs.claims import Equation
from nms.programs.conversions import value_of
from nms.programs.givens.calculus import derivative_in
from nms.programs.givens.scope import Scope, variables_in
from nms.programs.givens.terms import Reader
from nms.programs.givens.unknowns import unknown_calls
from nms.programs.methods import bounded
from nms.programs.methods.bounded import cancelled, degree_bound, expanded, polynomial
from nms.programs.methods.exact import recognise, tidy
from nms.programs.methods.floats import as_function
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import holds
from nms.programs.methods.roots import TRIGONOMETRIC
from nms.programs.methods.samples import agree
from nms.programs.refusals import MissingData, TooLarge, Undefined, require, sympy_may_refuse
from nms.programs.registry import EXACT, Worked, operation
from nms.programs.values import Expression, Function, Matrix, Region, Term, Value, Written
from nms.programs.work import attempt, note_unproved
from nms.programs.writing import write
from nms.tex.writer import to_tex

_F = TypeVar("_F", bound=Callable[..., Any])


def _is_same(result: Value, formula: Value) -> bool | None:
    verdicts = [agree(*pair, formula.conditions) for pair in zip(formula.parts, result.parts, strict=True)]
    return None if None in verdicts else all(verdicts)


def _rewriting(phrase: str, cues: str = "") -> Callable[[_F], _F]:
    """Register a change of form. The result keeps the formula's domain, whatever cancels."""

    def register(function: _F) -> _F:
        @wraps(function)
        def rewrite(formula: Value) -> Worked:
            returned = function(formula)
            result, action = returned if isinstance(returned, Worked) else (returned, "")
            return Worked(replace(value_of(result), conditions=formula.conditions), action)

        operation(phrase, cues=cues, check=_is_same)(rewrite)
        return function

    return register


@_rewriting("the value of {0}")
def evaluate(formula: Term | Matrix | Region) -> Expr | sympy.MatrixBase | sympy.Set | Worked:
    """A result may keep letters only if there was something to work out: a call, a sum, a derivative or a limit."""
    if formula.letters and (tree := formula.tree):
        is_worked = set(variables_in(tree)) != set(map(str, formula.letters)) or not isinstance(formula, Term)
        is_worked |= any(node.content in (r"\lim", r"\int", "vmatrix") for node in tree.walk())
        require(is_worked and not isinstance(formula, Region) and not unknown_calls(*formula.parts), MissingData)
        if isinstance(formula, Term) and any(node.content == r"\int" or derivative_in(node) for node in tree.walk()):
            return formula.expr  # One fraction would bury the constant of integration.
    if isinstance(formula, Matrix) and len(formula.parts) == 1:
        return tidy(formula.parts[0])
    if not isinstance(formula, Term):
        return formula.members if isinstance(formula, Region) else formula.entries.applyfunc(tidy)
    if (tree := formula.tree) and tree.content in (r"\frac", "/") and all(side.is_integer for side in tree.children):
        top, bottom = (int(side.content) for side in tree.children)
        if (common := math.gcd(top, bottom)) > 1:
            return Worked(formula.expr, f"divide the top and bottom of {top}/{bottom} by {common}")
    return tidy(formula.expr)


@_rewriting(
    "{0} simplified",
    r"simpl|reduc|cancel|lowest terms|combin|like terms|express|rewrite|perform|(?:add|subtract|multiply|divide)\b"
    r"|find the (?:sum|difference|product|quotient)[:.]|化简|约分|最简|计算",
)
def simplify(formula: Term) -> Expr | Worked:
    expr = formula.expr
    if expr.is_number:
        return evaluate(formula)
    if expr.is_rational_function():
        return Worked(cancelled(expr), _cancelling(expr))
    if expr.has(TRIGONOMETRIC):
        return _simple_multiple(expr)
    if expr.has(sympy.Function):
        note_unproved()  # It is equal, but may not be the simplest.
    elif formula.tree and formula.tree.content == r"\frac" and _is_sum_with_roots(expr.as_numer_denom()[1]):
        return _by_conjugate(*expr.as_numer_denom())
    return _real_roots_taken(formula)


def _is_sum_with_roots(expr: Expr) -> bool:
    return bool(expr.is_Add and len(expr.args) == 2) and {
        each.exp.q for each in filter(_is_root, expr.atoms(sympy.Pow))
    } == {2}


def _by_conjugate(top: Expr, bottom: Expr) -> Expr:
    conjugate = sympy.Add(*(sign * term for sign, term in zip((1, -1), bottom.as_ordered_terms(), strict=True)))
    ratio = sympy.factor_terms(sympy.cancel(top / expanded(bottom * conjugate)) * conjugate)
    above, below = ratio.as_numer_denom()
    terms = [_under_one_root(term, (), True, set()) for term in sympy.Add.make_args(expanded(above))]
    above = sympy.Add(*terms, evaluate=False)
    return above if below == 1 else Mul(above, sympy.Pow(below, -1, evaluate=False), evaluate=False)


def _cancelling(expr: Expr) -> str:
    """The working for one small fraction whose top and bottom share a factor."""
    parts = expr.as_numer_denom()
    if expr.is_Add or parts[1].is_number or expr.has(sympy.Float, sympy.I) or sympy.count_ops(expr) > 20:
        return ""
    top, bottom, common = (write(sympy.factor(part)) for part in (*parts, sympy.gcd(*parts)))
    return "" if common == "1" else rf"factor the fraction as \frac{{{top}}}{{{bottom}}} and cancel {common}"


def _simple_multiple(expr: Expr) -> Expr:
    """The constant, or the multiple of a power of one trigonometric function, that has the expression's values."""
    letters = tuple(sorted(expr.free_symbols, key=str))
    points = [[0.31 + 0.13 * step + 0.07 * place for place in range(len(letters))] for step in range(4)]
    values = [as_function(expr, letters)(point) for point in points]
    ratios = {"sin": (1, 0), "cos": (0, 1), "tan": (1, -1), "cot": (-1, 1), "sec": (0, -1), "csc": (-1, 0)}
    for exponent, name, rate in product((0, 1, 2), ratios, (1, 2, 3, 4, 0.5)):
        shapes = [math.sin(rate * x) ** ratios[name][0] * math.cos(rate * x) ** ratios[name][1] for x, *_ in points]
        first, *others = (value / shape**exponent for value, shape in zip(values, shapes, strict=True))
        if all(abs(other - first) < 1e-10 for other in others) and (multiple := recognise(first)) is not None:
            return multiple * getattr(sympy, name)(sympy.Rational(rate) * letters[0]) ** exponent
    note_unproved()
    with attempt(3_000), sympy_may_refuse():
        return sympy.trigsimp(expr)
    return expr


def _real_roots_taken(formula: Term) -> Expr:
    """Simplify as if the letters were positive, and then restore the fewest absolute values that make it true."""
    twins = {letter: Symbol(letter.name, positive=True) for letter in formula.letters}
    expr = formula.expr.replace(
        _is_root, lambda root: _factored(root.base) ** root.exp if root.base.has(sympy.Add) else root
    )
    expr = bounded.substitute(expr, twins)
    expr = tidy(sympy.expand_power_exp(expr)) if expr.is_Add or expr.has(sympy.Add) else expr
    expr = sympy.powsimp(expr, combine="exp").xreplace({twin: letter for letter, twin in twins.items()})
    in_roots = not formula.tree or any(node.content == r"\sqrt" for node in formula.tree.walk())
    indices = {root.exp.q for root in formula.expr.atoms(sympy.Pow) if _is_root(root) and root.free_symbols}
    subsets = (subset for size in range(len(twins) + 1) for subset in combinations(twins, size))
    for subset, written in product(islice(subsets, 8), (set(), indices) if indices - {2} else (set(),)):
        result = sympy.Add(*(_under_one_root(term, subset, in_roots, written) for term in sympy.Add.make_args(expr)))
        if agree(formula.expr, result, formula.conditions):
            return result
    note_unproved()
    return formula.expr


def _is_root(part: Expr) -> bool:
    return bool(part.is_Pow and part.exp.is_Rational and not part.exp.is_Integer)


def _under_one_root(term: Expr, unsigned: tuple[Symbol, ...], in_roots: bool, written: set[int]) -> Expr:
    r"""`\sqrt{2}x^{3/2}` as `x\sqrt{2x}`, with the absolute values of some letters before the root."""
    outside, inside = sympy.S.One, defaultdict(list)
    indices = {factor.exp.q for factor in Mul.make_args(term) if _is_root(factor)} | {*written}
    for factor in Mul.make_args(term):
        if in_roots and _is_root(factor):
            whole, rest = divmod(factor.exp.p, factor.exp.q)
            index = max(each for each in indices if each % factor.exp.q == 0)
            inside[index].append(factor.base ** (rest * index // factor.exp.q))
            factor = factor.base**whole
        outside *= factor.xreplace({letter: sympy.Abs(letter) for letter in unsigned})
    roots = [sympy.Pow(Mul(*parts), sympy.Rational(1, index), evaluate=False) for index, parts in inside.items()]
    return Mul(*(part for part in Mul.make_args(outside) if part != 1), *roots, evaluate=False) if roots else outside


@_rewriting("{0} multiplied out", "expan|multipl|product|distribut|bracket|parenthes|standard form|展开|去括号")
def expand(formula: Expression) -> Expr:
    return expanded(formula.expr)


def _factored(expr: Expr) -> Expr:
    most = 70 if len(expr.free_symbols) == 1 else 24
    require(len(expr.free_symbols) <= 6, TooLarge)
    require(all(degree_bound(expr, letter) <= most for letter in expr.free_symbols), TooLarge)
    with sympy_may_refuse():
        return sympy.factor(cancelled(expr))


class Prime(Expression):
    """A polynomial that has no factors."""

    def tex(self) -> str:
        return r"\text{prime}"


@_rewriting("{0} factored", "factor|as a product|分解")
def factor(formula: Expression) -> Expr | Prime:
    factored = _factored(formula.expr)
    return Prime(factored) if factored.is_Add and factored.is_polynomial() else factored


@_rewriting("{0} with the square completed", r"complet\w+ (?:the )?square|(?:vertex|standard) form|配方|顶点式")
def complete_square(formula: Function | Expression) -> Expr:
    poly = polynomial(formula.expr, letter := variable_of(formula))
    require(poly.degree() == 2)
    a, b, c = poly.all_coeffs()
    return a * (letter + tidy(b / (2 * a))) ** 2 + tidy(c - b * b / (4 * a))


@operation("{0} made up to a perfect square", cues="perfect square trinomial|binomial square", check=EXACT)
def perfect_square(formula: Expression) -> Expr:
    poly = polynomial(formula.expr, letter := variable_of(formula))
    require(poly.degree() == 2 and poly.LC() == 1 and poly.TC() == 0)
    return (letter + poly.nth(1) / 2) ** 2


@operation("{0} with rational exponents", cues="(?:rational|fractional) (?:exponent|power|ind)|分数指数", check=EXACT)
def as_power(formula: Expression) -> Written:
    require(any(_is_root(part) for part in formula.expr.atoms(sympy.Pow)))
    if (tree := formula.tree) and tree.attribute == "root" and tree.children[-1].content == r"\cdot":
        *index, radicand = tree.children  # A product stays whole.
        if not any(node.content == "^" for node in radicand.walk()):
            base = write(Reader(Scope()).scalar(radicand, {}))
            return Written(rf"({base})^{{\frac{{1}}{{{to_tex(index[0]) if index else 2}}}}}")
    power = sympy.powdenest(formula.expr, force=True)
    return Written(write(power if agree(formula.expr, power, formula.conditions) else formula.expr, with_roots=False))


@_rewriting("{0} divided out", "divi|quotient|除")
def divide_out(formula: Expression) -> Expr:
    """The quotient, and the remainder over the divisor."""
    top, bottom = formula.expr.as_numer_denom()
    require(len(formula.letters) == 1 and bottom.free_symbols)
    quotient, remainder = polynomial(top, *formula.letters).div(polynomial(bottom, *formula.letters))
    return quotient.as_expr() + remainder.as_expr() / bottom


@_rewriting("{0} in partial fractions", "partial fraction|decompos|部分分式")
def partial_fractions(formula: Expression) -> Expr:
    require(len(formula.letters) == 1 and formula.expr.is_rational_function() and not formula.expr.is_polynomial())
    require(degree_bound(formula.expr, *formula.letters) <= 16, TooLarge)
    with sympy_may_refuse():
        return sympy.apart(formula.expr)


@_rewriting("{0} as one fraction", r"(?:single|one) (?:\w+ )?(?:fraction|quotient)|common denom|通分")
def one_fraction(formula: Expression) -> Expr:
    top, bottom = cancelled(formula.expr).as_numer_denom()
    return (
        Mul(top, sympy.Pow(bottom, -1, evaluate=False), evaluate=False)
        if top.is_Add and bottom.is_Integer and bottom != 1
        else top / bottom
    )


@_rewriting("{0} with a rational denominator", "rationali[sz]|rational denominator|有理化")
def rationalise(formula: Term) -> Expr:
    top, bottom = (tidy(formula.expr) if formula.expr.is_number else formula.expr).as_numer_denom()
    roots = [part for part in bottom.atoms(sympy.Pow) if _is_root(part)]
    require(math.prod(root.exp.q for root in roots) <= 9, TooLarge)
    if not bottom.is_Add and formula.letters:
        return _real_roots_taken(formula)
    with sympy_may_refuse():
        if bottom.is_number and roots:  # Its minimal polynomial gives its reciprocal as a polynomial in itself.
            *others, last = sympy.minimal_polynomial(bottom, polys=True).all_coeffs()
            return expanded(-top * sum(each * bottom**power for power, each in enumerate(others[::-1])) / last)
        return sympy.radsimp(top / bottom)


@operation(
    "{0} at {1}",
    cues=r"at\b|when|substitut|plug|put\b|evaluate|value of \$ (?:for|if)|output|代入|当|时|处",
    check=EXACT,
)
def substitute(formula: Function | Expression, value: Term | Equation) -> Expr:
    """The value goes in for the variable, or with an equation such as `x=3` for the letter that it names."""
    if isinstance(value, Equation):
        require(value.left in formula.letters and not value.right.has(value.left))
        letter, place = value.left, value.right
    else:
        letter, place = variable_of(formula), value.expr
        require(place != letter and letter not in unknown_calls(letter))
    for condition in formula.conditions:
        if place.is_number and condition.letters == (letter,):
            reason = f"it is undefined at {letter}={write(place)}"
            require(holds(condition, {letter: place}, place.has(sympy.I)), Undefined, reason)
    return tidy(bounded.substitute(formula.expr, {letter: place}))
