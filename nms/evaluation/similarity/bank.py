"""A bank that is ready to be searched."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from nms.data.problem import Bank, Problem, Skipped
from nms.evaluation.bank_statistics import place_of
from nms.evaluation.similarity.cache import BankCache, Compute
from nms.evaluation.similarity.ngrams import Terms, pack_terms
from nms.tex.limits import fault_in_text

if TYPE_CHECKING:
    from nms.solver import Solver


class SearchableBank:
    """A problem that is beyond the size limits joins the skipped records."""

    def __init__(self, bank: Bank, cache: BankCache | None) -> None:
        self._bank, self._cache, self._vectors = bank, cache, dict[str, np.ndarray]()
        packed = self._values("terms", bank.problems, pack_terms)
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

        if solver.digest not in self._vectors:
            packed = self._values(f"model {solver.digest}", self.problems, embed)
            self._vectors[solver.digest] = np.frombuffer(b"".join(packed), "<f4").reshape(len(packed), -1)
        return self._vectors[solver.digest]

    def mention(self, row: int) -> dict[str, Any]:
        problem = self.problems[row]
        fields = {name: getattr(problem, name) for name in ("text", "answer", "equation", "concept", "part")}
        return {"id": problem.id, "place": self.place_of(problem), **fields}

    def _values(self, maker: str, problems: Sequence[Problem], compute: Compute) -> list[bytes]:
        texts = [problem.text for problem in problems]
        return self._cache.values(maker, texts, compute) if self._cache else compute(texts)
