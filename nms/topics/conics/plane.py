"""Points, lines and polygons."""

from functools import reduce
from itertools import combinations
from operator import add

from nms.programs.refusals import require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Numbers, Point, Value, X, Y
from nms.topics.conics.declaring import construction
from nms.topics.conics.exact import exact_values
from nms.topics.conics.kinds import Outline, Spot, tree_of
from nms.topics.conics.scalars import Scalar, atan2, exact_sign, pick, sqrt
from nms.topics.conics.scene import Scene, polygon_of
from nms.topics.conics.shapes import Central, Conic, Line, Polygon, Vec, common_point, quadratic_along

_THROUGH = "through|contain|pass|join|connect|过"


@construction("the origin", "origin|原点", cost=0)
def origin(scene: Scene) -> Vec:
    return scene.vec(0, 0)


@construction("the x axis", r"\$ ?-? ?(axis|intercept|轴)|x[- ]?(axis|intercept|轴)|axes|横截距", cost=0)
def x_axis(scene: Scene) -> Line:
    return Line(scene.vec(0, 0), scene.vec(1, 0))


@construction("the y axis", r"\$ ?-? ?(axis|intercept|轴)|y[- ]?(axis|intercept|轴)|axes|截距", cost=0)
def y_axis(scene: Scene) -> Line:
    return Line(scene.vec(0, 0), scene.vec(0, 1))


@construction("the x coordinate of {0}", "coordinate|abscissa|intercept|横坐标|截距")
def x_coordinate(point: Vec) -> Scalar:
    return point.x


@construction("the y coordinate of {0}", "coordinate|ordinate|intercept|纵坐标|截距")
def y_coordinate(point: Vec) -> Scalar:
    return point.y


@operation("the coordinates of {0}", check=EXACT, cues="coordinates|坐标", quiet=True)
def coordinates_of(point: Point) -> Numbers:
    return Numbers(point.coordinates)


@construction("the distance from {0} to {1}", "distance|far|length|long|apart|away|距离|长", symmetric=True)
def distance(scene: Scene, first: Vec | Line, second: Vec | Line) -> Scalar:
    if isinstance(first, Line) and isinstance(second, Line):
        scene.demand(first.direction.cross(second.direction), "=")
        first = first.start
    if isinstance(first, Line):
        first, second = second, first
    assert isinstance(first, Vec)
    return abs(first - second) if isinstance(second, Vec) else abs(second.level(first)) / abs(second.direction)


@construction("the midpoint of {0} and {1}", "mid-?point|halfway|middle|diameter|中点", symmetric=True)
def midpoint(first: Vec, second: Vec) -> Vec:
    return (first + second) / 2


@construction("the midpoint of {0}", "mid-?point|中点", cost=None)
def middle(segment: Line) -> Vec:
    require(segment.has_ends)
    return segment.start + segment.direction / 2


@construction("the foot of the perpendicular from {0} to {1}", "foot|project|closest|nearest|垂足|射影|投影")
def foot(point: Vec, line: Line) -> Vec:
    return line.at(line.direction.dot(point - line.start) / line.direction.dot(line.direction))


@construction("the reflection of {0} in {1}", "reflect|mirror|symmetric|other end|mid-?point|对称")
def mirror_image(point: Vec, mirror: Vec | Line) -> Vec:
    return (foot(point, mirror) if isinstance(mirror, Line) else mirror) * 2 - point


@construction("the line through {0} and {1}", f"line|slope|segment|gradient|{_THROUGH}|直线|斜率", symmetric=True)
def line_through(first: Vec, second: Vec) -> Line:
    require(first != second)
    return Line(first, second - first, has_ends=True)


@construction("the line through {0} with slope {1}", "slope|gradient|斜率")
def line_with_slope(scene: Scene, point: Vec, slope: Scalar) -> Line:
    return Line(point, Vec(scene.number(1), slope))


@construction("the line through {0} parallel to {1}", "parallel|平行")
def parallel_through(point: Vec, line: Line) -> Line:
    return Line(point, line.direction)


@construction("the line through {0} perpendicular to {1}", "perpendicular|normal|垂")
def perpendicular_through(point: Vec, line: Line) -> Line:
    return Line(point, line.direction.turned)


@construction("the perpendicular bisector of {0}", "bisector|equidistant|reflect|垂直平分|中垂")
def perpendicular_bisector(segment: Line) -> Line:
    return Line(middle(segment), segment.direction.turned)


@construction("the slope of {0}", "slope|gradient|斜率")
def slope(scene: Scene, line: Line) -> Scalar:
    scene.demand(line.direction.x / abs(line.direction), "!=", "a vertical line has no slope")
    return line.direction.y / line.direction.x


@construction("the slope of a line perpendicular to {0}", "perpendicular|normal|垂直")
def perpendicular_slope(scene: Scene, line: Line) -> Scalar:
    return slope(scene, Line(line.start, line.direction.turned))


