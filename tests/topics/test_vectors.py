import pytest
import sympy

from nms.programs.program import parse_program
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.programs.values import Matrix, Numbers, Point
from nms.reading.question import read_question

SYMMETRIC = Matrix(sympy.ImmutableMatrix([[2, 1], [1, 2]]))


def result(program, text):
    return Run(read_question(text)).result(parse_program(program))


def point(*coordinates):
    return Point(tuple(map(sympy.S, coordinates)))


@pytest.mark.parametrize(
    ("program", "text"),
    [
        ("determinant(#0)", r"$\begin{pmatrix}1&2&3\\2&4&5\end{pmatrix}$"),
        ("unit_vector(#0)", "$(0,0)$"),
        ("projection(#0, #1)", "$(1,2)$ onto $(0,0)$"),
        ("to_polar(#0)", "$(0,0)$"),
    ],
)
def test_what_has_no_value_is_undefined(program, text):
    assert result(program, text).status == "undefined"


@pytest.mark.parametrize(
    ("program", "text"),
    [
        ("plane_containing(line_joining(#0, #1), #2)", "$(0,0,0)$, $(1,1,1)$ and $(2,2,2)$"),
        ("meeting_point(#0, #1)", "$(t,0,0)$ and $(0,s,1)$"),
        ("projection_matrix(#0)", "$x+y+z=1$"),
        ("dot_product(#0, #1)", "$(1,2)$ and $(1,2,3)$"),
    ],
)
def test_givens_that_fix_no_result_are_refused(program, text):
    assert result(program, text).status == "refused"


def test_skew_lines_are_as_far_apart_as_their_parallel_planes():
    assert result("distance_in_space(#0, #1)", "$(t,2t,0)$ and $(s,5,3)$").answer == "3"


def test_a_line_meets_a_plane_at_the_complement_of_its_angle_with_the_normal():
    assert result("cosine_between(#0, #1)", "$(3t,0,4t)$ and $z=7$").answer == r"\frac{3}{5}"


@pytest.mark.parametrize(
    ("name", "wrong", "argument"),
    [
        ("matrix_inverse", SYMMETRIC, SYMMETRIC),
        ("eigenvalues", Numbers((sympy.S(3),)), SYMMETRIC),
        ("to_polar", point(2, sympy.pi / 2), point(0, -2)),
        ("to_spherical", point(2, 0, 0), point(2, 0, 0)),
    ],
)
def test_a_wrong_result_fails_its_check(name, wrong, argument):
    assert all_operations()[name].check(wrong, argument) is False


def test_lengths_alone_do_not_fix_a_dot_product():
    text = r"If $|\vec a|=2$ and $|\vec b|=3$, find $\vec a\cdot\vec b$."
    assert result("vector_value(vector_facts, #2)", text).status == "missing data"


def test_a_matrix_of_unstated_size_gives_only_a_guess():
    text = r"If $\det\mathbf{A}=3$, find $\det(2\mathbf{A})$."
    assert result("vector_value(vector_facts, #1)", text).status == "unproved"
