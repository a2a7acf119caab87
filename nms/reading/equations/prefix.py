"""What word-problem models write: an expression in prefix order, over slots `n0`, `n1`, ... and constants.

`x = (12 - 4) × 3.14` in a problem whose quantities are 4 and 12 is `* - n1 n0 3.14`. Sums and products are put in
one order, so that two spellings of one solution are one target.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations

from nms.errors import NMSError
from nms.reading.equations.arithmetic import OPERATORS, Number, Operation, Tree, evaluate
from nms.reading.equations.infix import read_equation
from nms.reading.equations.solving import isolate
from nms.reading.numerals import decimal_value, write_number

# Later quantities are read, but no equation can use them.
MAX_SLOTS = 64
SLOTS = tuple(f"n{slot}" for slot in range(MAX_SLOTS))

_FAMILIES = {sign: family for family in (("+", "-"), ("*", "/")) for sign in family}

# An operand of a sum or product, and whether it is subtracted or divided by.
_Term = tuple[Tree, bool]


def number_of(spelling: str) -> Number:
    """A constant, or a quantity as `Quantity.spelling` has it."""
    top, _, bottom = spelling.removesuffix("%").partition("/")
    value = decimal_value(top) / decimal_value(bottom or "1")
    return Number(value / 100 if spelling.endswith("%") else value, spelling)


def to_prefix(equation: str, quantities: Sequence[str]) -> list[str]:
    expression = isolate(read_equation(equation))
    if expression is None:
        raise NMSError("its unknown cannot be isolated")
    numbers = [number_of(spelling) for spelling in quantities[:MAX_SLOTS]]
    values = [number.value for number in numbers]
    unused = list(range(len(values)))
    tokens = []
    for node in _in_prefix_order(_Normaliser(numbers).normalise(expression)):
        if isinstance(node, Operation):
            tokens.append(node.sign)
        elif node.value in values:
            # Nothing says which of two equal quantities is meant, so they are taken in turn.
            slot = next((slot for slot in unused if values[slot] == node.value), values.index(node.value))
            unused = [other for other in unused if other != slot]
            tokens.append(SLOTS[slot])
        else:
            tokens.append(write_number(node.value))
    return tokens


def from_prefix(tokens: Sequence[str], quantities: Sequence[str]) -> Tree:
    slots = dict(zip(SLOTS, quantities, strict=False))
    stack: list[Tree] = []
    for token in reversed(tokens):
        if token in OPERATORS and len(stack) >= 2:
            stack.append(Operation(token, stack.pop(), stack.pop()))
        elif token in slots or not (token in OPERATORS or token in SLOTS):
            stack.append(number_of(slots.get(token, token)))
        else:
            raise NMSError(f"{token} lacks an operand or a quantity")
    if len(stack) != 1:
        raise NMSError("it is not one expression")
    return stack[0]


def _in_prefix_order(tree: Tree) -> Iterator[Operation | Number]:
    if isinstance(tree, Operation):
        yield tree
        yield from _in_prefix_order(tree.left)
        yield from _in_prefix_order(tree.right)
    elif isinstance(tree, Number):
        yield tree


class _Normaliser:
    def __init__(self, quantities: Sequence[Number]) -> None:
        self.places = {number.value: place for place, number in reversed(list(enumerate(quantities)))}
        # An equation may spell these out: 3/4 as a division, 25% as 25 × 0.01.
        self.fractions = {number.value for number in quantities if "/" in number.spelling}
        self.percents = {number.value for number in quantities if "%" in number.spelling}

    def normalise(self, tree: Tree) -> Tree:
        if isinstance(tree, Number):
            return self._literal(tree)
        if not isinstance(tree, Operation):
            return tree
        if (fraction := self._fraction(tree)) is not None:
            return fraction
        if tree.sign == "^":
            return Operation("^", self.normalise(tree.left), self.normalise(tree.right))
        keeps, inverts = family = _FAMILIES[tree.sign]
        terms = list(self._terms(tree, family))
        if keeps == "*":
            terms = self._joined_factors(terms)
        terms = [part for term, inverse in terms for part in self._terms(self.normalise(term), family, inverse)]
        terms.sort(key=lambda term: (term[1], self._rank(term[0])))
        if terms[0][1]:
            terms.insert(0, (Number.of(1), False))
        result = terms[0][0]
        for term, inverse in terms[1:]:
            result = Operation(inverts if inverse else keeps, result, term)
        return result

    def _literal(self, number: Number) -> Tree:
        if number.value in self.places:
            return number
        if number.value / 100 in self.percents and number.value != 1:
            return Operation("*", Number.of(number.value / 100), Number.of(100))
        if (-number.value in self.places and number.value != 1) or number.value < 0:
            return Operation("-", Number.of(0), Number.of(-number.value))
        return number

    def _fraction(self, tree: Tree) -> Number | None:
        """The fraction or mixed number of the text that `tree` spells."""
        match tree:
            case Operation("/", Number(), Number(bottom)) | Operation(
                "+", Number(), Operation("/", Number(), Number(bottom))
            ):
                value = evaluate(tree) if bottom else None
                parts = (node.value for node in _in_prefix_order(tree) if isinstance(node, Number))
                if value in self.fractions and all(part.denominator == 1 for part in parts) and bottom != 1:
                    return Number.of(Fraction(value))
        return None

    def _terms(self, tree: Tree, family: tuple[str, str], inverse: bool = False) -> Iterator[_Term]:
        if isinstance(tree, Operation) and tree.sign in family and self._fraction(tree) is None:
            yield from self._terms(tree.left, family, inverse)
            yield from self._terms(tree.right, family, inverse != (tree.sign == family[1]))
        else:
            yield tree, inverse

    def _joined_factors(self, factors: list[_Term]) -> list[_Term]:
        """Finds the 3/4 in `20 × 3 ÷ 4` and the 25% in `80 × 25 × 0.01`."""
        for (one, (first, inverse)), (other, (second, other_inverse)) in permutations(enumerate(factors), 2):
            if not (isinstance(first, Number) and isinstance(second, Number) and second.value):
                continue
            factor = second.value if inverse == other_inverse else 1 / second.value
            value = first.value * factor
            is_percent = factor == Fraction(1, 100) and value in self.percents
            is_fraction = value in self.fractions and (first.value, 1 / factor) == value.as_integer_ratio()
            if (is_percent or is_fraction) and not {first.value, second.value} <= self.places.keys():
                rest = [term for place, term in enumerate(factors) if place not in (one, other)]
                return self._joined_factors([*rest, (Number.of(value), inverse)])
        return factors

    def _rank(self, tree: Tree) -> list[tuple[int, Fraction]]:
        """Quantities in the order of the text, then constants by size."""
        numbers = [node.value for node in _in_prefix_order(tree) if isinstance(node, Number)]
        return sorted((self.places.get(value, MAX_SLOTS), value) for value in numbers)
