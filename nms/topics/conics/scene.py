"""Works out the value of a tree. What an unknown, a choice and a condition are is left to each kind of scene."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import reduce
from typing import Any, TypeVar, get_args, get_type_hints

from nms.programs.refusals import Declined, require
from nms.topics.conics.scalars import Scalar, cos, pick, sin, sqrt
from nms.topics.conics.shapes import AnyCurve, Central, Implicit, Line, Parabola, Polygon, Vec
from nms.topics.conics.trees import Tree, X, Y, has_coordinates

MAX_POWER = 8
SHAPES = (Vec, Line, Central, Parabola, Implicit, Polygon)

_F = TypeVar("_F", bound=Callable[..., Any])
_Polynomial = dict[tuple[int, int], Scalar]  # By the powers of x and y.
_RULES: dict[str, tuple[Callable[..., Any], bool, list[tuple[Any, ...]]]] = {}


def sorts_of(function: Callable[..., Any]) -> dict[str, tuple[Any, ...]]:
    """The types that each parameter takes, and the result's. `Scalar` stands for itself."""
    hints = get_type_hints(function)
    return {name: get_args(hint) or (hint,) for name, hint in hints.items() if name != "scene"}


def rule(head: str) -> Callable[[_F], _F]:
    """Say what trees with this head mean. The function may take the scene before its operands."""

    def register(function: _F) -> _F:
        _RULES[head] = function, "scene" in function.__annotations__, list(sorts_of(function).values())[:-1]
        return function

    return register


def sort_of(value: Any) -> Any:
    return type(value) if isinstance(value, SHAPES) else Scalar


class Scene(ABC):
    def __init__(self) -> None:
        self.values: dict[Tree, Any] = {}

    @abstractmethod
    def number(self, value: int | Fraction | str) -> Scalar:
        """A fraction, or `pi`."""

    @abstractmethod
    def unknown(self, leaf: Tree) -> Any: ...

    @abstractmethod
    def choice(self, *key: Hashable) -> Scalar:
        """1 or -1, and the same for the same key."""

    @abstractmethod
    def demand(self, value: Scalar, sign: str, reason: str = "") -> None:
        """`value sign 0` must hold, where the sign is `=`, `>`, `>=` or `!=`. `reason` says what is wrong otherwise."""

    def vec(self, x: int, y: int) -> Vec:
        return Vec(self.number(x), self.number(y))

    def value(self, tree: Tree) -> Any:
        if tree not in self.values:
            self.values[tree] = self._value(tree, self.value)
        return self.values[tree]

    def _value(self, tree: Tree, value: Callable[[Tree], Any]) -> Any:
        match tree:
            case "number", amount:
                return self.number(amount)
            case "letter" | "point" | "line", _:
                return self.unknown(tree)
            case ("named", _, inner) | ("provided" | "part", inner, *_):
                return value(inner)
            case "curve", level:
                return self._curve(level)
            case "polygon", *corners:
                return polygon_of(self, *map(value, corners))
            case "^", base, int(power):
                require(abs(power) <= MAX_POWER)
                whole = reduce(_times, [value(base)] * abs(power), self.number(1))
                return whole if power >= 0 else _over(self.number(1), whole)
        require(tree[0] in _RULES)
        function, takes_scene, sorts = _RULES[tree[0]]
        operands = [value(each) for each in tree[1:]]
        require(len(operands) == len(sorts))
        require(all(sort_of(operand) in sort for operand, sort in zip(operands, sorts, strict=True)))
        return function(self, *operands) if takes_scene else function(*operands)

    def _at(self, tree: Tree, point: Vec) -> Scalar:
        if tree in (X, Y):
            return point.x if tree == X else point.y
        return self._value(tree, lambda each: self._at(each, point)) if has_coordinates(tree) else self.value(tree)

    def _curve(self, level: Tree) -> AnyCurve:
        try:
            terms = {powers: each for powers, each in self._polynomial(level).items() if each != 0}
            require((1, 1) not in terms and all(sum(powers) <= 2 for powers in terms))
        except Declined:
            return Implicit(lambda point: self._at(level, point))
        require(set(terms) - {(0, 0)})
        powers = (2, 0), (0, 2), (1, 0), (0, 1), (0, 0)
        xx, yy, x, y, rest = (terms[key] if key in terms else self.number(0) for key in powers)
        if xx == 0 and yy == 0:
            normal = Vec(x, y)
            return Line(normal * (-rest / normal.dot(normal)), normal.turned)
        if xx != 0 and yy != 0:
            centre = Vec(-x / (2 * xx), -y / (2 * yy))
            size = xx * centre.x * centre.x + yy * centre.y * centre.y - rest
            return self.central(centre, size / xx, size / yy)
        square, across, along = (xx, x, y) if yy == 0 else (yy, y, x)
        require(along != 0)
        self.demand(square / along, "!=")
        side, depth = -across / (2 * square), (across * across / (4 * square) - rest) / along
        vertex, axis = (Vec(side, depth), self.vec(0, 1)) if yy == 0 else (Vec(depth, side), self.vec(1, 0))
        return Parabola(vertex, axis, -along / (4 * square))

    def central(self, centre: Vec, p: Scalar, q: Scalar) -> Central:
        conic = Central(centre, p, q)
        self.demand(pick(conic.major_square, 1, 0), ">", "the equation has no curve of real points")
        self.demand(p / (abs(p) + abs(q)), "!=")
        self.demand(q / (abs(p) + abs(q)), "!=")
        return conic

    def _polynomial(self, tree: Tree) -> _Polynomial:
        if not has_coordinates(tree):
            require(sort_of(self.value(tree)) is Scalar)
            return {(0, 0): self.value(tree)}
        match tree:
            case ("x",) | ("y",):
                return {(1, 0) if tree == X else (0, 1): self.number(1)}
            case "+" | "-" as sign, left, right:
                total = self._polynomial(left)
                for powers, each in self._polynomial(right).items():
                    total[powers] = total.get(powers, 0) + (each if sign == "+" else -each)
                return total
            case "*", left, right:
                return _product(self._polynomial(left), self._polynomial(right))
            case "/", left, right if not has_coordinates(right):
                return {powers: each / self._polynomial(right)[0, 0] for powers, each in self._polynomial(left).items()}
            case "^", base, 1 | 2 as power:
                return reduce(_product, [self._polynomial(base)] * power)
        raise Declined


