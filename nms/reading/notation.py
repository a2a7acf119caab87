"""Notation that a problem introduces, rewritten into notation that the tree reads as meant."""

import re

_WORDS_AROUND_FORMULA = re.compile(r"\\(?:text|mbox|textrm)\s*\{([^{}$]*)\$([^$]*)\$([^{}$]*)\}")
_BLANK = re.compile(r"=\s*(?:\?|\\(?:underline|boxed)\s*\{[^0-9]*\}|(?:\\?_)+)?[\s.?]*$")
_ORDINAL = re.compile(r"(?<=[0-9])\^\{?(?:\\mathrm|\\rm|\\text)?\s*\{\s*(?:st|nd|rd|th)\}\}?\s*$")
_LETTERED_NUMERAL = re.compile(r"(?<![\w\\])(?=[0-9]*[A-F])(?=[A-F]*[0-9]|[A-F]+_\{1)([0-9A-F]+)_\{(1[1-6])\}")
# The tree takes `r(x)` for a product, and these signs for letters.
_FUNCTION_DEFINED = re.compile(r"(?:^|&|\\\\|\})\s*([a-eijklmnor-z])\s*\(\s*([a-z])\s*\)\s*&?=.*\2", re.DOTALL)
_LETTER_AS_SIGN = r"\\(?:Delta|Theta|Phi|Psi|Omega|triangle|square|Box|\$)(?![a-zA-Z]{2})"
_SIGN_DEFINED = re.compile(rf"^\s*[a-zA-Z](?:\s|\\[,; ])*({_LETTER_AS_SIGN})(?:\s|\\[,; ])*[a-zA-Z]\s*=")


def standardised(formulas: dict[int, str]) -> dict[int, str]:
    """A problem's formulas, each under the same key."""
    functions = sorted({match[1] for tex in formulas.values() if (match := _FUNCTION_DEFINED.search(tex))})
    signs = [match[1] for tex in formulas.values() if (match := _SIGN_DEFINED.search(tex))]

    def rewritten(tex: str) -> str:
        for letter in functions:
            tex = re.sub(rf"(?<![a-zA-Z\\]){letter}(?=\s*(?:\^\{{-1\}})?(?:\\left)?\()", f"f_{{{letter}}}", tex)
        if signs:
            tex = tex.replace(signs[0], r"\diamond ")
        tex = _WORDS_AROUND_FORMULA.sub(_lifted, _ORDINAL.sub("", tex))
        return _LETTERED_NUMERAL.sub(_as_sum, _BLANK.sub("", tex))

    return {key: rewritten(tex) for key, tex in formulas.items()}


def _lifted(match: re.Match[str]) -> str:
    before, after = (rf"\text{{{words}}}" if words.strip(" ,.") else "" for words in (match[1], match[3]))
    return f"{before} {match[2]} {after}"


def _as_sum(numeral: re.Match[str]) -> str:
    """The digits of `2A_{16}` would be taken for factors."""
    places = enumerate(reversed(numeral[1]))
    return "(" + "+".join(rf"{int(digit, 16)}\cdot{numeral[2]}^{{{place}}}" for place, digit in places) + ")"
