"""Arithmetic worked by the order of operations, with fractions as they are done by hand."""

import math
from collections.abc import Callable, Iterator

import sympy
from sympy import Expr

from nms.programs.claims import Equation, System
from nms.programs.givens.scope import variables_in
from nms.programs.refusals import only, require
from nms.programs.values import Expression, Function, Number, Term, Value
from nms.programs.working import MOST_LINES, Line, equal_lines, reader, shown, working
from nms.programs.writing import write
from nms.tex.node import Node, branch
from nms.tex.tree import parse_formula
from nms.topics.arithmetic.forms import as_decimal
from nms.topics.arithmetic.operations import tree_of

Reason = tuple[str, str]
_TIMES, _OVER = (r"\cdot", r"\times", "*"), (r"\div", "/", r"\frac")
_REASONS: dict[str, Reason] = {
    "+": ("add", "相加"),
    "-": ("subtract", "相减"),
    "^": ("work out the power", "计算乘方"),
    r"\sqrt": ("take the root", "开方"),
    "||": ("take the absolute value", "求绝对值"),
    "!": ("work out the factorial", "计算阶乘"),
    r"\%": ("write the percentage as a number", "把百分数化成小数"),
    **dict.fromkeys(_TIMES, ("multiply", "相乘")),
    **dict.fromkeys(_OVER, ("divide", "相除")),
}


def _whole(node: Node) -> int | None:
    is_negative = node.content == "-" and len(node.children) == 1
    digits = node.children[0] if is_negative else node
    return (-1 if is_negative else 1) * int(digits.content) if digits.is_integer else None


def _terms(node: Node) -> tuple[int, int] | None:
    """The top and the bottom of a whole number or a fraction, as they are written."""
    if (whole := _whole(node)) is not None:
        return whole, 1
    if node.content == "-" and len(node.children) == 1 and node.children[0].content in (r"\frac", "/"):
        inner = _terms(node.children[0])
        return inner and (-inner[0], inner[1])
    if node.content in (r"\frac", "/") and len(node.children) == 2:
        top, bottom = map(_whole, node.children)
        return (top, bottom) if top is not None and bottom and bottom > 0 else None
    return None


def _is_number(node: Node) -> bool:
    is_negative = node.content == "-" and len(node.children) == 1
    return (node.children[0] if is_negative else node).attribute == "number" or _terms(node) is not None


def _fraction(top: int, bottom: int) -> Node:
    return parse_formula(str(top) if bottom == 1 else rf"{'-' * (top < 0)}\frac{{{abs(top)}}}{{{bottom}}}")


def _joined(sign: str, first: Node, second: Node) -> Node:
    return branch("operator", sign, left=first, right=second)


