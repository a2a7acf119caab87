"""What the givens of a question are worth."""

import pytest
import sympy
from sympy.abc import x

from nms.grading.equivalence import equivalent
from nms.programs.claims import Congruence, Equation
from nms.programs.givens.givens import Givens
from nms.programs.refusals import Declined, TooLarge, Undefined
from nms.programs.values import Expression, Function
from nms.programs.work import meter, start_problem
from nms.reading.question import read_question


def value_of(text, index=-1):
    """Of the last given that gathers no others."""
    start_problem()
    question = read_question(text)
    own = [number for number, given in enumerate(question.givens) if not given.members]
    return Givens(question).read(own[index])[0]


def conditions_of(text):
    return {condition.tex() for condition in value_of(text).conditions}


VALUES = r"""
$\frac12+\frac13$ | \frac56
$\frac{6}{\sqrt3}+\sqrt{12}$ | 4\sqrt3
$\log_4 8+\sqrt[3]{-27}$ | -\frac32
$\frac{3+i}{1-i}$ | 1+2i
$\left(\frac{1+i}{1-i}\right)^{402}$ | -1
$\sin 15^\circ\cos 15^\circ$ | \frac14
$0.1\overline{6}$ | \frac16
$212_3+1F_{16}$ | 54
$3^{-1}\pmod{10}$ | 7
$\gcd(12,18)+\binom52+3!$ | 22
$2+5+8+\cdots+29$ | 155
$\frac{1}{1\cdot2}+\frac{1}{2\cdot3}+\cdots+\frac{1}{9\cdot10}$ | \frac9{10}
$1-2+3-4+\cdots+19$ | 10
$6+2+\frac23+\cdots$ | 9
$\sum_{n=1}^\infty\frac{n}{2^n}$ | 2
$\sum_{n=1}^\infty\frac{1}{n(n+2)}$ | \frac34
$\prod_{k=2}^{9}\frac{k}{k+1}$ | \frac15
$\sqrt{6+\sqrt{6+\sqrt{6+\cdots}}}$ | 3
$f(x)=x^2+1$, $g(x)=2x$, $f(g(3))$ | 37
$f(x)=3x-1$, $f^{-1}(8)+f'(0)$ | 6
$f(2x+1)=4x$, $f(7)$ | 12
$r(x)=x+2$, $3r(1)^2$ | 27
$f(x)=\begin{cases}-x&\text{if }x<0\\x-5&\text{otherwise}\end{cases}$, $f(f(2))$ | 3
$a\star b=ab-b$, $(3\star2)\star5$ | 15
$a\Delta b=a+2b$, $1\Delta 4$ | 9
Let $a*b$ be $a^2-b$. Find $4*1$. | 15
$a_1=1$, $a_2=1$, $a_{n+2}=a_{n+1}+a_n$, $a_{10}$ | 55
$A=\begin{pmatrix}1&1\\0&1\end{pmatrix}$, $A^{50}-I$ | \begin{pmatrix}0&50\\0&0\end{pmatrix}
$A=\{1,2,3\}$, $B=\{x\mid x^2>2\}$, $A\cap B$ | \{2,3\}
$U=\mathbf{R}$, $A=[0,1)$, $\complement_U A$ | (-\infty,0)\cup[1,\infty)
$30^\circ$ | 30
$\sin\pi/6+\cos 2\pi/3$ | 0
What is cos 60 degrees? | \frac12
What is tan(45)? Use degrees. | 1
$(3!)!$ | 720
$f(x)=\{\begin{array}{ccc}5&\text{ if }&x<0\\2x&\text{ if }&x\ge0\end{array}$, $f(4)$ | 8
$\#n=2n+1$, $\#(\#3)$ | 15
$\lfloor 2.5\rfloor+\{3.25\}$ | \frac94
$x<1\text{ or }2x\ge6$ | (-\infty,1)\cup[3,\infty)
$0.\dot{1}2\dot{3}$ | \frac{41}{333}
$\int_0^1 x^2+1\,dx$ | \frac43
$2\int\limits_{0}^{\pi}\sin t\,\mathrm{d}t+1$ | 5
$\int_1^e\frac{dx}{x}$ | 1
$\int_1^\infty\frac{2\,du}{u^3}$ | 1
$\int_0^1\int_0^2 xy\,dy\,dx$ | 1
$\int_{-1}^{2}|x|dx$ | \frac52
∫_0^2 3x^2 dx | 8
$F(x)=\int_0^x 2t\,dt$, $F(3)$ | 9
$\lim_{x\to 3}\frac{x^2-9}{x-3}$ | 6
$\lim_{x\to 1}x^2+x$ | 2
$\lim_{x\to0}\cos x+\lim_{t\to2}t$ | 3
$\lim_{x\to0^-}\frac{|x|}{x}$ | -1
$\lim_{x\to-2+}\frac{|x+2|}{x+2}$ | 1
$\lim\limits_{n\rightarrow+\infty}(1+\frac1n)^n$ | e
Find lim x->0 sin(2x)/x | 2
Find lim_(x→∞) (2x+1)/(x-1) | 2
$\frac{d}{dx}x^2+3x$ | 2x+3
$\frac{d}{dx}(x^2)+3x$ | 5x
$\frac{\mathrm{d}^2}{\mathrm{d}t^2}\left[\sin t\right]$ | -\sin t
Find d/dx (x^2 ln x) | 2x\ln x+x
$f(x)=x^3$, $f''(x)$ | 6x
$g(x)=\frac{d}{dx}x^3$, $g(2)$ | 12
$\sqrt{-4}$ | 2i
$2\frac13+\dbinom42$ | \frac{25}3
$3\pm\sqrt4$ | 1, 5
$f(x)=x^2\ (x<0)$, $f^{-1}(9)$ | -3
$f(x)=\begin{cases}1/x&x\ne0\\7&x=0\end{cases}$, $f(0)$ | 7
$f(x,y)=x-2y$, $f(5,1)$ | 3
$\{x\in\mathbb{N}\mid x^2<5\}$ | \{0,1,2\}
"""


