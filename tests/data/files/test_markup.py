"""Mathematics in HTML and MathML is converted, or its record is skipped."""

import html
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from latex2mathml.converter import convert

import nms
from nms.data.files.markup import without_html
from nms.data.files.table import Unusable

SQUARE = "<math><msup><mi>x</mi><mn>2</mn></msup></math>"
WIRIS = SQUARE.translate(str.maketrans("<>", "«»"))


def tree(text):
    graph = nms.formula_graph(text)
    return graph.nodes, graph.edges


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('a<span style="color:red; VERTICAL-ALIGN: sub">n</span>', "a_{n}"),
        ('2<span style="vertical-align:4px">5</span>', "2^{5}"),
        ('2<span style="top:-.5em;position:relative">5</span>', "2^{5}"),
        ('2<span style="font-size:70%;vertical-align:top">5</span>', "2^{5}"),
        ('<style>.c1{vertical-align:super}</style>2<span class="c1">5</span>', "2^{5}"),
        ('2<span style="vertical-align:super"><sup>5</sup></span>', "2^{5}"),
        ('2<sup><span style="vertical-align:super">5</span></sup>', "2^{5}"),
        ('2<span style="vertical-align:baseline">5</span>', "25"),
        ('<td style="vertical-align:top;font-size:80%">5</td>', "5"),
        ("2<sup>1</sup><sup><b>0</b> </sup>+ x<sup></sup>", "2^{10} + x"),
        ("2<sup>3<sup>2</sup></sup>", "2^{3^{2}}"),
        ("2<sup>1</sup>&frasl;<sub>3</sub>", "2 1/3"),
        ("<sup>1</sup>/<sub>2</sub>x", r"\frac{1}{2}x"),
        ("3 ÷ <sup>1</sup>⁄<sub>2</sub>", r"3 ÷ \frac{1}{2}"),
        ("<sup>x+1</sup>⁄<sub>2</sub>", r"\frac{x+1}{2}"),
        ('<span class="frac"><span class="num">1</span><span class="den">2</span></span>', "1/2"),
        ("the 2<sup>nd</sup> and n<sup>th</sup> of e<sup>st</sup>", "the 2nd and nth of e^{st}"),
        ("45<sup>o</sup>", "45°"),
        ('0.<span style="text-decoration:overline">3</span>', r"0.\overline{3}"),
        (f'<b class="MathJax">{SQUARE}</b> or <script type="math/tex">y</script>', "$x^{2}$ or $y$"),
        ("[LaTeX]x<2[/LaTeX]", "$x<2$"),
        ('<script type="math/tex; mode=display">a<b & c</script>', "$a<b & c$"),
        ('<script type="math/asciimath">(x+1)/2 <= sqrt(x^10)</script>', r"$\frac{x+1}{2} \le  \sqrt{x^{10}}$"),
        ('<script type="math/asciimath">1/2x</script>', r"$\frac{1}{2}x$"),
    ],
)
def test_what_a_browser_shows_is_kept(written, expected):
    assert without_html(written).strip() == expected


@pytest.mark.parametrize(
    "written",
    [
        SQUARE,
        WIRIS,
        html.escape(SQUARE),
        WIRIS.replace("«", "&laquo;").replace("»", "&raquo;"),
        re.sub("<(/?)", r"<\1mml:", SQUARE),
        "<math>x^2</math>",
        f'<script type="math/mml">{SQUARE}</script>',
        f'<span class="katex"><span class="katex-mathml">{SQUARE}</span><span class="katex-html">x2</span></span>',
        '<span class="ql-formula" data-value="x^2">\ufeff<span class="katex">x2</span></span>',
        '<span class="MathJax_Preview">x2</span><span class="MathJax">x2</span><script type="math/tex">x^2</script>',
        f"<mjx-container><mjx-c/><mjx-assistive-mml>{SQUARE}</mjx-assistive-mml></mjx-container>",
        f'<span class="mwe-math-element">{SQUARE}<img src="/math/render/a" alt="{{\\displaystyle x^2}}"></span>',
        r'<img class="mwe-math-fallback-image-inline" alt="{\displaystyle x^{2}}">',
        r'<img src="https://latex.codecogs.com/png.latex?\dpi{110}&space;x%5E2">',
        '<img src="/latex.php?latex=x%5E2&amp;bg=fff">',
        '<img src="/equation_images/x%255E2?scale=1">',
        '<a href="/d"><img class="texrender" title="x^2" src="/filter/tex/pix.php/a.gif" /></a>',
        '<img src="a.png" alt="$x^2$">',
        f'<img class="Wirisformula" data-mathml="{SQUARE}" alt="x squared">',
        f'<span style="position:relative;top:3pt">{SQUARE}</span>',
    ],
)
def test_a_formula_is_read_once_from_whatever_carries_it(written):
    assert without_html(f"<p>Find {written}.</p>").strip() in ("Find $x^2$.", "Find $x^{2}$.")


@pytest.mark.parametrize(
    "tex",
    [
        r"\frac{x+1}{2}-\sqrt[3]{y}\cdot\sqrt{2}",
        r"(x+1)^{2}\le 2.5\pi r",
        r"\sin x+\log_{2}8",
        r"\{1,2\}\cup[3,\infty)",
        r"|x-1|\ne 5\%",
        r"x_{1}^{2}\div\theta",
        r"\angle A=30^{\circ}",
        r"\sum_{i=1}^{n}i",
        r"\lim_{x\to0}\frac{1}{x}",
        r"\int_{0}^{1}x\,dx",
        r"\vec{a}+\overline{AB}",
        r"f'(x)<3",
        r"x\in\mathbb{R}",
        r"\begin{pmatrix}1&2\\3&4\end{pmatrix}",
        r"\begin{cases}x=1\\y=2\end{cases}",
        r"\binom{5}{2}",
        r"5\text{ red pens}",
    ],
)
def test_mathml_gives_the_graph_of_the_tex_that_it_was_made_from(tex):
    assert tree(without_html(convert(tex))) == tree(f"${tex}$")


