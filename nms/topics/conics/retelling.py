"""Cuts an annotation down to what the text itself says, in one canonical form.

An annotation names and declares everything. A program calls a curve by its equation, and a thing that the text leaves
unnamed by what it is. It leaves out whatever goes without saying.
"""

from collections.abc import Callable, Collection, Mapping
from itertools import product

from nms.programs.refusals import require
from nms.topics.conics.annotation import Annotation
from nms.topics.conics.marks import Trial, mark
from nms.topics.conics.premises import ORIGIN
from nms.topics.conics.shapes import Central, Line
from nms.topics.conics.trees import UNKNOWNS, Tree, substituted, subtrees, unknowns_in

# How the heads of each sort of thing end.
_POINTS = ("point", "xy", "focus", "vertex", "vertex_of", "end", "centre", "middle", "foot", "crossing", "centroid_of")
_AXES = ("x_axis", "y_axis", "symmetry_axis")
_LINES = ("line", "asymptote", "asymptote_of", "directrix", "tangent_at", "bisector", "through", "segment", *_AXES)
_CONICS = ("curve", "ellipse", "hyperbola", "parabola", "circle", "branch")

_OTHERS = {"focus": "other_focus", "asymptote_of": "other_asymptote"}
_PAIRS = {("left_focus", "right_focus"): "left_right_foci", ("left_vertex", "right_vertex"): "left_right_vertices"}
_ALONG = {("x_axis",): "along_x", ("y_axis",): "along_y"}
_SYMMETRIC = {"distance", "crossing", "are_perpendicular", "are_parallel", "are_tangent", "do_meet", "never_meet"}
_SYMMETRIC |= {"meet_at", "meet_at_two", "meet_once", "meet_twice", "touch_at", "chord_length", "chord_middle"}


def retold(
    told: Annotation, mentions: Mapping[Tree, int], placed: Mapping[Tree, Tree]
) -> tuple[list[Tree], list[Tree]]:
    """The facts and queries. The text has the names in `mentions`, and puts the coordinates in `placed` beside some."""
    require(told.queries)
    for fact in [each for each in told.facts if each[0] == "same" and each[1] in placed and each[2][0] == "xy"]:
        told.facts.remove(fact)
        pairs = zip(fact[2][1:], placed[fact[1]][1:], strict=True)  # It writes P(x, y) with other letters.
        _replace(told, {theirs: ours for theirs, ours in pairs if theirs[0] == "letter" and theirs not in mentions})
    told.facts = _with_others(told.facts)
    _inline(told, lambda name, meaning: name[0] == meaning[0] == "conic")
    _name_curves(told)
    _inline(told, lambda name, meaning: name[0] == "line" and meaning[0] == "curve")
    _inline(told, lambda name, _: name[0] in UNKNOWNS and name not in mentions and name != ORIGIN)
    _inline(told, lambda name, meaning: _only_labels_the_answer(told, name, meaning) and mentions[name] <= 1)
    for _, line, conic in [each for each in told.facts if each[0] == "is_chord" and each[1][0] == "line"]:
        _replace(
            told, {("length", line): ("chord_length", line, conic), ("middle", line): ("chord_middle", line, conic)}
        )
    told.facts = _paired([each for fact in told.facts if (each := _canonical(fact, told.facts))])
    for head in ("point", "line"):
        unnamed = [each for each in _leaves(told, head) if each not in mentions and each != ORIGIN]
        require(len(unnamed) <= 3)
        orders = zip(unnamed, ("the", "second", "third"), strict=False)
        _replace(told, {each: (f"{order}_{head}",) for each, order in orders})
    return list(dict.fromkeys(map(_ordered, told.facts))), list(map(_ordered, told.queries))


def _replace(told: Annotation, meanings: Mapping[Tree, Tree]) -> None:
    told.facts = [substituted(each, meanings) for each in told.facts]
    told.queries = [substituted(each, meanings) for each in told.queries]


def _leaves(told: Annotation, head: str) -> list[Tree]:
    return [each for each in dict.fromkeys(subtrees(("all", *told.facts, *told.queries))) if each[0] == head]


def _inline(told: Annotation, applies: Callable[[Tree, Tree], bool]) -> None:
    """Where a name is said to be something, put that in its place."""
    for fact in told.facts:
        for name, meaning in (fact[1:], fact[:0:-1]) if fact[0] == "same" else ():
            if applies(name, meaning) and name not in subtrees(meaning):
                told.facts.remove(fact)
                if name[0] == "conic" and told.kinds.get(name[1]) not in (None, "Curve", "ConicSection"):
                    told.kinds[meaning[1]] = told.kinds[name[1]]
                _replace(told, {name: meaning})
                _inline(told, applies)
                return


def _only_labels_the_answer(told: Annotation, name: Tree, meaning: Tree) -> bool:
    """As e does in "the eccentricity e = ?"."""
    is_asked = name in told.queries or any(name in query for query in told.queries if query[0].startswith("possible"))
    is_measure = meaning[0] not in ("number", "letter", "+", "-", "*", "/", "^", "sqrt")
    return name[0] == "letter" and is_asked and is_measure and sum(name in subtrees(each) for each in told.facts) == 1


def _with_others(facts: list[Tree]) -> list[Tree]:
    """A second name for "a focus" is for the other one."""
    named: dict[Tree, Tree] = {}
    told = []
    for fact in facts:
        is_naming = fact[0] == "same" and fact[1][0] in _OTHERS and fact[2][0] in ("point", "line")
        is_second = is_naming and named.setdefault(fact[1], fact[2]) != fact[2]
        told.append(("same", (_OTHERS[fact[1][0]], fact[1][1]), fact[2]) if is_second else fact)
    return told


