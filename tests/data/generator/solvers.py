"""For each problem type, a SymPy solution that sees only the printed text."""

import re
from itertools import combinations, pairwise, product

import sympy as sp
from sympy.core.function import AppliedUndef

from .reader import read, solutions, symbol

# A general term is compared with this many terms, more than any of its formulas has free numbers.
TERMS = range(1, 7)


def only(items):
    (item,) = items
    return item


def value(problem):
    return problem.goal


def equation_roots(problem):
    equation = problem.spelled_out(problem.equations[-1])
    return sp.FiniteSet(*sp.solve(equation.lhs - equation.rhs))


def system_solution(problem):
    unknowns = problem.formulas[-1]
    return only(sp.linsolve(problem.equations, *unknowns))


def domain(problem):
    x, rule = problem.rule
    needs = [sp.Gt(log.args[0], 0) for log in rule.atoms(sp.log) if log.has(x)]
    by_exponent = {sp.S.Half: sp.Ge, -sp.S.Half: sp.Gt, -sp.S.One: sp.Ne}
    needs += [by_exponent[p.exp](p.base, 0) for p in rule.atoms(sp.Pow) if p.has(x) and p.exp != 2]
    return sp.Intersection(*(solutions(need, x) for need in needs))


def by_symmetry(problem):
    *periodic, known = problem.equations
    sign = -1 if problem.says("odd", "奇") else 1
    point, wanted = known.lhs.args[0], problem.formulas[-1].args[0]
    periods = [equation.lhs.args[0] - equation.rhs.args[0] for equation in periodic] or [0]
    table = {(point, known.rhs), (-point, sign * known.rhs)}
    return only({y for (x, y), turns in product(table, range(-9, 10)) if x + turns * periods[0] == wanted})


def range_on_interval(problem):
    x, rule = problem.rule
    interval = solutions(only(problem.conditions), x)
    candidates = [point for point in [*interval.boundary, *sp.solve(rule.diff(x))] if point in interval]
    values = [rule.subs(x, point) for point in candidates]
    return sp.Interval(min(values), max(values))


def fixed_point(problem):
    x, rule = problem.rule
    base = only(rule.free_symbols - {x})
    halves = [sp.Rational(n, 2) for n in range(-12, 13)]
    points = [(point, rule.subs(x, point)) for point in halves]
    return sp.Tuple(*only([(p, y) for p, y in points if not y.has(base, sp.zoo)]))


def monotone_interval(problem):
    x, rule = problem.rule
    direction = 1 if problem.says("increasing", "递增") else -1
    # Every turning point is an integer well inside this window.
    heights = [(point, direction * rule.subs(x, point)) for point in range(-7, 8)]
    steps = [sp.Interval(a, b) for (a, before), (b, after) in pairwise(heights) if after > before]
    low, high = sp.Union(*steps).boundary
    return sp.Interval(-sp.oo if low == -7 else low, sp.oo if high == 7 else high)


def set_expression(problem):
    result = read(problem.printed[-1], problem.sets)
    return sp.FiniteSet(*result) if isinstance(result, sp.Range) else result


def subset_count(problem):
    members = list(set_expression(problem))
    sizes = range(problem.says("non-empty", "非空"), len(members) + 1 - problem.says("proper", "真子集"))
    return sp.Integer(sum(1 for size in sizes for _ in combinations(members, size)))


def holds_between_sets(relation, sets):
    left, sign, right = re.split(r"(=|\\subseteq)", relation)
    left, right = read(left, sets), read(right, sets)
    return left == right if sign == "=" else left & right == left


def subset_parameter(problem):
    (a, bounded), (b, open_ended) = problem.sets.items()
    m = symbol(problem.printed[-1])

    def works(bound):
        ray = solutions(open_ended.condition.subs(m, bound), open_ended.sym)
        return holds_between_sets(problem.printed[-2], {a: bounded, b: ray})

    # Whether it works can change only at an end of the bounded set.
    low, high = bounded.boundary
    pieces = {
        low - 1: sp.Interval.open(-sp.oo, low),
        low: sp.FiniteSet(low),
        (low + high) / 2: sp.Interval.open(low, high),
        high: sp.FiniteSet(high),
        high + 1: sp.Interval.open(high, sp.oo),
    }
    return sp.Union(*(piece for probe, piece in pieces.items() if works(probe)))


def unknown_member(problem):
    m = symbol(problem.printed[-1])
    hidden = only([member for members in problem.sets.values() for member in members if member.has(m)])
    candidates = {only(sp.solve(hidden - member)) for member in list(problem.sets.values())[1]}
    trials = {c: {name: members.subs(m, c) for name, members in problem.sets.items()} for c in candidates}
    return only([c for c, sets in trials.items() if holds_between_sets(problem.printed[-2], sets)])


