"""Finds how a table of many pupils' answers is laid out, and turns it into a record for each answer."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from nms.data.files.columns import LOOSER_NAMES, USUAL_NAMES, columns_called, fold_name, found_columns
from nms.data.files.labels import Labels, looks_like_problem
from nms.data.files.predictions import PREDICTION_NAMES
from nms.data.files.records import FOOTER, label_of
from nms.data.files.table import Record, Table, Unusable, table_of
from nms.data.problem import Skipped
from nms.errors import NMSError

# Each in order of precedence.
_PUPILS = (
    "pupil student pupil_name student_name full_name name learner candidate participant respondent your_name "
    "schüler schülerin 姓名 学生 学生姓名 名字"
)
_NAME_PARTS = ("first_name given_name forename vorname", "last_name surname family_name nachname")
_PUPIL_IDS = (
    "student_id pupil_id student_number student_no learner_id candidate_number user_id sid 学号 考号 "
    "username user email email_address"
)
_MODELS = "model model_name system 模型 sample sample_id sample_index run"
_PROBLEM_IDS = (
    "problem_id question_id qid task_id item_id exercise_id question_number question_no problem_number problem_no 题号"
)
_TEXTS = f"{USUAL_NAMES['text']} q item task exercise frage {LOOSER_NAMES['text']}"
_CORNER = "(unnamed)"
# These may number the rows or the pupils just as well.
_BARE_IDS = f"id uid unique_id nr no number # 编号 序号 {_CORNER}"
_ANSWERS = f"{' '.join(PREDICTION_NAMES)} answer answers ans final_answer antwort 答案 solution working"
_KEYS = "key answer_key correct_answer right_answer expected gold ground_truth target 正确答案 参考答案 标准答案"
_BESIDE = re.compile(
    r"(?:timestamp|(?:start|completion|lastmodified)?time|date|submitted|started|completed|zeitstempel|class|group"
    r"|attempt|(?:total)?(?:score|points|marks?|grade)|total|comments?|notes?|feedback|提交时间|时间|班级|总分|得分)"
    r"(?:at|on|taken|/.*)?"
)
# As forms head the marks that they gave to each answer.
_OWN_MARKS = re.compile(r"(?i)^(?:points|feedback) - |\[(?:score|feedback)\]\Z")
_ANSWER_HEADING = re.compile(r"(?i)response|answer|antwort")
_VAGUE = re.compile(rf"{_ANSWER_HEADING.pattern}|p\s*\d")

PUPIL_NAMES = f"{_PUPILS} {' '.join(_NAME_PARTS)} {_PUPIL_IDS} {_MODELS}".split()
ID_NAMES = f"{_PROBLEM_IDS} {_BARE_IDS}".split()
ANSWER_NAMES = _ANSWERS.split()


@dataclass(frozen=True)
class LongTable:
    """Its records have the cells `pupil`, `id`, `text` and `answer`. `ignored` are columns of unknown use."""

    records: list[Record | Skipped]
    description: str
    ignored: list[str]


class ClassLayout:
    """`chosen` may name the columns of the `pupil`, the `problem` and the `response`."""

    def __init__(self, table: Table, labels: Labels, chosen: Mapping[str, str]) -> None:
        table = _with_corner(_flattened(table))
        self._table, self._labels = replace(table, records=[*map(_unless_footer, table.records)]), labels
        self._records = [record for record in self._table.records if isinstance(record, Record)]
        self._chosen = {field: self._column(field, name) for field, name in chosen.items()}

    def unpivoted(self) -> LongTable:
        """Raises `Unusable` if the table holds no answers."""
        ids, texts = self._problem_columns()
        answers = self._called(_ANSWERS, "response")
        headed = self._headed_columns()
        if headed and not (answers and ids) and not self._rows_are_problems(ids, texts, headed):
            return self._row_a_pupil(headed)
        if answers and not self._extends_bank(ids or texts, answers[0]):
            return self._row_an_answer(ids, texts, answers[0])
        problems = ids or texts or self._table.columns[0]
        if self._share_found(problems) > 0.5 and not self._pupil_columns() and self._unknown(problems):
            return self._row_a_problem(problems)
        raise Unusable(
            f"no column holds answers, and no heading is a problem's id or text (found: {found_columns(self._table)})"
        )

    def _row_an_answer(self, ids: str | None, texts: str | None, answers: str) -> LongTable:
        pupils = self._pupil_columns()
        if not pupils:  # An id that repeats, and is not the problem's, is the pupil's.
            spare = (each for each in self._called(_BARE_IDS) if each != ids)
            pupils = [each for each in spare if len(set(self._values(each))) < len(self._records)][:1]
        name_of = self._names(pupils)

        def cells(record: Record) -> dict[str, object]:
            label, text = label_of(record, ids), label_of(record, texts)
            problem = (self._labels.find(label) or label) if ids else self._labels.by_text(text) or text
            return {
                "pupil": name_of[record.place],
                "id": problem,
                "text": text if ids else "",
                "answer": record.cells.get(answers),
            }

        records = [
            replace(each, cells=cells(each)) if isinstance(each, Record) else each for each in self._table.records
        ]
        used = [each for each in (*pupils, ids or texts, answers) if each]
        return LongTable(records, f"a row an answer ({', '.join(used)})", self._unknown(*used))

    def _row_a_pupil(self, headed: dict[str, str]) -> LongTable:
        spare = [*self._called(_CORNER), *self._unknown(*headed), *self._called(_BARE_IDS)]
        pupils = self._pupil_columns() or [each for each in spare if not looks_like_problem(each)][:1]
        headed |= {
            each: each
            for each in self._unknown(*headed, *pupils)
            if looks_like_problem(each) and not self._labels.find(each)
        }
        columns = [each for each in self._table.columns if each in headed]
        self._refuse_repeated(columns)
        names = self._names(pupils)
        records = self._spread(
            lambda record: [(names[record.place] or record.place, headed[each], each) for each in columns]
        )
        return LongTable(records, "a row a pupil, and a column a problem", self._unknown(*headed, *pupils))

    def _row_a_problem(self, problems: str) -> LongTable:
        pupils = self._unknown(problems)
        self._refuse_repeated(pupils)

        def answers(record: Record) -> list[tuple[str, str, str]]:
            label = label_of(record, problems)
            return [(each, self._labels.find(label) or label or record.place, each) for each in pupils]

        return LongTable(self._spread(answers), "a row a problem, and a column a pupil", [])

    def _spread(self, answers_of: Callable[[Record], list[tuple[str, str, str]]]) -> list[Record | Skipped]:
        """`answers_of` gives the pupil, the problem and the column of each answer in a row."""
        records: list[Record | Skipped] = []
        for record in self._table.records:
            if isinstance(record, Skipped):
                records.append(record)
                continue
            for pupil, problem, column in answers_of(record):
                cells = {"pupil": pupil, "id": problem, "answer": record.cells.get(column)}
                records.append(Record(record.place, cells))
        return records

    def _rows_are_problems(self, ids: str | None, texts: str | None, headed: Mapping[str, str]) -> bool:
        """Where headings seem to name problems too. They may number pupils or samples."""
        if self._chosen.keys() & {"problem", "response"}:
            return True
        # A bare `id` numbers the pupils, unless the headings are such as `P1` or `answer 1`.
        is_vague = not self._pupil_columns() and all(_VAGUE.match(each) and each != headed[each] for each in headed)
        columns = (each for each in (ids, texts) if each and (is_vague or not _is_bare(each)))
        return any(self._share_found(each) > 0.5 for each in columns)

    def _extends_bank(self, problems: str | None, answers: str) -> bool:
        """Whether the table is the bank, keys and all, with a column added for each pupil."""
        if (
            not problems
            or self._pupil_columns()
            or len(self._unknown()) < 2
            or answers not in self._called(USUAL_NAMES["answer"])
        ):
            return False
        keys = (self._labels.keys.get(self._labels.find(label) or "") for label in self._values(problems))
        return all(key == typed for key, typed in zip(keys, self._values(answers), strict=True))

    def _problem_columns(self) -> tuple[str | None, str | None]:
        """Those of the ids and of the texts. A column called `question` may hold either."""
        named = self._called(f"{_PROBLEM_IDS} {_TEXTS} {_BARE_IDS}", "problem")
        ids = next((each for each in named if any(map(self._labels.by_id, self._values(each)))), None)
        others = [each for each in self._called(_TEXTS, "problem") if each != ids]
        texts = next((each for each in others if any(map(self._labels.by_text, self._values(each)))), None)
        if ids and texts and _is_bare(ids):
            pairs = zip(
                map(self._labels.by_id, self._values(ids)), map(self._labels.by_text, self._values(texts)), strict=True
            )
            if any(by_text and by_id != by_text for by_id, by_text in pairs):
                return None, texts
        return (ids, texts) if ids or texts else (next(iter(named), None), None)

    def _headed_columns(self) -> dict[str, str]:
        """The problem of each column that one heads."""
        free = [each for each in self._table.columns if each and each not in self._chosen.values()]
        free = [each for each in free if not _OWN_MARKS.search(each)]
        headed = {each: problem for each in free if (problem := self._labels.find(each))}
        by_text = any(map(self._labels.by_text, headed))
        for each in free:
            # Among texts that do match, `1. Your name` is not problem 1.
            problem = None if by_text and not looks_like_problem(each) else self._labels.by_leading_number(each)
            if problem and each not in headed and problem not in headed.values():
                headed[each] = problem
        # Moodle has the wording under `Question 1`, and the answer under `Response 1`.
        answered = {problem for each, problem in headed.items() if _ANSWER_HEADING.match(each)}
        return {
            each: problem for each, problem in headed.items() if problem not in answered or _ANSWER_HEADING.match(each)
        }

    def _pupil_columns(self) -> list[str]:
        if "pupil" in self._chosen:
            return [self._chosen["pupil"]]
        first, last = (self._filled(names)[:1] for names in _NAME_PARTS)
        whole = self._filled(_PUPILS)[:1]
        return first + (last or whole) if first else whole or last or self._filled(f"{_PUPIL_IDS} {_MODELS}")[:1]

    def _names(self, columns: Sequence[str]) -> dict[str, str]:
        """Each record's pupil, by its place. Namesakes get their ids."""
        ids = None if "pupil" in self._chosen else next(iter(self._filled(_PUPIL_IDS)), None)
        pupils = {
            record.place: (
                " ".join(" ".join(label_of(record, each) for each in columns).split()),
                label_of(record, ids),
            )
            for record in self._records
        }
        ids_of: dict[str, set[str]] = defaultdict(set)
        for name, own in pupils.values():
            ids_of[name] |= {own} - {""}
        return {
            place: f"{name} ({own})" if name and own and len(ids_of[name]) > 1 else name or own
            for place, (name, own) in pupils.items()
        }

    def _unknown(self, *used: str) -> list[str]:
        """The columns whose names say nothing."""
        known = " ".join([*PUPIL_NAMES, *ID_NAMES, *USUAL_NAMES.values(), _TEXTS, _KEYS])
        taken = {"", *used, *self._called(known), *self._chosen.values()}
        columns = (each for each in self._table.columns if each not in taken and not _OWN_MARKS.search(each))
        return [each for each in dict.fromkeys(columns) if not _BESIDE.fullmatch(fold_name(each))]

    def _called(self, names: str, field: str = "") -> list[str]:
        if field in self._chosen:
            return [self._chosen[field]]
        columns = columns_called([*map(fold_name, names.split())], self._table)
        return [each for each in columns if each not in self._chosen.values()]

    def _filled(self, names: str) -> list[str]:
        return [each for each in self._called(names) if any(self._values(each))]

    def _values(self, column: str) -> Iterator[str]:
        return (label_of(record, column) for record in self._records)

    def _share_found(self, column: str) -> float:
        return sum(bool(self._labels.find(value)) for value in self._values(column)) / max(len(self._records), 1)

    def _column(self, field: str, name: str) -> str:
        if columns := columns_called([fold_name(name)], self._table):
            return columns[0]
        raise Unusable(f"there is no column {name} for the {field} (found: {found_columns(self._table)})")

    def _refuse_repeated(self, columns: Sequence[str]) -> None:
        counts = Counter(self._table.columns)
        if repeated := next((each for each in columns if counts[each] > 1), None):
            raise NMSError(
                f"{self._table.name} has two columns headed {repeated}, and one would hide the other. Rename one."
            )


