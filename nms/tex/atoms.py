"""Prose cut into atoms, each marked with the part that it could play in a formula."""

import re
from enum import Enum, auto
from typing import NamedTuple

from nms.tex import symbols
from nms.tex.characters import LOWERED, RAISED
from nms.tex.symbols import BRACED, TEXT_COMMAND
from nms.tex.typed import FUNCTION_NAMES, GREEK_NAMES


class Kind(Enum):
    PROSE = auto()
    NUMBER = auto()
    LETTERS = auto()
    SYMBOL = auto()  # Mathematics even on its own, as π and \frac12 are.
    FUNCTION = auto()
    OPERATOR = auto()
    MARK = auto()  # Whatever clings to an operand: a bar, a prime, a percent sign.
    OPEN = auto()
    CLOSE = auto()
    COMMA = auto()


class Atom(NamedTuple):
    kind: Kind
    text: str
    start: int
    is_spaced: bool  # Whether a space comes before it.

    @property
    def end(self) -> int:
        return self.start + len(self.text)


NOTHING = Atom(Kind.PROSE, "", 0, is_spaced=True)

_LETTER = "a-zA-Zà-öø-ɏ"
_UNIT = r"(?:[kcdm]?m|[km]?g|m?[lL]|mi|ft|in|lb|mol|rad|[NJW])(?:\^?[23]|[²³])?"
_PER_UNIT = r"(?:s|sec|h|hr|min|[kcd]?m|k?g|m?L|mol)(?:\^?[23]|[²³])?"
_NOT_MATHEMATICS = rf"""
    (?:https?://|www\.)[!-~]+ | (?<![\w.+-])[a-zA-Z0-9_.+-]++@[a-zA-Z0-9-]+\.[a-zA-Z][!-~]*
    | (?<![\w.-])[a-zA-Z0-9_-]{{2,}}+\.(?:com|org|net|edu|gov|io|png|jpe?g|gif|svg|pdf)\b[!-~]*
    | (?:\\?\$|[€£¥￥])\ ?[0-9][0-9,.]*+(?![a-zA-Z^(=+*])
    | (?:Question|Problem|Exercise|Example|Step|Figure|Fig\.|No\.|Q|\#)\ ?[0-9]++(?![=+*^(])
    | (?<![-+=*(])(?:{_UNIT}/{_PER_UNIT}|[nN]/[aA]|w/o|c/o|I/O)(?![a-zA-Z0-9])
    | (?:[cdk]m|mm|ft|(?<=[0-9]\ )(?:m|in))(?:\^[23]|\^\{{[23]\}}|[²³])(?!\ ?[-+=])
    | (?:[a-zA-Z]\.){{2,}} | [a-zA-Z]++['’](?:s|t|d|m|re|ll|ve)(?![a-zA-Z]) | °[CF]\b
    | \\(?:begin|end)(?:{BRACED})+ | \(\s*\) | __+ | \+\++ | --+ | \\\\\[[-0-9.]+[a-z]{{2}}\] | (?<![+\r])\r?\n
"""
_SIZED = r"(?:\\(?:left|right|[bB]igg?[lr]?)\s*)?"
_FORMS = {
    "PROSE": _NOT_MATHEMATICS,
    "NUMBER": r"[0-9]{1,3}(?:,[0-9]{3})++(?![0-9)\]])(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?|(?<![\w.)])\.[0-9]+|[¼-¾⅐-⅞]",
    "word": rf"[{_LETTER}]+",
    "label": r"\((?:[a-zA-Z]|[0-9]{1,2}|[ivx]{2,4}|[IVX]{2,4})\)",
    "OPEN": rf"{_SIZED}(?:\\\{{|[(\[{{⌊⌈⟨]|\\l(?:floor|ceil|angle))",
    "CLOSE": rf"{_SIZED}(?:\\\}}|[)\]}}⌋⌉⟩]|\\r(?:floor|ceil|angle))",
    "MARK": rf"""{_SIZED}\\?\||[\^_]{BRACED}|[{RAISED}{LOWERED}]+|!(?!=)|\\?%|[°′]|'(?!\w)|(?<=[A-Z])'|\.\.\.|…
        |\\[,;!]|{TEXT_COMMAND}\{{[a-z\ ]{{1,4}}\}}""",
    "OPERATOR": r"\*\*|<=>|[<>=!]=|=/=|<>|[-=]>|\+/-|[-+*/^_=<>]|:(?!\s)",
    "COMMA": "[,;:]",
    "sign": rf"\\[a-zA-Z]+(?:(?:\[[0-9n]\])?(?:{BRACED})+)?|\\.|[\u3400-\u9fff]+|\S",
}
_ATOM = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _FORMS.items()), re.VERBOSE)
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}

