"""Nested, stable splits: a problem's part depends on its own text alone, never on the other problems."""

import hashlib
import re
from collections.abc import Sequence
from typing import get_args

import pyarrow as pa
import pyarrow.compute as pc

from nms.config import SplitParams, fold_of, training_share
from nms.data.problem import Part
from nms.data.tables import read_table, side_by_side
from nms.errors import NMSError
from nms.storage import read_json
from nms.study import Study

PARTS: tuple[Part, ...] = get_args(Part)

FEWEST_AWAY = 300

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def make_split(problems: pa.Table, name: str, params: SplitParams) -> dict[str, list[str]]:
    """The ids of each part. `official-25` lists the training problems that it leaves out as `unused`."""
    return require_every_part(assigned(problems, name, params), name)


def assigned(problems: pa.Table, name: str, params: SplitParams) -> dict[str, list[str]]:
    keys = [_key(text, params.grouped) for text in problems["text"].to_pylist()]
    ids = problems["id"].to_pylist()
    share = training_share(name)
    if name.isdigit():
        parts = ["train" if place(key, "test", params.seed) < share else "test" for key in keys]
    elif (fold := fold_of(name)) is not None:
        parts = ["test" if own == fold else "train" for own in _folds(keys, problems["fold"].to_pylist(), params)]
    else:
        parts = _official_parts(ids, problems["part"].to_pylist())
    needs_validation = "valid" not in parts

    split: dict[str, list[str]] = {part: [] for part in (*PARTS, "unused")}
    for problem_id, key, part in zip(ids, keys, parts, strict=True):
        if part == "train" and needs_validation and place(key, "valid", params.seed) < params.validation:
            part = "valid"
        elif part == "train" and not name.isdigit() and place(key, "share", params.seed) >= share:
            part = "unused"
        split[part].append(problem_id)
    return split


def require_every_part(split: dict[str, list[str]], name: str) -> dict[str, list[str]]:
    for part in PARTS:
        if not split[part]:
            raise NMSError(
                f"Split {name} of {sum(map(len, split.values())):,} problems leaves no {part} problem. "
                "Add problems, or change split.names or split.validation."
            )
    return split


def read_parts(study: Study, split: str, *parts: Part, graphs: bool = True) -> list[pa.Table]:
    """The problems of each of `parts`, in the source's order. One that a split lists twice stands twice."""
    problems = read_table(study.problems)
    if graphs:
        problems = side_by_side(problems, read_table(study.graphs))
    ids = read_json(study.split(split))
    return [problems.take(pc.index_in(pa.array(ids[part]), problems["id"]).sort()) for part in parts]


def sample_of(problems: pa.Table, size: int, params: SplitParams) -> pa.Table:
    """The `size` problems that are the last to become test problems as the ratio falls."""
    places = [place(_key(text, params.grouped), "test", params.seed) for text in problems["text"].to_pylist()]
    return problems.take(pc.sort_indices(pa.array(places))[:size].sort())


def away_from_home(train: pa.Table, valid: pa.Table) -> pa.Table:
    """The validation problems of topics and sources that training lacks, or all if those are too few to go by."""

    def topics(problems: pa.Table) -> pa.ChunkedArray:
        return pc.coalesce(problems["concept"], problems["source"], "")

    away = valid.filter(pc.invert(pc.is_in(topics(valid), topics(train).unique())))
    return away if len(away) >= FEWEST_AWAY else valid


def _key(text: str, grouped: bool) -> str:
    """Repeats of a text, or with `grouped` of its pattern, share a key and so a part."""
    return "".join((_NUMBER.sub("#", text).casefold() if grouped else text).split())


def place(key: str, purpose: str, seed: int) -> float:
    """A point of [0, 1), independent for each purpose."""
    digest = hashlib.blake2b(f"{seed}:{purpose}:{key}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48


def _folds(keys: Sequence[str], published: list[int], params: SplitParams) -> list[int]:
    """The source's own folds, if it has as many as are asked for. They would part a group, so groups are hashed."""
    if not params.grouped and set(published) == set(range(params.folds)):
        return published
    return [int(place(key, "test", params.seed) * params.folds) for key in keys]


def _official_parts(ids: Sequence[str], parts: list[str]) -> list[str]:
    unplaced = [problem_id for problem_id, part in zip(ids, parts, strict=True) if part is None]
    if unplaced:
        raise NMSError(
            f"The official split has no place for {len(unplaced):,} problems (first: {unplaced[0]}). "
            "Give every row train, valid or test in a split column, or use ratios in split.names."
        )
    return parts
