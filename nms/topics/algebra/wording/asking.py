"""A question about solutions, composed from a selection, a summary and a last step, each in any of its wordings."""

import re
from typing import NamedTuple

from nms.topics.algebra.wording.selections import ALL, Selection
from nms.topics.algebra.wording.solved import Solved
from nms.topics.algebra.wording.summaries import MEAN, PRODUCT, TOTAL, Summary
from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.last_steps import Step, last_step
from nms.topics.phrasing.speech import (
    FIND,
    FIND_ALL,
    FIND_ZH,
    GIVEN,
    IF,
    IF_ZH,
    IS_ZH,
    PLEASE,
    PLEASE_ZH,
    THEN,
    Request,
    choose,
    telling,
)

_TELL = "[give|give|find|report|state|write down|enter|return|tell me|keep|pick|choose|take]"
_ONLY = "[only|only|just]"


class Nouns(NamedTuple):
    """What the solutions are called, and what they are the solutions of."""

    sketch: str
    one: str
    many: str
    chinese: str
    subject: Phrase
    link: str  # Between the noun and the subject.
    clause: str = ""  # After the subject.

    def filled(self, phrase: Phrase) -> Phrase:
        of_subject = f"{self.link} {self.subject[0]} {self.clause}"
        english = {"#": self.one, "@": self.many, "&": f"{self.subject[0]}", "~": of_subject}
        chinese = {"#": self.chinese, "@": self.chinese, "&": self.subject[1]}
        return _put(phrase[0], english), _put(phrase[1], chinese)


def ask(draw: Draw, solved: Solved, selection: Selection, summary: Summary | None, has_step: bool = False) -> Request:
    """The summary must suit the selected roots, and a last step needs a single number."""
    roots = [root for root in solved.roots if selection.keeps(root)]
    nouns, frames, sketch = _selecting(draw, solved, selection, is_single=len(roots) == 1 and not summary)
    values = [summary.apply(roots)] if summary else roots
    if summary:
        is_vieta = summary.by_vieta and selection is ALL and solved.is_polynomial and re.search("root|zero", nouns.one)
        sketch = summary.by_vieta if is_vieta else summary.sketch.replace("@", sketch)
    if has_step:
        step = last_step(draw, values[0])
        values, sketch = [step.apply(values[0])], step.sketch.replace("@", sketch)
        ways = _with_step(summary.noun if summary else ("#", "#"), step)
    else:
        ways = _summarising(draw, nouns, summary) if summary else _listing(solved.x, nouns, len(roots))
    # Only a question that says "of the equation" has a place for a clause.
    ways = [(choose(english, draw), chinese) for english, chinese in ways]
    ways = [(english if "~" in english or not nouns.clause else "", chinese) for english, chinese in ways]
    framed = [
        (english and frame[0].replace("^^", english), chinese and frame[1].replace("^^", chinese))
        for english, chinese in map(nouns.filled, ways)
        for frame in frames
    ]
    return Request(",".join(map(str, values)) or r"\varnothing", framed, sketch)


def _nouns(draw: Draw, solved: Solved, is_plain: bool) -> Nouns:
    formula, x, (kind, kind_zh) = f"${solved.formula}$", solved.x, solved.kind
    subject = (
        f"[||||the {kind}|the {kind}|the {kind}|this {kind}|the [following|given] {kind}] {formula}",
        f"[|{kind_zh}|{kind_zh}|{kind_zh}|[这个|下列|下面的]{kind_zh}]{formula}",
    )
    is_equation = "=" in formula
    if solved.polynomial and is_plain and draw.chance(0.14):
        name = draw.choice(("", f"{draw.choice('ffgp')}({x})="))
        kind, kind_zh, formula = (
            *(("function", "函数") if name else ("polynomial", "多项式")),
            f"${name}{solved.polynomial}$",
        )
        subject = f"[|the {kind}] {formula}", f"[|{kind_zh}|{kind_zh}]{formula}"
        return Nouns("zeros(_)", "[zero|root]", "[zeros|zeros|zeroes|roots]", "[零点|零点|根]", subject, "of")
    if draw.chance(0.15 if is_equation else 0.5):
        link = "[such that|for which|satisfying|with|if|when|given|in|so that]"
        one, many = (
            f"[value of|value of|number|value of the [variable|unknown]] ${x}$",
            f"[values of|values of|numbers] ${x}$",
        )
        sketch = "find(_, facts)" if is_equation else "solve(facts)"
        return Nouns(sketch, one, many, f"[${x}$的值|${x}$值|解${x}$]", (formula, subject[1]), link)
    one = draw.choice(("root",) * 5 + ("solution",) * 5 + ("answer", "zero")) if is_equation else "solution"
    link = "[of|of|of|to|to|for]" if one in ("solution", "answer") else "[of|of|of|of|for]"
    return Nouns("solve(facts)", one, f"{one}s", "根" if one in ("root", "zero") else "解", subject, link)


