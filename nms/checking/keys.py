"""The verdict on one problem's key, from the model's solution and from tests of the key itself."""

import re
from dataclasses import replace
from functools import partial

from nms.checking.agreement import (
    OTHER_VALUE,
    Agreement,
    agreement,
    has_one_wrong_digit,
    has_one_wrong_sign,
    is_distinctive,
)
from nms.checking.findings import Finding
from nms.checking.substitution import tested
from nms.grading.options import picked, picked_value
from nms.grading.verdicts import grade
from nms.reading.labels import split_choice
from nms.solver import Solution

# A guess that is withheld counts from this confidence, where something else bears it out. A short one needs more.
LIKELY, VERY_LIKELY = 0.5, 0.8
CONCEIVABLE = 0.2  # Under this, a short guess may be the key by luck.
_SAME_VALUE = ("right", "wrong form")
_DEPENDS = "The answer depends on the options."
_LEANS = re.compile(
    r"(?i)which|following|\b(?:one|an?) (?:of|root|solution|factor)|could|possibl|哪|下列|可能|可以|一个"
)
_ASKS_FOR_A_FORM = re.compile(
    r"(?i)form\b|simpl|lowest terms|notation|writ|factor|expand|fraction|简|形式|表示|分解|写"
)
SURE = 0.999  # Of a test, which has no doubt but whether the question was read rightly.


def stem_of(text: str) -> str:
    """The model gets no options, or it would decline where none is right."""
    return split_choice(text)[0]


def checked(problem: Finding, solution: Solution) -> Finding:
    """`problem` has only the id, the question, the key and the place."""
    if solution.error:
        return replace(problem, reason=solution.error)
    # What a model recalls may be this very key.
    guess = solution.guess if solution.source == "program" or not solution.caution else ""
    found = replace(problem, answer=guess, confidence=round(solution.confidence, 3) if guess else 0.0)
    found = replace(found, reading=solution.reading, steps=solution.steps if guess else ())
    stem, options = split_choice(problem.question)
    letters = picked(problem.key, options) if options else None
    if letters is not None and not (letters and letters <= options.keys()):
        return replace(found, verdict="differs", method="options", confidence=SURE, reason="The key names no option.")
    key = picked_value(problem.key, options)
    caution = _DEPENDS if options and _LEANS.search(stem) else solution.caution
    found = _by_value(found, key, stem, caution)
    return _by_options(found, key, stem, options) if options and len(letters or "") < 2 else found


def _by_value(found: Finding, key: str, stem: str, caution: str) -> Finding:
    verdict, reason = agreement(key, found.answer, stem) if found.answer else Agreement("not checked")
    if verdict == "agrees" and (found.confidence >= CONCEIVABLE or is_distinctive(found.answer) or not caution):
        return replace(found, verdict=verdict, reason=reason, method="solving")
    test, is_sure = tested(key, stem), bool(found.answer) and not caution
    if verdict == "differs" and is_sure:
        if test and not test.holds:
            reason = test.reason if reason == OTHER_VALUE else reason
            return replace(found, verdict=verdict, reason=reason, method="solving", confidence=SURE)
        if not test or test.method == "substitution":  # Which cannot show that a root is missing.
            return replace(found, verdict=verdict, reason=reason, method="solving")
    if test:
        found = replace(found, method=test.method, reason=test.reason, confidence=SURE)
        # Steps to another answer would only mislead.
        return (
            replace(found, verdict="agrees", answer="", reading="", steps=())
            if test.holds
            else replace(found, verdict="differs")
        )
    if found.confidence >= (LIKELY if is_distinctive(key) else VERY_LIKELY) and caution != _DEPENDS:
        is_digit = is_distinctive(key) and has_one_wrong_digit(key, found.answer)
        if is_digit or has_one_wrong_sign(key, found.answer, stem):
            reason = f"The key differs from the model's best try in just one {'digit' if is_digit else 'sign'}."
            return replace(found, verdict="differs", reason=reason, method="solving")
    return replace(found, reason=reason if is_sure else caution)


def _by_options(found: Finding, key: str, stem: str, options: dict[str, str]) -> Finding:
    """An option in another form than the question asks for is a fair wrong one."""
    twins = [letter for letter, option in options.items() if grade(key, option, stem).verdict in _SAME_VALUE]
    suspect = partial(replace, found, verdict="differs")
    right = [letter for letter, option in options.items() if found.method and _is_right(option, found, stem)]
    if found.verdict == "differs":
        verdict = f"The right {'options are' if right[1:] else 'option is'} {' and '.join(right)}."
        return suspect(reason=f"{found.reason} {verdict if right else 'No option is right.'}")
    are_alike = len({options[letter] for letter in twins}) < len(twins)
    if len(twins) > 1 and (are_alike or not _ASKS_FOR_A_FORM.search(stem)):
        reason = f"Options {' and '.join(twins)} {'are both' if len(twins) == 2 else 'are all'} the key's answer."
        return suspect(reason=reason, method="options", confidence=SURE)
    if found.method == "substitution" and _LEANS.search(stem) and right[1:]:
        return suspect(reason=f"Options {' and '.join(right)} each satisfy the equation.", method="options")
    if not twins and found.verdict == "agrees" and not right:
        return suspect(reason="The key is right, but no option is.", method="options")
    return found


def _is_right(option: str, found: Finding, stem: str) -> bool:
    if found.method == "solving":
        return agreement(option, found.answer, stem).verdict == "agrees"
    return bool((test := tested(option, stem)) and test.holds)
