"""A few right and wrong answers, drawn by lot so that nobody picks them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from nms.reporting.graded import Record
from nms.reporting.typesetting import language_of, typeset_arithmetic, typeset_line, typeset_text
from nms.storage import digest_of_value

EACH = 4
_LONG = 400


@dataclass(frozen=True)
class Example:
    record: Record
    language: str
    text: Markup
    answer: Markup
    predicted: Markup
    equation: Markup
    predicted_equation: Markup
    reading: Markup
    steps: list[Markup]


def examples_of(records: Sequence[Record], *, right: bool) -> list[Example]:
    """Short problems come first, and concepts take turns."""
    drawn = sorted(
        (record for record in records if record["right"] == right),
        key=lambda record: digest_of_value(record["id"]),
    )
    seen: Counter[tuple[bool, str | None]] = Counter()

    def turn(record: Record) -> tuple[bool, int]:
        kind = len(record["text"]) > _LONG, record["concept"]
        seen[kind] += 1
        return kind[0], seen[kind]

    return [_example(record) for record in sorted(drawn, key=turn)[:EACH]]


def _example(record: Record) -> Example:
    typeset = typeset_arithmetic if "equation" in record else typeset_line
    answer, predicted, equation, predicted_equation = (
        typeset(record.get(key) or "") for key in ("answer", "predicted", "equation", "predicted_equation")
    )
    text, steps = record["text"], [typeset_line(step) for step in record.get("steps") or ()]
    reading = typeset_line(record.get("reading") or "")
    return Example(
        record, language_of(text), typeset_text(text), answer, predicted, equation, predicted_equation, reading, steps
    )
