"""Finds which of a file's columns holds each field of a problem."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping

from nms.data.files.table import Table
from nms.errors import NMSError

USUAL_NAMES = {
    "id": ("id", "problem_id", "question_id", "qid", "uid", "nr", "编号", "题号", "序号"),
    "text": (
        "text",
        "question",
        "problem",
        "content",
        "question_text",
        "problem_text",
        "aufgabe",
        "题目",
        "题干",
        "问题",
    ),
    "answer": ("answer", "ans", "final_answer", "correct_answer", "antwort", "答案", "正确答案", "参考答案"),
    "concept": ("concept", "topic", "subject", "category", "知识点"),
    "equation": ("equation", "方程", "算式"),
    "split": ("split",),
}
_ESSENTIAL = ("text", "answer")


class ColumnNames:
    """The names that each field goes by: the one that the user chose, or else the usual ones."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        for field in chosen:
            if field not in USUAL_NAMES:
                raise NMSError(f"data.columns.{field} is not a field. Use one of {', '.join(USUAL_NAMES)}.")
        self._chosen = chosen
        taken = {fold_name(name) for name in chosen.values()}
        self._names = {
            field: {fold_name(chosen[field])} if field in chosen else set(map(fold_name, usual)) - taken
            for field, usual in USUAL_NAMES.items()
        }

    def count_fields(self, cells: Iterable[str]) -> int:
        """How many fields a row would name, were it the header."""
        folded = set(map(fold_name, cells))
        return sum(not names.isdisjoint(folded) for names in self._names.values())

    def locate(self, table: Table, required: Collection[str]) -> dict[str, str]:
        """The column of each field that the table has."""
        if not table.columns:  # No record could be read, and their own reasons say more.
            return {}
        located = {field: column for field in USUAL_NAMES if (column := self._column(field, table))}
        if missing := [field for field in required if field not in located]:
            settings = " and ".join(f"data.columns.{field}" for field in missing)
            raise NMSError(
                f"{table.name} has no {' column and no '.join(missing)} column (found: {_found(table)}). "
                f"Name {'it' if len(missing) == 1 else 'them'} with {settings}."
            )
        return located

    def _column(self, field: str, table: Table) -> str | None:
        candidates = [column for column in table.columns if fold_name(column) in self._names[field]]
        if field in self._chosen:
            chosen = self._chosen[field]
            if not candidates:
                raise NMSError(
                    f"{table.name} has no column {chosen} (found: {_found(table)}). Correct data.columns.{field}."
                )
            candidates = [column for column in candidates if column == chosen] or candidates
        elif field not in _ESSENTIAL:
            # `concept` beside `subject` leaves little doubt, and a wrong guess spoils no problem.
            candidates = [column for column in candidates if fold_name(column) == field] or candidates
        if len(candidates) > 1:
            raise NMSError(
                f"{table.name} has more than one {field} column ({', '.join(candidates)}). "
                f"Rename all but one, or choose with data.columns.{field}."
            )
        return candidates[0] if candidates else None


def fold_name(name: str) -> str:
    """Makes `Final Answer:`, `final_answer` and `finalAnswer` one name."""
    return re.sub(r"[\s_\-.:*\u200b\ufeff]", "", unicodedata.normalize("NFKC", name)).casefold()


def _found(table: Table) -> str:
    return ", ".join(column for column in table.columns if column)
