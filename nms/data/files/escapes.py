r"""Spots TeX that went through JSON unescaped, where `\frac` becomes a form feed followed by `rac`."""

import re

from nms.data.files.table import SOUND_TO_DAMAGED, Record, Table, Unusable
from nms.data.problem import Skipped
from nms.errors import NMSError

_CONTROLS = {
    "\b": ("b", "a backspace"),
    "\f": ("f", "a form feed"),
    "\n": ("n", "a line break"),
    "\r": ("r", "a carriage return"),
    "\t": ("t", "a tab"),
}
# What remains of these commands is no word, so it gives them away wherever it stands.
_ANYWHERE = re.compile(
    r"(?:\x08[a-z]+|\f(?:rac|orall|box|loor)|\n(?:eq|otin|abla)|\r(?:ight(?:arrow)?|angle|floor|ceil|ho)"
    r"|\t(?:imes|heta|riangle|frac|ilde|herefore|ext(?:bf|it|rm)?(?=\{)))(?![A-Za-z])"
)
# What remains of these could be a word, such as "an", so it counts only between dollar signs.
_IN_FORMULAS = re.compile(r"(?:\n(?:e|u|ot|eg|mid)|\t(?:an|o|au))(?![A-Za-z])")
_INLINE_FORMULA = re.compile(r"\$\$.*?\$\$|\\\$|\$([^$]+)\$(?!\d)", re.DOTALL)
_INTACT = re.compile(r"\\[bfnrt][a-z]")
# With this many sound records to each damaged one, the file's writer did escape TeX, and the slips are older.


class Unescaped(Unusable):
    """A TeX command has turned into a control character."""


def check_escapes(text: str) -> None:
    formulas = " ".join(_INLINE_FORMULA.findall(text))
    if remains := _ANYWHERE.search(text) or _IN_FORMULAS.search(formulas):
        letter, control = _CONTROLS[remains[0][0]]
        raise Unescaped(f"\\{letter}{remains[0][1:]} has turned into {control}")


def refuse_unescaped(damaged: list[Skipped], tables: list[Table]) -> None:
    """Refuses the whole source, since the same slip in its other records may leave no trace."""
    if not damaged:
        return
    records = (record for table in tables for record in table.records if isinstance(record, Record))
    sound = sum(any(isinstance(cell, str) and _INTACT.search(cell) for cell in r.cells.values()) for r in records)
    if sound < SOUND_TO_DAMAGED * len(damaged):
        raise NMSError(
            f"{damaged[0].place}: {damaged[0].reason}, as it does in JSON when its backslash is not escaped. "
            r"Retype it; in JSON, double every backslash of TeX, as in \\frac."
            + (f" {len(damaged) - 1:,} more records are damaged so." if len(damaged) > 1 else "")
        )
