"""An operator tree as an evaluated SymPy expression, matrix or set, under a problem's definitions."""

import re
from typing import Any

import sympy
from sympy import Expr, Symbol

from nms.programs.claims import Inequality
from nms.programs.givens import calculus, calls, nesting, series, sets
from nms.programs.givens.context import Bound, Context, is_scalar
from nms.programs.givens.domain import domain_of_sign, impose
from nms.programs.givens.scope import Definition, Scope, variables_in
from nms.programs.givens.signs import apply_sign, in_base
from nms.programs.methods.bounded import power, whole
from nms.programs.refusals import Nonexistent, TooLarge, Undefined, require, sympy_may_refuse
from nms.reading.expressions import MAX_DIGITS, to_sympy
from nms.reading.statements import is_name, spelling
from nms.tex.node import Node
from nms.tex.writer import to_tex

MAX_NODES_READ = 60_000
MAX_ROWS = 6

_SPECIAL_FORMS = calculus.read_calculus, calls.read_call, series.read_series, nesting.read_nesting, sets.read_set
_CONSTANTS = {r"\pi": sympy.pi, r"\infty": sympy.oo, r"\mathbb{R}": sympy.Interval(-sympy.oo, sympy.oo)}
_CONSTANTS |= {r"\emptyset": sympy.S.EmptySet, r"\mathbb{Z}": sympy.S.Integers, r"\mathbb{N}": sympy.S.Naturals0}


class Reader(Context):
    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self.open_names: set[str] = set()
        self.nodes_read = 0

    def read(self, node: Node, bound: Bound) -> Any:
        self.nodes_read += 1
        require(self.nodes_read <= MAX_NODES_READ, TooLarge)
        if node.attribute == "number":
            require(len(node.content) <= MAX_DIGITS, TooLarge)
            return sympy.Integer(int(node.content)) if node.is_integer else to_sympy(node)
        if not node.children:
            return self._leaf(node, bound)
        for special in _SPECIAL_FORMS:
            if (value := special(self, node, bound)) is not None:
                return value
        return self._compound(node, bound)

    def _leaf(self, node: Node, bound: Bound) -> Any:
        for meanings in (bound, _CONSTANTS, self.scope.constants):
            if node.content in meanings:
                return meanings[node.content]
        require(node.attribute == "variable")
        return self._named(node.content, node.content)

    def _named(self, name: str, written: str) -> Any:
        if name not in self.scope.names:
            self.notes.letters.add(Symbol(written))
            return Symbol(written)
        require(name not in self.open_names)
        self.notes.used.add(self.scope.names[name].source)
        self.open_names.add(name)
        try:
            return self.read(self.scope.names[name].body, {})
        finally:
            self.open_names.remove(name)

    def _compound(self, node: Node, bound: Bound) -> Any:
        children = node.children
        first, last = children[0], children[-1]
        match node.attribute, node.content:
            case "environment", "pmatrix" | "matrix" | "bmatrix" | "vmatrix":
                rows = [[self.scalar(cell, bound) for cell in row.children] for row in children]
                require(len(rows) <= MAX_ROWS and len({len(row) for row in rows}) == 1)
                require(node.content != "vmatrix" or len(rows) == len(rows[0]))
                matrix = sympy.ImmutableMatrix(rows)
                return matrix.det(method="berkowitz") if node.content == "vmatrix" else matrix
            case "environment", "cases":
                return calls.read_cases(self, node, bound)
            case "bracket", "()" | r"\langle\rangle" if len(children) > 1:
                return sympy.ImmutableMatrix([self.scalar(child, bound) for child in children])
            case "script", "_" if first.attribute == "number":
                highest = max(int(digit, 36) for digit in "1" + re.sub(r"\\overline|\W", "", first.content))
                if not (base := self.scalar(last, bound)).is_number:
                    impose(self, [Inequality(sympy.Integer(highest), base, "<")])
                return in_base(first.content, base)
            case "script", "_" if first.content == "I" and last.is_integer and "I" in self.scope.constants:
                return sympy.ImmutableMatrix.eye(whole(self.read(last, bound), 1, MAX_ROWS))
            case "script", "^" if last.attribute == "text":  # An ordinal.
                return self.read(first, bound)
            case "script", "^" if last.content == "T" and (base := self.read(first, bound)).is_Matrix:
                return base.T
            case "operator", r"\cdot" if _is_unit(last):
                return self.read(first, bound)
            case "operator", r"\mod" if first.content == "^" and first.children:
                return self._modular_power(first, whole(self.read(last, bound), 1), bound)
            case "function", r"\gcd" | r"\lcm" | r"\max" | r"\min" if (
                len(children) == 1 and first.attribute == "bracket"
            ):
                children = first.children
            case "operator", "!" if first.content == "!" and first.children:
                return sympy.factorial2(whole(self.read(first.children[0], bound), 0, 1000))
            case "accent", r"\overline" if last.attribute == "variable" or last.content in ("+", "-"):
                pass  # A conjugate, and no name.
            case "accent", r"\vec" if len(ends := self._points(first)) == 2:
                self.notes.used |= {end.source for end in ends}
                return apply_sign("-", [self.read(end.body, {}) for end in reversed(ends)])
            case _ if is_name(node):
                return self._named(spelling(node), to_tex(node))
        require(children)
        operands = [self.read(child, bound) for child in children]
        if all(map(is_scalar, operands)):
            is_real = node.attribute in ("root", "script") and bool(set(variables_in(node)) - {"i"})
            try:
                impose(self, domain_of_sign(node.content, operands, is_real))
            except Undefined as error:
                reason = f"{to_tex(node).replace(' / ', '/')} is undefined"
                is_as_written = not bound and node.content in (
                    r"\frac",
                    "/",
                    r"\div",
                    r"\tan",
                    r"\cot",
                    r"\sec",
                    r"\csc",
                )
                raise (Nonexistent(reason, "undefined") if is_as_written else Undefined(reason)) from error
        return apply_sign(node.content, operands)

    def _points(self, pair: Node) -> list[Definition]:
        known = self.scope.points | self.scope.names
        return [known[each.content] for each in pair.children if each.content in known and pair.content == r"\cdot"]

    def _modular_power(self, node: Node, modulus: int, bound: Bound) -> Expr:
        base, exponent = (self.scalar(child, bound) for child in node.children)
        with sympy_may_refuse():
            if base.is_Integer and exponent.is_Integer:
                return sympy.Integer(pow(base.p, exponent.p, modulus))
            return sympy.Mod(power(base, exponent), modulus)


def _is_unit(node: Node) -> bool:
    words = node.children[0] if node.content == "^" and node.children else node
    return words.attribute == "text"
