r"""Answers that are asked for through a form: "it is `\frac{a\sqrt{b}}{c}`; find `a+b+c`"."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations, product

import sympy
from sympy import Add, Expr, Mul, Symbol

from nms.programs.claims import Equation
from nms.programs.methods.bounded import degree_bound, expanded, polynomial, power, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.precise import holds, is_real
from nms.programs.methods.samples import agree
from nms.programs.methods.systems import values_of
from nms.programs.refusals import MissingData, require
from nms.programs.registry import EXACT, Worked, operation
from nms.programs.values import Expression, Point, Term, Value, letters_of
from nms.programs.work import attempt
from nms.programs.writing import write

_CUES = r"form\b|(?:writ|express|factor|simplif)\w* (?:as|to|into)|relatively prime|lowest terms|形式|形如|表示"
_SCALE = Symbol("_s")
_Match = dict[Symbol, Expr]


@dataclass(frozen=True)
class Form(Value):
    """A pattern with letters, and what is asked about them."""

    is_answer = False
    pattern: Expression | Equation
    target: Expression | Point


@operation("{1} in the form {0}", cues=_CUES, check=EXACT, quiet=True)
def form(pattern: Expression | Equation, target: Expression | Point) -> Form:
    require(not pattern.expr.is_Symbol and pattern.parts != target.parts)
    require(target.letters and set(target.letters) <= set(pattern.letters))
    return Form(pattern, target)


def _joined(*choices: Iterable[_Match]) -> Iterator[_Match]:
    """One match of each part, where they give no letter two values."""
    for matches in product(*choices):
        whole = {letter: value for match in matches for letter, value in match.items()}
        if all(match.items() <= whole.items() for match in matches):
            yield whole


def _matches(pattern: Expr, value: Expr, unknowns: frozenset[Symbol]) -> Iterator[_Match]:
    """Each way in which a value in its simplest form is built as the pattern is."""
    if not pattern.has(*unknowns):
        yield from [{}] * (pattern == value)
    elif pattern.is_Symbol:
        yield from [{pattern: value}] * bool(value.is_Rational)
    elif pattern.is_Add:
        terms = Add.make_args(expanded(value))
        for order in permutations(terms) if len(terms) == len(pattern.args) <= 5 else ():
            yield from _joined(*(_matches(*pair, unknowns) for pair in zip(pattern.args, order, strict=True)))
    elif (split := pattern.as_independent(*unknowns, as_Add=False))[0] != 1:
        yield from _matches(split[1], value / split[0], unknowns)
    elif (halves := sympy.fraction(pattern))[1] != 1:
        yield from _joined(*(_matches(*pair, unknowns) for pair in zip(halves, value.as_numer_denom(), strict=True)))
    elif pattern.is_Mul:
        yield from _shared_out(pattern.args, value, unknowns)
    elif pattern.is_Pow and value.is_positive:
        index = math.lcm(*(root.exp.q for root in value.atoms(sympy.Pow) if root.exp.is_Rational))
        exponent = pattern.exp if pattern.exp.is_Rational else sympy.Rational(1, index)
        pairs = (pattern.base, tidy(power(value, 1 / exponent))), (pattern.exp, exponent)
        yield from _joined(*(_matches(*pair, unknowns) for pair in pairs)) if exponent != 1 else ()


def _shared_out(patterns: tuple[Expr, ...], value: Expr, unknowns: frozenset[Symbol]) -> Iterator[_Match]:
    """Each factor of the pattern takes at least one of the value's."""
    content, rest = value.as_content_primitive()
    if value.is_number:
        sign, rest = rest.as_coeff_Mul()
        factors = [sign * content, *Mul.make_args(rest)]
    else:
        content, powers = sympy.factor_list(value) if value.is_polynomial() else (value, [])
        factors = [content, *(base for base, times in powers for _ in range(times))]
    for owners in product(range(len(patterns)), repeat=len(factors)) if len(patterns) ** len(factors) <= 256 else ():
        shares = [
            [each for each, owner in zip(factors, owners, strict=True) if owner == k] for k in range(len(patterns))
        ]
        if all(shares):
            yield from _joined(
                *(_matches(part, Mul(*own), unknowns) for part, own in zip(patterns, shares, strict=True))
            )


