"""Undoes what converters and careless escaping do to TeX, and rewrites its rarer notations as the usual ones."""

import re

from nms.tex.rules import rewritten, rules_of
from nms.tex.symbols import BRACED

_DOUBLED_COMMAND = re.compile(r"\\\\[a-zA-Z]{2}")
_SINGLE_BACKSLASH = re.compile(r"(?<!\\)\\(?:\\\\)*+(?!\\)")
_RATIO = r"\\(?:sin|cos|tan|cot|sec|csc)"
# As in \sin x(1+\cos x), where the bracket is a factor and no part of the angle.
_ANGLE_BEFORE_A_FACTOR = re.compile(rf"({_RATIO}(?:\^\{{?[0-9]\}}?)?) ([a-z]|\\theta) ?(?=\([^()]{{0,40}}{_RATIO})")
_SIGN_OF_DAMAGE = re.compile(r"\\(?:[\^_NZQRC]|text(?:asciicircum|su)|root|cfrac|cdot\s*\\cdot|[pb]?matrix|cases)")
_REPAIRS = rules_of(
    {
        r"\\\^\{\}|\\textasciicircum(?:\{\})?|\\textsuperscript": "^",
        r"(?<=[a-zA-Z0-9}])\\_(?=[a-zA-Z0-9]|\\\{)|\\textsubscript": "_",  # A row of them is a blank to fill in.
        r"([\^_])\\\{([^{}]*)\\\}": r"\1{\2}",
        r"\\root(?![a-zA-Z])([^\\]*)\\of(?![a-zA-Z])": r"\\sqrt[\1]",
        r"\\cfrac\[[lrc]\]": r"\\cfrac",
        r"\\cdot\s*\\cdot\s*\\cdot(?![a-zA-Z])": r"\\dots",
        r"\\([NZQRC])(?![a-zA-Z])": r"\\mathbb{\1}",
        rf"\\([pb]?matrix|cases)\s*({BRACED})": r"\\begin{\1}\2\\end{\1}",
    }
)


def repair(tex: str) -> str:
    if "\\" not in tex:
        return tex
    if _DOUBLED_COMMAND.search(tex) and not _SINGLE_BACKSLASH.search(tex):  # Escaped once too often.
        tex = tex.replace("\\\\", "\\")
    tex = _ANGLE_BEFORE_A_FACTOR.sub(r"\1(\2)", tex)
    return rewritten(tex, _REPAIRS) if _SIGN_OF_DAMAGE.search(tex) else tex
