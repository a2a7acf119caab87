"""A study's files, made from the one `dvc.yaml`, `params.yaml` and `stages/` that NMS has."""

import copy
import io
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError

from nms.config import Params, suggestion, validate
from nms.errors import NMSError
from nms.models.plugins import digest_of_plugin
from nms.models.table import architecture_of, check_row, is_added, make_model, tasks_of
from nms.storage import PACKAGE, write_text
from nms.study import TEMPLATE, Study, installed_version
from nms.workflow.project import stage_code

_STUDIES = PACKAGE / "workflow" / "studies"


def study_names() -> list[str]:
    return ["default", *sorted(path.stem for path in _STUDIES.glob("*.yaml"))]


def params_of(name: str, changes: dict[str, Any] | None = None) -> str:
    """The default `params.yaml`, with the named study's values and then `changes` laid over it."""
    if name not in study_names():
        raise NMSError(f"There is no study {name}. {suggestion(name, study_names())}")
    params = _load(TEMPLATE / "params.yaml")
    for overlay in _overlays(name):
        _lay_over(params, overlay)
    _lay_over(params, {"study": name, **(changes or {})})
    checked = validate(Params, params)
    for row, block in checked.models.items():
        suits_task = checked.data.task in tasks_of(architecture_of(row, block))
        if not suits_task and row in checked.grid.models + checked.grid.tuned:
            check_row(row, block, checked.data)  # Says what is wrong. It loads torch, so sound rows are spared it.
        if row in (changes or {}).get("models", ()):
            make_model(row, block)
        elif not suits_task:  # The other task's rows could only confuse.
            del params["models"][row]
    return _dump(params)


def changes_of(settings: Iterable[str], earlier: dict[str, Any]) -> dict[str, Any]:
    """`earlier` with settings such as `train.epochs=20` laid over it. Their values are YAML."""
    changes = copy.deepcopy(earlier)
    for setting in settings:
        keys, equals, text = setting.partition("=")
        if not equals:
            raise NMSError(f"--set {setting} has no value. Write it as KEY=VALUE, such as train.epochs=20.")
        try:
            change = _yaml().load(text)
        except YAMLError as error:
            raise NMSError(f"The value in --set {setting} is not valid YAML. Write it as in params.yaml.") from error
        for key in reversed(keys.strip().split(".")):
            change = {key: change}
        _lay_over(changes, change)
    return changes


def _overlays(name: str) -> list[dict[str, Any]]:
    """A study's file may name another that it `extends`."""
    if name == "default":
        return []
    overlay = _load(_STUDIES / f"{name}.yaml")
    return [*_overlays(overlay.pop("extends", "default")), overlay]


def install_pipeline(study: Study) -> list[Path]:
    """Writes the installed version's pipeline into the study. Returns where it put files that this replaced."""
    stages = [path for path in sorted((TEMPLATE / "stages").rglob("*")) if path.suffix in (".py", ".json")]
    files = {path.relative_to(TEMPLATE): path.read_text(encoding="utf-8") for path in stages}
    files[Path("dvc.yaml")] = _pipeline_without_source(study.version_file.name)

    kept = []
    old_version = study.version_file.read_text().strip() if study.version_file.exists() else "unknown"
    for name, content in files.items():
        path = study.root / name
        if path.exists() and path.read_text(encoding="utf-8") != content:
            kept.append(study.state / "replaced" / old_version / name)
            kept[-1].parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, kept[-1])
        write_text(path, content)
    write_text(study.version_file, installed_version() + "\n")
    note_plugins(study)
    return kept


def note_plugins(study: Study) -> None:
    """DVC cannot see into another package, so the stages depend on a file that names the code of each added model."""
    architectures = {architecture_of(row, block) for row, block in study.params.models.items()}
    lines = [f"{name} {digest_of_plugin(name)}\n" for name in sorted(filter(is_added, architectures))]
    write_text(study.plugins_file, "".join(lines))


def _pipeline_without_source(version_file: str) -> str:
    pipeline = _load(TEMPLATE / "dvc.yaml")
    del pipeline["stages"][stage_code.STAGE]
    for stage in pipeline["stages"].values():
        stage["deps"] = [version_file if Path(path).parent == stage_code.DIGESTS else path for path in stage["deps"]]
    return _dump(pipeline)


def _lay_over(block: dict[str, Any], changes: dict[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(block.get(key), dict):
            _lay_over(block[key], value)
        else:
            block[key] = value


def _yaml() -> YAML:
    """Keeps comments and layout."""
    yaml = YAML()
    yaml.width = 200
    yaml.preserve_quotes = True
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.add_representer(
        type(None), lambda writer, _: writer.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    return yaml


def _load(path: Path) -> Any:
    return _yaml().load(path.read_text(encoding="utf-8"))


def _dump(content: Any) -> str:
    text = io.StringIO()
    _yaml().dump(content, text)
    return text.getvalue()
