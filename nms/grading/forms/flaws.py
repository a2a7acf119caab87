"""How far an expression is from each form. 0 is in that form, and an answer may have as many flaws as its key."""

import math
from collections import Counter
from contextlib import suppress

import sympy

from nms.grading.forms.terms import (
    content_of,
    factors_of,
    has_letters,
    is_fraction,
    is_mixed,
    is_number,
    is_ratio,
    is_scientific,
    is_sum,
    letters_in,
    powers_of,
    signature,
    size_of,
    terms_of,
    unsigned,
    whole,
)
from nms.reading.expressions import UnreadableError, to_sympy
from nms.tex.node import Node

_SMALL_PRIMES = list(sympy.sieve.primerange(1000))
_HIGHEST_DEGREE, _MOST_LETTERS = 12, 4
_ARITHMETIC = ("+", "-", r"\cdot", r"\frac", r"\div", "^", r"\%", "||", "!", r"\binom")


def undone_arithmetic(node: Node) -> int:
    """Operations on plain numbers, as in 17 × 23 and 2 · 3x."""
    if is_number(node) or node.content == "_":
        return node.content == "-" and node.children[0].content in ("+", "-") and not is_mixed(node.children[0])
    if is_sum(node) or node.content == r"\cdot":
        parts = terms_of(node) if is_sum(node) else factors_of(node)
        return (sum(map(is_number, parts)) > 1) + sum(map(undone_arithmetic, parts))
    is_root = node.content == "^" and whole(node.children[-1]) is None
    is_undone = node.content in _ARITHMETIC and bool(node.children) and all(map(is_number, node.children))
    return (is_undone and not is_root) + sum(map(undone_arithmetic, node.children))


def has_function_of_a_number(node: Node) -> int:
    """As sin(π/6) is. A key that has one allows any number of them, since ln(3/2) is ln 3 - ln 2."""
    return any(
        part.attribute == "function" and part.content != r"\exp" and not has_letters(part) for part in node.walk()
    )


def has_root_of_a_number(node: Node) -> int:
    return any(_is_root(part) and not has_letters(part) for part in node.walk())


def uncollected(node: Node) -> int:
    """Like terms and like factors that stand apart, as in 2x + 3x, x · x², (x²)³ and i³."""
    if is_number(node) or node.content == "_" or node.attribute == "application":
        return 0
    if is_sum(node):
        terms = terms_of(node)
        kinds = Counter(kind for term in terms if (kind := _kind_of(term)))
        idle = sum(term.content == "0" for term in terms)
        return kinds.total() - len(kinds) + idle + sum(map(uncollected, terms))
    powers = [(base, times) for base, times in powers_of(node) if not is_number(base)]
    if [base for base, _ in powers] == [node]:
        return sum(map(uncollected, node.children))
    bases = [signature(base) for base, _ in powers if not is_sum(base)]
    nested = sum(part.content == "^" and _is_compound(part.children[0]) for part in _outside_sums(node))
    idle = sum(times == 0 or (base.content == "i" and abs(times) > 1) for base, times in powers)
    return len(bases) - len(set(bases)) + nested + idle + sum(uncollected(base) for base, _ in powers)


def _kind_of(term: Node) -> str:
    return "·".join(sorted(f"{signature(base)}^{times}" for base, times in powers_of(term) if not is_number(base)))


def _is_compound(base: Node) -> bool:
    return has_letters(base) and unsigned(base).content in (r"\cdot", "^", r"\frac")


def _outside_sums(node: Node) -> list[Node]:
    goes_on = node.content in (r"\cdot", r"\frac", r"\div", "^") or unsigned(node) is not node
    return [node, *(part for child in node.children if goes_on for part in _outside_sums(child))]


def unreduced(node: Node) -> int:
    """Fractions that can be cancelled, or that hold fractions."""
    flaws = sum(
        is_mixed(part) and abs(size_of(part.children[1].children[0])) >= size_of(part.children[1].children[1])
        for part in node.walk()
    )
    for top, bottom in (part.children for part in node.walk() if is_fraction(part)):
        inner = [each for side in (top, bottom) for term in terms_of(side) for each in factors_of(term)]
        flaws += (
            math.gcd(content_of(top), content_of(bottom)) > 1 or unsigned(bottom).content == "1" or top.content == "0"
        )
        flaws += any(is_fraction(each) or (each.attribute == "number" and not each.is_integer) for each in inner)
        flaws += _share_a_factor(top, bottom)
    return flaws


def _share_a_factor(top: Node, bottom: Node) -> bool:
    letters = {*letters_in(top)} | {*letters_in(bottom)}
    if not {*letters_in(top)} & {*letters_in(bottom)} or len(letters) > _MOST_LETTERS:
        return False
    if max(_degree(top), _degree(bottom)) > _HIGHEST_DEGREE:
        return False
    with suppress(UnreadableError, sympy.PolynomialError):
        return bool(sympy.gcd(to_sympy(top).doit(), to_sympy(bottom).doit()).free_symbols)
    return False


def _degree(node: Node) -> float:
    """A bound on it. What is no polynomial with small numbers has an infinite one."""
    if not node.children or node.content == "_":
        return math.inf if node.attribute == "text" or len(node.content) > 20 else 1 if has_letters(node) else 0.1
    if node.content == "^" and (times := whole(node.children[1]) or 0) > 0:
        return times * _degree(node.children[0])
    if node.content in ("+", "-", r"\cdot") or is_ratio(node):
        return (sum if node.content == r"\cdot" else max)(map(_degree, node.children))
    return math.inf


