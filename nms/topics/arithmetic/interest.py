"""Simple and compound interest. A term must be counted in the periods that its rate is quoted for."""

import sympy
from sympy import Expr

from nms.programs.refusals import Declined, require
from nms.programs.registry import Worked
from nms.programs.values import Number
from nms.reading.measures import TERMS, asked_measure, measure_of, period_of_rate
from nms.reading.question import Question
from nms.topics.arithmetic.forms import fraction_of
from nms.topics.arithmetic.operations import exact, quotient


def _in_periods(number: Number, question: Question) -> Number:
    """Only months are converted, since a bank's year may have 360 days or 365."""
    units = [measure_of(given, question).unit for given in question.givens if given.tree is number.tree]
    period = period_of_rate(question)
    if not units or units[0] not in TERMS or units[0] == period:
        return number
    require((units[0], period) == ("months", "years"), Declined, f"the term is in {units[0]}, and the rate is not")
    return Number(number.expr / 12)


def _explained(result: Expr, name: str, stated: Number, counted: Number) -> Expr | Worked:
    if stated is counted:
        return result
    return Worked(result, f"the {name} after {stated.tex()} months, which are {counted.tex()} years")


@exact("the simple interest on {0} at {1} for a term of {2}", cues="simple interest|much interest|单利|利息")
def simple_interest(principal: Number, rate: Number, term: Number, question: Question) -> Expr | Worked:
    periods = _in_periods(term, question)
    return _explained(principal.expr * _in_periods(rate, question).expr * periods.expr, "interest", term, periods)


@exact("what earns {0} of simple interest at {1} and {2}", cues="principal|interest|本金|利率", cost=2)
def interest_factor(interest: Number, first: Number, second: Number, question: Question) -> Expr:
    """The third of principal, rate and time."""
    asked = asked_measure(question, []).unit
    require(asked not in TERMS or asked == period_of_rate(question), Declined, f"the rate is not for {asked}")
    return quotient(interest.expr, _in_periods(first, question).expr * _in_periods(second, question).expr)


def _compounding(often: str, times: int | None, cues: str) -> None:
    @exact(f"{{0}} at {{1}} for a term of {{2}}, compounded {often}", cues=cues, name=f"compounded_{often}")
    def compounded(principal: Number, rate: Number, term: Number, question: Question) -> Expr | Worked:
        require(times in (1, None) or period_of_rate(question) == "years", Declined, "the rate is not yearly")
        periods = _in_periods(term, question)
        share, span = (sympy.Rational(fraction_of(each)) for each in (rate, periods))
        growth = (
            sympy.Pow(1 + share / times, times * span, evaluate=times * span < 40) if times else sympy.exp(share * span)
        )
        return _explained(principal.expr * growth, "amount", term, periods)


_compounding("yearly", 1, "compound|annual interest|复利")
_compounding("twice_yearly", 2, "semi.?annual|twice a year|every six months")
_compounding("quarterly", 4, "quarterly|every three months")
_compounding("monthly", 12, r"compound\w* (?:monthly|every month)")
_compounding("daily", 365, r"compound\w* (?:daily|every day)")
_compounding("continuously", None, r"compound\w* continuous|continuous\w* compound")
