"""Unicode mathematics rewritten as the TeX that means the same."""

import re
import unicodedata

RAISED = "⁰¹²³⁴-⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
LOWERED = "₀-₎ₐₑₒₓₕ-ₜᵢ-ᵥⱼ"

_SUPERSCRIPTS = re.compile(f"[{RAISED}]+")
_SUBSCRIPTS = re.compile(f"[{LOWERED}]+")
_WIDE_SET = re.compile("(?<![a-zA-Z^_｝\\\\])｛([^｛｝]*)｝")
_FRACTION = re.compile("[¼-¾⅐-⅞]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]")
# Compatibility folding would turn these into plain letters.
_SPECIAL = str.maketrans(
    {sign: rf"\mathbb{{{letter}}}" for sign, letter in zip("ℕℤℚℝℂ", "NZQRC", strict=True)}
    | {"ℓ": r"\ell ", "º": "°", "˚": "°"}
)


def fold_width(text: str) -> str:
    """Full-width and other compatibility forms as plain characters, invisible ones removed."""
    return text if text.isascii() else unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


def fold_formula(tex: str) -> str:
    """Like `fold_width`, but `x²` stays a power and `½` a fraction."""
    if tex.isascii():
        return tex
    tex = _SUPERSCRIPTS.sub(r"^{\g<0>}", tex)
    tex = _SUBSCRIPTS.sub(r"_{\g<0>}", tex)
    tex = _FRACTION.sub(_as_frac, tex)
    tex = _WIDE_SET.sub(r"\\{\1\\}", tex)
    return fold_width(tex.translate(_SPECIAL))


def _as_frac(match: re.Match[str]) -> str:
    numerator, denominator = fold_width(match[0]).split("⁄")
    return rf"\frac{{{numerator}}}{{{denominator}}}"
