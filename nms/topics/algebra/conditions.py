"""Conditions on a parameter that are put in words."""

import sympy
from sympy import Expr, S, Symbol

from nms.programs.claims import Equation, Inequality, System
from nms.programs.methods.bounded import expanded, polynomial, substitute
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.roots import real_roots
from nms.programs.refusals import only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Function, Term, X, Y, letters_of
from nms.topics.algebra.solving import facts_of

Stated = Function | Equation | Expression


def _body(formula: Stated) -> Expr:
    return formula.right if isinstance(formula, Equation) and formula.left == Y else formula.expr


def _variables(*exprs: Expr) -> list[Symbol]:
    """The bases of powers whose exponents hold a parameter, and else x and y."""
    powers = (
        each for expr in exprs for each in expr.atoms(sympy.Pow) if each.base.is_Symbol and not each.exp.is_number
    )
    exponents = letters_of(*(each.exp for expr in exprs for each in expr.atoms(sympy.Pow)))
    return sorted({each.base for each in powers} | ({X, Y} & set(letters_of(*exprs))) - set(exponents), key=str)


def _term(term: Expr, variables: list[Symbol]) -> tuple[Expr, list[Expr]]:
    """Its coefficient, and the exponent of each variable."""
    coefficient, rest = term.as_independent(*variables, as_Add=False)
    powers = rest.as_powers_dict()
    require(set(powers) <= {*variables, 1})
    return coefficient, [sympy.sympify(powers.get(each, 0)) for each in variables]


def _all_hold(equal: list[tuple[Expr, Expr]], nonzero: list[Expr] | None = None) -> System:
    facts = [Equation(*pair) for pair in equal if pair[0] != pair[1]]
    require(facts and all(fact.letters for fact in facts))
    return System((*facts, *(Inequality(each, S.Zero, r"\ne") for each in nonzero or () if each.free_symbols)))


@operation(
    "{0} and {1} being like terms",
    cues="like terms|similar terms|同类项|[和差]仍?[是为]单项式|合并",
    check=EXACT,
    quiet=True,
    symmetric=True,
)
def like_terms(first: Expression, second: Expression) -> System:
    variables = _variables(first.expr, second.expr)
    return _all_hold(list(zip(_term(first.expr, variables)[1], _term(second.expr, variables)[1], strict=True)))


@operation("{0} having the degree {1}", cues="degree|linear|quadratic|次", check=EXACT, quiet=True)
def has_degree(formula: Stated, degree: int) -> System:
    """The term whose exponent is open has it. With no such term, higher terms vanish."""
    require(0 < degree < 30)
    require(variables := _variables(expr := _body(formula)))
    terms = [_term(term, variables) for term in sympy.Add.make_args(expr)]
    if unsettled := [(coefficient, sum(powers)) for coefficient, powers in terms if letters_of(*powers)]:
        return _all_hold([(total, S(degree)) for _, total in unsettled], [each for each, _ in unsettled])
    poly = polynomial(expr, only(variables))
    return _all_hold([(poly.nth(at), S.Zero) for at in range(degree + 1, poly.degree() + 1)], [poly.nth(degree)])


@operation(
    "{0} having no term in {1}", cues="no .{0,12}term|not contain|independent|不含|没有|无关", check=EXACT, quiet=True
)
def lacks_term(formula: Expression, monomial: Expression) -> System:
    letters = sorted({*monomial.letters, *_variables(formula.expr)}, key=str)
    terms = (term.as_independent(*letters, as_Add=False) for term in sympy.Add.make_args(expanded(formula.expr)))
    return _all_hold([(sympy.Add(*(multiple for multiple, rest in terms if rest == monomial.expr)), S.Zero)])


@operation(
    "{0} and {1} being opposites", cues="opposite|additive inverse|相反数", check=EXACT, quiet=True, symmetric=True
)
def are_opposites(first: Term, second: Term) -> System:
    return _all_hold([(first.expr + second.expr, S.Zero)])


@operation("{0} and {1} being reciprocals", cues="reciprocal|倒数", check=EXACT, quiet=True, symmetric=True)
def are_reciprocals(first: Term, second: Term) -> System:
    return _all_hold([(first.expr * second.expr, S.One)])


def _leading(name: str, phrase: str, degree: int, sign: int, cues: str) -> None:
    @operation(f"{{0}} {phrase}", cues=cues, check=EXACT, quiet=True, name=name)
    def leads(formula: Stated) -> System:
        poly = polynomial(_body(formula), variable_of(_body(formula)))
        require(poly.degree() == degree and poly.LC().free_symbols)
        return System((Inequality(S.Zero, sign * poly.LC(), "<"),))


_leading("opens_upward", "opening upward", 2, 1, "opens? up|has a minimum|开口向上|有最[小低]")
_leading("opens_downward", "opening downward", 2, -1, "opens? down|has a maximum|开口向下|有最[大高]")
_leading("line_rises", "increasing", 1, 1, "increas|增大而增大|增函数")
_leading("line_falls", "decreasing", 1, -1, "decreas|增大而减小|减函数")


@operation("the parameter for which {0} has an extraneous root", cues="extraneous|增根", check=EXACT)
def with_extraneous_root(equation: Equation) -> list[Expr]:
    """Once it is multiplied by the common denominator, a zero of that solves it."""
    letter = variable_of(equation.expr)
    parameter = only(set(equation.letters) - {letter})
    bottoms = [fact.expr for fact in facts_of(System((equation,))) if fact.sign == r"\ne" and fact.letters == (letter,)]
    require(bottoms and equation.expr.is_rational_function())
    cleared = sympy.cancel(equation.expr * (common := sympy.lcm_list(bottoms)))
    gaps = [expanded(substitute(cleared, {letter: root})) for root in real_roots(common, letter)]
    return sorted({value for gap in gaps if gap.has(parameter) for value in real_roots(gap, parameter)})
