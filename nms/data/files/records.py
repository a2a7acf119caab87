"""Turns one record, whatever its format, into a problem."""

import re
from collections.abc import Collection

from nms.data.files.answers import final_answer
from nms.data.files.cells import cell_text, clean
from nms.data.files.columns import Layout, fold_name
from nms.data.files.markup import embeds_picture
from nms.data.files.parts import part_called
from nms.data.files.pictures import needs_picture
from nms.data.files.table import Record, Unusable
from nms.data.problem import Part, Problem

FOOTER = re.compile(r"(?:(?:grand |sub)?total|合计|总计)[:：]?|```", re.IGNORECASE)
_NO_PICTURE = ("", "0", "no", "n", "false", "none", "null", "nan", "na", "n/a", "[]", "无", "否")
_PLACEHOLDER = re.compile(r"\bnumber(\d+)\b")


def problem_of(record: Record, layout: Layout, required: Collection[str]) -> Problem:
    """Without its options, and with an empty id if it has none. Raises `Unusable`."""
    column = layout.fields.get
    text = question_of(record, layout)
    typed = cell_text(record, column("answer"))
    solution = "" if typed else cell_text(record, column("solution"))
    answer = final_answer(typed, solution, text)
    if typed and answer == typed and _embeds_picture(record.cells.get(layout.fields["answer"])):
        raise Unusable("a part of the answer is a picture")
    if not answer and "answer" in required:
        raise Unusable(r"the solution has no answer in \boxed{} or after ####" if solution else "the answer is empty")
    split = cell_text(record, column("split"))
    return Problem(
        id=label_of(record, column("id")),
        text=text,
        answer=answer or None,
        concept=label_of(record, column("concept")) or None,
        equation=_with_numbers(cell_text(record, column("equation")), record) or None,
        part=_part(split) if split else None,
        needs_picture=_has_picture(record, layout) or needs_picture(text),
    )


def question_of(record: Record, layout: Layout) -> str:
    """The text, if it is a problem's. Raises `Unusable`."""
    text = text_of(record, layout)
    if not text:
        raise Unusable("the text is only a picture" if _has_picture(record, layout) else "the text is empty")
    if FOOTER.fullmatch(text):
        raise Unusable(f"{text!r} is a table's footer, not a problem")
    return text


def text_of(record: Record, layout: Layout) -> str:
    """The question, after the story that some banks keep in a column of its own."""
    context, question = (cell_text(record, layout.fields.get(field)) for field in ("context", "text"))
    return _with_numbers(f"{context} {question}" if question and context not in question else question, record)


def _with_numbers(text: str, record: Record) -> str:
    """Some word-problem sets write `number0`, `number1`, ... and list the values in a column called Numbers."""
    if not _PLACEHOLDER.search(text):
        return text
    numbers = cell_text(record, next((column for column in record.cells if fold_name(column) == "numbers"), None))
    values = dict(enumerate(number.removesuffix(".0") for number in numbers.split()))
    return _PLACEHOLDER.sub(lambda placeholder: values.get(int(placeholder[1]), placeholder[0]), text)


def label_of(record: Record, column: str | None) -> str:
    """An id or a concept. A problem is sound without one, so a lost value, such as `#N/A`, counts as none."""
    cell = record.cells.get(column) if column else None
    try:
        return ", ".join(filter(None, (clean(item, "") for item in (cell if isinstance(cell, list) else [cell]))))
    except Unusable:
        return ""


def _has_picture(record: Record, layout: Layout) -> bool:
    """From the cells as they are stored, since cleaning takes an `<img>` away."""
    cell = record.cells.get(layout.fields["picture"]) if "picture" in layout.fields else None
    if record.has_picture or (fold_name(cell) not in _NO_PICTURE if isinstance(cell, str) else cell):
        return True
    shown = [*map(layout.fields.get, ("context", "text", "options")), *layout.options]
    return any(_embeds_picture(record.cells.get(column)) for column in shown if column)


def _embeds_picture(cell: object) -> bool:
    if isinstance(cell, list | dict):
        return any(map(_embeds_picture, cell.values() if isinstance(cell, dict) else cell))
    try:
        return isinstance(cell, str) and embeds_picture(cell)
    except Unusable:  # Options in JSON's spelling. If they are at fault, reading them says so.
        return False


def _part(split: str) -> Part:
    if part := part_called(fold_name(split)):
        return part
    raise Unusable(f"the split is {split!r}, not train, valid or test")
