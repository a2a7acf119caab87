import pytest
import yaml

from nms import NMSError
from nms.project.create import create_study
from nms.project.template import TEMPLATE


def test_a_new_study_is_the_checkouts_pipeline_with_the_version_in_place_of_the_source(tmp_path, shell, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "nobody"))
    folder = tmp_path / "study"
    (folder / "data").mkdir(parents=True)
    (folder / "data" / "bank.csv").write_text("private")
    create_study(folder, "math")

    made, original = (yaml.safe_load((root / "dvc.yaml").read_text()) for root in (folder, TEMPLATE))
    for stage in original["stages"].values():
        stage["deps"] = [path for path in stage["deps"] if not path.startswith("nms/")] + ["nms.version"]
    assert made == original
    assert yaml.safe_load((folder / "params.yaml").read_text())["data"]["source"] == "math"
    assert shell(folder, "git", "status", "--short").stdout == "?? data/bank.csv\n"


@pytest.mark.parametrize("name", ["params.yaml", ".gitignore", ".git"])
def test_nothing_of_the_users_is_overwritten(name, tmp_path, contents):
    (tmp_path / name).write_text("mine")
    with pytest.raises(NMSError, match=f"already has {name}"):
        create_study(tmp_path, "smoke")
    assert contents(tmp_path) == {name: b"mine"}
