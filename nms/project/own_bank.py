"""Fits a new study to the user's own problem bank."""

import shutil
from pathlib import Path
from typing import Any, NamedTuple

from nms.data.files import read_bank
from nms.data.files.columns import Chosen
from nms.data.sources import describe
from nms.errors import NMSError
from nms.evaluation.inspection import task_of


class Choice(NamedTuple):
    study: str
    changes: dict[str, Any]  # to that study's parameters
    findings: str


def choose_study(bank_path: Path, columns: Chosen, encoding: str | None) -> Choice:
    bank = read_bank(bank_path, columns, need_answers=False, encoding=encoding)
    source = {"source": f"data/{bank_path.resolve().name}", "columns": dict(columns), "encoding": encoding}
    changes: dict[str, Any] = {"data": source}
    findings = [describe(bank, bank_path.name)]
    if task_of(bank.problems) == "word":
        study = "words"
        findings.append("It has an equation column, so it is a word task: models write an equation, which is solved.")
    else:
        read_bank(bank_path, columns, encoding=encoding)  # Says what is wrong if it has no answers either.
        study = "default"
        findings.append("It has no equation column, so it is a formula task: models write the answer itself.")
    if all(problem.part for problem in bank.problems):
        changes["split"] = {"names": ["official"]}
        findings.append("Its own split is used.")
    return Choice(study, changes, "\n".join(findings))


def copy_bank(bank_path: Path, data_folder: Path) -> None:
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
