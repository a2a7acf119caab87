"""MathML as TeX.

mathml-to-latex converts it, but passes over what it does not know and misspells fences, accents and functions. So a
formula is first checked, and rewritten in the part of MathML that the library gets right.
"""

import re
import unicodedata
from html import escape
from itertools import zip_longest

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from mathml_to_latex.converter import MathMLToLaTeX

from nms.data.files.table import Unusable

_WIRIS = str.maketrans("«»¨§`", "<>\"&'")
_ROWS = ("math", "mrow", "mstyle", "mpadded", "mtd")
_ARITY = {"mfrac": 2, "mroot": 2, "msup": 2, "msub": 2, "mover": 2, "munder": 2, "msubsup": 3, "munderover": 3}
_FUNCTION = re.compile(r"(?:arc)?(?:sin|cos|tan)|sinh|cosh|tanh|cot|sec|csc|log|l[ng]|exp|lim|m(?:ax|in)|det|gcd")
# The library leaves the content of an <mn> alone. Spaces that count are written as `_SPACE`, and the rest are removed.
_SPACE, _TIMES = "\ufdd0", "\ufdd1"
_VERBATIM = (
    {sign: sign for sign in "()[]|,.;:!'/*^√∛‖"}
    | {sign: f"\\{sign}" for sign in "{}%$#&_"}
    | {"": _SPACE, "\u2061": "", "\u2062": _TIMES, "\u2063": ",", "\u2064": "", "\u200b": "", "′": "'", "″": "''"}
    | {"°": r"^{\circ}", "º": r"^{\circ}", "∣": "|", "–": "-"}
)
_ACCENTS = {r"\overline": "¯‾_―—−-\u0304\u0305", r"\vec": "→⇀\u20d7", r"\hat": "^ˆ\u0302", r"\dot": "˙.·⋅\u0307"}
_ACCENTS |= {r"\tilde": "~˜\u0303", r"\ddot": "¨", r"\overarc": "⌢⏜⌒"}
_ENCLOSURES = {"top": r"\overline", "bottom": r"\underline", "box": r"\boxed", "radical": r"\sqrt"}
_MATRICES = {("(", ")"): "pmatrix", ("[", "]"): "bmatrix", ("|", "|"): "vmatrix", (r"\{", ""): "cases"}


def tex_of_mathml(source: str) -> str:
    """Also in Wiris's spelling, `«math»`. Raises `Unusable` rather than lose a part."""
    source = source.translate(_WIRIS) if source.lstrip().startswith("«") else source
    try:
        formula = BeautifulSoup(re.sub(r"<(/?)\w+:", r"<\1", source), "html.parser").find("math")
    except ParserRejectedMarkup as error:
        raise _unconvertible("it is malformed") from error
    if not isinstance(formula, Tag):
        raise _unconvertible("no <math> element")
    for annotation in formula.find_all("annotation", encoding=re.compile(r"(?i)(?:^|-)(?:la)?tex$")):
        if annotation.parent in (formula, *formula.children) and (tex := annotation.get_text().strip()):
            return tex
    if formula.find(True) is None:  # A wiki's <math> holds TeX.
        return formula.get_text().strip()
    tex = MathMLToLaTeX.convert(f"<math>{_plain(formula)}</math>")
    tex = re.sub(r"(\\[A-Za-z]+ )(?=[A-Za-z])| ", lambda space: space[1] or "", tex)
    tex = re.sub(rf"{_TIMES}(?=\d|\\frac)", r"\\cdot ", tex).replace(_TIMES, "")
    tex = re.sub(r"\^\{(?:('+)|(\^\{\\circ\}))\}", r"\1\2", tex)
    for (left, right), name in _MATRICES.items():
        matrix = rf"{re.escape(left)}\\begin\{{matrix\}}((?:(?!\\begin).)*?)\\end\{{matrix\}}{re.escape(right)}"
        tex = re.sub(matrix + r"(?!\\\})", rf"\\begin{{{name}}}\1\\end{{{name}}}", tex)
    return re.sub(f"{_SPACE}+", " ", tex).strip()


