import re
from pathlib import Path

import pytest
import yaml
from pydantic import BaseModel

from nms import NMSError
from nms.config import DependencyParams, Params, load_params, validate
from nms.models.table import ARCHITECTURES, full_block, make_model, tasks_of
from nms.training.space import check_tuning
from nms.workflow.project.template import params_of, study_names


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"train": {"epochz": 3}}, r"params\.yaml, train\.epochz: unknown key\. Did you mean epochs\?"),
        ({"tunning": {}}, "Did you mean tune"),
        ({"data": {"columns": {"answr": "x"}}}, r"data\.columns\.answr.*Did you mean answer"),
        ({"train": {"epochs": 0}}, r"train\.epochs: .*greater than 0.*found: 0"),
        ({"train": {"device": "tpu"}}, r"train\.device"),
        ({"split": {"names": [80, 60]}}, "smallest share to the largest"),
        ({"split": {"names": [80, 80]}}, "twice"),
        ({"split": {"names": [100]}}, "100 is no split"),
        ({"split": {"names": [0.8]}}, "0.8 is no split"),
        ({"split": {"names": [80, "official"]}}, "two studies"),
        ({"split": {"names": ["fold0", "official"]}}, "two studies"),
        ({"split": {"names": ["fold5"]}}, "not among the 5 folds"),
        ({"split": {"names": ["fold0", "fold1"]}}, "other folds' test problems"),
        ({"embed": {"dependency": {"window": 4}}}, "must be odd"),
        ({"grid": {"models": ["nmss"]}}, "Did you mean nms"),
        ({"grid": {"models": [], "tuned": []}}, "at least one model"),
        ({"grid": {"models": ["nms; rm x"]}}, r"grid\.models\.0"),
        ({"tune": {"trails": 3}}, "Did you mean trials"),
        ({"tune": {"train": {"epochz": 3}}}, r"tune\.train\.epochz"),
        ({"tune": {"dropout": {"log": True}}}, "log scale"),
        ({"evaluate": {"external": {"llm": "llm.csv"}}}, "only under data/"),
        ({"evaluate": {"external": {"llm": "data/../llm.csv"}}}, "only under data/"),
        ({"evaluate": {"external": {"NMS": "data/llm.csv"}}}, "name of another row"),
        ({"evaluate": {"external": {"llm": "data/a/b.csv"}}, "data": {"source": "data/a"}}, "read as problems"),
        ({"tune": {"depth": {"low": 4}}}, "high must be"),
    ],
)
def test_a_mistake_names_its_key_and_cause(changes, message, set_params, tmp_path):
    with pytest.raises(NMSError, match=message):
        _ = set_params(tmp_path, **changes).params


@pytest.mark.parametrize(("content", "message"), [(None, "nms init"), ("a: [", "not valid YAML"), ("", "dictionary")])
def test_a_missing_or_broken_file_is_a_clear_error(content, message, tmp_path):
    if content is not None:
        (tmp_path / "params.yaml").write_text(content)
    with pytest.raises(NMSError, match=message):
        load_params(tmp_path / "params.yaml")


@pytest.mark.parametrize("name", study_names())
def test_every_ready_study_is_valid_and_real_data_gets_the_papers_settings(name):
    params = validate(Params, yaml.safe_load(params_of(name)))
    settings = {row: make_model(row, block).settings for row, block in params.models.items()}
    assert params.study == name
    architectures = {block.get("architecture", row) for row, block in params.models.items()}
    assert architectures | {"nms-sym-f"} >= {each for each in ARCHITECTURES if params.data.task in tasks_of(each)}
    check_tuning(params)
    if params.data.task == "formula" and not params.data.is_generated and name != "ablations":
        train, nms = params.train, settings["nms"]
        assert (train.learning_rate, train.decay_share, train.batch_size, train.init_std) == (0.001, 0, 32, 0.01)
        assert (train.optimiser, train.weight_decay, train.rate_cuts) == ("adam", 0, 0)
        assert (params.embed.size + nms.feature_size, *nms.layer_sizes) == (200, 150, 100)
        assert (nms.gru_size, nms.dropout, nms.beam_size) == (50, 0.1, 3)


@pytest.mark.parametrize(
    ("whole", "ablation", "changed"),
    [
        ("nms", "no-relatives", {"relations"}),
        ("nms", "no-layers", {"layer_sizes"}),
        ("nms", "nms-f", {"architecture"}),
        ("nms-copy", "nms-copy-gat", {"graph_attention"}),
        ("nms-copy", "nms-f-copy", {"architecture"}),
    ],
)
def test_an_ablation_differs_from_its_model_in_one_setting(whole, ablation, changed):
    models = validate(Params, yaml.safe_load(params_of("ablations"))).models
    first, second = ({"train": {}} | full_block(row, models[row]) for row in (whole, ablation))
    assert {key for key in second if first[key] != second[key]} == changed


def test_every_key_is_documented():
    page = (Path(__file__).parent.parent / "docs/reference/parameters.md").read_text()
    sections = [field.annotation for field in Params.model_fields.values()]
    sections = [each for each in sections if isinstance(each, type) and issubclass(each, BaseModel)]
    sections += [DependencyParams, *(make_model(name, {}).Settings for name in ARCHITECTURES)]
    keys = {key for section in sections for key in section.model_fields}
    assert keys - set(re.findall(r"`(?:\w+\.)*(\w+)`", page)) == set()
