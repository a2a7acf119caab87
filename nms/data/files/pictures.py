"""Tells which problems cannot be solved from their text alone."""

import re

_EMBEDDED = (
    r"\[asy\]|\[img\b|\\includegraphics|\\begin\{(?:tikzpicture|picture|pspicture|asy)\}|<(?:img|svg)\b"
    r"|!\[[^\[\]\n]*\]\((?:[^()\s]+\.(?:png|jpe?g|gif|svg|webp|bmp)|https?:|data:)"
    r"|[\[<【](?:image|figure|picture|diagram|图片?) ?\d*[\]>】]"
)
_CHINESE = r"[如见][下上左右]?图(?![书象像])|看图[，列填回计]"
_CHINESE += r"|(?<![以地])[下左右]图(?![书象像形片])|图所示|(?:^|[，。．,；在])上?图中"
_GERMAN = r"\b(?:siehe|in der|laut) (?:Abbildung|Skizze|Zeichnung)\b|\babgebildete[nmrs]?\b"
_PICTURE = re.compile("|".join([_EMBEDDED, _CHINESE, _GERMAN]), re.IGNORECASE)

# A graph or a figure is often only spoken of ("the graph of f", "the figure formed"), so it must be pointed at.
_DRAWN = r"(?:figure|diagram|picture|image|graph|chart|drawing|sketch|illustration|histogram|plot|spinner)s?"
_POINTING = re.compile(
    rf"\b{_DRAWN} (?:below|above|shows|(?:on|to|at) (?:the )?(?:left|right))\b(?! (?:the (?:[xy$]|line)|by\b|\$?\d))"
    rf"|\b(?:following|accompanying|adjoining|attached|(?:below|here) is (?:the|a)) {_DRAWN}\b"
    r"|\b(?:in|from|see|to) (?:the |this )?(?:diagram|picture|illustration)\b(?! frame)"
    r"|\b(?:in|see) (?:the |this )?figure[,.:)]|\b(?:figure|fig\.) ?\d"
    rf"|\b(?:shown|seen|illustrated) (?:in|on|by) (?:the |this )?{_DRAWN}\b|\b{_DRAWN} shown\b|\bas shown[,.]"
    r"|\b(?:shown|pictured|graphed|drawn|sketched|depicted) (?:below|above|here)\b(?! the|:)",
    re.IGNORECASE,
)
# What "shown below" points at may be a table or a formula that the text holds.
_DISPLAY = re.compile(r"\\begin\{(?:tabular|array|align|eqnarray)|\\\[|\$\$|\| *\n *\|")


def needs_picture(text: str) -> bool:
    """Whether a text embeds a picture or a drawing's code, or points at a picture."""
    return bool(_PICTURE.search(text) or (_POINTING.search(text) and not _DISPLAY.search(text)))
