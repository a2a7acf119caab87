"""The problems of a bank that are most like a given one."""

import re
from typing import TYPE_CHECKING, Any

from nms.errors import NMSError
from nms.evaluation.similarity.bank import SearchableBank
from nms.evaluation.similarity.ngrams import Terms
from nms.evaluation.similarity.ranking import (
    MODEL_WEIGHTS,
    best_first,
    blend,
    model_cosines,
    term_counts,
    tfidf_cosines,
)
from nms.evaluation.similarity.terms import read_terms
from nms.tex.limits import fault_in_text

if TYPE_CHECKING:
    from nms.solver import Solver


def check_query(text: str) -> None:
    if re.search("[\ud800-\udfff]", text):
        raise NMSError("The problem is not valid Unicode. Give it as UTF-8.")
    if fault := fault_in_text(text):
        raise NMSError(f"The problem is too large: {fault}. Shorten it.")
    if not read_terms(text).terms:
        raise NMSError("The problem has no words or formulas. Give its text, in single quotes if it has a $.")


def matches_in(
    bank: SearchableBank, query: str, solver: "Solver | None", top: int, blended: bool = True
) -> list[dict[str, Any]]:
    """By TF-IDF without a solver. With one, by its vectors, which may be `blended` with TF-IDF."""
    scores = None
    if blended or not solver:
        [scores] = tfidf_cosines(term_counts(Terms.of([query])), term_counts(bank.terms))
    if solver:
        [by_model] = model_cosines(solver.embed([query], mean=True), bank.vectors(solver))
        scores = by_model if scores is None else blend(scores, by_model, MODEL_WEIGHTS[solver.task])
    assert scores is not None
    rows = [row for row in best_first(scores, top) if solver or scores[row] > 0]  # 0 is no term in common.
    return [bank.mention(row) | {"score": round(float(scores[row]), 4)} for row in rows]
