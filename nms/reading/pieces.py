"""A text cut into prose and formulas, after undoing what pasting, scanning and typing did to it."""

import html
import re
import unicodedata
from collections.abc import Iterator
from string import ascii_lowercase

from nms.tex.rules import rewritten, rules_of
from nms.tex.segments import Segment, segment
from nms.tex.symbols import CHINESE, TEXT_COMMAND
from nms.tex.tree import parse_formula

_SMALL = set(ascii_lowercase)
_VARIANT = re.compile("[\U0001d400-\U0001d7ffℎ\u2f00-\u2fd5﹙-﹦\xa0\u2002-\u200a\u202f]")
_LOOKALIKES = str.maketrans("‒⁃‑˗➖➕✖➗ˆ⻆", "-----+×÷^角", "\u00ad\u2061\u2062\u2063\ufeff")
_CYRILLIC = str.maketrans("хуасерХУАВС", "xyacepXYABC")
_ANGLE = r"(?<![a-z])((?:sin|cos|tan|cot|sec|csc)(?:\^\{?2\}?|²)?\s*(?:\\left)?[({]?\s*-?[0-9]++(?:\.[0-9]++)?)"
_IN_DEGREES = re.compile(r"(?i)\b(?:in|use|using) degrees|degree mode|角度制")
_BARE_ANGLE = re.compile(rf"{_ANGLE}(?!\s*(?:[°º˚^/*π]|\\(?:pi|cdot|times|frac|deg|text)|pi|rad|[a-z]\b|\\[a-z]+a\b))")
_REPAIRS = rules_of(
    {
        r"<span[^<>]*vertical-align:\s*(sup|sub)[^<>]*>([^<>]*)</span>": r"<\1>\2</\1>",
        r"\^\s*(?:\{\s*\\wedge\s*\}|\\wedge)\s*(-?[0-9]+|[a-z]|\{[^{}]*\}|\([^()]*\))": r"^{\1}",
        r"(?<![\w'])([b-z]) in ([NZ][*+]?|R)(?![\w(])": r"\1∈\2",
        r"(?:∫|\\int(?=[txy](?![a-z])))(?=[a-zA-Z])": "∫ ",
        "∫": r"\\int",
        r"\$([xyzt])\s*\\text\s*\{\s*-\s*(axis|intercepts?)\s*\}\$": r"$\1$-\2",
        r"\\underset\s*\{(?:\\_)+\}\s*\{\s*\}": r"\\_\\_",
        r"\\(?:begin|end)\{multicols\}(?:\{[0-9]\})?|\\leavevmode": " ",
        r"(?<=[0-9])\{,\}(?![0-9]{3}(?![0-9]))|(?<=\b0)\{,\}": ".",
        rf"{_ANGLE}((?:\\right)?[)}}]?\$?) ?(?:deg(?:rees?)?\b|度)": r"\1°\2",
        r"(?<![\\a-z])lim *_?([({])? *([a-z]) *(?:->|→) *([-+]?[\w.∞/]+?)"
        r"((?:\^?[-+](?=[\s)}]))?)(?(1) *[)}]|(?=[\s(]))(?: of)?": (r"\\lim_{\2\\to \3\4} "),
    }
)
_MAY_NEED_REPAIR = re.compile(
    r"<span|wedge|\\int[txy]|underset|multicols|leavevmode|\{,\}|deg|度|∫|lim| in [NZR]|axis|intercept"
)
# The circled number that ends an equation, and would be read as its last digit.
_TAG = re.compile(
    r"(?<=[0-9a-z)}])(?:\s|&|…|\\q?quad|\\[ ,;]|\\[lc]?dots)*+(?P<text>\\text\s*\{\s*)?[(（]?[①-⑳][)）]?(?(text)\s*\})"
    r"(?=\s*(?:[,，;；.。$]|\\\\|\\end|\\right|\Z))"
)
_DASH_AS_MINUS = re.compile(r"(?:(?:(?<![\w)%°] )(?<![\w)%°])|(?<=[a-z]{2} ))–|(?<=[作为做是])[–—])(?=\.?[0-9])")
_SPELT_OUT = re.compile(
    r"(\\(?:operatorname|mathrm|text)\s*\*?\s*\{\s*)?(?<![a-z\\])"
    r"((?:a r c )?(?:s i n|c o s|t a n|c o t|s e c|c s c|l o g|l i m|e x p|m a x|m i n|(?(1)l [ng]|(?!))))"
    r"(?(1)\s*\}|\b)"
)

