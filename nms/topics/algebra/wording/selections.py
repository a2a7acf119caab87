"""Which of the solutions a question wants: the positive ones, the integers, those above 3."""

from collections.abc import Callable
from typing import NamedTuple

from nms.topics.phrasing.drafts import Phrase
from nms.topics.phrasing.draw import Draw
from nms.topics.phrasing.surds import Surd

_NONE = ("", "")


class Selection(NamedTuple):
    """In the sketch `@` is all the solutions, and in the formula it is the unknown. Any wording may be missing."""

    sketch: str
    keeps: Callable[[Surd], bool]
    adjective: Phrase = _NONE  # The positive roots.
    predicate: Phrase = _NONE  # The roots that are positive.
    number: Phrase = _NONE  # Where x is a positive number.
    rejected: Phrase = _NONE  # Ignore the negative roots.
    formula: str = ""


ALL = Selection("@", lambda _: True)
REAL = Selection(
    "@",
    lambda _: True,
    ("real", "实[数|数|]"),
    ("real", "[是|为]实数"),
    ("real number", "实数"),
    formula=r"@\in \mathbb{R}",
)
POSITIVE = Selection(
    "positive(@)",
    lambda root: float(root) > 0,
    ("[positive|positive|positive|positive real|strictly positive]", "正[||数|实数]"),
    ("positive", "[是|为]正[数|数|值]"),
    ("positive [|real] number", "正[|实]数"),
    ("non[-|]positive", "非正"),
    "@>0",
)
NEGATIVE = Selection(
    "negative(@)",
    lambda root: float(root) < 0,
    ("[negative|negative|negative|negative real|strictly negative]", "负[||数|实数]"),
    ("negative", "[是|为]负[数|数|值]"),
    ("negative [|real] number", "负[|实]数"),
    ("non[-|]negative", "非负"),
    "@<0",
)
NONZERO = Selection(
    "nonzero(@)",
    lambda root: float(root) != 0,
    ("non[-|]zero", "非零[||实数]"),
    ("[non[-|]zero|not zero|not equal to zero|different from zero]", "不[为|是|等于]零"),
    ("non[-|]zero number", "非零[|实]数"),
    formula=r"@\ne 0",
)
NONPOSITIVE = Selection(
    "nonpositive(@)",
    lambda root: float(root) <= 0,
    ("non[-|]positive", "非正[|数]"),
    ("[not|not|NOT] positive", "不[是|为]正数"),
    ("non[-|]positive number", "非正数"),
    ("positive", "正"),
    r"@\le 0",
)
NONNEGATIVE = Selection(
    "nonnegative(@)",
    lambda root: float(root) >= 0,
    ("non[-|]negative", "非负[|数|实数]"),
    ("[not|not|NOT] negative", "不[是|为]负数"),
    ("non[-|]negative number", "非负[|实]数"),
    ("negative", "负"),
    r"@\ge 0",
)
INTEGER = Selection(
    "integers(@)",
    lambda root: root.is_integer,
    ("[integer|integer|integer|integral]", "整数"),
    ("", "[是|为]整数"),
    ("integer", "整数"),
    ("non[-|]integer", "非整数"),
    r"@\in \mathbb{Z}",
)
NATURAL = Selection(
    "positive(integers(@))",
    lambda root: root.is_integer and float(root) > 0,
    ("[positive integer|positive integer|natural|natural number|positive whole number]", "正整数"),
    ("", "[是|为]正整数"),
    ("[positive integer|natural number|natural number|counting number]", "正整数"),
)
WHOLE = Selection(
    "nonnegative(integers(@))",
    lambda root: root.is_integer and float(root) >= 0,
    ("non[-|]negative integer", "[非负整数|自然数]"),
    ("", "[是|为]自然数"),
    ("non[-|]negative integer", "[非负整数|自然数]"),
)
NEGATIVE_INTEGER = Selection(
    "negative(integers(@))",
    lambda root: root.is_integer and float(root) < 0,
    ("negative integer", "负整数"),
    number=("negative integer", "负整数"),
)
RATIONAL = Selection(
    "rationals(@)",
    lambda root: not root.multiple,
    ("rational", "有理[|数]"),
    ("rational", "[是|为]有理数"),
    ("rational number", "有理数"),
    ("irrational", "无理"),
)


def any_selection(draw: Draw) -> Selection:
    bound = draw.integer(-5, 6)
    written = f"[${bound}$|{bound}{'|zero' * (not bound)}]"
    above = (
        f"[[greater|greater|larger|bigger|more|higher] than|above] {written}",
        f"[大于{bound}|比{bound}大|超过{bound}]",
    )
    below = f"[[less|less|smaller|lower] than|below|under] {written}", f"[小于{bound}|比{bound}小]"
    bounded = [
        Selection("above(@, _)", lambda root: float(root) > bound, predicate=above, formula=f"@>{bound}"),
        Selection("below(@, _)", lambda root: float(root) < bound, predicate=below, formula=f"@<{bound}"),
    ]
    signs = [*[POSITIVE] * 6, *[NEGATIVE] * 4, *[NONZERO, NONPOSITIVE, NONNEGATIVE] * 2]
    return draw.choice([*signs, *bounded * 2, *[INTEGER] * 3, *[NATURAL] * 3, WHOLE, NEGATIVE_INTEGER, RATIONAL])
