"""Gathers all splits' scores into `results/`, with the table as Markdown and LaTeX."""

from nms.evaluation.report import write_scores
from nms.reporting.latex import write_latex
from nms.stage import run_stage
from nms.study import Study


def write_report(study: Study) -> None:
    write_scores(study)
    write_latex(study)


if __name__ == "__main__":
    run_stage(write_report)
