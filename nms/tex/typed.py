"""Mathematics as people type it without TeX, such as `2^(n+1)`, `x**10` and `log2(8)`, rewritten as TeX."""

import re
from itertools import pairwise

from nms.tex.characters import fold_formula
from nms.tex.rules import rewritten, rules_of
from nms.tex.symbols import BRACED, FUNCTIONS, GREEK, TEXT_COMMAND

# These take their argument between two marks.
_ENCLOSING = {
    "sqrt": (r"\sqrt{", "}"),
    "√": (r"\sqrt{", "}"),
    r"\sqrt": (r"\sqrt{", "}"),
    "cbrt": (r"\sqrt[3]{", "}"),
    "abs": ("|", "|"),
    "floor": (r"\lfloor ", r"\rfloor "),
    "ceil": (r"\lceil ", r"\rceil "),
}
# Nobody can tell the shorter names from products of letters.
GREEK_NAMES = frozenset(command[1:] for command in GREEK if len(command) > 4) | {"pi", "phi", "rho"}
FUNCTION_NAMES = frozenset(
    """sin cos tan cot sec csc arcsin arccos arctan asin acos atan sinh cosh tanh log ln lg exp min max gcd lcm
    sqrt cbrt abs floor ceil""".split()  # noqa: SIM905
)
SPOKEN_POWERS = {"squared": "^2", "cubed": "^3", "的平方": "^2", "的立方": "^3"}
SPOKEN_SIGNS = {"plus": "+", "minus": "-", "equals": "="}
_SPOKEN = re.compile(rf"(?<=[0-9a-z)])\s*({'|'.join(SPOKEN_POWERS)})|(?<=\s)({'|'.join(SPOKEN_SIGNS)})(?=\s)")
_SPELLINGS = {
    **{name: "\\" + name for name in (GREEK_NAMES | FUNCTION_NAMES | {"mod"}) - set(_ENCLOSING)},
    **{f"a{name}": rf"\arc{name}" for name in ("sin", "cos", "tan")},
    **dict.fromkeys(("inf", "infinity", "oo"), r"\infty"),
    **{"**": "^", "*": r"\cdot", "==": "=", "!=": r"\ne", "<>": r"\ne", "=/=": r"\ne", "+/-": r"\pm"},
    **{"<=": r"\le", ">=": r"\ge", "=>": r"\implies", "<=>": r"\iff", "->": r"\to"},
}
# `asinx` is a times a sine, and `5!=120` and `n!=6` state a factorial.
_CONTEXTS = {"asin": r"asin(?=\()", "acos": r"acos(?=\()", "atan": r"atan(?=\()", "!=": r"(?<![0-9)kmn])!="}
_SPELT = "|".join(
    _CONTEXTS.get(spelling, re.escape(spelling))
    for spelling in sorted({*_SPELLINGS, *_ENCLOSING}, key=lambda spelling: (-len(spelling), spelling))
)
_TOKEN = re.compile(
    rf"(?:{TEXT_COMMAND}|\\(?:begin|end|mathrm|operatorname))\s*{BRACED}|\\[a-zA-Z]+|\\.|{_SPELT}"
    r"|[0-9]+(?:\.[0-9]+)?|\s+|.",
    re.DOTALL,
)
_ARITHMETIC = re.compile(r"[^a-wyzA-WYZ]*")
_TIMES = re.compile(r"(?<=[0-9)])(\s*)[xX]\1(?=[0-9]|(?<=\s)\()")
_CAPITALISED = re.compile(rf"(?<![a-zA-Z\\])(?:{'|'.join(sorted(FUNCTION_NAMES))})(?=\()", re.IGNORECASE)
# Pasted text loses its raised digits. These are no indices: `x2-5x+6`, `x2/4+y2=1`.
_FLAT_SQUARE = re.compile(r"(?<![a-zA-Z\\^_])([x-z])2(?![.0-9])")
_SQUARES_MEANT = re.compile(r"(?!.*[x-z](?:_|[013-9]|2[.0-9]))(?=.*x2)(?=.*(?:x(?!2)|y2))", re.DOTALL)
# `6x^2/9x` divides by all of 9x, although `1/2x` is half of x.
_OVER_A_TERM = re.compile(
    r"(\([^()]*+\)|(?<![0-9a-z^{}\\])[0-9a-z^{}]++)/([0-9]++([a-z])(?:[a-z](?![a-z]{2})|\^[0-9]|\^\{[0-9]\})*+)(?![a-z(^_])"
)
_REWRITES = rules_of(
    {
        r"(?<![0-9.])([0-9]++(?:\.[0-9]++)?)[eE]([0-9]+)": r"\1\\times10^{\2}",
        r"(÷|\\div|(?<=\s)/(?=\s))\s*(-?[0-9]++/[0-9]++)(?![.^])": r"\1(\2)",
        r"(?<![a-zA-Z\\])log([0-9]++)(?=\(| +[0-9a-z](?![a-z]))": r"log_{\1}",
        r"\(mod +([0-9a-z]+)\)": r"\\pmod{\1}",
        r"log_([0-9])([0-9]++)(?![\s.]*[0-9a-zA-Z(\\{])": r"log_{\1}\2",
        r"(?<![a-zA-Z\\^_])(?<!frac )([a-zA-Z])([0-9]++)(?![.0-9])": r"\1_{\2}",
        r"(?<![a-zA-Z0-9\\^_}\]])\{([^{},|]*+[,|][^{}]*+)\}": r"\\{\1\\}",
    }
)


