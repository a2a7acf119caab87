import sys
from pathlib import Path

import openpyxl
import pytest

from nms.cli import main

BANK = """id,question,answer,A,B,C
right,1. Solve $5x+12=42$.,6,,,
sign,Solve the equation $x^2-3x-4=0$.,"1, 4",,,
optionless,Solve $2x=8$.,E,1,4,5
markup,<script>alert(1)</script> Who wrote it?,=HYPERLINK(1),,,
broken,,4,,,
"""


def test_each_record_gets_a_verdict_with_the_answer_the_reading_and_the_steps(nms):
    done = nms("check", "bank.csv", "--json", files={"bank.csv": BANK})
    assert {each["id"]: each["verdict"] for each in done.json} == {
        "sign": "differs",
        "optionless": "differs",
        "markup": "not checked",
        "": "not checked",
        "right": "agrees",
    }
    first = done.json[0]
    assert (first["key"], first["answer"], first["place"]) == ("1, 4", "-1, 4", "bank.csv, line 3")
    assert "x^2-3x-4=0" in first["reading"] and first["steps"]
    assert "line 6" in done.err


def test_it_writes_a_page_and_a_spreadsheet_in_which_text_stays_text(nms):
    assert (
        "Differs: 2, not checked: 2, agrees: 1." in nms("check", "b.csv", "--out", "c.html", files={"b.csv": BANK}).out
    )
    page = Path("c.html").read_text(encoding="utf-8")
    assert "<math>" in page and "<script" not in page and "http" not in page.replace("http-equiv", "")
    nms("check", "b.csv", "--out", "c.xlsx")
    cells = [cell for row in openpyxl.load_workbook("c.xlsx").active for cell in row]
    assert [cell.data_type for cell in cells if cell.value == "=HYPERLINK(1)"] == ["s"]
    assert "already exists" in nms("check", "b.csv", "--out", "c.xlsx", status=2).err
    assert ".html" in nms("check", "b.csv", "--out", "c.pdf", status=2).err


@pytest.mark.parametrize(("key", "status"), [("3", 0), ("4", 1)])
def test_strict_fails_just_if_a_key_differs(key, status, tmp_path, monkeypatch):
    (bank := tmp_path / "bank.csv").write_text(f"question,answer\nSolve $2x=6$.,{key}\n")
    monkeypatch.setattr(sys, "argv", ["nms", "check", str(bank), "--strict"])
    with pytest.raises(SystemExit) as ending:
        main()
    assert ending.value.code == status


def test_a_bank_without_keys_is_refused(nms):
    assert "--column answer=NAME" in nms("check", "b.csv", status=2, files={"b.csv": "question,x\nWhy?,1\n"}).err


def test_inspect_finds_copies_under_other_numbers_too(nms):
    bank = "question,answer\n3. Solve $2x=6$.,3\n17. Solve $2x=6$.,4\n"
    assert len(nms("inspect", "bank.csv", "--json", files={"bank.csv": bank}).json["conflicts"]) == 1
    assert nms("similar", "--bank", "bank.csv", "--duplicates", "--json").json["counts"]["with_conflicts"] == 1
