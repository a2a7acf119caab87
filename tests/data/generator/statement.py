"""A problem's printed text, as the formulas and key words that a solver starts from."""

import re
from functools import cached_property

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.core.relational import Relational

from .reader import plain, read

SYSTEM = re.compile(r"\\begin\{cases\}(.*)\\end\{cases\}")


class Statement:
    def __init__(self, text):
        self.text = text
        self.printed = []
        for formula in text.split("$")[1::2]:
            system = SYSTEM.fullmatch(formula)
            self.printed += system[1].split("\\\\") if system else [plain(formula)]

    def says(self, *words):
        return any(word in self.text for word in words)

    @cached_property
    def formulas(self):
        return [read(formula) for formula in self.printed]

    @cached_property
    def definitions(self):
        """Each f(x)=... whose right side is explicit, as a map from f to its rule."""
        rules = {}
        for formula in self.formulas:
            is_rule = isinstance(formula, sp.Eq) and isinstance(formula.lhs, AppliedUndef)
            if is_rule and formula.lhs.args[0].is_Symbol and not formula.rhs.atoms(AppliedUndef):
                rules.setdefault(formula.lhs.func, sp.Lambda(formula.lhs.args, formula.rhs))
        return rules

    @property
    def rule(self):
        """The one function's variable and its formula."""
        (rule,) = self.definitions.values()
        return rule.variables[0], rule.expr

    def spelled_out(self, formula):
        for name, rule in self.definitions.items():
            while formula.has(name):
                formula = formula.replace(name, rule)
        return formula

    @property
    def equations(self):
        return [formula for formula in self.formulas if isinstance(formula, sp.Eq)]

    @property
    def conditions(self):
        """Every inequality and every membership of a bounded interval, with functions spelled out."""
        found = []
        for formula in self.formulas:
            if isinstance(formula, sp.Contains) and formula.args[1] not in (sp.Reals, sp.Naturals):
                found.append(formula.args[1].as_relational(formula.args[0]))
            elif isinstance(formula, Relational | sp.And) and not isinstance(formula, sp.Eq):
                found.append(self.spelled_out(formula))
        return found

    @property
    def goal(self):
        return self.spelled_out(self.formulas[-1])

    @cached_property
    def sets(self):
        named = {}
        for formula in self.printed:
            if re.match(r"[A-Z]=.*\\", formula):
                named[formula[0]] = read(formula[2:], named)
        return named
