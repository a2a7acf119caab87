"""Which programs are well typed, as plain data. A model stores it, so later operations never shift its answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count
from typing import Any, NamedTuple, Self

import numpy as np

from nms.programs.program import DECLINE, Program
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

        operations = {DECLINE[0]: Signature([], [ANSWER], "")} | {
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

    @cached_property
    def cues(self) -> dict[str, str]:
        return {name: signature.cues for name, signature in self.operations.items()}

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each operation's symbol. The givens' symbols follow these."""
        return {name: number for number, name in enumerate(self.operations)}

    @cached_property
    def slots(self) -> list[list[str]]:
        """The types that each place in a program takes: the whole, and then every operation's parameters."""
        return [[ANSWER], *(types for each in self.operations.values() for types in each.parameters)]

    @cached_property
    def opened(self) -> list[list[int]]:
        """The slots that each operation opens."""
        slots = count(1)
        return [[next(slots) for _ in each.parameters] for each in self.operations.values()]

    def uncued(self, cued: Iterable[int]) -> set[str]:
        """The operations that have cues, but for those with these symbols."""
        symbols = set(cued)
        return {name for symbol, (name, cues) in enumerate(self.cues.items()) if cues and symbol not in symbols}

    def masks(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Which operations fit each slot, which kinds of given do, and which operations have cues."""
        names = sorted({name for types in self.slots for name in types})

        def having(groups: Iterable[list[str]]) -> np.ndarray:
            return np.array([[name in types for name in names] for types in map(set, groups)], dtype=np.float32)

        slots, operations = having(self.slots), having(each.serves for each in self.operations.values())
        has_cues = np.array(list(map(bool, self.cues.values())))
        return slots @ operations.T > 0, slots @ having(self.givens.values()).T > 0, has_cues

    def encode(self, program: Program, slot: int = 0) -> list[tuple[int, int]]:
        """Each symbol in prefix order, with the slot that it fills."""
        if isinstance(program, int):
            return [(len(self.numbers) + program, slot)]
        symbol = self.numbers[program[0]]
        arguments = zip(program[1:], self.opened[symbol], strict=True)
        return [(symbol, slot), *(pair for argument in arguments for pair in self.encode(*argument))]

    def decode(self, symbols: Sequence[int]) -> Program:
        names = list(self.operations)
        stack: list[Program] = []
        for symbol in reversed(symbols):
            is_given = symbol >= len(names)
            stack.append(
                symbol - len(names) if is_given else (names[symbol], *(stack.pop() for _ in self.opened[symbol]))
            )
        return stack[0]


def _name(kind: Any) -> str:
    return kind.__name__ if isinstance(kind, type) else str(kind)
