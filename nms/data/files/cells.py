"""A cell as its writer meant it: as typed, but for differences that cannot be seen."""

import re
import unicodedata

from nms.data.files.escapes import check_escapes
from nms.data.files.floats import without_noise
from nms.data.files.markup import without_html
from nms.data.files.table import Record, Unreadable, Unusable

# No-break spaces come from web pages and Word, NULs from exports of fixed width, and vertical tabs from Word's tables.
_INVISIBLE = str.maketrans(
    {"\xa0": " ", "\u202f": " ", "\v": "\n"} | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\xad\0")
)
# A terminal's colours, and the carriage return as xlsx escapes it.
_CODES = re.compile(r"\x1b\[[\d;]*m|_x000D_")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|DIV/0!|REF!|NUM!|NULL!|N/A|SPILL!|CALC!|ERROR!|#{3,})|Err:5\d\d")
# How exports stop a spreadsheet from retyping a value.
_GUARDED = re.compile(r'="([^"]*)"')


def cell_text(record: Record, column: str | None) -> str:
    """The empty string if there is no such column or value. Raises `Unusable` if the value is lost."""
    return "" if column is None else clean(record.cells.get(column), column)


def clean(cell: object, column: str) -> str:
    if isinstance(cell, list) and len(cell) <= 1:
        cell = cell[0] if cell else None
    if cell is None:
        return ""
    if isinstance(cell, Unreadable):
        raise Unusable(f"{column} {cell.reason}")
    if not isinstance(cell, str):
        raise Unusable(f"{column} holds a list or an object, not one value")
    if _SURROGATE.search(cell):
        raise Unusable(f"{column} holds half of a Unicode character")
    check_escapes(cell)
    visible = without_html(_CODES.sub("", re.sub(r"\r\n?", "\n", cell))).translate(_INVISIBLE)
    text = unicodedata.normalize("NFC", visible).strip()
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise Unusable(f"{column} holds the spreadsheet error {text}")
    return guarded[1] if (guarded := _GUARDED.fullmatch(text)) else without_noise(text)
