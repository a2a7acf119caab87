"""Problems, answers, equations and programs' steps as HTML, with their mathematics typeset."""

import re
from collections.abc import Iterator
from itertools import groupby

from markupsafe import Markup, escape

from nms.reporting.mathml import mathml
from nms.tex.segments import find_formulas, segment
from nms.tex.symbols import CHINESE
from nms.tex.typed import typed_to_tex

_SHORT_WORDS = "an|as|at|be|by|if|in|is|it|no|of|on|or|so|to|up"
# A product of letters such as `xy` or `abc` is no word, and neither is a segment such as `AB`.
_WORD = re.compile(
    rf"(?:{_SHORT_WORDS}|(?!(?:abc|[a-c]?x?y?z?)\b(?<=\w))(?=[A-Za-z]*[aeiouy])[A-Za-z][a-z]{{2,}}|[xyz](?=-axis))"
    r"(?:[-'][a-z]{2,}|'s)*[,:.]?"
)
# After these, `a` is a letter and not the article.
_AFTER_A_LETTER = re.compile(rf"(?:{_SHORT_WORDS}|and|for|from|given|into|that|with)\b")
_FORMULA_AND_MARK = re.compile(r"<math>(?:(?!</math>).)*+</math>[,.:?)，。．、：；？）]+", re.DOTALL)


def language_of(text: str) -> str:
    """Browsers choose Chinese characters' shapes and line breaks by it."""
    return "zh" if re.search(f"[{CHINESE}]", text) else "en"


def typeset_text(text: str) -> Markup:
    """A problem as the models read it: without drawings and remnants of HTML."""
    parts: list[Markup] = []
    position, follows_formula = 0, False
    for piece, is_formula in segment(text):
        # Without a wide space, `$q=5$ $4p=2$` would read as one formula.
        gap, follows_formula = "\N{EN SPACE}" if follows_formula else "", is_formula
        if is_formula:
            parts.append(gap + mathml(piece))
            continue
        # Pieces come trimmed, and `$x$-axis` needs no space where `$x$ is` does.
        spaced = re.compile(rf"\s*{re.escape(piece)}\s*").search(text, position)
        position = spaced.end() if spaced else position
        parts.append(escape((spaced[0] if spaced else f" {piece} ").replace("\\$", "$")))
    return _unbroken(Markup().join(parts))


def typeset_arithmetic(typed: str) -> Markup:
    """A word problem's equation or answer, such as `x=(3+4)*25%`."""
    return typeset_line(typed_to_tex(typed.replace("*", "×").replace("××", "^")))


def typeset_line(line: str) -> Markup:
    """An answer or a step, in which words and TeX mix without delimiters: `solve 3x+1=10 for x: 3`."""
    if find_formulas(line) and "$" in line:
        return typeset_text(line)
    chunks = list(_chunks(line))
    is_word = [_WORD.fullmatch(chunk) is not None for chunk in chunks]
    for index, following in enumerate(chunks[1:]):
        is_word[index] |= chunks[index] == "a" and is_word[index + 1] and not _AFTER_A_LETTER.match(following)
    parts = []
    for are_words, run in groupby(zip(chunks, is_word, strict=True), key=lambda pair: pair[1]):
        text = " ".join(chunk for chunk, _ in run)
        parts.append(escape(text) if are_words else _formulas(text))
    return _unbroken(Markup(" ").join(parts))


def typeset_words(line: str) -> Markup:
    """A step's reason, or a story's arithmetic. Without TeX it stays as it is, and so do its prices."""
    if not re.search(r"[\\^_]", line):
        return escape(line)
    parts = re.split(f"([{CHINESE}，、（）]+)", line)
    return Markup().join(escape(part) if place % 2 else typeset_line(part) for place, part in enumerate(parts))


def _unbroken(text: Markup) -> Markup:
    """Browsers would let a line begin with the full stop after a formula."""
    return Markup(_FORMULA_AND_MARK.sub(r'<span class="whole">\g<0></span>', str(text)))


def _formulas(tex: str) -> Markup:
    """The colon before a step's result is prose. That of a set such as `\\{x: x>0\\}` is not."""
    parts, waiting = [], []
    for chunk in _chunks(tex):
        waiting.append(chunk.removesuffix(":"))
        if chunk.endswith(":"):
            parts.append(mathml(" ".join(waiting)) + ":")
            waiting = []
    return Markup(" ").join([*parts, *([mathml(" ".join(waiting))] if waiting else [])])


def _chunks(line: str) -> Iterator[str]:
    """Cut at the spaces that are outside all braces."""
    waiting, depth = [], 0
    for piece in line.split():
        waiting.append(piece)
        depth += piece.count("{") - piece.count("}")
        if depth <= 0:
            yield " ".join(waiting)
            waiting, depth = [], 0
    if waiting:
        yield " ".join(waiting)
