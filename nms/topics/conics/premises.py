"""Everything that a goal rests on, as a flat list of basic facts, with the conventions that textbooks leave unsaid."""

from collections.abc import Iterable

from nms.topics.conics.trees import THIS, ZERO, Tree, branches, substituted, subtrees, unknowns_in

ORIGIN: Tree = ("point", "O")

_USUAL = {"a": "semi_major_axis", "b": "semi_minor_axis", "c": "half_focal_length", "e": "eccentricity"}
_ARITHMETIC = ("number", "letter", "+", "-", "*", "/", "^", "sqrt")


class Premises:
    def __init__(self, goal: Tree, points: Iterable[Tree]) -> None:
        """`points` are those whose coordinates the question states."""
        whole = ("all", goal, *points)
        self.curves = [each for each in dict.fromkeys(subtrees(goal)) if each[0].startswith(("curve", "standard"))]
        self.parameters = {letter for each in self.curves for letter in unknowns_in(each)}
        self.placed = {each[1] for each in subtrees(whole) if each[0] == "named"}
        self.facts: list[Tree] = []
        self.is_at_limit = False
        self.goal = self._plain(goal)
        self.mentioned = set(subtrees(("all", self.goal, *self.facts)))
        self.unused = [each for each in points if self._plain(each) not in self.mentioned]
        self.facts = list(dict.fromkeys(self.facts))

    def _plain(self, tree: Tree) -> Tree:
        """The tree without the facts that are attached to it, which are noted."""
        match tree:
            case "given", fact, goal:
                self._note(fact)
                return self._plain(goal)
            case "provided", inner, *facts:
                self._note(("all", *facts))
                return self._plain(inner)
            case "part", curve, *_:
                return self._plain(curve)
            case "named", name, ("xy", ("letter", _) as x, ("letter", _) as y) if not {x, y} & self.parameters:
                self.facts += [("same", x, ("x_coordinate", name)), ("same", y, ("y_coordinate", name))]
                self.placed |= {x, y}
                return tuple(name)
            case "named", name, meaning:
                self.facts.append(("same", name, self._plain(meaning)))
                return tuple(name)
            case "crossing", first, second:
                self._note(("all", *(("on", ("point", repr(tree)), each) for each in (first, second))))
                return ("point", repr(tree))
            case "centre" | "circle_radius" as part, ("circle_about", centre, radius):
                return self._plain(centre if part == "centre" else radius)
        if tree == ORIGIN and tree not in self.placed:
            return ("origin",)
        return tuple(self._plain(each) if isinstance(each, tuple) else each for each in tree)

    def _note(self, fact: Tree) -> None:
        match fact:
            case "all", *facts:
                for each in facts:
                    self._note(each)
            case "provided", inner, *facts:
                self._note(("all", inner, *facts))
            case "on", point, ("part", curve, *bounds):
                self._note(("all", ("on", point, curve), *(substituted(each, {THIS: point}) for each in bounds)))
            case "foci", conic, first, second:  # Unless their places are given, the first is on the left or below.
                is_open = all(each[0] == "point" and each not in self.placed for each in (first, second))
                focus = ("first focus" if is_open else "focus", conic)
                self._note(
                    ("all", ("same", first, focus), ("same", second, ("mirror_image", focus, ("centre", conic))))
                )
            case "same", ("min" | "max", measure), amount:  # The figure is then at the edge of those that reach it.
                self.is_at_limit = True
                self._note(("same", measure, amount))
            case _:
                plain = self._plain(fact)
                if not (plain[0] == "on" and plain[2][0] == "line_through" and plain[1] in plain[2][1:]):
                    self.facts.append(plain)

    def add_usual_letters(self, conic: Tree) -> None:
        """a, b, c and e are a conic's usual measures, unless the problem gives them another meaning."""
        is_standard, own = conic[0] != "curve", unknowns_in(conic)
        for name, measure in _USUAL.items():
            letter = ("letter", name)
            meanings = [side for fact in self.facts if fact[0] == "same" and letter in fact for side in fact[1:]]
            is_free = (
                letter in self.mentioned and letter not in own and all(each[0] in _ARITHMETIC for each in meanings)
            )
            if is_free and (name == "e" or is_standard or (name == "c" and own)):
                self.facts.insert(0, ("same", letter, (measure, conic)))

    def positive_letters(self) -> set[Tree]:
        """Those that are said to be, and those that curves have only as squares, unless their sign is asked for."""
        parts = [each for curve in self.curves for each in subtrees(curve) if each[0] != "^" or each[2] % 2]
        bare = {branch for each in parts for branch in branches(each)}
        signed = {
            each for each in unknowns_in(self.goal) if self.goal[0] in ("letter", "range") and each[1] not in "abr"
        }
        signed |= {fact[1] for fact in self.facts if fact[0] == "less" and fact[2] == ZERO}
        positive = {ZERO, *(self.parameters - bare - signed), ("letter", "radius")}
        for _ in range(2):
            positive |= {fact[2] for fact in self.facts if fact[0] == "less" and fact[1] in positive}
        return positive
