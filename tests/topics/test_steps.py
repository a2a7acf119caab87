"""Worked steps: what a pupil reads, and that a wrong line is never shown."""

import pytest

from nms.programs import working
from nms.programs.program import parse_program
from nms.programs.refusals import Declined
from nms.programs.running import Run
from nms.reading.question import read_question
from nms.topics.algebra import moves


def worked(program, text):
    return list(Run(read_question(text)).result(parse_program(program), is_worked=True).steps)


CASES = [
    (
        "evaluate(#0)",
        r"Work out $2\frac13-\frac12\cdot\frac45$.",
        [
            r"write it as an improper fraction: \frac{7}{3}-\frac{1}{2}\cdot\frac{4}{5}",
            r"multiply the numerators, and the denominators: \frac{7}{3}-\frac{4}{10}",
            r"divide the top and the bottom by 2: \frac{7}{3}-\frac{2}{5}",
            r"use the common denominator 15: \frac{35}{15}-\frac{6}{15}",
            r"subtract the numerators: \frac{29}{15}",
        ],
    ),
    (
        "find(#0, facts)",
        r"Evaluate $a^2-b$ when $a=\frac23$ and $b=\frac19$.",
        [
            r"put in a=\frac{2}{3}, b=\frac{1}{9}: (\frac{2}{3})^{2}-\frac{1}{9}",
            r"work out the power: \frac{4}{9}-\frac{1}{9}",
            r"subtract the numerators: \frac{3}{9}",
            r"divide the top and the bottom by 3: \frac{1}{3}",
        ],
    ),
    (
        "simplify(#0)",
        r"Simplify $\sqrt{72x^2}$.",
        [
            r"split off the perfect powers: \sqrt{(6x)^{2}\cdot2}",
            r"take their roots: 6\cdot|x|\sqrt{2}",
            r"simplify: 6\sqrt{2}|x|",
        ],
    ),
    (
        "solve(#0)",
        "Solve $5(x-1)=2x+13$.",
        [
            "multiply out the brackets: 5x-5=2x+13",
            "subtract 2x from both sides: 3x-5=13",
            "add 5 to both sides: 3x=18",
            "divide both sides by 3: x=6",
        ],
    ),
    ("solve(#0)", "解方程$5x-7=2x+11$。", ["两边减去2x: 3x-7=11", "两边加上7: 3x=18", "两边除以3: x=6"]),
    ("solve(#0)", "Solve $-2x<6$.", ["divide both sides by -2, which turns the sign: x>-3", r"as a set: (-3,\infty)"]),
    (
        "solve(#0)",
        "Solve $x^2-x=6$.",
        [
            "bring everything to one side: x^{2}-x-6=0",
            "factor: (x-3)(x+2)=0",
            r"a product is 0 only if a factor is: x-3=0\text{ or }x+2=0",
            r"solve each: x=3\text{ or }x=-2",
        ],
    ),
    (
        "solve(#0)",
        "Solve $x^2-4x+1=0$.",
        [
            r"use the quadratic formula with a=1, b=-4, c=1: x=\frac{4\pm\sqrt{(-4)^{2}-4\cdot1\cdot1}}{2}",
            r"work out the discriminant: x=\frac{4\pm\sqrt{12}}{2}",
            r"simplify: x=2-\sqrt{3}\text{ or }x=2+\sqrt{3}",
        ],
    ),
    (
        "solve(#0)",
        r"Solve $\sqrt{x+7}=x-5$.",
        [
            "square both sides: x+7=x^{2}-10x+25",
            "bring everything to one side: x^{2}-11x+18=0",
            "factor: (x-9)(x-2)=0",
            r"a product is 0 only if a factor is: x-9=0\text{ or }x-2=0",
            r"solve each: x=9\text{ or }x=2",
            r"x=2 does not satisfy the first equation, so reject it: x\ne 2",
            "what remains: x=9",
        ],
    ),
    (
        "solve(#0)",
        r"Solve $\frac{x^2}{x-2}=\frac{4}{x-2}$.",
        [
            "multiply both sides by x-2: x^{2}=4",
            r"take the square root, with either sign: x=-2\text{ or }x=2",
            r"x=2 makes the first equation undefined, so reject it: x\ne 2",
            "what remains: x=-2",
        ],
    ),
    (
        "solve(#0)",
        "Solve $|3x-1|>5$.",
        [
            r"an absolute value is a distance from 0: 3x-1<-5\text{ or }3x-1>5",
            r"add 1 to both sides: 3x<-4\text{ or }3x>6",
            r"divide both sides by 3: x<-\frac{4}{3}\text{ or }x>2",
            r"as a set: (-\infty,-\frac{4}{3})\cup(2,\infty)",
        ],
    ),
    (
        "solve(facts)",
        r"Solve $\begin{cases}2x+3y=12\\5x-2y=11\end{cases}$.",
        [
            "call this (1): 2x+3y=12",
            "call this (2): 5x-2y=11",
            "(3) is 2 times (2) minus 5 times (1), which removes x: -19y=-38",
            "divide both sides by -19: y=2",
            "put y=2 into 2x+3y=12: 2x+3(2)=12",
            "work that out: 2x+6=12",
            "subtract 6 from both sides: 2x=6",
            "divide both sides by 2: x=3",
            "the solution: x=3, y=2",
        ],
    ),
    (
        "expand(#0)",
        "Expand $(x+3)(2x-1)$.",
        ["multiply out the brackets: 2x^{2}-x+6x-3", "collect like terms: 2x^{2}+5x-3"],
    ),
    (
        "factor(#0)",
        "Factor $2x^3-18x$.",
        [
            "take out the common factor 2x: 2x(x^{2}-9)",
            "it is a difference of squares: 2x(x^{2}-3^{2})",
            "use a²-b²=(a-b)(a+b): 2x(x-3)(x+3)",
        ],
    ),
    (
        "factor(#0)",
        "Factor $6x^2+7x-3$.",
        [
            "9 and -2 have the product -18 and the sum 7, so split the middle term: 6x^{2}+9x-2x-3",
            "take a common factor out of each pair: 3x(2x+3)-(2x+3)",
            "take out 2x+3: (2x+3)(3x-1)",
        ],
    ),
    (
        "simplify(#0)",
        r"Simplify $\frac{x^2-9}{x^2+5x+6}$.",
        [r"factor the top and the bottom: \frac{(x-3)(x+3)}{(x+2)(x+3)}", r"cancel x+3: \frac{x-3}{x+2}"],
    ),
    (
        "derivative(#0)",
        r"Differentiate $x^2\sin(3x)$.",
        [
            r"product rule: \sin{(3x)}\frac{d}{dx}(x^{2})+x^{2}\frac{d}{dx}(\sin{(3x)})",
            r"chain rule: \sin{(3x)}\frac{d}{dx}(x^{2})+x^{2}\cos{(3x)}\frac{d}{dx}(3x)",
            r"power rule: 3x^{2}\cos{(3x)}+2x\sin{(3x)}",
        ],
    ),
    (
        "evaluate(#0)",
        r"Find $\int xe^x\,dx$.",
        [
            r"integrate by parts, with u=x, dv=e^{x}\,dx: \int xe^{x}\,dx=xe^{x}-\int e^{x}\,dx",
            r"the integral of an exponential: \int e^{x}\,dx=e^{x}",
            "put it together, and add a constant: xe^{x}-e^{x}+C",
        ],
    ),
    (
        "evaluate(#0)",
        r"Find $\lim_{x\to2}\frac{x^2-4}{x-2}$.",
        [
            r"factor the top and the bottom: \lim_{x\to 2}(\frac{(x-2)(x+2)}{x-2})",
            r"cancel x-2: \lim_{x\to 2}(x+2)",
            "it is continuous there, so put in x=2: 4",
        ],
    ),
    (
        "row_reduce(#0)",
        r"Row reduce $\begin{pmatrix}2&4\\1&3\end{pmatrix}$.",
        [
            r"multiply row 1 by \frac{1}{2}: \begin{pmatrix}1&2\\1&3\end{pmatrix}",
            r"add -1 times row 1 to row 2: \begin{pmatrix}1&2\\0&1\end{pmatrix}",
            r"add -2 times row 2 to row 1: \begin{pmatrix}1&0\\0&1\end{pmatrix}",
        ],
    ),
]


@pytest.mark.parametrize(("program", "text", "lines"), CASES, ids=[text for _, text, _ in CASES])
def test_the_working_is_a_teachers(program, text, lines):
    assert worked(program, text) == lines


def test_without_a_working_the_steps_are_the_programs():
    question, program = read_question(r"Solve $2^x=32$."), parse_program("solve(#0)")
    assert worked("solve(#0)", r"Solve $2^x=32$.") == list(Run(question).result(program).steps) != []


def test_a_line_of_another_value_is_refused():
    with pytest.raises(Declined):
        working.equal_lines("2(x+1)", [working.Line("multiply out", "去括号", "2x+1")])


def test_a_slip_in_an_equations_working_leaves_the_plain_step(monkeypatch):
    monkeypatch.setitem(moves.TURNED, "<", "<")
    [step] = worked("solve(#0)", "Solve $-2x<6$.")
    assert step.endswith(r"(-3,\infty)")
