"""The forms that an answer must have: those that the question asks for, or else those that the key shows.

No form asks for more than the key itself does, so a key is always a right answer.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from nms.grading.forms import flaws
from nms.grading.forms.terms import (
    distance,
    has_letters,
    is_fraction,
    is_number,
    is_ratio,
    is_sum,
    terms_of,
    values_in,
    written,
)
from nms.grading.instruction import Instruction
from nms.grading.readings.answers import Reading
from nms.grading.values.meanings import Claim, Comparison, Meaning, Quantity, Unordered, bare, same
from nms.grading.values.rounding import Nearness
from nms.tex.node import Node


class Form(NamedTuple):
    """`asked` is a pattern of the question's words, and `is_shown` says whether a key makes a point of the form."""

    flaws: Callable[[Node], int]
    reason: str
    asked: str = "(?!)"
    is_shown: Callable[[Node], bool] = lambda node: False


def _has_root(node: Node) -> bool:
    return any(part.content == r"\sqrt" for part in node.walk())


def _has_quotient(node: Node) -> bool:
    return is_sum(node) and is_fraction(last := terms_of(node)[-1]) and is_sum(last.children[1]) and has_letters(last)


_AS = r"\b(?:as|to|into|in) (?:an? |its )?(?:equivalent |simplified |reduced )?"
_CHINESE_AS = "(?:[化写换改表示]{1,2}[成为作]|用)"
SCIENTIFIC = Form(
    flaws.not_scientific,
    "Write it in scientific notation: a number from 1 to under 10, times a power of ten.",
    r"(?<!from )(?<!number in )scientific (?:notation|form)(?! to )|(?:write|express) each number in scientific"
    r"|standard (?:index )?form|科学[记计]数法(?!表示的)",
    lambda node: not flaws.not_scientific(node),
)
PRIMES = Form(
    flaws.composite_factors,
    "Write it as a product of primes.",
    r"prime factori[sz]|product of (?:its )?prime|分解质因数|质因数分解",
)
FACTORED = Form(
    flaws.unfactored,
    "Factor it completely.",
    r"\bfactor(?:i[sz]e)?\b(?! of| theorem)(?<!a factor)(?<!common factor)|factor(?:ed|i[sz]ed) form|as a product"
    r"|因式分解|分解因式",
    flaws.is_factored,
)
SQUARE = Form(
    flaws.repeated_letters,
    "Complete the square.",
    r"complet\w+ (?:the )?square|vertex form|配方|顶点式",
    flaws.is_completed_square,
)
EXPANDED = Form(
    flaws.unexpanded,
    "Multiply out the brackets.",
    r"\bexpand|multiply|distribut|(?:find|compute) the product|remove the (?:brackets|parenth)|展开|去括号",
    flaws.is_expanded,
)
DIVIDED = Form(
    flaws.top_heavy,
    "Divide it out, into a quotient and a remainder.",
    r"\bdivi(?:de|sion)|\bremainder|除法|除以",
    _has_quotient,
)
MIXED = Form(
    flaws.not_mixed,
    "Write it as a mixed number.",
    r"(?<!or )(?<!or a )(?<!the )(?<!each )mixed (?:number|fraction)(?!s? (?:to|as|or)\b)|(?<![把将])带分数(?!化)",
    lambda node: not flaws.not_mixed(node),
)
ONE_FRACTION = Form(
    flaws.separate_fractions,
    "Write it as one fraction.",
    r"(?:single|one) (?:\w+ )?(?:fraction|quotient|rational expression)|common denominator|通分|一个分[式数]",
    lambda node: is_fraction(node) and has_letters(node.children[1]) and is_sum(node.children[0]),
)
RATIONAL = Form(
    flaws.irrational_denominators,
    "Leave no root in the denominator.",
    r"rationali[sz]|rational denominator|simplest radical|radical form|有理化|最简二次根式|\ba ?\+ ?bi\b",
    lambda node: _has_root(node) and any(map(is_fraction, node.walk())),
)
PERCENTAGE = Form(
    flaws.not_a_percentage, "Write it as a percentage.", rf"{_AS}percent|what percent|{_CHINESE_AS}百分数"
)
DECIMAL = Form(
    flaws.not_a_decimal,
    "Write it as a decimal number.",
    rf"{_AS}(?:decimal|standard (?:notation|form)|ordinary number)|{_CHINESE_AS}小数|\bround|nearest|decimal places?"
    r"|significant fig|精确到|位小数",
)
ASKED_FOR = (
    SCIENTIFIC,
    PRIMES,
    FACTORED,
    SQUARE,
    EXPANDED,
    DIVIDED,
    MIXED,
    Form(flaws.not_improper, "Write it as an improper fraction.", rf"{_AS}improper|{_CHINESE_AS}假分数"),
    Form(
        flaws.not_a_fraction,
        "Write it as a fraction.",
        rf"(?<!or )(?<!or a )\bfraction\b(?! or (?:a )?dec)|lowest terms|ratio of two|{_CHINESE_AS}(?:最简)?分数|约分",
    ),
    ONE_FRACTION,
    RATIONAL,
    PERCENTAGE,
    DECIMAL,
    Form(
        flaws.negative_exponents, "Use positive exponents only.", r"positive (?:exponents|indices|powers)|正整?数?指数"
    ),
)
# These hold for any question, as far as the key keeps to them.
LOWEST_TERMS = Form(flaws.unreduced, "Put the fraction in lowest terms.")
SIMPLEST_ROOT = Form(flaws.unsimplified_roots, "Write the root in its simplest form.")
WORKED_OUT = (
    Form(flaws.undone_arithmetic, "Work it out: some arithmetic is still to do."),
    Form(flaws.uncollected, "Simplify it: collect like terms and like factors."),
    Form(flaws.has_function_of_a_number, "Work out its value."),
    Form(flaws.has_root_of_a_number, "Work out its value."),
)

