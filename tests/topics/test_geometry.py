import math
import random

import pytest
import sympy

from nms.programs.program import parse_program
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.programs.values import Number
from nms.reading.question import read_question


def result(program, text):
    return Run(read_question(text)).result(parse_program(program))


@pytest.mark.parametrize(
    ("program", "text"),
    [
        ("perimeter_of(with_side(a_triangle, #3))", "Sides 1, 2 and 5."),
        ("leg_of(with_hypotenuse(with_leg(a_right_triangle, #0), #1))", "A leg of 5 and a hypotenuse of 3."),
        ("area_of(with_radius(a_circle, #0))", "A radius of $-2$."),
        ("side_count_of(with_angle(a_regular_polygon, #0))", "Angles of 100 degrees."),
        ("complement_angle(#0)", "An angle of 100 degrees."),
        ("in_triangle(triangle(facts), #3)", r"If $a=1$, $b=5$ and $A=60^\circ$, find $c$."),
    ],
)
def test_an_impossible_figure_is_undefined(program, text):
    assert result(program, text).status == "undefined"


@pytest.mark.parametrize(
    ("program", "text"),
    [
        ("area_of(with_side(a_rectangle, #0))", "One side is 11."),
        ("volume_of(with_radius(a_cone, #0))", "The radius is 2."),
        ("in_triangle(triangle(facts), #2)", r"If $\angle A=30^\circ$ and $\angle B=45^\circ$, find $AB$."),
    ],
)
def test_a_measure_that_is_left_open_is_missing_data(program, text):
    assert result(program, text).status == "missing data"


def test_a_circle_of_radius_one_has_an_area():
    assert result("area_of(with_radius(a_circle, #0))", "The radius is 1.").answer == r"\pi"


def test_a_fact_about_a_fourth_point_is_not_dropped():
    assert not result("area_of(triangle(facts))", "$AB=3$, $BC=4$, $AC=5$, $AD=1$").answer


def test_a_numerical_solution_is_unproved():
    found = result("estimated_in_triangle(triangle(facts), #3)", r"If $a=3$, $b=5$ and $C=120^\circ$, find $c$.")
    assert (found.answer, found.status) == ("7", "unproved")


@pytest.mark.parametrize("seed", range(8))
def test_a_triangle_is_solved_as_its_coordinates_measure_it(seed):
    draw = random.Random(seed).randint
    base, x, y = draw(1, 9), draw(-9, 9), draw(1, 9)  # A is at the origin, B at (base, 0) and C at (x, y).
    text = rf"If $AB={base}$, $AC=\sqrt{{{x * x + y * y}}}$ and $BC=\sqrt{{{(x - base) ** 2 + y * y}}}$, find $\cos A$."
    run = Run(read_question(text))
    cosine, area = (
        float(run.computed(parse_program(program)).value.expr)
        for program in ("in_triangle(triangle(facts), #3)", "area_of(triangle(facts))")
    )
    assert (cosine, area) == pytest.approx((x / math.hypot(x, y), base * y / 2))


def test_a_wrong_measure_fails_its_check():
    square = Run(read_question("The perimeter is 12.")).computed(parse_program("with_perimeter(a_square, #0)")).value
    check = all_operations()["area_of"].check
    assert [check(Number(sympy.S(area)), square) for area in (9, 12)] == [True, False]


def test_an_angle_in_degrees_is_not_converted_again():
    assert result("in_degrees(supplement_angle(#0))", "An angle of 30 degrees.").answer == r"150^\circ"


def test_no_measure_is_made_up():
    question = read_question("A rectangle is 14 cm long. Find its perimeter.")
    program = parse_program("perimeter_of(with_side(with_side(a_rectangle, #0), 1))")
    assert Run(question).result(program).status == "missing data"


@pytest.mark.parametrize(
    ("program", "text", "answer"),
    [
        ("volume_of(with_height(with_radius(a_cylinder, {}), {}))", "A radius of 3 and a height of 5.", r"45\pi"),
        (
            "eccentricity_of(with_minor_axis(with_semi_major_axis(an_ellipse, {}), {}))",
            "It has semi-major axis 5 and minor axis 6.",
            r"\frac{4}{5}",
        ),
    ],
)
def test_two_named_measures_cannot_change_places(program, text, answer):
    assert result(program.format("#0", "#1"), text).answer == answer
    assert result(program.format("#1", "#0"), text).reason.startswith("the question states another")
