"""Gives each problem its predictions: by id, else by text, else by order. Doubts are refused or remarked on."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from nms.data.files.bank import FileBank
from nms.data.files.choices import without_options
from nms.data.files.decimals import Commas
from nms.data.files.ids import whole_id
from nms.data.files.predictions import Prediction, PredictionFile
from nms.data.problem import Bank, Problem
from nms.errors import NMSError
from nms.evaluation.bank_statistics import text_key
from nms.evaluation.wording import counted, some


@dataclass
class Matching:
    matched_by: str
    predictions: dict[str, list[Prediction]]  # each sample, by the problem's id
    remarks: list[str] = field(default_factory=list)
    strays: list[Prediction] = field(default_factory=list)  # those of no problem

    def all_remarks(self) -> list[str]:
        """With one on the strays, for those who leave them out."""
        names = {row.place: row.id or row.place for row in self.strays}
        rows = list(names.values() if self.matched_by == "id" else names)
        left_out = f"Left out {counted(rows, 'row')} whose {self.matched_by} is no problem's: {some(rows)}."
        return self.remarks + [left_out] * bool(rows)


def in_the_way_of(bank: Bank, file: PredictionFile) -> PredictionFile:
    """Where a bank has decimal commas, a system may answer in the bank's way or in its own."""
    if not (isinstance(bank, FileBank) and bank.has_decimal_commas):
        return file
    rows = [replace(row, commas=Commas.DOUBTFUL) if row.commas is Commas.LISTS else row for row in file.rows]
    return replace(file, rows=rows)


def match(
    file: PredictionFile, problems: Sequence[Problem], tested: Collection[str], *, order_of_tested: bool = True
) -> Matching:
    """`problems` are all that the file may answer, and `tested` the ids of those that it should.

    With `order_of_tested`, a file without ids and texts may list the tested problems alone.
    """
    texts = _Texts(problems)
    file = replace(file, rows=[replace(row, position=position) for position, row in enumerate(file.rows)])
    if any(row.id for row in file.rows):
        try:
            return _by_id(file, problems, tested, texts)
        except NMSError as error:
            if not all(texts.owners(row.text) for row in file.rows):
                raise
            matching = _by_text(file, tested, texts)
            matching.remarks.insert(0, f"{str(error).rpartition('. ')[0]}. The texts were matched instead.")
            return matching
    if any(texts.owners(row.text) for row in file.rows):
        return _by_text(file, tested, texts)
    orders = [[problem for problem in problems if problem.id in tested]] if order_of_tested else []
    return _by_order(file, [*orders, problems])


