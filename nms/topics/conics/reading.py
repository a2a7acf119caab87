"""A problem's formulas and quantities, read as geometry. Its words are never read."""

import operator
import re
from collections.abc import Iterator
from typing import Any

from nms.reading.expressions import UnreadableError, is_name, spelling
from nms.reading.quantities import locate_quantities
from nms.tex.limits import fault_in_text
from nms.tex.node import Node, branch
from nms.tex.segments import segment
from nms.tex.tree import parse_formula
from nms.tex.writer import to_tex
from nms.topics.conics import plane
from nms.topics.conics.conic import Conic
from nms.topics.conics.equations import Equation, Polynomial, multiplied, read_difference, read_equation
from nms.topics.conics.formulas import (
    Formula,
    applied,
    constant_of,
    of_triangle,
    point_name,
    read_formula,
    read_misfit,
)
from nms.topics.conics.givens import Amount, Given, Givens, Mention, Place, Relation

MAX_NODES = 120  # In one formula.

_GREATER, _LESS = (">", r"\ge"), ("<", r"\le")
_LENGTHS = frozenset("abcp")
_USUAL_NAMES = ("2a", "2b", "2c")  # Of the axes and the focal length. They seldom state anything.
_NEEDLESS = re.compile(r"(?<![|}]) \\cdot (?![\d-])|(?<=}) \\cdot (?=[a-zA-Z])|(\\[a-zA-Z]+ )(?=[a-zA-Z])| ")


def read_geometry(text: str) -> Givens:
    reader = _Reader()
    pieces = [] if fault_in_text(text) else segment(text)
    last = max((index for index, piece in enumerate(pieces) if piece.is_formula), default=0)
    for index, piece in enumerate(pieces):
        if piece.is_formula:
            reader.read(piece.text, (index, 0), is_last=index == last)
            continue
        for number in locate_quantities(piece.text):
            sign = "°" if piece.text[number.end :].lstrip().startswith("°") else ""
            reader.read(f"{number.value}{sign}", (index, number.start), is_last=False)
    for given in reader.givens.items:
        given.names |= {point for letter, point in reader.owners.items() if letter in given.names}
    return reader.givens


