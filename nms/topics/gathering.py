"""Operations that every topic shares: they gather givens, or name a constant."""

from sympy import Symbol, pi

from nms.programs.claims import Relation, System
from nms.programs.conversions import value_of
from nms.programs.refusals import require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Number, Numbers, Term, Variable


@operation("{rest}", check=EXACT, cost=0, quiet=True)
def facts(*stated: Relation | System) -> System:
    require(stated)
    return System(tuple(each for fact in stated for each in (fact.relations if isinstance(fact, System) else (fact,))))


@operation("{0} and {1}", check=EXACT, symmetric=True, quiet=True)
def both(first: System, second: System) -> System:
    return System(tuple(dict.fromkeys(first.relations + second.relations)))


@operation("{rest}", check=EXACT, quiet=True)
def numbers(*stated: Number) -> Numbers:
    require(len(stated) > 1)
    return Numbers(tuple(number.expr for number in stated))


@operation("{0} and {1}", check=EXACT, symmetric=True, quiet=True)
def pair(first: Term, second: Term) -> Numbers:
    return Numbers((first.expr, second.expr))


def _unknown(name: str, letter: str) -> None:
    """For a quantity that a story leaves unnamed."""

    @operation(letter, check=EXACT, cost=None, quiet=True, name=name)
    def unknown() -> Variable:
        return Variable(Symbol(letter))


_unknown("unknown", "X")
_unknown("other_unknown", "Y")


def _constant(name: str, tex: str, value: int, cues: str, cost: int | None = 1) -> None:
    @operation(tex, check=EXACT, cues=cues, cost=cost, quiet=True, name=name)
    def constant() -> Number:
        return Number(value_of(value).parts[0])


_constant("0", "0", 0, "zero|origin|vanish|零")
_constant("1", "1", 1, "unit|first|next")
_constant("2", "2", 2, "square|double|pair|second|binary|even|平方|二阶")
_constant("3", "3", 3, "cub|triple|thrice|third(?=[ -](?:der|large|small))|立方|三阶")
_constant("10", "10", 10, "digit|decimal")
_constant("100", "100", 100, "percent|cents|last two digits")
_constant("pi", r"\pi", pi, "pi\\b")
# The search leaves these out, since with so many it would hit any small key.
for _value, _cues in {
    4: "quadr|quarter|fourth(?=[ -]der)|四阶|suit|tetra|aces?\\b|kings?\\b|queens?\\b",
    5: "penta|nickel|vowel",
    6: "hexa",
    7: "hepta|week",
    8: "octa",
    9: "nona",
    12: "dodeca|month",
    13: "heart|spade|diamond|club",
    26: "letter|alphabet",
    52: "deck",
    90: "right angle",
    180: "straight|triangle",
    360: "full|revolution|pie chart",
    1000: "kilo|milli",
}.items():
    _constant(str(_value), str(_value), _value, _cues, cost=None)
