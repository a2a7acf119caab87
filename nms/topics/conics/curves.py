"""Circles and conics: their parts and their measures."""

from nms.programs.refusals import require
from nms.topics.conics.declaring import construction
from nms.topics.conics.plane import line_through, midpoint, perpendicular_bisector
from nms.topics.conics.scalars import Scalar, pick, sqrt
from nms.topics.conics.scene import Scene
from nms.topics.conics.shapes import Central, Conic, Line, Parabola, Polygon, Vec, quadratic_along

_FOCUS, _VERTEX, _ASYMPTOTE = "foc(us|i|al point)|焦点", "vert(ex|ices)|顶点", "asymptote|渐近线|渐进线"
_ECCENTRICITY = "eccentric|离心率|偏心率"
_MAJOR, _MINOR = "major|transverse|real axis|长轴|实轴", "minor|conjugate axis|imaginary axis|短轴|虚轴"
_FOCAL = "focal (length|distance)|between (the|its) foci|焦距"


@construction("the centre of {0}", "cent(er|re)|圆心|中心|内心|外心")
def centre(conic: Central) -> Vec:
    return conic.centre


def _focus(scene: Scene, conic: Conic, side: int) -> Vec:
    if isinstance(conic, Parabola):
        return conic.vertex + conic.axis * conic.reach
    scene.demand(conic.c / conic.a, ">")
    return conic.centre + conic.axis * (conic.c * (side * scene.choice("focus", conic)))


@construction("a focus of {0}", _FOCUS)
def focus(scene: Scene, conic: Conic) -> Vec:
    return _focus(scene, conic, 1)


@construction("the other focus of {0}", "other focus|另一个?焦点", cost=None)
def other_focus(scene: Scene, conic: Central) -> Vec:
    return _focus(scene, conic, -1)


@construction("an end of the major axis of {0}", f"{_VERTEX}|{_MAJOR}")
def major_end(scene: Scene, conic: Central) -> Vec:
    return conic.centre + conic.axis * (conic.a * scene.choice("major", conic))


@construction("an end of the minor axis of {0}", f"co-?vert|{_MINOR}")
def minor_end(scene: Scene, conic: Central) -> Vec:
    return conic.centre + conic.axis.turned * (conic.b * scene.choice("minor", conic))


@construction("a vertex of {0}", _VERTEX)
def vertex_of(scene: Scene, conic: Conic) -> Vec:
    """An ellipse has four."""
    if isinstance(conic, Parabola):
        return conic.vertex
    is_minor = pick(conic.minor_square, scene.choice("axis", conic), -1)
    step = conic.axis * pick(is_minor, 0, conic.a) + conic.axis.turned * pick(is_minor, conic.b, 0)
    return conic.centre + step * scene.choice("vertex", conic)


def _on_one_side(side: str, cues: str, x: int, y: int) -> None:
    @construction(f"the {side} focus of {{0}}", cues, cost=2, name=f"{side}_focus")
    def focus(scene: Scene, conic: Central) -> Vec:
        scene.demand((conic.p - conic.q if x else conic.q - conic.p) / conic.major_square, ">")
        return conic.centre + scene.vec(x, y) * conic.c

    @construction(f"the {side} vertex of {{0}}", cues, cost=2, name=f"{side}_vertex")
    def vertex(scene: Scene, conic: Central) -> Vec:
        scene.demand(pick(conic.p if x else conic.q, 1, 0), ">")
        return conic.centre + scene.vec(x, y) * sqrt(conic.p if x else conic.q)

    def directrix(scene: Scene, conic: Central) -> Line:
        return _polar(conic, focus(scene, conic))

    if x:
        construction(f"the {side} directrix of {{0}}", cues, cost=None, name=f"{side}_directrix")(directrix)


_on_one_side("left", "left|smaller|左", -1, 0)
_on_one_side("right", "right|larger|greater|右", 1, 0)
_on_one_side("upper", "upper|top|higher|larger|greater|上[焦顶、下]", 0, 1)
_on_one_side("lower", "lower|bottom|smaller|下[焦顶]", 0, -1)


def _polar(conic: Conic, point: Vec) -> Line:
    """A focus has its directrix, and a point of the curve its tangent."""
    normal = conic.gradient(point)
    return Line(point - normal * (2 * conic.level(point) / normal.dot(normal)), normal.turned)


@construction("a directrix of {0}", "directri|准线")
def directrix(scene: Scene, conic: Conic) -> Line:
    return _polar(conic, focus(scene, conic))


@construction("the tangent to {1} at {0}", "tangent|切线")
def tangent_at(scene: Scene, point: Vec, conic: Conic) -> Line:
    scene.demand(conic.level(point), "=")
    return Line(point, conic.gradient(point).turned)


