"""A new study: a folder that is a git repository and a DVC project."""

import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ruamel.yaml import CommentedSeq

from nms.errors import NMSError
from nms.storage import write_text
from nms.study import TEMPLATE, Study
from nms.workflow.project.data_files import copy_bank, track_data
from nms.workflow.project.template import install_pipeline, params_of
from nms.workflow.project.tools import DVC, call

_IGNORED = ("/.nms/", "/artifacts/", "/dvc_plots/", "__pycache__/")
_OWN_FILES = (
    "params.yaml",
    "dvc.yaml",
    "stages",
    "nms.version",
    "plugins.version",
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
    with _undone_on_failure(folder, bank):
        try:
            folder.mkdir(_mode_for(bank), parents=True, exist_ok=True)
            (folder / "data").mkdir(exist_ok=True)
        except OSError as error:
            raise NMSError(f"{folder} cannot be made ({error.strerror}). Choose another folder.") from error
        if bank:
            copy_bank(bank, folder / "data")
        call(folder, "git", "init", "--quiet")
        call(folder, *DVC, "init", "--quiet")
        write_text(folder / ".dvc" / "config", "[core]\n    analytics = false\n    check_update = false\n")
        for path in (".dvcignore", "data/README.md"):
            shutil.copyfile(TEMPLATE / path, folder / path)
        write_text(folder / ".gitignore", "\n".join(_IGNORED) + "\n")
        write_text(folder / "params.yaml", params)
        install_pipeline(Study(folder))
        track_data(Study(folder))
        _commit(folder, f"Start the {name} study")


def _mode_for(bank: Path | None) -> int:
    """Outputs, caches and models all hold the bank's problems, so whoever may not read it may not enter the study."""
    mode = 0o777
    for path in [bank, *bank.rglob("*")] if bank else []:
        for may_read, rights in ((stat.S_IRGRP, stat.S_IRWXG), (stat.S_IROTH, stat.S_IRWXO)):
            if path.exists() and not path.stat().st_mode & may_read:
                mode &= ~rights
    return mode


@contextmanager
def _undone_on_failure(folder: Path, bank: Path | None) -> Iterator[None]:
    """Removes what the block made, and nothing that was there before or that another program put there since."""
    data = folder / "data"
    ours = [folder / path for path in (*_OWN_FILES, ".git", "data/.gitignore")] + (
        [data / bank.resolve().name] if bank else []
    )
    new = [path for path in ours if not path.exists()]
    new_folders = [path for path in (data, *data.absolute().parents) if not path.exists()]
    pointers = set(data.rglob("*.dvc"))
    try:
        yield
    except BaseException:
        for path in (*new, *set(data.rglob("*.dvc")) - pointers):
            with suppress(OSError):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        for path in new_folders:
            with suppress(OSError):
                path.rmdir()
        raise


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
