"""Sequences given by their first terms, by a general term, or by relations between terms."""

from dataclasses import dataclass
from itertools import pairwise

import sympy
from sympy import Expr, Integer, S, Symbol

from nms.programs.claims import Equation, Inequality, Relation, System
from nms.programs.givens.calls import apply
from nms.programs.givens.givens import Givens
from nms.programs.givens.relations import read_relations
from nms.programs.givens.scope import Scope
from nms.programs.givens.terms import Reader
from nms.programs.givens.unknowns import unknown, unknown_calls
from nms.programs.methods.bounded import substitute, whole
from nms.programs.methods.exact import tidy
from nms.programs.methods.graphs import Graph
from nms.programs.methods.polynomials import variable_of
from nms.programs.methods.precise import in_order
from nms.programs.methods.progressions import INDEX, general_term, infinite_sum, position_of, term_at
from nms.programs.methods.roots import real_roots
from nms.programs.methods.samples import agree
from nms.programs.methods.systems import values_of
from nms.programs.refusals import MissingData, TooLarge, only, require, sympy_may_refuse
from nms.programs.registry import EXACT, operation
from nms.programs.values import (
    Expression,
    Formula,
    Numbers,
    Several,
    Term,
    Value,
    Variable,
    Written,
    in_words,
    letters_of,
)
from nms.programs.writing import write
from nms.reading.question import Question
from nms.reading.statements import is_statement

N = Symbol("n")
_FIRST, _STEP = Symbol("_a"), Symbol("_d")
_USUAL = {Symbol("a"): _FIRST, **dict.fromkeys(sympy.symbols("d q r"), _STEP)}
ARITHMETIC, GEOMETRIC = r"arithmetic|common difference|a\.?p\b|等差|公差", r"geometric|common ratio|g\.?p\b|等比|公比"


@dataclass(frozen=True)
class Progression(Value):
    """A sequence by its term at `INDEX`, which counts from 0. Each row is one choice of values for the unknowns."""

    term: Expr
    unknowns: tuple[Symbol, ...] = ()
    rows: tuple[tuple[Expr, ...], ...] = ((),)

    @property
    def cases(self) -> list[tuple[Expr, dict[Symbol, Expr]]]:
        choices = [dict(zip(self.unknowns, row, strict=True)) for row in self.rows]
        return [(substitute(self.term, values), values) for values in choices]

    @property
    def parts(self) -> tuple[Expr, ...]:
        return tuple(dict.fromkeys(term_at(term, N - 1) for term, _ in self.cases))

    def can_answer(self) -> bool:
        return not {_FIRST, _STEP} & set(self.letters) and super().can_answer()


def _total(term: Expr, count: Expr) -> Expr:
    if count is sympy.oo:
        return infinite_sum(term, 0)
    if count.is_number and whole(count, 0) <= (12 if term.is_polynomial(INDEX) else 300):
        return sympy.Add(*(term_at(term, Integer(index)) for index in range(count)))
    with sympy_may_refuse():
        total = sympy.summation(term, (INDEX, 0, N - 1))
    total = total.replace(sympy.Piecewise, lambda *branches: branches[-1][0])  # A ratio in letters is not 1.
    require(not total.has(sympy.Function, sympy.Sum) and agree(_total(term, Integer(5)), substitute(total, {N: S(5)})))
    return substitute(total, {N: count})


def _meaning(expr: Expr, term: Expr) -> Expr:
    """By convention a small letter with an index is a term, and a capital a sum of terms."""
    calls = unknown_calls(expr)
    require(all(call.head.endswith("_") for call in calls.values()))
    require(len({call.head for call in calls.values() if call.head.islower()}) <= 1)
    values = {name: _total(term, at) if head.isupper() else term_at(term, at - 1) for name, (head, at) in calls.items()}
    return substitute(expr, values)


def _facts(source: Numbers | System) -> list[Relation]:
    if isinstance(source, Numbers):
        require(len(source.items) > 1 and not unknown_calls(*source.items))
        return [Equation(unknown("a_", Integer(place)), item) for place, item in enumerate(source.items[:12], 1)]
    facts = [each.with_sides(lambda side: side.xreplace(_USUAL)) for each in source.relations]
    require(all(unknown_calls(each.expr) or {_FIRST, _STEP, N} & set(each.letters) for each in facts))
    return facts


def fits(result: Progression, source: Numbers | System) -> bool:
    sides = [fact.parts for fact in _facts(source) if fact.sign == "="]
    pairs = (
        [substitute(_meaning(side, term), values) for side in pair] for term, values in result.cases for pair in sides
    )
    return all(agree(*pair) for pair in pairs)


