"""What surrounds a problem on its page: its number, its marks, its options and the labels of its parts."""

import re
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase

from nms.tex.symbols import CHINESE

DRAWING = re.compile(r"(?s)\[asy\].*?(?:\[/asy\]|\Z)")
DELIMITED = r"\\\$|\$\$?[^$]*+\$\$?|\\[\[(][\s\S]*?(?:\\[\])]|\Z)|\\begin[\s\S]*?(?:\\end|\Z)"

_VERBS = "solve|find|simplify|evaluate|calculate|compute|determine|factori[sz]e|factor|expand|differentiate|integrate"
_VERBS += (
    "|work out|write|express|show|prove|sketch|state|give|convert|round|add|subtract|multiply|divide|what|how|hence"
)
_ASKS = re.compile(rf"(?i)\b(?:{_VERBS})\b|[?？求]|计算|化简|解[方不下]|分解|证明|多少|判断|写出")
_NO_OPERATOR = r"(?!\s*(?:[+*/^=<>×÷·,，!%]|[-−x] |[-−]\())"
_ITEM = re.compile(
    rf"""\A\s*(?:(?:(?i:exercise|problem|question|example|ex\.|no\.|task|item)|\#|Q(?=\.?\ ?\d+(?:[.:)]|\ [A-Z]))\.?
        |[例题]题?|练习|习题)\ ?\d++(?:\.\d++)*(?:[a-d]?[.:)．：、](?!\d)|(?=[\s{CHINESE}]))
    |第\d+题[.:．：、]?|【[例题练]\w*】|[(（]20\d\d[^()（）]*[{CHINESE}][^()（）]*[)）]
    |\d{{1,3}}(?:\.\d+)*[a-d]?(?:[.)](?=[\s$（{CHINESE}]|[A-Z][a-z]|\(\d+\ ?[分m])
        |[．）](?!\d)|、(?![-\d])|:?(?=\ (?i:{_VERBS})\b))
    |(?:[(（](?:\d{{1,2}}|[a-h]|[ivx]+)[)）]|[a-h]\))(?=\s+[^\s(\-−]|[${CHINESE}]|[A-Z][a-z])){_NO_OPERATOR}""",
    re.VERBOSE,
)
_MARKS = re.compile(
    r"(?i)[(\[（【]\s*(?:本小?题)?(?:满分|共|total:? )?\s*\d+\s*(?:分|marks?|points?|pts?\.?)\s*[)\]）】]"
    r"|(?<=[\w.?$)]) +\[\d{1,2}\]\s*\Z"
)
_BLANK = re.compile(
    r"(?:\\?[_＿]){2,}+|[(（](?:\s|\\q?quad)*+[)）]|\\underline\s*\{(?:\s|~|\\q?quad|\\ |\\hspace\{\w*\})*+\}"
)

_TYPESETTING = re.compile(
    r"\\(?:text(?:bf|rm)?|math(?:bf|rm))\s*\{\s*(\(?[A-Ja-j][.)]?)\s*\}|(?<![\w)])\*\*|\*\*(?![\w(-])|\\q?quad"
)
_HALF_WIDTH = str.maketrans("（）．：", "().:")
_OPTION = re.compile(r"(?:\A|(?<=[\s$;,。:?？)]))(?<![+*/] )(?:\(([A-Ja-j])\)|([A-J])[.:、)]|(?<=\n)([a-j])[.)])")
_SPACING = re.compile(r"\A(?:\s|\\[ ,;\\])+|(?:[\s,;]|\\[ ,;\\]){1,20}\Z")

_ORDERS = ("a b c d e f g h", "1 2 3 4 5 6 7 8 9", "i ii iii iv v vi", "I II III IV V VI", "Ⅰ Ⅱ Ⅲ Ⅳ", "ⓐ ⓑ ⓒ ⓓ ⓔ ⓕ")
_LABEL = r"[a-h1-9Ⅰ-Ⅳ]|[iv]{1,3}|[IV]{1,3}"
_FORMULA_OR_PART = re.compile(
    rf"{DELIMITED}|\[asy\].*?(?:\[/asy\]|\Z)|(?<![^\s.,;:?$。，；：？{CHINESE}])(?<![-+*/=×÷] )"
    rf"(?:\(({_LABEL})\)|([a-h1-9])\)(?=\s)|([ⓐ-ⓕ])"
    r"|(?:\A|(?<=\n)|(?<=[.:?] ))([a-h])\.(?= )|(?:\A|(?<=\n))([1-9])\.(?= ))"
    rf"{_NO_OPERATOR}(?!\(-?\d+\)|中|的)",
    re.DOTALL,
)
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z$])|(?<=[a-z]{3}[.?]) (?=[-−]?[0-9])")
_LISTS_CONDITIONS = re.compile(
    r"(?i)condition|propert|satisf|such that|system|simultaneous|rules|which|many of|满足|条件|[程式]组|哪|几|个数"
)


