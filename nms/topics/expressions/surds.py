"""The working for roots: under one sign, perfect powers out, and none left below the line."""

from collections.abc import Callable, Iterator

import sympy
from sympy import Expr, S

from nms.programs.refusals import require
from nms.programs.values import Term, Value
from nms.programs.working import Line, added, equal_lines, shown, working
from nms.programs.writing import write
from nms.tex.node import Node
from nms.tex.tree import parse_formula
from nms.topics.expressions.steps import COLLECT, MULTIPLY_OUT, has_brackets, is_sum, multiplied_out, value

_ROOT = r"\sqrt"


def _index(root: Node) -> int:
    require(len(root.children) == 1 or root.children[0].is_integer)
    return 2 if len(root.children) == 1 else int(root.children[0].content)


def _under(index: int, radicand: str) -> str:
    return rf"\sqrt{{{radicand}}}" if index == 2 else rf"\sqrt[{index}]{{{radicand}}}"


def _split(root: Node) -> tuple[Expr, Expr]:
    """The root of the radicand's largest perfect power, and the rest of the radicand."""
    index, radicand = _index(root), value(root.children[-1])
    number, letters = radicand.as_coeff_Mul()
    require(number.is_Rational and 0 < max(abs(number.p), number.q) < 10**12)
    powers = sympy.factorrat(abs(number)) | letters.as_powers_dict()
    outside = sympy.Mul(*(S(base) ** int(S(times) / index) for base, times in powers.items() if S(times).is_Integer))
    outside *= -1 if number < 0 and index % 2 else 1
    return outside, radicand / outside**index


def _as_power(root: Node) -> str | None:
    outside, rest = _split(root)
    power = f"({write(outside)})^{{{_index(root)}}}"
    return None if outside == 1 else _under(_index(root), power if rest == 1 else rf"{power}\cdot({write(rest)})")


def _taken_out(root: Node) -> str | None:
    """An even root of an odd power of a letter is an absolute value."""
    (outside, rest), index = _split(root), _index(root)
    if index % 2 == 0:
        outside = sympy.Mul(
            *(abs(base) ** times if times % 2 else base**times for base, times in outside.as_powers_dict().items())
        )
    return None if outside == 1 else write(outside) + (rf"\cdot{_under(index, write(rest))}" if rest != 1 else "")


def _joined(node: Node) -> str | None:
    """A product or a quotient of two roots of one index, under one sign."""
    if node.content not in (r"\cdot", r"\frac") or [each.content for each in node.children] != [_ROOT] * 2:
        return None
    require(_index(node.children[0]) == _index(node.children[1]))
    first, second = (value(each.children[-1]) for each in node.children)
    return _under(_index(node.children[0]), write(first * second if node.content == r"\cdot" else first / second))


def _changed(node: Node, change: Callable[[Node], str | None]) -> Node:
    if tex := change(node):
        return parse_formula(tex)._replace(role=node.role)
    return node._replace(children=tuple(_changed(child, change) for child in node.children))


def _each_root(tree: Node, change: Callable[[Node], str | None]) -> Node:
    return _changed(tree, lambda node: change(node) if node.content == _ROOT else None)


def _rationalising(tree: Node) -> Iterator[Line]:
    top, bottom = map(value, tree.children)
    terms = bottom.as_ordered_terms()
    require(len(terms) <= 2 and all(each.exp.q <= 2 for each in bottom.atoms(sympy.Pow) if each.exp.is_Rational))
    by = terms[0] - terms[1] if len(terms) == 2 else bottom.as_coeff_Mul()[1]
    above, below = (shown(parse_formula(rf"({shown(each)})\cdot({write(by)})")) for each in tree.children)
    yield Line(
        f"multiply the top and the bottom by {write(by)}", f"分子、分母同乘{write(by)}", rf"\frac{{{above}}}{{{below}}}"
    )
    yield Line(
        "multiply out", "整理", rf"\frac{{{write(sympy.expand(top * by))}}}{{{write(sympy.expand(bottom * by))}}}"
    )


def _lines(tree: Node, result: Value) -> Iterator[Line]:
    yield Line("put them under one root", "合成一个根式", shown(tree := _changed(tree, _joined)))
    tree = _each_root(tree, lambda root: _under(_index(root), write(value(root.children[-1]))))
    yield Line("simplify under the root", "化简被开方数", shown(tree))
    yield Line("split off the perfect powers", "分解出能开得尽方的因式", shown(_each_root(tree, _as_power)))
    yield Line("take their roots", "开方", shown(tree := _each_root(tree, _taken_out)))
    if tree.content == r"\frac" and any(node.content == _ROOT for node in tree.children[1].walk()):
        yield from _rationalising(tree)
    elif has_brackets(tree) and tree.content != r"\frac":
        yield Line(*MULTIPLY_OUT, added(multiplied_out(tree)))
    yield Line(
        *(COLLECT if any(map(is_sum, tree.walk())) and tree.content != r"\frac" else ("simplify", "化简")), result.tex()
    )


@working("simplify", "evaluate", "rationalise")
def _simplifying_roots(result: Value, formula: Term) -> list[Line]:
    require(isinstance(formula, Term) and formula.tree and not formula.expr.has(sympy.I))
    assert formula.tree
    kinds = {node.attribute for node in formula.tree.walk()}
    require("root" in kinds and not kinds & {"function", "application"})
    require(formula.letters or not formula.expr.is_Rational or len(list(formula.tree.walk())) > 3)
    return equal_lines(shown(formula.tree), _lines(formula.tree, result))
