"""Problems on finite sets and on sets of real numbers."""

from nms.data.generator import typeset as tex
from nms.data.generator.draw import Draw
from nms.data.generator.typeset import Sign
from nms.data.generator.wording import Draft, Phrase, all_of, range_of, value_of


def finite_operation(draw: Draw) -> Draft:
    a, b = _two_names(draw)
    start = draw.integer(-3, 2)
    first, second = (set(draw.ascending(start, start + 6, draw.integer(3, 4))) for _ in range(2))
    operator, result = draw.choice(((r"\cap", first & second), (r"\cup", first | second)))
    givens = _sets(f"{a}={tex.finite_set(first)}", f"{b}={tex.finite_set(second)}")
    return Draft(tex.finite_set(result), givens, _the_set(f"{a}{operator} {b}"))


def finite_complement(draw: Draw) -> Draft:
    (a, b), u = _two_names(draw), draw.choice("UUI")
    start = draw.integer(-2, 1)
    universe = range(start, start + draw.integer(5, 7))
    first, second = (set(draw.sample(universe, draw.integer(2, 3))) for _ in range(2))
    definitions = [f"{a}={tex.finite_set(first)}"]
    removed, operand = first, a
    if first != second and draw.chance():
        definitions.append(f"{b}={tex.finite_set(second)}")
        operator, removed = draw.choice(((r"\cap", first & second), (r"\cup", first | second)))
        operand = f"({a}{operator} {b})"
    whole = f"{u}={tex.finite_set(universe)}"
    english, chinese = all_of(whole, *definitions)
    return Draft(
        tex.finite_set(set(universe) - removed),
        [(english, chinese), (f"the universal set is {english}", f"全集{chinese}")],
        _the_set(tex.indexed(r"\complement", u) + operand),
    )


def interval_operation(draw: Draw) -> Draft:
    (a, b), x = _two_names(draw), draw.variable()
    # The two intervals overlap, and neither holds the other.
    start, inner_start, inner_end, end = draw.ascending(-5, 7, 4)
    left, right = draw.choice(tex.BRACKETS), draw.choice(tex.BRACKETS)
    conditions = [tex.chain(start, x, inner_end, left), tex.chain(inner_start, x, end, right)]
    first, second = (_such_that(x, condition) for condition in draw.shuffled(conditions))
    if draw.chance():
        operator, answer = r"\cap", tex.interval(inner_start, inner_end, right[0] + left[1])
    else:
        operator, answer = r"\cup", tex.interval(start, end, left[0] + right[1])
    return Draft(answer, _sets(f"{a}={first}", f"{b}={second}"), _the_set(f"{a}{operator} {b}"))


def quadratic_intersection(draw: Draw) -> Draft:
    (a, b), x = _two_names(draw), draw.variable()
    low, cut, high = draw.ascending(-5, 6, 3)
    inside, side = Sign(less=True, strict=draw.chance()), draw.sign()
    left, right = draw.quadratic_sides(1, low, high, x)
    conditions = [draw.inequality(left, inside, right), f"{x}{side}{cut}"]
    first, second = (_such_that(x, condition) for condition in draw.shuffled(conditions))
    root_brackets, cut_brackets = ("()" if sign.strict else "[]" for sign in (inside, side))
    if side.less:
        answer = tex.interval(low, cut, root_brackets[0] + cut_brackets[1])
    else:
        answer = tex.interval(cut, high, cut_brackets[0] + root_brackets[1])
    return Draft(answer, _sets(f"{a}={first}", f"{b}={second}"), _the_set(rf"{a}\cap {b}"))


def real_complement(draw: Draw) -> Draft:
    a, u, x = draw.choice(_two_names(draw)), draw.choice("UUI"), draw.variable()
    (low, high), brackets = draw.ascending(-6, 7, 2), draw.choice(tex.BRACKETS)
    definition = f"{a}={_such_that(x, tex.chain(low, x, high, brackets))}"
    english, chinese = all_of(f"{u}={tex.REALS}", definition)
    return Draft(
        tex.outside(low, high, brackets),
        [(english, chinese), (f"the universal set is {english}", f"全集{chinese}")],
        _the_set(tex.indexed(r"\complement", u) + a),
    )


def subset_count(draw: Draw) -> Draft:
    a, size = draw.choice(_two_names(draw)), draw.integer(2, 6)
    english, chinese, excluded = draw.choice(
        [
            ("subsets", "子集", 0),
            ("subsets", "子集", 0),
            ("proper subsets", "真子集", 1),
            ("non-empty subsets", "非空子集", 1),
            ("non-empty proper subsets", "非空真子集", 2),
        ]
    )
    definition = f"{a}={tex.finite_set(draw.ascending(-2, 9, size))}"
    return Draft(
        str(2**size - excluded),
        _sets(definition),
        [(f"the number of {english} of ${a}$", f"${a}$的{chinese}的个数")],
        [(f"How many {english} does ${definition}$ have?", f"集合${definition}$有多少个{chinese}？")],
    )


def integer_members(draw: Draw) -> Draft:
    a, x = draw.choice(_two_names(draw)), draw.choice("xxnkm")
    low, brackets = draw.integer(-6, 5), draw.choice(tex.BRACKETS)
    high = low + draw.integer(3, 5)
    members = range(low + (brackets[0] == "("), high + (brackets[1] == "]"))
    definition = f"{a}=" + _such_that(rf"{x}\in \mathbb{{Z}}", tex.chain(low, x, high, brackets))
    return Draft(
        tex.finite_set(members),
        _sets(definition),
        [
            (f"${a}$ in roster form", f"${a}$的列举法表示"),
            (f"the set ${a}$ in roster notation", f"集合${a}$（用列举法表示）"),
        ],
        [(f"List the elements of ${definition}$ as a set.", f"用列举法表示集合${definition}$。")],
    )


def subset_parameter(draw: Draw) -> Draft:
    (a, b), x, m = _two_names(draw), draw.variable(), draw.parameter()
    (low, high), brackets, side = draw.ascending(-5, 6, 2), draw.choice(tex.BRACKETS), draw.sign()
    end, end_is_member = (high, brackets[1] == "]") if side.less else (low, brackets[0] == "[")
    bounded = _such_that(x, tex.chain(low, x, high, brackets))
    unbounded = _such_that(x, f"{x}{side}{m}")
    inclusion = draw.choice((rf"{a}\subseteq {b}", rf"{a}\cap {b}={a}", rf"{a}\cup {b}={b}"))
    return Draft(
        tex.ray(Sign(less=not side.less, strict=side.strict and end_is_member), end),
        _sets(f"{a}={bounded}", f"{b}={unbounded}", inclusion),
        range_of(m),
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
    return Draft(str(hidden - shift), givens, value_of(m))


def _two_names(draw: Draw) -> list[str]:
    return list(draw.choice(("AB", "AB", "MN", "PQ", "ST", "EF")))


def _such_that(member: str, condition: str) -> str:
    return tex.braces(rf"{member}\mid {condition}")


def _sets(*formulas: str) -> list[Phrase]:
    english, chinese = all_of(*formulas)
    return [(english, chinese), (english, f"集合{chinese}")]


def _the_set(formula: str) -> list[Phrase]:
    return [all_of(formula), (f"the set ${formula}$", f"集合${formula}$")]


TYPES = [
    finite_operation,
    finite_complement,
    interval_operation,
    quadratic_intersection,
    real_complement,
    subset_count,
    integer_members,
    subset_parameter,
    unknown_member,
]
