from fractions import Fraction

import pytest
import sympy
from sympy.abc import x, y

from nms.errors import NMSError
from nms.reading.expressions import to_sympy
from nms.reading.numerics import NoValueError, evaluate
from nms.tex.tree import parse_formula


def expression(tex):
    return to_sympy(parse_formula(tex))


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\frac{x-1}{2y}", (x - 1) / (2 * y)),
        (r"0.1\overline{6}+25\%", sympy.Rational(5, 12)),
        (r"-x^2+\sqrt[3]{y}", -(x**2) + sympy.cbrt(y)),
        (r"\sin30^\circ\cdot|x|", sympy.Abs(x) / 2),
        (r"\binom52+3!", 16),
        (r"e^{i\pi}", -1),
    ],
)
def test_a_tree_becomes_the_expression_it_writes(tex, expected):
    assert expression(tex).doit() == expected


@pytest.mark.parametrize("tex", ["2+", r"\unknown", "x=1", "5!!", r"\log(2,8)", r"\sin_2", r"\frac{+}{2}", "(1,2)"])
def test_what_cannot_be_computed_is_a_user_error(tex):
    with pytest.raises(NMSError):
        expression(tex)


@pytest.mark.parametrize(
    "tex", [r"\tan x+\sec 2", r"\log_3 x-\arctan x", r"x^{\pi}\cosh x", r"|x+2i|", r"\lceil\sqrt{99x}\rceil"]
)
def test_values_agree_with_sympy(tex):
    value = evaluate(expression(tex), {x: Fraction(7, 5)})
    assert float(value) == pytest.approx(float(expression(tex).subs(x, sympy.Rational(7, 5))), rel=1e-12)


@pytest.mark.parametrize(
    "tex",
    ["1/0", "0^0", r"\tan\frac\pi2", r"\ln0", "9^{9^9}", "(10^9)!", "e^{e^{e^9}}", r"\binom{9^{999}}{999}"],
)
def test_undefined_and_enormous_values_are_refused(tex):
    with pytest.raises(NoValueError):
        evaluate(expression(tex), {})
