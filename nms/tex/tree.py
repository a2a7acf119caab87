"""TeX to operator tree: tokens, then TeX's own nesting, then brackets and precedence."""

import re
from functools import lru_cache

from nms.tex.characters import fold_formula
from nms.tex.grammar import INFIX, PREFIX
from nms.tex.layout import TooDeepError, nest
from nms.tex.leaves import leaf
from nms.tex.lexer import lex
from nms.tex.node import Node, run
from nms.tex.precedence import parse_items
from nms.tex.symbols import ARGUMENT_COUNTS, POSTFIX_OPERATORS

# Every tree is at most this high, so code that uses one may recurse.
MAX_HEIGHT = 100

_NAMED_SIGNS = {*INFIX, *PREFIX, *POSTFIX_OPERATORS}
_NEED_PARTNERS = {*"()[]{}", r"\{", r"\}", *ARGUMENT_COUNTS}
_BRACKET_OR_THOUSANDS = re.compile(
    r"(?P<open>[(\[]|\\\{|\\l(?:angle|brace))|(?P<close>[)\]]|\\\}|\\r(?:angle|brace))"
    r"|(?<![0-9.,^_])(?<![\^_]\{)[1-9][0-9]{0,2}(?:,[0-9]{3})++(?!,?[0-9])"
)


@lru_cache(maxsize=1 << 14)
def parse_formula(tex: str) -> Node:
    """The operator tree of any string. What is not an expression becomes a `run` of siblings."""
    tokens = lex(_join_thousands(fold_formula(tex)))
    if len(tokens) == 1 and tokens[0] in _NAMED_SIGNS:  # As in "the operation $\star$".
        return leaf(tokens[0])
    try:
        tree = parse_items(nest(tokens))
        if 2 * len(tokens) <= MAX_HEIGHT or _height(tree) <= MAX_HEIGHT:
            return tree
    except TooDeepError:
        pass
    return run(leaf(token) for token in tokens if token not in ("{", "}"))


def is_parsed(tree: Node) -> bool:
    """Whether a tree has some structure, and no bracket, environment or command that lacks its other part."""
    if tree.attribute == "run" and not any(child.children for child in tree.children):
        return False
    leaves = (node.content for node in tree.walk() if not node.children)
    return not any(content in _NEED_PARTNERS or content.startswith((r"\begin{", r"\end{")) for content in leaves)


def _join_thousands(tex: str) -> str:
    """`1,250` is one number, except inside brackets, where it is a pair. `1,000` always is."""
    depth = 0

    def replace(match: re.Match[str]) -> str:
        nonlocal depth
        if match.lastgroup:
            depth += 1 if match.lastgroup == "open" else -1
        return match[0] if depth > 0 and ",0" not in match[0] else match[0].replace(",", "")

    return _BRACKET_OR_THOUSANDS.sub(replace, tex) if "," in tex else tex


def _height(tree: Node) -> int:
    height, level = 0, [tree]
    while level:
        height, level = height + 1, [child for node in level for child in node.children]
    return height
