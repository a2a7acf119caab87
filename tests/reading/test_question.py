"""What `read_question` takes from a text, what it sets aside, and what it leaves unread."""

import pickle

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nms.programs.givens.givens import KINDS, Givens
from nms.programs.refusals import Declined
from nms.programs.work import limited, start_problem
from nms.reading.givens import MAX_GIVENS
from nms.reading.question import read_question


def givens_of(question):
    question = read_question(question) if isinstance(question, str) else question
    return [each.tex.replace(" ", "") for each in question.givens if not each.members]


@pytest.mark.parametrize(
    "label",
    [
        "17. ",
        "Exercise 4. ",
        "8．",
        "(3) ",
        "Q2) ",
        "例1 ",
        "Problem 2.3: ",
        "#12 ",
        "4b) ",
        "第3题：",
        "（5分）",
        "6. (2 marks) ",
    ],
)
@pytest.mark.parametrize("text", ["Solve 5x=10", "5x=10", "解方程 $5x=10$ [3 marks]"])
def test_item_numbers_and_marks_are_no_givens(label, text):
    if (label, text) != ("8．", "5x=10"):  # That is 8.5x.
        assert givens_of(label + text) == ["5x=10"]
        assert not read_question(label + text).unread


@pytest.mark.parametrize(
    "text",
    ["3.5x=7", "(1) + (2)", "(3)(4)", "(2)x=8", "(7) - (2)", "12 + 5", "(2) * 6", "(4)^{3}"],
)
def test_mathematics_is_never_taken_for_an_item_number(text):
    question = read_question(text)
    assert question.unread or givens_of(text) == [text.replace(" ", "").replace("*", r"\cdot")]
    assert not question.parts


def test_a_list_that_opens_a_text_keeps_its_first_number():
    assert givens_of("1、2、6的平均数是____") == ["1", "2", "6"]


@pytest.mark.parametrize(
    "options",
    [
        "\nA. 1  B. 2  C. 7",
        " (A) 1 (B) 2 (C) 7",
        "（  ）A．1 B．2 C．7",
        " (a) 1 (b) 2 (c) 7",
        r" $\textbf{(A)}\ 1\qquad\textbf{(B)}\ 2\qquad\textbf{(C)}\ 7$",
    ],
)
def test_options_are_set_aside(options):
    question = read_question("Solve 3x=21." + options)
    assert question.options == {"A": "1", "B": "2", "C": "7"}
    assert (givens_of(question), question.parts, question.unread) == (["3x=21"], {}, ())


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Let f(x)=2x. (a) Find f(1). (b) Find f(5).", {"a": ["f(x)=2x", "f(1)"], "b": ["f(x)=2x", "f(5)"]}),
        ("Simplify: (a) 2+3 (b) 4+5 (c) 6+7", {"a": ["2+3"], "b": ["4+5"], "c": ["6+7"]}),
        ("3. 已知$y=3x$。（1）求$y+1$；（2）求$2y$。", {"1": ["y=3x", "y+1"], "2": ["y=3x", "2y"]}),
        ("Solve (i) 2x=4 and (ii) 3x=9.", {"i": ["2x=4"], "ii": ["3x=9"]}),
        ("Solve:\na) 2x=4\nb) 3x=9", {"a": ["2x=4"], "b": ["3x=9"]}),
        ("1. Solve 2x=4.\n2. Solve 3x=9.", {"1": ["2x=4"], "2": ["3x=9"]}),
        ("Solve (a) 2x=4 (b) (i) 3x=9 (ii) 4x=8", {"a": ["2x=4"], "b.i": ["3x=9"], "b.ii": ["4x=8"]}),
        ("Find (a) 2t and (b) t+1. Take t=4.", {"a": ["2t", "t=4"], "b": ["t+1", "t=4"]}),
        ("Let f(x)=2x. Find f(1) + f(2).", {}),
        ("A function satisfies (i) f(1)=3 and (ii) f(2x)=f(x)+1. Find f(8).", {}),
        ("Solve x+y=3 (1)\nx-y=1 (2)", {}),
    ],
)
def test_each_part_comes_after_the_stem(text, parts):
    question = read_question(text)
    assert {label: givens_of(part) for label, part in question.parts.items()} == parts
    assert not question.options
    assert not any(part.unread for part in question.parts.values())


NUMBERS = r"""
two hundred fifty | 250
one thousand two hundred and six | 1206
between one hundred and two hundred | 100 200
three million four hundred thousand | 3400000
negative three | -3
two-thirds of sixty | 2/3 60
two and a half | 2\frac{1}{2}
three point one four | 3.14
a dozen, three dozen, half a dozen | 12 36 6
three quarters and two dimes | 3 2
twelve percent | 12\%
the second largest, the twenty-first, the twelfth, the 14th, the fortieth | 2 21 12 14 40
the first one of them runs 9 metres per second | 9
about 15% of 1,250 | 15\% 1250
about 3 1/2 cups and 18/24 of 4 million | 3\frac{1}{2} 18/24 4000000
an angle of 30° | 30^\circ
三分之二 | 2/3
一百二十的百分之十五 | 120 15\%
一百零五，三万二千，十二，一百二 | 105 32000 12 120
负三点五的两倍 | -3.5 2
存入500元，定期两年，或者存一年 | 500 2
第五项的一半 | 5 1/2
二加三等于几 | 2 3
一个一元二次方程的两根，三角形上一点，第二象限的两点，四边形，三次函数，十位，千克 |
"""


