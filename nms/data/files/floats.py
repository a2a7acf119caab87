"""Takes the noise of binary arithmetic off a number that a program stored, in whatever format."""

import re
import struct
from decimal import Decimal

_LONG_DECIMAL = re.compile(r"-?(?=[\d.]{16})\d{1,15}\.\d+(?:[eE]-\d\d?)?")
# Rounding to the first number of digits must leave at most the second: a run of zeros or nines that is no accident.
_ROUNDINGS = ((15, 11), (12, 7))
_SINGLE_DIGITS = 6


def without_noise(text: str) -> str:
    """`0.30000000000000004` is `0.3`. `0.3333333333333333` stays, and so do digits that no float prints."""
    if not _LONG_DECIMAL.fullmatch(text) or _digits(text) < 15:
        return text
    value = float(text)
    if Decimal(text) not in (Decimal(repr(value)), Decimal(f"{value:.17g}")):
        return text
    candidates = [short for kept, most in _ROUNDINGS if _digits(short := f"{value:.{kept}g}") <= most]
    if _single(float(short := f"{value:.{_SINGLE_DIGITS}g}")) == value:  # A 32-bit float that was widened.
        candidates.append(short)
    return f"{Decimal(candidates[0]):f}" if candidates else text


def _digits(number: str) -> int:
    return len(Decimal(number).normalize().as_tuple().digits)


def _single(value: float) -> float:
    return struct.unpack("f", struct.pack("f", value))[0]
