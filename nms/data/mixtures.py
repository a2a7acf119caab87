"""One split of several sources. Each is split as it would be alone, and then none may give away another's tests."""

from collections import defaultdict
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
    A ratio or a fold leaves a source's own twins to `split.grouped`, as in a study of that source alone.
    """
    texts = dict(zip(problems["id"].to_pylist(), problems["text"].to_pylist(), strict=True))
    split: dict[str, list[str]] = {part: [] for part in (*PARTS, "unused", "twins")}
    homes: dict[str, Source] = {}
    for source in sources:
        own = problems.filter(pc.field("source") == source.name)
        lacks_parts = name.startswith("official") and own["part"].null_count == len(own)
        for part, ids in assigned(own, UNOFFICIAL if lacks_parts else name, params).items():
            split[part] += ids
            homes |= dict.fromkeys(ids, source)

    tested = defaultdict(set)
    for each in split["test"]:
        tested[pattern_of(texts[each])].add(homes[each].name)

    def gives_away(problem: str) -> bool:
        spared = set() if name.startswith("official") else {homes[problem].name}
        return bool(tested.get(pattern_of(texts[problem]), set()) - spared)

    validated = {plain(texts[each]) for each in split["valid"]}
    train, valid, split["train"], split["valid"] = split["train"], split["valid"], [], []
    for each in valid:
        split["twins" if gives_away(each) else "valid"].append(each)
    for each in train:
        repeats = int(homes[each].weight + place(texts[each], "weight", params.seed))
        if not repeats:
            split["unused"].append(each)
        elif gives_away(each) or plain(texts[each]) in validated:
            split["twins"].append(each)
        else:
            split["train"] += [each] * repeats
    return require_every_part(split, name)
