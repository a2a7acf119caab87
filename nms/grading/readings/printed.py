"""Answers as books print them: in lettered or labelled parts, with remarks, and between dollar signs."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nms.tex.rules import rewritten, rules_of
from nms.tex.symbols import CHINESE, TEXT_COMMAND
from nms.tex.typed import FUNCTION_NAMES, GREEK_NAMES

_SPACING = r"(?:[,;\s]|\\[ ,;]|\\q?quad){0,8}+"
_INTEGERS = r"(?:\\in|∈|in\b)\s*(?:\\[a-z]+\s*)?\{?Z\}?|(?:is )?(?:an?|any) integer|[为是](?:任意)?整数"
_INTEGER_DECLARED = re.compile(
    rf"{_SPACING}(\()?\s*(?:(?:where|for(?: all| any| some)?|with|其中)\s*)?"
    rf"(?:(?<![a-zA-Z\\{{])([a-z])\s*(?:{_INTEGERS})|integers? ([a-z])\b)(?(1)\s*\))"
)
_MATHEMATICAL = "|".join(sorted(FUNCTION_NAMES | GREEK_NAMES | {"and", "inf", "mod"}))
_WORD = rf"(?<![\\a-zA-Z{{])(?![a-z]?(?:{_MATHEMATICAL})(?![a-z]{{2}}))(?=[a-zA-Z]*[aeiou])[a-zA-Z]{{3,}}+"
_MORE_THAN_A_UNIT = r"(?<!\^)[0-9]|[:=,;为是其]|\b(?:is|where|for|[Aa]ll|remainder)\b"
_UNWRAPPING = rules_of(
    {
        r"\A\$(?=[0-9][^$]*\Z)": r"\\$",
        r"(?<=[^-+=<>,;:(\\\s$])\$\s+\$(?=[^=<>+\s$])(?!\\(?:approx|le|ge|cup))": ", ",
        r"(?<!\\)\$|(?<!\\)\\[()\[\]]": " ",
        r"\\unitfrac\[([^\]]*)\]\{([^{}]*)\}\{([^{}]*)\}": r"\1\\text{\2 per \3}",
        r"\\unit\[([^\]]*)\]\{([^{}]*)\}": r"\1\\text{\2}",
        # Numbers, labels and sentences within \text are read like any others.
        rf"{TEXT_COMMAND}\s*\{{(?=[^{{}}]*?(?:{_MORE_THAN_A_UNIT}))([^{{}}]*)\}}": r" \1 ",
    }
)
_ASIDES = rules_of(
    {
        r"(?is)(?<=\S)[,;]?\s{1,9}(?:because|since|is equivalent to)\b.*|[,;]\s*因为.*": "",
        r"(?i)\((?:recall|note|answers? (?:may|will)|答案不唯一)[^()]*(?:\([^()]*\)[^()]*)*\)": "",
        r"(?is)\A\s*(yes|no|true|false)(?:\.\s+\S|[,:;]\s+(?:it|the|this|they|there|as)\b).*": r"\1",
        r"(?i)[,(]\s*(?:where |其中)?[CK](?: is an?(?: arbitrary)? constant|[为是](?:任意)?常数)\)?": "",
        r"(?<=\+)\s*const(?:ant)?\b": "C",
        r"(?i)\A\s*(?:either\b|(?:sample|for example|e\.g\.)[:,])": "",
        r"(?i)\b(?:approximately|approx\.|about|roughly)(?=\s*\\?[-0-9$.])|大?约(?:等于|为)?(?=[-0-9])|\A\s*~": "≈",
        r"(?<![\\a-zA-Z])([a-zA-Z])\s*=([^,;=]*),\s*\1\s*(?=\\approx|≈)": r"\1=\2",
        r"(?i)\A\s*all reals?(?: numbers)?,?\s*(?:such that|where|with)?\s*(?=[a-z]\s*(?:\\ne|≠|[<>]))": "",
        r"(?i)\A\s*all reals?(?: numbers)? (?:except|but) (?:[a-z]\s*=)?(.*[^.\s])": r"\\mathbb{R}\\setminus\\{\1\\}",
        r"(?<=[0-9] )([a-z]{2,}) \((?:or )?[0-9.,]+ [a-z]{2,}\)\.?\s*\Z": r"\1",
        r"(,\s*-?[0-9.]+\))\s*(?=\(-?[0-9.]+,)": r"\1,",
    }
)
_LETTER = re.compile(r"(?:\A|(?<=[\s;,.。]))(?:\(([a-h1-9]|i+|iv)\)|([a-h])[.):](?=\s)|([a-h])\))(?!\s*[=+^*/])")
_ORDERS = (list("abcdefgh"), list("123456789"), ["i", "ii", "iii", "iv"])
_LABEL_WORDS = rf"(?:[xyz] ?- ?)?(?=(?:[a-zA-Z]{{1,2}} ){{0,2}}{_WORD})[a-zA-Z][a-zA-Z' -]{{0,60}}?"
_QUALIFIER = r"(?:least|most|than|by|to|over|under|between|above|below|up|and|or|x)\b"
_LABELLED = re.compile(
    rf"(?s)(?:(?P<words>{_LABEL_WORDS})(?:\s+[a-zA-Z]\([a-z]\))?\s*"
    r"(?::|=|\b(?:is|are|was|were|equals|will be)\b:?|(?=≈|\\approx)"
    rf"|(?:(?<=intercept)|(?<=intercepts))(?=\s*\())"
    rf"|(?P<chinese>[{CHINESE}]{{0,12}}?)(?:[是为:有共剩]|等于|需要):?"
    rf"|(?P<sentence>[A-Z][a-z'’]*(?: (?!{_QUALIFIER})[a-z'’]+){{1,8}}) (?=(?:\\\$)?[0-9])"
    r"|(?P<name>[A-Za-z]{1,2}(?:_\{?\w\}?)?):(?=\s*(?:\(|\\left\(|[^:]*[=<>≠≤≥]))|(?P<initials>[A-Z]{2,4}):\s)\s*(?P<value>.+)"
)
_NEXT_LABEL = re.compile(
    rf"(?:,|(?<=[0-9)\]}}]))\s*(?:and )?(?={_LABEL_WORDS}\s*[:=]|[xy]-\s?intercept|[A-Za-z]:\s*\(|[A-Z]{{2,4}}:\s)"
)
_DENIAL = re.compile(r"(?i)\b(?:not|never|no|neither|wrong|unless|if)\b|n't|[不非没]")
_BRACKET_OR_STOP = re.compile(
    r"\\begin\b|\\end\b|\\[;,]|[()\[\]{};]|(?<=[^.\\\s]{2}|[0-9)} ]{2})\.\s+(?=[A-Z][a-z ])|。"
)
_PROSE = re.compile(
    rf"(?:\A|(?<=[\s(]))(?:{_WORD}(?=[\s.,:;)-]|\Z)|(?:[Aa]s|is|so|on|of|at|to|by)\s)"
    rf"|(?<![{{0-9{CHINESE}])(?<![0-9}}] )[{CHINESE}]{{2}}"
)


def unwrapped(answer: str) -> str:
    """Without delimiters, remarks and the declaration of an integer."""
    answer = rewritten(answer, _UNWRAPPING)
    return rewritten(_INTEGER_DECLARED.sub("", answer) or answer, _ASIDES).strip()


def declared_integers(answer: str) -> set[str]:
    return {found[2] or found[3] for found in _INTEGER_DECLARED.finditer(rewritten(answer, _UNWRAPPING))}


def lettered_parts(answer: str) -> dict[str, str]:
    """By their letters, of `(a) 4 (b) 1` and the like. Empty if there are none."""
    marks = list(_LETTER.finditer(answer))
    if not marks or marks[0].start() > 0:
        return {}
    order = next(order for order in _ORDERS if "".join(marks[0].groups("")) in order)
    firsts = {"".join(mark.groups("")): mark for mark in reversed(marks) if "".join(mark.groups("")) in order}
    cuts = sorted(firsts.items(), key=lambda each: each[1].start())
    ends = [mark.start() for _, mark in cuts[1:]] + [len(answer)]
    parts = {name: answer[mark.end() : end].strip(" \n,;。") for (name, mark), end in zip(cuts, ends, strict=True)}
    if len(parts) < 2 or set(parts) != set(order[: len(parts)]) or not all(parts.values()):
        return {}
    return {name: parts[name] for name in order[: len(parts)]}


def parts_of(answer: str) -> list[str]:
    """The answers to a question's parts, in their order. An answer in one part is the only one."""
    if lettered := lettered_parts(answer):
        return list(lettered.values())
    pieces = [part for piece in _cut(answer) for part in _NEXT_LABEL.split(piece)]
    return [part.strip() for part in pieces if part.strip(" .")] or [answer]


