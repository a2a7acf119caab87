"""Every way to read the text of an answer."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nms.grading.readings.notations import computable
from nms.grading.readings.phrases import phrase_in, plain_words
from nms.grading.readings.printed import has_prose, label_and_value, parts_of, unwrapped
from nms.grading.readings.slips import without_slips
from nms.grading.readings.spellings import spellings_of
from nms.grading.readings.trees import read_answer
from nms.grading.readings.working import FalseWorkingError
from nms.grading.values.meanings import Either, Labelled, Literal, Meaning, Ordered, Unordered
from nms.reading.expressions import UnreadableError
from nms.tex.answers import answer_tokens
from nms.tex.limits import MAX_FORMULA_LENGTH
from nms.tex.node import Node
from nms.tex.segments import segment
from nms.tex.symbols import TEXT_COMMAND
from nms.tex.tree import parse_formula

# A longer answer is only compared token by token.
MAX_TOKENS = 400
MAX_PARTS = 26
WORDS, SENTENCE, PARTS, DIVISION, FALSE_WORKING = "words", "sentence", ";", "division", "false working"

_LETTERS = re.compile("[a-zA-Z]{2,}")
_TIME_OF_DAY = re.compile(r"0?([0-9]{1,2}:[0-9]{2})([ap])\.?m")
_LONGEST_DIVISION = 200
_NUMBER = re.compile(r"((?<![\w)])-?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?)")
_TABLE = re.compile(r"\|\s+-?[0-9.]+\s+-?[0-9.]+\s+\|")  # Its bars are no absolute values.
_CHOICE = re.compile(r"\([A-D]\)")
_QUOTIENT, _REMAINDER = (
    r"(?:(?:the )?quotient(?: is)?|商[是为]?|\bQ\s*=)",
    r"(?:(?:the |a )?remainder(?: is| of)?|余[数式]?[是为]?)",
)
_DIVISION = re.compile(
    rf"(?is)(?:(?P<whole>[^,]+),\s*(?={_QUOTIENT}))?(?:{_QUOTIENT}\s*[:=]?)?(?P<quotient>[^,;=]+?)[,;\s]*(?:(?:and|with)\s+)?"
    rf"(?:{_REMAINDER}|\\text\{{\s*R\s*\}}|(?<=[0-9\s])(?-i:R|rem|r(?=\s*[0-9]+\Z))\.?(?=[\s0-9=-])|\.{{6}})"
    r"\s*[:=]?\s*(?P<remainder>[^,;=]+?)\.?"
)


class Reading(NamedTuple):
    """`tree` is the formula as it was written, from `tex`. Words have none."""

    meaning: Meaning
    tree: Node | None = None
    tex: str = ""


@lru_cache(maxsize=1 << 13)
def tokens_of(answer: str) -> tuple[str, ...]:
    return tuple(answer_tokens(answer))


@lru_cache(maxsize=1 << 13)
def tidied(answer: str) -> str:
    return unwrapped(without_slips(answer))


@lru_cache(maxsize=1 << 13)
def readings_of(answer: str) -> tuple[Reading, ...]:
    """None if it is malformed, and several if it is ambiguous."""
    if len(answer) > MAX_FORMULA_LENGTH or len(tokens_of(answer)) > MAX_TOKENS:
        return ()
    text = tidied(answer)
    if phrase := phrase_in(text):
        return (Reading(phrase),)
    return _division(text) or _parts(text) or _labelled(text) or _formula(text) or _sentence(without_slips(answer))


def meaning_of(answer: str) -> Meaning | None:
    meanings = tuple(reading.meaning for reading in readings_of(answer))
    return Either(meanings) if len(meanings) > 1 else next(iter(meanings), None)


def _division(text: str) -> tuple[Reading, ...]:
    found = _DIVISION.fullmatch(text) if len(text) < _LONGEST_DIVISION and re.search(r"[Rr余]|\.{6}", text) else None
    if found is None or not (pair := _all_read([found["quotient"], found["remainder"]])):
        return ()
    division = Ordered(DIVISION, pair)
    whole = meaning_of(found["whole"] or "")
    return (Reading(Ordered("divided both ways", (whole, division)) if whole else division),)


def both_ways(text: str) -> tuple[str, ...]:
    """The two halves of `x + 2 + 3/(x+1), quotient: x + 2, remainder: 3`."""
    found = _DIVISION.fullmatch(text) if len(text) < _LONGEST_DIVISION and "quotient" in text else None
    return (found["whole"], text[found.end("whole") + 1 :]) if found and found["whole"] else ()


def _parts(text: str) -> tuple[Reading, ...]:
    parts = parts_of(text)
    if not 1 < len(parts) <= MAX_PARTS or not (items := _all_read(parts)):
        return ()
    in_order = Reading(Ordered(PARTS, items))
    are_labelled = all(isinstance(item, Labelled) and item.label for item in items)
    return (in_order, Reading(Unordered("labelled", items))) if are_labelled else (in_order,)


def _all_read(texts: list[str]) -> tuple[Meaning, ...]:
    meanings = tuple(filter(None, (meaning_of(text.strip()) for text in texts)))
    return meanings if len(meanings) == len(texts) else ()


def _labelled(text: str) -> tuple[Reading, ...]:
    found = label_and_value(text)
    if found is None or len(re.findall("[:=是为]| is ", text)) > MAX_PARTS:
        return ()
    return tuple(each._replace(meaning=Labelled(found[0], each.meaning)) for each in readings_of(found[1]))


def _formula(text: str) -> tuple[Reading, ...]:
    tokens = tokens_of(text)
    if not tokens or tokens[-1] in (",", ";") or _TABLE.search(text):
        return ()
    if time := _TIME_OF_DAY.fullmatch("".join(tokens).lower()):
        return (Reading(Literal(time[1] + time[2])),)
    spellings = spellings_of(text)
    if phrase := phrase_in(spellings[0]):
        return (Reading(phrase),)
    plain, readings = "".join(tokens_of(spellings[0])), []
    if _LETTERS.fullmatch(plain):
        is_word = len(plain) > 2 and (plain.istitle() or " " in spellings[0])
        readings.append(Reading(Literal(plain.lower() if is_word else plain)))
        if len(plain) > 3 or plain.isupper():  # A word or a figure, whose letters do not commute.
            spellings = [spelling for spelling in spellings if "".join(tokens_of(spelling)).startswith("\\")]
    if plain == "R":
        spellings.append(r"\mathbb{R}")
    if _CHOICE.fullmatch(plain):
        spellings.append(plain.lower())
    has_false_working = False
    for spelling in (each for each in spellings if not has_prose(each)):
        tree = parse_formula(spelling)
        try:
            readings.append(Reading(read_answer(computable(tree)), tree, spelling))
        except UnreadableError as error:
            has_false_working |= isinstance(error, FalseWorkingError)
    if has_false_working and not readings:
        return (Reading(Ordered(FALSE_WORKING, (Literal(plain),))),)
    return tuple(readings)


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it is a formula. Here a lone number is one too."""
    for piece, is_formula in segment(
        re.sub(rf"{TEXT_COMMAND}\s*\{{([^{{}}]*)\}}", r"$ \1 $", text) if "$" in text else text
    ):
        parts = [piece] if is_formula else _NUMBER.split(piece)
        yield from ((part, is_formula or place % 2 == 1) for place, part in enumerate(parts) if part.strip(" $,.;"))


def _sentence(text: str) -> tuple[Reading, ...]:
    """Its words must be the same, and its formulas equal."""
    items: list[Meaning] = []
    for piece, is_formula in _pieces(text):
        if not is_formula:
            items += [Literal(words.replace(" ", ""))] if (words := plain_words(piece)) else []
        elif readings := _formula(tidied(piece)):
            items.append(Either(tuple(reading.meaning for reading in readings)))
        else:
            return ()
    if not any(isinstance(item, Literal) and re.search(r"(?<!\\)[^\W\d]{2}|[^\0-\u2fff]", item.text) for item in items):
        return ()
    return (Reading(Ordered(WORDS if len(items) == 1 else SENTENCE, tuple(items))),)
