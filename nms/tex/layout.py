"""Tokens nested as TeX nests them: commands hold their arguments, and other braces are gone."""

from typing import NamedTuple, TypeAlias

from nms.tex.symbols import ARGUMENT_COUNTS

# Steps of recursion, of which one level of brackets takes up to four.
MAX_NESTING = 128


class Group(NamedTuple):
    """A command with its arguments, an environment with its body, or brackets with their contents."""

    name: str
    parts: tuple[list["Item"], ...]


Item: TypeAlias = str | Group

DEGREE = Group("^", ([r"\circ"],))
_INFIX_COMMANDS = {r"\over": r"\frac", r"\choose": r"\binom"}
_LIGATURES: dict[tuple[Item, Item], str] = {
    ("<", "="): r"\le",
    (">", "="): r"\ge",
    (":", "="): "=",
    ("/", "/"): r"\parallel",
    (r"\not", "="): r"\ne",
    (r"\not", r"\in"): r"\notin",
    (r"\not", "<"): r"\nless",
    (r"\not", ">"): r"\ngtr",
    (r"\not", r"\equiv"): r"\nequiv",
    (r"\not", r"\subset"): r"\nsubset",
    (r"\not", r"\subseteq"): r"\nsubseteq",
    (r"\not", "|"): r"\nmid",
}
_MAX_RAISED_MARKS = 4
_ROWS = (r"\begin{matrix}", r"\begin{aligned}")
_MATRIX_BRACKETS = {")": ("(", "pmatrix"), "]": ("[", "pmatrix"), "|": ("|", "vmatrix"), r"\}": (r"\{", "Bmatrix")}


class TooDeepError(Exception):
    """Nesting beyond what recursion can safely follow. Callers fall back on the plain tokens."""


def nest(tokens: list[str]) -> list[Item]:
    """A brace without a partner, or a command short of arguments, stays a plain token."""
    return _Nester(tokens).read(0, len(tokens), 0)


def flatten(items: list[Item]) -> list[str]:
    """The tokens of nested items, with every argument in braces."""
    tokens: list[str] = []
    for item in items:
        if isinstance(item, str):
            tokens.append(item)
        elif is_environment(item):
            tokens += [item.name, *flatten(item.parts[0]), item.name.replace("begin", "end", 1)]
        else:
            tokens.append(item.name)
            for index, part in enumerate(item.parts):
                opener, closer = "[]" if item.name == r"\sqrt" and index < len(item.parts) - 1 else "{}"
                tokens += [opener, *flatten(part), closer]
    return tokens


def name_of(item: Item) -> str:
    return item if isinstance(item, str) else item.name


def is_environment(item: Item) -> bool:
    return isinstance(item, Group) and item.name.startswith("\\begin{")


class _Nester:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.partners = _partners(tokens)
        self.parentheses = _parentheses(tokens, self.partners) if "(" in tokens else {}
        self.has_infix_command = not _INFIX_COMMANDS.keys().isdisjoint(tokens)

    def read(self, position: int, end: int, depth: int) -> list[Item]:
        items: list[Item] = []
        while position < end:
            token = self.tokens[position]
            if token in _INFIX_COMMANDS:
                _check(depth)
                return [Group(_INFIX_COMMANDS[token], (items, self.read(position + 1, end, depth + 1)))]
            unit, position = self._unit(position, end, depth)
            for item in unit:
                _append(items, item)
        return _with_cases(items) if r"\{" in items else items

    def _unit(self, position: int, end: int, depth: int) -> tuple[list[Item], int]:
        """One token, brace group, environment or command with its arguments; and the position after it."""
        token = self.tokens[position]
        if token in ARGUMENT_COUNTS:
            _check(depth)
            return self._command(position, end, depth + 1)
        if self.has_infix_command and position in self.parentheses:  # They bound the parts of (a \over b).
            return self._parenthesised(position, depth)
        partner = self.partners.get(position)
        if partner is None or token == "[":
            return [DEGREE if token == "°" else token], position + 1
        _check(depth)
        body = self.read(position + 1, partner, depth + 1)
        if token == "{":
            return body, partner + 1
        while body and body[-1] == "\\\\":
            body.pop()
        return [Group(token, (body,))], partner + 1

    def _parenthesised(self, position: int, depth: int) -> tuple[list[Item], int]:
        _check(depth)
        closer = self.parentheses[position]
        return ["(", *self.read(position + 1, closer, depth + 1), ")"], closer + 1

    def _command(self, position: int, end: int, depth: int) -> tuple[list[Item], int]:
        name = self.tokens[position]
        position += 1
        parts: list[list[Item]] = []
        if name == r"\sqrt" and position in self.partners and self.tokens[position] == "[":
            parts.append(self.read(position + 1, self.partners[position], depth))
            position = self.partners[position] + 1
            if position == end:
                return [name, "[", *parts[0], "]"], position
        for _ in range(ARGUMENT_COUNTS[name]):
            if position == end or (self.tokens[position] in ("{", "}") and position not in self.partners):
                return [name, *(item for part in parts for item in part)], position
            if position in self.parentheses:  # TeX would raise only the `(` of 2^(n+1), which nobody means.
                part, position = self._parenthesised(position, depth)
                part = part if "," in part else part[1:-1] or part
            else:
                part, position = self._unit(position, end, depth)
            parts.append(part)
        is_mark = name == "^" and (parts[0] == [DEGREE] or all(item == "'" for item in parts[0]))
        if is_mark or (name == "_" and not parts[0]):  # Primes and degrees raise themselves.
            return parts[0], position
        return [Group(name, tuple(parts))], position


