"""The everyday part of AsciiMath as TeX. No maintained library reads it, and the rest is refused."""

import re

from nms.data.files.table import Unusable

_SIGNS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "+-": r"\pm", "-:": r"\div", "xx": r"\times", "*": r"\cdot"}
_NAMES = "sqrt|sin|cos|tan|log|ln|pi|theta|alpha|beta"
_SIGN = re.compile("|".join([*map(re.escape, _SIGNS), _NAMES]))
# Once the known signs are gone: other runs of letters or of signs may be AsciiMath's words, such as `oo` or `->`.
_UNKNOWN = re.compile(r"[^A-Za-z\d\s.,+\-=<>()\[\]^_/|!]|[A-Za-z]{3}|oo|in|nn|uu|[-=<>/|^_][<>=/|^_]|[)\]],\s*[(\[]")
_ATOM = r"\d+(?:\.\d+)?|\\[a-z]+|[A-Za-z]|\([^()]*\)"
_UNBRACED = re.compile(rf"(\^|_|\\sqrt)\s*(-?(?!\\sqrt)(?:{_ATOM}))")
_OPERAND = rf"(?:\\sqrt\{{[^{{}}]*\}}|{_ATOM})(?:[_^]\{{[^{{}}]*\}})*"


def tex_of_asciimath(source: str) -> str:
    """Raises `Unusable`."""
    tex = _SIGN.sub(lambda sign: _SIGNS.get(sign[0], f"\\{sign[0]}") + " ", source)
    while (braced := _UNBRACED.sub(lambda part: part[1] + _group(part[2]), tex)) != tex:
        tex = braced
    tex = re.sub(rf"({_OPERAND})\s*/\s*({_OPERAND})", lambda part: rf"\frac{_group(part[1])}{_group(part[2])}", tex)
    if _UNKNOWN.search(_SIGN.sub(" ", source)) or re.search(r"/|(?:[_^]|\\sqrt)(?!\{)", tex):
        raise Unusable(f"the AsciiMath {source.strip()} cannot be converted, so retype it in TeX")
    return tex.strip()


def _group(operand: str) -> str:
    return "{" + re.sub(r"\A\((.*)\)\Z", r"\1", operand) + "}"
