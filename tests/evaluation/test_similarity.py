from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow.parquet as pq
import pytest
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer

from nms.data.generator import generate
from nms.data.problem import Problem
from nms.data.tasks import TASKS
from nms.evaluation.similarity import cache
from nms.evaluation.similarity.cache import BankCache
from nms.evaluation.similarity.duplicates import find_duplicates
from nms.evaluation.similarity.leaders import find_leaders
from nms.evaluation.similarity.ngrams import Terms
from nms.evaluation.similarity.ranking import term_counts, tfidf_cosines
from nms.evaluation.similarity.terms import read_terms

TRAIN = (
    "A train leaves at noon and travels 120 km in 2 hours on a straight track. "
    "What is its average speed in kilometres per hour over the whole of the journey?"
)


def groups_of(*rows, task="formula", **options):
    problems = [
        row if isinstance(row, Problem) else Problem(str(n), *([row] if isinstance(row, str) else row))
        for n, row in enumerate(rows)
    ]
    return find_duplicates(problems, Terms.of([problem.text for problem in problems]), TASKS[task], **options)


@pytest.mark.parametrize(
    ("first", "second", "relation"),
    [
        ("Solve $x^2-5x+6=0$.", "solve: x² − 5x + 6 = 0", "same"),
        (r"Add $\dfrac{3}{4}$ to $\left(x\right)^{2}$.", r"Add \(\frac34\) to $x^2$", "same"),
        ("Take 3/4 of 25% of -80.", r"Take $\frac34$ of $25\%$ of $-80$.", "same"),
        ("Share 20 in the ratio 2:3.", "Share twenty in the ratio $2:3$.", "same"),
        ("Find the mean of 3 and 4.", "Findthe meanof 3 and 4.", "same"),
        ("求椭圆$x^2+2y^2=1$的离心率。", "求椭圆 x²＋2y²＝1 的离心率.", "same"),
        ("Solve $x^2-5x+6=0$.", "Solve $x^2+7x-8.5=0$.", "other numbers"),
        ("Find the last digit of $2^{10}$.", "Find the last digit of $7^{35}$.", "other numbers"),
        ("Add 3 and 4.", "Add -3 and 4.", "other numbers"),
        ("小明有5个苹果，吃了2个，还剩几个？", "小明有12个苹果，吃了7个，还剩几个？", "other numbers"),
        (TRAIN, TRAIN.replace("average", "avarage"), "near"),
        (TRAIN, "17. " + TRAIN, "same"),
        (r"Simplify $\frac{x+1}{2}$.", r"Simplify $x+\frac{1}{2}$.", None),
        ("Solve $x^2-5x+6=0$.", "Solve $x^3-5x+6=0$.", None),
        ("Compute $7+3$.", "Compute $7-3$.", None),
        ("Compute $1+2$.", "Compute $1+2+3+4$.", None),
        ("Find $f(2)$.", "Find $f'(2)$.", None),
        ("Find the area of a square of side 5.", "Find the perimeter of a square of side 5.", None),
        ("[asy]draw(A);[/asy]", "[asy]draw(B);[/asy]", None),
    ],
)
def test_two_problems_are_related_as_a_teacher_would_say(first, second, relation):
    assert [group.members[1].relation for group in groups_of(first, second)] == ([relation] if relation else [])


def test_small_differences_do_not_chain():
    words = [a + b for a in "abcdefgh" for b in "aeiou"]
    steps = [" ".join(words[start : start + 30]) for start in range(5)]
    assert all(groups_of(*pair) for pair in pairwise(steps))
    assert not groups_of(steps[0], steps[2])
    assert [[member.row for member in group.members] for group in groups_of(*steps)] == [[0, 1], [2, 3]]


def test_only_copies_can_conflict_and_they_come_first():
    groups = groups_of(
        ("Halve $1$.", "0.5"),
        ("Halve 1", r"\frac12"),
        ("Halve $4$.", "2"),
        (TRAIN, "60"),
        (TRAIN.replace("average", "mean"), "50"),
        ("Double $3$.", "6"),
        ("Double $4$.", "8"),
        ("double 4", "9"),
        "Double 3",
        (r"Find $\frac{1}{2x}$ at 4.", "1/8"),
        (r"Find $\frac{1}{2}x$ at 4.", "2"),
    )
    assert [group.conflicts for group in groups] == [[[6, 7]], [], [], []]
    assert [group.doubts for group in groups] == [[], [[3, 4]], [], []]


