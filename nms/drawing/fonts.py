"""Finds fonts for the characters in a picture, and measures text in them."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from matplotlib import font_manager, get_data_path
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

# These come with matplotlib. Its other fonts have private encodings, or only boxes.
_BUNDLED = ("DejaVu Sans", "STIXGeneral")


def fonts_for(text: str) -> tuple[list[str], set[str]]:
    """The families to fall back through, and the characters that no installed font has."""
    families, lacking = [_BUNDLED[0]], set(text)
    for family, path in _installed():
        if not lacking:
            break
        with suppress(OSError, RuntimeError):  # A font may have been removed since it was listed.
            if covered := {character for character in lacking if _has(path, character)}:
                families.append(family)
                lacking -= covered
    return list(dict.fromkeys(families)), lacking


def width_of(text: str, size: float) -> float:
    return size * sum(map(_advance, text))


def _installed() -> Iterator[tuple[str, str]]:
    yield from ((family, _bundled(family)) for family in _BUNDLED)
    for font in sorted(font_manager.fontManager.ttflist, key=lambda font: (font.name, font.fname)):
        is_usable = font.style == "normal" and "lastresort" not in font.name.replace(" ", "").lower()
        if is_usable and not font.fname.startswith(get_data_path()):
            yield font.name, font.fname


def _bundled(family: str) -> str:
    return font_manager.findfont(FontProperties(family=[family]))


def _has(path: str, character: str) -> bool:
    return font_manager.get_font(path).get_char_index(ord(character)) != 0


@cache
def _advance(character: str) -> float:
    """In ems. Other fonts' characters are taken to be square, as Chinese ones are."""
    if not _has(_bundled(_BUNDLED[0]), character):
        return 0 if unicodedata.combining(character) else 1
    font = FontProperties(family=[_BUNDLED[0]], size=100)
    widths = [text_to_path.get_text_width_height_descent(text, font, False)[0] for text in (f"|{character}|", "||")]
    return (widths[0] - widths[1]) / 100
