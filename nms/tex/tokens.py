"""The tokens that sequence models read: words of prose and raw TeX."""

import re

from nms.tex.characters import fold_width
from nms.tex.symbols import TYPESETTING

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})++(?![0-9])(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?"
_WORD = r"[a-zà-öø-ɏ]+(?:'[a-z]+)?"
_PROSE_TOKEN = re.compile(rf"{_NUMBER}|{_WORD}|\\[a-z]+|\\.|\S")
_TEX_TOKEN = re.compile(r"\\[a-zA-Z]+|\\\S|\S")
_PROSE_MARKUP = (TYPESETTING | {"{", "}", "\\\\", "\\ "}) - {"$"}


def word_tokens(prose: str) -> list[str]:
    """Lower-case words, single Chinese characters, whole numbers and punctuation, without TeX markup."""
    tokens = _PROSE_TOKEN.findall(fold_width(prose).lower().replace("’", "'"))
    return [_plain(token) for token in tokens if token not in _PROSE_MARKUP and not token[-1].isspace()]


def tex_tokens(formula: str) -> list[str]:
    """Commands and single characters, exactly as typed."""
    return _TEX_TOKEN.findall(formula)


def _plain(token: str) -> str:
    if token in (r"\$", r"\%", r"\&", r"\#", r"\_"):
        return token[1]
    return token.replace(",", "") if token[0].isdigit() else token
