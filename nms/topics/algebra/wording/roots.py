"""Contrast sets: one kind of formula under many questions, so that only the wording tells them apart."""

from fractions import Fraction
from math import ceil, floor

from nms.topics.algebra.wording import selections, solved, summaries
from nms.topics.algebra.wording.asking import ask
from nms.topics.algebra.wording.selections import ALL, REAL, Selection, any_selection
from nms.topics.algebra.wording.solved import OTHER, POLYNOMIAL, Family, Solved, unknown
from nms.topics.algebra.wording.summaries import SUMMARIES, Summary
from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.speech import FIND, FIND_ZH, IS_ZH, Request, asking, telling
from nms.topics.phrasing.surds import Surd
from nms.topics.phrasing.typeset import Sign

_FAMILIES = POLYNOMIAL * 2 + OTHER
_INEQUALITY = ("inequality", "不等式")
_FAR = 40  # A ray's integers are listed up to here, beyond any bound.


def all_roots(draw: Draw) -> Request:
    families = [*POLYNOMIAL, *OTHER * 3, *[solved.linear] * 3, solved.rootless, solved.rootless]
    return _posed(draw, families, REAL if draw.chance(0.25) else ALL, None)


def selected_roots(draw: Draw) -> Request:
    return _posed(draw, _FAMILIES, any_selection(draw), None)


def summary_of_roots(draw: Draw) -> Request:
    return _posed(draw, _FAMILIES, REAL if draw.chance(0.2) else ALL, draw.choice(SUMMARIES))


def summary_of_selected_roots(draw: Draw) -> Request:
    common = (summaries.GREATEST, summaries.LEAST, summaries.COUNT, summaries.TOTAL, summaries.TOTAL, summaries.PRODUCT)
    summary = draw.usually(common, draw.choice(SUMMARIES))
    return _posed(draw, _FAMILIES + [solved.higher] * 12, any_selection(draw), summary)


def step_after_roots(draw: Draw) -> Request:
    selection = any_selection(draw) if draw.chance(0.35) else ALL
    summary = draw.choice(SUMMARIES) if selection is ALL or draw.chance(0.3) else None
    return _posed(draw, _FAMILIES, selection, summary, has_step=True)


def integer_solutions(draw: Draw) -> Request:
    kinds = (
        *[selections.INTEGER] * 6,
        selections.NATURAL,
        selections.NATURAL,
        selections.WHOLE,
        selections.NEGATIVE_INTEGER,
    )
    selection, (inequality, _) = draw.choice(kinds), _inequality(draw)
    kept = [float(root) for root in inequality.roots if selection.keeps(root)]
    if not kept or len(kept) > 2 * _FAR:
        return integer_solutions(draw)
    questions: list[Summary | None] = []
    questions += [summaries.GREATEST] * (kept[-1] < _FAR) + [summaries.LEAST] * (kept[0] > -_FAR)
    if len(questions) == 2:
        questions += [summaries.COUNT, summaries.COUNT, summaries.TOTAL, *[None] * 3 * (len(kept) < 10)]
    return ask(draw, inequality, selection, draw.choice(questions))


def solve_inequality(draw: Draw) -> Request:
    inequality, answer = _inequality(draw)
    it, x = f"${inequality.formula}$", f"${inequality.x}$"
    subject = f"[|the inequality|the inequality|this inequality] {it}", f"[|不等式|不等式]{it}"
    ways = [
        *telling(("solve", "[解|求解]"), subject),
        *draw.sample(asking(("[solution set|solutions|solution|set of solutions]", "解[集|集|]"), subject), 2),
        (
            f"for [which|what] [|values of|real] {x} [is {it} [true|satisfied|]|does {it} hold]",
            f"{x}取何值时，{it}成立",
        ),
        (
            f"{FIND} [all|the range of|the values of] {x} [such that|with|satisfying] {it}",
            f"{FIND_ZH}满足{it}的{x}的取值范围",
        ),
        (
            f"solve {it}[.|,] [give|write|express] [the|your] answer [in interval notation|as an interval]",
            f"{it}的解集{IS_ZH}",
        ),
    ]
    return Request(answer, ways, "solve(facts)")


def _posed(
    draw: Draw, families: list[Family], selection: Selection, summary: Summary | None, has_step: bool = False
) -> Request:
    """The question comes first, so that each is as frequent as it is meant to be."""
    for _ in range(200):
        equation = draw.choice(families)(draw, unknown(draw))
        kept = [root for root in equation.roots if selection.keeps(root)]
        is_possible = summary.suits(kept) if summary else len(kept) == 1 or not has_step
        # Now and then a selection keeps everything, or nothing.
        is_telling = selection in (ALL, REAL) or 0 < len(kept) < len(equation.roots) or draw.chance(0.12)
        # Authors differ on whether the sum of a cubic's roots takes in those that are not real.
        is_vague = summary and summary.by_vieta and selection is ALL and equation.is_polynomial and len(kept) < 2
        if is_possible and is_telling and not is_vague:
            return ask(draw, equation, selection, summary, has_step)
    return summary_of_roots(draw)


def _inequality(draw: Draw) -> tuple[Solved, str]:
    """With its integer solutions, and all its solutions as intervals."""
    x, sign, slope, shift = draw.choice("xxxxxxnmk"), draw.sign(), draw.integer(1, 5), draw.integer(-9, 9)
    line, (first, second) = tex.polynomial([slope, shift], x), draw.ascending(-9, 12, 2)
    low, high = Fraction(first - shift, slope), Fraction(second - shift, slope)
    shape, inside = (
        draw.choice(("ray", "ray", "ray", "chain", "absolute", "absolute", "quadratic")),
        Sign(True, sign.strict),
    )
    if shape == "ray":
        flip = draw.choice((1, 1, 1, -1))
        formula = f"{draw.polynomial([flip * slope, flip * shift], x)}{sign.divided_by(flip)}{flip * second}"
        answer = tex.ray(sign, high)
        low, high = (Fraction(-_FAR - 1), high) if sign.less else (high, Fraction(_FAR + 1))
    else:
        formula = f"{first}{inside}{line}{inside}{second}"
        if shape == "absolute":
            reach = draw.integer(2, 9)
            formula, low, high = (
                f"|{line}|{inside}{reach}",
                Fraction(-reach - shift, slope),
                Fraction(reach - shift, slope),
            )
        elif shape == "quadratic":
            low, high = map(Fraction, draw.ascending(-6, 7, 2))
            formula = str(inside).join(draw.quadratic_sides(1, int(low), int(high), x))
        answer = tex.by_sign(inside, low, high)
    members = [n for n in range(ceil(low), floor(high) + 1) if not sign.strict or low < n < high]
    return Solved(formula, x, [Surd(n) for n in members], _INEQUALITY), answer


TYPES = {
    all_roots: 6,
    selected_roots: 12,
    summary_of_roots: 18,
    summary_of_selected_roots: 5,
    step_after_roots: 3,
    integer_solutions: 4,
    solve_inequality: 1,
}
