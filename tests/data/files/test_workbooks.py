"""Workbooks are read as their cells are displayed."""

import io
import zipfile
from datetime import datetime, time, timedelta
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image
from PIL import Image as Bitmap

from nms.data.files.number_formats import displayed_number
from nms.data.problem import Bank, Problem, Skipped

HEADER = ["text", "answer"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book, edits=()):
    """`edits` change the first sheet's XML, for what only a spreadsheet writes."""
    plain, edited = io.BytesIO(), io.BytesIO()
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(edited, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            for old, new in edits if name.endswith("sheet1.xml") else ():
                content = content.replace(b" />", b"/>").replace(b"<v></v>", b"<v/>").replace(old, new)
            target.writestr(name, content)
    return edited.getvalue()


def one_answer(value, number_format, text="Q"):
    book = workbook(bank=[HEADER, [text, value]])
    book.active["B2"].number_format = number_format
    return saved(book)


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [
        (6.0, "General", "6"),
        (1200, "General", "1200"),
        (0.1 + 0.2, "General", "0.3"),
        (0.00001, "General", "0.00001"),
        (True, "General", "TRUE"),
        ("1e3", "@", "1e3"),
        (7, "000", "007"),
        (2.5, "0.00", "2.50"),
        (2 / 3, "0.00", "0.67"),
        (0.125, "0.00", "0.125"),
        (0.07, "0%", "7%"),
        (0.125, "0.0%", "12.5%"),
        (5, '0"%"', "5%"),
        (0.5, "# ?/?", "1/2"),
        (-7 / 3, r"#\ ?/?", "-2 1/3"),
        (7 / 3, "?/?", "7/3"),
        (0.5, "# ?/8", "4/8"),
        (5 / 12, "# ?/?", "5/12"),
        (3, "# ??/??", "3"),
        (1000, "0.00E+00", "1.00E+03"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (12, r"0.00\ [$€-407]", "12.00 €"),
        (45, 'General"°"', "45°"),
        (-5, "0_);[Red](0)", "-5"),
        (0, '_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)', "0"),
        (12_000, '0,"k"', "12000"),
    ],
)
def test_numbers_are_read_as_displayed_without_losing_typed_digits(read, value, number_format, expected):
    assert read(one_answer(value, number_format), "bank.xlsx").problems[0].answer == expected


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(-(10**9), 10**9), st.integers(0, 6), st.sampled_from(["General", "0", "#,##0.00", "0%", "0.0E+00"]))
def test_no_format_changes_a_typed_value(digits, decimals, number_format):
    shown = displayed_number(digits / 10**decimals, number_format)
    value = Fraction(shown.replace(",", "").removesuffix("%")) / (100 if shown.endswith("%") else 1)
    assert value == Fraction(digits, 10**decimals)


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (datetime(2024, 1, 2), "d-mmm", "2024-01-02"),
        (time(3, 4), "h:mm", "3:04"),
        (timedelta(hours=25, minutes=36), "[h]:mm:ss", "25:36:00"),
    ],
)
def test_an_answer_turned_into_a_date_is_refused(refusal, value, number_format, shown):
    assert f"bank.xlsx, row 2: {shown} is a date" in refusal(one_answer(value, number_format), "bank.xlsx")


def test_a_time_that_was_asked_for_is_kept(read):
    content = one_answer(time(15, 5), "h:mm AM/PM", "What time is it then?")
    assert read(content, "bank.xlsx").problems[0].answer == "3:05 PM"


def test_formulas_give_their_stored_results_and_equations_their_text(read):
    rows = [[*HEADER, "equation"], ["Q", "=2*3", "=3+3"], ["R", "=1+1"], ["S", "#DIV/0!"]]
    bank = read(saved(workbook(bank=rows), [(b"<f>2*3</f><v/>", b"<f>2*3</f><v>6</v>")]), "bank.xlsx")
    assert bank.problems == [Problem("1", "Q", "6", equation="3+3")]
    assert "formula with no stored result" in bank.skipped[0].reason
    assert bank.skipped[1] == Skipped("bank.xlsx, row 4", "answer holds the spreadsheet error #DIV/0!")


def test_merged_titles_headers_topics_and_headings(read):
    book = workbook(
        bank=[
            ["Problems for spring"],
            ["topic", "text", "Options", None, "answer"],
            [None, None, "A", "B"],
            ["sums", "Q", 3, 4, "B"],
            [None, "R", None, None, 5],
            [None, "Part two"],
        ]
    )
    for cells in ("A1:E1", "A2:A3", "B2:B3", "C2:D2", "E2:E3", "A4:A5", "B6:E6"):
        book.active.merge_cells(cells)
    book.active["Z1000000"].number_format = "0.00"
    assert read(saved(book), "bank.xlsx", need_answers=False) == Bank(
        [Problem("1", "Q\nA. 3\nB. 4", "4", "sums"), Problem("2", "R", "5", "sums")],
        [Skipped("bank.xlsx, row 6", "it is a heading, merged across the columns")],
    )


def test_every_sheet_is_read_or_shown(read):
    problems = [HEADER, ["Q", 1], ["R", 2]]
    notes = [["Question", "what is asked"], ["Answer", "its result"]]
    book = workbook(Notes=notes, Train=problems, Empty=[], Test=[["Ans", "Problem"], [3, "S"]], Old=problems)
    book["Old"].sheet_state = "hidden"
    bank = read(saved(book), "bank.xlsx")
    assert [(p.id, p.text, p.part) for p in bank.problems] == [
        ("Train:1", "Q", "train"),
        ("Train:2", "R", "train"),
        ("Test", "S", "test"),
    ]
    assert [skipped.place for skipped in bank.skipped] == ["bank.xlsx, sheet Notes", "bank.xlsx, sheet Old"]


def test_raised_and_lowered_text_becomes_tex(read):
    raised, lowered = InlineFont(vertAlign="superscript"), InlineFont(vertAlign="subscript")
    text = CellRichText("x", TextBlock(raised, "2"), TextBlock(InlineFont(b=True), "=a"), TextBlock(lowered, "n"))
    assert read(saved(workbook(bank=[HEADER, [text, 1]])), "bank.xlsx").problems[0].text == "x^{2}=a_{n}"


def test_a_picture_flags_the_row_that_it_lies_on(read, tmp_path):
    Bitmap.new("1", (2, 2)).save(tmp_path / "dot.png")
    book = workbook(bank=[HEADER, ["Q", 1], ["R", 2], ["S", 3, '=_xlfn.DISPIMG("ID_1",1)']])
    book.active.add_image(Image(str(tmp_path / "dot.png")), "C3")
    assert [problem.needs_picture for problem in read(saved(book), "bank.xlsx").problems] == [False, True, True]


def test_a_strict_workbook_is_read_like_a_usual_one(read):
    power = CellRichText("x", TextBlock(InlineFont(vertAlign="superscript"), "2"))
    book = workbook(Bank=[HEADER, [power, 0.125]])
    book["Bank"]["B2"].number_format = "0.0%"
    strict = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(book))) as source, zipfile.ZipFile(strict, "w") as target:
        for name in source.namelist():
            part = source.read(name).replace(b"<workbook ", b'<workbook conformance="strict" ')
            for family in (b"spreadsheetml", b"officeDocument", b"drawingml"):
                part = part.replace(b"schemas.openxmlformats.org/%s/2006" % family, b"purl.oclc.org/ooxml/%s" % family)
            target.writestr(name, part)
    assert read(strict.getvalue(), "bank.xlsx").problems == [Problem("1", "x^{2}", "12.5%")]
