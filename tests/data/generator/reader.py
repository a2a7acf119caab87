"""Reads generated TeX into SymPy, sharing no code with the generator. Anything unexpected is an error."""

import re

import sympy as sp

TOKEN = re.compile(r"\\mathbb\{.\}(?:\^\{\+\})?|\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?|\S")
RESPELLINGS = {
    r"\\left|\\right": "",
    r"\\dfrac": r"\\frac",
    r"\\times|×": r"\\cdot",
    r"\\div|÷": "/",
    r"\\mathbf": r"\\mathbb",
    r"\\([lgn]e)q(?:slant)?": r"\\\1",
}
RELATIONS = {"<": sp.Lt, ">": sp.Gt, r"\le": sp.Le, r"\ge": sp.Ge, r"\ne": sp.Ne}
FUNCTIONS = {r"\sin": sp.sin, r"\cos": sp.cos, r"\tan": sp.tan, r"\ln": sp.log, r"\log": sp.log}
GREEK = {r"\alpha", r"\beta", r"\gamma", r"\theta", r"\varphi"}
CONSTANTS = {
    r"\pi": sp.pi,
    r"\infty": sp.oo,
    r"\varnothing": sp.EmptySet,
    r"\mathbb{R}": sp.Reals,
    r"\mathbb{Z}": sp.Integers,
    r"\mathbb{N}^{+}": sp.Naturals,
}


def symbol(name):
    return sp.Symbol(name.removeprefix("\\"), real=True)


def plain(tex):
    for pattern, replacement in RESPELLINGS.items():
        tex = re.sub(pattern, replacement, tex)
    return tex


def read(tex, sets=None, pairs=False):
    """`sets` gives named sets their values. With `pairs`, (1,2) is a point and no interval."""
    reader = Reader(TOKEN.findall(plain(tex)), sets or {}, pairs)
    value = reader.relation()
    assert not reader.tokens, f"{reader.tokens} is left over from {tex}"
    return value


def restrictions(tex):
    """What must hold for a formula to be defined as it is written, before anything cancels."""
    reader = Reader(TOKEN.findall(plain(tex)), {}, False)
    reader.relation()
    return [each for each in reader.restrictions if each.free_symbols]


def solutions(condition, unknown):
    """The real numbers that satisfy a relation, or all of a conjunction of them."""
    if isinstance(condition, sp.And):
        return sp.Intersection(*(solutions(part, unknown) for part in condition.args))
    difference = condition.lhs - condition.rhs
    if any(power.exp.has(unknown) for power in difference.atoms(sp.Pow)):
        # Both sides are positive, and the logarithm keeps their order.
        left, right = (sp.expand_log(sp.log(side), force=True, factor=True) for side in condition.args)
        prime = max((left - right).atoms(sp.log))
        difference = sp.expand((left - right) / prime)
    if difference.is_polynomial(unknown):
        return sp.Union(*sp.solve_poly_inequality(sp.Poly(difference, unknown), condition.rel_op))
    return sp.solveset(condition.func(difference, 0), unknown, sp.Reals)


