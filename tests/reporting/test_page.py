"""Whole pages, of each kind of study."""

import csv
import json
import re
import shutil
from collections import Counter
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from markdown_it import MarkdownIt
from scipy import stats

from nms.evaluation.report import write_scores
from nms.reporting.graded import read_graded
from nms.reporting.latex import escape, write_latex
from nms.reporting.page import write_page
from nms.reporting.results import Results
from nms.reporting.sections import embeddings
from nms.reporting.sections.comparisons import rivals_of
from nms.storage import read_json, write_json, write_json_lines
from nms.study import Study

STAGES = ["parse", "graph", "split", "embed", "search", "explore", "train", "evaluate", "report"]


class Page(HTMLParser):
    """A study's page: its elements, and the text of each section."""

    def __init__(self, study):
        super().__init__()
        self.elements, self.sections, self._section = [], {}, "head"
        write_page(study)
        self.feed(study.page.read_text("utf-8"))
        self.sections = {name: " ".join(text.split()) for name, text in self.sections.items()}

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        if tag == "section":
            self._section = dict(attributes)["id"]

    def handle_data(self, data):
        self.sections[self._section] = f"{self.sections.get(self._section, '')} {data}"

    def assert_self_contained(self):
        ids = Counter(attributes["id"] for _, attributes in self.elements if "id" in attributes)
        assert set(ids.values()) == {1}
        for tag, attributes in self.elements:
            assert tag not in ("script", "img", "iframe", "object", "form", "base")
            for name, value in attributes.items():
                assert not name.startswith("on") and name != "src"
                assert not name.endswith("href") or value == "data:," or value.removeprefix("#") in ids
        assert "url(" not in self.sections["head"] and "@import" not in self.sections["head"]


@pytest.fixture
def study_of(tmp_path, set_params, run_stages):
    """A study of these records, with the reference rows alone."""

    def study_of(records, names, *, models=("most-frequent", "nearest"), seeds=(0,), task="formula", external=None):
        (tmp_path / "data").mkdir()
        (tmp_path / "data/a_<b>&题.json").write_text(json.dumps(records))
        (tmp_path / "data/llm.json").write_text(json.dumps(external))
        study = set_params(
            tmp_path,
            data={"source": "data/a_<b>&题.json", "task": task, "graphs": False},
            split={"names": names, "folds": 2},
            grid={"models": list(models), "tuned": [], "seeds": list(seeds)},
            evaluate={"external": {"llm_1": "data/llm.json"} if external else {}},
        )
        return run_stages(study, STAGES)

    return study_of


@pytest.fixture(scope="module")
def tiny(_finished_once, tmp_path_factory):
    """The tiny study and its page. `nms-f` is made to look like a row that runs programs, and `nms` stays."""
    study = Study(shutil.copytree(_finished_once.root, tmp_path_factory.mktemp("page") / "study"))
    extras = {"source": "program", "steps": ["solve 3x+1=10 for x: 3"], "reachable": True, "reading": "the root"}
    for cell in study.cells():
        if cell.model == "nms-f":
            write_json_lines(study.graded(cell), [record | extras for record in read_graded(study.graded(cell))])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(embeddings, "MOST_POINTS", 40)
        return study, Page(study)


def test_a_full_study_has_every_section_labelled_as_generated_and_needs_no_network(tiny):
    _, page = tiny
    names = "scores comparisons shares novelty concepts programs bank embeddings tuning examples"
    assert list(page.sections) == ["head", *names.split(), "methods"]
    assert all("generated problems" in page.sections[name] for name in ["head", *names.split()])
    assert page.sections["embeddings"].count("of neighbours share the concept") == 2
    page.assert_self_contained()


def test_the_page_and_the_latex_table_show_the_stored_scores_with_wilsons_intervals(tiny):
    study, page = tiny
    results = Results(study)
    for row in csv.DictReader((study.results / "metrics.csv").read_text().splitlines()):
        [exam] = [exam for exam in results.exams if exam.splits == (row["split"],)]
        for metric in ("acc", "acc_equivalent", "acc_right", "bleu", "rouge"):
            assert exam.estimate(row["model"], metric).value == pytest.approx(float(row[metric]), abs=0.011)
        right = round(float(row["acc"]) * len(exam) / 100)
        low, high = (round(100 * end, 2) for end in stats.binomtest(right, len(exam)).proportion_ci(method="wilson"))
        assert f"{float(row['acc']):.1f} {low:.1f}–{high:.1f}" in page.sections["scores"]
        assert f"{low:.1f}--{high:.1f}" in study.latex_table.read_text()
        assert f"Novel n = {row['n_novel']} " in page.sections["novelty"]


def test_a_row_that_runs_programs_is_known_by_its_keys(tiny):
    _, page = tiny
    assert "nms-f · 80/20 · any right 100.0" in page.sections["programs"]
    assert "Problems answered (%)" in page.sections["programs"]
    assert "Steps solve 3 x + 1 = 10 for x : 3" in page.sections["examples"]
    assert "Read as the root" in page.sections["examples"]
    assert "nms minus each rival" in page.sections["comparisons"]
    assert "nms-f minus each rival" in page.sections["comparisons"]