def unsimplified_roots(node: Node) -> int:
    """Roots that hold a perfect power, or that multiply each other."""
    flaws = 0
    for part in node.walk():
        if part.content == r"\cdot":
            indices = [_index(factor) for factor in factors_of(part) if _is_root(factor)]
            flaws += len(indices) > len(set(indices))
        elif part.content == "^" and _is_root(unsigned(part.children[0])):
            flaws += (whole(part.children[1]) or 0) >= _index(unsigned(part.children[0]))
        elif _is_root(part) and 1 < (index := _index(part)) < 20:
            radicand = part.children[-1 if part.content == r"\sqrt" else 0]
            flaws += any(_holds_a_power(base, abs(times), index) for base, times in powers_of(radicand))
            flaws += radicand.content == "-" and is_number(radicand)
    return flaws


def _holds_a_power(base: Node, times: int, index: int) -> bool:
    if times >= index or (base.content == "1" and times > 1):
        return True
    number = content_of(base)
    is_perfect = base.is_integer and number > 1 and sympy.integer_nthroot(number, index)[1]
    return is_perfect or any(number % prime**index == 0 for prime in _SMALL_PRIMES)


def _is_root(node: Node) -> bool:
    return bool(node.children) and (
        node.content == r"\sqrt" or (node.content == "^" and is_ratio(unsigned(node.children[1])))
    )


def _index(root: Node) -> int:
    if root.content == "^":
        return whole(unsigned(root.children[1]).children[1]) or 0
    return whole(root.children[0]) or 0 if len(root.children) == 2 else 2


def irrational_denominators(node: Node) -> int:
    below = [part.children[1] for part in node.walk() if is_fraction(part)]
    below += [part for part in node.walk() if part.content == "^" and part.children[1].content == "-"]
    roots = (part for part in node.walk() if part.content == r"\sqrt" and part.children)
    has_root_below = any(_is_root(part) or part.content == "i" for each in below for part in each.walk())
    return has_root_below or any(is_fraction(unsigned(root.children[-1])) for root in roots)


def unexpanded(node: Node) -> int:
    """Brackets that can be multiplied out."""
    return sum(
        is_sum(base)
        and times > 0
        and (times > 1 or _is_multiplied(term) or len(terms_of(node)) > 1 or term is not node)
        for term in terms_of(node)
        for base, times in powers_of(term)
    )


def _is_multiplied(term: Node) -> bool:
    return sum(times > 0 for _, times in powers_of(term)) > 1


def unfactored(node: Node) -> int:
    """Less the more factors it has, and more for each that a number can be taken out of."""
    powers = [(base, times) for base, times in powers_of(node) if has_letters(base)]
    if any(times < 0 for _, times in powers) and not is_fraction(unsigned(node)):
        return 0
    return sum(is_sum(base) and content_of(base) > 1 for base, _ in powers) - 100 * sum(
        abs(times) for _, times in powers
    )


def is_factored(node: Node) -> bool:
    """Whether it is a product with a bracket, and nothing else."""
    powers = powers_of(node)
    has_bracket = any(is_sum(base) and has_letters(base) for base, _ in powers)
    return has_bracket and _degree(node) < math.inf and sum(times for _, times in powers) > 1


def is_expanded(node: Node) -> bool:
    """Whether it is a polynomial of several terms, with no bracket."""
    return is_sum(node) and has_letters(node) and _degree(node) < math.inf and not unexpanded(node)


def composite_factors(node: Node) -> int:
    powers = powers_of(node)
    return sum(times < 1 or not base.is_integer or not sympy.isprime(whole(base) or 0) for base, times in powers)


def repeated_letters(node: Node) -> int:
    """A completed square has each letter once."""
    letters = list(letters_in(node))
    return len(letters) - len(set(letters))


def is_completed_square(node: Node) -> bool:
    has_square = any(is_sum(base) and times == 2 for term in terms_of(node) for base, times in powers_of(term))
    return is_sum(node) and has_square and _degree(node) < 3 and not repeated_letters(node)


def separate_fractions(node: Node) -> int:
    return not is_fraction(unsigned(node)) and any(is_fraction(part) or _is_inverse(part) for part in node.walk())


def negative_exponents(node: Node) -> int:
    return sum(map(_is_inverse, node.walk()))


def _is_inverse(node: Node) -> bool:
    return node.content == "^" and node.children[1].content == "-" and len(node.children[1].children) == 1


def top_heavy(node: Node) -> int:
    """Fractions that can be divided out further."""
    fractions = [term.children for term in terms_of(node) if is_fraction(term) and has_letters(term.children[1])]
    return sum(math.inf > _degree(top) // 1 >= _degree(bottom) // 1 for top, bottom in fractions)


def not_mixed(node: Node) -> int:
    return not is_mixed(unsigned(node))


def not_a_fraction(node: Node) -> int:
    return not (is_ratio(unsigned(node)) or is_mixed(unsigned(node)))


def not_improper(node: Node) -> int:
    return not is_ratio(unsigned(node))


def not_a_decimal(node: Node) -> int:
    return unsigned(node).attribute != "number"


def not_a_percentage(node: Node) -> int:
    return not any(part.content == r"\%" for part in node.walk())


def not_scientific(node: Node) -> int:
    return not (is_scientific(node) and 1 <= size_of(factors_of(node)[0]) < 10)
