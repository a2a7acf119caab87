"""Raised and lowered text as its writer meant it: a power, an index, a fraction, a degree or an ordinal."""

import re

# Noncharacters, which stand around raised or lowered text until its neighbours are known.
RAISED, LOWERED = "\ufdd2{}\ufdd3", "\ufdd4{}\ufdd5"

_INSIDE = "[^\ufdd2-\ufdd5]*"
_UP, _DOWN = RAISED.format(f"({_INSIDE})"), LOWERED.format(f"({_INSIDE})")
_FRACTION = re.compile(rf"{_UP} *([/⁄∕]+) *{_DOWN}|{_UP}⁄(\d+)")
_ORDINAL = re.compile(r"(?:(?<=\d)|(?<=\b[nk])(?=.th))" + RAISED.format("(st|nd|rd|th|er|ère|ème)"))
_DEGREE = re.compile(r"(?<=\d)" + RAISED.format("[oº°∘]") + "|" + RAISED.format("°"))
_AS_TEX = str.maketrans({"\ufdd2": "^{", "\ufdd3": "}", "\ufdd4": "_{", "\ufdd5": "}"})


def spell_raised(text: str) -> str:
    # Editors cut one exponent into several runs.
    text = text.replace("\ufdd3\ufdd2", "").replace("\ufdd5\ufdd4", "")
    text = _FRACTION.sub(_fraction, text)
    return _DEGREE.sub("°", _ORDINAL.sub(r"\1", text)).translate(_AS_TEX)


def _fraction(found: re.Match[str]) -> str:
    above, below = (found[1] or found[4] or "").strip(), (found[3] or found[5] or "").strip()
    before, after = found.string[: found.start()], found.string[found.end() :]
    if found[2] == "/" and re.match(r"[A-Za-z)]", before[-1:]):  # The power of x²/₃.
        return f"{RAISED.format(above)}/{below if below.isalnum() else f'({below})'}"
    # A slash would bind less tightly than the fraction does beside a factor, a power or a division.
    is_bound = re.match(r"[\w(\ufdd2]", after) or re.search(r"[÷/:√] *\Z|[^\W\d]\Z|\)\Z", before[-3:])
    if is_bound or not (above + below).isdigit():
        return rf"\frac{{{above}}}{{{below}}}"
    return f"{' ' if before[-1:].isdigit() else ''}{above}/{below}"
