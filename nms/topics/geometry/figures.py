"""A figure is fixed by the measures that are stated of it, and then any other can be asked."""

import re
from collections.abc import Sequence
from dataclasses import replace

import sympy
from sympy import Expr

from nms.programs.claims import Equation, System
from nms.programs.cues import wording_of
from nms.programs.methods.bounded import substitute, whole
from nms.programs.methods.exact import tidy
from nms.programs.methods.floats import ascending
from nms.programs.refusals import Declined, MissingData, Undefined, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Number, Numbers, Term, Value
from nms.programs.work import remembered
from nms.reading.question import Question
from nms.topics.geometry.elimination import Known, holds, solutions, unknowns_in
from nms.topics.geometry.shapes import DEGREES, LENGTHS, Figure, Triangle, n
from nms.topics.trigonometry.angles import Degrees, radians

_SCALE = sympy.Symbol("_k", positive=True)
_SETS_A_SCALE = re.compile(r"unit|times|twice|half|ratio|fraction|percent|factor|单位|倍|比|一半|(?<![\d.])1(?![\d.])")
_NOT_FIXED = "the measures that are given do not fix it"
_WORDS: list[str] = []  # Each measure's name in English.


@remembered
def solved(figure: Figure) -> list[Known]:
    may_be_fixed = len(figure.stated) >= figure.freedom or isinstance(figure, Triangle)
    stated = sorted((left - right for left, right in figure.stated), key=sympy.default_sort_key)
    found = solutions(stated, [law for law in figure.laws if may_be_fixed or not law.has(*LENGTHS)], {})
    possible = [known for known in found if n not in known or (known[n].is_Integer and known[n] > 2)]
    require(possible, Undefined, "no such figure exists")
    return possible


def measured(figure: Figure, targets: Sequence[Expr], are_degrees: bool = False) -> Expr | Degrees | list[Expr]:
    """The targets' values, or each value that one may take where several figures fit."""
    rows = [[substitute(target, known) for target in targets] for known in solved(figure)]
    rows = [[tidy(value) if value.has(sympy.Add, sympy.Function) else value for value in row] for row in rows]
    is_open = any(letter.name.startswith("_") for row in rows for value in row for letter in value.free_symbols)
    require(not is_open, MissingData, _NOT_FIXED)
    values = ascending([value for row in rows for value in row])
    is_one_figure = all(set(row) == set(values) for row in rows)
    if len(values) > 1:
        return rows[0] if is_one_figure else values
    return Degrees(values[0]) if are_degrees and values[0].is_number else values[0]


def fits(result: Value, figure: Figure, targets: Sequence[Expr]) -> bool:
    """Whether each value is that of a target, in a figure that satisfies the equations as they first stood."""

    def is_zero(expr: Expr, known: Known) -> bool:
        return tidy(substitute(expr, known)) == 0 if unknowns_in(expr, known) else holds(expr, known)

    equations = [*figure.laws, *(left - right for left, right in figure.stated)]
    true = [known for known in solved(figure) if all(unknowns_in(eq, known) or holds(eq, known) for eq in equations)]
    return all(any(is_zero(each - value, known) for each in targets for known in true) for value in result.parts)


def values_of(figure: Figure, measure: str) -> tuple[Expr, ...]:
    return only(values for name, values in figure.measures if name == measure)


def _unstated(figure: Figure, measure: str) -> list[Expr]:
    return [value for value in values_of(figure, measure) if value not in dict(figure.stated)]


def _allows_a_unit(question: Question) -> bool:
    """Elsewhere a measure of 1 would stand in for one that the question lacks."""
    return any(_SETS_A_SCALE.search(piece.text.lower()) for piece in question.pieces)


def _is_crossed(words: str, value: Value, question: Question) -> bool:
    """Whether the question names this measure before another number, and only other measures before this one."""
    named = re.findall(rf"\b({'|'.join(_WORDS)}) (?:of |is |= ?)?(\d+(?:\.\d+)?)(?![\d/])", wording_of(question))
    labels = {label for label, number in named if (sympy.Rational(number),) == value.parts}
    return bool(labels) and words not in labels and words in dict(named)


def _measure(name: str, cues: str, words: str = "", can_be_stated: bool = True) -> None:
    words = words or name.replace("_", " ")
    _WORDS.append(words)

    def check(result: Value, figure: Figure) -> bool:
        return fits(result, figure, values_of(figure, name))

    @operation(f"the {words} of {{0}}", cues=cues, check=check, name=f"{name}_of")
    def asked(figure: Figure) -> Expr | Degrees | list[Expr]:
        """Of a triangle with two sides stated, it is the third side."""
        require(targets := _unstated(figure, name))
        return measured(figure, targets, "angle" in name)

    def stated(figure: Figure, value: Term | Numbers, question: Question) -> Figure | Triangle:
        require(value.parts != (1,) or value.tree or _allows_a_unit(question), MissingData, _NOT_FIXED)
        require(not _is_crossed(words, value, question), Declined, f"the question states another {words}")
        free, values = _unstated(figure, name), value.parts
        require(0 < len(values) <= len(free) and not any(each.has(sympy.I, sympy.oo) for each in values))
        require(not isinstance(figure, Triangle) or len(values_of(figure, name)) == 1)  # Which one is meant?
        if "angle" in name:
            values = tuple(radians(Term(each)) * DEGREES for each in values)
        figure = replace(figure, stated=figure.stated | {*zip(free, values, strict=False)})
        require(len(figure.stated) <= figure.freedom or solved(figure))
        return figure

    if can_be_stated:
        operation(f"{{0}} with {words} {{1}}", cues=cues, check=EXACT, quiet=True, name=f"with_{name}")(stated)


