"""Variants of a real word problem: another question, another order, or a number that does not matter."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction

from nms.errors import NMSError
from nms.reading.equations.arithmetic import Number, Operation, Tree, Unknown, write_tree
from nms.reading.equations.infix import read_equation
from nms.reading.equations.solving import isolate
from nms.reading.quantities import locate_quantities
from nms.reading.sentences import clauses_of
from nms.topics.phrasing.draw import Draw
from nms.topics.stories.wording.telling import Story, drawn_cast

_LOOKS_BACK = re.compile(
    r"(?i)\b(?:he|she|they|it|them|then|now|later|rest|remain|more|also)\b|^[又再还其它这比是占剩余第后现正]"
)
_HOW_MANY = re.compile(
    r"(?i)(?P<lead>.*?)how (?:many|much) (?P<noun>(?:[a-z]+ ){0,3}?)"
    r"(?:(?P<be>are|were|is|was) (?P<there>there ?)?|(?P<do>did|does|do|will|would|can) "
    r"(?P<subject>(?:(?:the|each|his|her|a) )?[a-z]+) (?P<verb>[a-z]+) ?)(?P<rest>[^?]*)\?"
)


def _answered(question: str, answer: str) -> str:
    """The question as a statement, or nothing."""
    if not question.isascii():
        stated, count = re.subn(r"多少|几(?![分何])|=？", answer, question)
        return re.sub(r"[？?．。.]*$", "，", stated, count=1) if count == 1 else ""
    if not (found := _HOW_MANY.fullmatch(question)):
        return ""
    lead, noun, be, there, do, subject, verb, rest = found.groups("")
    if be:
        return f"{lead}there {be} {answer} {noun}{rest}." if there else f"{lead}{answer} {noun}{be} {rest}."
    return f"{lead}{subject} {do * (do[0] != 'd')} {verb} {answer} {noun}{rest}."


def _with_unknown(tree: Tree, value: Fraction) -> Tree:
    if isinstance(tree, Operation):
        return Operation(tree.sign, _with_unknown(tree.left, value), _with_unknown(tree.right, value))
    return Unknown("x") if isinstance(tree, Number) and tree.value == value else tree


def with_another_question(story: Story, draw: Draw) -> Story | None:
    """It states the answer, and asks for one of the numbers (Liu et al., 2020)."""
    *told, question = clauses_of(story.text)
    values = [each.value for each in locate_quantities(story.text)]
    sole = [(at, own[0]) for at, each in enumerate(told) if len(own := locate_quantities(each)) == 1]
    sole = [(at, each) for at, each in sole if values.count(each.value) == 1 and each.kind in ("integer", "decimal")]
    if not (sole and re.fullmatch(r"\d+(?:\.\d\d?)?", story.answer) and (stated := _answered(question, story.answer))):
        return None
    (at, number), tree = draw.choice(sole), isolate(read_equation(story.equation))
    if (
        not tree
        or Fraction(story.answer) in values
        or (side := write_tree(_with_unknown(tree, number.value))).count("x") != 1
    ):
        return None
    before, after = told[at][: number.start], told[at][number.end : -1]
    if question.isascii():
        told[at], asked = f"{before.rstrip('$')}some{after}.", f"{before.rstrip('$')}how many{after}?"
    else:
        told[at], asked = "", f"{before}多少{after}？"
    return Story(_text([*told, stated, asked]), f"{side} = {story.answer}", number.spelling)


def in_another_order(story: Story, draw: Draw) -> Story | None:
    """Two neighbouring facts change places, if neither leans on what came before."""
    clauses = clauses_of(story.text)
    are_free = [bool(locate_quantities(each)) and not _LOOKS_BACK.search(each) for each in clauses[:-1]]
    if not (places := [at for at in range(len(are_free) - 1) if are_free[at] and are_free[at + 1]]):
        return None
    at = draw.choice(places)
    clauses[at : at + 2] = clauses[at + 1], clauses[at]
    return story._replace(text=_text(clauses))


def with_a_distractor(story: Story, draw: Draw) -> Story | None:
    """One of its own sentences about another thing, or else somebody else's things."""
    *told, question = clauses_of(story.text)
    cast, number = {slot: forms[""] for slot, forms in drawn_cast(draw).items()}, draw.integer(2, 99)
    if not told or any(word in story.text for word in (str(number), cast["things"], cast["A"], cast["物"], cast["甲"])):
        return None
    counted = [found for each in told if (found := re.fullmatch(r"(\D*?)\d+ ([a-z]{2,}s)\b(\D*)", each))]
    if counted := [found for found in counted if found[2] in question and found[2] not in found[1] + found[3]]:
        found = draw.choice(counted)
        told.insert(told.index(found[0]) + 1, f"{found[1]}{number} {cast['things']}{found[3]}")
    else:
        aside = (
            f"{cast['A']} has {number} {cast['things']}."
            if question.isascii()
            else f"{cast['甲']}有{number}个{cast['物']}，"
        )
        told.insert(draw.choice((0, len(told))), aside)
    return story._replace(text=_text([*told, question]))


def _text(clauses: list[str]) -> str:
    return " ".join((" " if clauses[-1].isascii() else "").join(clauses).split())


VARIANTS: dict[str, Callable[[Story, Draw], Story | None]] = {
    "question": with_another_question,
    "order": in_another_order,
    "distractor": with_a_distractor,
}


def variant_of(story: Story, kinds: Sequence[str]) -> Story | None:
    """Of the first kind that suits it, in an order that its text decides."""
    draw = Draw(story.text)
    for kind in draw.shuffled(kinds):
        with suppress(NMSError):
            if variant := VARIANTS[kind](story, draw):
                return variant
    return None
