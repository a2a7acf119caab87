"""Graphs over an interval: areas, volumes, lengths, means and sums of strips."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import sympy
from sympy import Expr, S, Symbol, pi

from nms.programs.claims import Equation, System
from nms.programs.givens.calculus import integrand_of, performed
from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.methods.bounded import expanded, substitute, whole
from nms.programs.methods.exact import tidy
from nms.programs.methods.graphs import Graph, inside
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import compare, in_order, value_at
from nms.programs.methods.regions import region_of
from nms.programs.methods.roots import real_roots
from nms.programs.refusals import MissingData, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Formula, Function, Matrix, Number, Region, Term, Value, X, Y, letters_of
from nms.programs.work import HEAVY
from nms.programs.writing import write_all

_OVER = r"interval|between|bounded|enclosed|from|region|over|on \$|区间|围成"


@dataclass(frozen=True)
class Plot(Value):
    """Graphs of one letter, and the values of it that are stated as ends."""

    is_answer = False
    letter: Symbol
    graphs: tuple[Expr, ...]
    ends: tuple[Expr, ...]

    def tex(self) -> str:
        return write_all(self.graphs)

    @property
    def interval(self) -> tuple[Expr, Expr]:
        require(len(self.ends) == 2, MissingData, "the interval is not stated")
        return self.ends[0], self.ends[1]


@operation("{rest}", cues=_OVER, check=EXACT, quiet=True)
def plot(*stated: Function | Equation | Region | System) -> Plot:
    """A line such as `y=2` is a graph, and `x=2` an end. Where the graphs give x by y, it is the other way round."""
    named = [(str(each.left), each.right) for each in stated if isinstance(each, Equation)]
    require(all(each.left.is_Symbol for each in stated if isinstance(each, Equation)))
    bodies = [each.expr for each in stated if isinstance(each, Function)] + [
        body for _, body in named if body.free_symbols
    ]
    letter = only(letters_of(*bodies))
    graphs = bodies + [value for name, value in named if value.is_number and name == ("x" if letter == Y else "y")]
    ends = [value for name, value in named if value.is_number and name in (letter.name, "a", "b")]
    for each in stated:
        bounds = each.relations if isinstance(each, System) else each.conditions if isinstance(each, Function) else ()
        members = each.members if isinstance(each, Region) else region_of(bounds, letter) if len(bounds) > 1 else None
        if (
            members is not None
            and members.is_Interval
            and (members.measure.is_finite or not isinstance(each, Function))
        ):
            ends += [members.start, members.end]
    require(len(graphs) <= 2 and len(ends) <= 2)
    return Plot(letter, tuple(dict.fromkeys(graphs)), tuple(in_order(ends)))


@operation("{0} from {1} to {2}", cues=_OVER, check=EXACT, quiet=True)
def plot_between(graph: Graph, low: Term, high: Term) -> Plot:
    require(variable_of(graph) not in (*low.letters, *high.letters))
    return Plot(variable_of(graph), (graph.expr,), (low.expr, high.expr))


@operation("{0} on {1}", cues=_OVER, check=EXACT, quiet=True)
def plot_on(graph: Graph, interval: Formula) -> Plot:
    """The ends may hold letters."""
    tree = interval.given.tree
    require(tree.attribute == "bracket" and len(tree.children) == 2)
    low, high = (Term(Reader(Scope(constants={"e": sympy.E})).scalar(end, {})) for end in tree.children)
    return plot_between(graph, low, high)


@operation("the integrand of {0}", cues="rule|sum|approxim|estimat", check=EXACT, quiet=True)
def plot_under(integral: Formula) -> Plot:
    reader = Reader(Scope(constants={"e": sympy.E}))
    require((node := integral.given.tree).content == r"\int" and len(node.children) == 3)
    return plot_between(integrand_of(reader, node, {}), *(Term(reader.scalar(end, {})) for end in node.children[:2]))


def _integral(expr: Expr, letter: Symbol, low: Expr, high: Expr) -> Expr:
    return performed("integral", Function("f", letter, expr), Term(low), Term(high))


def _strips(region: Plot) -> list[tuple[Expr, Expr, Expr, Expr]]:
    """The ends of each stretch between crossings, and its upper and lower graph. One graph goes with the axis."""
    first, second, letter = *(*region.graphs, S.Zero)[:2], region.letter
    window = region.interval if len(region.ends) == 2 else None
    cuts = in_order([*real_roots(first - second, letter, window), *region.ends])
    cuts = [cut for cut in cuts if not window or compare(window[0], cut) <= 0 <= compare(window[1], cut)]
    require(len(cuts) > 1 and (len(region.ends) != 1 or len(cuts) == 2), MissingData, "the region is not closed")
    gaps = [value_at(first - second, {letter: inside(*ends)}) for ends in pairwise(cuts)]
    require(None not in gaps)
    return [
        (*ends, *((first, second) if gap > 0 else (second, first)))
        for ends, gap in zip(pairwise(cuts), gaps, strict=True)
    ]


def _measure(name: str, phrase: str, cues: str) -> Callable[[Callable[[Plot], Expr]], Callable[[Plot], Expr]]:
    """Each integral within is checked by quadrature."""
    return operation(phrase, cues=cues, check=EXACT, effort=HEAVY, name=name)


@_measure("area_within", "the area bounded by {0}", "area|面积")
def _area(region: Plot) -> Expr:
    return tidy(sum(_integral(top - bottom, region.letter, low, high) for low, high, top, bottom in _strips(region)))


def _volume(region: Plot, axis: Symbol) -> Expr:
    """By washers about the letter's own axis, and by shells about the other. The region lies on one side of it."""
    letter, total = region.letter, S.Zero
    for low, high, top, bottom in _strips(region):
        is_own = (letter == Y) == (axis == Y)
        edges = [value_at(each, {letter: inside(low, high)}) for each in (top, bottom)] if is_own else [low, high]
        require(min(edges) >= 0)
        total += _integral(expanded(top**2 - bottom**2 if is_own else 2 * letter * (top - bottom)), letter, low, high)
    return tidy(pi * total)


