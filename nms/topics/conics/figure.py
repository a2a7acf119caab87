"""Draws a figure as one would by hand, so that few unknowns and few equations are left.

A point that lies on two drawn curves is their intersection, and a line through two drawn points is their join. When
nothing more can be drawn, the thing with the least freedom gets unknowns: a place along its curve, say, or an angle.
"""

from collections.abc import Hashable
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from nms.programs.refusals import Declined, require
from nms.topics.conics.laws import overlap, steepness
from nms.topics.conics.marks import Trial
from nms.topics.conics.premises import Premises
from nms.topics.conics.scalars import Scalar, Tape, Traced, cos, exp, sin, sinh
from nms.topics.conics.scene import Scene, sort_of
from nms.topics.conics.shapes import Central, Implicit, Line, Parabola, Vec, common_point
from nms.topics.conics.trees import Tree, subtrees, unknowns_in

MAX_UNKNOWNS = 10
ROUNDING = 1e-9
APART = "apart"  # The sign of a condition that two points differ, where their meeting would be no limit of the figure.
NO_FIGURE = "no figure fits all that is given"

_SORTS = {"letter": Scalar, "point": Vec, "line": Line}


class Figure(Scene):
    def __init__(self, premises: Premises) -> None:
        super().__init__()
        self.tape = Tape()
        self.unknowns: list[Traced] = []
        self.choices: dict[Hashable, Traced] = {}
        self.equations: list[Scalar] = []
        self.conditions: list[tuple[Scalar, str]] = []
        self.unit: Scalar = np.float64(1)  # A length that is typical of the figure.
        self._loose: list[Tree] = []  # Points that lie on something, rather than being something.
        self._crossed: set[tuple[Any, Any]] = set()
        self._positive = premises.positive_letters()
        self._draw(premises)

    def number(self, value: int | Fraction | str) -> Scalar:
        return np.float64(np.pi if value == "pi" else value)

    def unknown(self, leaf: Tree) -> Any:
        raise Declined

    def choice(self, *key: Hashable) -> Scalar:
        if key not in self.choices:
            self.choices[key] = self.tape.unknown()
        return self.choices[key]

    def demand(self, value: Scalar, sign: str, reason: str = "") -> None:
        if not isinstance(value, Traced):
            holds = {"=": abs(value) < ROUNDING, ">=": value > -ROUNDING, "!=": abs(value) > ROUNDING}
            require(holds.get(sign, value > ROUNDING), Declined, reason or NO_FIGURE)
        elif sign == "=":
            self.equations.append(value)
        elif (value, sign) not in self.conditions:
            self.conditions.append((value, sign))

    def _draw(self, premises: Premises) -> None:
        conics = self._conics(premises)
        central = [tree for tree, sort in conics if sort is Central]
        if central:
            premises.add_usual_letters(central[0])
        self.pending = [fact for fact in premises.facts if fact[0] not in ("least", "greatest")]
        undrawn = list(unknowns_in(("all", *(tree for tree, _ in conics), *premises.facts, premises.goal)))
        while undrawn:
            if conics and self._is_drawn(conics[0][0]):
                main = self.value(conics[0][0])
                self.unit, conics = main.a if isinstance(main, Central) else 2 * abs(main.reach), []
            if (leaf := next(filter(self._construct, undrawn), None)) is None:
                leaf = min(undrawn, key=lambda each: self._freedom(each, premises))
                self.values[leaf] = self._free(leaf)
            require(sort_of(self.values[leaf]) is _SORTS[leaf[0]])
            undrawn.remove(leaf)
        for fact in self.pending:
            self.value(fact)
        self._keep_apart(premises)

    @staticmethod
    def _conics(premises: Premises) -> list[tuple[Tree, type]]:
        """All but circles, as a trial with any values of the letters shows them."""
        shapes = [(tree, Trial().value(tree)) for tree in premises.curves]
        return [
            (tree, type(shape))
            for tree, shape in shapes
            if isinstance(shape, Parabola) or (isinstance(shape, Central) and not shape.is_circle)
        ]

    def _is_drawn(self, tree: Tree) -> bool:
        return all(leaf in self.values for leaf in unknowns_in(tree))

    def _about(self, tree: Tree, *heads: str, drawn: bool = True) -> list[tuple[Tree, Tree]]:
        """The pending facts that relate a tree to another, each with that other."""
        found = []
        for fact in self.pending:
            if fact[0] in heads and tree in fact[1:]:
                found.append((fact, fact[2] if fact[1] == tree else fact[1]))
            elif fact[0] == "on" and "on" in heads and fact[2][0] == "line_through" and tree in fact[2][1:]:
                found.append((fact, ("line_through", fact[1], *(end for end in fact[2][1:] if end != tree))))
        return [(fact, other) for fact, other in found if not drawn or self._is_drawn(other)]

    def _take(self, found: tuple[Tree, Tree]) -> Any:
        self.pending.remove(found[0])
        return self.value(found[1])

    def _loci(self, point: Tree) -> list[tuple[Tree, Tree]]:
        """Lines first."""
        loci = [each for each in self._about(point, "on") if not isinstance(self.value(each[1]), Implicit)]
        return sorted(loci, key=lambda each: not isinstance(self.value(each[1]), Line))

    def _construct(self, leaf: Tree) -> bool:
        if same := self._about(leaf, "same"):
            self.values[leaf] = self._take(same[0])
        elif leaf[0] == "point" and len(loci := self._loci(leaf)) > 1 and isinstance(self.value(loci[0][1]), Line):
            self.values[leaf] = self._cross(self._take(loci[0]), self._take(loci[-1]))
            self._loose.append(leaf)
        elif leaf[0] == "line" and (points := self._about(leaf, "on")):
            if (direction := self._direction(leaf)) is not None:
                self.values[leaf] = Line(self._take(points[0]), direction)
            elif len(points) > 1:
                start = self._take(points[0])
                self.values[leaf] = Line(start, self._take(points[1]) - start)
        return leaf in self.values

    def _cross(self, line: Line, other: Any) -> Vec:
        if isinstance(other, Line):
            self.demand(line.direction.cross(other.direction) / abs(line.direction) / abs(other.direction), "!=")
            return line.crossing(other)
        side = self.choice(line, other)
        self.demand(overlap(line, other), ">" if (line, other) in self._crossed else ">=")
        if (line, other) in self._crossed:
            self.demand(steepness(line, other), "!=")
            side = -side
        self._crossed.add((line, other))
        return common_point(line, other, side)

    def _direction(self, line: Tree) -> Vec | None:
        for found in self._about(line, "are_perpendicular", "are_parallel"):
            other = self._take(found)
            direction = other.direction if isinstance(other, Line) else other
            require(isinstance(direction, Vec))
            return Vec(direction.x, direction.y) if found[0][0] == "are_parallel" else direction.turned
        for measure in ("slope", "inclination"):
            for found in self._about((measure, line), "same"):
                require(sort_of(amount := self._take(found)) is Scalar)
                return Vec(self.number(1), amount) if measure == "slope" else Vec(cos(amount), sin(amount))
        return None

    def _freedom(self, leaf: Tree, premises: Premises) -> tuple[bool, int]:
        """Last come things that a fact will define, once something else is drawn."""
        is_defined = any(leaf not in unknowns_in(other) for _, other in self._about(leaf, "same", drawn=False))
        if leaf[0] == "letter":
            return is_defined and leaf not in premises.parameters, 0
        return is_defined, 1 if (self._loci(leaf) if leaf[0] == "point" else self._about(leaf, "on")) else 2

    def _new(self) -> Traced:
        require(len(self.unknowns) < MAX_UNKNOWNS)
        self.unknowns.append(self.tape.unknown())
        return self.unknowns[-1]

    def _free(self, leaf: Tree) -> Any:
        if leaf[0] == "letter":
            return exp(self._new()) if leaf in self._positive else sinh(self._new())
        if leaf[0] == "line":
            if (direction := self._direction(leaf)) is None:
                angle = self._new()
                direction = Vec(cos(angle), sin(angle))
            points = self._about(leaf, "on")
            offset = (
                self._take(points[0]) if points else direction.turned * (sinh(self._new()) * self.unit / abs(direction))
            )
            return Line(offset, direction)
        self._loose.append(leaf)
        if not (loci := self._loci(leaf)):
            return Vec(sinh(self._new()), sinh(self._new())) * self.unit
        curve = self._take(loci[0])
        if isinstance(curve, Line):
            return curve.at(sinh(self._new()) * self.unit / abs(curve.direction))
        if isinstance(curve, Central):
            return curve.point(self._new(), 1 if curve.is_circle else self.choice("branch", leaf))
        require(isinstance(curve, Parabola))
        return curve.point(self._new())

    def _keep_apart(self, premises: Premises) -> None:
        """Points with different names differ. Two on one line cannot even meet in the limit, or it would be lost."""
        trees = list(dict.fromkeys(subtrees(("all", premises.goal, *premises.facts))))
        lines = {tree: set(tree[1:]) for tree in trees if tree[0] == "line_through"}
        for fact in premises.facts:
            if fact[0] == "on" and isinstance(self.value(fact[2]), Line):
                lines.setdefault(fact[2], set()).add(fact[1])
        for first, second in combinations([tree for tree in trees if tree[0] in ("point", "origin")], 2):
            if first in self._loose or second in self._loose:
                gap = abs(self.value(first) - self.value(second)) / self.unit
                if isinstance(gap, Traced):
                    self.demand(gap, ">" if any({first, second} <= each for each in lines.values()) else APART)
        for first, second in combinations([self.value(tree) for tree in trees if tree[0] == "line"], 2):
            turn = first.direction.cross(second.direction) / abs(second.direction)
            self.demand((abs(turn) + abs(first.level(second.start)) / self.unit) / abs(first.direction), APART)