def _by_coefficients(gap: Expr, unknowns: tuple[Symbol, ...]) -> list[_Match]:
    """The values of the unknowns, if they are settled, at which something is zero whatever its other letters are."""
    parts = [gap.as_numer_denom()[0]]
    for letter in gap.free_symbols - set(unknowns):
        parts = [each for part in parts for each in polynomial(part, letter).coeffs()]
    require(all(part.free_symbols or part == 0 for part in parts))
    rows = values_of(unknowns, tuple(Equation(part, sympy.S.Zero) for part in parts))
    require(rows and all(value.is_number and is_real(value) for row in rows for value in row))
    return [dict(zip(unknowns, row, strict=True)) for row in rows]


def _readings(value: Term | Equation, pattern: Expression | Equation) -> list[tuple[_Match, bool | None]]:
    """Each match, and whether the pattern then has the value. Where they can be, its letters are positive integers."""
    is_scaled = isinstance(value, Equation)
    require(isinstance(pattern, Equation) == is_scaled or (isinstance(pattern, Equation) and pattern.left.is_Symbol))
    shape, known = (pattern.expr, value.expr * _SCALE) if is_scaled else (pattern.parts[-1], tidy(value.expr))
    unknowns = tuple(letter for letter in letters_of(shape, known) if letter not in value.letters)
    require(unknowns and set(value.letters) <= shape.free_symbols)
    require(all(degree_bound(known, letter) <= 24 for letter in value.letters))
    found: list[_Match] = []
    if value.letters:
        with attempt(4_000):
            found = [match for match in _by_coefficients(shape - known, unknowns) if match.get(_SCALE) != 0]
    elif shape.has(sympy.I):
        real = {letter: Symbol(letter.name, real=True) for letter in unknowns}
        parts = (
            part.xreplace({b: a for a, b in real.items()}) for part in (shape - known).xreplace(real).as_real_imag()
        )
        with attempt(4_000):
            found = _by_coefficients(sum(part * _SCALE**k for k, part in enumerate(parts)), unknowns)
    else:
        require(not shape.is_polynomial() or shape.has(sympy.pi) or any(p.is_number for p in shape.atoms(sympy.Pow)))
    if not found and not is_scaled:
        found = list(_matches(shape, known, frozenset(unknowns)))
        for test in (lambda each: each.is_Integer, lambda each: each > 0):
            found = [match for match in found if all(map(test, match.values()))] or found
    return [
        (match, agree(substitute(known, match), substitute(shape, match), value.conditions))
        for match in found
        if all(holds(each, match) for each in pattern.conditions if set(each.letters) <= set(match))
    ]


def _restores(_: Value, value: Term | Equation, asked: Form) -> bool:
    return all(is_restored for _, is_restored in _readings(value, asked.pattern))


@operation("{1} for {0}", cues=_CUES, check=_restores)
def in_form(value: Term | Equation, asked: Form) -> Expr | Point | Worked:
    require(value.parts != asked.pattern.parts and not set(value.letters) & set(asked.target.letters))
    matches = [match for match, _ in _readings(value, asked.pattern)]
    rows = {tuple(tidy(substitute(part, match)) for part in asked.target.parts) for match in matches}
    require(rows)
    require(len(rows) == 1, MissingData, "it has that form in more than one way")
    row, shown = rows.pop(), ", ".join(f"{name}={write(each)}" for name, each in matches[0].items() if name != _SCALE)
    action = f"{value.tex()} is {asked.pattern.tex()} with {shown}, which gives {asked.target.tex()}"
    return Worked(Point(row) if isinstance(asked.target, Point) else row[0], action)
