"""Right answers stay right however they are written, and spoilt ones never pass. Values come from plain arithmetic."""

import math
from fractions import Fraction

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from nms import grade

seeded = settings(derandomize=True, max_examples=200, deadline=None)
SMALL = st.integers(-12, 12).filter(bool)
FRACTIONS = st.builds(Fraction, st.integers(-99, 99), st.integers(1, 12))
REPLIES = st.sampled_from(
    ["@", "$@$", "The answer is @.", "So we get $\\boxed{@}$.", "<think>1+1</think><answer>@</answer>", "4*2=8\n#### @"]
)
KEYBOARDS = st.sampled_from(
    [{}, {"-": "−", "x": "х"}, {"+": " + ", "(": "（", ")": "）"}, {"+": "\u200b+", "/": "⁄", "^": "ˆ"}]
).map(str.maketrans)


def verdict(key, answer, reply, keyboard, question=None):
    return grade(key, reply.replace("@", answer.translate(keyboard)), question).verdict


def tex(value):
    return str(value) if value.denominator == 1 else rf"\frac{{{value.numerator}}}{{{value.denominator}}}"


@seeded
@given(FRACTIONS, FRACTIONS, REPLIES, KEYBOARDS)
def test_a_number_is_right_just_when_it_is_the_keys(key, answer, reply, keyboard):
    assert verdict(tex(key), str(key), reply, keyboard, "Work it out.") == "right"
    assert verdict(tex(key), str(answer), reply, keyboard, "Work it out.") == ("right" if key == answer else "wrong")


@seeded
@given(FRACTIONS, st.integers(2, 9), REPLIES, KEYBOARDS)
def test_a_fraction_that_can_be_cancelled_is_in_the_wrong_form(key, factor, reply, keyboard):
    answer = f"{key.numerator * factor}/{key.denominator * factor}"
    assert verdict(tex(key), answer, reply, keyboard, "Write it in lowest terms.") == "wrong form"


@seeded
@given(SMALL, SMALL, SMALL, REPLIES, KEYBOARDS)
def test_factoring_and_expanding_are_told_apart(a, b, slip, reply, keyboard):
    assume(a + b)
    product, polynomial = f"(x{a:+})(x{b:+})", f"x^2{a + b:+}x{a * b:+}"
    factor, expand = f"Factor ${polynomial}$.", f"展开 ${product}$。"
    assert verdict(product, f"({b}+x)*(x{a:+})", reply, keyboard, factor) == "right"
    assert verdict(product, f"{a * b}{a + b:+}x+x^2", reply, keyboard, factor) == "wrong form"
    assert verdict(product, f"(x{a + slip:+})(x{b:+})", reply, keyboard, factor) == "wrong"
    assert verdict(polynomial, f"{a * b}{a + b:+}x+x^2", reply, keyboard, expand) == "right"
    assert verdict(polynomial, f"(x{b:+})(x{a:+})", reply, keyboard, expand) == "wrong form"
    assert verdict(polynomial, f"x^2{a + b:+}x{a * b + slip:+}", reply, keyboard, expand) == "wrong"


@seeded
@given(st.integers(2, 12), st.sampled_from([2, 3, 5, 6, 7, 10]), REPLIES, KEYBOARDS)
def test_a_root_must_be_the_simplest(outside, inside, reply, keyboard):
    key, question = rf"{outside}\sqrt{{{inside}}}", "Simplify the radical."
    assert verdict(key, f"{outside}*sqrt({inside})", reply, keyboard, question) == "right"
    assert verdict(key, f"√{outside**2 * inside}", reply, keyboard, question) == "wrong form"
    assert verdict(key, f"{outside + 1}√{inside}", reply, keyboard, question) == "wrong"


@seeded
@given(st.integers(1, 11), st.integers(-3, 3), st.sampled_from([1, 2]), st.sampled_from("knm"), REPLIES)
def test_a_family_may_start_anywhere_but_not_move(start, turns, period, letter, reply):
    key = rf"x=\frac{{{start}\pi}}{{12}}+{period}k\pi"
    same, moved = (f"{start + 12 * period * turns + slip}pi/12-{period}pi*{letter}" for slip in (0, 1))
    assert [verdict(key, each, reply, {}) for each in (same, moved)] == ["right", "wrong"]
    assert verdict(key, f"{start}pi/12+{2 * period}pi*{letter}", reply, {}) == "wrong"


@seeded
@given(SMALL, SMALL, SMALL, st.sampled_from("CcK"), REPLIES, KEYBOARDS)
def test_an_antiderivative_may_differ_by_a_constant_alone(a, b, shift, letter, reply, keyboard):
    key, question = f"{a}x^2{b:+}x+C", rf"Find $\int({2 * a}x{b:+})\,dx$."
    assert verdict(key, f"{a}x^2{b:+}x{shift:+}+{letter}", reply, keyboard, question) == "right"
    assert verdict(key, f"{a}x^2{b + shift:+}x+{letter}", reply, keyboard, question) == "wrong"


@seeded
@given(st.integers(1, 9999), st.sampled_from([("km", "m", 1000), ("h", "min", 60), ("ft", "inches", 12)]), REPLIES)
def test_a_unit_is_converted_and_never_exchanged(size, units, reply):
    large, small, factor = units
    assert verdict(f"{size} {large}", f"{size * factor} {small}", reply, {}) == "right"
    assert verdict(f"{size} {large}", f"{size} {small}", reply, {}) == "wrong"


@seeded
@given(st.integers(2, 500), st.integers(1, 3))
def test_only_the_nearest_decimal_is_right(number, places):
    assume(math.isqrt(number) ** 2 != number)
    key, question = f"{math.sqrt(number):.{places}f}", f"Find it to {places} decimal places."
    assert grade(rf"\sqrt{{{number}}}", key, question).verdict == "right"
    assert grade(key, f"sqrt({number})", question).verdict == "wrong form"
    assert grade(key, f"{float(key) + 10**-places:.{places}f}", question).verdict == "wrong"


@seeded
@given(st.integers(-900, 900), st.integers(1, 5))
def test_a_narrow_domain_is_found_anywhere(middle, radius):
    key = rf"\sqrt{{{radius**2}-(x{-middle:+})^2}}"
    for slip, expected in ((0, "right"), (1, "wrong")):
        assert grade(key, f"sqrt((x{radius - middle:+})({middle + radius + slip}-x))").verdict == expected


PIECES = r"""
{ } ^ _ ( ) [ ] 0 1 2 9 10 0.5 , . / x y k C e i = < > + - * | : ; ! % ≈ ° $
或 余 R m km a. b. (a) (b) is and Answer: ####
\frac \sqrt \pm \pi \infty \cup \sin \log \int \sum_{k=1}^3 \in \dots
\boxed{ \text{cm} \begin{pmatrix} \end{pmatrix} \\ &
"""
GARBAGE = st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=9).map("".join)
QUESTIONS = st.sampled_from(
    ["", "Factor @.", "Round $@$ to the nearest tenth.", "Simplify $@$.", "A. @\nB. 2", r"$\int@$"]
)


@settings(derandomize=True, max_examples=600, deadline=None)
@given(GARBAGE, GARBAGE, QUESTIONS)
def test_any_text_gets_a_verdict_and_a_reason(key, answer, question):
    for each in (answer, f"({key})", f"1{key}"):
        assert grade(key, each, question.replace("@", each)).reason
