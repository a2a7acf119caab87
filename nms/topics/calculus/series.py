"""Whether and where a series converges, and Taylor polynomials."""

import sympy
from sympy import Expr, S, Symbol, oo

from nms.programs.claims import Equation
from nms.programs.givens.givens import Givens
from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.methods.bounded import substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.graphs import Graph, limit_of
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import mp, value_at
from nms.programs.refusals import Declined, only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import Formula, Function, Number, Region, Term, Written, in_words
from nms.programs.work import HEAVY, attempt
from nms.programs.writing import write
from nms.reading.question import Question
from nms.tex.tree import parse_formula

N = Symbol("_n", integer=True, positive=True)
Series = Function | Formula
_TAYLOR = "taylor|maclaurin|泰勒|麦克劳林"


def _term(series: Series) -> Expr:
    """A sequence stands for the series of its terms."""
    if isinstance(series, Function):
        require(series.name.endswith("_"))
        return substitute(series.expr, {series.variable: N})
    require((tree := series.given.tree).content == r"\sum" and tree.children)
    lower, body = tree.children[0], tree.children[-1]
    require(len(tree.children) == 1 or (lower.content == "=" and tree.children[1].content == r"\infty"))
    index = lower.children[0].content if len(tree.children) > 1 else "n"
    return Reader(Scope(constants={"e": sympy.E})).scalar(body, {index: N})


def _unsigned(term: Expr) -> tuple[Expr, bool]:
    """Without a sign that alternates, and whether it had one."""
    signs = [each for each in sympy.Mul.make_args(term) if each.is_Pow and each.base.is_negative and each.exp.has(N)]
    turns = sum(each.exp.diff(N) for each in signs)
    require(sympy.sympify(turns).is_Integer)
    return term.xreplace({each: (-each.base) ** each.exp for each in signs}), bool(turns % 2)


def _limit(expr: Expr) -> Expr:
    with sympy_may_refuse():
        require((found := sympy.limit(expr, N, oo)).is_extended_real and found.is_number)
    return found


def _ratio(size: Expr) -> Expr:
    with sympy_may_refuse():
        return abs(_limit(sympy.powsimp(sympy.combsimp(size.subs(N, N + 1) / size))))


def _converges(term: Expr) -> bool:
    """By the ratio test, the terms' limit, the alternating test, or comparison with 1/(n^p ln^q n)."""
    require(
        term.free_symbols <= {N}
        and not any(
            each.args[0].has(N) and _limit(each.args[0]) == oo for each in term.atoms(sympy.sin, sympy.cos, sympy.tan)
        )
    )
    size, alternates = _unsigned(term)
    if any(each.exp.has(N) for each in size.atoms(sympy.Pow, sympy.exp)) or size.has(sympy.factorial):
        with attempt(20_000):
            if (ratio := _ratio(size)) != 1:
                return bool(ratio < 1)
    if _limit(size) != 0 or alternates:  # Such a function of n is monotone in the end.
        return bool(_limit(size) == 0)
    size = size if (value_at(size, {N: mp.mpf(1000)}) or 0) > 0 else -size
    for scale, gauge in ((1, sympy.log(N)), (N, sympy.log(sympy.log(N)))):
        if (power := -_limit(sympy.log(size * scale) / gauge)) != 1:
            return bool(power > 1)
    require(_limit(size * N * sympy.log(N)) != 0)
    return False


def _seems_to_converge(term: Expr) -> bool | None:
    """From how fast the terms fall far out, against 1/(n ln n)."""
    places = [
        mp.mpf(10) ** power
        for power in (
            (2, 3)
            if term.has(sympy.factorial)
            or any(each.exp.has(N) for each in _unsigned(term)[0].atoms(sympy.Pow, sympy.exp))
            else (6, 11)
        )
    ]
    sizes = [abs(value_at(term, {N: place}) or 0) for place in places]
    if not all(sizes):
        return None
    if _unsigned(term)[1]:
        return bool(sizes[1] < 0.9 * sizes[0])
    first, second = (size * place * mp.log(place) for size, place in zip(sizes, places, strict=True))
    return bool(second < 0.9 * first)


def _is_borne_out(verdict: Written, series: Series) -> bool | None:
    return _seems_to_converge(_term(series)) == (verdict != in_words("diverges")) or None


@operation("whether {0} converges", cues="converge|diverge|收敛|敛散", check=_is_borne_out, effort=HEAVY)
def convergence(series: Series) -> Written:
    return in_words("converges" if _converges(_term(series)) else "diverges")


@operation("the sum of {0}, if it converges", cues="(?:its|the) sum|求和", check=EXACT, effort=HEAVY)
def sum_if_convergent(series: Formula, *, question: Question) -> Written | Expr:
    if not _converges(_term(series)):
        return in_words("diverges")
    return tidy(Givens(question).reader.scalar(series.given.tree, {}))