def _product(left: _Polynomial, right: _Polynomial) -> _Polynomial:
    product: _Polynomial = {}
    for (i, j), first in left.items():
        for (k, m), second in right.items():
            product[i + k, j + m] = product.get((i + k, j + m), 0) + first * second
    return product


def polygon_of(scene: Scene, *corners: Vec) -> Polygon:
    require(len(corners) > 2 and all(isinstance(each, Vec) for each in corners))
    polygon = Polygon(corners)
    girth = sum((end - start).dot(end - start) for start, end in polygon.sides)
    scene.demand(abs(polygon.signed_area) / girth, ">", "the corners lie on one line")
    return polygon


@rule("+")
def _plus(left: Scalar | Vec, right: Scalar | Vec) -> Scalar | Vec:
    require(sort_of(left) is sort_of(right))
    return left + right


@rule("-")
def _minus(left: Scalar | Vec, right: Scalar | Vec) -> Scalar | Vec:
    return _plus(left, right * -1)


@rule("*")
def _times(left: Scalar | Vec, right: Scalar | Vec) -> Scalar | Vec:
    if isinstance(right, Vec):
        return left.dot(right) if isinstance(left, Vec) else right * left
    return left * right


@rule("/")
def _over(left: Scalar | Vec, right: Scalar) -> Scalar | Vec:
    return left / right


@rule("abs")
def _size(value: Scalar | Vec) -> Scalar:
    return abs(value)


@rule("±")
def _either_sign(scene: Scene) -> Scalar:
    return scene.choice("±")


@rule("xy")
def _point(x: Scalar, y: Scalar) -> Vec:
    return Vec(x, y)


def _of_a_scalar(head: str, function: Callable[[Scalar], Scalar]) -> None:
    _RULES[head] = function, False, [(Scalar,)]


_of_a_scalar("sqrt", sqrt)
_of_a_scalar("sin", sin)
_of_a_scalar("cos", cos)
_of_a_scalar("tan", lambda angle: sin(angle) / cos(angle))