def _selecting(draw: Draw, solved: Solved, selection: Selection, is_single: bool) -> tuple[Nouns, list[Phrase], str]:
    """The nouns, the frames to put round the question `^^`, and the sketch of the selected solutions."""
    x, frames = f"${solved.x}$", [("^^", "^^")]
    places = ["adjective"] * 7 * all(selection.adjective) + ["clause"] * 3 * all(selection.predicate)
    places += ["condition"] * 2 + ["formula"] * 2 * bool(selection.formula) + ["remark"] * 2 * all(selection.adjective)
    places += ["number"] * all(selection.number) * (1 if selection.rejected[0] and selection.predicate[0] else 5)
    place = "" if selection is ALL else draw.choice(places)
    nouns = _nouns(draw, solved, is_plain=place != "formula")
    adjective, predicate, number = selection.adjective, selection.predicate, selection.number
    if place == "adjective":
        one, many = f"{adjective[0]} {nouns.one}", f"{adjective[0]} {nouns.many}"
        chinese = f"{x}的{adjective[1]}值" if "$" in nouns.chinese else adjective[1] + nouns.chinese
        nouns = nouns._replace(one=one, many=many, chinese=chinese)
    elif place == "clause":
        clause = f"[that|that|which] {'is' if is_single else '[is|are|are]'} {predicate[0]}"
        nouns = nouns._replace(clause=clause, chinese=f"{predicate[1]}的{nouns.chinese}")
    elif place == "number" and draw.chance(0.25 if "=" in solved.formula else 0.9):
        link, subject = "[such that|for which|satisfying|with]", (f"${solved.formula}$", nouns.subject[1])
        nouns = Nouns(
            "solve(facts)", f"{number[0]} [{x}|{x}|]", f"{number[0]}s [{x}|]", f"{number[1]}解", subject, link
        )
    elif place == "number":
        frames = [
            (f"^^[,|] [in|over|among|within] [the|the|the set of||] {number[0]}s", f"在{number[1]}范围内，^^"),
            (f"[over|in|working in] the {number[0]}s, ^^", f"在{number[1]}[集|范围][内|中]，^^"),
        ]
    elif place == "formula":
        formula = f"${selection.formula.replace('@', solved.x)}$"
        return nouns, _conditioned((formula, formula)), nouns.sketch
    elif place == "condition":
        article = "an" if number[0] == "integer" else "a"
        states = "|".join(filter(None, (predicate[0], number[0] and f"{article} {number[0]}")))
        frames = _conditioned((f"{x} [is|is|is|must be|has to be] [{states}]", x + (predicate[1] or f"是{number[1]}")))
    elif place == "remark":
        frames = _remarks(selection)
    return nouns, frames, selection.sketch.replace("@", nouns.sketch)


def _conditioned(condition: Phrase) -> list[Phrase]:
    english, chinese = condition
    return [
        (
            f"^^[,|,|] [where|where|if|given that|given|assuming|provided that|when] {english}",
            f"^^，[其中|且|要求]{chinese}",
        ),
        (f"{IF} {english}{THEN} ^^", f"[已知|若|设|如果]{chinese}，^^"),
        (
            f"^^. [assume [that|]|note that|we know that|here] {english}",
            f"^^（{chinese}）",
        ),
    ]


def _remarks(selection: Selection) -> list[Phrase]:
    (kept, kept_zh), (rejected, rejected_zh) = selection.adjective, selection.rejected
    ones = "[answer|root|solution|value|one][|s]"
    frames = [
        (
            f"^^[.|.|,|;] [{_TELL} {_ONLY}|{_ONLY} {_TELL}|{_TELL}] the {kept} {ones}",
            f"^^[，|。]只[要|取|写|保留|求]{kept_zh}[根|解]",
        ),
        (f"^^[.|,] i {_ONLY} [want|need|care about] the {kept} {ones}", f"^^，[我只需要|只考虑|取]{kept_zh}[根|解]"),
        (
            f"^^[[.|,] {kept} [answers|roots|solutions|values] only"
            f"|. only {kept} [roots|solutions] [count|are allowed]]",
            f"^^（[只取|限]{kept_zh}[根|解]）",
        ),
    ]
    ignoring = "[[. |; ][ignore|ignore|discard|reject|exclude]|, ignoring]"
    return frames + [
        (f"^^{ignoring} [the|any|] {rejected} {ones}", f"^^，[舍去|舍去|不要]{rejected_zh}[根|解]")
    ] * 2 * bool(rejected)