def _check(depth: int) -> None:
    if depth >= MAX_NESTING:
        raise TooDeepError


def _partners(tokens: list[str]) -> dict[int, int]:
    """Where each brace, environment and root index closes."""
    partners: dict[int, int] = {}
    awaited: list[tuple[str, int]] = []
    for position, token in enumerate(tokens):
        if token == "{":
            awaited.append(("}", position))
        elif token == "[" and position and tokens[position - 1] == r"\sqrt":
            awaited.append(("]", position))
        elif token.startswith("\\begin{"):
            awaited.append((token.replace("begin", "end", 1), position))
        elif awaited and token == awaited[-1][0]:
            partners[awaited.pop()[1]] = position
    return partners


def _parentheses(tokens: list[str], partners: dict[int, int]) -> dict[int, int]:
    """Where each parenthesis closes, if it does within its own braces."""
    closers = set(partners.values())
    parentheses: dict[int, int] = {}
    levels: list[list[int]] = [[]]
    for position, token in enumerate(tokens):
        if position in partners:
            levels.append([])
        elif position in closers:
            levels.pop()
        elif token in ("(", "["):
            levels[-1].append(position)
        elif token in (")", "]") and levels[-1] and tokens[opener := levels[-1].pop()] + token == "()":
            parentheses[opener] = position
    return parentheses


def _append(items: list[Item], item: Item) -> None:
    """Add an item, joining what TeX lets one write in more than one way."""
    last = items[-1] if items else ""
    if isinstance(item, Group):
        items.insert(_subscript_place(items) if item.name == "_" else len(items), item)
    elif isinstance(last, str) and (last, item) in _LIGATURES:
        items[-1] = _LIGATURES[last, item]
    elif item == "." and items[-2:] == [".", "."]:
        items[-2:] = [r"\dots"]
    elif isinstance(last, Group) and last.name == r"\begin{matrix}" and item in _MATRIX_BRACKETS:
        opener, name = _MATRIX_BRACKETS[item]
        if items[-2:-1] == [opener]:
            items[-2:] = [Group(rf"\begin{{{name}}}", last.parts)]
        else:
            items.append(item)
    else:
        items.append(item)


def _subscript_place(items: list[Item]) -> int:
    """Before the base's superscript and primes, unless it has a subscript already."""
    for place in range(len(items), max(len(items) - _MAX_RAISED_MARKS - 1, 0), -1):
        if (name := name_of(items[place - 1])) not in ("^", "'"):
            return len(items) if name == "_" else place
    return len(items)


def _with_cases(items: list[Item]) -> list[Item]:
    """Rows behind a lone left brace are a `cases` environment."""
    result: list[Item] = []
    for index, item in enumerate(items):
        is_behind_lone_brace = result[-1:] == [r"\{"] and items[index + 1 : index + 2] != [r"\}"]
        if is_behind_lone_brace and isinstance(item, Group) and item.name in _ROWS:
            result[-1] = Group(r"\begin{cases}", item.parts)
        else:
            result.append(item)
    return result
