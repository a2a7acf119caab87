import json
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import nms
from nms.reading.equations.arithmetic import Number, Operation, evaluate, write_tree
from nms.reading.equations.prefix import from_prefix, to_prefix
from nms.reading.equations.solving import without_result

CASES = (Path(__file__).parents[1] / "cases" / "equations.jsonl").read_text(encoding="utf-8").splitlines()
seeded = settings(derandomize=True, max_examples=300, deadline=None)


@pytest.mark.parametrize("case", [json.loads(line) for line in CASES], ids=lambda case: case["kind"])
def test_the_cases(case):
    if case["value"] is None:
        with pytest.raises(nms.NMSError, match="Cannot solve"):
            nms.solve_equation(case["equation"])
    else:
        assert nms.solve_equation(case["equation"]) == Fraction(str(case["value"]))


@pytest.mark.parametrize(
    ("equation", "value"),
    [
        ("12 - 4", "8"),
        ("hours = 1,200 / .5", "2400"),
        ("x=0.1+0.2", "3/10"),
        ("x=2^3^2", "512"),
        ("x=2**-2+5²", "101/4"),
        ("x=(-8)^(1/3)+6.25^0.5", "1/2"),
        ("x=3--2*-1", "1"),
        ("x={[1+2]*3}(4)", "36"),
        ("x=2 1/2+1½+1((1)/(4))", "21/4"),
        ("x=2(6/3)", "4"),
        (r"$x=\frac{12-4}{2}\times 1\dfrac{1}{2}\div\left(50\%\right)$", "12"),
        ("x=(20+5)%*8", "2"),
        ("ｘ＝１．５＊２", "3"),
        ("20-x/4=15", "20"),
        ("3x+2X=50", "10"),
        ("7x+4=3(x-4)", "-4"),
        ("x-20%x=16", "20"),
        ("x*(1+3)-x/2=7", "2"),
        ("2000/(760+x)=1800/(760-x)", "40"),
        ("(x+1)/(x-1)=2", "3"),
        ("x^3=-27", "-3"),
        ("(x-2)^2=0", "2"),
    ],
)
def test_other_equations_have_their_exact_value(equation, value):
    solution = nms.solve_equation(equation)
    assert (solution, type(solution)) == (Fraction(value), Fraction)


@pytest.mark.parametrize(("equation", "value"), [("x=2^0.5", 2**0.5), ("x^3=2", 2 ** (1 / 3))])
def test_an_irrational_solution_is_a_float(equation, value):
    assert nms.solve_equation(equation) == pytest.approx(value)


@pytest.mark.parametrize(
    ("equation", "cause"),
    [
        ("x^2=4", "2 real solutions"),
        ("x*x=-1", "no real solutions"),
        ("(x^2-1)/(x-1)=2", "no real solutions"),
        ("x=x", "no single solution"),
        ("0*x=0", "no single solution"),
        ("5/x=0", "no single solution"),
        ("0/x=1", "no single solution"),
        ("x/0=0", "no single solution"),
        ("x/x=1", "every number"),
        ("3=3", "no unknown"),
        ("x=0^-1", "divides by zero"),
        ("x=(-4)^0.5", "negative"),
        ("x=0.5^99999999999", "too large"),
        ("x=(2^0.5)^99999", "too large"),
        ("((x^12)^12)^12=2", "degree"),
        ("2^x=8", "whole power"),
        ("x=1=1", "out of place"),
        ("x=4 5", "out of place"),
        ("x=(1+2]", "out of place"),
        ("x=" + "(" * 100 + "1" + ")" * 100, "nested"),
        ("x=" + "1+" * 300 + "1", "400"),
        ("x=" + "1" * 5000, "2,000"),
        ("x=__import__('os')", "Cannot solve"),
        (None, "must be text"),
    ],
)
def test_what_has_no_single_solution_is_refused_with_its_cause(equation, cause):
    with pytest.raises(nms.NMSError, match=cause):
        nms.solve_equation(equation)


@seeded
@given(st.text("0123.x+-*/^()=% y,½e", max_size=14) | st.text(max_size=10))
def test_any_text_gives_a_number_or_a_clear_error(text):
    with suppress(nms.NMSError):
        assert isinstance(nms.solve_equation(text), Fraction | float)


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("12-4=8（个）", "12-4"),
        ("x = 10/3 = 3.33 boxes", "x = 10/3 "),
        ("2-7=-5", "2-7"),
        *((line, line) for line in ["x=8", "3x+2=11", "12-4=9", "8=8-x", "4+4=8x", "12-4"]),
    ],
)
def test_a_worked_line_loses_its_result_and_an_equation_keeps_both_sides(line, kept):
    assert without_result(line) == kept


QUANTITIES = ["7", "2.5", "-3", "3/4", "20%", "7"]
LEAVES = [
    Number(Fraction(value), text)
    for value, text in [
        *zip(["7", "2.5", "-3", "3/4", "1/5"], QUANTITIES, strict=False),
        (1, "1"),
        (3, "3"),
        (20, "20"),
    ]
]
trees = st.recursive(st.sampled_from(LEAVES), lambda tree: st.builds(Operation, st.sampled_from("+-*/"), tree, tree))


def by_python(tree):
    if isinstance(tree, Number):
        return tree.value
    left, right = by_python(tree.left), by_python(tree.right)
    assume(tree.sign != "/" or right)
    return {"+": left + right, "-": left - right, "*": left * right, "/": left / (right or 1)}[tree.sign]


@seeded
@given(trees)
def test_writing_solving_and_normalising_an_expression_keep_its_value(tree):
    value, equation = by_python(tree), f"x = {write_tree(tree)}"
    assert nms.solve_equation(equation) == value
    assert evaluate(from_prefix(to_prefix(equation, QUANTITIES), QUANTITIES)) == value


@pytest.mark.parametrize(
    ("equations", "quantities", "target"),
    [
        (["x=(12-4)*3.14", "x=3.14*(12.0-4)"], "4 12", "* - n1 n0 3.14"),
        (["x=9-(2+3)", "x=9-3-2", "x+3+2=9"], "9 2 3", "- - n0 n1 n2"),
        (["x=8/(2/5)", "x=8*5/2"], "8 2 5", "/ * n0 n2 n1"),
        (["x=8*(2/5)", "x=8*2/5", "x=0.4*8"], "8 2/5", "* n0 n1"),
        (["x=6/1(1/2)"], "6 3/2", "/ n0 n1"),
        (["x=80*25%", "x=80*25*0.01", "x=25/100*80"], "80 25%", "* n0 n1"),
        (["x=5*(5+5)"], "5 5 5", "* n0 + n1 n2"),
        (["x=5*5"], "5", "* n0 n0"),
        (["3x+2x=50"], "3 2 50", "/ n2 + n0 n1"),
        (["72/x=9"], "72 9", "/ n0 n1"),
    ],
)
def test_spellings_of_one_solution_are_one_target(equations, quantities, target):
    assert {" ".join(to_prefix(equation, quantities.split())) for equation in equations} == {target}


@pytest.mark.parametrize("tokens", ["", "+ n0", "n0 n0", "+ n0 n1"])
def test_tokens_that_are_no_expression_over_the_quantities_are_refused(tokens):
    with pytest.raises(nms.NMSError):
        from_prefix(tokens.split(), ["5"])
