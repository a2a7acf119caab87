"""What stays the same in a graph: under a shift, a reflection, or a change of its parameter."""

import sympy
from sympy import Expr

from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.methods.angles import period_of
from nms.programs.methods.bounded import polynomial, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.graphs import Graph
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import value_at
from nms.programs.methods.roots import real_roots
from nms.programs.methods.samples import agree, is_close
from nms.programs.refusals import Undefined, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Point, Term, Written
from nms.topics.functions.properties import GRID, height_at

_WAVES = (r"\sin", r"\cos", r"\tan", r"\cot", r"\sec", r"\csc")


def _passes(result: Point, graph: Graph) -> bool | None:
    return agree(substitute(graph.expr, {variable_of(graph): result.coordinates[0]}), result.coordinates[1])


@operation(
    "the point that {0} passes through for every parameter",
    cues="fixed point|always pass|regardless|定点",
    check=_passes,
)
def common_point(graph: Graph) -> Point:
    letter = variable_of(graph)
    parameter = only(set(graph.letters) - {letter})
    first, second = (substitute(graph.expr, {parameter: sympy.Integer(value)}) for value in (2, 3))
    factors = sympy.Mul.make_args(sympy.factor_terms(graph.expr.diff(parameter)))
    steady = sympy.Mul(*(part for part in factors if not part.has(parameter)))  # Where it is zero, nothing moves.
    place = only(real_roots(steady if steady.has(letter) else first - second, letter))
    return Point((place, tidy(substitute(first, {letter: place}))))


def _repeats(result: Term, graph: Graph) -> bool | None:
    letter = variable_of(graph)
    return agree(graph.expr, graph.expr.xreplace({letter: sympy.Add(letter, result.expr, evaluate=False)}))


@operation("the period of {0}", cues="period|周期", check=_repeats)
def period(graph: Graph) -> Expr:
    turn = period_of([graph.expr], letter := variable_of(graph))
    require(graph.letters == (letter,))
    for parts in range(24, 0, -1):
        pairs = ((value_at(graph.expr, {letter: at + shift}) for shift in (0, turn / parts)) for at in GRID[15:19])
        if all(here is None or is_close(here, there) for here, there in pairs):
            break
    require(parts < 24, Undefined, "a constant has no least period")
    return turn / parts


@operation("the phase shift of {0}", cues="phase|horizontal (?:shift|transl)|相位", check=EXACT)
def phase_shift(graph: Graph) -> Expr:
    """To the right. It depends on how the function is written, which SymPy does not keep."""
    wave = only(node for node in (graph.tree.walk() if graph.tree else ()) if node.content in _WAVES)
    angle = polynomial(Reader(Scope()).scalar(wave.children[-1], {}), variable_of(graph))
    require(angle.degree() == 1)
    return -angle.nth(0) / angle.nth(1)


def _mirrored(graph: Graph) -> str:
    letter = variable_of(graph)
    require(graph.letters == (letter,) and (places := [at for at in GRID if height_at(graph, at) is not None]))
    pairs = [(height_at(graph, at), height_at(graph, -at)) for at in (*places, *map(sympy.Integer, range(13)))]
    for name, sign in (("even", 1), ("odd", -1)):
        if all(here is there if None in (here, there) else is_close(here, sign * there) for here, there in pairs):
            return name
    return "neither"


def _is_symmetric(result: Written, graph: Graph) -> bool:
    mirrored = substitute(graph.expr, {variable_of(graph): -variable_of(graph)})
    signs = {r"\text{even}": 1, r"\text{odd}": -1}
    return result.text not in signs or bool(agree(graph.expr, signs[result.text] * mirrored))


@operation("whether {0} is even or odd", cues=r"even\b.*odd|odd\b.*even|parity|奇偶", check=_is_symmetric)
def parity(graph: Graph) -> Written:
    return Written(rf"\text{{{_mirrored(graph)}}}")
