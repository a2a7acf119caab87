import json
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.metrics import precision_recall_curve

from nms.reporting.coverage import Answers, coverage_curve, write_coverage_plot
from nms.reporting.importances import importances_of
from nms.reporting.results import Exam
from nms.reporting.sections.bank import length_bins
from nms.reporting.sections.breakdowns import MOST_CONCEPTS, by_concept
from nms.reporting.sections.comparisons import compare
from nms.reporting.sections.embeddings import agreement
from nms.reporting.sections.programs import anatomy_of
from nms.reporting.sections.shares import spread


def exam_of(concepts=None, **rows):
    rows = {row: {key: np.array(values) for key, values in grades.items()} for row, grades in rows.items()}
    size = next(iter(rows.values()))["exact"].shape[1]
    return Exam("80/20", ("80",), concepts or [None] * size, np.zeros(size), rows)


def test_a_verdict_needs_the_corrected_p_value():
    # Six wins and no loss give 2/64, which Holm doubles; ten give 2/1024, which it triples.
    rights = {"own": 10, "none": 0, "some": 4, "same": 10}
    exam = exam_of(**{row: {"exact": [np.arange(10) < right]} for row, right in rights.items()})
    tests = compare(exam, "own", ["none", "some", "same"], "acc")
    assert [test.p for test in tests] == pytest.approx([6 / 1024, 4 / 64, 1])
    assert [(test.won, test.lost, test.verdict) for test in tests] == [
        (10, 0, "better"),
        (6, 0, "unclear"),
        (0, 0, "unclear"),
    ]
    assert compare(exam, "none", ["own"], "acc")[0].verdict == "worse"


def test_rare_concepts_and_problems_without_one_are_counted_together():
    concepts = [*(f"c{number:02}" for number in range(MOST_CONCEPTS) for _ in "ab"), "rare", None]
    *named, rest = by_concept(exam_of(concepts, own={"exact": [[concept == "rare" for concept in concepts]]}), "acc")
    assert [(part.size, part.rows["own"].value) for part in named] == [(2, 0)] * MOST_CONCEPTS
    assert (rest.name, rest.size, rest.rows["own"].value) == (None, 2, 50)


def test_a_program_row_is_divided_by_its_decisions_or_else_by_its_sources():
    grades = {
        "source": [["program", "program", "nearest", "program"], ["program", "decoder", "nearest", "program"]],
        "exact": [[1, 0, 0, 0], [1, 0, 0, 0]],
        "equivalent": [[1, 1, 0, 0], [1, 0, 1, 0]],
        "reachable": [[True, True, False, True]] * 2,
        "confidence": [[0.9, 0.95, 0.1, 0.89], [1.0, 0.2, 0.3, 0.9]],
    }
    anatomy = anatomy_of(exam_of(own=grades), "own")
    assert [(each.name, each.share, each.exact.value, each.equivalent.value) for each in anatomy.parts] == [
        ("program", 62.5, 40, 60),
        ("nearest", 25, 0, 50),
        ("decoder", 12.5, 0, 0),
    ]
    assert (anatomy.any_right.value, anatomy.confident.share, anatomy.confident.equivalent.value) == (75, 50, 75)
    parts = anatomy_of(exam_of(own=grades | {"answered": [[True, False, False, False]] * 2}), "own").parts
    assert [(each.name, each.share, each.exact.value) for each in parts] == [("answered", 25, 100), ("declined", 75, 0)]


def test_accuracy_at_each_threshold_is_scikit_learns_precision():
    random = np.random.default_rng(0)
    confidence = random.integers(0, 9, 50) / 8
    right = random.random(50) < confidence
    coverage, accuracy = coverage_curve(Answers(confidence, right))
    precision, _, thresholds = precision_recall_curve(right, confidence)
    assert accuracy == pytest.approx(100 * precision[-2::-1])
    assert coverage == pytest.approx([100 * (confidence >= threshold).mean() for threshold in thresholds[::-1]])


def test_the_coverage_plot_is_an_svg_file_with_real_escaped_text(tmp_path):
    answers = [(0.99, True), (0.9, False), (0.5, True), (0.1, False), (0.0, False)]
    graded = tmp_path / "graded.jsonl"
    graded.write_text("\n".join(json.dumps({"confidence": sure, "equivalent": right}) for sure, right in answers))
    write_coverage_plot(tmp_path / "plot.svg", {"<b>$a$": [graded]}, "圆锥曲线 & <script>")
    texts = [text.text for text in ElementTree.parse(tmp_path / "plot.svg").iter("{http://www.w3.org/2000/svg}text")]
    assert {"圆锥曲线 & <script>", "<b>$a$: 50.0% right on 40.0%"} <= set(texts)


def test_the_setting_that_decides_the_score_is_the_most_important():
    def trial(depth, size):
        params = {"depth": depth, "gru_size": size} | {f"layer_size_{n}": 50 * (1 + size % 3) for n in range(depth)}
        params |= {"dropout": depth / 10 - 0.1, "learning_rate": 0.001 * depth}
        return {"state": "complete", "params": params, "best": {"valid_acc": 0.0, "valid_loss": 1000 / size}}

    trials = [trial(depth, size) for depth in (1, 2, 3) for size in range(30, 131, 20)]
    importances = importances_of(trials)
    assert next(iter(importances)) == "gru_size"
    assert sum(importances.values()) == pytest.approx(100)
    assert importances_of(trials[:2]) == importances_of(trials[:1] * 5) == {}


def test_agreement_counts_neighbours_and_not_the_problem_itself():
    # A problem's ten neighbours are the five others of its concept, and five of the rest.
    concepts = np.repeat([0, 1], 6)
    assert agreement(np.eye(2)[concepts], concepts) == 50


def test_labels_keep_their_order_and_their_distance():
    places = spread({"a": 0, "b": 1, "c": 50, "d": 52, "e": 100}, top=100, gap=0.1)
    assert places == pytest.approx({"a": 0, "b": 0.1, "c": 0.46, "d": 0.56, "e": 1})


def test_one_very_long_problem_falls_in_an_open_last_bin():
    bins, labels = length_bins(np.array([*range(100), *range(100), 9000]))
    assert (labels[0], labels[-1], bins[0], bins[-1]) == ("0", "90+", 0, 9)
