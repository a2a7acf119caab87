"""Integrals over a region that is given by its bounds, and along a curve."""

import re
from dataclasses import dataclass
from itertools import pairwise, permutations

import sympy
from sympy import Expr, S, Symbol, cos, pi, sin

from nms.programs.claims import Equation, System
from nms.programs.cues import wording_of
from nms.programs.givens.calculus import checked_integral
from nms.programs.givens.givens import Givens
from nms.programs.givens.scope import variables_in
from nms.programs.givens.unknowns import unknown_calls
from nms.programs.methods.bounded import expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.refusals import only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Formula, Matrix, Point, Region, Value, X, Y
from nms.programs.work import HEAVY
from nms.programs.writing import write_all
from nms.reading.question import Question
from nms.reading.statements import conjuncts
from nms.tex.node import Node
from nms.tex.tree import parse_formula
from nms.topics.calculus.fields import AXES
from nms.topics.calculus.regions import span_of

R, THETA, T = Symbol("r"), Symbol(r"\theta"), Symbol("t")
Bounds = dict[Symbol, tuple[Expr, Expr]]
_SIGN = re.compile(r"\s*\\(?:i+|oi)nt(?:_(?:\{[^{}]*\}|\w))?(?:\^\{\})?")
# No route stands for these.
_ANOTHER_WAY = re.compile(r"(?<![a-z-])(?<!counter )clockwise|half|semi|(?:arc|part) of|flux|顺时针|半圆")
_STEP = re.compile(r"d\s*([xyzs])(?![a-z(])")


def _read(tex_or_tree: str | Node, question: Question) -> Expr:
    tree = parse_formula(tex_or_tree) if isinstance(tex_or_tree, str) else tex_or_tree
    require(not unknown_calls(expr := Givens(question).reader.scalar(tree, {"e": sympy.E})))
    return expr


def _bounds(region: Formula, question: Question) -> Bounds:
    r"""Of `[0,1]\times[0,2]`, or of a set in which each letter stands between two bounds."""
    tree = region.given.tree
    tree = tree.children[-1] if tree.content == "=" else tree
    if tree.content == r"\times":
        sides = [node for node in tree.walk() if node.content == "[]" and len(node.children) == 2]
        require(len(sides) in (2, 3))
        ends = ((_read(side.children[0], question), _read(side.children[1], question)) for side in sides)
        return dict(zip(AXES, ends, strict=False))
    require(tree.content == r"\{\}" and len((bar := tree.children[0]).children) == 2)
    chains, found = bar.children[1].children if bar.children[1].attribute == "list" else conjuncts(bar.children[1]), {}
    for chain in chains:
        require(chain.content in ("<", r"\le") and chain.children[0].content in ("<", r"\le"))
        low, letter, high = (_read(node, question) for node in (*chain.children[0].children, chain.children[1]))
        found[letter] = low, high
    require(len(found) == len(chains) and sorted(map(str, found)) == variables_in(bar.children[0]))
    return found


def _over(expr: Expr, bounds: Bounds) -> Expr:
    """Innermost is a letter on which no later bound depends."""
    if THETA in bounds:
        expr = R * sympy.trigsimp(sympy.factor(substitute(expr, {X: R * cos(THETA), Y: R * sin(THETA)})))
    require(expr.free_symbols <= set(bounds) and (THETA in bounds) == (R in bounds))
    orders = [
        order
        for order in permutations(bounds)
        if not any(end.has(*order[: place + 1]) for place, letter in enumerate(order) for end in bounds[letter])
    ]
    require(orders)
    for letter in orders[0]:
        expr = checked_integral(expr, letter, *bounds[letter])
    return tidy(expr)


@operation("{0} over {1}", cues="integral|region|积分", check=EXACT, effort=HEAVY)
def integral_over(integral: Formula, region: Formula, *_: Expression, question: Question) -> Expr:
    found = re.fullmatch(rf"(?s){_SIGN.pattern}(.*?)(?:\\[ ,]|\s)*d\s*[AV]", integral.given.tex)
    require(found and integral.given.tex.count("i", 0, 4) == len(bounds := _bounds(region, question)))
    assert found
    return _over(_read(found[1] or "1", question), bounds)


