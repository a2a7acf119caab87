"""When, how long and at which commit an output was made.

These differ between equal runs, so they lie in the study's state folder, where no stage depends on them.
"""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nms.storage import digest_of_files, read_json, write_json
from nms.study import Study, installed_version


@contextmanager
def noting_provenance(study: Study, output: Path, job: str | None = None) -> Iterator[None]:
    """Notes the making of `output`, which the block writes."""
    note = {"job": job, "commit": git_commit(study), "version": installed_version(), "start": time.time()}
    yield
    with study.lock("notes"):
        write_json(_note_of(study, output), {**note, "end": time.time()})


def provenance_of(study: Study, output: Path) -> dict[str, Any]:
    """An output that was pulled from a remote has no note, and counts as made now, at the present commit."""
    if (note := _note_of(study, output)).exists():
        return read_json(note)
    return {
        "job": None,
        "commit": git_commit(study),
        "version": None,
        "start": time.time(),
        "end": time.time(),
    }


def known_jobs(study: Study) -> set[str]:
    """The keys of all jobs that the study has done. A search's key is the digest of its output."""
    return {read_json(note)["job"] or note.stem for note in (study.state / "provenance").glob("*.json")}


def git_commit(study: Study) -> str | None:
    try:
        head = subprocess.run(["git", "rev-parse", "HEAD"], cwd=study.home, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return head.stdout.strip()


def _note_of(study: Study, output: Path) -> Path:
    return study.state / "provenance" / f"{digest_of_files(output)}.json"
