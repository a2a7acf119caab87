"""Finds which of a file's columns holds each field of a problem."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from nms.data.files.table import Table
from nms.errors import NMSError

# Only `options` takes several columns.
Chosen = Mapping[str, str | Sequence[str]]

USUAL_NAMES = {
    "id": "id problem_id question_id qid uid unique_id nr 编号 题号 序号",
    "text": "text question problem content question_text problem_text original_text aufgabe 题目 题干 问题 试题",
    "context": "body context passage stem 材料",
    "answer": "answer ans final_answer correct_answer answer_key antwort 答案 正确答案 参考答案 标准答案",
    "solution": "solution worked_solution lösung 解答 解析",
    "options": "options choices 选项",
    "concept": "concept topic subject category knowledge_point 知识点 考点 type",
    "equation": "equation 方程 算式",
    "picture": "picture image images img figure diagram image_url image_path image_file 图片 配图",
    "split": "split",
}
# These may mean something else, so they count only where no usual name is found.
LOOSER_NAMES = {
    "text": "questions problems problem_statement prompt stem body segmented_text squestion 题目内容 内容",
    "answer": "answers answer_expressions correct_option correct ground_truth target lsolutions",
}
# Two candidates for one of these is an error. For the others, a wrong guess spoils no problem.
_ESSENTIAL = ("text", "answer", "equation", "split")
_OPTION = re.compile(r"(?:option|opt|op|choice|answer|选项)?\(?([a-j])\)?(?:选项)?|(?:option|opt|choice|选项)([1-9])")


@dataclass(frozen=True)
class Layout:
    """The column of each field that a table has, and the columns that hold one option each."""

    fields: dict[str, str]
    options: list[str]


class ColumnNames:
    """The names that each field goes by: the one that the user chose, or else the usual ones and any `further`.

    `of_lone_values` is the column that an array of plain values makes, where one has a meaning.
    """

    def __init__(
        self, chosen: Chosen, further: Mapping[str, Iterable[str]] | None = None, of_lone_values: str | None = None
    ) -> None:
        for field, name in chosen.items():
            if field not in USUAL_NAMES:
                raise NMSError(f"data.columns.{field} is not a field. Use one of {', '.join(USUAL_NAMES)}.")
            if field != "options" and not isinstance(name, str):
                raise NMSError(f"data.columns.{field} is {name!r}. Give the name of one column.")
        self.of_lone_values = of_lone_values
        self._chosen = {field: name for field, name in chosen.items() if isinstance(name, str)}
        self._options = [] if "options" in self._chosen else list(chosen.get("options", []))
        self._taken = set(map(fold_name, [*self._chosen.values(), *self._options]))
        self._usual = {field: self._free(names) for field, names in USUAL_NAMES.items()}
        self._looser = {field: self._free(LOOSER_NAMES.get(field, "")) for field in USUAL_NAMES}
        for field, names in (further or {}).items():
            self._looser[field] += map(fold_name, names)
        for field, name in self._chosen.items():
            self._usual[field], self._looser[field] = [fold_name(name)], []
        if "solution" in chosen and "answer" not in chosen:  # Naming it asks for the boxed answers.
            self._usual["answer"], self._looser["answer"] = [], []

    def names(self, field: str, column: str) -> bool:
        """Whether a column of this name could hold the field."""
        return fold_name(column) in self._usual[field] + self._looser[field]

    def count_fields(self, cells: Iterable[str]) -> int:
        """How many fields a row would name, were it the header."""
        folded = set(map(fold_name, cells))
        named = {frozenset(folded.intersection(self._usual[field] + self._looser[field])) for field in USUAL_NAMES}
        return len(named - {frozenset()})

    def locate(self, table: Table, required: Collection[str]) -> Layout:
        """A solution column will do for a required answer."""
        if not table.columns:  # No record could be read, and their own reasons say more.
            return Layout({}, [])
        fields: dict[str, str] = {}
        for field in USUAL_NAMES:
            column = self._column(field, table)
            if column and (field in self._chosen or column not in fields.values()):
                fields[field] = column
        given = {*fields, "answer"} if "solution" in fields else set(fields)
        if missing := [field for field in required if field not in given]:
            settings = " and ".join(f"data.columns.{field}" for field in missing)
            raise NMSError(
                f"{table.name} has no {' column and no '.join(missing)} column (found: {found_columns(table)}). "
                f"Name {'it' if len(missing) == 1 else 'them'} with {settings}."
            )
        if self._options:
            return Layout(fields, [_chosen_columns("options", name, table)[0] for name in self._options])
        free = [column for column in table.columns if fold_name(column) not in self._taken]
        return Layout(fields, [] if "options" in self._chosen else option_columns(free))

    def chose_options(self) -> bool:
        return bool(self._options)

    def _free(self, names: str) -> list[str]:
        return [name for name in map(fold_name, names.split()) if name not in self._taken]

    def _column(self, field: str, table: Table) -> str | None:
        if field in self._chosen:
            candidates = _chosen_columns(field, self._chosen[field], table)
        else:
            candidates = columns_called(self._usual[field], table)
            if field not in _ESSENTIAL:
                return candidates[0] if candidates else None
            candidates = candidates or columns_called(self._looser[field], table)
        if len(candidates) > 1:
            raise NMSError(
                f"{table.name} has more than one {field} column ({', '.join(candidates)}). "
                f"Rename all but one, or choose with data.columns.{field}."
            )
        return candidates[0] if candidates else None


@lru_cache(maxsize=4096)
def fold_name(name: str) -> str:
    """Makes `Final Answer:`, `final_answer` and `finalAnswer` one name."""
    return re.sub(r"[\s_\-.:*\u200b\ufeff]", "", unicodedata.normalize("NFKC", name)).casefold()


def option_columns(columns: Iterable[str]) -> list[str]:
    """The run of columns such as `A`, `B`, `C` or `option 1`, `option 2`, in the order of their labels."""
    labelled = {label[1] or label[2]: column for column in columns if (label := _OPTION.fullmatch(fold_name(column)))}
    for labels in ("abcdefghij", "123456789"):
        length = next((place for place, label in enumerate(labels) if label not in labelled), len(labels))
        if length > 1:
            return [labelled[label] for label in labels[:length]]
    return []


def columns_called(names: list[str], table: Table) -> list[str]:
    """In the order of `names`, which puts the likeliest first."""
    columns = [column for column in table.columns if fold_name(column) in names]
    return sorted(columns, key=lambda column: names.index(fold_name(column)))


def _chosen_columns(field: str, name: str, table: Table) -> list[str]:
    candidates = columns_called([fold_name(name)], table)
    if not candidates:
        raise NMSError(
            f"{table.name} has no column {name} (found: {found_columns(table)}). Correct data.columns.{field}."
        )
    return [column for column in candidates if column == name] or candidates


def found_columns(table: Table) -> str:
    # Where a file has no header, these are a problem's cells.
    shown = [column if len(column) <= 40 else f"{column[:37]}..." for column in table.columns if column]
    return ", ".join(shown[:30]) + (", ..." if len(shown) > 30 else "")
