"""Weighs the answers of the programs that ran: which is likeliest to be right, and what speaks against giving it."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from nms.planner.arithmetic import ARITHMETIC, Oddities, is_story, names_in, oddities_of, stretches_one_number
from nms.planner.beam import Plan
from nms.planner.lexicon import Lexicon, Words
from nms.planner.rewording import fingerprint, own_places
from nms.planner.shapes import shape_of
from nms.programs.program import DECLINE, Program, Result, walk
from nms.reading.question import IMAGINARY, Question, is_over_reals

# A given or a word matters if right programs leave it out less often than this.
GIVEN_MATTERS, WORD_MATTERS = 0.03, 0.05
# Validation shows how much a new word matters only if this share of its answers have one, within these counts.
NEW_WORDS_SHARE, NEW_WORDS_COUNTS = 0.2, (10, 20)
_SUREST = 1e-3


class Trial(NamedTuple):
    """All that is known of a question once its plans have run."""

    question: Question
    words: Words
    uncued: set[str]  # The operations that have cues, none of which occurs.
    plans: list[Plan]
    results: list[Result]
    limit: str | None
    need: list[float]  # As in `Context`.
    shapes: list[float]
    echoes: Sequence[Mapping[str, float]] = ()  # For each rewording, its plans' probabilities by their fingerprints.

    def runnable(self, lexicon: Lexicon) -> list[tuple[Program, float]]:
        """As plain tuples, since a worker does not load torch.

        If the best plan ignores a word, the best that heeds it is run too: their answers may be the same.
        """
        plans = [(program, probability) for program, probability in self.plans if program != DECLINE]
        rate, word = lexicon.unheeded(self.words, operations_in(plans[0][0])) if plans else (1.0, "")
        heeding = [each for each, _ in plans if rate < WORD_MATTERS and operations_in(each) & self.words[word]][:2]
        rest = [plan for plan in plans[1:] if plan[0] not in heeding]
        return [*plans[:1], *((each, plans[0][1]) for each in heeding), *rest]


class Evidence(NamedTuple):
    odds: float  # Of the answer, pooled over the programs that give it.
    odds_among_answers: float
    left_out: float  # The log-probability that the unused givens are not needed.
    unheeded: float  # The log of `Lexicon.unheeded`.
    new_words: float
    shape: float
    uncued: float
    is_checked: float
    is_unproved: float
    intercept: float = 1.0
    flaws: float = 0.0
    reworded: float = 0.0  # The log of how much of its probability it keeps under rewording.
    length: float = 0.0  # The log of its number of symbols, in a story.
    oddities: tuple[float, ...] = Oddities()
    is_story: bool = False  # And the program does arithmetic.

    @property
    def features(self) -> list[float]:
        """A story's count twice, so that they get weights of their own."""
        own = [*self[:-2], *self.oddities]
        return own + [each * self.is_story for each in own]  # type: ignore[operator, return-value]


# What is believed before validation, and how firmly. It decides where all validation problems are alike and easy.
_PRIOR = np.array(Evidence(0.5, 0.2, 0.5, 0.7, -0.5, 0.4, -0.7, 0.0, 0.0, 0.0, -3.0, 0.5, 0.0, (-0.5,) * 5).features)
_SPREAD = np.array(
    Evidence(0.25, 0.25, 0.3, 0.4, 0.5, 0.3, 0.4, 0.5, 1.0, 2.0, 1.0, 0.5, 0.5, (0.5,) * 5, is_story=True).features
)


class Candidate(NamedTuple):
    """An answer, by the likeliest program that gives it. That has a flaw only if all of them have."""

    result: Result
    probability: float
    evidence: Evidence
    new_words: list[str]
    doubt: str


