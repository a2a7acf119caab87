"""Lengths, angles, areas and volumes of standard figures, from a problem's quantities."""

import sympy
from sympy import Expr, pi

from nms.programs.methods.bounded import power, require, whole
from nms.programs.values import Calculation, Numbers, Quantity
from nms.topics.arithmetic.operations import arithmetic


def _lengths(*quantities: Quantity) -> list[Expr]:
    require(all(1 < quantity.expr <= 100 for quantity in quantities))
    return [quantity.expr for quantity in quantities]


def _root(square: Expr) -> Expr:
    require(square > 0)
    return power(square, sympy.S.Half)


@arithmetic("the hypotenuse for legs {0} and {1}", symmetric=True, most=3)
def hypotenuse(first: Quantity, second: Quantity) -> Expr:
    return _root(sum(leg**2 for leg in _lengths(first, second)))


@arithmetic("the other leg for hypotenuse {0} and leg {1}", most=3)
def other_leg(longest: Quantity, leg: Quantity) -> Expr:
    c, a = _lengths(longest, leg)
    return _root(c**2 - a**2)


@arithmetic("the area of a triangle with base {0} and height {1}", symmetric=True, most=3)
def area_from_base_and_height(base: Quantity, height: Quantity) -> Expr:
    require(min(_lengths(base, height)) > 2)
    return base.expr * height.expr / 2


@arithmetic("the area of a triangle with sides {0}", most=1)
def area_from_sides(sides: Numbers) -> Expr:
    return _heron(sides)


def _heron(sides: Numbers) -> Expr:
    a, b, c = sides.items
    require(sides.is_given and min(a, b, c) > 0)
    return _root((a + b + c) * (b + c - a) * (a + c - b) * (a + b - c)) / 4


@arithmetic("the inradius of a triangle with sides {0}", most=1)
def inradius(sides: Numbers) -> Expr:
    return 2 * _heron(sides) / sum(sides.items)


@arithmetic("the circumradius of a triangle with sides {0}", most=1)
def circumradius(sides: Numbers) -> Expr:
    return sympy.Mul(*sides.items) / (4 * _heron(sides))


@arithmetic("the area of an equilateral triangle with side {0}", most=1)
def equilateral_area(side: Quantity) -> Expr:
    return sympy.sqrt(3) * _lengths(side)[0] ** 2 / 4


@arithmetic("the area of a circle with radius {0}", most=2)
def disc_area(radius: Quantity) -> Expr:
    return pi * _lengths(radius)[0] ** 2


@arithmetic("the area of a circle with diameter {0}", most=2)
def disc_area_from_diameter(diameter: Quantity) -> Expr:
    return disc_area(diameter) / 4


@arithmetic("the circumference for radius {0}", most=1)
def circumference_from_radius(radius: Quantity) -> Expr:
    return 2 * pi * _lengths(radius)[0]


@arithmetic("the radius of a circle with area {0}", most=1)
def radius_from_area(area: Calculation) -> Expr:
    return _root(sympy.Integer(whole(area.expr / pi, 2)))


@arithmetic("the volume of a sphere with radius {0}", most=1)
def sphere_volume(radius: Quantity) -> Expr:
    return 4 * pi * _lengths(radius)[0] ** 3 / 3


@arithmetic("the volume of a cylinder with radius {0} and height {1}", most=2)
def cylinder_volume(radius: Quantity, height: Quantity) -> Expr:
    return disc_area(radius) * _lengths(height)[0]


@arithmetic("the volume of a cone with radius {0} and height {1}", most=2)
def cone_volume(radius: Quantity, height: Quantity) -> Expr:
    return cylinder_volume(radius, height) / 3


@arithmetic("the supplement of {0} degrees", most=2)
def supplement(angle: Quantity) -> int:
    return 180 - whole(angle.expr, 15, 179)


@arithmetic("the complement of {0} degrees", most=2)
def complement(angle: Quantity) -> int:
    return 90 - whole(angle.expr, 15, 89)


@arithmetic("the third angle beside {0} and {1} degrees", symmetric=True, most=2)
def third_angle(first: Quantity, second: Quantity) -> int:
    return 180 - whole(first.expr, 15, 160) - whole(second.expr, 15, 179 - first.expr)


@arithmetic("the sides of a regular polygon with angles of {0} degrees", most=1)
def polygon_sides(angle: Quantity) -> int:
    return whole(sympy.Rational(360, 180 - whole(angle.expr, 108, 179)))


@arithmetic("the diagonals of a polygon with {0} sides", most=1)
def polygon_diagonals(sides: Quantity) -> int:
    count = whole(sides.expr, 6, 100)
    return count * (count - 3) // 2
