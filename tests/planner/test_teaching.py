import sqlite3

import pytest

from nms import NMSError
from nms.planner import finding
from nms.planner.lexicon import Lexicon
from nms.planner.shapes import shape_of
from nms.planner.teaching import lessons_in
from nms.programs.program import DECLINE


@pytest.fixture
def taught(tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "all_examples", list)

    def taught(*problems):
        rows = [{"text": text, "answer": key, "part": "train", "annotation": note} for text, key, note in problems]
        return lessons_in(finding.with_programs(rows, tmp_path), ["train"])

    return taught


def test_a_found_program_shares_its_credit_with_luck_and_a_true_one_does_not(taught):
    text = "Find the larger root of $x^2-10x+21=0$."
    found, true, none = taught((text, "7", None), (text, "7", "sketch: greatest(solve(_))"), ("Why?", "7", None))
    assert (found.programs[0], found.programs[-1]) == (("greatest", ("solve", 0)), DECLINE)
    assert found.credits[0] == 1 > found.credits[-1] > 0
    assert (true.programs, true.used) == ([("greatest", ("solve", 0))], [0])
    assert (none.programs, none.used) == ([DECLINE], None)


def test_working_that_the_solution_does_not_show_lowers_the_credit(taught):
    text = "Find the sum of the roots of $|x-40|=15$."
    shown, unshown = taught((text, "80", "solution: They are 25 and 55."), (text, "80", "solution: By symmetry."))
    assert shown.credits[0] > 2 * unshown.credits[0]


def test_no_problem_is_searched_twice(taught, monkeypatch):
    first = taught(("Solve $2x=6$.", "3", None))
    monkeypatch.setattr(
        finding, "outcomes_of", lambda jobs, count, label: [] if not count else pytest.fail("It searched.")
    )
    assert taught(("Solve $2x=6$.", "3", None)) == first


def test_a_damaged_cache_is_named(taught, tmp_path):
    taught(("Solve $2x=6$.", "3", None))
    [store] = tmp_path.glob("*.db")
    store.write_bytes(b"no database" * 100)
    with pytest.raises(NMSError, match="Delete it") as raised:
        taught(("Solve $2x=6$.", "3", None))
    assert isinstance(raised.value.__cause__, sqlite3.DatabaseError)


def test_the_lexicon_notices_a_word_that_a_program_passes_over():
    plain, nothing = frozenset({"solve"}), frozenset()
    lexicon = Lexicon.fit(
        [({"find": nothing}, plain)] * 200 + [({"find": nothing, "larger": nothing}, plain | {"greatest"})] * 40
    )
    words = {"find": nothing, "larger": nothing, "nicest": nothing, "biggest": frozenset({"greatest"})}
    assert lexicon.unheeded(words, plain) == (pytest.approx(0.25 / 41, abs=1e-4), "larger")
    assert lexicon.unheeded(words, plain | {"greatest"})[0] > 0.9
    assert lexicon.new_words(words, plain) == ["nicest", "biggest"]
    assert lexicon.new_words(words, plain | {"greatest"}) == ["nicest"]


def test_answers_of_one_sort_have_one_shape():
    sorts = [["7", r"3\text{ cm}"], ["45", r"30^\circ"], [r"\frac12", "0.25"], ["2, 3", r"\pm1"], ["(1,2)"], ["x+1"]]
    shapes = [{shape_of(answer) for answer in sort} for sort in sorts]
    assert all(len(each) == 1 for each in shapes)
    assert len(set.union(*shapes)) == len(sorts)
