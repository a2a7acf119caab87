import importlib
from pathlib import Path

import numpy as np
import pytest

from nms.reporting.results import Results

ROOT = Path(__file__).parent.parent
STUDIES = sorted(path.stem for path in (ROOT / "docs/results/runs").glob("*.csv"))


@pytest.fixture
def published(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module("published")


@pytest.fixture
def publish(published, monkeypatch, tmp_path):
    monkeypatch.setattr(published, "RESULTS", tmp_path / "published")

    def publish(study):
        monkeypatch.setattr("sys.argv", ["published.py", str(study.root), "tiny"])
        published.main()

    return publish


@pytest.mark.parametrize("name", STUDIES)
def test_the_published_grades_add_up_to_the_published_scores(published, name):
    rows = published.read_rows(published.RESULTS / f"{name}.csv")
    scores = {(row["model"], row["split"], row["seed"]): row for row in rows}
    for run in published.read_runs(name):
        [exam] = [exam for exam in published.read_exams(name, [int(run["seed"])]) if exam.splits == (run["split"],)]
        for metric in ("acc", "acc_equivalent"):
            expected = float(scores[run["model"], run["split"], run["seed"]][metric])
            assert exam.estimate(run["model"], metric).value == pytest.approx(expected, abs=0.011)


def test_a_comparison_shows_each_seeds_published_score(published, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["paired.py", "paper-scale", "nms-tuned", "transformer-tuned"])
    importlib.import_module("paired").main()
    rows = published.read_rows(published.RESULTS / "paper-scale.csv")
    scores = [f"{float(row['acc']):.1f}" for row in rows if row["model"] == "transformer-tuned"]
    assert len(scores) == 3
    assert f"| {', '.join(scores)} |" in capsys.readouterr().out


def test_a_study_published_in_parts_reads_back_as_the_whole(published, publish, finished, set_params):
    whole = Results(finished).splits
    names = finished.params.split.names
    for name in (*names, names[0]):
        publish(set_params(finished.root, split={"names": [name]}))

    exams = published.read_exams("tiny")
    assert [exam.splits for exam in exams] == [exam.splits for exam in whole]
    for exam, expected in zip(exams, whole, strict=True):
        assert exam.rows.keys() == expected.rows.keys()
        for row, grades in exam.rows.items():
            np.testing.assert_array_equal(grades["exact"], expected.rows[row]["exact"])
        np.testing.assert_array_equal(exam.cosines == 0, expected.cosines < 0.5)
    assert (published.RESULTS / "tiny.csv").read_text() == (finished.results / "metrics.csv").read_text()


def test_runs_on_other_test_problems_are_not_paired(published, publish, finished):
    publish(finished)
    path = published.RESULTS / "runs/tiny.csv"
    path.write_text(path.read_text().replace(published.read_runs("tiny")[0]["problems"], "other", 1))
    with pytest.raises(SystemExit, match="different test problems"):
        published.read_exams("tiny")


def test_published_runs_can_be_compared_on_each_source(published, publish, set_params, run_stages, tmp_path):
    changes = {"data": {"source": "generated-structure", "size": 90}, "split": {"names": ["official"]}}
    study = run_stages(set_params(tmp_path / "study", **changes, grid={"models": ["nearest"], "tuned": []}))
    publish(study)
    [exam] = published.read_exams("tiny")
    parts = {part.label.rpartition(" ")[2]: part for part in importlib.import_module("paired").parts_of(exam)}
    rows = published.read_rows(study.results / "sources.csv")
    assert [row["source"] for row in rows] == ["shallow", "renamed", "retyped", "deeper"]
    for row in rows:
        assert parts[row["source"]].estimate("nearest", "acc").value == pytest.approx(float(row["acc"]), abs=0.01)
