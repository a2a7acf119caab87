"""One split of several sources. Each is split as it would be alone, and then none may give away another's tests."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from nms.config import Source, SplitParams
from nms.data.splits import PARTS, assigned, place, require_every_part
from nms.data.twins import pattern_of, plain

UNOFFICIAL = "90"  # Stands for the official split of a source that has none.


def mixed_split(problems: pa.Table, name: str, params: SplitParams, sources: Sequence[Source]) -> dict[str, list[str]]:
    """The ids of each part. A training problem stands as often as its source's weight says, on average.

    `twins` lists those that are left out for a test problem's sake, or for repeating a validation problem.
    """
    texts = dict(zip(problems["id"].to_pylist(), problems["text"].to_pylist(), strict=True))
    split: dict[str, list[str]] = {part: [] for part in (*PARTS, "unused", "twins")}
    weights: dict[str, float] = {}
    for source in sources:
        own = problems.filter(pc.field("source") == source.name)
        lacks_parts = name.startswith("official") and own["part"].null_count == len(own)
        for part, ids in assigned(own, UNOFFICIAL if lacks_parts else name, params).items():
            split[part] += ids
            weights |= dict.fromkeys(ids, source.weight)

    tested = {pattern_of(texts[each]) for each in split["test"]}
    validated = {plain(texts[each]) for each in split["valid"]}
    train, valid, split["train"], split["valid"] = split["train"], split["valid"], [], []
    for each in valid:
        split["twins" if pattern_of(texts[each]) in tested else "valid"].append(each)
    for each in train:
        repeats = int(weights[each] + place(texts[each], "weight", params.seed))
        if not repeats:
            split["unused"].append(each)
        elif pattern_of(texts[each]) in tested or plain(texts[each]) in validated:
            split["twins"].append(each)
        else:
            split["train"] += [each] * repeats
    return require_every_part(split, name)
