"""Each kind of figure: its measures in terms of a few unknowns, and the laws that bind those."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import sympy
from sympy import Expr, cos, pi, sin, sqrt, tan

from nms.programs.registry import EXACT, operation
from nms.programs.values import Value, letters_of
from nms.topics.geometry.elimination import ANGLES

a, b, c, h, r = LENGTHS = sympy.symbols("_a _b _c _h _r", positive=True)
n, turn = sympy.symbols("_n _turn", positive=True)  # A polygon's number of sides, and a sector's degrees.
A, B, C = ANGLES
DEGREES = 180 / pi


@dataclass(frozen=True)
class Figure(Value):
    """A shape, and what is stated of it. A measure may have several values, as a triangle has three sides."""

    is_answer = False
    measures: tuple[tuple[str, tuple[Expr, ...]], ...]
    laws: tuple[Expr, ...]
    freedom: int  # How many measures fix it.
    stated: frozenset[tuple[Expr, Expr]] = frozenset()


@dataclass(frozen=True)
class Triangle(Figure):
    """One whose vertices have names."""

    corners: str = ""
    unit: Expr = DEGREES  # Its angles are given as the question gives them.


def _shape(name: str, cues: str, *laws: Expr, **measures: Any) -> Figure:
    listed = {measure: value if isinstance(value, tuple) else (value,) for measure, value in measures.items()}
    unknowns = letters_of(*laws, *chain(*listed.values()))
    figure = Figure(tuple(listed.items()), laws, len(unknowns) - len(laws[:3]))  # A triangle's other laws follow.

    @operation(name.replace("_", " "), cues=cues, check=EXACT, cost=0, quiet=True, name=name)
    def shape() -> Figure:
        return figure

    return figure


def _regular(count: Any) -> dict[str, Expr]:
    apothem = a / (2 * tan(pi / count))
    return _polygon(count) | {
        **{"side": a, "perimeter": count * a, "area": count * a * apothem / 2, "inradius": apothem},
        **{"circumradius": a / (2 * sin(pi / count)), "angle": 180 - 360 / count, "exterior_angle": 360 / count},
    }


def _polygon(count: Any) -> dict[str, Expr]:
    return {"side_count": count, "angle_sum": 180 * (count - 2), "diagonal_count": count * (count - 3) / 2}


def _triangle(area: Expr, *angles: Expr) -> dict[str, Any]:
    turns = (a, b, c), (b, c, a), (c, a, b)
    return {
        **{"side": (a, b, c), "base": a, "perimeter": a + b + c, "area": area},
        **{"inradius": 2 * area / (a + b + c), "circumradius": a * b * c / (4 * area)},
        "angle": tuple(angle * DEGREES for angle in angles),
        "height": tuple(2 * area / side for side in (a, b, c)),
        "median_length": tuple(sqrt(2 * y**2 + 2 * z**2 - x**2) / 2 for x, y, z in turns),
        "bisector_length": tuple(sqrt(y * z * (1 - x**2 / (y + z) ** 2)) for x, y, z in turns),
    }


_ROUND = {"radius": r, "diameter": 2 * r}
_BASE = _ROUND | {"perimeter": 2 * pi * r, "base_area": pi * r**2, "height": h}
_AXES = {"semi_major_axis": a, "semi_minor_axis": b, "half_focal_length": c, "eccentricity": c / a}
_AXES |= {"major_axis": 2 * a, "minor_axis": 2 * b, "focal_length": 2 * c}
_CORNERS = (a, b, c, A, B), (b, c, a, B, C), (c, a, b, C, A)
_COSINES = [y**2 + z**2 - 2 * y * z * cos(angle) - x**2 for x, y, z, angle, _ in _CORNERS]
_SINES = [x * sin(second) - y * sin(first) for x, y, _, first, second in _CORNERS]
_RIGHT = _triangle(a * b / 2, A, B) | {"leg": (a, b), "hypotenuse": c, "height": a * b / c}
_ISOSCELES = {"leg": b, "base": a, "height": h, "area": a * h / 2, "perimeter": a + 2 * b}

# fmt: off
TRIANGLE = _shape(  # A stated angle lies between two stated sides, and a stated side between two angles.
    "a_triangle", "triang|三角形", *_COSINES, *_SINES, A + B + C - pi, **_triangle(b * c * sin(A) / 2, C, B, A))
_shape("a_right_triangle", "right.{0,9}triangle|hypotenuse|legs?\\b|ladder|直角三角形|斜边", b - c * cos(A),
       a**2 + b**2 - c**2, A + B - pi / 2,
       **{name: value for name, value in _RIGHT.items() if name not in ("side", "base")})
_shape("an_isosceles_right_triangle", "isosceles,? right|right,? isosceles|等腰直角", leg=a, hypotenuse=sqrt(2) * a,
       area=a**2 / 2, perimeter=(2 + sqrt(2)) * a)
_shape("an_isosceles_triangle", "isosceles|等腰", a**2 + 4 * h**2 - 4 * b**2, **_ISOSCELES)
_shape("an_equilateral_triangle", "equilateral|等边|正三角", height=sqrt(3) * a / 2, **_regular(sympy.S(3)))
_shape("a_square", "square\\b(?! (unit|in|f|cent|met|cm|root))|squares|正方形",
       diagonal=sqrt(2) * a, **_regular(sympy.S(4)))
_shape("a_regular_hexagon", "hexagon|正六边形", **_regular(sympy.S(6)))
_shape("a_regular_polygon", "regular|正.{1,2}边形", **_regular(n))
_shape("a_polygon", "[a-z]*gon\\b|边形", **_polygon(n))
_shape("a_rectangle", "rectang|长方形|矩形", a**2 + b**2 - c**2,
       side=(a, b), diagonal=c, perimeter=2 * (a + b), area=a * b, circumradius=c / 2)
_shape("a_parallelogram", "parallelogram|平行四边形", h - b * sin(A),
       base=a, side=(a, b), height=h, angle=A * DEGREES, perimeter=2 * (a + b), area=a * h)
_shape("a_rhombus", "rhomb|菱形", b**2 + c**2 - 4 * a**2, b**2 - 2 * a**2 * (1 - cos(A)),
       side=a, diagonal=(b, c), angle=A * DEGREES, perimeter=4 * a, area=b * c / 2, inradius=b * c / (4 * a))
_shape("a_trapezoid", "trapez|梯形", base=(a, b), height=h, area=(a + b) * h / 2, median_length=(a + b) / 2)
_shape("a_circle", "circ(le|ular|umference)|dis[ck]\\b|圆", perimeter=2 * pi * r, area=pi * r**2, **_ROUND)
_shape("a_sector", "sector|arc\\b|central angle|扇形|弧|圆心角", a - pi * r * turn / 180,
       angle=turn, arc=a, perimeter=a + 2 * r, area=a * r / 2, **_ROUND)
_shape("an_ellipse", "ellipse|椭圆", b**2 + c**2 - a**2, area=pi * a * b, **_AXES)
_shape("a_hyperbola", "hyperbola|双曲线", a**2 + b**2 - c**2, **_AXES)
_shape("a_cube", "cub(e|ical)|正方体", side=a, diagonal=sqrt(3) * a, base_area=a**2, area=6 * a**2, volume=a**3,
       inradius=a / 2, circumradius=sqrt(3) * a / 2)
_shape("a_box", "box|rectangular (prism|solid)|cuboid|长方体", a**2 + b**2 + h**2 - 4 * r**2, side=(a, b, h), height=h,
       base_area=(a * b, b * h, a * h), area=2 * (a * b + b * h + a * h), volume=a * b * h, diagonal=2 * r,
       circumradius=r)
_shape("a_sphere", "spher|ball|球", area=4 * pi * r**2, volume=4 * pi * r**3 / 3, **_ROUND)
_shape("a_hemisphere", "hemispher|半球", base_area=pi * r**2, area=3 * pi * r**2, volume=2 * pi * r**3 / 3, **_ROUND)
_shape("a_cylinder", "cylind|圆柱", lateral_area=2 * pi * r * h, area=2 * pi * r * (r + h), volume=pi * r**2 * h,
       diagonal=sqrt(4 * r**2 + h**2), **_BASE)
_shape("a_cone", "cone|conical|圆锥", r**2 + h**2 - c**2,
       slant_height=c, lateral_area=pi * r * c, area=pi * r * (r + c), volume=pi * r**2 * h / 3, **_BASE)
_shape("a_square_pyramid", "pyramid|四棱锥", a**2 + 4 * h**2 - 4 * c**2, a**2 + 4 * c**2 - 4 * b**2, side=a, leg=b,
       height=h, slant_height=c, perimeter=4 * a, base_area=a**2, lateral_area=2 * a * c, area=a * (a + 2 * c),
       volume=a**2 * h / 3)
# fmt: on