def _listing(x: str, nouns: Nouns, count: int) -> list[Phrase]:
    """The singular is no promise of a single solution, nor the plural of several."""
    single = [(f"{FIND} [the|the|the|a|] # ~", f"{FIND_ZH}&的#"), ("[which|what] is the # ~", f"&的#{IS_ZH}")]
    ways = [
        (f"{FIND_ALL} [the|the|all|all the|all of the|any|all possible] @ ~", f"{FIND_ZH}&的[|所有|全部]@"),
        (f"[{GIVEN}|] &{THEN} {FIND_ALL} [its|the] @", f"{IF_ZH}&，{FIND_ZH}[它的|其|]@"),
        (f"[[|the] @ ~|the @ ~ are ____|{FIND} every # ~]", "&的@[|[是|为]____|有哪些]"),
        (
            f"{FIND_ALL} the @ ~, if [any|there are any|they exist|any exist]",
            "&[是否有|有没有]@？[若|如果]存在，请求出来",
        ),
        *single * (3 if count < 2 else 0),
    ]
    if nouns.sketch.startswith("find"):
        wanted = f"{FIND} #", f"[{FIND_ZH}#|[则|那么|]#{IS_ZH}]"
        ways[1] = f"[{IF}|] &{THEN} {wanted[0]}", f"{IF_ZH}&，{wanted[1]}"
        ways += [
            ways[1],
            (
                "[which|what] [@ [satisfy &|make & true|solve &|work in &]|# [satisfies &|makes & true|solves &]]",
                "满足&的@[有哪些|是多少|是什么]",
            ),
        ]
    elif nouns.sketch.startswith("solve"):
        is_bare = nouns.many.isalpha() and not nouns.clause and "的" not in nouns.chinese
        both = (
            f"{PLEASE} solve &[ and {_TELL} the|. {_TELL} the| for the| for its] {'#' if count == 1 else '@'}",
            f"{PLEASE_ZH}解&，[并|][写出|求出|给出]@",
        )
        ways += telling(("solve", "[解|解|求解]"), ("&", "&")) * 2 if is_bare else [both]
    return ways


def _summarising(draw: Draw, nouns: Nouns, summary: Summary) -> list[Phrase]:
    noun, noun_zh = summary.noun
    if summary in (TOTAL, PRODUCT, MEAN) and draw.chance(0.12):
        names = {TOTAL: ("sum", "和"), PRODUCT: ("product", "积"), MEAN: ("[mean|average]", "平均数")}
        (right, right_zh), (wrong, wrong_zh) = names.pop(summary), draw.choice(list(names.values()))
        not_that = f"[, not the {wrong},| (not the {wrong})| rather than the {wrong}]"
        return [
            (
                f"{FIND} the {right}{not_that} of the @ ~",
                f"{FIND_ZH}&的@之{right_zh}[，而不是{wrong_zh}|（不是{wrong_zh}）]",
            ),
            (f"{FIND} the {right} of the @ ~, not [the|their] {wrong}", f"不求{wrong_zh}，求&的@的{right_zh}"),
        ]
    ways = [
        *[(f"{FIND} the {noun} ~", f"{FIND_ZH}&的{noun_zh}")] * 3,
        (f"[what is|what's|which is] the {noun} ~", f"&的{noun_zh}{IS_ZH}"),
        (f"[{GIVEN}|{IF}|] &{THEN} {FIND} the {noun}", f"{IF_ZH}&，[{FIND_ZH}[它的|其|]{noun_zh}|则{noun_zh}{IS_ZH}]"),
        (f"[{noun} ~|the {noun} ~ [is|equals] ____|&[,|:|;] {noun}]", f"&[的|，]{noun_zh}[|[是|为]____]"),
        (
            f"{FIND_ALL} the @ ~[, and|, then|. then| and] {_TELL} {summary.pronoun[0]}",
            f"求&的@，再求{summary.pronoun[1]}",
        ),
    ]
    if nouns.sketch.startswith("solve") and "$" not in nouns.one:
        ways.append(
            (f"{PLEASE} solve &[ and|.|, then] {_TELL} [|only] the {noun}", f"解&，[并|再|][写出|求出|给出]{noun_zh}")
        )
    question, question_zh = summary.question
    if nouns.link.startswith("[such") or nouns.clause:  # These nouns do not belong to the equation.
        question = "how many @ [are there ~|~ are there{}]".format("|satisfy &|satisfy &" * (not nouns.clause)) * (
            "count" in summary.sketch
        )
    ways = [(english * bool(noun), chinese) for english, chinese in ways]
    return ways + [(question, question_zh)] * (7 if "count" in summary.sketch else 2)


def _with_step(noun: Phrase, step: Step) -> list[Phrase]:
    result, result_zh = step.of((f"the {noun[0]} ~", f"&的{noun[1]}"))
    order, order_zh = step.order
    if not noun[0]:
        result = order = ""
    return [
        *[(result and f"{FIND} {result}", result_zh and f"[{FIND_ZH}{result_zh}|{result_zh}{IS_ZH}]")] * 2,
        (
            order and f"{FIND} the {noun[0]} ~[, then|, and then| and|. then|. now] {order}",
            order_zh and f"[先|]求&的{noun[1]}，[再|然后]{order_zh}",
        ),
    ]


def _put(phrase: str, words: dict[str, str]) -> str:
    return re.sub("[#@&~]", lambda sign: words[sign[0]], phrase)
