"""One step of arithmetic on quantities. These hit by luck most often, so they come last and go no further."""

import math
from functools import partial

import sympy
from sympy import Expr

from nms.programs.methods.bounded import binomial, factorial, power, require, whole
from nms.programs.registry import operation
from nms.programs.values import Calculation, Quantity

arithmetic = partial(operation, cost=4, final=True)


@arithmetic("add {0} and {1}", symmetric=True, most=6)
def add(first: Quantity, second: Quantity) -> Expr:
    return first.expr + second.expr


@arithmetic("the difference between {0} and {1}", symmetric=True, most=6)
def difference(first: Quantity, second: Quantity) -> Expr | None:
    return abs(first.expr - second.expr) or None


@arithmetic("multiply {0} by {1}", symmetric=True, most=6)
def multiply(first: Quantity, second: Quantity) -> Expr | None:
    return None if 1 in (first.expr, second.expr) else first.expr * second.expr


@arithmetic("divide {0} by {1}")
def divide(dividend: Quantity, divisor: Quantity) -> Expr | None:
    return None if divisor.expr in (1, dividend.expr) else dividend.expr / divisor.expr


@arithmetic("scale {0} by {1} over {2}")
def scale(amount: Quantity, top: Quantity, bottom: Quantity) -> Expr:
    require(amount.expr > top.expr and bottom.expr not in (1, amount.expr, top.expr) and top.expr != 1)
    return amount.expr * top.expr / bottom.expr


@arithmetic("{0} as a percentage of {1}", most=3)
def percentage(part: Quantity, total: Quantity) -> int:
    require(total.expr >= 10 and part.expr != total.expr)
    return whole(100 * part.expr / total.expr, 1, 300)


@arithmetic("the change from {0} to {1}, in percent", most=2)
def percent_change(old: Quantity, new: Quantity) -> int:
    require(old.expr >= 10)
    return whole(abs(100 * (new.expr - old.expr) / old.expr), 1, 75)


@arithmetic("raise {0} by the share {1}", most=2)
def raise_by_share(amount: Quantity, share: Quantity) -> Expr:
    require(0 < share.expr < 1 < amount.expr)
    return amount.expr * (1 + share.expr)


@arithmetic("lower {0} by the share {1}", most=2)
def lower_by_share(amount: Quantity, share: Quantity) -> Expr:
    require(0 < share.expr < 1 < amount.expr)
    return amount.expr * (1 - share.expr)


@arithmetic("add {all}")
def add_all(*quantities: Quantity) -> Expr:
    require(len(quantities) > 2)
    return sympy.Add(*(quantity.expr for quantity in quantities))


@arithmetic("multiply {all}")
def multiply_all(*quantities: Quantity) -> Expr:
    require(2 < len(quantities) <= 6)
    return sympy.Mul(*(quantity.expr for quantity in quantities))


@arithmetic("the mean of {all}")
def mean_of_all(*quantities: Quantity) -> Expr:
    require(len(quantities) > 1)
    return sympy.Add(*(quantity.expr for quantity in quantities)) / len(quantities)


@arithmetic("raise {0} to the power {1}", most=4)
def raise_to(base: Quantity, exponent: Quantity) -> Expr:
    require(1 < abs(base.expr) <= 12 or abs(base.expr) < 1)
    return power(base.expr, sympy.Integer(whole(exponent.expr, 2, 10)))


@arithmetic("the square root of {0}", most=2)
def square_root(number: Quantity) -> Expr | None:
    return root if (root := power(number.expr, sympy.S.Half)).is_Rational and root > 2 else None


@arithmetic("the ways to choose {1} of {0}", most=4)
def choose(pool: Quantity, taken: Quantity) -> Expr:
    whole(taken.expr, 2, min(whole(pool.expr, 4, 60) - 2, 12))
    return binomial(pool.expr, taken.expr)


@arithmetic("the ways to line up {1} of {0}", most=2)
def arrange(pool: Quantity, taken: Quantity) -> int:
    return math.perm(whole(pool.expr, 4, 30), whole(taken.expr, 2, min(pool.expr - 1, 5)))


@arithmetic("the pairs among {0}", most=2)
def pairs(pool: Quantity) -> int:
    return math.comb(whole(pool.expr, 5, 100), 2)


@arithmetic("the orders of {0} things", most=2)
def orders(count: Quantity) -> Expr:
    return factorial(sympy.Integer(whole(count.expr, 4, 10)))


@operation("split {0} in the ratio {1}", cost=3, most=2)
def split_in_ratio(amount: Quantity, ratio: Calculation) -> list[Expr]:
    assert ratio.tree
    require(all(node.content == ":" or node.is_integer for node in ratio.tree.walk()))
    parts = [int(node.content) for node in ratio.tree.walk() if node.is_integer]
    return [amount.expr * part / sum(parts) for part in parts]
