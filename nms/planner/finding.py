"""Finds training programs on all cores. A cache outlives the stages, so that a study searches no problem twice."""

import json
import re
import sqlite3
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa
from filelock import FileLock

from nms.caches import private_cache_folder
from nms.data.generator import generate
from nms.errors import NMSError
from nms.planner.teaching import EXAMPLE, SCHEMA, credited
from nms.programs.examples import all_examples
from nms.programs.grammar import Grammar
from nms.programs.messages import Job
from nms.programs.pool import outcomes_of, shared_pool
from nms.programs.program import DECLINE, Found, Result
from nms.reading.question import read_question
from nms.storage import PACKAGE, digest_of_files, digest_of_value
from nms.topics.phrasing.drills import drawn_lessons
from nms.topics.stories.wording.telling import Story
from nms.training.cluster import run_on_cluster

COMMIT_EVERY = 100
TASKS_AT_ONCE = 64  # On a cluster, of COMMIT_EVERY problems each.
GENERATOR_SEED = 1_000  # Far from those that studies use.


def with_programs(problems: Sequence[dict[str, Any]], folder: Path, scheduler: str | None = None) -> pa.Table:
    """A row of SCHEMA for each problem, and for each worked example. All studies share the examples' cache."""
    examples = [
        {"text": text, "answer": key, "part": EXAMPLE, "annotation": f"sketch: {sketch}"}
        for sketch, text, key in all_examples()
    ]
    rows = _rows(_with_suggestions(problems), folder, scheduler)
    rows += _rows(examples, private_cache_folder("programs"), scheduler)
    return pa.Table.from_pylist(rows, SCHEMA)


def generated_examples(count: int, taken: Collection[str]) -> pa.Table:
    """Generated problems as further worked examples, less any whose text is `taken`."""
    examples = [
        {"text": each.text, "answer": each.answer, "part": EXAMPLE, "annotation": each.annotation}
        for each in generate(count, GENERATOR_SEED)
        if each.text not in taken
    ]
    return pa.Table.from_pylist(_rows(examples, private_cache_folder("programs")), SCHEMA)


def drilled_examples(count: int, scheduler: str | None) -> pa.Table:
    """Drills as further worked examples, less any whose numbers leave its program without an answer."""
    examples = [
        {
            "text": text,
            "answer": "",
            "part": EXAMPLE,
            "annotation": f"{'sketch' if program == DECLINE[0] else 'program'}: {program}",
        }
        for text, program in drawn_lessons(count)
    ]
    rows = _rows(examples, private_cache_folder("programs"), scheduler)
    return pa.Table.from_pylist([row for row in rows if row["is_true"]], SCHEMA)


def story_examples(stories: Iterable[Story], folder: Path, scheduler: str | None) -> pa.Table:
    """Stories as further worked examples, less any whose equation gives no program."""
    examples = [
        {"text": text, "answer": answer, "part": EXAMPLE, "annotation": f"equation: {equation}"}
        for text, equation, answer in stories
    ]
    return pa.Table.from_pylist([row for row in _rows(examples, folder, scheduler) if row["is_true"]], SCHEMA)


def _with_suggestions(problems: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    from nms.planner.likeness import sketches_like  # scikit-learn loads slowly.

    bare = [problem["text"] for problem in problems if not problem["annotation"]]
    hints = {
        text: f"like: {'; '.join(own)}" for text, own in zip(bare, bare and sketches_like(bare), strict=True) if own
    }
    return [problem | {"annotation": problem["annotation"] or hints.get(problem["text"])} for problem in problems]


def _rows(problems: Sequence[dict[str, Any]], folder: Path, scheduler: str | None = None) -> list[dict[str, Any]]:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{digest_of_engine()}.db"
    try:
        # A search takes every core, so processes take turns and share what they find.
        with FileLock(folder / "turn.lock"), closing(sqlite3.connect(path)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS found (problem TEXT PRIMARY KEY, programs BLOB)")
            _search_missing(problems, store, scheduler)
            return [credited(problem, _stored(problem, store), Grammar.installed()) for problem in problems]
    except sqlite3.DatabaseError as error:
        raise NMSError(f"{path} cannot be used ({error}). Delete it, and the search will run again.") from error


def _search_missing(problems: Sequence[dict[str, Any]], store: sqlite3.Connection, scheduler: str | None) -> None:
    known = {key for (key,) in store.execute("SELECT problem FROM found")}
    missing = {key: _facts(problem) for problem in problems if (key := _key(problem)) not in known}
    facts = list(missing.values())
    found = _searched_on(scheduler, facts) if scheduler else _searched(facts)
    for count, row in enumerate(zip(missing, found, strict=True), start=1):
        store.execute("INSERT INTO found VALUES (?, ?)", row)
        if count % COMMIT_EVERY == 0:
            store.commit()
    store.commit()


def _searched(facts: Sequence[tuple[str, str, str]], on_one_core: bool = False) -> Iterator[bytes]:
    jobs = (Job("nms.programs.search:find_programs", (read_question(each[0]), *each)) for each in facts)
    outcomes = map(shared_pool().do, jobs) if on_one_core else outcomes_of(jobs, len(facts), "searching")
    return (zlib.compress(json.dumps(outcome.items).encode()) for outcome in outcomes)


def _searched_on(scheduler: str, facts: Sequence[tuple[str, str, str]]) -> Iterator[bytes]:
    tasks = [partial(_task, facts[start : start + COMMIT_EVERY]) for start in range(0, len(facts), COMMIT_EVERY)]
    for start in range(0, len(tasks), TASKS_AT_ONCE):
        for found in run_on_cluster(scheduler, tasks[start : start + TASKS_AT_ONCE]):
            yield from found


def _task(facts: Sequence[tuple[str, str, str]], checkpoints: Path) -> list[bytes]:
    return list(_searched(facts, on_one_core=True))


def _stored(problem: dict[str, Any], store: sqlite3.Connection) -> list[Found]:
    (packed,) = store.execute("SELECT programs FROM found WHERE problem = ?", [_key(problem)]).fetchone()
    return [Found(Result(*_tuples(result)), is_true) for result, is_true in json.loads(zlib.decompress(packed))]


def _tuples(stored: Any) -> Any:
    return tuple(map(_tuples, stored)) if isinstance(stored, list) else stored


def _facts(problem: dict[str, Any]) -> tuple[str, str, str]:
    return problem["text"], problem["answer"], problem["annotation"] or ""


def _key(problem: dict[str, Any]) -> str:
    return digest_of_value(_facts(problem))


@cache
def digest_of_engine() -> str:
    """Of all that decides which programs a problem has. The generator's wording does not."""
    folders = (PACKAGE / name for name in ("tex", "reading", "grading", "programs", "topics"))
    files = sorted(file for folder in folders for file in folder.rglob("*.py"))
    code = [file for file in files if not re.search("wording|phrasing", str(file.relative_to(PACKAGE)))]
    return digest_of_value([digest_of_files(*code), *map(version, ("sympy", "mpmath", "numpy"))])
