"""Answers from solutions and options, and those that a spreadsheet damaged."""

import json

import pytest

from nms.data.problem import Problem, Skipped


@pytest.fixture
def read_rows(read):
    return lambda *rows, **options: read(json.dumps([{"text": "Q"} | row for row in rows]), "bank.json", **options)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"solution": r"Not \boxed{1} but $\boxed{\frac{1}{2}}$."}, r"\frac{1}{2}"),
        ({"solution": r"\boxed{1}", "answer": "2"}, "2"),
        ({"solution": r"\boxed{1}", "answer": ""}, "1"),
        ({"solution": r"x=\sqrt{2}"}, r"x=\sqrt{2}"),
        ({"answer": "She sells 8*9=<<8*9=72>>72.\n#### 72"}, "72"),
        ({"answer": r"We get $\boxed{3}$."}, "3"),
        ({"answer": r"\boxed{1}, \boxed{2}"}, r"\boxed{1}, \boxed{2}"),
        ({"answer": "no solution"}, "no solution"),
        ({"answer": '="007"'}, "007"),
        ({"answer_expressions": "sqrt(3)/3"}, "sqrt(3)/3"),
        ({"answer": "1", "correct": True}, "1"),
    ],
)
def test_the_final_answer_is_found(read_rows, row, expected):
    assert read_rows(row).problems[0].answer == expected


def test_naming_the_solution_column_asks_for_its_boxes(read_rows):
    bank = read_rows({"Weg": r"\boxed{45^\circ}", "answer": "45"}, columns={"solution": "Weg"})
    assert bank.problems[0].answer == r"45^\circ"


def test_a_solution_without_an_answer_is_skipped_only_if_answers_are_needed(read_rows):
    rows = [{"solution": r"\boxed{1}"}, {"solution": "Add the two."}, {"solution": r"\boxed{}"}]
    assert [skipped.place[-1] for skipped in read_rows(*rows).skipped] == ["2", "3"]
    assert [problem.answer for problem in read_rows(*rows, need_answers=False).problems] == ["1", None, None]


@pytest.mark.parametrize(
    "options",
    [
        {"C": "(3, 4)", "A": "1", "B": "x+2"},
        {"a": "1", "b": "x+2", "c": "(3, 4)", "d": ""},
        {"Option A": "A. 1", "Option B": "B. x+2", "Option C": "C. (3, 4)"},
        {"选项A": "1", "选项B": "x+2", "选项C": "(3, 4)"},
        {"choice_1": "1", "choice_2": "x+2", "choice_3": "(3, 4)"},
        {"options": ["A)1", "B)x+2", "C)(3, 4)"]},
        {"options": {"B": "x+2", "A": "1", "C": "(3, 4)"}},
        {"choices": {"text": ["1", "x+2", "(3, 4)"], "label": ["A", "B", "C"]}},
        {"options": "a ) 1 , b ) x+2 , c ) (3, 4)"},
        {"options": "(A) 1 (B) x+2 (C) (3, 4)"},
        {"options": "1\nx+2\n(3, 4)"},
        {"options": '["1", "x+2", "(3, 4)"]'},
        {"options": "['1', 'x+2', '(3, 4)']"},
    ],
)
def test_options_join_the_text(read_rows, options):
    assert read_rows(options | {"answer": "B"}).problems == [Problem("1", "Q\nA. 1\nB. x+2\nC. (3, 4)", "x+2")]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        *((answer, "12") for answer in ["B", "b", "(B)", "Ｂ", "B.", r"\text{(B)}", "Option B", "B. 12", "12"]),
        ("B, D", "12, AC"),
        ("a", "a"),
        ("AC", "AC"),
    ],
)
def test_an_answer_that_points_at_an_option_becomes_it(read_rows, answer, expected):
    assert read_rows({"A": "2a", "B": "12", "C": "a", "D": "AC", "answer": answer}).problems[0].answer == expected


def test_a_letter_without_its_option_is_skipped_and_open_problems_are_left_alone(read):
    bank = read("text,A,B,C,answer\nQ,1,2,,C\nR,,,,5\n")
    assert bank.problems == [Problem("2", "R", "5")]
    assert bank.skipped == [Skipped("bank.csv, line 2", "the answer is C, but there is no option C")]


def test_parameters_are_no_options(read):
    assert read("text,a,b,c,answer\nQ,1,2,3,6\n").problems == [Problem("1", "Q", "6")]


def test_named_option_columns(read):
    bank = read("text,eins,zwei,answer\nQ,3,4,b\n", columns={"options": ["eins", "zwei"]})
    assert bank.problems == [Problem("1", "Q\nA. 3\nB. 4", "4")]