def typed_to_tex(typed: str) -> str:
    """The TeX that a typist means. TeX that is already there stays, except that `x^10` is a tenth power."""
    typed = _CAPITALISED.sub(lambda name: name[0].lower(), fold_formula(typed))
    if "\\" not in typed:
        typed = _SPOKEN.sub(lambda word: SPOKEN_POWERS.get(word[1]) or SPOKEN_SIGNS[word[2]], typed)
    if _ARITHMETIC.fullmatch(typed) and "x" not in _TIMES.sub("", typed):  # 3 x 4
        typed = _TIMES.sub("×", typed)
    if _SQUARES_MEANT.match(typed):
        typed = _FLAT_SQUARE.sub(r"\1^2", typed)
    typed = _OVER_A_TERM.sub(lambda over: f"{over[1]}/({over[2]})" if over[3] in over[1] else over[0], typed)
    tokens = [_SPELLINGS.get(token, token) for token in _TOKEN.findall(rewritten(typed, _REWRITES))]
    written = _with_arguments_enclosed([*tokens, "", ""])  # The blanks make it safe to look ahead.
    return "".join(
        piece + " " if piece[:1] == "\\" and piece[-1].isalpha() and following[:1].isalpha() else piece
        for piece, following in pairwise([*written, ""])
    ).strip()


def _with_arguments_enclosed(tokens: list[str]) -> list[str]:
    """Marks around the argument of each script, root or the like. From the right, since 2^3^2 is 2^(3^2)."""
    written = tokens.copy()
    ends = _group_ends(tokens)
    for position in reversed(range(len(tokens))):
        token = tokens[position]
        if token not in _ENCLOSING and token not in ("^", "_"):
            continue
        start = position + 1 + tokens[position + 1].isspace()
        end = _operand_end(tokens, start, ends)
        if end is None or (token == r"\sqrt" and tokens[start] != "(" and not tokens[start][0].isdigit()):
            written[position] = r"\sqrt" if token == "sqrt" else token
            continue
        if token == "^" and tokens[end + 1] == "^" and end + 1 in ends:
            end = ends[end + 1]
        elif tokens[start] == "(":
            written[start] = ""
            written[end] = written[end][1:]
        written[position], closer = _ENCLOSING.get(token, (token + "{", "}"))
        written[end] += closer
        ends[position] = end
    return [piece for piece in written if piece]


def _operand_end(tokens: list[str], start: int, ends: dict[int, int]) -> int | None:
    """The last token of a signed number, letter, call or bracket. TeX's own arguments need no help."""
    start += tokens[start] in ("+", "-")
    token = tokens[start]
    if token in FUNCTIONS and tokens[start + 1] == "(":
        return ends.get(start + 1)
    if token == "(" or token in _ENCLOSING:
        return ends.get(start)
    return start if token in GREEK or token[:1].isalnum() else None


def _group_ends(tokens: list[str]) -> dict[int, int]:
    ends, opened = {}, []
    for position, token in enumerate(tokens):
        if token == "(":
            opened.append(position)
        elif token == ")" and opened:
            ends[opened.pop()] = position
    return ends
