"""Graphs over an interval: areas, volumes, lengths and means."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import sympy
from sympy import Expr, S, Symbol, pi

from nms.programs.claims import Equation, System
from nms.programs.givens.calculus import checked_integral, integrand_of
from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.methods.bounded import expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.graphs import Graph, inside
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import compare, in_order, value_at
from nms.programs.methods.regions import region_of
from nms.programs.methods.roots import real_roots
from nms.programs.refusals import MissingData, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Formula, Function, Matrix, Region, Term, Value, X, Y, letters_of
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
    is_polar: bool = False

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
    is_polar = letter.name == r"\theta" and any(name == "r" for name, _ in named)
    return Plot(letter, tuple(dict.fromkeys(graphs)), tuple(in_order(ends)), is_polar)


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


def _strips(region: Plot) -> list[tuple[Expr, Expr, Expr, Expr]]:
    """The ends of each stretch between crossings, and its upper and lower graph. One graph goes with the axis."""
    require(not region.is_polar)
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
    return tidy(
        sum(checked_integral(top - bottom, region.letter, low, high) for low, high, top, bottom in _strips(region))
    )


def _volume(region: Plot, axis: Symbol, shift: Expr = S.Zero) -> Expr:
    """By washers about a line along the letter's own axis, and else by shells. The region lies on one side of it."""
    letter, total, sides = region.letter, S.Zero, set()
    for low, high, top, bottom in _strips(region):
        is_own = (letter == Y) == (axis == Y)
        edges = [each.subs(letter, inside(low, high)) for each in (top, bottom)] if is_own else [low, high]
        sides |= {compare(edge, shift) for edge in edges} - {0}
        ring = (top - shift) ** 2 - (bottom - shift) ** 2 if is_own else 2 * (letter - shift) * (top - bottom)
        total += checked_integral(expanded(ring), letter, low, high)
    return tidy(pi * total * only(sides))


@operation(
    "the volume of {rest} turned about {0}",
    cues=r"volume|体积|(?:about|around) (?:the line )?\$",
    check=EXACT,
    effort=HEAVY,
)
def volume_about_line(line: Equation, *stated: Function | Equation | Region | System) -> Expr:
    require(line.left in (X, Y) and line.right.is_number)
    return _volume(plot(*stated), X if line.left == Y else Y, line.right)


def _element(curve: Plot) -> Expr:
    graph = only(curve.graphs)
    square = sympy.trigsimp(graph**2 + graph.diff(curve.letter) ** 2) if curve.is_polar else None
    return sympy.sqrt(sympy.factor(square or 1 + graph.diff(curve.letter) ** 2))


def _about(axis: Symbol) -> None:
    about = f"(?:about|around) (?:the )?{axis}.{{0,3}}axis|绕 ?{axis}轴"

    @_measure(f"volume_about_{axis}", f"the volume of {{0}} turned about the {axis}-axis", f"volume|体积|{about}")
    def volume(region: Plot) -> Expr:
        return _volume(region, axis)

    @_measure(
        f"surface_about_{axis}", f"the surface of {{0}} turned about the {axis}-axis", f"surface|曲面|侧面|{about}"
    )
    def surface(curve: Plot) -> Expr:
        require(not curve.is_polar)
        radius = only(curve.graphs) if (curve.letter == Y) == (axis == Y) else curve.letter
        require(
            all((value_at(radius, {curve.letter: end}) or 0) >= 0 for end in (*curve.interval, inside(*curve.interval)))
        )
        integrand = (
            radius * _element(curve)
            if radius.is_polynomial()
            else sympy.sqrt(sympy.factor((radius * _element(curve)) ** 2))
        )
        return tidy(2 * pi * checked_integral(integrand, curve.letter, *curve.interval))


_about(X)
_about(Y)


@_measure("arc_length", "the length of {0}", "length|弧长")
def _arc_length(curve: Plot) -> Expr:
    return checked_integral(_element(curve), curve.letter, *curve.interval)


@_measure("mean_height", "the average value of {0}", "average value|mean value|平均值")
def _mean(curve: Plot) -> Expr:
    low, high = curve.interval
    return tidy(checked_integral(only(curve.graphs), curve.letter, low, high) / (high - low))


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
    return checked_integral(expanded(only(curve.graphs) ** 2 / 2), curve.letter, *(curve.ends or (S.Zero, 2 * pi)))


def span_of(bounds: System | Region, letter: Symbol) -> tuple[Expr, Expr]:
    members = bounds.members if isinstance(bounds, Region) else region_of(bounds.relations, letter)
    require(members.is_Interval)
    return members.start, members.end


def _speed(path: Matrix) -> Expr:
    return sympy.sqrt(sympy.factor(sympy.trigsimp(sum(part.diff(*path.letters) ** 2 for part in path.parts))))


@operation("the length of {0} for {1}", cues="length|distance|弧长", check=EXACT, effort=HEAVY)
def path_length(path: Matrix, bounds: System | Region) -> Expr:
    letter = only(path.letters)
    return checked_integral(_speed(path), letter, *span_of(bounds, letter))


@operation("the surface of the path {0} for {1}, turned about the x-axis", cues="surface", check=EXACT, effort=HEAVY)
def path_surface(path: Matrix, bounds: System | Region) -> Expr:
    letter, height = only(path.letters), path.parts[-1]
    low, high = span_of(bounds, letter)
    require(len(path.parts) == 2 and all(compare(height.subs(letter, at), S.Zero) >= 0 for at in (low, high)))
    return tidy(2 * pi * checked_integral(height * _speed(path), letter, low, high))
