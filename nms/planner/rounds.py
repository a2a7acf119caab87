"""The two stages that teach the planner: a search for programs, and rounds in which a trained planner finds more."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from nms.data.splits import read_parts
from nms.data.tables import read_table, rows_of, write_table
from nms.data.twins import pattern_of
from nms.models.plugins import digest_of_plugin
from nms.models.table import architecture_of, make_model, needs_programs
from nms.planner.arithmetic import is_story
from nms.reading.question import is_chinese, read_question
from nms.stage import say
from nms.storage import PACKAGE, READY, digest_of_files, digest_of_value
from nms.study import Cell, Study
from nms.topics.stories.wording.telling import CHINESE_SHARE, Story, generate_stories
from nms.topics.stories.wording.variants import variant_of

_NOTHING = pa.table({"text": pa.array([], pa.string())})


def planner_rows(study: Study) -> dict[str, Mapping[str, Any] | None]:
    """Each row of the grid, with its block if it is a planner."""
    params = study.params
    blocks = {row: params.models[row] for row in params.grid.models + params.grid.tuned}
    return {row: block if needs_programs(row, block) else None for row, block in blocks.items()}


def search_split(study: Study, split: str) -> pa.Table:
    """The programs of the training and validation problems, if any row needs them."""
    if all(block is None for block in planner_rows(study).values()):
        return _NOTHING
    from nms.planner.finding import with_programs  # It loads torch and SymPy.

    parts = dict(zip(("train", "valid"), read_parts(study, split, "train", "valid", graphs=False), strict=True))
    columns = ["text", "answer", "annotation"]
    problems = [row | {"part": name} for name, part in parts.items() for row in rows_of(part.select(columns))]
    return _reported("The search", with_programs(problems, study.searches, study.params.dask.scheduler))


def write_row_programs(study: Study, split: str, folder: Path) -> None:
    """A file for each row. It also names the code that is the row's alone, so that a change there retrains no other."""
    for row, block in planner_rows(study).items():
        table = _NOTHING if block is None else _explored(study, Cell(row, split, study.params.grid.seeds[0]), block)
        architecture = architecture_of(row, study.params.models[row])
        solver = _digest_of_solver(architecture) if block is not None or architecture == "ready" else ""
        if code := solver + digest_of_plugin(architecture):
            table = table if len(table) else pa.table({"text": [""]})
            table = table.append_column("code", pa.repeat(code, len(table)))
        write_table(folder / f"{row}.parquet", [table])


def _explored(study: Study, cell: Cell, block: Mapping[str, Any]) -> pa.Table:
    from nms.planner.finding import drilled_examples, generated_examples, story_examples

    table = read_table(study.found_programs(cell.split))
    taken = set(read_table(study.problems)["text"].to_pylist())  # So that none repeats a test problem.
    if count := block.get("generated", 0):
        table = pa.concat_tables([table, generated_examples(count, taken)])
    if count := block.get("drills", 0):
        drills = drilled_examples(count, study.params.dask.scheduler)
        table = pa.concat_tables([table, drills.filter([text not in taken for text in drills["text"].to_pylist()])])
    if block.get("stories") or block.get("variants"):
        stories = (each for each in _stories(table, block) if each.text not in taken)
        table = pa.concat_tables([table, story_examples(stories, study.searches, study.params.dask.scheduler)])
        table = table.filter([not _is_missed_story(row) for row in rows_of(table)])
    if not isinstance(study.params.data.source, str):
        table = _without_twins_of_tests(study, cell.split, table)
    if block.get("pretrained") and not block.get("tuned_layers"):
        _encode(table, cell.model, block)
    for number in range(1, block.get("rounds", 0) + 1):
        table = _reported(f"Round {number} of {cell.model}", _after_round(study, cell, block, table))
    return table


def _stories(table: pa.Table, block: Mapping[str, Any]) -> list[Story]:
    """Generated ones in the study's languages, and a variant of each training problem that has an equation."""
    real = (
        Story(row["text"], row["annotation"].removeprefix("equation: "), row["answer"])
        for row in rows_of(table)
        if row["part"] == "train" and row["is_true"] and row["annotation"].startswith("equation: ")
    )
    variants = (variant_of(each, block.get("variants", ())) for each in dict.fromkeys(real))
    languages = {is_chinese(read_question(row["text"])) for row in rows_of(table) if row["part"] == "train"}
    share = CHINESE_SHARE if len(languages) > 1 else float(True in languages)
    return [*generate_stories(block.get("stories", 0), share), *filter(None, variants)]


def _is_missed_story(row: Mapping[str, Any]) -> bool:
    """The search is too shallow for a story without an equation, which would teach the planner to decline its like."""
    if row["programs"] or row["part"] != "train" or (row["annotation"] or "").startswith("equation: "):
        return False
    question, is_amount = read_question(row["text"]), re.fullmatch(r"[\\$]*\d[\d.,]*\D*", row["answer"])
    return bool(is_amount and "[asy]" not in row["text"]) and len(question.givens) > 1 and is_story(question)


def _encode(table: pa.Table, row: str, block: Mapping[str, Any]) -> None:
    """Stores the frozen encoder's states, so that no seed, trial or later run computes them."""
    from nms.planner.inputs import tokens_of
    from nms.planner.pretrained import PretrainedEncoder

    reading = "graph" if make_model(row, block).needs_graph else "tokens"
    tokens = tokens_of([read_question(text) for text in table["text"].to_pylist()], reading)[reading]  # type: ignore[arg-type]
    PretrainedEncoder(block["pretrained"]).stored_states(tokens.to_pylist())


def _digest_of_solver(architecture: str) -> str:
    from nms.planner.finding import digest_of_engine

    start = [READY / "model.json"] if architecture in ("ready", "adapted") else []
    return digest_of_value([digest_of_engine(), digest_of_files(PACKAGE / "planner", *start)])


def _without_twins_of_tests(study: Study, split: str, table: pa.Table) -> pa.Table:
    """The split has seen to the study's own problems, and this sees to the worked examples."""
    [test] = read_parts(study, split, "test", graphs=False)
    tested = set(map(pattern_of, test["text"].to_pylist()))
    return table.filter([pattern_of(text) not in tested for text in table["text"].to_pylist()])


def _after_round(study: Study, cell: Cell, block: Mapping[str, Any], table: pa.Table) -> pa.Table:
    """Train a planner, run its whole beam on the problems that lack a good program, and keep what gives the key."""
    from nms.planner.model import PlannerWithoutGraph
    from nms.planner.teaching import explored
    from nms.training.job import Job

    job = Job.of(study, cell, {**block, "rounds": 0}, table)
    if (cached := study.searches / f"round-{job.key}.parquet").exists():
        return read_table(cached)
    with job.fitted(study.checkpoints, None) as (planner, _):
        assert isinstance(planner, PlannerWithoutGraph)
        rows = explored(planner, list(rows_of(table)))
    write_table(cached, [pa.Table.from_pylist(rows, table.schema)])
    job.checkpoint(study.checkpoints).unlink(missing_ok=True)
    return read_table(cached)


def _reported(source: str, table: pa.Table) -> pa.Table:
    rows = [row for row in rows_of(table.select(["part", "programs"])) if row["part"] in ("train", "valid")]
    say(f"{source}: {sum(bool(row['programs']) for row in rows):,} of {len(rows):,} problems have a program.")
    return table