def sequence_name(problem):
    return only(next(formula for formula in problem.formulas if isinstance(formula, sp.FiniteSet))).func


def fit(problem, general_term, unknowns):
    name = sequence_name(problem)
    equations = [(fact.lhs - fact.rhs).replace(name, general_term) for fact in problem.equations]
    return sp.solve(equations, unknowns, dict=True)


def arithmetic(problem):
    first, step = sp.symbols("first step")
    solution = only(fit(problem, lambda n: first + (n - 1) * step, [first, step]))
    return lambda n: (first + (n - 1) * step).subs(solution)


def arithmetic_value(problem):
    return sp.expand(problem.formulas[-1].replace(sequence_name(problem), arithmetic(problem)))


def arithmetic_terms(problem):
    return list(map(arithmetic(problem), TERMS))


def arithmetic_sums(problem):
    terms = arithmetic_terms(problem)
    return [sum(terms[:n]) for n in TERMS]


def geometric_ratio(problem):
    name, ratio = sequence_name(problem), sp.Symbol("ratio", real=True)
    first, second = (fact.lhs.replace(name, lambda n: ratio**n) / fact.rhs for fact in problem.equations)
    return only(sp.solve(sp.cancel(second / first) - 1))


def recursive_terms(problem):
    start, rule = problem.equations
    terms = [start.rhs]
    if not rule.free_symbols:
        return [start.rhs * geometric_ratio(problem) ** (n - 1) for n in TERMS]
    n, name = only(rule.free_symbols), start.lhs.func
    following = only(sp.solve(rule.lhs - rule.rhs, name(n + 1)))
    while len(terms) < len(TERMS):
        terms.append(following.subs(name(n), terms[-1]))
    return terms


def terms_from_sums(problem):
    n, total = problem.rule
    sums = [0, *(total.subs(n, count) for count in TERMS)]
    return [after - before for before, after in pairwise(sums)]


def partial_sum(problem):
    n, term = problem.rule
    count = only([formula for formula in problem.formulas if isinstance(formula, sp.Integer)])
    return sum(term.subs(n, index) for index in range(1, count + 1))


def angle_within(equation, condition):
    """The one angle that solves `ratio(angle) = value` under a condition."""
    ratio, size = sorted(equation.args, key=lambda side: side.is_number)
    angle = only(ratio.free_symbols)
    principal = {sp.sin: sp.asin, sp.cos: sp.acos, sp.tan: sp.atan}[ratio.func](size)
    candidates = {sign * principal + turns * sp.pi for sign in (1, -1) for turns in range(-2, 4)}
    solving = [c for c in candidates if abs(ratio.subs(angle, float(c)) - float(size)) < 1e-9]
    return angle, only([c for c in solving if condition.subs(angle, float(c))])


def at_the_angles(problem):
    angles = map(angle_within, problem.equations, problem.conditions)
    return problem.goal.subs({angle: size.evalf(30) for angle, size in angles})


def special_value(problem):
    if problem.definitions:
        return problem.goal
    angle, size = problem.equations[0].args if problem.equations else problem.formulas[:2]
    return problem.goal.subs(angle, size)


def period(problem):
    x, rule = problem.rule
    return only(rule.atoms(sp.sin, sp.cos, sp.tan, sp.cot)).period(x)


def sinusoid_range(problem):
    _, rule = problem.rule
    bounds = rule.subs(only(rule.atoms(sp.sin, sp.cos)), sp.AccumBounds(-1, 1))
    return sp.Interval(bounds.min, bounds.max)


def quadrant(problem):
    quarters = [sp.Interval.open(k * sp.pi / 2, (k + 1) * sp.pi / 2) for k in range(-4, 8)]
    conditions, angle = problem.conditions, problem.goal
    return only([q for q in quarters if all(c.subs(angle, float(q.inf) + 0.7) for c in conditions)])


def terminal_point(problem):
    x, y = only([formula for formula in problem.formulas if isinstance(formula, AppliedUndef)]).args
    assert not problem.says("unit circle", "单位圆") or x**2 + y**2 == 1
    return problem.goal.subs(only(problem.goal.free_symbols), sp.atan2(y, x))


def from_tangent(problem):
    tangent, size = only(problem.equations).args
    return problem.goal.subs(only(tangent.args), sp.atan(size))


