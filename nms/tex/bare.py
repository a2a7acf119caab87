"""Finds the mathematics that is typed in prose without delimiters."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from nms.tex.atoms import NOTHING, Atom, Kind, atoms_of
from nms.tex.characters import LOWERED, RAISED
from nms.tex.typed import SPOKEN_POWERS, SPOKEN_SIGNS

Span = tuple[int, int]

# Prose without any of these holds no formula that could stand alone, and most prose has none.
_HINT = re.compile(
    r"[=+<>^_*/|(\[{\\°-÷\u02b0-\u02e3\u1d43-\u1dbb\u0391-\u03c9\u2013\u2070-\u2aff＋－／＜＝＞（＊｜]|[0-9]\s*[xX!]|-\s*(?![a-zA-Z]{3})"
    r"|(?<![a-zA-Z])(?:pi|mod|sec)\b|(?:sin|cos|tan|cot|csc|log|ln|lg|qrt)(?![b-wyz])"
    rf"|{'|'.join(SPOKEN_POWERS)}"
)
_ORDER = re.compile(
    r"(?:what is|what's|how much is|calculate|compute|evaluate|simplify|reduce|work out|find|value of|计算|化简|求)"
    r"\s*[:：]?\s*\Z",
    re.IGNORECASE,
)
_WORD_FOLLOWS = re.compile(r"\s*(?:[a-zA-Z]|的(?![值结]))")
_DASHES = frozenset("-–‐")
# Ranges, dates, times, scores and codes are written with these too.
_AMBIGUOUS = _DASHES | {"/", ":", "_", "·"}
_LEADING_SIGNS = frozenset({"-", "−", "±", "+/-", r"\pm"})
_RAISED_OR_LOWERED = re.compile(f"[_^{RAISED}{LOWERED}]")
_OPERANDS = (Kind.NUMBER, Kind.LETTERS, Kind.SYMBOL)
_AWAITS_ARGUMENT = re.compile(
    r"(?:log[0-9]+|(?:log|sin|cos|tan|sum|prod|lim|int)(?:[_^](?:[0-9]+|[a-z]|\{[^{}]*\})|[²₀-₉]+)+)\Z"
)
_UNIT_LETTERS = frozenset("mgshLNJWV")
_LINKS = frozenset({"at", "is", "in", "if", "to", "or"})
_YEAR = re.compile("(?:19|20)[0-9]{2}")
_MEASURE = re.compile(r"[0-9.,]+ ?m(?:\^\{?[23]\}?|[²³])")


class _Candidate(NamedTuple):
    atoms: list[Atom]
    is_sure: bool


def bare_spans(pieces: Sequence[str]) -> list[list[Span]]:
    """Where the formulas are in each piece of one problem's prose.

    Something like `x` or `2n` counts only if its letters are variables of a surer formula in the problem.
    """
    hinted = [list(_candidates(piece)) if _HINT.search(piece) else None for piece in pieces]
    sure = [each for candidates in hinted for each in candidates or () if each.is_sure]
    if not sure:
        return [[] for _ in pieces]
    variables = {letter for each in sure for letter in _letters(each.atoms)}
    return [
        _spans(_candidates(piece) if candidates is None else candidates, variables)
        for piece, candidates in zip(pieces, hinted, strict=True)
    ]


def _spans(candidates: Iterable[_Candidate], variables: set[str]) -> list[Span]:
    return [
        (atoms[0].start, atoms[-1].end)
        for atoms, is_sure in candidates
        if is_sure or ((letters := _letters(atoms)) and letters <= variables)
    ]


def _letters(atoms: list[Atom]) -> set[str]:
    return {letter for atom in atoms if atom.kind is Kind.LETTERS for letter in atom.text}


def _candidates(prose: str) -> Iterator[_Candidate]:
    wholes = _stretches(_with_spoken_signs(_with_links_as_prose(atoms_of(prose))))
    for stretch in (part for whole in wholes for part in _statements(whole)):
        if not (atoms := _trimmed(stretch)):
            continue
        start, end = atoms[0].start, atoms[-1].end
        if _MEASURE.fullmatch(prose, start, end):
            continue
        is_asked_for = _ORDER.search(prose, max(start - 20, 0), start) and not _WORD_FOLLOWS.match(prose, end)
        is_left_side = stretch[-1].text == "=" and len(atoms) > 1
        if _is_evident(atoms) or ((is_asked_for or is_left_side or end - start == len(prose)) and _operates(atoms)):
            yield _Candidate(atoms, is_sure=True)
        elif {prose[start - 1 : start], prose[end : end + 1]}.isdisjoint("-/_)"):  # Not the x of x-axis.
            yield _Candidate(atoms, is_sure=False)


def _with_links_as_prose(atoms: list[Atom]) -> list[Atom]:
    """The `at` of `x+1 at 4` is a word, although that of `v=u+at` is a term."""
    return [
        atom._replace(kind=Kind.PROSE)
        if atom.text in _LINKS and atom.is_spaced and before.kind is Kind.NUMBER
        else atom
        for before, atom in pairwise([NOTHING, *atoms])
    ]


def _with_spoken_signs(atoms: list[Atom]) -> list[Atom]:
    """`x squared` is a power. Only beside one are `plus`, `minus` and `equals` signs, since prose uses them too."""
    powers = {
        index
        for index, (base, atom) in enumerate(pairwise(atoms), 1)
        if atom.text in SPOKEN_POWERS and base.kind is Kind.LETTERS and base.text not in _UNIT_LETTERS
    }
    if not powers:
        return atoms
    kinds = [Kind.OPERATOR if atom.text in SPOKEN_SIGNS else atom.kind for atom in atoms]
    return [atom._replace(kind=Kind.MARK if index in powers else kinds[index]) for index, atom in enumerate(atoms)]


def _stretches(atoms: list[Atom]) -> Iterator[list[Atom]]:
    """The longest stretches without prose, a lone bracket, or a comma or gap outside brackets."""
    paired = _paired_brackets(atoms)
    stretch: list[Atom] = []
    depth = 0
    for index, atom in enumerate(atoms):
        is_lone_bracket = atom.kind in (Kind.OPEN, Kind.CLOSE) and index not in paired
        is_break = atom.kind is Kind.PROSE or is_lone_bracket or (atom.kind is Kind.COMMA and not depth)
        if stretch and (is_break or (atom.is_spaced and not depth and not _joins(stretch, atoms[index : index + 3]))):
            yield stretch
            stretch = []
        if not is_break:
            stretch.append(atom)
            depth += (atom.kind is Kind.OPEN) - (atom.kind is Kind.CLOSE)
    yield stretch


def _statements(stretch: list[Atom]) -> Iterator[list[Atom]]:
    """A stretch cut where only a space parts two statements, as in `x+y=5 x-y=1` and `f(x)=2x f(3)`."""
    depths = accumulate((atom.kind is Kind.OPEN) - (atom.kind is Kind.CLOSE) for atom in [NOTHING, *stretch])
    outside = [index for index, depth in zip(range(len(stretch)), depths, strict=False) if not depth]
    equals = [place for place, index in enumerate(outside) if stretch[index].text == "="]
    start = 0
    for first, last in pairwise([*equals, len(outside)]):
        gaps = [index for index in outside[first + 2 : last] if stretch[index].is_spaced]
        cuts = [index for index in gaps if _is_value_asked(stretch[start], stretch[index - 1 : index + 4])]
        if last < len(outside):
            cuts = cuts or [index for index in gaps if _starts_a_side(*stretch[index - 1 : index + 2])]
        if cuts:
            yield stretch[start : cuts[-1]]
            start = cuts[-1]
    yield stretch[start:]


def _is_value_asked(name: Atom, around: list[Atom]) -> bool:
    """Whether the function that a statement defines is called on a number, after that statement's last term."""
    call = re.match(r"(.)\(-?[0-9]", _text(around[1:]))
    return around[0].kind is not Kind.OPERATOR and call is not None and call[1] == name.text


