"""Expanding, collecting and cancelling, line by line."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import sympy
from sympy import Expr, S

from nms.programs.methods.bounded import expanded
from nms.programs.refusals import require
from nms.programs.values import Term, Value
from nms.programs.working import Line, added, bracketed, equal_lines, reader, shown, working
from nms.programs.writing import write
from nms.tex.node import Node
from nms.topics.arithmetic.operations import tree_of

MOST_TERMS = 16
_TIMES, _OVER = (r"\cdot", r"\times", "*"), (r"\frac", r"\div", "/")
_BELOW = sympy.UnevaluatedExpr(-1)  # Among the factors of an exponent, it marks a divisor.
COLLECT = "collect like terms", "合并同类项"
MULTIPLY_OUT = "multiply out the brackets", "去括号"


def value(node: Node) -> Expr:
    return reader().scalar(node, {})


def is_sum(node: Node) -> bool:
    return node.content in ("+", "-") and len(node.children) == 2


def written_terms(node: Node) -> list[tuple[int, Node]]:
    """Each with its sign."""
    if node.content == "[]" and len(node.children) == 1:
        return written_terms(node.children[0])
    if not is_sum(node):
        return [(1, node)]
    return [*written_terms(node.children[0]), (1 if node.content == "+" else -1, node.children[1])]


def multiplied_out(node: Node) -> list[Expr]:
    """Every product of terms, not yet collected."""
    parts = node.children
    if node.content in ("+", "-", "[]") and parts:
        before = multiplied_out(parts[0]) if len(parts) == 2 else []
        return before + [-term if node.content == "-" else term for term in multiplied_out(parts[-1])]
    if node.content in _TIMES and parts:
        factors = [multiplied_out(part) for part in parts]
    elif node.content == "^" and parts and parts[1].content in ("2", "3") and is_sum(parts[0]):
        factors = [multiplied_out(parts[0])] * int(parts[1].content)
    elif node.content in _OVER and parts and not value(parts[1]).is_Add:
        factors = [multiplied_out(parts[0]), [1 / value(parts[1])]]
    else:
        return list(sympy.Add.make_args(expanded(value(node))))
    terms = [sympy.Mul(*each) for each in product(*factors)]
    require(len(terms) <= MOST_TERMS)
    return terms


def has_brackets(node: Node) -> bool:
    return any(is_sum(part) for _, term in written_terms(node) for part in term.walk())


def _like_terms(terms: list[Expr]) -> list[list[Expr]]:
    groups = defaultdict(list)
    for term in terms:
        groups[term.as_coeff_Mul()[1]].append(term)
    return list(groups.values())


def _sum_lines(tree: Node, result: Value) -> Iterator[Line]:
    if tree.content == "^" and tree.children[1].content == "2" and is_sum(tree.children[0]):
        yield Line("write the square as a product", "把平方写成乘积", f"({shown(tree.children[0])})" * 2)
    groups = _like_terms(terms := multiplied_out(tree))
    is_collected = len(groups) == len(terms)
    if has_brackets(tree):
        yield Line(*MULTIPLY_OUT, result.tex() if is_collected else added(terms))
    elif any(term.content in (*_TIMES, "^") and shown(term) != write(value(term)) for _, term in written_terms(tree)):
        yield Line("simplify each term", "化简各项", added(terms))
    if len(groups) > 1 and [term for group in groups for term in group] != terms:
        yield Line("put like terms together", "把同类项放在一起", added(term for group in groups for term in group))
    yield Line(*COLLECT, result.tex())


def _powers(node: Node, times: list[Expr], found: defaultdict[str, list[list[Expr]]]) -> None:
    """Each letter's exponents, as lists of their factors. Numbers go under the empty name, with their value first."""
    parts = node.children
    if not any(each.attribute == "variable" for each in node.walk()):
        found[""].append([value(node), *times])
    elif node.attribute == "variable":
        found[node.content].append(times)
    elif node.content == "^":
        require((exponent := value(parts[1])).is_Rational)
        _powers(parts[0], [exponent, *times], found)
    elif node.content == "-" and len(parts) == 1:
        found[""].append([S.NegativeOne, *times])
        _powers(parts[0], times, found)
    else:
        require(node.content in (*_TIMES, *_OVER, "[]"))
        for place, part in enumerate(parts):
            _powers(part, [*times, _BELOW] if place and node.content in _OVER else times, found)


