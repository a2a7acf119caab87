"""A teacher's working for an operation. Every line is read back from its TeX, and checked against the one before.

A topic registers a function of the result and the arguments. If it declines, or a line fails its check, the operation
keeps its plain step.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import sympy
from sympy import Expr

from nms.programs.givens.relations import read_relations
from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.methods.precise import Place, holds
from nms.programs.methods.samples import agree
from nms.programs.refusals import require
from nms.programs.work import attempt, remembered
from nms.programs.writing import write
from nms.reading.question import Question, is_chinese
from nms.reading.statements import conjuncts
from nms.tex.node import Node, branch
from nms.tex.tree import parse_formula
from nms.tex.writer import to_tex

MOST_LINES, WORK = 16, 20_000
OR = r"\text{ or }"

_F = TypeVar("_F", bound=Callable[..., Any])
_WORKINGS: defaultdict[str, list[Callable[..., Iterable["Line"]]]] = defaultdict(list)
_NEEDLESS = re.compile(r"(\\[a-zA-Z]+) +(?=[a-zA-Z])| +")
_BRACED_INDEX = re.compile(r"\[\{([0-9]+)\}\]")
_SILENT_PRODUCT = re.compile(r" \\cdot (?=[A-Za-z(]|\\(?:sqrt|pi|theta|sin|cos|tan|ln|log))")


class Line(NamedTuple):
    """A reason in English and in Chinese, and the mathematics after it."""

    english: str
    chinese: str
    tex: str


def working(*operations: str) -> Callable[[_F], _F]:
    def register(function: _F) -> _F:
        for name in operations:
            _WORKINGS[name].append(function)
        return function

    return register


def worked_lines(operation: str, result: Any, arguments: Sequence[Any], question: Question) -> list[Line]:
    """Those of the first working that applies, or none. A working may take the `question` as a keyword."""
    for function in _WORKINGS.get(operation, ()):
        with attempt(WORK):
            seen = {"question": question} if "question" in function.__annotations__ else {}
            require(0 < len(lines := list(function(result, *arguments, **seen))) <= MOST_LINES)
            return lines
    return []


def lines_for(operation: str, result: Any, arguments: Sequence[Any], question: Question) -> list[str]:
    lines = worked_lines(operation, result, arguments, question)
    return [f"{line.chinese if is_chinese(question) else line.english}: {line.tex}" for line in lines]


def shown(node: Node) -> str:
    """As a person writes it, without signs and spaces that nobody needs."""
    tex = _BRACED_INDEX.sub(r"[\1]", _SILENT_PRODUCT.sub(" ", to_tex(_with_clear_bases(node))))
    return _NEEDLESS.sub(lambda gap: f"{gap[1]} " if gap[1] else "", tex)


def _with_clear_bases(node: Node) -> Node:
    """Without brackets, the exponent of a fraction seems to be the numerator's."""
    clear = node._replace(children=tuple(map(_with_clear_bases, node.children)))
    is_base = node.role == "base" and node.attribute == "fraction"
    return branch("bracket", "()", element=clear)._replace(role="base") if is_base else clear


def added(terms: Iterable[Expr | str]) -> str:
    """In their order, and not collected."""
    texts = (term if isinstance(term, str) else write(term) for term in terms)
    return "".join(text if text.startswith("-") else f"+{text}" for text in texts).removeprefix("+") or "0"


def bracketed(expr: Expr) -> str:
    """As a factor after another."""
    return f"({write(expr)})" if expr.is_Add or expr.could_extract_minus_sign() else write(expr)


def reader() -> Reader:
    return Reader(Scope(constants={"e": sympy.E, "i": sympy.I}))


@remembered
def value_of_line(tex: str) -> Expr:
    return reader().scalar(parse_formula(tex), {})


def is_true_at(tex: str, place: Place) -> bool:
    return any(all(holds(each, place) for each in option) for option in _options(tex))


@remembered
def _options(tex: str) -> list[list[Any]]:
    statements = (conjuncts(parse_formula(option)) for option in tex.split(OR))
    return [[each for node in nodes for each in read_relations(reader(), node, {})] for nodes in statements]


def fresh(start: str, lines: Iterable[Line]) -> list[Line]:
    """Without those that only repeat the one before."""
    kept: list[Line] = []
    for line in lines:
        if line.tex != (kept[-1].tex if kept else start):
            kept.append(line)
    return kept


def equal_lines(start: str, lines: Iterable[Line]) -> list[Line]:
    """Lines that all have the value of the start."""
    kept, before = fresh(start, lines), value_of_line(start)
    for line in kept:
        require(agree(before, after := value_of_line(line.tex)))
        before = after
    return kept