def _cut(answer: str) -> Iterator[str]:
    """At semicolons and full stops outside brackets."""
    depth, cuts = 0, [(0, 0)]
    for sign in _BRACKET_OR_STOP.finditer(answer):
        depth += (sign[0] in ("(", "[", "{", r"\begin")) - (sign[0] in (")", "]", "}", r"\end"))
        if depth == 0 and sign[0][0] in ";.。":
            cuts.append(sign.span())
    for (_, start), (end, _) in pairwise([*cuts, (len(answer), 0)]):
        yield answer[start:end]


def label_and_value(answer: str) -> tuple[frozenset[str], str] | None:
    """Of `range: [0, 4]` or `The width is 5 feet`. The label is its words, in the singular."""
    found = _LABELLED.fullmatch(answer)
    if found is None or _DENIAL.search(
        label := found["words"] or found["chinese"] or found["sentence"] or found["name"] or found["initials"] or ""
    ):
        return None
    words = re.findall(rf"[a-z0-9]+|[{CHINESE}]", label.lower())
    filler = ("the", "of", "so", "thus", "therefore", "hence", "final", "answer", "result", "solution", "it", "there")
    return frozenset(word.removesuffix("s") for word in words) - {*filler, *"答案所以"}, found["value"]


def has_prose(tex: str) -> bool:
    r"""Whether words stand outside `\text`, where they would be read as products of letters."""
    return " " in tex and _PROSE.search(re.sub(rf"{TEXT_COMMAND}\s*\{{[^{{}}]*\}}", "#", tex)) is not None