def _starts_a_side(left: Atom, right: Atom, following: Atom) -> bool:
    """Between two equals signs. The `m a` of `F = m a = 10` stays a product."""
    if left.kind in (Kind.OPERATOR, Kind.FUNCTION, Kind.SYMBOL):
        return False
    if right.text in _LEADING_SIGNS:
        return not following.is_spaced
    is_product = left.kind is Kind.LETTERS and left.text != right.text and following.text == "="
    return right.kind is Kind.LETTERS and not is_product


def _paired_brackets(atoms: list[Atom]) -> set[int]:
    paired: set[int] = set()
    opened: list[int] = []
    for index, atom in enumerate(atoms):
        if atom.kind is Kind.PROSE:
            opened.clear()
        elif atom.kind is Kind.OPEN:
            opened.append(index)
        elif atom.kind is Kind.CLOSE and opened:
            paired |= {opened.pop(), index}
    return paired


def _joins(stretch: list[Atom], coming: list[Atom]) -> bool:
    """Whether a formula goes on across the space before the coming atoms."""
    left, (right, second, third) = stretch[-1], [*coming, NOTHING, NOTHING][:3]
    if len(stretch) == 1 and left.text in ("a", "A", "I"):  # A word, in `a -3` and `a \frac12 chance`.
        is_sign = right.text in _LEADING_SIGNS and not second.is_spaced
        return right.kind in (Kind.OPERATOR, Kind.LETTERS) and not is_sign
    if not {left.kind, right.kind}.isdisjoint((Kind.OPERATOR, Kind.FUNCTION, Kind.SYMBOL)):
        return True
    if right.kind is Kind.LETTERS:
        return _is_next_factor(stretch, right, second)
    if (right.text, second.kind, third.text) == ("[", Kind.NUMBER, "]"):  # The marks that a question carries.
        return False
    if right.kind is not Kind.NUMBER or _AWAITS_ARGUMENT.search(_text(stretch[-7:])) or left.text == "|":
        return True
    if left.kind is Kind.NUMBER:
        return second.text == "/" and third.kind is Kind.NUMBER and not second.is_spaced  # 3 1/2
    return left.text in ("x", "X") and left.is_spaced and len(stretch) > 1  # 3 x 4


