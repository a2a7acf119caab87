"""Functions known only by some values, or by an equation that they satisfy."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import sympy
from sympy import Expr, S, Symbol

from nms.programs.claims import Equation, Inequality, Relation, System
from nms.programs.givens.domain import fails
from nms.programs.givens.unknowns import unknown, unknown_calls
from nms.programs.methods.bounded import expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.precise import in_order
from nms.programs.methods.roots import real_roots
from nms.programs.methods.samples import agree
from nms.programs.methods.systems import values_of
from nms.programs.refusals import Declined, MissingData, only, require, sympy_may_refuse
from nms.programs.registry import EXACT, UNPROVED, operation
from nms.programs.values import Expression, Value, X, letters_of
from nms.programs.work import attempt, remembered

MAX_DEGREE = 8
MAX_PLACES = 16
_T = Symbol("_t")


@dataclass(frozen=True)
class Shape(Value):
    """A kind of polynomial."""

    is_answer = False
    degree: int
    is_monic: bool = False


def _shape(name: str, degree: int, cues: str) -> None:
    @operation(name, cues=cues, check=EXACT, quiet=True, name=f"a_{name}")
    def shape() -> Shape:
        return Shape(degree)


for _degree, (_name, _word) in enumerate(zip(("linear", "quadratic", "cubic", "quartic"), "一二三四", strict=True), 1):
    _shape(_name, _degree, f"{_name}|{_word}次")


@operation("of degree {0}", cues="degree|次", check=EXACT, quiet=True)
def of_degree(degree: int) -> Shape:
    require(0 < degree <= MAX_DEGREE)
    return Shape(degree)


@operation("monic and {0}", cues="monic|leading coefficient|首一", check=EXACT, quiet=True)
def monic(shape: Shape) -> Shape:
    return Shape(shape.degree, True)


def _laws(facts: System) -> list[Relation]:
    bounds = tuple(fact for fact in facts.relations if type(fact) is Inequality)
    return [replace(fact, conditions=fact.conditions + bounds) for fact in facts.relations if fact not in bounds]


def _head(facts: System, *exprs: Expr) -> str:
    """Every fact must be an equation about the one function, or a bound on its argument."""
    require(all(type(fact) is (Equation if unknown_calls(fact.expr) else Inequality) for fact in facts.relations))
    require(_laws(facts))
    require(all(map(unknown_calls, exprs)))
    head = only({call.head for call in unknown_calls(*facts.parts, *exprs).values()})
    require(Symbol(head) not in facts.letters)  # A call was read as a product.
    return head


def _places(*exprs: Expr) -> list[Expr]:
    return [call.argument for call in unknown_calls(*exprs).values()]


def _applied(expr: Expr, body: Expr) -> Expr:
    """With a function of x in place of the unknown one, however deeply that is nested."""
    calls = unknown_calls(expr).items()
    return substitute(expr, {name: substitute(body, {X: _applied(call.argument, body)}) for name, call in calls})


@remembered
def _polynomials(shape: Shape, facts: System) -> list[Expr]:
    unknowns = sympy.symbols(f"_c:{shape.degree + 1 - shape.is_monic}")
    body = sympy.Add(*(each * X**power for power, each in enumerate((*unknowns, *[1] * shape.is_monic))))
    gaps: list[Expr] = []
    for fact in _laws(facts):
        variables = letters_of(*_places(fact.expr))
        require(shape.degree <= 3 or not variables)
        identity = expanded(_applied(fact.expr, body).as_numer_denom()[0])
        with sympy_may_refuse():
            gaps += sympy.Poly(identity, *variables).coeffs() if variables else [identity]
    rows = values_of(unknowns, tuple(Equation(gap, S.Zero) for gap in gaps))
    return [substitute(body, dict(zip(unknowns, row, strict=True))) for row in rows if shape.is_monic or row[-1] != 0]


def _satisfy(_: Value, __: Expression, shape: Shape, facts: System) -> bool:
    bodies = _polynomials(shape, facts)
    return all(agree(_applied(law.left, body), _applied(law.right, body)) for body in bodies for law in _laws(facts))


@operation("{0}, where the function is {1} and {2}", cues="linear|quadratic|cubic|quartic|degree|次", check=_satisfy)
def fit_polynomial(target: Expression, shape: Shape, facts: System) -> Expr | list[Expr]:
    _head(facts, target.expr)
    require(values := in_order(tidy(_applied(target.expr, body)) for body in _polynomials(shape, facts)))
    require(not any(each.name.startswith("_") for each in letters_of(*values)), MissingData, "the facts leave it open")
    return values if len(values) > 1 else values[0]


@operation(
    "{0} for the simplest polynomial with {1}", cues="function|polynomial|satisf|函数|多项式", check=UNPROVED, cost=2
)
def fit_simplest(target: Expression, facts: System) -> Expr | list[Expr]:
    require(not _head(facts, target.expr).endswith("_"))
    for degree in range(1, 7):
        if _polynomials(Shape(degree), facts):
            return fit_polynomial(target, Shape(degree), facts)
    raise Declined


def _symmetric(name: str, word: str, sign: int) -> None:
    @operation(
        f"{{0}} and the function is {name}", cues=f"{name}|{word}函数", check=EXACT, quiet=True, name=f"{name}_function"
    )
    def symmetric(facts: System) -> System:
        require(not _head(facts).endswith("_"))
        return System((*facts.relations, Equation(unknown(_head(facts), -X), sign * unknown(_head(facts), X))))


_symmetric("even", "偶", 1)
_symmetric("odd", "奇", -1)


def _at(expr: Expr, values: dict[Symbol, Expr]) -> Expr:
    """With values for the letters, also within calls."""
    moved = {name: (head, tidy(_at(argument, values))) for name, (head, argument) in unknown_calls(expr).items()}
    require(not any(at.has(sympy.zoo, sympy.nan) for _, at in moved.values()))
    result = substitute(expr, values | {name: unknown(*call) for name, call in moved.items()})
    require(not result.has(sympy.zoo, sympy.nan))
    return result


def _instances(law: Relation, places: list[Expr], fresh: list[Expr]) -> list[Expr]:
    """The law wherever one of its calls is at a fresh place, or with two letters at all pairs of places."""
    arguments = _places(law.expr)
    letters, found = letters_of(*arguments), []
    require(len(letters) <= 2 and not unknown_calls(*arguments))
    choices = [*product(places[:6], repeat=2)] if len(letters) == 2 else [()] * (not letters)
    for argument, place in product(arguments, fresh) if len(letters) == 1 else ():
        with attempt():
            choices += [(root,) for root in real_roots(argument.xreplace({letters[0]: _T}) - place, _T)[-1:]]
    for values in (dict(zip(letters, choice, strict=True)) for choice in dict.fromkeys(choices)):
        with attempt():
            require(not any(fails(each.with_sides(partial(_at, values=values))) for each in law.conditions))
            found.append(_at(law.expr, values))
    return found


@remembered
def _eliminated(target: Expr, facts: System) -> tuple[dict[Symbol, Expr], list[Expr]]:
    """Write the equations at each argument that turns up, and solve those that are linear."""
    laws = _laws(facts)
    stated = {law.left: law.right for law in laws if law.left.is_Symbol and law.right.is_number}
    require(len(stated) < len(laws))
    is_wide = any(len(letters_of(*_places(law.expr))) > 1 for law in laws)
    places, seen, gaps = [*dict.fromkeys([*_places(target, *stated), *[S.One, S(2), S.Zero, -S.One] * is_wide])], 0, []
    while seen < min(len(places), 1 if is_wide else MAX_PLACES):
        fresh, seen = places[seen:], len(places)
        gaps += [each.xreplace(stated) for law in laws for each in _instances(law, places, fresh)]
        places = [*dict.fromkeys([*places, *_places(*gaps)])]
    unknowns = list(unknown_calls(*gaps))
    linear = [gap for gap in gaps if not any(gap.diff(each).has(*unknowns) for each in unknown_calls(gap))]
    require(unknowns and linear)
    with sympy_may_refuse():
        return stated | dict(zip(unknowns, only(sympy.linsolve(linear, unknowns)), strict=True)), gaps


def _solve_instances(_: Value, target: Expression, facts: System) -> bool:
    values, gaps = _eliminated(target.expr, facts)
    return all(agree(S.Zero, left) for gap in gaps if not unknown_calls(left := substitute(gap, values)))


@operation("{0} from instances of {1}", cues="function|satisf|for all|函数|满足", check=_solve_instances, cost=2)
def instantiate(target: Expression, facts: System) -> Expr:
    _head(facts, target.expr)
    value = tidy(substitute(target.expr, _eliminated(target.expr, facts)[0]))
    require(not unknown_calls(value), MissingData, "the facts leave it open")
    return value