def _is_bare(column: str) -> bool:
    return fold_name(column) in map(fold_name, _BARE_IDS.split())


def _unless_footer(record: Record | Skipped) -> Record | Skipped:
    first = next(filter(None, record.cells.values()), None) if isinstance(record, Record) else None
    is_footer = isinstance(first, str) and FOOTER.fullmatch(first)
    return Skipped(record.place, f"{first!r} is a table's footer") if is_footer else record


def _with_corner(table: Table) -> Table:
    """Names a first column that has no heading, unless it is the index that pandas writes."""
    values = [each.cells.get("") for each in table.records if isinstance(each, Record)]
    if table.columns[:1] != [""] or not any(values) or values[0] == "0":
        return table
    records = [
        replace(each, cells={**each.cells, _CORNER: each.cells[""]}) if isinstance(each, Record) else each
        for each in table.records
    ]
    return replace(table, columns=[_CORNER, *table.columns[1:]], records=records)


def _flattened(table: Table) -> Table:
    """An object of answers, as in `{"pupil": "Ann", "answers": {"q1": "7"}}`, becomes a column for each key."""
    holders = columns_called([*map(fold_name, ANSWER_NAMES)], table)

    def flat(record: Record | Skipped) -> Record | Skipped:
        if isinstance(record, Record) and holders and isinstance(held := record.cells.get(holders[0]), dict):
            return replace(record, cells={key: cell for key, cell in record.cells.items() if key != holders[0]} | held)
        return record

    records = [*map(flat, table.records)]
    return table if records == table.records else replace(table_of(table.name, records), key=table.key)
