"""Cuts an annotation down to what the text itself says, in one canonical form.

An annotation names and declares everything. A program calls a curve by its equation, and a thing that the text leaves
unnamed by what it is. It leaves out whatever goes without saying.
"""

from collections.abc import Callable, Mapping
from itertools import product

from nms.programs.refusals import Declined, require
from nms.topics.conics.annotation import Annotation
from nms.topics.conics.figure import Trial
from nms.topics.conics.premises import ORIGIN
from nms.topics.conics.shapes import Central
from nms.topics.conics.trees import ZERO, Tree, substituted, subtrees, unknowns_in

COMPARISONS = ("same_value", "less", "at most", "differ", "are_perpendicular", "are_parallel")

_POINTS = ("point", "xy", "focus", "vertex", "end", "centre", "middle", "foot", "crossing", "centroid")
_CURVES = (
    "line",
    "conic",
    "curve",
    "asymptote",
    "directrix",
    "tangent",
    "bisector",
    "symmetry",
    "the_",
    "incircle",
    "circumcircle",
)
_OTHERS = {"focus": "other_focus", "asymptote_of": "other_asymptote"}
_PAIRS = {("left_focus", "right_focus"): "left_right_foci", ("left_vertex", "right_vertex"): "left_right_vertices"}
_ALONG = {("x_axis",): "along_x", ("y_axis",): "along_y"}


class _Telling:
    def __init__(self, annotation: Annotation) -> None:
        self.kinds, self.facts, self.queries = dict(annotation.kinds), annotation.facts, annotation.queries

    def replace(self, meanings: Mapping[Tree, Tree]) -> None:
        self.facts, self.queries = (
            [substituted(each, meanings) for each in trees] for trees in (self.facts, self.queries)
        )

    def inline(self, applies: Callable[[Tree, Tree], bool]) -> None:
        """Where a name is said to be something, put that in its place."""
        while found := [
            (fact, *pair)
            for fact in self.facts
            if fact[0] == "same"
            for pair in (fact[1:], fact[:0:-1])
            if applies(*pair) and pair[0] not in subtrees(pair[1])
        ]:
            fact, name, meaning = found[0]
            self.facts = [each for each in self.facts if each != fact]
            if (
                name[0] == "conic"
                and name[1] in self.kinds
                and self.kinds.get(meaning[1]) in (None, "Curve", "ConicSection")
            ):
                self.kinds[meaning[1]] = self.kinds[name[1]]
            self.replace({name: meaning})

    def leaves(self, head: str) -> list[Tree]:
        return [each for each in dict.fromkeys(subtrees(("all", *self.facts, *self.queries))) if each[0] == head]


def retold(
    annotation: Annotation, names: set[Tree], placed: Mapping[Tree, Tree], is_mentioned_once: Callable[[Tree], bool]
) -> tuple[list[Tree], list[Tree]]:
    """The facts and queries. `names` are the text's own, and `placed` has the coordinates that it puts beside them."""
    telling = _Telling(annotation)
    require(telling.queries)
    for fact in [each for each in telling.facts if each[0] == "same" and each[1] in placed and each[2][0] == "xy"]:
        telling.facts.remove(fact)  # The annotation writes P(x, y) with other letters.
        pairs = zip(fact[2][1:], placed[fact[1]][1:], strict=True)
        telling.replace({theirs: ours for theirs, ours in pairs if theirs[0] == "letter" and theirs not in names})
    telling.facts = _with_others(telling.facts)
    telling.inline(lambda name, meaning: name[0] == meaning[0] == "conic")
    _name_curves(telling)
    telling.inline(lambda name, meaning: name[0] == "line" and meaning[0] == "curve")
    telling.inline(lambda name, _: name[0] in ("point", "line", "letter") and name not in names and name != ORIGIN)
    telling.inline(
        lambda name, meaning: (
            name in telling.queries
            and name[0] == "letter"
            and len(meaning) > 1
            and meaning[0] in ("eccentricity", "distance", "enclosed_area", "slope", "inclination", "circle_radius")
            and is_mentioned_once(name)
            and sum(name in subtrees(each) for each in telling.facts) == 1
        )
    )
    for _, line, conic in [each for each in telling.facts if each[0] == "is_chord" and each[1][0] == "line"]:
        telling.replace(
            {("length", line): ("chord_length", line, conic), ("middle", line): ("chord_middle", line, conic)}
        )
    facts = _paired([each for fact in telling.facts if (each := _canonical(fact, telling.facts, names))])
    telling.facts = list(dict.fromkeys(facts))
    for head in ("point", "line"):
        unnamed = [each for each in telling.leaves(head) if each not in names and each != ORIGIN]
        require(len(unnamed) <= 3)
        telling.replace(
            {each: (f"{order}_{head}",) for each, order in zip(unnamed, ("the", "second", "third"), strict=False)}
        )
    return telling.facts, telling.queries


