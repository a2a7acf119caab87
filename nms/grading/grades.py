"""A verdict and its reason."""

from dataclasses import dataclass
from typing import Literal, get_args

Verdict = Literal["right", "wrong form", "wrong", "unreadable"]


@dataclass(frozen=True)
class Grade:
    """`reason` is one line that a pupil may see. It never gives the key away."""

    verdict: Verdict
    reason: str

    @property
    def rank(self) -> int:
        """0 is best."""
        return get_args(Verdict).index(self.verdict)


RIGHT = Grade("right", "Right.")
