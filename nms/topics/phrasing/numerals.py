"""Whole numbers as prose has them: in digits, as a formula, or in English or Chinese words."""

from collections.abc import Sequence

from nms.topics.phrasing.drafts import Phrase

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_UNDER_TWENTY = f"{_SMALL} seventeen eighteen nineteen".split()
_TENS = dict(enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2))
_DIGITS_ZH = "零一二三四五六七八九"


def in_words(number: int) -> Phrase:
    """For a number under 1,000 in size."""
    if number < 0:
        english, chinese = in_words(-number)
        return f"negative {english}", f"负{chinese}"
    (hundreds, rest), (tens, units) = divmod(number, 100), divmod(number % 100, 10)
    english = _UNDER_TWENTY[rest] if rest < 20 else _TENS[tens] + f"[-|-| ]{_UNDER_TWENTY[units]}" * bool(units)
    chinese = (f"{_DIGITS_ZH[tens]}十" if tens else "零") + _DIGITS_ZH[units] * bool(units)
    if not hundreds:
        return english, chinese.removeprefix("一") if tens else _DIGITS_ZH[units]
    return (
        f"{_UNDER_TWENTY[hundreds]} hundred" + f" [and|] {english}" * bool(rest),
        f"{_DIGITS_ZH[hundreds]}百" + chinese * bool(rest),
    )


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def listed(numbers: Sequence[int | str]) -> Phrase:
    *others, last = map(str, numbers)
    if len(others) == 1:
        return f"{others[0]}[ and| and| and|,] {last}", f"{others[0]}[和|和|与|、]{last}"
    chinese = "|".join(comma.join([*others, last]) for comma in ("，", "、", ", "))
    return f"{', '.join(others)}[,|,| and|, and] {last}", f"[{chinese}]"
