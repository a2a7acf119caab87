"""What keyboards, word processors and national habits do to an answer. Each has only one meaning."""

import re
import unicodedata

from nms.tex.characters import fold_formula
from nms.tex.rules import rewritten, rules_of

# Cyrillic and Greek letters that look Latin, and signs that look like operators.
_LOOKALIKES = str.maketrans(
    "аеорсухіјѕАВЕКМНОРСТХУΑΒΕΖΗΙΚΜΝΟΡΤΥΧοˆ‸˄‒―˗➖‑➕✖⨯∗⋆˂˃‹›ǀ│⟮⟯",
    "aeopcyxijsABEKMHOPCTXYABEZHIKMNOPTYXo^^^-----+××**<><>||()",
)
_CYRILLIC_WORD = re.compile("[бвгджзийлмнптфцчшщыьэюя]")
_CIRCLED = {code: f" ({unicodedata.normalize('NFKC', chr(code))}) " for code in range(ord("ⓐ"), ord("ⓩ") + 1)}
_END = r"[^\[\](),;]*(?:\([^()]*\)[^\[\](),;]*)?"
_BEFORE_A_SET = r"(\A|[∪∈=$Uu]|\\cup|\\in)(\s*(?:\\left)?)"
_ANGLE = r"(?:sin|cos|tan|cot|sec|csc)(?:\^\{?[0-9]\}?)?"
_SLIPS = rules_of(
    {
        r"\+/?-|\+/−": r"\\pm ",
        r"(?<=[0-9}])\s*per ?cent\b": r"\\%",
        r"\A(?:\{\s*\}|[Øø⌀])\Z": r"\\emptyset",
        r"(\\in|∈)\s*R(?![a-zA-Z_^])": r"\1\\mathbb{R}",
        r"-/\+": r"\\mp ",
        r"\\operatorname\{\\(sec|csc) h\}": r"\\\1h ",
        # No list has 05 in it, and no thousands follow a 0.
        r"(?<![0-9.,])([0-9]+),(0(?:[0-9]|[0-9]{3,})|(?<=\b0,)0[0-9]{2})(?![0-9]|[.,][0-9])": r"\1.\2",
        r"(?<![0-9.,])([1-9][0-9]{0,2})\.([0-9]{3}),([0-9]+)(?![0-9.,])": r"\1\2.\3",
        rf"{_BEFORE_A_SET}\]({_END}[,;])": r"\1\2(\3",
        rf"([(\[]{_END}[,;]{_END}[^\[\](),;\s]\s*)\[(?=\s*(?:\Z|[∪$Uu.]|\\cup))": r"\1)",
        # Nobody asks for a sixth of the sine of pi.
        rf"({_ANGLE})\s*(-?[0-9]*\s*\*?\s*(?:\\?pi|π)\s*/\s*[0-9]+)": r"\1(\2)",
    }
)


def without_slips(answer: str) -> str:
    if not answer.isascii():
        answer = "".join(sign for sign in answer if unicodedata.category(sign) != "Cf" and sign not in "\ufe0e\ufe0f")
        answer = answer if _CYRILLIC_WORD.search(answer) else answer.translate(_LOOKALIKES)
        answer = fold_formula(answer.translate(_CIRCLED))
    return rewritten(answer.strip(), _SLIPS)
