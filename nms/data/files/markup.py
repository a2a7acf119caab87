"""Removes what HTML a web page or an editor left in a cell.

An HTML parser would take the middle of `a<b and c>d` for a tag, so only known names with real attributes count.
"""

import re
from html import unescape
from html.entities import html5

from nms.data.files.table import Unusable

_BLOCKS = "p|div|br|hr|tr|li|ul|ol|h[1-6]|table|thead|tbody|center|blockquote|pre|section|figure|html|body"
_INLINE = "span|font|a|b|i|u|s|em|strong|small|big|code|mark|label|var|ins|nobr|sub|sup|img|td|th|meta|[owv]:[a-z]+"
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))*+"""
_TAG = re.compile(rf"<(/?)(?:({_BLOCKS})|({_INLINE}))({_ATTRIBUTES})\s*/?>", re.IGNORECASE)
# An element's content stops at the next opening of its kind, or many unclosed ones would take quadratic time.
_UNSEEN = re.compile(r"(?is)<!--(?:(?!<!--).)*?-->|<!doctype[^<>]*>|<(style|script|head)\b[^<>]*>(?:(?!<\1).)*?</\1>")
# The ways in which MathJax and KaTeX keep a formula's TeX.
_MATHJAX = re.compile(r"""(?s)<script type=["']math/tex[^<>]*>((?:(?!<script).)*?)</script>""")
_MATHML = re.compile(r"(?s)<((?:\w+:)?math)\b[^<>]*>(?:(?!<(?:\w+:)?math).)*?</\1>")
_ANNOTATION = re.compile(r"""(?s)<annotation encoding=["']application/x-tex["']>((?:(?!<annot).)*?)</annotation>""")
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,15};)")
# Stand-ins for the line breaks and spaces that tags mean, which swallow the white space around them.
_BREAK, _GAP = "\ufdd0", "\ufdd1"


def without_html(text: str) -> str:
    if "&" not in text and "<" not in text:
        return text
    text = _MATHML.sub(_tex_of_mathml, _MATHJAX.sub(r"$\1$", text))
    # Entities go first, for the pages whose tags were themselves escaped.
    text = _UNSEEN.sub("", _ENTITY.sub(_character, text))
    closed = {name.lower() for name in re.findall(r"</(\w)>", text)}
    marked = _TAG.sub(lambda tag: _replacement(tag, closed), text)
    return re.sub(rf"[\s{_BREAK}{_GAP}]+", _white_space, marked)


def _tex_of_mathml(formula: re.Match[str]) -> str:
    if annotation := _ANNOTATION.search(formula[0]):
        return f"${annotation[1].strip()}$"
    raise Unusable("a formula is in MathML, not in TeX")


def _character(entity: re.Match[str]) -> str:
    """Only whole, known names: `html.unescape` alone would find `&not` in a matrix's `&notation;`."""
    is_known = entity[1].startswith("#") or entity[1] in html5
    return unescape(f"&{entity[1]}") if is_known else f"&{entity[1]}"


def _replacement(tag: re.Match[str], closed: set[str]) -> str:
    closes, block, name = tag[1], tag[2], (tag[2] or tag[3]).lower()
    # In `a<b>c` and `the group <a>` there is no tag. A paragraph, though, need not be closed.
    is_paragraph = name == "p" and (tag.start() == 0 or tag.string[tag.start() - 1] in ".?!:>\n。")
    if len(name) == 1 and name not in closed and not tag[4] and not is_paragraph:
        return tag[0]
    if name in ("sup", "sub"):
        return "}" if closes else {"sup": "^{", "sub": "_{"}[name]
    return _BREAK if block else _GAP if name in ("td", "th", "img") else ""


def _white_space(run: re.Match[str]) -> str:
    return "\n" if _BREAK in run[0] else " " if _GAP in run[0] else run[0]