@pytest.mark.parametrize("line", VALUES.strip().splitlines())
def test_a_formula_has_its_value(line):
    text, value = line.split(" | ")
    assert equivalent(value, value_of(text).tex())


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        (r"$(\sqrt{x})^2=-5$", {r"0\le x"}),
        (r"$x/x=1$", {r"x\ne 0"}),
        (r"$\frac{x}{\sqrt{x}}$", {r"0\le x", r"\sqrt{x}\ne 0"}),
        (r"$\sqrt[3]{x}+x^{2/3}$", set()),
        (r"$x^{-2}$", {r"x\ne 0"}),
        (r"$\log_a(x-1)$", {"0<a", "0<x-1", r"a\ne 1"}),
        (r"$\tan x\cos x$", {r"\cos{(x)}\ne 0"}),
        (r"$f(x)=x^2/x$, $f(t-1)$", {r"t-1\ne 0"}),
        (r"$f(x)=\begin{cases}\sqrt{x}&x>1\\x&x\le1\end{cases}$", set()),
        (r"$x^2=4\ (x\in N)$", {r"x\in\mathbb{Z}", r"0\le x"}),
        (r"$x^2=4\ (x\ne\pm1)$", {r"x\ne -1", r"x\ne 1"}),
        (r"$x^2=4\ (x\in\mathbb{R})$", set()),
    ],
)
def test_the_domain_is_noted_before_anything_cancels(text, conditions):
    assert conditions_of(text) == conditions


def test_letters_that_cancel_are_kept():
    assert isinstance(value_of("$x/x$"), Expression)
    assert value_of("$2x+3=2x+7$").letters == (x,)
    assert value_of("$0x=5$").conditions == (Equation(x, x),)
    function = value_of("$f(x)=x^2/x$")
    assert isinstance(function, Function)
    assert (function.expr, function.conditions[0].tex()) == (x, r"x\ne 0")


@pytest.mark.parametrize(("text", "value"), [(r"$\int 2x\,dx$", "x^{2}+C"), (r"$\int 4x\,dx-\int 2x\,dx$", "x^{2}+C")])
def test_an_indefinite_integral_has_one_constant(text, value):
    assert value_of(text).tex() == value


@pytest.mark.parametrize("text", [r"$\int_{-1}^1\frac1{x^2}dx$", r"$\lim_{x\to0}\frac1x$"])
def test_what_diverges_is_undefined(text):
    with pytest.raises(Undefined):
        value_of(text)


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        (r"\begin{align*}x+y&=3,\\x-y&=1.\end{align*}", ["x+y=3", "x-y=1"]),
        (r"$\begin{array}{rcrcr}2x&-&y&=&3\\x&&&=&1\end{array}$", ["2x-y=3", "x=1"]),
        (r"$x+y=3\text{ and }x=2y$", ["x+y=3", "x=2y"]),
        (r"$a,b>0$, $c\in\mathbb{R}$", ["0<a", "0<b"]),
        (r"$x=1\text{ or }x=2$", ["(x-2)(x-1)=0"]),
    ],
)
def test_a_formula_gives_each_of_its_statements(text, statements):
    assert [value_of(text, index).tex() for index in range(len(read_question(text).givens))] == statements


def test_a_derivative_is_no_fraction():
    assert value_of(r"$\frac{dy}{dx}=2y$").tex() == "y'=2y"


def test_an_integer_is_a_multiple_of_one():
    assert value_of(r"$x\in\mathbb{Z}$") == Congruence(x, sympy.S.Zero)


@pytest.mark.parametrize(
    "text",
    [
        "$5/0$",
        r"$\log 0$",
        r"$\tan 90^\circ$",
        "$0^0$",
        r"$\log_1 5$",
        "$f(x)=x^2/x$, $f(0)$",
        r"$f(x)=\sqrt x$, $f(-1)$",
    ],
)
def test_what_has_no_value_says_so(text):
    with pytest.raises(Undefined, match=r"\S is undefined"):
        value_of(text)


@pytest.mark.parametrize("text", ["$9^{9^{9^9}}$", "$5000!$", r"$\pi^{\pi^{\pi^{\pi^\pi}}}$"])
def test_towers_are_too_large(text):
    with pytest.raises(TooLarge):
        value_of(text)


@pytest.mark.parametrize("text", [r"$x^2=2\ (x\in\mathbb{Q})$", r"$x^2=1\ (x\notin A)$"])
def test_a_side_condition_that_cannot_be_read_is_not_ignored(text):
    with pytest.raises(Declined):
        value_of(text)


@pytest.mark.parametrize(
    ("text", "is_proved"),
    [
        (r"$1+2+\cdots+100$", True),
        (r"$2+4+\cdots+64$", False),
        (r"$\frac12+\frac14+\frac18+\cdots$", True),
        (r"$\frac1{3^1}+\frac1{3^2}+\cdots$", False),
        (r"$\sqrt{6+\sqrt{6+\sqrt{6+\cdots}}}$", True),
        (r"$\sum_{n=1}^\infty\frac1{n(n+1)}$", True),
        (r"$\lim_{x\to\infty}\frac1{\ln x}$", False),
        (r"$f(x)=x^2$, $f^{-1}(4)$", False),
    ],
)
def test_a_guess_is_unproved(text, is_proved):
    value_of(text)
    assert (meter.unproved == 0) is is_proved
