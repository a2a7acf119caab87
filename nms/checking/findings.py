"""What a check says of one problem."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

Verdict = Literal["differs", "not checked", "agrees"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


@dataclass(frozen=True, kw_only=True)
class Finding:
    """`docs/guides/checking.md` describes the fields."""

    id: str
    verdict: Verdict = "not checked"
    confidence: float = 0.0
    question: str = ""
    key: str = ""
    answer: str = ""
    reason: str = ""
    method: str = ""
    reading: str = ""
    steps: tuple[str, ...] = ()
    copies: tuple[str, ...] = ()
    place: str = ""


def suspects_first(findings: Iterable[Finding]) -> list[Finding]:
    """The surest first. Those that agree stay in the bank's order."""
    return sorted(
        findings, key=lambda each: (VERDICTS.index(each.verdict), -each.confidence * (each.verdict != "agrees"))
    )


def counts_of(findings: Iterable[Finding]) -> dict[Verdict, int]:
    verdicts = [each.verdict for each in findings]
    return {verdict: verdicts.count(verdict) for verdict in VERDICTS}