_STYLES = {r"\mathbb", r"\mathrm", r"\mathbf", r"\bold", r"\boldsymbol", r"\boxed", r"\operatorname"}
_OTHER_OPERATORS = symbols.PRODUCT_OPERATORS - {r"\#", r"\&", r"\S", r"\bullet"} | {r"\mod", r"\over", r"\choose"}
_SIGN_KINDS = {
    sign: kind
    for kind, signs in {
        Kind.SYMBOL: {*symbols.GREEK, *symbols.CONSTANTS, *_STYLES, r"\ell", r"\pmod"},
        Kind.FUNCTION: symbols.FUNCTIONS | symbols.BIG_OPERATORS | symbols.SHAPES | {"∛", "∜"},
        Kind.OPERATOR: symbols.RELATION_SIGNS | symbols.SIGNS | symbols.SET_OPERATORS | _OTHER_OPERATORS,
        Kind.MARK: {r"\dots", r"\circ", "|"},
    }.items()
    for sign in signs
}
# Punctuation, although an alias of an operator.
_PUNCTUATION = frozenset("—•・→丨@")
_NEEDS_BRACKETS = frozenset({"min", "max", "abs", "floor", "ceil", "exp", "asin", "acos", "atan"})
_RUN_TOGETHER = re.compile(r"[a-z]?(?:(?:sin|cos|tan|log|ln|lg|sqrt)[xA-C])+(?:sin|cos|tan)?|pir|siny|lny")
_SHORT_WORDS = frozenset(
    """am an as at be by do go he hi if in is it me my no of oh on or so to up us we vs st nd rd th cm dm km mm kg mg
    ml ft yd mi lb oz hr pm mph lbs hrs why try fly dry sky any ago how now not got for few its art act buy boy box
    amp age air all ant fix aim bit cow dip guy hit hop hot joy lot low opt""".split()  # noqa: SIM905
)
# Capitals that stress a word. Other capitals are taken for the names of points.
_STRESSED = frozenset("NOT ONLY ALL BOTH EACH SUM REAL ODD EVEN LESS MORE MOST ZERO TWO ONE".split())  # noqa: SIM905
_AFTER_A_VARIABLE = frozenset(
    "and or is if when where such for in to be are has equals so then that given".split()  # noqa: SIM905
)


def atoms_of(prose: str) -> list[Atom]:
    """Every word, number and sign. Full-width characters come out plain, at their own places."""
    prose = prose.translate(_HALF_WIDTH)
    matches = list(_ATOM.finditer(prose))
    atoms: list[Atom] = []
    end = 0
    for index, match in enumerate(matches):
        form, text, start = match.lastgroup or "", match[0], match.start()
        if form in ("word", "label"):
            after = matches[index + 1 : index + 3]
            kind = (_word_kind if form == "word" else _label_kind)(match, atoms[-2:], after)
        else:
            kind = _sign_kind(text) if form == "sign" else Kind[form]
        atoms.append(Atom(kind, text, start, start > end))
        end = match.end()
    return atoms


def _sign_kind(text: str) -> Kind:
    name = re.split(r"[\[{]", text, maxsplit=1)[0]
    usual = symbols.ALIASES.get(name, name)
    if text in _PUNCTUATION:
        return Kind.PROSE
    if usual in symbols.ARGUMENT_COUNTS and usual not in _SIGN_KINDS:
        return Kind.FUNCTION if name == text else Kind.SYMBOL
    kind = _SIGN_KINDS.get(usual, Kind.PROSE)
    return Kind.SYMBOL if kind is Kind.FUNCTION and name != text else kind


