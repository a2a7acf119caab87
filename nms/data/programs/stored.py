"""The search stage's output: the programs of a split's training and validation problems, marked right or wrong."""

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from nms.data.programs.columns import describe_search, with_marks, with_programs
from nms.data.splits import read_parts
from nms.data.tables import read_table, side_by_side, write_table
from nms.stage import say
from nms.study import Study

_COLUMNS = ["steps", "limit", "credit"]


def write_programs(study: Study, split: str, is_needed: Mapping[str, bool], folder: Path) -> None:
    """A file for each row of `is_needed`, with no problem in it unless that row needs programs."""
    nothing = pa.table({"id": pa.array([], pa.string())})
    programs = _marked_programs(study, split) if any(is_needed.values()) else nothing
    for row, needs in is_needed.items():
        write_table(folder / f"{row}.parquet", [programs if needs else nothing])


def read_programs(study: Study, split: str, *parts: pa.Table) -> list[pa.Table]:
    """Each of `parts` with its programs. They are searched now if a row has only just come to need them."""
    stored = (read_table(path) for path in sorted(study.programs(split).glob("*.parquet")))
    programs = next(filter(len, stored), None) or _marked_programs(study, split)
    rows = (pc.index_in(part["id"], programs["id"].combine_chunks()) for part in parts)
    return [side_by_side(part, programs.select(_COLUMNS).take(own)) for part, own in zip(parts, rows, strict=True)]


def _marked_programs(study: Study, split: str) -> pa.Table:
    problems = pa.concat_tables(read_parts(study, split, "train", "valid", graphs=False))
    marked = with_marks(with_programs(problems, study.searches))
    say(describe_search(marked))
    return marked.select(["id", *_COLUMNS])
