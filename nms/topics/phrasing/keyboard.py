"""TeX as it is typed without TeX: `x^2/4`, `x²`, `2*x`, `sqrt(2)`."""

import re

from nms.topics.phrasing.drafts import Language
from nms.topics.phrasing.draw import Draw

_POWERS = ["^2 ^3"] * 5 + ["² ³"] * 2 + ["**2 **3"]
_FULL_WIDTH = str.maketrans("+-=()", "＋－＝（）")
_FRACTION = re.compile(r"\\frac\{([^{}]*)\}\{([^{}]*)\}")


def with_typed_formulas(text: str, language: Language, draw: Draw) -> str:
    """The text without `$`, in the habits of one typist."""
    if r"\begin" in text:  # An environment needs no delimiters, but the letters beside it do.
        return re.sub(r"\$(\\begin.*?)\$", r"\1", text)
    square, cube = draw.choice(_POWERS).split()
    signs = {"^{2}": square, "^{3}": cube, r"\times ": draw.choice("**×"), r"\div ": "÷", r"\pm ": "±"}
    signs |= {r"\left": "", r"\right": "", r"\{": "{", r"\}": "}"}
    root = draw.choice(("sqrt", "sqrt", "√"))
    has_stars = square == "**2" or draw.chance(0.08)
    is_spaced = draw.chance(0.45 if language is Language.ENGLISH else 0.1)
    is_wide = language is Language.CHINESE and draw.chance(0.15)

    def typed(formula: str) -> str:
        for tex, sign in signs.items():
            formula = formula.replace(tex, sign)
        formula = re.sub(r"\\sqrt\{(.*?)\}", rf"{root}(\1)", re.sub(r"\^\{(.)\}", r"^\1", formula))
        formula = _FRACTION.sub(_slashed, formula)
        if has_stars:
            formula = re.sub(r"(?<=[0-9)])(?=[a-z(])", "*", formula)
        if is_spaced:
            formula = re.sub(r"=|(?<=[\w)|])[-+×÷]", r" \g<0> ", formula)
        return formula.translate(_FULL_WIDTH) if is_wide else formula

    return re.sub(r"\$(.*?)\$", lambda match: typed(match[1]), text)


def _slashed(fraction: re.Match[str]) -> str:
    top, bottom = fraction.groups()
    is_sum = re.search(r".[-+]", re.sub(r"\(.*?\)", "", top))
    is_single = bottom.isdecimal() or len(bottom) == 1
    return f"{f'({top})' if is_sum else top}/{bottom if is_single else f'({bottom})'}"