def _plain(element: Tag) -> str:
    """One element that means the same."""
    if element.name == "mtable":
        _drop_spacing_columns(element)
    name, children = element.name, element.find_all(True, recursive=False)
    if name in ("mi", "mn", "mo", "mtext", "mspace") and not children:
        return _token(element)
    if name == "semantics" and children:
        return _plain(children[0])
    if name in ("mphantom", "annotation", "maligngroup", "malignmark"):
        return _row()
    parts = [_plain(child) for child in children]
    has_loose_text = any(text.strip() for text in element.strings if text.parent is element)
    if has_loose_text or len(parts) != _ARITY.get(name, len(parts)):
        raise _unconvertible(f"<{name}>")
    if name in _ROWS:
        return _row(*parts)
    if name == "mfenced":
        return _fenced(element, parts)
    if name == "mroot" and not children[1].get_text().strip():
        return f"<msqrt>{parts[0]}</msqrt>"
    if name in ("msup", "msub") and not children[1].get_text().strip():
        return parts[0]
    if name == "mtable":
        return _row(_tex(r"\begin{matrix}"), f"<mtable>{''.join(parts)}</mtable>", _tex(r"\end{matrix}"))
    if name == "menclose" and (command := _ENCLOSURES.get(str(element.get("notation")))):
        return _command(command, _row(*parts))
    if name == "mfrac" and re.fullmatch(r"0(?:\.0*)?[a-z]*", str(element.get("linethickness"))):
        return _command(r"\binom", *parts)
    if name == "mover" and len(accent := children[1].get_text().strip()) == 1:
        for command, accents in _ACCENTS.items():
            if accent in accents:
                return _command(command, parts[0])
    if name in ("munder", "mover") and re.fullmatch("lim|max|min|[∑∏∫⋃⋂]", children[0].get_text().strip()):
        name = "msub" if name == "munder" else "msup"
    if name in ("msup", "msub", "msubsup") and not _needs_brackets(children[0]):
        parts[0] = _row(parts[0])  # The library brackets any base that has several children.
    if name in (*_ARITY, "msqrt", "mtr"):
        return f"<{name}>{''.join(parts)}</{name}>"
    raise _unconvertible(f"<{name}>")


def _drop_spacing_columns(table: Tag) -> None:
    rows = [row.find_all("mtd", recursive=False) for row in table.find_all("mtr", recursive=False)]
    for column in zip_longest(*rows):
        if not any(cell and cell.get_text().strip() for cell in column):
            for cell in filter(None, column):
                cell.decompose()


def _token(element: Tag) -> str:
    text = element.get_text().strip().replace("−", "-")
    if element.get("linebreak") == "newline":
        return _tex(r"\\")
    if text in _VERBATIM:
        return _tex(_VERBATIM[text])
    if any(unicodedata.decomposition(sign).startswith(("<super>", "<sub>")) for sign in text):
        return _tex(text)  # The library would lower the 2 of x².
    if _FUNCTION.fullmatch(text):
        return _tex(f"\\{text}")
    if re.fullmatch(r"[^a-zA-Z]*[%$#&_][^a-zA-Z]*", text):  # As in $40 or 9%.
        return _tex(re.sub(r"[{}%$#&_]", r"\\\g<0>", text))
    if re.fullmatch(r"-?[\d.,]+", text):
        # Within one number, a comma makes no list.
        is_grouped = re.fullmatch(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?", text)
        return _tex(text if is_grouped or element.name != "mn" else re.sub(r"\A(-?\d+),(\d+)\Z", r"\1.\2", text))
    if element.name == "mtext" and re.search(r"[^\W\d_]{2}|[\u4e00-\u9fff]", text):
        words = re.sub(r"\s", _SPACE, re.sub(r"[{}%$#&_]", r"\\\g<0>", element.get_text()))
        return _tex(rf"\text{{{words}}}")
    if element.get("mathvariant") == "double-struck":
        return _command(r"\mathbb", _tex(text))
    name = "mo" if element.name == "mo" else "mi"
    return f"<{name}>{escape(text)}</{name}>"


def _fenced(element: Tag, parts: list[str]) -> str:
    left, right = (str(element.get(end, usual)).strip() for end, usual in (("open", "("), ("close", ")")))
    separators = "".join(str(element.get("separators", ",")).split())
    row = [_sign(left), *parts[:1]]
    for place, part in enumerate(parts[1:]):
        row += [_sign(separators[place : place + 1] or separators[-1:]), part]
    return _row(*row, _sign(right))


def _needs_brackets(base: Tag) -> bool:
    return base.name == "mfrac" or (
        base.name == "mrow" and not re.fullmatch(r"(?s)[\d.,\s]+|.*[)\]|}]", base.get_text().strip())
    )


def _sign(text: str) -> str:
    return text and (_tex(_VERBATIM[text]) if text in _VERBATIM else f"<mo>{escape(text)}</mo>")


def _command(name: str, *arguments: str) -> str:
    return _row(_row(_tex(name), *(_row(_tex("{"), argument, _tex("}")) for argument in arguments)))


def _row(*parts: str) -> str:
    return f"<mrow>{''.join(parts)}</mrow>"


def _tex(tex: str) -> str:
    return f"<mn>{escape(tex)}</mn>"


def _unconvertible(part: str) -> Unusable:
    return Unusable(f"a formula in MathML cannot be converted ({part}), so retype it in TeX")
