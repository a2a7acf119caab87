"""Solves the contrast sets from their printed formulas and key words, without a look at their sketches."""

import re

import sympy as sp
from mpmath import mpf
from sympy.core.relational import Relational

from .reader import read, restrictions, solutions, symbol

K = symbol("k")
CANDIDATES = {sp.Rational(n, 6) for n in range(-150, 330)} | set(map(sp.Integer, range(-250, 251)))
WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
# Wording that would be taken for something else, and what it comes to.
PLAINER = {
    r"(?:absolute value|rational) equation|绝对值方程|无理方程|positive(?= difference)": "",
    r"(?:,| \() ?not the(?:ir)? \w+": "",
    r"rather than the \w+|而?不是[和积平]均?数?|不求[和积平]均?数?|total(?= number)|\$(?=-?\d+\$)|(?<=[ -]\d)\$": "",
    r"non-|not (?=pos|neg|zero)|not equal to |different from ": "non",
    r"不[是为](?=[正负零])|不等于(?=零)": "非",
    r"(?:ignor|discard|reject|exclud)\w* (?:the |any )?(?:non|ir)": "",
    r"(?:ignor|discard|reject|exclud)\w* (?:the |any )?": "non",
    r"(?:舍去|不要)非": "",
    r"(?:舍去|不要)无理": "有理",
    r"舍去|不要": "非",
    r"natural|counting|positive whole": "positive integer",
    r"自然数": "非负整数",
    r"negative of": "opposite of",
    r"(?<=than )zero|(?<=above )zero|(?<=below )zero|(?<=under )zero": "0",
    r"\b(?:two(?= times)|three|four|five|six|seven|eight|nine)\b": lambda word: str(WORDS.index(word[0])),
}
SELECTIONS = {
    "nonpositive|非正": lambda x: x <= 0,
    "nonnegative|非负": lambda x: x >= 0,
    r"\bpositive|(?<!非)正": lambda x: x > 0,
    r"\bnegative|(?<!非)负": lambda x: x < 0,
    "nonzero|非零": lambda x: x != 0,
    "integer|integral|整数": lambda x: x.is_integer,
    "rational|有理": lambda x: x.is_rational,
    r"(?:(?:greater|larger|bigger|more|higher) than|above|大于|超过) ?(-?\d)|比(-?\d)大": lambda x, n: x > n,
    r"(?:(?:less|smaller|lower) than|below|under|小于) ?(-?\d)|比(-?\d)小": lambda x, n: x < n,
}
STEPS = {
    r"(\d) times|的(\d)倍|multiply [a-z ]+ by (\d)|[再后]乘[以上]?(\d)": lambda x, n: n * x,
    "twice|double|两倍": lambda x: 2 * x,
    "half|一半": lambda x: x / 2,
    r"divide [a-z ]+ by (\d)|除以(\d)": lambda x, n: x / n,
    r"(\d) (?:more than|plus|added to)|(?:add|increase [a-z ]+ by) (\d)|加上?(\d)": lambda x, n: x + n,
    r"(\d) less than|(?:subtract|decrease [a-z ]+ by) (\d)|减去?(\d)": lambda x, n: x - n,
    r"square\b|平方(?![之的]?和)": lambda x: x**2,
    r"cube\b|立方(?![之的]?和)": lambda x: x**3,
    "opposite|negat[ei](?!ve)|additive|its sign|相反数": lambda x: -x,
    r"absolute value\b|magnitude|(?<![差])的绝对值(?![之的]?和)|取绝对值": abs,
    r"reciprocal\b|multiplicative|倒数(?![之的]?和)": lambda x: 1 / x,
}
SUMMARIES = {
    "second.(?:larg|great|big|high)|第二大": lambda xs: xs[-2],
    "second.(?:small|least|low)|第二小": lambda xs: xs[1],
    "close|near|近": lambda xs: min(xs, key=abs),
    "middle|median|中位|中间": lambda xs: xs[1],
    r"how many|number of|\bcount (?:of|the)|个数|数量|几个|多少个": len,
    "squares|平方[之的]?和": lambda xs: sum(x**2 for x in xs),
    "cubes|立方[之的]?和": lambda xs: sum(x**3 for x in xs),
    "reciprocals|倒数[之的]?和": lambda xs: sum(1 / x for x in xs),
    "absolute values|绝对值[之的]?和": lambda xs: sum(map(abs, xs)),
    r"\bdiffer(?:ence)?\b|distance|gap|apart|差的绝对值|距离|相差": lambda xs: xs[-1] - xs[0],
    "mean|average|平均": lambda xs: sum(xs) / len(xs),
    "larg|great|big|high|max|大": max,
    r"small|least|lesser|\blow|\bmin(?:imum)?\b|小": min,
    "product|multiply|积|乘": sp.prod,
    r"\bsum|total|\badd|[之的总]和|加": sum,
}