def _exponent(factors: list[Expr]) -> str:
    is_below = factors[-1:] == [_BELOW]
    kept = factors[:-1] if is_below else factors
    text = (
        r"\cdot".join(bracketed(each) if place or is_below else write(each) for place, each in enumerate(kept)) or "1"
    )
    return "-" * is_below + text


def _monomial_lines(tree: Node, result: Value) -> Iterator[Line]:
    found: defaultdict[str, list[list[Expr]]] = defaultdict(list)
    _powers(tree, [], found)
    number = sympy.Mul(*(each[0] ** sympy.Mul(*each[1:]).doit() for each in found.pop("", [])))
    front = {1: "", -1: "-"}.get(number, write(number))
    laws = {
        ("multiply the exponents of a power of a power", "幂的乘方，指数相乘"): any(
            len([x for x in each if x != _BELOW]) > 1 for own in found.values() for each in own
        ),
        ("add the exponents of equal bases", "同底数幂相乘，指数相加"): any(
            sum(each[-1:] != [_BELOW] for each in own) > 1 for own in found.values()
        ),
        ("subtract the exponents below the line", "同底数幂相除，指数相减"): any(
            len(own) > 1 and [_BELOW] in [each[-1:] for each in own] for own in found.values()
        ),
    }
    if used := [law for law, applies in laws.items() if applies]:
        exponents = {letter: added(map(_exponent, own)) for letter, own in sorted(found.items())}
        powers = "".join(letter if each == "1" else f"{letter}^{{{each}}}" for letter, each in exponents.items())
        yield Line(", and ".join(each[0] for each in used), "；".join(each[1] for each in used), front + powers)
        yield Line("work out the exponents", "算出指数", result.tex())
    elif any(node.content == "^" and value(node.children[1]).is_nonpositive for node in tree.walk()):
        yield Line(
            "a zero exponent gives 1, and a negative one the reciprocal", "零次幂等于1，负指数幂取倒数", result.tex()
        )
    else:
        yield Line("work out the numbers, and keep the letters", "系数相乘除，字母不变", result.tex())


def over(top: str, bottom: str) -> str:
    return top if bottom == "1" else rf"\frac{{{top}}}{{{bottom}}}"


def _factors(exprs: list[Expr]) -> str:
    """Each factored, and side by side."""
    factored = [sympy.factor(each) for each in exprs if each != 1]
    texts = [bracketed(each) if len(factored) > 1 else write(each) for each in factored]
    return "".join((r"\cdot " if place and text[0] != "(" else "") + text for place, text in enumerate(texts)) or "1"


def _as_written(node: Node) -> tuple[Expr, Expr]:
    """The top and the bottom of a fraction, before anything cancels."""
    if node.content == "-" and len(node.children) == 1:
        top, bottom = _as_written(node.children[0])
        return -top, bottom
    top, bottom = map(value, node.children) if node.content in (r"\frac", "/") else (value(node), S.One)
    require(top.is_polynomial() and bottom.is_polynomial())
    return top, bottom


def _cancelling(tops: list[Expr], bottoms: list[Expr], result: Value) -> Iterator[Line]:
    common = sympy.factor(sympy.gcd(sympy.Mul(*tops), sympy.Mul(*bottoms)))
    if common != 1:
        yield Line("factor the top and the bottom", "把分子、分母分解因式", over(_factors(tops), _factors(bottoms)))
        left = sympy.factor(result.parts[0]).as_numer_denom()
        yield Line(f"cancel {write(common)}", f"约去{write(common)}", over(*map(write, left)))
    yield Line("multiply out", "整理", result.tex())


def _is_plain(node: Node) -> bool:
    """Whether it has no fraction within a fraction."""
    sides = node.children if node.content in (r"\frac", "/") else ()
    return not any(part.content in _OVER for side in sides for part in side.walk())


