"""A bank that is ready to be searched."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from nms.data.problem import Bank, Problem, Skipped
from nms.evaluation.bank_statistics import place_of
from nms.evaluation.similarity.cache import BankCache
from nms.evaluation.similarity.ngrams import Terms, pack_terms
from nms.tex.limits import fault_in_text

if TYPE_CHECKING:
    from nms.solver import Solver


class SearchableBank:
    """A problem that is beyond the size limits joins the skipped records."""

    def __init__(self, bank: Bank, cache: BankCache) -> None:
        self._bank, self._cache = bank, cache
        packed = cache.values("terms", [problem.text for problem in bank.problems], pack_terms)
        pairs = list(zip(bank.problems, packed, strict=True))
        self.problems = [problem for problem, terms in pairs if terms]
        self.terms = Terms.unpack([terms for terms in packed if terms])
        self.skipped = bank.skipped + [
            Skipped(self.place_of(problem), str(fault_in_text(problem.text))) for problem, terms in pairs if not terms
        ]

    def place_of(self, problem: Problem) -> str:
        return place_of(problem, self._bank)

    def vectors(self, solver: "Solver") -> np.ndarray:
        """(problems, size)"""

        def embed(texts: Sequence[str]) -> list[bytes]:
            return [vector.tobytes() for vector in solver.embed(texts, mean=True).astype("<f4")]

        packed = self._cache.values(f"model {solver.digest}", [problem.text for problem in self.problems], embed)
        return np.frombuffer(b"".join(packed), "<f4").reshape(len(packed), -1)
