"""A program is a tree of operations over a question's givens, and a result is what came of running one.

Both are plain data, so the planner handles them without SymPy.
"""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from nms.errors import NMSError

# The number of a given, or an operation's name followed by its arguments: ("greatest", ("solve", 0)).
Program = int | tuple[Any, ...]
HOLE = -1  # In a sketch, any given.
DECLINE = ("decline",)  # The program of a question that has none.

Status = Literal["exact", "checked", "unproved", "undefined", "missing data", "too large", "refused", "bug"]

_TOKEN = re.compile(r"#\d+|\w+|\S")


class Result(NamedTuple):
    """With no `answer`, the status says what kind of refusal it is, and `reason` may say more."""

    program: Program
    status: Status
    answer: str = ""
    reading: str = ""
    steps: tuple[str, ...] = ()
    used: tuple[int, ...] = ()  # The givens that it rests on.
    reason: str = ""
    unit: str = ""  # Of a story's answer.
    flaws: tuple[str, ...] = ()  # What its units, signs or wholeness say against it.
    repaired_from: Program | None = None

    @property
    def plan(self) -> Program:
        """The program that was asked for."""
        return self.program if self.repaired_from is None else self.repaired_from


class Found(NamedTuple):
    """`is_true` if an annotation vouches for the program. Any other may be right by luck."""

    result: Result
    is_true: bool = False


def walk(program: Program) -> Iterator[int | str]:
    """The operations and givens in prefix order, as the planner writes them."""
    if isinstance(program, int):
        yield program
    else:
        yield program[0]
        for argument in program[1:]:
            yield from walk(argument)


def write_program(program: Program) -> str:
    """As in `greatest(solve(#0))`."""
    if isinstance(program, int):
        return "_" if program == HOLE else f"#{program}"
    name, *arguments = program
    return f"{name}({', '.join(map(write_program, arguments))})" if arguments else str(name)


def parse_program(text: str) -> Program:
    """The inverse of `write_program`."""
    tokens = _TOKEN.findall(text)[::-1]

    def take(pattern: str) -> str:
        if not tokens or not re.fullmatch(pattern, tokens[-1]):
            raise NMSError(f"{text!r} is no program. Write one as greatest(solve(#0)).")
        return str(tokens.pop())

    def program() -> Program:
        name, arguments = take(r"#\d+|\w+"), list[Program]()
        if name == "_" or name.startswith("#"):
            return HOLE if name == "_" else int(name[1:])
        if tokens[-1:] == ["("]:
            while take("[,)]" if arguments else "[(]") != ")":
                arguments.append(program())
        return (name, *arguments)

    tokens.insert(0, "$")
    parsed = program()
    take("[$]")
    return parsed
