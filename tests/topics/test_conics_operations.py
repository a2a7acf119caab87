"""Every entry of every table, against worked examples or sympy.geometry."""

import math
import random

import pytest
import sympy

import nms
from nms.topics.conics.clauses import clauses_of
from nms.topics.conics.conditions import SHAPES, roles_of
from nms.topics.conics.conic import Conic
from nms.topics.conics.exact import InexactError, number_tex
from nms.topics.conics.figures import ALONE, figures_on
from nms.topics.conics.metrics import measures_of
from nms.topics.conics.parts import parts_of
from nms.topics.conics.plane import Line
from nms.topics.conics.properties import BORDERLINES, PROPERTIES
from nms.topics.conics.reading import read_geometry
from nms.topics.conics.roots import value_or_nan
from nms.topics.conics.scenes import Scene
from nms.topics.conics.search import conic_steps


def givens(formulas):
    return read_geometry(" and ".join(f"${formula}$" for formula in formulas.split())).items


def curve(formula):
    return givens(formula)[0].value


ELLIPSE, HYPERBOLA, PARABOLA = curve("x^2/25+y^2/16=1"), curve("x^2/9-y^2/16=1"), curve("y^2=4x")
NAN = math.nan


def assert_values(measures, subject, expected):
    """Expected values are in the table's order: TeX, or a number or a point."""
    assert len(measures) == len(expected)
    for measure, value in zip(measures, expected, strict=True):
        found = measure.of(subject)
        is_right = nms.equivalent(value, measure.tex(found)) if isinstance(value, str) else False
        assert is_right or found == pytest.approx(value, nan_ok=True), measure.name


@pytest.mark.parametrize(
    ("conic", "expected"),
    [
        (ELLIPSE, ["16x^2+25y^2=400", 3 / 5, 6, 10, 8, r"(\pm3,0)", 3, -3, r"(\pm5,0)", NAN, r"x=\pm25/3", 5, 3, 32 / 5,
                   2, 8, 50 / 3, 16 / 3, 5 / 4, 3 / 4, 2 / 3, 4, r"(\pm5,0),(0,\pm4)", 16, 20, 12, r"20\pi",
                   math.acos(7 / 25)]),
        (HYPERBOLA, ["16x^2-9y^2=144", 5 / 3, 10, 6, 8, r"(\pm5,0)", 5, -5, r"(\pm3,0)", NAN, r"x=\pm9/5", 3, 5, 32 / 3,
                     2, 8, 18 / 5, 16 / 5, 3 / 4, 5 / 4, 2 / 5, r"4x\pm3y=0", "4x=3y", 4 / 3, 4, 12 / 5,
                     math.acos(7 / 25), math.acos(3 / 5), math.acos(-3 / 5), "(x-5)^2+y^2=16"]),
        (curve("x^2=-8y"), ["x^2=-8y", -2j, "y=2", NAN, 4, 2, 8, "x^2+(y+2)^2=16", "x^2+(y+2)^2=4"]),
        (curve("x^2-2x+y^2=8"), ["(x-1)^2+y^2=9", 1, 3, r"9\pi", r"6\pi"]),
    ],
)  # fmt: skip
def test_properties(conic, expected):
    assert_values(PROPERTIES[conic.kind], conic, expected)


def test_borderline_eccentricities():
    assert_values(BORDERLINES, HYPERBOLA, ["(1,5/3)", "(1,5/3]", r"(5/3,\infty)", r"[5/3,\infty)"])


ROOT_2, ROOT_5 = math.sqrt(2), math.sqrt(5)


@pytest.mark.parametrize(
    ("conic", "ends", "others", "expected"),
    [
        (PARABOLA, (), "(4,4) x=-3", [5, "x-2y+4=0", 5, 4]),
        (HYPERBOLA, (), "(0,5) y^2=20x", [5 * ROOT_2, "y=-16/5", 3, 4]),
        (PARABOLA, (4 + 4j,), "y=-2 (x-4)^2+y^2=1",
         [6, 11, 10, 3, 8, 7, 5, 5, 4 + 4j, 4, 4, 4, 4 * ROOT_2, 4 / 3, math.acos(3 / 5), 4, "x-2y+4=0", 9]),
        (ELLIPSE, (4j,), "", [5, 4j, 0, 4, 4, 4, -4 / 3, math.acos(-3 / 5), 5, 25 / 3, 25 / 3, 5 / 2, 12,
                              math.acos(7 / 25), 25]),
        (PARABOLA, (4 + 4j, 0.25 - 1j), "", [25 / 4, "4x-3y=4", 4 / 3, math.acos(3 / 5), 17 / 8 + 1.5j, 17 / 8, 3 / 2,
                                             17 / 4, 12 / 17, 5 / 2, 4 + 4j, 25 / 8, 17 / 8]),
    ],
)  # fmt: skip
def test_measures_of_a_figure(conic, ends, others, expected):
    assert_values(measures_of(len(ends), conic.kind, givens(others)), Scene(conic, {}, ends), expected)


