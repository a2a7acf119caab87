"""The working for a limit: substitution, cancelling, the highest power, or l'Hôpital's rule."""

from collections.abc import Iterator

import sympy
from sympy import Expr, Symbol

from nms.programs.methods.bounded import expanded, substitute
from nms.programs.methods.exact import tidy
from nms.programs.methods.graphs import Graph, limit_of
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import value_at
from nms.programs.methods.samples import agree
from nms.programs.refusals import Declined, require
from nms.programs.values import Function, Term, Value
from nms.programs.working import Line, reader, value_of_line, working
from nms.programs.writing import write
from nms.topics.expressions.steps import over

MOST_ROUNDS = 4


def _lines(expr: Expr, letter: Symbol, at: Expr, limit: Expr) -> Iterator[Line]:
    sign = rf"\lim_{{{letter}\to {write(at)}}}"

    def same(english: str, chinese: str, tex: str) -> Line:
        require(agree(expr, value_of_line(tex)))
        return Line(
            english,
            chinese,
            f"{sign}({tex})" if not tex.startswith(r"\frac") or value_of_line(tex).is_Add else sign + tex,
        )

    for _ in range(MOST_ROUNDS):
        top, bottom = sympy.together(expr).as_numer_denom()
        if at.is_finite and value_at(expr, {letter: at}) is not None:
            require(agree(limit, tidy(substitute(expr, {letter: at}))))
            yield Line(
                f"it is continuous there, so put in {letter}={write(at)}",
                f"函数在该点连续，代入{letter}={write(at)}",
                write(limit),
            )
            return
        if expr.is_rational_function(letter) and at.is_infinite:
            require(bottom.has(letter))
            power = letter ** sympy.degree(bottom, letter)
            yield same(
                f"divide the top and the bottom by {write(power)}",
                f"分子、分母同除以{write(power)}",
                over(*(write(expanded(part / power)) for part in (top, bottom))),
            )
            yield Line(f"each term over a power of {letter} tends to 0", f"分母含{letter}的各项都趋于0", write(limit))
            return
        if expr.is_rational_function(letter) and (common := sympy.gcd(top, bottom)).has(letter):
            yield same(
                "factor the top and the bottom",
                "把分子、分母分解因式",
                over(write(sympy.factor(top)), write(sympy.factor(bottom))),
            )
            yield same(f"cancel {write(common)}", f"约去{write(common)}", write(cancelled := sympy.factor(expr)))
            expr = cancelled
            continue
        ends = [limit_of(part, letter, at, 1) if part.has(letter) else part for part in (top, bottom)]
        if ends[0].is_finite and ends[0] != 0 and (ends[1] == 0 or ends[1].is_infinite):
            require(limit.is_infinite if ends[1] == 0 else limit == 0)
            tends = [write(each) for each in ends]
            yield Line(
                f"the top tends to {tends[0]}, and the bottom to {tends[1]}",
                f"分子趋于{tends[0]}，分母趋于{tends[1]}",
                write(limit),
            )
            return
        require(ends == [0, 0] or all(each.is_infinite for each in ends))
        form, slopes = "0/0" if ends[0] == 0 else "∞/∞", [part.diff(letter) for part in (top, bottom)]
        require(limit_of(expr := slopes[0] / slopes[1], letter, at, 1) == limit)
        yield same(
            f"it is of the form {form}, so use l'Hôpital's rule",
            f"这是{form}型，用洛必达法则",
            over(*map(write, slopes)),
        )
    raise Declined


@working("limit")
def _approaching(result: Term, graph: Graph, place: Term) -> list[Line]:
    require(len(graph.letters) == 1 and place.expr.is_number and not graph.expr.has(sympy.Abs, sympy.Piecewise))
    return list(_lines(graph.expr, variable_of(graph), place.expr, result.expr))


@working("evaluate", "simplify")
def _in_signs(result: Value, formula: Value) -> list[Line]:
    require(formula.tree and formula.tree.content == r"\lim" and isinstance(result, Term))
    assert formula.tree
    (letter, place), body = formula.tree.children[0].children, formula.tree.children[-1]
    require(letter.attribute == "variable" and not (place.content == "^" and place.children[1].content in "+-"))
    graph = Function("f", Symbol(letter.content), reader().scalar(body, {}))
    return _approaching(result, graph, Term(reader().scalar(place, {})))  # type: ignore[arg-type]