@pytest.mark.parametrize("line", NUMBERS.strip().splitlines())
def test_numbers_in_prose_are_givens(line):
    text, numbers = line.split(" |")
    assert givens_of(text) == numbers.split()


@pytest.mark.parametrize(
    "text",
    [
        "Solve 4(x-1=8.",
        "Solve 4x-1)=8.",
        r"Evaluate $\frac{1}{2$.",
        "Evaluate (2+3)*4)",
        "Solve 7x — 2 = 12.",
        "Solve 7x \uf02b 2 = 16.",
        "Solve 7x ♦ 2 = 16.",
        "Solve 7x 2 = 16.",
        "Solve x^2\n-5x+6=0.",
        "Solve 7x -\n2 = 12.",
        "Expand (x+1)\n(x+2)",
        "Solve 7x + = 12.",
        "What is 15\n+ 4?",
        "What is 3 + four?",
        "Solve x 2 + x = 6",
        "Solve y2 = 16",
        "Solve 3(x+2] = 9",
        "Evaluate (1,5)^2",
        r"Differentiate $\cos x/3$.",
        r"Find $2\text{ m}+30\text{ cm}$.",
        "Solve 3 + __ = 7.",
        "Solve 2x = 10 000.",
        "Solve 2x = 10'000.",
        "Solve 1,5x = 3.",
        "Solve $x+2,25=3$.",
        "What is 2,5 + 1,5?",
        "Solve 3x = 1.200.000",
        "If g(t)=4t, find g(2,5).",
        "Solve 2x+1=52x+1=52x+1=5.",
        r"Evaluate 34\frac{3}{4}43" + "\u200b.",
        "Simplify (x+1)2(x+1)^2(x+1)2",
        r"Solve x 2 = 4 {\displaystyle x^{2}=4}",
        "Solve <math><msup><mi>x</mi><mn>2</mn></msup><mo>=</mo><mn>4</mn></math>",
        'Solve 2<span class="sup">x</span> = 8.',
        "Evaluate `8 -: 2`.",
        "Evaluate `root(3)(8)`.",
        r"Solve $x\frobnicate 2=4$.",
        'Find x. <img src="a.png">',
        "Find the area of the figure below, whose height is 3.",
        "如图，AB=3，求BC。",
        'Find $x$ if the perimeter is 20. [asy]label("7",A);[/asy]',
        "Find the mean of " + ", ".join(map(str, range(MAX_GIVENS + 1))),
    ],
)
def test_what_has_no_sure_reading_is_unread(text):
    assert read_question(text).unread


@pytest.mark.parametrize(
    ("text", "givens"),
    [
        ("Solve 𝑦² ‒ 4 = 0", ["y^{2}-4=0"]),
        (r"Find $\operatorname { c o s } 0 + t a n 0$", [r"\cos0+\tan0"]),
        ("Solve x&sup2; = 9, x in N", ["x^{2}=9", "x∈N"]),
        (r"Evaluate $2y \text{ when } y=7$", ["2y", "y=7"]),
        (r"Subtract $4t\text{ from }-9t$.", ["4t", "-9t"]),
        (r"Find $3 \text{ minus } -4$.", ["3", "-4"]),
        ("Let $0<a,b<1$.", ["0<a<1", "0<b<1"]),
        ("Find the LCM of $9,12$.", ["9,12"]),
        ("Let $s$ = the side, and $2s$ = what?", ["s", "2s"]),
        ("Solve 2х + 1 = 7", ["2x+1=7"]),
        ("Solve $0{,}25x=1{,}000$", ["0.25x=1{,}000"]),
        (r"Solve $x^{\wedge} 12=1$", ["x^{12}=1"]),
        ("Solve 5x + 1\n= 11", ["5x+1=11"]),
        ('Solve 5<span style="vertical-align: super">x</span> = 25', ["5^{x}=25"]),
        ("若$a$=3，$b$+$c$=$5$，则$a+b$=?", ["a=3", "b+c=5", "a+b"]),
        ("Solve x+y=5,2x-y=1 (for $x>0$).", ["x+y=5", "2x-y=1", "x>0"]),
        ("Solve x+y=5\nx-y=1", ["x+y=5", "x-y=1"]),
        ("Is (1,2) on the $x$-axis?", ["(1,2)", "x"]),
        (
            r"In $\triangle ABC$, $AB\parallel CD$, $l\perp m$ and $|PF_1|=$",
            [r"\triangleABC", r"AB\parallelCD", r"l\perpm", "|PF_1|="],
        ),
        (r"It is $\text{ 340 feet }$ deep, in $\text{cm}$.", ["340"]),
        (r"$y=2x \text{ on the interval } 0<x<1$", ["y=2x", "0<x<1"]),
        ('A square has side 4. Find its area. [asy]draw((0,0)--(4,0));label("A",A);[/asy]', ["4"]),
    ],
)
def test_what_has_a_sure_reading_is_read(text, givens):
    assert (givens_of(text), read_question(text).unread) == (givens, ())


