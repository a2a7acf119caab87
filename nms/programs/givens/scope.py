"""What a problem defines: functions, operators, sequences, and names for sets and matrices."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nms.reading.statements import is_point, spelling
from nms.tex.node import Node
from nms.tex.symbols import POSTFIX_OPERATORS, SET_OPERATORS, SIGNS
from nms.tex.writer import to_tex

STANDARD_OPERATORS = {
    *SIGNS,
    *SET_OPERATORS,
    *POSTFIX_OPERATORS,
    *[r"/", r":", r"\cdot", r"\times", r"\div", r"\mod", r"\$", r"°"],
}
_COLLECTIONS = ("pmatrix", "matrix", "bmatrix", r"\{\}", r"\langle\rangle", r"\mathbb{R}", r"\cup", r"\cap")
_INDICES = {"n", "k", "m", "i", "j"}


class Call(NamedTuple):
    r"""`f(x)`, `a_n` or `a \star b`, as a head and its arguments."""

    head: str
    arguments: tuple[Node, ...]


class Definition(NamedTuple):
    patterns: tuple[Node, ...]
    body: Node
    source: int  # The index of the statement that makes it.
    conditions: tuple[Node, ...] = ()


def as_call(node: Node) -> Call | None:
    children = node.children
    if node.attribute == "application" and len(children) > 1:
        return Call(spelling(children[0]), children[1:])
    if node.content == "_" and len(children) == 2 and children[0].attribute == "variable":
        return Call(f"{children[0].content}_", children[1:])
    if node.attribute == "operator" and children and node.content not in STANDARD_OPERATORS:
        return Call(node.content, children)
    return None


def variables_in(*nodes: Node) -> list[str]:
    return sorted({part.content for node in nodes for part in node.walk() if part.attribute == "variable"})


def calls_in(node: Node) -> list[Call]:
    return [call for part in node.walk() if (call := as_call(part))]


def filled_in(use: Node | None, definition: Node | None) -> str:
    r"""The working for a function's value: `2 \cdot 4 + 3` for `f(4)` under `f(x)=2x+3`. Empty for any other use."""
    if (
        not use
        or not definition
        or definition.content != "="
        or not definition.children
        or variables_in(*use.children[1:])
    ):
        return ""
    call, pattern, body = as_call(use), as_call(definition.children[0]), definition.children[-1]
    if not call or not pattern or call.head != pattern.head or len(call.arguments) != len(pattern.arguments):
        return ""
    if any(letter.children for letter in pattern.arguments) or calls_in(body) or body.attribute == "environment":
        return ""
    values = {letter.content: value for letter, value in zip(pattern.arguments, call.arguments, strict=True)}

    def filled(node: Node) -> Node:
        if node.attribute == "variable" and node.content in values:
            return values[node.content]._replace(role=node.role)
        return node._replace(children=tuple(map(filled, node.children)))

    return to_tex(filled(body)).replace("(- ", "(-")


@dataclass
class Scope:
    rules: dict[str, Definition] = field(default_factory=dict)
    cases: dict[str, list[Definition]] = field(default_factory=dict)  # Values at given numbers, as `f(0)=1`.
    names: dict[str, Definition] = field(default_factory=dict)
    points: dict[str, Definition] = field(default_factory=dict)  # As `P(1,2)`.
    constants: dict[str, Any] = field(default_factory=dict)

    def learn(self, statement: Node, source: int, conditions: tuple[Node, ...] = ()) -> None:
        if statement.attribute == "application" and is_point(statement):
            coordinates = Node("bracket", "()", children=statement.children[1:])
            self.points.setdefault(spelling(statement.children[0]), Definition((), coordinates, source))
        if statement.content != "=" or len(statement.children) != 2:
            return
        left, right = statement.children
        while left.content == "=" and len(left.children) == 2:  # `y=f(x)=2x`
            left = left.children[1]
        call = as_call(left)
        if call and call.head.endswith("_") and not variables_in(*call.arguments) and _is_collection(right):
            self.names.setdefault(spelling(left), Definition((), right, source))
        elif call and not variables_in(*call.arguments):
            self.cases.setdefault(call.head, []).append(Definition(call.arguments, right, source))
        elif call and _is_rule(call, right):
            self.rules.setdefault(call.head, Definition(call.arguments, right, source, conditions))
        elif left.attribute in ("variable", "accent") and (_is_collection(right) or _is_universe(left, right)):
            self.names.setdefault(spelling(left), Definition((), right, source))

    def learn_apart(self, call: Node, body: Node, source: int) -> None:
        """An operator on two bare letters, where the next formula is an expression in just those, is defined by it."""
        found = as_call(call) if call.attribute == "operator" else None
        is_alike = len(variables_in(call)) == 2 and variables_in(call) == variables_in(body) and not calls_in(body)
        if (
            found
            and is_alike
            and not any(each.children for each in found.arguments)
            and body.attribute in ("operator", "fraction")
        ):
            self.rules.setdefault(found.head, Definition(found.arguments, body, source))

    def forget_laws(self) -> None:
        """A recursive rule that cannot be run forwards from its first values is only an equation."""
        for head in list(filter(self.is_recursive, self.rules)):
            rule = self.rules[head]
            starts = sorted(
                int(case.patterns[0].content[:9]) for case in self.cases.get(head, ()) if case.patterns[0].is_integer
            )
            is_running = (
                bool(starts) and starts[-1] - starts[0] < len(starts) and variables_in(*rule.patterns)[0] in _INDICES
            )
            if not is_running and rule.body.content != "cases" and len(rule.patterns) == 1:
                del self.rules[head]

    def is_recursive(self, head: str) -> bool:
        return head in self.rules and any(call.head == head for call in calls_in(self.rules[head].body))


def _is_rule(call: Call, body: Node) -> bool:
    """Whether each argument has one letter of its own, and the body is no mere restatement such as `f(x)=0`."""
    letters = [variables_in(argument) for argument in call.arguments]
    if any(len(found) != 1 for found in letters) or len({found[0] for found in letters}) < len(letters):
        return False
    if call.head.endswith("_") and letters[0][0] not in _INDICES:
        return False
    return not calls_in(call.arguments[0]) and any(found[0] in variables_in(body) for found in letters)


def _is_collection(node: Node) -> bool:
    if node.content == "_" and node.children[0].content == "I" and node.children[1].is_integer:
        return True
    is_tuple = node.attribute == "bracket" and len(node.children) > 1
    return is_tuple or any(part.content in _COLLECTIONS for part in node.walk())


def _is_universe(name: Node, body: Node) -> bool:
    """The tree keeps no bold face, so the reals may be a plain `R`."""
    return name.content in ("U", "I") and body.content in ("R", "Z")