def without_furniture(text: str) -> str:
    """Without its item number and marks, and with a question mark for each blank."""
    text = _BLANK.sub("?", _MARKS.sub(" ", text))
    return _ITEM.sub("", _ITEM.sub("", text)).strip()


def plain_labels(text: str) -> str:
    """Labels without their bold face. Every character that stays keeps its distance from the end."""
    return _TYPESETTING.sub(lambda found: (found[1] or "").rjust(len(found[0])), text.translate(_HALF_WIDTH))


@lru_cache(maxsize=1 << 12)
def options_in(text: str) -> tuple[str, dict[str, str]]:
    """The text before the last run of labels from A on, and what follows each label, by its capital letter."""
    plain = plain_labels(DRAWING.sub(lambda drawing: " " * len(drawing[0]), text))
    run: list[re.Match[str]] = []
    for label in _OPTION.finditer(plain):
        if (letter := "".join(label.groups("")).upper()) == "A":
            run = [label]
        elif run and ascii_uppercase.index(letter) == len(run) and _style(label) == _style(run[0]):
            run.append(label)
    # Two small letters in brackets are more often the parts of a question.
    if len(run) < (3 if run and run[0][0].islower() else 2):
        return text, {}
    ends = [label.start() for label in run[1:]] + [len(text)]
    texts = [plain[label.end() : end].replace("$", " ") for label, end in zip(run, ends, strict=True)]
    stem = text[: len(plain[: run[0].start()].rstrip())]
    return stem, {letter: _SPACING.sub("", text) for letter, text in zip(ascii_uppercase, texts, strict=False)}


def _style(label: re.Match[str]) -> tuple[int | None, bool]:
    """All of a question's labels are written alike, which tells them from the B) of P(A B)."""
    return label.lastindex, label[0].endswith(")")


def split_choice(text: str) -> tuple[str, dict[str, str]]:
    """Like `options_in`, but only where the labels surely mark answers to choose from, and no parts or points."""
    stem, options = options_in(text)
    if not options:
        return text, {}
    last = max(options)
    choice, _, sequel = options[last].partition("\n")
    options = options | {last: choice.strip()}
    are_short = all(0 < len(option) < 25 for option in options.values())
    if any(map(_ASKS.search, options.values())) or not (are_short or len(options) > 2):
        return text, {}
    if plain_labels(text)[len(stem) :].lstrip(" \n(")[:1].islower():
        are_values = not any(re.search(r"(?<![\\a-z])(?:[a-z]{4}|[fgh]'*\()", option) for option in options.values())
        is_complete = re.search(r"(?s)\d.*[.?\d$]\Z", stem) and not re.search("(?i)following|each", stem)
        if not (re.search("(?i)which|choose|select|哪|选", stem) or (are_values and is_complete)):
            return text, {}
    stem = stem.rstrip("$") if len(re.findall(r"(?<!\\)\$", stem)) % 2 else stem
    return f"{stem} {sequel}".strip(), options


def split_parts(text: str) -> tuple[str, dict[str, str]]:
    """The text without labels, and each part after the stem. A labelled list of conditions has no parts."""
    run = _labels_in(text)
    if not run:
        return text, {}
    stem, ends = text[: run[0].start()], [label.start() for label in run[1:]] + [len(text)]
    bodies = [text[label.end() : end].strip(" ,;，；\n") for label, end in zip(run, ends, strict=True)]
    sequel = ""
    if not any("." in body[-1:] or _SENTENCE_END.search(body) for body in bodies[:-1]) and "\n" not in stem[-2:]:
        bodies[-1], sequel, *_ = *_SENTENCE_END.split(bodies[-1], maxsplit=1), ""  # It goes with every part.
    asking = [bool(_ASKS.search(body)) for body in bodies]
    share_a_task = not any(asking) and (not stem.strip() or _ASKS.search(stem)) and not _LISTS_CONDITIONS.search(stem)
    share_a_task = share_a_task and not _ASKS.search(sequel)
    are_parts = all(asking) or sum(asking) > 1 or (share_a_task and all(len(body.strip(".。")) for body in bodies))
    parts = {
        _name(label): f"{stem} {body.removesuffix(' and')} {sequel}" for label, body in zip(run, bodies, strict=True)
    }
    return f"{stem} {'; '.join(bodies)} {sequel}", parts if are_parts else {}


def _labels_in(text: str) -> list[re.Match[str]]:
    """The first run of labels outside formulas that count up from the start."""
    labels = [found for found in _FORMULA_OR_PART.finditer(text.translate(_HALF_WIDTH)) if found.lastindex]
    runs = [list(_counting(labels, order.split())) for order in _ORDERS] if len(labels) > 1 else []
    return min((run for run in runs if len(run) > 1), key=lambda run: run[0].start(), default=[])


def _counting(labels: list[re.Match[str]], names: list[str]) -> Iterator[re.Match[str]]:
    style = None
    for label in labels:
        if names and _name(label) == names[0] and style in (None, label.lastindex):
            style, names = label.lastindex, names[1:]
            yield label


def _name(label: re.Match[str]) -> str:
    return "".join(label.groups(""))
