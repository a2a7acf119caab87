"""A problem's text: HTML remnants, stories in their own column, and pictures."""

import html
import json
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.data.files.markup import without_html
from nms.data.files.pictures import needs_picture
from nms.data.problem import Problem


@pytest.fixture
def problem(read):
    return lambda **cells: read(json.dumps(cells), "bank.json", need_answers=False).problems[0]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("<p>Let&nbsp;$x&lt;2$.</p> <P class=a>Find <b>it</b>.<br/></p>", "Let $x<2$.\nFind it."),
        ("<p>x<sup>2</sup> &minus; a<sub>n</sub> &#8805; 0", "x^{2} − a_{n} ≥ 0"),
        ("&lt;p&gt;1 &amp;lt; 2&lt;/p&gt;", "1 < 2"),
        ('<!--StartFragment--><style>p {}</style><span style="a>b">Q</span><o:p></o:p>', "Q"),
        ("<table><tr><td>1</td><td>2</td></tr><tr><td>3</td></tr></table>", "1 2\n3"),
        ('Halve <script type="math/tex">x</script>', "Halve $x$"),
        ('<math><mi>y</mi><annotation encoding="application/x-tex">y</annotation></math>', "$y$"),
        ("\x1b[31mQ\x1b[0m_x000D_\nR", "Q\nR"),
    ],
)
def test_markup_is_removed(problem, written, expected):
    assert problem(text=written).text == expected


@pytest.mark.parametrize(
    "text", ["If a<b and c>d", "$a<b>c$", "the group <a>", "$0<p>q$", r"\begin{matrix}1&notation;\end{matrix}", "R&D;"]
)
def test_mathematics_is_not_taken_for_markup(problem, text):
    assert problem(text=text).text == text


@pytest.mark.parametrize("written", ["step&ramp;", "step&amp;ramp;"])
def test_a_word_that_is_no_entity_keeps_every_letter(written):
    assert without_html(written) == "step&ramp;"


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("xy1<>&;'\"$ ", min_size=1, max_size=20).map(str.strip))
def test_text_put_on_a_web_page_comes_back(text):
    assert without_html(f"<div><p><em>{html.escape(text)}</em></p></div>").strip() == text


@pytest.mark.parametrize(
    ("text", "reason"),
    [("<math><mfrac><mn>1</mn></mfrac></math>", "MathML"), ("<img src=a.png>", "only a picture")],
)
def test_a_text_that_would_be_garbled_is_skipped(refusal, text, reason):
    assert reason in refusal(f"text,answer\n{text},1\n")


@pytest.mark.parametrize(
    "cells",
    [
        {"Body": "Al has 3 pens.", "Question": "How many?"},
        {"Body": "Al has 3 pens.", "Question": "Al has 3 pens. How many?"},
        {"Body": "Al has 3 pens. How many?"},
        {"original_text": "Al has 3 pens. How many?", "segmented_text": "Al has 3 pens . How many ?"},
        {"Question": "Al has number1 pens. How many?", "Numbers": "9.0 3.0"},
    ],
)
def test_word_problem_layouts(problem, cells):
    assert problem(**cells, Equation="x=3") == Problem("1", "Al has 3 pens. How many?", equation="x=3")


@pytest.mark.parametrize(
    "text",
    [
        "Find $x$. [asy]draw(A--B);[/asy]",
        r"\includegraphics{a}",
        "![](img/1.png) Find x.",
        "In the figure, AB = 3.",
        "Use the diagram below.",
        "The graph of $f$ is shown below.",
        "See Fig. 2.",
        "如图，在三角形中",
        "求下图的面积",
    ],
)
def test_a_text_that_holds_or_points_at_a_picture_is_flagged(text):
    assert needs_picture(text)


@pytest.mark.parametrize(
    "text",
    [
        "Round to 3 significant figures.",
        "Where is the graph above the $x$-axis?",
        "Find the area of the figure formed by the lines.",
        "A picture frame is 3 cm wide.",
        r"The sum shown below is even. \[a+b\]",
        "Compute 5![x](2).",
        "函数的图象如何平移",
        "在一幅地图中，比如图书馆",
    ],
)
def test_a_text_that_only_speaks_of_figures_is_not(text):
    assert not needs_picture(text)


def test_an_image_cell_or_tag_flags_a_problem(read):
    embedded = f"T <img src='data:{'A' * 200_000}'>"
    bank = read(f"text,image,answer\nQ,q.png,1\nR,,1\nS,no,1\n{embedded},,1\n")
    flags = {problem.text: problem.needs_picture for problem in bank.problems}
    assert flags == {"Q": True, "R": False, "S": False, "T": True}


@pytest.mark.parametrize("opening", ["<!--", "<math>", "<style>", "<script type='math/tex'>", "<a ", "![a](", "|"])
def test_a_long_run_of_unclosed_markup_is_read_promptly(problem, opening):
    start = time.process_time()
    problem(text=opening * 10_000 + " shown below")
    assert time.process_time() - start < 2
