"""What is ambiguous or damaged is refused, with the place and the cause."""

import pytest

from nms.data.files import read_bank
from nms.errors import NMSError


def test_a_missing_answer_column_points_at_the_setting(refusal):
    assert refusal("Nr;Aufgabe;Ergebnis\n1;Q;2,5\n") == (
        "bank.csv has no answer column (found: Nr, Aufgabe, Ergebnis). Name it with data.columns.answer."
    )


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Title\na;b\n1,5;2,5\n", "bank.csv has no text column and no answer column (found: a, b)"),
        ("text,answer,ans\nQ,1,2\n", "bank.csv has more than one answer column (answer, ans)"),
        ("text,text,answer\nQ,R,2\n", "bank.csv has more than one text column (text, text)"),
        ('text,answer\n"Q\nQ",1\nPlot (1,2),3\n', "bank.csv, line 4 has 3 cells, but the header has 2"),
        ('text,answer\nQ,1\n"R,2\nS,3\n', "bank.csv, line 3: a quote is not closed"),
        ('text,answer\n"R,2\n"S",3\n', "bank.csv, line 2: a quote is not closed"),
        ("text,answer\nQ,1\nanswer,text\n2,R\n", "bank.csv, line 3 is the header of another table"),
        ("text,answer\nQ,1\nid,text,answer\n2,R,2\n", "bank.csv, line 1 is the header of another table"),
        ("\n\n", "bank.csv is empty"),
        ("text,answer\n", "bank.csv holds no usable problem"),
        ("text,answer\nQ,\n", "bank.csv, line 2: the answer is empty"),
        (b"PK\x03\x04\x14\x00", "bank.csv is a workbook"),
        ("text,answer\n求值,1\n".encode() + b"Q\xff,2\n", "bank.csv, line 3: the text is damaged"),
        ("text,answer\né,1\n".encode() + "Où,2\n".encode("cp1252"), "bank.csv, line 3: the text is damaged"),
        ("text,answer\nРешите уравнение,1\n".encode("cp1251"), "save the file as UTF-8"),
    ],
)
def test_faulty_tables_are_refused(refusal, content, expected):
    assert expected in refusal(content)


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\frac{1}{2}", r"\frac has turned into a form feed"),
        (r"2\times3", r"\times has turned into a tab"),
        (r"\beta", r"\beta has turned into a backspace"),
        (r"$x\ne 1$", r"\ne has turned into a line break"),
        (r"x\rightarrow 1", r"\rightarrow has turned into a carriage return"),
        (r"\sqrt{2}", "a backslash near column"),
    ],
)
def test_tex_that_json_did_not_escape_is_refused(refusal, tex, expected):
    message = refusal(f'{{"text": "Q", "answer": 1}}\n{{"text": "Q", "answer": "{tex}"}}', "bank.jsonl")
    assert f"bank.jsonl, line 2: {expected}" in message


def test_wrong_column_settings_are_named(refusal):
    table = "text,answer\nQ,1\n"
    assert "no column Thema (found: text, answer)" in refusal(table, columns={"concept": "Thema"})
    assert "data.columns.result is not a field" in refusal(table, columns={"result": "answer"})


def test_other_formats_are_refused(refusal):
    assert "bank.docx is not in a supported format. Save it as one of .csv" in refusal("", "bank.docx")
    assert "bank.zip is not in a supported format. Unpack it" in refusal("", "bank.zip")
    for name in ("bank.xls", "bank.ods"):
        assert "save it as .xlsx" in refusal("", name)
    assert "bank.xlsx is empty or damaged" in refusal("text,answer", "bank.xlsx")
    assert "bank.xlsx has a password" in refusal(b"\xd0\xcf\x11\xe0", "bank.xlsx")
    assert "bank.parquet is damaged" in refusal("text,answer", "bank.parquet")


@pytest.mark.parametrize(("name", "expected"), [("absent.csv", "absent.csv does not exist"), ("", "is empty")])
def test_a_path_that_holds_nothing_is_refused(tmp_path, name, expected):
    with pytest.raises(NMSError, match=expected):
        read_bank(tmp_path / name)
