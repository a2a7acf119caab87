"""The moves by which each kind of equation or inequality is solved by hand."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import sympy
from sympy import Expr, S, Symbol

from nms.programs.methods.bounded import expanded
from nms.programs.methods.precise import between, in_order, value_at
from nms.programs.methods.roots import real_roots
from nms.programs.refusals import only, require
from nms.programs.values import Value
from nms.programs.working import OR, Line, added, bracketed, value_of_line
from nms.programs.writing import write, write_all
from nms.topics.expressions.steps import COLLECT

TURNED = {"=": "=", "<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}


class Sides(NamedTuple):
    left: Expr
    sign: str
    right: Expr

    def tex(self) -> str:
        return linked(write(self.left), self.sign, write(self.right))

    @property
    def gap(self) -> Expr:
        return expanded(self.left - self.right)


def linked(left: str, sign: str, right: str) -> str:
    return f"{left}{sign}{' ' if sign[-1].isalpha() else ''}{right}"


def _moving(term: Expr) -> tuple[str, str]:
    if term.could_extract_minus_sign():
        return f"add {write(-term)} to both sides", f"两边加上{write(-term)}"
    return f"subtract {write(term)} from both sides", f"两边减去{write(term)}"


def _scaling(by: Expr, sign: str) -> tuple[str, str]:
    """Of dividing by something."""
    english, chinese = (
        (f"multiply both sides by {write(1 / by)}", f"两边乘{write(1 / by)}")
        if by.is_Rational and by.q > 1
        else (f"divide both sides by {write(by)}", f"两边除以{write(by)}")
    )
    return (
        (f"{english}, which turns the sign", f"{chinese}，不等号改变方向")
        if sign != "=" and by.is_negative
        else (english, chinese)
    )


def isolating(sides: Sides, unknown: Expr) -> Iterator[Line]:
    """Of sides that are linear in the unknown, which may be a root or an absolute value. Each line is equivalent."""
    left, sign, right = sides
    if right.has(unknown) and not left.has(unknown):
        left, sign, right = right, TURNED[sign], left
        yield Line("exchange the sides", "交换两边", Sides(left, sign, right).tex())
    for term in (right.as_independent(unknown, as_Add=True)[1], left.as_independent(unknown, as_Add=True)[0]):
        if term != 0 and left.has(unknown):
            left, right = expanded(left - term), expanded(right - term)
            yield Line(*_moving(term), Sides(left, sign, right).tex())
    if left.has(unknown) and (by := sympy.factor(left / unknown)) != 1:
        require(not by.has(unknown))
        turned = TURNED[sign] if by.is_negative else sign
        yield Line(
            *_scaling(by, sign),
            Sides(unknown, turned, sympy.cancel(right / by) if by.free_symbols else expanded(right / by)).tex(),
        )


def linear_lines(sides: Sides, letter: Symbol) -> Iterator[Line]:
    numbers = [term.as_coeff_Mul()[0] for side in sides[::2] for term in sympy.Add.make_args(side)]
    if (common := math.lcm(*(each.q for each in numbers))) > 1 and len(numbers) > 2:
        sides = Sides(expanded(sides.left * common), sides.sign, expanded(sides.right * common))
        yield Line(f"multiply both sides by {common}", f"两边乘{common}，化为整系数", sides.tex())
    yield from isolating(sides, letter)


def any_of(letter: Symbol, roots: list[Expr]) -> str:
    return OR.join(f"{letter}={write(root)}" for root in roots)


def polynomial_lines(sides: Sides, letter: Symbol) -> Iterator[Line]:
    poly = sympy.Poly(sides.gap, letter)
    if poly.degree() <= 1:
        yield from linear_lines(sides, letter)
        return
    roots = in_order(real_roots(poly.as_expr(), letter))
    if poly.degree() == 2 and poly.nth(1) == 0 and roots:
        yield from isolating(sides, letter**2)
        yield Line("take the square root, with either sign", "开平方", any_of(letter, roots))
        return
    poly = -poly if poly.LC() < 0 else poly
    yield Line("bring everything to one side", "移项，使右边为0", f"{write(poly.as_expr())}=0")
    if (whole := poly.clear_denoms(convert=True))[0] != 1:
        poly = whole[1]
        yield Line(f"multiply both sides by {whole[0]}", f"两边乘{whole[0]}", f"{write(poly.as_expr())}=0")
    factors = [each for each, _ in sympy.factor_list(poly.as_expr())[1]]
    if len(factors) > 1 or sympy.degree(factors[0], letter) == 1:
        product = write(sympy.factor(poly.as_expr()))
        factors.sort(key=lambda each: product.find(f"({write(each)})"))
        roots = [root for each in factors for root in in_order(real_roots(each, letter))]
        yield Line("factor", "分解因式", f"{product}=0")
        yield Line(
            "a product is 0 only if a factor is",
            "积为0，则至少有一个因式为0",
            OR.join(f"{write(each)}=0" for each in factors),
        )
        yield Line(
            "solve each" if len(factors) > 1 else "solve it",
            "分别求解" if len(factors) > 1 else "求解",
            any_of(letter, roots),
        )
        return
    require(poly.degree() == 2)
    a, b, c = poly.all_coeffs()
    gap = rf"{bracketed(b)}^{{2}}-4\cdot{bracketed(a)}\cdot{bracketed(c)}"
    require(value_of_line(gap) == poly.discriminant())
    if not roots:
        yield Line("the discriminant b²-4ac is negative", "判别式b²-4ac小于0", f"{gap}<0")
        return
    known = f"a={write(a)}, b={write(b)}, c={write(c)}"
    for inner, reasons in (
        (gap, (f"use the quadratic formula with {known}", f"用求根公式，{known}")),
        (write(poly.discriminant()), ("work out the discriminant", "算出判别式")),
    ):
        yield Line(*reasons, rf"{letter}=\frac{{{write(-b)}\pm\sqrt{{{inner}}}}}{{{write(2 * a)}}}")
    yield Line("simplify", "化简", any_of(letter, roots))


def rational_lines(sides: Sides, letter: Symbol) -> Iterator[Line]:
    terms = [sorted(side.as_ordered_terms(), key=lambda term: term.could_extract_minus_sign()) for side in sides[::2]]
    common = sympy.factor(sympy.lcm_list([term.as_numer_denom()[1] for side in terms for term in side]))
    products = [[sympy.factor(term * common) for term in side] for side in terms]
    yield Line(
        f"multiply both sides by {write(common)}", f"去分母，两边乘{write(common)}", "=".join(map(added, products))
    )
    left, right = ([each for term in side for each in expanded(term).as_ordered_terms()] for side in products)
    yield Line("multiply out the brackets", "去括号", f"{added(left)}={added(right)}")
    yield Line(*COLLECT, (cleared := Sides(sum(left), "=", sum(right))).tex())
    yield from polynomial_lines(cleared, letter)


def radical_lines(sides: Sides, letter: Symbol) -> Iterator[Line]:
    for _ in range(2):
        if roots := [each for each in sides.gap.atoms(sympy.Pow) if each.has(letter) and not each.exp.is_Integer]:
            root = max(sympy.ordered(roots), key=sides.left.has)
            require(root.exp.is_Rational and root.exp.p == 1)
            scale = sides.gap.coeff(root)
            require(scale.is_Rational)
            lone = Sides(abs(scale) * root, "=", expanded((scale * root - sides.gap) * sympy.sign(scale)))
            yield Line("get the root alone on one side", "移项，使根式单独在一边", lone.tex())
            sides = Sides(expanded(lone.left**root.exp.q), "=", expanded(lone.right**root.exp.q))
            names = (
                ("square both sides", "两边平方")
                if root.exp.q == 2
                else (f"raise both sides to the power {root.exp.q}", f"两边{root.exp.q}次方")
            )
            yield Line(*names, sides.tex())
    require(sides.gap.is_polynomial(letter))
    yield from polynomial_lines(sides, letter)


def absolute_lines(sides: Sides, letter: Symbol) -> Iterator[Line]:
    size = only(sides.gap.atoms(sympy.Abs))
    require((scale := sides.gap.coeff(size)).is_Rational and (bound := size - expanded(sides.gap / scale)).is_Rational)
    require(sympy.degree(inner := size.args[0], letter) == 1 and bound >= 0)
    yield from isolating(sides, size)
    sign = TURNED[sides.sign] if scale < 0 else sides.sign
    slope, rest = inner.diff(letter), inner.subs(letter, 0)
    stages = (
        (inner, -bound, bound, sign),
        (slope * letter, -bound - rest, bound - rest, sign),
        (letter, (-bound - rest) / slope, (bound - rest) / slope, TURNED[sign] if slope < 0 else sign),
    )
    reasons = ("an absolute value is a distance from 0", "去掉绝对值符号"), _moving(rest), _scaling(slope, sign)
    for (middle, low, high, own), reason in zip(stages, reasons, strict=True):
        if sign in ("<", r"\le"):
            reason = reason[0].replace("both sides", "every part"), reason[1].replace("两边", "各部分")
            yield Line(*reason, linked(Sides(low, own, middle).tex(), own, write(high)))
        else:
            yield Line(
                *reason, OR.join(dict.fromkeys([Sides(middle, TURNED[own], low).tex(), Sides(middle, own, high).tex()]))
            )


def by_signs(sides: Sides, letter: Symbol, result: Value) -> Iterator[Line]:
    """A polynomial or a rational inequality, from the sign of each interval."""
    gap = sympy.factor(sympy.together(sides.left - sides.right))
    yield Line("bring everything to one side, and factor", "移项并分解因式", Sides(gap, sides.sign, S.Zero).tex())
    cuts = in_order(root for part in gap.as_numer_denom() if part.has(letter) for root in real_roots(part, letter))
    signs = ", ".join("+" if value_at(gap, {letter: at}) > 0 else "-" for at in between(cuts))
    english = (
        f"it can change sign only at {write_all(cuts)}, and from left to right its signs are {signs}"
        if cuts
        else f"it is never 0, and its sign is {signs}"
    )
    yield Line(
        english,
        f"它只可能在{write_all(cuts)}处变号，从左到右的符号依次是{signs}" if cuts else f"它恒不为0，符号是{signs}",
        result.tex(),
    )