@construction("the inclination of {0}", "inclination|倾斜角|倾角")
def inclination(line: Line) -> Scalar:
    x, y = line.direction.x, line.direction.y
    return atan2(abs(y), pick(abs(y), pick(y, x, -x), abs(x)))


@construction("the angle at {1} between {0} and {2}", "angle|角", cost=None)
def angle_at(first: Vec, corner: Vec, second: Vec) -> Scalar:
    return atan2(abs((first - corner).cross(second - corner)), (first - corner).dot(second - corner))


def _lies_on_both(result: Spot, *curves: Value) -> bool:
    """Each point is put into both equations."""
    equations = [each for curve in curves if result.known for each in exact_values(tree_of(curve, (Line,)))]
    levels = [equation.parts[0] - equation.parts[1] for equation in equations]
    places = [dict(zip((X, Y), point.parts, strict=True)) for point in result.known]
    return all(sum(exact_sign(level.xreplace(place)) == 0 for level in levels) >= 2 for place in places)


@construction(
    "where {0} meets {1}", "intersect|meet|cross|intercept|common|交|截距", symmetric=True, check=_lies_on_both
)
def crossing(scene: Scene, first: Line | Conic, second: Line | Conic) -> Vec:
    if isinstance(first, Line) and isinstance(second, Line):
        scene.demand(first.direction.cross(second.direction), "!=", "the lines are parallel")
        return first.crossing(second)
    line, conic = (second, first) if isinstance(second, Line) else (first, second)
    assert not isinstance(conic, Line)
    line = line if isinstance(line, Line) else _common_chord(scene, line, conic)
    scene.demand(quadratic_along(line, conic)[3], ">=", "they do not meet")
    return common_point(line, conic, scene.choice(line, conic))


def _common_chord(scene: Scene, first: Conic, second: Conic) -> Line:
    """Where the quadratic parts are in proportion, a difference of the equations is linear."""
    zero, right, up = scene.vec(0, 0), scene.vec(1, 0), scene.vec(0, 1)
    scene.demand(first.bend(right) * second.bend(up) - first.bend(up) * second.bend(right), "=")
    ratio = first.bend(right + up * 3) / second.bend(right + up * 3)
    normal, level = first.gradient(zero) - second.gradient(zero) * ratio, first.level(zero) - second.level(zero) * ratio
    scene.demand(normal.dot(normal), ">")
    return Line(normal * (-level / normal.dot(normal)), normal.turned)


@construction("the triangle with corners {0}, {1} and {2}", "triangle|三角形", symmetric=True)
def triangle_of(scene: Scene, first: Vec, second: Vec, third: Vec) -> Polygon:
    return polygon_of(scene, first, second, third)


@operation("the polygon with corners {rest}", check=EXACT, cues="vertices|corners|顶点", quiet=True)
def polygon_with(*corners: Point) -> Outline:
    """In the order given, unless its sides then cross."""
    require(2 < len(corners) < 9 and all(len(each.parts) == 2 and not each.letters for each in corners))
    trees = [tree_of(each, (Vec,)) for each in corners]
    orders = [[0, 1, 2, 3], [0, 1, 3, 2], [0, 2, 1, 3]] if len(corners) == 4 else [list(range(len(corners)))]
    simple = [order for order in orders if _is_simple(Polygon(tuple(Vec(*corners[each].parts) for each in order)))]
    require(simple)
    return Outline(("polygon", *(trees[each] for each in simple[0])), "the polygon")


def _is_simple(polygon: Polygon) -> bool:
    def splits(side: tuple[Vec, Vec], other: tuple[Vec, Vec]) -> bool:
        line = Line(side[0], side[1] - side[0])
        return exact_sign(line.level(other[0]) * line.level(other[1])) == -1

    return not any(splits(one, other) and splits(other, one) for one, other in combinations(polygon.sides, 2))


@construction("the centroid of {0}", "centroid|重心")
def centroid_of(triangle: Polygon) -> Vec:
    require(len(triangle.corners) == 3)
    return reduce(add, triangle.corners) / 3


@construction("the area of {0}", "area|面积")
def enclosed_area(scene: Scene, shape: Polygon | Central) -> Scalar:
    if isinstance(shape, Polygon):
        return abs(shape.signed_area)
    scene.demand(pick(shape.minor_square, 1, 0), ">", "a hyperbola encloses no area")
    return scene.number("pi") * sqrt(shape.p * shape.q)


@construction("the perimeter of {0}", "perimeter|circumference|周长")
def boundary_length(scene: Scene, shape: Polygon | Central) -> Scalar:
    if isinstance(shape, Polygon):
        return sum(abs(end - start) for start, end in shape.sides)
    require(shape.is_circle)
    return 2 * scene.number("pi") * shape.a
