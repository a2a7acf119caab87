"""The words that name the parts of an official split."""

import re

from nms.data.problem import Part

_WORDS: dict[Part, str] = {
    "train": "train(?:ing)?(?:set|data)?|训练集?",
    "valid": "(?:valid(?:ation)?|val|dev(?:elopment)?)(?:set|data)?|验证集?|开发集",
    "test": "test(?:ing)?(?:set|data)?|测试集?",
}


def part_called(word: str) -> Part | None:
    return next((part for part, words in _WORDS.items() if re.fullmatch(words, word, re.IGNORECASE)), None)


def part_in_name(name: str) -> Part | None:
    """The one part that a name such as `math_train-00001` mentions as a word; `contest` mentions none."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[^\W\d_A-Za-z]+", name)
    parts = {part for word in words if (part := part_called(word))}
    return parts.pop() if len(parts) == 1 else None
