import csv
import json
import re

import pytest

from nms.evaluation.report import declining_table, mean_over_seeds, table
from nms.reporting.page import render
from nms.reporting.results import Results
from nms.storage import read_json, write_json


def test_the_table_has_a_row_a_model_and_means_over_seeds():
    rows = [
        {"model": "nms", "split": split, "acc": acc, "bleu": 100, "rouge": 0}
        for split, acc in [("60", 1), ("60", 2), ("90", 30)]
    ]
    assert table(mean_over_seeds(rows)).splitlines() == [
        "| model | 60/40             | 90/10             |",
        "| ----- | ----------------- | ----------------- |",
        "|       |   ACC  BLEU ROUGE |   ACC  BLEU ROUGE |",
        "| nms   |   1.5 100.0   0.0 |  30.0 100.0   0.0 |",
    ]


@pytest.mark.parametrize(("extra", "heading"), [({}, "ACC EQUIV RIGHT"), ({"acc_equation": 3}, "ACC EQUAT")])
def test_equivalent_answers_stand_beside_acc_except_for_word_problems(extra, heading):
    rows = [{"model": "nms", "split": "80", "acc": 1, "acc_equivalent": 2, "acc_right": 2, **extra}]
    assert table(mean_over_seeds(rows)).splitlines()[2].split("|")[2].strip() == heading


def test_a_metric_that_one_fold_lacks_has_no_mean_over_folds():
    folds = [{"split": "fold0", "acc": 10, "acc_equation": 5}, {"split": "fold1", "acc": 20, "acc_equation": None}]
    assert mean_over_seeds([{"model": "llm", **fold} for fold in folds])["llm"]["mean"] == {"acc": 15}


def test_precision_over_seeds_is_that_of_all_their_answers_and_is_blank_with_none():
    runs = [("some", 10, 100), ("some", 0, None), ("some", 50, 40), ("none", 0, None)]
    means = mean_over_seeds({"model": m, "split": "80", "acc": 5, "answered": a, "precision": p} for m, a, p in runs)
    assert means["none"]["80"] == {"acc": 5, "answered": 0}
    assert declining_table(means).splitlines()[2:] == [
        "|       |  ANSW  PREC |",
        "| some  |  20.0  50.0 |",  # 10 + 20 right of 10 + 50
        "| none  |   0.0     - |",
    ]
    assert "ANSW" not in table(means)


def test_metrics_csv_has_the_stated_columns_and_agrees_with_the_graded_predictions(finished):
    lines = (finished.results / "metrics.csv").read_text().splitlines()
    assert lines[0] == (
        "model,split,seed,n_test,acc,acc_equivalent,acc_novel,n_novel,bleu,rouge,acc_right,answered,precision,converged"
    )
    for row, cell in zip(csv.DictReader(lines), finished.cells(), strict=True):
        graded = [json.loads(line) for line in finished.graded(cell).read_text().splitlines()]
        assert (row["model"], row["split"]) == (cell.model, cell.split)
        assert [each["id"] for each in graded] == json.loads(finished.split(cell.split).read_text())["test"]
        assert float(row["rouge"]) == pytest.approx(sum(each["rouge"] for each in graded) / len(graded), abs=0.006)


def test_figures_on_generated_problems_are_labelled_so(finished):
    assert "generated problems" in finished.table.read_text().splitlines()[0]


def test_every_table_marks_the_models_that_were_still_improving(finished, run_stages):
    for cell in finished.cells():
        run = read_json(finished.run(cell) / "run.json")
        assert run["converged"] is (None if cell.model == "most-frequent" else False)
        if cell.model == "nms" or (cell.model, cell.split) == ("nms-f", "60"):
            write_json(finished.run(cell) / "run.json", run | {"converged": True})
    run_stages(finished, ["evaluate", "report"])
    markdown, latex, page = finished.table.read_text(), finished.latex_table.read_text(), render(Results(finished))
    assert re.findall(r"\| (\S+) ↑", markdown) == ["nms-f", "nms-tuned"]
    assert set(re.findall(r"^(\S+)\$\^\\uparrow", latex, re.MULTILINE)) == {"nms-f", "nms-tuned"}
    assert set(re.findall(r'"row">(\S+) ↑', page)) == {"nms-f", "nms-tuned"}
    assert all("nms-f (1 of 2 runs), nms-tuned." in text for text in (markdown, latex, page))
