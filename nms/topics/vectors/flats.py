"""Points, lines and planes, each as a point and the directions from it."""

from dataclasses import dataclass

import sympy
from sympy import Expr, MatrixBase

from nms.programs.claims import Equation, System
from nms.programs.conversions import conversion
from nms.programs.methods.exact import tidy
from nms.programs.refusals import Undefined, only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Listed, Matrix, Number, Point, Value
from nms.programs.work import remembered
from nms.topics.vectors.products import columns, length, unit, vanishes

AXES, _PARAMETERS = sympy.symbols("x y z"), sympy.symbols("s t u")
_PROJECT, _REFLECT, _PLANE = "proj|component|投影", "reflect|mirror|symmetric|对称|反射", "plane|平面"


@dataclass(frozen=True)
class Flat(Value):
    is_answer = False
    point: MatrixBase
    directions: tuple[MatrixBase, ...] = ()

    @property
    def projector(self) -> MatrixBase:
        """The matrix that keeps what a vector has in its directions."""
        return _projector(self.point.rows, *self.directions)

    @property
    def normals(self) -> list[MatrixBase]:
        return list((sympy.eye(self.point.rows) - self.projector).columnspace())

    def offset(self, point: MatrixBase) -> MatrixBase:
        """The shortest vector from it to a point."""
        require(point.shape == self.point.shape)
        return (point - self.point - self.projector * (point - self.point)).applyfunc(tidy)

    def tex(self) -> str:
        steps = (f"+t_{index}{Matrix(each).tex()}" for index, each in enumerate(self.directions, 1))
        return Matrix(self.point).tex() + "".join(steps)


@remembered
def _projector(size: int, *directions: MatrixBase) -> MatrixBase:
    projector = sympy.ImmutableMatrix.zeros(size)
    for direction in directions:
        require(direction.rows == size)
        if not vanishes(rest := direction - projector * direction):
            projector = (projector + rest * rest.T / rest.dot(rest)).applyfunc(tidy)
    return projector


@conversion
def _traced_out(vector: Matrix) -> Flat:
    """A vector's letters are parameters."""
    column = only(columns(vector))
    directions = tuple(column.diff(letter) for letter in vector.letters)
    require(not any(each.free_symbols for each in directions) and not column.has(sympy.I))
    return Flat(column.xreplace(dict.fromkeys(vector.letters, sympy.S.Zero)), directions)


@conversion
def _solution_set(system: System) -> Flat:
    require(all(isinstance(each, Equation) for each in system.relations) and {*system.letters} <= {*AXES, *_PARAMETERS})
    axes = AXES if AXES[2] in system.letters else AXES[:2]
    forms = [each.expr for each in system.relations]
    require(system.letters and all(form.diff(axis).is_real for form in forms for axis in axes))
    with sympy_may_refuse():
        solutions = sympy.linsolve(forms, axes)
    return _traced_out(Matrix(sympy.ImmutableMatrix(only(solutions))))


def _extended(flat: Flat) -> Flat:
    """Where a direction is wanted, a vector stands for its line through the origin."""
    require(flat.directions or not vanishes(flat.point), Undefined, "the zero vector has no direction")
    return flat if flat.directions else Flat(0 * flat.point, (flat.point,))


@operation("the line through {0} and {1}", cues="line|直线", check=EXACT, symmetric=True, quiet=True)
def line_joining(first: Flat, second: Flat) -> Flat:
    require(not first.directions and not second.directions and first.point.shape == second.point.shape)
    return Flat(first.point, _extended(Flat(second.point - first.point)).directions)


def _holds(plane: Equation, *flats: Flat) -> bool:
    points = [flat.point + step for flat in flats for step in (0 * flat.point, *flat.directions)]
    return vanishes(plane.expr.subs(zip(AXES, point, strict=False)) for point in points)


@operation("the equation of {0}", cues=f"equation|{_PLANE}|方程", check=_holds)
def flat_equation(flat: Flat) -> Equation:
    require(
        flat.point.rows <= len(AXES)
        and not flat.point.has(*AXES)
        and not any(each.has(*AXES) for each in flat.directions)
    )
    form = only(flat.normals).dot(sympy.Matrix(AXES[: flat.point.rows]) - flat.point).expand().primitive()[1]
    return Equation(form * sympy.sign(sympy.LC(form, *AXES)), sympy.S.Zero)


@operation("the plane through {0} and {1}", cues=_PLANE, check=_holds, symmetric=True)
def plane_containing(first: Flat, second: Flat) -> Equation:
    require(first.point.rows == second.point.rows == 3)
    return flat_equation(Flat(first.point, (second.point - first.point, *first.directions, *second.directions)))


@operation("the plane through {0} normal to {1}", cues="normal|perpendicular|法向量|垂直", check=EXACT, quiet=True)
def normal_plane(point: Flat, normal: Flat) -> Flat:
    require(not point.directions and point.point.shape == normal.point.shape)
    return Flat(point.point, tuple(_extended(normal).normals))


