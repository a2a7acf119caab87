import sqlite3

import pytest

from nms.checking.bank import CHUNK_SIZE, check_bank
from nms.checking.journal import journal_of
from nms.data.problem import Bank, Problem, Skipped
from nms.solver import Solution


class Lookup:
    """Answers the problems that it is given answers to, and declines the rest."""

    def __init__(self, answers=None, confidence=None):
        self.answers, self.confidence, self.asked = answers or {}, confidence or {}, []

    def solve(self, texts, **_):
        self.asked += texts
        return [self._solution(text, self.answers.get(text, "")) for text in texts]

    def _solution(self, text, answer):
        caution = "" if answer else "The model found no answer."
        return Solution(answer, self.confidence.get(text, 0.9), source="program", caution=caution, guess=answer)


def bank_of(*rows):
    return Bank([Problem(f"q{number}", *row) for number, row in enumerate(rows, start=1)])


def test_suspects_come_first_and_the_surest_of_them_first_and_no_record_is_lost():
    bank = bank_of(("One?", "1"), ("Two?", "3"), ("Three?", "4"), ("Four?", "4"), ("Five?", None))
    bank.skipped.append(Skipped("line 9", "the text is empty"))
    solver = Lookup({"One?": "1", "Two?": "2", "Three?": "3"}, {"Two?": 0.85, "Three?": 0.95})
    assert [(each.id, each.verdict) for each in check_bank(bank, solver, 2)] == [
        ("q3", "differs"),
        ("q2", "differs"),
        ("q4", "not checked"),
        ("q5", "not checked"),
        ("", "not checked"),
        ("q1", "agrees"),
    ]


@pytest.mark.parametrize(
    ("first", "second", "are_copies"),
    [
        (("3. How far is $x^2$ from it?", "5"), ("Exercise 17: How far is $x^{2}$ from it? [2 marks]", "6"), True),
        (("第3题 甲有5个，乙有几个？", "5"), ("（12）甲有5个,乙有几个?", "6"), True),
        (("How far? A. 5 B. 6 C. 7", "A"), ("2. How far? A. 7 B. 6 C. 5", "A"), True),
        (("How far? A. 5 B. 6 C. 7", "A"), ("2. How far? A. 7 B. 6 C. 5", "C"), False),
        (("3. How far is it?", "1/2"), ("4. How far is it?", "0.5"), False),
        (("How far is $2^{x+1}$?", "5"), ("How far is $2^{x}+1$?", "6"), False),
        (("3 boys ran. How far?", "5"), ("4 boys ran. How far?", "6"), False),
    ],
)
def test_copies_with_different_keys_differ_whatever_their_numbering(first, second, are_copies):
    findings = check_bank(bank_of(first, second), Lookup(), 1)
    expected = [("differs", ("q2",)), ("differs", ("q1",))] if are_copies else [("not checked", ())] * 2
    assert [(each.verdict, each.copies) for each in findings] == expected


def test_a_key_in_the_wrong_row_says_whose_it_is():
    bank = bank_of(("One?", "x^2+9x"), ("Two?", "x^2+9x"))
    suspect, right = check_bank(bank, Lookup({"One?": "x^2-4", "Two?": "x^2+9x"}), 1)
    assert (suspect.id, right.verdict) == ("q1", "agrees")
    assert "The key is the answer to q2" in suspect.reason


def test_an_interrupted_check_goes_on_where_it_stopped_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("NMS_CACHE_DIR", str(tmp_path))
    bank = bank_of(*((f"Number {number}?", str(number % 50)) for number in range(3 * CHUNK_SIZE)))
    answers = {problem.text: str(number) for number, problem in enumerate(bank.problems)}
    done = []

    def interrupt(count):
        done.append(count)
        if sum(done) == 2 * CHUNK_SIZE:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), journal_of("bank", "model") as journal:
        check_bank(bank, Lookup(answers), 1, interrupt, journal)
    [stored] = tmp_path.rglob("*.db")
    with sqlite3.connect(stored) as store:
        assert "Number" not in "".join(store.iterdump())
    bank.problems[0] = Problem("q1", "Number 0?", "8")
    with journal_of("bank", "model") as journal:
        resumed = check_bank(bank, solver := Lookup(answers), 1, journal=journal)
    assert len(solver.asked) == CHUNK_SIZE + 1
    assert resumed == check_bank(bank, Lookup(answers), 1)
    assert not list(tmp_path.rglob("*.db"))
