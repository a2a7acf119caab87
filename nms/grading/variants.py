"""Other readings of a key and an answer, which only the other of the two or the question makes likely."""

import re
from collections.abc import Iterator
from itertools import product

from nms.grading.instruction import Instruction
from nms.grading.keys import answers_in_key
from nms.grading.readings.answers import both_ways, tidied
from nms.grading.readings.phrases import INITIALS, NO, UNDEFINED, YES, phrase_in, plain_words
from nms.reading.prose import numbers_in
from nms.reading.vectors import with_basis_vectors

_RESTRICTIONS = re.compile(r"(?:(?:[,;(]|\\[ ,;]|\\q?quad|\s|where|for|and)++[a-z]\s*(?:\\neq?|≠|!=)[^=<>;]*?)+\)?\Z")
_PERCENT = re.compile(r"\s*(?:\\?%|percent)")
_ASKS_FOR_A_PERCENTAGE = r"what percent|(?:as|to|in) (?:an? )?percent|the percent|百分之[几多]|百分[数比]|_\s*\\?%"
_LETTER_UNIT = re.compile(r"\A(-?[0-9.,]+)([mgshL](?:\^\{?[23]\}?)?)\Z")
_DECIMAL_COMMA = re.compile(r"(?<![0-9.,])([0-9]+),([0-9]+)(?![0-9]|[.,][0-9])")
# A label such as (f+g)(2)=, which would read as a product.
_COMBINED_CALL = re.compile(
    r"\A(?:\\left)?\((?:[f-h]\s*(?:[-+/·∘]|\\cdot|\\circ)?\s*[f-h]|\\frac\{[f-h]\}\{[f-h]\})(?:\\right)?\)\([^()=]*\)\s*="
)
_POINT = re.compile(r"\((?:[^(),]*,\s*0\s*|\s*0\s*,[^(),]*)\)")
_INTERCEPT_WORDS = re.compile(
    r"(?i)\\(?:begin|end)\{matrix\}|\\text|intercepts?|\b(?:the|is|are|and|at|none|no|[xyt])\b|\W"
)
_AXIS_ASKED = re.compile(r"(?<![a-z])([xy])\$? ?- ?(?:intercept|and|or)")
_ON_AXIS = {"x": re.compile(r"\(([^(),]+),\s*0\s*\)"), "y": re.compile(r"\(\s*0\s*,([^(),]+)\)")}
_MULTIPLICITY = re.compile(
    r"(?:and |[a-z]=)?([^,\s][^,]*?)\s*(?:\\text\{\s*)?(?:with |of )?multiplicity\s*\}?\s*([0-9]+)"
)
_ZERO_VECTOR = re.compile(r"\\begin\{[bp]matrix\}0(?:\\\\0)+\\end\{[bp]matrix\}")
_WHETHER = r"whether|\b(?:determine|decide|check) (?:if|which)|(?:^|[.:?] )(?:is|are|does)\b|true or false"
_AFFIRMATION = re.compile(r"(?:(?:it|this|they|these|the [a-z]+) (?:is|are) )?(not )?(?:an? )?([a-z][a-z-]{4,})")
_COLUMN = re.compile(r"(?s)\\begin\{[bp]matrix\}[^&]*\\end\{[bp]matrix\}|\\langle.*\\rangle")
_SENTENCE = re.compile(r"(?=.*[a-z]{4})(?:[A-Za-z’' ,]|\.(?=[0-9]|\Z)|[-−]?[0-9]|\\\$)+")
_QUALIFIED = re.compile(r"(?i)\b(?:no|not|least|most|than|or|about|between|million|billion|percent|below|left|loss)\b")
_PLAINER = re.compile(r"(?i)\A(?:(?:the \w+|it) )?converges to |(?<=[0-9]),(?=[0-9]{3}[0-9,]* ?R)")
_LIST_SIGN = re.compile(r"[()\[\]{}]|(?<!\\)[,;]")


