import csv
from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nms import NMSError
from nms.config import DataParams, Source, SplitParams, validate
from nms.data.mixtures import mixed_split
from nms.data.splits import FEWEST_AWAY, away_from_home, read_parts
from nms.data.tables import read_table
from nms.data.twins import fingerprints, pattern_of
from nms.reporting.page import render
from nms.reporting.results import Results


def word(number):
    return "".join(chr(ord("a") + int(digit)) for digit in str(number))


def table(*rows):
    names = ("source", "part", "text")
    return pa.Table.from_pylist(
        [dict(zip(names, row, strict=True), id=f"{row[0]}:{row[2]}", fold=None) for row in rows]
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (r"Simplify: $\dfrac{x^{2}}{3}$.", r"In the following exercises, simplify. \(\frac{x^2}{3}\)"),
        (r"Solve $\left(x−1\right)^2=4$", "solve (x - 1)² = 4."),
    ],
)
def test_typesetting_makes_no_new_problem(first, second):
    assert len(set(fingerprints([first, second]))) == 1


def test_other_mathematics_does():
    texts = [r"\frac{1}{23}", r"\frac{12}{3}", "1.5", "15", "1,5", "x+1", "x-1", "5!", "5"]
    assert len(set(fingerprints(texts))) == len(texts)


@given(st.lists(st.integers(0, 10**6), min_size=4, max_size=4))
def test_twins_differ_in_their_numbers_alone(numbers):
    a, b, c, d = numbers
    assert pattern_of(f"Solve ${a}x={b}$.") == pattern_of(f"Solve {c}x = {d}.5") != pattern_of(f"Solve ${a}+x={b}$.")


def test_no_source_trains_or_validates_on_a_twin_of_anothers_test_problem():
    problems = table(
        *(("a", "train", text) for text in ("Add 1 and 2.", "Halve 8.", "Double 3.", "Double 4.")),
        ("a", "valid", "Add 5 and 5."),
        ("b", "valid", "Double $3$"),
        ("b", "test", "Add 30 and 7."),
    )
    split = mixed_split(problems, "official", SplitParams(), [Source(name="a"), Source(name="b")])
    assert split["train"] == ["a:Halve 8.", "a:Double 4."]
    assert sorted(split["twins"]) == ["a:Add 1 and 2.", "a:Add 5 and 5.", "a:Double 3."]
    assert (split["valid"], split["test"]) == (["b:Double $3$"], ["b:Add 30 and 7."])


def test_a_ratio_leaves_out_the_twins_of_another_sources_tests_but_not_of_its_own():
    problems = table(
        *(("a", None, f"{verb} {number}.") for verb in ("Halve", "Double") for number in range(50)),
        *(("b", None, f"Double {number}.") for number in range(50, 100)),
    )
    split = mixed_split(problems, "80", SplitParams(), [Source(name="a"), Source(name="b")])
    assert {each.split()[0] for each in split["train"]} == {"a:Halve"}
    assert {each.split()[0] for each in split["twins"]} == {"a:Double", "b:Double"}


def test_long_answers_are_left_out_on_request_and_listed(set_params, run_stages, tmp_path):
    study = run_stages(set_params(tmp_path, data={"longest_answer": 2}), ["parse"])
    kept, skipped = read_table(study.problems)["target"].to_pylist(), study.skipped.read_text().splitlines()
    assert max(map(len, kept)) == 2
    assert len(kept) + len(skipped) == 150
    assert all("data.longest_answer" in line for line in skipped)


def test_a_weight_is_how_often_a_training_problem_stands():
    weights = {"none": 0, "half": 0.5, "more": 2.25}
    problems = table(*((name, None, f"{name} {word(n)}") for name in weights for n in range(2000)))
    split = mixed_split(problems, "official", SplitParams(), [Source(name=n, weight=w) for n, w in weights.items()])
    counts = {part: Counter(each.partition(":")[0] for each in ids) for part, ids in split.items()}
    for name, weight in weights.items():
        assert counts["train"][name] == pytest.approx(weight * 2000 * 0.9 * 0.9, rel=0.07)
        assert counts["test"][name] == pytest.approx(200, rel=0.25)
    assert {each for ids in split.values() for each in ids} == set(problems["id"].to_pylist())


def test_confidence_is_fitted_on_topics_and_sources_that_training_lacks_if_they_are_enough():
    def problems(*kinds):
        return pa.Table.from_pylist([{"source": source, "concept": concept} for source, concept in kinds])

    train, home = problems(("a", "sums"), ("b", None)), [("a", "sums"), ("b", None)]
    away = [("a", "roots"), ("c", None)] * (FEWEST_AWAY // 2)
    assert away_from_home(train, problems(*home, *away)) == problems(*away)
    assert len(away_from_home(train, problems(*home, *away[1:]))) == FEWEST_AWAY + 1


@pytest.mark.parametrize(
    ("source", "message"),
    [([], "at least 1"), (["math", "math"], "stands twice"), ([{"name": "math", "wieght": 2}], "Did you mean weight")],
)
def test_a_list_that_is_wrong_is_refused(source, message):
    with pytest.raises(NMSError, match=message):
        validate(DataParams, {"source": source})


def test_a_study_of_several_sources_is_scored_by_source(set_params, run_stages, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/<b>.csv").write_text("question,answer\n" + "".join(f"Say {word(n)}.,7\n" for n in range(100)))
    sources = ["generated", {"name": "data/<b>.csv", "weight": 3}]
    grid = {"models": ["most-frequent"], "tuned": []}
    study = run_stages(set_params(tmp_path, data={"source": sources}, split={"names": [80]}, grid=grid))

    [train] = read_parts(study, "80", "train")
    assert set(Counter(text for text in train["text"].to_pylist() if text.startswith("Say")).values()) == {3}
    rows = {row["source"]: row for row in csv.DictReader((study.results / "sources.csv").read_text().splitlines())}
    assert float(rows["data/<b>.csv"]["acc"]) == 100 > 20 > float(rows["generated"]["acc"])
    assert r"data/\<b\>.csv: most-frequent" in study.table.read_text()
    page = render(Results(study))
    assert "Accuracy by source" in page
    assert "data/<b>.csv" not in page