def _element(curve: Plot) -> Expr:
    return sympy.sqrt(sympy.factor(1 + only(curve.graphs).diff(curve.letter) ** 2))


def _about(axis: Symbol) -> None:
    turning = "revol|rotat|旋转"

    @_measure(f"volume_about_{axis}", f"the volume of {{0}} turned about the {axis}-axis", f"volume|体积|{turning}")
    def volume(region: Plot) -> Expr:
        return _volume(region, axis)

    @_measure(f"surface_about_{axis}", f"the surface of {{0}} turned about the {axis}-axis", "surface|曲面|侧面")
    def surface(curve: Plot) -> Expr:
        radius = only(curve.graphs) if (curve.letter == Y) == (axis == Y) else curve.letter
        require(
            all((value_at(radius, {curve.letter: end}) or 0) >= 0 for end in (*curve.interval, inside(*curve.interval)))
        )
        integrand = (
            radius * _element(curve)
            if radius.is_polynomial()
            else sympy.sqrt(sympy.factor((radius * _element(curve)) ** 2))
        )
        return tidy(2 * pi * _integral(integrand, curve.letter, *curve.interval))


_about(X)
_about(Y)


@_measure("arc_length", "the length of {0}", "length|弧长")
def _arc_length(curve: Plot) -> Expr:
    return _integral(_element(curve), curve.letter, *curve.interval)


@_measure("mean_height", "the average value of {0}", "average value|mean value|平均值")
def _mean(curve: Plot) -> Expr:
    low, high = curve.interval
    return tidy(_integral(only(curve.graphs), curve.letter, low, high) / (high - low))


@_measure("average_rate", "the average rate of change of {0}", "average (?:rate|veloc|speed)|secant|平均变化率")
def _rate(curve: Plot) -> Expr:
    first, last = (substitute(only(curve.graphs), {curve.letter: end}) for end in curve.interval)
    return tidy((last - first) / (curve.ends[1] - curve.ends[0]))


@_measure("polar_area", "the area swept by {0}", "polar|cardioid|petal|area|极坐标")
def _polar_area(curve: Plot) -> Expr:
    """Without ends it is a whole turn, which sweeps a region once only if the radius is never negative."""
    require(curve.letter.name == r"\theta")
    radii = (value_at(only(curve.graphs), {curve.letter: pi * step / 24}) for step in range(48))
    require(curve.ends or all(radius is not None and radius >= 0 for radius in radii))
    return _integral(expanded(only(curve.graphs) ** 2 / 2), curve.letter, *(curve.ends or (S.Zero, 2 * pi)))


def span_of(bounds: System | Region, letter: Symbol) -> tuple[Expr, Expr]:
    members = bounds.members if isinstance(bounds, Region) else region_of(bounds.relations, letter)
    require(members.is_Interval)
    return members.start, members.end


@operation("the length of {0} for {1}", cues="length|distance|弧长", check=EXACT, effort=HEAVY)
def path_length(path: Matrix, bounds: System | Region) -> Expr:
    letter = only(path.letters)
    speed = sympy.sqrt(sympy.factor(sympy.trigsimp(sum(part.diff(letter) ** 2 for part in path.parts))))
    return _integral(speed, letter, *span_of(bounds, letter))


def _rule(name: str, cues: str, weights: dict[Expr, Expr], group: int = 1) -> None:
    """`weights` are by the place within a group of strips, from 0 to 1."""

    @operation(f"the {name.replace('_', ' ')} for {{0}} with {{1}} strips", cues=cues, check=EXACT, name=name)
    def estimate(curve: Plot, strips: Number | Equation) -> Expr:
        count, (low, high) = whole(strips.parts[-1], 1, 100), curve.interval
        require(count % group == 0)
        width = (high - low) / (count // group)
        places = (
            (low + (start + at) * width, weight) for start in range(count // group) for at, weight in weights.items()
        )
        return width * sympy.Add(
            *(weight * substitute(only(curve.graphs), {curve.letter: at}) for at, weight in places)
        )


_rule("left_sum", "left", {S.Zero: S.One})
_rule("right_sum", "right", {S.One: S.One})
_rule("midpoint_rule", "midpoint|中点", {S.Half: S.One})
_rule("trapezoidal_rule", "trapez|梯形", {S.Zero: S.Half, S.One: S.Half})
_rule("simpson_rule", "simpson|辛普森", {S.Zero: S.One / 6, S.Half: S(2) / 3, S.One: S.One / 6}, group=2)
