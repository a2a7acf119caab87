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

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def make_split(problems: pa.Table, name: str, params: SplitParams) -> dict[str, list[str]]:
    """The ids of each part. `official-25` lists the training problems that it leaves out as `unused`."""
    keys = [_key(text, params.grouped) for text in problems["text"].to_pylist()]
    ids = problems["id"].to_pylist()
    share = training_share(name)
    if name.isdigit():
        parts = ["train" if _place(key, "test", params.seed) < share else "test" for key in keys]
    elif (fold := fold_of(name)) is not None:
        parts = ["test" if own == fold else "train" for own in _folds(keys, problems["fold"].to_pylist(), params)]
    else:
        parts = _official_parts(ids, problems["part"].to_pylist())
    needs_validation = "valid" not in parts

    split: dict[str, list[str]] = {part: [] for part in (*PARTS, "unused")}
    for problem_id, key, part in zip(ids, keys, parts, strict=True):
        if part == "train" and needs_validation and _place(key, "valid", params.seed) < params.validation:
            part = "valid"
        elif part == "train" and not name.isdigit() and _place(key, "share", params.seed) >= share:
            part = "unused"
        split[part].append(problem_id)

    for part in PARTS:
        if not split[part]:
            raise NMSError(
                f"Split {name} of {len(ids):,} problems leaves no {part} problem. "
                "Add problems, or change split.names or split.validation."
            )
    return split


def read_parts(study: Study, split: str, *parts: Part, graphs: bool = True) -> list[pa.Table]:
    """The problems of each of `parts`, in the source's order."""
    problems = read_table(study.problems)
    if graphs:
        problems = side_by_side(problems, read_table(study.graphs))
    ids = read_json(study.split(split))
    return [problems.filter(pc.is_in(problems["id"], pa.array(ids[part]))) for part in parts]


def _key(text: str, grouped: bool) -> str:
    """Repeats of a text, or with `grouped` of its pattern, share a key and so a part."""
    return "".join((_NUMBER.sub("#", text).casefold() if grouped else text).split())


def _place(key: str, purpose: str, seed: int) -> float:
    """A point of [0, 1), independent for each purpose."""
    digest = hashlib.blake2b(f"{seed}:{purpose}:{key}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48


def _folds(keys: Sequence[str], published: list[int], params: SplitParams) -> list[int]:
    """The source's own folds, if it has as many as are asked for. They would part a group, so groups are hashed."""
    if not params.grouped and set(published) == set(range(params.folds)):
        return published
    return [int(_place(key, "test", params.seed) * params.folds) for key in keys]


def _official_parts(ids: Sequence[str], parts: list[str]) -> list[str]:
    unplaced = [problem_id for problem_id, part in zip(ids, parts, strict=True) if part is None]
    if unplaced:
        raise NMSError(
            f"The official split has no place for {len(unplaced):,} problems (first: {unplaced[0]}). "
            "Give every row train, valid or test in a split column, or use ratios in split.names."
        )
    return parts