@pytest.mark.parametrize(
    ("conic", "formula", "role"),
    [
        (ELLIPSE, "(3,16/5)", "passes through"),
        (ELLIPSE, "(-3,0)", "has a focus at"),
        (ELLIPSE, "(0,-4)", "has a vertex at"),
        (PARABOLA, "(-1,7)", "has its directrix through"),
        (HYPERBOLA, "(-6,8)", "has an asymptote through"),
        (ELLIPSE, "y=2x-6", "has a focus on"),
        (ELLIPSE, "x=-25/3", "has the directrix"),
        (ELLIPSE, "3x+5y=25", "touches"),
        (PARABOLA, "y=x+1", "touches"),
        (HYPERBOLA, "5x-3y=9", "touches"),
        (ELLIPSE, "4x+3y=12", "has a focus and a co-vertex on"),
        (HYPERBOLA, "4x+3y=0", "has an asymptote along"),
        (HYPERBOLA, "3x+4y=1", "has an asymptote perpendicular to"),
        (HYPERBOLA, "4x-3y=20", "has a focus on, and an asymptote along"),
        (ELLIPSE, "y^2=-12x", "has a focus at the focus of"),
        (ELLIPSE, "x^2/9-y^2=1", "has a focus at the vertex of"),
        (curve("y^2=-12x"), "x^2/25+y^2/16=1", "has a focus at the far focus of"),
        (curve("y^2=-20x"), "x^2/25+y^2/16=1", "has a focus at the far vertex of"),
        (curve("y^2=-12x"), "x^2/25+y^2/16=1", "shares either focus of"),
        (curve("y^2=-16x"), "x^2/4+y^2/3=1", "shares a directrix with"),
        (curve("y^2=16x"), "x^2/4+y^2/3=1", "shares the far directrix of"),
        (curve("x^2/4+y^2/3=1"), "y^2=16x", "shares a directrix with"),
        (ELLIPSE, "y^2=20x", "has a vertex at the focus of"),
        (HYPERBOLA, "y=x^2+4/9", "has an asymptote that touches"),
        (HYPERBOLA, "x^2/25+y^2/16=1", "swaps foci and vertices with"),
        (ELLIPSE, "x^2/64+y^2/100=1", "has the eccentricity of"),
        (ELLIPSE, "x^2/81-y^2/144=1/25", "has the foci and the reciprocal eccentricity of"),
        (HYPERBOLA, "y^2/32-x^2/18=1", "has the asymptotes of"),
        (ELLIPSE, "(x+3)^2+y^2=2", "has a focus at the centre of"),
        (PARABOLA, "(x-4)^2+(y-4)^2=2", "passes through the centre of"),
        (PARABOLA, "(x-2)^2+y^2=9", "has a directrix that touches"),
        (HYPERBOLA, "x^2+(y-5)^2=9", "has an asymptote that touches"),
        (HYPERBOLA, "(x-5)^2+y^2=16", "has a focus at the centre of, and touches"),
    ],
)
def test_a_role_holds_of_its_conic_and_not_of_another(conic, formula, role):
    (conditions,) = (found.conditions for found in roles_of(givens(formula)[0], conic.kind, {}) if found.name == role)
    other = conic._replace(a=conic.a * 1.1, b=conic.b * 1.2, c=conic.c * 1.3)
    assert all(condition(conic) == pytest.approx(1) for condition in conditions)
    assert all(value_or_nan(condition, other) != pytest.approx(1) for condition in conditions)


