"""Tables of patterns and their replacements, applied in the order that they are written."""

import re
from collections.abc import Callable, Mapping

Replacement = str | Callable[[re.Match[str]], str]
Rules = list[tuple[re.Pattern[str], Replacement]]


def rules_of(replacements: Mapping[str, Replacement]) -> Rules:
    return [(re.compile(pattern), replacement) for pattern, replacement in replacements.items()]


def rewritten(text: str, rules: Rules) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text
