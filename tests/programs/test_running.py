from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nms import NMSError
from nms.programs import work
from nms.programs.grammar import Grammar
from nms.programs.program import parse_program, write_program
from nms.programs.registry import all_operations
from nms.programs.running import Run, run_in_turn
from nms.reading.question import read_question

ROOTS = "Find the sum of the positive roots of $x^2-3x-28=0$."
PROGRAMS = st.recursive(
    st.integers(-1, 20) | st.sampled_from([("facts",), ("10",)]),
    lambda inner: st.builds(lambda name, rest: (name, *rest), st.sampled_from(["solve", "add"]), st.lists(inner)),
)


def result(program, text):
    return Run(read_question(text)).result(parse_program(program))


@pytest.fixture
def altered(monkeypatch):
    return lambda name, **changes: monkeypatch.setitem(
        all_operations(), name, replace(all_operations()[name], **changes)
    )


@given(PROGRAMS)
def test_a_program_is_parsed_as_it_is_written(program):
    assert parse_program(write_program(program)) == program


@given(st.text("ab_#1(), $"))
def test_any_other_text_is_a_program_or_a_clear_error(text):
    try:
        parse_program(text)
    except NMSError as error:
        assert "is no program" in str(error)


def test_a_result_tells_how_the_question_was_read_and_worked():
    found = result("total(positive(solve(#0)))", ROOTS)
    assert (found.answer, found.status, found.used) == ("7", "checked", (0,))
    assert found.reading.startswith("the sum of the positive")
    assert found.reading.endswith("x^2-3x-28=0")
    assert [step.rpartition(": ")[2] for step in found.steps] == ["-4, 7", "7", "7"]


@pytest.mark.parametrize(
    ("program", "reading"),
    [
        ("divide(add(#0, #1), #2)", "(9 plus 16) divided by 5"),
        ("add(#0, divide(#1, #2))", "9 plus 16 divided by 5"),
        ("subtract(subtract(#1, #0), #2)", "16 minus 9 minus 5"),
        ("subtract(#1, subtract(#0, #2))", "16 minus (9 minus 5)"),
        ("square_root(add(#0, #1))", "the square root of (9 plus 16)"),
        ("solve(equal(add(unknown, #0), multiply(#1, #2)))", "the solutions of X plus 9 = 16 times 5"),
    ],
)
def test_a_reading_shows_what_is_computed_first(program, reading):
    assert result(program, "Take 9, then 16, and then 5.").reading == reading


def test_a_program_may_be_deep():
    assert result("negate(" * 11 + "greatest(solve(#0))" + ")" * 11, ROOTS).answer == "-7"


def test_a_result_that_fails_its_check_is_refused(altered):
    altered("solve", function=lambda system: [1, 7])
    found = result("greatest(solve(#0))", ROOTS)
    assert (found.answer, found.reason) == ("", "the result failed its check")


def test_one_unproved_step_makes_the_result_unproved_even_when_it_is_remembered(altered):
    @work.remembered
    def scan(numbers):
        work.note_unproved()
        return numbers

    altered("positive", function=scan, sees_question=False)
    altered("nonzero", function=scan)
    run = Run(read_question(ROOTS))
    programs = [parse_program(f"total({name}(solve(#0)))") for name in ("positive", "nonzero", "negative")]
    assert [run.result(program).status for program in programs] == ["unproved", "unproved", "checked"]


def test_an_unexpected_exception_is_a_bug_and_no_refusal(altered):
    altered("total", function=lambda numbers: numbers.items[5])
    found = result("total(solve(#0))", ROOTS)
    assert (found.status, "IndexError" in found.reason) == ("bug", True)


@pytest.mark.parametrize(
    ("program", "text", "status"),
    [
        ("add(#0, #1)", r"$\frac{5}{0}$ and 1", "undefined"),
        ("evaluate(#0)", "$9^{9^{9^9}}$", "too large"),
        ("find(#1, facts)", "If $3x+1=10$, find $y$.", "missing data"),
        ("gcd(#0)", "$x=3$", "refused"),
        ("gone(#0)", "$x=3$", "refused"),
        ("solve(#4)", "$x=3$", "refused"),
        ("solve(#0, #0)", "$x=3$", "refused"),
    ],
)
def test_a_refusal_names_its_kind(program, text, status):
    assert result(program, text)[1:3] == (status, "")


@pytest.mark.parametrize(
    ("program", "text", "verdict"),
    [
        ("evaluate(#0)", r"$\frac{5}{0}$", "undefined"),
        ("evaluate(#0)", r"Evaluate $\sqrt[4]{-256}$.", "not a real number"),
        ("integral(#0, #1, #2)", r"Integrate $\frac{1}{x^2}$ from $-1$ to $2$.", "diverges"),
        ("limit(#0, #1)", r"Find the limit of $\frac{|x|}{x}$ at 0.", "does not exist"),
        ("limit(#0, #1)", r"Find the limit of $\frac{1}{x}$ at 0.", "does not exist"),
        ("matrix_inverse(#0)", r"$\begin{pmatrix}1&2\\2&4\end{pmatrix}$", "does not exist"),
    ],
)
def test_it_is_an_answer_that_the_thing_asked_for_has_no_value(program, text, verdict):
    assert result(program, text).answer == rf"\text{{{verdict}}}"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Solve $0.4x=1$.", "2.5"),
        ("Solve $0.3x=1$.", r"\frac{10}{3}"),
        ("Solve $0.4x=1$. Give a fraction.", r"\frac{5}{2}"),
        ("Solve $2x=5$.", r"\frac{5}{2}"),
    ],
)
def test_decimals_are_answered_in_decimals_where_that_is_exact(text, answer):
    assert result("solve(#0)", text).answer == answer


def test_programs_run_until_the_rest_are_too_unlikely():
    plans = [("gcd(#0)", 0.9), ("least(solve(#0))", 0.05), ("solve(#0)", 0.01), ("total(solve(#0))", 0.0001)]
    results = run_in_turn(read_question(ROOTS), [(parse_program(text), chance) for text, chance in plans], 0.1)
    assert [each.answer for each in results] == ["", "-4", "-4, 7"]


def test_an_attempt_stops_at_its_own_allowance_and_restores_the_outer_one():
    reached = []
    with work.limited(100):
        with work.attempt(10):
            work.spend(11)
            reached.append("inner")
        work.spend(80)
        reached.append("outer")
    assert reached == ["outer"]


def test_the_grammar_encodes_what_it_allows():
    grammar, question = Grammar.installed(), read_question(ROOTS)
    program = parse_program("multiply(2, total(solve(#0)))")
    assert grammar.allows(program, question)
    assert grammar.decode([symbol for symbol, _ in grammar.encode(program)]) == program
    assert not any(grammar.allows(parse_program(text), question) for text in ("solve(2)", "facts", "#0"))
