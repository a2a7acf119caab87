"""Gathers all splits' scores into `results/`."""

from nms.evaluation.report import write_report
from nms.stage import run_stage

if __name__ == "__main__":
    run_stage(write_report)
