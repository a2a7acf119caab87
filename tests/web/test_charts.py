import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.drawing.charts import chart_of
from nms.reading.question import read_question


def chart(text, answer=""):
    return chart_of(read_question(text), answer)


def in_units(found, points):
    """Back from the picture, by its own ticks."""
    scales = [
        np.polyfit([place for place, _ in ticks], [float(label.replace("−", "-")) for _, label in ticks], 1)
        for ticks in (found.x_ticks, found.y_ticks)
        if ticks
    ]
    return [np.polyval(scale, own) for scale, own in zip(scales, np.array(points, dtype=float).T, strict=False)]


def points_of(path):
    return re.findall(r"(-?[\d.]+),(-?[\d.]+)", path)


def test_a_conic_is_drawn_whole_and_to_scale():
    found = chart(r"Find the foci of $\frac{(x-30)^2}{25}+\frac{y^2}{9}=1$.")
    x, y = in_units(found, points_of(found.strokes[0].path))
    assert np.allclose((x - 30) ** 2 / 25 + y**2 / 9, 1, atol=0.02)
    assert np.allclose([x.min(), x.max(), y.min(), y.max()], [25, 35, -3, 3], atol=0.1)


def test_the_roots_are_marked_where_the_two_sides_meet():
    found = chart("Solve $x^2=x+2$.", "-1, 2")
    assert np.allclose(in_units(found, [dot[:2] for dot in found.dots]), [[-1, 2], [1, 4]], atol=0.02)
    assert not chart("Find the sum of the roots of $x^2=x+2$.", "1").dots


def test_a_curve_breaks_at_a_pole_and_nowhere_else():
    assert chart("Graph $y=1/(x-1)$.").strokes[0].path.count("M") == 2
    assert chart("Graph $y=x^3-x$.").strokes[0].path.count("M") == 1


def test_an_inequality_shades_its_side_and_dashes_a_strict_edge():
    found = chart("Graph $y>2x-1$.")
    x, y = in_units(found, points_of(found.region))
    assert (y > 2 * x - 1.05).all() and found.strokes[0].is_dashed


def test_a_number_line_shows_which_ends_belong():
    found = chart(r"Solve $1<x+2\le 5$.", "(-1,3]")
    assert np.allclose(in_units(found, [dot[:2] for dot in found.dots]), [[-1, 3]], atol=0.02)
    assert [dot.is_open for dot in found.dots] == [True, False]


@pytest.mark.parametrize("text", ["What is 2+3?", "Solve $A=bh$ for $h$.", "Solve $y'=2y$.", "Graph $x^2+y^2=-1$."])
def test_there_is_no_plot_without_a_curve(text):
    assert chart(text) is None


TERMS = st.recursive(
    st.sampled_from(["x", "y", "0", "2", "10^{400}", "i", "e", r"\pi", "a", "f(x)"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            ["({}+{})", r"\frac{{{}}}{{{}}}", "({})^{{{}}}", r"\sqrt{{{}}}{}", r"\tan({})-|{}|", "({})!{}"]
        ),
        inner,
        inner,
    ),
    max_leaves=5,
)


@given(TERMS, st.sampled_from(["=", "<", r"\ge "]), TERMS, st.sampled_from(["", "1, 2", "(0,1)", "10^{400}", "i"]))
@settings(max_examples=120, derandomize=True, deadline=None)
def test_any_relation_gives_finite_coordinates_or_no_plot(left, sign, right, answer):
    assert not re.search(r"nan|inf", repr(chart(f"Graph ${left}{sign}{right}$.", answer)))
