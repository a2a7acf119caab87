"""Where a formula is defined, and where it is not. What cancels still counts."""

from typing import NamedTuple

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import FIND, FIND_ALL, FIND_ZH, IS_ZH, Request, asking
from nms.topics.phrasing.typeset import Sign


class _Rule(NamedTuple):
    """It is defined for `x side edge`, or everywhere if it has no side, but never at a hole."""

    formula: str
    holes: list[int]
    side: Sign | None = None
    edge: int = 0

    def ranges(self) -> str:
        lower, upper = [r"(-\infty"], [r"+\infty)"]
        if self.side and self.side.less:
            upper = [f"{self.edge}{')' if self.side.strict else ']'}"]
        elif self.side:
            lower = [f"{'(' if self.side.strict else '['}{self.edge}"]
        holes = sorted(self.holes)
        ends = zip([*lower, *(f"({hole}" for hole in holes)], [*(f"{hole})" for hole in holes), *upper], strict=True)
        return tex.union(*map(",".join, ends))


def natural_domain(draw: Draw) -> Request:
    x = draw.choice("xxxxxxt")
    rule = _rule(draw, x)
    it, it_zh = subject = _named(draw, rule.formula, x)
    defined = "[defined|defined|well defined|a real number|meaningful]"
    ways = [
        *asking(("[||||natural|maximal|largest possible|implied] domain [|||||of definition]", "定义域"), subject) * 2,
        (
            f"for [which|what] [|real] [values of|] ${x}$ [is {it} {defined}|does {it} make sense]",
            f"${x}$[取何值|为何值|取什么值]时，{it_zh}有意义",
        ),
        (f"[where|when] is {it} {defined}", f"[使|要使]{it_zh}有意义的${x}$的取值范围{IS_ZH}"),
        (
            f"{FIND_ALL} [all|the values of] ${x}$ for which {it} is {defined}",
            f"{FIND_ZH}{it_zh}中自变量${x}$的取值范围",
        ),
        (
            f"{FIND} the domain of {it}[. give it|,|] [in interval notation|as an interval]",
            f"{FIND_ZH}{it_zh}的定义域，用区间表示",
        ),
    ]
    return Request(rule.ranges(), ways, "domain(_)")


def not_defined(draw: Draw) -> Request:
    x = draw.choice("xxxxxxt")
    rule = _rule(draw, x)
    if bool(rule.side) == bool(rule.holes):
        return not_defined(draw)
    it, it_zh = _named(draw, rule.formula, x)
    undefined, undefined_zh = (
        "[undefined|undefined|not defined|not defined|NOT defined|meaningless]",
        "[无意义|没有意义|无定义|没有定义]",
    )
    which = f"[for|for|at] [which|what] [|real] [values of|value of|] ${x}$"
    ways = [
        *[(f"{which} is {it} {undefined}", f"[当|]${x}$[取何值|为何值|取什么值]时，{it_zh}{undefined_zh}")] * 3,
        (f"[where|when|at which points] is {it} {undefined}", f"{it_zh}在[哪里|何处]{undefined_zh}"),
        (
            f"{FIND_ALL} [all|the values of] ${x}$ [for which {it} is|that make {it}] {undefined}",
            f"{FIND_ZH}使{it_zh}{undefined_zh}的${x}$[|的值]",
        ),
        (
            f"[which|what] [values|numbers] [are|must be] [excluded from|not in|outside] the domain of {it}",
            f"哪些[数|值]不在{it_zh}的定义域[内|中]",
        ),
        (f"{FIND_ALL} the [excluded|restricted] values [of|for] {it}", f"{it_zh}中，${x}$不能[取|等于][哪些|什么]值"),
    ]
    answer = tex.ray(rule.side.negated, rule.edge) if rule.side else ",".join(map(str, sorted(rule.holes)))
    return Request(answer, ways, "undefined_at(_)")


def _named(draw: Draw, formula: str, x: str) -> tuple[str, str]:
    name = draw.choice(("", "y=", *[f"{draw.function()}({x})="] * 3))
    kind, kind_zh = ("function", "函数") if name else ("expression", "[式子|代数式]")
    return f"[||the {kind}] ${name}{formula}$", f"[|{kind_zh}|{kind_zh}]${name}{formula}$"


def _rule(draw: Draw, x: str) -> _Rule:
    (edge, hole, other), size = draw.ascending(-7, 8, 3), draw.integer(1, 5)
    start, pole, second = (tex.shifted(x, -each) for each in (edge, hole, other))
    both, root = tex.polynomial([1, -hole - other, hole * other], x), tex.sqrt(start)
    from_edge, past_edge = (Sign(False, False), edge), (Sign(False, True), edge)
    return draw.choice(
        [
            _Rule(tex.fraction(size, pole), [hole]),
            _Rule(tex.fraction(start, pole), [hole]),
            _Rule(tex.fraction(start, both), [hole, other]),
            _Rule(tex.fraction(pole, both), [hole, other]),
            _Rule(tex.fraction(both, pole), [hole]),
            _Rule(tex.fraction(tex.power(tex.factor(hole, x), size + 1), pole), [hole]),
            _Rule(tex.fraction(size, tex.fraction(second, pole)), [hole, other]),
            _Rule(tex.fraction(x, f"1+{tex.fraction(size, pole)}"), [hole, hole - size]),
            _Rule(root, [], *from_edge),
            _Rule(tex.sqrt(tex.polynomial([size, -size * edge], x)), [], *from_edge),
            _Rule(tex.sqrt(tex.total(str(other), f"-{x}")), [], Sign(True, False), other),
            _Rule(tex.power(f"({root})", 2), [], *from_edge),
            _Rule(rf"\ln({start})", [], *past_edge),
            _Rule(tex.fraction(draw.choice((str(size), start)), root), [], *past_edge),
            _Rule(tex.fraction(root, pole), [hole], *from_edge),
            _Rule(tex.fraction(root, tex.fraction(size, pole)), [hole], *from_edge),
            _Rule(draw.total(tex.fraction(draw.choice((pole, second)), pole), root), [hole], *from_edge),
        ]
    )


TYPES = {natural_domain: 3, not_defined: 2}
