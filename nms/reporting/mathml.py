"""TeX as MathML that is safe to put in a page.

latex2mathml passes on whatever the TeX says, links and markup included. So its tree is never written out as it
stands: known elements are copied, with known attributes, and all text is escaped.
"""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from nms.tex.limits import fault_in_formulas

# Each element that may appear, and how many children it must have if that is fixed.
_ELEMENTS: dict[str, int | None] = {
    **dict.fromkeys(("mrow", "mstyle", "msqrt", "mpadded", "mphantom", "mtable", "mtr", "mtd")),
    **dict.fromkeys(("mi", "mn", "mo", "mtext", "mspace"), 0),
    **dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2),
    **dict.fromkeys(("msubsup", "munderover"), 3),
}
_SMALL_LENGTH = r"0|[0-2]?(\.\d{1,9})?em"
_ATTRIBUTES = {
    **dict.fromkeys(("accent", "displaystyle", "fence", "largeop", "movablelimits", "stretchy"), "true|false"),
    **dict.fromkeys(("linethickness", "lspace", "rspace", "width"), _SMALL_LENGTH),
    "class": "overline|box",
    "columnalign": "left|center|right",
    "form": "prefix|infix|postfix",
    "mathvariant": "normal|bold|bold-italic",
}
# A macro can expand to any size.
_DEFINITION = re.compile(r"\\(?:def|let|(?:re)?new(?:command|environment)|DeclareMathOperator)(?![a-zA-Z])")
_RESPELLINGS = {r"(?<!\\)%": r"\\%", r"\\not\s*=": r"\\neq ", r"(?<=\\begin\{align)ed|(?<=\\end\{align)ed": "*"}
_REFERENCE = re.compile(r"&#x[0-9A-Fa-f]{1,6};")
_BREAKS_AFTER = frozenset("=,<>≤≥+−")
_LONGEST_UNBROKEN = 12


class _UnfitError(Exception):
    """A tree that a browser would show wrongly."""


def mathml(tex: str) -> Markup:
    """The formula typeset, or else its TeX as plain text."""
    if _DEFINITION.search(tex) or fault_in_formulas([tex]):
        return _plain(tex)
    respelt = tex
    for pattern, replacement in _RESPELLINGS.items():
        respelt = re.sub(pattern, replacement, respelt)
    try:
        [row] = convert_to_element(respelt)
        for element in row.iter():
            element.text = _REFERENCE.sub(lambda match: html.unescape(match[0]), element.text or "")
        for element in row.iter():
            _draw_with_borders(element)
            _space_as_tex_does(element)
        return Markup("<wbr>").join(Markup("<math>{}</math>").format(_copies(line)) for line in _lines(list(row)))
    except Exception:  # Broken TeX raises anything from StopIteration to IndexError.
        return _plain(tex)


def _plain(tex: str) -> Markup:
    return Markup('<code class="tex">{}</code>').format(tex)


def _copies(elements: list[Element]) -> Markup:
    return Markup().join(map(_copy, elements))


def _copy(element: Element) -> Markup:
    tag, text = element.tag, element.text or ""
    is_unknown_command = tag != "mtext" and text.startswith("\\") and len(text) > 1
    if tag not in _ELEMENTS or _ELEMENTS[tag] not in (None, len(element)) or is_unknown_command:
        raise _UnfitError
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in element.attrib.items()
        if name in _ATTRIBUTES and re.fullmatch(_ATTRIBUTES[name], value)
    )
    return Markup(f"<{tag}{attributes}>{escape(text)}{_copies(list(element))}</{tag}>")


def _draw_with_borders(element: Element) -> None:
    """Chromium has no boxes, and does not stretch a bar over its letters."""
    if element.tag == "menclose" and element.get("notation") == "box":
        element.tag, element.attrib = "mrow", {"class": "box"}
    elif element.tag == "mover" and len(element) == 2 and element[1].text == "\N{HORIZONTAL BAR}":
        element.tag, element.attrib = "mrow", {"class": "overline"}
        del element[1]


def _space_as_tex_does(parent: Element) -> None:
    """Browsers space an operator by its place in the row alone, so `x=-3`, `|x|` and `\\sin x` would look odd."""
    for element in parent:
        if element.tag == "mi" and re.fullmatch("[a-z]{2,}", element.text or ""):
            element.tag = "mo"
            element.attrib |= {"lspace": "0.1em", "rspace": "0" if parent.tag.startswith("msu") else "0.15em"}
        elif element.tag == "mi" and element.text in tuple("×÷·−±≤≥≠≈∈∪∩⊆⊂⊥⟂∥"):  # latex2mathml misses these.
            element.tag = "mo"
        elif element.tag == "mo" and element.text in ("∞", "∅"):
            element.tag, element.attrib = "mi", {"mathvariant": "normal"}
        elif element.tag == "mo" and element.text in tuple("|‖/△∠%{}."):
            element.attrib |= {"lspace": "0", "rspace": "0"}
    for before, element in pairwise(parent):
        if element.text in ("−", "+", "±") and before.tag == "mo" and before.text not in tuple(")]}|!%"):
            element.attrib |= {"form": "prefix", "lspace": "0", "rspace": "0"}
        elif element.tag == "mo" and before.tag == "mtable" and element.text in ("|", "‖"):
            element.attrib |= {"form": "postfix"}  # Only a closing bar stretches.
        elif before.text in ("|", "‖") and element.tag == "mtable":
            before.attrib |= {"form": "prefix"}


def _lines(elements: list[Element]) -> Iterator[list[Element]]:
    """Browsers break no line inside a formula, so a long one is cut into several."""
    line: list[Element] = []
    for element in elements:
        line.append(element)
        is_long = sum(len(text) for each in line for text in each.itertext()) > _LONGEST_UNBROKEN
        if is_long and element.text in _BREAKS_AFTER and element.attrib.setdefault("form", "infix") == "infix":
            yield line
            line = []
    if line:
        yield line