@pytest.mark.parametrize(
    ("kind", "eccentricities"),
    [("hyperbola", [ROOT_2, 5 / 3]), ("ellipse", [1 / ROOT_2, 1 / 2, math.sqrt(3) / 2, 3 / 5, (ROOT_5 - 1) / 2])],
)
def test_shapes_have_their_known_eccentricities(kind, eccentricities):
    for role, eccentricity in zip(SHAPES[kind], eccentricities, strict=True):
        assert role.conditions[0](Conic.central(kind, 1, 1, math.sqrt(abs(1 - eccentricity**2)))) == pytest.approx(1)


@pytest.mark.parametrize(
    ("conic", "other", "name", "turns", "ends"),
    [
        (ELLIPSE, "", "a point of the curve", 0.25, [4j]),
        (ELLIPSE, "", "a chord through the focus", 0.5, [-5, 5]),
        (ELLIPSE, "", "the latus rectum", 0.25, [3 + 3.2j, 3 - 3.2j]),
        (ELLIPSE, "", "a chord through the far focus", 0.25, [-3 + 3.2j, -3 - 3.2j]),
        (ELLIPSE, "", "the far latus rectum", 0.75, [-3 - 3.2j, -3 + 3.2j]),
        (ELLIPSE, "", "a chord through the centre", 0.25, [4j, -4j]),
        (PARABOLA, "", "a chord from the directrix's foot", math.atan(0.8) / math.tau, [4 + 4j, 0.25 + 1j]),
        (HYPERBOLA, "", "a point of the focus's branch", 0.5, [3]),
        (HYPERBOLA, "", "a point of the far branch", 0.5, [-3]),
        (HYPERBOLA, "", "a point of an asymptote", 0.75, [6 + 8j]),
        (HYPERBOLA, "", "a line through the focus, between the asymptotes", 0.25, [5 + 20j / 3, 5 - 20j / 3]),
        (HYPERBOLA, "", "the perpendicular from the focus, between the asymptotes", 0, [1.8 + 2.4j, (60j - 45) / 7]),
        (PARABOLA, "(4,1)", "a chord through", 0.25, [4 + 4j, 4 - 4j]),
        (PARABOLA, "(2,2)", "the chord with the midpoint", 0.25, [0, 4 + 4j]),
        (PARABOLA, "y=x", "the chord on", 0.75, [0, 4 + 4j]),
        (PARABOLA, "y=x+m", "a chord on", 0.5, [0, 4 + 4j]),
        (PARABOLA, "2", "a chord with the slope", 0.5, [0, 1 + 2j]),
        (HYPERBOLA, "x=6", "the asymptotes' segment on", 0.25, [6 + 8j, 6 - 8j]),
        (HYPERBOLA, "x^2+y^2=25", "the chord that an asymptote cuts from", 0.25, [3 + 4j, -3 - 4j]),
        (PARABOLA, "x^2+y^2=5", "the directrix's chord of", 0.25, [-1 + 2j, -1 - 2j]),
        (PARABOLA, "x^2-y^2=5", "the directrix between the asymptotes of", 0.25, [-1 + 1j, -1 - 1j]),
    ],
)
def test_figures(conic, other, name, turns, ends):
    (figure,) = (figure for figure in figures_on(conic.kind, givens(other)) if figure.name == name)
    assert list(figure.place(conic, turns)) in (pytest.approx(ends), pytest.approx(ends[::-1]))