formulas = st.recursive(
    st.sampled_from(["x", "y", "12", "2.5", r"\pi "]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{}+{}", "{}-({})", r"\frac{{{}}}{{{}}}", "({})^{{{}}}", r"\sqrt{{{}}}"]),
        inner,
        inner,
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, database=None)
@given(formulas)
def test_any_formula_comes_back_from_mathml(tex):
    assert tree(without_html(convert(tex))) == tree(f"${tex}$")


@pytest.mark.parametrize(
    ("inner", "answer"),
    [
        ("<mn>1</mn><mo>.</mo><mn>5</mn>", "3/2"),
        ("<mn>3</mn><mo>²</mo>", "9"),
        ("<mo>√</mo><mn>9</mn>", "3"),
        ("<mtext>x + 1</mtext>", "1+x"),
        ("<mn>1,5</mn>", "3/2"),
        ("<mn>9%</mn>", "0.09"),
        ("<mtext>$40</mtext>", "40"),
        ("<mroot><mn>9</mn><mrow/></mroot>", "3"),
        (
            "<mo>|</mo><mtable><mtr><mtd><mn>1</mn></mtd><mtd/><mtd><mn>2</mn></mtd></mtr>"
            "<mtr><mtd><mn>3</mn></mtd><mtd/><mtd><mn>4</mn></mtd></mtr></mtable><mo>|</mo>",
            r"\begin{vmatrix}1&2\\3&4\end{vmatrix}",
        ),
        ("<mn>2</mn><mfrac bevelled='true'><mn>1</mn><mn>2</mn></mfrac>", "2.5"),
        ("<mn>2</mn><mo>&InvisibleTimes;</mo><mn>3</mn>", "6"),
        ("<mn>0.</mn><mover><mn>3</mn><mo>&#175;</mo></mover>", "1/3"),
        ("<mn>0.</mn><menclose notation='top'><mn>3</mn></menclose>", "1/3"),
        ("<mfenced open='{' close='}'><mn>1</mn><mn>2</mn></mfenced>", "2, 1"),
        ("<mfenced open='[' close=')'><mn>1</mn><mn>2</mn></mfenced>", r"1\le x<2"),
        ("<mn>45</mn><mo>&deg;</mo>", r"\frac\pi4"),
        ("<msup><mfrac><mn>1</mn><mn>2</mn></mfrac><mn>2</mn></msup>", "0.25"),
        ("<mi>sin</mi><mo>&af;</mo><mi>&pi;</mi>", "0"),
        ("<mi>x</mi><mo>&lt;</mo><mo>&#8722;</mo><mn>3</mn>", r"(-\infty,-3)"),
    ],
)
def test_an_answer_in_mathml_keeps_its_value(inner, answer):
    assert nms.equivalent(without_html(f"<math>{inner}</math>"), answer)


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("<math><apply><power/><ci>x</ci><cn>2</cn></apply></math>", "MathML"),
        ("<math><menclose notation='longdiv'><mn>8</mn></menclose></math>", "MathML"),
        ("<math><mrow>1<mn>2</mn></mrow></math>", "MathML"),
        (SQUARE[:-10], "cut off"),
        ("<!--[if gte msEquation 12]><m:oMath><m:r>x</m:r></m:oMath><![endif]-->", "Office"),
        ('<img class="Wirisformula" alt="5 x equals 40" src="a.png">', "equation image"),
        ('<img class="equation_image" src="/equation_images/e1">', "equation image"),
        ('<span class="katex"><span class="katex-html">x2</span></span>', "typeset"),
        ('<script type="math/asciimath">sum_(i=1)^oo i</script>', "AsciiMath"),
        ("<del>4</del> 5", "struck out"),
        ('<span style="text-decoration: line-through">4</span>', "struck out"),
    ],
)
@pytest.mark.parametrize("column", ["text", "answer", "B"])
def test_mathematics_that_cannot_be_converted_skips_its_record(read, column, written, reason):
    sound = {"text": "Q", "A": "1", "B": "2", "answer": "A"}
    bank = read(json.dumps([sound, sound | {column: f"x = {written}"}]), "bank.json")
    assert (len(bank.problems), reason in bank.skipped[0].reason) == (1, True)


def test_options_hold_formulas_and_a_drawing_stays_a_picture(read):
    drawing = '<img src="/math/7.png" alt="A triangle with the side x^2">'
    record = {"text": f"Which? {drawing}", "options": [SQUARE, "2<sup>x</sup>"], "answer": "A"}
    bank = read(json.dumps([record, {"text": "Q", "answer": f"x={drawing}"}]), "bank.json")
    [problem] = bank.problems
    assert (problem.text, problem.answer, problem.needs_picture) == ("Which?\nA. $x^{2}$\nB. 2^{x}", "$x^{2}$", True)
    assert "picture" in bank.skipped[0].reason


PIECES = [
    "<sup>",
    "</sup>",
    "<sub>",
    "</sub>",
    "⁄",
    "<math>",
    "</math>",
    "<mi>",
    "</mi>",
    "<mfrac>",
    "<![",
    "&#0;",
    "1",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_broken_markup_loses_no_digit_without_a_reason(written):
    try:
        assert without_html(written).count("1") == written.count("1")
    except Unusable as reason:
        assert "retype" in str(reason)
