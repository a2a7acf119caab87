"""The working for an equation or an inequality in one unknown: which moves to make, and their checks."""

from itertools import pairwise

import sympy
from sympy import Expr, S, Symbol

from nms.programs.claims import Equation, Relation, System
from nms.programs.methods.bounded import expanded
from nms.programs.methods.precise import between, holds, in_order, value_at
from nms.programs.methods.roots import real_roots
from nms.programs.refusals import Declined, only, require
from nms.programs.values import Numbers, Region, Value, Variable
from nms.programs.working import OR, Line, added, fresh, is_true_at, shown, value_of_line, working
from nms.programs.writing import write
from nms.topics.algebra.checks import landmarks
from nms.topics.algebra.moves import (
    TURNED,
    Sides,
    absolute_lines,
    any_of,
    by_signs,
    isolating,
    linear_lines,
    linked,
    polynomial_lines,
    radical_lines,
    rational_lines,
)
from nms.topics.expressions.steps import COLLECT, MULTIPLY_OUT, has_brackets, multiplied_out, value


def opened(relation: Relation) -> tuple[str, list[Line], Sides]:
    """The relation as it is written, the lines that clear its brackets, and what is left."""
    tree = relation.tree
    if not tree or tree.content not in TURNED or any(side.attribute == "relation" for side in tree.children):
        sides = Sides(relation.left, relation.sign, relation.right)
        sides = Sides(sides.right, TURNED[sides.sign], sides.left) if not sides.left.free_symbols else sides
        return sides.tex(), [], sides
    sides = Sides(value(tree.children[0]), tree.content, value(tree.children[1]))
    if not (relation.expr.is_polynomial() and not relation.conditions):
        return shown(tree), [], sides
    left, right = map(multiplied_out, tree.children)
    sides = Sides(sum(left, S.Zero), tree.content, sum(right, S.Zero))
    lines = [Line(*MULTIPLY_OUT, linked(added(left), tree.content, added(right)))] * any(
        map(has_brackets, tree.children)
    )
    has_like_terms = len(left) + len(right) > sum(len(sympy.Add.make_args(side)) for side in sides[::2])
    return shown(tree), lines + [Line(*COLLECT, sides.tex())] * has_like_terms, sides


def _checked(start: str, lines: list[Line], letter: Symbol, marks: list[Expr], is_reversible: bool) -> list[Line]:
    """Whatever satisfies a line satisfies the next, and unless roots may be gained, the other way round."""
    lines, probes = fresh(start, lines), [*marks, *between(marks)]
    claims = [
        start,
        *(
            line.tex
            for line in lines
            if letter.name
            in line.tex.replace(r"\text", "").replace(r"\frac", "").replace(r"\sqrt", "").replace(r"\cdot", "")
        ),
    ]
    truths = [[is_true_at(claim, {letter: at}) for at in probes] for claim in claims]
    for before, after in pairwise(truths):
        require(
            before == after
            if is_reversible
            else all(later or not earlier for earlier, later in zip(before, after, strict=True))
        )
    return lines