@pytest.mark.parametrize(("answers", "expected"), [("01", ["10", "20"]), ("13", ["10", "30"])])
def test_numbered_answers_are_resolved_where_their_start_is_certain(read_rows, answers, expected):
    bank = read_rows(*({"choices": [10, 20, 30], "answer": int(answer)} for answer in answers))
    assert [problem.answer for problem in bank.problems] == expected


def test_numbered_answers_with_an_uncertain_start_are_refused(refusal):
    assert "from 0 or from 1" in refusal("text,A,B,C,answer\nQ,10,20,30,1\n")


DATES = ["2-Jan", "Jan-50", "02. Mrz", "2-Jan-24", "1月2日", "2024年1月2日", "2024-01-02 00:00:00", "1/2/2024"]


@pytest.mark.parametrize("answer", [*DATES, "2024/1/2", "02.01.2024", "3:04", "03:04:00"])
def test_an_answer_turned_into_a_date_is_refused_with_every_row(refusal, answer):
    message = refusal(f"text,answer\nQ,1\nMay eats a pie a day,{answer}\nS,3-Apr\n")
    assert message.startswith(f"bank.csv, line 3: {answer} is a date")
    assert message.endswith("bank.csv, line 4: 3-Apr")


def test_a_rare_date_costs_only_its_record(read_rows):
    bank = read_rows({"text": "Q", "answer": "2-Jan"}, *({"text": f"Q{n}", "answer": "1"} for n in range(100)))
    assert len(bank.problems) == 100
    assert [each.reason[:15] for each in bank.skipped] == ["2-Jan is a date"]


def test_an_option_turned_into_a_date_is_refused(refusal):
    assert "line 2: 1月2日 is a date" in refusal("text,A,B,answer\nQ,1月2日,2,B\n")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("What is the date a week later?", "2-Jan"),
        ("他是几月几日到的？", "1月2日"),
        ("The train leaves at 2:40. When does it arrive?", "3:04"),
        *(("Q", answer) for answer in ["1/2", "3-4", "3:4", "12:25", "1:2:3", "10-2-3", r"\text{2-Jan}"]),
    ],
)
def test_true_dates_and_lookalikes_are_kept(read_rows, text, answer):
    assert read_rows({"text": text, "answer": answer}).problems[0].answer == answer


@pytest.mark.parametrize(
    ("text", "solution", "expected"),
    [
        ("Q", r"The roots are \(\boxed{-1}\), \(\boxed{2}\), and \(\boxed{3}\).", "-1, 2, 3"),
        ("Q", r"\[x_1=\boxed{2} \quad\text{or}\quad x_2=\boxed{9}\]", "2, 9"),
        ("Q", r"所以$x=\boxed{2}$或$x=\boxed{9}$。", "2, 9"),
        ("Q", r"One root is $\boxed{2}$. The other is $\boxed{9}$.", "2, 9"),
        ("Q", r"The least is $\boxed{1}$ and the greatest is $\boxed{5}$.", "1, 5"),
        ("Q", r"(a) It is $\boxed{4}$. (b) It is $\boxed{1}$.", "4; 1"),
        ("Find $x$ and $y$.", r"So $\boxed{y=5}$. Then $\boxed{x=3}$.", "x=3, y=5"),
        ("If $x+y=8$ and $y=5$, find $x$.", r"$y=\boxed{5}$, and so $x=\boxed{3}$.", "3"),
        ("Solve $2x=6$.", r"First $t=\boxed{5}$. Then $x=\boxed{3}$.", "3"),
        ("Q", r"The radius is $\boxed{2}$, and so the area is $\boxed{4\pi}$.", r"4\pi"),
        ("Find all values of $k$.", r"This gives $\boxed{4}$. Otherwise we get $\boxed{-4}$.", "4, -4"),
        ("Give only one focus.", r"$\boxed{(0,1)}$ or $\boxed{(0,7)}$", "(0,7)"),
        ("Q", r"We get $\boxed{2}$. Wait, it is $\boxed{3}$.", "3"),
        ("Q", r"$\boxed{\frac12}$ or $\boxed{0.5}$", "0.5"),
        ("Q", r"It is $\boxed{7}$. Checking gives $\boxed{7}$.", "7"),
        ("Q", r"So $\boxed{2}$ or $\boxed{9}$. The answer is $\boxed{11}$.", "11"),
    ],
)
def test_the_boxes_that_are_one_answer_are_kept_together(read_rows, text, solution, expected):
    assert read_rows({"text": text, "solution": solution}).problems[0].answer == expected
