"""The exercises of a textbook section in CNXML, the markup of OpenStax."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from nms.data.files.mathml import tex_of_mathml
from nms.data.files.table import Unusable

_LETTERS = "ⓐⓑⓒⓓⓔⓕⓖⓗⓘⓙⓚⓛⓜⓝⓞⓟ"
_MARK = re.compile(f"([{_LETTERS}])")
_INSTRUCTION = re.compile(
    r"(?i)\b(following|next|these)\b.{0,40}\b(exercises?|problems|questions)\b|^use the following"
)
_BLOCKS = ("para", "item", "newline", "list", "equation")
# Stand in a text for what it cannot hold, so that a lettered part loses only what is its own.
PICTURE, TABLE, UNREAD = "\ufdd2", "\ufdd3", "\ufdd4"


class Exercise(NamedTuple):
    """`reviews` is the module that a review exercise is about, or "" if the exercise mixes several."""

    id: str
    question: str
    answer: str
    reviews: str | None


def exercises_in(parent: Element, reviews: str | None = None) -> Iterator[Exercise]:
    """Those with a printed answer, one for each lettered part. Worked examples have a working and no short answer."""
    instruction: list[Element] = []
    is_open = False  # What follows an instruction belongs to it, up to the first exercise.
    for child in parent:
        name, kind = _name(child), child.get("class", "")
        if name == "exercise":
            is_open = False
            if (solution := child.find("{*}solution")) is not None:
                lead = " ".join(map(text_of, instruction))
                question, answer = " ".join(map(text_of, child.findall("{*}problem"))), text_of(solution)
                for letter, (asked, key) in _parts(question, answer).items():
                    yield Exercise(f"{child.get('id')}{letter}", _tidy(f"{lead} {asked}"), _tidy(key), reviews)
        elif name in ("section", "note"):
            link = child.find("{*}title/{*}link[@document]")
            is_mixed = re.search("review|practice-test|be-prepared", kind)
            yield from exercises_in(child, link.get("document") if link is not None else "" if is_mixed else reviews)
        elif name == "para" and _INSTRUCTION.search(" ".join("".join(child.itertext()).split())):
            instruction, is_open = [child], True
        elif is_open:
            instruction.append(child)
        elif name == "para":  # A heading, or the lead of a story.
            instruction = [] if _is_heading(child) or _name(parent) != "section" else [child]


def text_of(element: Element) -> str:
    name = _name(element)
    if name == "math":
        return _formula(element)
    if name in ("media", "figure") or (name == "link" and element.get("target-id") and not element.text):
        return PICTURE
    if name == "table":
        return TABLE
    if name in ("title", "label", "footnote"):
        return ""
    inner = [text_of(child) + _prose(child.tail) for child in element]
    if element.get("number-style") == "lower-alpha" and not _MARK.search("".join(inner)):
        inner = [letter + item for letter, item in zip(_LETTERS, inner, strict=False)] + inner[len(_LETTERS) :]
    text = _prose(element.text) + "".join(inner)
    if name in ("sup", "sub"):
        return (
            text if text.strip() in ("st", "nd", "rd", "th") else f"{'^' if name == 'sup' else '_'}{{{text.strip()}}}"
        )
    return f" {text} " if name in _BLOCKS else text


def _formula(math: Element) -> str:
    try:
        tex = tex_of_mathml(tostring(math, encoding="unicode"))
    except Unusable:
        return UNREAD
    # The books set a sentence's last stop inside its formula.
    stop = tex[-1] if re.search(r"(?<![.\\])[.,;:?]\Z", tex) else ""
    tex = tex.removesuffix(stop).strip()
    return f"${tex}${stop}" if tex else stop


def _parts(question: str, answer: str) -> dict[str, tuple[str, str]]:
    """An exercise stays whole unless its answer has the same letters, each once."""
    stem, *asked = _MARK.split(question)
    before, *keys = _MARK.split(answer)
    letters = asked[::2]
    if not letters or before.strip() or keys[::2] != letters or len(set(letters)) < len(letters):
        return {"": (question, answer)}
    return {
        chr(ord("a") + _LETTERS.index(letter)): (f"{stem} {_unjoined(part)}", _unjoined(key))
        for letter, part, key in zip(letters, asked[1::2], keys[1::2], strict=True)
    }


def _unjoined(part: str) -> str:
    return re.sub(r"(?:[\s,;]|\b(?:and|or|then)\b)+\Z", "", part)


def _is_heading(para: Element) -> bool:
    return not (para.text or "").strip() and len(para) > 0 and not (para[-1].tail or "").strip()


def _prose(text: str | None) -> str:
    return (text or "").replace("$", r"\$")


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
