"""A study's `results/` folder: every score, their means over seeds, the curves, and the table."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from nms.config import Params, fold_of, split_label
from nms.storage import atomic, read_json, write_plain_json, write_text
from nms.study import Study

COLUMNS = (
    "model",
    "split",
    "seed",
    "n_test",
    "acc",
    "acc_equivalent",
    "acc_novel",
    "n_novel",
    "bleu",
    "rouge",
    "acc_equation",  # of word problems alone
    "acc_right",
    "answered",
    "precision",
    "converged",
)
CURVE_COLUMNS = ("model", "split", "seed", "epoch", "train_loss", "valid_loss", "valid_acc")
HEADLINE = {
    "acc": "ACC",
    "acc_equivalent": "EQUIV",
    "acc_right": "RIGHT",
    "acc_equation": "EQUAT",
    "bleu": "BLEU",
    "rouge": "ROUGE",
}
# These describe the model that may decline, and have a table of their own. HEADLINE counts its best guesses.
DECLINING = {"answered": "ANSW", "precision": "PREC"}
NAMES = HEADLINE | DECLINING
DECLINING_CAPTION = "ANSW is the share of problems answered, and PREC (precision) the share of those that are right."
IMPROVING = "↑"
IMPROVING_CAPTION = "Still improving on validation when training reached its last epoch"
ALL_FOLDS = "mean"
# An underscore inside a word means nothing in Markdown, and the table is also read in a terminal.
_MARKDOWN = re.compile(r"[\\`*<>\[\]|&$~]|(?<![^\W_])_|_(?![^\W_])")

# Model -> split -> metric -> mean over seeds.
Means = dict[str, dict[str, dict[str, float]]]


def read_scores(study: Study) -> list[dict[str, Any]]:
    """A row for each model, split and seed, in that order."""
    return [{column: row[column] for column in COLUMNS if column in row} for row in _stored_rows(study)]


def _stored_rows(study: Study) -> list[dict[str, Any]]:
    params = study.params
    rows = [row for split in params.split.names for row in read_json(study.scores(split) / "scores.json")["rows"]]
    return sorted(rows, key=lambda row: params.rows.index(row["model"]))


def write_scores(study: Study) -> None:
    rows = read_scores(study)
    _write_csv(study.results / "metrics.csv", [name for name in COLUMNS if any(name in row for row in rows)], rows)

    by_source = [
        {name: row[name] for name in ("model", "split", "seed")} | {"source": source} | scores
        for row in _stored_rows(study)
        for source, scores in row.get("sources", {}).items()
    ]
    _write_csv(study.results / "sources.csv", ("source", *COLUMNS), by_source)

    epochs = [
        vars(cell) | epoch for cell in study.cells() for epoch in read_json(study.run(cell) / "run.json")["history"]
    ]
    _write_csv(study.results / "curves.csv", CURVE_COLUMNS, epochs)

    # `dvc metrics show` makes a row of each file, so a file for each model gives it the shape of the table.
    means = mean_over_seeds(rows)
    with atomic(study.results / "metrics") as folder:
        for model, scores in means.items():
            write_plain_json(folder / f"{model}.json", scores)
    notes = "".join("\n" + "\n  ".join(map(_escape, lines)) + "\n" for lines in notes_on_external_rows(study))
    improving = still_improving(rows)
    parts = [
        _caption(study, rows),
        table({f"{row} {IMPROVING}" if row in improving else row: means[row] for row in means}),
    ]
    if improving:
        parts.append(f"{IMPROVING} {IMPROVING_CAPTION}: {_escape(counted_runs(improving))}.")
    if any_answers(rows):
        parts += [
            f"Above are best guesses. By default a model may decline:\n{DECLINING_CAPTION}",
            declining_table(means),
        ]
    elif all("answered" in row for row in rows):
        parts.append("These are guesses: by default, every model declines every problem.")
    if by_source:
        parts += ["By source, with the largest training share:", sources_table(by_source)]
    write_text(study.table, "\n\n".join(parts) + f"\n{notes}")


def any_answers(rows: Sequence[Mapping[str, Any]]) -> bool:
    """Whether DECLINING has anything to show. Scores that an older version stored lack it."""
    return all("answered" in row for row in rows) and any(row["answered"] for row in rows)


def still_improving(rows: Sequence[Mapping[str, Any]]) -> dict[str, tuple[int, int]]:
    """For each model with a run that did not converge: how many of its runs did not, and how many it has."""
    runs, unfinished = (
        Counter(row["model"] for row in rows),
        Counter(row["model"] for row in rows if row.get("converged") is False),
    )
    return {model: (count, runs[model]) for model, count in unfinished.items()}


def counted_runs(improving: Mapping[str, tuple[int, int]]) -> str:
    return ", ".join(
        row if count == runs else f"{row} ({count} of {runs} runs)" for row, (count, runs) in improving.items()
    )


def headline_metrics(scores: Mapping[str, Any]) -> list[str]:
    """Those of HEADLINE that a run has. Of a word problem, EQUIV and RIGHT would only repeat ACC."""
    repeated = ("acc_equivalent", "acc_right") if "acc_equation" in scores else ()
    return [metric for metric in HEADLINE if scores.get(metric) is not None and metric not in repeated]


def mean_over_seeds(rows: Iterable[dict[str, Any]]) -> Means:
    """Folds also get their mean, as one more split."""
    seeds, folds = defaultdict(list), defaultdict(list)
    for row in rows:
        seeds[row["model"], row["split"]].append(row)
        if fold_of(row["split"]) is not None:
            folds[row["model"], ALL_FOLDS].append(row)
    means: Means = defaultdict(dict)
    for (model, split), runs in (seeds | folds).items():
        # Another system may have given equations in some folds only.
        metrics = [metric for metric in headline_metrics(runs[0]) if all(run.get(metric) is not None for run in runs)]
        means[model][split] = {metric: round(fmean(run[metric] for run in runs), 2) for metric in metrics}
        means[model][split] |= _declining_means(runs)
    return dict(means)


def _declining_means(runs: Sequence[Mapping[str, Any]]) -> dict[str, float]:
    """A run's precision weighs as much as it answers. If none answers there is no precision."""
    if not all("answered" in run for run in runs):
        return {}
    shares = [run["answered"] for run in runs]
    means = {"answered": round(fmean(shares), 2)}
    if any(shares):
        means["precision"] = round(fmean([run["precision"] or 0 for run in runs], shares), 2)
    return means