_SOLVE = r"\bsolv|slope-intercept|the subject|in terms of|解(?:方程|不等式|关于|下列|得)|求解|斜截式"
_STATE = r"(?:logarithmic|exponential) form|as an? (?:\w+ )?(?:equation|proportion)|translate (?!.*(?:solve|simplify))"
# A derivative, an antiderivative or the solution of a differential equation has no one simplest form.
_CALCULUS = r"deriv|differenti|integra|\\int|frac\{d|[xy]'|paramet|导数|积分|微分"
_NAMED_FORM = r"\bform\b|形式"
_COPIED = "This only repeats the question. Work it out."


def fault_in_form(key: Reading, given: Reading, question: Instruction) -> str | None:
    """Why an answer of the right value is not in the form that is wanted."""
    if key.tree is None or given.tree is None:
        return None
    right, own = written(key), written(given)
    if key.tex == given.tex or (right.content == "=" and not has_letters(right) and not distance(right, own)):
        return None
    # If the question holds a formula of the key's value, it is about form alone.
    starts = [written(each) for each in question.readings if _is_restated(each, key)]
    right_values, own_values = (list(values_in(each, bool(question.precision))) for each in (right, own))
    asked = [form for form in ASKED_FOR if question.says(form.asked) and _suits(form, right_values)]
    is_free = has_letters(right) and not starts and question.says(_CALCULUS) and not question.says("simplif|化简")
    is_estimate = isinstance(value := bare(key.meaning), Quantity) and not value.is_exact and not asked
    for form in (
        (LOWEST_TERMS,) if is_free or is_estimate else (*asked, *_implied(question, right_values, starts, asked))
    ):
        if _count(form, own_values) > _count(form, right_values) and not _is_excused(form, own_values, starts, asked):
            return form.reason
    if _is_solved(key.meaning) and not _is_solved(given.meaning, key.meaning) and (starts or question.says(_SOLVE)):
        return "Solve it: the unknown must stand alone on one side."
    if question.says("set[- ]builder|inequality notation") and _has_relation(right) and not _has_relation(own):
        return "Write it with an inequality, in the notation that is asked for."
    if question.says("denominator of|分母[是为]") and is_ratio(right) and distance(right, own):
        return "Write it with the denominator that is asked for."
    if question.says("interval notation|区间表示") and _has_relation(own) and not _has_relation(right):
        return "Write it in interval notation."
    if question.says(_STATE) and right.content == "=" and not has_letters(right):
        return "Write the whole statement, in the form that is asked for."
    is_plain = all(map(is_number, own_values))
    if not is_plain and any(2 * distance(own, start) < distance(own, right) for start in starts):
        return _COPIED
    return None


def _is_restated(formula: Reading, key: Reading) -> bool:
    """A plain number in a question is seldom its subject."""
    is_plain = isinstance(bare(formula.meaning), Quantity) and all(map(is_number, values_in(written(formula))))
    return not is_plain and same(key.meaning, formula.meaning)


def _suits(form: Form, key: list[Node]) -> bool:
    """Words such as factor and form have other senses, which the key rules out."""
    if form is FACTORED or form is SQUARE:
        return any(map(has_letters, key))
    return any(not form.flaws(value) for value in key)


def _implied(question: Instruction, key: list[Node], starts: list[Node], asked: list[Form]) -> Iterator[Form]:
    if not question or starts or question.says(_NAMED_FORM):
        before = [value for start in starts for value in values_in(start)]
        for form in ASKED_FOR:
            is_changed = bool(before) and _count(form, before) > _count(form, key)
            if key and all(map(form.is_shown, key)) and (is_changed or not starts):
                yield form
        if starts and not asked and any(map(flaws.irrational_denominators, before)):
            yield RATIONAL
    yield from (LOWEST_TERMS, SIMPLEST_ROOT)
    if question and PRIMES not in asked:
        yield from WORKED_OUT


def _is_excused(form: Form, given: list[Node], starts: list[Node], asked: list[Form]) -> bool:
    if form in asked:
        return False
    if form is EXPANDED:  # To simplify a sum of products, either will do.
        before = [value for start in starts for value in values_in(start)]
        return bool(before) and all(map(is_sum, before)) and all(map(flaws.is_factored, given))
    # Where no one asked for a mixed number, a decimal is as good, and after a calculation a fraction too.
    return form is MIXED and (bool(starts) or not _count(DECIMAL, given))


def _count(form: Form, values: list[Node]) -> int:
    """The worst of them, so that ± and a list of two count alike."""
    return max(map(form.flaws, values), default=0)


def _is_solved(meaning: Meaning, like: Meaning | None = None) -> bool:
    """Whether each statement has its unknown alone, and the same one as `like`."""
    if isinstance(meaning, Claim) and isinstance(like, Claim):
        return same(like.value, meaning.value, Nearness().is_right) or like.subject == meaning.subject
    if isinstance(meaning, Unordered) and meaning.kind != "system":
        return all(map(_is_solved, meaning.items))
    return not isinstance(meaning, Comparison)


def _has_relation(node: Node) -> bool:
    return any(part.content in ("<", ">", r"\le", r"\ge", r"\ne") for part in node.walk())
