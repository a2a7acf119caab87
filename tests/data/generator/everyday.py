"""Solves the everyday kinds of casual question from their printed formulas and key words."""

import operator
import re
import statistics

import sympy as sp

from .contrasts import real_roots
from .question import X, Y
from .reader import solutions, symbol

LENGTHS = {"a": "major|长轴|长半轴", "b": "minor|短", "c": "foc|焦"}
ENGLISH = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
WORDS = dict(zip(f"{ENGLISH} seventeen eighteen nineteen".split(), range(1, 20), strict=True))
WORDS |= dict(
    zip(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], range(20, 100, 10), strict=True)
)
WORDS |= dict(zip("零一二三四五六七八九", range(10), strict=True))
SCALES = {"hundred": 100, "百": 100, "十": 10}


def roots(question):
    if len(question.equations) == 3:
        return list(sp.roots(sp.Poly([equation.rhs for equation in question.equations], X)))
    if question.says("complex|imaginary|复数|虚"):
        return list(sp.roots(sp.Poly(question.sides[0])))
    return real_roots(max(question.printed, key=len))


def vieta(question):
    question = type(question)(question.text.replace("x_{1}", "p").replace("x_{2}", "q"))
    found = sp.Poly(question.sides[0]).all_roots()
    if not question.expressions:
        return [sum(found) if question.says("sum|和") else sp.prod(found)]
    (wanted,) = question.expressions
    return [sp.simplify(wanted.subs(dict(zip(wanted.free_symbols, found, strict=True))))]


def of_angle(question):
    text = re.sub(r"\((\d+)\)", r"(\1^{\\circ})", question.text) if question.says("degrees|度") else question.text
    return type(question)(text).expressions


def letter(question):
    return sp.solve(question.sides[0], question.terms[-1 if question.says("表示") else 0])


def system(question):
    return [sp.Eq(*pair) for pair in sp.solve(question.sides).items()]


def call(question):
    (definition,), (wanted,) = question.equations, question.expressions
    return [definition.rhs.subs(definition.lhs.args[0], wanted.args[0])]


def at_point(question):
    stated = [equation.rhs for equation in question.equations] + question.expressions
    (point,), (rule,) = ([each for each in stated if each.is_number == wanted] for wanted in (True, False))
    return [rule.subs(*rule.free_symbols, point)]


def worked_out(question):
    return [sum(question.expressions)]


def central(question):
    (side,) = question.sides
    centre = sp.solve([side.diff(X), side.diff(Y)])
    wide, tall = (-2 * side.subs(centre) / side.diff(name, 2) for name in (X, Y))
    if question.says("asymptote|渐近线"):
        return [sp.Eq(Y, line) for line in sp.solve(side - side.subs(centre), Y)]
    a, c = sp.sqrt(max(wide, tall)), sp.sqrt(abs(wide - tall))
    if question.says("focal (?:length|distance)|between|焦距"):
        return [2 * c]
    if question.says("foc|焦点"):
        return [sp.Tuple(each, 0) if wide > tall else sp.Tuple(0, each) for each in (c, -c)]
    scale = 1 if question.says("semi|半") else 2
    return [question.pick({"major|长半?轴": scale * a, "minor|短": scale * sp.sqrt(min(wide, tall)), "": c / a})]


def from_lengths(question):
    known = {str(equation.lhs): equation.rhs for equation in question.equations}
    if question.numbers:
        places = {name: found.start() for name, pattern in LENGTHS.items() if (found := question.says(pattern))}
        numbers = [*question.numbers, sp.S.One][:2] if places else sorted(question.numbers, reverse=True)
        known = dict(zip(sorted(places, key=places.get) or "ab", numbers, strict=True))
        halves = {"a": "semi.?major|长半轴|半长轴", "b": "semi.?minor|短半轴|半短轴", "c": "to-focus|半焦距"}
        known = {name: length * (2 if question.says(halves[name]) else 1) for name, length in known.items()}
    if "c" in known:
        return [known["c"] / (known.get("a") or sp.sqrt(known["b"] ** 2 + known["c"] ** 2))]
    return [sp.sqrt(known["a"] ** 2 + (1 if question.says("hyperbola|双曲线") else -1) * known["b"] ** 2) / known["a"]]


def parabola(question):
    (equation,) = question.equations
    (along,) = equation.rhs.free_symbols
    reach = equation.rhs.coeff(along) / 4
    if question.says("directrix|准线"):
        return [sp.Eq(along, -reach)]
    return [sp.Tuple(reach, 0) if along == X else sp.Tuple(0, reach)]


def in_words(question):
    word = "|".join(sorted(WORDS | SCALES, key=len, reverse=True))
    text = re.sub("一下|一个|一", lambda found: "一" * (found[0] == "一"), question.text)
    spoken = re.findall(
        rf"(?<![a-z])(negative |负)?((?:(?:{word})(?:(?<=hundred) and (?=[a-z]))?[- ]?)+)(?![a-z])", text
    )
    numbers = question.numbers or [(-1 if sign else 1) * _spoken(re.findall(word, words)) for sign, words in spoken]
    if len(numbers) == 1:  # Two hundred and five.
        numbers = [numbers[0] - abs(numbers[0]) % 100 * sp.sign(numbers[0]), abs(numbers[0]) % 100]
    operations = {
        "less than|from (?!my)": lambda a, b: b - a,
        "minus|away|decreased|减|比": operator.sub,
        "times|multipl|product|乘|积": operator.mul,
        "divide|quotient|除": operator.truediv,
        "": operator.add,
    }
    return [question.pick(operations)(*numbers)]


