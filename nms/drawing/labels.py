"""How nodes and the user's text are shown."""

import re
import unicodedata

from nms.tex.graph import GraphNode
from nms.tex.symbols import ALIASES

_SIGNS = {usual: sign for sign, usual in reversed(ALIASES.items()) if usual.startswith("\\") and not sign.isascii()}
_SIGNS |= {rf"\mathbb{{{letter}}}": sign for letter, sign in zip("CNQRZ", "ℂℕℚℝℤ", strict=True)}
_SIGNS |= {"-": "−", r"\lor": "or", r"\land": "and", r"\colon": ":", r"\cdot": "•"}
_STRUCTURES = {("environment", "&"): "row", ("run", "{}"): "run", ("application", "()"): "apply"}
_STRUCTURES["script", "_"] = "sub"  # An underscore alone is hard to see.
_COMMAND = re.compile(r"\\text\{([^{}]*)\}|\\([a-zA-Z]+|.)")


def label_of(node: GraphNode) -> str:
    """The sign that a reader knows, such as `≤` for `\\le`."""
    if node.attribute == "text":
        return node.content
    if name := _STRUCTURES.get((node.attribute, node.content)) or _SIGNS.get(node.content):
        return name
    if node.attribute == "symbol" and re.fullmatch(r"\\[a-zA-Z]+", node.content):  # An unknown command.
        return node.content
    label = _COMMAND.sub(lambda command: _SIGNS.get(command[0], command[1] or command[2] or ""), node.content)
    return " ".join(label) if node.attribute == "bracket" else label


def printable(text: str) -> str:
    """With escapes for what would steer a terminal or break an XML file."""
    return "".join(character if _is_safe(character) else ascii(character)[1:-1] for character in text)


def one_line(text: str, longest: int | None = None) -> str:
    text = printable(" ".join(text.split()))
    return text if longest is None or len(text) <= longest else text[: longest - 1] + "…"


def _is_safe(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cs") and character not in "\ufffe\uffff"
