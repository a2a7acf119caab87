"""Whole problems. Each answer was worked out without the code, and must come from a textbook's program."""

import random

import pytest

import nms
from nms.programs import program_lines, program_of
from nms.programs.search import search
from nms.topics.conics.agenda import MAX_ANSWERS
from nms.topics.conics.search import conic_steps

ELLIPSE = r"$\frac{x^2}{49}+\frac{y^2}{24}=1$"
HYPERBOLA = r"$\frac{x^2}{25}-\frac{y^2}{144}=1$"
ANY_ELLIPSE = r"$\frac{x^2}{a^2}+\frac{y^2}{b^2}=1(a>b>0)$"
ANY_HYPERBOLA = r"$\frac{x^2}{a^2}-\frac{y^2}{b^2}=1(a>0,b>0)$"
MIXED = r"$\frac{x^2}{7-m}+\frac{y^2}{m+3}=1$. Find the range of $m$."
SECANT = "$y=kx+3$ and $x^2-y^2=7$. Find the range of $k$."

PROBLEMS = [
    ("What is the eccentricity of the ellipse x^2/9 + y^2/4 = 1?", r"\frac{\sqrt5}{3}", "eccentricity"),
    ("9x²+25y²=225的离心率", r"\frac45", "eccentricity"),
    ("Find the directrix of y = 3x^2.", r"y=-\frac1{12}", "directrix"),
    ("Find the centre of the circle $x^2+y^2-6x+8y=0$.", "(3,-4)", "centre"),
    ("Find the foci of $4(x-1)^2+9(y+2)^2=36$.", r"(1+\sqrt5,-2),(1-\sqrt5,-2)", "foci"),
    ("How far is (1, 7) from the line 5x + 12y = 24?", "5", "distance from the line to the point"),
    (r"$\frac{x^2}{m}+\frac{y^2}{20}=1$ has the focal length $8$. Then $m=$?", r"\{4,36\}", "focal length is"),
    (r"$\frac{x^2}{m}+\frac{y^2}{20}=1$ has the focal length $8$ and is tall.", "4", "y-axis; parameter"),
    (f"{ANY_HYPERBOLA} has the asymptote $y=7x$. Find its eccentricity.", r"5\sqrt2", "asymptote along; eccentricity"),
    (
        f"{ANY_HYPERBOLA} has the eccentricity $7$. Find its asymptotes.",
        r"y=\pm4\sqrt3x",
        "eccentricity is; asymptotes",
    ),
    (f"{ANY_HYPERBOLA} never meets $y=7x$. Find the range of $e$.", r"(1,5\sqrt2]", "this and lesser"),
    (f"The asymptotes of {ANY_HYPERBOLA} are perpendicular.", r"\sqrt2", "perpendicular; eccentricity"),
    (f"{ANY_ELLIPSE} passes through $(3,1)$ and $(0,2)$.", "x^2+3y^2=12", "through (3,1); through (0,2); equation"),
    (
        r"An ellipse has the major axis 14 and the eccentricity $\frac57$.",
        ELLIPSE,
        "axis is; eccentricity is; equation",
    ),
    (f"A hyperbola with the asymptotes of {HYPERBOLA} holds $(10,0)$.", "144x^2-25y^2=14400", "asymptotes of; through"),
    (f"A parabola's focus is the left one of {HYPERBOLA}.", "y^2=-52x", "far focus of; equation"),
    ("A parabola about an axis passes through $(3,6)$.", r"y^2=12x,x^2=\frac32y", "passes through; equation"),
    ("An ellipse has foci (±3,0) and vertices (±5,0).", r"\frac35", "a focus at; a vertex at; eccentricity"),
    (MIXED, r"(-3,2)\cup(2,7)", "makes an ellipse,"),
    (MIXED, "(-3,2)", "ellipse with foci on the x-axis"),
    (MIXED, "(2,7)", "ellipse with foci on the y-axis"),
    (MIXED, r"(-\infty,-3)\cup(7,+\infty)", "makes a hyperbola,"),
    (MIXED, r"(-\infty,-3)", "hyperbola with foci on the x-axis"),
    (MIXED, r"(7,+\infty)", "hyperbola with foci on the y-axis"),
    (MIXED, "2", "makes a circle"),
    # (1-k²)x² - 6kx - 16 = 0 has the discriminant 64 - 28k².
    (SECANT, r"(-\frac4{\sqrt7},-1)\cup(-1,1)\cup(1,\frac4{\sqrt7})", "two common points"),
    (SECANT, r"\{\pm1,\pm\frac4{\sqrt7}\}", "one common point,"),
    (SECANT, r"(-\infty,-\frac4{\sqrt7})\cup(\frac4{\sqrt7},+\infty)", "no common point"),
    (SECANT, r"(-\infty,-\frac4{\sqrt7}]\cup\{-1,1\}\cup[\frac4{\sqrt7},+\infty)", "at most"),
    (SECANT, r"[-\frac4{\sqrt7},\frac4{\sqrt7}]", "a common point"),
    (SECANT, r"\pm\frac4{\sqrt7}", "contact"),
    (SECANT, r"(-\frac4{\sqrt7},-1)", "focus's branch"),
    (SECANT, r"(1,\frac4{\sqrt7})", "far branch"),
    (SECANT, "(-1,1)", "each branch"),
    (f"$P$ is on {ELLIPSE}, and $|PF_1|=9$. Then $|PF_2|=$?", "5", "a point of the curve; such that; value"),
    (rf"{ELLIPSE}, $\angle F_1PF_2=60^\circ$. The area of $\triangle PF_1F_2$?", r"8\sqrt3", "such that; area"),
    (rf"$AB$ is a chord of {ELLIPSE} through $F_1$. The perimeter of $\triangle ABF_2$?", "28", "far focus; perimeter"),
    (rf"{ANY_ELLIPSE}, $PF_1\perp PF_2$, $3|PF_1|=4|PF_2|$. The eccentricity?", r"\frac57", "such that; eccentricity"),
    (rf"{ANY_ELLIPSE}, $|PF_1|=6|PF_2|$. The range of the eccentricity?", r"[\frac57,1)", "vertex; this and greater"),
    (r"A focal chord of $y^2=20x$ is inclined at $45^\circ$. Its length?", "40", "inclination is; length"),
    (
        r"$y^2=20x$, $\overrightarrow{AF}=4\overrightarrow{FB}$. Then $|AB|=$?",
        r"\frac{125}4",
        "through the focus; value",
    ),
    ("$M(3,m)$ is on $y^2=2px(p>0)$, at $8$ from the focus. Then $p=$?", "10", "focal radius is; value of p"),
    ("$y=x+1$ cuts a chord from $x^2+2y^2=6$. Its length?", r"\frac{8\sqrt2}3", "the chord on; length"),
    ("$(7,3)$ bisects a chord of $y^2=18x$. Its equation?", "y=3x-18", "with the midpoint; equation"),
    (
        f"{ANY_ELLIPSE}, $F(2,0)$. A focal chord has the midpoint $(1,-\\frac13)$.",
        r"\frac{2\sqrt2}3",
        "passes through the",
    ),
    ("$P$ is on $y^2=20x$, and $A(9,2)$. The least $|PA|+|PF|$?", "14", "least value"),
    ("$P$ is on $y^2=20x$, and $A(9,2)$. Where is $|PA|+|PF|$ least?", r"(\frac15,2)", "least value; at"),
    ("Which point of $y=x^2$ is nearest to $y=6x-20$?", "(3,9)", "least distance to; at"),
    (rf"$P$ is on {ELLIPSE}. The range of $\vec{{PF_1}}\cdot\vec{{PF_2}}$?", "[-1,24]", "range of"),
    (f"$P$ is on {ELLIPSE} and $Q$ on $(x-5)^2+y^2=1$. The greatest $|PQ|$?", "13", "furthest point; greatest"),
]


