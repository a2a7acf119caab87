"""A story's equations, solved for amounts that can be."""

from nms.programs.claims import Solution, System
from nms.programs.methods.precise import in_order
from nms.programs.methods.systems import values_of
from nms.programs.refusals import MissingData, Undefined, only, require
from nms.programs.registry import operation
from nms.programs.values import Numbers, Value, Variable, letters_of
from nms.programs.working import Line, shown, worked_lines, working
from nms.reading.question import Question
from nms.topics.algebra.solving import facts_of, unknowns_of


def _satisfy(result: Numbers, system: System) -> bool:
    letters = unknowns_of(facts_of(system))
    rows = [(item,) for item in result.items] if len(letters) == 1 else [result.items]
    gaps = (fact.expr.subs(zip(letters, row, strict=True)) for row in rows for fact in system.relations)
    return all(gap.equals(0) for gap in gaps)


def every_solution(system: System) -> Solution:
    require(letters := unknowns_of(facts := facts_of(system)))
    rows = values_of(letters, facts)
    require(not letters_of(*(value for row in rows for value in row)), MissingData, "the story does not settle it")
    return Solution(letters, tuple(rows))


@operation("the amounts for which {0}", check=_satisfy, cost=None)
def amounts(system: System) -> Numbers:
    """Of several solutions, those that are positive. Two unknowns keep their order."""
    found = every_solution(system)
    possible = [row for row in found.rows if len(found.rows) == 1 or all(value.is_positive for value in row)]
    require(possible, Undefined, "no amounts fit the story")
    return Numbers(tuple(in_order(row[0] for row in possible)) if len(found.unknowns) == 1 else only(possible))


@working("amounts")
def _stating_and_solving(result: Numbers, system: System, question: Question) -> list[Line]:
    found = every_solution(system)
    is_single = len(found.unknowns) == 1
    solved = Numbers(tuple(in_order(found.parts))) if is_single else found
    stated = ", ".join(shown(fact.tree) if fact.tree else fact.tex() for fact in system.relations)
    opening = (
        ("let X be what is asked", "设所求的量为X") if is_single else ("let X and Y be the amounts", "设两个量为X、Y")
    )
    lines = worked_lines("solve", solved, (system,), question) or [Line("solve", "解得", solved.tex())]
    rest = [Line("only a positive amount fits the story", "舍去不合题意的解", result.tex())]
    return [Line(*opening, stated), *lines, *rest * (len(solved.parts) > len(result.parts))]


@working("find")
def _solving_for_one_of_two(result: Value, target: Value, system: System, question: Question) -> list[Line]:
    require(isinstance(target, Variable) and [each.name for each in system.letters] == ["X", "Y"])
    lines = _stating_and_solving(Numbers(only(every_solution(system).rows)), system, question)
    return [*lines, Line("this one is asked for", "所求的量", f"{target.tex()}={result.tex()}")]
