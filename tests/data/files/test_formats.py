"""JSON in its shapes, Parquet, and a bank written in every format and read back."""

import csv
import io
import json
import re
import subprocess
import sys

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nms.data.files import read_bank, read_tables
from nms.data.files.json_text import concatenated_json
from nms.data.problem import Bank, Problem, Skipped

ROWS = [{"text": "Q", "answer": "007"}, {"text": "R", "answer": 2.5}]
SHAPES = {
    "array": json.dumps(ROWS, indent=2),
    "held": json.dumps({"version": 2, "text": "A bank", "tags": ["a"], "items": ROWS}),
    "held deeper": json.dumps({"meta": {"version": 1}, "data": {"items": ROWS}}),
    "concatenated": "".join(json.dumps(row, indent=2) for row in ROWS),
    "without brackets": json.dumps(ROWS)[1:-1],
    "lines": "\n".join(map(json.dumps, ROWS)),
    "by column": json.dumps({"text": ["Q", "R"], "answer": ["007", 2.5]}),
    "as pandas writes it": json.dumps({"text": {"0": "Q", "1": "R"}, "answer": {"0": "007", "1": 2.5}}),
    "by id": json.dumps({"1": ROWS[0], "2": ROWS[1]}),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_shape_of_json_changes_no_problem(read, shape):
    assert read(SHAPES[shape], "bank.json") == Bank([Problem("1", "Q", "007"), Problem("2", "R", "2.5")])


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ({"text": ["Q"], "answer": [False]}, "Q"),
        ({"text": "Q", "answer": [False]}, "Q"),
        ({"text": "Q", "answer": "B", "options": [True, False]}, "Q\nA. true\nB. false"),
        ({"text": "Q", "answer": "B", "options": "[true, false]"}, "Q\nA. true\nB. false"),
    ],
)
def test_a_boolean_in_an_array_keeps_its_spelling(read, content, text):
    assert read(json.dumps(content), "bank.json") == Bank([Problem("1", text, "false")])


def test_json_called_json_lines_is_read(read):
    assert len(read(SHAPES["array"], "bank.jsonl").problems) == 2


def test_one_object_is_a_problem_though_it_holds_an_array(read):
    problem = {"text": "Q", "answer": "B", "options": [{"label": "A", "text": "3"}, {"label": "B", "text": "4"}]}
    assert read(json.dumps(problem), "bank.json").problems == [Problem("1", "Q\nA. 3\nB. 4", "4")]


def test_several_arrays_are_all_read_or_shown(read):
    bank = read(json.dumps({"authors": [{"name": "Al"}], "train": ROWS, "test": ROWS[:1]}), "bank.json")
    assert [(p.id, p.part) for p in bank.problems] == [("train:1", "train"), ("train:2", "train"), ("test", "test")]
    assert [skipped.place for skipped in bank.skipped] == ["bank.json, authors"]


def test_an_odd_item_of_an_array_costs_only_itself(read):
    bank = read('[{"text": "Q", "answer": [7]}, 5, {"text": "Q", "text": "R"}]', "bank.json")
    assert bank.problems == [Problem("1", "Q", "7")]
    assert bank.skipped[1] == Skipped("bank.json, record 3", "it has the key text twice")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        # Python 3.13 blames a trailing comma, and 3.11 the bracket after it, so they share a line.
        ('[\n{"text": "Q",\n"answer": 1},]\n', "bank.json, line 3: it is not valid JSON"),
        ('{"text": "Q", "answer": 1}\n{"text": "R", "ans', "bank.json, line 2: it is not valid JSON"),
        ('[\n{"text": "\\sqrt2", "answer": 1}]', "bank.json, line 2: a backslash near column"),
        ('[{"text": "\\frac12", "answer": 1}]', r"bank.json, record 1: \frac has turned into a form feed"),
        ('{"rows": [{"a": 1}], "rows": [{"a": 2}]}', "has the key rows twice"),
        ('{"rows": [{"Frage": "Q", "Wert": 1}]}', "bank.json, rows has no text column"),
        ("[" * 100_000, "nested too deeply"),
        ("[]", "bank.json is empty"),
    ],
    ids=lambda value: value[:30],
)
def test_faulty_json_is_refused(refusal, content, expected):
    assert expected in refusal(content, "bank.json")


