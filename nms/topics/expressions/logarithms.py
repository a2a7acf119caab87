"""The laws of logarithms. They work on a formula as it is written, since its value has lost the base."""

from collections.abc import Iterator

import sympy
from sympy import Expr, Mul, S

from nms.programs.claims import Inequality
from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.methods.bounded import logarithm, power
from nms.programs.methods.exact import tidy
from nms.programs.methods.samples import agree
from nms.programs.refusals import only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Formula, Term, Written
from nms.programs.writing import write
from nms.tex.node import Node
from nms.tex.tree import parse_formula
from nms.tex.writer import to_tex

_BASES = {r"\ln": sympy.E, r"\lg": S(10), r"\log": S(10)}
Logarithm = tuple[Expr, Expr, Expr]  # A multiple, a base and an argument.


def _read(node: Node) -> Expr:
    return Reader(Scope(constants={"e": sympy.E})).scalar(node, {})


def _has_logarithm(node: Node) -> bool:
    return any(part.content in _BASES for part in node.walk())


def _logarithms(node: Node, multiple: Expr = S.One) -> Iterator[Logarithm]:
    """Of a sum of multiples of logarithms."""
    parts = node.children
    if node.content in _BASES and parts:
        yield multiple, _read(parts[0]) if len(parts) == 2 else _BASES[node.content], _read(parts[-1])
    elif node.content in ("+", "-") and parts:
        yield from _logarithms(parts[0], multiple) if len(parts) == 2 else ()
        yield from _logarithms(parts[-1], multiple if node.content == "+" else -multiple)
    else:
        require(node.content in (r"\cdot", r"\frac") and len(parts) == 2)
        require(not _has_logarithm(parts[0 if node.content == r"\cdot" else 1]))
        inner, scale = (parts[1], _read(parts[0])) if node.content == r"\cdot" else (parts[0], 1 / _read(parts[1]))
        yield from _logarithms(inner, multiple * scale)


def _sign(base: Expr) -> str:
    return r"\ln" if base == sympy.E else r"\log" if base == 10 else rf"\log_{{{write(base)}}}"


def _is_equal(result: Written, formula: Term) -> bool | None:
    assert formula.tree
    original = _read(formula.tree)
    positive = [Inequality(S.Zero, letter, "<") for letter in original.free_symbols]
    rewritten = Reader(Scope(constants={"e": sympy.E}))
    value = rewritten.scalar(parse_formula(result.text), {})
    return agree(original, value, [*positive, *rewritten.notes.conditions])


def _factors(argument: Expr, base: Expr, exponent: Expr) -> Iterator[tuple[Expr, Expr]]:
    for factor in Mul.make_args(argument):
        inner, times = factor.as_base_exp()
        if factor.is_Rational:
            yield from ((part, sign * exponent) for part, sign in ((S(factor.p), 1), (S(factor.q), -1)) if part != 1)
        elif times != 1 and inner != base:
            yield from _factors(inner, base, exponent * times)
        else:
            yield inner, exponent * times


@operation(
    "{0} expanded by the laws of logarithms",
    cues=r"expand|(?:sum|difference)s?,? .{0,30}log|properties of log|展开",
    check=_is_equal,
)
def expand_logarithm(formula: Term) -> Written:
    require(formula.tree)
    assert formula.tree
    multiple, base, argument = only(_logarithms(formula.tree))
    require(not argument.could_extract_minus_sign() or argument.is_Add)
    factors = list(_factors(argument, base, multiple))
    values = [tidy(logarithm(factor, base)) for factor, _ in factors]
    text = (
        write(whole)
        if (whole := sum(each[1] * value for each, value in zip(factors, values, strict=True) if value.is_Rational))
        else ""
    )
    for (factor, times), value in sorted(
        zip(factors, values, strict=True), key=lambda each: each[0][1].is_negative is True
    ):
        if not value.is_Rational:
            size = -times if times.is_negative else times
            scale = "" if size == 1 else f"({write(size)})" if size.is_Add else write(size)
            text += f"{'-' if times.is_negative else '+'}{scale}{_sign(base)}({write(factor)})"
    return Written(text.removeprefix("+") or "0")


@operation("{0} as one logarithm", cues="condens|(?:single|one) log|compact|一个对数", check=_is_equal)
def condense_logarithms(formula: Term) -> Written:
    require(formula.tree)
    assert formula.tree
    terms = list(_logarithms(formula.tree))
    base = only({base for _, base, _ in terms})
    argument = Mul(*(power(argument, multiple) for multiple, _, argument in terms))
    value = tidy(logarithm(argument, base)) if argument.is_number else argument
    return Written(write(value) if value.is_Rational else f"{_sign(base)}({write(argument)})")


def _sides(equation: Formula, sign: str) -> tuple[Node, Node]:
    """The side that is a power or a logarithm, and the other."""
    tree = equation.given.tree
    require(tree.content == "=" and len(tree.children) == 2)
    return only(pair for pair in (tree.children, tree.children[::-1]) if pair[0].content in sign.split())  # type: ignore[return-value]


def _tex(node: Node) -> str:
    return to_tex(node).replace(r" \cdot ", " ").replace("- ", "-")


@operation("{0} in exponential form", cues="(?:to|in|equivalent) exponential|指数[形]?式", check=EXACT)
def exponential_form(equation: Formula) -> Written:
    call, exponent = _sides(equation, " ".join(_BASES))
    require(call.children)
    base = _read(call.children[0]) if len(call.children) == 2 else _BASES[call.content]
    shown = write(base) if base.is_Atom and (base.is_Integer or not base.is_Rational) else f"({write(base)})"
    return Written(f"{shown}^{{{_tex(exponent)}}}={_tex(call.children[-1])}")


@operation("{0} in logarithmic form", cues="(?:to|in|equivalent) logarithmic|对数[形]?式", check=EXACT)
def logarithmic_form(equation: Formula) -> Written:
    raised, value = _sides(equation, "^")
    return Written(f"{_sign(_read(raised.children[0]))}({_tex(value)})={_tex(raised.children[1])}")
