"""The TeX that an answer may stand for, as people write answers: in a sentence, with a unit, or without TeX."""

import re

from nms.grading.readings.units import with_marked_units
from nms.tex.answers import answer_tokens, join_tokens
from nms.tex.rules import Rules, rules_of
from nms.tex.symbols import BRACED, TEXT_COMMAND
from nms.tex.typed import typed_to_tex

_WRAPPERS = rules_of(
    {
        r"(?is)\A(?:(?:the )?(?:final |correct )?answer(?: is:?|:)|答案?[:是为])\s*(.+)": r"\1",
        rf"(?s)\A(?![^\\]*(?:\bnot|n't)\b)[A-Z][a-z]+[ ,][a-zA-Z ,']*[ :]\$*(\\boxed{BRACED})\$*\.?\Z": r"\1",
        r'(?s)\A(\*\*|")(.+)\1\.?\Z': r"\2",
        rf"\A\\boxed\{{((?:[^{{}}]|{BRACED})*+)\}}\.?\Z": r"\1",
        rf"\A{TEXT_COMMAND}\{{([^{{}}]*[0-9][^{{}}]*)\}}\Z": r"\1",
    }
)
# Each of these has only one meaning in an answer.
_NOTATIONS = rules_of(
    {
        r"(?<![a-zA-Z\\{])(?<!\{ )(or|and)(?![a-zA-Z}])(?=[^{}]*(?:\{|\Z))": r"\\text{\1}",
        r"(?<=[0-9])又": " ",
        r"(?<=[0-9])\{,\}(?=[0-9]{1,2}(?![0-9]))": ".",
        r"(?<=[)\]])\s*[Uu]\s*(?=[(\[])": r"\\cup",
        r"(?<=[^-+=,\\{&\s])[ \t]*\n\s*(?=[^-+=\\&}\s]|-[0-9])(?![^\0]*\\end)": ", ",
        # Only f, g and h are known for functions, and y(t) would be a product.
        r"(\A|[,\s])([a-eik-zA-Z]|\\theta|\\rho|\\phi)('*)\((?!\2)[a-z](?:,[a-z])*\)(?=\s*=[^=]*[a-z])": r"\1\2\3",
        r"(\A|[,\s])([a-eik-zA-Z]'*)\((-?[0-9.]+)\)(?=\s*[=≈])": r"\1f_{\2}(\3)",
        r"(?<==)(\s*-?[0-9.]+)\s+(?=[a-z]\s*=)": r"\1, ",
        r"(\^\{[a-z][^{}]*\})\s*(?=[0-9])": r"\1\\cdot ",
        r"\\text\{( ?(?:square|cubic) ?)\}\s*\\text\{([a-z ]+)\}": r"\\text{\1 \2}",
        r"\\inf(?![a-z])": r"\\infty",
        "ŷ": r"\\hat{y}",
        r"(?<=[0-9])\s*\\(sec|min)\s*\Z": r"\\text{\1}",
        r"\A([A-H])\)\Z": r"\1",
        r"(?<=[0-9])\^(?:o|\{o\})\Z": "°",
        r"\^([0-9a-z]\^[0-9a-z])(?![0-9^])": r"^{\1}",
    }
)
# These are easier to find once the typesetting is gone.
_NORMAL_NOTATIONS = rules_of(
    {
        r"\.([0-9]*)\\dot\{([0-9])\}([0-9]*)\\dot\{([0-9])\}": r".\1\\overline{\2\3\4}",
        r"\.([0-9]{0,6}?)(?:([0-9])\2{2,}|([0-9]{2,6}?)\3+)\\dots\Z": r".\1\\overline{\2\3}",
        r"\A((?:[a-zA-Z]=)?[-+]?[0-9.]+)[eE]([0-9]+)\Z": r"\1\\times10^{\2}",
        r"([0-9]+)\^\{\\circ\}([0-9]+)'\Z": r"(\1+\2/60)°",
        r"([0-9])\^\{\\circ\}([CF])\Z": r"\1\\text{deg\2}",
    }
)
# Each of these gives an answer a second meaning.
_AMBIGUITIES = rules_of(
    {
        r"(?<=[0-9]),(?=[1-9][0-9]{2})(?!.*,0)": ", ",  # 120,240 may be two angles.
        r"\A((?:[a-zA-Z]\s*=\s*)?[-+]?[0-9.]+)[eE]([-+][0-9]+)\Z": r"\1\\times10^{\2}",  # Or 2e less 1.
        r"\A(-?[0-9]+) \\text\{and\} ([0-9]+/[0-9]+)\Z": r"\1 \2",
        r"(?<![a-zA-Z\\])([gh])(?=(?:\\left)?\([^(),]*[-+])": r"\1\\cdot",
        r"((?<![\\a-z])[0-9]*[a-z]{1,2}(?:\^[0-9])?)/([0-9]+[a-z]{1,2}(?:\^[0-9])?)(?![a-z(^])": r"\1/(\2)",
        r"(?:(?<=/)|(?<=ln )|(?<=log )|(?=[0-9(),]+/))\(([0-9]{1,3}),([0-9]{3})\)": r"(\1\2)",
        r"((?:sin|cos|tan)\s*)([0-9]*[a-zθ]/[0-9]+)": r"\1(\2)",
        r"(?<![a-zA-Z])\\?log(?![a-zA-Z_0-9]|\s*_)": r"\\lg",
    }
)
_TYPED = re.compile(
    r"\A\{[^{}]*\||\*\*|[!=]=|[\^_]\s*(?:[-+]|[0-9][0-9.]|[0-9a-z]\^)|[0-9] ?x ?[0-9]|(?<![a-zA-Z\\{])[a-z]{2}"
)


def spellings_of(answer: str) -> list[str]:
    """One spelling, or several if the answer is ambiguous."""
    answer = _tidied(answer, _WRAPPERS)
    answer = _tidied(answer, _NOTATIONS)
    spellings = with_marked_units(answer)
    normal = join_tokens(answer_tokens(answer))
    if (rewritten := _tidied(normal, _NORMAL_NOTATIONS)) != normal:
        spellings = [rewritten]
    for pattern, replacement in _AMBIGUITIES:
        spellings.append(pattern.sub(replacement, spellings[0]))
    if _TYPED.search(spellings[0]):
        spellings.append(typed_to_tex(spellings[0]))
    return list(dict.fromkeys(spellings))


def _tidied(answer: str, rules: Rules) -> str:
    """Stripped after each rule, since the next may be anchored at either end."""
    for pattern, replacement in rules:
        answer = pattern.sub(replacement, answer).strip()
    return answer
