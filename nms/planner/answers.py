"""The decision on a question: its best guess, how that was reached, and any reason not to give it."""

from collections.abc import Mapping
from math import prod
from unicodedata import normalize

from nms.data.tasks.base import Answer
from nms.planner.judging import Judge, Trial, candidates_of
from nms.planner.lexicon import Lexicon

SOURCE = "program"


def answer_of(trial: Trial, lexicon: Lexicon, judge: Judge) -> tuple[Answer, float]:
    candidates = candidates_of(trial, lexicon)
    best = max(candidates, key=lambda each: judge.chance(each.evidence), default=None)
    doubt = judge.doubt(trial, best)
    if best is None:
        return Answer("", source=SOURCE, doubt=doubt), 0.0
    result, option = best.result, ""
    if options := trial.question.options:
        from nms.grading.options import options_with_value  # SymPy loads slowly, and few questions have options.

        matching = options_with_value(result.answer, options)
        option = min(matching) if len(matching) == 1 else ""
        doubt = doubt or ("" if option else f"its result is {'several' if matching else 'none'} of the options")
    considered = tuple(each.result.answer for each in candidates)
    answer = Answer(result.answer, None, result.steps, SOURCE, considered, result.reading, option, doubt, result.unit)
    return answer, judge.chance(best.evidence)


def joined(parts: Mapping[str, tuple[Answer, float]]) -> tuple[Answer, float]:
    """One answer from those to a question's lettered parts. It stands only if all of them do."""
    answers = {f"({normalize('NFKC', label)})": answer for label, (answer, _) in parts.items()}
    doubts = (f"in part {label}, {answer.doubt}" for label, answer in answers.items() if answer.doubt)
    whole = Answer(
        "; ".join(f"{label} {answer.text}" for label, answer in answers.items() if answer.text),
        steps=tuple(f"{label} {step}" for label, answer in answers.items() for step in answer.steps),
        source=SOURCE,
        reading="; ".join(f"{label} {answer.reading}" for label, answer in answers.items() if answer.reading),
        doubt=next(doubts, ""),
    )
    return whole, prod(confidence for _, confidence in parts.values())
