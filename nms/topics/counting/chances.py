"""Probabilities: equally likely outcomes, repeated trials and draws without replacement."""

from collections.abc import Callable
from itertools import combinations, product
from math import comb, prod

from sympy import Add, Expr, Integer, Rational

from nms.programs.refusals import TooLarge, Undefined, require
from nms.programs.registry import Worked
from nms.programs.values import Number, Numbers
from nms.programs.work import spend
from nms.topics.arithmetic.forms import fraction_of
from nms.topics.arithmetic.operations import constant, exact, quotient
from nms.topics.counting.ways import require_counts
from nms.topics.integers.sets import IntegerSet, count_integers, listing, members

MAX_OUTCOMES = 8_000
_CHANCE = "probabilit|chance|likel|概率"
_DICE = r"dice|die\b|骰子"

constant("die_faces", "6", Integer(6), _DICE, cost=0)
constant("one_in_six", r"\frac{{1}}{{6}}", Rational(1, 6), _DICE)
constant("even_chance", r"\frac{{1}}{{2}}", Rational(1, 2), "coin|heads|equal(?:ly)? (?:chance|likel)|硬币", cost=0)


def _beside(first: str, second: str = _CHANCE) -> str:
    return f"(?:{first})(?=.*(?:{second}))|(?:{second})(?=.*(?:{first}))"


def _chance(number: Number) -> Expr:
    require(0 <= fraction_of(number) <= 1, Undefined, "a probability lies between 0 and 1")
    return number.expr


@exact("the chance of drawing one of {0}", cues=f"{_CHANCE}|what (?:fraction|percent)")
def chance_of(event: IntegerSet) -> Number | Worked:
    """It is drawn from the first finite set that the event was narrowed from."""
    require(event.space)
    favourable, possible = Integer(count_integers(event)), Integer(count_integers(event.space or event))
    return Worked(quotient(favourable, possible), f"{favourable} of {possible} equally likely outcomes")


@exact("the share of {0} in the total of {1}", cues=f"{_CHANCE}|what (?:fraction|percent)|odds")
def share_of_total(part: Number, parts: Numbers) -> Expr:
    require(part.expr in parts.items and not parts.is_open)
    return quotient(part.expr, Add(*parts.items))


@exact("the complement of the probability {0}", cues=_beside(r"not\b|n't|no\b|at least|lose|fail|不|没"), cost=2)
def chance_against(chance: Number) -> Expr:
    return 1 - _chance(chance)


def _outcomes(name: str, combine: Callable[[tuple[int, ...]], int], cues: str) -> None:
    @exact(f"the {name} of {{0}} dice with {{1}} faces", cues=_beside(_DICE, cues), name=f"dice_{name}")
    def throws(dice: int, faces: int) -> IntegerSet:
        require_counts(dice - 1, faces - 1, most=100)
        require(faces**dice <= MAX_OUTCOMES, TooLarge)
        spend(faces**dice // 20)
        return listing([combine(throw) for throw in product(range(1, faces + 1), repeat=dice)])

    @exact(f"the {name} of {{1}} different ones of {{0}}", cues=_beside("random|drawn", cues), name=f"drawn_{name}")
    def draws(pool: IntegerSet, drawn: int) -> IntegerSet:
        require_counts(size := count_integers(pool), drawn, most=150)
        require((ways := comb(size, drawn)) <= MAX_OUTCOMES, TooLarge)
        spend(ways // 20)
        return listing([combine(draw) for draw in combinations(members(pool), drawn)])


_outcomes("sums", sum, "sum|total|和")
_outcomes("products", prod, "product|multipl[yi]|积")


def _successes(trials: int, chance: Number, least: int, most: int) -> Expr:
    require_counts(trials, least, most, most=200)
    hit, every = _chance(chance).p, chance.expr.q
    counts = range(least, min(most, trials) + 1)
    spend(len(counts))
    return Rational(sum(comb(trials, k) * hit**k * (every - hit) ** (trials - k) for k in counts), every**trials)


def _trials(words: str, cues: str, bounds: Callable[[int, int], tuple[int, int]]) -> None:
    name = f"{words.replace(' ', '_')}_successes"

    @exact(f"the chance of {words} {{1}} successes in {{0}} trials at {{2}} each", cues=_beside(cues), name=name)
    def binomial(trials: int, count: int, chance: Number) -> Expr:
        return _successes(trials, chance, *bounds(trials, count))


_trials("exactly", "exactly|恰", lambda trials, count: (count, count))
_trials("at least", "at least|or more|至少", lambda trials, count: (count, trials))
_trials("at most", "at most|no more|or fewer|至多", lambda trials, count: (0, count))


@exact("the chance of some success in {0} trials at {1} each", cues=_beside("at least on|至少"))
def some_success(trials: int, chance: Number) -> Expr:
    return _successes(trials, chance, 1, trials)


@exact("the chance of success in all {0} trials at {1} each", cues=_beside(r"all\b|every|in a row|都"))
def all_successes(trials: int, chance: Number) -> Expr:
    return _successes(trials, chance, trials, trials)


@exact("the chance that {2} drawn from {0} wanted and {1} others are wanted", cues=_beside("both|all\\b|都"), cost=2)
def all_drawn(wanted: int, others: int, drawn: int) -> Expr:
    require_counts(wanted, others, drawn)
    return quotient(Integer(comb(wanted, drawn)), Integer(comb(wanted + others, drawn)))


@exact("the expected gain from winning {1} with chance {0} and else losing {2}", cues="expected|期望", cost=2)
def expected_gain(chance: Number, win: Number, loss: Number) -> Expr:
    return _chance(chance) * win.expr - (1 - chance.expr) * loss.expr