def _product_lines(tree: Node, result: Value) -> Iterator[Line]:
    """A product or a quotient of fractions. A fraction of sums of fractions has each of them made one first."""
    fractions: list[tuple[Expr, Expr]] = []
    is_flipped = False
    if not _is_plain(tree):
        fractions = [sympy.together(value(side)).as_numer_denom() for side in tree.children]
        quotient = r"\div ".join(over(*map(write, each)) if each[1] != 1 else bracketed(each[0]) for each in fractions)
        yield Line("write the top and the bottom each as one fraction", "把分子、分母分别通分", quotient)
        fractions[1], is_flipped = fractions[1][::-1], True
    else:
        while tree.content in (*_TIMES, r"\div") and any(each.content in _OVER for each in tree.walk()):
            is_divisor = tree.content == r"\div"
            fractions.insert(0, _as_written(tree.children[1])[:: -1 if is_divisor else 1])  # type: ignore[arg-type]
            tree, is_flipped = tree.children[0], is_flipped or is_divisor
        fractions.insert(0, _as_written(tree))
    if is_flipped:
        flipped = r"\cdot ".join(over(*map(write, each)) if each[1] != 1 else bracketed(each[0]) for each in fractions)
        yield Line("multiply by the reciprocal", "除以一个式子等于乘它的倒数", flipped)
    yield from _cancelling([top for top, _ in fractions], [bottom for _, bottom in fractions], result)


def _adding_lines(tree: Node, result: Value) -> Iterator[Line]:
    terms = [(sign, *_as_written(term)) for sign, term in written_terms(tree)]
    common = sympy.factor(sympy.lcm_list([bottom for *_, bottom in terms]))
    tops = [(sign, top, sympy.factor(common / bottom)) for sign, top, bottom in terms]

    def raised(top: Expr, scale: Expr) -> str:
        return write(top) if scale == 1 else write(scale) if top == 1 else _factors([top, scale])

    if any(scale != 1 for *_, scale in tops):
        alike = added("-" * (sign < 0) + over(raised(top, scale), write(common)) for sign, top, scale in tops)
        yield Line(f"use the common denominator {write(common)}", f"通分，公分母是{write(common)}", alike)
    parts = [each for sign, top, scale in tops for each in expanded(sign * top * scale).as_ordered_terms()]
    yield Line("combine the numerators", "分母不变，分子相加减", over(added(parts), write(common)))
    yield Line(*COLLECT, over(write(total := sympy.Add(*parts)), write(common)))
    yield from _cancelling([total], [common], result) if total != 0 else [Line("divide", "相除", "0")]


@working("simplify", "expand", "one_fraction", "evaluate")
def _simplifying(result: Value, formula: Value) -> list[Line]:
    require(
        isinstance(formula, Term)
        and formula.tree
        and not any(each.attribute == "application" for each in formula.tree.walk())
    )
    assert formula.tree
    tree, expr = formula.tree, formula.parts[0]
    has_sums, has_letters = any(map(is_sum, tree.walk())), any(each.attribute == "variable" for each in tree.walk())
    require(
        (has_letters or (has_sums and not expr.is_Rational)) and all(each.attribute != "root" for each in tree.walk())
    )
    require(all(each.attribute != "function" for each in tree.walk()) and expr.is_rational_function())
    divisors = [each.children[1] for each in tree.walk() if each.content in _OVER and each.children]
    if not has_sums:
        lines = _monomial_lines(tree, result)
    elif any(value(each).free_symbols for each in divisors) and (
        is_sum(tree) or any(any(map(is_sum, each.walk())) for each in divisors)
    ):
        lines = _adding_lines(tree, result) if is_sum(tree) else _product_lines(tree, result)
    else:
        lines = _sum_lines(tree, result)
    return equal_lines(shown(tree), lines)


@working("add", "subtract", "multiply")
def _combining(result: Term, *terms: Term) -> list[Line]:
    require(result.letters and any(each.expr.is_Add for each in terms) and result.expr == expanded(result.expr))
    return [Line("write it in symbols", "列式", shown(tree_of(result))), *_simplifying(result, result)]
