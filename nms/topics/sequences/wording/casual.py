"""Arithmetic and geometric sequences, given by their first terms, in words or by letters."""

from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.numerals import ordinal
from nms.topics.phrasing.speech import FIND, FIND_ZH, GIVEN, IF_ZH, IS_ZH, THEN, Request

_IS = "[为|是|等于]"


def sequence_in_words(draw: Draw) -> Request:
    is_arithmetic, first = draw.chance(0.6), draw.usually(range(1, 10), draw.nonzero(20))
    if is_arithmetic:
        kind, step, count = "arithmetic", draw.usually(range(2, 8), draw.nonzero(12)), draw.integer(6, 30)
        terms, (kind_zh, change, change_zh, letter) = (
            [first + step * n for n in range(count)],
            ("等差", "difference", "公差", "d"),
        )
    else:
        kind, step, count = "geometric", draw.choice((2, 2, 3, 3, 4, -2)), draw.integer(5, 9)
        terms, (kind_zh, change, change_zh, letter) = (
            [first * step**n for n in range(count)],
            ("等比", "ratio", "公比", draw.choice("qr")),
        )
    name, name_zh = f"{kind} [sequence|sequence|progression]", f"{kind_zh}数列"
    question, style = draw.choice(("term", "term", "sum")), draw.choice(("list", "list", "words", "words", "letters"))
    goal, goal_zh, value, sketch = f"{ordinal(count)} term", f"第{count}项", terms[-1], "nth_term(@, _)"
    if question == "sum":
        goal, goal_zh, value, sketch = (
            f"sum of the first {count} terms",
            f"前{count}项[的|之|]和",
            sum(terms),
            "partial_sum(@, _)",
        )
    if style == "list":
        if draw.chance(0.15):
            goal, goal_zh, value, sketch = f"common {change}", change_zh, step, "common_step(@)"
        shown = ", ".join(map(str, terms[: draw.integer(3, 4)]))
        shown = f"[{shown}, ...|${shown}, \\dots$]"
        ways = [
            *[(f"{FIND} the {goal} [of|of|in] the {name} {shown}", f"{FIND_ZH}{name_zh}{shown}的{goal_zh}")] * 2,
            (f"{GIVEN} the {name} {shown} {FIND} the {goal}", f"{name_zh}{shown}的{goal_zh}{IS_ZH}"),
        ]
        return Request(str(value), ways, sketch.replace("@", f"{kind}(_)"))
    one = f"{'an' if is_arithmetic else 'a'} {name}"
    if style == "words":
        has = f"[first term|a first term of|initial term] {first} and [common {change}|a common {change} of] {step}"
        has_zh = f"首项{_IS}{first}，{change_zh}{_IS}{step}"
        ways = [
            (f"{one} has {has}{THEN} {FIND} [the|its] {goal}", f"{IF_ZH}{name_zh}的{has_zh}，{FIND_ZH}{goal_zh}"),
            (f"{FIND} the {goal} of {one} with {has}", f"{has_zh}的{name_zh}的{goal_zh}{IS_ZH}"),
            (
                f"the first term of {one} is {first} and the common {change} is {step}. {FIND} the {goal}",
                f"一个{name_zh}的{has_zh}，[它的|则]{goal_zh}{IS_ZH}",
            ),
        ]
        return Request(str(value), ways, sketch.replace("@", f"{kind}_from(_, _)"))
    facts = f"$a_{{1}}={first}$[ and|,] ${letter}={step}$", f"$a_{{1}}={first}$，[|{change_zh}]${letter}={step}$"
    wanted, sequence = f"${'a' if question == 'term' else 'S'}_{{{count}}}$", r"$\{a_{n}\}$"
    ways = [
        (
            f"[in|for] the {name} [{sequence}|], {facts[0]}. {FIND} {wanted}",
            f"在{name_zh}{sequence}中，{facts[1]}，{FIND_ZH}{wanted}",
        ),
        (
            f"{one} has {facts[0]}{THEN} {FIND} {wanted}",
            f"{IF_ZH}{name_zh}[{sequence}|]中，{facts[1]}，则{wanted}{IS_ZH}",
        ),
    ]
    return Request(str(value), ways, f"in_sequence({kind}(facts), _)")


TYPES = {sequence_in_words: 3}
