"""Mirrors the study into MLflow and, as the last stage, prints its table."""

from nms.champion import keep_champion
from nms.stage import run_stage, say
from nms.study import Study
from nms.workflow.tracking.sync import sync


def track(study: Study) -> None:
    keep_champion(study)  # `evaluate` has not done so if its outputs came from DVC's cache.
    _, added, champion = sync(study)
    say(f"New runs in MLflow: {added}." + (f" The champion is {champion}." if champion else ""))
    say(f"Compare the runs with `nms ui`, or open {study.page}.\n")
    print(study.table.read_text(encoding="utf-8"))


if __name__ == "__main__":
    run_stage(track)