def _label_kind(label: re.Match[str], before: list[Atom], after: list[re.Match[str]]) -> Kind:
    """`(2)` and `(b)` number an item, unless a formula leads into them or goes on from them."""
    previous = before[-1] if before else NOTHING
    is_attached = previous.end == label.start() and previous.kind not in (Kind.PROSE, Kind.COMMA)
    is_awaited = previous.kind in (Kind.OPERATOR, Kind.FUNCTION) or previous.text in ("f", "g")
    goes_on = re.match(r"\s*(?:[+*/^=×÷²³]|- )|\(-?[0-9]+\)", label.string[label.end() : label.end() + 8])
    return Kind.NUMBER if is_attached or (is_awaited and previous.text != "=") or goes_on else Kind.PROSE


def _word_kind(match: re.Match[str], before: list[Atom], after: list[re.Match[str]]) -> Kind:
    word = match[0]
    previous = before[-1] if before else NOTHING
    following = after[0][0] if after else ""
    if word in FUNCTION_NAMES or (following[:1] == "(" and word.lower() in FUNCTION_NAMES):
        is_english = word in _NEEDS_BRACKETS or (word == "sec" and previous.kind is Kind.NUMBER)
        return Kind.PROSE if is_english and not match.string.startswith("(", match.end()) else Kind.FUNCTION
    if word == "pi" or _RUN_TOGETHER.fullmatch(word):
        return Kind.SYMBOL
    if word == "mod":
        return Kind.OPERATOR
    if word in ("a", "A", "I"):
        is_spaced = bool(after) and after[0].start() > match.end()
        leads_a_phrase = is_spaced and following.isascii() and following.isalpha() and len(following) > 1
        ends_a_formula = previous.kind in (Kind.OPERATOR, Kind.FUNCTION) or previous.end == match.start()
        is_after_a_dash = previous.text == "-" and previous.is_spaced
        is_english = leads_a_phrase and following not in _AFTER_A_VARIABLE and (is_after_a_dash or not ends_a_formula)
        return Kind.PROSE if is_english else Kind.LETTERS
    if word in GREEK_NAMES or (word in ("inf", "infinity") and previous.text in ("-", "+", ",", "->")):
        return Kind.LETTERS
    if not word.isascii() or len(word) > 4 or (len(word) > 2 and not _is_product(word)):
        return Kind.PROSE
    if word in _STRESSED:
        return Kind.PROSE
    if word.lower() in _SHORT_WORDS and not word.isupper():
        return Kind.LETTERS if len(word) == 2 and _is_a_term(match, before, following) else Kind.PROSE
    return Kind.LETTERS


def _is_product(word: str) -> bool:
    """Factors go in alphabetical order, as in `abc`, or cannot be pronounced, as in `mgh` and `ABCD`."""
    is_ordered = list(word) == sorted(set(word)) and word.islower() and (len(word) == 3 or word in "abcd wxyz")
    is_ordered = is_ordered or word[1:] in ("xy", "xz", "yz", "xyz")
    return is_ordered or word.isupper() or not re.search("[aeiouyAEIOUY]", word)


def _is_a_term(word: re.Match[str], before: list[Atom], following: str) -> bool:
    """Whether two letters that spell a word stand as a term does: `by` in `ax+by=c`, but not in `2-by-2`."""
    signs = [atom.text for atom in before if atom.kind is not Kind.NUMBER]
    sign = signs[-1] if signs else ""
    is_raised = word.string.startswith(("^", "²", "_"), word.end())
    leads_a_phrase = following.isascii() and following.isalpha() and following not in _AFTER_A_VARIABLE
    is_last_term = sign == "+" and (before[-1].end == word.start() or not leads_a_phrase)
    return is_last_term or is_raised or (sign in ("-", "=", "(") and following in ("+", "=", "*"))
