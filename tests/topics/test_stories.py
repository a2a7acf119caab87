"""The problems here are model-written."""

from collections import defaultdict
from fractions import Fraction
from itertools import islice
from unittest.mock import Mock

import pytest

from nms.grading.marking import is_right
from nms.planner.arithmetic import Oddities, is_story, oddities_of, size_of
from nms.planner.beam import Plan
from nms.planner.judging import Trial, candidates_of
from nms.planner.rewording import fingerprint, own_places, rewordings_of
from nms.programs.program import parse_program, write_program
from nms.programs.registry import all_operations
from nms.programs.running import Run
from nms.programs.search import find_programs
from nms.reading.equations.solving import solve_equation
from nms.reading.question import read_question
from nms.topics.phrasing.draw import Draw
from nms.topics.stories.wording.scenes import scenes_in
from nms.topics.stories.wording.telling import Story, generate_stories, stories_of
from nms.topics.stories.wording.variants import VARIANTS, variant_of


def programs_of(text, equation, key):
    found = find_programs(read_question(text), text, key, f"equation: {equation}")
    return [write_program(each.result.program) for each in found if each.is_true]


def told(program, text):
    all_operations()
    return Run(read_question(text)).result(parse_program(program), is_worked=True)


@pytest.mark.parametrize(
    ("text", "equation", "key", "program"),
    [
        ("Ada has 9 pens and 4 hats, and buys 5 pens. How many pens?", "x=5+9", "14", "add(#0, #2)"),
        ("She lost 6 and has 11 left. How many had she?", "x-6=11", "17", "add(#0, #1)"),
        ("Half of 18 eggs broke. How many broke?", "x=18/2", "9", "multiply(#0, #1)"),
        ("What is 35% of 80 kg?", "x=0.01*35*80", "28", "multiply(#0, #1)"),
        ("A $60 coat is 15% off. Its price?", "x=60*0.85", "51", "multiply(#0, subtract(1, #1))"),
        ("原价240元，打八五折，现价多少元？", "x=240*85%", "204", "multiply(#0, #1)"),
        ("去年收300吨，今年增产二成，增产多少吨？", "x=300*20%", "60", "multiply(#0, #1)"),
        ("He reads 9 pages a day. How many in a week?", "x=9*7", "63", "multiply(#0, days_per_week)"),
        ("A van takes 8. How many vans for 43 people?", "x=43/8", "6", "round_up(divide(#1, #0))"),
        ("40人中有14人戴眼镜，占百分之几？", "x=14/40", "35%", "divide(#1, #0)"),
        (
            "A number and 3 times it add up to 48.",
            "x+3*x=48",
            "12",
            "amounts(equal(add(multiply(#0, unknown), unknown), #1))",
        ),
    ],
)
def test_an_equation_becomes_a_program_over_the_text(text, equation, key, program):
    assert programs_of(text, equation, key)[0] == program


def test_the_key_tells_which_unknown_is_asked_for():
    text, equation = "Their sum is 31 and their difference 7. Find the smaller.", "x+y=31; x-y=7"
    assert programs_of(text, equation, "12")[0].startswith("find(other_unknown, ")
    assert programs_of(text, equation, "19, 12")[0].startswith("amounts(")


@pytest.mark.parametrize("equation", ["x=9+6", "x=", "x+y+z=9", "9+5=14=x", "x=9/0"])
def test_an_equation_that_does_not_give_the_key_gives_no_program(equation):
    assert programs_of("Ada has 9 pens and buys 5. How many has she?", equation, "14") == []


