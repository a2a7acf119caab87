"""The report as one HTML file that needs no network and runs no script."""

from collections.abc import Iterable
from typing import Any

from matplotlib.ticker import MaxNLocator

from nms.config import split_label
from nms.evaluation.report import IMPROVING_CAPTION, NAMES, counted_runs, notes_on_external_rows
from nms.reporting.grid import declining_grid, grid_of
from nms.reporting.rendering import environment, rendered
from nms.reporting.results import VERDICTS, Results
from nms.reporting.sections import bank, breakdowns, comparisons, embeddings, examples, programs, shares, tuning
from nms.storage import write_text
from nms.study import Study

_WIDEST_TABLE = 16
_FEWEST_NOVEL = 10  # For a figure in the head of the page.


def write_page(study: Study) -> None:
    write_text(study.page, render(Results(study)))


def render(results: Results) -> str:
    templates = environment()
    templates.filters |= {
        "figure": "{:.1f}".format,
        "signed": _signed,
        "label": split_label,
        "p": _p_value,
        "axis": _axis,
    }
    templates.globals |= {"NAMES": NAMES, "results": results, "params": results.params}
    templates.globals |= {"ends_in_view": comparisons.ends_in_view, "FEWEST_NOVEL": _FEWEST_NOVEL}
    return rendered("page.html", templates, **_content(results))


def _content(results: Results) -> dict[str, Any]:
    """What differs by split or by kind of accuracy is keyed by them, and the reader switches between those."""
    params, exams, focus = results.params, results.exams, results.focus
    views = [(exam.label, metric, exam) for exam in exams for metric in results.accuracies]
    leading = {row: focus.estimate(row, results.leading_accuracy) for row in params.rows}
    records = {row: results.records(row) for row in results.subjects}
    rivals = comparisons.rivals_of(results)
    return {
        "leading": leading,
        "rivals": rivals,
        "grid": grid_of(results, results.metrics, _WIDEST_TABLE),
        "declining": declining_grid(results, _WIDEST_TABLE),
        "by_seed": {row: 100 * focus.rows[row][VERDICTS[results.leading_accuracy]].mean(axis=1) for row in records},
        "improving_note": f"{IMPROVING_CAPTION}: {counted_runs(results.improving)}",
        "external_notes": notes_on_external_rows(results.study),
        "comparisons": {
            (label, metric): {row: comparisons.compare(exam, row, rivals[row], metric) for row in rivals}
            for label, metric, exam in views
            if rivals
        },
        "shares": shares.share_plots(results),
        "novelty": {
            (label, metric): breakdowns.by_novelty(exam, metric, params.evaluate.novel_below)
            for label, metric, exam in views
        },
        "concepts": {
            (label, metric): breakdowns.by_concept(exam, metric)
            for label, metric, exam in views
            if any(exams[0].concepts)
        },
        "sources": {
            (label, metric): breakdowns.by_source(exam, metric) for label, metric, exam in views if any(exam.sources)
        },
        "programs": {
            exam.label: ([programs.anatomy_of(exam, row) for row in rows], programs.coverage_of(results, exam))
            for exam in exams
            if (rows := results.program_rows)
        },
        "bank": bank.summarise_bank(results),
        "maps": embeddings.maps_of(results),
        "searches": [tuning.search_of(results.study, model) for model in params.grid.tuned],
        "examples": {
            row: {right: examples.examples_of(records[row], right=right) for right in (True, False)} for row in records
        },
    }


def _signed(value: float) -> str:
    return f"{value:+z.1f}".replace("-", "−").replace("+0.0", "0.0")


def _p_value(p: float) -> str:
    """Cut rather than rounded, so that 0.0496 does not read as 0.050 beside a finding."""
    return "< 0.001" if p < 0.001 else f"{int(round(1000 * p, 6)) / 1000:.3f}"


def _axis(values: Iterable[float]) -> list[float]:
    """Round ticks that take in 0 and all the values."""
    reach = [0, 1, *values]
    return [float(tick) for tick in MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(min(reach), max(reach))]