def _spoken(words):
    terms = []
    for word in words:
        terms.append((terms.pop() if terms else 1) * SCALES[word] if word in SCALES else WORDS[word])
    return sp.Integer(sum(terms))


def one_number(question):
    n, last = question.numbers[0], question.numbers[-1]
    results = {"root|根": sp.sqrt(n), "square|平方": n**2, "cube|立方": n**3, "recip|倒": 1 / n, "oppos|相反": -n}
    return [question.pick(results | {"absolute|绝对": abs(n), "power|次": n**last})]


def percentage(question):
    if not (stated := question.says(r"(\d+)(?:%| percent)")):
        return [100 * min(question.numbers) / max(question.numbers)]
    rate = sp.Integer(stated[1])
    n = sum(question.numbers) - rate
    return [
        n
        * question.pick(
            {"incr|增": 1 + rate / 100, "decr|redu|减": 1 - rate / 100, "number|个数": 100 / rate, "": rate / 100}
        )
    ]


def of_list(question):
    functions = {
        "multiple|lcm|divisible|倍|被": sp.lcm,
        "common|gc|hcf|divides|公|整除": sp.gcd,
        "mean|average|平均": lambda xs: sum(xs) / len(xs),
        "median|中位": statistics.median,
        "mode|众": statistics.mode,
        "range|极差": lambda xs: max(xs) - min(xs),
        "": sum,
    }
    return [question.pick(functions)(question.numbers)]


def figure(question):
    first, last = question.numbers[0], question.numbers[-1]
    if question.says("triangle|三角"):
        return [sp.sqrt(first**2 + (-1 if question.says("other|remaining|missing|另") else 1) * last**2)]
    shape = sp.Polygon((0, 0), (first, 0), (first, last), (0, last))
    if question.says("circle|圆"):
        circle = sp.Circle((0, 0), first / 2 if question.says("diameter|直径") else first)
        return [circle.area if question.says("area|面积") else circle.circumference]
    return [shape.area if question.says("area|面积") else shape.perimeter]


def two_points(question):
    segment = sp.Segment(*(each.args for each in question.formulas))
    return [
        question.pick(
            {"mid|中点": sp.Tuple(*segment.midpoint), "slope|gradient|斜率": segment.slope, "": segment.length}
        )
    ]


def graph(question):
    rule = question.rule
    if question.says("intercept|axis|轴"):
        return [rule.subs(X, 0)] if question.says("y[- ](?:int|axis)|y轴") else sp.solve(rule)
    (place,) = sp.solve(rule.diff(X))
    value = rule.subs(X, place)
    return [question.pick({"vertex|turning|顶点": sp.Tuple(place, value), r"\$x\$|where|何处|哪里": place, "": value})]


def input_for_output(question):
    (value,) = question.numbers or [each.rhs for each in question.equations if each.rhs.is_number]
    return sp.solve(question.rule - value)


def calculus(question):
    """The signs of calculus are read here, and turned into words."""
    text = re.sub(r"\\int_\{(.*?)\}\^\{(.*?)\}", r"$ integral \1 \2 $", question.text).replace(r"\int ", "$ integral $")
    text = re.sub(r"\\lim_\{x\\to (.*?)\}", r"$ limit $\1$ $", text)
    text = re.sub(r"\$f('+)\((.*?)\)\$", lambda found: f"{'second' * (len(found[1]) - 1)} ${found[2]}$", text)
    question = type(question)(re.sub(r"\\,d.|\\frac\{d\}\{d.\}", "", text).replace("$$", ""))
    rule = question.rule.subs(symbol("e"), sp.E)
    (x,), numbers = (
        rule.free_symbols,
        question.numbers + [each.rhs for each in question.equations if each.rhs.is_number],
    )
    if question.says("limit|approach|tend|极限"):
        return [sp.limit(rule, x, *numbers)]
    if question.says("integra|anti|primitive|积分|原函数"):
        return [rule.integrate((x, *numbers)) if numbers else rule.integrate(x) + symbol("C")]
    derived = rule.diff(x, 2 if question.says("second|二阶") else 1)
    return [derived.subs(x, *numbers) if numbers else derived]


def sequence(question):
    place = question.says(r"(\d+)(?:st|nd|rd|th)|(?:first |第|前)(\d+)(?: terms|项)|[as]_\{(\d+)\}\$")
    text = question.text.replace(place[0].removesuffix("$"), "0" * place[0].endswith("$")) if place else question.text
    first, second, *more = map(sp.Integer, re.findall(r"-?\d+", re.sub(r"a_\{1\}|\$0\$", "", text)))
    is_arithmetic = question.says("arithmetic|等差")
    step = (second - first if is_arithmetic else second / first) if more else second
    if not place:
        return [step]
    terms = [first + n * step if is_arithmetic else first * step**n for n in range(int(place[place.lastindex]))]
    return [sum(terms) if question.says(r"\bsum|项.?和|s_") else terms[-1]]


def angle_units(question):
    (angle,) = question.numbers
    return [angle if angle.has(sp.pi) else sp.rad(angle)]


def hyperbola(question):
    return central(question) if len(question.equations) == 1 else from_lengths(question)


def discriminant(question):
    return [sp.discriminant((question.sides or question.expressions)[0])]


def inequality(question):
    (claim,) = (each for each in question.formulas if not each.is_Symbol)
    return solutions(claim, *claim.free_symbols)