_measure("side", "side|edge|length|long\\b|wid(e|th)|dimension|by\\b|边长|棱长|[长宽][为是]")
_measure("leg", "leg|right triangle|isosceles|lateral edge|直角边|腰|侧棱")
_measure("hypotenuse", "hypotenuse|longest side|ladder|斜边")
_measure("base", "base|parallel sides|底")
_measure("height", "height|high\\b|tall|altitude|deep|高")
_measure("slant_height", "slant|母线|斜高")
_measure("diagonal", "diagonal|longest segment|对角线")
_measure("radius", "radi(us|i)|半径")
_measure("diameter", "diameter|across|直径")
_measure("inradius", "inradius|incircle|inscribed|apothem|内切")
_measure("circumradius", "circum(radius|circle|scribed)|inscribed|外接")
_measure("arc", "arc\\b|弧长", "arc length")
_measure("perimeter", "perimeter|circumference|fenc|around|周长")
_measure("area", "area|surface|面积")
_measure("base_area", "area of.{0,16} (base|face)|base area|faces|底面积", "face area")
_measure("lateral_area", "lateral|curved|侧面积")
_measure("volume", "volume|cubic|capacity|体积|容积")
_measure("angle", "angle|内角|圆心角|角[为是]")
_measure("exterior_angle", "exterior|外角")
_measure("angle_sum", "sum of.{0,30}angles|内角和")
_measure("side_count", "sides|sided|gon\\b|边形|边数", "number of sides")
_measure("diagonal_count", "diagonals|对角线", "number of diagonals")
_measure("median_length", "median|midsegment|中线|中位线", "median")
_measure("bisector_length", "bisect|角平分线", "angle bisector", can_be_stated=False)
_measure("major_axis", r"(?<!semi.)(?:major|transverse|real) axis|(?<!半)[长实]轴")
_measure("minor_axis", r"(?<!semi.)(?:minor|conjugate) axis|(?<!半)[短虚]轴")
_measure("semi_major_axis", "semi.?(?:major|axes)|[长实]半轴|半[长实]轴|两个半轴", "semi-major axis")
_measure("semi_minor_axis", "semi.?(?:minor|axes)|[短虚]半轴|半[短虚]轴|两个半轴", "semi-minor axis")
_measure("focal_length", "focal (?:length|distance)|between the foci|(?<!半)焦距")
_measure("half_focal_length", "to.focus|半焦距")
_measure("eccentricity", "eccentric|[离偏]心率")


@operation("{0} with {1}", check=EXACT, quiet=True)
def with_letters(figure: Figure, facts: System) -> Figure:
    """Each length by its usual letter, as in a=5 and c=3."""
    lengths = {each.name[1:]: each for _, values in figure.measures for each in values if each in LENGTHS}
    require(all(isinstance(fact, Equation) and fact.is_assignment for fact in facts.relations))
    require(all(str(fact.left) in lengths for fact in facts.relations) and not isinstance(figure, Triangle))
    return replace(figure, stated=figure.stated | {(lengths[str(fact.left)], fact.right) for fact in facts.relations})


@operation("a figure similar to {0}", cues="similar|ratio|相似|之比", check=EXACT, quiet=True)
def similar_figure(figure: Figure) -> Figure:
    known = only(solved(figure))
    require(known and all(value.is_number for value in known.values()))
    scaled = ((name, value * _SCALE if name in LENGTHS else value) for name, value in known.items())
    return replace(figure, stated=frozenset((name - value, sympy.S.Zero) for name, value in scaled))


@operation("the third sides that fit {0} and {1}", cues="third|remaining side|第三边", check=EXACT, symmetric=True)
def third_side_range(first: Number, second: Number) -> sympy.Set:
    require(first.expr.is_positive and second.expr.is_positive)
    return sympy.Interval.open(abs(first.expr - second.expr), first.expr + second.expr)


def _rest_of(total: int, angle: Number) -> Expr | Degrees:
    rest = total - radians(angle) * DEGREES
    require(angle.expr.is_positive and rest.is_positive, Undefined, f"{angle.tex()} is no part of {total} degrees")
    return rest / DEGREES if angle.expr.has(sympy.pi) else Degrees(rest)


@operation("the supplement of {0}", cues="supplement|straight|parallelogram|补角", check=EXACT)
def supplement_angle(angle: Number) -> Expr | Degrees:
    return _rest_of(180, angle)


@operation("the complement of {0}", cues="complement|余角", check=EXACT)
def complement_angle(angle: Number) -> Expr | Degrees:
    return _rest_of(90, angle)


@operation("the smaller angle between a clock's hands at hour {0} and minute {1}", cues="clock|时针", check=EXACT)
def clock_angle(hour: int, minute: Number) -> Degrees:
    angle = (30 * hour - sympy.Rational(11, 2) * whole(minute.expr, 0, 59)) % 360
    return Degrees(min(angle, 360 - angle))
