"""Mirrors the study into MLflow and, as the last stage, prints its table."""

from nms.stage import run_stage, say
from nms.study import Study
from nms.tracking.sync import sync


def track(study: Study) -> None:
    _, added = sync(study)
    say(f"New runs in MLflow: {added}. Compare the runs with `nms ui`, or open {study.page}.\n")
    print(study.table.read_text(encoding="utf-8"))


if __name__ == "__main__":
    run_stage(track)
