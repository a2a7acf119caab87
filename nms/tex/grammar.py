"""The conventions of written mathematics: how tightly operators bind, and what ambiguous marks mean."""

from enum import IntEnum, auto

from nms.tex import symbols
from nms.tex.brackets import is_number
from nms.tex.layout import Group, Item, name_of


class Level(IntEnum):
    """Loosest first. Factors side by side bind tighter than all of these."""

    PARTS = auto()
    CONDITION = auto()
    LIST = auto()
    CONNECTIVE = auto()
    MODULUS = auto()
    RELATION = auto()
    RATIO = auto()
    SET = auto()
    SUM = auto()
    PRODUCT = auto()


_LABEL = r"\colon"
INFIX = {
    ";": (Level.PARTS, "list"),
    **dict.fromkeys(("|", _LABEL), (Level.CONDITION, "relation")),
    symbols.CONDITION: (Level.CONDITION, "connective"),
    ",": (Level.LIST, "list"),
    **dict.fromkeys(symbols.CONNECTIVES, (Level.CONNECTIVE, "connective")),
    r"\mod": (Level.MODULUS, "operator"),
    **dict.fromkeys(symbols.RELATION_SIGNS | {r"\|"}, (Level.RELATION, "relation")),
    ":": (Level.RATIO, "operator"),
    **dict.fromkeys(symbols.SET_OPERATORS, (Level.SET, "operator")),
    **dict.fromkeys(symbols.SIGNS, (Level.SUM, "operator")),
    **dict.fromkeys(symbols.PRODUCT_OPERATORS, (Level.PRODUCT, "operator")),
}
_DEFINED_BY_PROBLEMS = {r"\#", r"\&", r"\star", r"\bullet", r"\nabla", r"\Diamond"}
PREFIX = symbols.SIGNS | _DEFINED_BY_PROBLEMS | {r"\neg", r"\forall", r"\exists", r"\$", symbols.CONDITION}
NAMED = symbols.FUNCTIONS | symbols.BIG_OPERATORS
NO_OPERAND = {*INFIX, *symbols.POSTFIX_OPERATORS, *symbols.ARGUMENT_COUNTS, *"()[]{}.&", "", "\\\\"} | {
    *(r"\{", r"\}", r"\langle", r"\rangle", r"\lfloor", r"\rfloor", r"\lceil", r"\rceil")
}
SCRIPTS = {"_": "subscript", "^": "exponent"}
ARGUMENT_ROLES = {
    (r"\frac", 2): ("fraction", ("numerator", "denominator")),
    (r"\binom", 2): ("function", ("upper", "lower")),
    (r"\sqrt", 1): ("root", ("radicand",)),
    (r"\sqrt", 2): ("root", ("index", "radicand")),
    (r"\overset", 2): ("accent", ("upper", "operand")),
    (r"\underset", 2): ("accent", ("lower", "operand")),
}


def without_punctuation(items: list[Item]) -> list[Item]:
    """A formula without the end of the sentence or clause that it stands in."""
    end = len(items)
    while end > 1 and items[end - 1] in (".", ",", ";", "\\\\", r"\text{and}"):
        end -= 1
    if end > 1 and items[end - 1] == "?" and name_of(items[end - 2]) not in INFIX:
        end -= 1
    return items[:end]


def is_call(letter: str, following: Item) -> bool:
    """Whether brackets after a letter hold its arguments, as in f(x+1) and P(1,2) but not a(x+1)."""
    if not isinstance(following, Group) or following.name != "()":
        return False
    if is_condition(following):
        return letter == "P"  # A probability.
    inside = following.parts[0]
    is_likely_name = letter.isupper() or letter in "pq"
    return letter in "fgh" or "," in inside or (is_likely_name and len(inside) == 1)


def with_label(items: list[Item]) -> list[Item]:
    """In `C_1: y = x^2` the colon names a curve; any other colon makes a ratio."""
    if items.count(":") != 1:
        return items
    colon = items.index(":")
    is_name = colon > 0 and all(name_of(item) in ("_", "'") for item in items[1:colon])
    if is_name and name_of(items[0]) in symbols.LETTERS and (has_relation(items[colon:]) or is_condition(items[-1])):
        return [*items[:colon], _LABEL, *items[colon + 1 :]]
    return items


def is_condition(item: Item) -> bool:
    """Whether this is a remark like the `(p > 0)` after an equation, which is no factor of its last term."""
    return isinstance(item, Group) and item.name == "()" and has_relation(item.parts[0])


def has_relation(items: list[Item]) -> bool:
    return any(name_of(item) in symbols.RELATION_SIGNS for item in items)


def is_arithmetic(group: Group, levels: int = 3) -> bool:
    """Whether a group holds only digits, slashes and parentheses, so that parsing it on trial is cheap."""
    return levels > 0 and all(
        item == "/" or is_number(item) if isinstance(item, str) else is_arithmetic(item, levels - 1)
        for part in group.parts
        for item in part
    )
