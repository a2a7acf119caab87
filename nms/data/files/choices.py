"""Multiple choice: the options join the text, and an answer that points at an option becomes that option."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from string import ascii_uppercase

from nms.data.files.cells import cell_text, clean
from nms.data.files.columns import Layout, fold_name
from nms.data.files.json_text import DECODER
from nms.data.files.table import Record, Table, Unusable
from nms.errors import NMSError

# Each option's text, by its capital letter.
Options = dict[str, str]

_LABEL = r"(?:[(（]\s*{0}\s*[)）]|{0}\s*[.．、:：)）])\s*"
_LETTERS = re.compile(r"(?i:(?:option|choice|选项?)\s*)?\(?([A-J](?:[\s,;、]*[A-J])*|[a-j])\s*\)?[.。]?")
_TEX_WRAPPING = re.compile(r"\\(?:text(?:bf|rm)?|math(?:bf|rm))|[${}]")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")


def confirm_options(layout: Layout, table: Table) -> Layout:
    """Columns called just `a` and `b` may as well be a template's parameters, so they need further evidence."""
    if not layout.options or any(len(fold_name(column)) > 1 for column in layout.options):
        return layout
    answer = layout.fields.get("answer", layout.fields.get("solution"))
    if len(layout.options) > 2 and (answer is None or all(column.isupper() for column in layout.options)):
        return layout
    answers = (record.cells.get(answer or "") for record in table.records if isinstance(record, Record))
    return layout if any(_letters(str(answer)) for answer in answers) else replace(layout, options=[])


def options_of(record: Record, layout: Layout) -> Options:
    if layout.options:
        texts = [cell_text(record, column) for column in layout.options]
    elif column := layout.fields.get("options"):
        texts = [clean(item, column) for item in _items(record.cells.get(column), column)]
    else:
        return {}
    if len(texts) > len(ascii_uppercase):
        raise Unusable(f"it has {len(texts)} options, more than there are letters")
    options = {letter: text for letter, text in zip(ascii_uppercase, texts, strict=False) if text}
    labels = {letter: re.match(_LABEL.format(letter), text, re.IGNORECASE) for letter, text in options.items()}
    unlabelled = {letter: options[letter][label.end() :] for letter, label in labels.items() if label}
    return unlabelled if len(unlabelled) == len(options) and all(unlabelled.values()) else options


def with_options(text: str, options: Options) -> str:
    """A text that lists its options already is left as it is."""
    if all(re.search(_LABEL.format(letter) + re.escape(option), text) for letter, option in options.items()):
        return text
    return "\n".join([text, *(f"{letter}. {option}" for letter, option in options.items())])


def without_options(text: str) -> tuple[str, Options]:
    """Undoes `with_options`."""
    stem, *parts = re.split(r"\n([A-Z])\. ", text)
    return (stem, dict(zip(parts[::2], parts[1::2], strict=True))) if len(parts) > 2 else (text, {})


def resolve_like(gold: str, answer: str, text: str) -> str:
    """The option that a letter stands for, if the gold answer was resolved too. A wrong letter stays as it is."""
    with suppress(Unusable):
        return answer if _letters(gold) else resolve(answer, without_options(text)[1], None)
    return answer


def resolve(answer: str, options: Options, first_number: int | None) -> str:
    """The option that `B`, `(b)`, `B. 12` or a position stands for. Any other answer is returned as it is."""
    if not options or not answer:
        return answer
    letters = _letters(answer) if first_number is None else ascii_uppercase[int(answer) - first_number]
    is_an_option = first_number is None and answer in options.values()
    if not letters or (is_an_option and answer not in options):
        labelled = (o for letter, o in options.items() if re.fullmatch(_LABEL.format(letter) + re.escape(o), answer))
        return next(labelled, answer)
    if missing := [letter for letter in letters if letter not in options]:
        raise Unusable(f"the answer is {answer}, but there is no option {missing[0]}")
    return ", ".join(options[letter] for letter in letters)


def first_option_number(answered: list[tuple[str, Options]], table: str) -> int | None:
    """0 or 1 if a table's answers are the positions of options, and None if they are not."""
    answered = [(answer, options) for answer, options in answered if answer and options]
    if not all(re.fullmatch(r"[0-9]", answer) and int(answer) <= _count(options) for answer, options in answered):
        return None
    if 2 * sum(_is_value(answer, options) for answer, options in answered) > len(answered) or not answered:
        return None
    from_zero = any(answer == "0" for answer, _ in answered)
    if from_zero == any(int(answer) == _count(options) for answer, options in answered):
        raise NMSError(
            f"{table}: the answers seem to number the options, but may count from 0 or from 1. "
            "Give each answer as its option's letter or text."
        )
    return 0 if from_zero else 1


def _count(options: Options) -> int:
    return ascii_uppercase.index(max(options)) + 1


def _is_value(answer: str, options: Options) -> bool:
    return any(re.fullmatch(rf"\W*{answer}(?:\.0+)?\D*", option) for option in options.values())


def _letters(answer: str) -> str:
    """The capitals of an answer that is only labels, such as `(b)` or `A, C`."""
    labels = _LETTERS.fullmatch(_TEX_WRAPPING.sub("", unicodedata.normalize("NFKC", answer)).strip())
    return re.sub(r"[^A-J]", "", labels[1].upper()) if labels else ""


def _items(cell: object, column: str) -> list[object]:
    """The options that one cell holds: as a list, an object, or a text that spells or labels them."""
    if isinstance(cell, str) and re.match(r"\s*(\[|\{\s*\")", cell):
        with suppress(ValueError, RecursionError):
            cell = DECODER.decode(cell.strip())
    if isinstance(cell, dict):
        return cell["text"] if isinstance(cell.get("text"), list) else _by_label(cell)
    if isinstance(cell, list):
        return [item.get("text", item.get("content", item)) if isinstance(item, dict) else item for item in cell]
    text = clean(cell, column)
    if re.match(r"\[['\"]", text):  # A list as Python or NumPy prints it, which is how pandas writes one to CSV.
        return [(single or double).replace("\\\\", "\\") for single, double in _QUOTED.findall(text)]
    items = _cut_at_labels(text) or re.split(r"\s*\n\s*" if "\n" in text else r"\s*[;；]\s*|\s+\|\s+", text)
    if text and len(items) < 2:
        raise Unusable(f"the options in {column} are not labelled A., B., ..., nor on lines of their own")
    return list(items)


def _by_label(options: dict[str, object]) -> list[object]:
    by_letter = {key.strip("(). ").upper(): option for key, option in options.items()}
    if by_letter and by_letter.keys() <= set(ascii_uppercase):
        return [by_letter.get(letter) for letter in ascii_uppercase if letter <= max(by_letter)]
    return list(options.values())


def _cut_at_labels(text: str) -> list[str]:
    first = re.match(_LABEL.format("([Aa])"), text)
    if first is None:
        return []
    items, start = [], first.end()
    for letter in ascii_uppercase[1:]:
        # Written like the first label, so that the `b)` of `(a, b)` is none among `A.` and `B.`.
        form = re.escape(first[0].strip()).replace(
            first[1] or first[2], letter if first[0].isupper() else letter.lower()
        )
        label = re.compile(rf"(?<![A-Za-z\\]){form}").search(text, start)
        items.append(text[start : label.start() if label else None].strip().rstrip(",;，；").strip())
        if label is None:
            break
        start = label.end()
    return items
