"""`nms score`."""

from pathlib import Path
from typing import Annotated

import typer

from nms.cli.banks import Columns, Encoding, TaskChoice, parse_columns, read_named, settings_as_options
from nms.cli.output import AsJson, Force, aligned, show, show_json, warn
from nms.drawing.labels import one_line
from nms.evaluation.wording import counted, some

_METRICS = (
    "acc",
    "acc_equivalent",
    "acc_right",
    "acc_equation",
    "acc_novel",
    "answered",
    "precision",
    "bleu",
    "rouge",
    "n_test",
    "n_novel",
    "n_missing",
)
_TOPICS_SHOWN = 40


def score(
    gold: Annotated[str, typer.Argument(help="The problems with their answers: a file, a folder or a public set.")],
    predictions: Annotated[Path, typer.Argument(help="The answers to score: a file with id and prediction columns.")],
    train: Annotated[
        str | None,
        typer.Option(help="The training problems, for acc_novel.", show_default="the train part of GOLD"),
    ] = None,
    novel_below: Annotated[
        float | None, typer.Option(min=0, max=1, help="The cosine under which a problem is novel.", show_default="0.5")
    ] = None,
    only_listed: Annotated[
        bool, typer.Option("--only-listed", help="Score just the problems that PREDICTIONS has a row for.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(help="Write a row for each problem to a .xlsx, .csv, .tsv, .jsonl or .json file.")
    ] = None,
    force: Force = False,
    column: Columns = None,
    encoding: Encoding = None,
    task: TaskChoice = None,
    as_json: AsJson = False,
) -> None:
    """Score another system's answers with the metrics of a study."""
    from nms.data.files.predictions import read_predictions
    from nms.data.files.writing import check_destination, write_rows
    from nms.data.tasks import TASKS
    from nms.destination import Destination
    from nms.evaluation.breakdown import break_down
    from nms.evaluation.inspection import task_of
    from nms.evaluation.standalone import score_file, threshold_of_study, training_problems
    from nms.evaluation.tallies import for_file

    if out:
        check_destination(Destination(out, force), Path(gold), predictions, Path(train) if train else None)
    columns = parse_columns(column, ["prediction"])
    bank_columns = {field: name for field, name in columns.items() if field != "prediction"}
    bank = read_named(gold, bank_columns, encoding, need_answers=True)
    task_name = task.value if task else task_of(bank.problems)
    with settings_as_options():
        file = read_predictions(predictions, columns, equations=TASKS[task_name].has_equations, encoding=encoding)
    text_columns = {field: name for field, name in columns.items() if field in ("text", "context", "options", "split")}
    own_threshold = threshold_of_study(predictions, file)
    outcome = score_file(
        bank,
        file,
        TASKS[task_name],
        train=training_problems(read_named(train, text_columns, encoding), train) if train else None,
        only_listed=only_listed or own_threshold is not None,
        novel_below=own_threshold if novel_below is None else novel_below,
    )
    details = break_down(outcome, TASKS[task_name])
    if out:
        write_rows(Destination(out, force), for_file(details.problems, out))

    remarks = outcome.remarks + details.remarks
    for remark in remarks:
        warn(remark)
    if outcome.missing:
        warn(f"No prediction for {counted(outcome.missing, 'problem')}, counted as wrong: {some(outcome.missing)}.")
    scores = outcome.scores | details.of_samples
    used = {field: file.columns[field] for field in ("prediction", "equation") if field in file.columns}
    if as_json:
        show_json(
            scores
            | {
                "task": task_name,
                "columns": used,
                "missing": outcome.missing,
                "remarks": remarks,
                "topics": details.topics,
            }
        )
        return
    heading = f"{file.name} ({', '.join(used.values())}) against {gold}, matched by {scores['matched_by']}"
    lines = [_line(name, scores[name]) for name in (*_METRICS, *details.of_samples) if scores.get(name) is not None]
    if details.topics:
        lines += [
            "",
            *aligned([{"topic": one_line(topic, 40)} | own for topic, own in details.topics.items()], _TOPICS_SHOWN),
        ]
    show([heading, *lines, *(["", f"Wrote {counted(details.problems, 'problem')} to {out}."] if out else [])])


def _line(name: str, value: float) -> str:
    return f"  {name:<15}" + (f"{value:8,}" if name.startswith("n_") else f"{value:8.2f}")
