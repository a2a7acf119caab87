"""English numbers in words, which a solver must count among a problem's quantities."""

import re

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = dict(zip(f"{_UNITS}|{_TEENS}|{_TENS}".split("|"), [*range(1, 20), *range(20, 100, 10)], strict=True))

_UNDER_100 = rf"(?:(?:{_TENS})(?:[- ](?:{_UNITS}))?|{_UNITS}|{_TEENS})\b"
_UNDER_1000 = rf"(?:(?:{_UNDER_100}|a) hundred\b(?:(?: and)? {_UNDER_100})?|{_UNDER_100})"
_NUMBER = re.compile(
    rf"\b(?:(?:{_UNDER_1000}|a) thousand\b(?:(?: and)? {_UNDER_1000})?|{_UNDER_1000})", re.IGNORECASE | re.ASCII
)


def with_digits(text: str) -> str:
    """`twenty-five` as `25`, up to 999,999. `one` alone stays, since it is mostly a pronoun."""
    return _NUMBER.sub(lambda match: match[0] if match[0].lower() == "one" else str(_value(match[0])), text)


def _value(phrase: str) -> int:
    thousands = rest = 0
    for word in re.findall("[a-z]+", phrase.lower()):
        if word == "thousand":
            thousands, rest = rest or 1, 0
        elif word == "hundred":
            rest = 100 * (rest or 1)
        else:
            rest += _VALUES.get(word, 0)
    return 1000 * thousands + rest
