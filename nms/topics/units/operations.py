"""Converting between units, each of which is an operation that its name cues."""

from dataclasses import dataclass

from sympy import Expr, Rational, S

from nms.programs.refusals import require
from nms.programs.registry import EXACT, operation
from nms.programs.values import Number, Value


@dataclass(frozen=True)
class Unit(Value):
    """`x` of it are `size * (x + offset)` of its quantity's metric unit."""

    is_answer = False
    name: str
    quantity: str
    size: Expr
    offset: Expr = S.Zero

    def tex(self) -> str:
        return self.name


@operation("{0} {1} in {2}", cues="convert|change|express|how many|equal to|换算|等于多少|合多少", check=EXACT)
def convert(amount: Number, old: Unit, new: Unit) -> Expr:
    require(old.quantity == new.quantity and old != new)
    return (amount.expr + old.offset) * old.size / new.size - new.offset


def _unit(unit: Unit, cues: str) -> None:
    @operation(unit.name, cues=cues, check=EXACT, cost=0, quiet=True, name=unit.name.replace(" ", "_"))
    def named() -> Unit:
        return unit


_INCH, _POUND, _GALLON = Rational("0.0254"), Rational("453.59237"), Rational("3.785411784")  # By definition, in the US.
_UNITS = {
    "length": {
        "millimetres": ("0.001", r"millimet|mm\b|毫米"),
        "centimetres": ("0.01", r"centimet|cm\b|厘米"),
        "metres": (1, r"met(?:er|re)s?\b|m\b|(?<![毫厘千分])米"),
        "kilometres": (1000, r"kilomet|km\b|千米|公里"),
        "inches": (_INCH, r"inch|英寸"),
        "feet": (12 * _INCH, r"f(?:ee|oo)t\b|ft\b|英尺"),
        "yards": (36 * _INCH, r"yards?\b|yd\b"),
        "miles": (63_360 * _INCH, r"miles?\b|mi\b|英里"),
    },
    "mass": {
        "milligrams": ("0.001", r"milligram|mg\b|毫克"),
        "grams": (1, r"gram|g\b|(?<![毫千])克"),
        "kilograms": (1000, r"kilogram|kg\b|千克|公斤"),
        "tonnes": (10**6, "tonne|metric ton|吨"),
        "ounces": (_POUND / 16, r"ounce|oz\b"),
        "pounds": (_POUND, r"pound|lbs?\b|磅"),
        "US tons": (2000 * _POUND, r"tons?\b"),
    },
    "volume": {
        "millilitres": ("0.001", r"millilit|ml\b|毫升"),
        "centilitres": ("0.01", r"centilit|cl\b"),
        "litres": (1, r"lit(?:er|re)s?\b|l\b|(?<!毫)升"),
        "kilolitres": (1000, r"kilolit|kl\b"),
        "US teaspoons": (_GALLON / 768, "teaspoon"),
        "US tablespoons": (_GALLON / 256, "tablespoon"),
        "US fluid ounces": (_GALLON / 128, "ounce"),
        "US cups": (_GALLON / 16, r"cups?\b"),
        "US pints": (_GALLON / 8, "pint"),
        "US quarts": (_GALLON / 4, r"quarts?\b"),
        "US gallons": (_GALLON, "gallon"),
    },
    "time": {
        "seconds": (1, r"seconds\b|秒"),
        "minutes": (60, "minute|分钟"),
        "hours": (3600, "hour|小时"),
        "days": (86_400, r"days?\b|天"),
        "weeks": (604_800, "week|星期"),
    },
}
for _quantity, _own in _UNITS.items():
    for _name, (_size, _cues) in _own.items():
        _unit(Unit(_name, _quantity, Rational(_size)), _cues)
_unit(Unit("degrees Celsius", "temperature", S.One), "celsius|摄氏")
_unit(Unit("degrees Fahrenheit", "temperature", Rational(5, 9), Rational(-32)), "fahrenheit|华氏")
