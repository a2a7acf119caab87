"""Turns what HTML a web page or an editor left in a cell into text, with its mathematics as TeX.

An HTML parser would take the middle of `a<b and c>d` for a tag, so all but known names with real attributes is escaped
before it sees the cell.
"""

import re
from html import escape
from html.entities import html5

from bs4 import BeautifulSoup, NavigableString, Tag

from nms.data.files.raised import LOWERED, RAISED, spell_raised
from nms.data.files.table import Unusable
from nms.data.files.web_formulas import formula_in

_BLOCKS = "p|div|br|hr|tr|li|ul|ol|h[1-6]|table|thead|tbody|center|blockquote|pre|section|figure|html|body"
_INLINE = (
    "span|font|a|b|i|u|s|em|strong|small|big|code|mark|label|var|ins|del|strike|nobr|sub|sup|img|td|th|meta"
    "|[owv]:[a-z]+|mjx-[a-z-]+"
)
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)|\s+(?:alt|hidden|data-[\w-]+)(?=[\s/>]))*+"""
# An element's content stops at the next opening of its kind, or many unclosed ones would take quadratic time.
_MARKUP = re.compile(
    r"(?P<mathml><(?P<math>(?:\w+:)?math)\b[^<>]*>(?:(?!<(?:\w+:)?math\b).)*?</(?P=math)>"
    r"|«math\b(?:(?!«math).)*?«/math»)"
    r"|<!--(?:(?!<!--).)*?-->|<!doctype[^<>]*>|<(?P<raw>style|script|head)\b[^<>]*>(?:(?!<(?P=raw)).)*?</(?P=raw)>"
    rf"|</?(?P<name>{_BLOCKS}|{_INLINE})(?P<attributes>{_ATTRIBUTES})\s*/?>"
    r"|&#(?:\d{1,7}|x[0-9a-f]{1,6});|&(?P<entity>[a-z][a-z0-9]{1,15};)|(?P<sign>[<&])",
    re.IGNORECASE | re.DOTALL,
)
_FORUM_TEX = re.compile(r"(?is)\[(tex|latex|itex|math)\]((?:(?!\[\1\]).)*?)\[/\1\]")
_OFFICE = re.compile(r"""(?i)<(?:\w+:)?oMath(?:Para)?\b|ProgID=["']?Equation""")
_BROKEN_MATHML = re.compile(r"[<«]/(?:\w+:)?(?:m[ino]|mrow|mfrac|msup|msqrt|mtext|apply|c[in])[>»]")
_POSITIVE = r"(?:0*[1-9]|0*\.0*[1-9])"
_TAG_STYLES = {"sup": "vertical-align:super", "sub": "vertical-align:sub"}
_TAG_STYLES |= dict.fromkeys(("s", "del", "strike"), "text-decoration:line-through")
_UP = re.compile(
    rf"vertical-align:(?:super|{_POSITIVE})|position:relative.*;(?:top:-|bottom:){_POSITIVE}|;\.sup(?:er(?:script)?)?;"
    r"|;\.num(?:erator)?;.*\.\.\w*frac|\A(?=.*vertical-align:(?:text-)?top).*font-size:(?:[x-]*small|0?\.\d+em|\d\d%)"
)
_DOWN = re.compile(
    rf"vertical-align:(?:sub|-{_POSITIVE})|position:relative.*;(?:top:|bottom:-){_POSITIVE}|;\.subscript;"
)
_DENOMINATOR = re.compile(r";\.den(?:om|ominator)?;.*\.\.\w*frac")
# Stand-ins for the line breaks, pictures and cell borders, which swallow the white space around them.
_BREAK, _GAP = "\ufdd0", "\ufdd1"
# Exports escape a page that was escaped already.
_MOST_ESCAPES = 4


def without_html(text: str) -> str:
    """Raises `Unusable` where mathematics would be lost."""
    return _read(text)[0]


def embeds_picture(text: str) -> bool:
    """Whether it has an `<img>` that is no formula."""
    return "img" in text.lower() and _read(text)[1]


def _read(text: str) -> tuple[str, bool]:
    has_picture = False
    for _ in range(_MOST_ESCAPES):
        if _OFFICE.search(text):
            raise Unusable("a formula is in Office's own markup, so retype it in TeX")
        if not re.search("[<&«]", text) or (html := _as_html(text)) == text.replace("&", "&amp;").replace("<", "&lt;"):
            break
        page = _Page(html)
        text, has_picture = page.text, has_picture or page.has_picture
    if _BROKEN_MATHML.search(text):
        raise Unusable("a formula in MathML is cut off, so retype it in TeX")
    return _FORUM_TEX.sub(lambda formula: f"${formula[2].strip()}$", text), has_picture


