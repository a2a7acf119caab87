"""Equations that are built from their real roots. Some also have an extraneous root, and some have none."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.surds import Surd, quadratic_roots
from nms.topics.phrasing.typeset import Rational


class Solved(NamedTuple):
    """`polynomial` is the expression whose zeros the roots are, if there is one."""

    formula: str
    x: str
    roots: list[Surd]
    kind: Phrase = ("equation", "方程")
    polynomial: str = ""

    @property
    def is_polynomial(self) -> bool:
        return bool(self.polynomial) or self.kind is QUADRATIC


Family = Callable[[Draw, str], Solved]

QUADRATIC = ("[equation|equation|quadratic|quadratic equation]", "[|一元二次|二次]方程")


def unknown(draw: Draw) -> str:
    return draw.choice("xxxxxxxxxxxxytmnz")


def quadratic(draw: Draw, x: str) -> Solved:
    """With two distinct real roots, most often rational."""
    lead, first, second = draw.choice((1, 1, 1, 1, 2, 2, 3)), *draw.sample(range(-9, 10), 2)
    a, b, c = lead, -lead * first - second, first * second
    if draw.chance(0.12):
        b, c = draw.integer(-8, 8), draw.nonzero(10)
    if b * b <= 4 * a * c:
        return quadratic(draw, x)
    formula = quadratic_equation(draw, a, b, c, x)
    return Solved(formula, x, quadratic_roots(a, b, c), QUADRATIC, tex.polynomial([a, b, c], x))


def quadratic_equation(draw: Draw, a: int, b: int, c: int, x: str) -> str:
    """In standard form, with terms on both sides, or with a product on the left."""
    shape = draw.choice(("standard",) * 6 + ("constant apart", "square apart", "product"))
    if shape == "constant apart":
        return f"{tex.polynomial([a, b, 0], x)}={-c}"
    if shape == "square apart" or (not c and draw.chance()):
        return f"{tex.polynomial([a, 0, 0], x)}={tex.polynomial([-b, -c], x)}"
    if shape == "product" and a == 1:
        first, second = sorted((shift := draw.integer(-3, 3), -b - shift), key=abs)
        left, right = tex.factor(first, x), tex.factor(second, x)
        return f"{tex.power(left, 2) if first == second else left + right}={first * second - c}"
    return f"{tex.polynomial([a, b, c], x)}=0"


def square(draw: Draw, x: str) -> Solved:
    centre, reach = draw.choice((0, draw.nonzero(6))), draw.integer(1, 12)
    right = draw.choice((reach**2,) * 4 + (reach, -reach))
    roots = quadratic_roots(1, -2 * centre, centre**2 - right) if right > 0 else []
    return Solved(f"{tex.power(tex.factor(centre, x), 2)}={right}", x, roots, QUADRATIC)


def rootless(draw: Draw, x: str) -> Solved:
    b = draw.integer(-6, 6)
    left = tex.polynomial([draw.choice((1, 1, 2, 3)), b, b * b // 4 + draw.integer(1, 16)], x)
    return Solved(f"{left}=0", x, [], QUADRATIC, left)


def higher(draw: Draw, x: str) -> Solved:
    """A cubic or a quartic, expanded or factored."""
    first, second, third = draw.sample(range(-6, 7), 3)
    lead, radicand = draw.choice((1, 1, 1, 2)), draw.choice((2, 3, 5, 7))
    factors = draw.choice(
        [[[1, -first], [1, -second], [lead, -lead * third - lead + 1]]] * 5
        + [[[1, -first], [1, 0, -radicand]], [[1, -first], [1, 0, radicand]]]
        + [[[1, 0, -((abs(first) + 1) ** 2)], [1, 0, -radicand if draw.chance(0.3) else -((abs(first) + 3) ** 2)]]]
    )
    roots: list[Surd] = []
    expanded = [1]
    for each in factors:
        expanded = _times(expanded, each)
        roots += [Surd(Fraction(-each[1], each[0]))] if len(each) == 2 else quadratic_roots(*each) * (each[2] < 0)
    written = sorted((f"({tex.polynomial(each, x)})".replace(f"({x})", x) for each in factors), key=x.__ne__)
    left = "".join(written) if draw.chance(0.4) else tex.polynomial(expanded, x)
    degree = ("cubic", "三次") if len(expanded) == 4 else ("quartic", "四次")
    kind = f"[equation|equation|polynomial equation|{degree[0]}[| equation]]", f"[||{degree[1]}]方程"
    return Solved(f"{left}=0", x, sorted(roots, key=float), kind, left)


def linear(draw: Draw, x: str) -> Solved:
    lead, shift, root = draw.integer(2, 9), draw.nonzero(15), draw.nonzero(12)
    other, miss = draw.integer(1, lead - 1) * draw.chance(0.3), draw.nonzero(3) * draw.chance(0.2)
    left, lift = draw.polynomial([lead, shift], x), shift
    if draw.chance(0.25):
        left, lift = f"{lead}({tex.shifted(x, shift)})", lead * shift
    elif draw.chance(0.1):
        return _solved(f"{tex.total(tex.fraction(x, lead), str(shift))}={root + shift}", x, [lead * root])
    right = tex.polynomial([other, (lead - other) * root + lift + miss], x)
    kind = "[|||linear] equation", "[||一元一次]方程"
    return Solved(f"{left}={right}", x, [Surd(root + Fraction(miss, lead - other))], kind)


def absolute(draw: Draw, x: str) -> Solved:
    slope, shift, size = (
        draw.choice((1, 1, 2, 3)),
        draw.integer(-9, 9),
        draw.usually([draw.integer(1, 12)], draw.nonzero(9)),
    )
    roots = [Fraction(end - shift, slope) for end in (-size, size)] * (size > 0)
    formula = f"|{tex.polynomial([slope, shift], x)}|={size}"
    return _solved(formula, x, roots, ("[||absolute value] equation", "[||绝对值]方程"))


def radical(draw: Draw, x: str) -> Solved:
    kind, shift = ("[||radical] equation", "[||无理|根式]方程"), draw.integer(-5, 5)
    if draw.chance():
        slope, size = draw.integer(1, 3), draw.usually([draw.integer(1, 7)], -draw.integer(1, 7))
        roots = [Fraction(size**2 - shift, slope)] * (size > 0)
        return _solved(f"{tex.sqrt(tex.polynomial([slope, shift], x))}={size}", x, roots, kind)
    # Squaring gives the two roots at which the right side is `low` and `high`.
    low, high = draw.integer(-3, 2), draw.integer(4, 6)
    inside = tex.polynomial([low + high, (low + high) * shift - low * high], x)
    roots = [Fraction(side - shift) for side in (low, high) if side >= 0]
    return _solved(f"{tex.sqrt(inside)}={tex.shifted(x, shift)}", x, roots, kind)


def rational(draw: Draw, x: str) -> Solved:
    pole, first, second = draw.sample([*range(-7, 0), *range(1, 8)], 3)
    below, through_pole = tex.shifted(x, -pole), tex.polynomial([1, -pole - first, pole * first], x)
    product = tex.power(tex.factor(pole, x), draw.integer(1, 2)) + tex.factor(first, x)
    options: list[tuple[str, list[int]]] = [
        (f"{tex.fraction(through_pole, below)}=0", [first]),
        (f"{tex.fraction(product, below)}=0", [first]),
        (f"{tex.fraction(product + tex.factor(second, x), below)}=0", [first, second]),
        (f"{tex.fraction(through_pole, below)}={pole - first}", []),
        (f"{tex.fraction(tex.power(x, 2), below)}={tex.over(pole**2, below)}", [-pole]),
        (f"{tex.fraction(tex.shifted(x, first - pole), below)}={tex.over(first, below)}", []),
        (f"{tex.total(x, tex.over(first * second, x))}={first + second}", [first, second]),
        (f"{tex.over(second * (first - pole), below)}={second}", [first]),
    ]
    formula, roots = draw.choice(options)
    return _solved(formula, x, roots, ("[||rational|fractional] equation", "[|分式]方程"))


def fractional_power(draw: Draw, x: str) -> Solved:
    top, bottom = draw.choice(((2, 3), (2, 3), (4, 3), (1, 3), (3, 2), (2, 5), (1, 2), (3, 1), (4, 1)))
    size, centre = draw.integer(1, 3 if top * bottom > 6 else 5), draw.nonzero(5) * draw.chance(0.3)
    right = draw.choice((1, 1, 1, 1, -1)) * size**top
    # A negative base has odd roots only.
    bases = [base for base in (-size, size) if base**top == right and (base > 0 or bottom % 2)]
    formula = f"{tex.power(tex.factor(centre, x), tex.number(Fraction(top, bottom)))}={right}"
    return _solved(formula, x, [centre + base**bottom for base in bases])


def exponential(draw: Draw, x: str) -> Solved:
    base, level, (low, high) = draw.choice((2, 2, 3, 5)), draw.integer(1, 4), draw.ascending(0, 3, 2)
    first, second = draw.sample(range(-4, 5), 2)
    middle = rf"{base**low + base**high}\cdot {tex.power(base, x)}"
    options: list[tuple[str, list[int]]] = [
        (f"{tex.power(base, tex.shifted(x, first))}={base**level}", [level - first]),
        (f"{tex.power(base, tex.shifted(x, first))}={-(base**level)}", []),
        (
            f"{tex.power(base, tex.polynomial([1, -first - second, first * second + level], x))}={base**level}",
            [first, second],
        ),
        (f"{tex.power(base**2, x)}-{middle}+{base ** (low + high)}=0", [low, high]),
    ]
    formula, roots = draw.choice([options[0], *options])
    return _solved(formula, x, roots, ("[||exponential] equation", "[||指数]方程"))


def logarithmic(draw: Draw, x: str) -> Solved:
    base, shift, (low, high) = draw.choice((2, 2, 3, 5)), draw.integer(-6, 6), draw.ascending(0, 3, 2)
    log = tex.indexed(r"\log", base)
    first, second = (f"{log}({tex.shifted(x, base**level - shift)})" for level in (low, high))
    options: list[tuple[str, list[int]]] = [
        (f"{log}({tex.shifted(x, shift)})={high}", [base**high - shift]),
        (f"{first}+{second}={low + high}", [shift]),
        (f"{log}({tex.shifted(tex.power(x, 2), base**high - (low + 2) ** 2)})={high}", [-low - 2, low + 2]),
    ]
    formula, roots = draw.choice(options)
    return _solved(formula, x, roots, ("[||logarithmic|log] equation", "[||对数]方程"))


def _solved(formula: str, x: str, roots: Sequence[Rational], kind: Phrase = ("equation", "方程")) -> Solved:
    return Solved(formula, x, [Surd(root) for root in sorted(roots)], kind)


def _times(first: list[int], second: list[int]) -> list[int]:
    product = [0] * (len(first) + len(second) - 1)
    for place, left in enumerate(first):
        for other, right in enumerate(second):
            product[place + other] += left * right
    return product


POLYNOMIAL: list[Family] = [*[quadratic] * 10, *[higher] * 5, square, square, rootless]
OTHER: list[Family] = [absolute, absolute, radical, radical, *[rational] * 4, fractional_power, fractional_power]
OTHER += [exponential, logarithmic]