@pytest.mark.parametrize(
    ("conic", "ends", "others", "expected"),
    [
        (HYPERBOLA, (), "(7,1)", [3, -3, 4j, -4j, 1.8 + 2.4j, 7 + 1j]),
        (ELLIPSE, (4j,), "x=9 x^2+y^2=1", [4j, 4j, 5, -5, 4j, -4j, 1.5 + 2j, -1.5 + 2j, 9 + 4j, 1j, -1j, 0]),
        (PARABOLA, (4 + 4j, 0.25 - 1j), "", [4 + 4j, 0.25 - 1j, 17 / 8 + 1.5j, -4j / 3, -1, -1 - 8j / 3, -1 + 4j, 4j]),
    ],
)
def test_parts(conic, ends, others, expected):
    parts = parts_of(ALONE._replace(size=len(ends)), conic.kind, givens(others))
    assert [part.locate(Scene(conic, {}, ends)) for part in parts] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("figure", "ends", "others", "holding"),
    [
        ("", (3 + 3.2j,), "y=1", "the point is level with the focus"),
        ("", (3j,), "", "the focal angle is right"),
        ("", (4j,), "y=x+4", "the point lies on"),
        ("", (5, 4j), "", "the chord subtends a right angle at the origin"),
        ("", (5, -3 + 3.2j), "", "the chord subtends a right angle at the far focus"),
        ("", (4j, -4j), "(0,1)", "the chord passes through"),
        ("the chord with the midpoint", (3 + 3.2j, 3 - 3.2j), "", "the chord passes through the focus"),
        ("the chord with the midpoint", (-3 + 3.2j, -3 - 3.2j), "y=x", "the chord passes through the far focus"),
        ("the chord with the midpoint", (5, 4j), "4x+5y=20", "the chord lies along"),
    ],
)
def test_only_the_true_clause_holds(figure, ends, others, holding):
    clauses = clauses_of(ALONE._replace(name=figure, size=len(ends)), "ellipse", givens(others))
    assert [clause.name for clause in clauses if abs(clause.misfit(Scene(ELLIPSE, {}, ends))) < 1e-9] == [holding]


@pytest.mark.parametrize(
    ("formulas", "expected"),
    [
        ("(1,2) (7,10)", {"distance_between": "10", "midpoint_of": "(4,6)", "slope_between": "4/3",
                          "line_through": "4x-3y+2=0", "perpendicular_bisector_of": "3x+4y=36",
                          "circle_on_the_diameter": "(x-4)^2+(y-6)^2=25"}),
        ("(0,0) (6,0) (0,8)", {"area_of_the_triangle": "24", "perimeter_of_the_triangle": "24",
                               "centroid_of": "(2,8/3)", "circle_through": "x^2+y^2=6x+8y"}),
        ("x+y=3", {"slope_of": "-1", "slope_perpendicular_to": "1", "inclination_of": r"\frac{3\pi}4",
                   "x_intercept_of": "3", "y_intercept_of": "3"}),
        ("x+y=3 y=2x", {"intersection_of": "(1,2)"}),
        ("3x+4y=1 6x+8y=22", {"distance_between_the_lines": "2"}),
        ("y=x (3,1)", {"distance_from_the_line_to_the_point": r"\sqrt2", "parallel_through_the_point": "y=x-2",
                       "perpendicular_through_the_point": "x+y=4", "reflection_of_the_point": "(1,3)",
                       "touching_circle_about_the_point": "(x-3)^2+(y-1)^2=2"}),
        ("(3,1) 2", {"line_with_the_point_and_slope": "y=2x-5",
                     "circle_with_the_centre_and_radius": "(x-3)^2+(y-1)^2=4"}),
        ("(3,1) 45°", {"line_with_the_point_and_inclination": "y=x-2"}),
    ],
)  # fmt: skip
def test_points_lines_and_circles(formulas, expected):
    text = " and ".join(f"${formula}$" for formula in formulas.split())
    found = {step.operation: step.answer for step in conic_steps(text, [])}
    for name, answer in expected.items():
        assert nms.equivalent(answer, found[f"conic_{name}"]), name


def test_an_ellipse_anywhere_agrees_with_sympy():
    ellipse = sympy.Ellipse(sympy.Point(2, -1), 3, 5)
    conic = curve("(x-2)^2/9+(y+1)^2/25=1")
    crossings = ellipse.intersection(sympy.Line((0, 1), (1, 2)))
    assert {conic.focus, conic.far_focus} == {complex(*focus) for focus in ellipse.foci}
    assert list(conic.chord(Line(1j, -1 - 1j))) == pytest.approx([complex(*point) for point in crossings])


def test_surds_are_recognised_and_other_floats_are_not():
    generator = random.Random(0)
    for _ in range(25):
        whole, factor, radicand, denominator = (
            generator.randint(*span) for span in ((-9, 9), (-5, 5), (2, 20), (1, 9))
        )
        tex = rf"\frac{{{whole}+({factor})\sqrt{{{radicand}}}}}{{{denominator}}}"
        assert nms.equivalent(tex, number_tex((whole + factor * math.sqrt(radicand)) / denominator))
    assert number_tex(math.sqrt(6) - ROOT_2) == r"\sqrt{6}-\sqrt{2}"
    for _ in range(300):
        with pytest.raises(InexactError):
            number_tex(generator.uniform(-20, 20))
