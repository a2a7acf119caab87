"""An operator tree as TeX. The tree of a well-formed formula reads back as itself."""

from nms.tex import symbols
from nms.tex.grammar import INFIX, Level
from nms.tex.node import Node

# How tightly a written piece holds together, beyond the levels of the infix operators.
_SIGNED = Level.SUM
_APPLIED = max(Level) + 1
_CLOSED = _APPLIED + 1

_SCRIPT_MARKS = {"subscript": "_", "lower": "_", "upper": "^"}


def to_tex(node: Node) -> str:
    """Every argument is in braces and every product has its sign, so nothing is left to convention."""
    children = node.children
    if node.attribute == "text":
        return rf"\text{{{node.content}}}"
    if node.attribute == "bracket":
        opener, closer = _brackets(node.content)
        inside = _listed(children)
        has_bars_in_bars = "|" in opener and "|" in inside and len(children) == 1
        return f"{opener} ({inside}) {closer}" if has_bars_in_bars else f"{opener} {inside} {closer}"
    if node.attribute == "environment":
        return _environment(node)
    if node.attribute == "run":
        return " ".join(map(to_tex, children))
    if not children:
        return node.content
    match node.attribute, children[0].role:
        case "list", _:
            return f"{node.content} ".join(_within(child, INFIX[node.content][0] + 1) for child in children)
        case _, "left":
            return _infix(node)
        case "script", _:
            return _script(node)
        case _, "base":
            return _within(children[0], _CLOSED) + (r"^{\circ}" if node.content == "°" else node.content)
        case "operator" | "connective", _:
            loosest = Level.LIST if node.content == symbols.CONDITION else Level.PRODUCT
            return f"{node.content} {_within(children[0], loosest)}"
        case "application", _:
            return _application(children[0], children[1:])
        case "shape", _:
            return f"{node.content} {' '.join(map(to_tex, children))}"
        case "root", "index":
            return rf"\sqrt[{{{to_tex(children[0])}}}]{{{to_tex(children[1])}}}"
        case "function", _ if node.content != r"\binom":
            return _function(node)
    return node.content + "".join(f"{{{to_tex(child)}}}" for child in children)


def _level(node: Node) -> int:
    if not node.children:
        return _APPLIED if node.attribute == "function" else _CLOSED
    role = node.children[0].role
    if role == "left" or node.attribute == "list":
        return INFIX[node.content][0]
    if role == "operand" and node.attribute != "accent":
        return Level.CONDITION if node.content == symbols.CONDITION else _SIGNED
    if node.content in symbols.BIG_OPERATORS:  # It takes in every factor after it.
        return _SIGNED
    takes_more = node.attribute == "function" and node.children[-1].role != "argument" and node.content != r"\binom"
    return _APPLIED if takes_more or node.attribute == "shape" else _CLOSED


def _within(node: Node, loosest: int) -> str:
    """In parentheses if it would otherwise fall apart among operators of the given level."""
    is_open = _level(node) < loosest or (not node.children and node.attribute == "function")
    return f"({to_tex(node)})" if is_open else to_tex(node)


def _infix(node: Node) -> str:
    left, right = node.children
    level = INFIX[node.content][0]
    sign = ":" if node.content == r"\colon" else node.content
    return f"{_within(left, level)} {sign} {_within(right, level + 1)}"


def _script(node: Node) -> str:
    """TeX allows one script of each kind, and does not tell their order."""
    base, script = node.children
    is_taken = bool(base.children) and base.content in ("^", "'", "°", node.content)
    return f"{f'({to_tex(base)})' if is_taken else _within(base, _CLOSED)}{node.content}{{{to_tex(script)}}}"


def _listed(elements: tuple[Node, ...]) -> str:
    if len(elements) == 1:
        return to_tex(elements[0])
    separator = "; " if any(_level(element) <= Level.LIST for element in elements) else ", "
    return separator.join(map(to_tex, elements))


def _application(head: Node, arguments: tuple[Node, ...]) -> str:
    """A relation needs a second pair of parentheses, or it would be a condition on the head."""
    has_relation = any(_level(argument) <= Level.RELATION for argument in arguments)
    return to_tex(head) + (f"(({_listed(arguments)}))" if has_relation else f"({_listed(arguments)})")


def _function(node: Node) -> str:
    scripts = [child for child in node.children if child.role != "argument"]
    arguments = node.children[len(scripts) :]
    name = node.content + "".join(f"{_SCRIPT_MARKS[child.role]}{{{to_tex(child)}}}" for child in scripts)
    if not arguments:
        return name
    if node.content in symbols.BIG_OPERATORS:
        return f"{name} {_within(arguments[0], Level.PRODUCT)}"
    return f"{name}({_listed(arguments)})"


def _brackets(pair: str) -> tuple[str, str]:
    middle = pair.rindex("\\") if "\\" in pair else 1
    return pair[:middle], pair[middle:]


def _environment(node: Node) -> str:
    if node.content == "&":
        return " & ".join("" if cell.content == "&" and not cell.children else to_tex(cell) for cell in node.children)
    rows = r" \\ ".join(map(to_tex, node.children))
    return rf"\begin{{{node.content}}} {rows} \end{{{node.content}}}"
