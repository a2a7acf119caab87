"""Rewrites an answer's tree in the few notations that can be computed with."""

from nms.reading.expressions import UnreadableError
from nms.tex.node import Node, branch, series
from nms.tex.tree import parse_formula

_ONE = Node("number", "1")
_AND_SO_ON = Node("variable", "…")
_OF_THE_RECIPROCAL = {r"\arcsec": r"\arccos", r"\arccsc": r"\arcsin", r"\arccot": r"\arctan"}
_RECIPROCALS = {r"\coth": r"\tanh", r"\sech": r"\cosh", r"\csch": r"\sinh"}
_AS_LOGARITHMS = {
    r"\arcsinh": r"\ln(u+\sqrt{u^2+1})",
    r"\arccosh": r"\ln(u+\sqrt{u^2-1})",
    r"\arctanh": r"\frac{1}{2}\ln|\frac{1+u}{1-u}|",
    r"\arccoth": r"\frac{1}{2}\ln|\frac{1+u}{1-u}|",
}
_NAMED_OPERATORS = ("curl", "div", "grad", "rank", "trace", r"\nabla", r"\iint")
_MOST_TERMS = 100
_TERMS_OF_A_SERIES = 6
_MOST_NODES = 2_000


def computable(node: Node) -> Node:
    if node.content == r"\dots":
        return _AND_SO_ON
    if not node.children:
        return node
    node = node._replace(children=tuple(computable(child)._replace(role=child.role) for child in node.children))
    first, last = node.children[0], node.children[-1]
    if node.attribute == "run" and len(node.children) == 2 and (first.content, first.children) == (r"\approx", ()):
        return branch("relation", r"\approx", right=last)
    is_named = node.attribute == "run" and any(each.content in _NAMED_OPERATORS for each in node.walk())
    if is_named and last.content == "=" and len(last.children) == 2 and len(node.children) > 1:  # As in: curl F = 0.
        return _with_words(list(node.children[:-1]), last)
    if node.content == "/" and len(node.children) == 2:  # So that f(1/2) has one name.
        return _over(first, last)
    if node.content in _OF_THE_RECIPROCAL and len(node.children) == 1:
        return branch("function", _OF_THE_RECIPROCAL[node.content], argument=_over(_ONE, first))
    if node.content in _RECIPROCALS and len(node.children) == 1:
        return _over(_ONE, node._replace(content=_RECIPROCALS[node.content]))
    if node.content in _AS_LOGARITHMS and len(node.children) == 1:
        return _with_node(parse_formula(_AS_LOGARITHMS[node.content]), "u", first)
    if node.content == r"\sum" and [child.role for child in node.children] == ["lower", "upper", "argument"]:
        return _written_out(node)
    return node


def with_value(node: Node, letter: str, value: int) -> Node:
    size = Node("number", str(abs(value)))
    return _with_node(node, letter, size if value >= 0 else branch("operator", "-", operand=size))


def _with_node(node: Node, letter: str, value: Node) -> Node:
    if not node.children:
        return value._replace(role=node.role) if (node.attribute, node.content) == ("variable", letter) else node
    return node._replace(children=tuple(_with_node(child, letter, value) for child in node.children))


def _written_out(total: Node) -> Node:
    """An endless series is its first terms and a mark, so that it equals itself under any index."""
    start, end, term = total.children
    if start.content != "=" or len(start.children) != 2 or not _is_small(start.children[1]):
        return total
    letter, first = start.children[0].content, int(start.children[1].content)
    if end.content == r"\infty":
        indices, rest = range(first, first + _TERMS_OF_A_SERIES), [_AND_SO_ON]
    elif _is_small(end) and 0 <= int(end.content) - first < _MOST_TERMS:
        indices, rest = range(first, int(end.content) + 1), []
    else:
        return total
    if len(indices) * sum(1 for _ in term.walk()) > _MOST_NODES:
        raise UnreadableError("The sum is too long to work out.")
    terms = [*(with_value(term, letter, index) for index in indices), *rest]
    while len(terms) > 1:  # In pairs, which keeps the tree low.
        pairs = zip(terms[::2], terms[1::2], strict=False)
        terms = [branch("operator", "+", left=a, right=b) for a, b in pairs] + terms[len(terms) // 2 * 2 :]
    return terms[0]


def _is_small(node: Node) -> bool:
    return node.is_integer and len(node.content) < 4


def _with_words(words: list[Node], relation: Node) -> Node:
    left, *others = relation.children
    is_chain = left.attribute == "relation" and left.children
    subject = _with_words(words, left) if is_chain else series("function", r"\nabla", "argument", [*words, left])
    return relation._replace(children=(subject, *others))


def _over(top: Node, bottom: Node) -> Node:
    return branch("fraction", r"\frac", numerator=top, denominator=bottom)
