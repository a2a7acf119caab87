"""Arithmetic in words and in signs, and percentages."""

from fractions import Fraction

from nms.topics.phrasing import typeset as tex
from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.numerals import in_words
from nms.topics.phrasing.speech import FIND, FIND_ZH, IS_ZH, PLEASE, PLEASE_ZH, Request, telling
from nms.topics.phrasing.typeset import Rational

_WHAT = f"[what is|what is|what's|how much is|{FIND}|]"


def arithmetic_in_words(draw: Draw) -> Request:
    """The order of the numbers in the text is often not that of the operation."""
    name = draw.choice(("add", "subtract", "subtract", "multiply", "divide"))
    first, second = (draw.choice((1,) * 7 + (-1,)) * draw.integer(2, draw.choice((12, 40, 99, 500))) for _ in range(2))
    if name in ("multiply", "divide"):
        second = draw.integer(2, 15)
        first = second * draw.integer(1, 60) if name == "divide" and draw.chance(0.8) else first
    x, y = Fraction(first), Fraction(second)
    if draw.chance(0.3):
        (a, a_zh), (b, b_zh) = in_words(first), in_words(second)
    elif draw.chance(0.25):
        x, y = draw.proper_fraction(9), draw.proper_fraction(12)
        a_zh, b_zh = a, b = f"${tex.number(x)}$", f"${tex.number(y)}$"
    else:
        a_zh, b_zh = a, b = str(first), str(second)
    # As a phrase, and as an order.
    value, phrase, order = {
        "add": (
            x + y,
            (
                f"{a} [plus|plus|added to|increased by|more than] {b}|the [sum|total] of {a} and {b}",
                "@[加|加上]#|@[与|和]#的和",
            ),
            (f"add {a} [and|to] {b}", "把@[与|和]#相加"),
        ),
        "subtract": (
            x - y,
            (
                f"{a} [minus|minus|minus|take away|decreased by] {b}|{b} [less than|subtracted from] {a}",
                "@[减|减去]#|比@[少|小]#的数",
            ),
            (f"[subtract|subtract|take] {b} from {a}", "从@[中|里]减去#"),
        ),
        "multiply": (
            x * y,
            (f"{a} [times|times|multiplied by] {b}|the product of {a} and {b}", "@[乘|乘以]#|@[与|和]#的[积|乘积]"),
            (f"multiply {a} [by|and] {b}", "把@[与|和]#相乘"),
        ),
        "divide": (
            x / y,
            (f"{a} divided by {b}|the quotient of {a} and {b}", "@除以#|@除以#的商"),
            (f"divide {a} by {b}", "用@除以#"),
        ),
    }[name]
    phrase_zh, order_zh = (each[1].replace("@", a_zh).replace("#", b_zh) for each in (phrase, order))
    ways = [
        (f"{_WHAT} [{phrase[0]}]", f"[{phrase_zh}]{IS_ZH}"),
        (f"[{_WHAT} [{phrase[0]}]|what does [{phrase[0]}] equal]", f"{FIND_ZH}[{phrase_zh}]"),
        (f"[{PLEASE}|{PLEASE}|what do you get [if|when] you] {order[0]}", f"{order_zh}[，结果{IS_ZH}|得多少|]"),
    ]
    return Request(tex.number(value), ways, f"{name}(_, _)")


