"""What a cell of a file of answers says, once its problem is known."""

from functools import lru_cache

from nms.data.files.choices import resolve_like
from nms.data.files.dates import turned_into_date
from nms.data.files.decimals import Commas, asks_for_several, with_points
from nms.data.files.predictions import Prediction
from nms.errors import NMSError
from nms.evaluation.bank_statistics import has_decimal_comma
from nms.grading.equivalence import equivalent
from nms.grading.grades import Grade
from nms.grading.replies.final import answer_in


def read_response(row: Prediction, problem_id: str, key: str, question: str) -> tuple[str, str]:
    """The whole reply with its decimal commas settled, and its final answer with an option's letter resolved."""
    reply = _with_decimals(row, problem_id, key, question)
    return reply, _final_answer(reply, key, question)


@lru_cache(maxsize=1 << 14)
def _final_answer(reply: str, key: str, question: str) -> str:
    return resolve_like(key, answer_in(reply, question), question)


def unless_spoilt(grade: Grade, row: Prediction, question: str) -> Grade:
    """An answer that its file has lost is not held to be wrong."""
    if row.fault:
        return Grade("unreadable", f"The answer was lost: {row.fault}.")
    if grade.verdict != "right" and turned_into_date(row.answer, question):
        return Grade(
            "unreadable",
            "A spreadsheet may have turned an answer such as 1/2 into this date or time. Retype it as text.",
        )
    return grade


def _with_decimals(row: Prediction, problem_id: str, key: str, question: str) -> str:
    """Where its own file leaves a reply's comma open, the key settles it."""

    def is_key(reply: str) -> bool:
        return equivalent(key, answer_in(reply, question))

    decimal = with_points(row.answer)
    if decimal == row.answer or row.commas is Commas.LISTS:
        return row.answer
    may_be_list = asks_for_several(question)
    if row.commas.are_decimal and has_decimal_comma(key) and not may_be_list:
        raise NMSError(
            f"{row.place}: {answer_in(row.answer, question)} seems to have a decimal comma, but the key {key} of "
            f"problem {problem_id} is read as a list. In both files, write a decimal as 2.5, and a list as 2, 5 with a "
            "space."
        )
    if row.commas is Commas.DECIMAL and not may_be_list:
        # A point before three digits may be the key's own, from a system that ignores the file's custom.
        return row.answer if "," not in answer_in(row.answer, question) and is_key(row.answer) else decimal
    readings = (decimal, row.answer) if row.commas.are_decimal else (row.answer, decimal)
    return next(filter(is_key, readings), readings[0])