def _name_curves(told: Annotation) -> None:
    """Each curve becomes its equation, and its kind is a fact only if the equation leaves that open."""
    unknown: set[str] = set()
    for conic in _leaves(told, "conic"):
        kind = told.kinds.get(conic[1], "").lower()
        about = [each for each in told.facts if conic in subtrees(each)]
        if stated := [
            each
            for each in about
            if each[0] == "same" and conic in each and each[1] != each[2] and _is_drawn(each, conic)
        ]:
            drawn, place = stated[0][1 + (stated[0][1] == conic)], told.facts.index(stated[0])
            is_open = kind in ("ellipse", "hyperbola") and _may_be_other(drawn, kind == "ellipse", told.facts)
            told.facts[place : place + 1] = [(f"is_{kind}", drawn)] * is_open
            _replace(told, {conic: drawn})
        elif kind == "curve" and len(about) == 1 and about[0][0] in ("lies_on", "same"):  # It is a point's locus.
            told.facts.remove(about[0])
            point = about[0][1][1] if about[0][1][0] == "locus_of" else about[0][1]
            _replace(told, {("equation_of", conic): ("locus_of", point)})
        else:
            require(kind in ("ellipse", "hyperbola", "parabola", "circle") and kind not in unknown)
            unknown.add(kind)
            _replace(told, {conic: (f"the_{kind}",)})


def _is_drawn(fact: Tree, conic: Tree) -> bool:
    return any(each[0] in ("curve", "incircle", "circumcircle") for each in fact[1:] if each != conic)


def _may_be_other(drawn: Tree, is_ellipse: bool, facts: list[Tree]) -> bool:
    letters = unknowns_in(drawn)[:2]
    bounds = [each for each in facts if each[0] == "less" and set(unknowns_in(each)) <= set(letters) and mark(each)]
    for values in product((-97.3, -2.6, -0.4, 0.3, 1.4, 4.7, 11.2, 101.9), repeat=len(letters)):
        trial = Trial()
        trial.values |= {letter: trial.number(1) * value for letter, value in zip(letters, values, strict=True)}
        shape, is_allowed = trial.value(drawn), all(trial.value(low) < trial.value(high) for _, low, high in bounds)
        if (
            is_allowed
            and isinstance(shape, Central)
            and shape.major_square > 0
            and (shape.minor_square > 0) != is_ellipse
        ):
            return True
    return False


def _canonical(fact: Tree, facts: Collection[Tree]) -> Tree | None:
    """None for a fact that goes without saying."""
    match fact:
        case "implied", (head, first, second):
            return None if {(head, first, second), (head, second, first)} & set(facts) else (head, first, second)
        case ("lies_on", ("focus", conic), axis) | ("same", ("symmetry_axis", conic), axis) if "axis" in axis[0]:
            return (_ALONG[axis], conic) if axis in _ALONG else None
        case "same", ("symmetry_axis", conic), ("line_through", *ends):
            return ("major_ends_are", conic, *ends)
        case "same", ("centre" | "vertex_of", conic), point if point == ORIGIN and not conic[0].endswith("circle"):
            return None
        case "lies_on", point, ("line_through", *ends) | ("segment", ("line_through", *ends)) if point in ends:
            return None
        case "are_tangent", *pair if any(each[0] == "touch_at" and set(pair) == set(each[1:3]) for each in facts):
            return None
        case "is_chord", ("line_through", *ends), conic if all(_is_put_on(end, conic, facts) for end in ends):
            return None
        case "same", first, second:
            return (("same_point", "same_curve", "same_curve", "same_value")[_rank(first)], first, second)
    return fact


def _is_put_on(point: Tree, conic: Tree, facts: Collection[Tree]) -> bool:
    return any(fact[0] in ("lies_on", "meet_at", "meet_at_two") and point in fact and conic in fact for fact in facts)


def _rank(tree: Tree) -> int:
    """0 for a point, 1 for a line, 2 for any other curve, and 3 for a measure."""
    if tree[0] == "curve" and mark(tree)[:1] == (Line,):
        return 1
    return next((rank for rank, ends in enumerate((_POINTS, _LINES, _CONICS)) if tree[0].endswith(ends)), 3)


def _ordered(tree: Tree) -> Tree:
    """Where the order means nothing, points come before lines and lines before curves, and a factor comes last."""
    if mark(tree):
        return tree
    head, *parts = (_ordered(each) if isinstance(each, tuple) else each for each in tree)
    if head in _SYMMETRIC:
        parts[:2] = sorted(parts[:2], key=lambda each: (_rank(each), each[0].endswith("axis"), _is_derived(each)))
    elif head in ("*", "same_point", "same_curve"):
        parts.sort(key=lambda each: not _is_derived(each))
    return (head, *parts)


def _is_derived(tree: Tree) -> bool:
    return len(tree) > 1 and not mark(tree)


def _paired(facts: list[Tree]) -> list[Tree]:
    """The left and right foci, or vertices, are named in one breath."""
    for left, right in product(facts, repeat=2):
        is_pair = left[0] == right[0] == "same_point" and left[1][1:] == right[1][1:] and {left, right} <= set(facts)
        if is_pair and (head := _PAIRS.get((left[1][0], right[1][0]))):
            facts = [(head, left[1][1], left[2], right[2]) if each == left else each for each in facts if each != right]
    return facts