def test_a_rare_slip_in_json_that_escapes_its_tex_is_skipped(read):
    bank = read(json.dumps([{"text": r"\frac12", "answer": 1}] * 100 + [{"text": "\frac12", "answer": 1}]), "b.json")
    assert bank.skipped == [Skipped("b.json, record 101", r"\frac has turned into a form feed")]


def test_concatenated_objects_come_with_their_lines():
    text = '{\n"a": "}{"\n}\n\n{"b": 1.50}{"c": null}'
    assert list(concatenated_json(text, "f")) == [(1, {"a": "}{"}), (5, {"b": "1.50"}), (5, {"c": None})]


def as_parquet(columns):
    out = io.BytesIO()
    pq.write_table(pa.table(columns), out)
    return out.getvalue()


def test_typed_parquet_values_are_spelt_shortly(read):
    columns = {
        "id": [10, 11, 12],
        "text": [b"Q", b"R", b"S"],
        "answer": pa.array([0.1, 6.0, float("nan")], pa.float32()),
        "image": [{"bytes": b"\x89PNG"}, None, None],
    }
    assert read(as_parquet(columns), "bank.parquet") == Bank(
        [Problem("10", "Q", "0.1", needs_picture=True), Problem("11", "R", "6")],
        [Skipped("bank.parquet, row 3", "the answer is empty")],
    )


def test_a_table_needs_no_text_column(tmp_path):
    (tmp_path / "guesses.json").write_text('[{"id": 4, "answer": 2.50}]')
    [table] = read_tables(tmp_path / "guesses.json")
    assert (table.columns, table.records[0].cells) == (["id", "answer"], {"id": "4", "answer": "2.50"})


def test_reading_csv_loads_no_heavy_library(tmp_path):
    (tmp_path / "bank.csv").write_text("text,answer\nQ,1\n")
    heavy = {"openpyxl", "pyarrow", "numpy", "sympy", "torch"}
    code = f"import nms, sys; nms.read_problems('bank.csv'); assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


def as_csv(rows, separator, newline, encoding):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows([rows[0], *(row.values() for row in rows)])
    return out.getvalue().replace("\n", newline).encode(encoding)


def as_json(indent, opening="", between="", closing=""):
    def write(rows, _separator, newline, encoding):
        objects = f"{between}\n".join(json.dumps(row, ensure_ascii=False, indent=indent) for row in rows)
        return f"{opening}{objects}{closing}".replace("\n", newline).encode(encoding)

    return write


def as_workbook(rows, *_):
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    for cells in [rows[0], *(row.values() for row in rows)]:
        workbook.active.append(list(cells))
    workbook.save(out)
    return out.getvalue()


WRITERS = {
    "bank.csv": as_csv,
    "bank.jsonl": as_json(None),
    "concatenated.json": as_json(1),
    "array.json": as_json(None, "[", ",", "]"),
    "held.json": as_json(1, '{"problems": [', ",", "]}"),
    "bank.xlsx": as_workbook,
    "bank.parquet": lambda rows, *_: as_parquet({key: [row[key] for row in rows] for key in rows[0]}),
}
cells = st.text("x07 ,;|\t\n\"'\\${}<>é求\u2028", min_size=1, max_size=10).map(str.strip).filter(bool)
cells = cells.filter(lambda cell: not re.search(r"\d,\d", cell))  # That may be a decimal, which gets a point.


@pytest.mark.parametrize("name", WRITERS)
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    rows=st.lists(st.tuples(cells, cells), min_size=1, max_size=4),
    separator=st.sampled_from(",;\t"),
    newline=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_written_files_read_back_the_same(tmp_path_factory, name, rows, separator, newline, encoding):
    path = tmp_path_factory.getbasetemp() / name
    records = [{"text": text, "answer": answer} for text, answer in rows]
    path.write_bytes(WRITERS[name](records, separator, newline, encoding))
    assert read_bank(path) == Bank([Problem(str(number), *row) for number, row in enumerate(rows, start=1)])
