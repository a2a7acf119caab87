"""Reads Conic10K's annotation of a problem: `facts ? queries`, each a list with semicolons between its items.

The result is a list of trees whose heads are operations, or the signs of formulas. Things keep the annotation's names.
"""

import ast
import re
from fractions import Fraction
from itertools import pairwise

from nms.programs.refusals import Declined
from nms.topics.conics.formulas import DEGREE, PI
from nms.topics.conics.trees import ONE, Tree, curve, number

UNREAD: Tree = ("unread",)

_LEAVES = {"Point": "point", "Line": "line", "LineSegment": "line", "Ray": "line", "Number": "letter", "Real": "letter"}
_CONSTANTS = {"pi": PI, "pm": ("±",), "xAxis": ("x_axis",), "yAxis": ("y_axis",), "axis": ("axis",), "degree": DEGREE}
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_ORDERS = {ast.Lt: "less", ast.Gt: "less", ast.LtE: "at most", ast.GtE: "at most"}
_AXES = {"MajorAxis": "major", "RealAxis": "major", "MinorAxis": "minor", "ImageinaryAxis": "minor"}
_QUADRANTS = {number(each): f"in_quadrant_{name}" for each, name in enumerate(("one", "two", "three", "four"), 1)}
_MEETINGS = {number(0): "never_meet", number(1): "meet_once", number(2): "meet_twice"}

# Predicates of measures, and predicates of things. Any other's operation has its name, as with `LeftFocus`.
_ARITHMETIC = {
    **{"sqrt": "sqrt", "Abs": "abs", "Sin": "sin", "Cos": "cos", "Tan": "tan", "DotProduct": "*", "ApplyUnit": "*"},
    **{"Min": "least_possible", "Max": "greatest_possible", "Range": "possible_range"},
    **{"WhenMin": "when_least", "WhenMax": "when_greatest"},
}
_RENAMED = {
    **{"Vertex": "vertex_of", "Asymptote": "asymptote_of", "Center": "centre", "Radius": "circle_radius"},
    **{"LineOf": "line_through", "LineSegmentOf": "line_through", "TriangleOf": "triangle_of", "AngleOf": "angle_at"},
    **{"Area": "enclosed_area", "Perimeter": "boundary_length", "Projection": "foot", "MidPoint": "middle"},
    **{
        "Intersection": "crossing",
        "FootPoint": "crossing",
        "TangentOnPoint": "tangent_at",
        "Expression": "equation_of",
    },
    **{"InscribedCircle": "incircle", "CircumCircle": "circumcircle", "LocusEquation": "locus_of", "Locus": "locus_of"},
    **{"PointOnCurve": "lies_on", "IsPerpendicular": "are_perpendicular", "IsParallel": "are_parallel"},
    **{"IsTangent": "are_tangent", "IsOutTangent": "touch_outside", "IsInTangent": "touch_inside"},
    **{"IsChordOf": "is_chord", "IsIntersect": "do_meet", "Centroid": "centroid_of"},
    **{"LeftPart": "left_branch", "RightPart": "right_branch"},
}
_BOUNDED = ("PointOnCurve", "Intersection")  # Here the ends of a segment matter.


