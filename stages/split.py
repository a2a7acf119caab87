"""Writes the ids of one split's training, validation and test problems."""

from nms.data.splits import make_split
from nms.data.tables import read_table
from nms.stage import run_stage, say
from nms.storage import write_json
from nms.study import Study


def split(study: Study, name: str) -> None:
    parts = make_split(read_table(study.problems, ["id", "text", "part", "fold"]), name, study.params.split)
    write_json(study.split(name), parts)
    say(f"Split {name}: " + ", ".join(f"{len(ids):,} {part}" for part, ids in parts.items() if ids))


if __name__ == "__main__":
    run_stage(split)