class _Reader:
    def __init__(self) -> None:
        self.givens = Givens()
        self.owners: dict[str, str] = {}  # The point that each named coordinate belongs to.
        self.place: Place = (0, 0)

    def read(self, tex: str, place: Place, *, is_last: bool) -> None:
        """Take whatever is readable from one formula."""
        self.place, tree = place, parse_formula(tex)
        if sum(1 for _ in tree.walk()) > MAX_NODES:
            return
        for part in _parts(tree):
            try:
                self._read_part(part, is_last)
            except (UnreadableError, ArithmeticError, ValueError):
                self.givens.is_all_geometry &= bool(point_name(part))

    def _add(self, value: Any, node: Node, **details: Any) -> None:
        self.givens.items.append(Given(value, self.place, _compact(node), **details))

    def _read_part(self, node: Node, is_last: bool) -> None:
        letters = {part.content for part in node.walk() if part.attribute == "variable"}
        self.givens.names_the_plane |= node.content in ("x", "y") or bool(point_name(node) or _coordinates(node))
        if node.content in _GREATER + _LESS:
            self.givens.positives += _positives(node)
        elif _coordinates(node):
            self._read_point(node)
        elif node.content == "=" and any(part.content in ("x", "y") for part in _outside_names(node)):
            if not letters >= {"x", "y"} and node.children[0].content not in ("x", "y"):
                raise UnreadableError("An equation in x alone is one to solve, and no curve.")
            self._add(_curve(read_equation(node)), node)
        elif node.attribute == "relation":
            misfit = read_misfit(node)
            has_ratio = node.content == "=" and not misfit.is_vector
            ratio = read_formula(node._replace(content=r"\frac")) if has_ratio else None
            self._add(Relation(misfit, ratio), node, names=misfit.names)
        elif node.attribute == "run" and len(node.children) == 2 and node.children[1].content == "=":
            self._read_mention(node.children[0], weight=4)
        elif not letters:
            is_angle = any(part.content in ("°", r"\pi") for part in node.walk())
            if constant_of(node):
                self._add(Amount(read_formula(node), is_angle), node)
        elif letters <= _LENGTHS and not is_name(node):
            is_doubtful = is_last or _compact(node) in _USUAL_NAMES
            self._add(Amount(read_formula(node), False), node, weight=0.5 if is_doubtful else 3)
            if is_last:
                self._read_mention(node, weight=0.5)
        elif node.content == r"\cdot" and all(map(point_name, node.children)):
            self._read_mention(node, weight=0)  # It may only name a line.
        elif not is_name(node) or node.attribute == "shape" or (is_last and node.content not in ("x", "y", "l")):
            self._read_mention(node, weight=2)

    def _read_mention(self, node: Node, weight: float) -> None:
        if node.content == r"\triangle":
            readings = {"area": of_triangle(plane.area, node), "perimeter": of_triangle(plane.perimeter, node)}
        else:
            readings = {"value": read_formula(node)}
        formula, tex = next(iter(readings.values())), _compact(node)
        if not formula.is_vector:
            self.givens.items = [
                given for given in self.givens.items if given.tex != tex or not isinstance(given.value, Mention)
            ]
            self._add(Mention(readings, node.content == r"\angle"), node, weight=weight, names=formula.names)

    def _read_point(self, node: Node) -> None:
        name = point_name(node.children[0]) if node.attribute == "application" else None
        coordinates, locators = _coordinates(node), self.givens.locators
        # Of `(±3,0)`, one point says all: a conic with both is symmetric.
        coordinates = tuple(
            each.children[0] if each.content == r"\pm" and len(each.children) == 1 else each for each in coordinates
        )
        x, y = map(read_formula, coordinates)
        if not x.names | y.names:
            point = complex(*map(constant_of, coordinates))
            self._add(point, node, name=name or "")
            if name:
                locators[name] = lambda _: point
        elif x.names | y.names <= _LENGTHS and any(coordinate.content == "0" for coordinate in coordinates):
            if name:
                locators[name] = applied(complex, x, y).value
        else:
            name = name or "M"
            owner = Formula(operator.itemgetter(name), frozenset([name]))
            for part, formula, coordinate in zip(("real", "imag"), (x, y), coordinates, strict=True):
                located = applied(operator.attrgetter(part), owner)
                if is_name(coordinate):
                    locators[spelling(coordinate)] = located.value
                    self.owners[spelling(coordinate)] = name
                elif formula.names <= _LENGTHS:
                    misfit = applied(operator.sub, located, formula)
                    self._add(Relation(misfit), node, names=misfit.names)


def _compact(node: Node) -> str:
    """TeX without the spaces and the dots that a writer would leave out."""
    return _NEEDLESS.sub(lambda match: match[1] or "", to_tex(node))


def _parts(node: Node) -> Iterator[Node]:
    """A formula without its labels, cut at its commas, its conditions and each link of a chain of equations."""
    is_conditions = node.content == "()" and all(child.attribute == "relation" for child in node.children)
    if node.content == r"\colon":
        if node.children:
            yield from _parts(node.children[-1])
    elif node.attribute in ("list", "connective") or is_conditions:
        for child in node.children:
            yield from _parts(child)
    elif node.content == "=" and node.children and node.children[0].content == "=" and node.children[0].children:
        yield from _parts(node.children[0])
        yield branch("relation", "=", left=node.children[0].children[-1], right=node.children[-1])
    else:
        yield node


def _coordinates(node: Node) -> tuple[Node, ...]:
    pair = node.children[1:] if node.attribute == "application" else node.children if node.content == "()" else ()
    return pair if len(pair) == 2 else ()


def _curve(equation: Equation) -> plane.Line | Conic | Equation:
    if equation.letters:
        return equation
    return equation.line({}) if equation.is_linear else equation.conic({})


def _outside_names(node: Node) -> Iterator[Node]:
    yield node
    if not is_name(node):
        for child in node.children:
            yield from _outside_names(child)


def _positives(node: Node) -> list[Polynomial]:
    left, right = node.children
    earlier = _positives(left) if left.content in _GREATER + _LESS else []
    sides = (left.children[-1] if earlier else left, right)
    difference = read_difference(node._replace(children=sides if node.content in _GREATER else sides[::-1]))
    return [*earlier, multiplied(*difference)]
