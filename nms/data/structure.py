"""Generated problems that ask when a formula's structure matters. Models learn from shallow formulas in one style.

The tests have four sources: `shallow` problems, the same `renamed`, the same `retyped` in other TeX, and `deeper` ones.
"""

import operator
from collections.abc import Callable, Iterator, Mapping
from itertools import count, cycle, islice
from typing import NamedTuple

from nms.data.problem import Part, Problem
from nms.errors import NMSError
from nms.topics.phrasing.draw import Draw

SHALLOW, DEEPER = (2, 3), (4, 5)
# No letter beside an x comes early in the alphabet, since ax+x is commonly taken to have degree 1.
LETTERS, NEW_LETTERS = "xyztw", "uvpqr"
HELD_OUT = 0.1  # The validation problems, and each source's test problems, as a share of the training problems.
MAX_SIZE = 100_000
LARGEST = 20  # Of any part's value or degree, so that a deeper formula needs no harder arithmetic.


class Tree(NamedTuple):
    """A leaf is a `digit`, a variable (`first` or `second`), or the first variable less a `root`."""

    kind: str
    children: tuple["Tree", ...] = ()
    number: int = 0


class Exercise(NamedTuple):
    concept: str
    wording: str  # With the fields `formula`, `first` and `second`.
    tree: Tree
    answer: int


# How each operation is typed: {0} and {1} are its operands, and {n} its number.
_USUAL = {
    "sum": "{0}+{1}",
    "difference": "{0}-{1}",
    "product": r"{0}\cdot {1}",
    "quotient": r"\frac{{{0}}}{{{1}}}",
    "power": "{0}^{{{n}}}",
    "group": "({0})",
}
_RETYPED = _USUAL | {
    "product": r"{0}\times {1}",
    "quotient": r"\dfrac{{{0}}}{{{1}}}",
    "power": "{0}^{n}",
    "group": r"\left({0}\right)",
}
_SKETCHES = {"value": "find(_, facts)", "degree": "degree(_)", "pole": "undefined_at(_)"}
_SUMS = ("sum", "difference", "root")
# The kinds of operand that need brackets, on the left and on the right.
_GROUPED = {"difference": ((), _SUMS), "product": (_SUMS, _SUMS), "power": ((*_SUMS, "product", "power"),)}


def structure_problems(size: int, seed: int) -> list[Problem]:
    """`size` training problems, and those for validation and testing."""
    if size > MAX_SIZE:
        raise NMSError(f"data.size is {size:,}, and generated-structure has at most {MAX_SIZE:,} training problems.")
    draw, held_out = Draw(f"{seed}/structure"), max(1, round(HELD_OUT * size))
    seen: set[tuple[str, str]] = set()
    shallow = draw.shuffled(list(islice(_exercises(draw, SHALLOW, seen), size + 2 * held_out)))
    tested, validated, trained = shallow[:held_out], shallow[held_out : 2 * held_out], shallow[2 * held_out :]
    deeper = list(islice(_exercises(draw, DEEPER, seen), held_out))

    def posed(exercises: list[Exercise], part: Part, source: str) -> Iterator[Problem]:
        letters = Draw(f"{seed}/{part}")  # Afresh, so that a retyped problem keeps its letters.
        for number, (concept, wording, tree, answer) in enumerate(exercises, start=1):
            first, second = letters.sample(NEW_LETTERS if source == "renamed" else LETTERS, 2)
            names = {"first": first, "second": second}
            text = wording.format(formula=typed(tree, names, _RETYPED if source == "retyped" else _USUAL), **names)
            annotation = f"sketch: {_SKETCHES[concept]}"
            yield Problem(
                f"{source}-{part}-{number}", text, str(answer), concept, part=part, annotation=annotation, source=source
            )

    return [
        *posed(trained, "train", "shallow"),
        *posed(validated, "valid", "shallow"),
        *(problem for source in ("shallow", "renamed", "retyped") for problem in posed(tested, "test", source)),
        *posed(deeper, "test", "deeper"),
    ]