class Reader:
    """Recursive descent, loosest binding first."""

    def __init__(self, tokens, sets, pairs):
        self.tokens, self.sets, self.pairs = tokens, sets, pairs
        self.in_bars, self.restrictions = False, []

    @property
    def next(self):
        return self.tokens[0] if self.tokens else ""

    def accept(self, *tokens):
        return self.tokens.pop(0) if self.next in tokens else None

    def expect(self, *tokens):
        assert self.next in tokens, f"expected one of {tokens} before {self.tokens}"
        return self.tokens.pop(0)

    def relation(self):
        left, links = self.sum(), []
        if self.accept("="):
            return sp.Eq(left, self.sum(), evaluate=False)
        if self.accept(r"\in"):
            return sp.Contains(left, self.sum(), evaluate=False)
        while sign := self.accept(*RELATIONS):
            right = self.sum()
            links.append(RELATIONS[sign](left, right, evaluate=False))
            left = right
        return sp.And(*links) if links else left

    def sum(self):
        value = -self.product() if self.accept("+", "-") == "-" else self.product()
        while operator := self.accept("+", "-", r"\cup", r"\cap"):
            operations = {"+": sp.Add, "-": lambda a, b: a - b, r"\cup": sp.Union, r"\cap": sp.Intersection}
            value = operations[operator](value, self.product())
        return value

    def product(self):
        value = self.power()
        while (sign := self.accept(r"\cdot", "/")) or self.starts_factor():
            value *= self.power() ** (-1 if sign == "/" else 1)
        return value

    def starts_factor(self):
        openers = {"(", r"\frac", r"\sqrt", r"\pi", *FUNCTIONS, *GREEK}
        return self.next.isalpha() or self.next in openers or (self.next == "|" and not self.in_bars)

    def power(self):
        base = self.atom()
        if not self.accept("^"):
            return base
        if self.tokens[1] == r"\circ":
            del self.tokens[:3]
            return base * sp.pi / 180
        return base ** self.group()

    def group(self):
        self.expect("{")
        value = self.sum()
        self.expect("}")
        return value

    def restricted(self, value, relation):
        self.restrictions.append(relation(value, 0, evaluate=False))
        return value

    def listed(self):
        items = [self.sum()]
        while self.accept(","):
            items.append(self.sum())
        return items

    def atom(self):
        token = self.tokens.pop(0)
        if token[0].isdigit():
            return sp.Rational(token)
        if token in CONSTANTS or token in self.sets:
            return (CONSTANTS | self.sets)[token]
        if token in FUNCTIONS:
            return self.application(FUNCTIONS[token])
        if token.isalpha() or token in GREEK:
            return self.letter(token)
        match token:
            case r"\frac":
                return self.group() / self.restricted(self.group(), sp.Ne)
            case r"\sqrt":
                return sp.sqrt(self.restricted(self.group(), sp.Ge))
            case r"\complement":
                self.expect("_")
                return sp.Complement(self.group(), self.atom())
            case r"\begin":
                return self.piecewise()
            case r"\{":
                return self.set()
            case "(" | "[":
                return self.bracketed(token)
            case "|":
                self.in_bars = True
                value = self.sum()
                self.in_bars = False
                self.expect("|")
                return sp.Abs(value)
        raise AssertionError(f"unexpected {token}")

    def letter(self, name):
        if self.accept("_"):
            return sp.Function(name)(self.group())
        if (name in "fgh" or name.isupper()) and self.accept("("):
            arguments = self.listed()
            self.expect(")")
            return sp.Function(name)(*arguments)
        return symbol(name)

    def application(self, function):
        base = [self.group()] if self.accept("_") else []
        exponent = self.group() if self.accept("^") else 1
        argument = self.power() if self.next.isdigit() else self.atom()
        if argument.is_number and self.next.isalpha():
            argument *= self.atom()
        if function is sp.log:
            self.restricted(argument, sp.Gt)
        return function(argument, *base) ** exponent

    def bracketed(self, opening):
        items, closing = self.listed(), self.expect(")", "]")
        if len(items) == 1:
            return items[0]
        if self.pairs or items[0].free_symbols:
            assert opening + closing == "()"
            return sp.Tuple(*items)
        assert items[0] < items[1]
        return sp.Interval(*items, left_open=opening == "(", right_open=closing == ")")

    def set(self):
        items = self.listed()
        universe = self.atom() if self.accept(r"\in") else sp.Reals
        if self.accept(r"\mid"):
            condition, (member,) = self.relation(), items
            self.expect(r"\}")
            if condition.free_symbols != {member}:
                return sp.ConditionSet(member, condition, universe)
            return solutions(condition, member) & universe
        self.expect(r"\}")
        assert len(set(items)) == len(items)
        return sp.FiniteSet(*items)

    def piecewise(self):
        del self.tokens[: len("{cases}")]
        pieces = []
        while not pieces or self.accept("\\\\"):
            value = self.sum()
            self.expect(",")
            self.expect("&")
            pieces.append((value, self.relation()))
        self.expect(r"\end")
        del self.tokens[: len("{cases}")]
        return sp.Piecewise(*pieces)
