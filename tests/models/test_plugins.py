"""The model of the docs' guide, in a package of its own."""

import re
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

import nms
from nms.models.plugins import plugins
from nms.models.table import check_row
from nms.storage import read_json
from nms.study import Cell
from nms.training.job import Job
from nms.workflow.project.template import note_plugins
from nms.workflow.tracking.models import requirements_of

GUIDE = (Path(__file__).parents[2] / "docs/guides/adding-a-model.md").read_text("utf-8")
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", GUIDE, re.DOTALL))
PROJECT = tomllib.loads(BLOCKS["toml"])["project"]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays out a package as pip would, and returns its module's file."""
    site = tmp_path / "site"

    def install(name=PROJECT["name"], entries=PROJECT["entry-points"]["nms.models"]):
        (info := site / f"{name.replace('-', '_')}-1.0.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text("\n".join(["[nms.models]", *map("=".join, entries.items())]))
        (site / "bag_model.py").write_text(BLOCKS["python"])
        monkeypatch.syspath_prepend(site)
        plugins.cache_clear()
        return site / "bag_model.py"

    yield install
    sys.modules.pop("bag_model", None)
    plugins.cache_clear()


@pytest.fixture
def study(set_params, tmp_path):
    set_params(tmp_path / "study", data={"size": 60}, split={"names": [80]})
    return set_params(tmp_path / "study", **yaml.safe_load(BLOCKS["yaml"]))


def test_it_is_trained_tuned_scored_and_solves_and_its_folder_names_its_package(install, study, run_stages):
    module = install()
    run_stages(study)
    first, last = read_json(study.run(Cell("bag", "80", 0)) / "run.json")["history"]
    assert last["train_loss"] < first["train_loss"]
    assert set(read_json(study.tuning("bag"))["trials"][1]["params"]) == {"size", "dropout", "learning_rate"}
    assert "bag-tuned" in study.table.read_text()

    folder = study.run(Cell("bag", "80", 0)) / "model"
    solver = nms.load(folder)
    assert solver.solve("Solve $2x=4$.")[0].source == "decoder"
    assert solver.embed("Solve $2x=4$.").shape == (1, 64)
    assert "bag-model==1.0" in requirements_of(read_json(folder / "model.json"))

    sys.path.remove(str(module.parent))
    plugins.cache_clear()
    with pytest.raises(nms.NMSError, match=r"of the package bag-model==1\.0\. Install that"):
        nms.load(folder)


def test_editing_the_package_outdates_its_own_model_alone(install, study, run_stages, contents):
    module = install()

    def state():
        note_plugins(study)
        run_stages(study, ["explore"])
        key = Job.of(study, Cell("bag", "80", 0), {}).key
        return contents(study.programs("80")) | {"noted": study.plugins_file.read_text(), "checkpoint": key}

    run_stages(study, ["parse", "graph", "split", "embed", "search"])
    before = state()
    module.write_text(module.read_text().replace("tanh", "relu"))
    assert {name for name, value in state().items() if value != before[name]} == {"bag.parquet", "noted", "checkpoint"}


@pytest.mark.parametrize(
    ("row", "entry", "message"),
    [
        ("nms", "bag_model:BagOfTokens", "NMS has its own"),
        ("bag", "bag_model:BagOfTokens", r"bag-model==1\.0 and other==1\.0 both add"),
        ("sack", "bag_model:Sack", "cannot be loaded from bag_model:Sack"),
        ("sack", "bag_model:BagEncoder", "no subclass"),
    ],
)
def test_a_faulty_entry_point_is_named_and_harms_no_other_model(row, entry, message, install, study):
    install()
    install("other", {row: entry})
    check_row("nearest", {}, study.params.data)
    with pytest.raises(nms.NMSError, match=message):
        check_row(row, {}, study.params.data)
