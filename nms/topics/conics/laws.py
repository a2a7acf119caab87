"""What each basic fact demands of a figure. Conditions are made independent of the figure's size where they can be."""

from nms.programs.refusals import require
from nms.topics.conics.exact import numbers_of
from nms.topics.conics.scalars import Scalar, Traced, pick
from nms.topics.conics.scene import Scene, rule, sort_of
from nms.topics.conics.shapes import AnyCurve, Central, Conic, Line, Parabola, Vec, quadratic_along


@rule("standard ellipse")
def _standard_ellipse(scene: Scene, width: Scalar, height: Scalar) -> Central:
    conic = scene.central(scene.vec(0, 0), width * width, height * height)
    _ellipse(scene, conic)
    return conic


@rule("standard hyperbola")
def _standard_hyperbola(scene: Scene, width: Scalar, height: Scalar) -> Central:
    side = scene.choice("hyperbola")
    return scene.central(scene.vec(0, 0), side * width * width, -side * height * height)


@rule("standard parabola")
def _standard_parabola(scene: Scene, reach: Scalar) -> Parabola:
    is_wide = scene.choice("parabola")
    return Parabola(scene.vec(0, 0), Vec(pick(is_wide, 1, 0), pick(is_wide, 0, 1)), reach * scene.choice("opening"))


@rule("first focus")
def _first_focus(conic: Central) -> Vec:
    return conic.centre - conic.axis * conic.c


@rule("second on")
def _second_on(scene: Scene, other: AnyCurve, asymptote: Line) -> Line:
    """The asymptote that holds the second of the points at which another curve meets "the asymptotes"."""
    mirrored = Line(asymptote.start, Vec(asymptote.direction.x, -asymptote.direction.y))
    return mirrored if isinstance(other, Line) else asymptote


@rule("same")
def _same(scene: Scene, left: Scalar | Vec | Line | Conic, right: Scalar | Vec | Line | Conic) -> None:
    if isinstance(left, Vec) and right == 0:
        right = scene.vec(0, 0)
    require(sort_of(left) is sort_of(right))
    if isinstance(left, Line) and isinstance(right, Line):
        _parallel(scene, left, right)
        _on(scene, right.start, left)
    else:
        for first, second in zip(numbers_of(left), numbers_of(right), strict=True):
            scene.demand(first - second, "=")


def _excess(small: Scalar, large: Scalar) -> Scalar:
    is_relative = isinstance(small, Traced) and isinstance(large, Traced)
    return (large - small) / (abs(large) + abs(small)) if is_relative else large - small


@rule("less")
def _less(scene: Scene, small: Scalar, large: Scalar) -> None:
    scene.demand(_excess(small, large), ">")


@rule("at most")
def _at_most(scene: Scene, small: Scalar, large: Scalar) -> None:
    scene.demand(_excess(small, large), ">=")


@rule("differ")
def _differ(scene: Scene, left: Scalar, right: Scalar) -> None:
    scene.demand(_excess(left, right), "!=")


@rule("on")
def _on(scene: Scene, point: Vec, curve: AnyCurve) -> None:
    scene.demand(curve.level(point) / abs(curve.direction) if isinstance(curve, Line) else curve.level(point), "=")


def _heading(line: Line | Vec) -> Vec:
    direction = line.direction if isinstance(line, Line) else line
    return direction / abs(direction)


@rule("are_perpendicular")
def _perpendicular(scene: Scene, first: Line | Vec, second: Line | Vec) -> None:
    scene.demand(_heading(first).dot(_heading(second)), "=")


@rule("are_parallel")
def _parallel(scene: Scene, first: Line | Vec, second: Line | Vec) -> None:
    scene.demand(_heading(first).cross(_heading(second)), "=")


@rule("ellipse")
def _ellipse(scene: Scene, conic: Central) -> None:
    scene.demand(conic.minor_square / conic.major_square, ">")
    scene.demand(_excess(conic.p, conic.q), "!=")


@rule("hyperbola")
def _hyperbola(scene: Scene, conic: Central) -> None:
    scene.demand(-conic.minor_square / (conic.major_square + abs(conic.minor_square)), ">")


@rule("along x")
def _along_x(scene: Scene, conic: Conic) -> None:
    scene.demand(conic.axis.x if isinstance(conic, Parabola) else _excess(conic.q, conic.p), ">")


@rule("along y")
def _along_y(scene: Scene, conic: Conic) -> None:
    scene.demand(conic.axis.y if isinstance(conic, Parabola) else _excess(conic.p, conic.q), ">")


def _line_first(first: Line | Conic, second: Line | Conic) -> tuple[Line, Conic]:
    line, conic = (first, second) if isinstance(first, Line) else (second, first)
    require(isinstance(line, Line) and not isinstance(conic, Line))
    assert isinstance(line, Line) and not isinstance(conic, Line)
    return Line(line.start, _heading(line)), conic


def overlap(line: Line, conic: Conic) -> Scalar:
    """The discriminant, as a pure number."""
    size = (
        conic.p * conic.q / conic.major_square if isinstance(conic, Central) else 1 / (16 * conic.reach * conic.reach)
    )
    return quadratic_along(line, conic)[3] * abs(size) / line.direction.dot(line.direction)


def steepness(line: Line, conic: Conic) -> Scalar:
    """Zero if the line runs along an asymptote or a parabola's axis, and positive if it can meet both branches."""
    return conic.bend(_heading(line)) * (conic.major_square if isinstance(conic, Central) else 1)


@rule("tangent")
def _tangent(scene: Scene, first: Line | Conic, second: Line | Conic) -> None:
    if isinstance(first, Central) and isinstance(second, Central):
        _touch(scene, first, second, scene.choice("touch", first, second))
    else:
        scene.demand(overlap(*_line_first(first, second)), "=")
        scene.demand(steepness(*_line_first(first, second)), "!=")


def _touch(scene: Scene, first: Central, second: Central, side: Scalar) -> None:
    require(first.is_circle and second.is_circle)
    scene.demand(abs(first.centre - second.centre) - abs(first.a + side * second.a), "=")


@rule("outside")
def _outside(scene: Scene, first: Central, second: Central) -> None:
    _touch(scene, first, second, 1)


@rule("inside")
def _inside(scene: Scene, first: Central, second: Central) -> None:
    _touch(scene, first, second, -1)


@rule("misses")
def _misses(scene: Scene, first: Line | Conic, second: Line | Conic) -> None:
    line, conic = _line_first(first, second)
    is_central = isinstance(conic, Central) and conic.gradient(line.start) == scene.vec(0, 0)
    scene.demand(-overlap(line, conic), ">=" if is_central else ">")  # An asymptote misses its hyperbola.


@rule("once")
def _once(scene: Scene, first: Line | Conic, second: Line | Conic) -> None:
    line, conic = _line_first(first, second)
    flatness = line.direction.cross(conic.axis) if isinstance(conic, Parabola) else steepness(line, conic)
    scene.demand(pick(scene.choice("once", line), overlap(line, conic), flatness), "=")


@rule("steady")
def _steady(scene: Scene, line: Line, conic: Central) -> None:
    scene.demand(steepness(line, conic), ">=")
