"""An answer's operator tree as what it means."""

from collections.abc import Iterator, Sequence
from itertools import product

from nms.grading.readings.lists import collected
from nms.grading.readings.matrices import read_matrix
from nms.grading.readings.statements import read_statement
from nms.grading.readings.units import quantity
from nms.grading.values.meanings import (
    INFINITY,
    MINUS_INFINITY,
    Claim,
    Literal,
    Meaning,
    Ordered,
    Quantity,
    Unordered,
    bare,
    same,
)
from nms.grading.values.ranges import EMPTY, REAL_LINE, complement, intersection, union
from nms.reading.expressions import UnreadableError, quotient, to_sympy
from nms.reading.statements import spelling
from nms.tex.node import Node

MAX_ALTERNATIVES = 64

_NAMED_SETS: dict[str, Meaning] = {r"\mathbb{R}": REAL_LINE, r"\emptyset": EMPTY}
_SET = r"\{\}"
_SUCH_THAT = ("|", r"\colon")
_PLUS_MINUS = (r"\pm", r"\mp")


def read_answer(tree: Node) -> Meaning:
    """The meaning of a whole tree, or `UnreadableError` if any part of it has none."""
    if tree.content == ";" and tree.children:  # The answers to a question's parts, in their order.
        return Ordered(";", tuple(map(read_answer, tree.children)))
    is_set = tree.content == _SET and not _is_set_builder(tree)
    members = tree.children if is_set or tree.attribute == "list" else (tree,)
    if tree.attribute == "list":  # The "and" of `2, 3 and 4` is one more comma.
        members = (*members[:-1], *_chain(members[-1], r"\land"))
    items = _alternatives([branch for member in members for branch in _chain(member, r"\lor")])
    if tree.content == r"\lor" and len(items) == 2 and isinstance(bare(items[1]), Quantity) and same(*items):
        return items[0]  # As in: 3/4 or 0.75.
    if len(items) == 1 and not (is_set and isinstance(items[0], Unordered)):
        return items[0]
    return collected("set" if is_set or tree.content == r"\lor" else "solutions", items)


def _alternatives(members: Sequence[Node]) -> tuple[Meaning, ...]:
    variants = [variant for member in members for variant in _sign_choices(member)]
    if len(variants) > MAX_ALTERNATIVES:
        raise UnreadableError(f"The answer lists more than {MAX_ALTERNATIVES} values.")
    return tuple(map(_read, variants))


def _sign_choices(tree: Node) -> list[Node]:
    """A tree for each choice of its ± signs. They are independent unless a ∓ ties them together."""
    signs = [node.content for node in tree.walk() if node.content in _PLUS_MINUS]
    if not signs or (tree.content == _SET and not _is_set_builder(tree)):
        return [tree]
    if r"\mp" in signs:
        choices = [tuple(pair[_PLUS_MINUS.index(sign)] for sign in signs) for pair in ("+-", "-+")]
    elif 2 ** len(signs) <= MAX_ALTERNATIVES:
        choices = list(product("+-", repeat=len(signs)))
    else:
        raise UnreadableError(f"The answer's signs give more than {MAX_ALTERNATIVES} values.")
    return [_with_signs(tree, iter(choice)) for choice in choices]


def _with_signs(node: Node, signs: Iterator[str]) -> Node:
    content = next(signs) if node.content in _PLUS_MINUS else node.content
    return node._replace(content=content, children=tuple(_with_signs(child, signs) for child in node.children))


def _read(node: Node) -> Meaning:
    if (matrix := read_matrix(node, _read)) is not None:
        return matrix
    children = node.children
    match node.attribute, node.content, len(children):
        case "text", words, _:
            return Literal(words.lower().replace(" ", ""))
        case "constant", r"\infty", _:
            return INFINITY
        case "operator", "+" | "-" as sign, 1 if children[0].content == r"\infty":
            return INFINITY if sign == "+" else MINUS_INFINITY
        case "constant", name, _ if name != r"\pi":
            return _NAMED_SETS.get(name, Literal(name))
        case "bracket", r"\{\}", _:
            return _set_builder(children[0]) if _is_set_builder(node) else Unordered("set", _alternatives(children))
        case "bracket", brackets, count if count > 1:
            return Ordered("point" if brackets == r"\langle\rangle" else brackets, tuple(map(_read, children)))
        case "environment", "cases" | "aligned", _:
            return collected("system", tuple(map(_read, children)))
        case "environment", "&", count if count:
            return Ordered("row", tuple(map(_read, children)))
        case "connective", r"\land", 2:
            return collected("system", tuple(map(_read, _chain(node, r"\land"))))
        case "connective", r"\text{if}", 2:
            return Ordered("if", tuple(map(read_answer, children)))
        case "connective", r"\lor", 2:
            return collected("set", tuple(map(_read, _chain(node, r"\lor"))))
        case "operator", r"\cup", 2:
            return union(tuple(map(_read, _chain(node, r"\cup"))))
        case "operator", r"\cap", 2:
            return _common_part(*map(_read, children))
        case "operator", r"\setminus", 2:
            return _common_part(_read(children[0]), complement(_read(children[1])))
        case "relation", r"\colon", 2:  # The name of a curve adds nothing to its equation.
            return _read(children[1])
        case "operator", ":", 2:
            return _ratio(_chain(node, ":"))
        case "application", _, count if count > 2 and children[0].content not in "fgh":  # The point P(1, 2).
            return Claim(spelling(children[0]), Ordered("point", tuple(map(_read, children[1:]))))
        case "relation", _, 1 | 2:
            return read_statement(node, _read)
    return quantity(node)


def _common_part(first: Meaning, second: Meaning | None) -> Meaning:
    if second is None or (common := intersection([first, second])) is None:
        raise UnreadableError("Cannot work out the set. Write it as intervals.")
    return common


def _chain(node: Node, operator: str) -> list[Node]:
    """The operands of `a ∪ b ∪ c`, however it is bracketed."""
    if node.content != operator or len(node.children) != 2:
        return [node]
    return [operand for child in node.children for operand in _chain(child, operator)]


def _ratio(terms: list[Node]) -> Meaning:
    first, *others = map(to_sympy, terms)
    if len(others) > 1:
        return Ordered(":", tuple(Quantity(quotient(other, first)) for other in others))
    # 4:30 may be a time of day, which is not 2:15. As a unit, the hour keeps the two apart.
    is_time = all(term.is_integer for term in terms) and first <= 24 and len(terms[1].content) == 2
    if is_time and not others[0]:
        return Literal(f"{first}:00")
    return Quantity(quotient(first, others[0]), f"hour {first}" if is_time and others[0] < 60 else "")


def _is_set_builder(node: Node) -> bool:
    return len(node.children) == 1 and node.children[0].content in _SUCH_THAT and len(node.children[0].children) == 2


def _set_builder(bar: Node) -> Meaning:
    variable, condition = bar.children
    if variable.content == r"\in" and variable.children and variable.children[1].content in ("R", r"\mathbb{R}"):
        variable = variable.children[0]
    claim = read_answer(condition)
    if not isinstance(claim, Claim) or claim.subject != spelling(variable):
        raise UnreadableError("Cannot read the set's condition. Write the set as intervals.")
    return claim.value
