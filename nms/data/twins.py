"""When two texts are one problem, and when they are twins: the same but for their numbers."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

import numpy as np

_TYPESETTING = re.compile(
    r"(?:in|for) the following exercises|\\(?:left|right|displaystyle)(?![a-z])|\\[ ,;!()\[\]]|(?<=\\)[dt](?=frac)"
    r"|[\s${}]|[,.:?。](?![0-9])"
)
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")


def plain(text: str) -> str:
    """Without what only typesets it. Stored models rely on this, through `fingerprints`."""
    folded = unicodedata.normalize("NFKC", text.replace("²", "^2").replace("³", "^3")).casefold()
    return _TYPESETTING.sub("", folded.replace("−", "-").replace("}{", "|"))


def pattern_of(text: str) -> str:
    """Twins share it."""
    return _NUMBER.sub("#", plain(text))


def fingerprints(texts: Iterable[str]) -> np.ndarray:
    """A hash of 64 bits for each."""
    digests = (hashlib.blake2b(plain(text).encode(errors="replace"), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), dtype="<u8")