@pytest.mark.parametrize(
    ("program", "text", "steps", "answer"),
    [
        (
            "subtract(#2, multiply(#0, #1))",
            "Lena buys 3 notebooks for $2.50 each, and pays with $10. How much change does she get?",
            ["3 notebooks × $2.50 = $7.50", "$10 - $7.50 = $2.50"],
            "2.5 dollars",
        ),
        (
            "divide(#1, #0)",
            "A train goes at 80 miles per hour. How long does it take for 200 miles?",
            ["200 miles ÷ 80 miles per hour = 2.5 hours"],
            "2.5 hours",
        ),
        (
            "round_up(divide(#1, #0))",
            "Each van holds 8 people. How many vans do 44 people need?",
            ["44 people ÷ 8 people per van = 5.5 vans", "a part needs a whole one, so round up: 6 vans"],
            "6 vans",
        ),
        (
            "multiply(#0, subtract(1, #1))",
            "一条路长600米，修了35%，还剩多少米？",
            ["1 - 35% = 65%", "600米 × 65% = 390米"],
            "390 米",
        ),
    ],
)
def test_steps_name_their_quantities_in_the_storys_words(program, text, steps, answer):
    result = told(program, text)
    assert (list(result.steps), f"{result.answer} {result.unit}", result.flaws) == (steps, answer, ())


@pytest.mark.parametrize(
    ("program", "text", "flaw"),
    [
        ("subtract(#1, #0)", "Tom had 9 apples and ate 4 apples. How many apples are left?", "negative"),
        ("divide(#0, #1)", "There are 43 pupils, and a bus takes 8 pupils. How many buses are needed?", "no whole"),
        ("add(#0, #1)", "A film lasts 2 hours and a break 15 minutes. How long is that?", "hours and minutes"),
        ("multiply(#0, #1)", "Flour costs $2 per kilogram. What do 20 pounds cost?", "between kilograms and pounds"),
        ("multiply(#0, #1)", "A shop sells 30 hats per day. How many does it sell in 2 months?", "per day"),
        ("multiply(#0, #1)", "A square has sides of 2 metres and 50 centimetres. How many metres is that?", "between"),
        (
            "amounts(equal(multiply(unknown, #1), #0))",
            "一块长方形布的面积是6m^2，宽是50cm，长是多少cm？",
            "between centimetres and metres",
        ),
        ("multiply(#0, #1)", "一块橡皮6角，买4块要多少元？", "between jiao and dollars"),
        ("multiply(#0, #1)", "梨每千克5元，买3斤要多少元？", "between kilograms and jin"),
        ("multiply(#0, #1)", "果园有2公顷，每平方米收3千克，共收多少千克？", "between metres and 公顷"),
        ("multiply(multiply(#0, #1), #2)", "鱼缸长60厘米，宽30厘米，高20厘米，能装多少升？", "and decimetres"),
        ("multiply(#0, days_per_week)", "A trip takes 21 days. How many weeks does it take?", "wrong way round"),
        (
            "multiply(#0, divide(minutes_per_hour, #1))",
            "A car goes 60 miles per hour for 20 minutes. How far does it go?",
            "wrong way round",
        ),
        ("multiply(#0, #1)", "小丁每天做3页题，每页8道，一个星期做多少道？", "days of the week"),
        ("multiply(#0, #1)", "一台机器4万元，降价5%，降了多少元？", "between dollars and 万元"),
        (
            "area_of(with_side(with_side(a_rectangle, #0), #1))",
            "A rectangle is 3 feet long and 8 inches wide. Find its area.",
            "between inches and feet",
        ),
        ("multiply(multiply(#0, #1), #2)", "What interest does $900 earn at 4% in 10 months?", "months for years"),
        ("multiply(multiply(#0, #1), #2)", "存入900元，存期3年，月利率是0.2%，利息是多少元？", "years for months"),
    ],
)
def test_units_signs_and_wholeness_speak_against_a_program(program, text, flaw):
    [found] = told(program, text).flaws
    assert flaw in found


