"""Turns the programs that give a problem's key into what the planner learns from.

A program may give the key by luck. So each gets a credit, and "decline" gets the chance of hitting that key blindly.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from nms.data.tables import rows_of
from nms.planner.batches import Lesson
from nms.programs.cues import cues_in
from nms.programs.grammar import Grammar
from nms.programs.program import DECLINE, Found, parse_program, walk, write_program
from nms.reading.question import read_question
from nms.tex.answers import answer_tokens

if TYPE_CHECKING:
    from nms.planner.model import PlannerWithoutGraph

EXAMPLE = "example"  # The part of the operations' worked examples.
MOST_PROGRAMS = 4
CORROBORATED = 3
CONVINCING = 0.3  # A problem is tried again unless some program has this much credit.
LUCK = 2.0  # Times the key's share of all keys.
# What lowers the log of a program's credit. The first two mark it as lucky, and the others only rank it.
UNUSED_GIVEN, UNSUPPORTED_STEP = 0.8, 1.5
UNCUED, CUED, SYMBOL, OTHER_FORM = 1.0, -1.0, 0.5, 2.0

SCHEMA = pa.schema(
    [(name, pa.string()) for name in ("text", "answer", "part", "annotation")]
    + [("programs", pa.list_(pa.string())), ("credits", pa.list_(pa.float64()))]
    + [("used", pa.list_(pa.int32())), ("is_true", pa.bool_())]
)

_NUMERAL = re.compile(r"\d+")


def credited(problem: dict[str, Any], found: Iterable[Found], grammar: Grammar) -> dict[str, Any]:
    """A row of SCHEMA, with the best of the programs."""
    question, key, annotation = read_question(problem["text"]), problem["answer"], problem["annotation"] or ""
    cued = {cue.operation for cue in cues_in(question, grammar.cues)}
    mentioned = set(_NUMERAL.findall(annotation + problem["text"])) if annotation.startswith("solution: ") else None
    needed = {index for index, given in enumerate(question.givens) if given.kind not in ("name", "list")}

    def penalties(each: Found) -> tuple[float, float]:
        result, symbols = each.result, list(walk(each.result.program))
        names = {name for name in symbols if isinstance(name, str) and grammar.cues[name]}
        rank = UNCUED * len(names - cued) + CUED * len(names & cued) + SYMBOL * len(symbols)
        rank += OTHER_FORM * bool(key) * (answer_tokens(result.answer) != answer_tokens(key))
        luck = UNUSED_GIVEN * len(needed - set(result.used))
        if mentioned is not None:  # A sound program's working occurs in the worked solution.
            values = (set(_NUMERAL.findall(step.rpartition(": ")[2])) for step in result.steps[:-1])
            luck += UNSUPPORTED_STEP * sum(2 * len(value - mentioned) > len(value) for value in values)
        return rank + luck, 0.0 if each.is_true else luck

    usable = {
        each.result.program: (*penalties(each), each)
        for each in found
        if each.result.status != "bug" and grammar.allows(each.result.program, question)
    }
    ranked = sorted(usable.values(), key=lambda entry: entry[0])[:MOST_PROGRAMS]
    row = {name: problem[name] for name in ("text", "answer", "part", "annotation")}
    if not ranked:
        return row | {"programs": [], "credits": [], "used": None, "is_true": annotation == "sketch: decline"}
    least, luck, best = ranked[0]
    ranked = [entry for entry in ranked if entry[0] < least + 3]
    return row | {
        "answer": key or best.result.answer,
        "programs": [write_program(each.result.program) for *_, each in ranked],
        "credits": [round(math.exp(least - penalty - min(luck, 6)), 6) for penalty, *_ in ranked],
        "used": best.result.used or sorted({each for each in walk(best.result.program) if isinstance(each, int)}),
        "is_true": best.is_true,
    }


def explored(planner: "PlannerWithoutGraph", rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Runs the planner's whole beam on the rows that lack a good program, and gives them what yields their key."""
    from nms.grading.marking import is_right  # SymPy loads slowly, and solving needs no grader.

    unsolved = [row for row in rows if not row["is_true"] and max(row["credits"], default=0) < CONVINCING]
    trials = planner.trials([read_question(row["text"]) for row in unsolved], enough=0)
    for row, trial in zip(unsolved, trials, strict=True):
        right = (each for each in trial.results if each.answer and is_right(row["answer"], each.answer, row["text"]))
        found = credited(row, map(Found, right), planner.grammar)
        if max(found["credits"], default=0) > max(row["credits"], default=0):
            row.update(found)
    return rows


def corroborated(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Takes a program for true if it uses every given and yields several different keys.

    A trained planner that gives it no chance would otherwise put every hit down to luck, and never learn it.
    """
    sound = [row for row in rows if row["part"] == "train" and row["credits"][:1] == [1.0]]
    keys = Counter(program for program, _ in {(row["programs"][0], row["answer"]) for row in sound})
    for row in sound:
        row["is_true"] |= keys[row["programs"][0]] >= CORROBORATED
    return rows


def within(grammar: Grammar, row: dict[str, Any]) -> dict[str, Any]:
    """A row with only the programs that a stored model can write."""
    question, pairs = read_question(row["text"]), zip(row["programs"], row["credits"], strict=True)
    kept = {program: credit for program, credit in pairs if grammar.allows(parse_program(program), question)}
    return row | {"programs": list(kept), "credits": list(kept.values()), "used": row["used"] if kept else None}


def lessons_in(table: pa.Table, parts: Sequence[str]) -> list[Lesson]:
    """A question in several parts teaches nothing, since its key is not cut into parts."""
    rows = [row for row in rows_of(table) if row["part"] in parts]
    keys = Counter(row["answer"] for row in rows)
    lessons = []
    for row in rows:
        question, programs, credits = (
            read_question(row["text"]),
            list(map(parse_program, row["programs"])),
            row["credits"],
        )
        if not programs:
            programs, credits = [DECLINE], [1.0]
        elif not row["is_true"]:
            programs, credits = [*programs, DECLINE], [*credits, min(LUCK * keys[row["answer"]] / len(rows), 0.1)]
        if not question.parts:
            lessons.append(Lesson(question, row["answer"], programs, credits, row["used"]))
    return lessons