def typed(tree: Tree, names: Mapping[str, str], style: Mapping[str, str]) -> str:
    if tree.kind == "root":
        return f"{names['first']}{-tree.number:+}"
    if not tree.children:
        return names.get(tree.kind, str(tree.number))
    operands = [
        (style["group"] if child.kind in grouped else "{0}").format(typed(child, names, style))
        for child, grouped in zip(tree.children, _GROUPED.get(tree.kind, ((), ())), strict=True)
    ]
    return style[tree.kind].format(*operands, n=tree.number)


def _exercises(draw: Draw, depths: tuple[int, ...], seen: set[tuple[str, str]]) -> Iterator[Exercise]:
    """The three kinds in turn. None repeats with other letters, and each has something that `_RETYPED` changes."""
    names, swapped = {"first": "x", "second": "y"}, {"first": "y", "second": "x"}
    for pose in cycle((_value, _degree, _pole)):
        for each in filter(None, (pose(draw, draw.choice(depths)) for _ in count())):
            usual = typed(each.tree, names, _USUAL)
            key = each.wording, min(usual, typed(each.tree, swapped, _USUAL))
            if key not in seen and usual != typed(each.tree, names, _RETYPED):
                seen.add(key)
                yield each
                break


def _value(draw: Draw, depth: int) -> Exercise | None:
    tree = _grown(draw, depth, ("sum", "difference", "product"), ("digit", "first", "second"))
    values = {"first": draw.integer(1, 5), "second": draw.integer(1, 5)}
    rules = {"sum": operator.add, "difference": operator.sub, "product": operator.mul}

    def value(part: Tree) -> int:
        return rules[part.kind](*map(value, part.children)) if part.children else values.get(part.kind, part.number)

    wording = f"Evaluate ${{formula}}$ when ${{first}}={values['first']}$ and ${{second}}={values['second']}$."
    return Exercise("value", wording, tree, value(tree)) if _is_fit(tree, value) else None


def _degree(draw: Draw, depth: int) -> Exercise | None:
    """With no minus sign, nothing cancels."""
    tree = _grown(draw, depth, ("sum", "product", "power"), ("digit", "first", "second"))

    def degree(part: Tree) -> int:
        degrees = list(map(degree, part.children)) or [int(part.kind != "digit")]
        return max(degrees) if part.kind == "sum" else sum(degrees) * (part.number if part.kind == "power" else 1)

    wording = "Find the degree of the polynomial ${formula}$."
    return Exercise("degree", wording, tree, degree(tree)) if _is_fit(tree, degree) else None


def _pole(draw: Draw, depth: int) -> Exercise | None:
    """Several linear factors, of which one is a denominator."""
    tree = _grown(draw, depth, ("sum", "product", "quotient"), ("digit", "root", "root"))
    roots = [part.number for part in _parts(tree) if part.kind == "root"]
    denominators = [part.children[1] for part in _parts(tree) if part.kind == "quotient"]
    poles = [each.number for each in denominators if each.kind == "root"]
    is_fit = len(poles) == 1 and len(roots) == len(set(roots)) > 1
    wording = "For which value of ${first}$ is ${formula}$ undefined?"
    return Exercise("pole", wording, tree, poles[0]) if is_fit else None


def _grown(draw: Draw, depth: int, operations: tuple[str, ...], leaves: tuple[str, ...]) -> Tree:
    """Exactly `depth` operations deep. A denominator is a leaf."""
    if not depth:
        kind = draw.choice(leaves)
        return Tree(kind, number=draw.nonzero(9) if kind == "root" else draw.integer(2, 9))
    kind, deepest = draw.choice(operations), _grown(draw, depth - 1, operations, leaves)
    if kind == "power":
        return Tree(kind, (deepest,), draw.integer(2, 3))
    if kind == "quotient":
        return Tree(kind, (deepest, _grown(draw, 0, operations, leaves)))
    other = _grown(draw, draw.integer(0, min(depth - 1, 1)), operations, leaves)
    return Tree(kind, tuple(draw.shuffled([deepest, other])))


def _is_fit(tree: Tree, measure: Callable[[Tree], int]) -> bool:
    kinds = {part.kind for part in _parts(tree)}
    return kinds >= {"first", "second"} and all(abs(measure(part)) <= LARGEST for part in _parts(tree))


def _parts(tree: Tree) -> Iterator[Tree]:
    yield tree
    for child in tree.children:
        yield from _parts(child)
