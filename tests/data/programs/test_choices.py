from collections import defaultdict
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.data.programs import features
from nms.data.programs.choices import choices_of, token_spans
from nms.programs import program_of
from nms.programs.givens.givens import read_givens
from nms.programs.search import search
from nms.programs.steps import Step


def givens_of(text):
    return [Step("given", (), "", None, "", *each.place) for each in read_givens(text)]


@pytest.mark.parametrize(
    ("reading", "formulas"), [("graph", ["x ^ 2 = 12", "y"]), ("tokens", ["x ^ { 2 } = 1 2", "y"])]
)
def test_a_given_is_found_among_the_tokens(reading, formulas, table_of):
    text = "Of 1,200 pupils, three say $x^{2}=12$ $y$，另有45人。"
    tokens = table_of([(text, "1")])[reading][0].as_py()
    spans = token_spans(text, givens_of(text), reading)
    shown = [" ".join(token.removeprefix("f:") for token in tokens[first : last + 1]) for first, last in spans]
    assert shown == ["1200", "three", *formulas, "45"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from(["$", "x", "=", "12", " ", "{", "}", r"\,", "two", "是", "1/2", "%", "$$"]), max_size=12)
)
def test_no_span_leaves_its_problem(table_of, parts):
    text = "".join(parts)
    for reading in ("graph", "tokens"):
        length = len(table_of([(text, "1")])[reading][0])
        assert all(0 <= first <= last < length for first, last in token_spans(text, givens_of(text), reading))


def test_each_candidate_has_its_programs_moves_and_the_givens_that_it_leaves_out():
    text = "If $f(x)=x^2-5x+6$, $y=7$ and $f(x)=0$, add the roots."
    steps, numbers = list(search(text)), defaultdict(count().__next__)
    choices = choices_of(text, steps, "graph", numbers.__getitem__)
    names, givens = list(numbers), {index for index, step in enumerate(steps) if step.is_given}

    assert list(choices.last_steps) == [-1, *(index for index, step in enumerate(steps) if step.answer)]
    for candidate, last in list(enumerate(choices.last_steps))[1:]:
        program = set(program_of(steps, last))
        moves = choices.members[choices.members[:, 0] == candidate, 1]
        assert {names[each] for each in choices.move_features[moves, 0]} == {
            steps[index].operation for index in program - givens
        }
        assert set(choices.unused[choices.unused[:, 0] == candidate, 1]) == givens - program
        twin = steps[choices.last_steps[choices.answers[candidate]]]
        assert twin.answer.replace(" ", "") == steps[last].answer.replace(" ", "")


def test_an_answer_is_described_by_its_form_and_not_its_value():
    def described(answer):
        return features.of_program(Step("solve", (), "number", answer, ""), 0, 1, 0, False)

    assert described("37") == described("52") != described("-52")
    assert described(r"\frac{\sqrt{3}}{2}") == described(r"\frac{\sqrt{5}}{3}") != described(r"\frac{15}{3}")
