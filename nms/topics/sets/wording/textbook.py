"""Problems on finite sets and on sets of real numbers."""

from fractions import Fraction

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Draft, Phrase, all_of, range_of, value_of
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.typeset import Sign

# Each kind's English and Chinese names, how many subsets it leaves out, and its sketch.
SUBSET_KINDS = [
    ("subsets", "子集", 0, "count_subsets(_)"),
    ("subsets", "子集", 0, "count_subsets(_)"),
    ("proper subsets", "真子集", 1, "count_proper_subsets(_)"),
    ("non-empty subsets", "非空子集", 1, "count_proper_subsets(_)"),
    ("non-empty proper subsets", "非空真子集", 2, "subtract(count_proper_subsets(_), 1)"),
]


def finite_operation(draw: Draw) -> Draft:
    a, b = _two_names(draw)
    start = draw.integer(-3, 2)
    first, second = (set(draw.ascending(start, start + 6, draw.integer(3, 5))) for _ in range(2))
    operator, result = draw.choice(((r"\cap", first & second), (r"\cup", first | second)))
    givens = _sets(f"{a}={tex.finite_set(first)}", f"{b}={tex.finite_set(second)}")
    return Draft(tex.finite_set(result), givens, _the_set(f"{a}{operator} {b}"), "evaluate(_)")


def three_sets(draw: Draw) -> Draft:
    a, b, c = list(draw.choice(("ABC", "ABC", "MNP", "PQS", "EFG")))
    start = draw.integer(-3, 1)
    first, second, third = (set(draw.ascending(start, start + 6, draw.integer(3, 4))) for _ in range(3))
    goal, result = draw.choice(
        [
            (rf"({a}\cap {b})\cup {c}", (first & second) | third),
            (rf"({a}\cup {b})\cap {c}", (first | second) & third),
            (rf"{a}\cup ({b}\cap {c})", first | (second & third)),
            (rf"{a}\cap ({b}\cup {c})", first & (second | third)),
        ]
    )
    definitions = (f"{name}={tex.finite_set(members)}" for name, members in ((a, first), (b, second), (c, third)))
    return Draft(tex.finite_set(result), _sets(*definitions), _the_set(goal), "evaluate(_)")


def finite_complement(draw: Draw) -> Draft:
    (a, b), u = _two_names(draw), draw.choice("UUI")
    start = draw.integer(-2, 1)
    universe = range(start, start + draw.integer(5, 7))
    first, second = (set(draw.sample(universe, draw.integer(2, 3))) for _ in range(2))
    definitions = [f"{a}={tex.finite_set(first)}"]
    removed, operand = first, a
    if first != second and draw.chance(0.7):
        definitions.append(f"{b}={tex.finite_set(second)}")
        operator, removed = draw.choice(((r"\cap", first & second), (r"\cup", first | second)))
        operand = f"({a}{operator} {b})"
    return Draft(
        tex.finite_set(set(universe) - removed),
        _in_universe(f"{u}={tex.finite_set(universe)}", *definitions),
        _the_set(tex.indexed(r"\complement", u) + operand),
        "evaluate(_)",
    )


def interval_operation(draw: Draw) -> Draft:
    (a, b), x = _two_names(draw), draw.variable()
    # The two intervals overlap, and neither holds the other.
    start, inner_start, inner_end, end = draw.ascending(-5, 7, 4)
    left, right = draw.choice(tex.BRACKETS), draw.choice(tex.BRACKETS)
    conditions = [_within(draw, x, start, inner_end, left), _within(draw, x, inner_start, end, right)]
    first, second = _real_sets(draw, x, draw.shuffled(conditions))
    if draw.chance():
        operator, answer = r"\cap", tex.interval(inner_start, inner_end, right[0] + left[1])
    else:
        operator, answer = r"\cup", tex.interval(start, end, left[0] + right[1])
    return Draft(answer, _sets(f"{a}={first}", f"{b}={second}"), _the_set(f"{a}{operator} {b}"), "evaluate(_)")


