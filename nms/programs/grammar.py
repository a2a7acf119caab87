"""Which programs are well typed, as plain data. A model stores it, so later operations never shift its answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Self

from nms.programs.program import Program
from nms.reading.question import Question

ANSWER = "answer"  # The type that a whole program must have.


class Signature(NamedTuple):
    parameters: list[list[str]]  # The types that each takes.
    serves: list[str]  # The types that its result can stand for.
    cues: str


@dataclass(frozen=True)
class Grammar:
    operations: dict[str, Signature]
    givens: dict[str, list[str]]  # The types that each kind of given can stand for.

    @classmethod
    @cache
    def installed(cls) -> Self:
        # These load SymPy, which a stored model needs only in its workers.
        from nms.programs.conversions import routes
        from nms.programs.givens.givens import KINDS
        from nms.programs.registry import all_operations
        from nms.programs.values import Formula

        def served(kinds: tuple[type, ...]) -> list[str]:
            return sorted({_name(each) for kind in kinds for each in routes(kind)})

        operations = {
            name: Signature(
                [sorted(map(_name, types)) for types in each.parameters],
                served(each.returns) + [ANSWER] * (not each.quiet and any(kind.is_answer for kind in each.returns)),
                each.cues,
            )
            for name, each in all_operations().items()
        }
        return cls(operations, {kind: served((*types, Formula)) for kind, types in KINDS.items()})

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls({name: Signature(*each) for name, each in stored["operations"].items()}, stored["givens"])

    def allows(self, program: Program, question: Question, wanted: Sequence[str] = (ANSWER,)) -> bool:
        if isinstance(program, int):
            return not set(wanted).isdisjoint(self.givens.get(question.givens[program].kind, ()))
        if not (signature := self.operations.get(program[0])) or set(wanted).isdisjoint(signature.serves):
            return False
        arguments = zip(program[1:], signature.parameters, strict=True)
        return all(self.allows(argument, question, types) for argument, types in arguments)

    @property
    def cues(self) -> dict[str, str]:
        return {name: signature.cues for name, signature in self.operations.items()}


def _name(kind: Any) -> str:
    return kind.__name__ if isinstance(kind, type) else str(kind)
