"""The steps that a search returns, and how they are marked."""

import pickle
from itertools import product

import pyarrow as pa
import pytest

from nms.data.generator import generate
from nms.grading.marking import is_right, mark
from nms.grading.verdicts import grade
from nms.programs import Step, program_lines, program_of
from nms.programs import search as searching
from nms.programs.givens.givens import read_givens
from nms.programs.search import search
from nms.tex.segments import segment

MIXED = r"Twelve pens cost 30 dollars. If $f(x)=x^2-4$ and $1<y<3$, solve $f(y)=0$."


def test_every_step_comes_after_its_arguments():
    steps = list(search(MIXED))
    assert all(argument < index for index, step in enumerate(steps) for argument in step.arguments)
    assert all(step.is_given == (not step.arguments) for step in steps if step.kind != "geometry")


def test_a_given_says_where_it_stands():
    pieces, givens = segment(MIXED), [step for step in search(MIXED) if step.is_given]
    assert [(step.kind, pieces[step.piece].text[step.start : step.end], step.part) for step in givens] == [
        ("quantity", "Twelve", 0),
        ("quantity", "30", 1),
        ("function", "f(x)=x^2-4", 0),
        ("inequality", "1<y<3", 0),
        ("inequality", "1<y<3", 1),
        ("equation", "f(y)=0", 0),
    ]


def test_a_labelled_curve_keeps_its_name_and_condition():
    (given,) = read_givens("$C: y^2=2px (p>0)$")
    assert (given.value.name, given.value.tex(), given.value.conditions[0].tex()) == ("C", "y^{2}=2px", "0<p")


def test_a_program_reads_line_by_line():
    steps = list(search("Add the roots of $x^2-5x+6=0$."))
    last = next(index for index, step in enumerate(steps) if step.operation == "total")
    assert program_lines(steps, last) == ["solve x^2-5x+6=0 for x: 2, 3", "add 2, 3: 5"]
    assert steps[program_of(steps, last)[0]].is_given


def test_programs_with_the_same_value_all_stay():
    steps = list(search("$x^2-5x+6=0$"))
    assert {"total", "sum_of_roots"} <= {step.operation for step in steps if step.answer == "5"}


def test_wording_changes_no_candidate():
    def candidates(text):
        return [(step.operation, step.answer) for step in search(text) if step.answer]

    assert candidates("Find the greatest root of $x^2=x+2$.") == candidates("求方程$x^2=x+2$的最小根。")


def test_steps_survive_pickle_and_arrow():
    steps = list(search(MIXED))
    rows = pa.Table.from_pylist([step._asdict() for step in steps]).to_pylist()
    assert [Step(**row | {"arguments": tuple(row["arguments"])}) for row in rows] == steps
    assert pickle.loads(pickle.dumps(steps)) == steps


def test_the_cap_keeps_the_cheapest_candidates(monkeypatch):
    def candidates():
        return [step for step in search("$x^2-5x+6=0$", searching.all_operations()) if step.answer]

    everything = candidates()
    monkeypatch.setattr(searching, "MAX_CANDIDATES", 3)
    assert candidates() == everything[:3]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("What are the roots of x^2 - 7x + 10 = 0?", "2, 5"),
        ("find the zeros of 2x^2-8", r"\pm2"),
        ("解方程x²-x-6=0", "-2, 3"),
        ("If f(x) = 2x^2 + 1, what is f(3)?", "19"),
        ("已知f(x)=3x-2，求f(4)的值", "10"),
        ("Simplify 18/24", "3/4"),
        ("Reduce the fraction 150/12 to lowest terms.", "25/2"),
        ("把分数12/16约分", "3/4"),
        ("simplify (x^2-1)/(x-1)", "x+1"),
        ("Solve x + y = 10 and x - y = 2", "x=6, y=4"),
        ("解方程组：2x+y=7，x-y=2", "(3,1)"),
    ],
)
def test_a_newcomers_typing_has_its_answer_among_the_candidates(text, answer):
    assert any(mark(list(search(text)), answer))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("write 45/60 in lowest terms", [r"divide the top and bottom of 45/60 by 15: \frac{3}{4}"]),
        ("24分之18约分", [r"divide the top and bottom of 18/24 by 6: \frac{3}{4}"]),
        ("reduce 24/6", ["divide the top and bottom of 24/6 by 6: 4"]),
        ("(x^2-1)/(x-1)", [r"factor the fraction as \frac{(x-1)(x+1)}{x-1} and cancel x-1: x+1"]),
        ("f(x)=5x+1, f(-2)", [r"apply f(x)=5x+1 to f(-2): 5 \cdot (-2) + 1", r"evaluate 5 \cdot (-2) + 1: -9"]),
        ("m+n=5 and m-n=1", ["solve m+n=5, m-n=1: m=3, n=2"]),
    ],
)
def test_a_program_shows_its_working(text, lines):
    steps = list(search(text))
    assert lines in [program_lines(steps, last) for last in range(len(steps))]


def test_most_generated_problems_have_their_answer_among_the_candidates():
    assert sum(any(mark(list(search(problem.text)), problem.answer)) for problem in generate(15, 0)) >= 14


@pytest.mark.parametrize("gold", ["5", "5.0", r"\frac{5}{2}", "2.5", "x=3", "3,2", r"6\text{ cm}", r"500\%", "05"])
def test_marking_agrees_with_the_grader(gold):
    steps = list(search("$x^2-5x+6=0$"))
    assert mark(steps, gold) == [bool(step.answer) and grade(gold, step.answer).verdict == "right" for step in steps]


@pytest.mark.parametrize("question", ["Find $x$.", "Round to the nearest ten.", "What percent is it?", "To 1 d.p."])
def test_the_shortcut_for_plain_numbers_changes_no_mark(question):
    numbers = ["0", "3", "-3", "4", "25", "30", "33", "0.25", "0.3", "0.333", "33.3", "1/3", r"\frac{10}{3}", "2500"]
    for gold, answer in product(numbers, repeat=2):
        assert is_right(gold, answer, question) == (grade(gold, answer, question).verdict == "right"), (gold, answer)


@pytest.mark.parametrize("text", ["", "$$", "$=$", r"$\frac{$", "$f(x)=f(x)$, $f(1)$", r"$A=A\cup B$", "x" * 20_000])
def test_damaged_input_gives_no_error(text):
    assert all(isinstance(step, Step) for step in search(text))
