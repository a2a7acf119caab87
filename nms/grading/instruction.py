"""What a question asks of its answer."""

import re
from functools import cached_property, lru_cache

from nms.grading.readings.answers import Reading, readings_of
from nms.grading.readings.units import unit_named
from nms.grading.values.rounding import Precision, precision_in
from nms.tex.characters import fold_width
from nms.tex.limits import MAX_TEXT_LENGTH
from nms.tex.segments import segment

_MOST_FORMULAS = 12
_UNIT_WANTED = re.compile(
    r"(?=(?:how many |\b(?:in|to|into) |多少|几|化[为成]|(?:_|\( ?\)) ?)"
    r"((?:square |cubic )?[a-z]+(?:(?:/| per )[a-z]+)?(?:\^?[23])?|[\u3400-\u9fff]{1,4}))"
)


class Instruction:
    """Each fact is worked out when it is first needed, since most verdicts need few."""

    def __init__(self, text: str) -> None:
        self.text = text[:MAX_TEXT_LENGTH].strip()

    def __bool__(self) -> bool:
        return bool(self.text)

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.words) is not None

    @cached_property
    def words(self) -> str:
        """In small letters, with plain hyphens and single spaces."""
        return " ".join(re.sub("[–‐‑]", "-", fold_width(self.text)).lower().split())

    @cached_property
    def formulas(self) -> list[str]:
        return [piece for piece, is_formula in segment(self.text) if is_formula][-_MOST_FORMULAS:]

    @cached_property
    def letters(self) -> set[str]:
        return set(re.findall(r"[A-Za-z]", re.sub(r"\\[A-Za-z]+|sin|cos|tan|sec|csc|cot", "", " ".join(self.formulas))))

    @cached_property
    def readings(self) -> list[Reading]:
        """Of its formulas, without the blank that one may end in."""
        texts = (re.sub(r"=\s*(?:\?|\\square|\\?_.*|\\underline.*)?\s*\Z", "", formula) for formula in self.formulas)
        return [reading for text in texts for reading in readings_of(text) if reading.tree]

    @cached_property
    def units(self) -> set[str]:
        """Those that it wants the answer in."""
        return {unit_named(found[1]) for found in _UNIT_WANTED.finditer(self.words)} - {""}

    @cached_property
    def precision(self) -> Precision | None:
        return precision_in(self.words)


@lru_cache(maxsize=1 << 12)
def read_instruction(text: str) -> Instruction:
    return Instruction(text)
