"""Writes the ids of one split's training, validation and test problems."""

from nms.data.mixtures import mixed_split
from nms.data.splits import make_split
from nms.data.tables import read_table
from nms.stage import run_stage, say
from nms.storage import write_json
from nms.study import Study


def split(study: Study, name: str) -> None:
    problems = read_table(study.problems, ["id", "text", "part", "fold", "source"])
    source, params = study.params.data.source, study.params.split
    parts = (
        make_split(problems, name, params) if isinstance(source, str) else mixed_split(problems, name, params, source)
    )
    write_json(study.split(name), parts)
    say(f"Split {name}: " + ", ".join(f"{len(set(ids)):,} {part}" for part, ids in parts.items() if ids))


if __name__ == "__main__":
    run_stage(split)
