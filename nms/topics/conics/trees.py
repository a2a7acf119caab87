"""A tree says how a part of a figure is made: `("midpoint", ("point", "A"), ("point", "B"))`.

Its leaves are numbers, the coordinates `X` and `Y` within a curve's equation, and unknowns: a named letter, point or
line. Three heads only attach facts: `("named", unknown, tree)`, `("provided", tree, *facts)` and
`("part", curve, *facts)`, whose facts are about `THIS` point of it.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

Tree = tuple[Any, ...]

X: Tree = ("x",)
Y: Tree = ("y",)
THIS: Tree = ("this",)
UNKNOWNS = ("letter", "point", "line")


def number(value: int | Fraction) -> Tree:
    return ("number", Fraction(value))


ZERO, ONE, TWO = number(0), number(1), number(2)


def branches(tree: Tree) -> list[Tree]:
    return [each for each in tree[1:] if isinstance(each, tuple)]


def subtrees(tree: Tree) -> Iterator[Tree]:
    yield tree
    for each in branches(tree):
        yield from subtrees(each)


@lru_cache(maxsize=4096)
def unknowns_in(tree: Tree) -> tuple[Tree, ...]:
    """In order of mention. A name that comes with its value is none."""
    if tree[0] in UNKNOWNS:
        return (tree,)
    inner = tree[2:] if tree[0] == "named" else branches(tree)
    return tuple(dict.fromkeys(unknown for each in inner for unknown in unknowns_in(each)))


def has_coordinates(tree: Tree) -> bool:
    return any(each in (X, Y) for each in subtrees(tree))


def substituted(tree: Tree, meanings: Mapping[Tree, Tree]) -> Tree:
    if tree in meanings:
        return meanings[tree]
    return tuple(substituted(each, meanings) if isinstance(each, tuple) else each for each in tree)


def curve(left: Tree, right: Tree) -> Tree:
    """The curve on which two expressions in the letters x and y are equal."""
    return ("curve", substituted(("-", left, right), {("letter", "x"): X, ("letter", "y"): Y}))


def has_only_letters(tree: Tree) -> bool:
    """Whether a formula gives its value: no point or line is unknown, and no curve is cut short."""
    return all(each[0] == "letter" for each in unknowns_in(tree)) and all(each[0] != "part" for each in subtrees(tree))
