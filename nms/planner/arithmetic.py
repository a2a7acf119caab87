"""A story's numbers, and what a program's arithmetic makes of them. It needs no worker."""

import operator
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from nms.programs.cues import wording_of
from nms.programs.program import Program, walk
from nms.reading.givens import Given
from nms.reading.measures import measure_of
from nms.reading.question import Question

ARITHMETIC = {"add": operator.add, "subtract": operator.sub, "multiply": operator.mul, "divide": operator.truediv}

_NUMERAL = re.compile(r"[0-9]{1,30}(?:\.[0-9]{1,30})?|\.[0-9]{1,30}")
_SAMENESS = re.compile(
    r"same|equ[ai]|each|both|itself|as many|as much|back|square|cub|isosceles|consecutive"
    r"|同|等|各|[正平立]方|往返|来回|连续"
)


def size_of(given: Given) -> Fraction:
    """A number's absolute value, or else 0."""
    numerals = _NUMERAL.findall(given.tex.replace(",", "")) if given.kind == "number" else []
    if not numerals or not all(parts := [*map(Fraction, numerals)]):
        return Fraction(0)
    is_fraction = len(parts) > 1 and re.search("/|frac", given.tex)
    size = sum(parts[:-2], parts[-2] / parts[-1]) if is_fraction else parts[0]
    return size / 100 if "%" in given.tex else size


def is_story(question: Question) -> bool:
    """Whether it gives only numbers, of which some count or measure something."""
    numbers = [given for given in question.givens if given.kind != "list"]
    return all(each.kind == "number" for each in numbers) and any(measure_of(each, question).noun for each in numbers)


def names_in(story: Question) -> set[str]:
    """Its capitalised words, in lower case. No lexicon can hold everybody's name, and none bears on the answer."""
    prose = " ".join(text for text, is_formula in story.pieces if not is_formula)
    return {name.lower() for name in re.findall(r"\b[A-Z][a-z]+(?:'s)?", prose)}


def stretches_one_number(program: Program, question: Question) -> bool:
    """Whether the only given serves twice, where nothing says that two things are equal: it stands in for another."""
    return (
        [given.kind for given in question.givens] in (["number"], ["point"])
        and sum(isinstance(each, int) for each in walk(program)) > 1
        and "together" not in walk(program)
        and not measure_of(question.givens[0], question).is_factor
        and not _SAMENESS.search(wording_of(question))
    )


class Oddities(NamedTuple):
    """People write problems whose working comes out even, so these mark a wrong program."""

    negative_steps: int = 0
    uneven_steps: int = 0
    repeats: int = 0  # Of givens.
    is_endless: bool = False  # The answer, as a decimal, though no given is a fraction.
    is_stated: bool = False  # The answer is one of the givens.


def oddities_of(program: Program, answer: str, question: Question) -> Oddities:
    sizes = [size_of(given) for given in question.givens]
    steps = [value for part in _parts(program) if part[0] in ARITHMETIC and (value := _value(part, sizes)) is not None]
    pointers = [each for each in walk(program) if isinstance(each, int)]
    has_fractions = any(re.search("/|frac", given.tex) for given in question.givens)
    are_whole = all(each.denominator == 1 for each in sizes if each > 1)
    return Oddities(
        sum(value < 0 for value in steps),
        sum(value > 2 and value.denominator > 1 for value in steps) if are_whole else 0,
        len(pointers) - len(set(pointers)),
        bool(re.search(r"/|frac|\.[0-9]{3}", answer)) and not has_fractions,
        any(given.tex == answer for given in question.givens),
    )


def _parts(program: Program) -> Iterator[tuple]:
    if not isinstance(program, int):
        yield program
        for argument in program[1:]:
            yield from _parts(argument)


def _value(program: Program, sizes: list[Fraction]) -> Fraction | None:
    """None unless it is arithmetic on numbers."""
    if isinstance(program, int):
        return sizes[program] or None
    if program[0] not in ARITHMETIC:
        return Fraction(program[0]) if program[0].isdigit() else None
    left, right = (_value(each, sizes) for each in program[1:])
    return ARITHMETIC[program[0]](left, right) if left is not None and right else None
