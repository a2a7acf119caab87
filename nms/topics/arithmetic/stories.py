"""Short stories that one formula settles: proportions, percentages and means."""

import sympy
from sympy import Expr

from nms.programs.refusals import Undefined, only, require
from nms.programs.registry import operation
from nms.programs.values import Formula, Number, Numbers
from nms.topics.arithmetic.forms import Percentage, as_percent
from nms.topics.arithmetic.operations import exact, quotient

_IN_PROPORTION = r"rate\b|ratio\b|proportion|var(?:y|ies)|scale|per\b|every|same|cost|takes?\b|equivalent|can it|照"
_RISE = "increas|raise|rise|rose|grow|mark.?up|tax|tip|more than|增|涨|提高"
_FALL = r"decreas|reduc|discount|off\b|sale|drop|fell|los[est]|less than|降|减少|折"


@exact("{0} scaled by {1} over {2}", cues=_IN_PROPORTION, cost=3)
def scale(amount: Number, top: Number, bottom: Number) -> Expr:
    return quotient(amount.expr * top.expr, bottom.expr)


@exact("{0} split in the ratio {1}", cues=r"ratio\b|比")
def split_in_ratio(amount: Number, ratio: Formula) -> list[Expr]:
    terms = [node for node in ratio.given.tree.walk() if node.content != ":"]
    require(len(terms) > 1 and all(node.is_integer for node in terms))
    parts = [sympy.Integer(node.content) for node in terms]
    return [quotient(amount.expr * part, sympy.Add(*parts)) for part in parts]


@exact("the first part of {0} split {1} to {2}", cues=r"ratio\b|for (?:every|each)|比", cost=2)
def part_in_ratio(amount: Number, own: Number, other: Number) -> Expr:
    return quotient(amount.expr * own.expr, own.expr + other.expr)


@exact("{0} of {1}", cues=r"(?:%|percent|\$) of [\d$]|的[\d.]+%|的百分之(?!几|多)", cost=2)
def percent_of(share: Number, amount: Number) -> Expr:
    return share.expr * amount.expr


@exact("{0} as a percentage of {1}", cues="(?:what|the|a) percent|百分之几")
def percentage(part: Number, whole: Number) -> Percentage:
    return as_percent(Number(quotient(part.expr, whole.expr)))


@exact("the percentage change from {0} to {1}", cues=r"percent\w* (?:of )?(?:change|increase)|what percent|百分之几")
def percent_change(old: Number, new: Number) -> Percentage:
    return percentage(Number(new.expr - old.expr), old)


@exact("the percentage decrease from {0} to {1}", cues=r"percent\w* (?:of )?(?:decr|disc)|what percent|discount rate")
def percent_decrease(old: Number, new: Number) -> Percentage:
    return percentage(Number(old.expr - new.expr), old)


def _change(name: str, sign: int, cues: str) -> None:
    @exact(f"{{0}} {name}d by the share {{1}}", cues=cues, cost=2, name=f"{name}d_by")
    def after(amount: Number, share: Number) -> Expr:
        return amount.expr * (1 + sign * share.expr)

    @exact(f"what becomes {{0}} when {name}d by {{1}}", cues=cues, cost=3, name=f"before_{name}")
    def before(amount: Number, share: Number) -> Expr:
        return quotient(amount.expr, 1 + sign * share.expr)


_change("increase", 1, _RISE)
_change("decrease", -1, _FALL)


@exact("the whole of which {0} is {1}", cues=r"of what|(?:%|percent|\$) of (?:the|a|his|her)|某数|这个数", cost=2)
def whole_from_part(part: Number, share: Number) -> Expr:
    return quotient(part.expr, share.expr)


@exact("the number that brings the mean of {0} to {1}", cues="mean|average|平均", cost=2)
def missing_from_mean(known: Numbers, mean: Number) -> Expr:
    require(not known.is_open and not known.letters)
    return mean.expr * (len(known.items) + 1) - sympy.Add(*known.items)


@exact("the mean of {0} taken {1} times and {2} taken {3} times", cues="mean|average|mix|平均", cost=2)
def weighted_mean(first: Number, weight: Number, second: Number, other_weight: Number) -> Expr:
    return quotient(first.expr * weight.expr + second.expr * other_weight.expr, weight.expr + other_weight.expr)


def _consecutive(kind: str, step: int, parity: int, cues: str) -> None:
    def adds_up(run: Numbers, count: int, total: int) -> bool:
        return len(run.items) == count and sum(run.items) == total

    name = f"consecutive_{kind.replace(' ', '_')}"

    @operation(f"the {{0}} consecutive {kind} whose sum is {{1}}", cues=cues, check=adds_up, name=name)
    def consecutive(count: int, total: int) -> list[int]:
        require(0 < count <= 200)
        first, rest = divmod(total - step * count * (count - 1) // 2, count)
        require(not rest and first % step == parity, Undefined, f"no such {kind} exist")
        return list(range(first, first + step * count, step))


_consecutive("integers", 1, 0, "consecutive (?!odd|even)|连续")
_consecutive("even integers", 2, 0, r"consecutive,? (?:\w+ )?even|even consecutive|连续的?偶数")
_consecutive("odd integers", 2, 1, r"consecutive,? (?:\w+ )?odd|odd consecutive|连续的?奇数")


@exact("{0} in the direction opposite to {rest}", cues="记[作为做]|表示", cost=None)
def opposite_way(amount: Number, *examples: Number) -> Expr:
    """The examples show how the other direction is signed. One that is written as zero is the mark to count from."""
    require(examples and amount.expr.is_positive)
    if any(each.expr == 0 for each in examples):
        return amount.expr - only(each.expr for each in examples if each.expr != 0)
    return amount.expr if any(each.expr.is_negative for each in examples) else -amount.expr
