"""Notation that a problem introduces, rewritten into notation that the tree reads as meant."""

import re

from nms.reading.derivatives import with_plain_derivatives
from nms.reading.reach import with_reach
from nms.reading.vectors import with_basis_vectors
from nms.tex.rules import rewritten, rules_of

_WORDS_AROUND_FORMULA = re.compile(r"\\(?:text|mbox|textrm)\s*\{([^{}$]*)\$([^$]*)\$([^{}$]*)\}")
_USUAL_FORMS = rules_of(
    {
        # The blank that a question ends in.
        r"(?:[=:＝]|\\in\b)\s*(?:\?|\\quad|\\square|\\(?:underline|boxed)\s*\{[^0-9]*\}|(?:\\?_)+)?[\s.?]*$": "",
        r"^\s*=(?=[^=]*$)|(?<=^[a-z])-$": "",  # As in "slope $=3$" and "$y-$ axis".
        r"(?<=[0-9])\^\{?(?:\\mathrm|\\rm|\\text)?\s*\{\s*(?:st|nd|rd|th)\}\}?\s*$": "",
        # Books write the logarithm of a power so, and the power of a logarithm with the exponent first.
        r"(\\(?:ln|log|lg)(?:_\{?\w+\}?)?)\s*((?:\\left)?\([^()]*\w[^()]*[-+][^()]*\)\^(?:\{[^{}]*\}|\w))": r"\1(\2)",
        r"^\\pmod\s*\{?(\w+)\}?[.,?]?$": r"\1",
        r"((?:sin|cos|tan|cot|sec|csc)(?:\^\{?2\}?)?)\s*(-?[0-9]*\s*(?:\\cdot\s*)?(?:\\pi|π)\s*/\s*[0-9]+)": r"\1(\2)",
        r"\(([^()]*!)\)(?=\s*!)": r"[\1]",  # The tree drops round brackets, and `3!!` is not `(3!)!`.
        r"&\s*\\text\s*\{\s*(?:if|for|when)\s*\}\s*&": "&",
        r"\\begin\{array\}\{c\}\\lim\s*\\\\\^?(\{.*?\})\\end\{array\}": r"\\lim_\1",
        r"\^\{(\^\{\w+\})\}": r"\1",
        r"(\\int_\{?\w+\}?)\^\{\}": r"\1",
        r"\\int_\{([a-z]|\\theta)\s*=([^=]*?)\}\^\{\1\s*=": r"\\int_{\2}^{",
        # The unit step and the impulse are no products.
        r"(?<![a-zA-Z\\{])(u|\\delta)(?=\(t(?:\s*-[^()]*)?\))": r"f_{\1}",
        r"\\overset\s*\{[-–—_]\}(?=\s*\{[0-9]+\})": r"\\overline",
        r"\\(?:operatorname|mathrm|text)\s*\{\s*\\?(sec|csc) ?h\s*\}": r"\\\1h ",
        r"(?<![\\a-z])(?:\\(?:text|mathrm|operatorname)\{\s*cis\s*\}|cis(?![a-z]))": r"\\cis ",
        r"^(?:\{\})?_\{?([0-9]+)\}?\s*([CP])_\{?([0-9]+)\}?$": r"\2(\1,\3)",
        r"(\((?:-?[0-9.]+,\s*)+-?[0-9.]+\))\s*(?=\((?:-?[0-9.]+,\s*)+-?[0-9.]+\)$)": r"\1,",
        r"(?s)^\\begin\{matrix\}\s*(?:\\\\)?\s*((?:\\\{)?\\begin\{.*\\end\{[a-z]+\})\.?"
        r"(?:\\\\)?\\end\{matrix\}$": r"\1",
        # Two named matrices with nothing between them.
        r"(=[^=]*?(?:\\right\s*\]|\\end\{[bp]matrix\}))\s*(?=(?:\\vec\s*\{\w\}|[A-Z])\s*=\s*\\(?:left|begin))": r"\1,",
        r"^(?:[a-z]_\{?n\}?\s*=\s*)?"
        r"(?:\\left)?\\\{([^|{]*(?:\{.*)?,\s*(?:\.\.\.|\\[lc]?dots))\s*(?:\\right)?\\\}$": r"\1",
        r"\\overset\s*\{(?:\.|\\cdot|\\bullet)\s*\}": r"\\dot",
        r"\\dot\s*\{?([0-9])\}?([0-9]*)\\dot\s*\{?([0-9])\}?": r"\\overline{\1\2\3}",
        r"^([0-9.,]+)\\enclose\{longdiv\}\{([0-9.,]+)\}": r"\2\\div \1",
        r"(?:\bm\s*)?(?:∡|\\angle(?![a-z]))": r"\\angle ",
        r"\\underbrace\s*(\{[^{}\\.]*\})_\{\s*\\text\s*\{[^{}]*\}\s*\}": r"\1",
        r"(,\s*-?[0-9]+)\s*(\\[lc]?dots\.?)$": r"\1,\2",
        r"(\+\s*\\frac\s*\{\w+\}\s*\{\w+\})\s*(\\[lc]?dots\s*(?:\\right|\)|$))": r"\1+\2",
    }
)
_FRACTIONAL_PART = re.compile(r"(?:\\left)?\\\{([^,|:_{}]+?)(?:\\right)?\\\}")
_SIGN_IN_A_COLUMN = re.compile(r"&\s*[-+]\s*&.*&\s*=\s*&", re.DOTALL)
_LETTERED_NUMERAL = re.compile(r"(?<![\w\\])(?=[0-9]*[A-F])(?=[A-F]*[0-9]|[A-F]+_\{1)([0-9A-F]+)_\{(1[1-6])\}")
# The tree takes `r(x)` for a product, and these signs for letters.
_FUNCTION_DEFINED = re.compile(
    r"(?:^|[&:,;]|\\\\|\\q?quad|\})\s*([a-eijklmnor-z]|\\(?:delta|phi|varphi|psi))"
    r"\s*\(\s*([a-z]|\\theta)\s*\)\s*&?=(?=.*\2)",
    re.DOTALL,
)
_FUNCTION_NAMED = re.compile(r"^\s*([pqrFGHPQ])\([a-z]\)[\s.,?]*$")
_LETTER_AS_SIGN = r"\\(?:Delta|Theta|Phi|Psi|Omega|triangle|square|Box|\$)(?![a-zA-Z]{2})"
_SIGN_DEFINED = re.compile(rf"^\s*[a-zA-Z](?:\s|\\[,; ])*({_LETTER_AS_SIGN})(?:\s|\\[,; ])*[a-zA-Z]\s*=")


