"""A problem's text cut into prose and formulas."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nms.tex.bare import Span, bare_spans
from nms.tex.symbols import BRACED, CHINESE, TEXT_COMMAND
from nms.tex.typed import typed_to_tex


class Segment(NamedTuple):
    text: str
    is_formula: bool


_UNSEEN = re.compile(
    r"\[asy\].*?(?:\[/asy\]|\Z)|<!--.*?(?:-->|\Z)|<(script|style)>.*?(?:</\1>|\Z)|<img\s[^<>]*>",
    re.DOTALL | re.IGNORECASE,
)
# Known names and real attributes only, since `a<b and c>d` is no tag.
_TAG = re.compile(
    r"""<(/?)(p|br|hr|div|span|font|a|b|i|u|em|strong|sub|sup|img|table|tbody|thead|tr|td|th|ul|ol|li|h[1-6]
    |center|html|body|o:p)(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*+\s*/?>""",
    re.IGNORECASE | re.VERBOSE,
)
_INLINE_TAGS = {"span", "font", "a", "b", "i", "u", "em", "strong", "sub", "sup"}
_LINE_BREAK_TAG = re.compile(r"<br\s*/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp;(?=[a-z#0-9]{2,8};))?([a-zA-Z]{2,8}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")

_MATH_ENVIRONMENT = r"(?:(?:fl)?align(?:at|ed)?|eqnarray|equation|gather(?:ed)?|multline|split|d?cases|array"
_MATH_ENVIRONMENT += r"|(?:[pbBvV]|small)?matrix|(?:display)?math)\*?"
# Escapes are matched too, so that the tail of `\$` or `\\(` is never taken for a delimiter.
_OPENER = re.compile(rf"\\begin\{{{_MATH_ENVIRONMENT}\}}|\\.|\$\$?", re.DOTALL)
_CLOSER = re.compile(rf"(?:{TEXT_COMMAND}|\\fbox|\\tag)\s*{BRACED}|\\(?:begin|end)\{{[a-zA-Z*]+\}}|\\.|\$", re.DOTALL)
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}

_AMOUNT = re.compile(r" ?\.?[0-9][0-9,.]*")
_TEX_MARK = re.compile(r"\\[a-zA-Z]|[\^_{]")
_PROSE_WORD = re.compile(rf"(?<![0-9a-zA-Z])[a-zA-Z][a-z]+|[{CHINESE}]")
_OTHER_OPENER = re.compile(r"[0-9][^{]*?(?<!\\)\\[(\[]")
_PRICE_THEN_ENGLISH = re.compile(r"(?: ?\.?[0-9][0-9,.]*+)? (?:and|or|to|for|is|are|each|per|of|in|on|the) (?![=<>+])")
_THREE_WORDS = re.compile(r"\b[a-zA-Z]{2,}+[,.?]?\s+[a-zA-Z]{2,}+[,.?]?\s+[a-zA-Z]{2}")
_SPACED_PRICE = re.compile(r" \.?[0-9]")


@lru_cache(maxsize=1 << 14)
def segment(text: str) -> tuple[Segment, ...]:
    """Prose and formulas in order, trimmed, without drawings and HTML remnants.

    Mathematics typed without delimiters is a formula too, given as the TeX that its typist means.
    """
    pieces = _delimited(text)
    spans = iter(bare_spans([piece.text for piece in pieces if not piece.is_formula]))
    segments: list[Segment] = []
    for piece in pieces:
        segments += [piece] if piece.is_formula else _cut(piece.text, next(spans))
    return tuple(segments)


def find_formulas(text: str, *, bare: bool = False) -> list[str]:
    """The TeX between each pair of delimiters; with `bare`, also of the mathematics typed without any."""
    return [piece.text for piece in (segment(text) if bare else _delimited(text)) if piece.is_formula]


def _delimited(text: str) -> list[Segment]:
    pieces = (
        Segment(_clean_formula(piece) if is_formula else _clean_prose(piece), is_formula)
        for piece, is_formula in _split_at_delimiters(_UNSEEN.sub(" ", text))
    )
    return [piece for piece in pieces if piece.text]


def _cut(prose: str, spans: list[Span]) -> list[Segment]:
    pieces: list[Segment] = []
    position = 0
    for start, end in spans:
        pieces += Segment(prose[position:start].strip(), False), Segment(typed_to_tex(prose[start:end]), True)
        position = end
    pieces.append(Segment(prose[position:].strip(), False))
    return [piece for piece in pieces if piece.text]


def _split_at_delimiters(text: str) -> Iterator[Segment]:
    prose_start = position = 0
    absent: set[str] = set()  # Searching again for a closer known to be absent would take quadratic time.
    while opener := _OPENER.search(text, position):
        start, position = opener.span()
        is_environment = opener[0].startswith(r"\begin")
        closer = opener[0].replace("begin", "end") if is_environment else _CLOSERS.get(opener[0])
        if closer is None or closer in absent:
            continue
        end = _find_closer(text, closer, position)
        if end is None:
            absent.add(closer)
        elif closer != "$" or not _is_currency(text, start, end):
            yield Segment(text[prose_start:start], False)
            prose_start = end + len(closer)
            yield Segment(text[start:prose_start] if is_environment else text[position:end], True)
            position = prose_start
    yield Segment(text[prose_start:], False)


def _find_closer(text: str, closer: str, position: int) -> int | None:
    inner_opener, depth = closer.replace("end", "begin"), 0
    for match in _CLOSER.finditer(text, position):
        if text.startswith(closer, match.start()):
            if not depth:
                return match.start()
            depth -= 1
        elif match[0] == inner_opener:
            depth += 1
    return None


def _is_currency(text: str, start: int, end: int) -> bool:
    """Whether the dollar sign at `start` marks a price, so that the one at `end` is not its partner."""
    between, following = text[start + 1 : end], text[end + 1 : end + 2]
    if text[start - 1 : start + 2] == "($)" or _OTHER_OPENER.match(between):
        return True
    if _PRICE_THEN_ENGLISH.match(between) and between[-1].isspace() and not re.search(r"\\[a-zA-Z]", between):
        return True
    if _TEX_MARK.search(between):
        return False
    has_words = _PROSE_WORD.search(between) is not None
    amount = _AMOUNT.match(between)
    if amount is None:  # The sign may follow its amount: 5$ or 6$.
        return has_words and text[start - 1 : start].isdigit() and between[0] in " ,."
    if _THREE_WORDS.search(between) or (has_words and between[0] == " " and _SPACED_PRICE.match(text, end + 1)):
        return True
    last = between[-1]
    ends_like_formula = last.isascii() and (last.isalnum() or last in ")]}|!'%")
    if following.isdigit():
        return has_words or not ends_like_formula
    opens_next = following.isascii() and (following.isalpha() or following in ("\\", "(", "-", "|", "$"))
    return opens_next and not ends_like_formula and (has_words or not between[amount.end() :].strip(" ;:("))


def _clean_prose(prose: str) -> str:
    return _unescape(_TAG.sub(_tag_replacement, prose)).strip()


def _clean_formula(formula: str) -> str:
    return _unescape(_LINE_BREAK_TAG.sub(" ", formula)).strip()


def _tag_replacement(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    if name in ("sup", "sub"):
        return "}" if tag[1] else {"sup": "^{", "sub": "_{"}[name]
    return "" if name in _INLINE_TAGS else " "


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};").replace("\xa0", " "), text)
