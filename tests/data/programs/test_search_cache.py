import pyarrow as pa
import pytest

from nms import NMSError
from nms.data.programs import search
from nms.data.programs.columns import describe_search, steps_of, with_marks, with_outcomes
from nms.programs import Outcome, Step


def outcome_for(text):
    steps = [Step("given", (), "quantity", None, f"given {text}", 0, 0, 0, 1), Step("copy", (0,), "number", text, "")]
    return Outcome(steps, "work" if text == "3" else None, 0.5)


@pytest.fixture
def searched(monkeypatch):
    """The texts that reach the workers. The text `!` interrupts them."""
    texts = []

    def search_in_pool(missing):
        for text in missing:
            if text == "!":
                raise KeyboardInterrupt
            texts.append(text)
            yield outcome_for(text)

    monkeypatch.setattr(search, "_search_in_pool", search_in_pool)
    return texts


def test_no_text_is_searched_twice(searched, tmp_path):
    for texts in (["1", "2", "1"], ["3", "2", "二"], []):
        assert list(search.cached_search(texts, tmp_path)) == list(map(outcome_for, texts))
    assert searched == ["1", "2", "3", "二"]


def test_an_interrupted_search_goes_on_where_it_was(searched, tmp_path, monkeypatch):
    monkeypatch.setattr(search, "COMMIT_EVERY", 2)
    with pytest.raises(KeyboardInterrupt):
        search.cached_search(["1", "2", "3", "!"], tmp_path)
    search.cached_search(["1", "2", "3"], tmp_path)
    assert searched == ["1", "2", "3", "3"]


def test_other_operations_search_again(searched, tmp_path, monkeypatch):
    search.cached_search(["1"], tmp_path)
    monkeypatch.setattr(search, "_digest_of_search", lambda: "other")
    search.cached_search(["1"], tmp_path)
    assert searched == ["1", "1"]


def test_a_damaged_cache_is_named(searched, tmp_path):
    search.cached_search(["1"], tmp_path)
    next(tmp_path.glob("*.db")).write_text("no database" * 100)
    with pytest.raises(NMSError, match=r"\.db cannot be used.*Delete it"):
        search.cached_search(["1"], tmp_path)


def test_steps_survive_a_table_and_are_marked_and_counted():
    texts = [str(number % 5) for number in range(450)]
    outcomes = [Outcome([], None, 0.0) if text == "0" else outcome_for(text) for text in texts]
    marked = with_marks(with_outcomes(pa.table({"answer": [r"\frac{4}{2}"] * 450, "text": ["?"] * 450}), outcomes))
    assert list(steps_of(marked.slice(1))) == [outcome.steps for outcome in outcomes[1:]]
    assert marked["credit"].to_pylist()[:3] == [[], [0, 0], [0, 1]]
    assert describe_search(marked) == "A program gives the answer of 90 of 450 problems. Limits hit: work 90."


def test_the_answers_own_form_gets_more_credit_than_an_equivalent_one():
    steps = [Step("any", (), "", answer, "") for answer in ("(x-1)(x+1)", "x^{2}-1", "x^2+1")]
    keys = pa.table({"answer": ["(x - 1)(x + 1)", "-1+x^2"], "text": ["Find $f(x)$."] * 2})
    problems = with_outcomes(keys, [Outcome(steps, None, 0.0)] * 2)
    assert with_marks(problems)["credit"].to_pylist() == [[1, 0.125, 0], [1, 1, 0]]


def test_handing_back_the_question_earns_no_credit():
    steps = [Step("any", (), "", answer, "") for answer in ("x^2+9x+20", "(x+5)(x+4)")]
    keys = pa.table({"answer": ["(x+4)(x+5)"], "text": ["Factorise $x^2+9x+20$."]})
    assert with_marks(with_outcomes(keys, [Outcome(steps, None, 0.0)]))["credit"].to_pylist() == [[0, 1]]