def _fitted(term: Expr, source: Numbers | System, *bounds: Relation) -> Progression:
    facts = [fact.with_sides(lambda side: _meaning(side, term)) for fact in _facts(source)]
    require(all(fact.letters and type(fact) in (Equation, Inequality) for fact in facts))
    others = tuple(each for each in letters_of(*(fact.expr for fact in facts)) if each not in (_FIRST, _STEP))
    require(rows := values_of((_FIRST, _STEP, *others), (*facts, *bounds), False, others))
    return Progression(term, (_FIRST, _STEP, *others), tuple(rows))


@operation("the arithmetic sequence with {0}", cues=ARITHMETIC, check=fits)
def arithmetic(source: Numbers | System) -> Progression:
    return _fitted(_FIRST + _STEP * INDEX, source)


@operation("the geometric sequence with {0}", cues=GEOMETRIC, check=fits)
def geometric(source: Numbers | System) -> Progression:
    bounds = [Inequality(each, S.Zero, r"\ne") for each in (_FIRST, _STEP)]
    places = [call.argument for call in unknown_calls(*source.parts).values()]
    require(not any(place.is_Integer and place > 40 for place in places), TooLarge)
    if sympy.oo in places:
        bounds.append(Inequality(_STEP**2, S.One, "<"))
    return _fitted(_FIRST * _STEP**INDEX, source, *bounds)


def _laws(source: Numbers | System) -> list[Relation]:
    """The reader turns a recurrence into its first terms, and keeps the formula."""
    if isinstance(source, System):
        return list(source.relations)
    return read_relations(Reader(Scope()), source.tree, {}) if source.tree and is_statement(source.tree) else []


def _obeys(result: Progression, source: Numbers | System) -> bool | None:
    """A pattern is proved only by a recurrence, by induction."""
    sides = [[_meaning(side, result.term) for side in law.parts] for law in _laws(source)]
    return all(agree(*pair) for pair in sides) if sides else None


@operation(
    "the simplest sequence with {0}", cues="sequence|pattern|series|next|terms?\\b|recur|数列|规律|通项", check=_obeys
)
def sequence(source: Numbers | System) -> Progression:
    if isinstance(source, Numbers):
        require(len(source.items) >= 3 and not unknown_calls(*source.items))
        return Progression(general_term(source.items[:12]))
    require(len(source.relations) == 2 and all(type(each) is Equation for each in source.relations))
    start, law = sorted(source.relations, key=lambda each: len(each.letters))
    require(start.left in unknown_calls(start.left) and unknown_calls(start.left)[start.left].argument == 1)
    require(len(calls := unknown_calls(law.expr)) == len(law.letters) == 2 and start.right.is_number)
    earlier, later = sorted(calls, key=lambda letter: calls[letter].argument.as_coeff_Add()[0])
    terms = [start.right]
    for _ in range(5):
        terms.append(only(real_roots(substitute(law.expr, {earlier: terms[-1]}), later)))
    return Progression(general_term(terms))


@operation("the arithmetic or geometric sequence {0}", cues="sequence|series|terms?\\b|数列|通项", check=fits)
def progression(source: Numbers) -> Progression:
    """By the convention of textbooks, four terms that fit one of those kinds settle it."""
    require(len(source.items) >= 4)
    is_arithmetic = len({tidy(after - before) for before, after in pairwise(source.items)}) == 1
    return arithmetic(source) if is_arithmetic else geometric(source)


@operation("the sequence {0}", cues="sequence|series|terms?\\b|数列|项", check=EXACT, quiet=True)
def from_general_term(formula: Graph) -> Progression:
    require(not unknown_calls(formula.expr) and not formula.expr.is_Symbol)
    return Progression(substitute(formula.expr, {variable_of(formula): INDEX + 1}))


def _starts_right(result: Progression, sums: Graph) -> bool | None:
    return agree(substitute(sums.expr, {variable_of(sums): Integer(3)}), _total(result.term, Integer(3)))


@operation("the terms whose partial sums are {0}", cues=r"partial sums|first \$ terms|项的?和", check=_starts_right)
def from_partial_sums(sums: Graph) -> Progression:
    require(not unknown_calls(sums.expr))
    later, earlier = (substitute(sums.expr, {variable_of(sums): INDEX + shift}) for shift in (1, 0))
    return Progression(tidy(later - earlier))


def _asked(sequence: Progression, expr: Expr) -> Expr | list[Expr]:
    values = in_order(tidy(substitute(_meaning(expr, term), known)) for term, known in sequence.cases)
    require(not any(each.has(_FIRST, _STEP) for each in values), MissingData, "the facts leave the sequence open")
    return values if len(values) > 1 else values[0]