@operation("the parallel to {1} through {0}", cues="parallel|direction|平行", check=EXACT, quiet=True)
def parallel_flat(point: Flat, flat: Flat) -> Flat:
    require(not point.directions and point.point.shape == flat.point.shape)
    return Flat(point.point, _extended(flat).directions)


@operation("the distance between {0} and {1}", cues="distance|how far|距离", check=EXACT, symmetric=True)
def distance_in_space(first: Flat, second: Flat) -> Expr:
    return length(Flat(first.point, first.directions + second.directions).offset(second.point))


def _lies_on(point: Point, *flats: Flat) -> bool:
    return all(vanishes(flat.offset(sympy.Matrix(point.parts))) for flat in flats)


@operation("the point where {0} meets {1}", cues="intersect|meet|交点", check=_lies_on, symmetric=True)
def meeting_point(first: Flat, second: Flat) -> Point:
    require(first.point.shape == second.point.shape and first.directions and second.directions)
    place = sympy.Matrix(sympy.symbols(f"t:{first.point.rows}"))
    point = only(sympy.linsolve([*first.offset(place), *second.offset(place)], *place))
    require(not point.free_symbols)
    return Point(tuple(map(tidy, point)))


@operation("the projection of {0} onto {1}", cues=f"{_PROJECT}|closest|nearest to|foot|垂足", check=EXACT)
def projection(vector: Matrix, onto: Flat) -> MatrixBase:
    return vector.entries - _extended(onto).offset(vector.entries)


@operation("the reflection of {0} in {1}", cues=_REFLECT, check=EXACT)
def reflection(vector: Matrix, mirror: Flat) -> MatrixBase:
    return 2 * projection(vector, mirror) - vector.entries


@operation("the matrix that projects onto {0}", cues=_PROJECT, check=EXACT)
def projection_matrix(onto: Flat) -> MatrixBase:
    require(vanishes(_extended(onto).offset(0 * onto.point)))  # Otherwise the map is not linear.
    return _extended(onto).projector


@operation("the matrix that reflects in {0}", cues=_REFLECT, check=EXACT)
def reflection_matrix(mirror: Flat) -> MatrixBase:
    return 2 * projection_matrix(mirror) - sympy.eye(mirror.point.rows)


@operation("the cosine of the angle between {0} and {1}", cues="angle|cos|夹角|余弦", check=EXACT, symmetric=True)
def cosine_between(first: Flat, second: Flat) -> Expr:
    """Only between two vectors can the angle be obtuse."""
    require(first.point.shape == second.point.shape)
    if not first.directions and not second.directions:
        return tidy(unit(first.point).dot(unit(second.point)))
    line, other = sorted(map(_extended, (first, second)), key=lambda flat: len(flat.directions))
    if len(line.directions) > 1:
        line, other = (_extended(Flat(only(plane.normals))) for plane in (line, other))
    return length(other.projector * unit(line.directions[0]))


@operation("the angle between {0} and {1}", cues="angle|夹角|所成", check=EXACT, symmetric=True)
def angle_between_directions(first: Flat, second: Flat) -> Expr:
    return tidy(sympy.acos(cosine_between(first, second)))


@operation("the sphere about {0} with the radius or through the point {1}", cues="sphere|球面", check=EXACT)
def sphere(centre: Point, reach: Number | Point) -> Equation:
    require(len(centre.parts) == 3 and len(reach.parts) in (1, 3) and not centre.letters and not reach.letters)
    radius = reach.expr if isinstance(reach, Number) else length(sympy.Matrix(reach.parts) - sympy.Matrix(centre.parts))
    require(radius.is_positive)
    return Equation(sum((axis - part) ** 2 for axis, part in zip(AXES, centre.parts, strict=True)), radius**2)


@operation("the sphere whose diameter joins {0} and {1}", cues="diameter|直径", check=EXACT, symmetric=True)
def sphere_across(first: Point, second: Point) -> Equation:
    return sphere(Point(tuple(sum(columns(first, second), sympy.zeros(len(first.parts), 1)) / 2)), first)


@operation("the vector from {0} to {1}", cues="initial|terminal|component form|begins|向量", check=EXACT)
def displacement(start: Point, end: Point) -> MatrixBase:
    first, last = columns(start, end)
    return last - first


@operation("the vector of length {1} along {0}", cues="magnitude|length|模", check=EXACT)
def with_length(vector: Matrix, size: Number | Equation) -> MatrixBase:
    require(size.parts[-1].is_nonzero)  # A negative one turns it round.
    return unit(*columns(vector)) * size.parts[-1]


@operation("the parametric equations of {0}", cues="parametric|参数方程", check=EXACT)
def line_equations(line: Flat) -> Listed:
    require(line.point.rows <= len(AXES))
    place = line.point + only(line.directions) * sympy.Symbol("t")
    return Listed(tuple(map(Equation, AXES, place)))