def test_a_word_problems_equation_stands_for_its_answer():
    problems = [Problem(str(n), "Add 2 and 3.", equation=each) for n, each in enumerate(["x=2+3", "x=3+2", "x=2*3"])]
    assert [bool(groups_of(*problems[:n], task="word")[0].conflicts) for n in (2, 3)] == [False, True]


def test_problems_with_other_drawings_are_never_the_same():
    short = [Problem(n, f"Find the angle $x$. [asy]draw({n});[/asy]", n, needs_picture=True) for n in "12"]
    assert not groups_of(*short)
    [group] = groups_of(*(replace(problem, text=TRAIN + problem.text) for problem in short))
    assert (group.members[1].relation, group.conflicts, group.doubts) == ("other numbers", [], [])


@pytest.mark.parametrize("threshold", [0.5, 0.7, 0.85, 1.0])
def test_leaders_are_those_that_comparing_every_pair_finds(threshold):
    random = np.random.default_rng(0)
    held = (random.random((12, 40)) < 0.4)[random.integers(12, size=200)] ^ (random.random((200, 40)) < 0.04)
    sets, expected = [set(np.flatnonzero(row)) for row in held], []
    for row, own in enumerate(sets):
        shares = {other: len(own & sets[other]) / len(own | sets[other]) for other in sorted(set(expected))}
        near = [other for other, share in shares.items() if share >= threshold]
        expected.append(max(near, key=shares.get, default=row))
    assert 12 <= len(set(expected)) < 200
    assert find_leaders(csr_array(held), threshold)[0].tolist() == expected


def test_hashed_ngrams_give_the_cosines_of_named_ones():
    def ngrams(text):
        reading = read_terms(text)
        return [*((term,) for term in reading.terms), *pairwise(["", *reading.pattern])]

    texts = [problem.text for problem in generate(30, seed=0)]
    vectors = TfidfVectorizer(analyzer=ngrams, sublinear_tf=True).fit_transform(texts)
    counts = term_counts(Terms.of(texts))
    assert tfidf_cosines(counts[:5], counts) == pytest.approx((vectors[:5] @ vectors.T).toarray(), abs=1e-5)


class Cached:
    """Caches each text in capitals, and notes what it had to compute."""

    def __init__(self):
        self.warnings = []

    def computes(self, *texts, maker="one", bank="bank.csv"):
        computed = []

        def compute(texts):
            computed.extend(texts)
            return [(maker + text).upper().encode() for text in texts]

        values = BankCache(bank, self.warnings.append).values(maker, texts, compute)
        assert values == [(maker + text).upper().encode() for text in texts]
        return computed


@pytest.fixture
def cached(tmp_path, monkeypatch):
    monkeypatch.setenv("NMS_CACHE_DIR", str(tmp_path))
    return Cached()


def test_only_new_texts_and_other_makers_are_computed(cached, monkeypatch):
    assert cached.computes("a", "b", "a") == ["a", "b"]
    assert cached.computes("b", "c", "a") == ["c"]
    assert cached.computes("a", maker="two") == ["a"]
    assert cached.computes("a", "c") == []
    monkeypatch.setattr(cache, "digest_of_code", lambda: "the next release")
    assert cached.computes("a") == ["a"]


def test_no_damaged_byte_of_a_cache_changes_a_value(cached, tmp_path):
    cached.computes("first", "second")
    [path] = tmp_path.rglob("*.parquet")
    sound = path.read_bytes()
    for place in [*range(0, len(sound), 23), sound.index(b"FIRST")]:
        path.write_bytes(sound[:place] + bytes([sound[place] ^ 1]) + sound[place + 1 :])
        cached.computes("first", "second")
    for content in (b"", sound[:-9]):
        path.write_bytes(content)
        assert cached.computes("first") == ["first"]
    pq.write_table(pq.read_table(path).replace_schema_metadata({"format": "99"}), path)
    assert cached.computes("first") == ["first"]
    assert (cached.computes("first"), cached.warnings) == ([], [])


def test_a_cache_that_cannot_be_written_is_a_warning(cached, tmp_path):
    (tmp_path / "similar").write_text("in the way")
    assert cached.computes("a") == ["a"]
    assert "NMS_CACHE_DIR" in cached.warnings[0]


def test_the_cache_keeps_few_files(cached, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_FILES", 2)
    for bank in "abcd":
        cached.computes("a", bank=bank)
    assert len(list(tmp_path.rglob("*.parquet"))) == 2
