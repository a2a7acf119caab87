"""Angles in degrees and radians, and their ratios."""

import sympy
from sympy import Expr, pi
from sympy.functions.elementary.trigonometric import TrigonometricFunction

from nms.programs.claims import Equation, Inequality, System
from nms.programs.methods.bounded import substitute
from nms.programs.methods.exact import tidy
from nms.programs.refusals import Undefined, only, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Expression, Number, Numbers, Point, Term, letters_of


class Degrees(Number):
    """An angle's measure in degrees."""

    def tex(self) -> str:
        return rf"{super().tex()}^\circ" if self.expr.is_Rational else rf"({super().tex()})^\circ"


def radians(angle: Term) -> Expr:
    """An angle that is written without pi is in degrees."""
    return angle.expr if angle.expr.has(pi) and not isinstance(angle, Degrees) else angle.expr * pi / 180


@operation("{0} in degrees", cues="degree|°|度", check=EXACT)
def in_degrees(angle: Number | Numbers) -> Degrees | list[Expr]:
    require(all(part.is_real for part in angle.parts))
    measures = [part if isinstance(angle, Degrees) else tidy(part * 180 / pi) for part in angle.parts]
    return Degrees(measures[0]) if len(measures) == 1 else measures


@operation("{0} in radians", cues="radian|弧度", check=EXACT)
def in_radians(degrees: Number) -> Expr:
    return degrees.expr * pi / 180


def _like(angle: Number, turned: Expr) -> Number:
    """In the unit that the angle was given in."""
    return Number(turned) if radians(angle) == angle.expr else Degrees(tidy(turned * 180 / pi))


def _in_first_turn(angle: Number) -> Expr:
    require((turns := radians(angle) / (2 * pi)).is_Rational)
    return 2 * pi * (turns % 1)


@operation("the angle of the first turn that ends where {0} does", cues="coterminal|终边相同", check=EXACT)
def coterminal(angle: Number) -> Number | Degrees:
    return _like(angle, _in_first_turn(angle))


@operation("the reference angle of {0}", cues="reference angle|参考角", check=EXACT)
def reference_angle(angle: Number) -> Number | Degrees:
    within = _in_first_turn(angle) % pi
    return _like(angle, min(within, pi - within))


@operation("the point of the unit circle at {0}", cues="unit circle|coordinates|单位圆", check=EXACT)
def on_unit_circle(angle: Number | Equation) -> Point:
    turned = radians(angle) if isinstance(angle, Number) else angle.right
    require(turned.is_number)
    return Point((tidy(sympy.cos(turned)), tidy(sympy.sin(turned))))


def _ratio(name: str, word: str, cues: str) -> None:
    @operation(f"the {word} of {{0}}", cues=cues, check=EXACT, name=word)
    def ratio(angle: Number | Equation | Point) -> Expr:
        """A point stands for the angle whose terminal side passes through it."""
        x, y = angle.parts[:2] if isinstance(angle, Point) else on_unit_circle(angle).parts
        require(x.is_comparable and y.is_comparable and (x != 0 or y != 0) and len(angle.parts) <= 2)
        top, bottom = {"sin": (y, sympy.sqrt(x * x + y * y)), "cos": (x, sympy.sqrt(x * x + y * y)), "tan": (y, x)}[
            name
        ]
        require(bottom != 0, Undefined, f"the {word} is undefined there")
        return tidy(top / bottom)


_ratio("sin", "sine", "sine|正弦")
_ratio("cos", "cosine", "cosine|余弦")
_ratio("tan", "tangent", "tangent of|正切")


@operation("{0} at the angle of {1}", cues="terminal|standard position|unit circle|终边", check=EXACT)
def at_angle_of_point(target: Expression, point: Point) -> Expr:
    require(target.expr.has(TrigonometricFunction) and len(point.parts) == 2)
    require(all(part.is_real for part in point.parts))
    require(any(point.parts), Undefined, "the origin has no angle")
    return tidy(substitute(target.expr, {only(target.letters): sympy.atan2(*reversed(point.parts))}))


def _quadrant(index: int, ordinal: str, cues: str) -> None:
    name, cues = (
        f"in_{ordinal}_quadrant",
        rf"(?:{ordinal}|{index + 1}{ordinal[-2:]}) quadrant|quadrant {index + 1}|{cues}",
    )

    @operation(f"{{0}} in the {ordinal} quadrant", cues=cues, check=EXACT, quiet=True, name=name)
    def in_quadrant(facts: System) -> System:
        angles = letters_of(*(ratio for part in facts.parts for ratio in part.atoms(TrigonometricFunction)))
        require(angles)
        ends = [pair for angle in angles for pair in ((index * pi / 2, angle), (angle, (index + 1) * pi / 2))]
        return System((*facts.relations, *(Inequality(*pair, "<") for pair in ends)), conditions=facts.conditions)


_quadrant(0, "first", r"quadrant i\b|acute|第一象限|锐角")
_quadrant(1, "second", r"quadrant ii\b|obtuse|第二象限|钝角")
_quadrant(2, "third", "quadrant iii|第三象限")
_quadrant(3, "fourth", "quadrant iv|第四象限")
