"""The ways in which an operation may refuse. Any other exception that leaves one is a bug."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, TypeVar

from sympy.matrices.exceptions import MatrixError
from sympy.polys.polyerrors import BasePolynomialError

from nms.programs.program import Status

_T = TypeVar("_T")
_NO_METHOD = NotImplementedError, ValueError, TypeError, IndexError, ArithmeticError, BasePolynomialError, MatrixError


class Declined(Exception):
    """The operation does not apply to these values, or has no method for them. A message is shown to the user."""

    status: ClassVar[Status] = "refused"


class Undefined(Declined):
    """Mathematics gives it no value, as with 5/0."""

    status = "undefined"


class Nonexistent(Undefined):
    """It is proved to have no value. If that is just what was asked for, the `verdict` is the answer."""

    def __init__(self, reason: str, verdict: str = "does not exist") -> None:
        super().__init__(reason)
        self.verdict = verdict


class MissingData(Declined):
    """The givens leave it open."""

    status = "missing data"


class TooLarge(Declined):
    """It has a value, beyond the limits on size and work."""

    status = "too large"


def require(condition: Any, refusal: type[Declined] = Declined, reason: str = "") -> None:
    if not condition:
        raise refusal(reason)


def only(items: Iterable[_T]) -> _T:
    """The one item."""
    found = list(items)
    require(len(found) == 1)
    return found[0]


@contextmanager
def sympy_may_refuse() -> Iterator[None]:
    """Put this around one call of SymPy, which says with these errors that it has no method."""
    try:
        yield
    except _NO_METHOD as error:
        raise Declined from error
