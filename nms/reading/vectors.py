"""The unit vectors i, j and k, rewritten as coordinates."""

import re

# At the end of a term, and in no index.
_UNIT = re.compile(
    r"(?:\\(?:mathbf|vec|hat|boldsymbol)\s*\{\s*([ijk])\s*\}|(?<!\\p)(?<!\\ph)(?<![_^])(?<![_^]\{)([ijk]))"
    r"(?=\s*(?:[-+,;)]|\\right\)|\\times|\\text|\\q?quad|\.?$))"
)
_MARKED = re.compile(r"\\(?:mathbf|vec|hat|boldsymbol)\s*\{\s*[ijk]\s*\}")
_OTHER_USE = re.compile(r"\\(?:sum|prod)|(?<![a-z\\])[ij]\s*[=^<]|_\{?[ij]")


def with_basis_vectors(formulas: dict[int, str]) -> dict[int, str]:
    """They are vectors if they are marked as such, if i stands beside j, or if two are in a path or a cross product."""
    whole = " ; ".join(formulas.values())
    used = {found[1] or found[2] for found in _UNIT.finditer(whole)}
    are_two = used >= {"i", "j"} or (len(used) > 1 and re.search(r"r\}?\(t\)|[ijk]\s*\\times\s*[ijk]", whole))
    if not (_MARKED.search(whole) or are_two) or _OTHER_USE.search(whole):
        return formulas
    axes = "ijk" if "k" in used or re.search(r"z|\\times", whole) else "ij"

    def coordinates(found: re.Match[str]) -> str:
        is_scaled = not re.search(r"(?:\A|[-+=,;(]|\\times|\\cdot)\s*\Z", found.string[: found.start()])
        entries = ",".join(str(int(axis == (found[1] or found[2]))) for axis in axes)
        return r"\cdot" * is_scaled + rf"\langle {entries}\rangle "

    return {key: _UNIT.sub(coordinates, tex) for key, tex in formulas.items()}
