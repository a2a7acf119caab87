"""Which boxes of a worked solution make its final answer: the last, and those that stand with it."""

import re
from dataclasses import dataclass

from nms.grading.replies.boxed import BOX, last_boxed

_VARIABLE = r"(?:[A-Za-z]|\\[a-z]+)(?:_\{?\w\}?)?(?:\([a-z]\))?"
_NAMED = re.compile(rf"(?:\A|[$,;:]|\\[(\[]|\\q?quad|\w\w |[}}\n，得或和])\s*({_VARIABLE})\s*&?=\s*\$?\Z")
_TYPESETTING = re.compile(r"\\(?:text\w*|mbox|q?quad|[()\[\],; \\])|[${}&*]")
_JOINS = re.compile(r"(?i)(?:[\s,;，、；]|and|or|und|oder|或者?|和|且)*")
_AND = re.compile(r"(?i)\b(?:and|or|while|und|oder)\b|[;或和]")
_FURTHER = re.compile(r"(?i)\b(?:other|another|second|case \d)\b.*\b(?:is|gives|yields)\s*\Z|\bcase \d")
_PART = re.compile(r"(?:\A|\s)(?:\((?:[b-h]|ii+|iv)\)|[b-h]\)|[Pp]art \(?[b-h2-9]\b)|（[2-9]）")
_FOLLOWS = re.compile(r"(?i)\b(?:so|thus|hence|therefore|then|which|giv\w+|finally|answer)\b|\.\s|[=。故]|所以")
_TAKES_BACK = re.compile(
    r"(?i)\b(?:not|but|wait|instead|actually|wrong|mistake|incorrect|correct\w*|reject\w*|extraneous|however|oops"
    r"|final answer|alternativ\w+|solution \d)\b|n't|舍"
)
_WANTS_ALL = re.compile(r"(?i)\b(?:find|enter|list|give) all\b|separated by (?:commas|semicolons)")
_WANTS_ONE = re.compile(r"(?i)\b(?:(?:enter|give|name) (?:only|just) one|what time)\b")
_DOUBTS = re.compile(r"(?i)\b(?:maybe|perhaps|possibly|might|could|alternatively|not sure|or)\b|可能|或许|也许")
_DENIES = re.compile(r"(?i)(?:\bnot|n't|不是)\s*\Z")
_NEAR = 80  # characters
# Further back, a box is a step or an example.
_MOST_BOXES = 12


@dataclass(frozen=True)
class _Box:
    """`name` is the variable that it is the value of, and `lead` the words since the box before."""

    value: str
    name: str
    lead: str


def boxed_answer(solution: str, question: str = "", *, is_reply: bool = False) -> str:
    """Empty if the last box is empty or never closed.

    A reply's boxes also stand together where it hedges between them, and its empty ones only quote the prompt.
    """
    boxes = _boxes(solution)
    while is_reply and len(boxes) > 1 and not boxes[-1].value and not _TAKES_BACK.search(boxes[-1].lead):
        boxes.pop()
    if is_reply and _DENIES.search(boxes[-1].lead):
        boxes.pop()
        if not boxes:
            return ""
    final = boxes[-1:]
    for box in reversed(boxes[:-1]):
        if not (box.value and final[-1].value):
            break
        if not (_stands_with(box, final, question) or (is_reply and _hedges(box, final[0]))):
            break
        final.insert(0, box)
    if len(final) == 1:
        return final[0].value
    names = {box.name for box in final}
    if "" not in names and len(names) > 1 and len({name.partition("_")[0] for name in names}) > 1:
        return ", ".join(dict.fromkeys(f"{box.name}={_value(box)}" for box in sorted(final, key=lambda box: box.name)))
    if any(_PART.search(box.lead) for box in final[1:]):
        return "; ".join(box.value for box in final)
    return ", ".join(_distinct([box.value for box in final]))


def _boxes(solution: str) -> list[_Box]:
    starts = [box.start() for box in BOX.finditer(solution)][-_MOST_BOXES:]
    boxes, end = [], 0
    for start, stop in zip(starts, [*starts[1:], len(solution)], strict=True):
        value, lead = last_boxed(solution[start:stop]) or "", solution[end:start]
        named = _NAMED.search(lead, max(len(lead) - 30, 0))
        inner = re.match(rf"({_VARIABLE})\s*=", value)
        words = _TYPESETTING.sub(" ", lead[: named.start(1)] if named else lead)
        boxes.append(_Box(value, name[1] if (name := inner or named) else "", words))
        end = solution.find(value, BOX.match(solution, start).end()) + len(value)  # type: ignore[union-attr]
    return boxes


def _stands_with(box: _Box, later: list[_Box], question: str) -> bool:
    between = later[0].lead
    if _TAKES_BACK.search(between) or re.search(r"(?i)\bnot\s*\Z", box.lead):
        return False
    if _WANTS_ONE.search(question):  # Either will do.
        return False
    if _WANTS_ALL.search(question) and not re.search(
        r"(?i)\b(?:answers?|solutions|roots|values) (?:is|are)\s*\Z", between
    ):
        return True
    if _JOINS.fullmatch(between) or _PART.search(between) or _FURTHER.search(between):
        return True
    if box.name and all(other.name and other.name != box.name for other in later):
        return _is_asked(box.name, question)
    return bool(_AND.search(between)) and not _FOLLOWS.search(between)


def _hedges(box: _Box, later: _Box) -> bool:
    """Whether a reply offers the later box as well, and neither takes the first back nor goes on from it."""
    between = later.lead
    if _DOUBTS.search(between[-_NEAR:]):
        return not re.search(r"(?i)\b(?:wrong|mistake|incorrect)\b", between)
    goes_on = re.search(r"(?i)\b(?:so|thus|hence|therefore|then|which|giv\w+|finally|step)\b|[0-9=]|故|所以", between)
    return len(between) < _NEAR and not (goes_on or _TAKES_BACK.search(between) or box.name != later.name)


def _is_asked(name: str, question: str) -> bool:
    """A question that names what to find asks for nothing else. Otherwise it asks for its own variables."""
    wanted = re.findall(r"(?i)(?:\b(?:find|for|what is|compute|determine)\b|求)([^.?=。]*)(?:[.?。]|\Z)", question)
    lone_letter = r"(?<![A-Za-z\\'])(?!a [a-z]{2}){}(?![A-Za-z])"
    if wanted and re.search(lone_letter.replace("{}", "[A-Za-z]"), wanted[-1]):
        question = wanted[-1]
    return not question or re.search(rf"(?<![A-Za-z\\]){re.escape(name)}(?![A-Za-z])", question) is not None


def _value(box: _Box) -> str:
    return re.sub(rf"\A{re.escape(box.name)}\s*=\s*", "", box.value)


def _distinct(values: list[str]) -> list[str]:
    r"""`\boxed{1/2} or \boxed{0.5}` is one answer."""
    from nms.grading.equivalence import equivalent  # SymPy loads slowly, and most solutions have one box.

    return [value for place, value in enumerate(values) if not any(equivalent(value, v) for v in values[place + 1 :])]