@pytest.mark.parametrize(
    ("program", "text"),
    [
        ("multiply(#0, divide(#1, centimetres_per_metre))", "一个长方形长2米，宽50厘米，它的面积是多少平方米？"),
        ("multiply(multiply(#0, #1), days_per_week)", "Mia reads 20 pages a day. How many does she read in 3 weeks?"),
        ("multiply(#0, #1)", "Bo runs 3 miles a day on 5 days. How many miles does he run in a week?"),
        ("multiply(multiply(#0, #1), #2)", "鱼缸长6分米，宽3分米，高2分米，能装多少升？"),
        ("add(#0, divide(#1, 10))", "一支笔3元5角，合多少元？"),
        ("multiply(#2, divide(#1, #0))", "100千克花生榨油40千克，5吨花生榨油多少吨？"),
        ("multiply(#1, #2)", "On a map, 1 inch stands for 20 miles. How far apart are towns at 3 inches?"),
        (
            "multiply(multiply(#0, #1), #2)",
            "A loan of $600 costs 2% interest per month. What does it cost in 5 months?",
        ),
    ],
)
def test_units_that_are_converted_or_cancel_are_no_flaw(program, text):
    result = told(program, text)
    assert (bool(result.answer), result.flaws) == (True, ())


@pytest.mark.parametrize(
    ("program", "text", "answer"),
    [
        ("simple_interest(#0, #1, #2)", "Find the simple interest on $5000 at 6% for 9 months.", "225"),
        ("simple_interest(#0, #1, #2)", "Find the simple interest on $600 at 2% a month for 5 months.", "60"),
        ("simple_interest(#0, #1, #2)", "Find the simple interest on $600 at 2% a month for 5 years.", ""),
        ("simple_interest(#0, #1, #2)", "Find the simple interest on $800 at 5% for 90 days.", ""),
        ("interest_factor(#0, #1, #2)", "A loan earned $90 at 6% in 9 months. Find the principal.", "2000"),
        ("interest_factor(#0, #1, #2)", "To earn $90 at 6%, how many months must $2000 be lent?", ""),
        ("compounded_yearly(#0, #1, #2)", "What is $2000 at 10% compounded annually after 24 months?", "2420"),
        ("compounded_monthly(#0, #1, #2)", "What is $100 at 1% per month, compounded monthly, after 2 years?", ""),
    ],
)
def test_a_term_is_counted_in_the_periods_of_its_rate(program, text, answer):
    assert told(program, text).answer == answer


@pytest.mark.parametrize(
    ("program", "text", "answer"),
    [
        ("at_distance(#0, #1)", "数轴上与2相距3个单位的点表示什么数？", "-1, 5"),
        ("at_distance(#0, #1)", "数轴上在2的左边且相距3个单位的点表示什么数？", ""),
        ("gap_between(#0, 0)", "数轴上表示-6的点到原点的距离是几个单位？", "6"),
        ("gap_between(#0, 1)", "数轴上表示-6的点到原点的距离是几个单位？", ""),
        ("negative(non_integers(#3))", "在$-2.5$，$-7$，$4$中，负分数是哪个？", r"-\frac{5}{2}"),
        ("negative(#3)", "在$-2.5$，$-7$，$4$中，负分数是哪个？", ""),
    ],
)
def test_a_program_may_not_pass_over_a_side_the_origin_or_a_kind_of_number(program, text, answer):
    assert told(program, text).answer == answer


