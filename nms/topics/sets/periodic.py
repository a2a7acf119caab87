"""Numbers that repeat for ever: a trigonometric equation's solutions, or the integers of a ray."""

from dataclasses import dataclass

import sympy
from sympy import Expr

from nms.programs.methods.precise import digits_of, mp
from nms.programs.methods.regions import contains, pieces_of
from nms.programs.refusals import TooLarge, Undefined, require
from nms.programs.values import Numbers, Value
from nms.programs.work import spend
from nms.programs.writing import write

MAX_MEMBERS = 3_000


@dataclass(frozen=True)
class Periodic(Value):
    """Each offset, plus any whole number of periods, that lies within an unbounded region."""

    offsets: tuple[Expr, ...]
    period: Expr
    within: sympy.Set = sympy.S.Reals

    @property
    def parts(self) -> tuple[Expr, ...]:
        return *self.offsets, self.period

    def can_answer(self) -> bool:
        return self.within == sympy.S.Reals and super().can_answer()

    def tex(self) -> str:
        multiple, unit = self.period.as_coeff_Mul()
        top = f"{'' if multiple.p == 1 else multiple.p}k{'' if unit == 1 else write(unit)}"
        turns = top if multiple.q == 1 else rf"\frac{{{top}}}{{{multiple.q}}}"
        members = ", ".join(f"{write(offset)}+{turns}" if offset else turns for offset in self.offsets)
        limits = "" if self.within == sympy.S.Reals else rf"\text{{ within }}{write(self.within)}"
        return rf"{members}, k\in\mathbb{{Z}}{limits}"

    def from_end(self, side: int, count: int) -> list[Expr]:
        """At least the first so many, from the left (1) or the right (-1), in ascending order."""
        pieces = pieces_of(self.within)[::side]
        near, far = (piece.inf if side > 0 else piece.sup for piece in (pieces[0], pieces[-1]))
        require(near.is_finite, Undefined, "the numbers go on without end")
        span = sympy.Interval(*(near, far + side * (count + 1) * self.period)[::side])
        return _listed(self.offsets, self.period, self.within & span)


def repeated(offsets: list[Expr], period: Expr, within: sympy.Set) -> Numbers | Periodic:
    """A list, if there are finitely many. The offsets ascend, within one period."""
    if offsets and any(piece.inf.is_infinite or piece.sup.is_infinite for piece in pieces_of(within)):
        return Periodic(tuple(offsets), period, within)
    return Numbers(tuple(_listed(tuple(offsets), period, within)))


def _listed(offsets: tuple[Expr, ...], period: Expr, within: sympy.Set) -> list[Expr]:
    found: list[Expr] = []
    for piece in pieces_of(within) if offsets else ():
        ends = (digits_of(end) - digits_of(offsets[0]) for end in (piece.inf, piece.sup))
        first, last = (int(mp.floor(end / digits_of(period))) for end in ends)
        require(len(found) + (last - first) * len(offsets) <= MAX_MEMBERS, TooLarge)
        spend(last - first)
        for turn in range(first - 1, last + 2):
            members = [offset + turn * period for offset in offsets]
            is_inside = first + 1 < turn < last - 1
            found += [member for member in members if is_inside or contains(piece, member)]
    return found
