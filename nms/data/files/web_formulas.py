"""Finds the source of a formula that a web page shows as a picture, a script or typeset boxes."""

import re
from collections.abc import Callable
from urllib.parse import unquote, unquote_plus

from bs4 import Tag

from nms.data.files.asciimath import tex_of_asciimath
from nms.data.files.mathml import tex_of_mathml
from nms.data.files.table import Unusable

_READERS: dict[str, Callable[[str], str]] = {"tex": str.strip, "asciimath": tex_of_asciimath, "mml": tex_of_mathml}
_TEX_ATTRIBUTES = ("data-equation-content", "data-latex", "data-tex", "data-formula", "data-math")
# What KaTeX, MathJax, Quill, MathQuill and Wikipedia draw. Its text is the formula without its structure.
_TYPESET = re.compile(r"\b(?:katex|MathJax\w*|mjx-container|ql-formula|mq-math-mode|mwe-math-element)\b")
_FORMULA_CLASS = re.compile(r"(?i)equation|formula|latex|\btex\b|texrender|math")
_FORMULA_ADDRESS = re.compile(r"(?i)equation_images/|/filter/(?:tex|algebra|wiris)/|/math/render/|wiris|latex|mathtex")
# Servers that draw the TeX in their address: as a parameter, as the whole query, or as the last part of the path.
_IN_PARAMETER = re.compile(r"(?:[?&](?:latex|tex|math|formula)|cht=tx.*&chl)=([^&]+)")
_IN_QUERY = re.compile(r"(?:codecogs\.com/[^?]*|m(?:ime|ath)tex\.cgi)\?(.+)", re.DOTALL)
_IN_PATH = re.compile(r"equation_images/([^?]*%[^?]*)")
_DRAWING_OPTIONS = re.compile(r"\\(?:inline|dpi\{\d+\}|bg(?:_[a-z]+|\{\w+\})|fn_[a-z]+|(?i:large|huge)\b|small\b)")
_IS_TEX = re.compile(r"\A(?:LaTeX:|\$.+\$\Z|\\[(\[])|(?<![\w:])\\[a-z]{2,}|\\[a-z]+\{|[\w)}]\^[\w{]", re.DOTALL)
_PROSE = re.compile(r"(?<![\\A-Za-z{])(?!sin|cos|tan|log)[A-Za-z]{4,}|\.(?:png|gif|svg|jpe?g)\b")


def formula_in(element: Tag) -> str | None:
    """The TeX of an element that is a formula, which is empty if it repeats one. Raises `Unusable` if it is lost."""
    kind = " ".join([element.name, *map(str, element.get_attribute_list("class"))])
    if "MathJax" in kind and _has_script(element):
        return ""
    if (tex := _source(element)) is not None:
        return _bare(tex)
    if _TYPESET.search(kind):
        for inner in element.find_all(True):
            if (tex := _source(inner)) is not None:
                return _bare(tex)
        if "MathJax_Preview" in kind and not element.get_text().strip():
            return ""
        raise Unusable("a typeset formula has lost its TeX, so retype it")
    if element.name == "img" and _shows_formula(element):
        raise Unusable("an equation image carries no TeX or MathML, so retype it")
    return None


def _has_script(drawing: Tag) -> bool:
    """MathJax 2 keeps the source in a script right after its preview and its drawing."""
    for following in drawing.next_siblings:
        if isinstance(following, Tag) and "MathJax" not in str(following.get("class")):
            return following.name == "script" and str(following.get("type")).startswith("math/")
        if isinstance(following, str) and following.strip():
            break
    return False


def _source(element: Tag) -> str | None:
    if element.name == "script":
        language = re.match(r"math/(tex|asciimath|mml)", str(element.get("type")))
        return _READERS[language[1]](element.string or "") if language else None
    names = [*_TEX_ATTRIBUTES, *(["data-value"] if "ql-formula" in element.get_attribute_list("class") else [])]
    if tex := next(filter(None, map(element.get, names)), None):
        return str(tex)
    if mathml := element.get("data-mathml"):
        return tex_of_mathml(str(mathml))
    return _source_of_image(element) if element.name == "img" else None


def _source_of_image(image: Tag) -> str | None:
    address = str(image.get("src", ""))
    if found := _IN_PARAMETER.search(address):
        return unquote(found[1]) if "%20" in found[1] else unquote_plus(found[1])
    if found := _IN_QUERY.search(address):
        return _DRAWING_OPTIONS.sub("", unquote(found[1]).replace("&space;", " ").replace("&plus;", "+"))
    if found := _IN_PATH.search(address):
        return unquote(unquote(found[1]))
    for label in (str(image.get(name, "")).strip() for name in ("alt", "title")):
        if re.match(r"[<«](?:\w+:)?math\b", label):
            return tex_of_mathml(label)
        # A label may also put the formula into words, or describe a figure.
        tex = label.removeprefix("LaTeX:")
        is_formula = _IS_TEX.search(label) or (_shows_formula(image) and "Wiris" not in str(image.get("class")))
        if tex and is_formula and (tex != label or not _PROSE.search(re.sub(r"\\text\w*\s*\{[^{}]*\}", "", tex))):
            return tex
    return None


def _shows_formula(image: Tag) -> bool:
    address = str(image.get("src", ""))
    return bool(
        _FORMULA_CLASS.search(str(image.get("class", "")))
        or image.get("role") == "math"
        or re.fullmatch(r"(?i)equation|formula", str(image.get("alt", "")))
        or (not address.startswith("data:") and _FORMULA_ADDRESS.search(address))
    )


def _bare(tex: str) -> str:
    """Without delimiters of its own, and without the style that Wikipedia wraps it in."""
    wrapped = re.fullmatch(r"(?s)\$+([^$]*)\$+|\\[(\[](.*)\\[)\]]|\{\\(?:display|text)style\b(.*)\}", tex.strip())
    return ("".join(wrapped.groups("")) if wrapped else tex).strip()
