"""Works out a text file's encoding, and refuses the file where a guess would garble it."""

import codecs
import re
import unicodedata

from nms.errors import NMSError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_BINARY_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")  # xlsx and zip, xls, gzip
_PLAUSIBLE_SHARE = 0.8
_UTF8_READ_AS_WESTERN = re.compile("[ÂÃ][\xa0-\xbf]|â[€ˆ‰]")
# The letters beyond ASCII of the languages that Windows-1252 serves, and of those whose code pages pass for it.
_WESTERN_ALPHABETS = "äöüßé àâæçéèêëîïôœùûüÿ áéíñóúü¿¡ºª áâãàçéêíóôõúüºª àèéìòóù àçèéíïòóúü æøåéäöü áéíóúýþæöð äöõüšž"
_LOOKALIKE_ALPHABETS = {
    "windows-1250": "áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž ąćęłńóśźż áéíóöőúüű čćđšž ăâîşţ",
    "windows-1254": "çğıöşüâîû",
}


def check_encoding(encoding: str | None) -> None:
    try:
        b"a".decode(encoding or "utf-8", "replace")
    except (LookupError, ValueError) as error:
        raise NMSError(
            f"data.encoding is {encoding}, which is no known encoding. Use a name such as windows-1250 or big5."
        ) from error


def decode(content: bytes, file: str, legacy_encoding: str | None = None) -> str:
    """A file's text, without byte-order marks and with every line ending in a plain newline.

    `legacy_encoding` applies only if the file is not Unicode, so one setting suits a folder of old and new files.
    """
    if content.startswith(_BINARY_SIGNATURES):
        raise NMSError(f"{file} is a workbook or an archive, not text. Give it its true extension, or unpack it.")
    encoding = _marked_encoding(content) or _unmarked_encoding(content, legacy_encoding)
    if encoding == "cp1252" and not legacy_encoding:
        _refuse_lookalike(content, file)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = _plain_newlines(content[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise NMSError(
            f"{file}, line {line}: the text is damaged, or not in one of the encodings UTF-8, UTF-16, "
            f"{legacy_encoding or 'GB18030, Windows-1252'}. "
            "Check the line, and save the file as UTF-8 or name its encoding with data.encoding."
        ) from error
    # Files that were joined together have marks in the middle too.
    return _plain_newlines(text.replace("\ufeff", ""))


def _plain_newlines(text: str) -> str:
    return re.sub(r"\r+\n|\r", "\n", text)


def _marked_encoding(content: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS.items() if content.startswith(mark)), None)


def _unmarked_encoding(content: bytes, legacy_encoding: str | None) -> str:
    """Statistical detectors need more text than a small bank of formulas has, so this goes by rules."""
    # In UTF-16, every ASCII character has a zero byte on the same side; stray NULs are few or take no side.
    zeros_after, zeros_before = content[1::2].count(0), content[::2].count(0)
    if abs(zeros_after - zeros_before) > len(content) / 20:
        return "utf-16-le" if zeros_after > zeros_before else "utf-16-be"
    if _is_mostly_utf8(content):
        return "utf-8"
    if legacy_encoding:
        return legacy_encoding
    if _reads_as_chinese(content):
        return "gb18030"
    return "cp1252" if _reads_as_western(content) else "utf-8"


def _is_mostly_utf8(content: bytes) -> bool:
    """True of UTF-8 with a stray byte too, which is to be reported and not read in another encoding."""
    text = content.decode("utf-8", "replace")
    damaged = text.count("\ufffd") - content.count("\ufffd".encode())
    return len(_beyond_ascii(text)) - damaged >= 2 * damaged


def _reads_as_chinese(content: bytes) -> bool:
    """Other encodings, read as GB18030, give rare characters."""
    characters = _beyond_ascii(content.decode("gb18030", "replace"))
    return sum(map(_is_everyday_chinese, characters)) >= _PLAUSIBLE_SHARE * len(characters)


def _is_everyday_chinese(character: str) -> bool:
    if "CJK" in unicodedata.name(character, ""):
        return b"\xb0" <= character.encode("gb2312", "ignore") < b"\xd8"  # GB 2312's 3,755 commonest.
    return character != "\ufffd" and unicodedata.category(character) not in ("Co", "Cn")


def _reads_as_western(content: bytes) -> bool:
    """Western text has an accent here and there; other scripts, read as it, give long runs of them."""
    text = content.decode("cp1252", "replace")
    runs = re.findall(r"[^\0-\x7f\xa0]+", text)
    in_short_runs = sum(len(run) for run in runs if len(run) <= 3)
    return in_short_runs >= _PLAUSIBLE_SHARE * sum(map(len, runs)) and not _UTF8_READ_AS_WESTERN.search(text)


def _refuse_lookalike(content: bytes, file: str) -> None:
    """Refuses text whose words make no Western language, but do make one in a neighbouring code page."""
    words = [word for word in re.findall(rb"[A-Za-z\x80-\xff]+", content) if not word.isascii()]
    words = [word for word in words if len(word) > 3 and re.search(rb"[A-Za-z]", word)]
    if not re.search(rb"[\x8a-\x9f\xbf-\xff]", b"".join(words)):  # Only signs, as in `x³yz`.
        return
    for encoding, alphabets in _LOOKALIKE_ALPHABETS.items():
        codes = bytes(c for c in set(b"".join(words)) if c > 127 and bytes([c]).decode(encoding, "replace").isalpha())
        differing = [word for word in words if word.decode(encoding, "replace") != word.decode("cp1252", "replace")]
        if differing and _fits(codes, encoding, alphabets) and not _fits(codes, "cp1252", _WESTERN_ALPHABETS):
            word = differing[0]
            line = len(content[: content.index(word) + 1].splitlines())
            raise NMSError(
                f"{file}, line {line}: a word reads {word.decode(encoding, 'replace')} in {encoding} and "
                f"{word.decode('cp1252', 'replace')} in windows-1252. "
                "Name the right one with data.encoding, or save the file as UTF-8."
            )


def _fits(codes: bytes, encoding: str, alphabets: str) -> bool:
    letters = set(_beyond_ascii(codes.decode(encoding, "replace").replace("İ", "i").lower()))
    return any(letters <= set(alphabet) for alphabet in alphabets.split())


def _beyond_ascii(text: str) -> str:
    return re.sub(r"[\0-\x7f]+", "", text)
