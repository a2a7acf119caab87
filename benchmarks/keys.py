"""How the grader does on real banks' keys: `python benchmarks/keys.py BANK...`, with `--list` for the keys at fault.

It counts the keys that are mathematics and are read as such, and how often a key that is not the problem's is called
right: the next problem's, if that differs, and its own with one digit changed.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from nms.grading.readings.answers import FALSE_WORKING, SENTENCE, WORDS, readings_of, tokens_of
from nms.grading.values.meanings import Ordered
from nms.grading.verdicts import grade

# A key is mathematics if it has a digit or a sign, and at most three words or six Chinese characters beside them.
_SIGN = re.compile(r"[0-9=<>+^√π∞≤≥≠]|\\(?!text)[a-zA-Z]")
_WORD = re.compile(r"(?<![\\a-zA-Z])[a-zA-Z]{3,}|[\u3400-\u9fff]{1,2}")
# The index of a free constant is no digit of the answer: C_7 will do for C_1.
_DIGIT = re.compile(r"[Cca]_\{?[0-9]|([0-9])")
_TYPESETTING = re.compile(r"\\(?:begin|end)\{\w+\}(?:\{[a-z|]+\})?")

Record = tuple[str, str]  # a question and its key


def read(path: Path) -> list[Record]:
    """Plain JSON lines, since a key that looks like a date must be counted too."""
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [(row["question"] + _options(row.get("options", [])), row["answer"]) for row in rows]


def _options(options: list[str]) -> str:
    return "".join(f"\n{letter}. {option}" for letter, option in zip("ABCDEFGH", options, strict=False))


def is_mathematics(key: str) -> bool:
    return bool(_SIGN.search(key)) and len(_WORD.findall(_TYPESETTING.sub("", key))) <= 3


def kinds_of(key: str) -> set[str]:
    """How it is read: as mathematics, or as a sentence whose words are compared as they are."""
    meanings = [reading.meaning for reading in readings_of(key.strip().removesuffix(","))]
    kinds = {each.kind if isinstance(each, Ordered) else "" for each in meanings} - {WORDS, FALSE_WORKING}
    return {SENTENCE if kind == SENTENCE else "mathematics" for kind in kinds}


def neighbours(records: list[Record]) -> Iterator[tuple[str, str, str]]:
    for (question, key), (_, other) in pairwise(records):
        if tokens_of(key) != tokens_of(other):
            yield key, other, question


def with_a_digit_changed(records: list[Record]) -> Iterator[tuple[str, str, str]]:
    chance = random.Random(0)
    for question, key in records:
        if places := [found.start() for found in _DIGIT.finditer(key) if found[1]]:
            place = chance.choice(places)
            digit = chance.choice([digit for digit in "0123456789" if digit != key[place]])
            yield key, key[:place] + digit + key[place + 1 :], question


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("banks", nargs="+", type=Path)
    parser.add_argument("--list", action="store_true")
    arguments = parser.parse_args()
    print("| bank | keys that are mathematics | read | as sentences | next key accepted | changed digit accepted |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    total: Counter[str] = Counter()
    for path in arguments.banks:
        counts, faults = measure(read(path))
        print("\n    ".join([_row(path.stem, counts), *(faults if arguments.list else [])]))
        total += counts
    print(_row("all", total))


def measure(records: list[Record]) -> tuple[Counter[str], list[str]]:
    keys = [key for _, key in records if is_mathematics(key)]
    faults = [f"unread: {key}" for key in keys if not kinds_of(key)]
    counts = Counter(keys=len(keys), unread=len(faults), sentences=sum(kinds_of(key) == {SENTENCE} for key in keys))
    for name, trials in (("next", neighbours(records)), ("digit", with_a_digit_changed(records))):
        for key, given, question in trials:
            counts[name] += 1
            if grade(key, given, question).verdict == "right":
                counts[f"{name} accepted"] += 1
                faults.append(f"{name}: {key}  |  {given}")
    return counts, faults


def _row(name: str, counts: Counter[str]) -> str:
    keys = counts["keys"]
    cells = [name, f"{keys:,}", f"{1 - counts['unread'] / keys:.1%}", f"{counts['sentences'] / keys:.1%}"]
    for trial in ("next", "digit"):
        accepted = counts[f"{trial} accepted"]
        cells.append(f"{accepted / counts[trial]:.2%} ({accepted} of {counts[trial]:,})")
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
