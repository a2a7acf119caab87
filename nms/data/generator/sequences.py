"""Problems on arithmetic, geometric and recursive sequences."""

from dataclasses import dataclass
from fractions import Fraction
from math import gcd

from nms.data.generator import typeset as tex
from nms.data.generator.draw import Draw
from nms.data.generator.typeset import Rational
from nms.data.generator.wording import Draft, Phrase, all_of, value_of

ARITHMETIC = ("an arithmetic", "等差")
GEOMETRIC = ("a geometric", "等比")


@dataclass(frozen=True)
class Names:
    """The letters of a sequence, of its index and of its partial sums."""

    letter: str
    index: str
    sums: str

    def __str__(self) -> str:
        return tex.braces(self.term(self.index))

    def term(self, index: int | str) -> str:
        return tex.indexed(self.letter, index)

    def sum(self, index: int | str) -> str:
        return tex.indexed(self.sums, index)

    def fact(self, index: int | str, value: Rational | str) -> str:
        return f"{self.term(index)}={tex.number(value)}"


def arithmetic_term(draw: Draw) -> Draft:
    names, first, step = _names(draw), draw.integer(-6, 9), draw.nonzero(4)
    *known, wanted = draw.sample(range(1, 10), 3)
    facts = [names.fact(index, first + (index - 1) * step) for index in sorted(known)]
    answer = first + (wanted - 1) * step
    return Draft(str(answer), _progression(names, ARITHMETIC, *facts), value_of(names.term(wanted)))


def arithmetic_formula(draw: Draw) -> Draft:
    names, offset, step = _names(draw), draw.integer(-7, 7), draw.nonzero(5)
    facts = [names.fact(index, step * index + offset) for index in draw.ascending(1, 7, 2)]
    answer = tex.polynomial([step, offset], names.index)
    return Draft(answer, _progression(names, ARITHMETIC, *facts), _general_term(names))


def arithmetic_sum(draw: Draw) -> Draft:
    names, first, step = _names(draw), draw.integer(-6, 9), draw.nonzero(6)
    n, other = names.index, draw.integer(2, 4)
    facts = names.fact(1, first), names.fact(other, first + (other - 1) * step)
    half_step = Fraction(step, 2)
    return Draft(
        tex.polynomial([half_step, first - half_step, 0], n),
        _progression(names, ARITHMETIC, *facts),
        [_sum_of_first(names, n), (f"the sum of its first ${n}$ terms", f"它的前${n}$项和")],
    )


def arithmetic_middle(draw: Draw) -> Draft:
    names, middle, both = _names(draw), draw.integer(3, 8), draw.nonzero(15)
    reach = draw.integer(1, middle - 1)
    fact = f"{names.term(middle - reach)}+{names.term(middle + reach)}={both}"
    answer = tex.number(Fraction(both, 2))
    return Draft(answer, _progression(names, ARITHMETIC, fact), value_of(names.term(middle)))


def geometric_ratio(draw: Draw) -> Draft:
    names, letter, start = _names(draw), draw.choice("qr"), draw.integer(1, 6)
    top, bottom = draw.sample((1, 2, 3), 2)
    ratio = Fraction(draw.choice((top, -top)), bottom)
    # An odd gap leaves no doubt about the ratio's sign.
    gap = draw.choice((1, 3))
    value = draw.nonzero(3) * bottom**gap
    facts = names.fact(start, value), names.fact(start + gap, value * ratio**gap)
    return Draft(
        tex.number(ratio),
        _progression(names, GEOMETRIC, *facts),
        [(f"the common ratio ${letter}$", f"公比${letter}$"), ("its common ratio", "它的公比")],
    )


def geometric_formula(draw: Draw) -> Draft:
    names, ratio = _names(draw), draw.choice((2, 2, 3, 3, 4, 5, -2, -3))
    # A first term that shares a factor with the ratio would give the answer a second natural spelling.
    first = draw.choice([value for value in range(-5, 10) if gcd(value, ratio) == 1 and value != -1])
    growth = tex.power(ratio if ratio > 0 else f"({ratio})", f"{names.index}-1")
    if draw.chance():
        givens = _progression(names, GEOMETRIC, names.fact(1, first), names.fact(2, first * ratio))
    else:
        step = names.fact(f"{names.index}+1", tex.term(ratio, names.term(names.index)))
        givens = _satisfies(names, names.fact(1, first), step)
    return Draft(growth if first == 1 else rf"{first}\cdot {growth}", givens, _general_term(names))


