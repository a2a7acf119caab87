import json
from pathlib import Path

import pytest

from nms.tex.segments import Segment, find_formulas, segment

CASE_FILE = Path(__file__).parents[1] / "cases" / "segmentation.jsonl"
CASES = [json.loads(line) for line in CASE_FILE.read_text(encoding="utf-8").splitlines()]
NESTED_ARRAYS = r"\begin{array}{c}\begin{array}{c}a\end{array}\\b\end{array}"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_labelled_texts_give_their_formulas(case):
    assert find_formulas(case["text"]) == case["formulas"]


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("Pens cost $2.50 and pads cost $1,200.", []),
        ("It costs $5 or $x$ euros.", ["x"]),
        ("Pay $5, $k$ times.", ["k"]),
        ("A fee of $4 per hour for $ h $ hours.", ["h"]),
        ("Buy $n$ pens at $3 each and $m$ pads at $4 each.", ["n", "m"]),
        ("Buy $n$ pens at $3/box and $2m$ pads.", ["n", "2m"]),
        ("She has 5$ and he has 6$.", []),
        ("Shares rose from $5 to $7, so $5 < 7$.", ["5 < 7"]),
        ("书每本$8，笔每支$3。", []),
        ("Find $2 xy + 3 $ and $3 ab$.", ["2 xy + 3", "3 ab"]),
        ("若$2x+1 $是$3$的倍数", ["2x+1", "3"]),
        ("$1$$2$", ["1", "2"]),
        ("$$a$$$$b$$", ["a", "b"]),
        ("If $a<b$ and $c>d$", ["a<b", "c>d"]),
        ("If $a&lt;b$<br>then", ["a<b"]),
        ("An unclosed \\( and then $x$.", ["x"]),
        ("\\begin{tabular}{cc}$x$&$y$\\end{tabular}", ["x", "y"]),
        ("Pay $ 5 and $ 7, or $.50 and $.75.", []),
        ("Pay $20 for \\(x^2\\) pens and $30 for pads.", ["x^2"]),
        ("The cost in $ is $x$, the price ($) of $n$ pens.", ["x", "n"]),
        ("$x\\tag{$*$}$", ["x\\tag{$*$}"]),
        ('<img src="a$b.png" alt="$c$"><!-- $d$ --><script>$(1);$(2)</script>$x$', ["x"]),
        ("If $a&amp;lt;b$", ["a<b"]),
        (NESTED_ARRAYS, [NESTED_ARRAYS]),
        ("Empty $ $ and \\(\\).", []),
        ('Find $x$. [asy] label("$A$");', ["x"]),
    ],
)
def test_prices_tags_and_stray_delimiters_are_not_formulas(text, formulas):
    assert find_formulas(text) == formulas


def test_prose_and_formulas_come_in_order_without_markup():
    text = '<p class="q">Let <b>the</b>&nbsp;number $x$ be odd.[asy]dot((0,0));[/asy]</p>'
    assert segment(text) == (Segment("Let the number", False), Segment("x", True), Segment("be odd.", False))


def test_an_inequality_in_prose_is_not_an_html_tag():
    assert [piece.text for piece in segment("If a<b and c>d")] == ["If", "a<b", "and", "c>d"]


def test_many_unclosed_delimiters_stay_prose():
    assert find_formulas("\\( \\begin{align} " * 20_000) == []
