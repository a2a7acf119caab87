"""Scenes: quantities, the formulas that link them, and their wordings. `english.txt` describes the format."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nms.reading.equations.arithmetic import Number, Tree
from nms.reading.equations.infix import Equation, read_equation

_HERE = Path(__file__).parent
_RANGE = re.compile(r"(\d+)\.\.(\d+)(?:\*([\d.]+))?")
_LISTED = re.compile(r"[\d/%]+(?:,[\d/%]+)+")
IN_PASSING = "-"  # In place of a statement: it is stated within another sentence, as `<name>`.


@dataclass
class Quantity:
    choices: list[Number] = field(default_factory=list)
    formula: Tree | None = None
    rounding: str = ""
    statements: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)


class Puzzle(NamedTuple):
    """Quantities that only equations give."""

    unknowns: list[str]
    equations: list[Equation]
    questions: list[str]  # For all of them at once.


@dataclass
class Scene:
    name: str
    in_any_order: bool
    quantities: dict[str, Quantity] = field(default_factory=dict)  # In the order of their formulas.
    told: list[str] = field(default_factory=list)  # In the order of the story.
    puzzles: list[Puzzle] = field(default_factory=list)


class Pool(NamedTuple):
    slots: list[str]
    forms: list[str]
    items: list[list[str]]


def _lines(name: str) -> list[str]:
    text = re.sub(r"\n +", " ", (_HERE / name).read_text(encoding="utf-8"))
    return [line for line in text.splitlines() if line and not line.startswith("# ")]


@cache
def pools() -> list[Pool]:
    found = []
    for line in _lines("words.txt"):
        names, items = line.split(" = ")
        slots, _, forms = names.partition(" : ")
        found.append(Pool(slots.split(), forms.split(), [item.split("/") for item in items.split(" | ")]))
    return found


@cache
def scenes_in(file: str) -> list[Scene]:
    scenes: list[Scene] = []
    for line in _lines(file):
        head, *fields = (each.strip() for each in line.split(";"))
        wordings = [each.split(" | ") if each else [] for each in [*fields, "", "", ""][:3]]
        if head.startswith("=="):
            scenes.append(Scene(head.lstrip("=* "), head.startswith("==*")))
        elif ":" in head:
            unknowns, equations = head.split(": ")
            scenes[-1].puzzles.append(
                Puzzle(unknowns.split(", "), [*map(read_equation, equations.split("&"))], wordings[0])
            )
        else:
            name, _, definition = head.partition(" = ")
            own = scenes[-1].quantities.setdefault(name, _defined(definition) if definition else Quantity())
            own.statements, own.questions, own.hints = wordings
            scenes[-1].told = [*(each for each in scenes[-1].told if each != name), name]
    return scenes


def _defined(definition: str) -> Quantity:
    if found := _RANGE.fullmatch(definition):
        return Quantity([Number.of(each * Fraction(found[3] or 1)) for each in range(int(found[1]), int(found[2]) + 1)])
    if _LISTED.fullmatch(definition):
        written = definition.split(",")
        return Quantity([Number(Fraction(each.rstrip("%")) / (100 if "%" in each else 1), each) for each in written])
    rounding, formula = re.fullmatch(r"(?:(up|down) (?![-+*/]))?(.*)", definition).groups("")  # type: ignore[union-attr]
    return Quantity(formula=read_equation(formula).right, rounding=rounding)
