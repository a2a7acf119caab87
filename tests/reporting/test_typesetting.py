import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.data.generator import generate
from nms.reporting.mathml import mathml
from nms.reporting.typesetting import typeset_arithmetic, typeset_line, typeset_text

HOSTILE = [
    r"\href{javascript:alert(1)}{x}",
    r"\text{<script>alert(1)</script>}",
    r"\text{</math><img src=x onerror=alert(1)>}",
    r"\text{&#x3C;script&#x3E;}",
    r'\color{red" onclick="alert(1)}{x}',
    r"\style{position:fixed}{x}\class{warning}{y}",
    r'\hspace{1em" onclick="alert(1)}',
    r"\operatorname{<b>}x",
    r"\rule{9999em}{9999em}\kern-9999em",
]


def tree(markup):
    return ElementTree.fromstring(f"<p>{markup.replace('<wbr>', '')}</p>")


def outline(markup):
    """The text, with each formula's characters between ⟦ and ⟧."""
    return re.sub(
        "<[^>]*>", "", re.sub("<math>", "⟦", markup.replace("</math><wbr><math>", "")).replace("</math>", "⟧")
    )


def assert_inert(markup):
    for element in list(tree(markup).iter())[1:]:
        assert element.tag in ("code", "span") or (
            element.tag.startswith("m") and element.tag not in ("maction", "meta")
        )
        assert not {"href", "style", "src", "onclick"} & element.attrib.keys()
        assert all(re.fullmatch(r"[a-z-]+|[\d.]{1,11}(em)?", value) for value in element.attrib.values())
        assert "9999" not in str(element.attrib)


def test_a_formula_becomes_mathml():
    [fraction] = tree(mathml(r"\frac{\sqrt{3}}{x^2}")).iter("mfrac")
    assert [[element.tag for element in part] for part in fraction] == [["msqrt"], ["msup"]]


@pytest.mark.parametrize("tex", HOSTILE)
def test_hostile_tex_gives_nothing_but_mathematics(tex):
    for markup in (
        mathml(tex),
        typeset_line(f"solve {tex}: 1"),
        typeset_text(f"Is ${tex}$ <i x>?"),
        typeset_arithmetic(tex),
    ):
        assert_inert(markup)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*HOSTILE, *'{}^_&<>"$% x:中', r"\frac", r"\left(", r"\begin{cases}"]), max_size=6))
def test_any_text_is_shown_safely(pieces):
    for typeset in (mathml, typeset_line, typeset_text, typeset_arithmetic):
        assert_inert(typeset("".join(pieces)))


@pytest.mark.parametrize(
    "tex", [r"\frac{1}", "x^", r"\left(x", r"\nosuch<b>", r"\def\a{\a\a}\a", "{" * 99 + "x" + "}" * 99]
)
def test_tex_that_cannot_be_typeset_is_shown_as_it_is(tex):
    [code] = tree(mathml(tex))
    assert (code.tag, code.text) == ("code", tex)


def test_every_generated_problem_and_answer_is_typeset():
    for problem in generate(100, seed=3):
        assert "<code" not in typeset_text(problem.text) + typeset_line(problem.answer)


@pytest.mark.parametrize(
    ("typeset", "text", "expected"),
    [
        (typeset_text, r"The $x$-axis meets $y=1$, for \$5.", "The ⟦x⟧-axis meets ⟦y=1⟧, for $5."),
        (typeset_text, "已知$a=1$，求$a$。", "已知⟦a=1⟧，求⟦a⟧。"),
        (typeset_line, "solve 3x+1=10 for x: 3", "solve ⟦3x+1=10⟧ for ⟦x⟧: ⟦3⟧"),
        (typeset_line, "find a given xy=2, AB=1: 2", "find ⟦a⟧ given ⟦xy=2,AB=1⟧: ⟦2⟧"),
        (typeset_line, "with a focus on the x-axis", "with a focus on the x-axis"),
        (typeset_line, r"add xyz and \{x: x \ne a\}", "add ⟦xyz⟧ and ⟦{x:x≠a}⟧"),
        (typeset_line, r"$\pi$ or $2$", "⟦π⟧ or ⟦2⟧"),
        (typeset_text, "$q=5$ $4p=2$", "⟦q=5⟧\N{EN SPACE}⟦4p=2⟧"),
        (typeset_line, "Evelyn", "Evelyn"),
        (typeset_arithmetic, "x=80*(1-25%)+3", "⟦x=80×(1−25%)+3⟧"),
    ],
)
def test_words_stay_words_and_mathematics_is_typeset(typeset, text, expected):
    assert outline(str(typeset(text))) == expected
