"""A problem's text as a command's argument."""

import re
import sys

from nms.errors import NMSError


def refuse_unknown_option(text: str | None, command: str) -> None:
    """A text may begin with a minus sign, so the parser takes a misspelt option for one."""
    if text and re.fullmatch(r"--[a-z][a-z-]+(=.*)?", text):
        raise NMSError(f"There is no option {text}. `nms {command} --help` lists them.")


def given_or_piped(text: str) -> str:
    """`-` stands for standard input."""
    if text != "-":
        return text
    from nms.data.files.decoding import decode

    return decode(sys.stdin.buffer.read(), "The input").strip()