class Annotation:
    def __init__(self, content: str) -> None:
        facts, _, queries = content.partition("?")
        self.kinds: dict[str, str] = dict(re.findall(r"(\w+)\s*:\s*(\w+)", facts))
        self.facts = [
            each for text in facts.split(";") if text.strip() and ":" not in text for each in self._read(text)
        ]
        self.queries = [self._tree(_parsed(text)) for text in queries.split(";") if text.strip()]

    def _read(self, text: str) -> list[Tree]:
        try:
            return self._facts(_parsed(re.sub(r"=\s*True\s*$", "", text)))
        except Declined:
            return [UNREAD]

    def _facts(self, node: ast.expr) -> list[Tree]:
        match node:
            case ast.Compare(left, signs, others):
                pairs = zip(signs, pairwise([left, *others]), strict=True)
                return [fact for sign, sides in pairs for fact in self._compared(type(sign), *sides)]
            case ast.Call(ast.Name("Negation"), [ast.Compare(left, [ast.Eq()], [right])]):
                return [("differ", self._measure(left), self._measure(right))]
            case ast.Call(ast.Name("Negation"), _):
                return []
            case ast.Call(ast.Name("And"), parts):
                return [fact for part in parts for fact in self._facts(part)]
            case ast.Call(ast.Name("InterReciprocal"), [first, second]):
                return [("same_value", ("*", self._measure(first), self._measure(second)), ONE)]
            case ast.Call(ast.Name("In"), [ast.Name(name) as point, line]) if self.kinds.get(name) == "Point":
                return [("lies_on", self._tree(point), self._tree(line))]
            case ast.Call(ast.Name("OverlappingLine"), [axis, line]):
                return [("same", self._tree(axis), self._tree(line))]
            case ast.Call(ast.Name(name), _) if name != "In":
                return [self._tree(node)]
        raise Declined

    def _compared(self, sign: type, left: ast.expr, right: ast.expr) -> list[Tree]:
        if sign in _ORDERS:
            sides = (right, left) if sign in (ast.Gt, ast.GtE) else (left, right)
            return [(_ORDERS[sign], *map(self._measure, sides))]
        if isinstance(left, ast.Name | ast.Set) and isinstance(right, ast.Call):
            left, right = right, left
        things = [self._tree(each) for each in right.elts] if isinstance(right, ast.Set) else [self._tree(right)]
        match self._tree(left), things:
            case ("equation_of" | "locus_of", subject), [drawn]:
                return [("same", subject, drawn)]
            case ("crossing", first, second), [*points] if len(points) <= 2:
                upright = [("implied", ("are_perpendicular", first, second))] * (_predicate(left) == "FootPoint")
                return [*upright, ("meet_at" if len(points) == 1 else "meet_at_two", first, second, *points)]
            case ("tangent_point", first, second), [point]:
                return [("touch_at", first, second, point)]
            case ("tangent_of_point", point, conic), lines:
                return [fact for line in lines for fact in (("lies_on", point, line), ("are_tangent", line, conic))]
            case ("num_intersection", first, second), [count] if count in _MEETINGS:
                return [(_MEETINGS[count], first, second)]
            case ("quadrant", point), [count] if count in _QUADRANTS:
                return [(_QUADRANTS[count], point)]
            case ("focus", conic), [first, second]:
                return [("foci_are", conic, first, second)]
            case ("vertex_of" | "major_end" | "minor_end" as head, conic), [first, second]:
                return [("minor_ends_are" if head == "minor_end" else "major_ends_are", conic, first, second)]
            case ("asymptote_of", conic), [first, second]:
                return [("same", ("asymptote_of", conic), first), ("same", ("other_asymptote", conic), second)]
            case ("directrix", conic), [first, second]:
                return [("same", ("left_directrix", conic), first), ("same", ("right_directrix", conic), second)]
            case ("endpoint", _), _:
                return []
            case subject, [other]:
                has_length = "LineSegmentOf" in (_predicate(left), _predicate(right))
                is_line = {subject[0], other[0]} & {"line", "symmetry_axis"} and _predicate(left) != "LineSegmentOf"
                equals = map(self._measure, (left, right)) if has_length and not is_line else (subject, other)
                return [("same", *equals)]
        raise Declined

    def _measure(self, node: ast.expr) -> Tree:
        match tree := self._tree(node):
            case "line_through", *ends:
                return ("distance", *ends)
            case "line", _:
                return ("length", tree)
            case "symmetry_axis", conic if _predicate(node) in _AXES:
                return (f"{_AXES[_predicate(node)]}_axis", conic)
            case "intercept_chord", first, second:
                return ("chord_length", first, second)
        return tree

    def _tree(self, node: ast.expr) -> Tree:
        match node:
            case ast.Constant(int() | float() as value) if not isinstance(value, bool):
                return number(Fraction(str(value)))
            case ast.Name(name):
                return self._named(name)
            case ast.UnaryOp(sign, operand):
                return ("*", number(-1), self._measure(operand)) if isinstance(sign, ast.USub) else self._tree(operand)
            case ast.BinOp(left, ast.Pow(), ast.Constant(int(power))):
                return ("^", self._measure(left), power)
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                return (_SIGNS[type(sign)], self._measure(left), self._measure(right))
            case ast.Tuple([x, y]):
                return ("xy", self._tree(x), self._tree(y))
            case ast.Compare(left, [ast.Eq()], [right]):
                return curve(self._tree(left), self._tree(right))
            case ast.BinOp(left, ast.BitAnd(), _):
                return self._tree(left)
            case ast.Call(ast.Name(name), arguments):
                return self._called(name, arguments)
        raise Declined

    def _named(self, name: str) -> Tree:
        kind = self.kinds.get(name, "Origin" if name == "O" else "Point" if name[0].isupper() else "Number")
        if name in _CONSTANTS or kind == "Origin":
            return _CONSTANTS.get(name, ("point", "O"))
        return (_LEAVES.get(kind, "conic"), name.rstrip("_"))

    def _called(self, name: str, arguments: list[ast.expr]) -> Tree:
        match name, arguments:
            case "OneOf" | "Coordinate" | "OverlappingLine", [inner]:
                return self._tree(inner)
            case "Length", [inner]:
                return self._measure(inner)
            case "Abs", [inner] if self._measure(inner)[0] in ("distance", "length"):
                return self._measure(inner)
            case "Endpoint" | "Vertex", [ast.Call(ast.Name(axis), [conic])] if axis in _AXES:
                return (f"{_AXES[axis]}_end", self._tree(conic))
            case "MidPoint", [ast.Call(ast.Name("InterceptChord"), curves)]:
                return ("chord_middle", *map(self._tree, curves))
            case "Intercept", [line, ast.Name("xAxis" | "yAxis" as axis)]:
                return (f"{axis[0]}_coordinate", ("crossing", self._tree(line), _CONSTANTS[axis]))
            case "VectorOf", [start, end]:
                return ("-", self._tree(end), self._tree(start))
            case "Incenter" | "Circumcenter", [triangle]:
                return ("centre", ("incircle" if name == "Incenter" else "circumcircle", self._tree(triangle)))
        if name in _ARITHMETIC:
            return (_ARITHMETIC[name], *map(self._measure, arguments))
        head = "symmetry_axis" if name in _AXES else re.sub("(?<=.)(?=[A-Z])", "_", name).lower()
        return (
            _RENAMED.get(name, head),
            *(self._bounded(each) if name in _BOUNDED else self._tree(each) for each in arguments),
        )

    def _bounded(self, node: ast.expr) -> Tree:
        return ("segment", self._tree(node)) if _predicate(node) == "LineSegmentOf" else self._tree(node)


def _predicate(node: ast.expr) -> str:
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def _parsed(text: str) -> ast.expr:
    """The notation is Python's, but for a few signs."""
    text = re.sub("(?<![<>=!])=(?!=)", "==", text.strip()).replace("^", "**").replace("lambda", "lambda_")
    try:
        return ast.parse(text, mode="eval").body
    except SyntaxError as error:
        raise Declined from error