def _one_relation(result: Value, relation: Relation, letter: Symbol) -> list[Line]:
    start, lines, sides = opened(relation)
    gap, marks, is_equation = sides.left - sides.right, landmarks(result), isinstance(relation, Equation)
    require(not gap.has(sympy.I) and all(isinstance(each, sympy.Abs) for each in gap.atoms(sympy.Function)))
    is_polynomial = gap.is_polynomial(letter)
    if gap.has(sympy.Abs):
        lines += absolute_lines(sides, letter)
    elif not is_equation and not (is_polynomial and sympy.degree(sides.gap, letter) <= 1):
        require(gap.is_rational_function(letter))
        *lines, last = *lines, *by_signs(sides, letter, result)
        return [*_checked(start, lines, letter, marks, True), last]
    else:
        lines += (
            polynomial_lines if is_polynomial else rational_lines if gap.is_rational_function(letter) else radical_lines
        )(sides, letter)
    require(lines)
    found = [value_of_line(each.partition("=")[2]) for each in lines[-1].tex.split(OR) if each.startswith(f"{letter}=")]
    rejected = [
        root for root in found if not all(holds(each, {letter: root}) for each in (relation, *relation.conditions))
    ]
    lines = _checked(start, lines, letter, in_order([*marks, *found]), is_polynomial and not relation.conditions)
    for root in rejected:
        is_defined = all(value_at(side, {letter: root}) is not None for side in relation.parts) and all(
            holds(each, {letter: root}) for each in relation.conditions
        )
        english, chinese = (
            ("does not satisfy the first equation", "不满足原方程")
            if is_defined
            else ("makes the first equation undefined", "使原方程无意义")
        )
        lines.append(
            Line(
                f"{letter}={write(root)} {english}, so reject it",
                f"检验：{letter}={write(root)}{chinese}，舍去",
                rf"{letter}\ne {write(root)}",
            )
        )
    return lines + _conclusion(
        result,
        letter,
        lines,
        bool(rejected),
        has_roots=bool(found),
        is_checked=not is_polynomial and not gap.has(sympy.Abs),
    )


def _conclusion(
    result: Value, letter: Symbol, lines: list[Line], has_rejected: bool, has_roots: bool, is_checked: bool
) -> list[Line]:
    if isinstance(result, Numbers) and result.items:
        require(has_roots)
        reason = (
            ("what remains", "所以") if has_rejected else ("this checks in the first equation", "经检验，符合原方程")
        )
        return [Line(*reason, any_of(letter, list(result.items)))] * is_checked
    if isinstance(result, Numbers) or result.parts == (S.EmptySet,):
        return [Line("nothing remains" if has_rejected else "no number makes that true", "所以", result.tex())]
    is_all = result.parts == (S.Reals,)
    return [Line("every number makes that true" if is_all else "as a set", "解集是", result.tex())]


@working("solve")
def solving(result: Value, system: System) -> list[Line]:
    require(isinstance(result, Numbers | Region) and all(each.sign in TURNED for each in system.relations))
    letter = only({each for fact in system.relations for own in (fact, *fact.conditions) for each in own.letters})
    if len(system.relations) == 1:
        return _one_relation(result, system.relations[0], letter)
    lines: list[Line] = []
    for relation in system.relations:
        require(
            not isinstance(relation, Equation)
            and relation.expr.is_polynomial()
            and sympy.degree(relation.expr, letter) == 1
        )
        start, own, sides = opened(relation)
        lines.append(
            Line("take one inequality", "先看一个不等式", start)
            if not lines
            else Line("take the next", "再看下一个不等式", start)
        )
        lines += _checked(start, [*own, *linear_lines(sides, letter)], letter, real_roots(relation.expr, letter), True)
    return [*lines, Line("keep the numbers that satisfy all of them", "取公共部分", result.tex())]


@working("find")
def _finding(result: Value, target: Value, system: System) -> list[Line]:
    if not isinstance(target, Variable) or system.letters != target.letters:
        raise Declined
    return solving(result, system)


@working("solve_for")
def _rearranging(result: Numbers, system: System, unknown: Variable) -> list[Line]:
    equation, letter = only(system.relations), unknown.expr
    require(isinstance(equation, Equation) and len(result.items) == 1)
    start, lines, sides = opened(equation)
    require(sides.gap.is_polynomial(letter) and sympy.degree(sides.gap, letter) == 1)
    lines = fresh(start, [*lines, *isolating(Sides(expanded(sides.left), "=", expanded(sides.right)), letter)])
    place = {each: sympy.Rational(11 + 4 * rank, 7) for rank, each in enumerate(equation.letters)}
    place[letter] = result.items[0].subs(place)
    require(all(is_true_at(line.tex, place) for line in lines))
    return lines