@operation("the average value of {0} over {1}", cues="average value|平均值", check=EXACT, effort=HEAVY)
def mean_over(field: Expression, region: Formula, *, question: Question) -> Expr:
    return tidy(_over(field.expr, bounds := _bounds(region, question)) / _over(S.One, bounds))


@dataclass(frozen=True)
class Route(Value):
    """Pieces of a curve: the coordinates in `T`, and where that starts and ends."""

    is_answer = False
    pieces: tuple[tuple[tuple[Expr, ...], Expr, Expr], ...]

    def tex(self) -> str:
        return ", ".join(f"({write_all(piece[0])})" for piece in self.pieces)


@operation("the segments through {rest}", cues="segment|straight|线段", check=EXACT, quiet=True)
def segments(*points: Point) -> Route:
    require(len(points) > 1 and len({len(point.parts) for point in points}) == 1)
    require(not any(point.letters for point in points))
    lines = (tuple(a + (b - a) * T for a, b in zip(p.parts, q.parts, strict=True)) for p, q in pairwise(points))
    return Route(tuple((line, S.Zero, S.One) for line in lines))


@operation("the polygon {rest}, anticlockwise", cues="vertices|corners|顶点", check=EXACT, quiet=True)
def boundary(*corners: Point) -> Route:
    require(len(corners) > 2 and all(len(each.parts) == 2 and not each.letters for each in corners))
    area = sum(sympy.Matrix([p.parts, q.parts]).det() for p, q in pairwise((*corners, corners[0])))
    require(area != 0)
    return segments(*(*corners, corners[0])[:: 1 if area > 0 else -1])


@operation("{0}, once anticlockwise", cues="counterclock|anticlock|positive|逆时针", check=EXACT, quiet=True)
def circuit(ellipse: Equation) -> Route:
    """About the origin."""
    require(ellipse.letters == (X, Y) and ellipse.expr.is_polynomial())
    terms = sympy.Poly(ellipse.expr, X, Y).as_dict()
    require(set(terms) == {(2, 0), (0, 2), (0, 0)})
    across, up = (sympy.sqrt(-terms[0, 0] / terms[each]) for each in ((2, 0), (0, 2)))
    require(across.is_positive and up.is_positive)
    return Route((((across * cos(T), up * sin(T)), S.Zero, 2 * pi),))


@operation("{0} for {1}", cues="param|curve|path|参数", check=EXACT, quiet=True)
def traced(path: Matrix, bounds: System | Region) -> Route:
    letter = only(path.letters)
    return Route(((tuple(part.subs(letter, T) for part in path.parts), *span_of(bounds, letter)),))


@operation("{0} along {1}", cues="line integral|work|circulation|along|green|曲线积分", check=EXACT, effort=HEAVY)
def integral_along(integrand: Matrix | Formula, route: Route, *, question: Question) -> Expr:
    """Of a field it is the work. An integral is in dx, dy and dz, or in ds."""
    require(not _ANOTHER_WAY.search(wording_of(question)))
    steps = sympy.symbols("P Q U V")
    if isinstance(integrand, Matrix):
        require(len(integrand.parts) == len(route.pieces[0][0]))
        form = sympy.Add(*map(sympy.Mul, integrand.parts, steps))
    else:
        require(sign := _SIGN.match(tex := integrand.given.tex))
        assert sign
        form = _read(_STEP.sub(lambda step: rf" {steps['xyzs'.index(step[1])]} ", tex[sign.end() :]), question)
    require(form.has(*steps) and form.free_symbols <= {*steps, *AXES[: len(route.pieces[0][0])]})
    total = S.Zero
    for place, low, high in route.pieces:
        velocity = [part.diff(T) for part in (*place, S.Zero)[:3]]
        speed = sympy.sqrt(sympy.factor(sympy.trigsimp(sum(part**2 for part in velocity))))
        values = dict(zip(AXES, place, strict=False)) | dict(zip(steps, (*velocity, speed), strict=True))
        total += checked_integral(expanded(substitute(form, values)), T, low, high)
    return tidy(total)