def _with_fractions(node: Node) -> tuple[Reason, Node] | None:
    pair = [terms for child in node.children if (terms := _terms(child))]
    if len(pair) != 2 or len(node.children) != 2 or pair[0][1] == pair[1][1] == 1:
        return None
    (a, b), (c, d) = pair
    if node.content in _OVER:
        flipped = _fraction(d if c > 0 else -d, abs(c))
        return ("multiply by the reciprocal", "除以一个数等于乘它的倒数"), _joined(r"\cdot", _fraction(a, b), flipped)
    if node.content in _TIMES:
        return ("multiply the numerators, and the denominators", "分子乘分子，分母乘分母"), _fraction(a * c, b * d)
    if node.content not in "+-":
        return None
    if b != d:
        common = math.lcm(b, d)
        alike = _fraction(a * common // b, common), _fraction(c * common // d, common)
        return (f"use the common denominator {common}", f"通分，公分母是{common}"), _joined(node.content, *alike)
    verb, chinese = _REASONS[node.content]
    return (f"{verb} the numerators", f"分母不变，分子{chinese}"), _fraction(a + c if node.content == "+" else a - c, b)


def _improper(node: Node) -> tuple[Reason, Node] | None:
    """The tree does not tell a mixed number from the sum of a whole number and a proper fraction."""
    if node.content != "+" or len(node.children) != 2 or not node.children[0].is_integer:
        return None
    top, bottom = _terms(node.children[1]) or (0, 1)
    reason = "write it as an improper fraction", "化成假分数"
    return (reason, _fraction(int(node.children[0].content) * bottom + top, bottom)) if 0 < top < bottom else None


def _step(node: Node, in_decimals: bool) -> tuple[Reason, Node] | None:
    """What to do with an operation on numbers."""
    if _is_number(node):
        return None
    if len(node.children) == 1 and node.content in ("+", "-"):
        reason: Reason = "simplify the signs", "化简符号"
    elif found := _with_fractions(node):
        return found
    else:
        reason = _REASONS.get(node.content, ("work out the value", "求值"))
    require((value := reader().scalar(node, {})).is_Rational)
    if node.content in _OVER and not in_decimals and value.q > 1:
        top, bottom = (reader().scalar(child, {}) for child in node.children)
        return ("write it as a fraction", "写成分数"), _fraction(int(top * sympy.sign(bottom)), abs(int(bottom)))
    return reason, parse_formula(
        as_decimal(Number(value)).text if in_decimals and 10**9 % value.q == 0 else write(value)
    )


def _reducing(node: Node) -> tuple[Reason, Node] | None:
    if not (terms := _terms(node)) or (common := math.gcd(*terms)) == 1 or terms[1] == 1:
        return None
    if terms[0] % terms[1] == 0:
        return _REASONS["/"], _fraction(terms[0] // terms[1], 1)
    reason = f"divide the top and the bottom by {common}", f"约分，分子分母同除以{common}"
    return reason, _fraction(terms[0] // common, terms[1] // common)


def _first(node: Node, change: Callable[[Node], tuple[Reason, Node] | None]) -> tuple[Reason, Node] | None:
    """The leftmost change that can be made. Those that follow it for the same reason are made with it."""
    if found := change(node):
        return found[0], found[1]._replace(role=node.role)
    changes = [None if _is_number(node) else _first(child, change) for child in node.children]
    if not (reason := next((each[0] for each in changes if each), None)):
        return None
    children = (
        each[1] if each and each[0] == reason else child for each, child in zip(changes, node.children, strict=True)
    )
    return reason, node._replace(children=tuple(children))


def _lines(tree: Node) -> Iterator[Line]:
    in_decimals = any(node.attribute == "number" and "." in node.content for node in tree.walk())

    def reducing(node: Node) -> tuple[Reason, Node] | None:
        """Fractions that were just given a common denominator keep it."""
        bottoms = [terms[1] for each in tree.walk() if each.content in _OVER and (terms := _terms(each))]
        return _reducing(node) if _terms(tree) or bottoms.count((_terms(node) or (0, 0))[1]) == 1 else None

    def among(signs: tuple[str, ...] | None) -> Callable[[Node], tuple[Reason, Node] | None]:
        def change(node: Node) -> tuple[Reason, Node] | None:
            is_ready = node.children and all(map(_is_number, node.children))
            return _step(node, in_decimals) if is_ready and (signs is None or node.content in signs) else None

        return change

    for _ in range(MOST_LINES):
        order = _improper, reducing, among(("^", r"\sqrt", "||")), among((*_TIMES, *_OVER)), among(None)
        if not (found := next(filter(None, (_first(tree, change) for change in order)), None)):
            return
        tree = found[1]
        yield Line(*found[0], shown(tree))


def calculation(tree: Node, result: Expr) -> list[Line]:
    require(result.is_Rational and not variables_in(tree))
    lines = list(_lines(tree))
    require(lines and _is_number(parse_formula(lines[-1].tex)))
    return equal_lines(shown(tree), lines)


@working("evaluate", "simplify")
def _evaluating(result: Value, formula: Value) -> list[Line]:
    require(isinstance(result, Number) and formula.tree)
    return calculation(formula.tree, result.parts[0])  # type: ignore[arg-type]


@working("add", "subtract", "multiply", "divide")
def _of_fractions(result: Term, *terms: Term) -> list[Line]:
    """One step with whole numbers is plain enough."""
    require(all(each.expr.is_Rational for each in terms) and any(r"\frac" in shown(tree_of(each)) for each in terms))
    sides = (parse_formula(write(each.expr)) if not _is_number(tree_of(each)) else tree_of(each) for each in terms)
    tree = _joined(r"\div" if (sign := tree_of(result).content) == r"\frac" else sign, *sides)
    return [Line("write it in symbols", "列式", shown(tree)), *calculation(tree, result.expr)]


@working("as_mixed_number")
def _to_a_mixed_number(result: Value, number: Number) -> list[Line]:
    lines = [] if _is_number(tree := tree_of(number)) else calculation(tree, number.expr)
    require(number.expr.is_Rational and abs(number.expr) > 1 and number.expr.q > 1)
    top, bottom = abs(number.expr.p), number.expr.q
    whole, rest = divmod(top, bottom)
    reason = f"{top} divided by {bottom} is {whole}, with {rest} left", f"{top}除以{bottom}商{whole}余{rest}"
    return lines + equal_lines(write(number.expr), [Line(*reason, result.tex())])


def _filled(node: Node, values: dict[str, Node]) -> Node:
    if node.attribute == "variable" and node.content in values:
        return values[node.content]._replace(role=node.role)
    return node._replace(children=tuple(_filled(child, values) for child in node.children))


def _putting_in(body: Node, values: dict[str, Node], result: Value) -> list[Line]:
    tree, stated = _filled(body, values), ", ".join(f"{letter}={shown(each)}" for letter, each in values.items())
    require(len(result.parts) == 1)
    return [Line(f"put in {stated}", f"代入{stated}", shown(tree)), *calculation(tree, result.parts[0])]


def _number_in(value: Value) -> Node:
    require(value.parts[-1].is_Rational)
    is_stated = isinstance(value, Equation) and value.tree
    return value.tree.children[-1] if is_stated and value.tree else parse_formula(write(value.parts[-1]))


@working("substitute")
def _substituting(result: Term, formula: Function | Expression, value: Term | Equation) -> list[Line]:
    require(formula.tree)
    assert formula.tree
    body = formula.tree.children[-1] if formula.tree.content == "=" else formula.tree
    return _putting_in(body, {only(variables_in(body)): _number_in(value)}, result)


@working("find")
def _from_values(result: Value, target: Value, system: System) -> list[Line]:
    require(target.tree and target.tree.children)
    assert target.tree
    require(all(isinstance(each, Equation) and each.left.is_Symbol for each in system.relations))
    return _putting_in(target.tree, {each.left.name: _number_in(each) for each in system.relations}, result)
