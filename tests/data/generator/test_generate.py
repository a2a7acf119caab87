"""The generated collection as a whole: its limits, its stability, its balance and its typesetting."""

import os
import re
import subprocess
import sys
from collections import Counter
from math import comb, gcd
from statistics import mean

import pytest

from nms.data.generator import CASUAL_TYPES, MAX_SIZE, PROBLEM_TYPES, generate
from nms.errors import NMSError
from nms.topics.phrasing.drafts import Language
from nms.topics.phrasing.draw import Draw

ROUND = sum(kind.weight for kind in PROBLEM_TYPES)
CASUAL = {kind.name for kind in CASUAL_TYPES}
FORMULA_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\S")
PROSE_TOKEN = re.compile(r"[A-Za-z]+|\S")
BLEMISHES = {
    "a coefficient of 0 or 1": r"(?<![\d_])[01](?:[a-zA-Z(]|\\(?:sin|cos|tan|log|sqrt|pi|cdot))",
    "two signs in a row": r"[+-][+-]",
    "an exponent of 0 or 1": r"(?<!\})\^\{[01]\}",
    "a term of 0": r"[+-]0|(?<!\d)0[+-]",
    "a denominator of 1": r"\}\{1\}",
    "a leading plus": r"(?:^|[=<>(])\+",
    "a trivial root": r"\\sqrt\{[0149]\}",
}


@pytest.fixture(scope="module")
def problems():
    return generate(40 * ROUND)


@pytest.fixture(scope="module")
def textbook(problems):
    return [problem for problem in problems if type_of(problem) not in CASUAL]


def type_of(problem):
    return problem.id.rpartition("-")[0]


def formulas(problem):
    return problem.text.split("$")[1::2]


def formula_length(problem):
    return sum(len(FORMULA_TOKEN.findall(formula)) for formula in formulas(problem))


def problem_length(problem):
    prose = " ".join(problem.text.split("$")[::2])
    return len(PROSE_TOKEN.findall(prose)) + formula_length(problem)


def answer_length(problem):
    return len(FORMULA_TOKEN.findall(problem.answer))


@pytest.mark.parametrize("size", [0, -1, MAX_SIZE + 1, 2.5])
def test_an_impossible_size_is_an_error_that_names_the_range(size):
    with pytest.raises(NMSError, match="from 1 to 315,000"):
        generate(size)


@pytest.mark.parametrize("size", [1, 77, 1000])
def test_a_larger_size_extends_a_smaller_one(problems, size):
    assert generate(size) == problems[:size]


def test_another_seed_gives_other_problems(problems):
    shared = {problem.text for problem in generate(500, seed=1)} & {problem.text for problem in problems[:500]}
    assert len(shared) < 5


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_problems_do_not_depend_on_the_hash_seed(problems, hash_seed):
    script = "from nms.data.generator import generate; print(ascii(generate(500)))"
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == ascii(problems[:500])


def test_ids_and_texts_are_distinct(problems):
    assert len({problem.id for problem in problems}) == len(problems)
    assert len({"".join(problem.text.split()) for problem in problems}) == len(problems)


@pytest.mark.parametrize("language", Language)
def test_every_type_has_enough_texts_for_the_largest_size(language):
    """If two draws agree with probability p, there are at least 1/p texts."""
    draws = 400
    for kind in PROBLEM_TYPES:
        share = kind.chinese_share if language is Language.CHINESE else 1 - kind.chinese_share
        needed = share * MAX_SIZE * kind.weight / ROUND
        draw = Draw(kind.name)
        texts = Counter(kind.pose(language, draw)[0] for _ in range(draws))
        agreeing_pairs = sum(comb(count, 2) for count in texts.values())
        assert agreeing_pairs / comb(draws, 2) < 1 / needed, kind.name


def test_concepts_and_types_are_balanced(problems, textbook):
    concepts = Counter(problem.concept for problem in textbook)
    assert concepts == dict.fromkeys(["function", "set", "sequence", "trigonometry", "inequality"], 400)
    assert Counter(map(type_of, problems[:ROUND])) == {kind.name: kind.weight for kind in PROBLEM_TYPES}
    assert len(textbook) / len(problems) == pytest.approx(0.27, abs=0.01)


@pytest.mark.parametrize(("is_casual", "share"), [(False, 0.3), (True, 0.4)])
def test_a_stated_share_of_problems_is_chinese(problems, is_casual, share):
    texts = [problem.text for problem in problems if (type_of(problem) in CASUAL) == is_casual]
    assert mean(bool(re.search("[一-龥]", text)) for text in texts) == pytest.approx(share, abs=0.025)


def test_generating_imports_no_sympy():
    script = "import sys; from nms.data.generator import generate; generate(200); print('sympy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_no_answer_dominates(problems):
    assert max(Counter(problem.answer for problem in problems).values()) < 0.04 * len(problems)


@pytest.mark.parametrize(
    ("measure", "in_the_paper"),
    [
        (problem_length, 48.47),
        (answer_length, 8.87),
        (lambda problem: len(formulas(problem)), 3.46),
        (formula_length, 35.91),
    ],
)
def test_textbook_means_are_near_the_papers_table_1(textbook, measure, in_the_paper):
    assert mean(map(measure, textbook)) == pytest.approx(in_the_paper, rel=0.15)


def test_lengths_have_no_long_tail(problems):
    assert max(map(problem_length, problems)) <= 90
    assert max(map(answer_length, problems)) <= 48


@pytest.mark.parametrize("blemish", BLEMISHES)
def test_formulas_and_answers_are_cleanly_typeset(problems, blemish):
    pattern = re.compile(BLEMISHES[blemish])
    printed = (tex for problem in problems for tex in [*formulas(problem), problem.answer])
    assert [tex for tex in printed if pattern.search(tex)] == []


def test_numeric_fractions_are_in_lowest_terms(problems):
    texts = [problem.text for problem in problems if type_of(problem) != "reduce-fraction"]
    everything = " ".join([*texts, *(problem.answer for problem in problems)])
    fractions = re.findall(r"frac\{(\d+)(?:\\pi|\\sqrt\{\d+\})?\}\{(\d+)\}", everything)
    assert {gcd(int(top), int(bottom)) for top, bottom in fractions} == {1}


def test_answers_keep_to_one_notation(problems):
    assert not any(re.search(r"\$|\\dfrac|\\left", problem.answer) for problem in problems)