class _Texts:
    """Finds problems by their text, with or without its options."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        whole, stems = defaultdict(list), defaultdict(list)
        for problem in problems:
            whole[_key(problem.text)].append(problem)
            stems[_key(without_options(problem.text)[0])].append(problem)
        # One stem with several sets of options tells no problem from another.
        self._owners = {key: own for key, own in stems.items() if len({_key(p.text) for p in own}) == 1} | whole

    def owners(self, text: str) -> tuple[str, ...]:
        return tuple(problem.id for problem in self._owners.get(_key(text), ()))


def _by_id(file: PredictionFile, problems: Sequence[Problem], tested: Collection[str], texts: _Texts) -> Matching:
    known = {problem.id: problem for problem in problems}
    found: dict[str, list[Prediction]] = defaultdict(list)
    strays, reworded = [], []
    spellings = {whole_id(name): name for name in known}
    for row in file.rows:
        row = row if row.id in known else replace(row, id=spellings.get(whole_id(row.id), whole_id(row.id)))
        if row.id not in known:
            strays.append(row)
            continue
        found[row.id] += row.each()
        if (owners := texts.owners(row.text)) and row.id not in owners:
            raise NMSError(f"{row.place} has the id {row.id}, but the text of problem {owners[0]}. Correct the ids.")
        if row.text and not owners and not _quotes(row, known[row.id]):
            reworded.append(row.id)

    unknown = list(dict.fromkeys(row.id for row in strays if row.id))
    if not found or (any(name not in found for name in tested) and _seems_shifted(unknown, known)):
        lacking = [name for name in known if (name in tested or not tested) and name not in found]
        raise NMSError(
            f"{file.name} has ids that no problem has ({some(unknown)}), and lacks others "
            f"({some(lacking)}), so its ids may be of "
            "another numbering. Give it the problems' ids or texts, or remove its id column to match by order."
        )
    remarks = []
    if reworded:
        remarks.append(f"The text is not that of the id's problem in {counted(reworded, 'row')}: {some(reworded)}.")
    return Matching(
        "id", dict(found), remarks, _samples(row for row in strays if row.id or row.fault or not row.is_empty)
    )


def _seems_shifted(unknown: list[str], known: Collection[str]) -> bool:
    """Counting from 0 in place of 1 matches nearly every id, and each with the wrong problem."""

    def stem_and_number(name: str) -> tuple[str, tuple[int, str]]:
        """The number sorts by its value, however many digits it has."""
        stem = name.rstrip("0123456789")
        digits = name.removeprefix(stem).lstrip("0")
        return stem, (len(digits), digits)

    series = defaultdict(list)
    for stem, number in map(stem_and_number, known):
        series[stem].append(number)
    lowest = {stem: min(numbers) for stem, numbers in series.items()}
    highest = {stem: max(numbers) for stem, numbers in series.items()}
    return any(
        stem in series and not lowest[stem] <= number <= highest[stem] for stem, number in map(stem_and_number, unknown)
    )


def _by_text(file: PredictionFile, tested: Collection[str], texts: _Texts) -> Matching:
    rows_of = defaultdict(list)
    for row in file.rows:
        rows_of[texts.owners(row.text)].append(row)
    strays = _samples(row for row in rows_of.pop((), []) if row.text or not row.is_empty)
    found: dict[str, list[Prediction]] = {}
    for owners, rows in rows_of.items():
        # A text that several problems share is answered equally often for each of them, or once for all.
        choices = (owners, [name for name in owners if name in tested])
        fits = [names for names in choices if names and len(rows) % len(names) == 0]
        if answered := min(fits, key=lambda names: len(names) != len(rows), default=None):
            found |= {name: _samples(rows[start :: len(answered)]) for start, name in enumerate(answered)}
        elif len({(row.answer, row.equation, row.samples) for row in rows}) == 1:
            found |= dict.fromkeys(owners, rows[0].each())
        else:
            raise NMSError(
                f"{rows[0].place} and {rows[-1].place} give different predictions for a text that "
                f"{len(owners)} problems share. Add an id column."
            )
    return Matching("text", found, strays=strays)


def _by_order(file: PredictionFile, orders: list[Sequence[Problem]]) -> Matching:
    # In a file of one column, an empty prediction is an empty row.
    padded = list(file.rows)
    for position in reversed(file.gaps):
        padded.insert(position, Prediction(file.name))
    last = len(padded) - file.gaps.count(len(file.rows))  # Empty rows at the end may be no predictions at all.
    fits = [(file.rows, order) for order in orders if len(order) == len(file.rows)]
    fits += [(padded[: len(order)], order) for order in orders if last <= len(order) <= len(padded)]
    if not fits:
        counts = " or ".join(dict.fromkeys(f"{len(order):,}" for order in orders))
        raise NMSError(
            f"{file.name} has {counted(file.rows, 'prediction')} for {counts} problems, and no id or text that "
            "matches one, so their order says nothing. Add an id column, or a row for every problem."
        )
    pairs = list(zip(*fits[0], strict=True))
    if stray := next((row for row, problem in pairs if row.text and not _quotes(row, problem)), None):
        raise NMSError(
            f"{stray.place} has a text that is no problem's. Add an id column, or remove the texts to match by order."
        )
    remarks = ["Empty rows were taken for empty predictions."] if len(pairs) > len(file.rows) else []
    return Matching("order", {problem.id: row.each() for row, problem in pairs}, remarks)


def _key(text: str) -> str:
    """A bank's decimal commas have become points, but not those of a prediction's copy of the text."""
    return text_key(re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"(?<=\d)[.,](?=\d{3}(?!\d))", "", text)))


def _quotes(row: Prediction, problem: Problem) -> bool:
    """A prompt may wrap the problem in instructions."""
    return _key(without_options(problem.text)[0]) in _key(row.text)


def _samples(rows: Iterable[Prediction]) -> list[Prediction]:
    return [sample for row in rows for sample in row.each()]
