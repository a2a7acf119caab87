"""How far an integral, a limit or a derivative reaches. It gets brackets, or the tree would cut it short."""

import re

from nms.tex.rules import rewritten, rules_of
from nms.tex.symbols import BRACED

_GAP = r"(?:\s|\\[,;! ])*+"
_LETTER = r"(?:[a-z]|\\(?:theta|phi|varphi|rho|alpha)(?![a-z]))"
_SCRIPT = rf"\s*[_^]\s*(?:{BRACED}|\\[a-zA-Z]+|.)"
_SPELLINGS = rules_of(
    {
        r"\\(?:mathrm|text|operatorname|rm)\s*\{[~\s]*d\s*\}|\{\\rm\s*d\}": " d",
        r"\\limits|\\displaystyle|\\(?:left|right)(?=[()\[\]])": "",
        r"(\\to|\\rightarrow)\s*(-?[^{}\s^+-]+|-?\\frac\{\w+\}\{\w+\})\s*\^?\{?([-+])\}?\s*\}(?!\})": r"\1 (\2)^{\3}}",
        r"\\[dt]frac": r"\\frac",
        rf"(?<![a-zA-Z])d((?:\^\{{?\d\}}?)?[a-z]?)\s*/\s*(d{_LETTER}(?:\^\{{?\d\}}?)?)": r"\\frac{d\1}{\2}",
        r"\((\\frac\{d\}\{d.\})\)": r"\1",
        rf"\\frac\s*\{{\s*(d(?:\^\{{?\d\}}?)?)\s*({_LETTER}|[A-Z])\s*\}}\s*"
        rf"(\{{\s*d\s*{_LETTER}(?:\^\{{?\d\}}?)?\s*\}})": r"(\\frac{\1}\3 \2)",
    }
)
_HINT = re.compile(r"\\int|lim|d\}?\s*(?:[a-z]\b|\\theta)")
_IN_NUMERATOR = re.compile(rf"\\frac\s*\{{((?:[^{{}}]|{BRACED})*?){_GAP}(d\s*{_LETTER})\s*\}}\s*({BRACED})")
_DERIVATIVE = rf"\\frac\s*\{{\s*d(?:\^\{{?\d\}}?)?\s*\}}\s*\{{\s*d\s*{_LETTER}(?:\^\{{?\d\}}?)?\s*\}}"
_OPERATOR = re.compile(
    rf"(?P<integral>\\int(?![a-z])(?:{_SCRIPT}){{0,2}})|\\lim{_SCRIPT}|(?P<derivative>{_DERIVATIVE})"
)
_DIFFERENTIAL = re.compile(rf"{_GAP}(?:\\cdot\s*)?d\s*({_LETTER})")
_END = re.compile(
    rf"[=<>,;&]|\\(?:[lg]eq?|neq?|q?quad|text)(?![a-z])|\\\\|[.?\s]*\Z|[-+]\s*\d*\s*\(*(?:\\lim|{_DERIVATIVE})"
)
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.|\Z", re.DOTALL)
_MOST_OPERATORS = 6


def with_reach(tex: str) -> str:
    r"""`\int x+1\,dx` becomes `(\int (x+1) d x)`, and `\frac{dy}{dx}` becomes `(\frac{d}{dx} (y))`."""
    if not _HINT.search(tex) or not _OPERATOR.search(plain := rewritten(tex, _SPELLINGS)):
        return tex
    tex = plain
    if r"\int" in tex:
        tex = _IN_NUMERATOR.sub(lambda found: rf"\frac{{{found[1].strip() or 1}}}{found[3]} {found[2]}", tex)
    for operator in reversed(list(_OPERATOR.finditer(tex))[:_MOST_OPERATORS]):
        start = operator.end()
        if end := _end(tex, start, operator.lastgroup):
            body = tex[start : end.start()].strip() or "1"
            closer, rest = (f" d {end[1]}", end.end()) if operator["integral"] else ("", end.start())
            tex = f"{tex[: operator.start()]}({operator[0]} ({body}){closer}){tex[rest:]}"
    return tex


def _end(tex: str, start: int, kind: str | None) -> re.Match[str] | None:
    """A derivative of something in brackets ends with its term. Otherwise an operand runs on as far as it can."""
    depth, is_bracketed = 0, kind == "derivative" and tex[start:].lstrip().startswith(("(", "["))
    for token in _TOKEN.finditer(tex, start):
        if not depth and (end := (_DIFFERENTIAL if kind == "integral" else _END).match(tex, token.start())):
            return end if kind == "integral" or tex[start : end.start()].strip() else None
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
        if depth < 0 or (is_bracketed and not depth and token[0] in ("+", "-")):
            return None if kind == "integral" else token
    return None
