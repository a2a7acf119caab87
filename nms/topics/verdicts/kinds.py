"""Which kind of equation, system, curve or function something is."""

import itertools

import sympy

from nms.programs.claims import Equation, System
from nms.programs.methods.bounded import expanded, polynomial
from nms.programs.methods.graphs import Graph, is_whole, stretches
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import compare, digits_of
from nms.programs.methods.samples import agree
from nms.programs.refusals import only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Function, Numbers, Several, Written, X, Y, in_words, yes_or_no
from nms.topics.algebra.solving import facts_of, solutions
from nms.topics.functions.properties import domain


@operation("the kind of equation that {0} is, and its solution", cues="contradiction|conditional", check=EXACT)
def kind_of_equation(equation: Equation) -> Several:
    facts = facts_of(System((equation,)))
    solved = solutions(facts, letter := only({each for fact in facts for each in fact.letters}))
    if not isinstance(solved, Numbers):
        require(solved.parts == (sympy.S.Reals,))
        return Several.of(in_words("identity"), in_words("all real numbers"))
    if not solved.items:
        return Several.of(in_words("contradiction"), solved)
    return Several.of(in_words("conditional equation"), Equation(letter, only(solved.items)))


def _ranks(system: System) -> tuple[int, int, int]:
    """Of the coefficients and of the augmented matrix, and the number of unknowns."""
    require(all(isinstance(each, Equation) for each in system.relations) and len(system.letters) > 1)
    with sympy_may_refuse():
        left, right = sympy.linear_eq_to_matrix([expanded(each.expr) for each in system.relations], system.letters)
    return left.rank(), left.row_join(right).rank(), len(system.letters)


@operation(
    "how many solutions the system {0} has", cues="number of solutions|many solutions|解的(?:个数|情况)", check=EXACT
)
def solutions_of_system(system: System) -> Written:
    rank, augmented, unknowns = _ranks(system)
    return in_words(
        "no solution" if rank < augmented else "one solution" if rank == unknowns else "infinitely many solutions"
    )


@operation("the kind of system that {0} is", cues="classify|consistent", check=EXACT)
def kind_of_system(system: System) -> Several:
    rank, augmented, _ = _ranks(system)
    consistency = "consistent" if rank == augmented else "inconsistent"
    dependence = "independent" if augmented == len(system.relations) else "dependent"
    return Several.of(solutions_of_system(system), in_words(consistency), in_words(dependence))


@operation(
    "the kind of solutions that {0} has",
    cues="(?:type|nature|kind) of (?:the )?(?:solution|root)|根的情况",
    check=EXACT,
)
def kind_of_roots(equation: Equation) -> Written:
    poly = polynomial(equation.expr, only(equation.letters))
    require(poly.degree() == 2 and (gap := poly.discriminant()).is_comparable)
    return in_words("2 real solutions" if gap > 0 else "1 real solution" if gap == 0 else "2 complex solutions")


@operation(
    "the kind of curve that {0} is", cues="type of (?:graph|conic|curve)|conic|identify the graph|什么曲线", check=EXACT
)
def kind_of_conic(equation: Equation) -> Written:
    require(equation.letters == (X, Y) and equation.expr.is_polynomial())
    poly = sympy.Poly(expanded(equation.expr), X, Y)
    require(poly.total_degree() == 2 and all(each.is_comparable for each in poly.coeffs()))
    a, b, c, d, e, f = (poly.coeff_monomial(each) for each in (X**2, X * Y, Y**2, X, Y, 1))
    require((determinant := sympy.Matrix([[2 * a, b, d], [b, 2 * c, e], [d, e, 2 * f]]).det()) != 0)
    if (gap := b * b - 4 * a * c) >= 0:
        return in_words("hyperbola" if gap else "parabola")
    require(determinant * a < 0)  # Or it has no points.
    return in_words("circle" if a == c and b == 0 else "ellipse")


@operation("which way {0} opens", cues="opens?|开口", check=EXACT)
def opening(graph: Function) -> Written:
    poly = polynomial(graph.expr, graph.variable)
    require(poly.degree() == 2 and poly.LC().is_comparable)
    ways = ("right", "left") if graph.name == "x" and graph.variable == Y else ("up", "down")
    return in_words(ways[bool(poly.LC() < 0)])


@operation("whether {0} is linear", cues="linear|线性|一次", check=EXACT)
def is_linear(equation: Equation | Function) -> Written:
    require(equation.letters)
    expr = expanded(equation.expr)
    return yes_or_no(expr.is_polynomial() and sympy.total_degree(expr, *equation.letters) <= 1)


@operation("whether {0} makes y a function of x", cues="(?:is|represents?|defines?|as) a function|是函数", check=EXACT)
def is_function(equation: Equation) -> Written:
    require(Y in equation.letters and set(equation.letters) <= {X, Y} and equation.expr.is_rational_function(Y))
    poly = polynomial(equation.expr.as_numer_denom()[0], Y)
    if poly.degree() == 1 or (poly.degree() % 2 and len(poly.terms()) <= 2 and not poly.nth(1)):
        return yes_or_no(True)
    heights = (poly.as_expr().subs(X, at).as_poly(Y) for at in (0, 1, -1, 3, -3, 20, -20, sympy.Rational(1, 2)))
    require(any(each and each.domain.is_Numerical and each.sqf_part().count_roots() > 1 for each in heights))
    return yes_or_no(False)


def _rises(graph: Graph) -> list[int]:
    require(is_whole(graph))
    parts = stretches(graph.expr, variable_of(graph), graph.conditions)
    return [compare(each.last, each.first) for each in parts if each.start != each.end]


@operation("whether {0} increases or decreases", cues="increasing or decreasing|growth or|单调性|增减性", check=EXACT)
def trend(graph: Graph) -> Written:
    require(domain(graph).is_Interval)
    return in_words(("constant", "increasing", "decreasing")[only(set(_rises(graph)))])


@operation("whether {0} is one-to-one", cues="one.to.one|injective|一一", check=EXACT)
def is_one_to_one(graph: Graph) -> Written:
    is_moving = all(_rises(graph))
    parts = stretches(graph.expr, variable_of(graph), graph.conditions)
    spans = sorted(sorted(map(digits_of, each[2:])) for each in parts if each.start != each.end)
    are_apart = all(before[1] <= after[0] for before, after in itertools.pairwise(spans))
    return in_words("one-to-one" if is_moving and are_apart else "not one-to-one")


@operation("whether {0} and {1} undo each other", cues="inverse|反函数", check=EXACT, symmetric=True)
def are_inverse_functions(first: Function, second: Function) -> Written:
    pairs = ((first, second), (second, first))
    verdicts = [agree(a.expr.subs(a.variable, b.expr), b.variable, b.conditions) for a, b in pairs]
    require(None not in verdicts and verdicts[0] == verdicts[1])
    return yes_or_no(verdicts[0])
