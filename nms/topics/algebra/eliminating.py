"""The working for a linear system: substitution if asked for or if an unknown stands alone, else elimination."""

import math
import re
from collections.abc import Iterator

import sympy
from sympy import Expr, S, Symbol

from nms.programs.claims import Equation, Solution, System
from nms.programs.cues import wording_of
from nms.programs.methods.bounded import expanded
from nms.programs.refusals import require
from nms.programs.values import Value
from nms.programs.working import Line, added, fresh, is_true_at, value_of_line, working
from nms.programs.writing import write
from nms.reading.question import Question
from nms.topics.algebra.moves import Sides, isolating
from nms.topics.expressions.steps import COLLECT


def _standard(gap: Expr) -> Sides:
    """With whole numbers, and the constant on the right."""
    constant, rest = expanded(gap * math.lcm(*(each.q for each in gap.as_coefficients_dict().values()))).as_coeff_Add()
    return Sides(rest, "=", -constant)


def _put_in(sides: Sides, values: dict[Symbol, Expr]) -> str:
    """Each value in brackets, in its letter's place."""
    marks = {letter: Symbol(f"({write(value)})") for letter, value in values.items()}
    bare = {letter: value for letter, value in values.items() if value.is_positive}
    return "=".join(
        added(bare.get(term, term.xreplace(marks)) for term in side.as_ordered_terms()) for side in sides[::2]
    )


def _times(factor: Expr, number: int) -> tuple[str, str]:
    return (f"({number})", f"({number})") if factor == 1 else (f"{factor} times ({number})", f"({number})×{factor}")


def _eliminating(rows: dict[int, Sides], letters: list[Symbol]) -> Iterator[Line]:
    """`rows` are numbered, and gain those that are derived."""
    active = list(rows)
    for letter in letters[:-1]:
        having = sorted(
            (each for each in active if rows[each].left.has(letter)),
            key=lambda each: abs(rows[each].left.coeff(letter)),
        )
        active = [each for each in active if each not in having]
        for other in having[1:]:
            a, b = (rows[each].left.coeff(letter) for each in (having[0], other))
            first, second = abs(b) / math.gcd(a, b), abs(a) / math.gcd(a, b)
            sign = 1 if a * b < 0 else -1
            rows[number := len(rows) + 1] = Sides(
                *(
                    expanded(second * rows[other][at] + sign * first * rows[having[0]][at]) if at != 1 else "="
                    for at in range(3)
                )
            )
            active.append(number)
            (one, one_zh), (two, two_zh) = _times(second, other), _times(first, having[0])
            english = f"({number}) is {one} {'plus' if sign > 0 else 'minus'} {two}, which removes {letter}"
            yield Line(
                english, f"{one_zh}{'+' if sign > 0 else '-'}{two_zh}，消去{letter}，得({number})", rows[number].tex()
            )


def _going_back(rows: list[Sides], known: dict[Symbol, Expr]) -> Iterator[Line]:
    while open_rows := [row for row in rows if len(row.gap.free_symbols - set(known)) == 1]:
        row = min(open_rows, key=lambda each: (len(each.gap.free_symbols), not each.left.is_Symbol))
        [letter], used = row.gap.free_symbols - set(known), {each: known[each] for each in known if row.gap.has(each)}
        if used:
            values = ", ".join(f"{each}={write(value)}" for each, value in used.items())
            yield Line(f"put {values} into {row.tex()}", f"把{values}代入{row.tex()}", _put_in(row, used))
            row = Sides(expanded(row.left.subs(used)), "=", expanded(row.right.subs(used)))
            yield Line("work that out", "计算", row.tex())
        yield from isolating(row, letter)
        known[letter] = -row.gap.subs(letter, 0) / row.gap.coeff(letter)


def _lines(stated: list[Sides], letters: list[Symbol], by_substitution: bool) -> Iterator[Line]:
    lone = next(
        (row for row in stated if row.left.is_Symbol and not row.right.has(row.left) and row.right.free_symbols), None
    )
    if by_substitution and not lone and len(stated) == 2:
        pairs = [(row, letter) for row in stated for letter in letters if row.gap.has(*set(letters) - {letter})]
        row, letter = min(pairs, key=lambda pair: abs(pair[0].gap.coeff(pair[1])) or sympy.oo)
        lone = Sides(letter, "=", expanded(letter - row.gap / row.gap.coeff(letter)))
        stated = [lone, stated[stated[0] is row]]
        yield Line(f"get {letter} alone in {row.tex()}", f"由{row.tex()}得", lone.tex())
    if lone and len(stated) == 2:
        other = stated[stated[0] is lone]
        yield Line(
            f"put {lone.tex()} into the other equation",
            f"把{lone.tex()}代入另一个方程",
            _put_in(other, {lone.left: lone.right}),
        )
        left, right = (expanded(side.subs(lone.left, lone.right)) for side in other[::2])
        single = Sides(left, "=", right)
        yield Line(f"multiply out, and {COLLECT[0]}", f"去括号，{COLLECT[1]}", single.tex())
        yield from _going_back([single, lone], {})
        return
    rows = {number: _standard(row.gap) for number, row in enumerate(stated, 1)}
    for number, row in rows.items():
        is_same = row.tex() == stated[number - 1].tex()
        yield Line(
            f"call this ({number})" if is_same else f"tidy equation ({number})",
            f"记作({number})" if is_same else f"整理方程({number})",
            row.tex(),
        )
    yield from _eliminating(rows, letters)
    if all(row.left != 0 for row in rows.values()):
        yield from _going_back(list(rows.values()), {})


@working("solve", "solve_in_general")
def _solving_a_system(result: Value, system: System, question: Question) -> list[Line]:
    letters = list(system.letters)
    require(
        1 < len(letters) == len(system.relations) <= 3 and all(isinstance(each, Equation) for each in system.relations)
    )
    polys = [each.expr.as_poly(*letters) for each in system.relations]
    require(
        all(poly is not None and poly.is_linear and poly.domain.is_Numerical and poly.domain.is_Exact for poly in polys)
    )
    stated = [Sides(each.left, "=", each.right) for each in system.relations]
    lines = fresh("", _lines(stated, letters, bool(re.search("substitution|代入", wording_of(question)))))
    # Each line must be a combination of the equations.
    known = sympy.Matrix([[poly.coeff_monomial(each) for each in (*letters, 1)] for poly in polys])
    rows = (
        result.rows
        if isinstance(result, Solution)
        else []
        if any(each.free_symbols for each in result.parts)
        else [result.parts]
    )
    if rows:
        unknowns = result.unknowns if isinstance(result, Solution) else letters
        require(all(is_true_at(line.tex, dict(zip(unknowns, rows[0], strict=True))) for line in lines))
        return [*lines, Line("the solution", "方程组的解", result.tex())]
    for line in lines:
        left, right = map(value_of_line, line.tex.split("="))
        gap = expanded(left - right)
        row = [*(gap.coeff(each) for each in letters), gap.subs(dict.fromkeys(letters, S.Zero))]
        require(known.col_join(sympy.Matrix([row])).rank() == known.rank())
    is_empty = isinstance(result, Solution)
    return [
        *lines,
        Line(
            "that is false" if is_empty else "that always holds",
            "等式不成立" if is_empty else "等式恒成立",
            result.tex(),
        ),
    ]