def table(means: Means) -> str:
    """The shape of the paper's Table 2. Single folds show ACC alone."""
    first = next(iter(means.values()))
    metrics = {split: [name for name in scores if name in HEADLINE] for split, scores in first.items()}
    return _markdown(means, {split: metrics[split] if fold_of(split) is None else ["acc"] for split in first})


def declining_table(means: Means) -> str:
    splits = next(iter(means.values()))
    return _markdown(means, {split: list(DECLINING) for split in splits if fold_of(split) is None})


def sources_table(rows: Sequence[dict[str, Any]]) -> str:
    """A line for each source and model, in the last split or over all folds."""
    lines: Means = {}
    for source in dict.fromkeys(row["source"] for row in rows):
        for model, scores in mean_over_seeds(row for row in rows if row["source"] == source).items():
            lines[f"{source}: {model}"] = {"scores": list(scores.values())[-1]}
    first = next(iter(lines.values()))["scores"]
    shown = [name for name in HEADLINE if name in first] + list(DECLINING) * any_answers(rows)
    return _markdown(lines, {"scores": shown})


def _markdown(means: Means, shown: Mapping[str, Sequence[str]]) -> str:
    """With each split's `shown` metrics. It also lines up in a terminal."""
    lines = [
        ["model", *map(split_label, shown)],
        ["", *(" ".join(f"{NAMES[name]:>5}" for name in names) for names in shown.values())],
    ]
    for model, scores in means.items():
        figures = [" ".join(_figure(scores[split].get(name)) for name in shown[split]) for split in shown]
        lines.append([_escape(model), *figures])
    widths = [max(len(line[column]) for line in lines) for column in range(len(lines[0]))]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)


def _figure(score: float | None) -> str:
    return "    -" if score is None else f"{score:5.1f}"


def _escape(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))


def notes_on_external_rows(study: Study) -> list[list[str]]:
    """For each, a line on where its answers came from, and then the grader's remarks."""
    notes, stored = [], _stored_rows(study)
    for name, path in study.params.evaluate.external.items():
        rows = [row for row in stored if row["model"] == name]
        counts = ", ".join(f"{row['n_missing']:,}" for row in rows)
        origin = f"{name}: answers from {path}, matched by {rows[0]['matched_by']}."
        origin += f" Unanswered, and so wrong: {counts}." if any(row["n_missing"] for row in rows) else ""
        notes.append([origin, *dict.fromkeys(remark for row in rows for remark in row["remarks"])])
    return notes


def described_source(params: Params) -> str:
    data = params.data
    return "generated problems, which say nothing about real ones" if data.is_generated else ", ".join(data.names)


def _caption(study: Study, rows: Sequence[dict[str, Any]]) -> str:
    params = study.params
    seeds = ", ".join(map(str, params.grid.seeds))
    sizes = ", ".join({row["split"]: f"{row['n_test']:,}" for row in rows}.values())
    seen = {row["split"]: row.get("n_seen", 0) for row in _stored_rows(study)}.values()
    return (
        f"Study {_escape(params.study)}: test scores on {_escape(described_source(params))}.\n"
        f"{'Mean of seeds' if len(params.grid.seeds) > 1 else 'Seed'} {seeds}. Test problems: {sizes}."
        + (f"\nLeft out, since the ready model learned from them: {', '.join(map(str, seen))}." if any(seen) else "")
    )


def _write_csv(path: Path, columns: Sequence[str], rows: Iterable[dict[str, Any]]) -> None:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    write_text(path, text.getvalue())
