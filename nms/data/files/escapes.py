r"""Spots TeX that went through JSON unescaped, where `\frac` becomes a form feed followed by `rac`."""

import re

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


def check_escapes(text: str, place: str) -> None:
    """Refuses the whole file, since the same slip in its other records may leave no trace."""
    formulas = " ".join(_INLINE_FORMULA.findall(text))
    if remains := _ANYWHERE.search(text) or _IN_FORMULAS.search(formulas):
        letter, control = _CONTROLS[remains[0][0]]
        command = f"\\{letter}{remains[0][1:]}"
        raise NMSError(
            f"{place}: {command} has turned into {control}, as it does in JSON when its backslash is not "
            f"escaped. Retype it; in JSON, double every backslash of TeX, as in \\{command}."
        )