def third_side(problem):
    """Places the triangle in the plane and measures it."""
    _, first, second, angle, wanted = problem.printed
    corner, size = re.search("[A-Z]", angle)[0], read(angle.split("=")[1])
    size = sp.acos(size) if angle.startswith(r"\cos") else size
    places = {}
    for side, direction in ((first, 0), (second, size)):
        end = only(set(side[:2]) - {corner})
        places[end] = read(side[3:]) * (sp.cos(direction) + sp.I * sp.sin(direction))
    return sp.Abs((places[wanted[0]] - places[wanted[1]]).evalf(30))


def inequality_solutions(problem):
    conditions = problem.conditions
    x = only(conditions[0].free_symbols)
    return sp.Intersection(*(solutions(condition, x) for condition in conditions))


def logarithmic_solutions(problem):
    claim = only(problem.conditions)
    x = only(claim.free_symbols)
    left, right = (only([log for log in side.atoms(sp.log) if log.has(x)]) for side in claim.args)
    assert claim.lhs / left == claim.rhs / right > 0
    parts = claim.func(left.args[0], right.args[0]), left.args[0] > 0, right.args[0] > 0
    return solutions(sp.And(*parts), x)


def constrained_minimum(problem):
    constraint = only(problem.equations)
    x, y = sorted(constraint.free_symbols, key=str)
    other = only(sp.solve(constraint.lhs - constraint.rhs, y, check=False, simplify=False))
    target = problem.goal.subs(y, other)
    stationary = sp.real_roots(sp.numer(sp.cancel(target.diff(x))))
    points = [point.evalf(30) for point in stationary]
    return only([target.subs(x, point) for point in points if point > 0 and other.subs(x, point) > 0])


def always_holding(problem):
    claim, m = only(problem.conditions), problem.goal
    x = only(claim.free_symbols - {m})
    assert claim.lhs.coeff(x, 2) > 0
    lowest = claim.lhs.subs(x, only(sp.solve(claim.lhs.diff(x), x)))
    return solutions(claim.func(lowest, claim.rhs), m)


def combination_range(problem):
    """A linear goal is extreme at the corners of the region."""
    edges = [[link.lhs - link.rhs for link in chain.args] for chain in problem.conditions]
    unknowns = sorted(set().union(*(chain.free_symbols for chain in problem.conditions)), key=str)
    corners = [only(sp.linsolve(sides, unknowns)) for sides in product(*edges)]
    values = [problem.goal.subs(zip(unknowns, corner, strict=True)) for corner in corners]
    is_open = problem.says("<")
    return sp.Interval(min(values), max(values), is_open, is_open)


SOLVERS = {
    "function-value": value,
    "piecewise-value": value,
    "quadratic-roots": equation_roots,
    "linear-system": system_solution,
    "function-domain": domain,
    "composition": value,
    "parity-value": by_symmetry,
    "quadratic-range": range_on_interval,
    "fixed-point": fixed_point,
    "monotone-interval": monotone_interval,
    "finite-operation": set_expression,
    "three-sets": set_expression,
    "finite-complement": set_expression,
    "interval-operation": set_expression,
    "quadratic-intersection": set_expression,
    "real-complement": set_expression,
    "subset-count": subset_count,
    "integer-members": set_expression,
    "subset-parameter": subset_parameter,
    "unknown-member": unknown_member,
    "arithmetic-term": arithmetic_value,
    "arithmetic-formula": arithmetic_terms,
    "arithmetic-sum": arithmetic_sums,
    "arithmetic-middle": arithmetic_value,
    "geometric-ratio": geometric_ratio,
    "geometric-formula": recursive_terms,
    "term-from-sum": terms_from_sums,
    "linear-recurrence": recursive_terms,
    "reciprocal-recurrence": recursive_terms,
    "telescoping-sum": partial_sum,
    "special-value": special_value,
    "special-angle": at_the_angles,
    "sinusoid-period": period,
    "sinusoid-range": sinusoid_range,
    "quadrant-from-signs": quadrant,
    "ratio-from-ratio": at_the_angles,
    "angle-sum": at_the_angles,
    "terminal-point": terminal_point,
    "homogeneous-quotient": from_tangent,
    "law-of-cosines": third_side,
    "linear-inequality": inequality_solutions,
    "inequality-system": inequality_solutions,
    "quadratic-inequality": inequality_solutions,
    "absolute-inequality": inequality_solutions,
    "rational-inequality": inequality_solutions,
    "exponential-inequality": inequality_solutions,
    "logarithmic-inequality": logarithmic_solutions,
    "mean-inequality": constrained_minimum,
    "always-positive": always_holding,
    "combination-range": combination_range,
}