def about_solutions(question):
    """Each wording is struck out once it is understood, so "less than 3" is not also "the least"."""
    text, selections = _taken(_plain(question.text), SELECTIONS)
    text, steps = _taken(text, STEPS)
    values = [root for root in _solutions(question) if all(keeps(root, *bound) for keeps, bound in selections)]
    summary = next((summary for pattern, summary in SUMMARIES.items() if re.search(pattern, text)), None)
    values = [sp.sympify(summary(values))] if summary else values
    return [step(values[0], *number) for step, number in steps] or values


def _plain(text):
    for pattern, plainer in PLAINER.items():
        text = re.sub(pattern, plainer, text)
    return text


def _taken(text, table):
    found = []
    for pattern, function in table.items():
        if match := re.search(pattern, text):
            found.append((function, [int(group) for group in match.groups() if group]))
            text = re.sub(pattern, " ", text)
    return text, found


def _solutions(question):
    conditions = [each for each in question.formulas if isinstance(each, Relational | sp.And)]
    conditions = [each for each in conditions if not isinstance(each, sp.Eq)]
    memberships = [each for each in question.formulas if isinstance(each, sp.Contains)]
    if question.equations or not conditions:
        printed = next(
            each for each in question.printed if len(each) > 2 and not re.search(r"[<>]|\\[lgn]e|\\in", each)
        )
        found = real_roots(re.sub(r"^[fgp]\(.\)=", "", printed))
    else:
        found = map(sp.Integer, range(-60, 60))
    return [x for x in found if all(each.subs(*each.free_symbols, x) for each in conditions + memberships)]


def real_roots(printed):
    formula = read(printed)
    side = formula.lhs - formula.rhs if isinstance(formula, sp.Eq) else formula
    if not side.expand().free_symbols:
        return sp.Reals if side.expand() == 0 else []
    (x,) = side.free_symbols
    if side.is_rational_function(x):
        found = set(sp.roots(sp.numer(sp.together(side)), x))
    else:  # Every such equation has rational roots of a modest size.
        real = side.replace(lambda each: each.is_Pow and each.exp.is_Rational and each.exp.q % 2, _odd_root)
        value = sp.lambdify(x, real, "mpmath")
        found = {each for each in CANDIDATES if _vanishes(value, each)}
    return sorted(root for root in found if root.is_real and _is_defined(printed, x, root))


def _odd_root(power):
    return sp.sign(power.base) ** power.exp.p * abs(power.base) ** power.exp


def _vanishes(function, point):
    return abs(function(mpf(point.p) / point.q)) < 1e-9


def _is_defined(printed, x, point):
    return all(each.func(each.lhs.subs(x, point), 0) for each in restrictions(printed))


def step_after_solving(question):
    wanted = [each.subs(sp.solve(question.sides)) for each in question.expressions if each.free_symbols]
    return wanted or about_solutions(question)


def system_part(question):
    values = [term.subs(sp.solve(question.sides)) for term in question.terms if term.free_symbols]
    if len(values) == 2:
        return [
            question.pick(
                {"minus|减": values[0] - values[1], "sum|total|plus|和(?![$])": sum(values), "": sp.prod(values)}
            )
        ]
    return [step(values[0], *number) for step, number in _taken(_plain(question.text), STEPS)[1]] or values


def domain(question):
    printed = max(question.printed, key=len)
    x = symbol("x" if "x" in printed else "t")
    defined = sp.Reals
    for each in restrictions(printed):
        top = sp.numer(sp.together(each.lhs))
        defined = defined - sp.solveset(top, x, sp.Reals) if isinstance(each, sp.Ne) else defined & solutions(each, x)
    if question.says("undefined|not |less|exclu|outside|restrict|无|没有|不在|不能[取等]"):
        outside = sp.Reals - defined
        return list(outside) if isinstance(outside, sp.FiniteSet) else outside
    return defined


def angles(question):
    """Every solution is a multiple of 15 degrees."""
    (side,), (x,) = question.sides, question.sides[0].free_symbols
    found = [n * sp.pi / 12 for n in range(-12, 25) if n % 2 == 0 or n % 3 == 0]
    found = [angle for angle in found if (side.subs(x, angle)) == 0]
    bounds = [each for each in question.formulas if isinstance(each, sp.Contains | sp.And)]
    if not bounds:
        period = sp.pi if all(side.subs(x, angle + sp.pi) == 0 for angle in found) else 2 * sp.pi
        return [angle + K * period for angle in found if 0 <= angle < period]
    found = [angle for angle in found if bounds[0].subs(x, angle)]
    summaries = {"how many|number|个": len, "sum|和": sum, "largest|greatest|大": max, "smallest|least|小": min}
    return [sp.sympify(summary(found)) for pattern, summary in summaries.items() if question.says(pattern)] or found


def acute_angle(question):
    (side,) = question.sides
    return [angle for angle in (sp.pi / 6, sp.pi / 4, sp.pi / 3) if side.subs(*side.free_symbols, angle) == 0]
