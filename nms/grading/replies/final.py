"""The final answer within a reply, such as a language model's."""

import re

from nms.grading.replies.boxed import BOX
from nms.grading.replies.boxes import boxed_answer
from nms.tex.limits import MAX_TEXT_LENGTH

_END_OF_TURN = re.compile(r"<\|(?:im_end|endoftext|eot_id|end|end_of_text)\|>|</s>|<end_of_turn>|<｜end[^>]{0,30}>")
_THOUGHT_BEGINS, _THOUGHT_ENDS = (re.compile(rf"(?i)<{slash}(?:think(?:ing)?|reasoning)>") for slash in ("", "/"))
_TAGGED = re.compile(r"(?is)<((?:final_)?answer)>((?:(?!<\1>).)*?)(?:</\1>|\Z)")
# As GSM8K ends its solutions. Words after the hashes make a heading.
_HASHES = re.compile(r"(?m)(?<!#)####(?!#)[ \t]*+(?!\**(?:[0-9]+[.)] )?\**(?!sqrt)[A-Za-z]{3}.*\n\s*\S)([^\n#]+)")
_ANNOUNCED = re.compile(
    r"(?i)(?:\b(?:answers?|correct (?:option|choice))\**(?: (?:is|are|would be|should be)\b\**:?|\s?[:：])"
    r"|^#+ (?:final )?answer$|答案?】?\s?(?:[:：]|[是为选][:：]?)|【答案】|故选[:：]?|应选)\**",
    re.MULTILINE,
)
_FORMULA_OR_END = re.compile(
    r"(?s)\$\$.*?\$\$|(?<!\\)\$(?=[^$\n]*\$).*?\$|\\\[.*?\\\]|\\\(.*?\\\)|(\n|。|(?<!\.)(?<!\s[a-h])[.!](?=\**\s+[A-Z(]|\s*\Z))"
)
_BOLD_OPTION = re.compile(r"\*\*\s*(?:(?i:option|choice) )?(\([A-J]\)[^*\n]*|[A-J](?:[.):][^*\n]*)?)\s*\*\*")
# Bold type, and a gloss in words.
_DECORATION = re.compile(r"\A\*\*|\*\*(?![0-9(-])|(?<=\s)\((?!or |not |maybe )[a-z]{3,}(?: [a-z]+)+\)\Z")
_ITEM = re.compile(r"\s*(?:[-*•] |\(?[a-h1-9][.)] )")
_CONCLUSION = re.compile(r"(?i)(?:\A|[.\n。,，]\s{0,9})(?:(?:so|thus|therefore|hence)\b|所以|因此|故|∴)[,，]?")
_WORDS = re.compile(r"(?<![\\a-zA-Z{])(?!sqrt|sin|cos|tan|log|and)[a-zA-Z]{3}|\b(?:is|[Ss]o|or)\b|[\u3400-\u9fff]")
_UNIT_AFTER_A_BOX = re.compile(
    r"\}\$?\s?((?:\\text\{ ?)?(?:(?:square|cubic|sq) )?(?:[kcm]?m|k?g|ft|(?:kilo|centi|milli)?(?:met(?:er|re)|gram)s?"
    r"|miles?|feet|inches|hours?|minutes?|seconds?|dollars?|cents?)\}?(?:\^[23]|[²³])?)\$?\.?\s*\Z"
)


def answer_in(reply: str, question: str = "") -> str:
    """The reply itself if nothing marks an answer. Answers that it hedges between come as one list."""
    reply = _END_OF_TURN.split(reply, 1)[0][-2 * MAX_TEXT_LENGTH :]
    reply = _THOUGHT_ENDS.split(reply)[-1]
    if tagged := [found[2] for found in _TAGGED.finditer(reply) if found[2].strip(" .\n")]:
        reply = tagged[-1]
    elif _THOUGHT_BEGINS.search(reply):  # It broke off while thinking.
        return ""
    *_, hashes = None, *_HASHES.finditer(reply)
    if hashes and not BOX.search(reply, hashes.end()):
        reply = hashes[1]
    return (_boxed(reply, question) or _announced(reply) or _concluded(reply)).strip()


def _boxed(reply: str, question: str) -> str:
    if not BOX.search(reply):
        return ""
    outside = re.sub(r"\\(?:boxed|fbox)\s*\{[^\0]*\}", "", reply)
    if not _WORDS.search(outside) and re.search(r"[0-9+*^-]", outside.replace("**", "")) and "=" not in outside:
        return reply  # A part of one formula.
    answer = boxed_answer(reply, question, is_reply=True)
    unit = _UNIT_AFTER_A_BOX.search(reply[-60:]) if re.fullmatch(r"[-0-9.,]+", answer) else None
    return f"{answer} {unit[1]}" if unit else answer


def _announced(reply: str) -> str:
    found = [_statement(reply[mark.end() :]) for mark in list(_ANNOUNCED.finditer(reply))[-3:]]
    found = [each for each in found if each]
    if found and not (_WORDS.search(found[-1]) and _BOLD_OPTION.search(found[-1])):
        return found[-1]
    options = list(dict.fromkeys(_BOLD_OPTION.findall(found[-1] if found else reply)))
    return ", ".join(options)


def _statement(rest: str) -> str:
    """Up to the end of the sentence, or of the items that it leads to."""
    lines = rest.strip().split("\n")
    items = lines[: next((place for place, line in enumerate(lines) if not _ITEM.match(line)), len(lines))]
    if len(items) > 1:
        return "; ".join(re.sub(r"\A\s*[-*•] ", "", item) for item in items)
    rest = rest.strip()[:MAX_TEXT_LENGTH]
    end = next((found.start() for found in _FORMULA_OR_END.finditer(rest) if found[1] and found.start() > 1), None)
    return _DECORATION.sub("", rest[:end].strip()).strip()


def _concluded(reply: str) -> str:
    *_, conclusion = None, *_CONCLUSION.finditer(reply)
    return _statement(reply[conclusion.end() :]) if conclusion else reply
