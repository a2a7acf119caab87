"""How large a problem may be. Each limit is well above anything in the public sets."""

import re

from nms.tex.characters import fold_width
from nms.tex.segments import find_formulas

# Low enough for 16-bit node numbers.
MAX_TEXT_LENGTH = 10_000
MAX_FORMULA_LENGTH = 2_000
MAX_FORMULA_NESTING = 30

_BRACKET = re.compile(r"([(\[{]|\\begin\b)|[)\]}]|\\end\b")


def fault_in_text(text: str) -> str | None:
    """The limit that a problem's text is beyond, if any."""
    return fault_in_length(text) or fault_in_formulas(find_formulas(text, bare=True))


def fault_in_length(text: str) -> str | None:
    # A compatibility character such as ㎞ stands for several.
    if len(text) > MAX_TEXT_LENGTH or len(fold_width(text)) > MAX_TEXT_LENGTH:
        return f"the text has over {MAX_TEXT_LENGTH:,} characters"
    return None


def fault_in_formulas(formulas: list[str]) -> str | None:
    for formula in formulas:
        if len(formula) > MAX_FORMULA_LENGTH:
            return f"a formula has over {MAX_FORMULA_LENGTH:,} characters"
        if len(formula) > MAX_FORMULA_NESTING and nesting(formula) > MAX_FORMULA_NESTING:
            return f"a formula is nested over {MAX_FORMULA_NESTING} deep"
    return None


def nesting(formula: str) -> int:
    """The most brackets, braces and environments that are open at once."""
    depth = deepest = 0
    for opener in _BRACKET.findall(fold_width(formula)):
        depth = depth + 1 if opener else max(depth - 1, 0)
        deepest = max(deepest, depth)
    return deepest