def standardised(formulas: dict[int, str]) -> dict[int, str]:
    """A problem's formulas, each under the same key."""
    formulas = with_basis_vectors(with_plain_derivatives(formulas))
    naming = (each.finditer(tex) for tex in formulas.values() for each in (_FUNCTION_DEFINED, _FUNCTION_NAMED))
    functions = sorted({match[1] for matches in naming for match in matches})
    signs = [match[1] for tex in formulas.values() if (match := _SIGN_DEFINED.search(tex))]
    has_floors = any(r"\lfloor" in tex for tex in formulas.values())

    def standard(tex: str) -> str:
        for letter in functions:
            called = rf"(?:(?<![a-zA-Z\\])|(?<=\\\\)){re.escape(letter)}(?=\s*(?:\^\{{-1\}}|'*)(?:\\left)?\()"
            tex = re.sub(called, r"f_{\g<0>}", tex)
        if signs:
            tex = tex.replace(signs[0], r"\diamond ")
        if has_floors and r"\mid" not in tex:
            tex = _FRACTIONAL_PART.sub(r"(\1-\\lfloor \1\\rfloor)", tex)
        if _SIGN_IN_A_COLUMN.search(tex):
            tex = tex.replace("&", " ")
        tex = rewritten(_WORDS_AROUND_FORMULA.sub(_lifted, tex), _USUAL_FORMS)
        return with_reach(_LETTERED_NUMERAL.sub(_as_sum, tex))

    return {key: standard(tex) for key, tex in formulas.items()}


def _lifted(match: re.Match[str]) -> str:
    before, after = (rf"\text{{{words}}}" if words.strip(" ,.") else "" for words in (match[1], match[3]))
    return f"{before} {match[2]} {after}"


def _as_sum(numeral: re.Match[str]) -> str:
    """The digits of `2A_{16}` would be taken for factors."""
    places = enumerate(reversed(numeral[1]))
    return "(" + "+".join(rf"{int(digit, 16)}\cdot{numeral[2]}^{{{place}}}" for place, digit in places) + ")"