@pytest.mark.parametrize(
    ("program", "text", "answer"),
    [
        ("add(#0, #1)", "A film lasts 2 hours and a break 15 minutes. How many minutes is that?", "135"),
        ("multiply(#0, #1)", "A car goes 60 miles per hour for 20 minutes. How many miles does it go?", "20"),
        ("multiply(#0, #1)", "A bag holds 500 grams. How many kilograms are 3 times that?", "1.5"),
        ("multiply(#0, #1)", "A car goes 60 mph for 20 minutes. How many miles does it go?", "20"),
        ("multiply(#0, #1)", "A runner goes 4 m/s for 2 minutes. How many meters does he go?", "480"),
        ("multiply(#0, #1)", "汽车的速度是90千米/时，20分钟行多少千米？", "30"),
        ("multiply(#0, #1)", "汽车时速90千米，20分行多少千米？", "30"),
        ("multiply(#0, #1)", "小丁每分走50米，2时走多少米？", "6000"),
        ("multiply(#0, #0)", "Find the area in square feet of a square of side 6 inches.", "0.25"),
        ("multiply(#0, #1)", "A lease costs $1200 per year. What do 3 months cost?", "300"),
        ("divide(#0, #1)", "A rod of 2 metres is cut into 5 millimetres each. How many pieces are there?", "400"),
        ("add(#0, #1)", "小王上午读书40分钟，下午读书80分钟，一共读了多少小时？", "2"),
        ("multiply(#0, #1)", "一个长方形长2米，宽50厘米，它的面积是多少平方米？", "1"),
        ("multiply(#0, #1)", "一块布长8分米，宽5分米，它的面积是多少平方厘米？", "4000"),
        ("divide(#0, #1)", "一辆车行驶18千米用了15分钟，每小时行多少千米？", "72"),
        (
            "area_of(with_side(with_side(a_rectangle, #0), #1))",
            "A rectangle is 3 feet long and 8 inches wide. Find its area in square inches.",
            "288",
        ),
    ],
)
def test_the_conversions_that_a_plan_leaves_out_are_put_in(program, text, answer):
    result = told(program, text)
    assert (result.answer, result.flaws, result.plan) == (answer, (), parse_program(program))


def test_a_conversion_is_a_step_in_the_storys_words():
    assert told("multiply(#0, #1)", "一辆车每小时行90千米，20分钟行多少千米？").steps == (
        "90千米/小时 ÷ 60分钟/小时 = 1.5千米/分钟",
        "1.5千米/分钟 × 20分钟 = 30千米",
    )


@pytest.mark.parametrize("rate", ["grams_per_kilogram", "1000"])
def test_a_converted_result_is_in_the_unit_that_is_asked_for(rate):
    result = told(f"divide(add(#0, #1), {rate})", "Ann buys 700 grams and Bo 800 grams. How many kilograms is that?")
    assert (result.answer, result.unit, result.flaws) == ("1.5", "kilograms", ())


def test_a_temperature_may_be_negative():
    assert told("subtract(#0, #1)", "The temperature is 3 degrees and falls by 8 degrees. What is it now?").flaws == ()


def test_one_of_two_unknowns_is_found_by_solving_for_both():
    facts = "both(equal(add(unknown, other_unknown), #1), equal(other_unknown, multiply(#0, unknown)))"
    result = told(
        f"find(unknown, {facts})", "Tom has 3 times as many cards as Ann. They have 36 cards. Ann has how many?"
    )
    assert result.steps[0].startswith("let X and Y be the amounts: X+Y=36")
    assert result.steps[-2:] == ("the solution: X=9, Y=27", "this one is asked for: X=9")


def test_a_root_that_the_story_forbids_is_shown_and_rejected():
    program = "amounts(equal(multiply(unknown, add(unknown, #0)), #1))"
    result = told(program, "A rug is 3 feet longer than wide, and covers 40 square feet. How many feet wide is it?")
    assert (result.answer, result.unit, result.status) == ("5", "feet", "checked")
    assert result.steps[0] == "let X be what is asked: X(X+3)=40"
    assert "X=-8" in result.steps[-2]


@pytest.mark.parametrize("scene", scenes_in("english.txt") + scenes_in("chinese.txt"), ids=lambda scene: scene.name)
def test_a_scene_tells_stories_whose_equations_give_their_answers(scene):
    stories = list(islice(stories_of(scene, Draw(scene.name)), 4))
    assert len(stories) == 4
    for text, equation, answer in stories:
        assert not set(text) & set("{}<>[]|#")
        assert programs_of(text, equation, answer), text


