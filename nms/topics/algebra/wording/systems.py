"""Linear systems in two or three unknowns."""

from collections.abc import Sequence

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Phrase, all_of
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.last_steps import last_step
from nms.topics.phrasing.speech import (
    FIND,
    FIND_ALL,
    FIND_ZH,
    IF,
    IF_ZH,
    IS_ZH,
    PLEASE,
    PLEASE_ZH,
    THEN,
    Request,
    asking,
    given_that,
    telling,
)
from nms.topics.phrasing.surds import Surd


def solve_system(draw: Draw) -> Request:
    solution, equations = _system(draw, 3 if draw.chance(0.18) else 2)
    (system, system_zh), (unknowns, unknowns_zh) = _joined(equations), all_of(*solution)
    unknowns_zh = f"[{unknowns_zh}|{unknowns_zh.replace('，', '和')}|{unknowns_zh.replace('，', '、')}]"
    subject = (
        f"[|||[the|this] [|linear] system[| of equations]|[the|these] [|simultaneous] equations] {system}",
        f"[方程组|方程组|{'二' if len(solution) == 2 else '三'}元一次方程组|这个方程组|联立方程|]{system_zh}",
    )
    method = "[simultaneously|together|by elimination|by substitution]"
    ways = [
        *telling(("solve", "[解|解|求解]"), subject),
        *draw.sample(asking(("solution", "解"), subject), 2),
        (
            f"{PLEASE} solve [the system|the equations|{method}][: |\n]{system}",
            f"{PLEASE_ZH}解方程组[|：|\n]{system_zh}",
        ),
        (f"{PLEASE} solve {system} [{method}|for {unknowns}]", f"用[代入法|消元法|加减法]解{subject[1]}"),
        (f"[{IF}|] {system}{THEN} {FIND_ALL} {unknowns}", f"{IF_ZH}{system_zh}，{FIND_ZH}{unknowns_zh}[|的值]"),
        (
            f"[{FIND_ALL} [|the values of] {unknowns} [if|when|such that|given|from]|solve for {unknowns}:] {system}",
            f"{system_zh}，{unknowns_zh}[|分别|各][是多少|等于多少|是几]",
        ),
        (system, f"{system_zh}[|怎么解|，求解]"),
    ]
    return Request(",".join(f"{name}={value}" for name, value in solution.items()), ways, "solve(facts)")


def system_part(draw: Draw) -> Request:
    """One unknown, or something of both, as a formula or in words."""
    solution, equations = _system(draw, 2)
    (x, first), (y, second) = draw.shuffled(list(solution.items())) if draw.chance(0.3) else solution.items()
    both, both_zh = f"${x}$ and ${y}$", f"${x}$[与|和]${y}$"
    formula, value = draw.choice(
        [
            *[(x, first), (y, second)] * 2,
            (f"{x}+{y}", first + second),
            (f"{x}-{y}", first - second),
            (f"{x}{y}", first * second),
            (f"2{x}+{y}", 2 * first + second),
        ]
    )
    goal, sketch, answer = (f"[|the value of] ${formula}$", f"${formula}$[|的值]"), "find(_, facts)", Surd(value)
    if draw.chance(0.45):
        goal, sketch, answer = draw.choice(
            [
                *[((f"the [sum|sum|total] of {both}", f"{both_zh}[的|之]和"), "add", Surd(first + second))] * 2,
                *[((f"the product of {both}", f"{both_zh}[的积|之积|的乘积]"), "multiply", Surd(first * second))] * 2,
                ((f"${x}$ [times|multiplied by] ${y}$", f"${x}$乘[以|]${y}$的积"), "multiply", Surd(first * second)),
                ((f"${x}$ plus ${y}$", f"${x}$加${y}$的和"), "add", Surd(first + second)),
                ((f"[|the difference] ${x}$ minus ${y}$", f"${x}$减[去|]${y}$的差"), "subtract", Surd(first - second)),
            ]
        )
        sketch += "(find(_, facts), find(_, facts))"
    elif len(formula) == 1 and draw.chance(0.3):
        step = last_step(draw, answer)
        goal, sketch, answer = step.of((f"${formula}$",) * 2), step.sketch.replace("@", sketch), step.apply(answer)
    system, system_zh = _joined(equations)
    ways = given_that((system, f"[|方程组]{system_zh}"), goal)
    if all(goal):
        ways.append((f"[in|for] the system {system}, {FIND} {goal[0]}", f"[在|]方程组{system_zh}中，{goal[1]}{IS_ZH}"))
    return Request(str(answer), ways, sketch)


def _system(draw: Draw, size: int) -> tuple[dict[str, int], list[str]]:
    names = draw.choice(("xy",) * 6 + ("ab", "ab", "mn", "pq", "uv") if size == 2 else ("xyz", "xyz", "abc"))
    solution = {name: draw.choice((draw.integer(1, 9), draw.integer(-6, 9))) for name in names}
    rows: list[list[int]] = []
    while not rows or not _determinant(rows):
        rows = [[draw.choice((1, 1, 1, 2, 3, 4, 5))] for _ in names]
        rows = [row + [draw.usually((1, -1, 2), draw.nonzero(5)) for _ in names[1:]] for row in rows]
    equations = []
    for row in rows:
        right = sum(coefficient * value for coefficient, value in zip(row, solution.values(), strict=True))
        if size == 2 and row[1] in (1, -1) and draw.chance(0.25):
            equations.append(f"{names[1]}={draw.polynomial([-row[0] * row[1], right * row[1]], names[0])}")
        else:
            equations.append(f"{tex.total(*map(tex.term, row, names))}={right}")
    return solution, equations


def _determinant(rows: Sequence[Sequence[int]]) -> int:
    if not rows:
        return 1
    minors = ([[*row[:column], *row[column + 1 :]] for row in rows[1:]] for column in range(len(rows)))
    return sum((-rows[0][at] if at % 2 else rows[0][at]) * _determinant(minor) for at, minor in enumerate(minors))


def _joined(equations: Sequence[str]) -> Phrase:
    def by(*separators: str) -> str:
        return "|".join(separator.join(f"${equation}$" for equation in equations) for separator in separators)

    block, braced = f"${tex.cases(*equations)}$", f"${tex.braces(', '.join(equations))}$"
    english, chinese = by(", ", ", ", "; ", "\n", " "), by("，", "，", "；", "\n", "和", ",")
    listed = all_of(*equations)[0]
    return f"[{english}|{listed}|{listed}|{listed}|{block}|{braced}]", f"[{chinese}|{block}|{braced}]"


TYPES = {solve_system: 3, system_part: 3}
