"""Operations that every topic shares: they gather givens, or name a constant."""

import re

from sympy import Symbol, pi

from nms.programs.claims import Relation, System
from nms.programs.conversions import value_of
from nms.programs.givens.givens import Givens
from nms.programs.givens.unknowns import unknown_calls
from nms.programs.methods.exact import tidy
from nms.programs.refusals import require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Matrix, Number, Numbers, Several, Term, Value, Variable
from nms.reading.question import Question, read_question
from nms.reading.statements import is_statement, spelling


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


@operation("{0}, and {1}", cues=r"and\b|both|then|also|和|及|与|分别|并", check=EXACT, cost=None)
def together(first: Value, second: Value) -> Several:
    require(first.is_answer and second.is_answer)
    each = (value.answers if isinstance(value, Several) else (("", value),) for value in (first, second))
    return Several(tuple(answer for answers in each for answer in answers))


@operation("the values of {rest}", check=EXACT, cost=3)
def all_values(*asked: Term | Numbers | Matrix) -> Several:
    """Of every formula that is neither a definition nor a bare name."""
    found: dict[str, Value] = {}
    for value in asked:
        if value.tree and not is_statement(value.tree) and (value.tree.children or not value.letters):
            members = [value_of(item) for item in value.items] if isinstance(value, Numbers) else [value]
            trees = value.tree.children if isinstance(value, Numbers) else (value.tree,)
            require(len(members) == len(trees) and not unknown_calls(*value.parts))
            for tree, member in zip(trees, members, strict=True):
                if tree.attribute != "variable" or not isinstance(member, Term):
                    found[spelling(tree)] = value_of(tidy(member.expr)) if isinstance(member, Term) else member
    require(len(found) > 1)
    return Several.of(*found.values())


@operation("the options", cues="which|choose|select|下列|以下|下面|哪", check=EXACT, quiet=True)
def options(*, question: Question) -> Numbers:
    values = [option_value(text) for text in question.options.values()]
    require(values and all(isinstance(value, Number) for value in values))
    return Numbers(tuple(value.parts[0] for value in values))


def option_value(text: str) -> Value:
    option = read_question(text if "$" in text or re.search("[^ -~（）﹣−，]", text) else f"${text}$")
    require(len(option.givens) == 1 and not option.unread)
    require(not any(re.search(r"\w{3}|[或和]", piece.text) for piece in option.pieces if not piece.is_formula))
    return Givens(option).read(0)[0]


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
    25: "quarter",
    26: "letter|alphabet",
    52: "deck",
    90: "right angle",
    180: "straight|triangle",
    360: "full|revolution|pie chart",
    1000: "kilo|milli",
    10000: "万|公顷",
}.items():
    _constant(str(_value), str(_value), _value, _cues, cost=None)
