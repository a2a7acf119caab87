"""Grades every model's answers on one split."""

from nms.champion import keep_champion
from nms.evaluation.scores import score_split
from nms.stage import run_stage
from nms.storage import atomic
from nms.study import Study


def evaluate(study: Study, split: str) -> None:
    with atomic(study.scores(split)) as folder:
        score_split(study, split, folder)
    if split == study.params.split.names[-1]:
        keep_champion(study)


if __name__ == "__main__":
    run_stage(evaluate)
