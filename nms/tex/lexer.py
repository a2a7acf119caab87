r"""TeX to tokens in one spelling each, without spacing, sizes, fonts and colours.

A token is a character, a command, `\begin{name}`, `\end{name}` or a whole `\text{some words}`.
"""

import re
from collections.abc import Callable

from nms.tex.characters import fold_formula
from nms.tex.repairs import repair
from nms.tex.symbols import (
    ALIASES,
    BIG_OPERATORS,
    BRACED,
    CHINESE,
    CONNECTIVE_WORDS,
    DIGITS,
    ENVIRONMENTS,
    FUNCTIONS,
    TEXT_COMMAND,
    TYPESETTING,
)

TEXT = "\\text{"

_SPACE = r"(?:\s|~|\\[ ,;:])"
_LENGTH = r"-?[0-9.]+\s*(?:pt|em|ex|mm|cm|in|mu)"
_FORMS = {
    "text": rf"(?:{TEXT_COMMAND}|\\operatorname\*?)\s*{BRACED}",
    "upright": r"\\mathrm\s*\{[~\s]*[a-z]{2,}\s*\}",
    "chinese": rf"(?:(?!丨)[{CHINESE}])+",
    "layout": rf"""\\(?:text)?color(?:box)?(?:\[[a-zA-Z]+\])?\s*{BRACED}
        |\\(?:[hvm]space\*?|[hv]?phantom|label|tag\*?|noalign|cline)\s*{BRACED}
        |\\(?:renewcommand|multicolumn)\s*{BRACED}\s*{BRACED}|\\(?:m?kern|[hv]skip)\s*{_LENGTH}
        |\\phantom\s*[-+0-9]""",
    "thousands": r"(?<=[0-9])\s*+(?:\{\s*,\s*\}|,\s*\\!)\s*(?=[0-9]{3}(?![0-9]))",
    "row_break": rf"\\\\(?:\s*\[{_LENGTH}\])?",
    "sized": r"\\(?:m?left|m?right|middle|[bB]igg?[lrm]?)(?![a-zA-Z])(?:\s*(?:[.<>}]|\{(?!\\|[()\[\]|]\})))?",
    "environment": rf"""\\begin\s*\{{(?:array|tabular|align(?:ed)?at\*?)\}}(?:\s*\[[tbc]\])?\s*{BRACED}
        |\\begin\s*\{{[pbvBV]?matrix\*\}}\[[lcr]\]|\\(?:begin|end)\s*\{{[a-zA-Z]+\*?\}}""",
    "mixed_number": rf"(?<=[0-9])(?<![\^_][0-9]){_SPACE}++[0-9]+/[0-9]++(?!\.[0-9])",
    "typed_root": r"(?:[√∛∜]|(?<![a-zA-Z])sqrt)\s*(?:[0-9]+(?:\.[0-9]+)?)?",
    "typed_name": r"(?<![a-zA-Z])(?:(?:arc)?(?:sin|cos|tan|cot)|log|ln|lg|lim|gcd|lcm|pi)(?=x?(?![a-zA-Z]))",
    "spaces": rf"{_SPACE}++",
    "plain": r"\\[a-zA-Z]+|\\.|.",
}
_TOKEN = re.compile(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in _FORMS.items()),
    re.VERBOSE | re.DOTALL,
)
_WORDS = re.compile(rf"(?<![\\a-zA-Z])[a-zA-Z](?:[a-zA-Z]|\.[a-zA-Z])|[{CHINESE}]")
_TEXT_MARKUP = re.compile(r"\\[a-zA-Z]+|\\[,;:!]|[\\{}~]")
_INNER_DOLLAR = re.compile(r"(?<!\\)\$")
# After a number these are units, and elsewhere a variable or a function.
_AMBIGUOUS_UNITS = frozenset({"m", "g", "s", "h", "L", "min", "sec", "deg"})
_UPRIGHT_UNITS = frozenset({"mm", "cm", "dm", "km", "mg", "kg", "ml", "ft", "in", "rad"})
_NAMED = FUNCTIONS | BIG_OPERATORS - {r"\sum", r"\int", r"\prod"} | {r"\mod"}
_ROOT_INDICES = {"∛": "[3]", "∜": "[4]"}
_MAX_NESTING = 4


