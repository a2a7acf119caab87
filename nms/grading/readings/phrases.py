"""Answers in words, in English and Chinese."""

import re

from nms.grading.values.meanings import INFINITY, MINUS_INFINITY, Either, Literal, Meaning
from nms.grading.values.ranges import EMPTY, REAL_LINE

YES, NO, UNDEFINED = Literal("yes"), Literal("no"), Literal("does not exist")

_SUBJECT = (
    r"(?:(?:the |this )?"
    r"(?:limit|series|integral|sequence|equation|system|function|[fgh]\(x\)|matrix|slope|value|it|there) )?"
)
_IS = r"(?:(?:is|are|has) )?"
_PHRASES: dict[str, Meaning] = {
    "yes|true|correct|是的?|对|正确|能|✓|✔": YES,
    "no|false|incorrect|否|不是|错误?|不对|不正确|不能|✗|✘": NO,
    r"no (?:real )?(?:solutions?|roots?|zeros)(?: exists?)?|(?:the )?(?:empty|null) ?set|inconsistent"
    "|(?:[原此该]?方程组?|不等式组?)?(?:无|没有)(?:实数?)?[解根]|空集": EMPTY,
    r"(?:[a-z] (?:is|can be) )?(?:all|any|every) (?:real(?: numbers?|s)|real [a-z])"
    "|(?:全体|一切|任意|所有)实数": REAL_LINE,
    r"d ?n ?e|(?:does|do) ?(?:not|n t) exist|undefined|not defined|nonexistent|no limit"
    r"|not possible|not invertible|no inverse(?: exists)?"
    "|(?:极限)?不存在|[无没]有?意义": UNDEFINED,
    "none|无|没有": Either((EMPTY, UNDEFINED)),
    r"not (?:a )?real(?: number)?|no real (?:value|number)": Literal("not real"),
    r"infinite(?:ly many| number of)?(?: solutions)|infinitely many|有?无[数穷]多?[个组]?解": Literal(
        "infinitely many"
    ),
    "diverge(?:s|nt)?|发散": Literal("diverges"),
    "converge(?:s|nt)?|收敛": Literal("converges"),
    "odd(?: function)?|奇函数": Literal("odd"),
    "even(?: function)?|偶函数": Literal("even"),
    "prime|not factorable|(?:cannot|can t) be factored|irreducible": Literal("prime"),
    "(?:positive )?infinity|正?无穷大?": INFINITY,
    "(?:negative|minus) infinity|负无穷大?": MINUS_INFINITY,
}
_PATTERNS = [(re.compile(rf"{_SUBJECT}{_IS}(?:{words})"), meaning) for words, meaning in _PHRASES.items()]
_SIGNS = {
    r"\le": "≤ <= \\le \\leq",
    r"\ge": "≥ >= \\ge \\geq",
    "<": "< \\lt",
    ">": "> \\gt",
    "=": "=",
    r"\ne": "≠ \\ne \\neq",
}
_TYPESETTING = re.compile(r"\\(?:text\w*|mathrm|mbox|operatorname|boxed)|\\[ ,;]|[${}*~\"'’.,!。《》]")
# These are yes or no only beside a key or an answer that says so.
INITIALS = {"y": YES, "t": YES, "√": YES, "n": NO, "f": NO, "×": NO}


def plain_words(text: str) -> str:
    """Without typesetting, punctuation and capitals."""
    return " ".join(_TYPESETTING.sub(" ", text).lower().split())


def phrase_in(answer: str) -> Meaning | None:
    """The meaning of an answer that is one of the usual phrases, or a lone sign of comparison."""
    words = plain_words(answer)
    if sign := next((sign for sign, spellings in _SIGNS.items() if words in spellings.split()), None):
        return Literal(sign)
    if any(character.isdigit() for character in words):
        return None
    return next((meaning for pattern, meaning in _PATTERNS if pattern.fullmatch(words)), None)
