"""A conic's eccentricity from two lengths alone. The conic search would give any pair of numbers a hundred programs."""

from collections.abc import Sequence

from sympy import Expr, S, sqrt

from nms.programs.claims import Equation
from nms.programs.methods.bounded import require
from nms.programs.methods.exact import tidy
from nms.programs.methods.roots import real_roots
from nms.programs.registry import Worked, operation
from nms.programs.values import Constant, Quantity
from nms.programs.writing import write
from nms.topics.arithmetic.operations import arithmetic


def _lengths(*given: Constant) -> list[Expr]:
    """A problem's only two numbers, each stated outright or as a square root."""
    require(len(given) == 2 and given[0].expr != given[1].expr)
    require(all(isinstance(each, Quantity) or not each.expr.is_Rational for each in given))
    require(all((each.expr**2).is_Rational and each.expr.is_positive and each.expr <= 100 for each in given))
    return [each.expr for each in given]


def _from_axes(major: Expr, minor: Expr) -> Worked:
    """Half of each axis gives the same ratio, so they need not be told apart."""
    action = rf"in the ellipse b/a={write(minor)}/{write(major)}, so its eccentricity is \sqrt{{1-(b/a)^2}}"
    return Worked(tidy(sqrt(1 - (minor / major) ** 2)), action)


@arithmetic("the eccentricity of an ellipse with the axes {all}")
def eccentricity_from_axes(*axes: Constant) -> Worked:
    minor, major = sorted(_lengths(*axes))
    return _from_axes(major, minor)


@arithmetic("the eccentricity of an ellipse with its axes in the ratio {all}")
def eccentricity_from_ratio(*ratios: Constant) -> Worked:
    (ratio,) = ratios
    require(ratio.expr <= 5)
    return eccentricity_from_axes(ratio, Quantity(S.One))


@arithmetic("the eccentricity of an ellipse with the focal length and major axis {all}")
def eccentricity_from_major_axis(*lengths: Constant) -> Worked:
    focal, major = sorted(_lengths(*lengths))
    return Worked(tidy(focal / major), f"the ellipse's eccentricity is c/a={write(focal)}/{write(major)}")


@arithmetic(r"the eccentricity c/\sqrt{{b^2+c^2}} of an ellipse with b:c={0}:{1}", most=2)
def eccentricity_from_minor_axis(minor: Constant, focal: Constant, *others: Constant) -> Expr:
    b, c = _lengths(minor, focal, *others)
    return tidy(c / sqrt(b**2 + c**2))


@operation("the eccentricity of an ellipse with {all}", final=True)
def eccentricity_from_letters(*values: Equation) -> Worked:
    """Two of a, b and c, with their usual meanings."""
    known = _named(values)
    if "c" not in known:
        return _from_axes(max(known.values()), min(known.values()))
    a = known["a"] if "a" in known else sqrt(known["b"] ** 2 + known["c"] ** 2)
    return Worked(tidy(known["c"] / a), f"with a={write(a)} and c={write(known['c'])}, the eccentricity is c/a")


@operation(r"the eccentricity \sqrt{{1+(b/a)^2}} of a hyperbola with {all}", final=True)
def hyperbola_eccentricity_from_letters(*values: Equation) -> Expr:
    known = _named(values)
    return tidy(sqrt(1 + (known["b"] / known["a"]) ** 2))


def _named(values: Sequence[Equation]) -> dict[str, Expr]:
    """From `a=5`, `2a=10` or `a^2=25`."""
    require(len(values) == 2 and all(len(value.letters) == 1 and value.right.is_number for value in values))
    require(all(value.letters[0].name in ("a", "b", "c") and not value.left.is_Add for value in values))
    known = {value.letters[0].name: real_roots(value.expr, *value.letters)[-1] for value in values}
    require(len(known) == 2 and all(length.is_positive for length in known.values()))
    return known