@operation("how {0} converges", cues="absolutely|conditionally|绝对收敛|条件收敛", check=_is_borne_out, effort=HEAVY)
def kind_of_convergence(series: Series) -> Written:
    if not _converges(term := _term(series)):
        return in_words("diverges")
    return in_words(f"converges {'absolutely' if _converges(_unsigned(term)[0]) else 'conditionally'}")


def _disc(series: Series) -> tuple[Expr, Symbol, Expr, Expr]:
    """The term, its letter, the centre and the radius."""
    letter = only((term := _term(series)).free_symbols - {N})
    raised = only(each for each in sympy.Mul.make_args(term) if each.has(letter))
    base, exponent = raised.as_base_exp()
    require((scale := base.diff(letter)).is_number and (step := exponent.diff(N)).is_Integer and step > 0)
    ratio = _ratio(_unsigned(term / raised)[0])
    return term, letter, tidy(letter - base / scale), oo if ratio == 0 else tidy(ratio ** (-1 / step) / abs(scale))


def _is_radius(_: object, series: Series) -> bool | None:
    term, letter, centre, radius = _disc(series)
    inner, outer = (
        (S(3), None) if radius == oo else (None, S.One) if radius == 0 else (radius * 7 / 10, radius * 13 / 10)
    )
    tried = ((_seems_to_converge(substitute(term, {letter: centre + at})), at == inner) for at in (inner, outer) if at)
    return all(seems == should for seems, should in tried) or None


@operation("the radius of convergence of {0}", cues="radius|收敛半径", check=_is_radius, effort=HEAVY)
def radius_of_convergence(series: Series) -> Expr:
    return _disc(series)[3]


@operation(
    "the interval of convergence of {0}", cues="interval of conv|收敛域|收敛区间", check=_is_radius, effort=HEAVY
)
def interval_of_convergence(series: Series) -> Region:
    term, letter, centre, radius = _disc(series)
    if radius in (0, oo):
        return Region(sympy.Interval(centre - radius, centre + radius))
    ends = centre - radius, centre + radius
    at_ends = (sympy.powsimp(sympy.expand_power_exp(term.subs(letter, end)), force=True) for end in ends)
    return Region(sympy.Interval(*ends, *(not _converges(each) for each in at_ends)))


def _is_close(result: Written, graph: Graph, degree: int, centre: Number | Equation | None = None) -> bool | None:
    """Near the centre, the error is of a higher order than the last term."""
    letter, step = variable_of(graph), mp.mpf(10) ** -4
    place = {letter: (value_at(centre.parts[-1], {}) if centre else 0) + step}
    exact, near = (
        value_at(each, place)
        for each in (graph.expr, Reader(Scope(constants={"e": sympy.E})).scalar(parse_formula(result.text), {}))
    )
    return None if exact is None else bool(abs(exact - near) < step ** (degree + 0.5))


@operation("the Taylor polynomial of degree {1} of {0} about {2}", cues=_TAYLOR, check=_is_close, effort=2)
def taylor_polynomial(graph: Graph, degree: int, centre: Number | Equation) -> Written:
    letter, at, slope, text = variable_of(graph), centre.parts[-1], graph.expr, ""
    require(graph.letters == (letter,) and at.is_number and 0 <= degree <= 9 and not slope.has(sympy.Abs))
    for order in range(degree + 1):
        require((coefficient := tidy(limit_of(slope, letter, at, 1) / sympy.factorial(order))).is_finite)
        if coefficient != 0:
            size = abs(coefficient) if not coefficient.is_Add else coefficient
            shown = f"({write(size)})" if size.is_Add and order else "" if size == 1 and order else write(size)
            power = (write(letter) if at == 0 else f"({write(letter - at)})") + f"^{{{order}}}" * (order > 1)
            text += f"{'+' if size == coefficient else '-'}{shown}{power * bool(order)}"
        slope = slope.diff(letter)
    return Written(text.removeprefix("+").replace("+-", "-") or "0")


@operation("the Maclaurin polynomial of degree {1} of {0}", cues=_TAYLOR, check=_is_close, effort=2)
def maclaurin_polynomial(graph: Graph, degree: int) -> Written:
    return taylor_polynomial(graph, degree, Number(S.Zero))


def _is_neared(result: Term, sequence: Graph) -> bool | None:
    value = value_at(sequence.expr, {variable_of(sequence): mp.mpf(10) ** 9})
    return (
        value is not None
        and bool(abs(value) > 10 if result.expr.is_infinite else abs(value - value_at(result.expr, {})) < 1e-3)
    ) or None


@operation(
    "the limit of the sequence {0}",
    cues="sequence.*(?:limit|converge)|limit.*sequence|数列.*极限",
    check=_is_neared,
    effort=HEAVY,
)
def limit_of_sequence(sequence: Graph) -> Expr:
    size, alternates = _unsigned(substitute(sequence.expr, {only(sequence.letters): N}))
    if (found := _limit(size)) != 0 and alternates:
        raise Declined
    return found
