"""The working for factoring: a common factor first, and then a pattern or a grouping."""

from collections.abc import Iterator

import sympy
from sympy import Expr

from nms.programs.methods.bounded import expanded
from nms.programs.refusals import Declined, require
from nms.programs.values import Expression, Value
from nms.programs.working import Line, added, equal_lines, shown, value_of_line, working
from nms.programs.writing import write
from nms.topics.arithmetic.operations import tree_of


def _root(term: Expr, index: int) -> Expr | None:
    """Of a monomial that is a perfect power."""
    number, rest = term.as_coeff_Mul()
    root = sympy.real_root(number, index) * sympy.Mul(
        *(base ** (times / sympy.S(index)) for base, times in rest.as_powers_dict().items() if base != 1)
    )
    return (
        root
        if root.as_coeff_Mul()[0].is_Rational and root.is_polynomial() and root**index == term and not root.has(sympy.I)
        else None
    )


def _raised(base: Expr, index: int) -> str:
    return f"{write(base) if base.is_Atom and not base.could_extract_minus_sign() else f'({write(base)})'}^{{{index}}}"


def _two_terms(first: Expr, second: Expr) -> Iterator[Line]:
    first, second = (second, first) if first.could_extract_minus_sign() else (first, second)
    if (a := _root(first, 2)) and (b := _root(-second, 2)):
        yield Line("it is a difference of squares", "这是平方差", f"{_raised(a, 2)}-{_raised(b, 2)}")
        yield Line("use a²-b²=(a-b)(a+b)", "用平方差公式", f"({added([a, -b])})({added([a, b])})")
    elif (a := _root(first, 3)) and (b := _root(second, 3)):
        sign, other, kind, chinese = (
            ("-", "+", "difference", "差") if b.could_extract_minus_sign() else ("+", "-", "sum", "和")
        )
        yield Line(
            f"it is a {kind} of cubes",
            f"这是立方{chinese}",
            f"{_raised(a, 3)}{sign}{_raised(-b if sign == '-' else b, 3)}",
        )
        factors = f"({added([a, b])})({added([a * a, -a * b, b * b])})"
        yield Line(f"use a³{sign}b³=(a{sign}b)(a²{other}ab+b²)", f"用立方{chinese}公式", factors)
    else:
        raise Declined


def _in_pairs(terms: list[Expr]) -> Iterator[Line]:
    for pairs in ((terms[:2], terms[2:]), (terms[::2], terms[1::2])):
        commons = [sympy.gcd(*pair) * (-1 if pair[0].could_extract_minus_sign() else 1) for pair in pairs]
        inner = [expanded(sum(pair) / common) for pair, common in zip(pairs, commons, strict=True)]
        if inner[0] == inner[1]:
            shared = f"({write(inner[0])})"
            fronts = ({1: "", -1: "-"}.get(each, write(each)) for each in commons)
            yield Line(
                "take a common factor out of each pair", "分组提取公因式", added(front + shared for front in fronts)
            )
            yield Line(f"take out {write(inner[0])}", f"提取公因式{write(inner[0])}", f"{shared}({added(commons)})")
            return
    raise Declined


def _three_terms(first: Expr, middle: Expr, last: Expr) -> Iterator[Line]:
    (a, _), (b, letters), (c, _) = (term.as_coeff_Mul() for term in (first, middle, last))
    require(first * last == a * c * letters**2 and (gap := sympy.sqrt(b * b - 4 * a * c)).is_Rational)
    one, other = (b + gap) / 2, (b - gap) / 2
    if gap == 0 and (left := _root(first, 2)):
        yield Line(
            "it is a perfect square, a²±2ab+b²=(a±b)²", "用完全平方公式", f"({added([left, middle / left / 2])})^{{2}}"
        )
        return
    numbers = f"{write(one)} and {write(other)} have the product {write(a * c)} and the sum {write(b)}"
    chinese = f"{write(one)}与{write(other)}的积是{write(a * c)}，和是{write(b)}"
    if a == 1 and (left := _root(first, 2)):
        yield Line(numbers, chinese, "".join(f"({added([left, each * letters / left])})" for each in (one, other)))
    else:
        terms = [first, one * letters, other * letters, last]
        yield Line(f"{numbers}, so split the middle term", f"{chinese}，据此拆开中间项", added(terms))
        yield from _in_pairs(terms)


def _lines(expr: Expr) -> Iterator[Line]:
    terms = expr.as_ordered_terms(order="grlex")
    common = sympy.gcd_list(terms) * (-1 if terms[0].could_extract_minus_sign() and len(terms) > 2 else 1)
    terms, front = [term / common for term in terms], {1: "", -1: "-"}.get(common, write(common))
    if front:
        yield Line(
            f"take out the common factor {write(common)}", f"提取公因式{write(common)}", f"{front}({added(terms)})"
        )
    if not sympy.factor(sum(terms)).is_Add:
        require(2 <= len(terms) <= 4)
        for line in (_two_terms, _three_terms, lambda *four: _in_pairs(list(four)))[len(terms) - 2](*terms):
            is_product = (
                line.tex.startswith("(")
                and line.tex.endswith((")", ")^{2}"))
                and ")-(" not in line.tex
                and ")+(" not in line.tex
            )
            yield line._replace(tex=front + (line.tex if is_product or not front else f"({line.tex})"))


@working("factor")
def _factoring(result: Value, formula: Expression) -> list[Line]:
    require(formula.expr.is_polynomial() and not result.parts[0].is_Add)
    lines = (
        []
        if formula.expr == (opened := expanded(formula.expr))
        else [Line("multiply out and collect", "展开并整理", write(opened))]
    )
    lines += _lines(opened)
    require(lines)
    brackets = value_of_line(lines[-1].tex).atoms(sympy.Add)
    if any(not sympy.factor(each).is_Add and each.as_content_primitive()[0] == 1 for each in brackets):
        lines.append(Line("factor again where that is possible", "继续分解到不能再分解", result.tex()))
    return equal_lines(shown(tree_of(formula)), lines)