def arithmetic_in_signs(draw: Draw) -> Request:
    a, b, c, small = draw.integer(2, 60), draw.integer(2, 60), draw.integer(2, 12), draw.integer(2, 9)
    options: list[tuple[str, Rational]] = [
        (f"{a}+{b}", a + b),
        (f"{a}-{b}", a - b),
        (f"-{a}-(-{b})", b - a),
        (rf"{a}\times {c}", a * c),
        (rf"{a * c}\div {c}", a),
        (rf"{a}-{c}\times {small}", a - c * small),
        (rf"({a}-{b})\times {c}", (a - b) * c),
        (rf"{tex.power(f'(-{small})', 2)}+{a * c}\div {c}", small**2 + a),
        (f"{tex.power(small, 3)}-{a}", small**3 - a),
        (f"{tex.sqrt(c * c)}+|{a}-{b}|", c + abs(a - b)),
        (f"{a / 10:g}+{b / 4:g}", Fraction(a, 10) + Fraction(b, 4)),
        (tex.indexed(r"\log", c) + f"({c ** (small // 3 + 1)})", small // 3 + 1),
    ]
    formula, value = draw.choice(options)
    it = f"${formula}$"
    ways = [
        *telling(("[calculate|evaluate|work out|compute|simplify]", "[计算|计算|算]"), (it, it)),
        *[(f"[{_WHAT}|{FIND} the [value|result] of] {it}", f"{it}[|的结果|的值]{IS_ZH}")] * 2,
        (f"${formula}=$?", f"[计算：|]${formula}=$?"),
    ]
    return Request(tex.number(value), ways, "evaluate(_)")


def one_number(draw: Draw) -> Request:
    n, signed = draw.integer(2, 25), draw.nonzero(99)
    options: list[tuple[Rational, Phrase, str]] = [
        (n, (f"the [|positive] square root of {n * n}", f"{n * n}的算术平方根"), "square_root(_)"),
        (n * n, (f"[the square of {n}|{n} squared]", f"{n}的平方"), "power(_, 2)"),
        (n**3, (f"[the cube of {n}|{n} cubed]", f"{n}的立方"), "power(_, 3)"),
        (3 ** (n % 5 + 2), (f"3 [|raised] to the power [of|] {n % 5 + 2}", f"3的{n % 5 + 2}次[方|幂]"), "power(_, _)"),
        (Fraction(1, signed), (f"the reciprocal of {signed}", f"{signed}的倒数"), "reciprocal(_)"),
        (-signed, (f"the opposite of {signed}", f"{signed}的相反数"), "negate(_)"),
        (abs(signed), (f"the absolute value of {signed}", f"{signed}的绝对值"), "absolute(_)"),
    ]
    value, (phrase, phrase_zh), sketch = draw.choice(options)
    return Request(tex.number(value), [(f"{_WHAT} {phrase}", f"[{FIND_ZH}{phrase_zh}|{phrase_zh}{IS_ZH}]")], sketch)


def percentage(draw: Draw) -> Request:
    rate, whole = 5 * draw.integer(1, 19), 20 * draw.integer(1, 40)
    part, share, share_zh = rate * whole // 100, f"{rate}[%|%|%| percent]", f"{rate}%"
    of_whole = f"{_WHAT} {share} of {whole}", f"[{whole}的{share_zh}{IS_ZH}|{FIND_ZH}{whole}的{share_zh}]"
    which = f"[what [percent|percentage] of {whole} is {part}|{part} is what [percent|percentage] of {whole}]"
    of_what = f"[{part} is {share} of what number|{share} of [a|which] number is {part}. what is the number]"
    requests = [
        Request(str(part), [of_whole], "percent_of(_, _)"),
        Request(rf"{rate}\%", [(which, f"{part}[是|占]{whole}的百分之[几|多少]")], "percentage(_, _)"),
        Request(str(whole), [(of_what, f"一个数的{share_zh}是{part}，[求这个数|这个数是多少]")], "divide(_, _)"),
        Request(
            str(whole + part),
            [(f"{PLEASE} increase {whole} by {share}", f"{whole}增加{share_zh}后{IS_ZH}")],
            "increased_by(_, _)",
        ),
        Request(
            str(whole - part),
            [(f"{PLEASE} [decrease|reduce] {whole} by {share}", f"{PLEASE_ZH}把{whole}减少{share_zh}")],
            "decreased_by(_, _)",
        ),
    ]
    return draw.choice([requests[0]] * 3 + requests)


TYPES = {arithmetic_in_words: 4, arithmetic_in_signs: 1, one_number: 1, percentage: 2}