def candidates_of(trial: Trial, lexicon: Lexicon) -> list[Candidate]:
    probabilities = dict(trial.plans)
    by_answer: defaultdict[str, list[Result]] = defaultdict(list)
    for result in trial.results:
        if result.answer:
            by_answer[result.answer].append(result)
    # A flawed program lends no probability to a sound one that happens to give the same value.
    by_answer.update({answer: [each for each in own if not each.flaws] or own for answer, own in by_answer.items()})
    pooled = {answer: sum(probabilities[each.plan] for each in own) for answer, own in by_answer.items()}
    candidates, in_a_story = [], is_story(trial.question)
    stated = " ".join(given.tex for given in trial.question.givens if given.kind != "name")
    names = names_in(trial.question) if in_a_story else set()
    for answer, results in by_answer.items():
        result = results[0]
        # A word is heeded if any program that gives this answer heeds it.
        operations = frozenset[str]().union(*(operations_in(each.program) for each in results))
        spared = {
            given.tex: -float(np.logaddexp(0, need))
            for index, (given, need) in enumerate(zip(trial.question.givens, trial.need, strict=False))
            if (given.kind != "name" or given.tex not in stated)
            and not set(given.members or [index]) <= set(result.used)
        }
        rate, word = lexicon.unheeded(trial.words, operations)
        is_worked_story = in_a_story and not operations_in(result.program).isdisjoint(ARITHMETIC)
        new_words = [word for word in lexicon.new_words(trial.words, operations) if word not in names]
        evidence = Evidence(
            _odds(pooled[answer]),
            _odds(pooled[answer] / sum(pooled.values())),
            max(sum(spared.values()), -8.0),
            float(np.log(rate)),
            float(np.log2(1 + len(new_words))),
            max(trial.shapes[shape_of(answer)], -8.0),
            len(operations_in(result.program) & trial.uncued),
            result.status == "checked",
            result.status == "unproved",
            flaws=bool(result.flaws),
            reworded=_kept_under_rewording(trial, results, pooled[answer]),
            length=is_worked_story * math.log(len([*walk(result.program)])),
            oddities=oddities_of(result.program, answer, trial.question) if is_worked_story else Oddities(),
            is_story=is_worked_story,
        )
        doubts = [f"it found no use for {tex}" for tex, spare in spared.items() if spare < np.log(GIVEN_MATTERS)]
        doubts += [f'it found no use for the word "{word}"'] * bool(rate < WORD_MATTERS and trial.words[word])
        doubts += [_REFUSALS["missing data"]] * stretches_one_number(result.program, trial.question)
        doubts += ["the result is not a real number"] * bool(IMAGINARY.search(answer) and is_over_reals(trial.question))
        doubts += ["the result is not proved"] * (result.status == "unproved") + [*result.flaws]
        candidates.append(Candidate(result, pooled[answer], evidence, new_words, next(iter(doubts), "")))
    return candidates


def _kept_under_rewording(trial: Trial, results: list[Result], probability: float) -> float:
    if not trial.echoes:
        return 0.0
    marks = {fingerprint(each.plan, own_places(trial.question)) for each in results}
    kept = sum(echo.get(mark, 0.0) for echo in trial.echoes for mark in marks) / len(trial.echoes)
    return min(math.log((kept + 0.02) / (probability + 0.02)), 0.0)


def operations_in(program: Program) -> frozenset[str]:
    return frozenset(name for name in walk(program) if isinstance(name, str))


def _odds(probability: float) -> float:
    bounded = min(max(probability, _SUREST**2), 1 - _SUREST)
    return math.log(bounded / (1 - bounded))


def _chance(odds: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -odds))


@dataclass(frozen=True)
class Judge:
    """A logistic regression from a candidate's evidence to the chance that it is right."""

    weights: list[float]
    weighs_new_words: bool  # Otherwise one of them forbids the answer.

    @classmethod
    def fit(cls, candidates: Sequence[Candidate], are_right: Sequence[bool]) -> Self:
        """Platt's soft targets keep a few problems, or ones that are all right, from giving certainty."""
        from scipy.optimize import minimize  # It loads slowly, and solving has no use for it.

        evidence = np.array([each.evidence.features for each in candidates], dtype=float).reshape(-1, len(_PRIOR))
        hits = np.array(are_right, dtype=bool)
        targets = np.where(hits, 1 - 1 / (hits.sum() + 2), 1 / ((~hits).sum() + 20))

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            odds, gap = evidence @ weights, (weights - _PRIOR) / _SPREAD
            value = (np.logaddexp(0, odds) - targets * odds).sum() + gap @ gap / 2
            return value, (_chance(odds) - targets) @ evidence + gap / _SPREAD

        with_new_words = sum(bool(each.new_words) for each, is_right in zip(candidates, hits, strict=True) if is_right)
        weights = [round(float(weight), 5) for weight in minimize(loss, _PRIOR, jac=True).x]
        return cls(weights, bool(with_new_words >= np.clip(NEW_WORDS_SHARE * hits.sum(), *NEW_WORDS_COUNTS)))

    def chance(self, evidence: Evidence) -> float:
        return float(_chance(np.dot(self.weights, evidence.features)))

    def doubt(self, trial: Trial, best: Candidate | None) -> str:
        """Why the best candidate must not be given as the answer, if anything forbids it."""
        if trial.question.unread:
            return f"it could not read {trial.question.unread[0]}"
        if best and best.new_words and not self.weighs_new_words:
            return f'it does not know the word "{best.new_words[0]}"'
        if refusal := _likelier_refusal(trial, best.probability if best else 0.0):
            return refusal
        if best is None:
            return _REFUSALS["too large"] if trial.limit else "it found no program for this question"
        return best.doubt


_REFUSALS = {
    "undefined": "the result is undefined",
    "missing data": "the question does not give enough data",
    "too large": "the computation is too large",
}


def _likelier_refusal(trial: Trial, rival: float) -> str:
    """If the likeliest reading of a question has no value, another reading's value is no answer to it."""
    results = {result.plan: result for result in trial.results}
    for program, probability in trial.plans:
        if probability <= rival:
            break
        if program == DECLINE:
            return "it found no program for this question"
        if (result := results.get(program)) and result.status in _REFUSALS:
            return result.reason or _REFUSALS[result.status]
    return ""
