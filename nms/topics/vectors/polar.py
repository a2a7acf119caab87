"""Complex numbers, and polar, cylindrical and spherical coordinates."""

import cmath
import re

import sympy
from sympy import Expr, cos, pi, sin

from nms.programs.claims import Equation
from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.methods.bounded import expanded
from nms.programs.methods.exact import recognise, tidy
from nms.programs.methods.floats import approximate
from nms.programs.methods.samples import agree
from nms.programs.refusals import Undefined, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Number, Point, Written
from nms.programs.writing import write
from nms.reading.question import Question
from nms.tex.tree import parse_formula
from nms.topics.trigonometry.angles import radians
from nms.topics.vectors.products import length, vanishes

_RECTANGULAR = "rectangular|cartesian|直角坐标"


def _coordinates(point: Point, *sizes: int) -> tuple[Expr, ...]:
    require(len(point.parts) in sizes and all(part.is_number and part.is_real for part in point.parts))
    return point.coordinates


@operation("the polar or cylindrical {0} in rectangular coordinates", cues=_RECTANGULAR, check=EXACT)
def from_polar(point: Point) -> Point:
    radius, angle, *height = _coordinates(point, 2, 3)
    return Point((tidy(radius * cos(angle)), tidy(radius * sin(angle)), *height))


@operation("the spherical {0} in rectangular coordinates", cues="spherical|球坐标", check=EXACT)
def from_spherical(point: Point) -> Point:
    radius, around, down = _coordinates(point, 3)
    return from_polar(Point((radius * sin(down), around, tidy(radius * cos(down)))))


def _same(first: Point, second: Point) -> bool:
    return vanishes(sympy.Matrix(first.parts) - sympy.Matrix(second.parts))


@operation(
    "{0} in polar or cylindrical coordinates",
    cues="polar|cylindrical|exponential form|极坐标|柱坐标",
    check=lambda polar, point: _same(from_polar(polar), point),
)
def to_polar(point: Point) -> Point:
    x, y, *height = _coordinates(point, 2, 3)
    require(x != 0 or y != 0, Undefined, "the origin has no angle")
    angle = sympy.atan2(y, x) + (2 * pi if y.is_negative else 0)
    return Point((length(sympy.Matrix([x, y])), tidy(angle), *height))


@operation("{0} in spherical coordinates", cues="spheric|球", check=lambda new, old: _same(from_spherical(new), old))
def to_spherical(point: Point) -> Point:
    x, y, z = _coordinates(point, 3)
    radius, around = to_polar(Point((x, y))).coordinates
    distance, down = to_polar(Point((z, radius))).coordinates
    return Point((distance, around, down))


@operation("the real and imaginary parts of {0}", cues="ordered pair|complex plane|复平面", check=EXACT)
def real_and_imaginary(number: Number | Equation) -> Point:
    require(isinstance(number, Number) or number.is_assignment)
    require(number.parts[-1].is_finite)
    return Point(tuple(map(tidy, expanded(number.parts[-1]).as_real_imag())))


@operation("{0} in the form a+bi", cues=_RECTANGULAR, check=EXACT)
def rectangular_form(number: Number | Equation) -> Expr:
    real, imaginary = real_and_imaginary(number).parts
    return real + sympy.I * imaginary


@operation("the real part of {0}", cues="real part|实部", check=EXACT)
def real_part(number: Number | Equation) -> Expr:
    return real_and_imaginary(number).coordinates[0]


@operation("the imaginary part of {0}", cues="imaginary part|虚部", check=EXACT)
def imaginary_part(number: Number | Equation) -> Expr:
    return real_and_imaginary(number).coordinates[1]


@operation("the conjugate of {0}", cues="conjugate|共轭", check=EXACT)
def conjugate(number: Number | Equation) -> Expr:
    return real_part(number) - sympy.I * imaginary_part(number)


@operation("the modulus of {0}", cues="modulus|magnitude|absolute value|模", check=EXACT)
def modulus(number: Number | Equation) -> Expr:
    return length(sympy.Matrix(real_and_imaginary(number).parts))


@operation("the argument of {0}", cues="arg(ument)?\\b|polar|(the|exponential) form|辐角", check=EXACT)
def argument(number: Number | Equation) -> Expr:
    return to_polar(real_and_imaginary(number)).coordinates[1]


@operation("{0} rotated anticlockwise by {1}", cues="rotat|旋转", check=EXACT)
def rotated(number: Number, angle: Number) -> Expr:
    return tidy(expanded(number.expr * (cos(radians(angle)) + sympy.I * sin(radians(angle)))))


def _cis(radius: Expr, angle: Expr, in_degrees: bool) -> str:
    shown = rf"{write(angle * 180 / pi)}^\circ" if in_degrees and (angle / pi).is_Rational else write(angle)
    return rf"{'' if radius == 1 else write(radius)}\operatorname{{cis}}({shown})"


def _polar(number: Number | Equation) -> tuple[Expr, Expr]:
    """An angle that is a simple share of a turn is found from its digits, and then confirmed."""
    value = complex(approximate(number.parts[-1]))
    require(value, Undefined, "zero has no angle")
    radius, share = recognise(abs(value)), recognise(cmath.phase(value) / cmath.pi % 2)
    if radius is not None and share is not None and share.is_Rational:
        return radius, share * pi
    return modulus(number), argument(number)


def _is_in_degrees(question: Question) -> bool:
    return any(re.search(r"°|\\circ|degree", piece.text) for piece in question.pieces)


def _reads_as(result: Written, number: Number | Equation, power: int = 1) -> bool:
    read = (
        Reader(Scope()).scalar(parse_formula(each.replace(r"\operatorname{cis}", r"\cis")), {})
        for each in result.text.split(", ")
    )
    return all(agree(number.parts[-1], sympy.Pow(each, power, evaluate=False)) for each in read)


@operation("{0} in polar form", cues="(?:polar|trigonometric) form|三角形式", check=_reads_as)
def polar_form(number: Number | Equation, *, question: Question) -> Written:
    require(number.parts[-1].is_number)
    return Written(_cis(*_polar(number), _is_in_degrees(question)))


@operation("the roots of index {1} of {0}", cues="roots? of|方根", check=_reads_as)
def complex_roots(number: Number | Equation, index: int, *, question: Question) -> Written:
    require(2 <= index <= 8 and number.parts[-1].is_number and number.parts[-1].has(sympy.I))
    radius, angle = _polar(number)
    angles = ((angle + 2 * pi * turn) / index for turn in range(index))
    return Written(", ".join(_cis(sympy.root(radius, index), each, _is_in_degrees(question)) for each in angles))