def _asymptote(scene: Scene, conic: Central, side: int) -> Line:
    scene.demand(pick(conic.minor_square, 0, 1), ">", "only a hyperbola has asymptotes")
    rise = sqrt(abs(conic.q)) * (side * scene.choice("asymptote", conic))
    return Line(conic.centre, Vec(sqrt(abs(conic.p)), rise))


@construction("an asymptote of {0}", _ASYMPTOTE)
def asymptote_of(scene: Scene, conic: Central) -> Line:
    return _asymptote(scene, conic, 1)


@construction("the other asymptote of {0}", "other asymptote|另一条|两条?渐近线", cost=None)
def other_asymptote(scene: Scene, conic: Central) -> Line:
    return _asymptote(scene, conic, -1)


@construction("the axis of {0}", "axis of symmetry|line of symmetry|对称轴")
def symmetry_axis(conic: Conic) -> Line:
    return Line(conic.vertex if isinstance(conic, Parabola) else conic.centre, conic.axis)


@construction("the eccentricity of {0}", _ECCENTRICITY)
def eccentricity(scene: Scene, conic: Conic) -> Scalar:
    return scene.number(1) if isinstance(conic, Parabola) else conic.c / conic.a


def _length(name: str, words: str, cues: str, letter: str, times: int) -> None:
    @construction(f"the {words} of {{0}}", cues, name=name)
    def length(conic: Central) -> Scalar:
        return times * getattr(conic, letter)


_length("major_axis", "major axis", _MAJOR, "a", 2)
_length("minor_axis", "minor axis", _MINOR, "b", 2)
_length("focal_length", "distance between the foci", _FOCAL, "c", 2)
_length("semi_major_axis", "semi-major axis", "semi|半长轴|长半轴|实半轴|半实轴", "a", 1)
_length("semi_minor_axis", "semi-minor axis", "semi|半短轴|短半轴|虚半轴|半虚轴", "b", 1)
_length("half_focal_length", "distance from the centre to a focus", "to[- ](a |each )?focus|半焦距", "c", 1)


@construction("the latus rectum of {0}", "latus|focal width|通径")
def latus_rectum(conic: Conic) -> Scalar:
    return abs(4 * conic.reach if isinstance(conic, Parabola) else 2 * conic.minor_square / conic.a)


@construction("the radius of {0}", "radius|diameter|半径|直径")
def circle_radius(circle: Central) -> Scalar:
    require(circle.is_circle)
    return circle.a


@construction("the length of the chord that {1} cuts from {0}", "chord|弦|截得")
def chord_length(scene: Scene, line: Line, conic: Conic) -> Scalar:
    a, _, _, discriminant = quadratic_along(line, conic)
    scene.demand(discriminant, ">=", "they do not meet")
    return abs(line.direction) * sqrt(discriminant) / abs(a)


@construction("the midpoint of the chord that {1} cuts from {0}", "chord|弦", cost=2)
def chord_middle(scene: Scene, line: Line, conic: Conic) -> Vec:
    a, b, _, discriminant = quadratic_along(line, conic)
    scene.demand(discriminant, ">", "they do not meet twice")
    return line.at(-b / (2 * a))


@construction("the circle with centre {0} and radius {1}", "radius|cent(er|re)|半径|圆心")
def circle_about(scene: Scene, middle: Vec, radius: Scalar) -> Central:
    scene.demand(radius, ">", "a radius must be positive")
    square = radius * radius
    return Central(middle, square, square)


@construction("the circle on the diameter from {0} to {1}", "diameter|直径", symmetric=True)
def circle_across(scene: Scene, first: Vec, second: Vec) -> Central:
    return circle_about(scene, midpoint(first, second), abs(first - second) / 2)


@construction("the circle round {0}", "circum[cs]|circle|外接圆|外心")
def circumcircle(scene: Scene, triangle: Polygon) -> Central:
    require(len(triangle.corners) == 3)
    first, second = (perpendicular_bisector(line_through(*side)) for side in triangle.sides[:2])
    return circle_about(scene, first.crossing(second), abs(first.crossing(second) - triangle.corners[0]))


@construction("the circle inscribed in {0}", "inscribed|incircle|incent|inradius|内切圆|内心")
def incircle(scene: Scene, triangle: Polygon) -> Central:
    require(len(triangle.corners) == 3)
    (first, second, third), (c, a, b) = triangle.corners, (abs(end - start) for start, end in triangle.sides)
    middle = (first * a + second * b + third * c) / (a + b + c)
    return circle_about(scene, middle, 2 * abs(triangle.signed_area) / (a + b + c))
