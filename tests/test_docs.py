import doctest
import json
import re
import sys
from pathlib import Path
from types import ModuleType

import pytest
import yaml

import nms
from nms.models import table
from nms.storage import read_json
from nms.study import Cell

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_the_examples_print_what_the_page_says(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_model_that_the_page_adds_learns_is_scored_and_solves(set_params, run_stages, monkeypatch, tmp_path):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/adding-a-model.md").read_text("utf-8"), re.DOTALL))
    [(name, address)] = json.loads("{" + blocks["text"].strip().removesuffix(",") + "}").items()
    module = ModuleType(address.partition(":")[0])
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(blocks["python"], vars(module))
    for architectures in (table._FOR_FORMULAS, table.ARCHITECTURES):
        monkeypatch.setitem(architectures, name, address)

    set_params(tmp_path, data={"size": 60}, split={"names": [80]}, grid={"tuned": []})
    study = set_params(tmp_path, **yaml.safe_load(blocks["yaml"]))
    run_stages(study, ["parse", "graph", "split", "embed", "search", "explore", "train", "evaluate"])
    first, last = read_json(study.run(Cell(name, "80", 0)) / "run.json")["history"]
    assert last["train_loss"] < first["train_loss"]
    solver = nms.load(tmp_path)
    assert solver.solve("Solve $2x=4$.")[0].source == "decoder"
    assert solver.embed("Solve $2x=4$.").shape == (1, 64)
