r"""The final answer of a worked solution: what its last `\boxed` holds."""

import re

BOX = re.compile(r"\\(?:boxed|fbox)(?![A-Za-z])\s*")
# A backslash takes the next character with it, so `\{` is no brace while the one in `\\{` is.
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def last_boxed(solution: str) -> str | None:
    """The content of the last box, or None if there is no box or it is never closed."""
    boxes = list(BOX.finditer(solution))
    if not boxes:
        return None
    rest = solution[boxes[-1].end() :]
    if rest.startswith("{"):
        return _group_content(rest)
    # TeX would box only the first digit of `\boxed 25`, but its writer means the whole number.
    argument = _NUMBER.match(rest) or _TOKEN.match(rest)
    return argument[0] if argument and argument[0] != "$" else None


def _group_content(text: str) -> str | None:
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0:
            # A closing control space goes whole: its backslash alone would be broken TeX.
            return re.sub(r"(?<!\\)\\\s+$", "", text[1 : token.start()]).strip()
    return None
