import errno
import stat

import pytest
import yaml

from nms import NMSError
from nms.study import TEMPLATE
from nms.workflow.project.create import create_study
from nms.workflow.project.template import changes_of, params_of


def test_a_new_study_is_the_checkouts_pipeline_with_the_version_in_place_of_the_source(tmp_path, shell, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "nobody"))
    folder = tmp_path / "study"
    (folder / "data").mkdir(parents=True)
    (folder / "data" / "bank.csv").write_text("private")
    create_study(folder, "math")

    made, original = (yaml.safe_load((root / "dvc.yaml").read_text()) for root in (folder, TEMPLATE))
    del original["stages"]["code"]
    for stage in original["stages"].values():
        stage["deps"] = [path for path in stage["deps"] if not path.startswith("artifacts/code/")] + ["nms.version"]
    assert made == original
    assert yaml.safe_load((folder / "params.yaml").read_text())["data"]["source"] == "math"
    assert shell(folder, "git", "status", "--short").stdout == "?? data/bank.csv\n"


@pytest.mark.parametrize("name", ["params.yaml", ".gitignore", ".git"])
def test_nothing_of_the_users_is_overwritten(name, tmp_path, contents):
    (tmp_path / name).write_text("mine")
    with pytest.raises(NMSError, match=f"already has {name}"):
        create_study(tmp_path, "smoke")
    assert contents(tmp_path) == {name: b"mine"}


def test_settings_change_their_keys_and_no_others():
    settings = ["train.epochs=7", "grid.models=[nearest, nms]", "models.nms.layer_sizes=[]", "train.init_std=null"]
    expected = yaml.safe_load(params_of("math"))
    expected["train"] |= {"epochs": 7, "init_std": None, "patience": 2}
    expected["grid"]["models"] = ["nearest", "nms"]
    expected["models"]["nms"]["layer_sizes"] = []
    earlier = {"train": {"epochs": 3, "patience": 2}}
    assert yaml.safe_load(params_of("math", changes_of(settings, earlier))) == expected
    assert earlier == {"train": {"epochs": 3, "patience": 2}}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("train.epochs", "has no value"),
        ("train.epoch=3", "Did you mean epochs"),
        ("train=3", "train: Input should be"),
        ("grid.models=[nms", "not valid YAML"),
        ("grid.models=[nsm]", "Did you mean nms"),
        ("models.nms.gru=3", "Did you mean gru_size"),
        ("data.task=word", "solves formula problems, and data.task is word"),
        ("models.nsm.gru_size=3", "no architecture nsm"),
    ],
)
def test_a_wrong_setting_makes_no_study(setting, message, tmp_path):
    with pytest.raises(NMSError, match=message):
        create_study(tmp_path / "study", "smoke", changes_of([setting], {}))
    assert not (tmp_path / "study").exists()


@pytest.mark.parametrize("is_there", [False, True])
def test_a_failure_half_way_leaves_nothing_behind(is_there, tmp_path, monkeypatch):
    def fail(folder, message):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder, bank = tmp_path / "new" / "study", tmp_path / "bank.csv"
    bank.write_text("question,answer")
    if is_there:
        (folder / "data").mkdir(parents=True)
        (folder / "data" / "mine.csv").write_text("mine")
    before = set(tmp_path.rglob("*"))
    monkeypatch.setattr("nms.workflow.project.create._commit", fail)
    with pytest.raises(OSError):
        create_study(folder, "smoke", {"data": {"source": "data/bank.csv"}}, bank)
    assert set(tmp_path.rglob("*")) == before


def test_a_private_bank_stays_private_and_out_of_git(tmp_path, shell):
    folder, bank = tmp_path / "study", tmp_path / "bank.csv"
    bank.write_text("question,answer")
    bank.chmod(0o400)
    create_study(folder, "smoke", {"data": {"source": "data/bank.csv"}}, bank)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, folder / "data/bank.csv")] == [0o700, 0o600]
    assert shell(folder, "git", "ls-files", "data").stdout.split() == [
        "data/.gitignore",
        "data/README.md",
        "data/bank.csv.dvc",
    ]
    assert shell(folder, "git", "status", "--short").stdout == ""