@pytest.mark.parametrize(("second", "headline"), [("ready", "nms"), ("nms-sym", "nms-sym")])
def test_the_page_opens_with_a_model_that_the_study_trained(second, headline):
    assert Results.headline.fget(SimpleNamespace(subjects=["nms", second])) == headline


def test_with_tuned_rivals_tuned_meets_tuned_and_untuned_meets_untuned(finished, set_params, run_stages):
    assert rivals_of(Results(finished)) == {"nms": ["most-frequent", "nms-f", "nms-tuned"]}
    study = run_stages(set_params(finished.root, split={"names": [60]}, grid={"tuned": ["nms", "nms-f"]}))
    assert rivals_of(Results(study)) == {
        "nms": ["most-frequent", "nms-f"],
        "nms-tuned": ["most-frequent", "nms-f-tuned"],
    }
    page = Page(study)
    assert "nms-tuned minus each rival" in page.sections["comparisons"]
    assert "nms-tuned" in page.sections["head"]


@pytest.mark.parametrize(("size", "is_shown"), [(60, False), (100, True)])
def test_the_head_has_no_figure_of_a_few_novel_problems(study_of, size, is_shown):
    page = Page(study_of([{"question": chr(0x4E00 + n) * 6, "answer": n} for n in range(size)], [80]))
    assert "Every test problem (80/20) is novel" in page.sections["novelty"]
    assert ("on novel problems" in page.sections["head"]) is is_shown


def test_folds_of_word_problems_are_pooled_over_seeds_beside_another_systems_answers(study_of, word_problems):
    problems = word_problems(60)
    records = [{"id": each.id, "text": each.text, "equation": each.equation} for each in problems]
    answers = [{"id": each.id, "prediction": "7"} for each in problems]
    study = study_of(records, ["fold0", "fold1"], seeds=(3, 4), task="word", external=answers)
    page = Page(study)

    assert list(page.sections) == ["head", "scores", "comparisons", "novelty", "bank", "examples", "methods"]
    assert "2 folds pooled n = 60 " in page.sections["scores"]
    assert re.search(r"llm_1 † [\d.]+ [\d.–]+ – – – ", page.sections["scores"])
    assert "permutation test" in page.sections["comparisons"]
    assert re.search(r"Gold x = .* → ", page.sections["examples"])
    assert "generated" not in " ".join(page.sections[name] for name in ("scores", "examples"))
    assert r"llm\textunderscore{}1" in study.latex_table.read_text()


def test_a_tiny_hostile_bank_is_escaped_everywhere_and_gives_the_same_bytes_again(study_of):
    attack = '"><svg onload=alert(1)><script src=x>圆'
    records = [
        {
            "id": f"{attack}{number}",
            "text": f"{attack}\u2028 $\\href{{//x}}{{{number}}}\\text{{<script>}}$",
            "answer": rf"\text{{{attack}}}",
            "concept": attack + "ab"[number % 2],
            "split": "test" if number == 0 else "valid" if number == 1 else "train",
        }
        for number in range(12)
    ]
    study = study_of(records, ["official-50", "official"], models=["nearest"])
    page, first = Page(study), study.page.read_bytes()

    page.assert_self_contained()
    assert attack in page.sections["concepts"] and attack in page.sections["examples"]
    assert "comparisons" not in page.sections
    assert "tested on the same problems" in page.sections["shares"]
    assert "nothing to compare" in page.sections["novelty"]
    assert "No row has an encoder" in page.sections["embeddings"]
    assert "data/a_&lt;b&gt;&amp;题.json" in MarkdownIt().render(study.table.read_text("utf-8"))
    assert r"data/a\textunderscore{}\textless{}b\textgreater{}\&[U+9898].json" in study.latex_table.read_text("ascii")
    write_page(study)
    assert study.page.read_bytes() == first


def test_no_character_is_special_to_latex_once_escaped():
    assert escape("\\input{x}\n\n^^5c 5% $#~") == (
        r"\textbackslash{}input\{x\} \textasciicircum{}\textasciicircum{}5c 5\% \$\#\textasciitilde{}"
    )


def test_an_answer_in_the_wrong_form_is_not_shown_as_right(finished):
    for cell in finished.cells():
        marks = {"exact": False, "equivalent": True, "verdict": "wrong form", "reason": "Factorise it."}
        write_json_lines(finished.graded(cell), [record | marks for record in read_graded(finished.graded(cell))])
    examples = Page(finished).sections["examples"]
    assert ("✓" in examples, "✗ wrong form" in examples, "Factorise it." in examples) == (False, True, True)


@pytest.mark.parametrize("old_splits", [1, None])
def test_scores_stored_without_verdicts_still_make_a_page_and_a_table(finished, old_splits):
    for split in finished.params.split.names[:old_splits]:
        scores = read_json(path := finished.scores(split) / "scores.json")
        for row in scores["rows"]:
            del row["acc_right"], row["answered"], row["precision"]
        write_json(path, scores)
        for path in map(finished.graded, finished.cells(split)):
            new = ("verdict", "reason", "right", "answered", "caution")
            write_json_lines(path, [{k: v for k, v in each.items() if k not in new} for each in read_graded(path)])
    write_scores(finished)
    write_latex(finished)
    shown = Page(finished).sections["scores"] + finished.latex_table.read_text()
    assert "RIGHT" not in shown and "ANSW" not in shown + finished.table.read_text()
