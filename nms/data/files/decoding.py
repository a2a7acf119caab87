"""Turns a text file's bytes into text, and refuses the file where a guess would garble it."""

import re

from nms.errors import NMSError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A small bank says little about its code page, so those that need no setting get these odds against the others.
_ODDS = dict.fromkeys((*_UNICODE, "gb18030"), 9) | {"cp1252": 3}
_TO_BE_NAMED = ("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "big5", "cp932", "cp949")
_BINARY_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")  # xlsx and zip, xls, gzip
_ASCII_LINE = re.compile(rb"(?<=\n)[\t\r -~]*\n")
_REMEDY = "save the file as UTF-8 or name its encoding with data.encoding."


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
    encoding = _detected(content)
    if encoding not in _UNICODE:
        if _is_damaged_utf8(content, encoding):
            encoding = "utf-8"
        elif legacy_encoding:
            encoding = legacy_encoding
        elif encoding not in _ODDS:
            line = next(number for number, line in enumerate(content.splitlines(), start=1) if not line.isascii())
            raise NMSError(
                f"{file}, line {line}: the text is not Unicode, and may be {encoding}. To be sure, {_REMEDY}"
            )
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = _plain_newlines(content[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise NMSError(
            f"{file}, line {line}: the text is damaged, or is not {encoding}. Check the line, and {_REMEDY}"
        ) from error
    # Files that were joined together have marks in the middle too.
    return _plain_newlines(text.replace("\ufeff", ""))


def _detected(content: bytes) -> str:
    import chardet

    guesses = chardet.detect_all(
        _ASCII_LINE.sub(b"", content),  # It weighs only a file's beginning, where these say nothing.
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        include_encodings=[*_ODDS, *_TO_BE_NAMED],
        compat_names=False,
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _ODDS.get(guess["encoding"] or "", 1))
    return best["encoding"] or "in any code page"  # It takes a short text with a few control characters for binary.


def _is_damaged_utf8(content: bytes, guess: str) -> bool:
    """One stray byte makes chardet name a code page, in which all the sound characters would be garbled."""
    text = content.decode("utf-8", "replace")
    sound = len(re.findall("[^\0-\x7f\ufffd]", text))
    return sound >= (1 if guess == "cp1252" else 2) * text.count("\ufffd")  # Chinese is often UTF-8 by chance.


def _plain_newlines(text: str) -> str:
    return re.sub(r"\r+\n|\r", "\n", text)
