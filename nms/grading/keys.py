"""The answer within a book's key, which may also show its working, its reasons or a table's layout."""

import re
from collections.abc import Iterator

from nms.grading.instruction import Instruction

_INTEGRAL_WORKED = re.compile(r"(?s)(?:(?:F\(\w\)|u)\s*=.*,[^,]*|.*[|\]]_.*)=([^=,]+)")
_CONSEQUENCE = re.compile(r"(?s).*[ ,](?:so|thus|hence|therefore),? (?:that )?(.+)")
_VERDICT = re.compile(r"(?i)\b(con|di)verge")
_MORE_THAN_A_VERDICT = re.compile(r"(?i)(?<!\\)\b(?:not|no|if|for|when|to|absolutely|conditionally|inconclusive)\b")
_AFFIRMED_FIRST = re.compile(r"(?:The|This) [a-z]+ is (?:an? )?[a-z]+\. (.+)")
_ROWS = re.compile(r"(?s)(\(?)\s*\\begin\{(?:matrix|array\}\{[lcr]+)\}((?:(?!\\begin).)*)\\end\{\w+\}\s*(\)?)\.?")
_FOR_LATER_TERMS = re.compile(r",?\s*(?:\\text\{\s*)?for\s*\}?\s*n\s*(?:\\geq?|≥|>)\s*[12]")
_FLOAT = re.compile(r"-?[0-9]+\.[0-9]{6,}")  # As a spreadsheet or a program writes two thirds.
_ROUNDED = re.compile(r"(?:(?:\\text\{[^{}]*\}|[\w\\ ]*)=)?\s*(-?[0-9]*\.[0-9]{2,})\.?")


def answers_in_key(key: str, question: Instruction) -> Iterator[str]:
    """`key` has been tidied."""
    if key.endswith(";"):
        yield key[:-1]
    if question.says("converge|diverge"):
        verdicts = {found.lower() for found in _VERDICT.findall(key)}
        if (
            len(verdicts) == 1
            and not _MORE_THAN_A_VERDICT.search(key)
            and not question.says("(?:its|the) (?:sum|limit)")
        ):
            yield f"{verdicts.pop()}verges"
    if (worked := _INTEGRAL_WORKED.fullmatch(key)) and question.says(r"\\int_"):
        yield worked[1]
    if (worked := _CONSEQUENCE.fullmatch(key)) and not question.says(r"\band\b|why|explain"):
        yield worked[1]
    if question.says("taylor|maclaurin") and re.match(r"f'*\(.*;", key):
        yield key.rpartition(";")[2]
    if (affirmed := _AFFIRMED_FIRST.fullmatch(key)) and question.says("if so"):
        yield affirmed[1]
    if (rows := _ROWS.fullmatch(key)) and (rows[1] or "=" in rows[2]) and (rows[1] == "") == (rows[3] == ""):
        cells = re.sub(r"(?<!,)\s*\\\\\s*(?![\s&]*=|\Z)", ",", rows[2]).replace("&", " ").replace("\\\\", " ")
        yield rows[1] + _FOR_LATER_TERMS.sub("", cells) + rows[3]
    if " and " in key and key.count("=") > 1:
        yield re.sub(r",? and ", "; ", key)
    if (rounded := _ROUNDED.fullmatch(key)) and question.says(r"approximat|calculator|technology|\bcas\b"):
        yield f"≈{rounded[1]}"
    if _FLOAT.search(key) and re.fullmatch(r"[-0-9., ]+", key):
        yield _FLOAT.sub(lambda number: f"≈{round(float(number[0]), 9)}", key)
