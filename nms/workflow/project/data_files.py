"""The user's files under a study's `data/`."""

import shutil
import stat
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from nms.errors import NMSError
from nms.study import Study
from nms.workflow.project.tools import DVC, call

JOINED = "banks"


@contextmanager
def as_one(banks: Sequence[Path]) -> Iterator[Path | None]:
    """Several files or folders become one folder of links. Namesakes are numbered."""
    distinct = list({bank.resolve(): bank for bank in banks}.values())
    if len(distinct) < 2:
        yield distinct[0] if distinct else None
        return
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, JOINED)).mkdir()
        for bank in distinct:
            if not (target := bank.resolve()).exists():
                raise NMSError(f"{bank} does not exist. Check its name and its folder.")
            if outer := next((other for other in distinct if other.resolve() in target.parents), None):
                raise NMSError(f"{bank} lies in {outer}, so it would be read twice. Name one of them.")
            links = (folder / (f"{number}-" * (number > 1) + target.name) for number in count(1))
            next(link for link in links if not link.exists()).symlink_to(target)
        yield folder


def copy_bank(bank: Path, data_folder: Path) -> None:
    target = data_folder / bank.resolve().name
    if target.exists():
        if not target.samefile(bank):
            raise NMSError(f"{target} already exists. Name that with --data, or choose a new folder for the study.")
        return
    _copy(bank, target)


def _copy(source: Path, target: Path) -> None:
    """The copy is as private as its source, and its owner may edit it."""
    if target.resolve().is_relative_to(source.resolve()):
        raise NMSError(f"The study would lie inside {source.resolve()}, which it copies. Choose another folder.")
    mode = stat.S_IMODE(source.stat().st_mode)
    if source.is_dir():
        target.mkdir(mode | stat.S_IRWXU)
        for inner in source.iterdir():
            # Another project's records of these files would keep DVC from tracking them here.
            if inner.name not in (".git", ".dvc") and inner.suffix != ".dvc":
                _copy(inner, target / inner.name)
    else:
        target.touch(mode | stat.S_IWUSR)
        shutil.copyfile(source, target)


def track_data(study: Study) -> None:
    """Hands DVC the study's files that nothing tracks, since a queued experiment sees only what is tracked.

    Git gets their checksums, and never their content.
    """
    params = study.params
    for path in map(Path, (*params.data.names, *params.evaluate.external.values())):
        is_data = path.parts[:1] == ("data",) and len(path.parts) > 1 and (study.root / path).exists()
        if not is_data or any((study.root / f"{each}.dvc").is_file() for each in (path, *path.parents[:-1])):
            continue
        if not call(study.root, "git", "--literal-pathspecs", "ls-files", str(path)):
            call(study.root, *DVC, "add", "--quiet", "--no-relink", str(path))
            ignore = [str(file) for file in [path.parent / ".gitignore"] if (study.root / file).exists()]
            call(study.root, "git", "--literal-pathspecs", "add", "--force", f"{path}.dvc", *ignore)
