"""Problems on arithmetic, geometric and recursive sequences."""

from dataclasses import dataclass
from fractions import Fraction
from math import gcd

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Draft, Phrase, all_of, value_of
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.typeset import Rational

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

    @property
    def domain(self) -> str:
        return rf"{self.index}\in \mathbb{{N}}^{{+}}"

    def term(self, index: int | str) -> str:
        return tex.indexed(self.letter, index)

    def terms(self, *indices: int) -> str:
        return "+".join(map(self.term, indices))

    def sum(self, index: int | str) -> str:
        return tex.indexed(self.sums, index)

    def fact(self, index: int | str, value: Rational | str) -> str:
        return f"{self.term(index)}={tex.number(value)}"


def arithmetic_term(draw: Draw) -> Draft:
    names, offset, step, wanted = _names(draw), draw.integer(-7, 7), draw.nonzero(4), draw.integer(8, 12)
    givens = _arithmetic(draw, names, step, offset)
    return Draft(str(step * wanted + offset), givens, value_of(names.term(wanted)), "in_sequence(arithmetic(facts), _)")


def arithmetic_formula(draw: Draw) -> Draft:
    names = _names(draw)
    step, offset = draw.usually(((2, -1), (2, 1)), (draw.nonzero(5), draw.integer(-7, 7)))
    answer = tex.polynomial([step, offset], names.index)
    return Draft(answer, _arithmetic(draw, names, step, offset), *_general_term(draw, names, "arithmetic(facts)"))


def arithmetic_sum(draw: Draw) -> Draft:
    names = _names(draw)
    step, offset = draw.usually(((1, 0), (3, -2)), (draw.nonzero(4), draw.integer(-7, 7)))
    n, half_step = names.index, Fraction(step, 2)
    return Draft(
        tex.polynomial([half_step, half_step + offset, 0], n),
        _arithmetic(draw, names, step, offset),
        [_sum_of_first(names, n), (f"the sum of its first ${n}$ terms", f"它的前${n}$项和")],
        "partial_sum(arithmetic(facts), _)",
    )


def arithmetic_middle(draw: Draw) -> Draft:
    names, middle, total = _names(draw), draw.integer(3, 8), draw.nonzero(12)
    reach, other_reach = draw.sample(range(1, middle), 2)
    known = [middle - reach, *([middle] if draw.chance() else []), middle + reach]
    wanted = [middle - other_reach, middle + other_reach] if draw.chance(0.7) else [middle]
    return Draft(
        tex.number(Fraction(total * len(wanted), len(known))),
        _progression(names, ARITHMETIC, f"{names.terms(*known)}={total}"),
        value_of(names.terms(*wanted)),
        "in_sequence(arithmetic(facts), _)",
    )


def geometric_ratio(draw: Draw) -> Draft:
    names, letter, start = _names(draw), draw.choice("qr"), draw.integer(1, 6)
    top, bottom = draw.sample((1, 2, 3), 2)
    ratio = draw.usually((Fraction(2), Fraction(1, 3)), Fraction(draw.choice((top, -top)), bottom))
    # An odd gap leaves no doubt about the ratio's sign.
    gap = draw.choice((1, 3))
    value = draw.nonzero(3) * ratio.denominator**gap
    width = draw.choice((1, 2, 2))
    facts = [
        f"{names.terms(*range(index, index + width))}={tex.number(value * ratio ** (index - start))}"
        for index in (start, start + gap)
    ]
    return Draft(
        tex.number(ratio),
        _progression(names, GEOMETRIC, *facts),
        [(f"the common ratio ${letter}$", f"公比${letter}$"), ("its common ratio", "它的公比")],
        "common_step(geometric(facts))",
    )


def geometric_formula(draw: Draw) -> Draft:
    names, whole = _names(draw), draw.choice((2, 2, 3, 3, 4, 5, -2, -3))
    ratio, first = Fraction(whole) ** draw.choice((1, -1)), _coefficient_for(draw, whole)
    first, ratio = draw.usually(((3, Fraction(2)), (3, Fraction(1, 2))), (first, ratio))
    if draw.chance():
        sketch, givens = (
            "geometric(facts)",
            _progression(names, GEOMETRIC, names.fact(1, first), names.fact(2, first * ratio)),
        )
    else:
        rule = names.fact(f"{names.index}+1", tex.term(ratio, names.term(names.index)))
        sketch, givens = "sequence(_)", _satisfies(names, names.fact(1, first), rule)
    return Draft(_geometric_term(first, ratio, names.index), givens, *_general_term(draw, names, sketch))


def term_from_sum(draw: Draw) -> Draft:
    names, square, offset = _names(draw), Fraction(draw.nonzero(5), draw.integer(1, 2)), draw.integer(-7, 7)
    n = names.index
    rule = f"{names.sum(n)}={draw.polynomial([square, square + offset, 0], n)}"
    return Draft(
        tex.polynomial([2 * square, offset], n),
        [
            (f"the first ${n}$ terms of ${names}$ sum to ${rule}$", f"数列${names}$的前${n}$项和${rule}$"),
            (
                f"${names}$ has partial sums ${rule}$ for ${names.domain}$",
                f"数列${names}$的前${n}$项和为${rule}$（${names.domain}$）",
            ),
        ],
        *_general_term(draw, names, "from_partial_sums(_)"),
    )


