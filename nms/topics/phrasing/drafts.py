"""From a draft's givens and goal to a question in English or Chinese, in one author's notation."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.typeset import REALS

Phrase = tuple[str, str]


class Language(IntEnum):
    """A language's place in a `Phrase`, which says one thing in both."""

    ENGLISH = 0
    CHINESE = 1


class Draft(NamedTuple):
    """A problem before its wording is chosen. Any of the givens can go with any of the goals."""

    answer: str
    givens: Sequence[Phrase]
    goals: Sequence[Phrase]
    sketch: str  # The program that answers it, with `_` for any given.
    whole_questions: Sequence[Phrase] = ()


FRAMES = [
    ("Given that {given}, find {goal}.", "已知{given}，求{goal}。"),
    ("If {given}, find {goal}.", "若{given}，求{goal}。"),
    ("If {given}, what is {goal}?", "若{given}，试确定{goal}。"),
    ("Suppose {given}. Find {goal}.", "设{given}，求{goal}。"),
    ("Suppose that {given}. Determine {goal}.", "已知{given}，试求{goal}。"),
    ("Assume {given}. What is {goal}?", "设{given}，试求{goal}。"),
    ("Given that {given}, work out {goal}.", "如果{given}，求{goal}。"),
]

# Respellings that an author keeps to through a problem. The first of each row is the drafts' own.
NOTATIONS: list[list[tuple[str, ...]]] = [
    [(r"\frac",), (r"\frac",), (r"\dfrac",)],
    [(r"\le ", r"\ge "), (r"\leq ", r"\geq "), (r"\leqslant ", r"\geqslant ")],
    [(r"\ne ",), (r"\neq ",)],
    [(r"\mathbb",), (r"\mathbf",)],
    [(r"\{", r"\}"), (r"\left\{", r"\right\}")],
]


def write(draft: Draft, language: Language, draw: Draw) -> str:
    if draft.whole_questions and draw.chance(0.3):
        text = draw.choice(draft.whole_questions)[language]
    else:
        given, goal = draw.choice(draft.givens)[language], draw.choice(draft.goals)[language]
        text = draw.choice(FRAMES)[language].format(given=given, goal=goal)
    for spellings in NOTATIONS:
        for old, new in zip(spellings[0], draw.choice(spellings), strict=True):
            text = text.replace(old, new)
    return text


def all_of(*formulas: str) -> Phrase:
    *others, last = (f"${formula}$" for formula in formulas)
    english = f"{', '.join(others)} and {last}" if others else last
    return english, "，".join([*others, last])


def value_of(formula: str) -> list[Phrase]:
    return [all_of(formula), (f"the value of ${formula}$", f"${formula}$的值")]


def expression_for(formula: str) -> list[Phrase]:
    return [
        (f"the expression for ${formula}$", f"${formula}$的表达式"),
        (f"the formula for ${formula}$", f"${formula}$的解析式"),
    ]


def range_of(formula: str) -> list[Phrase]:
    return [
        (f"the range of values of ${formula}$", f"${formula}$的取值范围"),
        (f"the set of possible values of ${formula}$", f"${formula}$的取值集合"),
    ]


def defined(name: str, variable: str, rule: str) -> list[Phrase]:
    definition = f"{name}({variable})={rule}"
    return [
        (f"${definition}$", f"函数${definition}$"),
        (f"${name}$ is defined by ${definition}$", f"函数${name}$的解析式为${definition}$"),
    ]


def defined_on_reals(name: str, variable: str, rule: str) -> list[Phrase]:
    definition, domain = f"{name}({variable})={rule}", rf"{variable}\in {REALS}"
    return [
        *defined(name, variable, rule),
        (f"${definition}$ for ${domain}$", f"函数${definition}$（${domain}$）"),
        (f"${definition}$, where ${domain}$", f"函数${definition}$，${domain}$"),
    ]


def both_defined(draw: Draw, variable: str, first: str, second: str) -> tuple[list[Phrase], str, str]:
    """The givens that define two functions, and the functions' names."""
    f, g = list(draw.choice(("fg", "fg", "gh", "fh", "FG")))
    english, chinese = all_of(f"{f}({variable})={first}", f"{g}({variable})={second}")
    return [(english, chinese), (english, f"函数{chinese}")], f, g


def named_sides(draw: Draw, variable: str, left: str, right: str) -> tuple[list[Phrase], str, str]:
    """The givens that name each side with a variable as a function, and the sides in those names."""
    if variable in re.sub(r"\\[a-z]+", "", right):
        givens, f, g = both_defined(draw, variable, left, right)
        return givens, f"{f}({variable})", f"{g}({variable})"
    f = draw.function()
    return defined(f, variable, left), f"{f}({variable})", right
