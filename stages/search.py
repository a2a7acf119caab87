"""Finds the programs that give the answers of one split's training and validation problems."""

from nms.data.programs.stored import write_programs

from nms.models.table import needs_programs
from nms.stage import run_stage
from nms.storage import atomic
from nms.study import Study


def search(study: Study, split: str) -> None:
    params = study.params
    is_needed = {row: needs_programs(row, params.models[row]) for row in params.grid.models + params.grid.tuned}
    with atomic(study.programs(split)) as folder:
        write_programs(study, split, is_needed, folder)


if __name__ == "__main__":
    run_stage(search)