_DEGREE = r"(?<=[0-9])\s*(?:[°º]|\^\{?\\circ\}?)\s*"
_TEMPERATURE = re.compile(rf"{_DEGREE}(?:(\$?) ?(Celsius|Fahrenheit)|(?=[CF](\$)?)([CF])\b\$?(?![\w=_^]))")
_SCALES = {key: name for name in ("Celsius", "Fahrenheit") for key in (name, name[0])}
_COMPARES = re.compile(r"(?i)(?:<|\\lt)[^0-9]{1,20}(?:>|\\gt)|compare|比较")
_GAP = re.compile(r"\?|\\square|\\Box|\\_")
_NAMED_LETTER = re.compile(r"(?:(?<=\bfor )|(?<=\bterms of ))([a-zA-Z])(?=[.,:;?]|\Z| in terms| when)")

_IN_WORDS = re.compile(
    r"(?i)\b(?:sum|difference|product|quotient|ratio|(?:more|less|greater) than|times|twice|divided|subtract|plus"
    r"|minus|(?:in|de)creased by|varies)\b"
)
_LETTER_IN_A_PHRASE = re.compile(
    r"(?<![\w'’./(-])(?<![0-9] )((?:(?<=of )|(?<=and )|(?<=than )|(?<=by )|(?<=from )|(?<=times )|(?<=us )|(?<=ice )"
    r"|(?<=ract )|(?<=with )|(?<= as ))(?:[b-z]|a(?=[.,]|\Z))(?![\w'’(/-]|\.\w)"
    r"|[a-z](?= (?:is|and|plus|minus|times|divided|(?:in|de)creased|(?:less|more) than|varies)\b))"
)

_WORDS = re.compile(rf"{TEXT_COMMAND}\s*\{{((?=[^{{}}]*(?:[a-zA-Z]{{2}}|[{CHINESE}]))[^{{}}\\]*)\}}")
# Before a sign, as in `3 \text{ minus } -4`, any other word is taken for a unit.
_NO_UNIT = re.compile(
    r"\b(?:is|are|from|to|of|by|than|plus|minus|times|over|into|at|as|with|less|more|add|subtract|take)\b"
    r"|[0-9]|illion|thousand|[加减乘除与比]"
)
_SIGNS = "=+<>≤≥≠×÷·＝＋＜＞"
_RELATION = re.compile(r"[=<>≤≥]|\\[lg]eq?(?![a-z])")
_LISTED_SIGN = re.compile(r"[，、：][-+−]\Z")
_CONTINUATION = re.compile(rf"[{_SIGNS}]?\s*-?[0-9]++(?:\.[0-9]++)?(?![a-zA-Z(/^]|[,\s][0-9])")


def repaired(text: str) -> str:
    """Only what has one sure reading is rewritten."""
    text = re.sub(r"&(?:sup|frac)[0-9]+;", lambda entity: html.unescape(entity[0]), text)
    if not text.isascii():
        text = _VARIANT.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text).translate(_LOOKALIKES)
        text = _TAG.sub("", text) if _RELATION.search(text) else text
        text = text if re.search("[а-я]{2}", text) else text.translate(_CYRILLIC)
        text = _DASH_AS_MINUS.sub("-", text)
    text = _TEMPERATURE.sub(lambda found: f"{found[1] or found[3] or ''} degrees {_SCALES[found[2] or found[4]]}", text)
    text = _SPELT_OUT.sub(lambda name: f"\\{name[2].replace(' ', '')} ", text)
    if _MAY_NEED_REPAIR.search(text):
        text = rewritten(text, _REPAIRS)
        text = _BARE_ANGLE.sub(r"\1°", text) if _IN_DEGREES.search(text) else text
    return text


