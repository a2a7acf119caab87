"""The rough shape of an answer, which the wording foretells: "how many" asks for a whole number."""

import re

# The first that matches.
_SHAPES = (
    r"\\begin",
    r"\\text\{[^}]*[a-z]{2}[^}]*\}$|\\emptyset",
    r"\\infty|\\cup|[<>]|\\[lg]e|^\[.*,|,.*\]$|^\\\{",
    r"^\(.*,.*\)$",
    r"=",
    r",(?!\d{3})|\\pm",
    r"(?<![\\a-z])i(?![a-z])",
    r"(?<![\\a-z])[a-z]",
    r"\\pi",
    r"\\sqrt",
    r"^\d+_",
    r"^-.*(?:frac|[./])",
    r"frac|[./]",
    r"^-",
    r"^0$",
    r"^\d$",
    r"^\d\d$",
    r"",
)
SHAPES = len(_SHAPES)

_DRESS = re.compile(r"\\left|\\right|\\[!,$%]|\s|\^\{?\\circ\}?|(?<=[\d}])\s*\\(?:text|mbox)\{[^}]*\}(?:\^\d)?$")


def shape_of(answer: str) -> int:
    bare = _DRESS.sub("", answer)
    return next(shape for shape, pattern in enumerate(_SHAPES) if re.search(pattern, bare))
