"""Tables of patterns and their replacements, applied in the order that they are written."""

import re

Rules = list[tuple[re.Pattern[str], str]]


def rules_of(replacements: dict[str, str]) -> Rules:
    return [(re.compile(pattern), replacement) for pattern, replacement in replacements.items()]


def rewritten(text: str, rules: Rules) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text
