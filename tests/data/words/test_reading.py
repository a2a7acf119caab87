import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms import NMSError
from nms.data.problem import Problem
from nms.data.tasks import TASKS
from nms.data.words import parser
from nms.data.words.cells import quantity_cells
from nms.data.words.number_words import with_digits
from nms.data.words.tokens import read_words

TASK = TASKS["word"]


@pytest.mark.parametrize(
    ("raw", "segmented"),
    [
        ("Ann’s pen costs $4.50, but she doesn't have 25%.", "Ann 's pen costs $ 4.5 , but she does n't have 25 % ."),
        ("书店有图书400本，卖出2/5，还剩多少本？", "书 店 有 图书 400 本 ， 卖出 (2/5) ， 还 剩 多少 本 ？"),
        ("绳子长３米。", "绳子 长 3 米 ．"),
        ("Tom has twenty-five pens.", "TOM has 25 pens ."),
    ],
)
def test_raw_and_segmented_text_read_alike(raw, segmented):
    assert read_words(raw)[1:] == read_words(segmented)[1:]


def test_a_quantity_is_one_token_that_names_its_kind():
    read = read_words("Of 1,200 kg, 3/4 sell at $2.50 with 10% off")
    assert " ".join(read.tokens) == "of <integer> kg , <fraction> sell at $ <decimal> with <percent> off"
    assert (read.quantities, read.places) == (["1200", "3/4", "2.5", "10%"], [1, 4, 8, 10])


def test_chinese_is_cut_into_words():
    assert read_words("学校买来12个书架").tokens == ["学校", "买来", "<integer>", "个", "书架"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Two hundred and six of a thousand", "206 of 1000"),
        ("nineteen thousand forty-one, then sixty", "19041, then 60"),
        ("each one is often a tenth of the weight", "each one is often a tenth of the weight"),
    ],
)
def test_english_numbers_in_words_become_digits(text, expected):
    assert with_digits(text) == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.sampled_from("1/2 ,.(%)书n't") | st.characters(codec="utf-8"), min_size=1, max_size=30))
def test_any_text_becomes_a_row_whose_places_are_its_quantities(text):
    [row] = TASK.parse([Problem("1", text)]).to_pylist()
    assert row["tokens"]
    assert [
        place
        for place, token in enumerate(row["tokens"])
        if len(token) > 1 and token[0] == "<" and token != "<nothing>"
    ] == row["places"]


def test_real_parses_of_both_languages_give_each_quantity_its_cell(parsers):
    def cells(text):
        read = read_words(text)
        [parse] = parser.parse_dependencies([read.words])
        edges = quantity_cells(read.tokens, read.places, parse)
        return [{read.tokens[word] for own, word in edges if own == place} for place in read.places]

    assert cells("Sara picked 6 ripe pears. Tim sold 5 plums.") == [
        {"sara", "picked", "ripe", "pears"},
        {"tim", "sold", "plums"},
    ]
    first, second = cells("学校买了12个书架，老师卖了3张桌子。")
    assert {"书架", "个", "买"} <= first - second
    assert {"桌子", "张"} <= second - first


def test_a_missing_parser_gives_the_command_that_installs_it(parsers, monkeypatch):
    monkeypatch.setitem(parser.PARSERS, "English", "en_core_web_absent")
    with pytest.raises(NMSError, match=r"python -m spacy download en_core_web_absent.*make parsers"):
        parser.load_parser.__wrapped__("English")
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(NMSError, match="pip install spacy"):
        parser.load_parser.__wrapped__("Chinese")


@pytest.mark.parametrize(
    ("gold", "predicted", "right"),
    [
        ("((5)/(8))", "0.625", True),
        ("1((1)/(4))", "1.25", True),
        ("25%", "0.25", True),
        ("4.3333333", "13/3", True),
        ("4.33", "13/3", False),
        ("$1,200", "1200", True),
        ("8 apples", "8", True),
        ("x = 8", "8", True),
        ("0", "", False),
        ("0", "5x", False),
        (r"\sqrt{2}", "2", False),
        ("3 or 4", "3", False),
    ],
)
def test_an_answer_is_right_within_a_ten_thousandth(gold, predicted, right):
    assert TASK.is_exact(gold, predicted) is right


def test_a_problem_without_a_usable_equation_stays_and_is_counted():
    problems = [
        Problem("solved", "5 and 3", None, equation="x=5+3"),
        Problem("broken", "5 and 3", "8", equation="x=5+"),
        Problem("quadratic", "6 and 189", "15", equation="(6+x)*(x-6)=189"),
        Problem("rounded", "10 and 3", "3.3", equation="x=10/3"),
    ]
    assert [TASK.fault_in(problem) for problem in problems] == [None] * 4
    assert TASK.parse(problems)["answer"].to_pylist() == ["8", "8", "15", "3.3"]
    unusable, disagreeing = TASK.check_source(problems, "bank.csv").splitlines()
    assert "2 x no equation" in unusable and "first: broken" in unusable
    assert "1 x the equation does not give the answer" in disagreeing
    assert "no answer" in TASK.fault_in(Problem("1", "5", None, equation="x=5+"))
    assert "not one number" in TASK.fault_in(Problem("1", "5", "yes", equation="x=5"))