def test_a_question_is_bounded_and_can_be_sent_to_a_worker():
    question = read_question(" and ".join(f"$x={number}$" for number in range(700)))
    assert len(question.givens) == MAX_GIVENS
    assert pickle.loads(pickle.dumps(question)) == question


WORDS = r"""
0 1 2 12 0.5 x y n i e f A d f(x) f(2) f' g( a_n a_1 a_{n+1} ( ) [ ] { } \{ \} | + - / * ^ _ = < ! , , \le \ne \in \pm
\cup \cap \subseteq \dots \infty \pi \sqrt \frac \log \sin \tan \sum_{n=1}^ \int \int_0^1 dx \lim_{x\to0} \frac{d}{dx}
\mod \pmod{5} \star \circ \mathbb{Z} \overline \binom \gcd \max \det ^\circ \% \lfloor \rfloor (1,2) [0,1) \{1,2\}
\text{or} \text{cm} \begin{pmatrix}1&2\\3&4\end{pmatrix} \begin{cases} \end{cases} & \\ $,$ f(x)= A= a_{n+1}= f^{-1}
\complement_ :
"""
ATOMS = r"""
0 1 2 -1 x n i \infty \pi A f(x) f(0) a_n \dots (1,2) [0,1) \{1,x\} \mathbb{Z} \begin{pmatrix}1&2\\2&4\end{pmatrix}
"""
FORMS = r"""
#+# #-# #/# (#)(#) (#)^{#} #_{#} \sqrt[#]{#} \log_{#}(#) #=# #<# #\in# #\cup# #\cap# (#,#) f(#)=# A=#,# \binom{#}{#}
#\mod# #\pm# |#|+(#)! \tan(#)\lfloor#\rfloor \gcd(#,#) \max(#,#) \sum_{n=#}^{3}# #+#+\dots+9 \{x|#<#\} f'(#)+f^{-1}(#)
\int_{#}^1#dx \lim_{x\to#}# \frac{d}{dx}#+#
"""
TREES = st.recursive(
    st.sampled_from(ATOMS.split()),
    lambda inner: st.builds(
        lambda form, first, second: form.replace("#", f" {first} ", 1).replace("#", f" {second} "),
        st.sampled_from(FORMS.split()),
        inner,
        inner,
    ),
    max_leaves=5,
)
FORMULAS = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=9).map(" ".join) | TREES
SAID = "one hundred and a half negative third point (a) (b) A. B. 1. 三 十 百 分之 负 点 3 / % , $ \n"
PROSE = st.lists(st.sampled_from(SAID.split(" ")))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.text(max_size=40)
    | PROSE.map(" ".join)
    | PROSE.map("".join)
    | st.lists(FORMULAS, max_size=3).map(lambda each: " ".join(f"${tex}$," for tex in each))
)
@example("")
def test_any_text_is_read_and_each_given_has_a_value_of_its_kind_or_is_refused(text):
    question = read_question(text)
    start_problem()
    givens = Givens(question)
    for index, each in enumerate(question.givens):
        assert all(place.end <= len(question.pieces[place.piece].text) for place in each.places)
        try:
            with limited():
                value = givens.read(index)[0]
        except Declined:
            continue
        assert isinstance(value, KINDS[each.kind])


@pytest.mark.parametrize(
    ("text", "givens"),
    [
        ("Convert –12° Celsius to Fahrenheit.", ["-12"]),
        (r"Convert $98^\circ F$ to Celsius.", ["98"]),
        ("Solve $A=bh$ for h.", ["A=bh", "h"]),
        ("Solve $A=bh$ for a while.", ["A=bh"]),
        (r"Order with $<$ or $>$: $-5\_\_\_-2$", ["-5", "-2"]),
    ],
)
def test_temperatures_bare_letters_and_gaps_are_read_as_people_type_them(text, givens):
    assert givens_of(text) == givens


@pytest.mark.parametrize("text", ["Write 0.777... as a fraction.", "0、0.303003⋯中有几个无理数？"])
def test_a_decimal_that_runs_on_is_not_cut_short(text):
    assert read_question(text).unread


def test_a_number_after_the_last_part_goes_with_every_part():
    question = read_question("Round each number to the nearest ⓐ hundredth ⓑ tenth ⓒ whole number. 63.479")
    assert [givens_of(part) for part in question.parts.values()] == [["63.479"]] * 3


def test_doubled_spaces_change_nothing():
    text = "Round 5.781 to the nearest tenth and add twenty three."
    assert read_question(text.replace(" ", "  ")) == read_question(text)
