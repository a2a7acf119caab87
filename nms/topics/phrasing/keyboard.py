"""TeX as it is typed without TeX: `x^2/4`, `x²`, `2*x`, `sqrt(2)`."""

import re

from nms.topics.phrasing.drafts import Language
from nms.topics.phrasing.draw import Draw

_POWERS = ["^2 ^3"] * 5 + ["² ³"] * 2 + ["**2 **3"]
_FULL_WIDTH = str.maketrans("+-=()", "＋－＝（）")
_SIGNS = {r"\div ": "÷", r"\pm ": "±", r"\cdot ": "*", r"\%": "%", r"^{\circ}": "°", r"\ne ": "≠", r"\dots": "..."}
_SIGNS |= {r"\left": "", r"\right": ""}
_FRACTION = re.compile(r"\\frac\{([^{}]*)\}\{([^{}]*)\}(?=(.?))")


def with_typed_formulas(text: str, language: Language, draw: Draw) -> str:
    """The text without `$`, in the habits of one typist. A formula that has no typed form stays in TeX."""
    if r"\begin" in text:  # An environment needs no delimiters, but the letters beside it do.
        return re.sub(r"\$(\\begin.*?)\$", r"\1", text)
    square, cube = draw.choice(_POWERS).split()
    root, pi, at_most, at_least = draw.choice(("sqrt pi <= >=", "sqrt π ≤ ≥", "√ π ≤ ≥")).split()
    signs = _SIGNS | {"^{2}": square, "^{3}": cube, r"\times ": draw.choice("**×")}
    signs |= {r"\pi": pi, r"\le ": at_most, r"\ge ": at_least}
    has_stars = square == "**2" or draw.chance(0.08)
    is_spaced = draw.chance(0.45 if language is Language.ENGLISH else 0.1)
    is_wide = language is Language.CHINESE and draw.chance(0.15)

    def typed(match: re.Match[str]) -> str:
        formula = match[1]
        for tex, sign in signs.items():
            formula = formula.replace(tex, sign)
        formula = _without_groups(re.sub(r"\\(?=sin|cos|tan|log|ln)", "", formula), root)
        formula = formula.replace(r"\{", "{").replace(r"\}", "}")
        if "\\" in formula:
            return match[0]
        if has_stars:
            formula = re.sub(r"(?<=[0-9)])(?<!_\d)(?<!_\d\d)(?=[a-z(])", "*", formula)
        if is_spaced:
            formula = re.sub(r"[<>]=?|[=≤≥≠]|(?<=[\w)|])[-+×÷]", r" \g<0> ", formula).strip()
        return formula.translate(_FULL_WIDTH) if is_wide else formula

    return re.sub(r"\$(.*?)\$", typed, text)


def _without_groups(formula: str, root: str) -> str:
    """Innermost first."""
    plainer = re.sub(r"\^\{(.)\}(?![a-z])", r"^\1", re.sub(r"_\{(\w+)\}", r"_\1", formula))
    plainer = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", re.sub(r"\\sqrt\{([^{}]*)\}", rf"{root}(\1)", plainer))
    plainer = _FRACTION.sub(_slashed, plainer)
    return formula if plainer == formula else _without_groups(plainer, root)


def _slashed(fraction: re.Match[str]) -> str:
    top, bottom, following = fraction.groups()
    is_compound = re.search(r".[-+/]", re.sub(r"\([^()]*\)", "u", top))
    is_single = bottom.isdecimal() or len(bottom) == 1
    slashed = f"{f'({top})' if is_compound else top}/{bottom if is_single else f'({bottom})'}"
    return f"({slashed})" if following.isalpha() or following == "(" else slashed