def test_stories_are_the_same_every_time_and_in_the_languages_asked_for():
    assert generate_stories(30) == generate_stories(60)[:30]
    assert [{each.text.isascii() for each in generate_stories(20, share)} for share in (0, 1)] == [{True}, {False}]


STORIES = [
    Story("Tom has 14 shells. Ann has 23 shells. How many shells do they have together?", "x=14+23", "37"),
    Story("大米有48千克，面粉有16千克，大米是面粉的几倍？", "x=48/16", "3"),
]


@pytest.mark.parametrize("kind", VARIANTS)
@pytest.mark.parametrize("story", STORIES)
def test_a_variant_is_another_text_whose_equation_gives_its_answer(story, kind):
    text, equation, answer = variant_of(story, [kind])
    assert text != story.text
    assert (answer != story.answer) == (kind == "question")
    assert solve_equation(equation) == Fraction(answer)
    assert programs_of(text, equation, answer)


def test_the_same_arithmetic_has_one_fingerprint_under_rewording():
    question = read_question(STORIES[0].text)
    reordered = rewordings_of(question)[0]
    assert [given.tex for given in reordered.question.givens] == ["23", "14"]
    quotient = fingerprint(parse_program("divide(#1, #0)"), own_places(question))
    assert fingerprint(parse_program("divide(#0, #1)"), reordered.places) == quotient
    assert fingerprint(parse_program("divide(#1, #0)"), reordered.places) != quotient


@pytest.mark.parametrize(
    ("program", "answer", "expected"),
    [
        ("divide(subtract(#0, #1), #2)", "6", {}),
        ("add(subtract(#1, #0), #0)", "5", {"negative_steps": 1, "repeats": 1, "is_stated": True}),
        ("divide(#0, #2)", r"\frac{23}{3}", {"uneven_steps": 1, "is_endless": True}),
    ],
)
def test_working_that_does_not_come_out_even_is_noted(program, answer, expected):
    question = read_question("Ada has 23 pens, loses 5 and shares the rest among 3 friends. How many does each get?")
    assert oddities_of(parse_program(program), answer, question) == Oddities(**expected)


def test_a_number_has_its_size_however_it_is_written():
    question = read_question(r"It took 1,200 cups, 15% of them, 3/4 hour, half a day and $2\frac{1}{2}$ miles.")
    assert [float(size_of(given)) for given in question.givens] == [1200, 0.15, 0.75, 0.5, 2.5]
    assert is_story(question) and not is_story(read_question("Solve $2x=6$ in 5 steps."))


def test_a_key_that_a_spreadsheet_rounded_is_the_exact_value():
    assert is_right("0.666666666666667", r"\frac{2}{3}")
    assert not is_right("0.666667", "0.67")


def test_prices_with_a_space_after_the_sign_are_no_formula():
    question = read_question("A cap costs $ 9.05 , a ball $ 4.95 . What is the total ?")
    assert [given.tex for given in question.givens] == ["9.05", "4.95"]


def test_an_operation_that_is_about_signs_is_no_story():
    result = told("opposite_way(#2)", "如果收入40元表示为+40元，那么支出25元表示为__。")
    assert (result.answer, result.flaws) == ("-25", ())


def test_a_flawed_program_lends_no_probability_to_a_sound_one_with_its_value():
    text = "A trip takes 21 days. How many weeks does it take?"
    plans = {"multiply(#0, days_per_week)": 0.7, "multiply(#0, 7)": 0.01}
    question, results = read_question(text), [told(program, text) for program in plans]
    ranked = [Plan(parse_program(program), probability) for program, probability in plans.items()]
    lexicon = Mock(unheeded=lambda *_: (1.0, ""), new_words=lambda *_: [])
    trial = Trial(question, {}, set(), ranked, results, None, [0.0], defaultdict(float))
    assert [each.probability for each in candidates_of(trial, lexicon)] == [0.01]
