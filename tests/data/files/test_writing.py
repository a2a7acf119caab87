import csv
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nms import NMSError
from nms.data.files import writing
from nms.data.files.guards import guarded, unguarded
from nms.data.files.predictions import read_predictions
from nms.data.files.writing import check_destination, write_rows
from nms.destination import Destination

RETYPED = ["=1+1", "-x+1", "+2", "@SUM(A1)", "-3+4", "＝1", "'=1", "1/2", "3:4", "=A1\nsecond line"]
HARMLESS = ["-3", "-0.5", "x=-1", "求$x$", "f'", 'a "b", c']
ROWS = [{"id": str(number), "answer": text, "confidence": 0.5} for number, text in enumerate(RETYPED + HARMLESS)]


def test_a_csv_has_a_byte_order_mark_and_an_apostrophe_before_what_a_spreadsheet_would_retype(tmp_path):
    write_rows(Destination(tmp_path / "a.csv"), ROWS)
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["answer"] for row in csv.DictReader(file)] == [f"'{text}" for text in RETYPED] + HARMLESS


def test_a_workbook_holds_text_as_it_is_and_no_formula(tmp_path):
    write_rows(Destination(tmp_path / "a.xlsx"), ROWS)
    _, *rows = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert rows == [tuple(row.values()) for row in ROWS]
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize("suffix", writing.WRITERS)
def test_what_is_written_is_read_back_alone_or_in_its_folder(suffix, tmp_path):
    write_rows(Destination(tmp_path / f"a{suffix}"), ROWS)
    for path in (tmp_path / f"a{suffix}", tmp_path):
        assert [row.answer for row in read_predictions(path, equations=False).rows] == RETYPED + HARMLESS


@given(st.text("'=+-@ \t\n1/.x"))
def test_a_guard_comes_off_exactly(text):
    assert unguarded(guarded(text)) == text


def test_text_that_a_format_cannot_hold_is_escaped_or_cut(tmp_path):
    rows = [{"text": "a\x07\ud800" + "x" * 40_000, "steps": ("one", "two")}]
    for name in ("a.xlsx", "a.csv", "a.jsonl"):
        write_rows(Destination(tmp_path / name), rows)
    _, (text, steps) = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert (text[:12], len(text), steps) == (r"a\x07\ud800x", 32_767, "one\ntwo")
    assert json.loads((tmp_path / "a.jsonl").read_text("utf-8"))["text"] == rows[0]["text"]


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch, contents):
    def fail(path, rows):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "a.csv").write_text("old")
    monkeypatch.setitem(writing.WRITERS, ".csv", fail)
    with pytest.raises(NMSError, match="No space left"):
        write_rows(Destination(tmp_path / "a.csv", force=True), ROWS)
    assert contents(tmp_path) == {"a.csv": b"old"}


def test_a_link_to_the_input_is_the_input(tmp_path):
    (tmp_path / "bank.csv").write_text("question")
    (tmp_path / "link.csv").symlink_to("bank.csv")
    with pytest.raises(NMSError, match="the file that is read"):
        check_destination(Destination(tmp_path / "bank.csv"), tmp_path / "link.csv")
