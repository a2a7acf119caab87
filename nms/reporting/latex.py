"""The tables as LaTeX floats, which need the booktabs package and no other."""

import re
from collections.abc import Iterator, Mapping, Sequence

from nms.evaluation.report import DECLINING_CAPTION, IMPROVING_CAPTION, NAMES, counted_runs, described_source
from nms.reporting.grid import Column, Group, declining_grid, grid_of
from nms.reporting.results import Results
from nms.storage import write_text
from nms.study import Study

# These fit the text of the article class.
_WIDEST = 8
_IMPROVING = r"$^\uparrow$"
_SIGNS = {
    "\\": "backslash",
    "~": "asciitilde",
    "^": "asciicircum",
    "<": "less",
    ">": "greater",
    "|": "bar",
    "_": "underscore",
}
_ESCAPES = {ord(sign): rf"\{sign}" for sign in "#$%&{}"} | {ord(sign): rf"\text{n}{{}}" for sign, n in _SIGNS.items()}


def write_latex(study: Study) -> None:
    write_text(study.latex_table, latex_table(Results(study)))


def latex_table(results: Results) -> str:
    # With a fifth column, two splits would no longer fit side by side.
    metrics = [metric for metric in results.metrics if metric != "acc_right"]
    rows = {row: escape(row) + _IMPROVING * (row in results.improving) for row in results.params.rows}
    lines = [r"% Needs \usepackage{booktabs}.", *_float(_caption(results), grid_of(results, metrics, _WIDEST), rows)]
    if grid := declining_grid(results, _WIDEST):
        caption = rf"The same models when they may decline, with Wilson's 95\% intervals. {DECLINING_CAPTION}"
        lines += _float(caption, grid, rows)
    return "\n".join(lines) + "\n"


def _float(caption: str, grid: Sequence[Sequence[Group]], rows: Mapping[str, str]) -> list[str]:
    return [
        r"\begin{table*}",
        r"\centering",
        rf"\caption{{{caption}}}",
        r"\smallskip\footnotesize\setlength{\tabcolsep}{2.5pt}",
        "\n\\par\\medskip\n".join("\n".join(_tabular(groups, rows)) for groups in grid),
        r"\end{table*}",
    ]


def escape(text: str) -> str:
    """pdfLaTeX stops at most characters beyond ASCII, so those become their Unicode numbers."""
    escaped = " ".join(text.split()).translate(_ESCAPES)
    return re.sub(r"[^ -~]", lambda match: f"[U+{ord(match[0]):04X}]", escaped)


def _caption(results: Results) -> str:
    seeds = results.params.grid.seeds
    runs = f"Means of {len(seeds)} seeds" if len(seeds) > 1 else "One seed"
    return (
        f"Study {escape(results.params.study)}: test scores on {escape(described_source(results.params))}. "
        rf"{runs}, with 95\% intervals over the $n$ test problems: Wilson's for accuracies, "
        "and Student's for BLEU and ROUGE. The highest figure of a column is bold."
        + (f" {_IMPROVING}{IMPROVING_CAPTION}: {escape(counted_runs(results.improving))}." if results.improving else "")
    )


def _tabular(groups: Sequence[Group], rows: Mapping[str, str]) -> Iterator[str]:
    columns = [column for group in groups for column in group.columns]
    yield rf"\begin{{tabular}}{{l{'c' * len(columns)}}}"
    yield r"\toprule"
    for titles in ([escape(group.label) for group in groups], [rf"\tiny $n={group.size}$" for group in groups]):
        spans = (rf"\multicolumn{{{len(each.columns)}}}{{c}}{{{t}}}" for each, t in zip(groups, titles, strict=True))
        yield _line("", *spans)
    last = 1
    for group in groups:
        first, last = last + 1, last + len(group.columns)
        yield rf"\cmidrule(lr){{{first}-{last}}}"
    yield _line("Model", *(rf"\scriptsize {NAMES[column.metric]}" for column in columns))
    yield r"\midrule"
    for row, label in rows.items():
        yield _line(label, *(_figure(column, row) for column in columns)) + "[-3pt]"
        yield _line("", *(_interval(column, row) for column in columns))
    yield r"\bottomrule"
    yield r"\end{tabular}"


def _figure(column: Column, row: str) -> str:
    if (cell := column.cells[row]) is None:
        return "--"
    return rf"\textbf{{{cell.value:.1f}}}" if column.is_best(row) else f"{cell.value:.1f}"


def _interval(column: Column, row: str) -> str:
    return rf"\tiny {cell.low:.1f}--{cell.high:.1f}" if (cell := column.cells[row]) else ""


def _line(*cells: str) -> str:
    return " & ".join(cells) + r" \\"
