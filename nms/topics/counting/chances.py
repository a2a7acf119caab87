"""Probabilities: equally likely outcomes, repeated trials and draws without replacement."""

import math
from collections.abc import Callable
from itertools import product

import sympy
from sympy import Expr

from nms.programs.refusals import TooLarge, Undefined, require
from nms.programs.registry import Worked
from nms.programs.values import Number
from nms.programs.work import spend
from nms.topics.arithmetic.forms import fraction_of
from nms.topics.arithmetic.operations import exact, quotient
from nms.topics.counting.ways import choose, require_counts
from nms.topics.integers.sets import IntegerSet, count_integers, listing

MAX_THROWS = 8_000
MAX_TRIALS = 200

_CHANCE = "probabilit|chance|likel|概率"
_DICE = r"dice|die\b|骰子"


def _if_chance(cues: str) -> str:
    return f"(?:{_CHANCE}).*(?:{cues})|(?:{cues})(?=.*(?:{_CHANCE}))"


def _chance(number: Number) -> Expr:
    require(0 <= fraction_of(number) <= 1, Undefined, "a probability lies between 0 and 1")
    return number.expr


@exact("the chance of drawing one of {0}", cues=f"{_CHANCE}|what (?:fraction|percent)")
def chance_of(event: IntegerSet) -> Number | Worked:
    """It is drawn from the first finite set that the event was narrowed from."""
    require(event.space)
    favourable, possible = count_integers(event), count_integers(event.space or event)
    chance = quotient(sympy.Integer(favourable), sympy.Integer(possible))
    return Worked(chance, f"{favourable} of {possible} equally likely outcomes")


@exact("the share of {0} among {0} and {1}", cues=f"{_CHANCE}|what (?:fraction|percent)|odds", cost=2)
def share_of_both(part: Number, others: Number) -> Expr:
    return quotient(part.expr, part.expr + others.expr)


@exact("the complement of the probability {0}", cues=_if_chance(r"not\b|n't|no\b|at least|lose|fail|不|没"), cost=2)
def chance_against(chance: Number) -> Expr:
    return 1 - _chance(chance)


@exact("6", cues=_DICE, cost=0, quiet=True)
def die_faces() -> int:
    return 6


@exact(r"\frac{{1}}{{2}}", cues="coin|heads|equal(?:ly)? (?:chance|likel)|硬币", cost=0, quiet=True)
def even_chance() -> Number:
    return Number(sympy.S.Half)


@exact("the chance of one face of {0}", cues=_DICE)
def face_chance(faces: int) -> Number:
    require(faces > 0)
    return Number(sympy.Rational(1, faces))


def _dice(name: str, combine: Callable[[tuple[int, ...]], int], cues: str) -> None:
    @exact(f"the {name} of {{0}} dice with {{1}} faces", cues=cues, name=f"dice_{name}")
    def throws(dice: int, faces: int) -> IntegerSet:
        require(dice > 0 and faces > 0)
        require(dice < 13 and faces**dice <= MAX_THROWS, TooLarge)
        spend(faces**dice // 20)
        return listing([combine(throw) for throw in product(range(1, faces + 1), repeat=dice)])


_dice("sums", sum, f"(?:{_DICE})(?=.*(?:sum|total|和))|(?:sum|total)(?=.*dice)")
_dice("products", math.prod, f"(?:{_DICE})(?=.*(?:product|multipl[yi]|积))|product(?=.*dice)")


def _successes(trials: int, chance: Number, counts: range) -> Expr:
    require_counts(trials, most=MAX_TRIALS)
    hit, every = _chance(chance).p, chance.expr.q
    wanted = (count for count in range(trials + 1) if count in counts)
    ways = sum(math.comb(trials, count) * hit**count * (every - hit) ** (trials - count) for count in wanted)
    spend(trials)
    return sympy.Rational(ways, every**trials)


@exact("the chance of exactly {1} successes in {0} trials at {2} each", cues=_if_chance("exactly|恰"))
def exactly_successes(trials: int, count: int, chance: Number) -> Expr:
    return _successes(trials, chance, range(count, count + 1))


@exact("the chance of at least {1} successes in {0} trials at {2} each", cues=_if_chance("at least|or more|至少"))
def at_least_successes(trials: int, count: int, chance: Number) -> Expr:
    return _successes(trials, chance, range(count, trials + 1))


@exact(
    "the chance of at most {1} successes in {0} trials at {2} each", cues=_if_chance("at most|no more|or fewer|至多")
)
def at_most_successes(trials: int, count: int, chance: Number) -> Expr:
    return _successes(trials, chance, range(count + 1))


@exact("the chance of some success in {0} trials at {1} each", cues=_if_chance("at least on|至少"))
def some_success(trials: int, chance: Number) -> Expr:
    return at_least_successes(trials, 1, chance)


@exact("the chance of success in all {0} trials at {1} each", cues=_if_chance(r"all\b|every|in a row|都"))
def all_successes(trials: int, chance: Number) -> Expr:
    return exactly_successes(trials, trials, chance)


@exact(
    "the chance that {2} drawn from {0} wanted and {1} others are all wanted", cues=_if_chance("both|all|neither|都")
)
def all_drawn(wanted: int, others: int, drawn: int) -> Expr:
    require_counts(others)
    return quotient(sympy.Integer(choose(wanted, drawn)), sympy.Integer(choose(wanted + others, drawn)))


@exact("the expected gain from winning {1} with chance {0} and else losing {2}", cues="expected|期望")
def expected_gain(chance: Number, win: Number, loss: Number) -> Expr:
    return _chance(chance) * win.expr - (1 - chance.expr) * loss.expr
