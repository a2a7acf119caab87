"""The node of a token that stands alone."""

from nms.tex import symbols
from nms.tex.brackets import is_number
from nms.tex.lexer import TEXT, words_of
from nms.tex.node import Node

_LEAVES = {
    token: Node(attribute, token)
    for attribute, tokens in {
        "variable": symbols.LETTERS,
        "constant": symbols.CONSTANTS,
        "operator": symbols.SIGNS | symbols.SET_OPERATORS | symbols.PRODUCT_OPERATORS,
        "relation": symbols.RELATION_SIGNS,
        "connective": symbols.CONNECTIVES,
        "function": symbols.FUNCTIONS | symbols.BIG_OPERATORS,
        "shape": symbols.SHAPES,
    }.items()
    for token in tokens
}


def leaf(token: str) -> Node:
    """Whatever has no known meaning, an unknown command included, is a `symbol`."""
    if token in _LEAVES:
        return _LEAVES[token]
    if token.startswith(TEXT):
        return Node("text", words_of(token))
    return Node("number" if is_number(token) else "symbol", token)
