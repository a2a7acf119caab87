"""What problems show about each other's keys: a key in the wrong row, and copies with different keys."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from nms.checking.agreement import agreement, is_distinctive
from nms.checking.findings import Finding
from nms.checking.keys import LIKELY, SURE
from nms.evaluation.similarity.terms import read_terms
from nms.evaluation.wording import some
from nms.grading.equivalence import equivalent
from nms.grading.options import picked_value
from nms.reading.labels import split_choice
from nms.storage import digest_of_value

MOST_KEYS_COMPARED = 8  # Among the copies of one problem.
_EITHER_IS_WRONG = 0.5


def with_shifted_rows(findings: Sequence[Finding]) -> Iterator[Finding]:
    """`findings` are in the bank's order."""
    for row, own in enumerate(findings):
        is_open = own.verdict == "differs" or (own.verdict == "not checked" and own.confidence >= LIKELY)
        beside = [each for each in findings[max(row - 1, 0) : row + 2] if each is not own and is_open and own.answer]
        owners = [each for each in beside if is_distinctive(own.key) and _belongs_to(own.key, each)]
        holders = [each for each in beside if is_distinctive(own.answer) and equivalent(each.key, own.answer)]
        if owners and not equivalent(own.key, own.answer):
            remark = f"The key is the answer to {owners[0].id}, so a row may have slipped."
        elif holders and holders[0].verdict != "agrees" and not equivalent(own.key, own.answer):
            remark = f"Its answer is the key of {holders[0].id}, so a row may have slipped."
        else:
            yield own
            continue
        reason = f"{own.reason} {remark}" if own.verdict == "differs" else remark
        yield replace(own, verdict="differs", reason=reason, method=own.method or "solving")


def _belongs_to(key: str, other: Finding) -> bool:
    return bool(other.answer) and other.confidence >= LIKELY and equivalent(key, other.answer)


def identity_of(text: str) -> Hashable:
    """Alike for copies of a problem, whatever their numbering, their typesetting and the order of their options."""
    stem, options = split_choice(text)
    reading = read_terms(stem)
    return digest_of_value([reading.terms, reading.nesting, sorted("".join(each.split()) for each in options.values())])


def with_conflicting_copies(findings: Sequence[Finding], identities: Sequence[Hashable]) -> list[Finding]:
    """A problem whose identity is None has no copies."""
    rows_by_identity = defaultdict(list)
    for row, identity in enumerate(identities):
        if identity is not None:
            rows_by_identity[identity].append(row)
    result = list(findings)
    for rows in (rows for rows in rows_by_identity.values() if len(rows) > 1):
        keys = {row: _value_of_key(findings[row]) for row in rows}
        rivals = list({key: row for row, key in reversed(keys.items())}.values())[::-1][:MOST_KEYS_COMPARED]
        for row in rows:
            own = findings[row]
            if others := [findings[each] for each in rivals if _conflict(keys[row], keys[each], own.question)]:
                result[row] = _beside_copies(own, others)
    return result


def _value_of_key(finding: Finding) -> str:
    return picked_value(finding.key, split_choice(finding.question)[1])


def _conflict(first: str, second: str, question: str) -> bool:
    return first != second and agreement(first, second, split_choice(question)[0]).verdict == "differs"


def _beside_copies(own: Finding, others: list[Finding]) -> Finding:
    """A key that was found right stays so."""
    copies = tuple(each.id for each in others)
    remark = f"The same problem has another key in {some(copies)}."
    if own.verdict != "not checked":
        return replace(own, copies=copies, reason=f"{own.reason} {remark}".strip())
    if all(each.verdict == "differs" for each in others):
        return replace(own, copies=copies)
    confidence = SURE if any(each.verdict == "agrees" for each in others) else _EITHER_IS_WRONG
    own = replace(own, answer="", reading="", steps=())  # The verdict does not rest on its guess.
    return replace(own, verdict="differs", method="copies", copies=copies, reason=remark, confidence=confidence)