def pieces_of(text: str) -> tuple[Segment, ...]:
    """Words that were typeset as a formula are prose, and a formula that its delimiters cut up is whole."""
    pieces: list[Segment] = []
    wholes = list(segment(text))
    letters = set("".join(re.sub(r"\\[a-zA-Z]+", "", whole.text) for whole in wholes if whole.is_formula))
    wholes = [part for whole in wholes for part in _with_letters_as_formulas(whole, _NAMED_LETTER, letters)]
    if _IN_WORDS.search(text):
        wholes = [part for each in wholes for part in _with_letters_as_formulas(each, _LETTER_IN_A_PHRASE, _SMALL)]
    if _COMPARES.search(text):
        wholes = [part for whole in wholes for part in _sides_of_a_gap(whole)]
    for piece in (part for whole in wholes for part in _with_words_as_prose(whole)):
        more = _CONTINUATION.match(piece.text) if pieces and pieces[-1].is_formula and not piece.is_formula else None
        if more and (more[0][0] in _SIGNS) != (pieces[-1].text[-1] in _SIGNS):  # `$a$=3` or `$a=$3`
            pieces[-1] = Segment(pieces[-1].text + more[0], True)
            piece = Segment(piece.text[more.end() :].strip(), False)
        if piece.is_formula and pieces and _LISTED_SIGN.search(pieces[-1].text) and not _RELATION.search(piece.text):
            piece, pieces[-1] = Segment(pieces[-1].text[-1] + piece.text, True), Segment(pieces[-1].text[:-1], False)
        if piece.is_formula and (count := _pieces_continued(pieces, piece.text)):
            piece = Segment(" ".join(each.text for each in (*pieces[-count:], piece)), True)
            del pieces[-count:]
        elif pieces and not (piece.is_formula or pieces[-1].is_formula):
            piece = Segment(f"{pieces.pop().text} {piece.text}".strip(), False)
        pieces += [piece] if piece.text else []
    return tuple(pieces)


def _with_letters_as_formulas(piece: Segment, bare: re.Pattern[str], letters: set[str]) -> list[Segment]:
    """People leave a letter bare in "solve $A=bh$ for h" and in "the sum of n and 4"."""
    parts = [piece.text] if piece.is_formula else bare.split(piece.text)
    if len(parts) == 1 or not letters.issuperset(parts[1::2]):
        return [piece]
    return [Segment(part.strip(), bool(index % 2)) for index, part in enumerate(parts) if part.strip()]


def _sides_of_a_gap(piece: Segment) -> list[Segment]:
    """Two numbers with a gap between them for a sign."""
    sides = [side.strip() for side in _GAP.split(piece.text)]
    if not piece.is_formula or len(sides) != 2 or _RELATION.search(piece.text):
        return [piece]
    if not all(side and parse_formula(side).is_expression for side in sides):
        return [piece]
    return [Segment(sides[0], True), Segment("?", False), Segment(sides[1], True)]


def _with_words_as_prose(piece: Segment) -> Iterator[Segment]:
    parts = _WORDS.split(piece.text) if piece.is_formula and r"\begin" not in piece.text else [piece.text]
    has_only_words = not "".join(parts[::2]).strip(" .,?")
    are_whole = all(part.count("{") == part.count("}") and not part.endswith(("^", "_")) for part in parts)
    if len(parts) == 1 or not are_whole or not (has_only_words or _is_a_sentence(piece.text, parts[1::2])):
        yield piece
        return
    for index, part in enumerate(parts):
        if part := re.sub(r"\\q?quad|\\[ ,;]", " ", part).strip():
            yield Segment(part, index % 2 == 0 and bool(part.strip(".,?:;")))


def _is_a_sentence(tex: str, words: list[str]) -> bool:
    return any(map(_NO_UNIT.search, words)) or not parse_formula(tex.rstrip("= ")).is_expression


def _unclosed(tex: str) -> int:
    return sum(map(tex.count, "([")) - sum(map(tex.count, ")]"))


def _pieces_continued(before: list[Segment], formula: str) -> int:
    """How many of the pieces before a formula are its beginning."""
    count = 1 if before and before[-1].is_formula else 2
    if len(before) < count or len(first := before[-count].text) > 500:
        return 0
    link = before[-1].text if count == 2 else ""
    if link in ("", ",", "，", "且") and _unclosed(first) > 0 > _unclosed(formula):
        return count  # `$(a>0$, $b>0)$`
    if link in ("-", "−") and not _RELATION.search(first) and not first.isdigit():
        return count
    is_linked = (len(link) == 1 and link in _SIGNS) or (not link and (first[-1] in _SIGNS or formula[0] == "="))
    return count if is_linked and not (_RELATION.search(first[:-1]) and _RELATION.search(formula[1:])) else 0