def _is_next_factor(stretch: list[Atom], letters: Atom, following: Atom) -> bool:
    """As in `2 p x`, but not a unit, the label of the next option, or the start of a statement."""
    left = stretch[-1]
    if letters.text in ("B", "C", "D", "E") and following.text in (".", ")", "、") and not left.text.isupper():
        return False
    if left.kind is not Kind.NUMBER:
        return True
    is_unit = letters.text in _UNIT_LETTERS and following.kind is Kind.PROSE
    is_after_a_year = len(stretch) == 1 and _YEAR.fullmatch(left.text)
    return not (is_unit or is_after_a_year)


def _trimmed(atoms: list[Atom]) -> list[Atom]:
    """Without the signs at either end that have nothing to work on."""
    start, end = 0, len(atoms)
    while start < end and (atoms[start].kind is Kind.OPERATOR or _only_follows(atoms[start])):
        if atoms[start].text in _LEADING_SIGNS and start + 1 < end and not atoms[start + 1].is_spaced:
            break
        start += 1
    while start < end and atoms[end - 1].kind in (Kind.OPERATOR, Kind.FUNCTION):
        end -= 1
    return atoms[start:end]


def _only_follows(atom: Atom) -> bool:
    return atom.kind is Kind.MARK and atom.text[-1] != "|"


def _is_evident(atoms: list[Atom]) -> bool:
    """Whether this is mathematics wherever it stands."""
    kinds = {atom.kind for atom in atoms}
    if kinds.isdisjoint(_OPERANDS):
        return False
    if not kinds.isdisjoint((Kind.SYMBOL, Kind.FUNCTION)):
        return True
    has_lower_case = any(atom.kind is Kind.LETTERS and atom.text.islower() for atom in atoms)
    if Kind.COMMA in kinds and (has_lower_case or Kind.NUMBER in kinds):
        return True
    signs = [atom for atom in atoms[1:] if atom.kind is Kind.OPERATOR]
    marks = [atom.text for atom in atoms if atom.kind is Kind.MARK]
    if any(sign.text not in _AMBIGUOUS for sign in signs) or any(map(_RAISED_OR_LOWERED.match, marks)):
        return True
    if sum(mark[-1] == "|" for mark in marks) > 1 or any(map(_is_call_or_product, pairwise(atoms))):
        return True
    texts = {sign.text for sign in signs}
    if has_lower_case or "_" in texts:
        return bool(texts - {":"}) or re.fullmatch(r"[0-9.]+(?:x[0-9.]+)+", _text(atoms)) is not None
    if "/" in texts:
        return not texts.isdisjoint(_DASHES) or any(sign.is_spaced for sign in signs)
    return any(sign.is_spaced for sign in signs) and not _is_range(atoms)


def _is_call_or_product(pair: tuple[Atom, Atom]) -> bool:
    """`f(x)` or `2(5-3)`."""
    left, right = pair
    if right.is_spaced or right.text[0] != "(":
        return False
    is_name = (left.kind is Kind.LETTERS and len(left.text) == 1) or left.text in ("'", "′")
    return is_name or (right.kind is Kind.OPEN and left.kind in (Kind.NUMBER, Kind.CLOSE))


def _is_range(atoms: list[Atom]) -> bool:
    numbers = [atom.text for atom in atoms if atom.kind is Kind.NUMBER]
    if any(atom.text == ":" for atom in atoms):
        return True
    sizes = [(len(number.partition(".")[0]), number) for number in numbers]
    return len(sizes) == 2 and sizes[0] < sizes[1]


def _operates(atoms: list[Atom]) -> bool:
    """Whether there is anything to work out, as in `5-3`, `6/8`, `5!` and `3(4)`."""
    has_number = any(atom.kind is Kind.NUMBER for atom in atoms)
    return has_number and any(
        (atom.kind is Kind.OPERATOR and atom.text != ":") or atom.text[0] in "!(" for atom in atoms[1:]
    )


def _text(atoms: list[Atom]) -> str:
    return "".join(atom.text for atom in atoms)
