"""The notation of partial derivatives and of differential equations, rewritten as names and calls."""

import re

from nms.tex.rules import rewritten, rules_of

_LETTER = r"(?:[a-zA-Z]|\\(?:theta|phi|rho)(?![a-z]))"
_POWER = r"(?:\^\{?([2-4])\}?)?"
_BELOW = re.compile(rf"\\partial\s*({_LETTER}){_POWER}\s*")
_PARTIAL = re.compile(rf"\\[dt]?frac\s*\{{\s*\\partial\s*{_POWER}\s*([a-zA-Z])\s*\}}\s*\{{((?:{_BELOW.pattern})+)\}}")
_USUAL_SPELLINGS = rules_of(
    {
        rf"(\\partial\s*{_POWER}\s*[a-zA-Z])\s*/\s*(?P<below>(?:{_BELOW.pattern})+)": r"\\frac{\1}{\g<below>}",
        r"\^\{?\s*((?:\\prime\s*)+)\}?": lambda found: "'" * found[1].count("prime"),
        "′": "'",
        "″": "''",
        r"(?<=[xy])\^\{\(([3-6])\)\}": lambda found: "'" * int(found[1]),
    }
)
_UNKNOWN = re.compile(r"(?<![a-zA-Z]{2})([a-eiu-zPNQT])'|\\[dt]?frac\{d(?:\^\{?\d\}?)? ?([a-zA-Z])\}\{d|\bd([a-z])/d")
_CONSTANT = r"(?:[-+/^0-9.{}e\s]|\\(?:[dt]?frac|pi|sqrt|ln))+"


def with_plain_derivatives(formulas: dict[int, str]) -> dict[int, str]:
    """Beside a derivative of y, `y(0)` is a value and no product, and `y(x)` is `y`."""
    formulas = {key: _PARTIAL.sub(_subscripted, rewritten(tex, _USUAL_SPELLINGS)) for key, tex in formulas.items()}
    unknowns = {"".join(found.groups("")) for tex in formulas.values() for found in _UNKNOWN.finditer(tex)}
    for letter in sorted(unknowns):
        call = rf"(^|[,;&]|\\\\|\\q?quad|\\begin\{{\w+\}})\s*{letter}(?='*\({_CONSTANT}\)\s*(?:=|$))"
        formulas = {key: re.sub(call, rf"\1 f_{{{letter}}}", tex) for key, tex in formulas.items()}
        if not any(re.search(rf"(?<![a-z]){letter}\([a-z]\)\s*=", tex) for tex in formulas.values()):
            formulas = {key: re.sub(rf"(?<![a-z])({letter}'*)\([xt]\)", r"\1", tex) for key, tex in formulas.items()}
    return formulas


def _subscripted(found: re.Match[str]) -> str:
    letters = "".join(f"{letter} " * int(times or 1) for letter, times in _BELOW.findall(found[3]))
    return f"{found[2]}_{{{letters.strip()}}}"
