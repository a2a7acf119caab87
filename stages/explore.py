"""Lets each planner, trained on the programs found so far, find more."""

from nms.planner.rounds import write_row_programs
from nms.stage import run_stage
from nms.storage import atomic
from nms.study import Study


def explore(study: Study, split: str) -> None:
    with atomic(study.programs(split)) as folder:
        write_row_programs(study, split, folder)


if __name__ == "__main__":
    run_stage(explore)
