"""The solver seeds its own starting points, so every run gives the same results."""

import pytest

from nms.programs.program import Result, parse_program
from nms.programs.running import Run
from nms.reading.question import read_question
from nms.topics.conics.figure import NO_FIGURE
from nms.topics.conics.translation import translate

ON_ELLIPSE = r"$P$ lies on the ellipse $\frac{x^2}{81}+\frac{y^2}{32}=1$"
TO_RIGHT_FOCUS = "distance(#0, right_focus(#1))"
FROM_LEFT_FOCUS = (
    f"determine(where(lies_on(#0, #1), where(same_value(distance(#0, left_focus(#1)), #2), {TO_RIGHT_FOCUS})))"
)


def result_of(program: str, text: str) -> Result:
    return Run(read_question(text)).result(parse_program(program))


@pytest.mark.parametrize(
    ("text", "annotation", "program"),
    [
        (
            "Find the eccentricity of $x^2+7y^2=21$.",
            "G: Ellipse; Expression(G) = (x^2/21 + y^2/3 = 1) ? Eccentricity(G)",
            "eccentricity(#0)",
        ),
        (
            "Find the standard equation of the parabola whose focus is $(0,-11)$.",
            "G: Parabola; Coordinate(Focus(G)) = (0, -11) ? Expression(G)",
            "determine(where(same_point(focus(the_parabola), #0), equation_of(the_parabola)))",
        ),
        (
            "直线$y=x+m$与抛物线$y^2=44x$没有公共点，求$m$的取值范围。",
            "G: Parabola; H: Line; m: Number; Expression(H) = (y = m + x); Expression(G) = (y^2 = 44*x); "
            "NumIntersection(H, G) = 0 ? Range(m)",
            "determine(where(never_meet(#0, #1), possible_range(#2)))",
        ),
    ],
    ids=["exact constructions", "an unnamed curve", "a stated fact"],
)
def test_an_annotation_translates_to_a_program_for_determine_or_for_constructions(text, annotation, program):
    assert translate(read_question(text), annotation) == [parse_program(program)]


def test_determine_gives_an_unproved_result():
    result = result_of(FROM_LEFT_FOCUS, f"{ON_ELLIPSE}, at distance $5$ from its left focus.")
    assert (result.status, result.answer) == ("unproved", "13")


def test_determine_refuses_a_figure_that_the_facts_do_not_fix():
    result = result_of(f"determine(where(lies_on(#0, #1), {TO_RIGHT_FOCUS}))", f"{ON_ELLIPSE}.")
    assert (result.status, result.answer) == ("missing data", "")


def test_determine_refuses_an_impossible_figure():
    result = result_of(FROM_LEFT_FOCUS, f"{ON_ELLIPSE}, at distance $17$ from its left focus.")
    assert (result.status, result.answer, result.reason) == ("refused", "", NO_FIGURE)


def test_determine_refuses_a_point_that_the_figure_has_no_place_for():
    result = result_of(FROM_LEFT_FOCUS, f"{ON_ELLIPSE}, at distance $5$ from its left focus, and $A(1,2)$ is a point.")
    assert (result.status, result.answer) == ("refused", "")