def lex(tex: str, nesting: int = 0) -> list[str]:
    """The tokens of any string."""
    tokens: list[str] = []
    for match in _TOKEN.finditer(repair(fold_formula(tex))):
        form, source = match.lastgroup, match[0]
        if form == "plain":
            if source not in TYPESETTING and not source[-1].isspace():
                tokens.append(ALIASES.get(source, source))
        elif form == "text":
            follows_number = bool(tokens) and (tokens[-1] in DIGITS or tokens[-1] in ("}", r"\cdot"))
            may_be_unit = follows_number and not source.startswith(r"\operatorname")
            tokens += ["{", *_text(_braced_part(source), may_be_unit, nesting), "}"]
        elif form in _READERS:
            tokens += _READERS[form](source)
    return tokens


def words_of(token: str) -> str:
    """The words inside a text token."""
    return token[len(TEXT) : -1]


def _inner(tex: str, nesting: int) -> list[str]:
    return lex(tex, nesting + 1) if nesting < _MAX_NESTING else list("".join(tex.split()))


def _braced_part(source: str) -> str:
    """What a command's braces hold. Those of an environment's name may have its columns after them."""
    end = source.index("}") if source.startswith(r"\begin") else -1
    return source[source.index("{") + 1 : end]


def _text(body: str, may_be_unit: bool, nesting: int) -> list[str]:
    r"""Words stay words, but `\text{26}` and anything between dollar signs is mathematics."""
    tokens: list[str] = []
    for index, part in enumerate(_INNER_DOLLAR.split(body)):
        if may_be_unit and part.strip() in _AMBIGUOUS_UNITS:
            tokens.append(TEXT + part.strip() + "}")
        elif index % 2 == 0 and _WORDS.search(part):
            tokens += _words(" ".join(_TEXT_MARKUP.sub(" ", part).split()))
        else:
            tokens += _inner(part, nesting)
    return tokens


def _words(words: str) -> list[str]:
    if "\\" + words in _NAMED:
        return ["\\" + words]
    if words.isascii() and words.isalpha() and words.isupper():  # The points of a figure.
        return list(words)
    if (connective := TEXT + words.strip(", ") + "}") in CONNECTIVE_WORDS:
        return [connective]
    return [TEXT + words + "}"]


def _upright(source: str) -> list[str]:
    letters = _braced_part(source).replace("~", "").strip()
    is_word = letters in _UPRIGHT_UNITS or "\\" + letters in _NAMED
    return ["{", *(_words(letters) if is_word else letters), "}"]


def _chinese(source: str) -> list[str]:
    return [token for words in re.split("(或者?|且|和)", source) if words for token in _words(words)]


def _sized(source: str) -> list[str]:
    delimiter = {"<": r"\langle", ">": r"\rangle", "{": r"\{", "}": r"\}"}.get(source[-1])
    return [delimiter] if delimiter else []


def _environment(source: str) -> list[str]:
    name = _braced_part(source).rstrip("*")
    command = r"\begin" if source.startswith(r"\begin") else r"\end"
    return [f"{command}{{{ENVIRONMENTS.get(name, name)}}}"]


def _mixed_number(source: str) -> list[str]:
    """The fraction of `3 1/2`, the one place where a space carries meaning."""
    numerator, denominator = re.findall("[0-9]+", source)
    return [r"\frac", "{", *numerator, "}", "{", *denominator, "}"]


def _typed_root(source: str) -> list[str]:
    """Unlike TeX's own, this root takes the whole number after it."""
    number = re.findall("[0-9.]", source)
    return [r"\sqrt", *_ROOT_INDICES.get(source[0], ""), *(["{", *number, "}"] if number else [])]


_READERS: dict[str | None, Callable[[str], list[str]]] = {
    "upright": _upright,
    "chinese": _chinese,
    "row_break": lambda _: ["\\\\"],
    "sized": _sized,
    "environment": _environment,
    "mixed_number": _mixed_number,
    "typed_root": _typed_root,
    "typed_name": lambda name: ["\\" + name],
}