def quadratic_intersection(draw: Draw) -> Draft:
    (a, b), x = _two_names(draw), draw.variable()
    low, cut, high = draw.ascending(-5, 6, 3)
    inside, side = Sign(less=True, strict=draw.chance()), draw.sign()
    left, right = draw.quadratic_sides(1, low, high, x)
    conditions = [draw.inequality(left, inside, right), _beyond(draw, x, side, cut)]
    first, second = _real_sets(draw, x, draw.shuffled(conditions))
    if side.less:
        answer = tex.between(low, cut, not inside.strict, not side.strict)
    else:
        answer = tex.between(cut, high, not side.strict, not inside.strict)
    return Draft(answer, _sets(f"{a}={first}", f"{b}={second}"), _the_set(rf"{a}\cap {b}"), "evaluate(_)")


def real_complement(draw: Draw) -> Draft:
    (a, b), u, x = _two_names(draw), draw.choice("UUI"), draw.variable()
    (low, high), brackets = draw.usually(([-1, 2],), draw.ascending(-6, 7, 2)), draw.choice(tex.BRACKETS)
    if draw.chance():
        operand, definitions = a, [f"{a}={_such_that(x, tex.chain(low, x, high, brackets))}"]
    else:
        above = _beyond(draw, x, Sign(less=False, strict=brackets[0] == "("), low)
        below = _beyond(draw, x, Sign(less=True, strict=brackets[1] == ")"), high)
        operand = rf"({a}\cap {b})"
        definitions = [f"{a}={_such_that(x, above)}", f"{b}={_such_that(x, below)}"]
    return Draft(
        tex.outside(low, high, brackets),
        _in_universe(f"{u}={tex.REALS}", *definitions),
        _the_set(tex.indexed(r"\complement", u) + operand),
        "evaluate(_)",
    )


def subset_count(draw: Draw) -> Draft:
    (a, b), members = _two_names(draw), draw.sample(range(-2, 10), draw.usually((3, 4), draw.integer(2, 6)))
    english, chinese, excluded, sketch = draw.choice(SUBSET_KINDS)
    counted, definitions = a, [f"{a}={tex.finite_set(members)}"]
    if len(members) > 3 and draw.chance(0.7):
        counted = rf"{a}\cup {b}"
        definitions = [f"{a}={tex.finite_set(members[:-1])}", f"{b}={tex.finite_set(members[2:])}"]
    return Draft(
        str(2 ** len(members) - excluded),
        _sets(*definitions),
        [
            (f"the number of {english} of ${counted}$", f"${counted}$的{chinese}的个数"),
            (f"the number of {english} of the set ${counted}$", f"集合${counted}$的{chinese}个数"),
        ],
        sketch,
    )


def integer_members(draw: Draw) -> Draft:
    (a, b), x = _two_names(draw), draw.choice("xxxt")
    low, brackets = draw.usually((-2,), draw.integer(-6, 4)), draw.choice(tex.BRACKETS)
    high = low + draw.usually((5,), draw.integer(3, 5))
    members = range(low + (brackets[0] == "("), high + (brackets[1] == "]"))
    condition, integer = _within(draw, x, low, high, brackets), rf"{x}\in \mathbb{{Z}}"
    if draw.chance():
        givens = _sets(f"{a}={_such_that(x, condition)}", rf"{b}={a}\cap \mathbb{{Z}}")
    else:
        givens = _sets(f"{b}={_such_that(integer, condition)}")
    goals = [
        (f"${b}$ in roster form", f"${b}$（用列举法表示）"),
        (f"the set ${b}$ in roster notation", f"集合${b}$（用列举法表示）"),
    ]
    return Draft(tex.finite_set(members), givens, goals, "evaluate(_)")


