"""Gathers the records of a source's tables into one bank."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from nms.data.files.choices import Options, first_option_number, options_of, resolve, with_options
from nms.data.files.columns import ColumnNames, Layout
from nms.data.files.dates import skip_dates, turned_into_date
from nms.data.files.decimals import Commas, commas_in, is_doubtful, with_points
from nms.data.files.escapes import Unescaped, refuse_unescaped
from nms.data.files.ids import default_id, unique_ids
from nms.data.files.layouts import layout_of
from nms.data.files.records import problem_of
from nms.data.files.table import Record, Table, Unusable
from nms.data.problem import Bank, Problem, Skipped


@dataclass
class FileBank(Bank):
    """With each problem's place by its id, and each table's layout and unused columns by its name.

    `doubtful` has the place and the value of each answer that may or may not have a decimal comma.
    `without_their_option` has, by its place, each problem that is skipped since its answer names no option.
    """

    places: dict[str, str] = field(default_factory=dict)
    layouts: dict[str, tuple[Layout, list[str]]] = field(default_factory=dict)
    has_decimal_commas: bool = False
    doubtful: list[tuple[str, str]] = field(default_factory=list)
    without_their_option: dict[str, Problem] = field(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        """How a bank was stored makes it no other bank."""
        return isinstance(other, Bank) and (self.problems, self.skipped) == (other.problems, other.skipped)


@dataclass(frozen=True)
class _Entry:
    """A problem with what the checks over a whole table or bank need to know of it."""

    problem: Problem
    options: Options
    place: str
    default_id: str

    @property
    def answers(self) -> list[str]:
        return [self.problem.answer or "", *self.options.values()]


def build_bank(tables: list[Table], names: ColumnNames, required: Collection[str]) -> FileBank:
    """A record that lacks a required field is skipped."""
    results: list[_Entry | Skipped] = []
    unescaped: list[Skipped] = []
    layouts, optionless = {}, dict[str, Problem]()
    has_decimal_commas, doubtful = False, []
    for table in tables:
        try:
            layout = layout_of(table, names, required, is_alone=len(tables) == 1)
        except Unusable as reason:
            results.append(Skipped(table.name, str(reason)))
            continue
        if table.columns:
            used = {"", *layout.fields.values(), *layout.options}
            layouts[table.name] = layout, [column for column in table.columns if column not in used]
        found = list(_entries(table, layout, required, unescaped))
        own = [entry for entry in found if isinstance(entry, _Entry)]
        commas = commas_in(((f"{e.problem.text}\n{e.problem.equation or ''}", e.answers) for e in own), table.separator)
        has_decimal_commas |= commas.are_decimal
        doubtful += [(entry.place, answer) for entry in own for answer in entry.answers if is_doubtful(answer, commas)]
        found = [_with_points(each, commas) if isinstance(each, _Entry) else each for each in found]
        results += _with_choices(found, table, optionless)
    refuse_unescaped(unescaped, tables)
    entries = [result for result in results if isinstance(result, _Entry)]
    dated = skip_dates([(entry.place, value) for entry in entries for value in _dates(entry)[:1]], len(entries))
    ids = unique_ids([(entry.problem.id, entry.default_id) for entry in entries])
    kept = {name: entry for entry, name in zip(entries, ids, strict=True) if entry.place not in dated}
    problems = [replace(entry.problem, id=name) for name, entry in kept.items()]
    places = {name: entry.place for name, entry in kept.items()}
    skipped = [*(result for result in results if isinstance(result, Skipped)), *dated.values()]
    return FileBank(problems, skipped, places, layouts, has_decimal_commas, doubtful, optionless)


def _entries(
    table: Table, layout: Layout, required: Collection[str], unescaped: list[Skipped]
) -> Iterator[_Entry | Skipped]:
    """Adds the records with damaged TeX to `unescaped` as well."""
    for position, record in enumerate(table.records, start=1):
        if not isinstance(record, Record):
            yield record
            continue
        try:
            problem, options = problem_of(record, layout, required), options_of(record, layout)
        except Unusable as reason:
            skipped = Skipped(record.place, str(reason))
            if isinstance(reason, Unescaped):
                unescaped.append(skipped)
            yield skipped
            continue
        problem = replace(problem, part=problem.part or table.part)
        yield _Entry(problem, options, record.place, default_id(table, position))


def _with_points(entry: _Entry, commas: Commas) -> _Entry:
    text, answer, equation = entry.problem.text, entry.problem.answer, entry.problem.equation
    answer, equation = (cell and with_points(cell, commas) for cell in (answer, equation))
    problem = replace(entry.problem, text=with_points(text, commas), answer=answer, equation=equation)
    options = {letter: with_points(option, commas) for letter, option in entry.options.items()}
    return replace(entry, problem=problem, options=options)


def _with_choices(
    results: list[_Entry | Skipped], table: Table, optionless: dict[str, Problem]
) -> Iterator[_Entry | Skipped]:
    answered = [(result.problem.answer or "", result.options) for result in results if isinstance(result, _Entry)]
    first_number = first_option_number(answered, table.name)
    for result in results:
        if isinstance(result, Skipped) or not result.options:
            yield result
            continue
        text = with_options(result.problem.text, result.options)
        try:
            answer = resolve(result.problem.answer or "", result.options, first_number)
        except Unusable as reason:
            optionless[result.place] = replace(result.problem, id=result.problem.id or result.default_id, text=text)
            yield Skipped(result.place, str(reason))
            continue
        yield replace(result, problem=replace(result.problem, text=text, answer=answer or None))


def _dates(entry: _Entry) -> list[str]:
    # The options are left out of the text, or a damaged one would vouch for itself.
    text = entry.problem.text.partition("\nA. ")[0] if entry.options else entry.problem.text
    return [value for value in entry.answers if turned_into_date(value, text)]
