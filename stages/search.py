"""Finds programs that give the answers of one split's training and validation problems."""

from nms.data.tables import write_table
from nms.planner.rounds import search_split
from nms.stage import run_stage
from nms.study import Study


def search(study: Study, split: str) -> None:
    write_table(study.found_programs(split), [search_split(study, split)])


if __name__ == "__main__":
    run_stage(search)