def linear_recurrence(draw: Draw) -> Draft:
    names, ratio, rest = _names(draw), draw.choice((2, 2, 3, 4, -2)), draw.nonzero(3)
    # The distance from the resting value grows geometrically.
    distance = _coefficient_for(draw, ratio)
    rule = draw.total(tex.term(ratio, names.term(names.index)), str(rest * (1 - ratio)))
    givens = _satisfies(names, names.fact(1, distance + rest), names.fact(f"{names.index}+1", rule))
    answer = tex.total(_geometric_term(distance, ratio, names.index), str(rest))
    return Draft(answer, givens, *_general_term(draw, names, "sequence(_)"))


def reciprocal_recurrence(draw: Draw) -> Draft:
    names = _names(draw)
    first, step = draw.usually(((1, 2), (1, 2), (1, 3)), (draw.integer(1, 7), draw.integer(1, 6)))
    n, current = names.index, names.term(names.index)
    following = names.term(f"{n}+1")
    rule = draw.choice(
        [
            f"{following}={tex.fraction(current, draw.total(tex.term(step, current), '1'))}",
            f"{tex.fraction(1, following)}={draw.total(tex.fraction(1, current), str(step))}",
        ]
    )
    givens = _satisfies(names, names.fact(1, Fraction(1, first)), rule)
    return Draft(
        tex.fraction(1, tex.polynomial([step, first - step], n)),
        givens,
        *_general_term(draw, names, "sequence(_)" if rule.startswith(following) else "sequence(both(_, _))"),
    )


def telescoping_sum(draw: Draw) -> Draft:
    names, scale, shift, count = _names(draw), draw.integer(1, 4), draw.integer(0, 3), draw.integer(4, 20)
    n = names.index
    factored = tex.factor(-shift, n) + tex.factor(-shift - 1, n)
    expanded = tex.polynomial([1, 2 * shift + 1, shift * (shift + 1)], n)
    rule = names.fact(n, tex.fraction(scale, draw.choice((factored, factored, expanded))))
    return Draft(
        tex.number(Fraction(scale, shift + 1) - Fraction(scale, shift + count + 1)),
        [
            *_satisfies(names, rule),
            (f"${names}$ has general term ${rule}$", f"数列${names}$的通项为${rule}$"),
        ],
        [_sum_of_first(names, count), (f"the sum of its first ${count}$ terms", f"它的前${count}$项和")],
        "partial_sum(from_general_term(_), _)",
    )


def _names(draw: Draw) -> Names:
    return Names(draw.choice("aaabbcux"), draw.choice("nnnk"), draw.choice("SST"))


def _coefficient_for(draw: Draw, ratio: int) -> int:
    """One that shared a factor with the ratio would give the general term a second natural spelling."""
    return draw.choice([value for value in range(-5, 10) if gcd(value, ratio) == 1 and value != -1])


def _geometric_term(first: int, ratio: Rational, n: str) -> str:
    growth = tex.power(tex.number(ratio) if ratio > 1 else f"({tex.number(ratio)})", f"{n}-1")
    return growth if first == 1 else rf"{first}\cdot {growth}"


def _arithmetic(draw: Draw, names: Names, step: int, offset: int) -> list[Phrase]:
    """Two facts that fix the sequence `step * n + offset`, each a term or the sum of two."""
    first, second, third, fourth = draw.ascending(1, 7, 4)
    groups = draw.choice(
        [
            ([first], [third]),
            ([first, second], [third, fourth]),
            ([first], [second, fourth]),
            ([first, third], [fourth]),
            ([first, third], [second, fourth]),
        ]
    )
    facts = (f"{names.terms(*group)}={sum(step * n + offset for n in group)}" for group in groups)
    return _progression(names, ARITHMETIC, *facts)


def _progression(names: Names, kind: Phrase, *facts: str) -> list[Phrase]:
    english, chinese = all_of(*facts)
    return [
        (f"${names}$ is {kind[0]} sequence with {english}", f"${names}$是{kind[1]}数列，{chinese}"),
        (f"{kind[0]} sequence ${names}$ has {english}", f"{kind[1]}数列${names}$中，{chinese}"),
        (f"{kind[0]} progression ${names}$ satisfies {english}", f"{kind[1]}数列${names}$满足{chinese}"),
    ]


def _satisfies(names: Names, *facts: str) -> list[Phrase]:
    """The last fact is a rule for every index."""
    english, chinese = all_of(*facts)
    return [
        (f"the sequence ${names}$ satisfies {english}", f"数列${names}$满足{chinese}"),
        (
            f"${names}$ is defined by {english} for ${names.domain}$",
            f"数列${names}$中，{chinese}（${names.domain}$）",
        ),
        (
            f"${names}$ satisfies {english} for all ${names.domain}$",
            f"数列${names}$满足{chinese}，${names.domain}$",
        ),
    ]


def _general_term(draw: Draw, names: Names, sequence: str) -> tuple[list[Phrase], str]:
    """The goals and the sketch. A general term that has no name is written in n."""
    general = names.term(names.index)
    if names.index == "n" and draw.chance():
        return [(f"the general term of ${names}$", f"${names}$的通项公式")], sequence
    goals = [
        (f"the general term ${general}$", f"通项${general}$"),
        (f"${general}$ in terms of ${names.index}$", f"通项公式${general}$"),
    ]
    return goals, f"in_sequence({sequence}, _)"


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
    linear_recurrence,
    reciprocal_recurrence,
    telescoping_sum,
]
