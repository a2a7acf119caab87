"""Mathematics that has no sure reading. The solver declines a question that holds any, and never solves the rest."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nms.reading.givens import Given
from nms.reading.labels import DELIMITED, DRAWING
from nms.reading.statements import is_name, is_statement
from nms.tex.characters import fold_width
from nms.tex.node import Node
from nms.tex.segments import Segment, find_formulas
from nms.tex.symbols import CHINESE
from nms.tex.tree import parse_formula

_REMNANT = re.compile(
    r"""[<«](?:mml:|m:)?(?:math|mi|mn|mo|mrow|mfrac|msup|msqrt|oMath|img|svg)\b[^<>«»]*[>»]|&lt;/?(?:math|m[ino]|su[pb])
    |<\w+\ [^<>]*(?:vertical-align|top:|bottom:|overline|katex|[Mm]ath[Jj]ax|class=.?(?:su[pb]|frac|sqrt))[^<>]*>
    |!\[[^\]]*\]\(|\[(?i:image|img|figure|picture|图片?|math\ processing\ error)[^\]]*\]
    |\\includegraphics|EQ\ \\[a-zA-Z]
    |[\ue000-\uf8ff\ufffc\ufffd\u2064\x00-\x08\x0b\x0c\x0e-\x1f]|在[(（]\d[)）]的条件下|\bpart\ \(?[a-d]\b""",
    re.VERBOSE,
)
_TYPED_REMNANT = re.compile(
    r"(?<![a-z_{])xx(?![a-z}])|\w ?-: ?\w|(?<![\\\w])(?:root|frac)[({]\w*[)}][({]|\{\\displaystyle"
    r"|\u200b.*\\[a-z]|\\[a-z].*\u200b"
    r"|(?<![\d.,/])(?<!\d )\d{1,3}(?:[ '’]\d{3})+(?![\d/])|\d\.\d+\.\d+ ?[a-z=]\b"
    r"|\d,0\d,|\dO(?![\w{])|\d (?:cdot|div) "
)
_READ_OFF = re.compile(r"(?i)\b(?:shaded|graph(?:s|ed)?|grid|chart|histogram|plot|table|spinner|pattern|number line)\b")
_POINTS_AT_A_PICTURE = re.compile(
    r"(?i)\b(?:figure|diagram|picture|graph|chart)s? (?:below|above|shown|provided)|如[下右左]?图|[下右左]图|图中"
    r"|\b(?:following|accompanying|adjoining|shown in the) (?:figure|diagram|picture|graph|chart)\b"
)
_COMMA_BETWEEN_DIGITS = re.compile(r"(?<![\d,.])(?<!,-)(\d[\d.]*+),(\d++)(?!,\S|\.\d|\$,? (?:and|or) )")
_STOP = re.compile(rf"[$;:\n，。；{CHINESE}]|(?<![\\a-zA-Z])[a-zA-Z]{{3}}|, ")

_SIGN = r"(?![⊙△∠∶])[-+*/^=<>|~@#&\\`_−±×÷·¬\u02b0-\u02ff\u0400-\u04ff\u2010-\u2015\u2020-\u2025\u2190-\u245f"
_SIGN += r"\u2500-\u2bff]"
_ENDS_IN_A_SIGN = re.compile(
    rf"(?:(?<![a-zA-Z]{{2}})(?<![a-zA-Z]{{2}} ){_SIGN}|\\(?!q?quad|item|par|noindent)[a-z]{{2,}})\Z"
)
_STARTS_WITH_A_SIGN = re.compile(
    rf"(?!=\s*(?:[?.。,{CHINESE}]|[a-z]{{3}}|\Z)"
    rf"|[-–—/]+\s?(?:[a-zA-Z]{{2}}|[{CHINESE}])|\\(?:[\\ ,]|q?quad|end|item)){_SIGN}"
)
_LEFT_IN_PROSE = re.compile(
    rf"[\d)]\s*(?![-–—/~]){_SIGN}+\s*[\d(]|\d\s[+*×÷]\s|\s[+*×÷]\s\d|\d\n[-/]\s\d|\d\s[-/]\n\d"
    r"|(?<![\w.])\d+[xyz](?![\w-])"
    r"|[√∛∫∑]|(?<![a-z]{2})(?<!/[a-z])(?<![ \d]m)(?<!米)\^|\\(?:d?frac|sqrt)|\d ?[+*×÷] ?\?|\? ?[+*×÷=] ?\d"
    r"|\d\.\d{3,}(?:\.\.\.|[…⋯])"
)
_AMBIGUOUS = re.compile(r"\\(?:sin|cos|tan) ?[0-9]*(?:[a-z]|\\theta) ?/ ?[0-9]+|[0-9a-z] ?[①-⑳]")
_HARMLESS = {r"\dots", r"\ddots", r"\vdots", "&", r"\complement", r"\square", "'", "°", r"\%", r"\$", "?"}
_UNRENDERED = re.compile(r"\\(?:[dt]?frac|sqrt|cdot|times|div|left|right|[lg]eq?|circ)|[\s^_{}\\×⋅÷≤≥∘]")


def doubts_in(text: str, pieces: Sequence[Segment], givens: Sequence[Given]) -> tuple[str, ...]:
    delimited = find_formulas(text)
    typed = [piece.is_formula and not any(each in piece.text for each in delimited) for piece in pieces]
    undelimited = re.sub(DELIMITED, "$", DRAWING.sub("", text))
    found = [
        *(match[0] for match in (_REMNANT.search(text), _TYPED_REMNANT.search(undelimited)) if match),
        *_pictures(text),
        *_decimal_commas(DRAWING.sub("", text)),
        *_unpaired_brackets(pieces),
        *_strays(pieces, typed),
        *(piece.text for piece, is_typed in zip(pieces, typed, strict=True) if is_typed and _is_pasted(piece.text)),
        *_AMBIGUOUS.findall(" ; ".join(piece.text for piece in pieces if piece.is_formula)),
        *_lost_squares(undelimited, pieces),
        *(given.tex for given in givens if not all(map(_is_readable, (given.tree, *given.conditions)))),
    ]
    return tuple(dict.fromkeys(each.strip()[:80] or ascii(each) for each in found))


def _lost_squares(undelimited: str, pieces: Sequence[Segment]) -> Iterator[str]:
    """With no `x1` beside it, `x2` may be a square as well as a name."""
    for letter in re.findall(r"(?<![a-zA-Z])([a-z])2\b", undelimited):
        if any(f"{letter}_{{2}}" in piece.text for piece in pieces) and not re.search(f"{letter}_?[13]", undelimited):
            yield f"{letter}2"


def _pictures(text: str) -> Iterator[str]:
    """A drawing is needed if it is read off, or is labelled with numbers that the wording lacks."""
    wording = DRAWING.sub(" ", text)
    if wording == text:
        yield from _POINTS_AT_A_PICTURE.findall(text)[:1]
        return
    labels = " ".join(re.findall(r'"[^"\n]*"', " ".join(DRAWING.findall(text))))
    shown, stated = (set(re.findall(r"(?<![_\d])\d+", each)) for each in (labels, wording))
    if shown - stated or _READ_OFF.search(wording):
        yield "the picture"


def _decimal_commas(text: str) -> Iterator[str]:
    """A comma between digits is sure in thousands, in a list, in a pair, and between two statements."""
    for comma in _COMMA_BETWEEN_DIGITS.finditer(text):
        before = _STOP.split(text[max(comma.start() - 80, 0) : comma.start()])[-1]
        after = _STOP.split(text[comma.end() : comma.end() + 80])[0]
        is_thousands = len(comma[2]) == 3 and comma[1].isdigit() and comma[1] != "0"
        is_pair = len(re.findall(r"[(\[（]|\\\{|_\{|\\langle|(?<![\w}])\{", before)) > len(re.findall(r"[)\]]", before))
        is_call = (name := re.search(r"([fgh])\(-?\Z", before)) and re.search(rf"{name[1]}\([a-z]\)", text)
        parts_statements = all(re.search(r"[=<>≤≥]|\\(?:[lg]e|in)", side) for side in (before, after))
        is_operand = re.search(r"sqrt\(\Z", before) or re.match(r"\)\^", after)
        are_two = not (before + after).strip(" .?") and re.search(r"(?i)numbers|common|gc[df]|lcm", text)
        is_listed = is_pair or are_two or parts_statements or re.search(r"dots|\.\.|…", after)
        if is_call or is_operand or not (is_thousands or is_listed):
            yield comma[0]


def _unpaired_brackets(pieces: Sequence[Segment]) -> Iterator[str]:
    """Those in prose that touch a formula or a number."""
    prose = "".join("$" if piece.is_formula else fold_width(piece.text).replace("$", "") for piece in pieces)
    opened: list[int] = []
    unpaired = []
    for bracket in re.finditer(r"[()\[\]{}]", prose):
        if bracket[0] in "([{":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
        else:
            unpaired.append(bracket.start())
    yield from (prose[at] for at in opened + unpaired if re.search(r"[$\d]", prose[max(at - 2, 0) : at + 3]))


def _strays(pieces: Sequence[Segment], typed: list[bool]) -> Iterator[str]:
    """Signs and digits that belong to the formula beside them, and typed formulas that fell apart."""
    for index, (first, second) in enumerate(pairwise(pieces)):
        left, right = fold_width(first.text), fold_width(second.text)
        is_stray: object
        if not first.is_formula:
            is_stray = _ENDS_IN_A_SIGN.search(left[-20:]) or (
                typed[index + 1] and re.search(r"[0-9]\)?\Z", first.text[-2:])
            )
        elif not second.is_formula:
            is_stray = _STARTS_WITH_A_SIGN.match(right) or (typed[index] and re.match(r"\.?\d", right))
        else:
            is_stray = typed[index] and typed[index + 1] and not _stand_apart(first.text, second.text)
        if is_stray:
            yield f"{first.text[-20:]} {second.text[:20]}"
    yield from (found[0] for piece in pieces if not piece.is_formula and (found := _LEFT_IN_PROSE.search(piece.text)))


def _stand_apart(first: str, second: str) -> bool:
    before, after = parse_formula(first), parse_formula(second)
    if _rendered(first) == _rendered(second):
        return False
    if is_statement(before):
        return is_statement(after) or second[0].isalpha()
    return is_name(before) and is_statement(after) and first in second and not re.match(r"\d+(?![\w(])", second)


def _rendered(tex: str) -> str:
    return _UNRENDERED.sub("", tex).replace("−", "-")


def _is_pasted(tex: str) -> bool:
    """A web page's formula is copied two or three times over: as it looks, and as its source."""
    shown = _rendered(tex)
    for copies in (2, 3):
        size = len(shown) // copies
        parts = {"".join(sorted(shown[start : start + size])) for start in range(0, len(shown), size or 1)}
        is_deliberate = re.fullmatch(r"[-+].*|[(|].*[)|]", shown) or (copies == 2 and shown.isalnum())
        if size > 1 and len(parts) == 1 and not is_deliberate:
            return True
    return False


def _is_readable(tree: Node) -> bool:
    """Signs without operands are only mentioned. Elsewhere an unknown one spoils its formula."""
    if not any(node.attribute in ("number", "variable") for node in tree.walk()):
        return True
    return not any(map(_is_flawed, tree.walk()))


def _is_flawed(node: Node) -> bool:
    if node.attribute == "symbol":
        return node.content not in _HARMLESS and node.role not in ("exponent", "subscript")
    if node.content in ("+", "-") and node.children:  # Feet and inches do not add up as they stand.
        terms = [term.children[-1] for term in node.children if term.content == r"\cdot" and term.children]
        return len({unit.content.removesuffix("s") for unit in terms if unit.attribute == "text"}) > 1
    return node.attribute == "run" or (node.content in ("(]", "[)") and len(node.children) == 1)