@operation("{1} in {0}", cues="sequence|progression|series|数列", check=EXACT)
def in_sequence(sequence: Progression, target: Expression | Formula) -> Expr | list[Expr]:
    r"""The name `\{a_k\}` stands for its general term."""
    require(isinstance(target, Expression) or target.given.tree.content == r"\{\}")
    expr = (
        target.expr if isinstance(target, Expression) else Reader(Scope()).scalar(only(target.given.tree.children), {})
    )
    expr = expr.xreplace({name: own for name, own in _USUAL.items() if name not in sequence.unknowns})
    require(all(each in sequence.unknowns or each in unknown_calls(each) for each in expr.free_symbols))
    return _asked(sequence, expr)


@operation("term {1} of {0}", cues="term\\b|项", check=EXACT)
def nth_term(sequence: Progression, place: int) -> Expr | list[Expr]:
    require(place > 0)
    return _asked(sequence, unknown("a_", Integer(place)))


@operation("the sum of the first {1} terms of {0}", cues="sum|total|add|和", check=EXACT)
def partial_sum(sequence: Progression, count: int | Variable) -> Expr | list[Expr]:
    require(isinstance(count, int) or len(count.expr.name) == 1)
    return _asked(sequence, unknown("S_", Integer(count) if isinstance(count, int) else count.expr))


@operation("the sum of all the terms of {0}", cues="infinit|series|converge|无穷|所有项", check=EXACT)
def series_sum(sequence: Progression) -> Expr | list[Expr]:
    return _asked(sequence, unknown("S_", sympy.oo))


@operation("the common difference or ratio of {0}", cues="common (?:diff|ratio)|公[差比]", check=EXACT)
def common_step(sequence: Progression) -> Expr | list[Expr]:
    first, second = (unknown("a_", Integer(place)) for place in (1, 2))
    is_linear = not sequence.term.diff(INDEX).has(INDEX)
    require(is_linear or not tidy(sequence.term.diff(INDEX) / sequence.term).has(INDEX))
    return _asked(sequence, second - first if is_linear else second / first)


@operation(
    "the place of {1} in {0}",
    cues=r"which term|what term|(?:many|number of) terms|position|th term|第几项|项数|多少项",
    check=lambda place, sequence, value: agree(value.expr, nth_term(sequence, int(place.expr))),
)
def place_in_sequence(sequence: Progression, value: Term) -> int:
    return position_of(only(sequence.cases)[0], value.expr) + 1


@operation("the first {1} terms of {0}", cues=r"first (?:\w+ |\$ )?terms|前.{1,2}项", check=EXACT)
def first_terms(sequence: Progression | Formula, count: int, *, question: Question) -> list[Expr]:
    """A formula is a definition, perhaps by recursion, which the question's first values start."""
    require(1 < count <= 12)
    if isinstance(sequence, Progression):
        terms = [tidy(term_at(only(sequence.cases)[0], Integer(index))) for index in range(count)]
    else:
        reader = Givens(question).reader
        head = only(head for head, rule in reader.scope.rules.items() if question.givens[rule.source] == sequence.given)
        terms = [tidy(apply(reader, head, (Integer(index),))) for index in range(1, count + 1)]
    require(not letters_of(*terms) or not unknown_calls(*terms), MissingData, "the facts leave the sequence open")
    require(not any(term.has(_FIRST, _STEP) for term in terms), MissingData, "the facts leave the sequence open")
    return terms


@operation("a recursive formula for {0}", cues="recursive formula|recurrence|递推", check=EXACT)
def recursive_formula(sequence: Progression) -> Written:
    first, step = nth_term(sequence, 1), common_step(sequence)
    require(isinstance(first, Expr) and isinstance(step, Expr))
    earlier = Symbol("a_{n-1}")
    rule = step * earlier if sequence.term.diff(INDEX).has(INDEX) else earlier + step
    return Written(f"a_{{1}}={write(first)}, a_{{n}}={write(rule)}")


@operation(
    "the kind of sequence that {0} is",
    cues="(?:is|are) (?:arithmetic|geometric)|arithmetic,? (?:or )?geom",
    check=EXACT,
)
def kind_of_sequence(terms: Numbers) -> Several | Written:
    require(len(terms.items) >= 3 and not terms.letters)
    if len(steps := {tidy(after - before) for before, after in pairwise(terms.items)}) == 1:
        return Several.of(in_words("arithmetic"), Equation(Symbol("d"), steps.pop()))
    if all(terms.items) and len(ratios := {tidy(after / before) for before, after in pairwise(terms.items)}) == 1:
        return Several.of(in_words("geometric"), Equation(Symbol("r"), ratios.pop()))
    return in_words("neither")
