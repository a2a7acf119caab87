"""Samples, and the normal distribution."""

from statistics import NormalDist

import sympy
from sympy import Expr, Rational, oo

from nms.programs.methods.exact import tidy
from nms.programs.refusals import Undefined, require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Number, Numbers, Written
from nms.topics.sets.selecting import ordered, real
from nms.topics.sets.summaries import median, variance

_NORMAL = r"normal|z.score|正态"


@operation("the sample variance of {0}", cues="sample|样本", check=EXACT)
def sample_variance(numbers: Numbers) -> Expr:
    require((size := len(numbers.items)) > 1, Undefined, "one number has no sample variance")
    return tidy(variance(numbers).expr * Rational(size, size - 1))


def _quartile(name: str, side: int, cues: str) -> None:
    @operation(
        f"the {name} quartile of {{0}}", cues=f"{cues}|interquartile|iqr|四分位", check=EXACT, name=f"{name}_quartile"
    )
    def quartile(numbers: Numbers) -> Number:
        """The median of the half, which leaves out a middle number."""
        return median(Numbers(tuple(ordered(numbers)[::side][: len(numbers.items) // 2])))


_quartile("lower", 1, "(?:first|lower) quartile")
_quartile("upper", -1, "(?:third|upper) quartile")


@operation("the z-score of {0} with mean {1} and standard deviation {2}", cues=_NORMAL, check=EXACT, cost=2)
def z_score(value: Number, mean: Number, deviation: Number) -> Expr:
    require(real(deviation) > 0, Undefined, "a standard deviation is positive")
    return (real(value) - real(mean)) / deviation.expr


def _chance(low: Expr, high: Expr) -> Written:
    """To four places, as in a table."""
    require(low < high)
    return Written(f"{sympy.N((sympy.erf(high / sympy.sqrt(2)) - sympy.erf(low / sympy.sqrt(2))) / 2, 20):.4f}")


def _agrees(result: Written, low: Expr, high: Expr) -> bool:
    return abs(NormalDist().cdf(float(high)) - NormalDist().cdf(float(low)) - float(result.text)) < 6e-5


@operation("the normal probability below z={0}", cues=_NORMAL, check=lambda p, z: _agrees(p, -oo, z.expr))
def normal_below(score: Number) -> Written:
    return _chance(-oo, real(score))


@operation("the normal probability above z={0}", cues=_NORMAL, check=lambda p, z: _agrees(p, z.expr, oo))
def normal_above(score: Number) -> Written:
    return _chance(real(score), oo)


@operation("the normal probability from z={0} to {1}", cues=_NORMAL, check=lambda p, a, b: _agrees(p, a.expr, b.expr))
def normal_between(low: Number, high: Number) -> Written:
    return _chance(real(low), real(high))
