"""The terms and factors of an expression, as it is written."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from nms.grading.readings.answers import Reading
from nms.grading.readings.statements import is_subject, sides_of
from nms.grading.readings.units import number_and_unit
from nms.tex.node import Node, branch

_SPELLINGS = {r"\times": r"\cdot", "*": r"\cdot", "/": r"\frac", r"\pm": "+", r"\mp": "-", r"\lg": r"\log"}
_HOLDERS = ("list", "bracket", "environment", "connective")
_PLUS_A_FRACTION = re.compile(r"[0-9]\s*\+\s*(?:\\[dt]?frac|[0-9]+\s*/)")
MIXED = "mixed"


def written(reading: Reading) -> Node:
    """Its tree with one spelling of each sign. A mixed number is a sum whose first term has the role MIXED."""
    assert reading.tree
    return _normal(reading.tree, has_mixed=not _PLUS_A_FRACTION.search(reading.tex))


def _normal(node: Node, has_mixed: bool) -> Node:
    if not node.children and node.attribute not in ("number", "variable", "constant", "text"):
        return Node("symbol", f"sign {node.content}", node.role)  # As in N^*, where it operates on nothing.
    children = tuple(_normal(child, has_mixed) for child in node.children)
    if node.content == "[]" and len(children) == 1 and children[0].attribute not in _HOLDERS:
        return children[0]
    if node.attribute == "run" and len(children) == 2 and node.children[0].content == r"\approx":
        return children[1]
    if node.content == ":" and len(children) == 2 and all(child.attribute == "number" for child in children):
        return Node("fraction", r"\frac", node.role, children)
    if has_mixed and node.content == "+" and len(children) == 2 and children[0].is_integer and is_ratio(children[1]):
        children = (children[0]._replace(role=MIXED), children[1])
    if node.content == "^" and len(children) == 2 and children[0].content == "e":
        return branch("function", r"\exp", argument=children[1])
    return Node(node.attribute, _SPELLINGS.get(node.content, node.content), node.role, children)


def values_in(node: Node, rounded: bool = False) -> Iterator[Node]:
    """The expressions that an answer gives, without their names, units and working. Of `√2 ≈ 1.4` it is one side."""
    if node.attribute == "relation" and node.children:
        sides, signs = sides_of(node)
        if r"\approx" in signs and len(sides) > 1:
            sides = sides[-1:] if rounded or is_subject(sides[-2]) else sides[-2:-1]
        elif set(signs) == {"="} and (len(sides) > 2 or _letters(sides[0]) == _letters(sides[-1])):
            sides = sides[-1:]
        for side in sides:
            yield from () if is_subject(side) and len(sides) > 1 else values_in(side)
    elif (node.attribute in _HOLDERS and node.content != "||") or node.content in (r"\cup", ":"):
        for child in node.children:
            yield from values_in(child, rounded)
    else:
        yield number_and_unit(node)[0]


def _letters(node: Node) -> set[str]:
    return set(letters_in(node))


def letters_in(node: Node) -> Iterator[str]:
    """One for each occurrence of a variable."""
    if node.content == "_" or node.attribute in ("application", "accent"):
        yield signature(node)
    elif node.attribute == "variable" and node.content not in "ei":
        yield node.content
    else:
        for child in node.children:
            yield from letters_in(child)


def has_letters(node: Node) -> bool:
    return any(letters_in(node))


def unsigned(node: Node) -> Node:
    while node.content in ("+", "-") and len(node.children) == 1:
        node = node.children[0]
    return node


def is_mixed(node: Node) -> bool:
    return bool(node.children) and node.children[0].role == MIXED


def is_sum(node: Node) -> bool:
    return node.content in ("+", "-") and len(node.children) == 2 and not is_mixed(node)


def is_fraction(node: Node) -> bool:
    return node.content in (r"\frac", "/", r"\div") and len(node.children) == 2


def is_ratio(node: Node) -> bool:
    """A fraction of two whole numbers."""
    return is_fraction(node) and node.content != r"\div" and all(unsigned(each).is_integer for each in node.children)


def is_scientific(node: Node) -> bool:
    """A number times a power of ten, whatever its size."""
    parts = factors_of(node)
    if len(parts) != 2 or parts[0].attribute != "number" or parts[1].content != "^":
        return False
    return parts[1].children[0].content == "10" and unsigned(parts[1].children[1]).is_integer


def is_number(node: Node) -> bool:
    """Whether it is written as one: whole, decimal, fraction, mixed, percentage or scientific."""
    node = unsigned(node)
    if node.content in (r"\%", "°") and node.children:
        return is_number(node.children[0])
    return node.attribute == "number" or is_ratio(node) or is_mixed(node) or is_scientific(node)


def terms_of(node: Node) -> list[Node]:
    """Without their signs."""
    return [term for child in node.children for term in terms_of(child)] if is_sum(node) else [unsigned(node)]


def factors_of(node: Node) -> list[Node]:
    node = unsigned(node)
    is_product = node.content == r"\cdot" and len(node.children) == 2
    return [factor for child in node.children for factor in factors_of(child)] if is_product else [node]


def powers_of(node: Node) -> list[tuple[Node, int]]:
    """The bases of a product or a quotient, each with its whole exponent."""
    powers = []
    for factor in factors_of(node):
        if is_fraction(factor):
            powers += powers_of(factor.children[0]) + [(base, -times) for base, times in powers_of(factor.children[1])]
        elif factor.content == "^" and (times := whole(factor.children[1])) is not None:
            powers += [(base, times * inner) for base, inner in powers_of(factor.children[0])]
        else:
            powers.append((factor, 1))
    return powers


def whole(node: Node) -> int | None:
    size = unsigned(node)
    if not size.is_integer or len(size.content) > 100:
        return None
    return -int(size.content) if node.content == "-" else int(size.content)


def size_of(node: Node) -> Fraction:
    return Fraction(node.content.partition("\\")[0][:100])


def content_of(node: Node) -> int:
    """The whole number that plainly divides it."""
    node = unsigned(node)
    if is_sum(node):
        return math.gcd(*map(content_of, terms_of(node)))
    parts = factors_of(node)
    return math.prod(map(content_of, parts)) if len(parts) > 1 else whole(node) or 1


def signature(node: Node) -> str:
    """The same for expressions that differ only in the order of their factors."""
    if len(parts := factors_of(node)) > 1:
        return "·".join(sorted(map(signature, parts)))
    return f"{node.content}({','.join(map(signature, node.children))})"


def distance(first: Node, second: Node) -> int:
    """How many signs, numbers and letters one has that the other lacks."""
    own, other = (Counter(node.content for node in tree.walk()) for tree in (first, second))
    return (own - other).total() + (other - own).total()