@pytest.fixture(scope="module")
def steps_of():
    found = {}
    return lambda text: found.get(text) or found.setdefault(text, list(conic_steps(text, [])))


@pytest.mark.parametrize(("text", "answer", "phrases"), PROBLEMS)
def test_the_intended_program_gives_the_answer(steps_of, text, answer, phrases):
    steps = steps_of(text)
    programs = {index: " ".join(program_lines(steps, index)) for index, step in enumerate(steps) if step.answer}
    intended = [index for index, lines in programs.items() if all(part in lines for part in phrases.split("; "))]
    assert any(nms.equivalent(answer, steps[index].answer) for index in intended)
    assert len(programs) <= MAX_ANSWERS


def test_a_program_rests_on_the_givens_that_it_uses():
    steps = list(search(r"The ellipse $\frac{x^2}{m}+y^2=1$ has the focal length 4."))
    last = next(index for index, step in enumerate(steps) if step.line.startswith("parameter") and step.answer == "5")
    assert [steps[index].piece for index in program_of(steps, last) if steps[index].is_given] == [1, 2]


def test_a_step_reads_as_a_line_of_working():
    steps = list(conic_steps(r"$\frac{x^2}{4}+y^2=1$", []))
    line = r"eccentricity of \frac{x^{2}}{4}+y^{2}=1, which is c/a with a=2, b=1, c=\sqrt{3}: \frac{\sqrt{3}}{2}"
    assert line in [step.line for step in steps]


def test_no_program_goes_round_by_a_second_conic_to_a_property_of_the_first():
    steps = list(conic_steps(ELLIPSE, []))
    assert sum(step.operation == "conic_eccentricity" and step.answer == r"\frac{5}{7}" for step in steps) == 1


def test_the_words_change_nothing():
    first, second = (
        list(conic_steps(text, [])) for text in ("Ellipse $x^2+my^2=1$, axis $6$", "双曲线$x^2+my^2=1$的焦距$6$")
    )
    assert first == second


def test_plain_arithmetic_has_no_geometry():
    assert not list(conic_steps("Tom has 3 apples and buys 5 more.", []))


def test_damaged_and_outsized_formulas_raise_nothing():
    generator = random.Random(0)
    pieces = [*"xyPFab=+-^_{}(),|02<", r"\frac", r"\vec", r"\angle", r"\triangle", r"\perp", r"\sqrt", r"\cdot", "x^2"]
    texts = ["$" + "".join(generator.choices(pieces, k=generator.randint(1, 9))) + "$" for _ in range(120)]
    texts += [
        "$9^{9^{9^9}}x^2+y^2=1$",
        "$((((x+y+a+b)^4)^4)^4)^4=1$",
        f"${'9' * 900}x^2=y$",
        "$x^2+y^2=-1$",
        "$x^2=y^2$",
    ]
    for text in texts:
        steps = list(conic_steps(text, []))
        assert all(argument < index for index, step in enumerate(steps) for argument in step.arguments), text
