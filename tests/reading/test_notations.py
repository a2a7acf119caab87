"""Notations that a tree alone would misread, each held to the value that it stands for."""

import pytest

import nms
from nms.programs import run


@pytest.mark.parametrize(
    ("program", "text", "value"),
    [
        ("derivative(#0)", r"Differentiate $\sinh^{-1}x$.", r"\frac{1}{\sqrt{x^2+1}}"),
        ("derivative(#0)", r"Differentiate $\operatorname{sech}x$.", r"-\frac{\sinh x}{\cosh^2x}"),
        ("evaluate(#0)", r"Write $0.\overset{-}{3}$ as a fraction.", r"\frac13"),
        ("counted(#0)", r"Evaluate ${}_5C_2$.", "10"),
        ("evaluate(#0)", r"Find $(2\mathbf{i}+\mathbf{j})\cdot(\mathbf{i}-3\mathbf{j})$.", "-1"),
        ("evaluate(#0)", "Find $(2+i)(1-3i)$.", "5-5i"),
        ("solve_differential(facts)", r"Solve $y'(x)=2y(x)$, $y(0)=3$.", "y=3e^{2x}"),
        ("derivative(#0)", r"Differentiate $\cos x(1+\sin x)$.", r"\cos2x-\sin x"),
        ("solve(facts)", r"解方程组$\begin{cases}x+y=12①\\x-y=2②\end{cases}$", "x=7, y=5"),
        ("add(#0, #1)", "Write the sum of n and 4.", "n+4"),
    ],
)
def test_a_notation_has_its_value(program, text, value):
    assert nms.equivalent(value, run(program, text).answer)


@pytest.mark.parametrize("forcing", ["u(t-2)", r"\delta(t)"])
def test_a_step_or_an_impulse_is_not_taken_for_a_product(forcing):
    assert not run("solve_differential(facts)", f"Solve $x'+x={forcing}$, $x(0)=0$.").answer


def test_the_constant_of_integration_stands_last_and_alone():
    assert run("evaluate(#0)", r"Find $\int\frac{dx}{(x+3)^2}$.").answer == r"-\frac{1}{x+3}+C"
