"""Reads JSON and JSON Lines, and finds the problems in whatever holds them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from nms.data.files.columns import ColumnNames
from nms.data.files.json_text import DECODER, RepeatedKey, concatenated_json, refuse_bad_escape, syntax_fault
from nms.data.files.source import Source
from nms.data.files.table import Record, Table, table_of
from nms.data.problem import Skipped
from nms.errors import NMSError

_NOT_ONE_OBJECT_A_LINE = re.compile(r"\s*(\[\s*\{|\{\s*\n)")


def read_json(source: Source) -> list[Table]:
    """An array, an object that holds arrays, one problem, or objects that follow one another."""
    values = list(concatenated_json(source.text(), source.name))
    if len(values) == 1 and isinstance(values[0][1], dict):
        return _tables_in_object(values[0][1], source)
    if all(isinstance(value, list) for _, value in values):
        items = [item for _, array in values for item in array]
        if (column := source.column_names.of_lone_values) and not any(isinstance(item, dict) for item in items):
            items = [{column: item} for item in items]
        return [_array_table(items, source.name)]
    return [table_of(source.name, [_record(value, f"{source.name}, line {line}") for line, value in values])]


def read_json_lines(source: Source) -> list[Table]:
    """Unlike in `read_json`, a broken line costs only its own record."""
    text = source.text()
    if _NOT_ONE_OBJECT_A_LINE.match(text):
        return read_json(source)
    # Not `splitlines`, which also breaks at characters that a JSON string may hold.
    lines = enumerate(text.split("\n"), start=1)
    records = [_line_record(line, f"{source.name}, line {number}") for number, line in lines if line.strip()]
    return [table_of(source.name, records)]


def _line_record(line: str, place: str) -> Record | Skipped:
    try:
        return _record(DECODER.decode(line.strip().removesuffix(",")), place)
    except json.JSONDecodeError as error:
        refuse_bad_escape(error, place)
        return Skipped(place, syntax_fault(error))
    except RecursionError:
        return Skipped(place, "it is nested too deeply")


def _record(value: object, place: str) -> Record | Skipped:
    if isinstance(value, RepeatedKey):
        return Skipped(place, f"it has the key {value.key} twice")
    if not isinstance(value, dict):
        return Skipped(place, "it is not a JSON object, which each problem must be")
    return Record(place, value)


def _array_table(items: list[Any], name: str) -> Table:
    return table_of(name, [_record(item, f"{name}, record {number}") for number, item in enumerate(items, start=1)])


def _tables_in_object(outer: dict[str, Any], source: Source) -> list[Table]:
    names = source.column_names
    tables = dict(_held_tables(outer, "", source))
    own_fields = names.count_fields(key for key, value in outer.items() if isinstance(value, str))
    held_fields = max((names.count_fields(table.columns) for table in tables.values()), default=0)
    has_text = any(names.names("text", key) and isinstance(value, str) for key, value in outer.items())
    if not tables or (has_text and own_fields >= held_fields):
        return [table_of(source.name, [_record(outer, source.name)])]
    return source.among(tables)


def _held_tables(holder: dict[str, Any], path: str, source: Source) -> Iterator[tuple[str, Table]]:
    """Every collection of records at or below an object, with the keys that lead to it."""
    name = f"{source.name}, {path}" if path else source.name
    if isinstance(holder, RepeatedKey) and isinstance(holder[holder.key], list | dict):
        raise NMSError(f"{name} has the key {holder.key} twice, and one would hide the other. Rename or join them.")
    if _is_by_column(holder, source.column_names):
        yield path, _array_table(_rows_of(holder), name)
    elif _is_by_id(holder, source.column_names):
        has_ids = any(source.column_names.names("id", key) for item in holder.values() for key in item or ())
        for key, item in holder.items():
            if isinstance(item, dict) and not has_ids:
                item["id"] = key
        yield path, table_of(name, [_record(item, f"{name}, record {key}") for key, item in holder.items()])
    else:
        for key, value in holder.items():
            inner = f"{path}.{key}" if path else key
            if isinstance(value, list) and any(isinstance(item, dict) for item in value):
                yield inner, _array_table(value, f"{source.name}, {inner}")
            elif isinstance(value, dict):
                yield from _held_tables(value, inner, source)


def _is_by_column(holder: dict[str, Any], names: ColumnNames) -> bool:
    """`{"text": [...], "answer": [...]}`, or with row labels as pandas writes it."""
    shapes = {
        tuple(value) if isinstance(value, dict) else len(value) if isinstance(value, list) else None
        for value in holder.values()
    }
    if len(shapes) != 1 or None in shapes:
        return False
    named = [column for key, column in holder.items() if names.names("text", key) or names.names("answer", key)]
    return bool(named) and not any(isinstance(cell, dict) for column in named for cell in _cells_of(column))


def _cells_of(column: list[Any] | dict[str, Any]) -> list[Any]:
    return list(column.values()) if isinstance(column, dict) else column


def _rows_of(columns: dict[str, Any]) -> list[dict[str, Any]]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*map(_cells_of, columns.values()), strict=True)]


def _is_by_id(holder: dict[str, Any], names: ColumnNames) -> bool:
    """`{"q1": {"text": ...}, "q2": ...}`"""
    return all(isinstance(item, dict | None) for item in holder.values()) and any(
        isinstance(cell, str) and (names.names("text", key) or names.names("answer", key))
        for item in holder.values()
        for key, cell in (item or {}).items()
    )
