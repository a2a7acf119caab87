"""Functions known only by some values or by an equation that they satisfy."""

from collections.abc import Callable, Sequence

import sympy
from sympy import Expr

from nms.programs.claims import Equation
from nms.programs.givens.unknowns import UnknownCall, unknown, unknown_calls
from nms.programs.methods.bounded import expanded, require, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.roots import real_roots
from nms.programs.methods.systems import values_of
from nms.programs.registry import operation
from nms.programs.values import Expression, Variable, letters_of
from nms.programs.work import attempt

MAX_DEGREE = 6
MAX_INSTANCES = 16

Target = Variable | Expression


def _calls(*exprs: Expr) -> list[UnknownCall]:
    return list(unknown_calls(*exprs).values())


def _replaced(expr: Expr, function: Callable[[Expr], Expr]) -> Expr:
    """With a known function in place of the unknown one, however deeply it is nested."""
    return substitute(
        expr, {name: function(_replaced(call.argument, function)) for name, call in unknown_calls(expr).items()}
    )


def _about(target: Target, facts: Sequence[Equation]) -> tuple[str, list[Expr]]:
    (head,) = {call.head for call in _calls(target.expr)}
    about = [fact.expr for fact in facts if {call.head for call in _calls(fact.expr)} == {head}]
    require(about)
    return head, about


def _fitted(target: Target, facts: Sequence[Equation], is_monic: bool) -> Expr | None:
    head, about = _about(target, facts)
    require(not head.endswith("_"))
    for degree in range(1, MAX_DEGREE + 1):
        unknowns = sympy.symbols(f"_c:{degree + 1 - is_monic}")
        coefficients = [*unknowns, 1] if is_monic else unknowns

        def function(at: Expr, coefficients: Sequence[Expr] = coefficients) -> Expr:
            return sympy.Add(*(coefficient * at**power for power, coefficient in enumerate(coefficients)))

        equations: list[Expr] = []
        for expr in about:
            identity = expanded(_replaced(expr, function).as_numer_denom()[0])
            variables = [letter for letter in letters_of(identity) if letter not in unknowns]
            require(degree <= 3 or not variables)
            equations += sympy.Poly(identity, *variables).coeffs() if variables else [identity]
        system = tuple(Equation(expr, sympy.S.Zero) for expr in equations)
        rows = values_of((_replaced(target.expr, function), coefficients[-1] + sympy.S.Zero), system)
        values = [value for value, leading in rows if leading != 0]
        if values:
            return None if len(values) > 1 or values[0].has(*unknowns) else values[0]
    return None


@operation("find {0} for the simplest polynomial with {rest}", most=2, cost=2)
def fit_polynomial(target: Target, *facts: Equation) -> Expr | None:
    return _fitted(target, facts, is_monic=False)


@operation("find {0} for the simplest monic polynomial with {rest}", most=2, cost=2)
def fit_monic_polynomial(target: Target, *facts: Equation) -> Expr | None:
    require(all(call.argument.is_number for call in _calls(*(fact.expr for fact in facts))))
    return _fitted(target, facts, is_monic=True)


def _instantiated(target: Target, facts: Sequence[Equation], symmetry: int) -> Expr | None:
    """Write the equation at each argument that turns up, and solve the linear system that this makes.

    `symmetry` is 1 for an even function, -1 for an odd one, and otherwise 0.
    """
    head, about = _about(target, facts)
    laws = [expr for expr in about if any(call.argument.free_symbols for call in _calls(expr))]
    equations = [expr for expr in about if expr not in laws]
    require(laws or symmetry)
    places = [call.argument for call in _calls(target.expr, *equations)]
    require(all(place.is_number for place in places))
    for count, place in enumerate(places):  # It grows on the way.
        if count == MAX_INSTANCES:
            break
        fresh = [instance for law in laws for instance in _instances(law, place)]
        if symmetry:
            fresh.append(unknown(head, -place) - symmetry * unknown(head, place))
        equations += fresh
        places += [call.argument for call in _calls(*fresh) if call.argument not in places]
    unknowns = list(unknown_calls(target.expr, *equations))
    (solution,) = sympy.linsolve(equations, unknowns)
    value = tidy(substitute(target.expr, dict(zip(unknowns, solution, strict=True))))
    return value if value.is_number else None


def _instances(law: Expr, place: Expr) -> list[Expr]:
    """The law at each value of its variable that makes one of its calls a call at this place."""
    calls, found = _calls(law), []
    (letter,) = letters_of(*(call.argument for call in calls))
    for call in calls:
        with attempt():
            at = {letter: real_roots(call.argument - place, letter)[-1]}
            arguments = [tidy(substitute(each.argument, at)) for each in calls]
            moved = {
                unknown(*each): unknown(each.head, argument) for each, argument in zip(calls, arguments, strict=True)
            }
            instance = substitute(law, at | moved)
            require(all(argument.is_finite for argument in arguments) and not instance.has(sympy.zoo, sympy.nan))
            found.append(instance)
    return found


@operation("find {0} from instances of {rest}", most=2, cost=2)
def instantiate(target: Target, *facts: Equation) -> Expr | None:
    return _instantiated(target, facts, 0)


@operation("find {0} for an even function with {rest}", most=1, cost=2)
def instantiate_even(target: Target, *facts: Equation) -> Expr | None:
    return _instantiated(target, facts, 1)


@operation("find {0} for an odd function with {rest}", most=1, cost=2)
def instantiate_odd(target: Target, *facts: Equation) -> Expr | None:
    return _instantiated(target, facts, -1)


def _varied(facts: Sequence[Equation], exponent: int) -> Expr:
    """From a pair of values and a second value of one of the two."""
    *pair, later = [fact for fact in facts if fact.is_assignment]
    (same,), (other,) = ([fact for fact in pair if (fact.left == later.left) == wanted] for wanted in (True, False))
    return tidy(other.right * (later.right / same.right) ** exponent)


@operation("vary in proportion, from {all}", final=True)
def vary_directly(*facts: Equation) -> Expr:
    return _varied(facts, 1)


@operation("vary inversely, from {all}", final=True)
def vary_inversely(*facts: Equation) -> Expr:
    return _varied(facts, -1)