def _as_html(text: str) -> str:
    closed = {name.lower() for name in re.findall(r"</(\w+)>", text)}

    def kept_or_escaped(found: re.Match[str]) -> str:
        if found["mathml"]:
            return f'<span data-mathml="{escape(found[0])}"></span>'
        name = (found["name"] or "").lower()
        # In `a<b>c` and `the group <a>` there is no tag. A paragraph, though, need not be closed.
        is_paragraph = name == "p" and (found.start() == 0 or text[found.start() - 1] in ".?!:>\n。")
        is_comparison = len(name) == 1 and name not in closed and not found["attributes"] and not is_paragraph
        # Only whole, known names: the parser would find `&not` in a matrix's `&notation;`.
        if found["sign"] or is_comparison or (found["entity"] and found["entity"] not in html5):
            return found[0].replace("&", "&amp;").replace("<", "&lt;")
        return found[0]

    return _MARKUP.sub(kept_or_escaped, text)


class _Page:
    """The text that a browser would show."""

    def __init__(self, html: str) -> None:
        root = BeautifulSoup(f"<span>{html}", "html.parser", preserve_whitespace_tags={"span"})
        sheets = "".join(sheet.get_text() for sheet in root.find_all("style"))
        self._class_styles = dict(re.findall(r"\.([\w-]+)\s*\{([^{}]*)\}", sheets))
        self.has_picture = False
        try:
            text = spell_raised(self._content(root))
        except RecursionError as error:
            raise Unusable("its HTML is nested too deeply") from error
        self.text = re.sub(rf"[\s{_BREAK}{_GAP}]+", _white_space, text)

    def _content(self, element: Tag) -> str:
        # Comments and declarations are subclasses of the strings.
        shown = (child for child in element.children if isinstance(child, Tag) or type(child) is NavigableString)
        return "".join([self._shown(child) if isinstance(child, Tag) else str(child) for child in shown])

    def _shown(self, element: Tag) -> str:
        if (tex := formula_in(element)) is not None:
            return tex and f"${tex}$"
        if element.name in ("style", "script", "head"):
            return ""
        self.has_picture |= element.name == "img"
        text, style = self._content(element), self._style(element)
        if "line-through" in style and text.strip():
            raise Unusable(f"the text {spell_raised(text).strip()[:40]!r} is struck out, so delete or retype it")
        if re.fullmatch(_BLOCKS, element.name):
            return f"{_BREAK}{text}{_BREAK}"
        if element.name in ("td", "th", "img"):
            return f"{_GAP}{text}{_GAP}"
        return _styled(text, style) if text.strip() else text

    def _style(self, element: Tag) -> str:
        """Its declarations, its classes after a dot, and its parent's after two, each between semicolons."""
        classes, outer = (each.get_attribute_list("class") if each else [] for each in (element, element.parent))
        parts = [_TAG_STYLES.get(element.name, ""), *(self._class_styles.get(name, "") for name in classes)]
        parts += [*sorted(str(element.get("style", "")).split(";"), key=lambda part: "position" not in part)]
        parts += [*(f".{name}" for name in classes), *(f"..{name}" for name in outer)]
        return re.sub(r"\s", "", f";{';'.join(parts)};").lower()


def _styled(text: str, style: str) -> str:
    before, inner, after = text[: len(text) - len(text.lstrip())], text.strip(), text[len(text.rstrip()) :]
    # Editors shift a formula or a picture to align it with the line.
    if re.search(f"[${_GAP}]", inner) and not re.search("align:su", style):
        return text
    if _DENOMINATOR.search(style):
        return "⁄" + LOWERED.format(inner)
    for pattern, form in ((_UP, RAISED), (_DOWN, LOWERED)):
        if pattern.search(style):
            # Editors say it twice, by a tag and by a style.
            is_marked = re.fullmatch(form.format("[^\ufdd2-\ufdd5]*"), inner)
            return before + (inner if is_marked else form.format(inner.replace("$", ""))) + after
    return rf"{before}\overline{{{inner}}}{after}" if re.search(r"decoration[^;]*overline", style) else text


def _white_space(run: re.Match[str]) -> str:
    return "\n" if _BREAK in run[0] else " " if _GAP in run[0] else run[0]
