"""A casual question in TeX, as the formulas, numbers and key words that a solver starts from."""

import re
from functools import cached_property

import sympy as sp
from sympy.core.function import AppliedUndef

from .reader import read, symbol

X, Y = symbol("x"), symbol("y")
SPOKEN = {r"(\d+) over (\d+)": r"\1/\2", r"(\d+)分之(\d+)": r"\2/\1", "(?i)twice": "2"}


class Question:
    def __init__(self, text):
        self.text, self.printed = text.lower(), []
        for pattern, digits in SPOKEN.items():
            text = re.sub(pattern, digits, text)
        for place, piece in enumerate(text.split("$")):
            rows = re.split(r"\\\\|, ", re.sub(r"\\(?:begin|end)\{cases\}|\\[{}]|=$|, \\dots", "", piece))
            self.printed += rows if place % 2 else re.findall(r"-?\d+(?:/\d+)?", piece)

    def says(self, pattern):
        return re.search(pattern, self.text)

    def pick(self, choices):
        """What goes with the first pattern that it says."""
        return next(choice for pattern, choice in choices.items() if self.says(pattern))

    @cached_property
    def formulas(self):
        return [read(formula, pairs=r"\in" not in formula) for formula in self.printed]

    @property
    def equations(self):
        return [formula for formula in self.formulas if isinstance(formula, sp.Eq)]

    @property
    def terms(self):
        return [formula for formula in self.formulas if isinstance(formula, sp.Expr)]

    @property
    def expressions(self):
        return [term for term in self.terms if not term.is_Symbol]

    @property
    def numbers(self):
        return [term for term in self.terms if term.is_number and not term.atoms(AppliedUndef)]

    @property
    def sides(self):
        return [equation.lhs - equation.rhs for equation in self.equations]

    @property
    def rule(self):
        """The longest formula in a letter, without the name that it may have."""
        stated = (formula.rhs if isinstance(formula, sp.Eq) else formula for formula in self.formulas)
        return max((each for each in stated if each.free_symbols), key=sp.count_ops)