def variants_of(key: str, given: str, question: Instruction) -> Iterator[tuple[str, str]]:
    right, own = tidied(key), tidied(given)
    if bool(both_ways(right)) != bool(both_ways(own)):
        yield from product(both_ways(right) or [key], both_ways(own) or [given])
    if any(map(_COMBINED_CALL.match, (right, own))):
        yield _COMBINED_CALL.sub("", right), _COMBINED_CALL.sub("", own)
    if (swapped := _with_other_separator(own)) != own:
        yield key, swapped
        yield _with_other_separator(right), given
    for first, second, order in ((right, own, 1), (own, right, -1)):
        if (column := _COLUMN.fullmatch(second)) and re.search(r"[ijk]\}?\s*(?:[-+]|\Z)", first):
            axes = r"\vec{i}+\vec{k}" if len(re.findall(r",|\\\\", column[0])) == 2 else r"\vec{i}"
            yield (with_basis_vectors({0: first, 1: axes})[0], second)[::order]  # type: ignore[misc]
    if _SENTENCE.fullmatch(right) and not _QUALIFIED.search(right) and re.fullmatch(r"[-0-9., ]+", own):
        yield ", ".join(tex for tex, _ in numbers_in(right)) or key, given
    if (plainer := _PLAINER.sub("", right)) != right:
        yield plainer, given
    if _DECIMAL_COMMA.search(own) and not re.search("[0-9],[0-9]", right) and not _POINT.fullmatch(own):
        yield key, _DECIMAL_COMMA.sub(r"\1.\2", own).replace(";", "," if ";" not in right else ";")
    # Where the question asks for a percentage, its sign is a unit, which may be left out.
    if bool(_PERCENT.search(right)) != bool(_PERCENT.search(own)) and question.says(_ASKS_FOR_A_PERCENTAGE):
        yield _PERCENT.sub("", right), _PERCENT.sub("", own)
    # 5m is a length beside 500 cm, or where the question has no variable m.
    spaced = [_LETTER_UNIT.sub(r"\1 \2", each) for each in (right, own)]
    if letters := {found[2][0] for each in (right, own) if (found := _LETTER_UNIT.fullmatch(each))}:
        has_two_units = all(re.search(r"[0-9] ?[a-zA-Z\\\u3400-\u9fff]", each) for each in spaced)
        if has_two_units or (question and not letters & question.letters):
            yield spaced[0], spaced[1]
    for letter, word in ((right, own), (own, right)):
        if (meant := INITIALS.get(plain_words(letter))) and phrase_in(word) in (YES, NO):
            yield meant.text, word
    if question.says("intercept") and (points := [_points_in(each) for each in (right, own)]) and all(points):
        yield points[0], points[1]
    if question.says("intercept") and len(axes_asked := set(_AXIS_ASKED.findall(question.words))) == 1:
        on_axis = _ON_AXIS[axes_asked.pop()]
        yield on_axis.sub(r"\1", right), on_axis.sub(r"\1", own)
    if any(verdicts := [_affirmed(each, question) for each in (right, own)]):
        yield verdicts[0] or right, verdicts[1] or own
    yield from ((answer, given) for answer in answers_in_key(right, question))
    if question.says("multiplicit|重数"):
        yield _MULTIPLICITY.sub(r"(\1,\2)", right), _MULTIPLICITY.sub(r"(\1,\2)", own)
    elif question.says("eigenvalue|特征值") and re.fullmatch(r"[-0-9, \\]+", right + own):
        yield ",".join(set(re.findall("-?[0-9]+", right))), ",".join(set(re.findall("-?[0-9]+", own)))
    if _ZERO_VECTOR.fullmatch(own):
        yield key, "0"
    # An expression keeps its value with or without the numbers that it excludes.
    if "=" not in right.replace("!=", "") and not question.says("domain|restrict|exclu|定义域"):
        expressions = _RESTRICTIONS.sub("", right[:200]), _RESTRICTIONS.sub("", own[:200])
        if (expressions[0] != right) != (expressions[1] != own) and not re.search(
            r"[<>≤≥]|\\[lgn]e", "".join(expressions)
        ):
            yield expressions


def _points_in(answer: str) -> str:
    """Only if it has nothing else. An intercept's coordinates say which axis it is on, so labels add nothing."""
    return "" if _INTERCEPT_WORDS.sub("", _POINT.sub("", answer)) else ", ".join(dict.fromkeys(_POINT.findall(answer)))


def _affirmed(answer: str, question: Instruction) -> str:
    """Yes or no, for an answer that repeats or denies the word of a question without alternatives."""
    found = _AFFIRMATION.fullmatch(plain_words(answer))
    is_phrase = phrase_in(answer) not in (None, UNDEFINED)
    if not found or is_phrase or question.says(r"(?<!true )\bor\b(?! not)") or not question.says(_WHETHER):
        return ""
    return ("no" if found[1] else "yes") if question.says(rf"\b{re.escape(found[2].removesuffix('s'))}") else ""


def _with_other_separator(answer: str) -> str:
    """Parts may be given with commas between them, and a list with semicolons."""
    depth, old = 0, ";" if ";" in answer else ","

    def swap(sign: re.Match[str]) -> str:
        nonlocal depth
        depth += (sign[0] in "([{") - (sign[0] in ")]}")
        return {",": ";", ";": ", "}[old] if sign[0] == old and depth == 0 else sign[0]

    return _LIST_SIGN.sub(swap, answer)