def term_from_sum(draw: Draw) -> Draft:
    names, square, linear = _names(draw), draw.nonzero(4), draw.integer(-7, 7)
    n = names.index
    rule = f"{names.sum(n)}={draw.polynomial([square, linear, 0], n)}"
    return Draft(
        tex.polynomial([2 * square, linear - square], n),
        [
            (f"the first ${n}$ terms of ${names}$ sum to ${rule}$", f"数列${names}$的前${n}$项和${rule}$"),
            (f"${names}$ has partial sums ${rule}$", f"${rule}$是数列${names}$的前${n}$项和"),
        ],
        _general_term(names),
    )


def recurrence_term(draw: Draw) -> Draft:
    names, wanted = _names(draw), draw.integer(3, 4)
    first, gain, offset = draw.nonzero(4), draw.choice((2, 2, 3, -2)), draw.nonzero(4)
    value = first
    for _ in range(wanted - 1):
        value = gain * value + offset
    rule = draw.total(tex.term(gain, names.term(names.index)), str(offset))
    givens = _satisfies(names, names.fact(1, first), names.fact(f"{names.index}+1", rule))
    return Draft(str(value), givens, value_of(names.term(wanted)))


def telescoping_sum(draw: Draw) -> Draft:
    names, scale, shift, count = _names(draw), draw.integer(1, 4), draw.integer(0, 3), draw.integer(4, 20)
    n = names.index
    factored = tex.factor(-shift, n) + tex.factor(-shift - 1, n)
    expanded = tex.polynomial([1, 2 * shift + 1, shift * (shift + 1)], n)
    rule = names.fact(n, tex.fraction(scale, draw.choice((factored, factored, expanded))))
    return Draft(
        tex.number(Fraction(scale, shift + 1) - Fraction(scale, shift + count + 1)),
        [*_satisfies(names, rule), (f"${names}$ has general term ${rule}$", f"${names}$的通项为${rule}$")],
        [_sum_of_first(names, count), (f"the sum of its first ${count}$ terms", f"它的前${count}$项和")],
    )


def _names(draw: Draw) -> Names:
    return Names(draw.choice("aaabbcux"), draw.choice("nnnk"), draw.choice("SST"))


def _progression(names: Names, kind: Phrase, *facts: str) -> list[Phrase]:
    english, chinese = all_of(*facts)
    return [
        (f"${names}$ is {kind[0]} sequence with {english}", f"${names}$是{kind[1]}数列，{chinese}"),
        (f"{kind[0]} sequence ${names}$ has {english}", f"{kind[1]}数列${names}$中，{chinese}"),
        (f"{kind[0]} progression ${names}$ satisfies {english}", f"{kind[1]}数列${names}$满足{chinese}"),
    ]


def _satisfies(names: Names, *facts: str) -> list[Phrase]:
    english, chinese = all_of(*facts)
    return [
        (f"the sequence ${names}$ satisfies {english}", f"数列${names}$满足{chinese}"),
        (f"${names}$ is defined by {english}", f"数列${names}$中，{chinese}"),
    ]


def _general_term(names: Names) -> list[Phrase]:
    general = names.term(names.index)
    return [
        (f"the general term ${general}$", f"通项${general}$"),
        (f"${general}$ in terms of ${names.index}$", f"${names}$的通项公式"),
    ]


def _sum_of_first(names: Names, count: int | str) -> Phrase:
    return (
        f"the sum ${names.sum(count)}$ of the first ${count}$ terms",
        f"前${count}$项和${names.sum(count)}$",
    )


TYPES = [
    arithmetic_term,
    arithmetic_formula,
    arithmetic_sum,
    arithmetic_middle,
    geometric_ratio,
    geometric_formula,
    term_from_sum,
    recurrence_term,
    telescoping_sum,
]
