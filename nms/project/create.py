"""A new study: a folder that is a git repository and a DVC project."""

import shutil
from pathlib import Path
from typing import Any

from ruamel.yaml import CommentedSeq

from nms.errors import NMSError
from nms.project.template import install_pipeline, params_of
from nms.project.tools import DVC, call
from nms.storage import write_text
from nms.study import TEMPLATE, Study

_IGNORED = ("/.nms/", "/artifacts/", "/dvc_plots/", "__pycache__/")
_OWN_FILES = (
    "params.yaml",
    "dvc.yaml",
    "stages",
    "nms.version",
    "data/README.md",
    ".gitignore",
    ".dvcignore",
    ".dvc",
)


def create_study(folder: Path, name: str, changes: dict[str, Any] | None = None, bank: Path | None = None) -> None:
    """The folder may already hold other files, such as a bank under `data/`. None is changed or committed."""
    params = params_of(name, _lists_on_one_line(changes))
    if taken := [path for path in (*_OWN_FILES, ".git") if (folder / path).exists()]:
        raise NMSError(f"{folder} already has {', '.join(taken)}. Choose a new folder for the study.")
    try:
        if bank:
            _copy_bank(bank, folder / "data")
        (folder / "data").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NMSError(f"{folder} cannot be made ({error.strerror}). Choose another folder.") from error

    call(folder, "git", "init", "--quiet")
    call(folder, *DVC, "init", "--quiet")
    write_text(folder / ".dvc" / "config", "[core]\n    analytics = false\n    check_update = false\n")
    for path in (".dvcignore", "data/README.md"):
        shutil.copyfile(TEMPLATE / path, folder / path)
    write_text(folder / ".gitignore", "\n".join(_IGNORED) + "\n")
    write_text(folder / "params.yaml", params)
    install_pipeline(Study(folder))
    _commit(folder, f"Start the {name} study")


def _copy_bank(bank_path: Path, data_folder: Path) -> None:
    target = data_folder / bank_path.resolve().name
    if target.exists():
        if not target.samefile(bank_path):
            raise NMSError(f"{target} already exists. Name that with --data, or choose a new folder for the study.")
    elif target.resolve().is_relative_to(bank_path.resolve()):
        raise NMSError(f"The study would lie inside {bank_path}, the bank that it copies. Choose another folder.")
    elif bank_path.is_dir():
        shutil.copytree(bank_path, target)
    else:
        data_folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(bank_path, target)


def _lists_on_one_line(value: Any) -> Any:
    """As `params.yaml` writes its own."""
    if isinstance(value, dict):
        return {key: _lists_on_one_line(each) for key, each in value.items()}
    if isinstance(value, list):
        value = CommentedSeq(value)
        value.fa.set_flow_style()
    return value


def _commit(folder: Path, message: str) -> None:
    """`dvc exp run` and `dvc metrics diff` need a commit to start from."""
    configured = call(folder, "git", "config", "--list", "--name-only").split()
    stand_ins = {"user.name": "NMS", "user.email": "nms@localhost"}
    options = [part for key, value in stand_ins.items() if key not in configured for part in ("-c", f"{key}={value}")]
    call(folder, "git", "add", *_OWN_FILES)
    call(folder, "git", *options, "commit", "--quiet", "--message", message)