def _with_others(facts: list[Tree]) -> list[Tree]:
    """A second name for "a focus" is for the other one."""
    named: dict[Tree, Tree] = {}
    told = []
    for fact in facts:
        is_naming = fact[0] == "same" and fact[1][0] in _OTHERS and fact[2][0] in ("point", "line")
        is_second = is_naming and named.setdefault(fact[1], fact[2]) != fact[2]
        told.append(("same", (_OTHERS[fact[1][0]], fact[1][1]), fact[2]) if is_second else fact)
    return told


def _name_curves(telling: _Telling) -> None:
    """Each curve becomes its equation, and its kind is a fact only if the equation leaves that open."""
    unknown: set[str] = set()
    for conic in telling.leaves("conic"):
        kind = telling.kinds.get(conic[1], "").lower()
        stated = [
            each
            for each in telling.facts
            if each[:2] == ("same", conic) and each[2][0] in ("curve", "incircle", "circumcircle")
        ]
        if not stated:
            require(kind in ("ellipse", "hyperbola", "parabola", "circle") and kind not in unknown)
            unknown.add(kind)
            telling.replace({conic: (f"the_{kind}",)})
            continue
        drawn = stated[0][2]
        is_needed = kind in ("ellipse", "hyperbola") and _may_be_other(drawn, kind == "ellipse", telling.facts)
        place = telling.facts.index(stated[0])
        telling.facts[place : place + 1] = [(f"is_{kind}", drawn)] * is_needed
        telling.replace({conic: drawn})


def _may_be_other(drawn: Tree, is_ellipse: bool, facts: list[Tree]) -> bool:
    letters = unknowns_in(drawn)[:2]
    bounds = [fact for fact in facts if fact[0] == "less" and set(unknowns_in(fact)) <= set(letters)]
    for values in product((-97.3, -2.6, -0.4, 0.3, 1.4, 4.7, 11.2, 101.9), repeat=len(letters)):
        trial = Trial()
        trial.values |= {letter: trial.number(1) * value for letter, value in zip(letters, values, strict=True)}
        shape, is_allowed = trial.value(drawn), all(trial.value(low) < trial.value(high) for _, low, high in bounds)
        if is_allowed and isinstance(shape, Central) and shape.major_square > 0 and (shape.minor_square > 0) != is_ellipse:
            return True
    return False


def _canonical(fact: Tree, facts: list[Tree], names: set[Tree]) -> Tree | None:
    """None for a fact that goes without saying."""
    match fact:
        case "implied", (_, first, second) as inner:
            return None if inner in facts or (inner[0], second, first) in facts else tuple(inner)
        case ("lies_on", ("focus", conic), axis) | ("same", ("symmetry_axis", conic), axis) if len(axis) == 1:
            return (_ALONG[axis], conic) if axis in _ALONG else None
        case "same", ("centre" | "vertex_of", conic), point if point == ORIGIN and conic != ("the_circle",):
            return None
        case "same", ("half_focal_length" | "eccentricity", _), ("letter", "c" | "e") as letter if letter not in names:
            return None
        case "lies_on", point, ("line_through", *ends) | ("segment", ("line_through", *ends)) if point in ends:
            return None
        case "are_tangent", first, second if any(
            each[0] == "touch_at" and {first, second} == set(each[1:3]) for each in facts
        ):
            return None
        case "is_chord", ("line_through", *ends), conic if all(_is_put_on(end, conic, facts) for end in ends):
            return None
        case "same", first, second:
            return (f"same_{_sort(first)}", first, second)
    return fact


def _is_put_on(point: Tree, conic: Tree, facts: list[Tree]) -> bool:
    return any(fact[0] in ("lies_on", "meet_at", "meet_at_two") and point in fact and conic in fact for fact in facts)


def _sort(tree: Tree) -> str:
    if tree[0].startswith(_CURVES) or tree[0].endswith(_CURVES):
        return "curve"
    return "point" if tree[0].startswith(_POINTS) or tree[0].endswith(_POINTS) else "value"


def _paired(facts: list[Tree]) -> list[Tree]:
    """The left and right foci, or vertices, are named in one breath."""
    for first, second in product(facts, repeat=2):
        if first[0] == second[0] == "same_point" and first[1][1:] == second[1][1:]:
            if (head := _PAIRS.get((first[1][0], second[1][0]))) and first in facts and second in facts:
                facts = [
                    (head, first[1][1], first[2], second[2]) if each == first else each
                    for each in facts
                    if each != second
                ]
    return facts