def subset_parameter(draw: Draw) -> Draft:
    (a, b), x, m = _two_names(draw), draw.variable(), draw.parameter()
    brackets, side = draw.choice(tex.BRACKETS), draw.sign()
    low, high = draw.usually((-1,), draw.integer(-5, 1)), draw.usually((2, 3), draw.integer(2, 6))
    end, end_is_member = (high, brackets[1] == "]") if side.less else (low, brackets[0] == "[")
    bounded, unbounded = _real_sets(draw, x, [_within(draw, x, low, high, brackets), f"{x}{side}{m}"])
    inclusion = draw.choice((rf"{a}\subseteq {b}", rf"{a}\cap {b}={a}", rf"{a}\cup {b}={b}"))
    return Draft(
        tex.ray(Sign(less=not side.less, strict=side.strict and end_is_member), end),
        _sets(f"{a}={bounded}", f"{b}={unbounded}", inclusion),
        range_of(m),
        "solve_inclusion(_)",
    )


def unknown_member(draw: Draw) -> Draft:
    (a, b), m = _two_names(draw), draw.parameter()
    hidden, *shown = draw.sample(range(-3, 9), draw.integer(3, 4))
    shift = draw.integer(-3, 3)
    listed = ",".join([*map(str, sorted(shown)), tex.shifted(m, shift)])
    if draw.chance():
        other, relation = [hidden, *shown], f"{a}={b}"
    else:
        other, relation = [hidden, shown[0]], rf"{b}\subseteq {a}"
    givens = _sets(f"{a}={tex.braces(listed)}", f"{b}={tex.finite_set(other)}", relation)
    return Draft(str(hidden - shift), givens, value_of(m), "solve_inclusion(_)")


def _two_names(draw: Draw) -> list[str]:
    return list(draw.choice(("AB", "AB", "MN", "PQ", "ST", "EF")))


def _such_that(member: str, condition: str) -> str:
    return tex.braces(rf"{member}\mid {condition}")


def _real_sets(draw: Draw, x: str, conditions: list[str]) -> list[str]:
    member = draw.choice((x, rf"{x}\in {tex.REALS}"))
    return [_such_that(member, condition) for condition in conditions]


def _within(draw: Draw, x: str, low: int, high: int, brackets: str) -> str:
    """A condition that holds just on an interval."""
    if brackets in ("()", "[]") and draw.chance(0.7):
        left, right = draw.quadratic_sides(1, low, high, x)
        return draw.inequality(left, Sign(less=True, strict=brackets == "()"), right)
    slope, shift = (draw.integer(1, 3), draw.nonzero(3)) if draw.chance() else (1, 0)
    return tex.chain(slope * low + shift, tex.polynomial([slope, shift], x), slope * high + shift, brackets)


def _beyond(draw: Draw, x: str, side: Sign, cut: int) -> str:
    """A condition that holds just for `x side cut`."""
    if draw.chance():
        base, exponent = draw.integer(2, 3), draw.integer(-1, 2)
        return f"{tex.power(base, tex.shifted(x, exponent - cut))}{side}{tex.number(Fraction(base) ** exponent)}"
    slope, shift = draw.integer(1, 3), draw.integer(-4, 4)
    return f"{tex.polynomial([slope, shift], x)}{side}{slope * cut + shift}"


def _sets(*formulas: str) -> list[Phrase]:
    english, chinese = all_of(*formulas)
    return [(english, chinese), (english, f"集合{chinese}")]


def _in_universe(universe: str, *formulas: str) -> list[Phrase]:
    english, chinese = all_of(*formulas)
    return [
        all_of(universe, *formulas),
        (f"the universal set is ${universe}$, with {english}", f"全集${universe}$，集合{chinese}"),
    ]


def _the_set(formula: str) -> list[Phrase]:
    return [all_of(formula), (f"the set ${formula}$", f"集合${formula}$")]


TYPES = [
    finite_operation,
    three_sets,
    finite_complement,
    interval_operation,
    quadratic_intersection,
    real_complement,
    subset_count,
    integer_members,
    subset_parameter,
    unknown_member,
]
