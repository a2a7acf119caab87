"""Parses JSON so that nothing is retyped or lost: numbers keep their spelling, and repeated keys are noticed."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from nms.errors import NMSError

_BETWEEN_VALUES = re.compile(r"[\s,]*")


class RepeatedKey(dict[str, Any]):
    """An object that has `key` twice. JSON parsers keep the last value without a word."""

    key: str


def concatenated_json(text: str, file: str) -> Iterator[tuple[int, Any]]:
    """Each of the values that follow one another in `text`, with the line where it starts.

    Numbers and booleans come as strings, spelt as in the text. `file` names the text in errors.
    """
    line, counted_to, end = 1, 0, 0
    while (start := _BETWEEN_VALUES.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line, counted_to = line + text.count("\n", counted_to, start), start
        try:
            value, end = DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"{file}, line {error.lineno}"
            refuse_bad_escape(error, place)
            raise NMSError(
                f"{place}: {syntax_fault(error)}. Mend it there: JSON needs double quotes and closed brackets, "
                "and allows no comments and no comma after the last item."
            ) from error
        except RecursionError as error:
            raise NMSError(f"{file}, line {line}: it is nested too deeply. Give one flat object a problem.") from error
        yield line, value


def refuse_bad_escape(error: json.JSONDecodeError, place: str) -> None:
    r"""This stops the whole file, because elsewhere in it `\ne` and `\tan` pass for valid escapes."""
    if "escape" in error.msg:
        raise NMSError(
            rf"{place}: a backslash near column {error.colno} is not escaped. "
            r"In JSON, double every backslash of TeX, as in \\sqrt."
        ) from error


def syntax_fault(error: json.JSONDecodeError) -> str:
    return f"it is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"


def _spelt(value: object) -> object:
    """The decoder has no hook for booleans. Those in an object are spelt when it is made."""
    if isinstance(value, list):
        return [_spelt(item) for item in value]
    return json.dumps(value) if isinstance(value, bool) else value


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    cells = {key: _spelt(value) for key, value in pairs}
    if len(cells) == len(pairs):
        return cells
    repeated = RepeatedKey(cells)
    repeated.key = Counter(key for key, _ in pairs).most_common(1)[0][0]
    return repeated


def _constant(spelling: str) -> str | None:
    """A bare NaN is how Python writes a missing value."""
    return None if spelling == "NaN" else spelling


class _Decoder(json.JSONDecoder):
    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        value, end = super().raw_decode(s, idx)
        return _spelt(value), end


DECODER = _Decoder(object_pairs_hook=_object, parse_int=str, parse_float=str, parse_constant=_constant, strict=False)
